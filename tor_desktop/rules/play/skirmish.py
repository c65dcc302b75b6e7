"""A fight as one hero plays it from their sheet: no turns, and of the foe only what the player is told."""

from typing import Annotated, Any, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.adventurers.belongings import take_back_gear
from tor_desktop.rules.adventurers.condition import LoseEndurance
from tor_desktop.rules.explained import Explained, explain
from tor_desktop.rules.game import BaseGame, SharedGame
from tor_desktop.rules.names import find_key, row
from tor_desktop.rules.play.adversaries import Adversary, Stance
from tor_desktop.rules.play.fight import Fight, FightGame, Foe
from tor_desktop.rules.play.records import Blow, Skirmish, TableAction, Throw
from tor_desktop.rules.play.scene import require_no_waiting_roll
from tor_desktop.rules.powers.facts import Fact
from tor_desktop.rules.powers.matching import InForce, in_force
from tor_desktop.rules.powers.periods import end_period
from tor_desktop.rules.powers.situation import Situation, facts_of_a_foe
from tor_desktop.rules.powers.tables import Power
from tor_desktop.rules.powers.using import set_off
from tor_desktop.rules.record import Count, Name, Record, Score
from tor_desktop.rules.refusal import FieldRefusal, Kind
from tor_desktop.rules.state import Adventurer, Hero
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import listed, signed

THE_FOE = "the foe"


class Opponent(Record):
    """What some virtues and weapons ask about a foe. A figure of 0 is not known."""

    level: Score = 0
    might: Annotated[int, Meta(ge=0, le=9)] = 0
    large: bool = False
    # It is no servant of the Shadow.
    resolve: bool = False
    # How many face the hero.
    count: Annotated[int, Meta(ge=1, le=9)] = 1

    def situation(self, stance: str, *facts: str) -> Situation:
        """With no stance, the fight is at its onset."""
        kind = Adversary(name=THE_FOE, level=self.level, might=self.might or 1, large=self.large, resolve=self.resolve)
        foe = Foe(name=THE_FOE, kind=kind, endurance=kind.endurance, hate=kind.hate)
        known = [Fact.IN_FIGHT, stance or Fact.ONSET, *facts_of_a_foe(foe), *facts]
        if self.count > 1:
            known.append(Fact.OUTNUMBERED)
        return Situation(frozenset(known), foe=foe if self.level or self.might else None)


class Approach(NamedTuple):
    """How an attack is made. An opening volley has no stance."""

    stance: str
    ranged: bool

    @property
    def manner(self) -> Fact:
        return Fact.RANGED if self.ranged else Fact.CLOSE


def skirmish_of(game: BaseGame, hero: Hero) -> Skirmish:
    return game.company.play.skirmishes.get(hero.id, Skirmish())


def change_skirmish(game: BaseGame, hero: Hero, **fields: Any) -> None:
    changed = replace(skirmish_of(game, hero), **fields)
    game.change_play(skirmishes=game.company.play.skirmishes | {hero.id: changed})


def stance_held(game: FightGame, hero: Adventurer) -> str:
    """For one who is attacked. Until they choose, it is the usual one."""
    return skirmish_of(game, hero).stance or game.tables.combat.usual_stance


def require_no_fight(game: FightGame) -> None:
    if fight := Fight.of(game):
        game.impossible(Kind.PENDING, f"{fight.title} is under way, so blows are struck there and not from a sheet.")


def _require_no_blow_waiting(game: BaseGame, hero: Adventurer) -> None:
    game.require(not skirmish_of(game, hero).injury, Kind.PENDING, f"{hero.name} has a Protection roll to make first.")


def _require_rolls_settled(game: FightGame) -> None:
    """An attack that waits for a word on Hope is made again when it comes, and must find all as it was."""
    require_no_waiting_roll(game)


