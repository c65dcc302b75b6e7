"""A hero's page in the window."""

from typing import Literal

from msgspec.structs import replace

from tor_desktop.editions.battle import profile
from tor_desktop.editions.battle.actions.heroes import EditHero
from tor_desktop.editions.battle.actions.play import LosePoints, Recover, SpendMight
from tor_desktop.editions.battle.state import POINTS, TRAINING, BattleGame, Hero
from tor_desktop.editions.battle.tables import STATS, Stat
from tor_desktop.editions.battle.views import forms
from tor_desktop.rules.terms import labels_of
from tor_desktop.rules.words import counted, dotted, spoken
from tor_desktop.sheet.building import SEPARATOR, asking, card, forum_offers, menu, note, offer, saying, why_not
from tor_desktop.sheet.cells import Across, Button, Cell, Input, Meter, Stack, Text, Wrap
from tor_desktop.sheet.commands import Ask, Print, Start
from tor_desktop.sheet.edition import SidebarSummary
from tor_desktop.sheet.forms import Field
from tor_desktop.sheet.pages import Card, Page, Row, Tab
from tor_desktop.views.adventurers.story import notes_band
from tor_desktop.views.company import status_offers
from tor_desktop.views.emblems import hero_emblem, likeness_card, looks_menu, looks_offers

_LEAST_STAT_WIDTH = 88


def who_is(hero: Hero) -> str:
    player = hero.player and f"played by {hero.player}"
    return dotted(hero.kind or "A warrior", player, "" if hero.status == "active" else hero.status)


def sidebar_summary(game: BattleGame, hero: Hero) -> SidebarSummary:
    meter = Meter("Wounds", profile.current(hero, "wounds"), hero.profile.wounds)
    return SidebarSummary(meter, ", ".join(labels_of(profile.conditions(hero))))


def _figure(hero: Hero, stat: Stat) -> Cell:
    """What is left of it, over its full value. Both can be typed over."""

    def entry(table: str, label: str, value: int, style: Literal["big", "body"]) -> Input:
        field = Field(f"{table}.{stat}", label, "number", None if stat == "shoot" and not value else value, hint="–")
        tip = saying("The roll that hits: lower is better, and 0 is none." if stat == "shoot" else "", title=label)
        return Input(field, EditHero(hero=hero.id), style, tip=tip)

    full = profile.full(hero, stat)
    cells: list[Cell] = [
        entry("current", f"{spoken(stat)} now", profile.current(hero, stat), "big"),
        Text("/", "muted"),
        entry("profile", spoken(stat), full, "body"),
    ]
    if unit := profile.unit(stat, full):
        cells.append(Text(unit))
    return Across(tuple(cells), "centre")


def _stat_cell(game: BattleGame, hero: Hero, stat: Stat) -> Cell:
    name = spoken(stat)
    lost = profile.lost(hero, stat)
    buttons = [offer(game, "−", LosePoints(hero=hero.id, stat=stat), "small", name=f"Lose 1 {name}")]
    if lost:
        asked = forms.recovery_form(game, hero, stat)
        tip = saying(f"Roll to recover {counted(lost, 'lost point')}.")
        refusal = why_not(game, asked.action)
        buttons.append(asking("Roll…", asked, "small", refusal=refusal, tip=tip, name=f"Recover {name}"))
    title = Text(name, "warning" if lost else "strong", align="centre")
    return Stack((title, _figure(hero, stat), Across(tuple(buttons), "centre")), attention=bool(lost))


def _profile_card(game: BattleGame, hero: Hero) -> Card:
    cells = Wrap(tuple(_stat_cell(game, hero, stat) for stat in STATS), _LEAST_STAT_WIDTH)
    state = Text(", ".join(labels_of(profile.conditions(hero))), "warning")
    return card("Profile", [(cells,)], state, lead=Text("now / full", "small"))


def _task_card(game: BattleGame, hero: Hero) -> Card:
    rows: list[Row] = []
    if task := hero.task:
        rows.append((Text(task.what or "A task", "strong"), offer(game, "Spend 1 Might", SpendMight(hero=hero.id))))
        rows.append((Text(f"Rolled {profile.told(game.tables, task)}"),))
    return card(
        "Latest task", rows, asking("Try a task…", forms.task_form(game, hero)), empty="None in this encounter."
    )


def _list_card(hero: Hero, key: str) -> Card:
    change = asking("Edit…", replace(forms.particulars_form(hero), focus=key), name=f"Edit {spoken(key).lower()}")
    return card(spoken(key), ((Text(each),) for each in getattr(hero, key)), change, empty="None.")


def hero_page(game: BattleGame, hero: Hero) -> Page:
    edit = EditHero(hero=hero.id)
    particulars = forms.particulars_form(hero)
    points = Input(Field(POINTS, spoken(POINTS), "number", hero.training_points), edit, "big")
    lists = (_list_card(hero, key) for key in ("wargear", "special_rules"))
    purse = card(spoken(POINTS), [note(f"Spent in a {game.tables.phases.name}.")], points)
    bands = (
        (_profile_card(game, hero),),
        (_task_card(game, hero), *lists, purse),
        (likeness_card(game.tables, hero, edit), *notes_band(hero, edit)),
    )
    buttons = (
        offer(game, "Recover all", Recover(hero=hero.id), "plain", icon="bed"),
        asking("Award…", forms.award_form(game, hero.id), "plain", icon="treasure-chest"),
        Button("Train…", Start(TRAINING, hero.id), icon="stairs-up"),
        Button("Print…", Print(hero.id), style="primary", icon="printer"),
    )
    subtitle = Text(who_is(hero), "muted", saying("Click to edit."), Ask(particulars))
    emblem = hero_emblem(game.tables, hero, "medium", looks_menu(game.tables, hero, edit))
    return Page(hero.name, subtitle, (Tab("Sheet", bands),), buttons, emblem=emblem)


def hero_menu(game: BattleGame, hero: Hero) -> tuple[Button, ...]:
    return (
        asking("Name and wargear…", forms.particulars_form(hero)),
        *looks_offers(game.tables, hero, EditHero(hero=hero.id)),
        asking("Award…", forms.award_form(game, hero.id)),
        Button("Train…", Start(TRAINING, hero.id)),
        SEPARATOR,
        asking("Try a task…", forms.task_form(game, hero)),
        offer(game, "Recover all", Recover(hero=hero.id)),
        SEPARATOR,
        menu("Copy for the forum", forum_offers(hero.id)),
        *status_offers(game, hero),
    )
