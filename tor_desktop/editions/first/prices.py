"""What a rank costs."""

from tor_desktop.editions.first import traits
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.tables import Tables, Undertaking
from tor_desktop.rules.phases import parts
from tor_desktop.rules.record import HIGHEST_RANK

WITHHELD = "upkeep-withheld"


def pays_dearer(tables: Tables, hero: Hero) -> bool:
    return bool(traits.granted(tables, hero, lambda e: e.dearer_experience))


def _is_halved(game: FirstGame, hero: Hero, skill: str) -> bool:
    """A teacher found in this phase halves the first rank bought afterwards of what they teach."""
    phase = parts.phase_of(game, hero)
    halved = tuple[str, ...]()
    if phase:
        for deed in phase.parts[hero.id].deeds:
            if deed.step == parts.UNDERTAKING and deed.key in game.tables.undertakings:
                halved += game.tables.undertakings[deed.key].halves
            elif deed.step == parts.ADVANCEMENT and deed.key in halved:
                halved = ()
    return skill in halved


def rank_price(game: FirstGame, hero: Hero, ability: str, rank: int) -> tuple[int, str]:
    tables = game.tables
    prices = game.tables.prices
    if ability in tables.skills:
        favoured = ability in traits.favoured_of(tables, hero)
        cheaper = traits.total_granted(tables, hero, lambda e: e.cheaper_skills)
        price = (prices.favoured_skill if favoured or cheaper else prices.skill)[rank - 1]
        if cheaper and favoured:
            price -= 1
        return -(-price // 2) if _is_halved(game, hero, ability) else price, "advancement_points"
    price = (prices.dearer if pays_dearer(tables, hero) else prices.experience)[rank - 1]
    if ability in tables.stature and traits.granted(tables, hero, lambda e: e.dearer_stature):
        price += rank
    return max(0, price - traits.total_granted(tables, hero, lambda e: e.cheaper_weapons.get(ability, 0))), "experience"


def undertaking_prices(tables: Tables, hero: Hero, undertaking: Undertaking) -> dict[str, int]:
    """What is known before it is taken, by currency."""
    asked = {str(currency): price for currency, price in undertaking.prices.items()}
    if undertaking.effect == "standing" and hero.standing < HIGHEST_RANK:
        asked["treasure"] = tables.standing.prices[hero.standing]
    return asked


def standing_upkeep(tables: Tables, hero: Hero, *, at_home: bool) -> int:
    if (at_home and not tables.standing.upkeep_at_home) or traits.granted(tables, hero, lambda e: e.keeps_standing):
        return 0
    return -(-hero.standing // 2) if traits.granted(tables, hero, lambda e: e.halves_standing_upkeep) else hero.standing


def withholds_upkeep(game: FirstGame, hero: Hero) -> bool:
    return any(deed.key == WITHHELD for deed in parts.deeds_of(game, hero, parts.ENDING))
