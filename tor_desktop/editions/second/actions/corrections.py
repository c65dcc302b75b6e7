"""Writing on the sheet directly: no price is paid and no limit of a phase applies."""

from msgspec.structs import replace

from tor_desktop.editions.second import entries, fellowship, figures, gear, mounts, standing, traits
from tor_desktop.editions.second.actions.base import HeroAction, because, swapped
from tor_desktop.editions.second.actions.copying import require_within_limits
from tor_desktop.editions.second.entries import Ranks
from tor_desktop.editions.second.state import TREASURE_SPENDING, Gear, Heir, Hero, Mount, Names, SecondGame
from tor_desktop.editions.second.tables import Rank, Score
from tor_desktop.rules.action import Action
from tor_desktop.rules.company.members import require_hero_name
from tor_desktop.rules.corrections import changed, correct
from tor_desktop.rules.explained import Adjustment, Explained
from tor_desktop.rules.names import find, find_key, fold, row
from tor_desktop.rules.record import Count, Label, Name, Named, Prose, Remark, Signed
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Portrait
from tor_desktop.rules.words import signed

_PLAIN_FIELDS = (
    *("name", "player", "age", "strength", "heart", "wits", "valour", "wisdom", "endurance", "hope", "shadow", "scars"),
    *("fatigue", "skill_points", "adventure_points", "treasure", "carried_treasure"),
    *("notes", "loremaster_notes", "portrait"),
)


class EditHero(HeroAction):
    """Correct any field of a sheet. `skills` and `proficiencies` change only those named; lists are replaced whole."""

    name: Name | None = None
    player: Label | None = None
    culture: Name | None = None
    calling: Label | None = None
    standard_of_living: Name | None = None
    age: Count | None = None
    strength: Score | None = None
    heart: Score | None = None
    wits: Score | None = None
    valour: Rank | None = None
    wisdom: Rank | None = None
    skills: Ranks = {}
    proficiencies: Ranks = {}
    features: Names | None = None
    flaws: Names | None = None
    endurance: Count | None = None
    hope: Count | None = None
    shadow: Count | None = None
    scars: Count | None = None
    fatigue: Count | None = None
    skill_points: Count | None = None
    adventure_points: Count | None = None
    treasure: Count | None = None
    carried_treasure: Count | None = None
    notes: Prose | None = None
    loremaster_notes: Prose | None = None
    portrait: Portrait | None = None
    reason: Remark = ""

    def apply(self, game: SecondGame) -> None:
        hero, tables = game.hero(self.hero), game.tables
        if self.name:
            require_hero_name(game, self.name, but=hero)
        fields, changes = correct(hero, self, _PLAIN_FIELDS)
        for field, label, table in (
            ("culture", "culture", tables.cultures),
            ("calling", "calling", tables.callings),
            ("standard_of_living", "Standard of Living", tables.living),
        ):
            typed, old = getattr(self, field), getattr(hero, field)
            if typed not in (None, old) and (new := typed and find_key(typed, table, label)) != old:
                fields[field] = new
                changes.append(changed(label, *(key and row(table, key, Named).name for key in (old, new))))
        for field in ("skills", "proficiencies"):
            old = getattr(hero, field)
            ranks = {
                k: n for k, n in entries.read_ranks(tables, getattr(self, field), field).items() if n != old.get(k, 0)
            }
            fields[field] = old | ranks
            changes += [changed(tables.abilities[key].name, old.get(key, 0), rank) for key, rank in ranks.items()]
        for field in ("features", "flaws"):
            if (words := getattr(self, field)) not in (None, getattr(hero, field)):
                fields[field] = words
                changes.append(changed(field, ", ".join(getattr(hero, field)), ", ".join(words)))
        if changes:
            require_within_limits(game, game.change(hero, **fields), *fields)
            game.say(f"{hero.name}: {'; '.join(changes)}{f' ({self.reason})' if self.reason else ''}.", hero)


class MarkFavoured(HeroAction):
    """Mark a skill, a proficiency, Valour or Wisdom as favoured, or as not."""

    skill: Name
    favoured: bool = True

    def apply(self, game: SecondGame) -> None:
        hero, tables = game.hero(self.hero), game.tables
        key = find_key(self.skill, tables.abilities, "skill")
        if (key in traits.favoured_of(tables, hero)) == self.favoured:
            return
        if key in traits.favoured_by_virtues(tables, hero):
            game.impossible(
                Kind.NOT_ALLOWED, f"{tables.abilities[key].name} is favoured by a virtue; remove that instead."
            )
        game.change(
            hero, favoured=(*hero.favoured, key) if self.favoured else tuple(k for k in hero.favoured if k != key)
        )
        game.say(
            f"{hero.name}'s {tables.abilities[key].name} is {'now' if self.favoured else 'no longer'} favoured.", hero
        )


