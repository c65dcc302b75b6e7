"""The tiers of a composed sheet that the editions share."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from tor_desktop.rules.adventurers.copying import calling_of
from tor_desktop.rules.adventurers.pool import pool
from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.rules.company.reminders import progress_of
from tor_desktop.rules.explained import FiguresByKey
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import capitalised, dotted, signed, stopped, uncapitalised
from tor_desktop.sheet.composed import (
    BELONGINGS,
    NOTES,
    Box,
    Composed,
    Entry,
    Figures,
    Heading,
    Line,
    Masthead,
    Panel,
    Prose,
    Rank,
    Tier,
    Tills,
    entry_key,
)
from tor_desktop.sheet.pages import Card
from tor_desktop.views.adventurers.cards import focus_names
from tor_desktop.views.adventurers.paper import limited_uses, story_leaf
from tor_desktop.views.emblems import hero_emblem, holding_emblem

_LONGEST_LINE = 130
_LONGEST_PARAGRAPH = 500
# Longer notes have the second page.
_NOTES_ON_PAGE_ONE = 320
_MOST_PIPS = 8
_FEWEST_OF_GEAR = 3
# Beside a weapon whose figures come in pairs.
BY_GRIP = "one hand/two hands"


def in_lines(names: Iterable[str], between: str = ", ", longest: int = _LONGEST_LINE) -> list[str]:
    """The names joined in one line or more, so that a long list can run on overleaf."""
    lines = [""]
    for name in names:
        if lines[-1] and len(lines[-1]) + len(name) > longest:
            lines.append("")
        lines[-1] += f"{between}{name}" if lines[-1] else name
    return lines


def facts(label: str, names: Iterable[str]) -> list[Entry]:
    return [Entry(label, line, look="fact") for line in in_lines(names)]


def head_tier(
    game: SharedGame, hero: Adventurer, member: str, traits: Sequence[str], living: str, patrons: Iterable[str]
) -> Tier:
    """Who the hero is. Of the `traits` it has only the first line: `further_traits` gives the rest."""
    calling = calling_of(game.tables, hero)
    who = ", ".join(filter(None, (member, calling.name, f"aged {hero.age}" if hero.age else "")))
    who = dotted(who, hero.player and f"played by {hero.player}", "" if hero.status == "active" else hero.status)
    masthead = Masthead(hero.name, who, in_lines(traits, " · ")[0], hero_emblem(game.tables, hero))
    has_a_focus = game.company.copy.focus if game.company.copy else hero.focus
    lines = (
        *facts("Fellowship focus", focus_names(game, hero).split(", ") if has_a_focus else ()),
        *facts("Standard of Living", [living]),
        *facts("Patron", patrons),
        *facts("Shadow path", [calling.shadow_path]),
        *facts("Flaws", hero.flaws),
    )
    return Tier((Panel((masthead,), 2), Panel(lines, runs_on=True)), has_a_rule_below=True)


def fellowship_box(game: SharedGame) -> Box:
    """What is left in the company's pool."""
    return Box(f"Fellowship ({game.hooks.company_figures(game)['fellowship'].total})", pool(game))


def further_traits(traits: Sequence[str]) -> list[Prose]:
    lines = enumerate(in_lines(traits, " · ")[1:])
    return [Prose("Also", line, brief=line if place else f"Further features: {line}") for place, line in lines]


def _key_of(game: SharedGame, ability: str) -> str:
    field = game.tables.field_of(ability)
    return entry_key(field, ability) if field else ability


def skill_keys(game: SharedGame) -> list[str]:
    return [_key_of(game, skill) for skill in game.tables.skills]


def rank(game: SharedGame, hero: Adventurer, ability: str) -> Rank:
    return Rank(rank_of(game.tables, hero, ability), key=_key_of(game, ability))


def ability_entry(game: SharedGame, hero: Adventurer, ability: str, favoured: Collection[str], dice: int = 0) -> Entry:
    """An ability's line, with the bonus `dice` that always come with it."""
    name = game.tables.abilities[ability].name
    return Entry(name, f"{signed(dice)}d" if dice else "", rank(game, hero, ability), ability in favoured)


def protection_in_all(found: FiguresByKey) -> str:
    bonus = found["protection_bonus"].total
    return f"{found['protection'].total}d{f' {signed(bonus)}' if bonus else ''}"


def parry_in_all(found: FiguresByKey) -> str:
    parry = found["parry"].total
    shield = found["shield"].total
    return f"{parry}, with shield {parry + shield}" if shield else str(parry)


def protection_entry(found: FiguresByKey) -> Entry:
    return Entry("Protection", protection_in_all(found), look="strong")


def stature_headings(game: SharedGame, hero: Adventurer, favoured: Collection[str] = ()) -> list[Heading]:
    return [
        Heading(each.name, rank=rank(game, hero, key), starred=key in favoured)
        for key, each in game.tables.stature.items()
    ]


def gear_lines(
    weapon_head: Figures, weapons: Sequence[Figures], armour_head: Figures, armour: Sequence[Figures]
) -> tuple[Line, ...]:
    """The table of war gear, with lines to spare. Many weapons come last, so that the armour stays on page one."""
    spare = Figures("", ("",) * len(weapon_head.figures))
    if len(weapons) > _FEWEST_OF_GEAR:
        return Heading("War gear"), armour_head, *(armour or [spare]), weapon_head, *weapons
    weapons = [*weapons, *[spare] * max(1, _FEWEST_OF_GEAR - len(weapons))]
    armour = [*armour, *[spare] * (_FEWEST_OF_GEAR - 1 - len(armour))]
    return Heading("War gear"), weapon_head, *weapons, armour_head, *armour


