"""Any sequence of actions keeps Treasure and points from going negative, and undoes to where it began."""

import random

import pytest

from tests.table import barding, dwarf, ecgalf, gismund, hobbit
from tor_desktop.campaign.orders import actions_of
from tor_desktop.campaign.session import RandomDice, Session
from tor_desktop.pdf.document import render
from tor_desktop.rules.phases.parts import open_phase
from tor_desktop.rules.refusal import Refusal

SEEDS = range(8)
NAMES = ["Náin", "Idunn", "Rosamund"]
HEROES = [
    dwarf(
        treasure=80, scars=1, holdings=[{"name": "Smithy", "rating": 6}], mounts=[{"name": "Bill", "type": "Destrier"}]
    ),
    barding(skill_points=9, adventure_points=20, holdings=[{"name": "Inn", "rating": 8, "company": True}]),
    hobbit(treasure=3, mounts=[{"name": "Bill", "type": "Palfrey"}]),
]
VETERANS = [
    gismund(
        name="Náin",
        treasure=60,
        standing=2,
        shadow=3,
        holdings=[{"name": "Smithy", "rating": 6, "speciality": "Trading"}],
    ),
    ecgalf(
        name="Idunn", experience=30, advancement_points=20, holdings=[{"name": "Inn", "rating": 8, "company": True}]
    ),
    gismund(name="Rosamund", culture="Rangers", total_experience=50, virtues=["Confidence", "Dauntless Guardians"]),
]
WARRIORS = [
    {"name": name, "warrior": kind, "profile": {"might": 2, "wounds": 2}, "training_points": 9}
    for name, kind in zip(NAMES, ("Gate guard", "Marsh fowler", "Quarryman"), strict=True)
]
SMALL = [0, 1, 2, 3, 5, 8, 40]
VALUES = {
    "hero": NAMES,
    "from": [*NAMES, "company"],
    "to": [*NAMES, "company"],
    "name": [
        "Bill",
        "Lark",
        "Heal Scars",
        "Strengthen Fellowship",
        "Write a Song",
        "Meet Patron",
        "Recount a Story",
        "Heal Corruption",
        "Guard Bree and the Shire",
    ],
    "holding": ["Smithy", "Inn", "Lark"],
    "skill": ["Awe", "Scan", "Axes", "Spear", "Song"],
    "item": ["Great axe", "Sword", "Helm", "Bow"],
    "type": ["Hobby", "Destrier", "Palfrey", "Axe"],
    "mount": ["Bill", "Lark"],
    "exchange": ["Bill"],
    "reward": ["Keen", "Cunning Make"],
    "virtue": ["Hardiness", "Confidence", "Mastery", "Resilience"],
    "roll": [1, 2, 9, "eye", "gandalf", [2, 10]],
    "outcome": ["worsen", "destroy", "spare"],
    "kind": ["short", "prolonged", "safe-night", "after-combat"],
    "on": ["hope", "experience"],
    "trait": ["Bold"],
    "experience": SMALL,
    "status": ["active", "active", "retired", "dead"],
    "level": ["Hostile", "Adored"],
    "step": ["treasure"],
    "figure": ["max_hope", "load", "fellowship"],
    "label": ["A curse"],
    "text": ["Rain."],
    "song": ["Lark"],
    "culture": ["Bardings", "Hobbits"],
    "modules": [
        [],
        ["mounts"],
        ["holdings", "mounts", "treasure-spending"],
        ["holdings", "tracked-pool", "trait-once"],
        ["automatic-training"],
    ],
    "stat": ["might", "wounds", "shoot", "move", "fight"],
    "difficulty": [3, 6],
    "table": ["virtues", "gear", "mounts.types", "warriors"],
    "at": ["gear.sword", "virtues.hardiness", "mounts.types.destrier", "cultures.bardings", "warriors.levy"],
    "changes": [{"cultures": {"bardings": {"hope": 1}}}, {"holdings": {"worst_rating": 8}}, {"training": {"price": 2}}],
    "rating": [4, 8, 9],
    "years": [1, 2],
    "overrule": ["The table agrees"],
    **dict.fromkeys(("amount", "treasure", "skill_points", "adventure_points", "shortfall", "heart", "price"), SMALL),
    **dict.fromkeys(("training_points", "might"), SMALL),
    **dict.fromkeys(("boost", "automatic"), (True, False, False)),
    **dict.fromkeys(("years_end", "in_battle", "carried", "at_home", "company", "surprise"), (True, False)),
}
OFTEN = [
    "begin-phase",
    "end-phase",
    "award",
    "holding-upkeep",
    "hold-open",
    "finish-late",
    "acquire-mount",
    "raise-heir",
    "train",
    "begin-training",
]


