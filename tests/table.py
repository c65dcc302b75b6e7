"""A campaign in a real file, played through orders, and some heroes to seat at it."""

import pytest
from msgspec import json
from msgspec.structs import replace

from tor_desktop.campaign.documents import create_campaign
from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.rule_data import manifest_of
from tor_desktop.campaign.session import Session
from tor_desktop.cli.description import describe
from tor_desktop.rules.refusal import Refusal


def _hero(name, culture, calling, age, attributes, **usual):
    scores = dict(zip(("strength", "heart", "wits"), attributes, strict=True))
    fields = {"name": name, "culture": culture, "calling": calling, "age": age, "valour": 1, "wisdom": 1}
    return lambda **own: fields | scores | usual | own


dwarf = _hero(
    "Náin", "Dwarves of Durin's Folk", "Treasure Hunter", 61, (7, 2, 5),
    skills={"Scan": 3, "Craft": 2}, proficiencies={"Axes": 2}, gear=["Great axe", "Mail-shirt", "Helm"],
)  # fmt: skip
barding = _hero("Idunn", "Bardings", "Captain", 24, (5, 7, 2), proficiencies={"Swords": 2}, gear=["Sword"])
hobbit = _hero("Rosamund", "Hobbits", "Messenger", 34, (3, 6, 5), proficiencies={"Bows": 2}, gear=["Bow"])
ranger = _hero("Hadrion", "Rangers", "Warden", 40, (7, 5, 3))
elf = _hero("Lúthwen", "Elves of Lindon", "Scholar", 200, (4, 4, 6))


class LoadedDice:
    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, sides):
        return self.faces.pop(0)


class Table:
    def __init__(self, path, heroes, rules="second-edition", on=(), off=(), dice=None):
        usual = [key for key, module in manifest_of(rules).modules.items() if module.default and key not in off]
        create_campaign(path, rules, name="Test Company", year=2965, switched_on=[*usual, *on])
        self.path, self.session = path, Session(path, dice)
        for hero in heroes:
            self.do("add-hero", **hero)

    def action(self, do, /, **fields):
        return read_order(self.session.edition.id, {"do": do, **fields})

    def do(self, do, hero=None, /, **fields):
        """Returns all that the chronicle says of it."""
        action = self.action(do, **({"hero": hero} if hero else {}), **fields)
        return " ".join(line.text for line in self.session.commit([action]))

    def refuse(self, kind, do, hero=None, /, **fields):
        """Returns the message, having checked its kind and that the file is untouched."""
        before = self.path.read_bytes(), self.state
        with pytest.raises(Refusal) as caught:
            self.do(do, hero, **fields)
        assert caught.value.kind == kind, caught.value.message
        assert (self.path.read_bytes(), self.state) == before
        return caught.value.message

    def next_phase(self, **fields):
        self.do("end-phase")
        return self.do("begin-phase", **fields)

    @property
    def state(self):
        """As `show --json` gives it."""
        return json.decode(
            json.encode(
                describe(self.session.edition, self.session.game, list(self.session.game.state.heroes.values()))
            )
        )

    def __getitem__(self, name):
        return next(hero for hero in self.state["heroes"] if hero["name"] == name)

    def of(self, name, *fields):
        hero = self[name]
        return tuple(hero[field] for field in fields)

    def thing(self, hero, field, name):
        return next(each for each in self[hero][field] if each["name"] == name)


def _veteran(name, culture, calling, attributes, **usual):
    scores = dict(zip(("body", "heart", "wits"), attributes, strict=True))
    fields = {"name": name, "culture": culture, "calling": calling, "age": 30, "valour": 2, "wisdom": 1}
    return lambda **own: fields | scores | {"favoured_bonus": {"body": 3, "heart": 1, "wits": 2}} | usual | own


# Heroes of the first edition. Gismund has 29 Endurance, 15 Hope and Fatigue 17.
gismund = _veteran(
    "Gismund", "Bardings", "Warden", (5, 7, 2), skills={"Awe": 1, "Inspire": 2, "Song": 2}, favoured=["Inspire"],
    weapon_skills={"Spear": 1}, gear=["Sword", "Mail shirt", "Shield"], specialities=["Trading"], features=["Bold"],
)  # fmt: skip
ecgalf = _veteran("Ecgalf", "Woodmen", "Wanderer", (3, 4, 7), weapon_skills={"(Bows)": 2}, gear=["Bow"])


def unstamped(state):
    """A hero who is changed and changed back is as they were, but for their stamps."""
    return replace(state, heroes={key: replace(hero, stamps=()) for key, hero in state.heroes.items()})
