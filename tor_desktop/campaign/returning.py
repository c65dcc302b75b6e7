"""Putting the secrets back on a hero who returns from a player."""

from dataclasses import dataclass
from typing import Any, TypeVar

from tor_desktop.campaign.secrecy import Declaration, declared_public
from tor_desktop.rules.explained import Adjustment
from tor_desktop.rules.names import fold
from tor_desktop.rules.record import MayBeSecret, Record, Veilable
from tor_desktop.rules.state import Hero, table_of

AnyHero = TypeVar("AnyHero", bound=Hero)


def is_marked_secret(item: object) -> bool:
    return isinstance(item, MayBeSecret) and item.secret


def _traces(item: Any) -> tuple[str, list[Adjustment], bool]:
    """What a player's copy of an item keeps through a renaming: its type, and the signs that it has secrets."""
    adjustments = [each.veiled() for each in getattr(item, "adjustments", ()) if each.secret]
    return getattr(item, "type", ""), adjustments, isinstance(item, Veilable) and item.hints_at_more()


def _words_in(name: str) -> set[str]:
    return {fold(word) for word in name.split()}


def _renamed_from(item: Any, vanished: list[Any], *, by_one_action: bool) -> Any:
    """The known item that this one must be under a new name, if that can be told."""
    alike = [each for each in vanished if _traces(each) == _traces(item)]
    kind, adjustments, _ = _traces(item)
    # One action that takes a name away and brings another is a renaming. In a file, one unknown thing is like another.
    is_telling = by_one_action or kind or adjustments
    if len(alike) > 1 or not is_telling:
        alike = [each for each in alike if _words_in(each.name) & _words_in(item.name)]
    return alike[0] if len(alike) == 1 else None


def _is_another_thing(item: Any, namesake: Any) -> bool:
    """As a horse is that has been given the old pony's name."""
    kind, *signs = _traces(item)
    known_kind, *known_signs = _traces(namesake)
    return kind != known_kind and signs != known_signs


def _counterparts(items: tuple[Any, ...], known: tuple[Any, ...], *, by_one_action: bool) -> list[Any]:
    """For each item, the known one that it is, if any."""
    if not all(hasattr(item, "name") for item in (*items, *known)):
        return [None] * len(items)
    by_name = {fold(item.name): item for item in known}
    names = {fold(item.name) for item in items}
    vanished = [item for name, item in by_name.items() if name not in names]
    counterparts = []
    for item in items:
        counterpart = by_name.get(fold(item.name)) or _renamed_from(item, vanished, by_one_action=by_one_action)
        if counterpart and _is_another_thing(item, counterpart):
            counterpart = None
        counterparts.append(counterpart)
        vanished = [each for each in vanished if each is not counterpart]
    return counterparts


@dataclass(frozen=True)
class _Restorer:
    public: Declaration
    by_one_action: bool

    def _list(self, items: tuple[Any, ...], known: tuple[Any, ...], place: str) -> tuple[Any, ...]:
        """What is marked secret stays as it is known, whether the player's list has it or not."""
        secrets = [item for item in known if is_marked_secret(item) and item != item.veiled()]
        restored = []
        for item, counterpart in zip(items, _counterparts(items, known, by_one_action=self.by_one_action), strict=True):
            secret = next((each for each in secrets if item in (each, each.veiled())), None)
            if secret:
                secrets.remove(secret)
            restored.append(secret or self.restored(item, counterpart, place))
        return (*restored, *secrets)

    def restored(self, value: Any, known: Any, place: str) -> Any:
        if isinstance(value, tuple) and isinstance(known, tuple):
            return self._list(value, known, place)
        if not isinstance(value, Record) or type(known) is not type(value) or place in self.public.rule_data:
            return value
        if isinstance(value, Veilable) and isinstance(known, Veilable):
            value = value.unveiled(known)
        fields = {field: getattr(known, field) for field in value.__struct_fields__}
        for field in self.public.fields_at(place):
            fields[field] = self.restored(getattr(value, field), fields[field], f"{place}.{field}")
        return type(value)(**fields)


def with_secrets_of(rules: str, hero: AnyHero, known: AnyHero, *, by_one_action: bool = False) -> AnyHero:
    """The hero as they come back, in a file or changed `by_one_action`, with all that is kept from their player."""
    whole: AnyHero = _Restorer(declared_public(rules), by_one_action).restored(hero, known, table_of(hero))
    return whole
