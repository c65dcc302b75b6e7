"""The people and places that matter to a hero."""

from tor_desktop.rules.action import Authority, HeroAction
from tor_desktop.rules.game import WRITING, SharedGame
from tor_desktop.rules.names import find, require_unused
from tor_desktop.rules.record import Name, Remark, swapped
from tor_desktop.rules.state import Tie
from tor_desktop.rules.words import because, stopped


class SetTie(HeroAction, tag="set-tie"):
    """Write down someone or something that matters to a hero, or change the tie that it `replaces`."""

    name: Name
    note: Remark = ""
    replaces: Name | None = None

    usual_authority = Authority.CHOICE

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        old = find(self.replaces, hero.ties, f"tie of {hero.name}'s") if self.replaces else None
        require_unused(self.name, swapped(hero.ties, old), "tie")
        new = Tie(name=self.name, note=self.note)
        if new != old:
            game.change(hero, ties=swapped(hero.ties, old, new) if old else (*hero.ties, new))
            game.say(f"{hero.name} has a tie to {new.name}{because(new.note)}", hero, kind=WRITING)


class RemoveTie(HeroAction, tag="remove-tie"):
    """Strike out one of a hero's ties."""

    name: Name

    usual_authority = Authority.CHOICE

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        old = find(self.name, hero.ties, f"tie of {hero.name}'s")
        game.change(hero, ties=swapped(hero.ties, old))
        game.say(stopped(f"{hero.name} no longer has a tie to {old.name}"), hero, kind=WRITING)
