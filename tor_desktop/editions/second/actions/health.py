"""Endurance, Fatigue, wounds and rest."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.editions.second import figures, traits
from tor_desktop.editions.second.actions.shadow import grieve_for
from tor_desktop.editions.second.automatic import regain_hope
from tor_desktop.editions.second.play.records import Journey
from tor_desktop.editions.second.power_tables import Power
from tor_desktop.editions.second.state import Ailment, Hero, SecondGame, Wound
from tor_desktop.editions.second.tables import Harm
from tor_desktop.rules.action import Authority, HeroAction
from tor_desktop.rules.adventurers.condition import Tiring, differences, news_of
from tor_desktop.rules.adventurers.resting import Resting, tell_of_the_phases_rest
from tor_desktop.rules.dice import EYE, FEAT_SIDES, GANDALF, TypedRoll, best, face_name, read_faces
from tor_desktop.rules.game import WOUNDING
from tor_desktop.rules.names import find_key
from tor_desktop.rules.play.records import Pool, TableAction, Throw
from tor_desktop.rules.play.rolling import faces_of, feat_die
from tor_desktop.rules.play.scene import added
from tor_desktop.rules.powers.combat import standing_powers
from tor_desktop.rules.powers.matching import InForce
from tor_desktop.rules.powers.situation import Situation
from tor_desktop.rules.record import Count, Name
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Grade
from tor_desktop.rules.words import counted, listed


def wound_state(wound: Wound) -> str:
    if wound.dying:
        return "dying: needs a Healing success within the hour"
    if wound.severity == "moderate":
        return "a moderate wound, gone after any rest"
    mending = f"{counted(wound.days, 'day')} to mend" if wound.days else "days not counted"
    return f"a {wound.severity} wound, {mending}{', treated' if wound.treated else ''}"


class GainFatigue(Tiring, tag="gain-fatigue"):
    """A `hero`, several `heroes` or everyone gains Fatigue, or sheds it if the amount is negative."""

    def apply(self, game: SecondGame) -> None:
        self.tire(game, "fatigue")


class TakeWound(HeroAction, tag="take-wound"):
    """A first wound rolls the Feat die for its severity; a second leaves the hero dying."""

    roll: TypedRoll | None = None
    in_combat: bool = True

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        typed = () if self.roll is None else read_faces(self.roll)
        if hero.wound:
            wound = replace(hero.wound, dying=True) if hero.is_wounded else Wound(severity="grievous", dying=True)
            how = "was wounded again" if hero.is_wounded else "was wounded"
        else:
            dice = 1 + traits.total_granted(game.tables, hero, lambda e: e.wound_dice)
            if typed and len(typed) != dice:
                raise Refusal(
                    f"{hero.name} rolls {dice} Feat {'die' if dice == 1 else 'dice'} for a wound, not {len(typed)}."
                )
            if not (faces := typed or game.roll(dice, FEAT_SIDES)):
                game.say(f"{hero.name} is wounded; how badly depends on the Feat die.", hero)
                return
            wound = _wound_for(faces)
            how = f"was wounded ({listed(map(face_name, faces))}, {'typed in' if typed else 'rolled'})"
        game.change(hero, wound=wound, endurance=0 if wound.dying else hero.endurance)
        tale = f"{hero.name} was {'wounded almost to death' if wound.dying else 'wounded'}."
        game.say(f"{hero.name} {how}: {wound_state(wound)}.", hero, kind=WOUNDING, gist="Wounded", tale=tale)
        grieve_for(game, hero, "was wounded", in_combat=self.in_combat)


def _wound_for(faces: tuple[int, ...]) -> Wound:
    """The mildest: Gandalf, then the fewest days."""
    face = best(faces)
    if face == GANDALF:
        return Wound(severity="moderate")
    return Wound(severity="grievous", dying=True) if face == EYE else Wound(days=min(faces))


def _need_wound(game: SecondGame, hero: Hero) -> Wound:
    return hero.wound or game.impossible(Kind.NOT_ALLOWED, f"{hero.name} is not wounded.")


def require_untried_today(game: SecondGame, hero: Hero, ailment: Ailment) -> None:
    tried = f"Healing has failed on {hero.name} today; a night's rest or a day on the road must pass."
    game.require(ailment not in hero.healing_failed, Kind.ALREADY_DONE, tried)


def require_need_of_first_aid(game: SecondGame, hero: Hero) -> Wound:
    wound = _need_wound(game, hero)
    if not (wound.dying or wound.days):
        game.impossible(Kind.NOT_ALLOWED, f"{hero.name}'s wound has no days to take off.")
    game.require(wound.dying or not wound.treated, Kind.ALREADY_DONE, f"{hero.name}'s wound has had its first aid.")
    if not wound.dying:
        require_untried_today(game, hero, "wound")
    return wound


class FirstAid(HeroAction, tag="first-aid"):
    """A Healing success, with its `icons`: takes days off a wound, once, or saves a dying hero."""

    icons: Annotated[int, Meta(ge=0, le=12)] = 0

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        wound = require_need_of_first_aid(game, hero)
        if not hero.is_wounded:
            game.change(hero, wound=None, endurance=max(hero.endurance, 1))
            game.say(f"{hero.name} was saved.{news_of(game, hero)}", hero)
            return
        days = wound.days
        severity = wound.severity
        if wound.dying:
            days = days + game.tables.recovery.days_added_by_dying
            severity = "grievous"
        treated = Wound(severity=severity, days=max(1, days - 1 - self.icons), treated=True)
        game.change(hero, wound=treated, endurance=max(hero.endurance, int(wound.dying)))
        what = "was saved, and will bear the mark of it" if wound.dying else "had first aid"
        game.say(f"{hero.name} {what}: {wound_state(treated)}.", hero)


class SetWound(HeroAction, tag="set-wound"):
    """Set the days that a wound still needs. At 0 it has mended."""

    days: Count = 0

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        if self.days:
            wound = Wound(days=self.days, treated=bool(hero.wound and hero.wound.treated))
            game.change(hero, wound=wound)
            game.say(f"{hero.name} has {wound_state(wound)}.", hero)
        else:
            _need_wound(game, hero)
            game.change(hero, wound=None)
            game.say(f"{hero.name}'s wound has mended.", hero)


def _grade_for(game: SecondGame, hero: Hero, source: str, grade: Grade) -> tuple[Grade | None, list[str]]:
    """With the powers that lessen it. Below the mildest there is no harm."""
    powers: InForce[Power] = standing_powers(game, hero, Situation(frozenset({source})))
    grades = list(game.tables.harm_grades)
    place = grades.index(grade) - powers.total(lambda power: power.allows.harm_grades)
    return grades[place] if place >= 0 else None, powers.names(lambda power: power.allows.harm_grades)


def _harm(game: SecondGame, hero: Hero, harm: Harm, grade: Grade, typed: TypedRoll | None) -> Throw | None:
    manner = game.tables.harm_grades[grade]
    what = f"{manner.name} harm from {harm.name.lower()}"
    pool = Pool(
        what=what, hero=hero.id, favoured=manner.favoured, ill_favoured=manner.ill_favoured, lower_is_better=True
    )
    if not (throw := feat_die(game, pool, typed)):
        return None
    loss = min(hero.endurance, {GANDALF: 0, EYE: hero.endurance}.get(throw.face, throw.face))
    lingering = None if throw.face == GANDALF else grade
    after = game.change(hero, endurance=hero.endurance - loss, poison=lingering if harm.lingers else hero.poison)
    is_overcome = not after.endurance and throw.face != GANDALF
    if is_overcome and harm.leaves == "dying":
        game.change(hero, wound=replace(hero.wound or Wound(severity="none"), dying=True))
    told = f"{what}, for {hero.name} ({faces_of(throw)}): {loss} Endurance lost, and {after.endurance} left."
    game.say(told + news_of(game, hero), hero)
    if is_overcome and harm.leaves == "wounded":
        TakeWound(hero=hero.id, in_combat=False).apply(game)
    return throw


def _endure_poison(game: SecondGame, hero: Hero) -> bool:
    """A day of it. Returns whether another day can follow."""
    assert hero.poison
    if hero.poison_rolled:
        game.change(hero, poison_rolled=hero.poison_rolled - 1)
        return True
    poison = next(harm for harm in game.tables.harms.values() if harm.lingers)
    has_rolled = _harm(game, hero, poison, hero.poison, None) is not None
    return has_rolled and not game.hero(hero.id).is_dying


def _journey_of(game: SecondGame, hero: Hero) -> Journey | None:
    """While they are on the way."""
    journey = Journey.of(game)
    return journey if journey and not journey.arrived and hero.id in journey.heroes else None


def _a_day_on(wound: Wound | None) -> Wound | None:
    if wound is None or wound.severity == "moderate" or wound.days == 1:
        return None
    return replace(wound, days=wound.days - 1) if wound.days else wound


def _mend_on_the_road(game: SecondGame, hero: Hero) -> None:
    if not hero.wound or hero.is_dying or hero.poison:
        return
    wound = _a_day_on(hero.wound)
    game.change(hero, wound=wound)
    if wound is None:
        game.say(f"{hero.name}'s wound has mended.", hero)


def pass_day_on_the_road(game: SecondGame, hero: Hero) -> None:
    hero = game.change(hero, healing_failed=())
    _mend_on_the_road(game, hero)
    nights = Journey.need(game).nights_poisoned
    if nights.get(hero.id):
        Journey.change(game, nights_poisoned=added(nights, hero.id, -1))
    elif hero.poison and not hero.is_dying:
        _endure_poison(game, hero)


def _pass_poisoned_night(game: SecondGame, hero: Hero, *, on_the_march: bool) -> bool:
    """On the march it is one of the journey's own days, which is then not rolled for again."""
    if on_the_march:
        Journey.change(game, nights_poisoned=added(Journey.need(game).nights_poisoned, hero.id, 1))
    return _endure_poison(game, hero)