class Adjust(Action):
    """Add a labelled amount to a derived number: a hero's, an `item`'s or mount's, or the company's. 0 removes it."""

    figure: Name
    label: Name
    amount: Signed
    hero: Name | None = None
    item: Name | None = None

    def apply(self, game: SecondGame) -> None:
        if self.hero is None:
            adjustments, phrase = self._adjusted(game.company.adjustments, fellowship.company_figures(game))
            game.change_company(adjustments=adjustments)
            game.say(f"The company's {phrase}.")
            return
        hero = game.hero(self.hero)
        if self.item is None:
            adjustments, phrase = self._adjusted(hero.adjustments, figures.all_figures(game.tables, hero))
            game.change(hero, adjustments=adjustments)
            game.say(f"{hero.name}'s {phrase}.", hero)
            return
        things: list[Gear | Mount] = [*hero.gear, *mounts.stabled(game, hero)]
        item = find(self.item, things, f"item or mount of {hero.name}'s")
        adjustments, phrase = self._adjusted(item.adjustments, _figures_of(game, hero, item))
        field = "gear" if isinstance(item, Gear) else "mounts"
        game.change(hero, **{field: swapped(getattr(hero, field), item, replace(item, adjustments=adjustments))})
        game.say(f"{hero.name}'s {item.name}: {phrase}.", hero)

    def _adjusted(self, old: tuple[Adjustment, ...], among: dict[str, Explained]) -> tuple[tuple[Adjustment, ...], str]:
        by_key = {key: Named(name=figure.name) for key, figure in among.items()}
        figure = among[find_key(self.figure, by_key, "derived number")]
        kept = tuple(each for each in old if (each.figure, fold(each.label)) != (figure.key, fold(self.label)))
        if self.amount:
            added = Adjustment(figure=figure.key, label=self.label, amount=self.amount)
            return (*kept, added), f"{figure.name} is adjusted by {signed(self.amount)} for {self.label}"
        if kept == old:
            raise Refusal(f"{figure.name} has no adjustment for {self.label} to remove; give an amount to add one.")
        return kept, f"{figure.name} is no longer adjusted for {self.label}"


def _figures_of(game: SecondGame, hero: Hero, item: Gear | Mount) -> dict[str, Explained]:
    if isinstance(item, Mount):
        return mounts.mount_figures(game.tables, hero, item)
    found = {name: gear.gear_figure(game.tables, hero, item, name) for name in gear.FIGURE_NAMES}
    return {name: figure for name, figure in found.items() if figure.key == name}


class SetStanding(HeroAction):
    """The Loremaster sets a hero's Standing with a folk, and may correct the steps `bought` with them."""

    level: Name
    folk: Name | None = None
    bought: Count | None = None

    module = TREASURE_SPENDING

    def apply(self, game: SecondGame) -> None:
        hero, levels = game.hero(self.hero), game.tables.standing.levels
        folk, level = standing.folk_key(game, hero, self.folk), find_key(self.level, levels, "level of Standing")
        game.change(hero, standing=hero.standing | {folk: level})
        steps = ""
        if self.bought not in (None, hero.standing_bought.get(folk, 0)):
            game.change(hero, standing_bought=hero.standing_bought | {folk: self.bought})
            steps = f", with {self.bought} of its steps bought"
        name = standing.folk_name(game.tables, folk)
        game.say(f"{hero.name}'s Standing with {name} is now {levels[level].name}{steps}.", hero)


class SetHeir(HeroAction):
    """Correct the name and reserve of a hero's heir. No name removes the heir."""

    name: Label = ""
    reserve: Count = 0
    reason: Remark = ""

    def apply(self, game: SecondGame) -> None:
        hero, largest = game.hero(self.hero), game.tables.heirs.largest_reserve
        game.require(self.reserve <= largest, Kind.NOT_ALLOWED, f"An heir's reserve is at most {largest}.")
        heir = (
            Heir(name=self.name, reserve=self.reserve, became=hero.heir.became if hero.heir else "")
            if self.name
            else None
        )
        if heir != hero.heir:
            game.change(hero, heir=heir)
            fact = f"'s heir is {heir.name}, with a reserve of {heir.reserve}" if heir else " has no heir"
            game.say(f"{hero.name}{fact}{because(self.reason)}", hero)
