"""What a player may see of a campaign. `resources/public.toml` declares it, and all that is for players starts here."""

from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar

import msgspec
import tomli
from msgspec.structs import replace

from tor_desktop.campaign.rule_data import RESOURCES
from tor_desktop.rules.company.reminders import is_about_a_reminder
from tor_desktop.rules.explained import Adjustment
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.names import fold
from tor_desktop.rules.record import MayBeSecret, Record, Veilable
from tor_desktop.rules.state import (
    COMPANY,
    ENTITY_KINDS,
    Campaign,
    Company,
    Entity,
    Hero,
    Phase,
    records_in,
    table_of,
)

Stored = TypeVar("Stored", bound=Record)
AnyCompany = TypeVar("AnyCompany", bound=Company)
AnyHero = TypeVar("AnyHero", bound=Hero)
_COMPANIONS = "The rest of the company"


class Declaration(Record):
    rule_tables: frozenset[str] = frozenset()
    company_figures: frozenset[str] = frozenset()
    rule_data: frozenset[str] = frozenset()
    # By the place of a record: its table, and then the fields that lead to it, with dots between.
    fields: dict[str, frozenset[str]] = {}

    def fields_at(self, place: str) -> frozenset[str]:
        return self.fields.get(place, frozenset())


@cache
def declared_public(rules: str) -> Declaration:
    text = RESOURCES.joinpath("public.toml").read_text(encoding="utf-8")
    sections = msgspec.convert(tomli.loads(text), dict[str, Declaration])
    shared = sections["all"]
    own = sections[rules]
    return Declaration(
        rule_tables=shared.rule_tables | own.rule_tables,
        company_figures=shared.company_figures | own.company_figures,
        rule_data=shared.rule_data | own.rule_data,
        fields={place: shared.fields_at(place) | own.fields_at(place) for place in shared.fields | own.fields},
    )


def _seen(value: Any, place: str, public: Declaration) -> Any:
    """Each record is built anew from its public fields. The rest take their defaults."""
    if isinstance(value, tuple):
        seen = (_seen(each, place, public) for each in value)
        return tuple(each for each in seen if each is not None)
    if isinstance(value, dict):
        return {key: _seen(each, place, public) for key, each in value.items()}
    if isinstance(value, Veilable):
        value = value.veiled()
    if not isinstance(value, Record) or place in public.rule_data:
        return value
    fields = public.fields_at(place)
    return type(value)(**{field: _seen(getattr(value, field), f"{place}.{field}", public) for field in fields})


def public_company(company: AnyCompany) -> AnyCompany:
    public = declared_public(company.rules)

    def of_public_tables(layer: dict[str, Any]) -> dict[str, Any]:
        return {table: rows for table, rows in layer.items() if table in public.rule_tables}

    seen: AnyCompany = _seen(company, COMPANY, public)
    return replace(
        seen,
        house_rules=of_public_tables(seen.house_rules),
        kept_rows=of_public_tables(seen.kept_rows),
        adjustments=tuple(each for each in seen.adjustments if each.figure in public.company_figures),
    )


def public_record(rules: str, record: Stored) -> Stored:
    """Of the company, or of any entity."""
    if isinstance(record, Company):
        return public_company(record)
    assert isinstance(record, Entity)
    seen: Stored = _seen(record, table_of(record), declared_public(rules))
    return seen


def public_state(state: Campaign[Any, Any]) -> Campaign[Any, Any]:
    rules = state.company.rules
    tables = {
        table: {key: public_record(rules, entity) for key, entity in records_in(state, table).items()}
        for table in ENTITY_KINDS
    }
    return Campaign(company=public_company(state.company), **tables)


def public_game(game: BaseGame) -> BaseGame:
    """The whole company, as its players know it."""
    return game.with_state(public_state(game.state))


def _phase_for(phase: Phase, heroes: Iterable[str]) -> Phase:
    return replace(
        phase,
        parts={key: phase.parts[key] for key in heroes if key in phase.parts},
        deeds=tuple(deed for deed in phase.deeds if not is_about_a_reminder(deed)),
    )


def _with_the_whole_fellowship(share: BaseGame, whole: BaseGame) -> BaseGame:
    """What the other heroes bring to the company's figures stands in one part, which names none of them."""
    own = share.hooks.company_figures(share)
    rest = (
        Adjustment(figure=key, label=_COMPANIONS, amount=figure.total - own[key].total)
        for key, figure in whole.hooks.company_figures(whole).items()
        if figure.total != own[key].total
    )
    share.change_company(adjustments=(*share.company.adjustments, *rest))
    return share


