"""Forms about a whole hero: copying one in, correcting one, and awards."""

from tor_desktop.editions.second.actions.awards import Award, EndSitting, SplitHoard
from tor_desktop.editions.second.actions.copying import AddHero
from tor_desktop.editions.second.actions.corrections import Adjust, EditHero
from tor_desktop.editions.second.actions.creation import AddCulture
from tor_desktop.editions.second.state import MOUNTS, Hero, SecondGame
from tor_desktop.editions.second.tables import Tables
from tor_desktop.rules.explained import Adjustment, Explained
from tor_desktop.rules.words import signed
from tor_desktop.sheet.commands import Ask
from tor_desktop.sheet.forms import Field, Form, Group, form, options_of, plain_options
from tor_desktop.sheet.offers import heroes_field

_CARRIED = Field("carried", "The Treasure is carried, at 1 Load a point", "toggle", False)
_REASON = Field("reason", "Reason")


def _skill_groups(tables: Tables, *, scores: bool) -> list[Group]:
    return [
        Group(
            attribute.name,
            (
                *([Field(key, attribute.name, "number")] if scores else []),
                *(
                    Field(f"skills.{each}", skill.name, "rank", 0)
                    for each, skill in tables.skills.items()
                    if skill.attribute == key
                ),
            ),
        )
        for key, attribute in tables.attributes.items()
    ]


def copy_form(game: SecondGame) -> Form:
    tables = game.tables
    starting = {
        key: {"standard_of_living": culture.standard_of_living}
        | {f"skills.{s}": culture.skills.get(s, 0) for s in tables.skills}
        for key, culture in tables.cultures.items()
    }
    who = (
        Field("name", "Name"),
        Field("culture", "Culture", "choice", "", options_of(tables.cultures, "Choose…"), sets=starting),
        Field("calling", "Calling", "choice", "", options_of(tables.callings, "None")),
        Field("standard_of_living", "Living", "choice", "", options_of(tables.living, "The culture's")),
        Field("age", "Age", "number"),
        Field("features", "Features", "words", ()),
        Field("favoured", "Favoured", "ordered", (), options_of(tables.skills | tables.proficiencies)),
        Field("gear", "War gear", "ordered", (), options_of(tables.gear)),
    )
    strength, heart, wits = _skill_groups(tables, scores=True)
    ranks = tuple(Field(f"proficiencies.{key}", each.name, "rank", 0) for key, each in tables.proficiencies.items())
    stature = tuple(Field(key, each.name, "rank", 1) for key, each in tables.stature.items())
    points = {"skill_points": "Skill points", "adventure_points": "Adventure points", "treasure": "Treasure"}
    groups = (
        Group("Who", who),
        Group(strength.title, strength.fields + ranks),
        Group(
            heart.title,
            (*heart.fields, *stature, Field("shadow", "Shadow", "number"), Field("scars", "Scars", "number")),
        ),
        Group(wits.title, wits.fields + tuple(Field(key, label, "number") for key, label in points.items())),
    )
    rest = (
        "Picking a culture fills in its starting skills. Rewards, virtues, mounts and holdings are added on the sheet."
    )
    return Form("Copy in a hero", AddHero(name="", culture=""), groups, "Copy in", rest)


def particulars_form(game: SecondGame, hero: Hero) -> Form:
    tables = game.tables
    return form(
        hero.name,
        EditHero(hero=hero.id),
        Field("name", "Name", value=hero.name),
        Field("player", "Player", value=hero.player),
        Field("culture", "Culture", "choice", hero.culture, options_of(tables.cultures)),
        Field("calling", "Calling", "choice", hero.calling, options_of(tables.callings, "None")),
        Field("age", "Age", "number", hero.age),
        Field("standard_of_living", "Standard of Living", "choice", hero.standard_of_living, options_of(tables.living)),
        Field("features", "Distinctive features", "words", hero.features, hint="With commas between."),
        Field("flaws", "Flaws", "words", hero.flaws),
        Field("portrait", "Portrait", "picture", hero.portrait),
        Field("reason", "Reason for the change"),
    )


def adjusting(
    figure: Explained, standing: tuple[Adjustment, ...], hero: str | None = None, item: str | None = None
) -> Ask:
    action = Adjust(figure=figure.key, label="", amount=0, hero=hero, item=item)
    removals = [
        (
            f"Remove {each.label} ({signed(each.amount)})",
            Adjust(figure=figure.key, label=each.label, amount=0, hero=hero, item=item),
        )
        for each in standing
        if each.figure == figure.key
    ]
    sum_up = ", ".join(f"{label} {amount}" for label, amount in figure.lines())
    fields = Field("label", "For", hint="A curse, a ruling…"), Field("amount", "By", "number", hint="Such as 2 or -1.")
    return Ask(
        form(
            f"Adjust {figure.name}",
            action,
            *fields,
            verb="Adjust",
            note=f"It is {figure.total}. {sum_up}",
            others=removals,
        )
    )


def award_form(game: SecondGame, only: str = "") -> Form:
    return form(
        "Award",
        Award(),
        Field("skill_points", "Skill points", "number"),
        Field("adventure_points", "Adventure points", "number"),
        Field("treasure", "Treasure", "number"),
        _CARRIED,
        _REASON,
        heroes_field(game, "To each of", only),
        verb="Award",
    )


def hoard_form(game: SecondGame) -> Form:
    sizes = tuple((key, f"{hoard.name}: {hoard.dice}d6 a hero") for key, hoard in game.tables.hoards.items())
    return form(
        "Split a hoard",
        SplitHoard(),
        Field("treasure", "Treasure in all", "number"),
        Field("hoard", "Or roll for it", "choice", "", (("", "No roll"), *sizes)),
        _CARRIED,
        _REASON,
        heroes_field(game, "Among"),
        verb="Split",
    )


def sitting_form(game: SecondGame) -> Form:
    usual = game.tables.sitting
    return form(
        "End the sitting",
        EndSitting(),
        heroes_field(game, "Who came"),
        Field("skill_points", "Skill points", "number", usual.skill_points),
        Field("adventure_points", "Adventure points", "number", usual.adventure_points),
        Field("reason", "What happened"),
        verb="End the sitting",
    )


def culture_form(game: SecondGame) -> Form:
    tables = game.tables
    listed = tables.mounts.other_cultures.values()
    riders = {each.name: {"starting_mount": each.starting_mount} for each in listed}
    sets = {key: culture for key, culture in tables.cultures.items() if culture.attribute_sets}
    mount = Field("starting_mount", "Starting mount", "choice", "", options_of(tables.mounts.types, "None"))
    fields = (
        Field("name", "Name", "suggest", "", plain_options(riders), sets=riders),
        Field("endurance", "Endurance: Strength +", "number", 20),
        Field("hope", "Hope: Heart +", "number", 8),
        Field("parry", "Parry: Wits +", "number", 12),
        Field("standard_of_living", "Living", "choice", "common", options_of(tables.living)),
        Field("like", "Attribute sets of", "choice", next(iter(sets)), options_of(sets)),
        *([mount] if game.uses(MOUNTS) else []),
        Field("blessing", "Blessing"),
        Field("blessing_note", "What it does"),
    )
    action = AddCulture(name="", endurance=0, hope=0, parry=0)
    groups = (Group("The culture", fields), *_skill_groups(tables, scores=False))
    return Form(
        "A culture of your own",
        action,
        groups,
        "Add",
        "Type in its figures from your own book. The ranks are its starting skills.",
    )
