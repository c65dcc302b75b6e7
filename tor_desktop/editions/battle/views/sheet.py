"""A warrior's sheet, composed for the page."""

from msgspec.structs import replace

from tor_desktop.editions.battle import profile
from tor_desktop.editions.battle.state import POINTS, BattleGame, Hero
from tor_desktop.editions.battle.tables import STATS, Stat
from tor_desktop.editions.battle.views.hero_page import who_is
from tor_desktop.editions.battle.views.papers import rules_tier
from tor_desktop.rules.terms import labels_of
from tor_desktop.rules.words import dotted, spoken
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Text
from tor_desktop.sheet.composed import (
    NOTES,
    Box,
    Composed,
    Entry,
    Heading,
    Line,
    Masthead,
    Medallion,
    Panel,
    Prose,
    Tier,
    Tills,
    Track,
    entry_key,
)
from tor_desktop.views.blank import blanked
from tor_desktop.views.emblems import hero_emblem

# These are spent and regained all through a battle, so each has a track.
_SPENT: tuple[Stat, ...] = ("wounds", "might", "will", "fate")
_NOTES_ON_PAGE_ONE = 900


def _now(hero: Hero, stat: Stat) -> Tills:
    return Tills((Box("now", profile.current(hero, stat), entry_key("current", stat)),))


def _ring(hero: Hero, stat: Stat) -> Panel:
    full = profile.full(hero, stat)
    shown = profile.shown(stat, full) if full or stat != "shoot" else "–"
    return Panel((Medallion(shown, "", spoken(stat)), _now(hero, stat)))


def _ring_with_track(hero: Hero, stat: Stat) -> Panel:
    full = profile.full(hero, stat)
    track = Track(full, now=profile.current(hero, stat), tone="accent" if stat == "wounds" else "gold")
    return Panel((Medallion(str(full), "", spoken(stat)), _now(hero, stat), track))


def _list(hero: Hero, key: str) -> Panel:
    return Panel((Heading(spoken(key)), *map(Entry, getattr(hero, key))), runs_on=True, is_ruled=True, spare=1, key=key)


def hero_sheet(game: BattleGame, hero: Hero) -> Composed:
    state = dotted(*labels_of(profile.conditions(hero)))
    masthead = Masthead(hero.name, who_is(hero), state, hero_emblem(game.tables, hero))
    points = (Heading(spoken(POINTS)), Tills((Box("to spend", hero.training_points, POINTS),)))
    paragraphs = [line for line in hero.notes.splitlines() if line.strip()]
    is_long = len(hero.notes) > _NOTES_ON_PAGE_ONE
    notes: tuple[Line, ...] = (Heading("Notes"), *(Prose("", line) for line in ([] if is_long else paragraphs)))
    tiers = (
        Tier((Panel((masthead,), 3), Panel(points)), has_a_rule_below=True),
        Tier(tuple(_ring(hero, stat) for stat in STATS if stat not in _SPENT)),
        Tier(tuple(_ring_with_track(hero, stat) for stat in _SPENT)),
        Tier((_list(hero, "wargear"), _list(hero, "special_rules")), grows=1),
        Tier((Panel(notes, runs_on=True, is_ruled=True, spare=1, key=NOTES),), grows=1),
        rules_tier(game),
    )
    leaves = (((card("Notes", ((Text(line),) for line in paragraphs)),),),) if is_long else ()
    return Composed(hero.name, "", leaves, tiers=tiers, has_more=is_long)


def blank_sheet(game: BattleGame) -> Composed:
    sheet = blanked(hero_sheet(game, Hero(id="", number=0, name="Nobody")), ("Kind of warrior", "Player"))
    return replace(sheet, leaves=())