def approach_with(
    game: FightGame, hero: Adventurer, weapon: str, *, close: bool, ranged: bool, thrown: bool
) -> Approach:
    """Refuses a weapon that does not suit the stance. A close attack from no stance takes the usual one."""
    require_no_fight(game)
    skirmish = skirmish_of(game, hero)
    _require_no_blow_waiting(game, hero)
    rules = game.tables.combat
    shoots = thrown or not close
    if not skirmish.stance:
        game.require(ranged or not shoots, Kind.NOT_ALLOWED, f"{weapon} cannot be thrown.")
        return Approach("" if shoots else rules.usual_stance, shoots)
    stance = row(rules.stances, skirmish.stance, Stance)
    holding = f"{hero.name} is in {stance.name} stance."
    if stance.rearward:
        game.require(ranged, Kind.NOT_ALLOWED, f"{weapon} is no use at a distance, and {holding}")
    else:
        game.require(not shoots, Kind.NOT_ALLOWED, f"{weapon} flies only from the rear or in a volley, and {holding}")
    return Approach(skirmish.stance, stance.rearward or shoots)


def require_can_ride(game: FightGame, approach: Approach) -> None:
    rules = game.tables.combat
    stances = rules.riding_stances or rules.stances
    name = row(rules.stances, approach.stance, Stance).name
    game.require(approach.stance in ("", *stances), Kind.NOT_ALLOWED, f"A rider cannot fight in {name} stance.")


def note_attack(game: FightGame, hero: Adventurer, approach: Approach, *, mounted: bool) -> None:
    """Each attack is the hero's round. Icons that were left from the last one are gone."""
    change_skirmish(
        game, hero, stance=approach.stance, mounted=mounted, hit=None, fending=0, shield_is_idle=False, fumbled=False
    )
    for period in ("turn", "round"):
        end_period(game, period, [hero])


def idle_the_shield(game: FightGame, hero: Adventurer, weapon: str) -> None:
    change_skirmish(game, hero, shield_is_idle=True)
    game.say(f"{weapon} takes both hands, so {hero.name}'s shield will not count until a one-handed attack.", hero)


def _piercing(blow: Blow) -> str:
    if blow.wounds_by:
        return f"it wounds, whatever the armour ({listed(blow.wounds_by)})"
    terms = [f"{signed(dice)}d for {name}" for name, dice in blow.protection_dice]
    terms += [f"Ill-favoured by {name}" for name in blow.ill_favoured_by]
    return ", ".join((f"the foe rolls Protection against {blow.injury}", *terms))


def keep_hit(game: FightGame, hero: Adventurer, blow: Blow) -> None:
    """For as long as it has icons to spend."""
    change_skirmish(game, hero, hit=blow if blow.icons else None)


def tell_of_hit(game: FightGame, hero: Adventurer, blow: Blow, *, again: bool = False) -> None:
    """It is told `again` when an icon has changed it, and must not read as a second hit."""
    keep_hit(game, hero, blow)
    pierces = f", and it is a piercing blow: {_piercing(blow)}" if blow.pierces else ""
    gist = f"{'Raised to' if again else 'Hit for'} {blow.damage}{', piercing' if blow.pierces else ''}"
    game.say(f"{hero.name} {'now ' if again else ''}hits for {blow.damage}{pierces}.", hero, gist=gist)


def tell_of_what_follows(game: FightGame, hero: Adventurer, powers: InForce[Any]) -> None:
    """What a hit does besides its harm. The table applies it."""
    shared: InForce[Power] = powers
    for name in shared.names(lambda power: power.hit.another_attack)[:1]:
        game.say(f"{name}: {hero.name} can attack another foe at once.", hero)
    for name in shared.names(lambda power: power.hit.knocks_back)[:1]:
        game.say(f"{name}: the foe reels, and loses its next attack.", hero)


def guard_of(game: FightGame, hero: Adventurer, about: Situation) -> Explained:
    """What stands between the hero and an attack: Parry, shield, and whatever else holds just now."""
    found = game.hooks.figures(game, hero)
    powers = in_force(game, hero, about, "defence")
    state = skirmish_of(game, hero)
    if state.fumbled:
        return explain("guard", "Parry after a fumble", [])
    parts = [
        *found["parry"].parts,
        (found["shield"].name, 0 if state.shield_is_idle else found["shield"].total),
        ("Fending off", state.fending),
        *game.hooks.parry_by_powers(game, hero, powers),
    ]
    return explain("guard", "Parry in this fight", parts)


def injury_to_resist(game: FightGame, hero: Adventurer, typed: int | None) -> int:
    require_no_fight(game)
    if not (injury := typed or skirmish_of(game, hero).injury):
        raise FieldRefusal("injury", "must be given, since no piercing blow is waiting.")
    return injury


