"""Papers for a fight: the aid to stances, and the Loremaster's sheet of foes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.names import row
from tor_desktop.rules.play.adversaries import Adversary, Task, kinds_of_foe
from tor_desktop.rules.play.fight import Fight, FightGame, Foe
from tor_desktop.rules.play.fight_actions import bestiary
from tor_desktop.rules.record import Named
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

_FOES_ON_A_PAGE = 6
# The company takes the room of so many on the first.
_ROOM_OF_THE_COMPANY = 2
_FOR_THE_UNNAMED = ("Level, Might, Parry, Armour", "Attack", "Attack", "Fell abilities")
# What an edition adds in words to one of a foe's attacks.
AttackRemark = Callable[[Any], str]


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
    """Those that it has from the rule data, if that lists any, and then the group's own words."""
    table = getattr(game.tables, "fell_abilities", {})
    listed_ones = (row(table, key, Named) for key in getattr(kind, "abilities", ()))
    return [
        *(trait_prose(each.name, each.note) for each in listed_ones),
        *([Prose("", kind.note)] if kind.note else []),
    ]


def _foe_panel(game: FightGame, foe: Foe, remark: AttackRemark) -> Panel:
    kind = foe.kind
    kinds = kinds_of_foe(game.tables)
    figures = dotted(
        f"Level {kind.level}",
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
                remark(each),
            ),
        )
        for each in kind.attacks
    )
    wounds = (Tick("Wound", number < foe.wounds) for number in range(kind.might))
    state = Strip((Box("Now", foe.endurance), Box("Resolve" if kind.resolve else "Hate", foe.hate), *wounds))
    lines: tuple[Line, ...] = (
        Heading(foe.name, aside=str(kind.endurance)),
        Track(kind.endurance, now=foe.endurance, tone="accent"),
        state,
        Prose(figures, aside=capitalised(nature)),
        *attacks,
        *fell_abilities(game, kind),
    )
    return Panel(lines, is_ruled=True)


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
    foes = [foe for foe in fight.foes.values() if not foe.out] if fight else kept
    panels = [_foe_panel(game, foe, remark) for foe in foes] if with_foes else []
    first = _FOES_ON_A_PAGE - _ROOM_OF_THE_COMPANY
    panels += [_unnamed_foe()] * ((first - len(panels)) % _FOES_ON_A_PAGE)
    pages = [panels[:first], *(panels[at : at + _FOES_ON_A_PAGE] for at in range(first, len(panels), _FOES_ON_A_PAGE))]
    title = fight.headline(game) if fight and with_foes else "Fight sheet"
    rounds = Strip(("Round", *(Tick(str(number), bool(fight and number < fight.round)) for number in range(1, 13))))
    company = Tier((Panel((rounds, *_company_lines(game, fight)), runs_on=True),))
    papers = []
    for number, page in enumerate(pages):
        place = f"page {number + 1} of {len(pages)}" if pages[1:] else ""
        head = _head(title, dotted(game.company.name, place))
        rows = (Tier(tuple(page[at : at + 2]), grows=1) for at in range(0, len(page), 2))
        papers.append(Composed(title, "", (), tiers=(head, *([] if number else [company]), *rows)))
    return papers
