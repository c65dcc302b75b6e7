"""The kinds of scene that a power is bound to, by its condition or its effects."""

from typing import cast

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.play.adversaries import PlayTables
from tor_desktop.rules.play.scene import Scene
from tor_desktop.rules.powers.facts import OF_AN_ATTACK, Fact, RollKind
from tor_desktop.rules.powers.tables import Power, is_set

_FIGHT = "fight"
_MOMENTS_OF_A_FIGHT = ("defence", "blow", "fight-end")
_ONLY_IN: dict[str, frozenset[str]] = {
    _FIGHT: frozenset({
        RollKind.ATTACK, RollKind.PROTECTION, RollKind.TASK, RollKind.BRAWLING, *OF_AN_ATTACK,
        Fact.IN_FIGHT, Fact.ONSET, Fact.FIRST_ROUND, Fact.LATER_ROUND, Fact.OUTNUMBERED, Fact.PIERCED, Fact.AMBUSHED,
        Fact.KILL,
    }),
    "council": frozenset({Fact.IN_COUNCIL, RollKind.INTRODUCTION}),
    "encounter": frozenset({Fact.IN_ENCOUNTER, Fact.INTRODUCED, RollKind.INTRODUCTION, RollKind.ENCOUNTER_TASK}),
    "journey": frozenset({Fact.ARRIVED, RollKind.FATIGUE_TEST}),
}  # fmt: skip


def _out_of_the_question(game: SharedGame, scene: Scene) -> set[str]:
    """The facts that only other kinds of scene bring about."""
    facts = set().union(*_ONLY_IN.values()) - _ONLY_IN.get(scene.kind, frozenset())
    if scene.kind != _FIGHT:
        tables = cast(PlayTables, game.tables)
        weapon_skills = tables.abilities.keys() - tables.skills.keys() - tables.stature.keys()
        facts |= {*tables.combat.stances, *tables.combat.tasks, *tables.gear, *weapon_skills}
    return facts


def _kinds_for_its_effects(power: Power) -> set[str]:
    """Empty if they can work anywhere."""
    if power.moment in _MOMENTS_OF_A_FIGHT or (is_set(power.hit) and not is_set(power.roll)):
        return {_FIGHT}
    allowed = (field for field in power.allows.__struct_fields__ if getattr(power.allows, field))
    kinds = {power.allows.only_in.get(field, "") for field in allowed}
    return set() if "" in kinds else kinds


def can_work_in(game: SharedGame, power: Power, scene: Scene) -> bool:
    when = power.when
    ruled_out = _out_of_the_question(game, scene)
    kinds = _kinds_for_its_effects(power)
    return (
        (not kinds or scene.kind in kinds)
        and ruled_out.isdisjoint(when.all_of)
        and not any(options and ruled_out.issuperset(options) for options in (when.rolls, when.any_of))
    )
