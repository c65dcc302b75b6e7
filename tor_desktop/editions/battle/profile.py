"""A profile as it stands after losses, and the odds of the one die."""

from fractions import Fraction

from msgspec.structs import replace

from tor_desktop.editions.battle.state import BattleGame, Hero, Task
from tor_desktop.editions.battle.tables import SIDES, STATS, Profile, Stat, Tables
from tor_desktop.rules.terms import Condition

FACES = range(1, SIDES + 1)


def worsening(stat: Stat) -> int:
    return 1 if stat == "shoot" else -1


def full(hero: Hero, stat: Stat) -> int:
    return int(getattr(hero.profile, stat))


def lost(hero: Hero, stat: Stat) -> int:
    return int(getattr(hero.lost, stat))


def current(hero: Hero, stat: Stat) -> int:
    return full(hero, stat) + worsening(stat) * lost(hero, stat)


def most_to_lose(hero: Hero, stat: Stat) -> int:
    value = full(hero, stat)
    return SIDES - value if stat == "shoot" and value else value


def with_stat(profile: Profile, stat: Stat, value: int) -> Profile:
    return replace(profile, **{str(stat): value})


def lose(game: BattleGame, hero: Hero, stat: Stat, amount: int) -> Hero:
    """A negative amount comes back."""
    return game.change(hero, lost=with_stat(hero.lost, stat, lost(hero, stat) + amount))


def unit(stat: Stat, value: int) -> str:
    if stat == "move":
        return "”"
    return "+" if stat == "shoot" and value else ""


def shown(stat: Stat, value: int) -> str:
    return "none" if stat == "shoot" and not value else f"{value}{unit(stat, value)}"


def conditions(hero: Hero) -> list[Condition]:
    if hero.lost.wounds:
        return [Condition.WOUNDED if current(hero, "wounds") else Condition.DOWN]
    return [Condition.WEAKENED] if any(lost(hero, stat) for stat in STATS) else []


def winning_faces(tables: Tables, hero: Hero, stat: Stat, *, boost: bool) -> list[int]:
    """Training is measured against the full profile: a lost point makes it no easier."""
    bonus = tables.training.boost if boost else 0
    value = full(hero, stat)
    return (
        [face for face in FACES if value and face - bonus < value]
        if stat == "shoot"
        else [face for face in FACES if face + bonus > value]
    )


def needed(faces: list[int]) -> str:
    if len(faces) in (0, SIDES):
        return "any roll" if faces else "no roll"
    if faces[-1] == SIDES:
        return f"{faces[0]}+"
    return f"{faces[-1]} or less" if len(faces) > 1 else "1"


def chance_of(faces: list[int]) -> Fraction:
    return Fraction(len(faces), SIDES)


def outcome(tables: Tables, task: Task) -> str:
    """A task with a difficulty is passed or failed, like a spell."""
    total = task.face + task.might
    if total < (task.difficulty or tables.tasks.succeeds_on):
        return "a failure"
    return "a superior success" if task.difficulty is None and total >= tables.tasks.superior_on else "a success"


def told(tables: Tables, task: Task) -> str:
    might = f" + {task.might} Might" if task.might else ""
    against = f" against {task.difficulty}+" if task.difficulty else ""
    return f"{task.face}{might}{against}, {outcome(tables, task)}"
