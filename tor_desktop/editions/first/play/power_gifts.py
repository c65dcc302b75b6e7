"""What the first edition's powers cost and give, and what they are measured by."""

from collections.abc import Iterator

from tor_desktop.editions.first import figures, gear
from tor_desktop.editions.first.actions.advancement import earn_experience
from tor_desktop.editions.first.actions.health import gain_shadow
from tor_desktop.editions.first.play.fight import CombatEffect, Fight
from tor_desktop.editions.first.play.records import Encounter, FirstScene, Journey
from tor_desktop.editions.first.power_tables import Power
from tor_desktop.editions.first.powers import has_a_hand_for_the_shield, powers_of
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.rules.adventurers.condition import differences
from tor_desktop.rules.dice import dice_counted
from tor_desktop.rules.explained import FigureKey
from tor_desktop.rules.phases import funds
from tor_desktop.rules.play.fight import affect
from tor_desktop.rules.play.scene import added
from tor_desktop.rules.powers import uses, using
from tor_desktop.rules.powers.facts import Fact
from tor_desktop.rules.powers.held import HeldPower
from tor_desktop.rules.powers.matching import Applied
from tor_desktop.rules.powers.situation import Situation, by_kindred
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import WarGear
from tor_desktop.rules.words import counted, listed, signed


def scene_in_play(game: FirstGame) -> FirstScene | None:
    return Fight.of(game) or Encounter.of(game) or Journey.of(game)


def facts_of(game: FirstGame, hero: Hero) -> Iterator[str]:
    if hero.wisdom >= hero.valour:
        yield Fact.WISER
    if gear.worn(game.tables, hero, "shields", "parry"):
        yield Fact.WITH_SHIELD
    if (scene := scene_in_play(game)) and hero.id in scene.prepared:
        yield Fact.PREPARED
    if isinstance(scene, Fight) and hero.id in scene.fighters:
        yield scene.fighters[hero.id].role
        if scene.fighters[hero.id].has(CombatEffect.MOUNTED):
            yield CombatEffect.MOUNTED.value
    if isinstance(scene, Encounter) and hero.id in scene.heroes:
        yield Fact.IN_ENCOUNTER
        yield from by_kindred(game, "audience", scene.culture)
        if scene.introduced:
            yield Fact.INTRODUCED


def measure(game: FirstGame, hero: Hero, name: str, item: WarGear | None) -> int:
    tables = game.tables
    if name in ("item", "shield"):
        weighed = [item] if name == "item" else gear.worn(tables, hero, "shields", "parry")
        return sum(gear.gear_figure(tables, each, "encumbrance").total for each in weighed if each)
    if name == "shield-parry" and not has_a_hand_for_the_shield(game, hero):
        return 0
    keys: dict[str, FigureKey] = {
        "load": "encumbrance",
        "shadow": "total_shadow",
        "favoured-heart": "favoured_heart",
        "shield-parry": "shield",
        "damage-rating": "damage",
    }
    return figures.all_figures(tables, hero)[keys[name]].total if name in keys else int(getattr(hero, name))


def _add_bonus_dice(game: FirstGame, hero: Hero, count: int) -> None:
    if scene := scene_in_play(game):
        scene.change(game, bonus_dice=added(scene.bonus_dice, hero.id, count))


def pay(game: FirstGame, hero: Hero, held: HeldPower[Power], times: int) -> None:
    cost = held.power.cost
    if cost.bonus_dice:
        scene = scene_in_play(game)
        has_enough = scene and scene.bonus_dice.get(hero.id, 0) >= cost.bonus_dice * times
        game.require(has_enough, Kind.CANNOT_AFFORD, f"{hero.name} has no bonus die to give for {held.name}.")
        _add_bonus_dice(game, hero, -cost.bonus_dice * times)
    paid = game.change(
        hero,
        permanent_shadow=hero.permanent_shadow + cost.permanent_shadow * times,
        standing=0 if cost.all_standing else hero.standing,
    )
    if told := differences(hero, paid, "permanent_shadow", "standing"):
        game.say(f"{hero.name}: {listed(told)}.", hero)
    if cost.shadow:
        gain_shadow(game, paid, cost.shadow * times, f"the price of {held.name}")


