"""The creation wizard of the first edition."""

from tor_desktop.editions.first import figures, gear, traits
from tor_desktop.editions.first.actions.creation import CreateHero
from tor_desktop.editions.first.hero_builder import Choices, HeroBuilder
from tor_desktop.editions.first.state import FirstGame
from tor_desktop.editions.first.tables import Background, Culture, GearType
from tor_desktop.editions.first.views.cards import described
from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.chance import Dice
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.cells import Card, Page, Row, Tab, Text
from tor_desktop.sheet.forms import Field
from tor_desktop.views.adventurers.creation import BuilderWizard


class CreationWizard(BuilderWizard[FirstGame, HeroBuilder]):
    def fresh(self) -> Action:
        return CreateHero()

    def follow(self, choices: Choices, dice: Dice | None = None) -> HeroBuilder:
        return HeroBuilder(self.before, choices, dice)

    def page(self) -> Page:
        builder = self.builder
        tables = self.before.tables
        held = [key for key in tables.weapon_skills if builder.free_ranks[key]]
        new = [key for key in tables.weapon_skills if key not in held and builder.experience_prices(key)]
        gift = self.asking("higher", "reward", "reward_item", "reward_attribute", "virtue", "virtue_choice", across=4)
        tabs = (
            Tab("Culture", ((self.asking("culture", "blessing", "culture_skill", across=3),),)),
            Tab("Training", ((self.asking("weapon_set", across=1),), (self.asking("specialities", across=3),))),
            Tab(
                "Background",
                (
                    (self.asking("background", across=3),),
                    (self.asking("features", "best_attribute", "second_attribute"),),
                ),
            ),
            Tab("Calling", ((self.asking("calling", "calling_skills", "speciality", across=3),),)),
            self.experience_tab({"Weapon skills": held, "New weapon skills": new}),
            Tab("Gear", ((self.asking("gear"),),)),
            Tab("Gift", ((gift,),)),
        )
        heritage = Field(
            "heritage", "Heroic heritage", "number", self.builder.choices.heritage or None, hint="Experience"
        )
        return self.creation_page("A new hero", tabs, self._sheet_card(), heritage)

    def about(self, thing: object) -> str:
        tables = self.before.tables
        if isinstance(thing, Culture):
            return " ".join(f"{tables.blessings[key].name}: {tables.blessings[key].note}" for key in thing.blessings)
        if isinstance(thing, Background):
            scores = (
                f"{each.name} {score}" for each, score in zip(tables.attributes.values(), thing.attributes, strict=True)
            )
            return dotted(*scores, f"favours {ability_name(tables, thing.skill)}")
        if isinstance(thing, GearType):
            given = ((name, getattr(thing, key)) for key, name in gear.FIGURE_NAMES.items())
            return dotted(
                thing.name,
                *(f"{name} {'G' if name == 'Edge' and n == gear.GANDALF_EDGE else n}" for name, n in given if n),
            )
        return super().about(thing)

    def _sheet_card(self) -> Card:
        tables = self.before.tables
        hero = self.builder.hero
        found = figures.all_figures(tables, hero)
        rows = list[Row]([(Text(described(self.before, hero), "small"),)])
        if hero.background:
            for key, each in tables.attributes.items():
                rows.append(
                    (
                        Text(f"{each.name} {getattr(hero, key)}", "strong"),
                        Text(f"favoured {figures.favoured_attribute(tables, hero, key).total}"),
                    )
                )
            rows.append((Text(f"Endurance {hero.endurance} · Hope {hero.hope} · Fatigue {found['fatigue'].total}"),))
        sections = {
            "Traits": [*traits.invocable(hero), *(traits.virtue_title(tables, held) for held in hero.virtues)],
            "Gear": [
                " + ".join(dict.fromkeys((item.name, *(each.name for each in gear.rewards_on(tables, item)))))
                for item in hero.gear
            ],
        }
        return self.sheet_card(rows, sections)
