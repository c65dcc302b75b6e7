"""Writing on the sheet directly: no price is paid and no limit of a phase applies."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from tor_desktop.rules.action import Action, Authority, HeroAction, HeroCorrection
from tor_desktop.rules.adventurers.condition import differences
from tor_desktop.rules.adventurers.ranks import ability_name, read_ranks
from tor_desktop.rules.company.losses import POINTS
from tor_desktop.rules.company.members import require_hero_name
from tor_desktop.rules.corrections import changed, correct
from tor_desktop.rules.explained import Adjustment, Adjustments, Explained, maximum_of
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.names import find, find_key, fold, row
from tor_desktop.rules.record import Count, Label, Name, Named, Names, Prose, Rank, Ranks, Signed, swapped
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import signed, spoken


def require_within(hero: Adventurer, typed: Iterable[str], limits: Mapping[str, tuple[str, int, str]]) -> None:
    """Of the fields that were typed, none may pass its limit: a label, the most, and what sets that."""
    for field in typed:
        if field in limits and getattr(hero, field) > limits[field][1]:
            label, most, why = limits[field]
            raise Refusal(f"{hero.name} cannot have {getattr(hero, field)} {label}: {why} {most}.")


def usual_limits(game: SharedGame, hero: Adventurer, laden: int = 0) -> dict[str, tuple[str, int, str]]:
    found = game.hooks.figures(game, hero)
    return {
        "endurance": ("Endurance", found["max_endurance"].total, "the maximum is"),
        "hope": ("Hope", found["max_hope"].total, "the maximum is"),
        "carried_treasure": ("Treasure carried", hero.treasure - laden, "the Treasure at hand is"),
    }


def kept_within(now: int, before: int, most: int, most_before: int) -> int:
    """One who was at their maximum stays at it when that changes."""
    return most if now == before == most_before else min(now, most)


def _with_the_same_losses(game: SharedGame, old: Adventurer, new: Adventurer) -> Adventurer:
    """Correcting an attribute neither heals nor harms: Endurance and Hope move with their maxima."""
    before = game.hooks.figures(game, old)
    after = game.hooks.figures(game, new)
    untouched = (field for field in POINTS if getattr(old, field) == getattr(new, field))
    moved = {f: max(0, getattr(old, f) + maximum_of(after, f).total - maximum_of(before, f).total) for f in untouched}
    return game.change(new, **moved)


class Correction(HeroCorrection):
    """An edition's `edit-hero` adds its own fields. Each is named as on the hero, and None leaves it be."""

    name: Name | None = None
    player: Label | None = None
    culture: Name | None = None
    calling: Label | None = None
    standard_of_living: Name | None = None
    age: Count | None = None
    valour: Rank | None = None
    wisdom: Rank | None = None
    skills: Ranks = {}
    features: Names | None = None
    flaws: Names | None = None
    endurance: Count | None = None
    hope: Count | None = None
    shadow: Count | None = None
    treasure: Count | None = None
    carried_treasure: Count | None = None
    backstory: Prose | None = None
    looks: Prose | None = None

    def write(
        self,
        game: SharedGame,
        own_tables: Mapping[str, Mapping[str, Named]] = {},
        own_entries: Mapping[str, dict[str, int]] = {},
    ) -> list[str]:
        """Returns the fields that it changed.

        An edition gives the tables that its own fields are looked up in, and entries for its own tables of numbers.
        """
        hero = game.hero(self.hero)
        tables = game.tables
        if self.name:
            require_hero_name(game, self.name, but=hero)
        listed_in = {
            "culture": tables.cultures,
            "calling": tables.callings,
            "standard_of_living": tables.living,
            **own_tables,
        }
        entries = {**{field: read_ranks(tables, getattr(self, field), field) for field in tables.ranked}, **own_entries}
        special = {*HeroAction.__struct_fields__, "reason", *listed_in, *entries}
        fields, changes = correct(hero, self, (field for field in self.__struct_fields__ if field not in special))
        for field, table in listed_in.items():
            typed = getattr(self, field)
            old = getattr(hero, field)
            if typed not in (None, old) and (new := typed and find_key(typed, table, field.replace("_", " "))) != old:
                fields[field] = new
                changes.append(changed(spoken(field), *(key and row(table, key, Named).name for key in (old, new))))
        for field, given in entries.items():
            old = getattr(hero, field)
            ranks = {key: n for key, n in given.items() if n != old.get(key, 0)}
            fields[field] = old | ranks
            changes += [
                changed(
                    ability_name(tables, key) if field in tables.ranked else f"{spoken(field)} in {spoken(key)}",
                    old.get(key, 0),
                    rank,
                )
                for key, rank in ranks.items()
            ]
        if changes:
            corrected = game.change(hero, **fields)
            changes += differences(corrected, _with_the_same_losses(game, hero, corrected), *POINTS)
            game.say(f"{hero.name}: {'; '.join(changes)}{f' ({self.reason})' if self.reason else ''}.", hero)
        return list(fields)


