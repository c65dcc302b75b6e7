"""The steps of making a hero of the second edition."""

from functools import partial
from typing import Annotated

from msgspec.structs import replace

from tor_desktop.editions.second import entries, figures, gear, mounts, suiting, traits
from tor_desktop.editions.second.state import MOUNTS, Artefact, Gear, HeldVirtue, Hero, SecondGame, UsefulItem
from tor_desktop.editions.second.tables import Culture
from tor_desktop.rules.adventurers.arming import Use
from tor_desktop.rules.adventurers.hero_builder import BaseBuilder, by_name
from tor_desktop.rules.adventurers.interview import Answers, drawn, drawn_by_merit
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.chance import Dice
from tor_desktop.rules.holdings.shares import owners_of
from tor_desktop.rules.holdings.status import holdings_of
from tor_desktop.rules.names import numbered
from tor_desktop.rules.record import SHORT_LIST, Count, Label, Named, Names, Ranks
from tor_desktop.rules.words import counted, listed

_BEQUESTS = ("heirlooms", "mounts", "holdings")


class Choices(Answers):
    heir_of: Label = ""
    attribute_set: Count = 0
    bonus_attribute: Label = ""
    culture_skill: Label = ""
    major_proficiency: Label = ""
    minor_proficiency: Label = ""
    heritage: Label = ""
    proficiencies: Ranks = {}
    useful_items: Annotated[tuple[UsefulItem, ...], SHORT_LIST] = ()
    virtue_attribute: Label = ""
    virtue_skills: Names = ()
    mount_name: Label = ""
    heirlooms: Names = ()
    holdings: Names = ()
    mounts: Names = ()


def as_heirloom(item: Gear | Artefact) -> Gear | Artefact:
    """A famous item falls asleep again, all but its first quality."""
    if isinstance(item, Artefact):
        return replace(item, known=True, dropped=False)
    qualities = item.rewards + item.dormant
    return replace(item, dropped=False, **({"rewards": qualities[:1], "dormant": qualities[1:]} if item.famous else {}))


