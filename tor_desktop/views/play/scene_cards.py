"""What the pages of councils, encounters and endeavours share: how the scene stands, and who can roll what."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.game import BaseGame, SharedGame
from tor_desktop.rules.play.scene import Scene
from tor_desktop.sheet.building import card, name_text, saying
from tor_desktop.sheet.cells import Across, Button, Cell, Stack, Text, Wrap
from tor_desktop.sheet.pages import Band, Card, Column, Page, Row
from tor_desktop.sheet.tracks import Token, Track
from tor_desktop.views.emblems import with_emblem
from tor_desktop.views.lands.links import loremasters_words
from tor_desktop.views.play.roll_lines import OWN_DICE, RollLine
from tor_desktop.views.play.rolls import only_tab, play_page

_TRY_WIDTH = 170


def goal_card(title: str, goal: str, *lines: Text) -> Card:
    """What the scene is for. Players are not shown an empty one, since it may be empty only to them."""
    rows = [(line,) for line in (Text(goal, "name"), *lines) if line.text]
    heading = "As it stands" if rows and not goal else title
    return card(heading, rows, span=4, empty="None has been set.", secret=not rows)


def tokens_card(title: str, figures: Iterable[Cell], told: str, tokens: Iterable[Token], remark: Text) -> Card:
    return card(title, [(Across(tuple(figures)),), (Track(told, tuple(tokens)),), (remark,)], span=3)


def success_tokens(score: int, needed: int) -> list[Token]:
    """One for each success that is needed, and then any that are to spare."""
    tokens: list[Token] = ["won" if place < score else "open" for place in range(needed)]
    spare: list[Token] = ["spare"] * (score - needed)
    return tokens + spare


def time_tokens(left: int, whole: int) -> list[Token]:
    return ["left" if place < left else "gone" for place in range(whole)]


def tries_band(game: SharedGame, tries: Iterable[tuple[str, str, int]]) -> Band:
    """Each is a hero, what they rolled and the successes that it brought."""

    def told(key: str, skill: str, score: int) -> Cell:
        hero = game.hero(key)
        tokens: list[Token] = success_tokens(score, score) or ["lost"]
        outcome = f"{hero.name}'s {skill}: {score or 'failed'}"
        words = Stack((name_text(hero.name, longest=14), Text(skill, "small")))
        return Across((*with_emblem(game.tables, hero, words).cells, Track(outcome, tuple(tokens), is_small=True)))

    cells = tuple(told(*each) for each in tries)
    return (card("So far", [(Wrap(cells, _TRY_WIDTH, is_a_table=True, is_a_grid=True),)]),) if cells else ()


def speakers_card(
    game: SharedGame,
    title: str,
    skills: Sequence[str],
    speakers: Iterable[tuple[Cell, RollLine | None, Sequence[Button]]],
    about: Callable[[str], str] = lambda _skill: "",
) -> Card:
    """A row for each hero, with their name and other ways, and a chance to click under each skill."""

    def chance(line: RollLine, key: str) -> Button:
        button = line.button("", f"Roll {ability_name(game.tables, key)}: {line.hero.name}", skill=key)
        return replace(button, tip=saying(about(key)))

    def row(name: Cell, line: RollLine | None, ways: Sequence[Button]) -> Row:
        if line is None:
            return name, None, *(None for _ in skills), Across(tuple(ways))
        offered = dict(line.form.fields["skill"].options)
        chances = (chance(line, key) if key in offered else None for key in skills)
        return (
            name,
            Across((*line.boxes().cells, *line.chips())),
            *chances,
            Across((replace(line.more(), style="small"), *ways)),
        )

    heads = (Column(ability_name(game.tables, key), 1, "centre") for key in skills)
    columns = (Column("Hero", 2), OWN_DICE, *heads, Column(align="right"))
    typing = (
        Text(
            "Own dice: type the throw with its Feat die first, or its outcome, and click the skill's chance.", "small"
        ),
    )
    advice = Text("click a chance to roll", "muted")
    return card(title, (*(row(*each) for each in speakers), typing), advice, columns=columns, ruled=True)


def loremasters_cards(game: BaseGame, scene: Scene) -> Band:
    words = "\n".join(filter(None, (scene.loremaster_notes, scene.kept_from_players(game))))
    return (card("", loremasters_words(words), secret=True),) if words else ()


def under_way_page(
    game: SharedGame, scene: Scene, subtitle: str, bands: Iterable[Band], ways: Iterable[Cell], waiting: Sequence[Cell]
) -> Page:
    page = play_page(game, scene.headline(game), subtitle, only_tab(*filter(None, bands)), ways, waiting, scene)
    return replace(page, side=(*loremasters_cards(game, scene), *page.side))
