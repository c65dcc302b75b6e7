"""Writing of places and people."""

from collections.abc import Mapping

from tor_desktop.rules.action import Action
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.atlas import on_the_map
from tor_desktop.rules.lands.folk import read_folk
from tor_desktop.rules.lands.gazetteer import (
    find_person,
    find_place,
    is_written,
    people_of,
    places_of,
    record_of,
    spelt_as_known,
    tell_of,
    write_down,
)
from tor_desktop.rules.lands.records import AnyLore, Lore, Person, Place, Spot, called
from tor_desktop.rules.lands.renaming import rename_person, rename_place
from tor_desktop.rules.names import find_key, require_unused
from tor_desktop.rules.play.scene import keys_of
from tor_desktop.rules.record import Entity, Label, Name, Names, Prose
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import listed, spoken, stopped

_UNTOLD = frozenset({"name", "secret", "loremaster_notes", "former_names"})
_KEPT_BY_ITSELF = frozenset({"memories", "manner", "secret", "former_names"})


class Writing(Action):
    """What is left out stays as it is."""

    note: Prose | None = None
    loremaster_notes: Prose | None = None
    secret: bool | None = None

    def written(self) -> dict[str, object]:
        return {"note": self.note, "loremaster_notes": self.loremaster_notes, "secret": self.secret}


def write_fields(game: SharedGame, entry: AnyLore, fields: Mapping[str, object]) -> AnyLore:
    """Changes the entry, and gives it a record if it has none. None leaves a field as it is."""
    given = {field: value for field, value in fields.items() if value is not None}
    if all(getattr(entry, field) == value for field, value in given.items()):
        return entry
    return game.put(game.change(write_down(game, entry), **given).also_called(entry.name))


def tell_of_changes(game: SharedGame, old: Lore, new: Lore) -> None:
    """No sentence quotes a field, since that may name a secret."""
    if old.secret != new.secret:
        tell_of(game, new, f"{new.name} is {'now' if new.secret else 'no longer'} a secret.")
    if old.name != new.name:
        told = f"{old.name} is now called {stopped(new.name)}"
        game.say(told, secret=old.secret or new.secret, topics=(old.topic(), new.topic()))
    fields = (field for field in new.__struct_fields__ if field not in (*_UNTOLD, *Entity.__struct_fields__))
    if changed := [spoken(field).lower() for field in fields if getattr(old, field) != getattr(new, field)]:
        tell_of(game, new, f"{new.name}: {listed(changed)} changed.")
    if old.loremaster_notes != new.loremaster_notes:
        game.say(f"{new.name}: the Loremaster's notes changed.", secret=True)


def _is_bare(entry: Lore) -> bool:
    blank = type(entry)(id=entry.id, number=entry.number, name=entry.name)
    written = (field for field in entry.__struct_fields__ if field not in _KEPT_BY_ITSELF)
    return all(getattr(entry, each) == getattr(blank, each) for each in written)


def _add(
    game: SharedGame, name: str, kind: type[AnyLore], written: Mapping[str, AnyLore], what: str, *, secret: bool | None
) -> AnyLore:
    """A record for a new name. One that holds only memories, its secrecy or former names is as good as new."""
    known = called(name, written)
    is_remembered = bool(known and (getattr(known, "memories", ()) or known.former_names))
    if known and _is_bare(known) and (secret if known.secret else is_remembered):
        return game.change(known, name=name)
    require_unused(name, written.values(), what)
    return record_of(game, name, kind, written)


def _is_merged(game: SharedGame, entry: AnyLore, name: str | None, known: Mapping[str, AnyLore], what: str) -> bool:
    """A mere name that was misspelt may be corrected to one that is known. A record may not."""
    others = {key: each for key, each in known.items() if key != entry.id}
    if name and is_written(entry):
        require_unused(name, (each for each in others.values() if is_written(each)), what)
    elif name and (other := called(name, others)):
        game.put(write_down(game, other).also_called(entry.name))
        told = f"{entry.name} is the same as {stopped(other.name)}"
        game.say(told, secret=entry.secret or other.secret, topics=(entry.topic(), other.topic()))
        return True
    return False


