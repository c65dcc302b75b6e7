"""The Loremaster's board: the whole company through a phase, on one page."""

from msgspec.structs import replace

from tor_desktop.rules.adventurers.resting import RESTED
from tor_desktop.rules.game import Line, SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.upkeep import DISASTER
from tor_desktop.rules.lands.whereabouts import SetWhereabouts
from tor_desktop.rules.phases import parts
from tor_desktop.rules.phases.actions import PASSING, BeginPhase, DescribePhase, EndPhase, FinishLate, HoldOpen, SitOut
from tor_desktop.rules.phases.quiet_years import SkipYears
from tor_desktop.rules.play.scene import scenes_under_way
from tor_desktop.rules.state import Adventurer, Deed, Phase
from tor_desktop.rules.words import capitalised, counted, dotted, listed
from tor_desktop.sheet.building import (
    SEPARATOR,
    asking,
    card,
    forum_offers,
    heading,
    menu,
    menu_of,
    name_text,
    note,
    offer,
    why_not,
)
from tor_desktop.sheet.cells import Across, Button, Cell, Stack, Text, Wrap
from tor_desktop.sheet.commands import Ask, Go, Print, Start, TakeOrders, WriteCopies
from tor_desktop.sheet.edition import PhaseSteps
from tor_desktop.sheet.forms import Field, Form, form, plain_options
from tor_desktop.sheet.pages import Card, Column, Page, Row, Tab
from tor_desktop.views import holdings
from tor_desktop.views.emblems import with_emblem
from tor_desktop.views.invitations import steps_card, tiles_card, way
from tor_desktop.views.lands.links import place_field

KEY = "phase"
TITLE = "Fellowship phase"
WIZARD = "phase"


def badge(game: SharedGame) -> str:
    if parts.open_phase(game):
        return "open"
    return "late" if parts.late_heroes(game) else ""


def setting_fields(game: SharedGame, place: str, duration: str, days: int = 0) -> tuple[Field, ...]:
    return (
        place_field(game, "place", "Place", place),
        Field("duration", "Duration", "suggest", duration, plain_options(game.tables.phases.durations)),
        Field("days", "Exact days", "number", days or None, hint="If you count them: each is a night of rest."),
    )


def begin_offers(game: SharedGame) -> tuple[Button, Button]:
    rules = game.tables.phases

    def beginning(label: str, duration: str, *, years_end: bool) -> Button:
        action = BeginPhase(years_end=years_end)
        asked = form(label, action, *setting_fields(game, game.company.place, duration), verb="Begin")
        return asking(f"{label}…", asked, "primary" if years_end else "plain", refusal=why_not(game, action))

    return (
        beginning(f"Begin a {rules.name}", rules.durations[0], years_end=False),
        beginning(f"Begin {rules.years_end_name}", rules.years_end_duration, years_end=True),
    )


def skip_form(game: SharedGame) -> Form:
    rolled = [holding for hero in game.heroes for holding in status.holdings_kept_by(game, hero)]
    hint = "Your Feat die for each year, or blank to roll"
    dice = (Field(f"rolls.{each.id}", each.name, "dice", hint=hint) for each in rolled)
    what = "Everyone heals and ages, and each holding has its yearly roll. No points are earned."
    return form("Skip quiet years", SkipYears(), Field("years", "Years", "number", 1), *dice, verb="Skip", note=what)


def visible_steps(game: SharedGame, steps: PhaseSteps) -> dict[str, str]:
    return {key: title for key, title in steps.titles.items() if key != parts.HOLDINGS or game.uses(status.MODULE)}


def _deed_title(deed: Deed) -> Text:
    return Text(f"Disaster at {deed.text}", "warning") if deed.way == DISASTER else Text(deed.text, mark="done")


def deed_cells(deeds: list[Deed]) -> list[Text]:
    """Recovery's and advancement's deeds are short, so they share a line."""
    if deeds and deeds[0].step == parts.RECOVERY:
        return [Text(deeds[0].text, mark="done"), Text(dotted(*(deed.text for deed in deeds[1:])), "small")]
    if deeds and deeds[0].step == parts.ADVANCEMENT:
        details = dotted(*(deed.detail for deed in deeds))
        return [Text(", ".join(deed.text for deed in deeds), mark="done"), Text(details, "small")]
    return [cell for deed in deeds for cell in (_deed_title(deed), Text(deed.detail, "small"))]


