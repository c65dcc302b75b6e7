"""Forms for a hero's roll, what waits on one, and the page of dice."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from tor_desktop.editions.first import figures, gear, traits
from tor_desktop.editions.first.actions.advancement import marks_due
from tor_desktop.editions.first.play.attempts import Attempt, Roll, TakeMark, as_an_attack, group_of, has_courage
from tor_desktop.editions.first.play.records import Earned, FirstScene, PendingRoll
from tor_desktop.editions.first.play.settling import SettleRoll
from tor_desktop.editions.first.powers import usable_traits
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.rules.dice import dice_counted
from tor_desktop.rules.powers.matching import within_reach
from tor_desktop.rules.powers.situation import Situation
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import capitalised, counted
from tor_desktop.sheet.building import SEPARATOR, asking, menu, offer, saying
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.commands import Do, Quick
from tor_desktop.sheet.forms import Field, Form, preset
from tor_desktop.sheet.pages import Page
from tor_desktop.views.play import dice_page
from tor_desktop.views.play.powers import Cases, power_fields, skill_cases, use_label
from tor_desktop.views.play.rolls import USUAL_SHADOW, among, roll_form, toggle


def _cases(game: FirstGame, hero: Hero, own: Iterable[Field], ability: str) -> Cases:
    fields = {field.key: field for field in own}
    if "skill" in fields:
        return skill_cases(game, "skill", (key for key, _ in fields["skill"].options))
    if "weapon" in fields and hero.gear:
        return Cases("weapon", {item.name: (item.type, gear.type_of(game.tables, item).group) for item in hero.gear})
    return skill_cases(game, "", [ability])


def attempt_form(
    game: FirstGame, hero: Hero, title: str, action: Attempt, *own: Field, ability: str = "", facts: Iterable[str] = ()
) -> Form:
    """`ability` is what is rolled, unless the form asks for it. `facts` are what else is known of the roll."""
    cases = _cases(game, hero, own, ability)
    scene = action.scene and action.scene.of(game)
    paying = {"ask": "Ask, if it would save the roll", "none": "Never", "hope": "Spend Hope, if it saves the roll"}
    if has_courage(game, hero):
        paying |= {"courage": "Spend Courage, if it saves the roll"}
    helps = [replace(among("bonus", "Attribute bonus", paying), stays=True)]
    if scene and (held := scene.bonus_dice.get(hero.id)):
        helps.append(toggle("bonus_die", f"Use a bonus die, of {held}", "Bonus die"))
    helps += power_fields(game, hero, {*action.known_facts(game), *facts}, cases)
    if any(key in game.tables.skills for key in cases.facts) and (names := usable_traits(game, hero)):
        helps.append(replace(among("trait", "Trait", {"": "None"} | {name: name for name in names}), short="Trait"))
        helps.append(replace(toggle("automatic", "It succeeds without a roll"), only_with={"trait": tuple(names)}))
    helps = [field for field in helps if field.key not in {each.key for each in own}]
    return roll_form(title, action, own, (*helps, Field("tn", "Target number", "number", hint="The usual")))


def attempt_offer(
    game: FirstGame, verb: str, action: Attempt, *own: Field, ability: str = "", note: str = ""
) -> Button:
    hero = game.hero(action.hero)
    asked = attempt_form(game, hero, f"{verb}: {hero.name}", action, *own, ability=ability)
    return asking(f"{verb}…", replace(asked, note=note), "small", name=asked.title)


def dice_held(scene: FirstScene, hero: Hero) -> str:
    held = scene.bonus_dice.get(hero.id)
    return dice_counted(held, "bonus") if held else ""


def ability_form(game: FirstGame, hero: Hero, ability: str, *, tests: bool = True) -> Form:
    """With `tests`, Wisdom can be rolled against some Shadow."""
    tables = game.tables
    own: list[Field] = []
    if ability == "wisdom":
        mastered = (held for held in hero.virtues if traits.virtue_of(tables, held).effects.corruption_dice)
        sources = {held.choice: held.choice for held in mastered if held.choice}
        if sources:
            own.append(among("source", "Against", {"": "Something else"} | sources))
        if tests:
            own.append(Field("shadow", "Shadow if it fails", "number"))
    title = f"{hero.name} rolls {tables.abilities[ability].name}"
    facts = (as_an_attack(game, ability) or Situation()).facts
    return attempt_form(game, hero, title, Roll(hero=hero.id, skill=ability), *own, ability=ability, facts=facts)


def _ways_to_settle(game: FirstGame, hero: Hero, pending: PendingRoll) -> list[Button]:
    offers = []
    if pending.bonus:
        offers.append(offer(game, f"Spend Hope for +{pending.bonus}", SettleRoll(bonus="hope"), "primary"))
    if pending.bonus and has_courage(game, hero):
        offers.append(Button(f"Spend Courage for +{pending.bonus}", Do((SettleRoll(bonus="courage"),))))
    for held in {held.key: held for held in within_reach(game, hero, "roll") if held.key in pending.offers}.values():
        offers.append(Button(use_label(game, held), Do((SettleRoll(power=held.key),)), tip=saying(held.power.offer)))
    leave = (
        Button("Let it fail", Do((SettleRoll(),)))
        if pending.bonus
        else Button("Let it stand", Do((SettleRoll(),)), style="primary")
    )
    return [*offers, leave, Button("Void the roll", Do((SettleRoll(bonus="void"),)), style="quiet")]


def _taking(label: str, hero: Hero, queues: Iterable[list[Earned]], *, decline: bool = False) -> Button:
    """The last skill of a queue names it for as long as any of it waits."""
    takings = (TakeMark(hero=hero.id, skill=queue[-1].skill, decline=decline) for queue in queues for _ in queue)
    return Button(label, Do(tuple(takings)))


def _one_mark(hero: Hero, queue: list[Earned]) -> list[Button]:
    one = [queue[-1:]]
    return [_taking("Take the mark", hero, one), _taking("Let it pass", hero, one, decline=True)]


def _marks_menu(game: FirstGame, hero: Hero, due: list[Earned]) -> Button:
    """One row for all that the hero has earned."""
    by_group = defaultdict[str, list[Earned]](list)
    for earned in due:
        by_group[group_of(game, earned)].append(earned)
    queues = {f"{_marks(queue)} in {game.tables.groups[group].name}": queue for group, queue in by_group.items()}
    if len(queues) == 1:
        (label,) = queues
        ways = _one_mark(hero, due)
    else:
        label = _marks(due)
        ways = [menu(capitalised(title), _one_mark(hero, queue)) for title, queue in queues.items()]
    if due[1:]:
        take = _taking("Take all", hero, queues.values())
        decline = _taking("Let all pass", hero, queues.values(), decline=True)
        ways = [take, decline, SEPARATOR, *ways]
    return menu(f"{hero.name}: {label}", ways, "link")


def _marks(due: list[Earned]) -> str:
    return counted(len(due), "mark") if due[1:] else "a mark"


def waiting(game: FirstGame) -> list[Button]:
    offers: list[Button] = []
    play = game.company.play
    if play.pending_roll:
        offers += _ways_to_settle(game, game.hero(play.pending_roll.throw.pool.hero), play.pending_roll)
    due = marks_due(game)
    for hero in game.heroes:
        if own := [earned for earned in due if earned.hero == hero.id]:
            offers.append(_marks_menu(game, hero, own))
    return offers


def page(game: FirstGame, closeup: Closeup) -> Page:
    tables = game.tables

    def chance(hero: Hero, key: str, rank: int) -> Fraction:
        is_weary = Condition.WEARY in figures.conditions(game, hero)
        return figures.success_chance(tables, hero, key, rank, weary=is_weary)

    views = dice_page.DiceViews(
        attributes=tables.attributes,
        weapons=lambda hero: [key for key in tables.weapon_skills if hero.weapon_skills.get(key)],
        roll_form=ability_form,
        plain_roll=lambda hero, key: Roll(hero=hero.id, skill=key, bonus="ask"),
        chance=chance,
    )
    return dice_page.dice_page(game, views, waiting(game), closeup)


def quick_corruption_tests(game: FirstGame, hero: Hero) -> Button:
    asked = ability_form(game, hero, "wisdom")
    tests = (Button(f"{amount} Shadow if it fails", Quick(preset(asked, shadow=amount))) for amount in USUAL_SHADOW)
    return menu("Test Wisdom against Corruption", tests)


def waiting_on_the_sheet(game: FirstGame, hero: Hero) -> list[Button]:
    """A mark is taken with one click."""
    pending = game.company.play.pending_roll
    offers = _ways_to_settle(game, hero, pending) if pending and pending.throw.pool.hero == hero.id else []
    queues = defaultdict[str, list[Earned]](list)
    for earned in (each for each in marks_due(game) if each.hero == hero.id):
        queues[game.tables.groups[group_of(game, earned)].name].append(earned)
    offers += [_taking(f"Take {_marks(queue)} in {group}", hero, [queue]) for group, queue in queues.items()]
    if queues:
        offers.append(replace(_taking("No mark", hero, queues.values(), decline=True), style="quiet"))
    return offers