class SufferHarm(TableAction, tag="suffer-harm"):
    """Harm outside combat, of some `grade`, from a `source` such as cold or a fall. The Feat die is Endurance lost.

    Poison stays until a Gandalf or a Healing roll. With no grade, this is its roll for the next day that passes.
    """

    hero: Name
    source: Name
    grade: Grade | None = None
    roll: TypedRoll | None = None

    usual_authority = Authority.SHEET
    loremasters_fields = ("roll",)

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        key = find_key(self.source, game.tables.harms, "source of harm")
        harm = game.tables.harms[key]
        if harm.lingers and hero.poison and not self.grade:
            _harm(game, hero, harm, hero.poison, self.roll)
            game.change(hero, poison_rolled=hero.poison_rolled + 1)
            return
        grade, lessening = _grade_for(game, hero, key, self.grade or "moderate")
        if lessening:
            outcome = "is milder for" if grade else "does no harm to"
            game.say(f"By {listed(lessening)}, {harm.name.lower()} {outcome} {hero.name}.", hero)
        if grade:
            _harm(game, hero, harm, grade, self.roll)


class Rest(Resting, tag="rest"):
    """A short rest, or some `nights` of prolonged rest, for a `hero`, several `heroes` or everyone."""

    kind: Literal["short", "prolonged"]
    sheltered: bool = False

    def apply(self, game: SecondGame) -> None:
        self.take(game, is_a_halt=False)

    def take(self, game: SecondGame, *, is_a_halt: bool) -> None:
        """Nights on a journey are among its own days, unless they are a halt."""
        if self.kind == "short" and self.nights > 1:
            raise Refusal("A short rest takes no nights.")
        rest = self._in_words()
        is_a_night = self.kind == "prolonged"
        heroes: list[Hero] = self.resters(game, rest, by_night=is_a_night)
        dying = [hero.name for hero in heroes if hero.is_dying]
        game.require(not dying, Kind.PENDING, f"Rest cannot help the dying: {listed(dying)} must have first aid.")
        for hero in heroes:
            self._rest(game, hero, is_a_halt=is_a_halt)
        if is_a_night:
            self.let_nights_pass(game, heroes)

    def _rest(self, game: SecondGame, hero: Hero, *, is_a_halt: bool) -> None:
        shelter = game.tables.recovery.fatigue_shed_in_shelter if self.sheltered else 0
        on_the_way = _journey_of(game, hero)
        fatigue_shed = max(0 if on_the_way else shelter, _fatigue_shed_anywhere(game))
        self._pass_the_time(game, hero, fatigue_shed, on_the_march=bool(on_the_way) and not is_a_halt)
        rested = game.hero(hero.id)
        game.say(
            f"{hero.name} had {self._in_words()}: {_gains(hero, rested)}.{news_of(game, hero)}", hero, gist="Rested"
        )
        if (journey := Journey.of(game)) and (shed := hero.fatigue - rested.fatigue):
            Journey.change(game, fatigue=added(journey.fatigue, hero.id, -shed))
        elif on_the_way and shelter and hero.fatigue:
            game.say(f"{hero.name}'s Fatigue stays until the journey's end.", hero)

    def _pass_the_time(self, game: SecondGame, hero: Hero, fatigue_shed: int, *, on_the_march: bool) -> None:
        is_a_night = self.kind == "prolonged"
        shared = _shared_on_a_short_rest(game)
        if is_a_night:
            game.change(hero, healing_failed=())
        for _ in range(self.nights):
            if not game.hero(hero.id).poison:
                _rest_once(game, game.hero(hero.id), shared, fatigue_shed, night=is_a_night, on_the_march=on_the_march)
            elif not (is_a_night and _pass_poisoned_night(game, game.hero(hero.id), on_the_march=on_the_march)):
                break

    def _in_words(self) -> str:
        if self.kind == "short":
            return "a short rest"
        rest = f"{counted(self.nights, 'night')} of rest"
        return f"{rest} in shelter" if self.sheltered else rest


