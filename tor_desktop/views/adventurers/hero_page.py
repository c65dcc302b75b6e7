"""A hero's page in Play and in Edit, put together from an edition's cards."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace
from typing_extensions import override

from tor_desktop.rules.action import WRITINGS, Action
from tor_desktop.rules.adventurers.pool import SpendFellowship, pool
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.phases import parts
from tor_desktop.rules.play.fight import FightGame
from tor_desktop.rules.state import Adventurer
from tor_desktop.sheet.building import SEPARATOR, menu, menu_item, menu_of, saying
from tor_desktop.sheet.cells import Across, Button, Cell, Chip, Text, Tip
from tor_desktop.sheet.commands import Ask, Command, Menu, Print, Quick, SetEditing, Start
from tor_desktop.sheet.edition import PhaseSteps
from tor_desktop.sheet.forms import Form
from tor_desktop.sheet.pages import Band, Card, Page, Tab
from tor_desktop.sheet.quick import options_in, quick_forms_in
from tor_desktop.sheet.viewing import Viewing
from tor_desktop.views import board
from tor_desktop.views.adventurers import history, plan
from tor_desktop.views.adventurers.forms import companions_offer
from tor_desktop.views.adventurers.next_step import between_phases, next_step_band
from tor_desktop.views.adventurers.story import notes_band, portrayal_band
from tor_desktop.views.emblems import hero_emblem, looks_menu
from tor_desktop.views.play import skirmish
from tor_desktop.views.play.next_roll import chance_tip, outlook_with, with_next_chances
from tor_desktop.views.play.options import options_card
from tor_desktop.views.play.results import results_card
from tor_desktop.views.play.skirmish import Fighting, compact_tile, compact_tiles
from tor_desktop.views.sieve import Sieve


class _InPlay(Sieve):
    @override
    def allows(self, action: Action, keys: Collection[str] = ()) -> bool:
        if keys and action.edits_the_sheet:
            return set(keys) <= WRITINGS
        return not action.is_an_edit()


class _InEdit(Sieve):
    @override
    def allows_other(self, command: Command) -> bool:
        return not isinstance(command, Quick)


@dataclass(frozen=True)
class Playing:
    """What an edition's sheet offers in Play."""

    fighting: Fighting
    # A wound, or else poison. It has the same room whatever it says.
    harm: Chip
    # Valour and Wisdom, by key: what each is rolled against, and its form.
    statures: Mapping[str, tuple[str, Form]]
    shadow: Menu
    rests: Sequence[Button]
    treasure: Menu
    waiting: Sequence[Button]


@dataclass(frozen=True)
class HeroCards:
    """An edition's side of the page. What only one mode or tab shows is built when it is wanted."""

    who: str
    particulars: Form
    steps: PhaseSteps
    endurance: Card
    hope: Card
    defence: Callable[[], Card]
    skills: Band
    gear: Card
    beside_gear: Band
    lowest: Band
    powers: Band
    story: Sequence[Band]
    playing: Callable[[], Playing]
    ways_to_plan: Callable[[], Iterable[Button]]
    # What must be seen to before anything else.
    urgent: Band = ()


def fellowship_link(game: SharedGame, *ways: Button) -> Button:
    """`ways` are the edition's: to draw on the pool, and to refill it."""
    rating = game.hooks.company_figures(game)["fellowship"]
    spending = menu_item("Spend 1 on something else", SpendFellowship())
    others = [SEPARATOR, companions_offer(game)] if game.company.solo else []
    label = f"Fellowship {pool(game)}/{rating.total}"
    return menu(label, [ways[0], spending, *ways[1:], *others], "link", name="Fellowship")


def _tiles_card(game: SharedGame, hero: Adventurer, playing: Playing, viewing: Viewing) -> Card:
    icons = {"valour": "fire", "wisdom": "owl"}
    tiles = []
    for key, (against, roll) in playing.statures.items():
        name = game.tables.stature[key].name
        title = f"{name} {getattr(hero, key)}"
        tile = compact_tile(icons[key], title, against, Quick(roll), f"Roll {name}")
        tiles.append(replace(tile, tip=chance_tip(outlook_with(game, roll, viewing.options).pool)))
    tiles += (
        compact_tile("eye", "Shadow", "test, or gain", playing.shadow, "Shadow…"),
        compact_tile("bed", "Rest", "short, or a night", menu_of(playing.rests)),
        compact_tile("treasure-chest", "Treasure", f"{hero.treasure}: gain, pay, give", playing.treasure),
    )
    return Card("", ((compact_tiles(tiles),),), bare=True)


