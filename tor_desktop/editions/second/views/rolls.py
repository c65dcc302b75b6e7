"""Forms for a hero's roll, and the page of dice."""

from collections.abc import Iterable

from msgspec.structs import replace

from tor_desktop.editions.second import figures, standing
from tor_desktop.editions.second.actions.company import scene_of_song
from tor_desktop.editions.second.play.attempts import Attempt, Roll, ShadowTest, sources_of_magic, swiftness
from tor_desktop.editions.second.play.corruption import RollCorruption, SetCorruption
from tor_desktop.editions.second.play.records import SecondScene
from tor_desktop.editions.second.play.songs import SongRoll
from tor_desktop.editions.second.play.using_powers import RollAgain
from tor_desktop.editions.second.state import CORRUPTION, Hero, SecondGame
from tor_desktop.editions.second.tables import GearType
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.folk import folk_name
from tor_desktop.rules.names import row
from tor_desktop.rules.powers.facts import RollKind
from tor_desktop.rules.powers.matching import within_reach
from tor_desktop.rules.powers.situation import about_a_hero
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.building import asking, card, hero_field, menu
from tor_desktop.sheet.cells import Button, Text
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.commands import Ask, Quick
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.sheet.pages import Column, Page, Row, Tab
from tor_desktop.views.play import dice_page
from tor_desktop.views.play.powers import Cases, power_fields, skill_cases, use_label
from tor_desktop.views.play.rolls import USUAL_SHADOW, among, choice, feat_field, roll_form, throw_field, toggle


def _cases(game: SecondGame, action: Attempt, own: Iterable[Field], skill: str | None) -> Cases:
    tables = game.tables
    fields = {field.key: field for field in own}
    if "skill" in fields:
        return skill_cases(game, "skill", (key for key, _ in fields["skill"].options))
    if "source" in fields:
        return Cases("source", {key: (key, tables.shadow_sources[key].test) for key, _ in fields["source"].options})
    if "weapon" in fields:
        kinds = {item.name: item.type for item in game.hero(action.hero).gear}
        types = {name: kinds.get(name, "unarmed") for name, _ in fields["weapon"].options}
        skills = {key: row(tables.gear, key, GearType).proficiency or RollKind.BRAWLING for key in types.values()}
        return Cases("weapon", {name: (key, skills[key]) for name, key in types.items()})
    return skill_cases(game, "", [skill or ""])


def _magic_fields(game: SecondGame, hero: Hero, cases: Cases) -> list[Field]:
    skills = (key for key in cases.facts if key in game.tables.skills)
    sources = {key: names for key in skills if (names := sources_of_magic(game, hero, key))}
    if not sources:
        return []
    by = ", ".join(dict.fromkeys(name for each in sources.values() for name in each))
    field = toggle("magical", f"A magical success, for {game.hooks.hope_price(game)} Hope ({by})", "Magical")
    return [replace(field, only_with={cases.field: tuple(sources)}) if cases.field else field]


def _supporter_field(game: SharedGame, hero: Adventurer) -> Field:
    return hero_field(game, "supporter", "Supported by", but=hero.id, none="Nobody")


def attempt_form(
    game: SecondGame,
    hero: Hero,
    title: str,
    action: Attempt,
    *own: Field,
    skill: str | None = "",
    facts: Iterable[str] = (),
) -> Form:
    """`skill` is what is rolled; "" where the form asks for it, and None for a roll of no ability.

    `facts` are what else is known of the roll.
    """
    tables = game.tables
    cases = _cases(game, action, own, skill)
    helps = [
        toggle("hope", f"Spend {game.hooks.hope_price(game)} Hope, of {hero.hope}", "Hope"),
        *power_fields(game, hero, {*action.known_facts(game), *facts}, cases),
        toggle("inspired", "Inspired, if Hope is spent", "Inspired"),
        toggle("favoured", "Favoured", "Favoured"),
        toggle("ill_favoured", "Ill-favoured", "Ill-favoured"),
    ]
    if skill == "" or skill in tables.skills:
        items = {item.name: item.name for item in hero.useful_items if not skill or item.skill in ("", skill)}
        helps += _magic_fields(game, hero, cases)
        if items:
            helps.append(replace(among("item", "Useful item", {"": "None"} | items), short="Useful item"))
        helps.append(about_a_hero(game, hero, _supporter_field))
    return roll_form(title, action, own, (*helps, Field("tn", "Target number", "number", hint="The usual")))


def attempt_offer(
    game: SecondGame, verb: str, action: Attempt, *own: Field, skill: str | None = "", facts: Iterable[str] = ()
) -> Button:
    hero = game.hero(action.hero)
    asked = attempt_form(game, hero, f"{verb}: {hero.name}", action, *own, skill=skill, facts=facts)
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
    def field() -> Field:
        names = (folk_name(game.tables, folk) for folk in standing.known_folk(game))
        return among("folk", label, {"": "No folk in particular"} | {name: name for name in names})

    # The form of every skill has one.
    return game.remembered((folk_field, label), field)


