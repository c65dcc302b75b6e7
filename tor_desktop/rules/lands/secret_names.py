"""What is seen to after any action, so that the name of a secret place or person stays hidden."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.gazetteer import (
    Mention,
    people_of,
    people_whom_players_know,
    places_of,
    places_that_players_know,
    write_down,
)
from tor_desktop.rules.lands.naming import secrets_named_in, without_article
from tor_desktop.rules.lands.records import Lore, Person, Place
from tor_desktop.rules.names import fold
from tor_desktop.rules.play.scene import Scene, scenes_in, scenes_under_way
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Campaign, records_in, table_of


def reveal(game: SharedGame, entry: Lore) -> None:
    """Makes it public. Players just come upon the name, and are not told that it was kept from them."""
    game.change(entry, secret=False)
    game.say(f"{entry.name} is no longer a secret.", secret=True, topics=(entry.topic(),))


def _secrets_that_players_know(game: SharedGame, before: Campaign[Any, Any]) -> Iterator[tuple[Lore, str]]:
    """Each with the reason."""
    tables: tuple[tuple[Mapping[str, Place | Person], Callable[[SharedGame], Iterator[Mention]]], ...] = (
        (game.state.places, places_that_players_know),
        (game.state.people, people_whom_players_know),
    )
    for written, mentions in tables:
        if secrets := [each for each in written.values() if each.secret]:
            known = {fold(each.name): each.known_as for each in mentions(game)}
            # Ford need not be The Ford, if it has a record of its own.
            others = {fold(each.name) for each in records_in(before, table_of(secrets[0])).values()}
            alike = {
                fold(without_article(each.name)): each.known_as
                for each in mentions(game)
                if fold(each.name) not in others
            }
            for entry in secrets:
                if why := known.get(fold(entry.name)) or alike.get(fold(without_article(entry.name))):
                    yield entry, why
                elif entry.memories:
                    yield entry, "the company has been there, or met them"


def _secrets_that_foes_bear(game: SharedGame, scenes: Iterable[Scene]) -> list[Lore]:
    foes = [name for scene in scenes for name in scene.foes_names(game)]
    return secrets_named_in(game.state, *foes) if foes else []


def _secrets_newly_borne(game: SharedGame, before: Campaign[Any, Any]) -> list[Lore]:
    """Those of which the Loremaster has had no warning. The list of prepared scenes gives one."""
    begun = {each.kind for each in before.company.prepared if each not in game.company.prepared}
    begun -= {scene.kind for scene in scenes_in(before.company.play)}
    borne = _secrets_that_foes_bear(game, (scene for scene in scenes_under_way(game) if scene.kind not in begun))
    if not borne:
        return []
    warned_of = {each.id for each in _secrets_that_foes_bear(game.with_state(before), scenes_in(before.company.play))}
    return [each for each in borne if each.id not in warned_of]


def reveal_what_foes_bear(game: SharedGame) -> None:
    """Once players see the foes. Until an ambush is sprung they do not."""
    for entry in _secrets_that_foes_bear(game, (scene for scene in scenes_under_way(game) if not scene.is_secret())):
        reveal(game, entry)


def write_down_new_secrets(game: SharedGame, before: Campaign[Any, Any]) -> None:
    """A name that only secrets bear gets a record, so that it stays secret if it is used again."""
    if game.state.people is not before.people or game.state.loose_ends is not before.loose_ends:
        entries: list[Lore] = [*places_of(game).values(), *people_of(game).values()]
        for entry in (each for each in entries if each.secret):
            write_down(game, entry)


def give_up_names_in_use(game: SharedGame) -> None:
    """A secret's former name that another has taken is that one's own, and no secret."""
    for table, known in ((game.state.places, places_of), (game.state.people, people_of)):
        renamed: list[Lore] = [each for each in table.values() if each.secret and each.former_names]
        if not renamed:
            continue
        public: dict[str, Lore] = {fold(each.name): each for each in known(game).values() if not each.secret}
        for entry in renamed:
            taken = {name: public[fold(name)] for name in entry.former_names if fold(name) in public}
            for name, bearer in taken.items():
                public[fold(name)] = write_down(game, bearer)
            if taken:
                game.change(entry, former_names=tuple(name for name in entry.former_names if name not in taken))


def _require_leave_to_reveal(game: SharedGame, before: Campaign[Any, Any], entry: Lore, why: str) -> None:
    was = records_in(before, table_of(entry)).get(entry.id)
    if not (was and was.secret):
        game.impossible(Kind.NOT_ALLOWED, f"{entry.name} cannot be a secret, since {why}.")
    game.require(False, Kind.NOT_ALLOWED, f"{entry.name} is a secret, and this would reveal it to players for good.")


def guard_secret_names(game: SharedGame, before: Campaign[Any, Any]) -> None:
    """No secret's name may stand on something that players see. To overrule that reveals it, once they do see it."""
    for entry, why in list(_secrets_that_players_know(game, before)):
        _require_leave_to_reveal(game, before, entry, why)
        reveal(game, entry)
    for entry in _secrets_newly_borne(game, before):
        _require_leave_to_reveal(game, before, entry, "a foe in the fight bears the name")
