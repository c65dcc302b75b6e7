"""The creation wizard, for a new hero or an heir. The sheet fills in beside the choices."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from tor_desktop.editions.second import figures, gear, mounts, traits
from tor_desktop.editions.second.actions.creation import CreateHero
from tor_desktop.editions.second.creation.choices import Choices, Question, toggled
from tor_desktop.editions.second.creation.recipe import Recipe
from tor_desktop.editions.second.state import SecondGame, UsefulItem
from tor_desktop.editions.second.tables import Calling, Culture, GearType
from tor_desktop.editions.second.views.hero_page import who_is
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import Dice, Line
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import capitalised, dotted, listed
from tor_desktop.sheet.cells import Across, Band, Card, Cell, Column, Input, Offer, Page, Pips, Row, Tab, Text
from tor_desktop.sheet.commands import Do, Shuffle
from tor_desktop.sheet.forms import Field, form, options_of, plain_options
from tor_desktop.sheet.offers import Style, asking, card, heading, menu, note, saying
from tor_desktop.sheet.wizard import Wizard

SLOT = "hero"
SURPRISE = "surprise"
ATTRIBUTES = "attributes"


class CreationWizard(Wizard):
    """Its one action is unfinished until the end, so it is pruned to what fits instead of being run."""

    before: SecondGame

    def __init__(self, game: SecondGame, hero: str) -> None:
        super().__init__(game, hero)
        self.put(SLOT, CreateHero(heir_of=hero))

    def try_out(self, slot: str, action: Action) -> list[Line]:
        assert isinstance(action, Choices)
        if misfits := Recipe(self.before, action).misfits:
            raise Refusal(" ".join(misfits))
        return []

    def put(self, slot: str, action: Action) -> None:
        assert isinstance(action, Choices)
        self.recipe = Recipe(self.before, action)
        self.basket = {SLOT: self.recipe.choices}
        self.notices = [f"Taken back. {misfit}" for misfit in self.recipe.misfits]

    def rebase(self, game: SecondGame) -> None:
        self.before = self.after = game
        try:
            self.put(SLOT, self.choices)
        except Refusal as refusal:
            self.put(SLOT, CreateHero(heir_of=self.hero_id))
            self.notices = [f"The campaign has changed, so the choices start again. {refusal.message}"]

    def shuffle(self, what: str, dice: Dice) -> None:
        if what == ATTRIBUTES:
            self.put(SLOT, replace(self.choices, attribute_set=dice.roll(len(self.recipe.culture.attribute_sets))))
        else:
            # Fills in what is missing; once nothing is, it starts afresh.
            start = self.choices if self.recipe.missing else CreateHero(heir_of=self.hero_id)
            self.put(SLOT, Recipe(self.before, start, dice).choices)

    def actions(self) -> tuple[Action, ...]:
        if self.recipe.missing:
            raise Refusal(f"Still to choose: {listed(self.recipe.missing)}.")
        return super().actions()

    @property
    def choices(self) -> Choices:
        return self.recipe.choices

    def page(self) -> Page:
        tabs = [
            Tab("Culture", ((self._asking("culture", across=3),), self._culture_band())),
            Tab("Training", ((self._asking("culture_skill", "major_proficiency", "minor_proficiency", "features"),),)),
            Tab("Calling", ((self._asking("calling", "calling_skills", "speciality", "heritage", across=3),),)),
            Tab("Experience", self._experience_bands()),
            Tab("Gear", ((self._asking("gear"),), (self._items_card(),))),
            Tab(
                "Gifts",
                ((self._asking("reward", "reward_item", "virtue", "virtue_attribute", "virtue_skills", across=6),),),
            ),
            *(
                [Tab("Inheritance", ((self._asking("heirlooms", "mounts", "holdings", across=2),),))]
                if self.hero_id
                else []
            ),
            Tab("Name", ((self._name_card(),), (self._review_card(),))),
        ]
        title = f"The heir of {self.recipe.forebear.name}" if self.recipe.forebear else "A new hero"
        surprise = Offer(
            "Surprise me", Shuffle(SURPRISE), tip=saying("Draws whatever is still to choose, by the rules.")
        )
        left = Across(
            (
                Text(str(self.recipe.budget - self.recipe.spent), "big"),
                Text(f"of {self.recipe.budget} previous experience left"),
            )
        )
        return Page(
            title, Text("Nothing changes until Finish", "muted"), tuple(tabs), (left, surprise), (self._sheet_card(),)
        )

    def _setting(self, label: str, style: Style = "small", **fields: Any) -> Offer:
        return Offer(label, Do((replace(self.choices, **fields),), SLOT), style=style)

    def _pick(self, question: Question, key: str) -> Offer:
        thing = question.among[key]
        command = Do((toggled(self.choices, question, key),), SLOT)
        refusal = "" if key in question.options else self.recipe.why_not(key)
        name = f"{capitalised(question.title)}: {thing.name}"
        return Offer(
            thing.name,
            None if refusal else command,
            refusal,
            "pick",
            key in question.chosen,
            saying(self._about(thing)),
            name,
        )

    def _about(self, thing: object) -> str:
        if isinstance(thing, Culture):
            return " ".join(f"{trait.name}: {trait.note}" for trait in traits.cultural_traits(thing))
        if isinstance(thing, Calling):
            return dotted(
                listed(self.before.tables.skills[skill].name for skill in thing.skills),
                thing.feature,
                thing.shadow_path,
            )
        if isinstance(thing, GearType):
            given = ((name, getattr(thing, key)) for key, name in gear.FIGURE_NAMES.items() if hasattr(thing, key))
            return dotted(*(f"{name} {value}" for name, value in given if value), thing.note)
        return str(getattr(thing, "note", ""))

    def _question_rows(self, question: Question, across: int) -> list[Row]:
        keys = list(question.among if question.field == "gear" else question.options)
        count = "" if question.most == 1 else f": {'' if question.least else 'up to '}{question.most}"
        rows = [heading(capitalised(question.title) + count)]
        rows += [
            tuple(self._pick(question, key) for key in keys[start : start + across])
            for start in range(0, len(keys), across)
        ]
        rows += [(Text(about, "small"),) for key in question.chosen if (about := self._about(question.among[key]))]
        # A lone button would run across the whole card.
        return [(*each, None) if len(each) == 1 and isinstance(each[0], Offer) else each for each in rows]

    def _asking(self, *fields: str, across: int = 4) -> Card:
        asked = (question for question in self.recipe.questions if question.field in fields and question.options)
        rows = [each for question in asked for each in self._question_rows(question, across)]
        return card("", rows, columns=(Column(weight=1),) * across, empty="Nothing to choose here yet.")

    def _culture_band(self) -> Band:
        if not self.choices.culture:
            return ()
        sets = self._asking("attribute_set", "bonus_attribute", across=6)
        roll = Offer("Roll a die for it", Shuffle(ATTRIBUTES), style="link")
        return (replace(sets, title="Strength / Heart / Wits", aside=(roll,)),)

    def _experience_row(self, key: str) -> Row:
        recipe, tables = self.recipe, self.before.tables
        field, name = "skills" if key in tables.skills else "proficiencies", tables.abilities[key].name
        free, rank, price = recipe.free_ranks[key], figures.rank_of(tables, recipe.hero, key), recipe.next_price(key)

        def to_rank(new: int) -> Do:
            return Do((replace(self.choices, **{field: getattr(self.choices, field) | {key: new}}),), SLOT)

        refusal = (
            ""
            if recipe.can_buy(key)
            else "A new hero goes no higher."
            if price is None
            else f"It costs {price}; {recipe.budget - recipe.spent} left."
        )
        more = Offer(
            str(price or "top"), None if refusal else to_rank(rank + 1), refusal, "small", name=f"Raise {name}"
        )
        back = Offer(
            "−",
            to_rank(rank - 1) if rank > free else None,
            "" if rank > free else "No rank was bought.",
            "link",
            name=f"Lower {name}",
        )
        favoured = key in recipe.hero.favoured
        return (
            Text(name, "strong" if favoured else "body", mark="star" if favoured else ""),
            Pips(free, rank - free),
            Across((back, more)),
        )

    def _experience_bands(self) -> tuple[Band, ...]:
        tables = self.before.tables
        cards = [
            card(
                attribute.name,
                (self._experience_row(key) for key, skill in tables.skills.items() if skill.attribute == owner),
            )
            for owner, attribute in tables.attributes.items()
        ]
        cards.append(card("Combat proficiencies", map(self._experience_row, tables.proficiencies)))
        return tuple(cards[:2]), tuple(cards[2:])

    def _items_card(self) -> Card:
        tables, items = self.before.tables, self.choices.useful_items
        slots = figures.useful_item_slots(tables, self.recipe.hero).total
        rows: list[Row] = [
            (
                Text(item.name),
                Text(item.skill and tables.skills[item.skill].name, "muted"),
                self._setting("Remove", "link", useful_items=items[:place] + items[place + 1 :]),
            )
            for place, item in enumerate(items)
        ]
        ways: list[Cell] = [Text(f"{len(items)} of {slots}", "muted")]
        if len(items) < slots:
            ideas = (
                menu(
                    skill.name,
                    (
                        self._setting(name, useful_items=(*items, UsefulItem(name=name, skill=key)))
                        for name in skill.items
                    ),
                )
                for key, skill in tables.skills.items()
            )
            fields = (
                Field(f"useful_items.{len(items)}.name", "Item"),
                Field(
                    f"useful_items.{len(items)}.skill",
                    "Gives 1d to",
                    "choice",
                    next(iter(tables.skills)),
                    options_of(tables.skills),
                ),
            )
            own = form("A useful item", replace(self.choices, useful_items=(*items, UsefulItem(name=""))), *fields)
            ways += [menu("Pick an idea…", ideas, "link"), asking("Your own…", own, slot=SLOT)]
        return card("Useful items", rows, *ways, empty="Each gives 1d to one skill, outside combat.")

    def _name_card(self) -> Card:
        choices, culture = self.choices, self.recipe.culture
        fields = [
            Field("name", "Name", "suggest", choices.name, plain_options(culture.names)),
            Field("age", "Age", "number", choices.age or None, hint=f"Mostly {culture.ages[0]} to {culture.ages[1]}"),
            Field("player", "Player", value=choices.player),
            *(
                [Field("mount_name", "The mount's name", value=choices.mount_name)]
                if self.recipe.hero.mounts and culture.starting_mount
                else []
            ),
            Field("portrait", "Portrait", "picture", choices.portrait),
        ]
        rows: list[Row] = [(Text(field.label), Input(field, choices, "boxed", SLOT)) for field in fields]
        return card("Who they are", rows, columns=(Column(), Column(weight=1)))

    def _review_card(self) -> Card:
        recipe = self.recipe
        unspent = (
            f"{recipe.budget - recipe.spent} previous experience is unspent, and would be lost."
            if recipe.spent < recipe.budget
            else ""
        )
        refusal = None if recipe.missing else self.before.refusal_of(self.choices)
        problems = (
            f"Still to choose: {listed(recipe.missing)}." if recipe.missing else "",
            refusal.message if refusal else "",
        )
        rows: list[Row] = [(Text(each, "warning"),) for each in problems if each] or [
            (Text("Ready: Finish adds the hero.", mark="done"),)
        ]
        return card("Review", [*rows, *(note(each) for each in (unspent, recipe.unusual_age()) if each)])

    def _sheet_card(self) -> Card:
        game, hero = self.before, self.recipe.hero
        tables = game.tables
        if not hero.culture:
            return card(hero.name, [note("The sheet fills in here as you choose.")])
        found, favoured = figures.all_figures(tables, hero), traits.favoured_of(tables, hero)
        rows: list[Row] = [(Text(who_is(game, hero), "small"),)]
        if self.choices.attribute_set:
            rows += [
                (Text(f"{each.name} {getattr(hero, key)}", "strong"), Text(f"TN {found[f'{key}_tn'].total}"))
                for key, each in tables.attributes.items()
            ]
            totals = {"Endurance": "max_endurance", "Hope": "max_hope", "Parry": "parry", "Load": "load"}
            rows.append((Text(dotted(*(f"{label} {found[key].total}" for label, key in totals.items()))),))

        def ranks(table: dict[str, int], wanted: Callable[[str], bool]) -> str:
            return ", ".join(
                f"{each.name}\u00a0{table.get(key, 0)}" for key, each in tables.abilities.items() if wanted(key)
            )

        sections = {
            "Favoured": ranks(hero.skills, lambda key: key in favoured),
            "Skills": ranks(hero.skills, lambda key: bool(hero.skills.get(key)) and key not in favoured),
            "Combat": ranks(hero.proficiencies, lambda key: bool(hero.proficiencies.get(key))),
            "Features": ", ".join((*hero.features, *(traits.virtue_title(tables, held) for held in hero.virtues))),
            "Gear": ", ".join(" ".join((*gear.reward_names(tables, item.rewards), item.name)) for item in hero.gear),
            "Items": ", ".join((*(item.name for item in hero.useful_items), *(item.name for item in hero.artefacts))),
            "Mounts": ", ".join(mounts.type_of(tables, mount).name for mount in hero.mounts),
        }
        rows += [
            each
            for title, text in sections.items()
            if text
            for each in ((Text(title, "column"),), (Text(text, "small"),))
        ]
        return card(hero.name, rows)
