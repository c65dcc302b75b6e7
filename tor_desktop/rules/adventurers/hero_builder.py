"""The steps of making a hero that the editions share."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from msgspec.structs import replace

from tor_desktop.rules.adventurers import companions
from tor_desktop.rules.adventurers.arming import Use
from tor_desktop.rules.adventurers.copying import calling_of, culture_and_calling
from tor_desktop.rules.adventurers.interview import Chosen, Interview, drawn, drawn_by_merit
from tor_desktop.rules.adventurers.ranks import rank_of, read_ranks, with_rank
from tor_desktop.rules.chance import Dice
from tor_desktop.rules.company.members import next_hero_number, require_hero_name
from tor_desktop.rules.company.shields import arms_of_culture
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.heraldry import Arms
from tor_desktop.rules.names import numbered
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import listed

Made = TypeVar("Made", bound=Adventurer)
# One hero in so many goes without the shield that they have an arm for.
_SHIELDLESS = 6


def by_name(names: Iterable[str]) -> dict[str, Named]:
    return {name: Named(name=name) for name in names}


class BaseBuilder(Interview[Chosen], Generic[Chosen, Made]):
    """One walk through the steps checks choices, prunes them, fills them at random and builds the sheet.

    `hero` is the sheet as far as the choices go.
    """

    game: SharedGame
    hero: Made
    # Whether the hero cannot be finished without any war gear.
    needs_gear = False
    budget = 0
    spent = 0
    free_ranks: dict[str, int]
    usual_ages = (0, 0)
    usual_names: tuple[str, ...] = ()

    def __init__(self, game: SharedGame, choices: Chosen, dice: Dice | None = None, *, lenient: bool = False) -> None:
        super().__init__(choices, dice, lenient=lenient)
        self.game = game
        self.follow_the_steps()

    @classmethod
    def completed(cls, game: SharedGame, choices: Chosen) -> Chosen | None:
        """With the rest drawn, if a surprise is wanted. A preview draws nothing, and gets None."""
        if not choices.surprise:
            return choices
        if dice := game.dice_for_choosing():
            return cls(game, choices, dice, lenient=True).choices
        game.say("A new hero will be drawn at random.")
        return None

    def follow_the_steps(self) -> None:
        raise NotImplementedError

    def experience_prices(self, ability: str) -> tuple[int, ...]:
        """For rank 1 and up, as far as a new hero may go."""
        raise NotImplementedError

    def why_not(self, type_id: str) -> str:
        """Says why a new hero cannot start with this gear, if they cannot."""
        raise NotImplementedError

    def relies_on(self, type_id: str) -> bool:
        """Whether such gear would be in use, and so worth a reward."""
        raise NotImplementedError

    def use_of(self, type_id: str) -> Use:
        raise NotImplementedError

    def uses_on(self, hero: Adventurer) -> list[Use]:
        return [self.use_of(item.type) for item in hero.gear]

    def can_bear(self, *type_ids: str) -> bool:
        """As well as what they have. Chance leaves a third of Endurance between a hero and weariness."""
        raise NotImplementedError

    def drawn_defence(self, dice: Dice, options: list[str], shields: list[str], mail: list[str]) -> list[str]:
        """One or none of a sort of armour, helm or shield.

        `shields` are those that the hero has an arm for, and `mail` is what their folk would rather wear.
        """
        light = [key for key in options if self.can_bear(key)]
        if all(self.use_of(key) == "shield" for key in options):
            return drawn(dice, light, int(bool(shields) and dice.roll(_SHIELDLESS) > 1))
        light = [key for key in light if key in mail] or light
        leaving_room = [key for key in light if any(self.can_bear(key, shield) for shield in shields)]
        return drawn(dice, leaving_room or light, 1)

    def left_behind(self) -> list[str]:
        """What the hero could have, and would go without."""
        return []

    def set(self, **fields: object) -> None:
        self.hero = replace(self.hero, **fields)

    def favour(self, *skills: str) -> None:
        self.set(favoured=tuple(dict.fromkeys((*self.hero.favoured, *filter(None, skills)))))

    def not_favoured(self, skills: Iterable[str]) -> list[str]:
        return [skill for skill in skills if skill not in self.hero.favoured]

    def rank(self, ability: str) -> int:
        return rank_of(self.game.tables, self.hero, ability)

    def choose_culture(self, complete: Iterable[str], forebears: str = "") -> None:
        """Chance gives an heir the culture of their `forebears`, and anyone else one that the company lacks."""

        def merit(key: str) -> int:
            return 1 if key == forebears else -len(companions.of_culture(self.game, key))

        self.set(culture=self.ask_one("culture", "culture", self.game.tables.cultures, complete, merit))

    def choose_calling(self, skill_count: int) -> None:
        def rarity(key: str) -> int:
            return -len(companions.of_calling(self.game, key))

        tables = self.game.tables
        self.set(calling=self.ask_one("calling", "calling", tables.callings, merit=rarity))
        calling = calling_of(tables, self.hero)
        options = self.not_favoured(calling.skills)
        title = "favoured skills of the calling"
        self.favour(*self.ask("calling_skills", title, tables.skills, options, most=skill_count, merit=self.rank))
        subjects = by_name(option for each in tables.callings.values() for option in each.feature_options)
        subject = self.ask_one(
            "speciality", f"subject of {calling.feature or 'the calling'}", subjects, calling.feature_options
        )
        if calling.feature:
            self.set(features=(*self.hero.features, calling.feature + (f" ({subject})" if subject else "")))

    def spend_experience(self) -> None:
        tables = self.game.tables
        wanted: dict[str, int] = {}
        self.free_ranks = {key: rank_of(tables, self.hero, key) for table in tables.ranked.values() for key in table}
        for field in tables.ranked:
            wanted |= read_ranks(tables, getattr(self.choices, field), field)
            self.choices = replace(self.choices, **{field: {}})
        for ability, rank in wanted.items():
            while (now := rank_of(tables, self.hero, ability)) < rank and self.can_buy(ability):
                self._buy(ability)
            if now < rank:
                why = (
                    "previous experience does not stretch to it"
                    if self.next_price(ability)
                    else "a new hero cannot have it"
                )
                self.misfits.append(f"{tables.abilities[ability].name} {rank} does not fit: {why}.")
                self.unused.append(f"{tables.abilities[ability].name} {rank}")
                for _ in range(rank - now if self.lenient else 0):
                    self._buy(ability)
        while self.dice and (worthwhile := self._worth_buying()):
            self._buy(drawn(self.dice, worthwhile, 1)[0])

    def _worth_buying(self) -> list[str]:
        """For a hero drawn by chance: first a rank in each favoured skill, then what the company lacks.

        It is never a new kind of weapon.
        """
        tables = self.game.tables
        ranks = {key: rank_of(tables, self.hero, key) for key in self.free_ranks if self.can_buy(key)}
        neglected = [key for key, rank in ranks.items() if key in self.hero.favoured and not rank]
        usable = [key for key, rank in ranks.items() if rank or key in tables.skills]
        lacking = companions.weak_skills(self.game)
        telling = [key for key in usable if key in self.hero.favoured or key in lacking or key not in tables.skills]
        return neglected or telling or usable

    def next_price(self, ability: str) -> int | None:
        return next(iter(self.experience_prices(ability)[rank_of(self.game.tables, self.hero, ability) :]), None)

    def can_buy(self, ability: str) -> bool:
        price = self.next_price(ability)
        return price is not None and self.spent + price <= self.budget

    def wanting(self, ability: str, rank: int) -> Chosen:
        """The choices, with that rank to be reached."""
        field = self.game.tables.field_of(ability) or "skills"
        return replace(self.choices, **{field: getattr(self.choices, field) | {ability: rank}})

    def _buy(self, ability: str) -> None:
        rank = rank_of(self.game.tables, self.hero, ability) + 1
        self.spent += self.next_price(ability) or 0
        self.set(**with_rank(self.game.tables, self.hero, ability, rank))
        self.choices = self.wanting(ability, rank)

    def free_names(self) -> list[str]:
        others = self.game.state.heroes.values()
        return [each for each in self.usual_names if numbered(each, others) == each]

    def _distinct_arms(self, dice: Dice) -> Arms:
        """The culture's, but in a colour that no companion bears."""
        tables = self.game.tables
        taken = [each.colour for each in companions.arms_borne(self.game)]
        if arms_of_culture(tables, self.hero.culture).colour not in taken:
            return Arms()
        return Arms(colour=drawn_by_merit(dice, tables.heraldry.colours, 1, lambda key: -taken.count(key))[0])

    def choose_arms(self) -> None:
        arms = self.game.tables.heraldry.read(self.choices.arms)
        if self.dice and arms == Arms():
            arms = self._distinct_arms(self.dice)
        self.choices = replace(self.choices, arms=arms)
        self.set(arms=arms)

    def name_and_age(self, expected_name: str = "") -> None:
        choices = self.choices
        name = choices.name or expected_name
        age = choices.age
        if self.dice:
            others = self.game.state.heroes.values()
            name = name or drawn(self.dice, self.free_names() or [numbered("Wanderer", others)], 1)[0]
            age = age or drawn(self.dice, range(self.usual_ages[0], self.usual_ages[1] + 1), 1)[0]
        self.missing += [what for what, given in (("name", name), ("age", age)) if not given]
        self.choices = replace(choices, name=name, age=age)
        self.set(name=name or self.hero.name, age=age, player=choices.player, portrait=choices.portrait)
        found = self.game.hooks.figures(self.game, self.hero)
        self.set(endurance=found["max_endurance"].total, hope=found["max_hope"].total)

    def unusual_age(self) -> str:
        youngest, oldest = self.usual_ages
        usual = not self.hero.age or youngest <= self.hero.age <= oldest
        return "" if usual else f"Their folk mostly set out between {youngest} and {oldest}."

    def enrol(self, remark: str = "") -> Made:
        """Puts the finished hero in the company."""
        game = self.game
        name = self.hero.name
        require_hero_name(game, name)
        # Without a culture nothing fits.
        if self.hero.culture:
            game.require(not self.misfits, Kind.NOT_ALLOWED, f"{name}: {' '.join(self.misfits)}")
        if self.missing:
            raise Refusal(f"{name} still needs: {listed(self.missing)}.")
        hero = game.put(replace(self.hero, id=game.new_id(), number=next_hero_number(game)))
        game.say(
            f"{name} was created ({culture_and_calling(game.tables, hero)}){remark}. {self.unusual_age()}".strip(), hero
        )
        return hero
