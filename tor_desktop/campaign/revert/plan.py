"""Whether an old step can be reverted, and which later ones stand in its way."""

from collections.abc import Callable, Container, Iterable
from itertools import groupby
from operator import eq
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.campaign.parsing import read
from tor_desktop.campaign.revert.actions import Revert, TakeBack, Withdraw
from tor_desktop.campaign.revert.reading_back import reversals_of
from tor_desktop.campaign.revert.reversal import PLAY, InTheWay, is_course_of_play
from tor_desktop.rules.company.records import WriteJournal
from tor_desktop.rules.company.titles import GiveTitle
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.play.scene import scenes_under_way
from tor_desktop.rules.record import Record, Remark
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import LORE_TABLES
from tor_desktop.rules.words import listed
from tor_desktop.store.changes import Change, read_changes
from tor_desktop.store.history import StoredAct

_MOST_STEPS_IN_THE_WAY = 25
_FOUNDATIONS = (("is_open",), ("year",), ("status",), ("modules",), ("copy", "id"))


class RevertPlan(NamedTuple):
    alone: TakeBack
    # Why it cannot go alone, if it cannot.
    obstacle: str
    # The later steps that stand in its way, newest first. Reverting them clears it, unless `is_stuck`.
    later: list[Revert]
    # The same as `alone`, as it is once they are reverted.
    after_them: TakeBack
    is_stuck: bool
    can_waive: bool


class _Step(NamedTuple):
    """Its acts are those that have not been withdrawn, and its changes are as they are stored."""

    number: int
    acts: list[StoredAct]
    changes: list[Change]


class _Why(Record):
    reason: Remark


def read_reason(typed: str) -> str:
    return read({"reason": typed}, _Why).reason


def is_foundation(changes: list[Change]) -> bool:
    """Whether they add a hero, holding or phase, or turn something that every later step has counted on."""
    of_weight = (each for each in changes if each.table not in LORE_TABLES)
    return any(not each.path or each.path in _FOUNDATIONS or each.path[0] == "house_rules" for each in of_weight)


def is_journal(act: StoredAct) -> bool:
    return bool(msgspec.json.decode(act.order)["do"] == WriteJournal.order_name())


def _steps_from(chronicle: Chronicle, first: int, withdrawn: Container[int]) -> dict[int, _Step]:
    steps = {}
    for number, of_the_step in groupby(chronicle.acts(from_step=first), lambda act: act.step):
        acts = [act for act in of_the_step if act.id not in withdrawn]
        steps[number] = _Step(number, acts, [change for act in acts for change in read_changes(act.changes)])
    return steps


def _scenes_under_way(game: BaseGame, steps: dict[int, _Step]) -> dict[int, str]:
    """By step: the title of the scene that it was part of, if that has not ended."""
    going = {scene.kind: scene.title for scene in scenes_under_way(game)}
    found = {}
    for step in reversed(steps.values()):
        for change in reversed(step.changes):
            if change.path[:1] == (PLAY,) and change.path[1] in going:
                found[step.number] = going[change.path[1]]
                if len(change.path) == 2:
                    # It began here, so earlier steps were of another.
                    del going[change.path[1]]
    return found


def _why_it_stays(step: _Step, scene: str | None) -> str:
    if scene:
        return f"{scene} is still under way, and is built on that step"
    if all(map(is_course_of_play, step.changes)):
        return "That step changed no sheet"
    return "Other steps are built on that one" if is_foundation(step.changes) else ""


def _amended_step_brought_back(chronicle: Chronicle, number: int) -> int | None:
    """Its figure may no longer be the one that came back."""
    earlier = chronicle.reverted_by(number)
    brings_back = earlier and len(earlier) % 2 == 0
    return earlier[-1] if brings_back and chronicle.was_ever_amended(earlier[-1]) else None


def _recounted_by(chronicle: Chronicle, step: _Step) -> str:
    """Why an amendment keeps it from being reverted, if one does: what it changed is no longer what stands."""
    standing = chronicle.amendments_of_figures()
    if any(act.is_an_amendment for act in step.acts) and all(each.step != step.number for each in standing):
        return "The step that it amended has been reverted"
    if any(act.is_an_amendment for first in chronicle.reverted_by(step.number) for act in chronicle.acts(step=first)):
        return "That step took back an amendment, which can only be made anew"
    if _amended_step_brought_back(chronicle, step.number):
        return "That step brought back one that has been amended"
    for each in (each for each in standing if each.step > step.number != each.amended_step):
        if step.number in chronicle.stored(each).recounted:
            return f"The amendment of step {each.step} has worked that step out anew"
    return ""


def _way_out(game: BaseGame, step: _Step) -> str:
    if any(each.key in game.state.heroes and not each.path for each in step.changes):
        return "To take out a hero who was added by mistake, open their sheet and choose Hero > Remove."
    return "Undo back to it, or correct the sheets."


def _stands_in_way(step: _Step, obstacle: InTheWay) -> bool:
    blocked = obstacle.change
    same = (each for each in step.changes if each.place == blocked.place and all(map(eq, each.path, blocked.path)))
    return any(not obstacle.spent or (each.path and each.after < each.before) for each in same)


