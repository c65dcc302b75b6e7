"""Copying in a hero from an existing sheet."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.ranks import read_favoured, read_ranks
from tor_desktop.rules.company.members import next_hero_number, require_hero_name
from tor_desktop.rules.explained import Adjustments
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.heraldry import Arms
from tor_desktop.rules.holdings.entries import HoldingEntry, copy_in_from_a_sheet, take_up_shares
from tor_desktop.rules.names import find_key, row
from tor_desktop.rules.record import SHORT_LIST, Count, Label, Name, Named, Names, Portrait, Prose, Rank, Ranks
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import MOST_HOLDINGS, Adventurer, Belonging, Grade, Status, Tie, Use
from tor_desktop.rules.tables import Calling, SharedTables
from tor_desktop.rules.words import counted, dotted, listed, spoken

_AS_TYPED = (
    *("name", "player", "status", "age", "valour", "wisdom", "features", "flaws", "shadow", "poison", "uses"),
    *("lasting", "treasure", "carried_treasure", "belongings", "adjustments", "notes", "portrait"),
    *("backstory", "looks", "ties", "home"),
)


class Copy(Action):
    """An edition's `add-hero` adds its own fields."""

    name: Name
    culture: Name
    calling: Label = ""
    player: Label = ""
    status: Status = "active"
    age: Count = 0
    standard_of_living: Name | None = None
    valour: Rank = 0
    wisdom: Rank = 0
    skills: Ranks = {}
    favoured: Names = ()
    features: Names = ()
    flaws: Names = ()
    virtues: Names = ()
    belongings: Annotated[tuple[Belonging, ...], SHORT_LIST] = ()
    holdings: Annotated[tuple[HoldingEntry, ...], Meta(max_length=MOST_HOLDINGS)] = ()
    endurance: Count | None = None
    hope: Count | None = None
    shadow: Count = 0
    poison: Grade | None = None
    uses: Annotated[dict[Name, Use], SHORT_LIST] = {}
    lasting: Annotated[dict[Name, Name], SHORT_LIST] = {}
    treasure: Count = 0
    carried_treasure: Count = 0
    adjustments: Adjustments = ()
    notes: Prose = ""
    backstory: Prose = ""
    looks: Prose = ""
    ties: Annotated[tuple[Tie, ...], SHORT_LIST] = ()
    home: Label = ""
    arms: Arms = Arms()
    portrait: Portrait = b""
    # Derived; accepted so that a shown hero can be copied in, and reported where they differ.
    max_endurance: Count | None = None
    max_hope: Count | None = None
    parry: Count | None = None
    miserable: bool | None = None
    at_home: bool | None = None

    notable = True

    def stored_fields(self, game: SharedGame, usual_living: str, *own: str) -> dict[str, Any]:
        """Those that every edition has, and the edition's `own` that are stored as typed."""
        tables = game.tables
        require_hero_name(game, self.name)
        return {
            "id": game.new_id(),
            "number": next_hero_number(game),
            "arms": tables.heraldry.read(self.arms),
            "calling": self.calling and find_key(self.calling, tables.callings, "calling"),
            "standard_of_living": find_key(
                self.standard_of_living or usual_living, tables.living, "Standard of Living"
            ),
            **{field: read_ranks(tables, getattr(self, field), field) for field in tables.ranked},
            **{field: getattr(self, field) for field in (*_AS_TYPED, *own)},
        }

    def seat(self, game: SharedGame, hero: Adventurer) -> None:
        """Puts the hero in the company, with Endurance and Hope full unless they were given."""
        tables = game.tables
        by_virtues = game.hooks.favoured(game, hero)
        derived = game.hooks.figures(game, hero)
        for adjustment in hero.adjustments:
            if adjustment.figure not in derived:
                raise Refusal(f"An adjustment's figure is one of {', '.join(derived)}, not {adjustment.figure}.")
        hero = replace(
            hero,
            favoured=tuple(key for key in read_favoured(tables, self.favoured) if key not in by_virtues),
            endurance=derived["max_endurance"].total if self.endurance is None else self.endurance,
            hope=derived["max_hope"].total if self.hope is None else self.hope,
        )
        game.put(hero)
        take_up_shares(game, hero)
        for holding in self.holdings:
            copy_in_from_a_sheet(game, hero, holding)
        joined = f"{hero.name} joined the company ({culture_and_calling(tables, hero)})."
        if owed := gifts_owed(game, hero):
            joined += f" Valour and Wisdom have earned {owed} that the sheet does not show yet."
        game.say(joined, hero)
        for key, figure in derived.items():
            if getattr(self, key, None) not in (None, figure.total):
                game.say(f"{hero.name}'s {figure.name} is {figure.total} by the rules, not {getattr(self, key)}.", hero)


def gifts_owed(game: SharedGame, hero: Adventurer) -> str:
    rewards, virtues = game.hooks.gifts_owed(game, hero)
    return listed(counted(count, noun) for count, noun in ((rewards, "reward"), (virtues, "virtue")) if count)


def calling_of(tables: SharedTables, hero: Adventurer) -> Calling:
    return tables.callings.get(hero.calling) or Calling(name=spoken(hero.calling))


def culture_and_calling(tables: SharedTables, hero: Adventurer) -> str:
    return dotted(row(tables.cultures, hero.culture, Named).name, calling_of(tables, hero).name)
