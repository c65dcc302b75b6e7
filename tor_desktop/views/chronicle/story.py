"""A year of the story, newest first, with each passage's steps folded away."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from msgspec.structs import replace

from tor_desktop.rules.company.titles import Stretch
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.story import Passage, Sort, Step
from tor_desktop.rules.tables import SharedTables
from tor_desktop.rules.words import counted, quoted, shortened
from tor_desktop.sheet.building import asking, card, menu
from tor_desktop.sheet.cells import Across, Badge, Button, Cell, Divider, Stack, Text, TextStyle, Tip
from tor_desktop.sheet.commands import AmendAct, Ask, CopyText, EditEntry, OpenRecap, Print, Reading, RevertStep
from tor_desktop.sheet.pages import Card, Column, Row
from tor_desktop.views.chronicle.journal import linked
from tor_desktop.views.chronicle.titles import full_title, has_a_story, title_form, years_so_far
from tor_desktop.views.emblems import hero_emblem

_PASSAGES_AT_A_TIME = 25
_STEPS_AT_A_TIME = 30
# Steps are counted no further, so that a passage is as quick to show whatever it holds.
_MOST_COUNTED = 200
_LONGEST_OUTCOME = 230
_MOST_SHIELDS = 8
BADGES = {
    Sort.JOURNAL: Badge("feather", "sidebar"),
    Sort.PHASE: Badge("campfire", "gold"),
    Sort.QUIET_YEAR: Badge("weather-night", "green"),
    Sort.FIGHT: Badge("sword-cross", "accent"),
    Sort.MEETING: Badge("forum", "green"),
    Sort.ENDEAVOUR: Badge("hammer-wrench", "green"),
    Sort.JOURNEY: Badge("hiking", "green"),
    Sort.AWARD: Badge("treasure-chest", "gold"),
    Sort.PAYMENT: Badge("hand-coin", "gold"),
    Sort.JOINING: Badge("account-group", "accent"),
    Sort.HERO: Badge("account", "accent"),
    Sort.WOUND: Badge("bandage", "accent"),
    Sort.YEAR_END: Badge("calendar", "gold"),
    Sort.HOLDING: Badge("home-variant", "green"),
    Sort.LOOSE_END: Badge("hook", "sidebar"),
    Sort.RULES: Badge("script-text", "edge"),
    Sort.SESSION_END: Badge("candle", "edge"),
    Sort.NEWS: Badge("campfire", "gold"),
    Sort.RANK: Badge("campfire", "gold"),
    Sort.UPKEEP: Badge("home-variant", "green"),
    Sort.SMALL_STEPS: Badge("dots-horizontal", "edge"),
}


def outcome_of(passage: Passage) -> str:
    """As many of its tales as there is room for."""
    told = list(passage.tales[:1])
    for tale in passage.tales[1:]:
        if len(" ".join((*told, tale))) > _LONGEST_OUTCOME:
            return " ".join(told) + "\u00a0…"
        told.append(tale)
    return " ".join(told)


def _marks(*, secret: bool, is_amended: bool, is_reverted: bool = False) -> list[Cell]:
    marks = {"secret": secret, "amended": is_amended, "reverted": is_reverted}
    return [Text(mark, "warning") for mark, holds in marks.items() if holds]


def _step_cell(step: Step) -> Across:
    first, *_ = step.sentences
    ways = [
        *([] if step.is_reverted else [Button("Revert…", RevertStep(step.number))]),
        *([] if step.secret else _copying(step)),
    ]
    words = Text("\n".join(step.sentences), "muted" if step.is_reverted else "body")
    marks = _marks(secret=step.secret, is_amended=step.is_amended, is_reverted=step.is_reverted)
    more = [menu("More…", ways, "quiet", name=f"More for {quoted(first)}")] if ways else []
    amending = Button("Amend…", AmendAct(step.act), style="quiet", name=f"Amend {quoted(first)}")
    return Across((words, *marks, *([amending] if step.can_be_amended else []), *more), is_spread=True)


def _copying(step: Step) -> list[Button]:
    return [
        Button("Copy as BBCode", CopyText("bbcode", step=step.number)),
        Button("Copy as Markdown", CopyText("markdown", step=step.number)),
    ]


class _Teller:
    def __init__(self, game: BaseGame, reading: Reading) -> None:
        self._game = game
        self._reading = reading

    def is_wanted(self, passage: Passage) -> bool:
        """What is about the whole company is every hero's story."""
        hero = self._reading.hero
        if passage.sort is Sort.SMALL_STEPS:
            return bool(self._game.story.acts_of(passage, hero, 1))
        return not (hero and passage.heroes) or hero in passage.heroes

    def _acts(self, passage: Passage, most: int) -> list[int]:
        """A scene unfolds whole, even for one hero."""
        hero = self._reading.hero if passage.sort in (Sort.SMALL_STEPS, Sort.PHASE) else ""
        story = self._game.story
        return story.acts_of(passage, hero, most) or story.acts_of(passage, "", most)

    def _unfolding(self, passage: Passage, title: str, count: int) -> Button:
        reading = self._reading
        is_open = passage.key in reading.unfolded
        others = tuple(key for key in reading.unfolded if key != passage.key)
        label = f"Over {_MOST_COUNTED} steps" if count > _MOST_COUNTED else counted(count, "step")
        label = "Details" if passage.act else label
        return Button(
            label,
            replace(reading, unfolded=others if is_open else (*others, passage.key)),
            style="quiet" if passage.act else "small",
            name=f"Steps of {title}",
            icon="chevron-up" if is_open else "chevron-down",
        )

    def _steps(self, passage: Passage, title: str) -> list[Cell]:
        """In the order in which they were taken."""
        reading = self._reading
        most = reading.unfolded.count(passage.key) * _STEPS_AT_A_TIME
        if not most:
            return []
        acts = self._acts(passage, most + 1)
        earlier = replace(reading, unfolded=(*reading.unfolded, passage.key))
        cells: list[Cell] = [Divider()]
        if acts[most:]:
            cells.append(Button("Show earlier steps", earlier, style="link", name=f"Earlier steps of {title}"))
        for step in self._game.story.steps(acts[:most][::-1]):
            cells += _step_cell(step), Divider()
        return cells

    def _ways(self, passage: Passage, title: str) -> Iterator[Cell]:
        if passage.can_be_changed and passage.sort is Sort.JOURNAL:
            yield Button("Edit…", EditEntry(passage.act), style="link", name=f"Edit {quoted(passage.tale, 30)}")
        elif passage.can_be_changed:
            yield Button("Amend…", AmendAct(passage.act), style="link", name=f"Amend {title}")
        if passage.sort is not Sort.JOURNAL:
            yield self._unfolding(passage, title, len(self._acts(passage, _MOST_COUNTED + 1)))

    def passage_row(self, passage: Passage) -> Row:
        outcome = outcome_of(passage)
        if passage.sort is Sort.SMALL_STEPS:
            head = Text("Rolls, rests and other small steps", "muted")
        elif passage.sort is Sort.SESSION_END or not passage.headline:
            head = Text(outcome or passage.headline or "Upkeep of the holdings")
            outcome = ""
        else:
            head = Text(passage.headline, "strong")
        title = shortened(passage.headline or head.text, 60)
        is_marked_secret = passage.secret and passage.sort is not Sort.JOURNAL
        marks = _marks(secret=is_marked_secret, is_amended=passage.is_amended)
        cells: list[Cell] = [Across((head, *marks, *self._ways(passage, title)), is_spread=True)]
        if passage.sort is Sort.JOURNAL:
            cells.append(linked(self._game, passage.tale))
        elif outcome:
            cells.append(Text(outcome, "muted"))
        badge = Badge("lock", "sidebar") if passage.secret else BADGES[passage.sort]
        return badge, Stack((*cells, *self._steps(passage, title)))

    def _title(self, stretch: Stretch, number: int, style: TextStyle) -> Text:
        company = self._game.company
        name = full_title(company, stretch, number)
        tip = Tip(hint="Click to give it a title.")
        return Text(
            name, style, tip, Ask(title_form(company, stretch, number)), name=f"Title of {stretch} {number}: {name}"
        )

    def session_row(self, number: int, end: Passage | None) -> Row:
        game = self._game
        cells: list[Cell] = [self._title("session", number, "name")]
        if end:
            came = [game.state.heroes[key] for key in end.heroes if key in game.state.heroes]
            shields = (replace(hero_emblem(game.tables, hero), name=f"{hero.name} came") for hero in came)
            cells += (
                Across(tuple(shields) if len(came) <= _MOST_SHIELDS else ()),
                Text(end.played, "small"),
            )
        else:
            cells.append(Text("under way", "small"))
        cells.append(Button("Recap…", OpenRecap(number), style="link", name=f"Recap of session {number}"))
        return None, Across(tuple(cells), is_spread=True)

    def adventure_row(self, number: int) -> Row:
        return None, self._title("adventure", number, "heading")


