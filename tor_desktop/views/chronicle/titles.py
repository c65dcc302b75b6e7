"""What sessions, adventures and years are called."""

from tor_desktop.rules.company.titles import GiveTitle, Stretch, title_of, under_way
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.phases import parts
from tor_desktop.rules.state import Company
from tor_desktop.rules.story import Sort
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.forms import Field, Form, form


def full_title(company: Company, stretch: Stretch, number: int) -> str:
    title = title_of(company, stretch, number)
    if stretch == "adventure":
        return title or f"Adventure {number}"
    return dotted(f"Session {number}" if stretch == "session" else str(number), title)


def title_form(company: Company, stretch: Stretch, number: int) -> Form:
    title = Field("title", "Title", value=title_of(company, stretch, number))
    return form(f"The title of {stretch} {number}", GiveTitle(title="", of=stretch, number=number), title)


def title_field(company: Company) -> Field:
    """For the form that ends a session."""
    return Field("title", "Its title", value=title_of(company, "session", company.sittings + 1))


def years_so_far(game: BaseGame) -> list[int]:
    """Those in which anything happened. A later one than the present was typed by mistake."""
    return [year for year in game.story.years() if year <= game.company.year]


def has_a_story(game: BaseGame, year: int) -> bool:
    return any(each.sort is not Sort.SMALL_STEPS for each in game.story.passages(year))


def years_in_brief(game: BaseGame) -> dict[int, str]:
    """By year: its title, or else those of its adventures."""
    years = game.story.years_of_adventures()
    if not parts.open_phase(game):
        years[under_way(game, "adventure")] = game.company.year
    adventures: dict[int, list[str]] = {}
    for number, year in years.items():
        adventures.setdefault(year, []).append(title_of(game.company, "adventure", number))
    # One in which no phase was spent may only have been mistyped.
    told = (year for year in game.story.years() if year in adventures or has_a_story(game, year))
    return {
        year: title_of(game.company, "year", year) or dotted(*adventures.get(year, ()))
        for year in sorted({*told, game.company.year})
    }
