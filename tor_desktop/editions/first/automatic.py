"""What happens by itself: as a phase opens and closes, and after any change to a hero."""

from msgspec.structs import replace

from tor_desktop.editions.first import figures, prices
from tor_desktop.editions.first.actions.advancement import marks_due
from tor_desktop.editions.first.actions.sittings import RefreshFellowship
from tor_desktop.editions.first.power_tables import Power
from tor_desktop.editions.first.prices import withholds_upkeep
from tor_desktop.editions.first.state import TRACKED_POOL, FirstGame, Hero
from tor_desktop.rules.adventurers.belongings import make_good_lost_gear
from tor_desktop.rules.adventurers.corrections import kept_within
from tor_desktop.rules.adventurers.resting import RESTED
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.plans.costs import plans_ahead
from tor_desktop.rules.powers.combat import standing_powers
from tor_desktop.rules.powers.matching import InForce
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Deed
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import counted, listed, sum_of


def _is_worn_out(game: FirstGame, hero: Hero, before: Hero) -> bool:
    fatigue = figures.fatigue(game.tables, hero).total
    if hero.endurance > fatigue:
        return False
    has_lost_more = hero.endurance < before.endurance <= fatigue
    if has_lost_more or hero.id not in game.state.heroes:
        return True
    powers: InForce[Power] = standing_powers(game, hero)
    return not powers.names(lambda power: power.allows.weary_later)


def settle_hero(game: FirstGame, hero: Hero, before: Hero) -> None:
    tables = game.tables
    hero = replace(
        hero,
        carried_treasure=min(hero.carried_treasure, hero.treasure),
        plans=plans_ahead(tables, hero),
        knocked_out=hero.knocked_out and hero.wound == "untreated",
        had_a_breather=hero.had_a_breather and hero.endurance >= before.endurance,
    )
    for field, most in (("endurance", figures.max_endurance), ("hope", figures.max_hope)):
        kept = kept_within(
            getattr(hero, field), getattr(before, field), most(tables, hero).total, most(tables, before).total
        )
        hero = replace(hero, **{field: kept})
    game.put(
        replace(
            hero,
            weary=hero.weary or _is_worn_out(game, hero, before),
            total_experience=max(hero.total_experience, hero.experience),
        )
    )


def open_part(game: FirstGame, hero: Hero) -> None:
    marks = sum(hero.marks.values()) + sum(roll.hero == hero.id for roll in marks_due(game))
    game.change_play(earned=tuple(roll for roll in game.company.play.earned if roll.hero != hero.id))
    funds.earn(game, hero, "advancement_points", marks)
    game.change(hero, marks={}, carried_treasure=0, encumbrance_borne=0, raised_living="", used_traits=())
    text = f"+{sum_of(marks, 'advancement_points')}" if marks else "No marks"
    gained = {"advancement_points": marks}
    parts.record(
        game,
        hero,
        Deed(
            step=parts.RECOVERY, key=parts.MARKS, text=text, detail="from the adventure" if marks else "", gained=gained
        ),
    )
    news = [f"{counted(marks, 'mark')} became general advancement points" if marks else ""]
    news += [
        "their Treasure is stowed" if hero.carried_treasure else "",
        hero.raised_living and f"{hero.raised_living} is over",
        *make_good_lost_gear(game, game.hero(hero.id)),
    ]
    if any(news):
        game.say(f"{hero.name}: {listed(filter(None, news))}.", hero)


def close_year(game: FirstGame, hero: Hero) -> None:
    phase = parts.phase_of(game, hero)
    hero = game.hero(hero.id)
    due = prices.standing_upkeep(game.tables, hero, at_home=not phase or phase.parts[hero.id].at_home)
    if not due:
        return
    if withholds_upkeep(game, hero) or due > funds.available(game, hero, "treasure"):
        game.change(hero, standing=hero.standing - 1)
        paid = {}
        text = f"Standing falls to {hero.standing - 1}, since its {due} Treasure of upkeep is not paid"
    else:
        paid = funds.pay(game, hero, "Standing", treasure=due)
        text = f"Standing is kept up for {due} Treasure"
    parts.record(game, hero, Deed(step=parts.ENDING, key="standing", text=text, spent=paid))
    game.say(f"{hero.name}'s {text}.", hero)


def spend_quiet_year(game: FirstGame, hero: Hero) -> None:
    dying = Condition.DYING in figures.conditions(game, hero)
    game.require(not dying, Kind.PENDING, f"{hero.name} is dying, and must be treated before any year can pass.")
    rest_for_months(game, game.change(hero, raised_living=""))


def rest_for_months(game: FirstGame, hero: Hero) -> None:
    if Condition.DYING in figures.conditions(game, hero):
        return
    whole = {
        "wound": "none",
        "weary": False,
        "travel_fatigue": 0,
        "encumbrance_borne": 0,
        "treatment_failed": False,
        "poison": None,
    }
    if game.change(hero, endurance=figures.max_endurance(game.tables, hero).total, **whole) != hero:
        game.say(f"{hero.name} is rested and whole.", hero, kind=RESTED)


def close_phase(game: FirstGame) -> None:
    is_fresh = game.company.just_refreshed and not game.company.fellowship_spent
    if game.uses(TRACKED_POOL) and not is_fresh:
        RefreshFellowship().apply(game)
    game.change_company(fellowship_spent=0, just_refreshed=False)
    for hero in game.heroes:
        game.change(hero, fellowship_drawn=0)
