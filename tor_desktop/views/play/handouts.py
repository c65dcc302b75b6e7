"""Papers for a fight: the aid to stances, and the Loremaster's sheet of foes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil
from typing import Any

from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.names import row
from tor_desktop.rules.play.adversaries import Adversary, Task, kinds_of_foe
from tor_desktop.rules.play.bestiary import bestiary
from tor_desktop.rules.play.fight import Fight, FightGame, Foe
from tor_desktop.rules.powers.tables import FellAbility
from tor_desktop.rules.terms import labels_of
from tor_desktop.rules.words import capitalised, dotted, listed, signed
from tor_desktop.sheet.composed import (
    Box,
    Composed,
    Entry,
    Figures,
    Heading,
    Line,
    Masthead,
    Panel,
    Prose,
    Strip,
    Tick,
    Tier,
    Track,
)
from tor_desktop.views.adventurers.sheet_tiers import protection_in_all, trait_prose

# Rough heights in points, by which foes are dealt out to pages. A page that turns out too full is set smaller.
_PAGE = 650
_LINE = 17
_BLANK_PAIR = 150
_LETTERS_ACROSS = 56
_POINTS_ACROSS = 14
_FOR_THE_UNNAMED = ("Level, Might, Parry, Armour", "Attack", "Attack", "Fell abilities")
# What an edition adds in words to an attack of a kind of foe.
AttackRemark = Callable[[Adversary, Any], str]


def _head(title: str, subtitle: str) -> Tier:
    return Tier((Panel((Masthead(title, subtitle),)),), has_a_rule_below=True)


def _notes(title: str = "Notes") -> Tier:
    return Tier((Panel((Heading(title),), is_ruled=True),), grows=1)


def task_prose(game: FightGame, task: Task, *told: str) -> Prose:
    skills = listed((ability_name(game.tables, key) for key in task.skills), "or")
    return trait_prose(task.name, " ".join(filter(None, (skills and f"Roll {skills}.", *told, task.note))))


def limits(game: FightGame) -> list[Prose]:
    rules = game.tables.combat
    overrun = f", and the foes are no more than {rules.overrun_by} to each hero" if rules.overrun_by else ""
    return [
        Prose("The rear.", f"A hero may stand there while {rules.close_for_each_rearward} fight in front{overrun}."),
        Prose(
            "Crowding.",
            f"Up to {rules.foes_on_a_hero} foes can attack one hero, or {rules.large_foes_on_a_hero} large ones. "
            f"Up to {rules.heroes_on_a_foe} heroes can attack one foe, or {rules.heroes_on_a_large_foe} a large one.",
        ),
    ]


def aid_paper(game: FightGame, stances: Iterable[Sequence[Line]], *below: Sequence[Line]) -> Composed:
    """The stances stand side by side, and what is `below` them in two columns."""
    columns = [Panel(tuple(lines), runs_on=True) for lines in stances]
    rest = [Panel(tuple(lines), runs_on=True) for lines in below]
    tiers = (
        _head("Stances and actions", f"By the rules of {game.company.name}"),
        *(Tier(tuple(columns[at : at + 4]), has_a_rule_below=True) for at in range(0, len(columns), 4)),
        *(Tier(tuple(rest[at : at + 2])) for at in range(0, len(rest), 2)),
        _notes("Our rulings"),
    )
    return Composed("Stances and actions", "", (), tiers=tiers)


def fell_abilities(game: FightGame, kind: Adversary) -> list[Prose]:
    """Those that it has from the rule data, and then the group's own words."""
    known = (row(game.tables.fell_abilities, key, FellAbility) for key in kind.abilities)
    return [
        *(trait_prose(each.name + (f" ({each.hate} {kind.drive})" if each.hate else ""), each.note) for each in known),
        *([Prose("", kind.note)] if kind.note else []),
    ]


def _kind_panel(game: FightGame, kind: Adversary, remark: AttackRemark) -> Panel:
    kinds = kinds_of_foe(game.tables)
    figures = dotted(
        f"Level {kind.level}",
        f"Endurance {kind.endurance}",
        f"Might {kind.might}" if kind.might > 1 else "",
        f"Parry {kind.parry}" + (f" {signed(kind.shield)} shield" if kind.shield else ""),
        f"Armour {kind.armour}d",
    )
    nature = dotted(*(kinds[key].name for key in kind.kinds if key in kinds), "great size" if kind.large else "")
    attacks = (
        Prose(
            each.name or "Attack",
            dotted(
                f"{each.rank}d",
                f"damage {each.damage}",
                f"Injury {each.injury}",
                "ranged" if each.ranged else "",
                remark(kind, each),
            ),
        )
        for each in kind.attacks
    )
    return Panel((Prose(figures, aside=capitalised(nature)), *attacks, *fell_abilities(game, kind)))


