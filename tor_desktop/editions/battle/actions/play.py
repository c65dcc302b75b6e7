"""Tasks, Might, and points lost and recovered."""

from typing import Annotated

from msgspec.structs import replace

from tor_desktop.editions.battle import profile
from tor_desktop.editions.battle.state import BattleGame, Hero, Task
from tor_desktop.editions.battle.tables import SIDES, STATS, Face, Stat
from tor_desktop.rules.action import Action, Authority, HeroAction
from tor_desktop.rules.record import SHORT_LIST, Count, Label, Name, Names, Positive, Remark
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import because, counted, listed, spoken


def _might_at_hand(game: BattleGame, hero: Hero, wanted: int) -> int:
    left = profile.current(hero, "might")
    game.require(wanted <= left, Kind.CANNOT_AFFORD, f"{hero.name} has {left} Might, not {wanted}.")
    return left


class AttemptTask(HeroAction, tag="attempt-task"):
    """Roll one die, plainly or against a `difficulty`. `might` adds to it, but is never spent to go past 6."""

    what: Label = ""
    difficulty: Face | None = None
    roll: Face | None = None
    might: Count = 0

    usual_authority = Authority.CHOICE
    loremasters_fields = ("roll",)

    def apply(self, game: BattleGame) -> None:
        hero = game.hero(self.hero)
        left = _might_at_hand(game, hero, self.might)
        trying = f"{hero.name} tried {f'“{self.what}”' if self.what else 'a task'}"
        if not (faces := (self.roll,) if self.roll else game.roll(1, SIDES)):
            game.say(f"{trying}: the die is still to be rolled.", hero)
            return
        task = Task(what=self.what, difficulty=self.difficulty, face=faces[0], might=min(self.might, SIDES - faces[0]))
        game.change(profile.lose(game, hero, "might", min(task.might, left)), task=task, recovered=())
        game.say(f"{trying}: {profile.told(game.tables, task)}.", hero)


class SpendMight(HeroAction, tag="spend-might"):
    """Add to the die of the hero's latest task, having seen it."""

    amount: Positive = 1

    usual_authority = Authority.CHOICE

    def apply(self, game: BattleGame) -> None:
        hero = game.hero(self.hero)
        if hero.task is None:
            game.impossible(Kind.WRONG_TIME, f"{hero.name} has no task to spend Might on.")
        task = replace(hero.task, might=hero.task.might + self.amount)
        if task.face + task.might > SIDES:
            game.impossible(Kind.NOT_ALLOWED, f"Might cannot take {hero.name}'s die past {SIDES}.")
        passed = hero.task.difficulty and hero.task.face + hero.task.might >= hero.task.difficulty
        game.require(not passed, Kind.ALREADY_DONE, f"{hero.name} has passed that task; more Might gains nothing.")
        spent = min(self.amount, _might_at_hand(game, hero, self.amount))
        game.change(profile.lose(game, hero, "might", spent), task=task)
        game.say(f"{hero.name} spent {spent} Might: {profile.told(game.tables, task)}.", hero)


class LosePoints(HeroAction, tag="lose-points"):
    """Lose or spend points of any statistic. For Shoot the roll that hits goes up."""

    stat: Stat
    amount: Positive = 1
    reason: Remark = ""

    def apply(self, game: BattleGame) -> None:
        hero = game.hero(self.hero)
        name = spoken(self.stat)
        left = profile.most_to_lose(hero, self.stat) - profile.lost(hero, self.stat)
        if not left:
            game.impossible(Kind.CANNOT_AFFORD, f"{hero.name} has no {name} left to lose.")
        game.require(self.amount <= left, Kind.CANNOT_AFFORD, f"{hero.name} can lose {left} {name}, not {self.amount}.")
        hurt = profile.lose(game, hero, self.stat, min(self.amount, left))
        was = profile.shown(self.stat, profile.current(hero, self.stat))
        now = profile.shown(self.stat, profile.current(hurt, self.stat))
        game.say(f"{hero.name}: {name} {was} → {now}{because(self.reason)}", hero)


def leave_encounter_behind(game: BattleGame) -> None:
    for hero in game.state.heroes.values():
        if hero.task or hero.recovered:
            game.change(hero, task=None, recovered=())


class BeginEncounter(Action, tag="begin-encounter"):
    """Go on to a new encounter, after which points that are still lost can be rolled for again."""

    def apply(self, game: BattleGame) -> None:
        leave_encounter_behind(game)
        game.say("A new encounter began.")


class Recover(Action, tag="recover"):
    """Once after an encounter, a die for each lost point: of one `stat` or all, for the heroes named or everyone."""

    hero: Name | None = None
    heroes: Names | None = None
    stat: Stat | None = None
    rolls: Annotated[tuple[Face, ...], SHORT_LIST] = ()
    usual_authority = Authority.SHEET

    def apply(self, game: BattleGame) -> None:
        heroes = game.chosen_heroes(self.hero, self.heroes)
        losses = [
            (hero, stat) for hero in heroes for stat in STATS if self.stat in (None, stat) and profile.lost(hero, stat)
        ]
        if not losses:
            what = spoken(self.stat) if self.stat else "points"
            who = f"{heroes[0].name} has no" if len(heroes) == 1 else "Nobody has any"
            game.impossible(Kind.NOT_ALLOWED, f"{who} lost {what}.")
        untried = [(hero, stat) for hero, stat in losses if stat not in hero.recovered]
        game.require(untried, Kind.ALREADY_DONE, "Those points have been rolled for; they wait for a new encounter.")
        losses = untried or losses
        if self.rolls and len(losses) > 1:
            raise Refusal("Typed rolls are for one statistic of one hero; name both.")
        for hero, stat in losses:
            self._recover(game, game.hero(hero.id), stat)
        for hero in heroes:
            game.change(hero, task=None)

    def _recover(self, game: BattleGame, hero: Hero, stat: Stat) -> None:
        count = profile.lost(hero, stat)
        name = spoken(stat)
        if self.rolls and len(self.rolls) != count:
            raise Refusal(f"{hero.name} has lost {count} {name}: give {counted(count, 'roll')}, not {len(self.rolls)}.")
        if not (faces := self.rolls or game.roll(count, SIDES)):
            game.say(f"{hero.name} rolls for {count} lost {name}.", hero)
            return
        regained = sum(face >= game.tables.recovery.regained_on for face in faces)
        game.change(profile.lose(game, hero, stat, -regained), recovered=tuple(dict.fromkeys((*hero.recovered, stat))))
        game.say(f"{hero.name} recovered {regained} of {count} {name} (rolled {listed(map(str, faces))}).", hero)
