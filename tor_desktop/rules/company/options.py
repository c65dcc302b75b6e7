"""Switching modules and settings, and whose file it is."""

from tor_desktop.rules.action import Action
from tor_desktop.rules.company.losses import keep_losses
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.names import find_key
from tor_desktop.rules.record import Names
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.words import listed


class SetRules(Action, tag="set-rules"):
    """Give the full list of modules, or of settings, that are on. A module that goes off keeps its data."""

    modules: Names | None = None
    settings: Names | None = None

    def apply(self, game: BaseGame) -> None:
        switched = []
        earlier = game.fork()
        for field, what in (("modules", "module"), ("settings", "setting")):
            offered = getattr(game.tables, field)
            before = getattr(game.company, field)
            if (names := getattr(self, field)) is not None:
                wanted = {find_key(name, offered, what) for name in names}
                game.change_company(**{field: tuple(key for key in offered if key in wanted)})
                changed = (key for key in offered if (key in wanted) != (key in before))
                switched += [f"“{offered[key].name}” is {'on' if key in wanted else 'off'}" for key in changed]
        if switched:
            keep_losses(earlier, game)
            game.say(f"The rules changed: {listed(switched)}.")


class RunCompany(Action, tag="run-company"):
    """Turn a player's own file into a Loremaster's campaign, with all of its pages."""

    def apply(self, game: BaseGame) -> None:
        if not game.company.solo:
            game.impossible(Kind.ALREADY_DONE, "This is a Loremaster's campaign already.")
        game.change_company(solo=False)
        game.say(f"{game.company.name} is now a Loremaster's campaign.")