def random_order(chance, catalogue):
    name = chance.choice([each for each in OFTEN if each in catalogue] if chance.random() < 0.4 else list(catalogue))
    fields = (field for field in catalogue[name].__struct_encode_fields__ if field in VALUES)
    return name, {
        field: chance.choice(VALUES[field])
        for field in fields
        if chance.random() < (0.4 if field == "overrule" else 0.85)
    }


def whole_state(path):
    with Session(path) as session:
        return session.game.state, session.chronicle.phases()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("rules", "heroes"), [("second-edition", HEROES), ("first-edition", VETERANS), ("battle-game", WARRIORS)]
)
def test_any_sequence_stays_sound_and_undoes(make_table, rules, heroes, seed):
    chance, table = random.Random(seed), make_table(*heroes, rules=rules, dice=RandomDice(seed))
    session, states = table.session, [whole_state(table.path)]
    while len(states) <= 60:
        name, fields = random_order(chance, actions_of(session.edition.id))
        last = session.to_undo
        try:
            table.do(name, **fields)
        except Refusal as refusal:
            # The net under all stored values would also catch a negative one; no rule may rely on that.
            assert "would pass the limit" not in refusal.message, (name, fields)  # noqa: PT017
        if session.to_undo == last:
            continue
        states.append(whole_state(table.path))
        game = session.game
        assert (game.state.company, game.state.heroes, game.state.holdings) == (
            states[-1][0].company,
            states[-1][0].heroes,
            states[-1][0].holdings,
        )
        assert game.company.treasure >= 0
        for hero in table.state["heroes"]:
            assert min(hero[currency] for currency in game.hooks.currencies) >= 0
            if rules == "battle-game":
                assert all(0 <= hero["current"][stat] <= hero["profile"][stat] for stat in ("might", "wounds", "move"))
                assert hero["profile"]["shoot"] <= hero["current"]["shoot"] <= 6
                continue
            assert (
                hero["carried_treasure"] + sum(mount["treasure"] for mount in hero.get("mounts", []))
                <= hero["treasure"]
            )
            assert hero["hope"] <= hero["max_hope"]
        for key, part in (phase.parts if (phase := open_phase(game)) else {}).items():
            for currency, opening in part.opening.items():
                lines = [deed.gained.get(currency, 0) - deed.spent.get(currency, 0) for deed in part.deeds]
                assert opening + sum(lines) == getattr(game.hero(key), currency)
        if len(states) % 6 == 0:
            every_page_can_be_built(session)
    reports = [session.edition.phase_report(session.game, phase) for phase in session.chronicle.phases()[-2:]]
    sheets = [session.edition.hero_paper(session.game, hero) for hero in session.game.state.heroes.values()]
    assert render([*reports, *sheets], session.game.company, "a4").warning == ""
    for earlier in reversed(states[:-1]):
        session.undo()
        assert whole_state(table.path) == earlier
    for later in states[1:]:
        session.redo()
        assert whole_state(table.path) == later


def every_page_can_be_built(session):
    game, edition = session.game, session.edition
    pages = [entry.build(game) for entry in edition.pages(game)]
    for hero in list(game.state.heroes.values())[:3]:
        pages += [edition.hero_page(game, hero), *(wizard(game, hero.id).page() for wizard in edition.wizards.values())]
    assert all(page.tabs for page in pages)
