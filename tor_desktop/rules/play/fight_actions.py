"""What both editions do alike in a fight, and keeping adversaries."""

from functools import partial
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.belongings import take_back_gear
from tor_desktop.rules.names import find, find_key, fold, numbered, renamer, require_unused
from tor_desktop.rules.play import melee, rear, turns
from tor_desktop.rules.play.adversaries import Adversary, Figure, kinds_of_foe
from tor_desktop.rules.play.fight import (
    Fight,
    FighterT,
    FightGame,
    Foe,
    Out,
    SharedEffect,
    Side,
    affect,
    change_combatant,
    heroes_fighting,
    is_down,
    name_of,
    relieve,
)
from tor_desktop.rules.play.prepared_names import change_prepared, with_adversary_renamed
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.play.rolling import names_of
from tor_desktop.rules.play.scene import keys_of
from tor_desktop.rules.powers import fell
from tor_desktop.rules.powers.periods import end_period
from tor_desktop.rules.powers.using import set_off
from tor_desktop.rules.record import Label, Name, Named, Names, Record, swapped
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import listed

MOST_FOES = 40


def bestiary(game: FightGame) -> list[Adversary]:
    """The group's own, then the examples whose names those have not taken."""
    own = list(game.company.play.adversaries)
    taken = {fold(each.name) for each in own}
    return own + [each for each in game.tables.adversaries.values() if fold(each.name) not in taken]


def keep_adversary(game: FightGame, adversary: Adversary, replaces: str | None) -> None:
    kept = game.company.play.adversaries
    old = find(replaces, kept, "adversary of your own") if replaces else None
    require_unused(adversary.name, swapped(kept, old), "kind of adversary")
    named = tuple(each for each in adversary.attacks if each.name)
    for place, each in enumerate(named):
        require_unused(each.name, named[:place], "way to attack")
    kinds = keys_of(adversary.kinds, kinds_of_foe(game.tables), "kind of foe")
    abilities = keys_of(adversary.abilities, game.tables.fell_abilities, "fell ability")
    new = replace(adversary, attacks=named, kinds=kinds, abilities=abilities)
    game.change_play(adversaries=swapped(kept, old, new) if old else (*kept, new))
    if old:
        change_prepared(game, partial(with_adversary_renamed, renamed=renamer(old.name, new.name)))
    game.say(f"The adversary {new.name} was {'changed' if old else 'written down'}.")


class RemoveAdversary(Action, tag="remove-adversary"):
    """Forget an adversary. Any that are in a fight stay there."""

    name: Name

    def apply(self, game: FightGame) -> None:
        kept = game.company.play.adversaries
        old = find(self.name, kept, "adversary of your own")
        needing = (each for each in game.company.prepared if fold(old.name) in map(fold, each.adversaries))
        fights = listed(f"“{each.name}”" for each in needing)
        game.require(not fights, Kind.NOT_ALLOWED, f"{old.name} is needed for what you have prepared: {fights}.")
        game.change_play(adversaries=swapped(kept, old))
        game.say(f"The adversary {old.name} was struck out.")


class Onset(TableAction):
    name: Label = ""
    heroes: Names | None = None
    ambushed: Side | None = None
    # The ambush needs no rolls.
    complete: bool = False
    volleys: Annotated[int, Meta(ge=0, le=9)] = 1

    uses_up_options = True

    def fighters(self, game: FightGame, kind: type[FighterT]) -> dict[str, FighterT]:
        """The heroes who take part, each in the usual stance."""
        heroes = game.chosen_heroes(None, self.heroes)
        return {hero.id: kind(stance=game.tables.combat.usual_stance) for hero in heroes}

    def muster(self, game: FightGame, fight: Fight) -> None:
        """Begins the edition's `fight`, with what the onset says of it."""
        if self.complete and not self.ambushed:
            raise Refusal("Say which side is ambushed.")
        heroes = list(fight.fighters)
        fight = replace(
            fight,
            name=self.name,
            volleys=self.volleys,
            senseless=tuple(key for key in heroes if not game.hero(key).endurance),
            ambushed=None if self.complete else self.ambushed,
            ambush_topic=f"ambush:{game.new_id()}" if self.ambushed == "company" else "",
        )
        ambush = {"company": "; they are ambushed", "foes": "; they lie in ambush", None: ""}[self.ambushed]
        fight.begin(game, f"{names_of(game, heroes)}{ambush}")
        if self.complete and self.ambushed:
            surprise(game, self.ambushed)
        if self.complete and self.ambushed == "company":
            for key in heroes:
                affect(game, key, SharedEffect.SURPRISED, rounds=game.tables.combat.surprise_rounds)


