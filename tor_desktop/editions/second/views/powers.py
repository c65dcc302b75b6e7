"""The ways to call on a hero's powers outside a roll."""

from msgspec.structs import replace

from tor_desktop.editions.second import crafting
from tor_desktop.editions.second.actions.treasure import CraftItem
from tor_desktop.editions.second.finds import possible_banes
from tor_desktop.editions.second.play.fight import Fight
from tor_desktop.editions.second.play.using_powers import UsePower, unknown_artefacts
from tor_desktop.editions.second.power_tables import Making, Power
from tor_desktop.editions.second.state import Hero, SecondGame
from tor_desktop.editions.second.views.rolls import attempt_form
from tor_desktop.rules.powers.defying import abilities_to_undo
from tor_desktop.rules.powers.held import HeldPower
from tor_desktop.sheet.building import asking, hero_field, menu, offer
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.forms import Field, Form, form, options_of, plain_options
from tor_desktop.views.play.powers import usable_now, use_label
from tor_desktop.views.play.rolls import among, choice, skill_field


def _bearer_fields(game: SecondGame, hero: Hero, making: Making) -> list[Field]:
    types = crafting.types_for(game.tables, hero, making)
    if not making.new:
        own = (item.name for key in types for item in hero.gear if item.type == key)
        return [among("item", "On", {name: name for name in own})]
    plain = {key: each for key, each in game.tables.rewards.items() if not each.makes and "weapon" in each.on}
    return [
        choice("type", "Weapon", {key: each for key, each in types.items() if each.load}),
        Field("rewards", "Plain qualities to wake", "ordered", (), options_of(plain)),
    ]


def _making_form(game: SecondGame, hero: Hero, held: HeldPower[Power], making: Making) -> Form:
    tables = game.tables
    enchantments = crafting.enchantments_for(tables, making)
    makes = crafting.makes_with_banes(tables, making)
    banes = {key: each for key, each in possible_banes(tables).items() if any(key in make.banes for make in makes)}
    with_banes = tuple(key for key in enchantments if crafting.makes_with_banes(tables, making, key))
    bane_field = Field("banes", "Bane of", "ordered", (), options_of(banes), only_with={"quality": with_banes})
    return form(
        held.name,
        CraftItem(hero=hero.id, power=held.key),
        Field("name", "Its name"),
        choice("quality", "Enchanted quality", enchantments, none="None: an artefact"),
        replace(choice("skill", "Blesses", tables.skills), only_with={"quality": ("",)}),
        *(replace(field, only_with={"quality": tuple(enchantments)}) for field in _bearer_fields(game, hero, making)),
        *([bane_field] if banes else []),
        note=f"{held.offer} {crafting.rule_of_banes(tables, makes)}".strip(),
    )


def _questions(game: SecondGame, hero: Hero, held: HeldPower[Power]) -> list[Field]:
    gifts = held.power.gives
    fields = []
    if held.power.trial:
        fields.append(skill_field(game, hero, held.power.trial.skills or game.tables.skills))
    if gifts.to == "companion":
        fields.append(hero_field(game, "companion", "For", but=hero.id))
    if gifts.identifies:
        fields.append(among("artefact", "Item", {item.name: item.name for _, item in unknown_artefacts(game)}))
    if gifts.lures_might and (fight := Fight.of(game)):
        fields.append(Field("foes", "Only these foes", "several", (), plain_options(foe.name for foe in fight.enemies)))
    return fields


def _way(game: SecondGame, hero: Hero, held: HeldPower[Power]) -> Button:
    label = use_label(game, held)
    if making := held.power.gives.making:
        return asking(f"{label}…", _making_form(game, hero, held, making))
    action = UsePower(hero=hero.id, power=held.key)
    if held.power.gives.undoes_ability and len(paid := abilities_to_undo(game)) > 1:
        ways = []
        for each in paid:
            aimed = replace(action, foes=(each.foe,), ability=each.key)
            ways.append(_use(game, hero, held, f"{each.ability.name}: {each.foe}", aimed))
        return menu(f"{label}…", ways, "link")
    return _use(game, hero, held, label, action)


def _use(game: SecondGame, hero: Hero, held: HeldPower[Power], label: str, action: UsePower) -> Button:
    fields = _questions(game, hero, held)
    if held.power.trial:
        return asking(f"{label}…", replace(attempt_form(game, hero, held.name, action, *fields), note=held.offer))
    if fields:
        return asking(f"{label}…", form(held.name, action, *fields, note=held.offer, verb="Use"))
    return offer(game, label, action)


def power_ways(game: SecondGame, hero: Hero) -> dict[str, Button]:
    """By the key of the power. Rolling again is offered beside the roll."""
    return {held.key: _way(game, hero, held) for held in usable_now(game, hero) if not held.power.gives.rolls_again}


def defiances(game: SecondGame, hero: Hero) -> list[Button]:
    """The ways to undo a fell ability, while there is one to undo."""
    powers = [held for held in usable_now(game, hero) if held.power.gives.undoes_ability]
    return [_way(game, hero, held) for held in powers if abilities_to_undo(game)]
