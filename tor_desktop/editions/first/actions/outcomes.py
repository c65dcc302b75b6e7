"""What each kind of undertaking does. Each returns a phrase that says so."""

from collections.abc import Callable
from typing import Annotated, get_args

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.editions.first import figures, gear, traits, virtues
from tor_desktop.editions.first.actions.advancement import earn_experience
from tor_desktop.editions.first.play.weighing import with_own_powers
from tor_desktop.editions.first.power_tables import Power
from tor_desktop.editions.first.state import FirstGame, HeldVirtue, Hero
from tor_desktop.editions.first.tables import Living, Outcome, Tables, Undertaking, Virtue
from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.condition import differences
from tor_desktop.rules.adventurers.hero_builder import by_name
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.company.reminders import remind
from tor_desktop.rules.dice import FEAT_SIDES, SUCCESS_SIDES, Degree
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.entries import HoldingEntry, copy_in_holding
from tor_desktop.rules.lands.gazetteer import remember_with
from tor_desktop.rules.lands.whereabouts import place_of
from tor_desktop.rules.names import find, find_key, fold, row
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.play.records import Pool, Throw
from tor_desktop.rules.play.scene import keys_of
from tor_desktop.rules.powers import using
from tor_desktop.rules.powers.facts import RollKind
from tor_desktop.rules.powers.matching import InForce, in_force
from tor_desktop.rules.powers.rolls import facts_of_an_ability
from tor_desktop.rules.powers.situation import Situation
from tor_desktop.rules.record import HIGHEST_RANK, SHORT_LIST, Count, Label, Name, Remark, swapped
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Reminder, Until
from tor_desktop.rules.words import counted, dotted, listed

_MONTHS_IN_A_YEAR = 12


class UndertakingOrder(Action):
    name: Name
    hero: Name | None = None
    note: Remark = ""
    skill: Label = ""
    # How Heal Corruption's rolls came out; the program rolls if none are given.
    results: Annotated[tuple[Degree, ...], SHORT_LIST] = ()
    standard: Label = ""
    months: Annotated[int, Meta(ge=1, le=120)] = 12
    patron: Label = ""
    place: Label = ""
    trait: Label = ""
    replaces: Label = ""
    title: Label = ""
    # Who gives the title.
    folk: Label = ""
    holding: Label = ""
    rating: Count = 0
    virtue: Label = ""
    choice: Label = ""
    item: Label = ""
    outcome: Outcome | None = None


def _given(order: UndertakingOrder, *fields: str) -> None:
    if missing := [f"“{field}”" for field in fields if not getattr(order, field)]:
        raise Refusal(f"{listed(missing)} must be given.")


