"""The training wizard: each statistic with its odds."""

from msgspec.structs import replace

from tor_desktop.editions.battle import profile
from tor_desktop.editions.battle.actions.training import (
    BOOSTED,
    ROLLED,
    Train,
    attempt_at,
    boost_helps,
    is_at_its_best,
    price_of,
)
from tor_desktop.editions.battle.state import AUTOMATIC, POINTS, TRAINING, BattleGame, Hero
from tor_desktop.editions.battle.tables import STATS, Stat, Tables
from tor_desktop.editions.battle.views import forms
from tor_desktop.rules.dice import percent
from tor_desktop.rules.phases import parts
from tor_desktop.rules.words import spoken, sum_of, sums_of
from tor_desktop.sheet.building import asking, captioned, card, why_not
from tor_desktop.sheet.cells import Across, Button, Cell, Text
from tor_desktop.sheet.commands import Ask
from tor_desktop.sheet.forms import form
from tor_desktop.sheet.pages import Card, Column, Page, Row, Tab
from tor_desktop.sheet.wizard import Wizard


def odds(tables: Tables, hero: Hero, stat: Stat, *, boost: bool) -> str:
    if boost and not boost_helps(tables, hero, stat):
        return "not needed"
    faces = [] if is_at_its_best(tables, hero, stat) else profile.winning_faces(tables, hero, stat, boost=boost)
    return f"{profile.needed(faces)} · {percent(profile.chance_of(faces))}" if faces else "out of reach"


def odds_columns(tables: Tables) -> tuple[Column, ...]:
    plain = sum_of(price_of(tables, boost=False), POINTS)
    boosted = sum_of(price_of(tables, boost=True), POINTS)
    return Column("", 2), Column("Has", 1), Column(f"For {plain}", 4), Column(f"Boosted, for {boosted}", 4)


class TrainingWizard(Wizard[BattleGame]):
    def summary(self, game: BattleGame) -> dict[str, str]:
        hero = game.hero(self.hero_id)
        stats = {spoken(stat): profile.shown(stat, profile.full(hero, stat)) for stat in STATS}
        return stats | {spoken(POINTS): str(hero.training_points)}

    def is_possible(self, game: BattleGame) -> bool:
        """It goes with its period. One that still holds a choice stays, to say that the choice was not taken."""
        had_a_period = parts.open_phase(self.before) or parts.phases_begun(game) > parts.phases_begun(self.before)
        is_over = had_a_period and not parts.open_phase(game)
        return super().is_possible(game) and (self.has_choices() or not is_over)

    def _attempt(self, hero: Hero, stat: Stat, *, boost: bool) -> Cell:
        action = Train(hero=hero.id, stat=stat, boost=boost)
        chances = odds(self.after.tables, hero, stat, boost=boost)
        if boost and not boost_helps(self.after.tables, hero, stat):
            return Text(chances, "muted")
        title = f"{'Boost' if boost else 'Train'} {spoken(stat)}"
        refusal = why_not(self.after, action)
        asked = Ask(form(title, action, forms.OWN_ROLL, verb="Roll", note=f"The die to roll: {chances}."), at_once=True)
        button = Button("Roll…", asked, refusal, "small", name=title)
        return Across((button, Text(chances, "muted" if refusal else "body")))

    def _row(self, hero: Hero, stat: Stat) -> Row:
        row: Row = (Text(spoken(stat), "strong"), Text(profile.shown(stat, profile.full(hero, stat))))
        if deed := attempt_at(self.after, hero, stat):
            result = captioned(Text(deed.text, "strong"), deed.detail)
            row += (result if deed.way == ROLLED else None, result if deed.way == BOOSTED else None)
        else:
            row += (self._attempt(hero, stat, boost=False), self._attempt(hero, stat, boost=True))
        if self.after.uses(AUTOMATIC):
            price = price_of(self.after.tables, automatic=True)
            buy = Train(hero=hero.id, stat=stat, automatic=True)
            row += (self.choice(f"Buy for {price}", buy, stat, name=f"Buy {spoken(stat)}"),)
        return row

    def so_far(self) -> Card:
        """A roll stands at once, so it is not among the choices."""
        chosen = super().so_far()
        deeds = parts.deeds_of(self.before, self.before.hero(self.hero_id), TRAINING)
        made: tuple[Row, ...] = tuple(
            (Text(f"{deed.text} ({deed.detail}), for {sums_of(deed.spent)}."), Text("It stands", "muted"))
            for deed in deeds
        )
        waiting = chosen.rows if self.basket else ()
        return replace(chosen, rows=made + waiting) if made else chosen

    def page(self) -> Page:
        game = self.after
        hero = game.hero(self.hero_id)
        outright = [Column("Outright", 2)] if game.uses(AUTOMATIC) else []
        aside: Cell = Text("Roll over the statistic, or under Shoot. Might cannot help.", "muted")
        if not parts.open_phase(game):
            begin = asking(f"Begin a {game.tables.phases.name}…", forms.training_form(game), "primary", "begin")
            aside = Across((Text(parts.no_phase(game), "warning"), begin))
        rows = (self._row(hero, stat) for stat in STATS)
        columns = (*odds_columns(game.tables), *outright)
        table = card("One attempt at each", rows, aside, columns=columns, ruled=True)
        purse = Text(sum_of(hero.training_points, POINTS), "heading")
        return self.assembled(f"Train {hero.name}", [Tab("Training", ((table,),))], (purse,), rolls=True)
