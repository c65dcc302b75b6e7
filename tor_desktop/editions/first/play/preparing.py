"""Scenes that are written ahead."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, ClassVar

from msgspec import Meta

from tor_desktop.editions.first.play.combat import BeginFight
from tor_desktop.editions.first.play.encounters import BeginEncounter
from tor_desktop.editions.first.play.fight import Fight
from tor_desktop.editions.first.play.journeys import LONGEST_LEG, AddLeg, BeginJourney
from tor_desktop.editions.first.play.records import Encounter, Journey
from tor_desktop.editions.first.state import FirstGame
from tor_desktop.rules.action import Action
from tor_desktop.rules.play.onset import Host
from tor_desktop.rules.play.preparing import BeginningPrepared, Preparing, as_the_beginning, joining, prepare
from tor_desktop.rules.record import SHORT_LIST, Label, Name, Record, Remark


class PlannedLeg(Record):
    """With no miles it is a blank line of the form. With no region it has the journey's."""

    miles: Annotated[int, Meta(ge=0, le=LONGEST_LEG)] = 0
    terrain: Name = "easy"
    region: Label = ""


class PrepareEncounter(BeginEncounter, tag="prepare-encounter"):
    """Write an encounter ahead, in secret, with the fields of begin-encounter.

    It is kept under a `title`, with your `notes`, and may be one that `replaces` another.
    """

    title: Label = ""
    notes: Remark = ""
    replaces: Name | None = None

    def steps(self) -> list[Action]:
        return [as_the_beginning(self, BeginEncounter)]

    def apply(self, game: FirstGame) -> None:
        prepare(game, Encounter, self)


class PrepareJourney(BeginJourney, tag="prepare-journey"):
    """Write a journey ahead, in secret, with the fields of begin-journey and `legs` of `miles` and `terrain`.

    It is kept under a `title`, with your `notes`, and may be one that `replaces` another.
    """

    title: Label = ""
    notes: Remark = ""
    replaces: Name | None = None
    legs: Annotated[tuple[PlannedLeg, ...], SHORT_LIST] = ()

    def steps(self) -> list[Action]:
        add_leg = partial(AddLeg, mode=self.mode, season=self.season, ponies=self.ponies)
        legs = (
            add_leg(miles=leg.miles, terrain=leg.terrain, region=leg.region or self.region)
            for leg in self.legs
            if leg.miles
        )
        return [as_the_beginning(self, BeginJourney), *legs]

    def apply(self, game: FirstGame) -> None:
        prepare(game, Journey, self)


class PrepareFight(BeginFight, tag="prepare-fight"):
    """Write a fight ahead, in secret, with the fields of begin-fight and its `foes`, each an `adversary` and a `count`.

    It is kept under a `title`, with your `notes`, and may be one that `replaces` another.
    """

    title: Label = ""
    notes: Remark = ""
    replaces: Name | None = None
    foes: Host = ()

    def steps(self) -> list[Action]:
        return [as_the_beginning(self, BeginFight), *joining(self.foes)]

    def apply(self, game: FirstGame) -> None:
        prepare(game, Fight, self)


class BeginPrepared(BeginningPrepared, tag="begin-prepared"):
    """Begin a scene that was prepared, by its `title`. A secret person or place that it names is revealed."""

    kinds: ClassVar[Mapping[str, type[Preparing]]] = {
        Encounter.kind: PrepareEncounter,
        Journey.kind: PrepareJourney,
        Fight.kind: PrepareFight,
    }

    def apply(self, game: FirstGame) -> None:
        self.begin(game)
