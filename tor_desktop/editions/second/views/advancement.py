"""What is bought in a phase of the second edition: proficiencies, rewards and virtues."""

from msgspec.structs import replace

from tor_desktop.editions.second import entries, gear, traits
from tor_desktop.editions.second.actions.advancement import RaiseProficiency, RaiseSkill, RaiseValour, RaiseWisdom
from tor_desktop.editions.second.state import UNTOLD, HeldVirtue, SecondGame
from tor_desktop.editions.second.views.hero_wizard import SecondWizard
from tor_desktop.editions.second.views.item_forms import virtue_fields
from tor_desktop.rules.action import Action
from tor_desktop.rules.words import capitalised
from tor_desktop.sheet.building import captioned, card, menu, note, offer
from tor_desktop.sheet.cells import Across, Cell, Text
from tor_desktop.sheet.pages import Band, Row
from tor_desktop.views.adventurers.advancement import STATURE, RankWizard


class Advancing(SecondWizard, RankWizard[SecondGame]):
    fighting_title = "Combat"

    def fighting_bands(self) -> tuple[Band, ...]:
        ranks = self.ranks_card("Combat proficiencies", self.after.tables.proficiencies)
        about = (
            "Paid in adventure points, one rank of each in a phase.",
            "The chances are to hit a foe with no Parry of its own.",
        )
        return ((ranks, card("How it works", map(note, about))),)

    def raising(self, ability: str) -> Action:
        return (RaiseSkill if ability in self.after.tables.skills else RaiseProficiency)(
            hero=self.hero_id, skill=ability
        )

    def reward_rows(self) -> list[Row]:
        game = self.without(STATURE)
        held = self.basket.get(STATURE)
        hero = game.hero(self.hero_id)
        tables = game.tables
        rows: list[Row] = []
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
                button = Across((Text(f"on {chosen.item}"), self.taken(reward.name)))
            elif ways:
                button = menu("Put it on…", ways, "small", refusal=ways[0].refusal, name=f"Take {reward.name}")
            rows.append((captioned(Text(reward.name, "strong"), capitalised(reward.note)), button))
        for item in (item for item in hero.gear if item.dormant):
            waking = offer(
                game, "Wake it", RaiseValour(hero=hero.id, item=item.name), "small", STATURE, name=f"Wake {item.name}"
            )
            quality = "The next quality" if UNTOLD in item.dormant else gear.reward_names(tables, item.dormant)[0]
            title = Text(f"{quality}, asleep in {item.name}", "strong")
            rows.append((title, self.taken(item.name) if chosen and chosen.item == item.name else waking))
        return rows

    def virtue_rows(self) -> list[Row]:
        game = self.without(STATURE)
        held = self.basket.get(STATURE)
        hero = game.hero(self.hero_id)
        tables = game.tables
        rows: list[Row] = []
        own = traits.culture_of(tables, hero).virtues
        favoured = traits.favoured_of(tables, hero)
        for key, virtue in tables.virtues.items():
            if not (virtue.ordinary or key in own):
                continue
            action = RaiseWisdom(hero=hero.id, virtue=key)
            skills = [
                each
                for each in tables.skills
                if not entries.unfit_choice(tables, hero, HeldVirtue(id=key), each, favoured)
            ]
            probe = replace(
                action, attribute=next(iter(tables.attributes)) if virtue.effects.chosen_target_number else None
            )
            chosen = isinstance(held, RaiseWisdom) and held.virtue == key
            questions = [replace(each, required=True) for each in virtue_fields(tables, virtue, skills)]
            rows.append(self.virtue_row(virtue, action, questions, probe, chosen=chosen))
        return rows