def players_share(game: BaseGame, heroes: Iterable[Hero], phase: Phase | None) -> BaseGame:
    """Of what is public: those heroes, what is theirs, their parts in the phase, and what the whole company has."""
    rules = game.company.rules
    own = {hero.id: game.hooks.with_links_of(public_record(rules, hero), None) for hero in heroes}
    company = public_company(game.company)
    share = Campaign(
        company=replace(
            company,
            reminders=tuple(each for each in company.reminders if each.hero in ("", *own)),
            forced={key: fields for key, fields in company.forced.items() if key in own},
            play=type(company.play)(),
        ),
        heroes=own,
        holdings={key: public_record(rules, each) for key, each in game.state.holdings.items() if each.hero in own},
        phases={phase.id: _phase_for(public_record(rules, phase), own)} if phase else {},
    )
    return _with_the_whole_fellowship(game.with_state(share), game)


def is_marked_secret(item: object) -> bool:
    return isinstance(item, MayBeSecret) and item.secret


def _traces(item: Any) -> tuple[object, ...]:
    """What a player's copy of an item keeps through a renaming: its type, and the signs that it has secrets."""
    adjustments = [each.veiled() for each in getattr(item, "adjustments", ()) if each.secret]
    return getattr(item, "type", ""), adjustments, isinstance(item, Veilable) and item.hints_at_more()


def _words_in(name: str) -> set[str]:
    return {fold(word) for word in name.split()}


def _renamed_from(item: Any, vanished: list[Any], newcomers: list[Any]) -> Any:
    """The known item that this one must be under a new name, if that can be told."""
    alike = [each for each in vanished if _traces(each) == _traces(item)]
    rivals = [each for each in newcomers if _traces(each) == _traces(item)]
    if len(alike) > 1 or len(rivals) > 1:
        alike = [each for each in alike if _words_in(each.name) & _words_in(item.name)]
    return alike[0] if len(alike) == 1 else None


def _counterparts(items: tuple[Any, ...], known: tuple[Any, ...]) -> list[Any]:
    """For each item, the known one that it is, if any."""
    if not all(hasattr(item, "name") for item in (*items, *known)):
        return [None] * len(items)
    by_name = {fold(item.name): item for item in known}
    names = {fold(item.name) for item in items}
    vanished = [item for name, item in by_name.items() if name not in names]
    newcomers = [item for item in items if fold(item.name) not in by_name]
    counterparts = []
    for item in items:
        counterpart = by_name.get(fold(item.name)) or _renamed_from(item, vanished, newcomers)
        counterparts.append(counterpart)
        vanished = [each for each in vanished if each is not counterpart]
    return counterparts


def _list_with_secrets(items: tuple[Any, ...], known: tuple[Any, ...], place: str, public: Declaration) -> Any:
    """What is marked secret stays as it is known, whether the player's list has it or not."""
    secrets = [item for item in known if is_marked_secret(item) and item != item.veiled()]
    restored = []
    for item, counterpart in zip(items, _counterparts(items, known), strict=True):
        secret = next((each for each in secrets if item in (each, each.veiled())), None)
        if secret:
            secrets.remove(secret)
        restored.append(secret or _with_secrets(item, counterpart, place, public))
    return (*restored, *secrets)


def _with_secrets(value: Any, known: Any, place: str, public: Declaration) -> Any:
    if isinstance(value, tuple) and isinstance(known, tuple):
        return _list_with_secrets(value, known, place, public)
    if not isinstance(value, Record) or type(known) is not type(value) or place in public.rule_data:
        return value
    if isinstance(value, Veilable) and isinstance(known, Veilable):
        value = value.unveiled(known)
    fields = {field: getattr(known, field) for field in value.__struct_fields__}
    for field in public.fields_at(place):
        fields[field] = _with_secrets(getattr(value, field), fields[field], f"{place}.{field}", public)
    return type(value)(**fields)


def with_secrets_of(rules: str, hero: AnyHero, known: AnyHero) -> AnyHero:
    """The hero as they come back from a player, with all that the campaign keeps from that player."""
    whole: AnyHero = _with_secrets(hero, known, table_of(hero), declared_public(rules))
    return whole
