"""The roll under Shadow, and its table."""

from typing import Annotated

from msgspec import Meta

from tor_desktop.editions.second import figures
from tor_desktop.editions.second.state import CORRUPTION, SecondGame
from tor_desktop.rules.action import Authority
from tor_desktop.rules.adventurers.condition import differences, news_of
from tor_desktop.rules.dice import GANDALF, TypedRoll, worth
from tor_desktop.rules.play.records import Pool, TableAction
from tor_desktop.rules.play.rolling import faces_of, feat_die
from tor_desktop.rules.record import Name, Remark, Score


class RollCorruption(TableAction, tag="roll-corruption"):
    """Roll the Feat die under the hero's Shadow, and suffer that row of the table; or `skip` a roll that is offered."""

    hero: Name
    roll: TypedRoll | None = None
    skip: bool = False

    module = CORRUPTION
    loremasters_fields = ("roll", "skip")
    usual_authority = Authority.SHEET

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        due = list(game.company.play.corruption_due)
        if hero.id in due:
            due.remove(hero.id)
        game.change_play(corruption_due=tuple(due))
        if self.skip:
            game.say(f"{hero.name} was spared the roll under Shadow.", hero)
            return
        shadow = figures.shadow_score(game.tables, hero).total
        if not (throw := feat_die(game, Pool(what=f"Corruption at Shadow {shadow}", hero=hero.id), self.roll)):
            return
        told = f"{hero.name} rolled under Shadow {shadow} ({faces_of(throw)})"
        if throw.face == GANDALF or worth(throw.face) > shadow:
            game.say(f"{told}: no corruption.", hero)
            return
        row = game.tables.corruption[str(worth(throw.face))]
        after = game.change(hero, hope=max(0, hero.hope - row.hope), fatigue=hero.fatigue + row.fatigue)
        costs = "".join(f" {each}." for each in differences(hero, after, "hope", "fatigue"))
        game.say(f"{told}: {row.name}. {row.note}{costs}{news_of(game, hero)}", hero)


class SetCorruption(TableAction, tag="set-corruption"):
    """Rewrite a `row` of the corruption table, 0 being the Eye, with the `hope` lost and the `fatigue` gained."""

    row: Annotated[int, Meta(ge=0, le=10)]
    name: Name
    note: Remark = ""
    hope: Score = 0
    fatigue: Score = 0

    module = CORRUPTION

    def apply(self, game: SecondGame) -> None:
        own = game.company.house_rules
        row = {key: getattr(self, key) for key in ("name", "note", "hope", "fatigue")}
        game.change_company(house_rules=own | {"corruption": own.get("corruption", {}) | {str(self.row): row}})
        game.say(f"Row {self.row} of the corruption table is now {self.name}.")
