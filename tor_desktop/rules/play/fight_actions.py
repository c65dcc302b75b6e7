"""What both editions do alike as a fight goes on: landing a blow, the next round, and corrections."""

from msgspec.structs import replace

from tor_desktop.rules.names import find_key
from tor_desktop.rules.play import melee
from tor_desktop.rules.play.adversaries import Figure
from tor_desktop.rules.play.fight import (
    Fight,
    FightGame,
    Out,
    SharedEffect,
    affect,
    change_combatant,
    name_of,
    relieve,
)
from tor_desktop.rules.play.positions import (
    pair_off_free_foes,
)
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.powers import fell
from tor_desktop.rules.powers.periods import end_period
from tor_desktop.rules.record import Name, Named
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.words import listed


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
            pair_off_free_foes(game)