def usual_outcome(tables: Tables, undertaking: Undertaking, hero: Hero) -> Outcome:
    if undertaking.hope_divisor:
        return replace(undertaking.usual, hope=figures.max_hope(tables, hero).total // undertaking.hope_divisor)
    if undertaking.standing_divisor and hero.standing < HIGHEST_RANK:
        return replace(
            undertaking.usual, treasure=-tables.standing.prices[hero.standing] // undertaking.standing_divisor
        )
    return undertaking.usual


def _typed(game: FirstGame, order: UndertakingOrder, undertaking: Undertaking, hero: Hero) -> str:
    outcome = usual_outcome(game.tables, undertaking, hero) if order.outcome is None else order.outcome
    amounts = {currency: getattr(outcome, currency) for currency in game.hooks.currencies}
    funds.pay(game, hero, undertaking.name, **{currency: -amount for currency, amount in amounts.items() if amount < 0})
    earn_experience(game, hero, max(0, amounts.pop("experience")))
    for currency, amount in amounts.items():
        funds.earn(game, hero, currency, max(0, amount))
    hope = max(0, min(hero.hope + outcome.hope, figures.max_hope(game.tables, hero).total))
    after = game.change(hero, hope=hope, shadow=max(0, hero.shadow + outcome.shadow))
    if undertaking.lasts or undertaking.keeps:
        until: Until = "next-phase" if undertaking.lasts else "removed"
        key = find_key(order.name, game.tables.undertakings, "undertaking")
        note = order.note or undertaking.note
        remind(game, Reminder(name=undertaking.name, note=note, hero=hero.id, until=until, undertaking=key))
    halved = listed((ability_name(game.tables, skill) for skill in undertaking.halves), "or")
    return ", ".join(
        (*differences(hero, after, "hope", "shadow"), *([f"the next rank of {halved} costs half"] if halved else []))
    )


def healing_rolls(game: FirstGame, hero: Hero) -> int:
    phase = parts.phase_of(game, hero)
    rules = game.tables.corruption
    return rules.rolls_at_home if not phase or phase.parts[hero.id].at_home else rules.rolls_at_a_sanctuary


def _as_told(degree: Degree) -> Throw:
    grade = get_args(Degree).index(degree)
    return Throw(pool=Pool(what="", certain=bool(grade), hopeless=not grade, degrees=max(0, grade - 1)))


def _healing_throw(game: FirstGame, hero: Hero, situation: Situation, target: int) -> Throw | None:
    skill = situation.ability
    powers: InForce[Power] = in_force(game, hero, situation, "roll")
    pool = Pool(
        what=skill, target=target, favoured=traits.rolls_best_of_two(game.tables, hero, skill), weary=hero.weary
    )
    pool = with_own_powers(pool, powers)
    dice = figures.dice_for(game.tables, hero, skill, hero.skills.get(skill, 0) + powers.total(lambda p: p.roll.dice))
    if not (feat := game.roll(1 if pool.favoured == pool.ill_favoured else 2, FEAT_SIDES)):
        return None
    return Throw(pool=pool, feat=feat, pips=game.roll(dice, SUCCESS_SIDES))


def _corruption(game: FirstGame, order: UndertakingOrder, undertaking: Undertaking, hero: Hero) -> str:
    tables = game.tables
    rules = game.tables.corruption
    count = healing_rolls(game, hero)
    among = {key: tables.skills[key] for key in rules.skills}
    skill = (
        find_key(order.skill, among, "healing skill")
        if order.skill
        else max(among, key=lambda key: hero.skills.get(key, 0))
    )
    barred = traits.granted(tables, hero, lambda e: e.no_healing_of_corruption)
    game.require(not barred, Kind.NOT_ALLOWED, f"{hero.name}'s folk cannot Heal Corruption.")
    game.require(hero.shadow, Kind.NOT_ALLOWED, f"{hero.name} has no temporary Shadow to heal.")
    game.require(
        len(order.results) <= count,
        Kind.NOT_ALLOWED,
        f"{hero.name} has {counted(count, 'roll')} here, not {len(order.results)}.",
    )
    singers = [
        each for each in game.heroes if skill == "song" and (each is hero or count == healing_rolls(game, each) > 1)
    ]
    eased = max((traits.total_granted(tables, each, lambda e: e.eases_healing_by_song) for each in singers), default=0)
    situation = Situation(frozenset({*facts_of_an_ability(game, skill), RollKind.HEAL_CORRUPTION}), ability=skill)
    throws = [_as_told(degree) for degree in order.results]
    for _ in range(0 if throws else count):
        if not (throw := _healing_throw(game, hero, situation, tables.usual_tn - eased)):
            return f"{counted(count, 'roll')} of {among[skill].name} will decide it"
        throws.append(throw)
    results = [throw.degree for throw in throws]
    for best_throw in sorted(throws, key=lambda throw: throw.grade)[-1:]:
        using.set_off(game, hero, "roll", situation.after(best_throw))
    shadow = game.change(hero, shadow=max(0, hero.shadow - sum(rules.healed[result] for result in results))).shadow
    source = "typed in" if order.results else "rolled"
    return f"{among[skill].name}, {listed(results)} ({source}), Shadow {hero.shadow} → {shadow}"


def _mark(game: FirstGame, order: UndertakingOrder, undertaking: Undertaking, hero: Hero) -> str:
    _given(order, "skill")
    name = game.tables.skills[find_key(order.skill, game.tables.skills, "common skill")].name
    game.require(not traits.is_marked(hero, name), Kind.NOT_ALLOWED, f"{hero.name}'s {name} is marked already.")
    game.change(hero, marked_skills=(*hero.marked_skills, name))
    return ", ".join(filter(None, (f"{name} is marked", _typed(game, order, undertaking, hero))))


def _quality(game: FirstGame, order: UndertakingOrder, undertaking: Undertaking, hero: Hero) -> str:
    _given(order, "item")
    item = find(order.item, hero.gear, f"gear of {hero.name}'s")
    key = find_key(undertaking.quality, game.tables.rewards, "quality")
    problem = gear.misfit(game.tables, item, key)
    game.require(not problem, Kind.NOT_ALLOWED, problem)
    improved = game.change(hero, gear=swapped(hero.gear, item, replace(item, rewards=(*item.rewards, key))))
    gained = f"{game.tables.rewards[key].name} on {item.name}"
    return ", ".join(filter(None, (gained, _typed(game, order, undertaking, improved))))


def _standing(game: FirstGame, order: UndertakingOrder, undertaking: Undertaking, hero: Hero) -> str:
    if hero.standing >= HIGHEST_RANK:
        game.impossible(Kind.NOT_ALLOWED, f"{hero.name}'s Standing is {hero.standing}, the highest.")
    funds.pay(game, hero, f"Standing {hero.standing + 1}", treasure=game.tables.standing.prices[hero.standing])
    return f"Standing {hero.standing} → {game.change(hero, standing=hero.standing + 1).standing}"


def higher_livings(tables: Tables, hero: Hero) -> dict[str, Living]:
    now = row(tables.living, hero.standard_of_living, Living)
    return {key: living for key, living in tables.living.items() if living.yearly > now.yearly}


def _living(game: FirstGame, order: UndertakingOrder, undertaking: Undertaking, hero: Hero) -> str:
    higher = higher_livings(game.tables, hero)
    key = (
        find_key(order.standard, game.tables.living, "Standard of Living") if order.standard else next(iter(higher), "")
    )
    if key not in higher:
        game.impossible(Kind.NOT_ALLOWED, f"{hero.name} already lives as well as that.")
    raised = f"{higher[key].name} for {counted(order.months, 'month')}"
    funds.pay(game, hero, raised, treasure=-(-higher[key].yearly * order.months // _MONTHS_IN_A_YEAR))
    return game.change(hero, raised_living=raised).raised_living


def _add_to_company(game: FirstGame, field: str, name: str) -> str:
    known = getattr(game.company, field)
    if name and fold(name) not in map(fold, known):
        game.change_company(**{field: (*known, name)})
    return name


def _patron(game: FirstGame, order: UndertakingOrder, undertaking: Undertaking, hero: Hero) -> str:
    # A visit of the whole company is made for each hero in turn, and is remembered once.
    if order.hero or hero.id == game.heroes[0].id:
        remember_with(
            game, order.patron, dotted(f"Visited by {hero.name if order.hero else 'the company'}", order.note)
        )
    return _add_to_company(game, "patrons", order.patron)


def _sanctuary(game: FirstGame, order: UndertakingOrder, undertaking: Undertaking, hero: Hero) -> str:
    phase = parts.phase_of(game, hero)
    place = order.place or place_of(game, hero)
    _given(replace(order, place=place), "place")
    if phase:
        parts.change_part(game, hero, at_home=False)
    return _add_to_company(game, "sanctuaries", place)


def _trait(game: FirstGame, order: UndertakingOrder, undertaking: Undertaking, hero: Hero) -> str:
    _given(order, "trait", "replaces")
    old = find_key(order.replaces, by_name(traits.invocable(hero)), f"trait of {hero.name}'s")
    game.require(
        old in traits.swappable(game.tables, hero),
        Kind.NOT_ALLOWED,
        f"{old} comes with {hero.name}'s calling, and stays.",
    )
    game.require(
        fold(order.trait) not in map(fold, traits.invocable(hero)),
        Kind.NOT_ALLOWED,
        f"{hero.name} already has {order.trait}.",
    )
    field = "specialities" if old in hero.specialities else "features"
    cultures = game.tables.cultures.values()
    known = {
        "specialities": {fold(name) for each in cultures for name in each.specialities},
        "features": {fold(name) for each in cultures for past in each.backgrounds.values() for name in past.features},
    }
    mixed = [kind for kind, names in known.items() if fold(order.trait) in names]
    game.require(
        field in mixed or not mixed,
        Kind.NOT_ALLOWED,
        f"{order.trait} cannot replace {old}: a speciality gives way to a speciality, and a feature to a feature.",
    )
    game.change(hero, **{field: tuple(order.trait if each == old else each for each in getattr(hero, field))})
    return f"{old} → {order.trait}"


def _title(game: FirstGame, order: UndertakingOrder, undertaking: Undertaking, hero: Hero) -> str:
    """Standing now counts with that folk, so their grant is held as if in the homeland."""
    _given(order, "title")
    givers = keys_of(filter(None, (*hero.honoured_by, order.folk)), game.tables.cultures, "culture")
    game.change(hero, titles=(*hero.titles, order.title), honoured_by=givers)
    if not (order.holding and game.uses(status.MODULE)):
        return order.title
    rating = order.rating or game.tables.holdings.worst_rating
    holding = copy_in_holding(game, hero, HoldingEntry(name=order.holding, rating=rating))
    status.add_milestone(
        game, holding, "gained", f"Gained at rating {rating}", f"It came with the title {order.title}."
    )
    return f"{order.title}, with {order.holding} at rating {rating}"


def lessons_open(tables: Tables, hero: Hero) -> dict[str, tuple[HeldVirtue, Virtue]]:
    """The further parts of the hero's virtues that can be learnt next."""
    found: dict[str, tuple[HeldVirtue, Virtue]] = {}
    for held in hero.virtues:
        virtue = row(tables.virtues, held.id, Virtue)
        left = [lesson for lesson in virtue.lessons if lesson not in (held.choice, *held.lessons)]
        found |= dict.fromkeys(left[:1] if virtue.lessons_in_order else left, (held, virtue))
    return found


def _lesson(game: FirstGame, order: UndertakingOrder, undertaking: Undertaking, hero: Hero) -> str:
    if not (lessons := lessons_open(game.tables, hero)):
        game.impossible(Kind.NOT_ALLOWED, f"{hero.name} has no virtue with more to learn.")
    _given(order, "choice")
    lesson = find_key(order.choice, by_name(lessons), "part to learn next")
    held, virtue = lessons[lesson]
    parts.require_phase(game, hero, f"learn {lesson}", years_end=virtue.lessons_at_years_end)
    funds.pay(game, hero, lesson, experience=virtue.lessons[lesson])
    game.change(hero, virtues=swapped(hero.virtues, held, replace(held, lessons=(*held.lessons, lesson))))
    return f"{lesson}, of {virtue.name}"


def _talent(game: FirstGame, order: UndertakingOrder, undertaking: Undertaking, hero: Hero) -> str:
    masteries = [held.talent for held in hero.virtues if row(game.tables.virtues, held.id, Virtue).mastery]
    earned = masteries.count(False)
    trained = masteries.count(True)
    spent = f"Each mastery from Wisdom allows one more; {hero.name} has {'used them all' if earned else 'none'}."
    game.require(trained < earned, Kind.NOT_ALLOWED, spent)
    _given(order, "virtue")
    held = replace(virtues.read_virtue(game.tables, order.virtue, order.choice), talent=True)
    virtue = game.tables.virtues[held.id]
    game.require(virtue.mastery, Kind.NOT_ALLOWED, f"{virtue.name} is a cultural virtue, not a mastery.")
    return virtues.earn_virtue(game, hero, held)


EFFECTS: dict[str, Callable[[FirstGame, UndertakingOrder, Undertaking, Hero], str]] = {
    "typed": _typed,
    "corruption": _corruption,
    "mark": _mark,
    "quality": _quality,
    "standing": _standing,
    "living": _living,
    "patron": _patron,
    "sanctuary": _sanctuary,
    "trait": _trait,
    "title": _title,
    "lesson": _lesson,
    "talent": _talent,
}