def _holding_prompts(game: SharedGame, hero: Adventurer) -> tuple[list[Cell], bool]:
    cells: list[Cell] = []
    blockers = status.blockers(game, hero)
    for blocker in blockers:
        holding = blocker.holding
        tend = [each for each in holdings.tending_offers(game, holding) if not each.refusal]
        if blocker.needs == "roll":
            tended = "tended" if status.is_tended(game, holding) else ""
            cells.append(Text(dotted(f"{holding.name}, rating {holding.rating}", tended), "small"))
            cells.append(Wrap((*tend, *holdings.rolling(game, holding))))
        else:
            cells += [Text(f"{holding.name} is troubled", "small"), Wrap((*tend, holdings.settlement(game, holding)))]
    for holding in status.holdings_kept_by(game, hero):
        cells += (*holdings.shortfall(game, holding), *holdings.story_prompt(game, holding))
    return cells, bool(blockers)


def _shared_undertakings(phase: Phase) -> list[Cell]:
    taken = [deed.text for deed in phase.deeds if deed.step in (parts.UNDERTAKING, parts.FREE_UNDERTAKING)]
    return [Text(listed(taken), mark="done"), Text("with the company", "small")] if taken else []


def _done_in(game: SharedGame, hero: Adventurer, phase: Phase, step: str) -> list[Cell]:
    part = phase.parts[hero.id]
    deeds = [deed for deed in part.deeds if deed.step == step]
    cells = list[Cell](deed_cells(deeds))
    if step == parts.HOLDINGS and parts.phase_of(game, hero):
        cells = [
            replace(cell, command=Start(holdings.WIZARD, hero.id)) if cell.style != "small" else cell
            for cell in deed_cells(deeds)
        ]
    # At the year's end a hero has an undertaking of their own, which the company's must not seem to have used.
    has_own_to_choose = phase.years_end and parts.phase_of(game, hero)
    if step == parts.UNDERTAKING and not (deeds or part.sits_out or has_own_to_choose):
        cells += _shared_undertakings(phase)
    if step in part.passed and not cells:
        cells.append(Text(capitalised(PASSING[step]), mark="done"))
    return cells


def _stakes(game: SharedGame, hero: Adventurer) -> str:
    """For one who keeps no holding."""
    if status.holdings_kept_by(game, hero):
        return ""
    shared = listed(each.name for each in status.holdings_of(game, hero))
    return f"A share in {shared}" if shared else "No holding"


def _step_cell(game: SharedGame, steps: PhaseSteps, hero: Adventurer, phase: Phase, step: str) -> Stack:
    part = phase.parts[hero.id]
    cells = _done_in(game, hero, phase, step)
    waiting = False
    if parts.phase_of(game, hero):
        if step == parts.HOLDINGS:
            prompts, waiting = _holding_prompts(game, hero)
            cells += prompts
        elif not part.sits_out:
            prompt, waiting = steps.prompt(game, hero, step)
            if prompt:
                cells.append(prompt)
    if not cells:
        idle = "Sits out" if part.sits_out else "Nothing"
        cells.append(Text((_stakes(game, hero) or idle) if step == parts.HOLDINGS else idle, "muted"))
    return Stack(tuple(cell for cell in cells if not (isinstance(cell, Text) and not cell.text)), waiting)


def own_place_field(game: SharedGame, hero: Adventurer) -> Field:
    phase = parts.phase_of(game, hero)
    field = place_field(game, "place", "Spent at", phase.parts[hero.id].place if phase else "")
    is_apart = phase and phase.parts[hero.id].is_apart
    return replace(field, hint="At home; a blank joins the company" if is_apart else "With the company")


def whereabouts_form(game: SharedGame, hero: Adventurer) -> Form:
    return form(f"Where {hero.name} spends the phase", SetWhereabouts(hero=hero.id), own_place_field(game, hero))


