"""A hero who is drawn by chance suits themselves and their company."""

import pytest

from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.session import RandomDice, Session
from tor_desktop.editions.first import gear as first_gear
from tor_desktop.editions.first import suiting as first_suiting
from tor_desktop.editions.second import suiting as second_suiting
from tor_desktop.exchange.sample import create_sample
from tor_desktop.rules.company.shields import arms_of_hero
from tor_desktop.rules.heraldry import Arms

SEEDS = range(150)
EDITIONS = ["first-edition", "second-edition"]


@pytest.fixture
def draw(tmp_path):
    def draw(rules, **given):
        session = Session(create_sample(tmp_path, rules))
        game = session.game
        session.close()
        action = read_order(rules, {"do": "create-hero", "surprise": True, **given})
        heroes = []
        for seed in SEEDS:
            trial = game.fork(RandomDice(seed))
            trial.run(action)
            heroes.append(trial.heroes[-1])
        return game, heroes

    return draw


@pytest.mark.parametrize("rules", EDITIONS)
def test_they_bring_what_the_company_lacks(draw, rules):
    game, heroes = draw(rules)
    for field in ("culture", "calling"):
        assert {getattr(hero, field) for hero in heroes}.isdisjoint(getattr(hero, field) for hero in game.heroes)
    assert len({hero.culture for hero in heroes}) >= 7


@pytest.mark.parametrize("rules", EDITIONS)
def test_one_of_a_companions_folk_has_a_name_and_shield_of_their_own(draw, rules):
    game, heroes = draw(rules, culture="Bardings")
    borne = [arms_of_hero(game.tables, hero) for hero in game.heroes]
    for hero in heroes:
        arms = arms_of_hero(game.tables, hero)
        assert arms.colour not in {each.colour for each in borne}
        assert hero.name in set(game.tables.cultures["bardings"].names) - {each.name for each in game.heroes}


@pytest.mark.parametrize(("rules", "burden"), [("first-edition", "fatigue"), ("second-edition", "load")])
def test_they_set_out_far_from_weary(draw, rules, burden):
    game, heroes = draw(rules)
    assert min(hero.endurance - game.hooks.figures(game, hero)[burden].total for hero in heroes) >= 6


def test_second_edition_gear_matches_what_they_can_do(draw):
    game, heroes = draw("second-edition")
    for hero in heroes:
        kinds = {item.name: game.tables.gear[item.type] for item in hero.gear}
        assert {kind.proficiency for kind in kinds.values()} - {""} == set(hero.proficiencies)
        assert any("armour" in kind.tags for kind in kinds.values())
        (rewarded,) = (kinds[item.name] for item in hero.gear if item.rewards)
        best = max(hero.proficiencies.values())
        assert "weapon" not in rewarded.tags or hero.proficiencies[rewarded.proficiency] == best
        helped = [hero.skills[item.skill] for item in hero.useful_items]
        assert helped
        assert helped == sorted(hero.skills.values(), reverse=True)[: len(helped)]
        assert all(hero.skills[skill] for skill in hero.favoured)


def test_a_second_edition_virtue_suits(draw):
    _, heroes = draw("second-edition")
    assert len({hero.virtues[0].id for hero in heroes}) == 6
    for hero in heroes:
        (virtue,) = hero.virtues
        assert all(hero.skills[skill] >= 2 for skill in virtue.skills)
        assert virtue.id != "confidence" or hero.heart < max(hero.strength, hero.wits)
        assert virtue.id != "dour-handed" or hero.strength >= max(hero.heart, hero.wits)


def test_a_first_edition_reward_is_on_something_that_they_use(draw):
    game, heroes = draw("first-edition", higher="Valour")
    for hero in heroes:
        (item,) = (item for item in hero.gear if item.rewards)
        is_weapon = "weapon" in game.tables.gear[item.type].tags
        assert not is_weapon or first_gear.weapon_rank(game.tables, hero, item.type) >= 2


@pytest.mark.parametrize("rules", EDITIONS)
def test_an_order_gives_the_shield_by_name(make_table, rules):
    table = make_table(rules=rules)
    table.do("create-hero", name="Aki", surprise=True, arms={"colour": "Sea green", "charge": "Ship"})
    assert table.session.game.hero("Aki").arms == Arms(colour="teal", charge="sail-boat")


@pytest.mark.parametrize(
    ("rules", "culture"),
    [("first-edition", "Dwarves of the Lonely Mountain"), ("second-edition", "Dwarves of Durin's Folk")],
)
def test_dwarves_wear_mail(draw, rules, culture):
    game, heroes = draw(rules, culture=culture)
    for hero in heroes:
        assert any("mail" in game.tables.gear[item.type].tags for item in hero.gear)


@pytest.mark.parametrize(("rules", "suiting"), [("first-edition", first_suiting), ("second-edition", second_suiting)])
def test_a_free_arm_usually_bears_a_shield(draw, rules, suiting):
    game, heroes = draw(rules)
    free = [hero for hero in heroes if suiting.has_an_arm_free(game.tables, hero)]
    shielded = [
        hero for hero in heroes if any(suiting.use_of(game.tables, item.type) == "shield" for item in hero.gear)
    ]
    assert all(hero in free for hero in shielded)
    assert len(shielded) > 0.7 * len(free)


def test_a_first_edition_reward_never_doubles_a_suit_helm_or_shield(draw):
    game, heroes = draw("first-edition", higher="Valour")
    for hero in heroes:
        for tag in first_gear.WORN:
            assert sum(tag in game.tables.gear[item.type].tags for item in hero.gear) <= 1
