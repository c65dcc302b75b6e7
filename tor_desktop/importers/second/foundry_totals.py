"""A Foundry hero's maxima and Parry, in which each virtue and blessing counts once."""

from collections.abc import Mapping

from msgspec.structs import replace

from tor_desktop.editions.second import figures, traits
from tor_desktop.editions.second.powers import powers_of
from tor_desktop.editions.second.state import Hero
from tor_desktop.editions.second.tables import Tables, Trait
from tor_desktop.importers.document import Node
from tor_desktop.importers.intake import Intake
from tor_desktop.importers.matching import bare
from tor_desktop.importers.second.foundry_effects import Change, Effects, applied
from tor_desktop.importers.second.foundry_rules import PARRY_BONUS, always_gives, figure_of, gives_at_times
from tor_desktop.importers.second.sheet import is_blessing_of
from tor_desktop.rules.explained import FigureKey
from tor_desktop.rules.names import fold
from tor_desktop.rules.state import Use
from tor_desktop.rules.words import listed

TYPED_AT: dict[FigureKey, str] = {
    "max_endurance": "resources.endurance.max",
    "max_hope": "resources.hope.max",
    "parry": "combatAttributes.parry.value",
}


class Totals:
    def __init__(self, intake: Intake, effects: Effects, hero: Hero, virtues: Mapping[Node, Trait]) -> None:
        """`virtues` are ours, by the items that they came from."""
        self._intake = intake
        self._effects = effects
        self._hero = hero
        self._tables: Tables = intake.game.tables
        self._lasting: dict[Change, int] = {}
        # For each change, the virtue or blessing of ours that it belongs to.
        self.owners = {each: trait for each in effects.changes if (trait := self._owner(each, virtues))}

    def _owner(self, change: Change, virtues: Mapping[Node, Trait]) -> Trait | None:
        if change.item and change.item in virtues:
            return virtues[change.item]
        if is_blessing_of(self._intake, change.source, self._hero.culture):
            return traits.culture_of(self._tables, self._hero).blessing
        held = (*traits.cultural_traits(traits.culture_of(self._tables, self._hero)), *virtues.values())
        return next((trait for trait in held if fold(trait.name) == fold(bare(change.source))), None)

    def leave_to_our_rules(self) -> None:
        """Marks the effects that are not to be added to any figure, since our rules bring them into play."""
        for change, trait in self.owners.items():
            if gives_at_times(trait, change) and not always_gives(trait, change):
                change.counted = True
                told = f"Foundry always gives {change.words}. Here it counts whenever its rule applies."
                self._intake.report(trait.name, told)
            elif always_gives(trait, change) and figure_of(change) not in (*TYPED_AT, "chosen_target_number"):
                change.counted = True

    def with_powers_used(self) -> Hero:
        """An effect may show that a power which raises a figure for good, such as High Destiny's, has been used."""
        for held in powers_of(self._tables, self._hero):
            power = held.power
            for change, trait in self.owners.items():
                amount = getattr(power.sheet, figure_of(change), 0)
                if amount and power.lasts and power in trait.powers.values() and not always_gives(trait, change):
                    self._lasting[change] = amount
                    uses = self._hero.uses | {held.key: Use(until=power.lasts, used=1)}
                    self._hero = replace(self._hero, uses=uses, lasting=self._hero.lasting | {held.key: power.lasts})
                    self._intake.report(trait.name, f"Foundry gives {change.words}, so it has been used.")
        return self._hero

    def stated(self, system: Node) -> dict[FigureKey, int | None]:
        return {key: self._total(key, system[path]) for key, path in TYPED_AT.items()}

    def _total(self, key: FigureKey, node: Node) -> int | None:
        ours = figures.all_figures(self._tables, self._hero)[key]
        typed = self._intake.figure(ours.name, node)
        changes = self._effects.waiting(TYPED_AT[key])
        bonuses = self._effects.waiting(PARRY_BONUS) if key == "parry" else []
        if typed is None:
            return None
        shown = max(0, applied(changes, typed) + applied(bonuses, 0))
        given = {each: amount for each in (*changes, *bonuses) if (amount := self._given(each))}
        twice = typed + sum(given.values()) - ours.total
        if typed > ours.total or twice <= 0:
            return shown
        names = listed(dict.fromkeys(self.owners[each].name for each in given))
        self._intake.report(
            ours.name,
            f"Foundry shows {shown}, since it adds {names} to a typed {typed} that already allows for that. "
            f"Here nothing is counted twice, so it is {shown - twice}.",
        )
        return shown - twice

    def _given(self, change: Change) -> int:
        """How much of what it adds is in our own figure too."""
        if change not in self.owners or change.mode != "add":
            return 0
        ours = self._lasting.get(change) or always_gives(self.owners[change], change)
        return max(0, min(change.value.whole or 0, ours))