def _play_tab(game: FightGame, hero: Adventurer, cards: HeroCards, viewing: Viewing) -> Tab:
    playing = cards.playing()
    fighting = playing.fighting
    harm = playing.harm if playing.harm.on else replace(playing.harm, text="No wound")
    bands = (
        next_step_band(game, hero, cards.steps, viewing),
        cards.urgent,
        (replace(cards.endurance, lead=harm), cards.hope),
        tuple(replace(with_next_chances(game, each, viewing.options), is_tight=True) for each in cards.skills),
        (skirmish.fight_card(game, hero, fighting, viewing),),
        (_tiles_card(game, hero, playing, viewing),),
        cards.powers,
        tuple(with_next_chances(game, each, viewing.options) for each in cards.beside_gear),
        (cards.gear,),
        cards.lowest,
    )
    rolls = [*(roll for _, roll in playing.statures.values()), fighting.protection]
    forms = [*quick_forms_in(cards.skills), *rolls, *(arm.attack for arm in fighting.arms)]
    fields = options_in(forms) | {field.key: field for field in skirmish.guard_fields(game, hero)}
    options = (field for field in fields.values() if not field.required)
    waiting = [*skirmish.protection_due(game, hero, fighting.protection), *playing.waiting]
    # The dock stays in sight when the cards of Endurance and Hope have been scrolled away.
    in_full = f"Endurance {hero.endurance}, Hope {hero.hope}"
    vitals = Text(f"End. {hero.endurance} · Hope {hero.hope}", "small", saying(in_full), name=in_full)
    next_roll = replace(options_card(options, viewing), lead=vitals)
    dock = (results_card(game, hero, viewing.happenings, waiting), next_roll)
    return Tab("Sheet", tuple(filter(None, bands)), "sheet", dock=dock)


def _edit_tab(cards: HeroCards) -> Tab:
    state = (cards.endurance, cards.hope, cards.defence())
    bands = (cards.urgent, state, cards.skills, (cards.gear, *cards.beside_gear), cards.lowest, cards.powers)
    return Tab("Sheet", tuple(filter(None, bands)), "sheet")


def _corner(hero: Adventurer, viewing: Viewing) -> tuple[Cell, ...]:
    playing = saying("A click rolls or spends, and nothing rewrites the hero.")
    editing = saying("Correct any rank or figure, and add gear and virtues.")
    modes = (
        Button("Play", SetEditing(on=False), style="pick", chosen=not viewing.editing, tip=playing),
        Button("Edit", SetEditing(on=True), style="pick", chosen=viewing.editing, tip=editing),
    )
    return (
        Across(modes),
        Button("Advance…", Start(board.WIZARD, hero.id, parts.ADVANCEMENT), icon="stairs-up"),
        Button("Print…", Print(hero.id), icon="printer"),
    )


def sheet_page(game: FightGame, hero: Adventurer, cards: HeroCards, viewing: Viewing) -> Page:
    edit = cards.particulars.action
    story = (portrayal_band(game, hero, edit), *cards.story, notes_band(hero, edit))
    planned = plan.plan_bands(game, hero, viewing.career(), cards.ways_to_plan()) if viewing.shows(plan.KEY) else ()
    lived = history.history_bands(game, hero, viewing.career()) if viewing.shows(history.KEY) else ()
    tabs = (
        _edit_tab(cards) if viewing.editing else _play_tab(game, hero, cards, viewing),
        Tab("Story", story, "story", beside=True, beneath=1),
        Tab("Plan", planned, plan.KEY),
        Tab("History", lived, history.KEY),
    )
    subtitle: Cell = Text(cards.who, "muted", Tip(hint="Click to edit."), Ask(cards.particulars))
    if game.company.copy and not (viewing.editing or parts.phase_of(game, hero)):
        subtitle = between_phases(viewing)
    emblem = hero_emblem(game.tables, hero, "medium", looks_menu(game.tables, hero, edit))
    page = Page(hero.name, subtitle, tabs, _corner(hero, viewing), emblem=emblem)
    return (_InEdit() if viewing.editing else _InPlay()).page(page)
