"""The adversaries that a group can bring into a fight, and keeping its own."""

from functools import partial

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.names import find, fold, renamer, require_unused
from tor_desktop.rules.play.adversaries import Adversary, Weapon, kinds_of_foe
from tor_desktop.rules.play.adversary_words import as_read
from tor_desktop.rules.play.fight import (
    FightGame,
)
from tor_desktop.rules.play.prepared_names import change_prepared, with_adversary_renamed
from tor_desktop.rules.play.scene import keys_of
from tor_desktop.rules.play.stat_blocks import read_stat_block
from tor_desktop.rules.record import Name, swapped
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.words import listed


def bestiary(game: FightGame) -> list[Adversary]:
    """The group's own, then the examples whose names those have not taken."""
    own = list(game.company.play.adversaries)
    taken = {fold(each.name) for each in own}
    return own + [each for each in game.tables.adversaries.values() if fold(each.name) not in taken]


def keep_adversary(game: FightGame, adversary: Adversary, replaces: str | None) -> None:
    kept = game.company.play.adversaries
    old = find(replaces, kept, "adversary of your own") if replaces else None
    require_unused(adversary.name, swapped(kept, old), "kind of adversary")
    named = tuple(each for each in adversary.attacks if each.name)
    for place, each in enumerate(named):
        require_unused(each.name, named[:place], "way to attack")
    kinds = keys_of(adversary.kinds, kinds_of_foe(game.tables), "kind of foe")
    abilities = keys_of(adversary.abilities, game.tables.fell_abilities, "fell ability")
    new = replace(adversary, attacks=named, kinds=kinds, abilities=abilities)
    game.change_play(adversaries=swapped(kept, old, new) if old else (*kept, new))
    if old:
        change_prepared(game, partial(with_adversary_renamed, renamed=renamer(old.name, new.name)))
    game.say(f"The adversary {new.name} was {'changed' if old else 'written down'}.")


def copy_adversary(game: FightGame, text: str, kind: type[Adversary], weapon: type[Weapon]) -> None:
    """Keeps the one that the text gives, and says how it was read."""
    adversary, doubts = read_stat_block(text, game.tables, kind, weapon)
    keep_adversary(game, adversary, None)
    for line in as_read(adversary, doubts, game.tables):
        game.say(line)


class RemoveAdversary(Action, tag="remove-adversary"):
    """Forget an adversary. Any that are in a fight stay there."""

    name: Name

    def apply(self, game: FightGame) -> None:
        kept = game.company.play.adversaries
        old = find(self.name, kept, "adversary of your own")
        needing = (each for each in game.company.prepared if fold(old.name) in map(fold, each.adversaries))
        fights = listed(f"“{each.name}”" for each in needing)
        game.require(not fights, Kind.NOT_ALLOWED, f"{old.name} is needed for what you have prepared: {fights}.")
        game.change_play(adversaries=swapped(kept, old))
        game.say(f"The adversary {old.name} was struck out.")
