"""Forms for a hero's roll, what waits on one, and the page of dice."""

from collections import defaultdict

from msgspec.structs import replace

from tor_desktop.editions.first import traits
from tor_desktop.editions.first.actions.advancement import marks_due
from tor_desktop.editions.first.play.attempts import Attempt, Roll, TakeMark, group_of, has_courage
from tor_desktop.editions.first.play.records import Earned, FirstScene
from tor_desktop.editions.first.play.settling import SettleRoll
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.rules.play.rolling import dice_counted
from tor_desktop.rules.words import counted
from tor_desktop.sheet.building import asking, menu, offer
from tor_desktop.sheet.cells import Button, Page
from tor_desktop.sheet.commands import Do
from tor_desktop.sheet.forms import Field, Form
from tor_desktop.views.play import dice_page
from tor_desktop.views.play.rolls import among, roll_form, toggle


def attempt_form(game: FirstGame, hero: Hero, title: str, action: Attempt, *own: Field, skill: bool = True) -> Form:
    """`skill` is whether a common skill is rolled, where traits have a say."""
    scene = action.scene and action.scene.of(game)
    paying = {"ask": "Ask, if it would save the roll", "none": "Never", "hope": "Spend Hope, if it saves the roll"}
    if has_courage(game, hero):
        paying |= {"courage": "Spend Courage, if it saves the roll"}
    helps = [among("bonus", "Attribute bonus", paying)]
    if scene and (held := scene.bonus_dice.get(hero.id)):
        helps.append(toggle("bonus_die", f"Use a bonus die, of {held}"))
    if skill and (names := traits.invocable(hero)):
        helps.append(among("trait", "Trait", {"": "None"} | {name: name for name in names}))
        helps.append(replace(toggle("automatic", "It succeeds without a roll"), only_with={"trait": tuple(names)}))
    return roll_form(title, action, own, (*helps, Field("tn", "Another TN", "number")))


def attempt_offer(
    game: FirstGame, verb: str, action: Attempt, *own: Field, skill: bool = True, note: str = ""
) -> Button:
    hero = game.hero(action.hero)
    asked = attempt_form(game, hero, f"{verb}: {hero.name}", action, *own, skill=skill)
    return asking(f"{verb}…", replace(asked, note=note), "small", name=asked.title)


def dice_held(scene: FirstScene, hero: Hero) -> str:
    held = scene.bonus_dice.get(hero.id)
    return dice_counted(held, "bonus") if held else ""


def ability_form(game: FirstGame, hero: Hero, ability: str) -> Form:
    tables = game.tables
    own: list[Field] = []
    if ability == "wisdom":
        mastered = (held for held in hero.virtues if traits.virtue_of(tables, held).effects.corruption_dice)
        sources = {held.choice: held.choice for held in mastered if held.choice}
        if sources:
            own.append(among("source", "Against", {"": "Something else"} | sources))
        own.append(Field("shadow", "Shadow if it fails", "number"))
    title = f"{hero.name} rolls {tables.abilities[ability].name}"
    return attempt_form(game, hero, title, Roll(hero=hero.id, skill=ability), *own, skill=ability in tables.skills)


def waiting(game: FirstGame, only: Hero | None = None) -> list[Button]:
    offers: list[Button] = []
    play = game.company.play
    if play.pending_roll and (hero := game.hero(play.pending_roll.throw.pool.hero)) and only in (None, hero):
        gain = f"for +{play.pending_roll.bonus}"
        offers.append(offer(game, f"Spend Hope {gain}", SettleRoll(bonus="hope"), "primary"))
        if has_courage(game, hero):
            offers.append(Button(f"Spend Courage {gain}", Do((SettleRoll(bonus="courage"),))))
        offers.append(Button("Let it fail", Do((SettleRoll(bonus="none"),))))
        offers.append(Button("Void the roll", Do((SettleRoll(bonus="void"),)), style="quiet"))
    queues = defaultdict[tuple[str, str], list[Earned]](list)
    for earned in marks_due(game):
        queues[earned.hero, group_of(game, earned)].append(earned)
    for (key, group), queue in queues.items():
        hero = game.hero(key)
        marks = counted(len(queue), "mark") if queue[1:] else "a mark"
        if hero.status == "active" and only in (None, hero):
            ways = (
                Button(label, Do((TakeMark(hero=hero.id, skill=queue[-1].skill, decline=decline),)))
                for label, decline in (("Take the mark", False), ("Let it pass", True))
            )
            offers.append(menu(f"{hero.name}: {marks} in {game.tables.groups[group].name}", ways, "link"))
    return offers


def page(game: FirstGame) -> Page:
    return dice_page.dice_page(game, game.tables.weapon_skills, ability_form, waiting(game))