def _hero_cell(game: SharedGame, phase: Phase, hero: Adventurer) -> Stack:
    part = phase.parts[hero.id]
    acting = parts.phase_of(game, hero)
    ways = [Button("Open the phase wizard…", Start(WIZARD, hero.id)), Button("Go to the sheet", Go(hero.id)), SEPARATOR]
    late_label = "Stop holding their part open" if part.held_open else "Hold their part open: the player is late"
    ways += [
        offer(game, late_label, HoldOpen(hero=hero.id, held=not part.held_open)),
        offer(
            game,
            "Take part after all" if part.sits_out else "Sit this phase out",
            SitOut(hero=hero.id, out=not part.sits_out),
        ),
        offer(
            game,
            "Spend it away from home" if part.at_home else "Spend it at home",
            SetWhereabouts(hero=hero.id, at_home=not part.at_home),
        ),
        asking("Spend it at another place…", whereabouts_form(game, hero)),
    ]
    state = dotted(
        "" if hero.status == "active" else hero.status,
        "held open" if part.held_open else "",
        "sits out" if part.sits_out else "",
        "at home" if part.at_home else "away",
        part.place,
    )
    name = name_text(hero.name, "name", menu_of(ways) if acting else Go(hero.id))
    cells: list[Cell] = [with_emblem(game.tables, hero, name)]
    cells.append(
        Button(f"{state}…", menu_of(ways), style="quiet", name=f"{hero.name}'s part")
        if acting
        else Text(state, "small")
    )
    if acting and not phase.is_open:
        cells.append(offer(game, "Finish", FinishLate(hero=hero.id), "small", name=f"Finish {hero.name}'s part"))
    return Stack(tuple(cells))


def _table(game: SharedGame, steps: PhaseSteps, phase: Phase, title: str = "", *aside: Cell) -> Card:
    titles = visible_steps(game, steps)
    rows = [
        (_hero_cell(game, phase, hero), *(_step_cell(game, steps, hero, phase, step) for step in titles))
        for hero in game.state.heroes.values()
        if hero.id in phase.parts
    ]
    columns = (Column("Hero", 7), *(Column(name, 11 if key == parts.HOLDINGS else 9) for key, name in titles.items()))
    return card(title, rows, *aside, columns=columns, ruled=True, empty="The company has no heroes yet.")


def _before_the_end(game: SharedGame, steps: PhaseSteps, phase: Phase, what: str) -> Card:
    present = [hero for hero in game.heroes if not phase.parts[hero.id].held_open]
    rows: list[Row] = [
        (
            Text(blocker.text),
            Button("Open", Start(holdings.WIZARD, hero.id), style="link", name=f"Open {blocker.holding.name}"),
        )
        for hero in present
        for blocker in status.blockers(game, hero)
    ] or [(Text("The rules ask for nothing more.", mark="done"),)]
    rows += [(Text(f"{scene.title} has not been ended.", "warning"),) for scene in scenes_under_way(game)]
    optional = []
    for step, title in visible_steps(game, steps).items():
        idle = (hero for hero in present if step != parts.HOLDINGS and not phase.parts[hero.id].sits_out)
        if names := [hero.name for hero in idle if steps.prompt(game, hero, step)[1]]:
            optional.append(note(f"{title}: {'everyone' if len(names) == len(game.heroes) > 1 else listed(names)}"))
    if optional:
        rows += [heading("Still open, if wanted"), *optional]
    return card(f"Before {what} can end", rows)


def _report_offers() -> tuple[Button, ...]:
    return Button("Report as PDF…", Print(parts=("report",)), style="link"), menu(
        "Copy for the forum…", forum_offers(), "link"
    )


def _alike_together(game: SharedGame, lines: list[Line]) -> list[str]:
    """All the heroes who are rested share one sentence."""
    rested = [game.hero(key).name for line in lines if line.kind == RESTED for key in line.heroes]
    others = [line.text for line in lines if line.kind != RESTED]
    if not rested:
        return others
    return [f"{listed(rested)} {'are' if len(rested) > 1 else 'is'} rested and whole.", *others]


def _at_the_end(game: SharedGame, what: str) -> Card:
    """Learnt by ending the phase in a what-if, with any blockers set aside."""
    trial = game.fork()
    _ended, *lines, _overrule = trial.run(EndPhase(overrule="what if"))
    lines = [line for line in lines if not line.secret]
    turns = trial.company.year != game.company.year
    first = f"Every hero is a year older in {trial.company.year}." if turns else "A new adventure begins."
    rows: list[Row] = [(Text(text),) for text in (first, *_alike_together(game, lines))]
    troubled = (each for hero in game.heroes for each in status.holdings_kept_by(game, hero))
    fresh = (each for each in troubled if parts.phases_begun(game) in each.troubles)
    rows += [(Text(f"{holding.name} needs tending next phase."),) for holding in fresh]
    return card(f"When {what} ends", [*rows, (Across(_report_offers()),)])