def trait_prose(name: str, note: str) -> Prose:
    return Prose(f"{name}." if note and not name.endswith(("!", "?", ".")) else name, note)


def virtue_lines(virtues: Iterable[tuple[str, str]]) -> list[Prose]:
    """A line for each virtue, from its title and note. One that is held several times is told once."""
    return [
        trait_prose(f"{title} × {count}", note and f"Each: {note}") if count > 1 else trait_prose(title, note)
        for (title, note), count in Counter(virtues).items()
    ]


def warnings(*states: str) -> list[Prose]:
    """What ails the hero, set so that it cannot be missed."""
    return [Prose(dotted(*map(capitalised, states)), icon="alert")] if any(states) else []


def _reminder_lines(game: SharedGame, hero: Adventurer) -> list[Line]:
    lines = []
    for each in game.company.reminders:
        if hero.id and each.hero == hero.id and not each.secret:
            about = dotted(each.note, progress_of(game, each))
            told = trait_prose(each.name, about and stopped(capitalised(about)))
            lines.append(replace(told, brief=f"{each.name} ({about})" if about else ""))
    return [Heading("Reminders"), *lines] if lines else []


def reward_lines(rewards: Iterable[Prose]) -> list[Prose]:
    """What the rewards do, each told once. They are brief, so they run on."""
    told = dict.fromkeys(f"{each.lead.removesuffix('.')}: {uncapitalised(each.text)}" for each in rewards)
    lines = enumerate(in_lines(told, " ", _LONGEST_PARAGRAPH))
    return [Prose("" if place else "Rewards.", line, in_brief=False) for place, line in lines if line]


def use_entries(game: SharedGame, hero: Adventurer) -> list[Entry]:
    """A line for each power that has only so many uses: a pip for each, filled once it is spent."""
    return [
        Entry(name, period, Rank(spent, total)) if total <= _MOST_PIPS else Entry(name, f"{spent} of {total}, {period}")
        for name, period, spent, total in limited_uses(game, hero)
    ]


def _has_long_notes(hero: Adventurer) -> bool:
    return len(hero.notes) > _NOTES_ON_PAGE_ONE


def _has_a_story(hero: Adventurer) -> bool:
    return bool(hero.backstory or hero.looks or hero.ties or hero.plans or _has_long_notes(hero))


def _belongings(hero: Adventurer) -> Iterator[Line]:
    """Those whose notes are too long for a ruled line come last."""
    yield Heading("Belongings")
    for item in hero.belongings:
        if len(item.note) <= _LONGEST_LINE:
            yield Entry(item.name if item.quantity == 1 else f"{item.name} × {item.quantity}", item.note)
    for item in hero.belongings:
        if len(item.note) > _LONGEST_LINE:
            yield Prose(item.name, f"× {item.quantity}: {item.note}")


def traits_tier(game: SharedGame, hero: Adventurer, virtues: Iterable[Line], beside: Iterable[Line]) -> Tier:
    """The virtues and notes, beside the hero's things."""
    uses = use_entries(game, hero)
    spent: list[Line] = [Heading("Uses spent"), *uses] if uses else []
    notes = [Prose("", line) for line in hero.notes.splitlines() if line.strip()]
    left: tuple[Line, ...] = (
        *_reminder_lines(game, hero),
        *virtues,
        Entry(""),
        *spent,
        Heading("Notes", aside="more overleaf" if _has_long_notes(hero) else "", is_overleaf_too=True),
        *(() if _has_long_notes(hero) else notes),
    )
    panels = (
        Panel(left, 2, runs_on=True, is_ruled=True, spare=1, key=NOTES),
        Panel((*beside, *_belongings(hero)), runs_on=True, is_ruled=True, spare=1, key=BELONGINGS),
    )
    return Tier(panels, grows=3)


def _holding_lines(game: SharedGame, hero: Adventurer) -> Iterator[Prose]:
    for holding in status.holdings_of(game, hero):
        earned = f"{holding.treasure_brought} Treasure so far" if holding.history else ""
        state = dotted(f"rating {holding.rating}", "troubled" if holding.troubles else earned)
        icon = holding_emblem(game.tables, holding).charge
        yield Prose(holding.name, holding.place and f", at {holding.place}", state, icon)


def foot_tier(game: SharedGame, hero: Adventurer, first: Sequence[Line], purse: Mapping[str, str], where: str) -> Tier:
    """The foot of the page: the `first` lines, the holdings, and what there is to spend.

    `purse` has the label of each field that is spent from, and `where` tells where the Treasure is.
    """
    estate: list[Line] = [Heading("Home")]
    if game.uses(status.MODULE):
        estate = [Heading("Holdings", is_overleaf_too=True), *_holding_lines(game, hero)]
    tills = Tills(tuple(Box(label, getattr(hero, key), key) for key, label in purse.items()))
    lists = (Panel(tuple(lines), runs_on=True, is_ruled=True) for lines in (first, estate))
    remarks = [Prose("", aside=where)] if where else []
    return Tier((*lists, Panel((Heading("To spend"), tills, *remarks))), yields=3)


def composed_sheet(game: SharedGame, hero: Adventurer, tiers: Iterable[Tier], overleaf: Iterable[Card]) -> Composed:
    """The cards `overleaf` say more of what page one has, and so bring no second page by themselves."""
    *bands, (notes,) = story_leaf(game, hero, overleaf)
    if not _has_long_notes(hero):
        # With the key of page one's panel, it is left out unless that has been cut.
        notes = replace(notes, key=NOTES)
    leaves = ((*bands, (notes,)),)
    return Composed(hero.name, "", leaves, tiers=tuple(tiers), has_more=_has_a_story(hero))
