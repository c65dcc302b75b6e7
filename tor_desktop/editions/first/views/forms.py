"""Forms about a hero of the first edition, and what they have."""

from tor_desktop.editions.first import gear, traits
from tor_desktop.editions.first.actions.creation import AddCulture
from tor_desktop.editions.first.actions.sheet import AddOwnVirtue, AddVirtue, EditHero, SetGear
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.tables import Culture, Tables, Virtue
from tor_desktop.rules.adventurers.own_cultures import own_cultures
from tor_desktop.rules.names import with_held
from tor_desktop.rules.state import WarGear
from tor_desktop.rules.words import spoken
from tor_desktop.sheet.building import SEPARATOR, asking, menu, menu_item
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.forms import Field, Form, Group, form, options_of, plain_options
from tor_desktop.views.adventurers.forms import (
    own_culture_form,
    own_virtue_offer,
    particulars_form,
)


def _weapon_fields(tables: Tables, ranks: dict[str, int]) -> tuple[Field, ...]:
    return tuple(
        Field(f"weapon_skills.{key}", each.name, "rank", ranks.get(key, 0))
        for key, each in tables.weapon_skills.items()
    )


def identity_form(game: FirstGame, hero: Hero) -> Form:
    tables = game.tables
    culture = traits.culture_of(game.tables, hero)
    fields = [Field(key, spoken(key), "words", getattr(hero, key)) for key in ("specialities", "titles")]
    fields.append(Field("honoured_by", "Titles are from", "ordered", hero.honoured_by, options_of(tables.cultures)))
    if hero.marked_skills:
        fields.append(Field("marked_skills", "Marked skills", "words", hero.marked_skills))
    fields.append(
        Field(
            "background",
            "Background",
            "choice",
            hero.background,
            options_of(traits.backgrounds_of(tables, culture), "None"),
        )
    )
    if len(culture.blessings) > 1:
        blessings = options_of({key: tables.blessings[key] for key in culture.blessings})
        fields.append(Field("blessing", "Blessing", "choice", hero.blessing or culture.blessings[0], blessings))
    return particulars_form(game, hero, EditHero(hero=hero.id), *fields)


def bonuses_form(game: FirstGame, hero: Hero) -> Form:
    fields = (
        Field(f"favoured_bonus.{key}", f"{each.name} +", "number", hero.favoured_bonus.get(key, 0))
        for key, each in game.tables.attributes.items()
    )
    return form("Favoured attributes", EditHero(hero=hero.id), *fields)


def weapon_skills_form(game: FirstGame, hero: Hero) -> Form:
    fields = _weapon_fields(game.tables, hero.weapon_skills)
    half = len(fields) // 2
    return Form("Weapon skills", EditHero(hero=hero.id), (Group("", fields[:half]), Group("", fields[half:])))


def gear_form(game: FirstGame, hero: Hero, item: WarGear | None = None) -> Form:
    tables = game.tables
    culture = traits.culture_of(game.tables, hero)
    held = item or WarGear(name="", type=next(iter(tables.gear)))
    rewards = {
        key: each
        for key, each in with_held(tables.rewards, *held.rewards).items()
        if each.quality or key in (*culture.rewards, *held.rewards)
    }
    fields = (
        Field("type", "Type", "choice", held.type, options_of(with_held(tables.gear, held.type))),
        Field(
            "name",
            "Its own name",
            value="" if held.name == gear.type_of(tables, held).name else held.name,
            hint="If it has one.",
        ),
        Field("rewards", "Rewards", "ordered", held.rewards, options_of(rewards)),
        Field("note", "Note", value=held.note),
    )
    own = tuple(Field(f"figures.{key}", name, "number", held.own.get(key)) for key, name in gear.FIGURE_NAMES.items())
    action = SetGear(hero=hero.id, type="", replaces=item.name if item else None)
    return Form(held.name or "Add gear", action, (Group("The item", fields), Group("Figures, if not its type's", own)))


def open_virtues(tables: Tables, hero: Hero) -> dict[str, Virtue]:
    own = traits.culture_of(tables, hero).virtues
    return {key: virtue for key, virtue in tables.virtues.items() if virtue.mastery or key in own}


def choice_field(tables: Tables, hero: Hero, key: str) -> Field:
    options = options_of(traits.choices_for(tables, hero, key))
    return Field("choice", "With", "choice", next((value for value, _ in options), ""), options)


def add_virtue_menu(game: FirstGame, hero: Hero) -> Button:
    ways = []
    for key, virtue in open_virtues(game.tables, hero).items():
        action = AddVirtue(hero=hero.id, virtue=key)
        asked = form(virtue.name, action, choice_field(game.tables, hero, key), note=virtue.note, verb="Add")
        ways.append(asking(f"{virtue.name}…", asked) if virtue.choice else menu_item(virtue.name, action))
    return menu("Add virtue…", [*ways, SEPARATOR, own_virtue_offer(AddOwnVirtue(hero=hero.id, name=""))], "link")


def culture_form(game: FirstGame) -> Form:
    tables = game.tables

    def figures_of(culture: Culture) -> dict[str, object]:
        skills = {f"skills.{skill}": culture.skills.get(skill, 0) for skill in tables.skills}
        return {
            "endurance": culture.endurance,
            "hope": culture.hope,
            "standard_of_living": culture.standard_of_living,
            **skills,
        }

    own = {tables.cultures[key].name: figures_of(tables.cultures[key]) | {"like": key} for key in own_cultures(game)}
    fields = (
        Field("name", "Name", "suggest", "", plain_options(own), sets=own),
        Field(
            "like",
            "Otherwise like",
            "choice",
            "",
            options_of(tables.cultures, "Choose…"),
            sets={k: figures_of(c) for k, c in tables.cultures.items()},
        ),
        Field("endurance", "Endurance bonus", "number", required=True),
        Field("hope", "Hope bonus", "number", required=True),
        Field("standard_of_living", "Living", "choice", "martial", options_of(tables.living)),
    )
    return own_culture_form(game, AddCulture(name="", like="", endurance=0, hope=0), fields)
