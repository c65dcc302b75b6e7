"""The ways to call on a hero's powers outside a roll."""

from msgspec.structs import replace

from tor_desktop.editions.first.play.fight import Fight
from tor_desktop.editions.first.play.using_powers import UsePower
from tor_desktop.editions.first.power_tables import Power
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.views.rolls import attempt_form
from tor_desktop.rules.play.scene import is_beside
from tor_desktop.rules.powers.defying import Paid, abilities_to_undo
from tor_desktop.rules.powers.held import HeldPower
from tor_desktop.sheet.building import asking, hero_field, offer
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.forms import Field, form
from tor_desktop.views.play.powers import usable_now, use_label
from tor_desktop.views.play.rolls import among, skill_field


def _undoing_fields(paid: list[Paid]) -> list[Field]:
    """Which ability it is has to be asked only of a foe that has paid for several."""
    owners = [each.foe for each in paid]
    foe = among("foe", "Foe", {name: name for name in owners}, owners[-1])
    several = [each for each in paid if owners.count(each.foe) > 1]
    ability = among("ability", "Ability", {"": "The latest"} | {each.key: each.ability.name for each in several})
    return [foe, replace(ability, only_with={"foe": tuple(each.foe for each in several)})] if several else [foe]


def _way(game: FirstGame, hero: Hero, held: HeldPower[Power]) -> Button:
    power = held.power
    label = use_label(game, held)
    action = UsePower(hero=hero.id, power=held.key)
    fields = []
    if power.gives.to == "companion":
        present = [each.id for each in game.heroes if is_beside(game, hero, each)]
        fields.append(hero_field(game, "companion", "For", but=hero.id, among=present))
    is_aimed = power.gives.puts_to_sleep or (
        power.trial and power.trial.against_level and not power.gives.unfavours_foes
    )
    if power.gives.undoes_ability and (paid := abilities_to_undo(game)):
        fields += _undoing_fields(paid)
    elif is_aimed and (fight := Fight.of(game)):
        fields.append(among("foe", "Foe", {foe.name: foe.name for foe in fight.enemies}))
    if power.trial:
        skills = skill_field(game, hero, power.trial.skills or game.tables.skills)
        return asking(f"{label}…", replace(attempt_form(game, hero, label, action, skills, *fields), note=power.offer))
    if fields:
        return asking(f"{label}…", form(label, action, *fields, note=power.offer, verb="Use"))
    return offer(game, label, action)


def power_ways(game: FirstGame, hero: Hero) -> dict[str, Button]:
    """By the key of the power. One that cancels a loss is offered as the loss comes."""
    return {held.key: _way(game, hero, held) for held in usable_now(game, hero) if not held.power.gives.cancels_loss}


def loss_cancellers(game: FirstGame, hero: Hero) -> list[HeldPower[Power]]:
    return [held for held in usable_now(game, hero) if held.power.gives.cancels_loss]


def defiances(game: FirstGame, hero: Hero) -> list[Button]:
    """The ways to undo a fell ability, while there is one to undo."""
    powers = [held for held in usable_now(game, hero) if held.power.gives.undoes_ability]
    return [_way(game, hero, held) for held in powers if abilities_to_undo(game)]