def _give_in_a_scene(game: FirstGame, hero: Hero, applied: Applied[Power]) -> Iterator[str]:
    gifts = applied.power.gives
    if gifts.bonus_dice and scene_in_play(game):
        _add_bonus_dice(game, hero, applied.scaled(gifts.bonus_dice))
        yield dice_counted(applied.scaled(gifts.bonus_dice), "bonus")
    if gifts.tolerance and (encounter := Encounter.of(game)):
        Encounter.change(game, parts=(*encounter.parts, (applied.name, applied.scaled(gifts.tolerance))))
        yield f"Tolerance {signed(applied.scaled(gifts.tolerance))}"
    if not (fight := Fight.of(game)):
        return
    if gifts.spare_endurance and hero.id in fight.fighters:
        affect(game, hero.id, CombatEffect.EMBOLDENED, applied.scaled(gifts.spare_endurance))
        yield f"{applied.scaled(gifts.spare_endurance)} Endurance to spare in this fight"
    if gifts.unfavours_foes:
        for foe in fight.enemies:
            affect(game, foe.name, CombatEffect.DISMAYED, rounds=applied.scaled(gifts.unfavours_foes) - 1)
        yield f"the foes lose their favoured skills for {counted(applied.scaled(gifts.unfavours_foes), 'round')}"


def _restore_uses(game: FirstGame, hero: Hero, applied: Applied[Power]) -> Iterator[str]:
    gifts = applied.power.gives
    source = applied.held.source
    siblings = {held.key: held for held in powers_of(game, hero)}
    spent = siblings.get(source.key_of(gifts.restores))
    if not (spent and spent.power.limit):
        return
    bound = siblings.get(source.key_of(gifts.as_far_as))
    most = uses.uses_left(game, bound) if bound else None
    if most is None:
        most = uses.uses_in_all(game, spent)
    if (regained := most - (uses.uses_left(game, spent) or 0)) > 0:
        uses.count_use(game, spent, -regained)
        yield f"{counted(regained, 'use')} regained"


def give(game: FirstGame, hero: Hero, applied: Applied[Power]) -> list[str]:
    gifts = applied.power.gives
    if gifts.experience:
        earn_experience(game, hero, applied.scaled(gifts.experience))
    if gifts.advancement_points:
        funds.earn(game, hero, "advancement_points", applied.scaled(gifts.advancement_points))
    if gifts.refills_hope:
        game.change(hero, hope=figures.max_hope(game.tables, hero).total)
    if gifts.treats_wound and hero.wound == "untreated":
        game.change(hero, wound="treated")
    if gifts.saves_life:
        game.change(hero, endurance=max(1, hero.endurance), knocked_out=False)
    told = differences(hero, game.hero(hero.id), "experience", "advancement_points", "wound")
    if gifts.restores:
        told += _restore_uses(game, hero, applied)
    return [*told, *_give_in_a_scene(game, hero, applied)]


def would_falter(game: FirstGame, hero: Hero, loss: int) -> bool:
    """Whether the loss would make the hero Weary, or senseless."""
    left = hero.endurance - loss
    return left <= 0 or (not hero.weary and left <= figures.fatigue(game.tables, hero).total)


def soften_loss(game: FirstGame, hero: Hero, amount: int, power: str | None) -> int:
    if power:
        held: HeldPower[Power] = using.find_power(game, hero, power, "use")
        if not held.power.gives.cancels_loss:
            raise Refusal(f"{held.name} does not lessen a loss of Endurance.")
        needless = f"{held.name} is for a loss that would leave {hero.name} Weary or senseless."
        game.require(would_falter(game, hero, amount), Kind.NOT_ALLOWED, needless)
        using.require_usable(game, hero, held, Situation())
        using.pay(game, hero, held)
        return 0
    fight = Fight.of(game)
    spare = fight.fighters[hero.id].amount(CombatEffect.EMBOLDENED) if fight and hero.id in fight.fighters else 0
    if spare:
        affect(game, hero.id, CombatEffect.EMBOLDENED, max(0, spare - amount))
        game.say(f"{hero.name}'s spare Endurance takes {min(spare, amount)} of it.", hero)
    return max(0, amount - spare)
