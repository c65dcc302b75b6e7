"""The story in prose, oldest first: as the annals, and as the recap of a session."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from tor_desktop.rules.company.titles import LONGEST_STORY, title_of
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.loose_ends import open_ends
from tor_desktop.rules.play.scene import Scene
from tor_desktop.rules.state import Company
from tor_desktop.rules.story import Passage, Sort, Story
from tor_desktop.rules.words import dotted, shortened, stopped
from tor_desktop.sheet.building import card, note
from tor_desktop.sheet.cells import Paragraph, Text, Words
from tor_desktop.sheet.emphasis import with_emphasis
from tor_desktop.sheet.pages import Paper, Row
from tor_desktop.views.calendar import when_it_is, where_and_when
from tor_desktop.views.chronicle.titles import full_title

_MOST_LOOSE_ENDS = 5


def _is_told(passage: Passage) -> bool:
    return bool(passage.tales or (passage.headline and passage.sort is not Sort.SESSION_END))


def _heading(passage: Passage) -> str:
    return stopped(passage.headline) if passage.headline and passage.sort is not Sort.SESSION_END else ""


def _paragraphs(passage: Passage) -> list[Paragraph]:
    if passage.sort is Sort.JOURNAL:
        day = Words(f"{passage.headline}. ", is_strong=True)
        return [Paragraph((day, *with_emphasis(passage.tale)))]
    heading = [Words(f"{_heading(passage)} ", is_strong=True)] if _heading(passage) else []
    bounds = pairwise((0, *passage.breaks, len(passage.tales)))
    first, *rest = (Words(" ".join(passage.tales[start:end])) for start, end in bounds)
    return [Paragraph(words, own_words=False) for words in ((*heading, first), *((each,) for each in rest))]


def _year_rows(company: Company, passages: Sequence[Passage]) -> Iterator[Row]:
    ended = {each.session for each in passages if each.sort is Sort.SESSION_END}
    for adventure, of_the_adventure in groupby(passages, lambda passage: passage.adventure):
        if title := title_of(company, "adventure", adventure):
            yield (Text(title, "big"),)
        for session, told in groupby(of_the_adventure, lambda passage: passage.session):
            if session in ended:
                ended.remove(session)
                yield (Text(full_title(company, "session", session), "name"),)
            yield from ((paragraph,) for each in told if _is_told(each) for paragraph in _paragraphs(each))


def annals_paper(company: Company, passages: Iterable[Passage]) -> Paper:
    years = groupby(passages, lambda passage: passage.year)
    cards = [card(full_title(company, "year", year), _year_rows(company, list(told))) for year, told in years]
    cards = [each for each in cards if each.rows] or [card("So far", [note("Nothing has happened yet.")])]
    return Paper("Annals", company.name, (tuple((each,) for each in cards),))


def passages_of_session(story: Story, session: int) -> list[Passage]:
    """It may have begun in one year and ended in another."""
    found: list[Passage] = []
    for year in reversed(story.years()):
        passages = story.passages(year)
        found[:0] = (each for each in passages if each.session == session)
        if any(each.session < session for each in passages):
            break
    return found


def _marked_up(passage: Passage) -> str:
    if passage.sort is Sort.JOURNAL:
        return passage.tale
    return f"**{_heading(passage)}** {passage.tale}".strip() if _heading(passage) else passage.tale


def _as_things_stand(game: SharedGame, journey: Scene | None) -> Iterator[str]:
    on_the_road = journey and dotted(
        f"The company is on its way to {journey.destination or 'its goal'}", when_it_is(game)
    )
    if where := on_the_road or where_and_when(game):
        yield f"**Where things stand.** {where}."
    if ends := open_ends(game)[:_MOST_LOOSE_ENDS]:
        yield " ".join(("**Loose ends.**", *(stopped(each.name) for each in ends)))


def draft_of_a_recap(game: SharedGame, story: Story, session: int, journey: Scene | None) -> str:
    """From the game and the story as players know them, and any journey that is under way."""
    told = (_marked_up(each) for each in passages_of_session(story, session) if _is_told(each))
    now = _as_things_stand(game, journey) if session >= game.company.sittings else ()
    return shortened("\n\n".join((f"**{full_title(game.company, 'session', session)}**", *told, *now)), LONGEST_STORY)
