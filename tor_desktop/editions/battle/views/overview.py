"""The company side by side, and its latest training."""

from tor_desktop.editions.battle import profile
from tor_desktop.editions.battle.actions.play import BeginEncounter, Recover
from tor_desktop.editions.battle.actions.training import EndTraining
from tor_desktop.editions.battle.state import TRAINING, BattleGame, Hero
from tor_desktop.editions.battle.tables import STATS, Stat
from tor_desktop.editions.battle.views import forms
from tor_desktop.rules.phases import parts
from tor_desktop.rules.state import Phase
from tor_desktop.rules.words import capitalised, dotted, spoken, sums_of
from tor_desktop.sheet.building import SEPARATOR, asking, captioned, card, forum_offers, menu, note, offer
from tor_desktop.sheet.cells import Across, Band, Button, Card, Column, Page, Row, Stack, Tab, Text
from tor_desktop.sheet.commands import Ask, Go, Print, Start
from tor_desktop.sheet.edition import PageEntry
from tor_desktop.views import company
from tor_desktop.views.play.rings import rings_entry


def ways_to_join(game: BattleGame) -> tuple[Button, ...]:
    return (asking("Type in a profile…", forms.profile_form(game), "primary"),)


def stat_text(hero: Hero, stat: Stat) -> Text:
    now = profile.shown(stat, profile.current(hero, stat))
    whole = profile.shown(stat, profile.full(hero, stat))
    return Text(now) if now == whole else Text(f"{now} / {whole}", "warning")


def _profiles_card(game: BattleGame) -> Card:
    rows: list[Row] = [
        (
            captioned(Text(hero.name, "name", command=Go(hero.id)), hero.kind),
            *(stat_text(hero, stat) for stat in STATS),
            Text(str(hero.training_points), "strong"),
        )
        for hero in game.heroes
    ]
    columns = (Column("Hero", 3), *(Column(spoken(key), 1, "centre") for key in (*STATS, TRAINING)))
    return card("", rows, columns=columns, ruled=True, empty="Nobody is adventuring.")


def period_title(game: BattleGame, phase: Phase) -> str:
    return dotted(capitalised(game.tables.phases.name), phase.place, str(phase.year))


def attempts_card(game: BattleGame, phase: Phase, *aside: Button) -> Card:
    rows: list[Row] = []
    for key, part in phase.parts.items():
        if (hero := game.state.heroes.get(key)) is None:
            continue
        deeds = [
            Text(dotted(deed.text, deed.detail, sums_of(deed.spent), deed.overruled and f"overruled: {deed.overruled}"))
            for deed in part.deeds
            if deed.step == TRAINING
        ]
        train = Button("Train…", Start(TRAINING, key), style="link", name=f"Train {hero.name}")
        done = Stack(tuple(deeds) or (Text("No attempt", "muted"),))
        rows.append((Text(hero.name, "strong"), done, train if phase.is_open and hero.status == "active" else None))
    columns = (Column(weight=1), Column(weight=5), Column(align="right"))
    return card(period_title(game, phase), rows, *aside, columns=columns, ruled=True, empty="Nobody took part.")


def _period_offer(game: BattleGame) -> Button:
    if parts.open_phase(game):
        return offer(game, "End training", EndTraining(), "primary")
    return asking("Begin training…", forms.training_form(game), "primary")


def _overview_page(game: BattleGame) -> Page:
    subtitle = Text(str(game.company.year), "muted", command=Ask(company.company_form(game)))
    if not game.state.heroes:
        advice = [note("Each player picks a warrior's profile."), (Across(ways_to_join(game)),)]
        return Page(game.company.name, subtitle, (Tab("", ((card("The company has no heroes yet", advice),),)),))
    bands: list[Band] = [(_profiles_card(game),)]
    if phase := parts.latest_phase(game):
        report = Button("Report as PDF…", Print(parts=("report",)), style="link")
        bands.append((attempts_card(game, phase, menu("Copy for the forum", forum_offers(), "link"), report),))
    buttons = (
        offer(game, "New encounter", BeginEncounter(), "plain"),
        offer(game, "Everyone recovers", Recover(), "plain"),
        asking("Award…", forms.award_form(game), "plain"),
        _period_offer(game),
    )
    tabs = (Tab("Company", tuple(bands)), Tab("Notes", ((company.loremaster_card(game),),)))
    return Page(game.company.name, subtitle, tabs, buttons)


def pages(game: BattleGame) -> tuple[PageEntry, ...]:
    return (
        PageEntry(
            "overview", "Overview", "account-group", _overview_page, "training" if parts.open_phase(game) else ""
        ),
        *rings_entry(game),
    )


def company_menu(game: BattleGame) -> tuple[Button, ...]:
    return (
        asking("Award…", forms.award_form(game)),
        offer(game, "New encounter", BeginEncounter()),
        offer(game, "Everyone recovers", Recover()),
        _period_offer(game),
        asking("Write in the journal…", company.journal_form(game)),
        SEPARATOR,
        asking("Name and year…", company.company_form(game)),
        asking("Rules and settings…", company.rules_form(game)),
    )
