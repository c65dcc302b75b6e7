"""Which of a worksheet's choices the rules would allow. Each is tried, with each thing that its gaps could hold."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, product

from msgspec.structs import replace

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.phases import parts
from tor_desktop.rules.phases.actions import BeginPhase
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Adventurer
from tor_desktop.sheet.composed import Choice
from tor_desktop.sheet.forms import Field

_MOST_TRIED = 400


def _phases_ahead(game: SharedGame, hero: Adventurer) -> Iterator[SharedGame]:
    """The phase that is open, or else either kind that could begin, with the hero at home."""
    if parts.phase_of(game, hero):
        yield game
        return
    for years_end in (True, False):
        with suppress(Refusal):
            trial = game.fork()
            # As after the fight or journey that may be under way.
            trial.change_company(play=type(trial.company.play)())
            trial.run(BeginPhase(years_end=years_end))
            parts.change_part(trial, hero, at_home=True)
            yield trial


def _examples(blank: Field) -> Sequence[object]:
    if blank.kind == "choice":
        return [key for key, _ in blank.options]
    return [blank.value or 1] if blank.kind == "number" else [blank.label]


def _as_allowed(phases: Sequence[SharedGame], choice: Choice) -> Choice | None:
    """The choice with only the options that can be had, if any can. A gap that it cannot do without is `required`."""

    def is_allowed(answers: Mapping[str, object]) -> bool:
        order = replace(choice.order, **answers)
        return not (phases and all(each.refusal_of(order) for each in phases))

    examples = {each.key: _examples(each) for each in choice.blanks if each.kind not in ("several", "dice")}
    ways = [dict(zip(examples, each, strict=True)) for each in islice(product(*examples.values()), _MOST_TRIED)]
    allowed = list(filter(is_allowed, ways))
    if not allowed:
        return None
    needs_a_word = bool(examples) and not is_allowed({})
    blanks = []
    for blank in choice.blanks:
        others = {key: answer for key, answer in allowed[0].items() if key != blank.key}
        is_needed = blank.required or blank.kind == "several" or (needs_a_word and not is_allowed(others))
        options = blank.options
        if blank.kind == "choice" and len(ways) < _MOST_TRIED:
            options = tuple(each for each in options if each[0] in {way[blank.key] for way in allowed})
        blanks.append(replace(blank, required=is_needed, options=options))
    return replace(choice, blanks=tuple(blanks))


def open_choices(game: SharedGame, hero: Adventurer, choices: Iterable[Choice]) -> list[Choice]:
    """Those that the rules allow. Where no phase could begin for the hero, nothing can be ruled out."""
    phases = list(_phases_ahead(game, hero))
    return [allowed for each in choices if (allowed := _as_allowed(phases, each))]
