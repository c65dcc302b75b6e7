"""The company's own particulars, and its journal."""

from typing import Annotated

from msgspec import Meta

from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.company.titles import LONGEST_STORY
from tor_desktop.rules.corrections import correct
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.phases.parts import open_phase
from tor_desktop.rules.record import Count, Label, Name, Prose, Remark, Year
from tor_desktop.rules.words import because


class EditCompany(Action, tag="edit-company"):
    """Correct the company's name, the year, the purse or the Loremaster's notes."""

    name: Name | None = None
    year: Year | None = None
    treasure: Count | None = None
    loremaster_notes: Prose | None = None
    reason: Remark = ""
    is_correction = True

    def apply(self, game: SharedGame) -> None:
        fields, changes = correct(game.company, self, ("name", "year", "treasure", "loremaster_notes"))
        if not changes:
            return
        game.change_company(**fields)
        if "year" in fields and (phase := open_phase(game)):
            game.change(phase, year=game.company.year)
        game.say(f"The company: {'; '.join(changes)}{because(self.reason)}")


class WriteJournal(Action, tag="write-journal"):
    """Write in the chronicle. `day` is the date within the game year, in any words. It may be `secret`."""

    text: Annotated[str, Meta(min_length=1, max_length=LONGEST_STORY)]
    day: Label = ""
    hero: Name | None = None
    secret: bool = False

    notable = True
    usual_authority = Authority.CHOICE

    def apply(self, game: SharedGame) -> None:
        heroes = [game.hero(self.hero)] if self.hero else []
        game.say(self.sentence, *heroes, secret=self.secret, headline=self.headline, tale=self.text)

    @property
    def headline(self) -> str:
        return ", ".join(filter(None, ("Secret journal" if self.secret else "Journal", self.day)))

    @property
    def sentence(self) -> str:
        return f"{self.headline}: {self.text}"
