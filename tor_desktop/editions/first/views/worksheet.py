"""The first edition's side of a phase worksheet."""

from collections.abc import Iterator

from tor_desktop.editions.first.actions.advancement import RaiseSkill, RaiseWeaponSkill, RaiseWisdom
from tor_desktop.editions.first.actions.undertakings import Undertake, lacking_for
from tor_desktop.editions.first.prices import undertaking_prices
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.views.forms import choice_field, open_virtues
from tor_desktop.editions.first.views.growing import open_rewards, ways_to_take, weapon_skills_to_raise
from tor_desktop.editions.first.views.undertaking_questions import questions_for
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.record import HIGHEST_RANK
from tor_desktop.rules.words import sums_of, uncapitalised
from tor_desktop.sheet.composed import Choice, Composed
from tor_desktop.views.adventurers.worksheet import blanks_for, rank_tiers, stature_tiers, worksheet_paper


def _rewards(game: FirstGame, hero: Hero) -> Iterator[Choice]:
    for key, reward in open_rewards(game.tables, hero).items():
        for place, (label, order) in enumerate(ways_to_take(game.tables, hero, key).items()):
            yield Choice(f"{reward.name} {uncapitalised(label)}", order, remark="" if place else reward.note)


def _virtues(game: FirstGame, hero: Hero) -> Iterator[Choice]:
    for key, virtue in open_virtues(game.tables, hero).items():
        order = RaiseWisdom(hero=hero.id, virtue=key)
        blanks = blanks_for(order, [choice_field(game.tables, hero, key)] if virtue.choice else [])
        yield Choice(virtue.name, order, remark=virtue.note, blanks=blanks)


def _undertakings(game: FirstGame, hero: Hero) -> Iterator[Choice]:
    """Those that are open to the hero, but for any whose outcome is the Loremaster's to say."""
    tables = game.tables
    phase = parts.phase_of(game, hero)
    for key, each in tables.undertakings.items():
        prices = undertaking_prices(tables, hero, each)
        obstacles = (
            each.effect in ("typed", "quality", "title"),
            each.effect == "standing" and hero.standing >= HIGHEST_RANK,
            any(price > funds.available(game, hero, currency) for currency, price in prices.items()),
            hero.culture not in (each.cultures or (hero.culture,)),
            lacking_for(tables, hero, each),
            each.years_end_only and phase and not phase.years_end,
        )
        if not any(obstacles):
            order = Undertake(name=key, hero=hero.id)
            asked = (field for field in questions_for(game, hero, each) if field.key != "note")
            yield Choice(each.name, order, sums_of(prices) if prices else "", blanks=blanks_for(order, asked))


def worksheet(game: FirstGame, hero: Hero) -> Composed:
    held, new = weapon_skills_to_raise(game.tables, hero)
    ranks = (
        *rank_tiers(game, hero, "Skills", game.tables.skills, lambda key: RaiseSkill(hero=hero.id, skill=key)),
        *rank_tiers(game, hero, "Weapon skills", (*held, *new), lambda key: RaiseWeaponSkill(hero=hero.id, skill=key)),
        *stature_tiers(game, hero, _rewards(game, hero), _virtues(game, hero)),
    )
    return worksheet_paper(game, hero, ranks, _undertakings(game, hero))
