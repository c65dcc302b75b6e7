"""Brings every page, tab, form, wizard step and dialog of a rule set into view, one after another."""

from typing import get_args

from msgspec import Struct
from PySide6.QtWidgets import QPushButton

from tests.driver import settle
from tor_desktop.exchange.sample import YEARS_END, sample_actions
from tor_desktop.rules.action import Action
from tor_desktop.rules.company.options import SetRules
from tor_desktop.sheet.commands import CHRONICLE, Ask, Reading, ReadingTab, Start
from tor_desktop.ui.pages.page import PageView

# The page, and the clicks that leave a scene under way on it.
SCENES = {
    "second-edition": (
        ("Council", "Begin a council…", "Begin"),
        ("Journey", "Begin a journey…", ("Hexes", 9), "Set out"),
        ("Fight", "Begin a fight…", "Begin", "Add foes…", "OK", "Close quarters", "Skip their attacks"),
    ),
    "first-edition": (
        ("Encounter", "Begin an encounter…", "Begin"),
        ("Journey", "Begin a journey…", "Set out"),
        ("Fight", "Begin a fight…", "Begin", "Add foes…", "OK"),
    ),
    "battle-game": (),
}
DIALOGS = (
    ("File", "New campaign…"),
    ("File", "Print to PDF…"),
    ("File", "Import pasted text…"),
    ("File", "Restore a backup…"),
    ("View", "Go to anything…"),
    ("Help", "Manual"),
    ("Help", "About"),
)


def commands_in(thing):
    if isinstance(thing, Ask | Start):
        yield thing
    elif isinstance(thing, tuple):
        for each in thing:
            yield from commands_in(each)
    elif isinstance(thing, Struct) and not isinstance(thing, Action):
        yield from commands_in(tuple(getattr(thing, field) for field in thing.__struct_fields__))


class Tour:
    """Iterating yields the name of each screen, while it is in view. A kind of form is shown once."""

    def __init__(self, app):
        self.app, self.workspace, self._seen = app, app.window.workspace, set()

    def __iter__(self):
        session, take = self.workspace.session, self.workspace.host.take
        modules = tuple(session.game.tables.modules)
        first = session.game.heroes[0].id
        yield from self._pages("eve", first, *self.workspace.page_titles())
        for path in DIALOGS:
            self.app.pick(*path)
            yield from self._dialog(path[-1])
        take([SetRules(modules=modules)])
        switched = session.to_undo
        for page, *clicks in SCENES[session.edition.id]:
            self.app.click(page)
            self._begin(clicks)
            yield from self._page(f"{page} under way")
        names = list(self.workspace.page_titles())
        yield from self._pages("all modules", first, names[0], *(each for each in names if each in ("dice", "rings")))
        while session.to_redo is None or session.to_redo.id != switched.id:
            self.workspace.undo()
        # In a phase these offer more.
        self._seen &= {each for each in self._seen if not isinstance(each, str)} | {"creation", "veteran"}
        actions = sample_actions(session.edition.id, YEARS_END)
        for stage, part in (("begun", actions[:1]), ("nearly over", actions[1:-1])):
            take(part)
            waiting = (each.key for each in session.edition.pages(session.game) if each.badge)
            yield from self._pages(stage, *waiting)

    def _begin(self, clicks):
        for click in clicks:
            self.app.type(*click) if isinstance(click, tuple) else self.app.click(click)
        self.app.window.activateWindow()

    def _pages(self, stage, *keys):
        game, edition = self.app.session.game, self.app.session.edition
        for key in keys:
            self.workspace.go(key)
            yield from self._page(f"{stage}: {game.hero(key).name if key in game.state.heroes else key}")
            if key in game.state.heroes and any(each.text() == "Edit" for each in self.app.visible(QPushButton)):
                self.app.click("Edit")
                yield from self._page(f"{stage}: {game.hero(key).name} in Edit")
                self.app.click("Play")
        menus = (edition.ways_to_join(game), edition.hero_menu(game, game.heroes[0]), edition.company_menu(game))
        yield from self._follow(f"{stage}: menus", self.workspace.host, menus)

    def _page(self, name):
        settle()
        view = next(iter(self.app.visible(PageView)), None)
        if view is None:
            yield from self._chronicle(name) if self.workspace.key == CHRONICLE else [name]
            return
        page = view.page
        for place, tab in reversed(list(enumerate(page.tabs))):
            view.tab_picked.emit(place)
            settle()
            yield f"{name} / {tab.title}"
            # A wizard may build only the step in view.
            if view.steps:
                yield from self._follow(name, view.host, view.page)
        yield from self._follow(name, view.host, page)

    def _chronicle(self, name):
        for tab in reversed(get_args(ReadingTab)):
            self.workspace.follow(Reading(tab))
            settle()
            yield f"{name} / {tab}"

    def _follow(self, name, host, offered):
        for command in commands_in(offered):
            if isinstance(command, Ask):
                kind = type(command.form.action), *(each.key for group in command.form.groups for each in group.fields)
            else:
                kind = command.wizard
            if kind in self._seen:
                continue
            self._seen.add(kind)
            host.run(command, self.workspace)
            if isinstance(command, Ask):
                yield from self._dialog(f"{name} > {command.form.title}")
            else:
                if command.wizard == "creation":
                    self.app.click("Surprise me")
                if command.wizard == "veteran":
                    self.app.click("Culture: Bardings", "Gear and rewards", "Add Sword")
                yield from self._page(f"{name} > {command.wizard}")
                self.app.click("Cancel")

    def _dialog(self, name):
        settle()
        self.app.dialog.activateWindow()
        settle()
        yield name
        self.app.dialog.reject()
        self.app.window.activateWindow()
        settle()