def _foe_panel(foe: Foe, *, is_alone: bool) -> Panel:
    kind = foe.kind
    wounds = (Tick("Wound", number < foe.wounds) for number in range(kind.might))
    state = Strip((Box("Now", foe.endurance), Box(kind.drive, foe.hate), *wounds))
    name = [] if is_alone and foe.name == kind.name else [Prose(foe.name)]
    return Panel((*name, Track(kind.endurance, now=foe.endurance, tone="accent"), state))


def _rough_height(line: Line) -> float:
    if isinstance(line, Prose):
        return 3 + 12 * (ceil(len(line.lead + line.text) / _LETTERS_ACROSS) + bool(line.aside))
    return 4 + _LINE * (ceil(line.most / _POINTS_ACROSS) if isinstance(line, Track) else 1)


def _room_for(tiers: Iterable[Tier]) -> float:
    return sum(6 + max(sum(map(_rough_height, panel.lines)) for panel in tier.panels) for tier in tiers)


def _kind_heading(title: str) -> Tier:
    return Tier((Panel((Heading(title),)),), is_a_heading=True)


def _pages_of_foes(game: FightGame, foes: Sequence[Foe], remark: AttackRemark, company: Tier) -> list[list[Tier]]:
    """A kind's figures are given once, and then a track for each of its foes."""
    kinds = [foe.kind for place, foe in enumerate(foes) if all(foe.kind != each.kind for each in foes[:place])]
    pages = [[company]]
    for kind in kinds:
        own = [foe for foe in foes if foe.kind == kind]
        panels = [_kind_panel(game, kind, remark), *(_foe_panel(foe, is_alone=not own[1:]) for foe in own)]
        panels += [Panel(())] * (len(panels) % 2)
        for at in range(0, len(panels), 2):
            tiers = [*([] if at else [_kind_heading(kind.name)]), Tier(tuple(panels[at : at + 2]))]
            if _room_for((*pages[-1], *tiers)) > _PAGE:
                pages.append([_kind_heading(f"{kind.name}, continued")] if at else [])
            pages[-1] += tiers
    return pages


def _unnamed_foe() -> Panel:
    state = Strip((Box("Now"), Box("Hate"), Tick("Wound"), Tick("Wound")))
    lines = (Entry(label, look="fact") for label in _FOR_THE_UNNAMED)
    return Panel((Heading("Foe"), Track(24, tone="accent"), state, *lines), is_ruled=True)


def _company_lines(game: FightGame, fight: Fight[Any, Any, Any] | None) -> Iterator[Line]:
    yield Heading("The company")
    yield Figures("", ("Endurance", "Hope", "Parry", "Armour"), "stance, foes and harm", is_head=True)
    for hero in game.heroes:
        if fight and hero.id not in fight.fighters:
            continue
        found = game.hooks.figures(game, hero)
        shield = found["shield"].total
        figures = (
            f"{hero.endurance}/{found['max_endurance'].total}",
            f"{hero.hope}/{found['max_hope'].total}",
            f"{found['parry'].total}{signed(shield) if shield else ''}",
            protection_in_all(found),
        )
        fighter = fight.fighters[hero.id] if fight else None
        stance = game.tables.combat.stances.get(fighter.stance) if fighter else None
        facing = listed(fighter.engaged) if fighter else ""
        harm = labels_of(game.hooks.conditions(game, hero))
        yield Figures(hero.name, figures, dotted(stance.name if stance else "", facing, *harm))


def fight_papers(
    game: FightGame, fight: Fight[Any, Any, Any] | None, remark: AttackRemark, *, with_foes: bool
) -> list[Composed]:
    """The foes are those of the fight under way, or else the group's own, or else the examples."""
    kinds = game.company.play.adversaries or bestiary(game)
    kept = [Foe(name=kind.name, kind=kind, endurance=kind.endurance, hate=kind.hate) for kind in kinds]
    foes = fight.enemies if fight else kept
    title = fight.headline(game) if fight and with_foes else "Fight sheet"
    rounds = Strip(("Round", *(Tick(str(number), bool(fight and number < fight.round)) for number in range(1, 13))))
    company = Tier((Panel((rounds, *_company_lines(game, fight)), runs_on=True),))
    pages = _pages_of_foes(game, foes if with_foes else [], remark, company)
    papers = []
    for number, page in enumerate(pages):
        place = f"page {number + 1} of {len(pages)}" if pages[1:] else ""
        head = _head(title, dotted(game.company.name, place))
        blanks = [Tier((_unnamed_foe(),) * 2, grows=1)] * int((_PAGE - _room_for(page)) // _BLANK_PAIR)
        papers.append(Composed(title, "", (), tiers=(head, *page, *(blanks or [_notes()]))))
    return papers