def surprise(game: FightGame, side: Side) -> None:
    fight = Fight.change(game, surprised=side)
    if side == "foes":
        for key in fight.foes:
            affect(game, key, SharedEffect.SURPRISED, rounds=game.tables.combat.surprise_rounds)
    game.say("The foes are surprised." if side == "foes" else "The company is surprised.")


def ambush_skill(game: FightGame, hero: Adventurer) -> str:
    """The usual one, for a hero who has that roll to make."""
    fight = Fight.need(game)
    rules = game.tables.combat
    if hero.id not in fight.unready:
        game.impossible(Kind.WRONG_TIME, f"{hero.name} has no roll to make for an ambush.")
    return rules.watching_skill if fight.ambushed == "company" else rules.stalking_skill


class Foes(Record):
    """So many of one kind. With no `adversary` it is a blank line of the form."""

    adversary: Label = ""
    count: Annotated[int, Meta(ge=1, le=MOST_FOES)] = 1


Host = Annotated[tuple[Foes, ...], Meta(max_length=MOST_FOES)]


class AddFoes(TableAction, tag="add-foes"):
    """Bring so many of an `adversary` into the fight, and any `more` of other kinds."""

    adversary: Name
    count: Annotated[int, Meta(ge=1, le=MOST_FOES)] = 1
    more: Host = ()

    def apply(self, game: FightGame) -> None:
        host = (Foes(adversary=self.adversary, count=self.count), *(each for each in self.more if each.adversary))
        kinds = [kind for each in host for kind in [find(each.adversary, bestiary(game), "adversary")] * each.count]
        names = []
        if len(Fight.need(game).foes) + len(kinds) > MOST_FOES:
            raise Refusal(f"A fight holds at most {MOST_FOES} foes.")
        for kind in kinds:
            fight = Fight.need(game)
            names.append(numbered(kind.name, fight.foes.values()))
            foe = fight.foe_type(name=names[-1], kind=kind, endurance=kind.endurance, hate=kind.hate)
            foe = replace(foe, stands_off=any(each.ranged for each in kind.attacks[:1]))
            Fight.change(game, foes=fight.foes | {foe.name: foe})
            if fight.surprised == "foes" and not fight.round:
                affect(game, foe.name, SharedEffect.SURPRISED, rounds=game.tables.combat.surprise_rounds)
        game.say(f"{listed(names)} joined the fight.")


class EditFoe(TableAction, tag="edit-foe"):
    """Correct a foe's Endurance, Hate or wounds, or say that it has `fled`."""

    foe: Name
    endurance: Figure | None = None
    hate: Figure | None = None
    wounds: Figure | None = None
    fled: bool | None = None
    is_correction = True

    def apply(self, game: FightGame) -> None:
        foes = Fight.need(game).foes
        old = foes[find_key(self.foe, foes, "foe")]
        figures = {key: value for key in ("endurance", "hate", "wounds") if (value := getattr(self, key)) is not None}
        new = replace(old, **figures)
        fled = old.out == Out.GONE if self.fled is None else self.fled
        new = replace(new, out=Out.GONE if fled else melee.fate_of(game, new))
        if new != old:
            Fight.change_foe(game, old.name, out=new.out, **figures)
            told = [
                f"{key} {getattr(old, key)} → {value}" for key, value in figures.items() if value != getattr(old, key)
            ]
            if told:
                game.say(f"{old.name}: {listed(told)}.", secret=True)
            if new.out != old.out:
                game.say(f"{old.name}: {new.out.label or 'back in the fight'}.")


def combatant_named(game: FightGame, name: str) -> str:
    fight = Fight.need(game)
    return find_key(name, {**{key: game.hero(key) for key in fight.fighters}, **fight.foes}, "combatant")