class PlaceWriting(Writing):
    kind: Label | None = None
    folk: Names | None = None
    other_folk: Names = ()
    stables: Names | None = None
    no_stables: bool | None = None
    at: Spot | None = None

    def particulars(self, game: SharedGame, place: Place) -> dict[str, object]:
        mounts = game.hooks.mounts_to_buy(game)
        if self.stables and not mounts:
            raise Refusal("This campaign has no mounts to buy, so a place has no stables.")
        folk = (*(place.folk if self.folk is None else self.folk), *self.other_folk)
        return self.written() | {
            "kind": self.kind and find_key(self.kind, game.tables.lands.kinds, "kind of place"),
            "folk": None if folk == place.folk else read_folk(game, folk),
            "stables": self.stables and keys_of(self.stables, mounts, "mount for sale"),
            "no_stables": self.no_stables,
            "pin": self.at and on_the_map(game, self.at),
        }


class AddPlace(PlaceWriting, tag="add-place"):
    """Write down a place: the `folk` who live there, the mounts in its `stables`, and where it is `at` on the map."""

    name: Name

    def apply(self, game: SharedGame) -> None:
        place = _add(game, self.name, Place, game.state.places, "place", secret=self.secret)
        place = write_fields(game, place, self.particulars(game, place))
        tell_of(game, place, f"A new place: {stopped(place.name)}")


class EditPlace(PlaceWriting, tag="edit-place"):
    """Change what is written of a `place`. `other_folk` join those who live there.

    A new `name` is changed wherever the old one stands.
    """

    place: Name
    name: Name | None = None
    is_correction = True

    def apply(self, game: SharedGame) -> None:
        old = find_place(game, self.place)
        if not _is_merged(game, old, self.name, places_of(game), "place"):
            tell_of_changes(game, old, write_fields(game, old, self.particulars(game, old) | {"name": self.name}))
        if self.name:
            rename_place(game, old.name, spelt_as_known(self.name, game.state.places))


class AddPerson(Writing, tag="add-person"):
    """Write down a person, and the `place` where they are to be found."""

    name: Name
    place: Label = ""

    def apply(self, game: SharedGame) -> None:
        fields = self.written() | {"place": spelt_as_known(self.place, game.state.places)}
        person = _add(game, self.name, Person, game.state.people, "person", secret=self.secret)
        person = write_fields(game, person, fields)
        tell_of(game, person, f"A new person: {stopped(person.name)}")


class EditPerson(Writing, tag="edit-person"):
    """Change what is written of a `person`. A new `name` is changed wherever the old one stands."""

    person: Name
    name: Name | None = None
    place: Label | None = None
    is_correction = True

    def apply(self, game: SharedGame) -> None:
        old = find_person(game, self.person)
        if not _is_merged(game, old, self.name, people_of(game), "person"):
            place = self.place and spelt_as_known(self.place, game.state.places)
            tell_of_changes(game, old, write_fields(game, old, self.written() | {"name": self.name, "place": place}))
        if self.name:
            rename_person(game, old.name, spelt_as_known(self.name, game.state.people))


def strike_out(game: SharedGame, entry: Lore, more: str = "") -> None:
    if is_written(entry):
        game.remove(entry)
    tell_of(game, entry, f"Struck out: {stopped(entry.name)} {more}".strip())


class RemovePlace(Action, tag="remove-place"):
    """Strike out a place, and take its name off whatever has it."""

    place: Name
    destroys = True

    def apply(self, game: SharedGame) -> None:
        place = find_place(game, self.place)
        strike_out(game, place, "Whatever was there has no place now.")
        rename_place(game, place.name, "")


class RemovePerson(Action, tag="remove-person"):
    """Strike out a person, and take their name off whatever has it."""

    person: Name
    destroys = True

    def apply(self, game: SharedGame) -> None:
        person = find_person(game, self.person)
        strike_out(game, person, "Whatever named them names nobody now.")
        rename_person(game, person.name, "")
