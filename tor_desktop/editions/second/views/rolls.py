"""Forms for a hero's roll, and the page of dice."""

from msgspec.structs import replace

from tor_desktop.editions.second import standing
from tor_desktop.editions.second.actions.company import scene_of_song
from tor_desktop.editions.second.play.attempts import Attempt, Roll, swiftness
from tor_desktop.editions.second.play.corruption import RollCorruption, SetCorruption
from tor_desktop.editions.second.play.records import SecondScene
from tor_desktop.editions.second.play.songs import SongRoll
from tor_desktop.editions.second.state import CORRUPTION, Hero, SecondGame
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.building import asking, card, hero_field
from tor_desktop.sheet.cells import Button, Column, Page, Row, Tab, Text
from tor_desktop.sheet.commands import Ask
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.views.play import dice_page
from tor_desktop.views.play.rolls import among, feat_field, roll_form, toggle


def attempt_form(
    game: SecondGame, hero: Hero, title: str, action: Attempt, *own: Field, skill: str | None = ""
) -> Form:
    """`skill` is the one rolled; "" where the form asks for it, and None for a roll that is not of a skill."""
    price = game.hooks.hope_price(game)
    helps = [toggle("hope", f"Spend {price} Hope, of {hero.hope}"), toggle("inspired", "Inspired, if Hope is spent")]
    helps += [toggle("favoured", "Favoured"), toggle("ill_favoured", "Ill-favoured")]
    if skill is not None:
        items = {item.name: item.name for item in hero.useful_items if not skill or item.skill in ("", skill)}
        helps.append(toggle("magical", f"A magical success, for {price} Hope"))
        if items:
            helps.append(among("item", "Useful item", {"": "None"} | items))
        helps.append(hero_field(game, "supporter", "Supported by", but=hero.id, none="Nobody"))
    return roll_form(title, action, own, (*helps, Field("tn", "Another TN", "number")))


def attempt_offer(game: SecondGame, verb: str, action: Attempt, *own: Field, skill: str | None = "") -> Button:
    hero = game.hero(action.hero)
    asked = attempt_form(game, hero, f"{verb}: {hero.name}", action, *own, skill=skill)
    return asking(f"{verb}…", asked, "small", name=asked.title)


def song_offers(game: SecondGame, hero: Hero, scene: SecondScene) -> list[Button]:
    songs = {
        song.name: song.name
        for song in game.company.songs
        if scene_of_song(game, song) == scene
        and (not song.sung or (song.name == scene.song and hero.id not in scene.singers))
    }
    if not songs or scene.singers.get(hero.id):
        return []
    which = among("song", "Song", songs, scene.song if scene.song in songs else "")
    singing = attempt_offer(game, "Sing", SongRoll(hero=hero.id, song=""), which, skill="song")
    return [replace(singing, style="link")]


def folk_field(game: SecondGame, label: str) -> Field:
    names = (standing.folk_name(game.tables, folk) for folk in standing.known_folk(game))
    return among("folk", label, {"": "No folk in particular"} | {name: name for name in names})


def ability_form(game: SecondGame, hero: Hero, ability: str) -> Form:
    tables = game.tables
    own: list[Field] = []
    if ability in tables.skills:
        own.append(folk_field(game, "Standing with"))
    if ability in tables.rolls.swift_skills and swiftness(game, hero):
        own.append(toggle("swift", "A swift mount helps, on a journey"))
    if ability in tables.stature:
        own.append(Field("shadow", "Shadow to resist", "number"))
    if ability not in tables.proficiencies:
        own.append(toggle("in_combat", "In combat, where the Eye does not notice"))
    title = f"{hero.name} rolls {tables.abilities[ability].name}"
    skill = ability if ability in tables.skills else None
    return attempt_form(game, hero, title, Roll(hero=hero.id, skill=ability), *own, skill=skill)


def corruption_offer(hero: Hero) -> Button:
    roll = RollCorruption(hero=hero.id)
    skip = RollCorruption(hero=hero.id, skip=True)
    title = f"{hero.name} rolls under Shadow"
    return asking(f"{title}…", form(title, roll, feat_field(), verb="Roll", others=[("Let it pass", skip)]))


def waiting(game: SecondGame, only: Hero | None = None) -> list[Button]:
    due = game.company.play.corruption_due if game.uses(CORRUPTION) else ()
    return [corruption_offer(hero) for hero in ([only] if only else game.heroes) if hero.id in due]


def _corruption_tab(game: SecondGame) -> Tab:
    rows: list[Row] = []
    for key, each in game.tables.corruption.items():
        edit = form(
            f"Row {key} of the corruption table",
            SetCorruption(row=int(key), name=""),
            Field("name", "Name", value=each.name),
            Field("note", "What happens", value=each.note),
            Field("hope", "Hope lost", "number", each.hope),
            Field("fatigue", "Fatigue gained", "number", each.fatigue),
        )
        costs = dotted(f"−{each.hope} Hope" if each.hope else "", f"+{each.fatigue} Fatigue" if each.fatigue else "")
        name = Text(each.name, "strong", command=Ask(edit))
        rows.append((Text("Eye" if key == "0" else key), name, Text(each.note), Text(costs, "muted")))
    columns = (Column("Die"), Column("Corruption", 2), Column("", 6), Column("", 2))
    whose = Text("this product's own; click a name to rewrite its row", "muted")
    return Tab("Corruption", ((card("Under the Shadow", rows, whose, columns=columns, ruled=True),),))


def page(game: SecondGame) -> Page:
    more = [_corruption_tab(game)] if game.uses(CORRUPTION) else []
    return dice_page.dice_page(game, game.tables.proficiencies, ability_form, waiting(game), more)
