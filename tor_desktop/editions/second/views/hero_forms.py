"""Forms about a whole hero: sessions and cultures."""

from msgspec.structs import replace

from tor_desktop.editions.second.actions.awards import EndSitting
from tor_desktop.editions.second.actions.creation import AddCulture
from tor_desktop.editions.second.state import MOUNTS, SecondGame
from tor_desktop.editions.second.tables import Culture, Tables
from tor_desktop.rules.adventurers.own_cultures import own_cultures
from tor_desktop.sheet.building import heroes_field
from tor_desktop.sheet.forms import Field, Form, Group, form, options_of, plain_options
from tor_desktop.views.adventurers.forms import (
    own_culture_form,
)
from tor_desktop.views.chronicle.titles import title_field


def sitting_form(game: SecondGame) -> Form:
    usual = game.tables.sitting
    return form(
        "End the session",
        EndSitting(),
        heroes_field(game, "Who came"),
        Field("skill_points", "Skill points", "number", usual.skill_points),
        Field("adventure_points", "Adventure points", "number", usual.adventure_points),
        title_field(game.company),
        Field("reason", "What happened"),
        verb="End the session",
    )


def _as_typed(tables: Tables, culture: Culture) -> dict[str, object]:
    same = (
        "endurance",
        "hope",
        "parry",
        "standard_of_living",
        "starting_mount",
        "favoured_options",
        "proficiency_options",
        "features",
    )
    return {
        **{field: getattr(culture, field) for field in same},
        **{f"skills.{skill}": culture.skills.get(skill, 0) for skill in tables.skills},
        "attribute_sets": ["/".join(map(str, each)) for each in culture.attribute_sets],
        "blessing": culture.blessing.name if culture.blessing else "",
        "blessing_note": culture.blessing.note if culture.blessing else "",
    }


def culture_form(game: SecondGame) -> Form:
    tables = game.tables
    known: dict[str, dict[str, object]] = {
        each.name: {"starting_mount": each.starting_mount} for each in tables.mounts.other_cultures.values()
    }
    known |= {tables.cultures[key].name: _as_typed(tables, tables.cultures[key]) for key in own_cultures(game)}
    mount = Field("starting_mount", "Starting mount", "choice", "", options_of(tables.mounts.types, "None"))
    fields = (
        Field("name", "Name", "suggest", "", plain_options(known), sets=known),
        Field("endurance", "Endurance bonus", "number", required=True),
        Field("hope", "Hope bonus", "number", required=True),
        Field("parry", "Parry bonus", "number", required=True),
        Field("standard_of_living", "Living", "choice", "common", options_of(tables.living)),
        *([mount] if game.uses(MOUNTS) else []),
    )
    long = (
        Field("blessing", "Blessing"),
        Field("blessing_note", "What it does"),
        Field("attribute_sets", "Attribute sets", "words", (), hint="5/7/2, 4/7/3…"),
        Field("features", "Features", "words", (), hint="Blank for any."),
    )
    below = (
        Group("", long, is_wide=True),
        Group("", (Field("favoured_options", "Favours one of", "ordered", (), options_of(tables.skills)),)),
        Group(
            "",
            (Field("proficiency_options", "Best skilled in one of", "ordered", (), options_of(tables.proficiencies)),),
        ),
    )
    return own_culture_form(game, AddCulture(name="", endurance=0, hope=0, parry=0), fields, *below)


def _needing_attribute_sets(group: Group) -> Group:
    fields = (replace(each, required=True) if each.key == "attribute_sets" else each for each in group.fields)
    return replace(group, fields=tuple(fields))


def short_culture_form(game: SecondGame, culture: Culture) -> Form:
    """For one that is known by name. It starts from the figures of another."""
    tables = game.tables
    models = {
        key: _as_typed(tables, each) | {"blessing": "", "blessing_note": ""} for key, each in tables.cultures.items()
    }
    like = Field("like", "Start from", "choice", "", options_of(tables.cultures, "Choose…"), sets=models)
    whole = culture_form(game)
    first, *others = whole.groups
    asked = (field for field in first.fields if field.key not in ("name", "starting_mount"))
    action = AddCulture(name=culture.name, endurance=0, hope=0, parry=0)
    how = "Start from the culture that is most alike, and change what your book has otherwise."
    groups = (Group("The culture", (like, *asked)), *map(_needing_attribute_sets, others))
    return Form(culture.name, action, groups, "Save", how)
