"""A hero who is not in the company yet, in brief."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Generic

from tor_desktop.rules.adventurers.hero_builder import Made
from tor_desktop.rules.adventurers.ranks import ability_name, rank_of
from tor_desktop.rules.explained import Explained, FigureKey, FiguresByKey
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.record import Named
from tor_desktop.rules.state import WarGear
from tor_desktop.rules.tables import SharedTables
from tor_desktop.rules.words import dotted, listed, signed, spoken
from tor_desktop.sheet.building import card, explanation
from tor_desktop.sheet.cells import Divider, Meter, Pips, Stack, Text, Wrap
from tor_desktop.sheet.pages import Band, Card, Row
from tor_desktop.views.adventurers.creation.pieces import figure, from_to, labelled_card, named, odds, strip
from tor_desktop.views.emblems import hero_emblem

VITALS: dict[FigureKey, str] = {"max_endurance": "Endurance", "max_hope": "Hope", "parry": "Parry"}
_BEST_SKILLS = 5


def skills_by_attribute(tables: SharedTables) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for key, skill in tables.skills.items():
        groups.setdefault(skill.attribute, []).append(key)
    return groups


def _explained(found: Explained, label: str, shown: str = "") -> Stack:
    value = Text(shown or str(found.total), "name", explanation(found), align="centre", name=f"{label} {found.total}")
    return Stack((value, Text(label, "small", align="centre")))


class Summary(Generic[Made]):
    """An edition says how its figures are read."""

    game: SharedGame
    # The figure that makes a hero Weary once Endurance has fallen to it.
    burden: FigureKey
    # The figure of an item that adds to it.
    weight: str

    def __init__(self, game: SharedGame) -> None:
        self.game = game

    def attributes(self) -> Mapping[str, Named]:
        raise NotImplementedError

    def beside_attribute(self, hero: Made, attribute: str) -> str:
        """The figure that follows from it."""
        raise NotImplementedError

    def described(self, hero: Made) -> str:
        raise NotImplementedError

    def chance(self, hero: Made, ability: str, rank: int) -> Fraction:
        raise NotImplementedError

    def plain_item(self, type_id: str) -> WarGear:
        raise NotImplementedError

    def gear_figures(self, item: WarGear, hero: Made) -> str:
        raise NotImplementedError

    def reward_names(self, item: WarGear) -> list[str]:
        raise NotImplementedError

    def virtue_titles(self, hero: Made) -> list[str]:
        raise NotImplementedError

    def other_lists(self, hero: Made) -> Mapping[str, Iterable[str]]:
        """By title."""
        raise NotImplementedError

    def shown(self, found: Explained) -> str:
        """As a sheet has it."""
        return str(found.total)

    def figures(self, hero: Made) -> FiguresByKey:
        return self.game.hooks.figures(self.game, hero)

    def odds(self, hero: Made, ability: str) -> str:
        return odds(self.chance(hero, ability, rank_of(self.game.tables, hero, ability)))

    def vitals(self, hero: Made) -> Wrap:
        found = self.figures(hero)
        return strip(_explained(found[key], label) for key, label in VITALS.items())

    def vitals_in_a_line(self, hero: Made) -> Text:
        found = self.figures(hero)
        return Text(dotted(*(f"{label} {found[key].total}" for key, label in VITALS.items())), "point", align="centre")

    def scores(self, hero: Made) -> Wrap:
        return strip(
            figure(getattr(hero, key), each.name, self.beside_attribute(hero, key))
            for key, each in self.attributes().items()
        )

    def defences(self, hero: Made) -> Wrap:
        found = self.figures(hero)
        bonus = found["protection_bonus"].total
        protection = f"{found['protection'].total}d{signed(bonus) if bonus else ''}"
        return strip(
            (
                _explained(found[self.burden], found[self.burden].name),
                _explained(found["protection"], "Protection", protection),
                _explained(found["shield"], "Shield", signed(found["shield"].total)),
            )
        )

    def burden_rows(self, hero: Made) -> list[Row]:
        found = self.figures(hero)
        burden = found[self.burden]
        endurance = found["max_endurance"].total
        if burden.total >= endurance:
            verdict = Text(f"{burden.name} has reached Endurance: Weary from the first step.", "warning")
        else:
            verdict = Text(f"Weary after losing {endurance - burden.total} of {endurance} Endurance.", "small")
        return [(Meter("Endurance", endurance, endurance, burden.total),), (verdict,)]

    def changes(self, old: Made, new: Made) -> list[str]:
        """Each figure that differs, before and after. Those of gear come first."""
        hooks = self.game.hooks
        owned = {item.name: found for _, item, found in hooks.item_figures(self.game, old)}
        before = self.figures(old)
        burden = self.figures(new)[self.burden]
        # A folk may feel less of a weight than the item has.
        lightened = f"your {burden.name} {from_to(before[self.burden].total, burden.total)}"
        said = []
        for _, item, found in hooks.item_figures(self.game, new):
            for key, each in found.items():
                was = owned.get(item.name, found)[key]
                if was.total != each.total:
                    change = f"{each.name} {from_to(self.shown(was), self.shown(each))}"
                    said.append(f"{item.name}: {lightened if key == self.weight else change}")
        if said:
            return said
        said += [
            f"{each.name} {from_to(before[key].total, each.total)}"
            for key, each in self.figures(new).items()
            if before[key].total != each.total
        ]
        favoured = hooks.favoured(self.game, new)
        return said + [
            f"{ability_name(self.game.tables, key)} {from_to(self.odds(old, key), self.odds(new, key))}"
            for key in sorted(favoured)
            if self.odds(old, key) != self.odds(new, key)
        ]

    def item_title(self, item: WarGear) -> str:
        rewards = listed(name for name in self.reward_names(item) if name != item.name)
        return f"{item.name} ({rewards})" if rewards else item.name

    def _rank_lists(self, hero: Made) -> dict[str, Iterable[str]]:
        tables = self.game.tables
        favoured = self.game.hooks.favoured(self.game, hero)
        ranks = {key: rank_of(tables, hero, key) for table in tables.ranked.values() for key in table}
        best_first = sorted(ranks, key=lambda key: -ranks[key])
        skills = [key for key in best_first if key in tables.skills]
        lists = {
            "Favoured": [key for key in best_first if key in favoured],
            "Good at": [key for key in skills if ranks[key] and key not in favoured][:_BEST_SKILLS],
            "Fights with": [key for key in best_first if ranks[key] and key not in skills],
        }
        return {
            title: [f"{ability_name(tables, key)}\u00a0{ranks[key]}" for key in keys] for title, keys in lists.items()
        }

    def list_rows(self, hero: Made) -> list[Row]:
        lists = {
            **self._rank_lists(hero),
            "War gear": map(self.item_title, hero.gear),
            "Virtues": self.virtue_titles(hero),
            "Features": (*hero.features, *hero.flaws),
            **self.other_lists(hero),
        }
        texts = {title: ", ".join(names) for title, names in lists.items()}
        return [(Stack((Text(title, "column"), Text(text))),) for title, text in texts.items() if text]

    def _skill_row(self, hero: Made, key: str) -> Row:
        is_favoured = key in self.game.hooks.favoured(self.game, hero)
        name = ability_name(self.game.tables, key)
        label = Text(name, "strong", mark="star") if is_favoured else Text(name)
        return label, Pips(hero.skills.get(key, 0)), Text(self.odds(hero, key), "small")

    def skills_band(self, hero: Made) -> Band:
        """With their odds, once there are attributes to work them out from."""
        if not self.has_attributes(hero):
            return ()
        return tuple(
            card(
                spoken(attribute),
                (self._skill_row(hero, key) for key in keys),
                Text(self.beside_attribute(hero, attribute), "muted"),
            )
            for attribute, keys in skills_by_attribute(self.game.tables).items()
        )

    def gear_band(self, hero: Made) -> Band:
        owned = [(Text(self.item_title(item), "strong"), Text(self.gear_figures(item, hero))) for item in hero.gear]
        return (labelled_card("War gear", owned),) if owned else ()

    def has_attributes(self, hero: Made) -> bool:
        return all(getattr(hero, key) for key in self.attributes())

    def cards(self, hero: Made) -> list[Card]:
        """Two, which stand side by side in a narrow window."""
        emblem = hero_emblem(self.game.tables, hero, "large")
        top: list[Row] = [(named(emblem, hero.name, self.described(hero), style="big"),)]
        rest: list[Row] = []
        if self.has_attributes(hero):
            top += [(Divider(),), (self.scores(hero),)]
            laden = [(self.defences(hero),), *self.burden_rows(hero)] if hero.gear else []
            rest += [(self.vitals(hero),), *laden, (Divider(),)]
        return [card("", top), card("", [*rest, *self.list_rows(hero)])]