class ClearEffect(TableAction, tag="clear-effect"):
    """End something that lies on a hero or a foe in the fight."""

    who: Name
    effect: Name

    def apply(self, game: FightGame) -> None:
        fight = Fight.need(game)
        key = combatant_named(game, self.who)
        lying = {each.value: each for each in fight.effects_on(key)}
        names = {value: Named(name=each.label) for value, each in lying.items()}
        effect = lying[find_key(self.effect, names, "effect")]
        relieve(game, key, effect)
        game.say(f"{name_of(game, key)}: “{effect.label}” is over.")


class SetStance(TableAction, tag="set-stance"):
    """Choose a hero's stance, before they act in the round."""

    hero: Name
    stance: Name

    def apply(self, game: FightGame) -> None:
        hero = game.hero(self.hero)
        rules = game.tables.combat
        fight = Fight.need(game)
        fighter = Fight.fighter_of(game, hero)
        key = find_key(self.stance, rules.stances, "stance")
        if key == fighter.stance:
            return
        for kind in fight.effects_on(hero.id):
            holds = fighter.effects[kind.value].holds
            game.require(not holds, Kind.NOT_ALLOWED, f"{hero.name} cannot change stance: {kind.label.lower()}.")
        late = fight.round and fighter.acted and not fighter.has(SharedEffect.KNOCKED_BACK)
        game.require(not late, Kind.WRONG_TIME, f"{hero.name} has acted; stances are chosen as a round begins.")
        barred = fight.bar_to_stance(hero.id, key, rules)
        game.require(not barred, Kind.NOT_ALLOWED, barred)
        Fight.change_fighter(game, hero.id, stance=key, engaged=() if rules.stances[key].rearward else fighter.engaged)
        if rules.stances[key].rearward:
            _require_screen(game, hero.id)
        game.say(f"{hero.name} took {rules.stances[key].name} stance.", hero)


def _require_screen(game: FightGame, hero: str) -> None:
    front = rear.in_front(game)
    lack = rear.lack_of_screen(game, rear.in_the_rear(game))
    game.require(not lack, Kind.NOT_ALLOWED, lack)
    Fight.change_fighter(game, hero, ruled_screen=front if lack else None)


class Engage(TableAction, tag="engage"):
    """Say which `foes` a hero faces. An attack at close quarters engages by itself."""

    hero: Name
    foes: Names = ()

    def apply(self, game: FightGame) -> None:
        hero = game.hero(self.hero)
        Fight.require_part(game, hero)
        Fight.change_fighter(game, hero.id, engaged=())
        for name in self.foes:
            melee.engage(game, hero, Fight.foe_named(game, name))
        game.say(f"{hero.name} faces {listed(Fight.fighter_of(game, hero).engaged) or 'nobody'}.", hero)


class PlaceFoe(TableAction, tag="place-foe"):
    """Set a `foe` against one `hero` alone. With none it stands off, and only shoots."""

    foe: Name
    hero: Name | None = None

    def apply(self, game: FightGame) -> None:
        foe = Fight.foe_named(game, self.foe)
        for key, fighter in Fight.need(game).fighters.items():
            Fight.change_fighter(game, key, engaged=tuple(name for name in fighter.engaged if name != foe.name))
        if self.hero is None:
            Fight.change_foe(game, foe.name, stands_off=True)
            game.say(f"{foe.name} stands off.")
            return
        hero = game.hero(self.hero)
        Fight.require_part(game, hero)
        game.require(not is_down(game, hero), Kind.NOT_ALLOWED, f"{hero.name} is out of the fight.")
        melee.engage(game, hero, foe)
        game.say(f"{foe.name} faces {hero.name}.", hero)


def _can_engage(game: FightGame, hero: Adventurer, foe: Foe) -> bool:
    return turns.is_allowed(game, PlaceFoe(foe=foe.name, hero=hero.id))


def _pair_off(game: FightGame) -> None:
    """Each foe that is free closes with the least beset hero whom it may. The strongest choose first."""
    free = (foe for foe in Fight.need(game).enemies if not (foe.stands_off or turns.opponents_of(game, foe)))
    for foe in sorted(free, key=lambda foe: -foe.kind.level):
        heroes = sorted(heroes_fighting(game), key=lambda hero: len(Fight.need(game).engaging(hero.id)))
        if hero := next((hero for hero in heroes if _can_engage(game, hero, foe)), None):
            melee.engage(game, hero, foe)