class HeroBuilder(BaseBuilder[Choices, Hero]):
    game: SecondGame
    needs_gear = True

    def follow_the_steps(self) -> None:
        self.tables = self.game.tables
        self.forebear = self.game.hero(self.choices.heir_of) if self.choices.heir_of else None
        heir = self.forebear and self.forebear.heir
        self.budget = heir.reserve if heir else self.tables.creation.previous_experience
        self.hero = Hero(id="", number=0, name="New hero", culture="", standard_of_living="", valour=1, wisdom=1)
        self._culture()
        self._training()
        self._calling()
        self.spend_experience()
        self._gear()
        self._useful_items()
        self._reward()
        self._virtue()
        self._mount()
        self._inheritance()
        self.usual_ages = self.culture.ages
        self.usual_names = self.culture.names
        self.choose_arms()
        self.name_and_age(heir.name if heir else "")

    @property
    def culture(self) -> Culture:
        return self.tables.cultures.get(self.hero.culture, Culture(name="No culture yet"))

    def _culture(self) -> None:
        tables = self.tables
        complete = (key for key, culture in tables.cultures.items() if culture.attribute_sets)
        self.choose_culture(complete, self.forebear.culture if self.forebear else "")
        culture = self.culture
        living = self.forebear.standard_of_living if self.forebear else culture.standard_of_living
        self.set(standard_of_living=living, skills=culture.skills)
        if tables.creation.treasure_follows_living:
            self.set(treasure=traits.living_of(tables, self.hero).threshold)
        sets = {str(n): Named(name=" / ".join(map(str, each))) for n, each in enumerate(culture.attribute_sets, 1)}
        known = sets or by_name((str(self.choices.attribute_set),))
        chosen = self.ask_one("attribute_set", "attribute set", known, sets)
        if chosen in sets:
            self.set(**dict(zip(tables.attributes, culture.attribute_sets[int(chosen) - 1], strict=True)))
        points = traits.total_granted(tables, self.hero, lambda e: e.attribute_points)
        attributes = {str(key): attribute for key, attribute in tables.attributes.items()}
        options = None if points else ()
        if chosen := self.ask_one("bonus_attribute", "attribute to raise", attributes, options, self._ranks_under):
            self.set(**{chosen: getattr(self.hero, chosen) + points})

    def _ranks_under(self, attribute: str) -> int:
        return suiting.ranks_under(self.tables, self.hero, attribute)

    def _training(self) -> None:
        """A culture of the group's own that lists no options leaves them all open."""
        tables = self.tables
        culture = self.culture
        rules = self.tables.creation
        self.favour(
            self.ask_one(
                "culture_skill", "favoured skill of the culture", tables.skills, culture.favoured_options or None
            )
        )
        title = f"proficiency at rank {rules.major_proficiency}"
        major = self.ask_one("major_proficiency", title, tables.proficiencies, culture.proficiency_options or None)
        others = (key for key in tables.proficiencies if key != major)
        minor = self.ask_one(
            "minor_proficiency", f"proficiency at rank {rules.minor_proficiency}", tables.proficiencies, others
        )
        ranks = {minor: rules.minor_proficiency, major: rules.major_proficiency}
        features = by_name((*tables.features, *culture.features))
        self.set(
            proficiencies={key: rank for key, rank in ranks.items() if key},
            features=self.ask(
                "features", "distinctive features", features, culture.features or None, most=rules.features
            ),
        )

    def _calling(self) -> None:
        tables = self.tables
        self.choose_calling(tables.creation.calling_skills)
        handed_down = traits.favoured_of(tables, self.forebear) if self.forebear else set()
        options = self.not_favoured(skill for skill in tables.skills if skill in handed_down)
        self.favour(self.ask_one("heritage", "family heritage", tables.skills, options, self.rank))

    def experience_prices(self, ability: str) -> tuple[int, ...]:
        rules = self.tables.creation
        return rules.skill_prices if ability in self.tables.skills else rules.proficiency_prices

    def relies_on(self, type_id: str) -> bool:
        return suiting.is_relied_on(self.tables, self.hero, type_id)

    def why_not(self, type_id: str) -> str:
        tables = self.tables
        kind = self.tables.gear[type_id]
        if type_id in self.culture.forbidden_gear:
            return f"Too large for the {self.culture.name}."
        if traits.living_rank(tables, kind.least_living) > traits.living_rank(tables, self.hero.standard_of_living):
            return f"Only for one who is {tables.living[kind.least_living].name} or better."
        if "weapon" in kind.tags and not kind.proficiency:
            return "A new hero's weapons go with their proficiencies."
        if "weapon" in kind.tags and not self.hero.proficiencies.get(kind.proficiency):
            return f"Needs a rank in {ability_name(tables, kind.proficiency)}."
        return ""

    def use_of(self, type_id: str) -> Use:
        return suiting.use_of(self.tables, type_id)

    def can_bear(self, *type_ids: str) -> bool:
        laden = replace(self.hero, gear=(*self.hero.gear, *(Gear(name=key, type=key) for key in type_ids)))
        return 3 * figures.load(self.tables, laden).total <= 2 * figures.max_endurance(self.tables, laden).total

    def _drawn_gear(self, dice: Dice, options: list[str]) -> list[str]:
        """Of one sort. The hero is always armed and armoured, and has a helm half the time."""
        tables = self.tables
        kind = tables.gear[options[0]]
        if "weapon" in kind.tags:
            light = list(filter(self.can_bear, options))
            if kind.proficiency == self.choices.major_proficiency:
                # The main weapon is not the feeblest of its kind.
                light = sorted(light, key=lambda key: tables.gear[key].damage)[1:] or light
            return drawn(dice, light, 1)
        if "helm" in kind.tags and dice.roll(2) == 1:
            return []
        has_arm = suiting.has_an_arm_free(tables, self.hero)
        shields = [key for key in tables.gear if has_arm and self.use_of(key) == "shield"]
        mail = [key for key in options if self.culture.wears_mail and "mail" in tables.gear[key].tags]
        return self.drawn_defence(dice, options, shields, mail)

    def _gear(self) -> None:
        tables = self.tables
        self.spell_out("gear", tables.gear, "war gear")
        titles = {key: f"weapon for {each.name}" for key, each in tables.proficiencies.items()}
        groups: dict[str, list[str]] = {}
        for key, kind in tables.gear.items():
            worn = next((str(tag) for tag in gear.WORN if tag in kind.tags), "brawling weapon")
            groups.setdefault(titles.get(kind.proficiency, worn), []).append(key)
        for title, keys in groups.items():
            among = {key: tables.gear[key] for key in keys}
            options = [key for key in keys if not self.why_not(key)]
            if self.dice and options and set(keys).isdisjoint(self.choices.gear):
                self.choices = replace(self.choices, gear=(*self.choices.gear, *self._drawn_gear(self.dice, options)))
            chosen = self.ask("gear", title, among, options, optional=True, shares_field=True)
            self.set(gear=(*self.hero.gear, *(Gear(name=tables.gear[key].name, type=key) for key in chosen)))

    def _useful_items(self) -> None:
        slots = figures.useful_item_slots(self.tables, self.hero).total
        items: list[UsefulItem] = []
        for typed in self.choices.useful_items:
            if len(items) >= slots:
                self.misfits.append(f"{typed.name} does not fit: there is room for {counted(slots, 'useful item')}.")
                self.unused.append(typed.name)
            if len(items) < slots or self.lenient:
                items.append(entries.read_useful_item(self.tables, typed, tuple(items)))
        if self.dice:
            helped = {item.skill for item in items}
            skills = (key for key, skill in self.tables.skills.items() if skill.items and key not in helped)
            for skill in drawn_by_merit(self.dice, skills, slots - len(items), self.rank):
                name = drawn(self.dice, self.tables.skills[skill].items, 1)[0]
                items.append(UsefulItem(name=numbered(name, items), skill=skill))
        self.set(useful_items=tuple(items))
        self.choices = replace(self.choices, useful_items=tuple(items))

    def _reward(self) -> None:
        tables = self.tables
        owned = self.hero.gear
        fitting = {
            key: [item.type for item in owned if not gear.misfit(tables, item, key, ())]
            for key, reward in tables.rewards.items()
            if not reward.makes
        }
        if not owned:
            self.missing.append("war gear to bear the reward")
        options = (key for key, items in fitting.items() if items)
        reward = self.ask_one(
            "reward", "reward", tables.rewards, options, lambda key: any(map(self.relies_on, fitting[key]))
        )
        bearers = fitting.get(reward, [item.type for item in owned] if reward else [])
        if len(bearers) == 1 and not self.choices.reward_item:
            self.choices = replace(self.choices, reward_item=bearers[0])
        bearer = self.ask_one("reward_item", "item to bear the reward", tables.gear, bearers, self.relies_on)
        self.set(
            gear=tuple(replace(item, rewards=(reward,)) if reward and item.type == bearer else item for item in owned)
        )

    def _virtue(self) -> None:
        tables = self.tables
        ordinary = (key for key, each in tables.virtues.items() if each.ordinary)
        suits = partial(suiting.is_of_use, tables, self.hero)
        key = self.ask_one("virtue", "virtue", tables.virtues, ordinary, lambda each: suits(tables.virtues[each]))
        virtue = tables.virtues.get(key)
        attributes = {str(each): attribute for each, attribute in tables.attributes.items()}
        lowers = virtue and virtue.effects.chosen_target_number
        title = "attribute for the virtue"
        attribute = self.ask_one("virtue_attribute", title, attributes, None if lowers else (), self._ranks_under)
        held = HeldVirtue(id=key)
        favoured = set(self.hero.favoured)
        options = [
            skill
            for skill in tables.skills
            if virtue and not entries.unfit_choice(tables, self.hero, held, skill, favoured)
        ]
        count = virtue.skill_choices if virtue else 0
        skills = self.ask("virtue_skills", "skills for the virtue", tables.skills, options, most=count, merit=self.rank)
        if virtue:
            chosen = next((each for each in tables.attributes if each == attribute), None)
            self.set(virtues=(replace(held, attribute=chosen, skills=skills),))

    def _mount(self) -> None:
        if self.game.uses(MOUNTS) and self.culture.starting_mount:
            entry = entries.MountEntry(type=self.culture.starting_mount, name=self.choices.mount_name or None)
            self.set(mounts=(entries.read_mount(self.tables, entry, ()),))

    def left_behind(self) -> list[str]:
        open_to_more = (each for each in self.questions if each.field in _BEQUESTS and len(each.chosen) < each.most)
        unclaimed = [(each, [key for key in each.options if key not in each.chosen]) for each in open_to_more]
        return [
            f"Not taken among the {each.title}: {listed(each.among[key].name for key in keys)}."
            for each, keys in unclaimed
            if keys
        ]

    def _inheritance(self) -> None:
        old = self.forebear
        tables = self.tables
        kept: list[Gear | Artefact] = [*old.gear, *old.artefacts] if old else []
        items = {item.name: item for item in kept}
        worthy = [
            name
            for name, item in items.items()
            if isinstance(item, Artefact)
            or ((item.rewards or item.famous) and item.type not in self.culture.forbidden_gear)
        ]
        count = sum(self.budget >= mark for mark in tables.heirs.heirlooms_at)
        count += traits.total_granted(tables, old, lambda e: e.heirlooms) if old else 0
        for name in self.ask("heirlooms", "heirlooms", items, worthy, most=count, optional=True):
            item = replace(as_heirloom(items[name]), name=numbered(name, [*self.hero.gear, *self.hero.artefacts]))
            field = "gear" if isinstance(item, Gear) else "artefacts"
            self.set(**{field: (*getattr(self.hero, field), item)})
        herd = {mount.name: mount for mount in mounts.at_hand(self.game, old)} if old else {}
        for name in self.ask("mounts", "mounts to inherit", herd, most=len(herd), optional=True):
            self.set(mounts=(*self.hero.mounts, replace(herd[name], name=numbered(name, self.hero.mounts), treasure=0)))
        estate = {each.id: each for each in holdings_of(self.game, old) if old.id in owners_of(each)} if old else {}
        self.ask("holdings", "holdings to inherit", estate, most=len(estate), optional=True)
