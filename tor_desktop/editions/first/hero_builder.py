"""The steps of making a hero of the first edition."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tor_desktop.editions.first import figures, gear, suiting, traits, virtues
from tor_desktop.editions.first.state import FirstGame, HeldVirtue, Hero
from tor_desktop.editions.first.tables import Background, Culture, GearType, OnGain, Tables, WeaponSet
from tor_desktop.rules.adventurers.arming import Use
from tor_desktop.rules.adventurers.hero_builder import BaseBuilder, by_name
from tor_desktop.rules.adventurers.interview import Answers, drawn
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.chance import Dice
from tor_desktop.rules.names import HasName, matches, row
from tor_desktop.rules.record import Count, Label, Named, Names, Ranks, swapped
from tor_desktop.rules.state import WarGear


class Choices(Answers):
    blessing: Label = ""
    culture_skill: Label = ""
    weapon_set: Count = 0
    specialities: Names = ()
    background: Label = ""
    best_attribute: Label = ""
    second_attribute: Label = ""
    weapon_skills: Ranks = {}
    higher: Label = ""
    reward_attribute: Label = ""
    virtue_choice: Label = ""
    # Experience handed down by a hero who has left play.
    heritage: Count = 0


def weapon_set_name(tables: Tables, weapons: WeaponSet) -> str:
    return ", ".join(
        f"{ability_name(tables, key)} {rank}{' (favoured)' if key in weapons.favoured else ''}"
        for key, rank in weapons.ranks.items()
    )


class HeroBuilder(BaseBuilder[Choices, Hero]):
    game: FirstGame

    def follow_the_steps(self) -> None:
        self.tables = self.game.tables
        self.hero = Hero(id="", number=0, name="New hero", culture="", standard_of_living="", valour=1, wisdom=1)
        self.set(experience=self.choices.heritage, total_experience=self.choices.heritage)
        self._culture()
        self._background()
        self.choose_calling(self.tables.creation.calling_skills)
        self.spend_experience()
        self._gear()
        self._gift()
        self.choose_arms()
        self.name_and_age()

    @property
    def culture(self) -> Culture:
        return self.tables.cultures.get(self.hero.culture, Culture(name="No culture yet"))

    def _settled(self, field: str, title: str, among: Mapping[str, HasName], options: Sequence[str]) -> str:
        """A question with one option needs no asking."""
        if len(options) == 1:
            self.choices = replace(self.choices, **{field: ""})
            return options[0]
        return self.ask_one(field, title, among, options)

    def _culture(self) -> None:
        tables = self.tables
        complete = (key for key, culture in tables.cultures.items() if traits.backgrounds_of(tables, culture))
        self.choose_culture(complete)
        culture = self.culture
        self.budget = culture.previous_experience
        self.usual_ages = culture.ages
        self.usual_names = culture.names
        self.set(standard_of_living=culture.standard_of_living, skills=culture.skills)
        self.set(blessing=self._settled("blessing", "blessing", tables.blessings, culture.blessings))
        self.favour(
            self._settled("culture_skill", "favoured skill of the culture", tables.skills, culture.favoured_options)
        )
        sets = {str(n): Named(name=weapon_set_name(tables, each)) for n, each in enumerate(culture.weapon_sets, 1)}
        chosen = self.ask_one("weapon_set", "weapon skills", sets or by_name([str(self.choices.weapon_set)]), sets)
        # A culture of the group's own may have none, and then an overruled choice gives nothing.
        if chosen in sets:
            weapons = culture.weapon_sets[int(chosen) - 1]
            self.set(weapon_skills=weapons.ranks)
            self.favour(*weapons.favoured)
        known = by_name(name for each in tables.cultures.values() for name in each.specialities)
        self.set(
            specialities=self.ask(
                "specialities", "specialities", known, culture.specialities, most=tables.creation.specialities
            )
        )

    def _background(self) -> None:
        tables = self.tables
        own = traits.backgrounds_of(self.tables, self.culture)
        every = {key: each for culture in tables.cultures.values() for key, each in culture.backgrounds.items()} | own
        self.set(background=self.ask_one("background", "background", every, own))
        background = every.get(self.hero.background, Background(name="None"))
        self.set(**dict(zip(tables.attributes, background.attributes, strict=True)))
        self.favour(background.skill)
        known = by_name(name for each in every.values() for name in each.features)
        self.set(
            features=self.ask(
                "features", "distinctive features", known, background.features, most=tables.creation.features
            )
        )
        most, middle, least = tables.creation.favoured_bonuses
        best = self.ask_one("best_attribute", f"favoured attribute at +{most}", tables.attributes)
        others = [key for key in tables.attributes if key != best]
        second = self.ask_one("second_attribute", f"favoured attribute at +{middle}", tables.attributes, others)
        self.set(favoured_bonus={key: {best: most, second: middle}.get(key, least) for key in tables.attributes})

    def experience_prices(self, ability: str) -> tuple[int, ...]:
        rules = self.tables.creation
        culture = self.culture
        if ability in self.tables.skills:
            return rules.skill_prices[: culture.highest_new_skill]
        closed = ability in culture.forbidden_gear or (
            traits.is_cultural(self.tables, ability) and not self.free_ranks[ability]
        )
        group = row(self.tables.gear, ability, GearType).group
        closed = closed or bool(self.free_ranks.get(group) and not self.free_ranks[ability])
        return () if closed else rules.weapon_prices[: culture.highest_new_weapon_skill]

    def relies_on(self, type_id: str) -> bool:
        return suiting.is_relied_on(self.tables, self.hero, type_id)

    def why_not(self, type_id: str) -> str:
        return f"Too large for the {self.culture.name}." if type_id in self.culture.forbidden_gear else ""

    def _gear(self) -> None:
        """A random hero takes a weapon for each skill, and nothing that would make them Weary."""
        tables = self.tables
        self.spell_out("gear", tables.gear, "war gear")
        for tag in ("weapon", *gear.WORN):
            among = {key: kind for key, kind in tables.gear.items() if tag in kind.tags}
            options = [key for key in among if not self.why_not(key)]
            if self.dice and among.keys().isdisjoint(self.choices.gear):
                self.choices = replace(
                    self.choices, gear=(*self.choices.gear, *self._drawn_gear(self.dice, tag, options))
                )
            title, most = ("weapons", len(among)) if tag == "weapon" else (tag.removesuffix("s"), 1)
            chosen = self.ask("gear", title, among, options, most=most, optional=True, shares_field=True)
            self.set(gear=(*self.hero.gear, *(WarGear(name=among[key].name, type=key) for key in chosen)))

    def _drawn_gear(self, dice: Dice, tag: str, options: list[str]) -> list[str]:
        tables = self.tables
        hero = self.hero
        if tag == "weapon":
            skilled = (
                [key for key in options if skill in (key, tables.gear[key].group)] for skill in hero.weapon_skills
            )
            return list(dict.fromkeys(key for keys in skilled for key in drawn(dice, keys, 1)))
        if tag == "headgear" and dice.roll(2) == 1:
            return []
        has_arm = suiting.has_an_arm_free(tables, hero)
        shields = [key for key in tables.gear if has_arm and self.use_of(key) == "shield"]
        mail = [key for key in options if self.culture.wears_mail and "mail" in tables.gear[key].tags]
        return self.drawn_defence(dice, options, shields, mail)

    def use_of(self, type_id: str) -> Use:
        return suiting.use_of(self.tables, type_id)

    def can_bear(self, *type_ids: str) -> bool:
        tables = self.tables
        if not any(tables.gear[key].encumbrance for key in type_ids):
            return True
        laden = replace(self.hero, gear=(*self.hero.gear, *(WarGear(name=key, type=key) for key in type_ids)))
        return 3 * figures.fatigue(tables, laden).total <= 2 * figures.max_endurance(tables, laden).total

    def _gift(self) -> None:
        """The higher of Valour and Wisdom brings a reward or a virtue."""
        tables = self.tables
        higher = self.ask_one(
            "higher", f"Valour or Wisdom to start at {tables.creation.higher_stature}", tables.stature
        )
        self.set(**({higher: tables.creation.higher_stature} if higher else {}))
        self._reward(wanted=higher == "valour")
        self._virtue(wanted=higher == "wisdom")

    def _bearers(self) -> dict[str, list[str]]:
        """For each reward that the hero may take: the types of gear that could bear it."""
        tables = self.tables
        bearers = {}
        for key, reward in tables.rewards.items():
            if virtues.reward_misfit(tables, self.hero, key):
                continue
            if reward.quality:
                bearers[key] = [item.type for item in self.hero.gear if gear.suits(tables, reward, item.type)]
            else:
                bearers[key] = virtues.types_for(tables, self.hero, key)
        return bearers

    def _draw_reward(self, dice: Dice, bearers: dict[str, list[str]]) -> None:
        """One on gear that the hero relies on, and that does not make them Weary."""
        owned = {item.type for item in self.hero.gear}
        light = [(key, each) for key in bearers for each in bearers[key] if each in owned or self.can_bear(each)]
        handy = [(key, each) for key, each in light if self.relies_on(each)]
        for key, bearer in drawn(dice, handy, 1):
            self.choices = replace(self.choices, reward=key, reward_item=bearer)

    def _reward(self, *, wanted: bool) -> None:
        tables = self.tables
        hero = self.hero
        bearers = self._bearers() if wanted else {}
        if self.dice and wanted and not self.choices.reward:
            self._draw_reward(self.dice, bearers)
        key = self.ask_one("reward", "reward", tables.rewards, (key for key, types in bearers.items() if types))
        bearer = self._settled("reward_item", "item to bear the reward", tables.gear, bearers.get(key, []))
        gain = tables.rewards[key].on_gain if key else OnGain()
        attribute = self.ask_one(
            "reward_attribute", "attribute for the reward", tables.attributes, None if gain.attribute else ()
        )
        if not (key and bearer):
            return
        if item := next((item for item in hero.gear if item.type == bearer), None):
            rewarded = replace(hero, gear=swapped(hero.gear, item, replace(item, rewards=(key,))))
        else:
            rewarded = virtues.with_new_reward(tables, hero, key, bearer)
        self.hero = virtues.with_gains(tables, rewarded, gain, attribute)

    def _virtue(self, *, wanted: bool) -> None:
        tables = self.tables
        hero = self.hero
        options = [
            key for key in tables.virtues if wanted and not virtues.virtue_misfit(tables, hero, HeldVirtue(id=key))
        ]
        if self.dice and not self.choices.virtue:
            useful = (key for key in options if suiting.is_of_use(tables, hero, tables.virtues[key]))
            self.choices = replace(self.choices, virtue=next(iter(drawn(self.dice, useful, 1)), ""))
        key = self.ask_one("virtue", "virtue", tables.virtues, options)
        open_choices = traits.choices_for(tables, hero, key) if key else {}
        listed_options = by_name(
            option
            for virtue in tables.virtues.values()
            for option in virtue.options
            if not matches(option, tables.skills)
        )
        known = {**tables.abilities, **tables.attributes, **listed_options}
        if key and tables.virtues[key].choice == "listed":
            known = {each: thing for each, thing in known.items() if not matches(thing.name, open_choices)}
        choice = self.ask_one("virtue_choice", "choice for the virtue", known | open_choices, open_choices)
        if key:
            held = replace(hero, virtues=(HeldVirtue(id=key, choice=choice),))
            self.hero = virtues.with_gains(tables, held, tables.virtues[key].on_gain)
