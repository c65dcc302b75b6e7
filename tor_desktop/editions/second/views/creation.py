"""The creation wizard, for a new hero or an heir."""

from msgspec.structs import replace

from tor_desktop.editions.second import figures, gear, mounts, traits
from tor_desktop.editions.second.actions.creation import CreateHero
from tor_desktop.editions.second.hero_builder import Choices, HeroBuilder
from tor_desktop.editions.second.state import SecondGame, UsefulItem
from tor_desktop.editions.second.tables import Culture, GearType
from tor_desktop.editions.second.views.hero_forms import short_culture_form
from tor_desktop.editions.second.views.hero_page import described
from tor_desktop.editions.second.views.spending import SLOT
from tor_desktop.rules.action import Action
from tor_desktop.rules.chance import Dice
from tor_desktop.rules.explained import FigureKey
from tor_desktop.rules.names import matches
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.building import asking, card, menu, note
from tor_desktop.sheet.cells import Across, Band, Button, Card, Cell, Page, Row, Tab, Text
from tor_desktop.sheet.commands import Ask, Shuffle
from tor_desktop.sheet.forms import Field, form, options_of
from tor_desktop.views.adventurers.creation import BuilderWizard

ATTRIBUTES = "attributes"


class CreationWizard(BuilderWizard[SecondGame, HeroBuilder]):
    def fresh(self) -> Action:
        return CreateHero(heir_of=self.hero_id)

    def follow(self, choices: Choices, dice: Dice | None = None) -> HeroBuilder:
        return HeroBuilder(self.before, choices, dice)

    def shuffle(self, what: str, dice: Dice) -> None:
        if what == ATTRIBUTES:
            self.put(SLOT, replace(self.choices, attribute_set=dice.roll(len(self.builder.culture.attribute_sets))))
        else:
            super().shuffle(what, dice)

    def page(self) -> Page:
        tabs = [
            Tab("Culture", ((self.asking("culture", across=3),), self._culture_band(), self._unlisted_band())),
            Tab("Training", ((self.asking("culture_skill", "major_proficiency", "minor_proficiency", "features"),),)),
            Tab("Calling", ((self.asking("calling", "calling_skills", "speciality", "heritage", across=3),),)),
            self.experience_tab({"Combat proficiencies": self.before.tables.proficiencies}),
            Tab("Gear", ((self.asking("gear"),), (self._items_card(),))),
            Tab(
                "Gifts",
                ((self.asking("reward", "reward_item", "virtue", "virtue_attribute", "virtue_skills", across=6),),),
            ),
            *(
                [Tab("Inheritance", ((self.asking("heirlooms", "mounts", "holdings", across=2),),))]
                if self.hero_id
                else []
            ),
        ]
        title = f"The heir of {self.builder.forebear.name}" if self.builder.forebear else "A new hero"
        mounted = self.builder.hero.mounts and self.builder.culture.starting_mount
        more = [Field("mount_name", "The mount's name", value=self.builder.choices.mount_name)] if mounted else []
        return self.creation_page(title, tabs, self._sheet_card(), *more)

    def about(self, thing: object) -> str:
        if isinstance(thing, Culture):
            return " ".join(f"{trait.name}: {trait.note}" for trait in traits.cultural_traits(thing))
        if isinstance(thing, GearType):
            given = ((name, getattr(thing, key)) for key, name in gear.FIGURE_NAMES.items() if hasattr(thing, key))
            return dotted(*(f"{name} {value}" for name, value in given if value), thing.note)
        return super().about(thing)

    def _unlisted_band(self) -> Band:
        """The cultures whose figures do not ship."""
        tables = self.before.tables
        ways = []
        for culture in tables.mounts.other_cultures.values():
            if not matches(culture.name, tables.cultures):
                asked = short_culture_form(self.before, culture)
                ways.append(Button(f"{culture.name}…", Ask(asked, at_once=True), style="link"))
        why = note("Their figures are in a book that we do not have. Type them in once, and they join the list.")
        return (card("", [(Across(tuple(ways)),), why]),) if ways and not self.hero_id else ()

    def _culture_band(self) -> Band:
        if not self.builder.choices.culture:
            return ()
        sets = self.asking("attribute_set", "bonus_attribute", across=6)
        roll = Button("Roll a die for it", Shuffle(ATTRIBUTES), style="link")
        return (replace(sets, title="Strength / Heart / Wits", aside=(roll,)),)

    def _items_card(self) -> Card:
        tables = self.before.tables
        items = self.builder.choices.useful_items
        slots = figures.useful_item_slots(tables, self.builder.hero).total
        rows: list[Row] = [
            (
                Text(item.name),
                Text(item.skill and tables.skills[item.skill].name, "muted"),
                self.setting("Remove", "link", useful_items=items[:place] + items[place + 1 :]),
            )
            for place, item in enumerate(items)
        ]
        ways: list[Cell] = [Text(f"{len(items)} of {slots}", "muted")]
        if len(items) < slots:
            ideas = (
                menu(
                    skill.name,
                    (
                        self.setting(name, useful_items=(*items, UsefulItem(name=name, skill=key)))
                        for name in skill.items
                    ),
                )
                for key, skill in tables.skills.items()
            )
            fields = (
                Field(f"useful_items.{len(items)}.name", "Item"),
                Field(
                    f"useful_items.{len(items)}.skill",
                    "Helps with",
                    "choice",
                    next(iter(tables.skills)),
                    options_of(tables.skills),
                ),
            )
            own = form("A useful item", replace(self.choices, useful_items=(*items, UsefulItem(name=""))), *fields)
            ways += [menu("Pick an idea…", ideas, "link"), asking("Your own…", own, slot=SLOT)]
        return card("Useful items", rows, *ways, empty="Each helps with one skill, outside combat.")

    def _sheet_card(self) -> Card:
        tables = self.before.tables
        hero = self.builder.hero
        found = figures.all_figures(tables, hero)
        rows = list[Row]([(Text(described(self.before, hero), "small"),)])
        if self.builder.choices.attribute_set:
            rows += [
                (
                    Text(f"{each.name} {getattr(hero, key)}", "strong"),
                    Text(f"TN {found[figures.TARGET_NUMBERS[key]].total}"),
                )
                for key, each in tables.attributes.items()
            ]
            totals: dict[str, FigureKey] = {
                "Endurance": "max_endurance",
                "Hope": "max_hope",
                "Parry": "parry",
                "Load": "load",
            }
            rows.append((Text(dotted(*(f"{label} {found[key].total}" for label, key in totals.items()))),))
        sections = {
            "Features": [*hero.features, *(traits.virtue_title(tables, held) for held in hero.virtues)],
            "Gear": [" ".join((*gear.reward_names(tables, item.rewards), item.name)) for item in hero.gear],
            "Items": [
                *(item.name for item in hero.useful_items),
                *(item.name for item in hero.artefacts),
                *(mounts.type_of(tables, mount).name for mount in hero.mounts),
            ],
        }
        return self.sheet_card(rows, sections)
