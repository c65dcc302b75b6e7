"""This edition's side of the Loremaster's board."""

from tor_desktop.editions.first import prices
from tor_desktop.editions.first.prices import withholds_upkeep
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.views import play
from tor_desktop.rules.lands.whereabouts import SetWhereabouts
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.words import listed
from tor_desktop.sheet.building import note, why_not
from tor_desktop.sheet.cells import Button, Cell, Text
from tor_desktop.sheet.commands import Do, Start
from tor_desktop.sheet.edition import PhaseSteps
from tor_desktop.sheet.pages import Band, Row
from tor_desktop.views import board
from tor_desktop.views.adventurers.steps import advancement_prompt, company_band, prompt


def upkeep_due(game: FirstGame, hero: Hero) -> int:
    phase = parts.phase_of(game, hero)
    return (
        prices.standing_upkeep(game.tables, hero, at_home=phase.parts[hero.id].at_home)
        if phase and phase.years_end
        else 0
    )


def _prompt(game: FirstGame, hero: Hero, step: str) -> tuple[Cell | None, bool]:
    if step == parts.ADVANCEMENT:
        return advancement_prompt(game, hero, several_ranks=True)
    if step == parts.UNDERTAKING and not parts.deeds_of(game, hero, step):
        return prompt(
            game,
            hero,
            step,
            "Choose…",
            f"{funds.available(game, hero, 'treasure')} Treasure, {hero.shadow} Shadow",
            possible=True,
        )
    if step == parts.RECOVERY and (due := upkeep_due(game, hero)):
        label = "will lose Standing" if withholds_upkeep(game, hero) else f"Standing costs {due}"
        return Button(
            f"{label}…", Start(board.WIZARD, hero.id, step), style="quiet", name=f"Standing of {hero.name}"
        ), False
    return None, False


def _company_cards(game: FirstGame) -> Band:
    phase = parts.need_open_phase(game)
    away = tuple(SetWhereabouts(hero=hero.id, at_home=False) for hero in game.heroes if phase.parts[hero.id].at_home)
    rows: list[Row] = [note(f"Sanctuaries: {listed(game.company.sanctuaries) or 'none yet'}.")]
    if away:
        rows.append(
            (
                Text(f"{len(away)} of {len(game.heroes)} at home"),
                Button("All stay together", Do(away), why_not(game, *away), "link"),
            )
        )
    worn = any(play.needs_rest(game, hero) for hero in game.heroes)
    return company_band(phase, rows, play.rest_form(game) if worn else None)


STEPS = PhaseSteps(
    titles={
        parts.RECOVERY: "Marks",
        parts.HOLDINGS: "Holdings",
        parts.ADVANCEMENT: "Advancement",
        parts.UNDERTAKING: "Undertaking",
    },
    prompt=_prompt,
    company_cards=_company_cards,
)