def _revert_of(game: BaseGame, chronicle: Chronicle, step: _Step) -> Revert:
    entries = chronicle.entries_of(step.number)
    earlier = chronicle.reverted_by(step.number)
    reversals, of_past_phases = reversals_of(game, chronicle, step.acts)
    return Revert(
        first=chronicle.acts(from_step=earlier[-1])[0].summary if earlier else "",
        brings_back=len(earlier) % 2 == 1,
        step=step.number,
        summary=step.acts[0].summary,
        reversals=reversals,
        of_past_phases=of_past_phases,
        secret=any(entry.secret and entry.kind != GiveTitle.order_name() for entry in entries),
        topics=tuple(topic for entry in entries for topic in entry.topics.split()),
    )


class LaterSteps:
    """Those from one step on, any of which may have to be reverted before that one can be taken back or amended."""

    def __init__(self, game: BaseGame, chronicle: Chronicle, number: int) -> None:
        self._game = game
        self._chronicle = chronicle
        taken_back = chronicle.taken_back()
        self._steps = _steps_from(chronicle, number, taken_back.acts)
        if chronicle.is_carried(number):
            raise Refusal(
                "That step was taken in the campaign, so only the Loremaster can change it.", Kind.NOT_ALLOWED
            )
        if number not in self._steps:
            raise Refusal(f"The chronicle has no step {number}.")
        if number in taken_back.steps or not self._steps[number].acts:
            raise Refusal("That step has been reverted already.", Kind.ALREADY_DONE)
        self._scenes = _scenes_under_way(game, self._steps)
        self.first = self._steps.pop(number)
        # A step and its revert cancel out.
        for reverted, by in taken_back.steps.items():
            if reverted > number:
                self._steps.pop(reverted, None)
                self._steps.pop(by, None)
        # An amendment goes with the step that it amended, and never stands in the way by itself.
        for step in list(self._steps.values()):
            if any(act.is_an_amendment for act in step.acts):
                del self._steps[step.number]

    def why_it_stays(self, step: _Step) -> str:
        return _why_it_stays(step, self._scenes.get(step.number)) or _recounted_by(self._chronicle, step)

    def plan(self, taking: Callable[[list[Revert]], TakeBack], first: Iterable[int] = (), why: str = "") -> RevertPlan:
        """`taking` gives the action, as it is after those reverts. The `first` steps are known to be in its way."""
        game = self._game
        alone = taking([])
        can_waive = game.refusal_of(replace(alone, waive=True)) is None
        later: list[Revert] = []
        culprits: list[_Step | None] = [self._steps.get(number) for number in first]
        while True:
            for culprit in culprits:
                if culprit:
                    later.append(_revert_of(game, self._chronicle, self._steps.pop(culprit.number)))
                    later.sort(key=lambda each: -each.step)
                if not culprit or self.why_it_stays(culprit) or len(later) > _MOST_STEPS_IN_THE_WAY:
                    return RevertPlan(alone, why, later, alone, is_stuck=True, can_waive=can_waive)
            last = alone if game.refusal_of(*later) else taking(later)
            obstacle = game.refusal_of(*later, last)
            if not isinstance(obstacle, InTheWay):
                return RevertPlan(alone, why, later, last, is_stuck=False, can_waive=can_waive)
            why = why or obstacle.message
            culprits = [next((step for step in reversed(self._steps.values()) if _stands_in_way(step, obstacle)), None)]


def plan_revert(game: BaseGame, chronicle: Chronicle, number: int) -> RevertPlan:
    number = _amended_step_brought_back(chronicle, number) or number
    steps = LaterSteps(game, chronicle, number)
    if (last := chronicle.last_word_on(number)) != number:
        raise Refusal(f"Step {last} has since dealt with the same thing. Revert that one instead.", Kind.ALREADY_DONE)
    if why := steps.why_it_stays(steps.first):
        raise Refusal(f"{why}, so it cannot be reverted. {_way_out(game, steps.first)}", Kind.NOT_ALLOWED)
    alone = _revert_of(game, chronicle, steps.first)
    return steps.plan(lambda later: alone)


def reverts_for(plan: RevertPlan, *, also: bool, waive: bool, reason: str = "") -> list[TakeBack]:
    """The actions that carry out the user's choice."""
    if reason:
        return [replace(each, reason=read_reason(reason)) for each in reverts_for(plan, also=also, waive=waive)]
    if not plan.obstacle or (waive and plan.can_waive):
        return [replace(plan.alone, waive=waive and bool(plan.obstacle))]
    if also and not plan.is_stuck:
        return [*plan.later, plan.after_them]
    named = "".join(f" In the way: “{each.summary}”" for each in reversed(plan.later))
    ways = {"revert that too": not plan.is_stuck, "waive the difference": plan.can_waive}
    advice = listed((way for way, possible in ways.items() if possible), "or") or "correct the sheets instead"
    raise Refusal(f"{plan.obstacle}{named} You can {advice}.", Kind.PENDING)


def withdrawal_of(game: BaseGame, chronicle: Chronicle, act: StoredAct) -> Withdraw:
    """What takes back one order of a player's, and leaves the rest of its step."""
    reversals, of_past_phases = reversals_of(game, chronicle, [act])
    return Withdraw(
        act=act.id,
        summary=act.first_line,
        reversals=reversals,
        of_past_phases=of_past_phases,
        topics=chronicle.topics_of(act),
        # It quotes the entry, and players get only a journal's latest words.
        secret=is_journal(act),
    )
