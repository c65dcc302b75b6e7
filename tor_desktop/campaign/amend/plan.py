"""What can be amended in an old act, and what that would do."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache, partial
from typing import Any, NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from tor_desktop.campaign.amend.merging import merged
from tor_desktop.campaign.amend.recount import Recount, action_of
from tor_desktop.campaign.amend.stored import RecountedPart, Restated
from tor_desktop.campaign.amend.stories import HoldingsYear, tellings_of, years_of_another_fortune
from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.campaign.orders import filled, read_order
from tor_desktop.campaign.revert.actions import Amend, Revert
from tor_desktop.campaign.revert.plan import LaterSteps, RevertPlan, read_reason
from tor_desktop.campaign.revert.reversal import Reversal, is_still_open
from tor_desktop.rules.action import Action
from tor_desktop.rules.dice import face_name, read_face
from tor_desktop.rules.game import BaseGame, Line
from tor_desktop.rules.holdings.upkeep import HoldingUpkeep
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import records_in
from tor_desktop.rules.words import capitalised, currency_name, listed, quoted, spoken
from tor_desktop.sheet.forms import Field
from tor_desktop.store.changes import Change, changes_to, plain, read_changes
from tor_desktop.store.history import StoredAct

_ROLLS = ("roll", "rolls")


class AmendPlan(NamedTuple):
    ways: RevertPlan
    # In words: each that changes, as it was and as it is to be.
    figures: str
    # What was done afterwards and could not have been paid for at the time, by its first sentence.
    unaffordable: list[str]


def _in_words(old: Field, new: Field) -> str:
    if old.kind == "text":
        return f"a new {old.label.lower()}"
    was, now = (listed(each.value) if each.kind == "dice" else each.value for each in (old, new))
    return f"{old.label} {was} → {now}"


def _faces(typed: Any) -> list[str]:
    return [face_name(read_face(each)) for each in (typed if isinstance(typed, tuple) else (typed,))]


def _story_of(action: Action) -> str:
    return action.story if isinstance(action, HoldingUpkeep) else ""


def _standing_orders(game: BaseGame, chronicle: Chronicle) -> dict[int, Action]:
    """By each act that has been amended."""
    latest = {each.amends: each for each in chronicle.amendments_of_figures()}
    return {act: read_order(game.company.rules, chronicle.stored(each).order) for act, each in latest.items()}


def _restated(old: Recount, new: Recount) -> Iterator[tuple[int, Restated]]:
    """Each after its step."""
    for step, act in old.drift | new.drift:
        difference = Counter(new.drift.get((step, act), {}))
        difference.subtract(old.drift.get((step, act), {}))
        for ((_, owner), currency), amount in difference.items():
            if amount:
                yield step, Restated(act=act, owner=owner, currency=currency, amount=amount)


def _recounted_parts(game: BaseGame, old: Recount, new: Recount) -> Iterator[RecountedPart]:
    """Those that are over. One that is still open is put right along with the other accounts."""
    for account in {**old.accounts, **new.accounts}:
        place, field = account
        table, phase = place
        if (table, field) != ("phases", "parts"):
            continue
        wrong = old.would_be(account)
        right = new.would_be(account)
        is_sound = phase not in old.phases_in_debt | new.phases_in_debt
        for hero in (key for key in right if key in wrong):
            changes = changes_to(place, wrong[hero], right[hero])
            if changes and not is_still_open(game.state.phases.get(phase), hero):
                yield RecountedPart(phase=phase, hero=hero, changes=changes, is_sound=is_sound)


class OldAct:
    """One that has figures to amend. They are its `fields`, with their values as they now stand."""

    def __init__(self, game: BaseGame, chronicle: Chronicle, act: StoredAct) -> None:
        self._game = game
        self._chronicle = chronicle
        self._act = act
        given = action_of(game.company.rules, act.order)
        if game.company.copy:
            raise Refusal("In a player's copy, take the order back and give it again.", Kind.NOT_ALLOWED)
        if not (given and given.amendable):
            raise Refusal("That step has no figure that can be amended. Revert it instead.", Kind.NOT_ALLOWED)
        if chronicle.taken_back().covers(act.step, act.id):
            raise Refusal("That step has been reverted.", Kind.ALREADY_DONE)
        past, later_first = chronicle.rewind(from_step=act.step)
        for later in (each for each in later_first if each.id > act.id):
            past.wind_back(read_changes(later.changes))
        after = past.game()
        past.wind_back(read_changes(act.changes))
        self._then = past.game()
        self._orders = _standing_orders(game, chronicle)
        is_amended = act.id in self._orders
        self._as_given = given.spelt_out(self._then, after)
        self._orders.setdefault(act.id, self._as_given)
        self.fields = self._fields_of(self._orders[act.id])
        self.summary = act.first_line or act.summary
        if is_amended:
            self.summary = self._retelling(self._orders[act.id])[0].text

    def _fields_of(self, action: Action) -> list[Field]:
        fields: list[Field] = []
        for key in action.amendable:
            value = getattr(action, key)
            if isinstance(value, dict):
                holdings = self._then.state.holdings
                fields += (Field(f"{key}.{each}", holdings[each].name, "dice", _faces(value[each])) for each in value)
            elif key in _ROLLS:
                fields.append(Field(key, spoken(key), "dice", _faces(value)))
            elif isinstance(value, str):
                fields.append(Field(key, spoken(key), "text", value))
            else:
                fields.append(Field(key, capitalised(currency_name(key)), "number", value))
        return fields

    def _retelling(self, action: Action) -> list[Line]:
        try:
            return self._then.fork().run(action)
        except Refusal as refusal:
            raise Refusal(f"At the time, that could not have been done. {refusal.message}", refusal.kind) from None

    def _with_new_words_only(self, retelling: list[Line]) -> list[Line]:
        """A sentence that the amendment does not touch stays as it was said, such as that its die was the program's."""
        if self._then.refusal_of(self._as_given):
            return retelling
        untouched = {line.text for line in self._retelling(self._as_given)}
        return [replace(line, text="") if line.text in untouched else line for line in retelling]

    def _years_turned_by(self, right: Action) -> set[HoldingsYear]:
        wrong_game = self._then.fork()
        right_game = self._then.fork()
        try:
            wrong_game.run(self._orders[self._act.id])
            right_game.run(right)
        except Refusal:
            return set()
        return years_of_another_fortune(wrong_game, right_game)

    def _start(self) -> int:
        """The step to recount from: this one, or an earlier one that was amended after it."""
        start = self._act.step
        for each in reversed(self._chronicle.amendments_of_figures()):
            if each.step > start:
                start = min(start, each.amended_step)
        return start

    def _changes(self, old: Recount, new: Recount, reverts: list[Revert]) -> list[Change]:
        """From the accounts as they should be, to those that there are once the reverts are done."""
        game = self._game.fork()
        for revert in reverts:
            game.run(revert)
        changes = []
        for account in {**old.accounts, **new.accounts}:
            (table, key), field = account
            if record := records_in(game.state, table).get(key):
                now = plain(getattr(record, field))
                right = merged(old.would_be(account), now, new.would_be(account))
                changes += changes_to((table, key), {field: right}, {field: now})
        return changes

    def plan(self, answers: Mapping[str, object], reason: str = "") -> AmendPlan:
        act = self._act
        wrong = self._orders[act.id]
        right = filled(wrong, answers)
        pairs = zip(self.fields, self._fields_of(right), strict=True)
        figures = [_in_words(old, new) for old, new in pairs if old != new]
        if not figures:
            raise Refusal("Those are the figures that it has. Change at least one.")
        turned = self._years_turned_by(right)
        untold = tellings_of(self._chronicle, turned, act)
        has_its_old_story = _story_of(wrong) and _story_of(right) == _story_of(wrong)
        if turned and has_its_old_story:
            right = filled(right, {"story": ""})
        if turned and (untold or has_its_old_story):
            figures.append("its old story struck out")
        reason = read_reason(reason)
        retelling = self._with_new_words_only(self._retelling(right))
        entries = self._chronicle.story_entries_of([act.id])
        start = self._start()
        earlier = [each.step for each in self._chronicle.amendments() if each.amends == act.id]

        @cache
        def recounts(left_out: frozenset[int]) -> tuple[Recount, Recount]:
            recount = partial(Recount, self._game, self._chronicle, start, left_out=left_out)
            return recount(self._orders, untold=()), recount(self._orders | {act.id: right}, untold=untold)

        def amendment(reverts: list[Revert]) -> Amend:
            old, new = recounts(frozenset(each.step for each in reverts))
            restated = list(_restated(old, new))
            # A revert leaves a phase that is over alone, so its report is recounted from before the reverts.
            as_reported, _ = recounts(frozenset())
            return Amend(
                act=act.id,
                summary=self.summary,
                reversals=[Reversal(step=act.step, changes=self._changes(old, new, reverts))],
                order=to_builtins(right),
                retelling=tuple(retelling),
                figures=listed(figures),
                title=entries[0].headline or quoted(self.summary),
                reason=reason,
                recounted=tuple(sorted({*(step for step, _ in restated), *earlier} - {act.step})),
                restated=tuple(each for _, each in restated),
                parts=tuple(_recounted_parts(self._game, as_reported, new)),
                untold=untold,
                secret=all(entry.secret for entry in entries),
                topics=tuple(topic for entry in entries for topic in entry.topics.split()),
            )

        old, new = recounts(frozenset())
        groundless = [each for each in new.groundless if each not in old.groundless]
        why = ""
        if groundless:
            why = f"A later step dealt with what would no longer have happened: “{groundless[0].first_line}”"
        unaffordable = [each.first_line for each in new.unaffordable if each not in old.unaffordable]
        later = LaterSteps(self._game, self._chronicle, act.step)
        ways = later.plan(amendment, dict.fromkeys(each.step for each in groundless), why)
        return AmendPlan(ways, listed(figures), unaffordable)


def amendable_acts(game: BaseGame, chronicle: Chronicle, step: int) -> list[StoredAct]:
    """A wizard or an orders file may have several in one step."""
    # It refuses a step that is not there.
    chronicle.entries_of(step)
    acts = [
        act
        for act in chronicle.acts(step=step)
        if (each := action_of(game.company.rules, act.order)) and each.amendable
    ]
    if not acts:
        raise Refusal(f"Step {step} has no award, payment or upkeep roll to amend.", Kind.NOT_ALLOWED)
    return acts
