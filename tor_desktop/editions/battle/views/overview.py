"""The company side by side, and its latest training."""

from msgspec.structs import replace

from tor_desktop.editions.battle import profile
from tor_desktop.editions.battle.actions.play import BeginEncounter, Recover
from tor_desktop.editions.battle.actions.training import EndTraining, EndYear
from tor_desktop.editions.battle.state import TRAINING, BattleGame, Hero
from tor_desktop.editions.battle.tables import STATS, Stat
from tor_desktop.editions.battle.views import forms
from tor_desktop.rules.phases import parts
from tor_desktop.rules.state import Phase
from tor_desktop.rules.terms import labels_of
from tor_desktop.rules.words import capitalised, dotted, spoken, sum_of, sums_of
from tor_desktop.sheet.building import SEPARATOR, asking, card, forum_offers, menu, name_text, offer
from tor_desktop.sheet.cells import Across, Button, Divider, Stack, Text, Tile, Wrap
from tor_desktop.sheet.commands import Ask, Go, Print, Start
from tor_desktop.sheet.edition import PageEntry
from tor_desktop.sheet.pages import Band, Card, Column, Page, Row, Tab
from tor_desktop.views import company
from tor_desktop.views.chronicle.journal import journal_form
from tor_desktop.views.emblems import hero_emblem, with_emblem
from tor_desktop.views.invitations import import_tile, steps_card, tiles_card, way
from tor_desktop.views.play.rings import rings_entry

_HERO_WIDTH = 290
_STAT_WIDTH = 50


def ways_to_join(game: BattleGame) -> tuple[Button, ...]:
    return (asking("Type in a profile…", forms.profile_form(game), "primary"),)


def stat_text(hero: Hero, stat: Stat) -> Text:
    now = profile.shown(stat, profile.current(hero, stat))
    whole = profile.shown(stat, profile.full(hero, stat))
    return Text(now) if now == whole else Text(f"{now} / {whole}", "warning")


def _hero_tile(game: BattleGame, hero: Hero) -> Tile:
    conditions = ", ".join(labels_of(profile.conditions(hero)))
    state = Text(dotted(hero.kind, conditions), "warning" if conditions else "muted")
    words = Stack((name_text(hero.name, "name"), state))
    figures = (Stack((Text(spoken(stat), "small"), _large(stat_text(hero, stat)))) for stat in STATS)
    return Tile(
        f"Sheet of {hero.name}",
        (Across((hero_emblem(game.tables, hero, "medium"), words)), Divider(), Wrap(tuple(figures), _STAT_WIDTH)),
        Go(hero.id),
        (Divider(), Text(f"{sum_of(hero.training_points, 'training_points')} to spend", "muted")),
    )


def _large(figure: Text) -> Text:
    """One that has fallen keeps its warning."""
    return replace(figure, style="strong") if figure.style == "body" else figure


def _how_it_goes(game: BattleGame) -> Card:
    return steps_card(
        "How a campaign goes",
        ("Play an encounter", "Fight it out on the table. Try tasks and strike off lost points on each hero's sheet."),
        ("Recover", "Afterwards, a die for each lost point may bring it back."),
        ("Award points", "Give Training Points for what was achieved."),
        ("Train", f"In a {game.tables.phases.name}, heroes spend them on rolls to better their profiles."),
    )


def _joining_card(game: BattleGame) -> Card:
    (typing,) = ways_to_join(game)
    return tiles_card(
        (
            way(typing, "account-plus", "Start from a kind of warrior, or copy the figures from your own book."),
            import_tile("From a file or PDF that this program made."),
        )
    )


def period_title(game: BattleGame, phase: Phase) -> str:
    return dotted(capitalised(game.tables.phases.name), phase.place, str(phase.year))


def attempts_card(game: BattleGame, phase: Phase, *aside: Button) -> Card:
    rows: list[Row] = []
    for key, hero in game.state.heroes.items():
        if (part := phase.parts.get(key)) is None:
            continue
        deeds = [
            Text(dotted(deed.text, deed.detail, sums_of(deed.spent), deed.overruled and f"overruled: {deed.overruled}"))
            for deed in part.deeds
            if deed.step == TRAINING
        ]
        train = Button("Train…", Start(TRAINING, key), style="link", name=f"Train {hero.name}")
        done = Stack(tuple(deeds) or (Text("No attempt", "muted"),))
        rows.append(
            (
                with_emblem(game.tables, hero, Text(hero.name, "strong")),
                done,
                train if phase.is_open and hero.status == "active" else None,
            )
        )
    columns = (Column(weight=1), Column(weight=5), Column(align="right"))
    return card(period_title(game, phase), rows, *aside, columns=columns, ruled=True, empty="Nobody took part.")


def _period_offer(game: BattleGame) -> Button:
    if parts.open_phase(game):
        return offer(game, "End training", EndTraining(), "primary", icon="flag-checkered")
    return asking("Begin training…", forms.training_form(game), "primary", icon="stairs-up")


def _overview_page(game: BattleGame) -> Page:
    naming = Ask(company.company_form(game))
    if not game.state.heroes:
        welcome = Tab("", ((_joining_card(game),), (_how_it_goes(game),)))
        return Page(game.company.name, Text("The company has no heroes yet.", "muted", command=naming), (welcome,))
    subtitle = Across(
        (Text(str(game.company.year), "muted", command=naming), offer(game, "End the year", EndYear(), "quiet"))
    )
    heroes = tiles_card((_hero_tile(game, hero) for hero in game.heroes), _HERO_WIDTH)
    bands: list[Band] = [(heroes if game.heroes else _joining_card(game),)]
    if phase := parts.latest_phase(game):
        report = Button("Report as PDF…", Print(parts=("report",)), style="link")
        copying = menu("Copy for the forum", forum_offers(), "link")
        bands.append((attempts_card(game, game.story.as_amended(phase), copying, report),))
    bands.append((_how_it_goes(game),))
    buttons = (
        offer(game, "New encounter", BeginEncounter(), "plain", icon="sword-cross"),
        offer(game, "Everyone recovers", Recover(), "plain", icon="bed"),
        asking("Award…", forms.award_form(game), "plain", icon="treasure-chest"),
        _period_offer(game),
    )
    tabs = (Tab("Company", tuple(bands)), *company.order_tabs(game), Tab("Notes", ((company.loremaster_card(game),),)))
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
        offer(game, "End the year", EndYear()),
        asking("Write in the journal…", journal_form(game)),
        SEPARATOR,
        asking("Name and year…", company.company_form(game)),
        asking("Rules and settings…", company.rules_form(game)),
    )
