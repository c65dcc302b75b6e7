"""Taking back one old step, and keeping all that came after it."""

from collections.abc import Iterator
from operator import eq
from typing import Any, NamedTuple

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.campaign.documents import Documents
from tor_desktop.campaign.parsing import plain
from tor_desktop.rules.action import Action
from tor_desktop.rules.company.members import require_hero_name
from tor_desktop.rules.game import AnyGame
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Campaign, Holding, Phase
from tor_desktop.rules.words import listed, spoken, sum_of
from tor_desktop.store.changes import Change, changes_between, patched, read_changes, records_in
from tor_desktop.store.history import StoredAct
from tor_desktop.store.schema import COMPANY

_MOST_STEPS_IN_THE_WAY = 25
_PLAY = "play"
_KEPT_AT_THE_TABLE = ("rings", "adversaries")


class InTheWay(Refusal):
    """A later step has changed, or spent, what this change would take back."""

    def __init__(self, change: Change, message: str, *, spent: bool) -> None:
        super().__init__(message, Kind.PENDING)
        self.change, self.spent = change, spent


def _at(document: Any, path: tuple[str, ...]) -> Any:
    for step in path:
        document = document.get(step, UNSET) if isinstance(document, dict) else UNSET
    return document


def _list_without_change(now: list[Any], before: list[Any], after: list[Any]) -> list[Any] | None:
    """Takes out what the change put in, and puts back what it took out. None if the former has changed."""
    added, removed = list(after), []
    for item in before:
        if item in added:
            added.remove(item)
        else:
            removed.append(item)
    result, place = list(now), len(now)
    for item in added:
        if item not in result:
            return None
        place = result.index(item)
        del result[place]
    return result[:place] + removed + result[place:]


def _rolled_with(record: object, change: Change) -> InTheWay | None:
    """Tending changes nothing that a roll changes, but the roll had a second die for it."""
    if not (isinstance(record, Holding) and change.path == ("tended_in",)):
        return None
    if any(len(year.faces) > 1 for year in record.history if year.phase == change.after):
        message = f"{record.name} has been rolled for with the second die."
        return InTheWay(replace(change, path=("history",)), message, spent=False)
    return None


def _is_course_of_play(change: Change) -> bool:
    """The scenes and the latest dice, as against the lists that are kept beside them."""
    return change.path[:1] == (_PLAY,) and not (len(change.path) == 2 and isinstance(change.after, list))


def _is_live(record: object, change: Change) -> bool:
    """The record of a phase that is over stays as it was written, and so does the course of a scene."""
    if not isinstance(record, Phase):
        return not _is_course_of_play(change)
    part = record.parts.get(change.path[1]) if change.path[0] == "parts" else None
    return record.is_open or bool(part and part.held_open)


def _figures_moved(before: Campaign[Any, Any], after: Campaign[Any, Any]) -> Iterator[str]:
    for change in changes_between(before, after):
        if change.table != "phases" and type(change.before) is type(change.after) is int:
            owner = records_in(after, change.table)[change.key]
            within = f" ({spoken(change.path[0]).lower()})" if change.path[1:] else ""
            yield f"{owner.name}, {spoken(change.path[-1])}{within} {change.before} → {change.after}"


def _put_back(game: AnyGame, documents: Documents) -> None:
    try:
        for (table, key), document in documents.items():
            if table == COMPANY:
                game.change_company(**msgspec.structs.asdict(msgspec.convert(document, type(game.company))))
            else:
                game.put(msgspec.convert(document, type(getattr(game.state, table)[key])))
    except msgspec.ValidationError as error:
        raise Refusal(f"Reverting that would take a figure past its limit ({error}).") from error
    for hero in (game.state.heroes[key] for table, key in documents if table == "heroes"):
        require_hero_name(game, hero.name, but=hero)


class Revert(Action):
    """Counters go back by their difference, lists by their entries, and the rest if nothing has changed it since.

    To `waive` is to take back whatever can be, and let the rest stand.
    """

    step: int
    summary: str
    changes: list[Change]
    waive: bool = False

    notable = True

    def apply(self, game: AnyGame) -> None:
        state, documents = game.state, Documents()
        obstacles, refunds = list[InTheWay](), False
        for change in reversed(self.changes):
            record = records_in(state, change.table).get(change.key)
            if record is None or not _is_live(record, change):
                continue
            place, owner = (change.table, change.key), getattr(record, "name", "The phase")
            document = documents.setdefault(place, plain(record))
            now = _at(document, change.path)
            value, obstacle = self._taken_back(game, change, now, owner)
            obstacles += filter(None, (obstacle, _rolled_with(record, change)))
            if value != now:
                patched(document, change.path, value)
            refunds |= change.path[-1] in game.hooks.currencies and len(change.path) == 1 and value > now
        # Waiving must never hand back the price of something that the hero keeps.
        if barring := [each for each in obstacles if not self.waive or (refunds and not each.spent)]:
            raise InTheWay(barring[0].change, " ".join(each.message for each in barring), spent=barring[0].spent)
        _put_back(game, documents)
        # The figures are told as they will stand, within their maximums.
        settled = game.fork()
        for key in (key for table, key in documents if table == "heroes"):
            game.hooks.settle_hero(settled, game.state.heroes[key], state.heroes[key])
        figures = "; ".join(_figures_moved(state, settled.state))
        outcome = (
            f"So: {figures}." if figures else "Nothing of it was left to take back." if settled.state == state else ""
        )
        waived = ["Waived:", *(each.message for each in obstacles)] if obstacles else []
        heroes = (state.heroes[key] for table, key in documents if table == "heroes")
        game.say(" ".join(filter(None, (f"Reverted “{self.summary}”", outcome, *waived))), *heroes)

    def _taken_back(self, game: AnyGame, change: Change, now: Any, owner: str) -> tuple[Any, InTheWay | None]:
        field, values = change.path[-1], (now, change.before, change.after)
        if field in (*game.hooks.currencies, *game.hooks.counters) and all(isinstance(each, int) for each in values):
            left = now - change.after + change.before
            if left >= 0 or field not in game.hooks.currencies:
                return max(0, left), None
            short = f"{owner} has {sum_of(now, field)}, not the {change.after - change.before} to give back."
            return 0, InTheWay(change, short, spent=True)
        if change.path[0] == _PLAY and field not in _KEPT_AT_THE_TABLE:
            # A roll or an offer that the step left waiting goes with it. One that it used up does not come back.
            return [each for each in now if each in change.before or each not in change.after], None
        if now == change.after:
            return change.before, None
        if change.path[0] in game.hooks.passing:
            return now, None
        if all(isinstance(each, list) for each in values) and (mended := _list_without_change(*values)) is not None:
            return mended, None
        within = f" ({spoken(field)})" if len(change.path) > 1 else ""
        changed = f"{owner}: a later step has changed {spoken(change.path[0]).lower()}{within}."
        return now, InTheWay(change, changed, spent=False)