class MarkFavoured(HeroAction, tag="mark-favoured"):
    """Mark a skill as favoured, or as not."""

    skill: Name
    favoured: bool = True

    edits_the_sheet = True

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        tables = game.tables
        key = find_key(self.skill, tables.abilities, "skill")
        if (key in game.hooks.favoured(game, hero)) == self.favoured:
            return
        if key in game.hooks.favoured(game, replace(hero, favoured=())):
            game.impossible(
                Kind.NOT_ALLOWED, f"{tables.abilities[key].name} is favoured by a virtue; remove that instead."
            )
        if key not in game.hooks.favoured(game, replace(hero, favoured=(key,))):
            game.impossible(Kind.NOT_ALLOWED, f"{tables.abilities[key].name} cannot be favoured.")
        never = f"{tables.abilities[key].name} is never marked as favoured."
        game.require(key in tables.favourable or not self.favoured, Kind.NOT_ALLOWED, never)
        game.change(
            hero, favoured=(*hero.favoured, key) if self.favoured else tuple(k for k in hero.favoured if k != key)
        )
        game.say(
            f"{hero.name}'s {tables.abilities[key].name} is {'now' if self.favoured else 'no longer'} favoured.", hero
        )


class Adjust(Action, tag="adjust"):
    """Add a labelled amount to a derived number: a hero's, an `item`'s or mount's, or the company's. 0 removes it.

    A `secret` one counts, but players do not see its label.
    """

    figure: Name
    label: Name
    amount: Signed
    hero: Name | None = None
    item: Name | None = None
    secret: bool = False
    usual_authority = Authority.GRANT
    edits_the_sheet = True

    def apply(self, game: SharedGame) -> None:
        if self.hero is None:
            figures = [*game.hooks.company_figures(game).values(), *game.hooks.loremasters_figures(game).values()]
            game.change_company(adjustments=self._adjusted(game, game.company.adjustments, figures, "The company's"))
            return
        hero = game.hero(self.hero)
        if self.item is None:
            figures = list(game.hooks.figures(game, hero).values())
            game.change(hero, adjustments=self._adjusted(game, hero.adjustments, figures, f"{hero.name}'s", hero))
            return
        things = game.hooks.item_figures(game, hero)
        item = find(self.item, (item for _, item, _ in things), f"item of {hero.name}'s")
        field, _, found = next(thing for thing in things if thing[1] is item)
        figures = list(found.values())
        adjustments = self._adjusted(game, item.adjustments, figures, f"{hero.name}'s {item.name}:", hero)
        game.change(hero, **{field: swapped(getattr(hero, field), item, replace(item, adjustments=adjustments))})

    def _adjusted(
        self, game: SharedGame, old: Adjustments, figures: list[Explained], whose: str, *heroes: Adventurer
    ) -> Adjustments:
        """Says what it does, and returns the new list."""
        among = {figure.key: figure for figure in figures}
        figure = among[find_key(self.figure, among, "derived number")]
        same = next((each for each in old if (each.figure, fold(each.label)) == (figure.key, fold(self.label))), None)
        if not self.amount:
            if same is None:
                raise Refusal(f"{figure.name} has no adjustment for {self.label} to remove; give an amount to add one.")
            told = f"{whose} {figure.name} is no longer adjusted for {self.label}."
            game.say(told, *heroes, secret=same.secret, topics=(same.topic(),))
            return swapped(old, same)
        cause = f"{self.label}, which is a secret" if self.secret else self.label
        added = Adjustment(figure=figure.key, label=self.label, amount=self.amount, secret=self.secret)
        told = f"{whose} {figure.name} is adjusted by {signed(self.amount)} for {cause}."
        game.say(told, *heroes, secret=self.secret, topics=(added.topic(),))
        return (*swapped(old, same), added)
