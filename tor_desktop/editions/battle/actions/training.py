"""The time between battles: training periods, the attempts made in them, and the turn of the year."""

from typing import Annotated

from msgspec import Meta

from tor_desktop.editions.battle import profile
from tor_desktop.editions.battle.actions.play import leave_encounter_behind
from tor_desktop.editions.battle.state import AUTOMATIC, POINTS, TRAINING, BattleGame, Hero
from tor_desktop.editions.battle.tables import SIDES, Face, Stat, Tables
from tor_desktop.rules.action import Action, Authority, HeroAction
from tor_desktop.rules.phases import parts
from tor_desktop.rules.record import Label
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Deed, Phase
from tor_desktop.rules.words import counted, spoken, sum_of

# The ways of an attempt.
ROLLED = "rolled"
BOOSTED = "boosted"
BOUGHT = "bought"


def attempt_at(game: BattleGame, hero: Hero, stat: Stat) -> Deed | None:
    return next((deed for deed in reversed(parts.deeds_of(game, hero, TRAINING)) if deed.key == stat), None)


def price_of(tables: Tables, *, boost: bool = False, automatic: bool = False) -> int:
    rules = tables.training
    if automatic:
        return rules.automatic_price
    return rules.price + rules.boost_price if boost else rules.price


def is_at_its_best(tables: Tables, hero: Hero, stat: Stat) -> bool:
    return stat == "shoot" and hero.profile.shoot <= tables.training.best_shoot


def boost_helps(tables: Tables, hero: Hero, stat: Stat) -> bool:
    plain = profile.winning_faces(tables, hero, stat, boost=False)
    boosted = profile.winning_faces(tables, hero, stat, boost=True)
    return not plain or plain != boosted


class BeginTraining(Action, tag="begin-training"):
    """Open a period of rest and reflection, in which each statistic can be trained once."""

    place: Label = ""

    precedes_rolls = True

    def apply(self, game: BattleGame) -> None:
        name = game.tables.phases.name
        number = parts.phases_begun(game) + 1
        if parts.open_phase(game):
            game.impossible(Kind.WRONG_TIME, f"A {name} is already open.")
        game.put(Phase(id=game.new_id(), number=number, year=game.company.year, years_end=False, place=self.place))
        leave_encounter_behind(game)
        for hero in game.heroes:
            parts.join_open_phase(game, hero)
        game.say(f"A {name} began{f' at {self.place}' if self.place else ''}.")


class EndTraining(Action, tag="end-training"):
    """Close the training period. Points that are left are kept."""

    def apply(self, game: BattleGame) -> None:
        game.change(parts.need_open_phase(game), is_open=False)
        leave_encounter_behind(game)
        game.say(f"The {game.tables.phases.name} ended.")


class EndYear(Action, tag="end-year"):
    """Move on to the next year, or by several `years`. Nobody's profile changes."""

    years: Annotated[int, Meta(ge=1, le=50)] = 1

    notable = True

    def apply(self, game: BattleGame) -> None:
        if parts.open_phase(game):
            game.impossible(Kind.PENDING, f"The {game.tables.phases.name} is still open; end it first.")
        ended = game.company.year
        game.say(f"The year {ended} ended. It is now {ended + self.years}.", tale=f"The year {ended} ended.")
        game.change_company(year=ended + self.years)
        leave_encounter_behind(game)


class Train(HeroAction, tag="train"):
    """Roll over a statistic, or under Shoot, to improve it. A `boost` costs more; `automatic` needs no roll."""

    stat: Stat
    roll: Face | None = None
    boost: bool = False
    automatic: bool = False

    usual_authority = Authority.CHOICE
    loremasters_fields = ("roll",)

    def apply(self, game: BattleGame) -> None:
        hero = game.hero(self.hero)
        name = spoken(self.stat)
        winning = profile.winning_faces(game.tables, hero, self.stat, boost=self.boost)
        paid = self._require_allowed(game, hero, winning)
        faces = self._faces(game)
        if not (faces or self.automatic):
            game.say(f"{hero.name} will spend {counted(paid, 'point')}, and needs {profile.needed(winning)}.", hero)
            return
        how = self._how(faces, winning)
        won = self.automatic or any(face in winning for face in faces)
        old = profile.full(hero, self.stat)
        new = old - profile.worsening(self.stat) if won else old
        was = profile.shown(self.stat, old)
        now = profile.shown(self.stat, new)
        result = f"{name} {was} → {now}" if won else f"{name} stays at {was}"
        game.change(
            hero, training_points=hero.training_points - paid, profile=profile.with_stat(hero.profile, self.stat, new)
        )
        deed = Deed(step=TRAINING, key=self.stat, text=result, detail=how, spent={POINTS: paid}, way=self._way())
        parts.record(game, hero, deed)
        game.say(
            f"{hero.name} trained for {sum_of(paid, POINTS)}: {result} ({how}).",
            hero,
            tale=f"{hero.name} trained: {result}.",
        )

    def _faces(self, game: BattleGame) -> tuple[int, ...]:
        if self.automatic:
            return ()
        return (self.roll,) if self.roll else game.roll(1, SIDES)

    def _way(self) -> str:
        if self.automatic:
            return BOUGHT
        return BOOSTED if self.boost else ROLLED

    def _how(self, faces: tuple[int, ...], winning: list[int]) -> str:
        if self.automatic:
            return "bought outright"
        need = f"{profile.needed(winning)}, boosted" if self.boost else profile.needed(winning)
        return f"rolled {faces[0]}, needing {need}"

    def _require_allowed(self, game: BattleGame, hero: Hero, winning: list[int]) -> int:
        """Returns what is paid."""
        tables = game.tables
        name = spoken(self.stat)
        period = game.tables.phases.name
        value = profile.shown(self.stat, profile.full(hero, self.stat))
        if self.automatic and (self.boost or self.roll):
            raise Refusal("Automatic training takes no roll and no boost.")
        if self.automatic and not game.uses(AUTOMATIC):
            game.impossible(Kind.NOT_ALLOWED, f"This campaign does not use the {AUTOMATIC} module.")
        if self.stat == "shoot" and hero.profile.shoot <= 1:
            game.impossible(Kind.NOT_ALLOWED, f"{hero.name}'s Shoot is {value}, which cannot be trained.")
        if self.boost and not boost_helps(tables, hero, self.stat):
            game.impossible(Kind.NOT_ALLOWED, f"A boost would not better the odds for {hero.name}'s {name} {value}.")
        game.require(hero.status == "active", Kind.NOT_ALLOWED, f"{hero.name} is {hero.status}.")
        game.require(parts.phase_of(game, hero), Kind.WRONG_TIME, f"{hero.name} can only train in a {period}.")
        tried = f"{hero.name} has already tried to improve {name} in this {period}."
        game.require(not attempt_at(game, hero, self.stat), Kind.ALREADY_DONE, tried)
        at_best = f"{hero.name}'s Shoot is {value}, and shooting stops at {tables.training.best_shoot}+."
        game.require(not is_at_its_best(tables, hero, self.stat), Kind.NOT_ALLOWED, at_best)
        hopeless = f"No roll {'even with' if self.boost else 'without'} a boost improves {hero.name}'s {name} {value}."
        game.require(self.automatic or winning, Kind.NOT_ALLOWED, hopeless)
        price = price_of(tables, boost=self.boost, automatic=self.automatic)
        owned = hero.training_points
        game.require(
            price <= owned, Kind.CANNOT_AFFORD, f"That costs {sum_of(price, POINTS)}; {hero.name} has {owned}."
        )
        return min(price, owned)
