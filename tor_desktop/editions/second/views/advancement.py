"""The advancement wizard: every price in sight, and what each rank does to the odds."""

from tor_desktop.editions.second import entries, figures, gear, traits
from tor_desktop.editions.second.actions.advancement import (
    RaiseProficiency,
    RaiseSkill,
    RaiseValour,
    RaiseWisdom,
    currency_for,
    next_price,
)
from tor_desktop.editions.second.state import HeldVirtue
from tor_desktop.editions.second.views.hero_wizard import HeroWizard
from tor_desktop.editions.second.views.item_forms import virtue_fields
from tor_desktop.editions.second.views.story_cards import plan_distance
from tor_desktop.rules.dice import percent
from tor_desktop.rules.phases import parts
from tor_desktop.rules.words import capitalised, sum_of
from tor_desktop.sheet.cells import Across, Band, Card, Cell, Column, Offer, Page, Pips, Row, Tab, Text, Tip
from tor_desktop.sheet.commands import Drop
from tor_desktop.sheet.forms import form
from tor_desktop.sheet.offers import asking, captioned, card, menu, note, offer, why_not

STATURE = "stature"
_RANK_COLUMNS = (Column(weight=1), Column(align="right"), Column(align="right"), Column(align="right"))


class AdvancementWizard(HeroWizard):
    def page(self) -> Page:
        tables = self.after.tables
        top: tuple[Band, ...] = () if parts.phase_of(self.before, self.hero) else ((self.beginning_card(),),)
        top += ((self._plans_card(),),) if self.before.hero(self.hero_id).plans else ()
        skills = tuple(
            card(
                attribute.name,
                (self._row(key) for key, skill in tables.skills.items() if skill.attribute == owner),
                columns=_RANK_COLUMNS,
                ruled=True,
            )
            for owner, attribute in tables.attributes.items()
        )
        ranks = card("Combat proficiencies", map(self._row, tables.proficiencies), columns=_RANK_COLUMNS, ruled=True)
        about = (
            "Paid in adventure points, one rank of each in a phase.",
            "The chances are to hit a foe with no Parry of its own.",
        )
        tabs = (
            Tab("Skills", (*top, skills)),
            Tab("Combat proficiencies", ((ranks, card("How it works", map(note, about))),)),
            Tab("Valour and Wisdom", ((self._valour_card(), self._wisdom_card()),)),
        )
        corner = (*self.passing(parts.ADVANCEMENT), self.tally("skill_points"), self.tally("adventure_points"))
        return self.assembled(f"Advance {self.hero.name}", tabs, corner)

    def _stored_rank(self, ability: str) -> int:
        return figures.rank_of(self.before.tables, self.before.hero(self.hero_id), ability)

    def _gain(self, ability: str) -> tuple[str, Tip | None]:
        """The change in odds that the next rank brings, in short and in full."""
        tables, rank = self.after.tables, self._stored_rank(ability)
        price = next_price(tables, self.before.hero(self.hero_id), ability)
        if price is None:
            return "", None
        now, then = (percent(figures.success_chance(tables, self.hero, ability, each)) for each in (rank, rank + 1))
        target = figures.target_number(tables, self.hero, tables.abilities[ability].attribute).total
        lines = (f"Costs {sum_of(price, currency_for(tables, ability))}.", f"Chance at TN {target}: {now} → {then}")
        return f"{now} → {then}", Tip(f"{tables.abilities[ability].name} {rank} → {rank + 1}", lines=lines)

    def _pips(self, ability: str, tip: Tip | None) -> Pips:
        rank = self._stored_rank(ability)
        return Pips(rank, figures.rank_of(self.after.tables, self.hero, ability) - rank, tip)

    def _buy(self, ability: str) -> Cell:
        tables, name = self.after.tables, self.after.tables.abilities[ability].name
        if ability in self.basket:
            return Offer("Undo", Drop(ability), style="small", chosen=True, name=f"Take back {name}")
        if (price := next_price(tables, self.hero, ability)) is None:
            return Text("top", "muted")
        action = (RaiseSkill if ability in tables.skills else RaiseProficiency)(hero=self.hero_id, skill=ability)
        return offer(self.after, str(price), action, "small", ability, tip=self._gain(ability)[1], name=f"Raise {name}")

    def _row(self, ability: str) -> Row:
        tables, (odds, tip) = self.after.tables, self._gain(ability)
        favoured = ability in traits.favoured_of(tables, self.hero)
        name = Text(
            tables.abilities[ability].name, "strong" if favoured else "body", tip, mark="star" if favoured else ""
        )
        return name, Text(odds, "small", tip), self._pips(ability, tip), self._buy(ability)

    def _plans_card(self) -> Card:
        tables, stored, rows = self.after.tables, self.before.hero(self.hero_id), []
        for plan in stored.plans:
            buy = (
                Text("under Valour and Wisdom", "muted") if plan.ability in tables.stature else self._buy(plan.ability)
            )
            planned = next((each for each in self.hero.plans if each == plan), None)
            state = plan_distance(self.after, self.hero, planned) if planned else "bought at Finish"
            rows.append(
                (Text(f"{traits.ability_name(tables, plan.ability)} {plan.rank}", "strong"), Text(state, "muted"), buy)
            )
        return card("Saving for", rows)

    def _stature_card(self, ability: str, rows: list[Row]) -> Card:
        tables, (odds, tip) = self.after.tables, self._gain(ability)
        price = next_price(tables, self.before.hero(self.hero_id), ability)
        cost = "at its highest" if price is None else sum_of(price, currency_for(tables, ability))
        aside = Text(odds, "small", tip), Text(cost, tip=tip), self._pips(ability, tip)
        return card(tables.abilities[ability].name, rows, *aside, ruled=True, empty="A reward needs war gear to go on.")

    def _taken(self, name: str) -> Offer:
        return Offer("Undo", Drop(STATURE), style="small", chosen=True, name=f"Take back {name}")

    def _valour_card(self) -> Card:
        game, held = self.without(STATURE), self.basket.get(STATURE)
        hero, tables, rows = game.hero(self.hero_id), game.tables, list[Row]()
        chosen = held if isinstance(held, RaiseValour) else None
        for key, reward in tables.rewards.items():
            bearers = [
                item for item in hero.gear if not item.famous and not gear.misfit(tables, item, key, item.rewards)
            ]
            if reward.makes or not hero.gear:
                continue
            ways = [
                offer(game, item.name, RaiseValour(hero=hero.id, reward=key, item=item.name), slot=STATURE)
                for item in bearers
            ]
            button: Cell = Text("no gear for it", "muted")
            if chosen and chosen.reward == key:
                button = Across((Text(f"on {chosen.item}"), self._taken(reward.name)))
            elif ways:
                button = menu("Put it on…", ways, "small", refusal=ways[0].refusal, name=f"Take {reward.name}")
            rows.append((captioned(Text(reward.name, "strong"), capitalised(reward.note)), button))
        for item in (item for item in hero.gear if item.dormant):
            waking = offer(
                game, "Wake it", RaiseValour(hero=hero.id, item=item.name), "small", STATURE, name=f"Wake {item.name}"
            )
            title = Text(f"{gear.reward_names(tables, item.dormant)[0]}, asleep in {item.name}", "strong")
            rows.append((title, self._taken(item.name) if chosen and chosen.item == item.name else waking))
        return self._stature_card("valour", rows)

    def _wisdom_card(self) -> Card:
        game, held = self.without(STATURE), self.basket.get(STATURE)
        hero, tables, rows = game.hero(self.hero_id), game.tables, list[Row]()
        own, favoured = traits.culture_of(tables, hero).virtues, traits.favoured_of(tables, hero)
        for key, virtue in tables.virtues.items():
            if not (virtue.ordinary or key in own):
                continue
            action, name = RaiseWisdom(hero=hero.id, virtue=key), f"Take {virtue.name}"
            skills = [
                each
                for each in tables.skills
                if not entries.unfit_choice(tables, hero, HeldVirtue(id=key), each, favoured)
            ]
            if isinstance(held, RaiseWisdom) and held.virtue == key:
                button = self._taken(virtue.name)
            elif fields := virtue_fields(tables, virtue, skills):
                attribute = next(iter(tables.attributes)) if virtue.effects.chosen_target_number else None
                refusal = why_not(game, RaiseWisdom(hero=hero.id, virtue=key, attribute=attribute))
                asked = form(virtue.name, action, *fields, verb="Take", note=virtue.note)
                button = asking("Take…", asked, "small", STATURE, refusal=refusal, name=name)
            else:
                button = offer(game, "Take", action, "small", STATURE, name=name)
            rows.append((captioned(Text(virtue.name, "strong"), virtue.note), button))
        return self._stature_card("wisdom", rows)