class LandBlow(TableAction, tag="land-blow"):
    """The waiting hit lands, without any icons that are left. A hero may halve it by `knockback`, or use a `power`."""

    knockback: bool = False
    power: Name | None = None

    def apply(self, game: FightGame) -> None:
        blow = Fight.next_blow(game, landed=False)
        melee.drop_blow(game)
        melee.land(game, blow, knockback=self.knockback, power=self.power)


class NextRound(TableAction, tag="next-round"):
    """Close to fighting distance, or begin the next round. With `pair_off`, foes that are free engage the heroes."""

    pair_off: bool = False

    uses_up_options = True

    def apply(self, game: FightGame) -> None:
        fight = melee.require_quiet(game)
        unsettled = game.company.play.unsettled()
        game.require(not unsettled, Kind.PENDING, unsettled)
        game.require(fight.first, Kind.PENDING, "The initiative is still to be decided.")
        fight = Fight.change(game, round=fight.round + 1, ambushed=None, blows=(), first=fight.first or "company")
        Fight.change(game, pressing="", log=(), hits=())
        game.say(f"Round {fight.round} began.")
        for key in (*fight.fighters, *fight.foes):
            effects = fight.who(key).effects
            lasting = {name: each for name, each in effects.items() if each.until is None or each.until >= fight.round}
            # A hero who is still surprised has no action to lose yet.
            has_an_action = key in fight.foes or SharedEffect.SURPRISED.value not in lasting
            is_staggered = has_an_action and lasting.pop(SharedEffect.LOSES_THE_NEXT_ACTION.value, None) is not None
            change_combatant(game, key, acted=1 if is_staggered else 0, effects=lasting)
        for key, fighter in fight.fighters.items():
            Fight.change_fighter(
                game, key, hurt=False, struck=0, engaged_before=fighter.engaged if fight.round > 1 else ()
            )
        fell.begin_the_round(game)
        for foe in (foe for foe in Fight.need(game).enemies if not (foe.hate or foe.has(SharedEffect.WEARY))):
            affect(game, foe.name, SharedEffect.WEARY, rounds=0)
        end_period(game, "round")
        if self.pair_off:
            _pair_off(game)


def _verdict(game: FightGame) -> tuple[str, str]:
    """As the story's heading has it, and as the sentence that the fight ended goes on."""
    fight = Fight.need(game)
    if fight.foes and not fight.enemies:
        return "won", " in victory"
    if heroes_fighting(game):
        return ("broken off", ", broken off") if fight.foes else ("ended", "")
    if all(each.out == Out.ESCAPED for each in fight.fighters.values()):
        return "fled", " in flight"
    return "lost", " in defeat"


def _tale(game: FightGame) -> str:
    fight = Fight.need(game)
    escaped = [key for key, each in fight.fighters.items() if each.out == Out.ESCAPED]
    gone = [foe.name for foe in fight.foes.values() if foe.out == Out.GONE]
    sentences = (
        f"Against {fight.foes_in_words()}." if fight.name and fight.foes else "",
        f"{names_of(game, escaped)} fled." if escaped else "",
        f"{listed(gone)} fled or yielded." if gone else "",
    )
    return " ".join(filter(None, sentences))


def end_fight(game: FightGame) -> None:
    fight = Fight.need(game)
    game.require(not fight.blows, Kind.PENDING, melee.BLOW_WAITS)
    beaten = f", with {len(fight.foes) - len(fight.enemies)} of {len(fight.foes)} foes beaten" if fight.foes else ""
    fighting = heroes_fighting(game)
    when = f"in round {fight.round}" if fight.round else "at its onset"
    verdict, manner = _verdict(game)
    fight.end(game, f"{manner} {when}{beaten}", f"{verdict} {when}", _tale(game))
    for hero in (game.hero(key) for key, fighter in fight.fighters.items() if fighter.out != Out.ESCAPED):
        if thrown := take_back_gear(game, hero, "thrown"):
            game.say(f"{hero.name} took up {listed(thrown)}.", hero)
    for hero in fighting:
        set_off(game, hero, "fight-end")
