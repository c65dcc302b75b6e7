"""Forms for the things that a hero has."""

from collections.abc import Iterable

from msgspec.structs import replace

from tor_desktop.editions.second import gear, mounts, standing, traits
from tor_desktop.editions.second.actions.awards import PlaceTreasure
from tor_desktop.editions.second.actions.belongings import AddOwnVirtue, AddVirtue, SetArtefact, SetGear, SetUsefulItem
from tor_desktop.editions.second.actions.corrections import SetHeir, SetStanding
from tor_desktop.editions.second.actions.mounts import LoseMount, RemoveMount, SetMount
from tor_desktop.editions.second.actions.treasure import SetCurse
from tor_desktop.editions.second.entries import rewards_for
from tor_desktop.editions.second.finds import possible_banes
from tor_desktop.editions.second.state import (
    OWN_FIGURES,
    Artefact,
    Gear,
    HeldCurse,
    Hero,
    Mount,
    SecondGame,
    UsefulItem,
)
from tor_desktop.editions.second.tables import Tables, Virtue
from tor_desktop.rules.lands.folk import folk_name
from tor_desktop.rules.names import with_held
from tor_desktop.sheet.building import SEPARATOR, asking, hero_field, menu, menu_item, menu_of, offer
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.commands import Menu
from tor_desktop.sheet.forms import Field, Form, Group, form, options_of, plain_options
from tor_desktop.views.adventurers.forms import item_offers, own_virtue_offer
from tor_desktop.views.play.rolls import among


def gear_form(game: SecondGame, hero: Hero, item: Gear | None = None, *, special: bool = False) -> Form:
    """The plain form has the six rewards; the special one has famous qualities and figures of the item's own."""
    tables = game.tables
    special = special or bool(item and (item.famous or item.own))
    renamed = item.name if item and item.name != gear.type_of(tables, item).name else ""
    fields = [
        Field(
            "type",
            "Type",
            "choice",
            item.type if item else next(iter(tables.gear)),
            options_of(with_held(tables.gear, item.type if item else "")),
        ),
        Field("name", "Its own name", value=renamed, hint="If it has one."),
    ]
    rewards, dormant = (item.rewards, item.dormant) if item else ((), ())
    action = SetGear(hero=hero.id, type="", replaces=item.name if item else None, famous=special)
    title = item.name if item else "Add war gear"
    remark = Field("note", "Note", value=item.note if item else "", hint="Its make, its story." if special else "")
    offered = rewards_for(tables, item)
    if not special:
        plain = options_of({key: reward for key, reward in offered.items() if not reward.makes})
        return form(title, action, *fields, Field("rewards", "Rewards", "several", rewards, plain), remark)
    fields += [
        Field("famous", "It is famous", "toggle", item.famous if item else True),
        Field("rewards", "Qualities awake", "ordered", rewards, options_of(offered)),
        Field("dormant", "Still to wake, in order", "ordered", dormant, options_of(offered)),
        Field("banes", "Bane of", "ordered", item.banes if item else (), options_of(possible_banes(tables))),
        remark,
    ]
    own = (Field(key, gear.FIGURE_NAMES[key], "number", item.own.get(key) if item else None) for key in OWN_FIGURES)
    return Form(title, action, (Group("The item", tuple(fields)), Group("Figures, if not its type's", tuple(own))))


def artefact_form(game: SecondGame, hero: Hero, item: Artefact | None = None) -> Form:
    return form(
        item.name if item else "Add an artefact or wondrous item",
        SetArtefact(hero=hero.id, name="", replaces=item.name if item else None),
        Field("name", "Name", value=item.name if item else ""),
        Field("skills", "Blesses", "ordered", item.skills if item else (), options_of(game.tables.skills)),
        Field("known", "Its blessings are known", "toggle", item.known if item else True),
        Field("note", "Note", value=item.note if item else ""),
    )


def useful_item_fields(tables: Tables, key: str, label: str, item: UsefulItem | None = None) -> tuple[Field, Field]:
    """Picking a suggestion picks its skill too."""
    ideas = {name: skill for skill, ability in tables.skills.items() for name in ability.items}
    options = tuple((name, f"{tables.skills[skill].name}: {name}") for name, skill in ideas.items())
    sets = {name: {"skill": skill} for name, skill in ideas.items()}
    return (
        Field(key, label, "suggest", item.name if item else "", options, "Anything, or pick an idea.", sets),
        Field("skill", "Helps with", "choice", item.skill if item else "", options_of(tables.skills, "No skill yet")),
    )


