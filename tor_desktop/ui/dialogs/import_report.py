"""The report of an import, in which a name that is not ours can be matched before anything changes."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice

from PySide6.QtWidgets import QFormLayout, QWidget

from tor_desktop.campaign.session import Session
from tor_desktop.exchange.batch import Batch
from tor_desktop.rules.action import Action
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.forms import Field
from tor_desktop.sheet.pages import Card
from tor_desktop.ui import arrivals
from tor_desktop.ui.dialogs.decision import DecisionDialog
from tor_desktop.ui.keyboard import focus_on
from tor_desktop.ui.widgets.cell_view import Host, discard
from tor_desktop.ui.widgets.pickers import editor_for
from tor_desktop.ui.widgets.text import Label

_MOST_MATCHES = 100
Ways = dict[str, Callable[[], object]]


class ImportReport(DecisionDialog):
    """`read` reads the file again, with cultures by hero and with names by key."""

    def __init__(
        self,
        parent: QWidget,
        host: Host,
        session: Session,
        batch: Batch,
        cultures: Mapping[str, str],
        read: Callable[[Mapping[str, str], Mapping[str, str]], Batch],
        commit: Callable[[Sequence[Action]], None],
    ) -> None:
        comparisons = batch.comparisons(session)
        title, remark = arrivals.headline(batch, comparisons)
        super().__init__(parent, host, title, remark, *_report(session, batch, comparisons, commit))
        self._session = session
        self._batch = batch
        self._cultures = dict(cultures)
        self._names: dict[str, str] = {}
        self._read = read
        self._commit = commit
        self._fields: dict[str, Field] = {}
        self._labels: dict[str, Label] = {}
        self._rows = QFormLayout()
        self._rows.setVerticalSpacing(6)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        if batch.matches:
            self._rows.addRow(Label("What the file leaves open", "heading"))
            self._rows.addRow(Label("Pick what each stands for here. The report below follows your choice.", "muted"))
            self.content.insertLayout(0, self._rows)
            self._draw_matches()

    def _draw_matches(self) -> None:
        """A list that is still wanted stays, and so keeps the focus."""
        matches = islice(self._batch.matches.items(), _MOST_MATCHES)
        wanted = {key: arrivals.match_field(match) for key, match in matches}
        for key, old in self._fields.items():
            if key not in wanted or wanted[key].options != old.options:
                widget = self.editors.pop(key).widget
                self._rows.takeRow(widget)
                discard(widget)
                discard(self._labels.pop(key))
        self._fields = wanted
        for key, field in wanted.items():
            if key not in self.editors:
                self.editors[key] = editor_for(field)
                self.editors[key].finished.connect(partial(self._choose, key))
                self._labels[key] = label = Label(field.label)
                label.setMinimumWidth(label.sizeHint().width())
                self._rows.addRow(label, self.editors[key].widget)
            self.editors[key].set_value(field.value)

    def _choose(self, key: str) -> None:
        hero = self._batch.matches[key].hero
        chosen = str(self.editors[key].value())
        cultures = self._cultures | ({hero: chosen} if hero else {})
        names = self._names | ({} if hero else {key: chosen})
        try:
            batch = self._read(cultures, names)
            if batch.questions:
                raise Refusal(batch.questions[0].why)
            report = _report(self._session, batch, batch.comparisons(self._session), self._commit)
        except Refusal as refusal:
            self._draw_matches()
            self.tell(refusal.message, "warning")
            return
        self._batch = batch
        self._cultures = cultures
        self._names = names
        self._draw_matches()
        self.offer(*report)
        self.tell("")
        focus_on(self.editors[key].widget if key in self.editors else self.ok)


def _report(
    session: Session, batch: Batch, comparisons: arrivals.Comparisons, commit: Callable[[Sequence[Action]], None]
) -> tuple[list[Card], Ways]:
    ways = arrivals.ways(session.game, batch, comparisons)
    cards = arrivals.report_cards(session.game, batch, comparisons)
    return cards, {label: partial(commit, actions) for label, actions in ways.items()}
