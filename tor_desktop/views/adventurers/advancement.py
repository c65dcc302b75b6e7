"""The steps of a phase in which ranks are bought: every price in sight, and what each rank does to the odds."""

from collections.abc import Iterable, Sequence

from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.ranks import ability_name, next_price, rank_of
from tor_desktop.rules.company.purse import Pay
from tor_desktop.rules.dice import percent
from tor_desktop.rules.game import Played, SharedGame
from tor_desktop.rules.plans.costs import cost_of, costs_of, ladder_of, title_of
from tor_desktop.rules.record import Named
from tor_desktop.rules.state import Plan
from tor_desktop.rules.words import spoken, sum_of
from tor_desktop.sheet.building import asking, captioned, card, offer, why_not
from tor_desktop.sheet.cells import Across, Button, Cell, Pips, Text, Tip
from tor_desktop.sheet.commands import Drop, ShowTab
from tor_desktop.sheet.forms import Field, form
from tor_desktop.sheet.pages import Band, Card, Column, Row
from tor_desktop.views.adventurers.hero_wizard import HeroWizard
from tor_desktop.views.adventurers.plan import price_text

STATURE = "stature"
# The slot of a phase's one Treasure spend.
SPENDING = "spend"
_MOST_PLANNED = 5
_NEVER_CERTAIN = 99
_RANK_COLUMNS = (Column(weight=1), Column(align="right"), Column(align="right"), Column(align="right"))


class RankWizard(HeroWizard[Played]):
    """The edition says which action buys a rank, and what Valour and Wisdom bring."""

    fighting_title: str

    def raising(self, ability: str) -> Action:
        raise NotImplementedError

    def fighting_bands(self) -> tuple[Band, ...]:
        raise NotImplementedError

    def reward_rows(self) -> list[Row]:
        raise NotImplementedError

    def virtue_rows(self) -> list[Row]:
        raise NotImplementedError

    def skill_bands(self) -> tuple[Band, ...]:
        tables = self.after.tables
        attributes = dict.fromkeys(skill.attribute for skill in tables.skills.values())
        skills = tuple(
            self.ranks_card(spoken(each), (key for key, skill in tables.skills.items() if skill.attribute == each))
            for each in attributes
        )
        return ((self._plans_card(),), skills) if self.before.hero(self.hero_id).plans else (skills,)

    def stature_bands(self) -> tuple[Band, ...]:
        return ((self._stature_card("valour", self.reward_rows()), self._stature_card("wisdom", self.virtue_rows())),)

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

    def _buying_as_planned(self, plan: Plan) -> Cell:
        game = self.after
        if plan.kind == "rank" and plan.ability not in game.tables.stature:
            return self._buying(plan.ability)[2]
        name = f"Buy {title_of(game, plan)}"
        if plan.kind == "goal":
            paying = Pay(hero=self.hero_id, amount=plan.price, reason=plan.name)
            return self.choice("Pay", paying, f"goal {plan.name}", name=name)
        stored = self.before.hero(self.hero_id)
        if not cost_of(self.before, stored, plan).is_spent:
            return Text("comes by itself", "muted")
        if plan.kind == "rank" and not (plan.thing and plan.rank == rank_of(game.tables, stored, plan.ability) + 1):
            return Button("Choose…", ShowTab(STATURE), style="link", name=name)
        slot = STATURE if plan.kind == "rank" else SPENDING
        return self.choice("Buy", game.hooks.purchase_of(game, stored, plan), slot, name=name)

    def _plans_card(self) -> Card:
        """Of each ladder, only the step that comes first."""
        stored = self.before.hero(self.hero_id)
        rows: list[Row] = []
        seen = set[str]()
        for plan, cost in zip(stored.plans, costs_of(self.before, stored), strict=True):
            if ladder_of(plan) not in seen and len(rows) < _MOST_PLANNED:
                title = Text(title_of(self.before, plan), "strong")
                rows.append((title, Text(price_text(cost), "muted"), self._buying_as_planned(plan)))
            seen |= {ladder_of(plan)} - {""}
        return card("Next in the plan", rows)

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