def useful_item_form(game: SecondGame, hero: Hero, item: UsefulItem | None = None) -> Form:
    action = SetUsefulItem(hero=hero.id, name="", replaces=item.name if item else None)
    return form(
        item.name if item else "Add a useful item", action, *useful_item_fields(game.tables, "name", "Item", item)
    )


def curse_fields(tables: Tables, curse: HeldCurse | None) -> tuple[Field, Field]:
    weakening = tuple(key for key, each in tables.curses.items() if each.target_number)
    attribute = Field(
        "attribute", "On", "choice", (curse and curse.attribute) or "strength", options_of(tables.attributes)
    )
    return (
        Field("curse", "Curse", "choice", curse.id if curse else "", options_of(tables.curses, "None")),
        replace(attribute, only_with={"curse": weakening}),
    )


def _curse_form(game: SecondGame, hero: Hero, item: Gear | Artefact) -> Form:
    return form(
        f"A curse on {item.name}",
        SetCurse(hero=hero.id, item=item.name),
        *curse_fields(game.tables, item.curse),
        Field("awake", "It has woken", "toggle", bool(item.curse and item.curse.awake)),
        note="Until it wakes it does nothing, and only the Loremaster knows of it.",
    )


def item_menu(game: SecondGame, hero: Hero, item: Gear | Artefact | UsefulItem) -> Menu:
    ways: list[Button] = []
    if isinstance(item, Gear):
        ways.append(asking("Edit…", gear_form(game, hero, item)))
        if not (item.famous or item.own):
            ways.append(asking("Make it famous, or change its figures…", gear_form(game, hero, item, special=True)))
    elif isinstance(item, Artefact):
        ways.append(asking("Edit…", artefact_form(game, hero, item)))
    else:
        ways.append(asking("Edit or swap…", useful_item_form(game, hero, item)))
    if not isinstance(item, UsefulItem):
        ways.append(asking("Curse…", _curse_form(game, hero, item)))
    return menu_of(ways + item_offers(game, hero, item.name, None if isinstance(item, UsefulItem) else item.dropped))


def mount_form(game: SecondGame, hero: Hero, mount: Mount | None = None) -> Form:
    types = game.tables.mounts.types
    qualities = {key: each for key, each in game.tables.mounts.qualities.items() if each.can_be_trained}
    return form(
        mount.name if mount else "Write in a mount",
        SetMount(hero=hero.id, type="", replaces=mount.name if mount else None),
        Field("type", "Type", "choice", mount.type if mount else next(iter(types)), options_of(types)),
        Field("name", "Name", value=mount.name if mount else ""),
        Field("trained", "Trained to be", "several", mount.trained if mount else (), options_of(qualities)),
        Field("underfed", "It is underfed", "toggle", bool(mount and mount.underfed)),
        note="" if mount else "For one that the hero already has, or is granted. Buying is done in a Fellowship phase.",
    )


def loading_form(game: SecondGame, hero: Hero, mount: Mount) -> Form:
    ridden = mounts.capacity(game.tables, mount, led=False).total
    led = mounts.capacity(game.tables, mount, led=True).total
    return form(
        f"Load {mount.name}",
        PlaceTreasure(hero=hero.id, mount=mount.name, amount=mount.treasure),
        Field("amount", "Treasure", "number", mount.treasure),
        note=f"It carries {ridden} Load when ridden. With up to {led} it is led, and gives no Vigour.",
    )


def _losing(hero: Hero, mount: Mount, label: str, *, in_battle: bool) -> Button:
    action = LoseMount(hero=hero.id, mount=mount.name, in_battle=in_battle)
    if not mount.treasure:
        return menu_item(label, action)
    fates = {"carried": f"{hero.name} carries it", "stowed": "It is stowed somewhere safe", "lost": "It is lost too"}
    return asking(
        f"{label}…", form(f"{mount.name} is lost", action, among("treasure", f"Its {mount.treasure} Treasure", fates))
    )


