"""The ways to call on a hero's powers outside a roll."""

from msgspec.structs import replace

from tor_desktop.editions.first.play.fight import Fight
from tor_desktop.editions.first.play.using_powers import UsePower
from tor_desktop.editions.first.power_tables import Power
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.views.rolls import attempt_form
from tor_desktop.rules.play.scene import is_beside
from tor_desktop.rules.powers.held import HeldPower
from tor_desktop.sheet.building import asking, hero_field, offer
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.forms import form
from tor_desktop.views.play.powers import usable_now, use_label
from tor_desktop.views.play.rolls import among, skill_field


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
    if is_aimed and (fight := Fight.of(game)):
        readied = (foe.name for foe in fight.enemies if foe.readied and power.gives.undoes_ability)
        fields.append(among("foe", "Foe", {foe.name: foe.name for foe in fight.enemies}, next(readied, "")))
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
