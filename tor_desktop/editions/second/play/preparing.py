"""Scenes that are written ahead."""

from collections.abc import Mapping
from typing import ClassVar

from tor_desktop.editions.second.play.combat import BeginFight
from tor_desktop.editions.second.play.councils import BeginCouncil
from tor_desktop.editions.second.play.endeavours import BeginEndeavour
from tor_desktop.editions.second.play.fight import Fight
from tor_desktop.editions.second.play.journeys import BeginJourney
from tor_desktop.editions.second.play.records import Council, Endeavour, Journey
from tor_desktop.editions.second.state import SecondGame
from tor_desktop.rules.action import Action
from tor_desktop.rules.play.onset import Host
from tor_desktop.rules.play.preparing import BeginningPrepared, Preparing, as_the_beginning, joining, prepare
from tor_desktop.rules.record import Label, Name, Remark


class PrepareCouncil(BeginCouncil, tag="prepare-council"):
    """Write a council ahead, in secret, with the fields of begin-council.

    It is kept under a `title`, with your `notes`, and may be one that `replaces` another.
    """

    title: Label = ""
    notes: Remark = ""
    replaces: Name | None = None

    def steps(self) -> list[Action]:
        return [as_the_beginning(self, BeginCouncil)]

    def apply(self, game: SecondGame) -> None:
        prepare(game, Council, self)


class PrepareEndeavour(BeginEndeavour, tag="prepare-endeavour"):
    """Write an endeavour ahead, in secret, with the fields of begin-endeavour.

    It is kept under a `title`, with your `notes`, and may be one that `replaces` another.
    """

    title: Label = ""
    notes: Remark = ""
    replaces: Name | None = None

    def steps(self) -> list[Action]:
        return [as_the_beginning(self, BeginEndeavour)]

    def apply(self, game: SecondGame) -> None:
        prepare(game, Endeavour, self)


class PrepareJourney(BeginJourney, tag="prepare-journey"):
    """Write a journey ahead, in secret, with the fields of begin-journey.

    It is kept under a `title`, with your `notes`, and may be one that `replaces` another.
    """

    title: Label = ""
    notes: Remark = ""
    replaces: Name | None = None

    def steps(self) -> list[Action]:
        return [as_the_beginning(self, BeginJourney)]

    def apply(self, game: SecondGame) -> None:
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

    def apply(self, game: SecondGame) -> None:
        prepare(game, Fight, self)


class BeginPrepared(BeginningPrepared, tag="begin-prepared"):
    """Begin a scene that was prepared, by its `title`. A secret person or place that it names is revealed."""

    kinds: ClassVar[Mapping[str, type[Preparing]]] = {
        Council.kind: PrepareCouncil,
        Endeavour.kind: PrepareEndeavour,
        Journey.kind: PrepareJourney,
        Fight.kind: PrepareFight,
    }

    def apply(self, game: SecondGame) -> None:
        self.begin(game)