class RevertPlan(NamedTuple):
    alone: Revert
    # Why it cannot go alone, if it cannot.
    obstacle: str
    # The later steps that stand in its way, newest first. Reverting them clears it, unless `is_stuck`.
    later: list[Revert]
    is_stuck: bool
    can_waive: bool


def _is_foundation(changes: list[Change]) -> bool:
    return any(
        not each.path
        or each.path in (("is_open",), ("year",), ("status",), ("modules",))
        or each.path[0] == "house_rules"
        for each in changes
    )


def _steps(acts: list[StoredAct]) -> dict[int, Revert]:
    steps: dict[int, Revert] = {}
    for act in acts:
        steps.setdefault(act.step, Revert(step=act.step, summary=act.summary, changes=[])).changes.extend(
            read_changes(act.changes)
        )
    return steps


def _scenes_under_way(game: AnyGame, steps: dict[int, Revert]) -> dict[int, str]:
    """By step: the title of the scene that it was part of, if that has not ended."""
    # Loaded only now, so that the program starts without it.
    from tor_desktop.rules.play.scene import scenes_under_way

    going = {scene.kind(): scene.title for scene in scenes_under_way(game)}
    found = {}
    for step in reversed(steps.values()):
        for change in reversed(step.changes):
            if change.path[:1] == (_PLAY,) and change.path[1] in going:
                found[step.step] = going[change.path[1]]
                if len(change.path) == 2:
                    # It began here, so earlier steps were of another.
                    del going[change.path[1]]
    return found


def _why_it_stays(step: Revert, scene: str | None) -> str:
    if scene:
        return f"{scene} is still under way, and is built on that step"
    if all(map(_is_course_of_play, step.changes)):
        return "That step changed no sheet"
    return "Other steps are built on that one" if _is_foundation(step.changes) else ""


def _stands_in_way(step: Revert, obstacle: InTheWay) -> bool:
    blocked = obstacle.change
    same = (
        each
        for each in step.changes
        if (each.table, each.key) == (blocked.table, blocked.key) and all(map(eq, each.path, blocked.path))
    )
    return any(not obstacle.spent or each.after < each.before for each in same)


def plan_revert(game: AnyGame, chronicle: Chronicle, step: int) -> RevertPlan:
    steps, reverted = _steps(chronicle.acts(from_step=step)), chronicle.reverts()
    if step not in steps:
        raise Refusal(f"The chronicle has no step {step}.")
    scenes = _scenes_under_way(game, steps)
    alone = steps.pop(step)
    if step in reverted:
        raise Refusal("That step has been reverted already.", Kind.ALREADY_DONE)
    if why := _why_it_stays(alone, scenes.get(step)):
        raise Refusal(f"{why}, so it cannot be reverted. Undo back to it, or correct the sheets.", Kind.NOT_ALLOWED)
    # A step and its revert cancel out.
    cancelled = {number for each, by in reverted.items() if each > step for number in (each, by)}
    candidates = [each for each in reversed(steps.values()) if each.step not in cancelled]
    later, first = list[Revert](), ""
    can_waive = game.refusal_of(replace(alone, waive=True)) is None
    while isinstance(obstacle := game.refusal_of(*later, alone), InTheWay):
        first = first or obstacle.message
        culprit = next((each for each in candidates if each not in later and _stands_in_way(each, obstacle)), None)
        later = sorted([*later, *([culprit] if culprit else [])], key=lambda each: -each.step)
        if culprit is None or _why_it_stays(culprit, scenes.get(culprit.step)) or len(later) > _MOST_STEPS_IN_THE_WAY:
            return RevertPlan(alone, first, later, is_stuck=True, can_waive=can_waive)
    return RevertPlan(alone, first, later, is_stuck=False, can_waive=can_waive)


def reverts_for(plan: RevertPlan, *, also: bool, waive: bool) -> list[Revert]:
    """The actions that carry out the user's choice."""
    if not plan.obstacle or (waive and plan.can_waive):
        return [replace(plan.alone, waive=waive)]
    if also and not plan.is_stuck:
        return [*plan.later, plan.alone]
    named = "".join(f" In the way: “{each.summary}”" for each in reversed(plan.later))
    ways = {"revert that too": not plan.is_stuck, "waive the difference": plan.can_waive}
    advice = listed((way for way, possible in ways.items() if possible), "or") or "correct the sheets instead"
    raise Refusal(f"{plan.obstacle}{named} You can {advice}.", Kind.PENDING)