def conclude_protection(game: FightGame, hero: Adventurer, throw: Throw, wounding: Action) -> None:
    change_skirmish(game, hero, injury=0, was_weary=False)
    if throw.success:
        game.say(f"{hero.name} is not wounded.", hero)
    else:
        wounding.apply(game)


def end_skirmish(game: SharedGame, hero: Adventurer) -> None:
    """A rest, a phase and the end of a session end it too."""
    if hero.id not in game.company.play.skirmishes:
        return
    _require_no_blow_waiting(game, hero)
    game.change_play(skirmishes={key: each for key, each in game.company.play.skirmishes.items() if key != hero.id})
    end_period(game, Fight.kind, [hero])
    if thrown := take_back_gear(game, game.hero(hero.id), "thrown"):
        game.say(f"{hero.name} took up {listed(thrown)}.", hero)


class SheetFighting(TableAction):
    hero: Name

    usual_authority = Authority.SHEET


class TakeStance(SheetFighting, tag="take-stance"):
    """Choose a stance in a fight that is played from the hero's sheet."""

    stance: Name

    usual_authority = Authority.CHOICE

    def apply(self, game: FightGame) -> None:
        hero = game.hero(self.hero)
        stances = game.tables.combat.stances
        key = find_key(self.stance, stances, "stance")
        require_no_fight(game)
        _require_rolls_settled(game)
        if key != skirmish_of(game, hero).stance:
            # Stances are chosen as a round begins, so what the last one's icons could do is over.
            change_skirmish(game, hero, stance=key, hit=None, fending=0)
            game.say(f"{hero.name} took {stances[key].name} stance.", hero, gist=f"{stances[key].name} stance")


class TakeHit(SheetFighting, tag="take-hit"):
    """A foe's blow lands for an `amount`, which `knockback` halves. A piercing blow has an `injury` to resist."""

    amount: Count
    knockback: bool = False
    power: Name | None = None
    injury: Annotated[int, Meta(ge=0, le=99)] = 0
    # It was no more than an ordinary success, which some armour softens.
    ordinary: bool = False

    def apply(self, game: FightGame) -> None:
        hero = game.hero(self.hero)
        require_no_fight(game)
        if not (self.amount or self.injury):
            raise FieldRefusal("amount", "must be given.")
        _require_rolls_settled(game)
        _require_no_blow_waiting(game, hero)
        was_weary = Condition.WEARY in game.hooks.conditions(game, hero)
        change_skirmish(game, hero, injury=self.injury, was_weary=was_weary, fumbled=False)
        amount = self.amount - self._softening(game, hero)
        if amount > 0 and hero.endurance:
            LoseEndurance(hero=hero.id, amount=amount, knockback=self.knockback, power=self.power).apply(game)
            if self.knockback and game.hero(hero.id).endurance:
                game.say(f"{hero.name}'s next action goes to getting up again.", hero)
        else:
            game.say(f"{hero.name} lost no Endurance.", hero)
        if self.injury:
            game.say(f"It is a piercing blow, of Injury {self.injury}.", hero)

    def _softening(self, game: FightGame, hero: Adventurer) -> int:
        outcome = [Fact.SUCCESS, *([Fact.ORDINARY] if self.ordinary else [])]
        about = Opponent().situation(stance_held(game, hero), *outcome)
        powers: InForce[Power] = in_force(game, hero, about, "defence")
        parts = powers.parts(lambda power: power.guard.softens)
        for name, amount in parts:
            game.say(f"{name} takes {amount} from the blow.", hero)
        return sum(amount for _, amount in parts)


class LeaveFight(SheetFighting, tag="leave-fight"):
    """End a fight that was played from the hero's sheet. Thrown weapons are taken up, and its powers are fresh."""

    usual_authority = Authority.CHOICE

    def apply(self, game: FightGame) -> None:
        hero = game.hero(self.hero)
        if hero.id not in game.company.play.skirmishes:
            game.impossible(Kind.WRONG_TIME, f"{hero.name} is in no fight that is played from their sheet.")
        _require_rolls_settled(game)
        _require_no_blow_waiting(game, hero)
        game.say(f"The fight is over for {hero.name}.", hero, gist="The fight ended")
        end_skirmish(game, hero)
        if hero.endurance:
            set_off(game, game.hero(hero.id), "fight-end")
