"""What of a campaign a player may see. Their copy and their printed report are both made from this."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.company.reminders import is_about_a_reminder
from tor_desktop.rules.game import AnyGame
from tor_desktop.rules.state import Campaign, Company, Hero, Phase

_LOREMASTERS_TABLES = ("adversaries",)


def as_players_see_it(company: Company) -> Company:
    """Without the Loremaster's notes, scenes and adversaries."""
    house_rules, kept_rows = (
        {table: rows for table, rows in layer.items() if table not in _LOREMASTERS_TABLES}
        for layer in (company.house_rules, company.kept_rows)
    )
    return replace(
        company, house_rules=house_rules, kept_rows=kept_rows, loremaster_notes="", play=type(company.play)()
    )


def _phase_for(phase: Phase, heroes: dict[str, Hero]) -> Phase:
    return replace(
        phase,
        parts={key: part for key, part in phase.parts.items() if key in heroes},
        deeds=tuple(deed for deed in phase.deeds if not is_about_a_reminder(deed)),
    )


def players_share(game: AnyGame, heroes: Iterable[Hero], phase: Phase | None) -> Campaign[Any, Any]:
    """Those heroes, what is theirs, their parts in the phase, and what the whole company knows."""
    own = {hero.id: replace(game.hooks.tied_like(hero, None), loremaster_notes="") for hero in heroes}
    company = as_players_see_it(game.company)
    return Campaign(
        company=replace(
            company,
            reminders=tuple(each for each in company.reminders if each.hero in ("", *own)),
            forced={key: fields for key, fields in company.forced.items() if key in own},
        ),
        heroes=own,
        holdings={key: each for key, each in game.state.holdings.items() if each.hero in own},
        phases={phase.id: _phase_for(phase, own)} if phase else {},
    )
