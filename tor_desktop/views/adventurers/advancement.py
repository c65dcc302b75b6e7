"""The advancement wizard: every price in sight, and what each rank does to the odds."""

from collections.abc import Iterable, Sequence

from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.ranks import ability_name, next_price, rank_of
from tor_desktop.rules.dice import percent
from tor_desktop.rules.game import Played, SharedGame
from tor_desktop.rules.phases import parts
from tor_desktop.rules.record import Named
from tor_desktop.rules.words import spoken, sum_of
from tor_desktop.sheet.building import asking, captioned, card, offer, why_not
from tor_desktop.sheet.cells import Across, Band, Button, Card, Cell, Column, Page, Pips, Row, Tab, Text, Tip
from tor_desktop.sheet.commands import Drop
from tor_desktop.sheet.forms import Field, form
from tor_desktop.views.adventurers.cards import plan_distance
from tor_desktop.views.adventurers.hero_wizard import HeroWizard

STATURE = "stature"
_NEVER_CERTAIN = 99
_RANK_COLUMNS = (Column(weight=1), Column(align="right"), Column(align="right"), Column(align="right"))


class RankWizard(HeroWizard[Played]):
    """The edition says which action buys a rank, and what Valour and Wisdom bring."""

    def raising(self, ability: str) -> Action:
        raise NotImplementedError

    def rank_page(self, fighting: Tab, valour: list[Row], wisdom: list[Row], *above: Band) -> Page:
        tables = self.after.tables
        if not parts.phase_of(self.before, self.hero):
            above += ((self.beginning_card(),),)
        if self.before.hero(self.hero_id).plans:
            above += ((self._plans_card(),),)
        attributes = dict.fromkeys(skill.attribute for skill in tables.skills.values())
        skills = tuple(
            self.ranks_card(spoken(each), (key for key, skill in tables.skills.items() if skill.attribute == each))
            for each in attributes
        )
        stature = (self._stature_card("valour", valour), self._stature_card("wisdom", wisdom))
        tabs = (
            Tab("Skills", (*above, skills)),
            *map(self.needing_a_phase, (fighting, Tab("Valour and Wisdom", (stature,)))),
        )
        points = (self.tally(currency) for currency in self.after.hooks.currencies if currency != "treasure")
        return self.assembled(f"Advance {self.hero.name}", tabs, (*self.passing(parts.ADVANCEMENT), *points))

    def ranks_card(self, title: str, abilities: Iterable[str]) -> Card:
        return card(title, map(self._row, abilities), columns=_RANK_COLUMNS, ruled=True)

    def taken(self, name: str, slot: str = STATURE) -> Button:
        return Button("Undo", Drop(slot), style="small", chosen=True, name=f"Take back {name}")

    def virtue_row(
        self, virtue: Named, action: Action, questions: Sequence[Field], probe: Action, *, chosen: bool
    ) -> Row:
        """`probe` is the action with some answer to its questions, to learn whether it is allowed at all."""
        game = self.without(STATURE)
        name = f"Take {virtue.name}"
        if chosen:
            button = self.taken(virtue.name)
        elif questions:
            asked = form(virtue.name, action, *questions, verb="Take", note=virtue.note)
            button = asking("Take…", asked, "small", STATURE, refusal=why_not(game, probe), name=name)
        else:
            button = offer(game, "Take", action, "small", STATURE, name=name)
        return captioned(Text(virtue.name, "strong"), virtue.note), button

    def _gain(self, game: SharedGame, ability: str) -> tuple[str, Tip | None]:
        """The change in odds that the next rank brings, in short and in full."""
        hero = game.hero(self.hero_id)
        rank = rank_of(game.tables, hero, ability)
        price = next_price(game, hero, ability)
        if price is None:
            return "", None
        target, now = game.hooks.rank_chance(game, hero, ability, rank)
        _, then = game.hooks.rank_chance(game, hero, ability, rank + 1)
        odds = f"{percent(now)} → {percent(then)}"
        title = f"{ability_name(game.tables, ability)} {rank} → {rank + 1}"
        short = f"{min(round(now * 100), _NEVER_CERTAIN)} → {min(round(then * 100), _NEVER_CERTAIN)}%"
        return short, Tip(title, lines=(f"Costs {sum_of(*price)}.", f"Chance at TN {target}: {odds}"))

    def _pips(self, ability: str, tip: Tip | None) -> Pips:
        stored = rank_of(self.before.tables, self.before.hero(self.hero_id), ability)
        now = rank_of(self.after.tables, self.after.hero(self.hero_id), ability)
        return Pips(stored, now - stored, tip)

    def _buying(self, ability: str) -> tuple[str, Tip | None, Across]:
        """The odds, and the buttons. Each rank waits in a slot of its own, since an edition may allow several."""
        name = ability_name(self.after.tables, ability)
        rank = rank_of(self.after.tables, self.hero, ability)
        last = f"{ability} {rank}"
        price = next_price(self.after, self.hero, ability)
        buttons: list[Cell] = [self.taken(name, last)] if last in self.basket else []
        odds, tip = self._gain(self.after, ability)
        more = price and offer(
            self.after,
            str(price[0]),
            self.raising(ability),
            "small",
            f"{ability} {rank + 1}",
            tip=tip,
            name=f"Raise {name}",
        )
        if buttons and (not more or more.refusal):
            odds, tip = self._gain(self.without(last), ability)
        else:
            buttons.append(more or Text("top", "muted"))
        return odds, tip, Across(tuple(buttons))

    def _row(self, ability: str) -> Row:
        odds, tip, buttons = self._buying(ability)
        favoured = ability in self.after.hooks.favoured(self.after, self.hero)
        name = Text(
            ability_name(self.after.tables, ability),
            "strong" if favoured else "body",
            tip,
            mark="star" if favoured else "",
        )
        return name, Text(odds, "small", tip), self._pips(ability, tip), buttons

    def _plans_card(self) -> Card:
        tables = self.after.tables
        rows = []
        for plan in self.before.hero(self.hero_id).plans:
            buy = (
                Text("under Valour and Wisdom", "muted")
                if plan.ability in tables.stature
                else self._buying(plan.ability)[2]
            )
            state = plan_distance(self.after, self.hero, plan) if plan in self.hero.plans else "bought at Finish"
            rows.append(
                (Text(f"{ability_name(tables, plan.ability)} {plan.rank}", "strong"), Text(state, "muted"), buy)
            )
        return card("Saving for", rows)

    def _stature_card(self, ability: str, rows: list[Row]) -> Card:
        game = self.without(STATURE)
        odds, tip = self._gain(game, ability)
        price = next_price(game, game.hero(self.hero_id), ability)
        aside = (
            Text(odds, "small", tip),
            Text(sum_of(*price) if price else "at its highest", tip=tip),
            self._pips(ability, tip),
        )
        return card(
            ability_name(game.tables, ability), rows, *aside, ruled=True, empty="A reward needs war gear to go on."
        )