def _rest_once(
    game: SecondGame, hero: Hero, short_rest_bonus: int, fatigue_shed: int, *, night: bool, on_the_march: bool = False
) -> None:
    """On the march it is the journey's days that mend a wound, so that none counts twice."""
    tables = game.tables
    most = figures.max_endurance(tables, hero).total
    strength = hero.strength * (2 if traits.granted(tables, hero, lambda e: e.doubles_rest) else 1)
    prolonged = night or bool(traits.granted(tables, hero, lambda e: e.short_rest_is_prolonged))
    wound = hero.wound
    if wound and wound.severity == "moderate" and night:
        wound = None
    when_whole, when_wounded = (most, strength) if prolonged else (strength, 0)
    gained = when_wounded if wound else when_whole
    gained += 0 if night else short_rest_bonus
    if wound and wound.severity == "moderate":
        wound = None
    elif night and not on_the_march:
        wound = _a_day_on(wound)
    endurance = min(most, hero.endurance + gained)
    hero = game.change(
        hero, endurance=endurance, wound=wound, fatigue=max(0, hero.fatigue - (fatigue_shed if prolonged else 0))
    )
    if prolonged and not hero.hope:
        regain_hope(game, hero, tables.recovery.hope_from_despair)


def _shared_on_a_short_rest(game: SecondGame) -> int:
    sharers = (
        each for each in game.heroes if traits.granted(game.tables, each, lambda e: e.shares_wisdom_on_short_rest)
    )
    return max((hero.wisdom for hero in sharers), default=0)


def _fatigue_shed_anywhere(game: SecondGame) -> int:
    shed = (traits.total_granted(game.tables, hero, lambda e: e.company_fatigue_shed) for hero in game.heroes)
    return max(shed, default=0)


def rest_in_shelter(game: SecondGame, hero: Hero, nights: int) -> None:
    if hero.is_dying:
        return
    hero = game.change(hero, healing_failed=())
    game.change(hero, poison=None)
    fatigue_shed = max(game.tables.recovery.fatigue_shed_in_shelter, _fatigue_shed_anywhere(game))
    for _ in range(nights):
        _rest_once(game, game.hero(hero.id), 0, fatigue_shed, night=True)
    if (rested := game.hero(hero.id)) != hero:
        tell_of_the_phases_rest(game, hero, nights, _gains(hero, rested))


def _gains(before: Hero, after: Hero) -> str:
    gains = differences(before, after, "endurance", "hope", "fatigue")
    if after.wound and after.wound != before.wound:
        gains.append(wound_state(after.wound))
    return ", ".join(gains) or ("no rest while Poisoned" if after.poison else "nothing to regain")