def whereabouts(phase: Phase) -> str:
    length = counted(phase.days, "day") if phase.days else phase.duration
    return " at ".join(filter(None, (length, phase.place)))


def _ways_on(game: SharedGame) -> Card:
    ordinary, years_end = begin_offers(game)
    skip = asking("Skip quiet years…", skip_form(game), refusal=why_not(game, SkipYears()))
    holdings_too = "holdings are rolled for, " if game.uses(status.MODULE) else ""
    tiles = [
        way(ordinary, "campfire", "A rest between adventures: recover, spend points, and take on an undertaking."),
        way(
            years_end,
            "snowflake",
            f"The last phase of {game.company.year}: {holdings_too}all grow older, and the year turns.",
        ),
        way(
            skip,
            "calendar-arrow-right",
            "Let years pass with no adventure. Everyone heals and ages, and no points are earned.",
        ),
    ]
    if parts.late_heroes(game):
        orders = Button("Take in orders…", TakeOrders())
        tiles.insert(0, way(orders, "email-open", "The choices of a late player, sent from their copy."))
    copies = Button("Write the players' copies…", WriteCopies())
    tiles.append(way(copies, "email-fast", "Each player gets their own hero, with the awards and results so far."))
    return tiles_card(tiles)


def _how_it_goes() -> Card:
    return steps_card(
        "How a phase goes",
        ("Begin it", "Say where the company rests, and for how long."),
        ("Fill the board", "Each hero has a row, and tinted cells are waiting. Any order will do."),
        ("Take your time", "It stays open from one week to the next. Players can send their choices from home."),
        ("End it", "The report tells who gained and spent what, as a PDF or for a forum."),
    )


def _between_phases(game: SharedGame, steps: PhaseSteps) -> Page:
    troubled = (each for hero in game.heroes for each in status.holdings_kept_by(game, hero) if each.troubles)
    waiting = [f"{holding.name} is troubled, and needs tending." for holding in troubled]
    if late := parts.late_heroes(game):
        waiting.insert(0, f"{listed(hero.name for hero in late)} must finish the last phase before another can begin.")
    bands = [(_ways_on(game),)]
    if waiting:
        bands.append((card("Still to be seen to", ((Text(each, "warning"),) for each in waiting)),))
    if last := parts.latest_phase(game):
        title = f"The last phase: {parts.phase_name(game, last)}, {last.year}"
        bands.append((_table(game, steps, game.story.as_amended(last), title, *_report_offers()),))
    bands.append((_how_it_goes(),))
    subtitle = Text("No phase is open. Begin one when the adventure is over.", "muted")
    return Page(f"Adventuring, {game.company.year}", subtitle, (Tab("", tuple(bands)),))


def _post_offers() -> list[Button]:
    return [Button("Write the players' copies…", WriteCopies()), Button("Take in players' orders…", TakeOrders())]


def board_page(game: SharedGame, steps: PhaseSteps) -> Page:
    if (phase := parts.open_phase(game)) is None:
        return _between_phases(game, steps)
    what = "the year" if phase.years_end else "the phase"
    setting = form(
        "Duration and place", DescribePhase(), *setting_fields(game, phase.place, phase.duration, phase.days)
    )
    subtitle = Text(
        dotted(whereabouts(phase) or "Set the place", "every step is saved, and can be undone"),
        "muted",
        command=Ask(setting),
    )
    buttons = (
        menu("By post", _post_offers(), icon="email-open"),
        *([holdings.roll_all(game)] if phase.years_end and game.uses(status.MODULE) else []),
        offer(game, f"End {what}", EndPhase(), "primary", icon="flag-checkered"),
    )
    below = (*steps.company_cards(game), _before_the_end(game, steps, phase, what), _at_the_end(game, what))
    bands = ((_table(game, steps, phase),), below)
    return Page(f"{parts.phase_name(game, phase)}, {phase.year}", subtitle, (Tab("", bands),), buttons)
