"""What a player may see of a campaign. `resources/public.toml` declares it, and all that is for players starts here."""

from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar

import msgspec
import tomli
from msgspec.structs import replace

from tor_desktop.campaign.hindsight import without_hidden_deeds
from tor_desktop.campaign.rule_data import RESOURCES
from tor_desktop.rules.company.reminders import is_about_a_reminder
from tor_desktop.rules.explained import COMPANIONS, Adjustment
from tor_desktop.rules.game import BaseGame, of_adventurers
from tor_desktop.rules.holdings.shares import as_one_owner_has_it
from tor_desktop.rules.lands.veiling import without_links_to_secrets
from tor_desktop.rules.record import Entity, Record, Veilable
from tor_desktop.rules.state import COMPANY, ENTITY_KINDS, Campaign, Company, Hero, Phase, records_in, table_of

Stored = TypeVar("Stored", bound=Record)
AnyCompany = TypeVar("AnyCompany", bound=Company)
_MAY_HOLD_SECRETS = (tuple, dict, Record)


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
    seen_fields = {field: getattr(value, field) for field in public.fields_at(place)}
    for field, inner in seen_fields.items():
        # Most are plain figures and words, which need no closer look.
        if isinstance(inner, _MAY_HOLD_SECRETS):
            seen_fields[field] = _seen(inner, f"{place}.{field}", public)
    return type(value)(**seen_fields)


def is_a_public_rule(company: Company, path: tuple[str, ...]) -> bool:
    """`path` leads to something in the rule data."""
    return path[0] in declared_public(company.rules).rule_tables or ".".join(path[:2]) in company.revealed_rows


def public_rules(company: Company, layer: dict[str, Any]) -> dict[str, Any]:
    """Of rule data, or of a layer of changes to it."""
    seen = {}
    for table, rows in layer.items():
        if is_a_public_rule(company, (table,)):
            seen[table] = rows
        elif revealed := {key: row for key, row in rows.items() if is_a_public_rule(company, (table, key))}:
            seen[table] = revealed
    return seen


def public_company(company: AnyCompany) -> AnyCompany:
    public = declared_public(company.rules)
    seen: AnyCompany = _seen(company, COMPANY, public)
    return replace(
        seen,
        house_rules=public_rules(company, seen.house_rules),
        kept_rows=public_rules(company, seen.kept_rows),
        adjustments=tuple(each for each in seen.adjustments if each.figure in public.company_figures),
    )


def public_record(rules: str, record: Stored) -> Stored:
    """Of the company, or of any entity that players know of."""
    if isinstance(record, Company):
        return public_company(record)
    assert isinstance(record, Entity)
    seen: Stored = _seen(record, table_of(record), declared_public(rules))
    return seen


def known_of(rules: str, record: Stored) -> Stored | None:
    """None if players know nothing of it."""
    return None if isinstance(record, Veilable) and record.veiled() is None else public_record(rules, record)


def _public_table(state: Campaign[Any, Any], table: str) -> dict[str, Any]:
    known = {key: known_of(state.company.rules, entity) for key, entity in records_in(state, table).items()}
    return {key: entity for key, entity in known.items() if entity}


def public_state(state: Campaign[Any, Any]) -> Campaign[Any, Any]:
    tables = {table: _public_table(state, table) for table in ENTITY_KINDS}
    tables["phases"] = {key: without_hidden_deeds(state.company, phase) for key, phase in tables["phases"].items()}
    return without_links_to_secrets(Campaign(company=public_company(state.company), **tables), state)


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
        Adjustment(figure=key, label=COMPANIONS, amount=figure.total - own[key].total)
        for key, figure in whole.hooks.company_figures(whole).items()
        if figure.total != own[key].total
    )
    share.change_company(adjustments=(*share.company.adjustments, *rest))
    return share


def players_share(game: BaseGame, heroes: Iterable[Hero], *phases: Phase) -> BaseGame:
    """Of what is public: those heroes, what is theirs, their parts in the phases, and what the whole company has."""
    rules = game.company.rules
    own = {hero.id: game.hooks.with_links_of(public_record(rules, hero), None) for hero in heroes}
    company = public_company(game.company)
    ends = _public_table(game.state, "loose_ends")
    share = Campaign(
        company=replace(
            company,
            reminders=tuple(each for each in company.reminders if each.hero in ("", *own)),
            forced={key: fields for key, fields in company.forced.items() if key in own},
            play=type(company.play)(),
        ),
        heroes=own,
        holdings={
            key: as_one_owner_has_it(of_adventurers(game), public_record(rules, each), own)
            for key, each in game.state.holdings.items()
            if own.keys() & {each.hero, *each.shares}
        },
        places=_public_table(game.state, "places"),
        people=_public_table(game.state, "people"),
        loose_ends={key: each for key, each in ends.items() if each.hero in ("", *own)},
        maps=_public_table(game.state, "maps"),
        phases={phase.id: _phase_for(public_record(rules, phase), own) for phase in phases},
    )
    return _with_the_whole_fellowship(game.with_state(without_links_to_secrets(share, game.state)), game)
