"""New heroes, and cultures of a group's own for them."""

from msgspec.structs import replace

from tor_desktop.editions.second import entries
from tor_desktop.editions.second.hero_builder import Choices, HeroBuilder
from tor_desktop.editions.second.state import Hero, SecondGame
from tor_desktop.editions.second.tables import Culture, Trait
from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.own_cultures import read_scores, store_culture
from tor_desktop.rules.adventurers.ranks import read_ranks
from tor_desktop.rules.holdings.ownership import PassHolding
from tor_desktop.rules.names import find_key, matches
from tor_desktop.rules.phases.parts import join_open_phase
from tor_desktop.rules.record import Count, Label, Name, Names, Ranks, Remark
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.words import listed


class CreateHero(Choices, tag="create-hero"):
    """Make a hero, or an heir, by the rules. A missing `attribute_set` is rolled; `surprise` draws all the rest."""

    def apply(self, game: SecondGame) -> None:
        if (choices := HeroBuilder.completed(game, self)) is None:
            return
        if not choices.attribute_set and (sets := HeroBuilder(game, choices).culture.attribute_sets):
            choices = replace(choices, attribute_set=next(iter(game.roll(1, len(sets))), 1))
        builder = HeroBuilder(game, choices, lenient=True)
        if builder.forebear:
            _require_ready_heir(game, builder.forebear)
        hero = builder.enrol("" if self.attribute_set else ", with attributes rolled by the program")
        if builder.forebear:
            _inherit(game, builder.forebear, hero, builder.choices)
        join_open_phase(game, hero)


def why_unready(game: SecondGame, old: Hero) -> str:
    ready_at = game.tables.heirs.ready_at
    if old.heir and old.heir.reserve < ready_at:
        return f"{old.name}'s heir has a reserve of {old.heir.reserve}, and is ready at {ready_at}."
    return ""


def _require_ready_heir(game: SecondGame, old: Hero) -> None:
    if old.heir is None:
        game.impossible(Kind.NOT_ALLOWED, f"{old.name} has raised no heir.")
    game.require(not old.heir.became, Kind.ALREADY_DONE, f"{old.name}'s heir has already set out.")
    game.require(old.status != "active", Kind.WRONG_TIME, f"{old.name} must retire or die before the heir sets out.")
    unready = why_unready(game, old)
    game.require(not unready, Kind.NOT_ALLOWED, unready)


def _inherit(game: SecondGame, old: Hero, hero: Hero, choices: Choices) -> None:
    assert old.heir
    game.change(
        old,
        heir=replace(old.heir, became=hero.id),
        gear=tuple(item for item in old.gear if item.name not in choices.heirlooms),
        artefacts=tuple(item for item in old.artefacts if item.name not in choices.heirlooms),
        mounts=tuple(mount for mount in old.mounts if mount.name not in choices.mounts),
    )
    goods = listed((*choices.heirlooms, *choices.mounts))
    game.say(f"{hero.name} is the heir of {old.name}{f', and inherits {goods}' if goods else ''}.", hero, old)
    for holding in choices.holdings:
        PassHolding(holding=holding, hero=old.id, to=hero.id).apply(game)


class AddCulture(Action, tag="add-culture"):
    """Add or rewrite a culture of the group's own. Creation needs `attribute_sets` ("5/7/2"), or one it is `like`."""

    name: Name
    endurance: Count
    hope: Count
    parry: Count
    standard_of_living: Name = "Common"
    like: Label = ""
    attribute_sets: Names = ()
    features: Names = ()
    skills: Ranks = {}
    favoured_options: Names = ()
    proficiency_options: Names = ()
    starting_mount: Label = ""
    blessing: Label = ""
    blessing_note: Remark = ""

    def apply(self, game: SecondGame) -> None:
        tables = game.tables
        like = tables.cultures[find_key(self.like, tables.cultures, "culture")] if self.like else None
        others = tables.mounts.other_cultures
        known = next((others[key] for key in matches(self.name, others)), Culture(name=self.name))
        mount = self.starting_mount or known.starting_mount
        # What this action does not ask for may have been set on the Rules page.
        old = next((tables.cultures[key] for key in matches(self.name, tables.cultures)), known)
        blessing = replace(old.blessing or Trait(name=self.name), name=self.blessing, note=self.blessing_note)
        culture = replace(
            old,
            name=self.name,
            attribute_sets=read_scores(self.attribute_sets) or (like.attribute_sets if like else ()),
            features=self.features,
            endurance=self.endurance,
            hope=self.hope,
            parry=self.parry,
            standard_of_living=find_key(self.standard_of_living, tables.living, "Standard of Living"),
            skills=read_ranks(tables, self.skills, "skills"),
            favoured_options=entries.read_skills(tables, self.favoured_options),
            proficiency_options=tuple(
                find_key(each, tables.proficiencies, "proficiency") for each in self.proficiency_options
            ),
            starting_mount=mount and find_key(mount, tables.mounts.types, "type of mount"),
            blessing=blessing if self.blessing else None,
        )
        riding = f", whose heroes start with a {tables.mounts.types[culture.starting_mount].name}" if mount else ""
        game.say(f"{store_culture(game, culture)}{riding}.")