def _in_combat_field(game: SecondGame, hero: Hero) -> Field:
    is_fighting = hero.id in game.company.play.skirmishes
    return toggle("in_combat", "In a fight, so it draws no attention from the Enemy", on=is_fighting)


def ability_form(game: SecondGame, hero: Hero, ability: str, *, tests: bool = True) -> Form:
    """With `tests`, Valour and Wisdom can be rolled against some Shadow."""
    tables = game.tables
    own: list[Field] = []
    if ability in tables.skills:
        own.append(folk_field(game, "Standing with"))
    if ability in tables.rolls.swift_skills and swiftness(game, hero):
        own.append(toggle("swift", "A swift mount helps, on a journey"))
    if tests and ability in tables.stature:
        own.append(Field("shadow", "Shadow to resist", "number"))
        sources = {key: each for key, each in tables.shadow_sources.items() if each.test == ability}
        if len(sources) > 1:
            own.append(choice("source", "Which comes from", sources))
    if ability not in tables.proficiencies:
        own.append(_in_combat_field(game, hero))
    title = f"{hero.name} rolls {tables.abilities[ability].name}"
    action = Roll(hero=hero.id, skill=ability)
    facts = replace(action, shadow=int(tests and ability in tables.stature)).kinds_of(game, ability)
    return attempt_form(game, hero, title, action, *own, skill=ability, facts=facts)


def shadow_test_form(game: SecondGame, hero: Hero) -> Form:
    tables = game.tables
    sources = {key: f"{each.name}: {ability_name(tables, each.test)}" for key, each in tables.shadow_sources.items()}
    own = (
        among("source", "From", sources),
        Field("amount", "Shadow", "number", 1),
        _in_combat_field(game, hero),
    )
    return attempt_form(game, hero, f"A Shadow test for {hero.name}", ShadowTest(hero=hero.id), *own, skill=None)


def _rolling_again(game: SecondGame, only: Hero | None) -> list[Button]:
    """Offered after a roll that went against a hero."""
    # Any after the first followed from it, and would be taken back with it.
    rolls = (each for each in game.company.play.latest.throws if each.pool.target is not None)
    first = next((each for each in rolls if not each.secret), None)
    if not (first and first.pool.hero in game.state.heroes):
        return []
    hero = game.hero(first.pool.hero)
    is_the_heros = first.pool.who == hero.name
    if first.success == is_the_heros or only not in (None, hero):
        return []
    offers = []
    for held in {each.key: each for each in within_reach(game, hero, "use") if each.power.gives.rolls_again}.values():
        action = RollAgain(hero=hero.id, power=held.key)
        if not game.refusal_of(action):
            again = form(f"Roll again: {first.pool.what}", action, throw_field(), verb="Roll")
            offers.append(asking(f"Roll again: {use_label(game, held)}…", again))
    return offers


def corruption_offer(hero: Hero, due: int = 1) -> Button:
    roll = RollCorruption(hero=hero.id)
    skip = RollCorruption(hero=hero.id, skip=True)
    title = f"{hero.name} rolls under Shadow"
    label = f"{title} ({due} due)…" if due > 1 else f"{title}…"
    return asking(label, form(title, roll, feat_field(), verb="Roll", others=[("Let it pass", skip)]))


def waiting(game: SecondGame, only: Hero | None = None) -> list[Button]:
    due = game.company.play.corruption_due if game.uses(CORRUPTION) else ()
    corruption = [
        corruption_offer(hero, due.count(hero.id)) for hero in ([only] if only else game.heroes) if hero.id in due
    ]
    return corruption + _rolling_again(game, only)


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
    table = card("Under the Shadow", rows, whose, columns=columns, ruled=True)
    return Tab("Corruption", ((table,),), CORRUPTION, remark="The table")


def page(game: SecondGame, closeup: Closeup) -> Page:
    more = [_corruption_tab(game)] if game.uses(CORRUPTION) else []
    views = dice_page.DiceViews(
        attributes=game.tables.attributes,
        weapons=lambda hero: game.tables.proficiencies,
        roll_form=ability_form,
        plain_roll=lambda hero, key: Roll(hero=hero.id, skill=key),
        chance=lambda hero, key, rank: figures.success_chance(game.tables, hero, key, rank, as_now=True),
    )
    return dice_page.dice_page(game, views, waiting(game), closeup, more)


def quick_shadow_tests(game: SecondGame, hero: Hero) -> list[Button]:
    """A menu for each source of Shadow."""
    tables = game.tables
    menus = []
    for key, source in tables.shadow_sources.items():
        test = ShadowTest(hero=hero.id, source=key)
        title = f"{hero.name} rolls against {source.name}"
        asked = attempt_form(game, hero, title, test, _in_combat_field(game, hero), skill=source.test, facts=[key])
        tests = (
            Button(f"{amount} Shadow", Quick(replace(asked, action=replace(test, amount=amount))))
            for amount in USUAL_SHADOW
        )
        menus.append(menu(f"Test {ability_name(tables, source.test)} against {source.name}", tests))
    return menus