def mount_menu(game: SecondGame, hero: Hero, mount: Mount) -> Menu:
    remove = menu_item("Remove from the sheet", RemoveMount(hero=hero.id, mount=mount.name))
    if mount.lost:
        found = SetMount(
            hero=hero.id,
            type=mount.type,
            name=mount.name,
            underfed=mount.underfed,
            trained=mount.trained,
            replaces=mount.name,
        )
        return menu_of([offer(game, "It is back after all", found), remove])
    give = form(
        f"Give {mount.name}",
        RemoveMount(hero=hero.id, mount=mount.name),
        hero_field(game, "to", "To", but=hero.id),
        verb="Give",
    )
    return menu_of(
        [
            asking("Load with Treasure…", loading_form(game, hero, mount)),
            _losing(hero, mount, "Lost: strayed or taken", in_battle=False),
            _losing(hero, mount, "Lost: fallen in battle", in_battle=True),
            SEPARATOR,
            asking("Edit…", mount_form(game, hero, mount)),
            *([asking("Give to a companion…", give)] if len(game.heroes) > 1 else []),
            remove,
        ]
    )


def virtue_fields(tables: Tables, virtue: Virtue, skills: Iterable[str] | None = None) -> list[Field]:
    """What has to be chosen along with it."""
    fields = []
    if virtue.effects.chosen_target_number:
        fields.append(
            Field("attribute", "Attribute", "choice", next(iter(tables.attributes)), options_of(tables.attributes))
        )
    if virtue.skill_choices:
        options = options_of({key: tables.skills[key] for key in (tables.skills if skills is None else skills)})
        fields.append(Field("skills", f"{virtue.skill_choices} skills", "several", (), options))
    return fields


def add_virtue_menu(game: SecondGame, hero: Hero) -> Button:
    tables = game.tables

    def adding(key: str) -> Button:
        virtue = tables.virtues[key]
        action = AddVirtue(hero=hero.id, virtue=key)
        if fields := virtue_fields(tables, virtue):
            return asking(f"{virtue.name}…", form(virtue.name, action, *fields, note=virtue.note, verb="Add"))
        return menu_item(virtue.name, action)

    simple = {key: virtue for key, virtue in tables.virtues.items() if not virtue_fields(tables, virtue)}
    others = Field("virtue", "Virtue", "choice", next(iter(simple)), options_of(simple))
    ways = [
        *(adding(key) for key, virtue in tables.virtues.items() if virtue.ordinary),
        SEPARATOR,
        *(adding(key) for key in traits.culture_of(tables, hero).virtues if key in tables.virtues),
        SEPARATOR,
        asking("Of another culture…", form("Add a virtue", AddVirtue(hero=hero.id, virtue=""), others, verb="Add")),
        own_virtue_offer(AddOwnVirtue(hero=hero.id, name="")),
    ]
    return menu("Add virtue…", ways, "link")


def folk_field(game: SecondGame) -> Field:
    known = plain_options(folk_name(game.tables, folk) for folk in standing.known_folk(game))
    return Field("folk", "Folk", "suggest", "", known, "Any folk: pick one, or type its name.")


def standing_form(game: SecondGame, hero: Hero, folk: str | None = None) -> Form:
    tables = game.tables
    level = standing.level_id(tables, hero, folk) if folk else tables.standing.other_folk
    return form(
        f"Standing with {folk_name(tables, folk) if folk else 'a folk'}",
        SetStanding(hero=hero.id, folk=folk or "", level=""),
        *([] if folk else [folk_field(game)]),
        Field("level", "Standing", "choice", level, options_of(tables.standing.levels)),
        Field(
            "bought",
            "Steps bought so far",
            "number",
            hero.standing_bought.get(folk) if folk else None,
            hint="They set the next price.",
        ),
    )


def heir_form(hero: Hero) -> Form:
    return form(
        f"{hero.name}'s heir",
        SetHeir(hero=hero.id),
        Field("name", "Name", value=hero.heir.name if hero.heir else "", hint="Blank for no heir."),
        Field("reserve", "Reserve", "number", hero.heir.reserve if hero.heir else 0),
        note="For copying or correcting. An heir is raised at Yule, in the phase wizard.",
    )