def _rows(game: BaseGame, teller: _Teller, passages: Sequence[Passage], ends: dict[int, Passage]) -> Iterator[Row]:
    """A session that ended in a later year has its heading there."""
    has_sessions = isinstance(game.tables, SharedTables)
    headed = set[int]()
    for adventure, of_the_adventure in groupby(passages, lambda passage: passage.adventure):
        if adventure:
            yield teller.adventure_row(adventure)
        for passage in of_the_adventure:
            is_under_way = passage.session > game.company.sittings and passage.year == game.company.year
            if has_sessions and passage.session not in headed and (passage.session in ends or is_under_way):
                headed.add(passage.session)
                yield teller.session_row(passage.session, ends.get(passage.session))
            yield teller.passage_row(passage)


def story_card(game: BaseGame, reading: Reading) -> Card:
    teller = _Teller(game, reading)
    everything = game.story.passages(reading.year)
    ends = {each.session: each for each in everything if each.sort is Sort.SESSION_END}
    most = (reading.more + 1) * _PASSAGES_AT_A_TIME
    passages = list(islice(filter(teller.is_wanted, reversed(everything)), most + 1))
    rows = list(_rows(game, teller, passages[:most], ends))
    if passages[most:]:
        rows.append((None, Button("Show earlier entries", replace(reading, more=reading.more + 1), style="link")))
    naming = asking("Title…", title_form(game.company, "year", reading.year), name=f"Title of {reading.year}")
    as_then = Button("Sheets of that year…", Print(reading.hero, year=reading.year), style="link")
    return card(
        full_title(game.company, "year", reading.year),
        rows,
        naming,
        *([as_then] if reading.year < game.company.year and not game.company.copy else []),
        columns=(Column(), Column(weight=1)),
        empty="Nothing is told of this year yet.",
    )


def latest_year(game: BaseGame) -> int:
    """A year that has only just been turned has no story yet."""
    *earlier, last = years_so_far(game) or [game.company.year]
    return last if has_a_story(game, last) or not earlier else earlier[-1]
