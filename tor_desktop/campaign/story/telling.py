"""The words of a passage."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tor_desktop.campaign.story.grouping import Group, Said
from tor_desktop.campaign.story.kinds import NEWS_OF_A_PHASE, SORTS
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.phases import parts
from tor_desktop.rules.state import Phase
from tor_desktop.rules.story import Sort
from tor_desktop.rules.words import capitalised, listed
from tor_desktop.store.history import Shift

# The figures by which a scene is seen to have cost something: for each, which way it moves, and the verb for that.
_TOLLS = {
    "endurance": (-1, "lost", "Endurance"),
    "hope": (-1, "spent", "Hope"),
    "shadow": (1, "gained", "Shadow"),
    "fatigue": (1, "gained", "Fatigue"),
    "travel_fatigue": (1, "gained", "Fatigue"),
}


def tales_of(said: Said) -> list[str]:
    """With no tale, the first sentence stands for the act; but a holding's usual year is no news."""
    tales = [entry.tale for entry in said if entry.tale]
    if tales or said[0].headline or SORTS[said[0].kind] in (Sort.UPKEEP, Sort.QUIET_YEAR):
        return tales
    return [said[0].text]


def _training(game: BaseGame, acts: Iterable[Said]) -> Iterator[str]:
    """One sentence for each hero. A rank that was stored with no gist is told as it was said."""
    by_hero: dict[str, list[str]] = {}
    for said in acts:
        bought = next((entry for entry in said if entry.gist and entry.heroes.strip() in game.state.heroes), None)
        if bought:
            by_hero.setdefault(bought.heroes.strip(), []).append(bought.gist)
        yield from tales_of(said) if bought is None else (each.tale for each in said if each.tale and each != bought)
    for key, ranks in by_hero.items():
        yield f"{game.state.heroes[key].name} trained {listed(ranks)}."


def news_of(game: BaseGame, phase: Group) -> list[list[str]]:
    """In paragraphs: the holdings, the heroes' news, and their training."""
    _, *acts = phase.told
    paragraphs = []
    for sort in NEWS_OF_A_PHASE:
        own = [said for said in acts if SORTS[said[0].kind] is sort]
        tales = _training(game, own) if sort is Sort.RANK else (tale for said in own for tale in tales_of(said))
        paragraphs.append(list(tales))
    return [each for each in paragraphs if each]


def phase_headline(game: BaseGame, phase: Phase, *, has_ended: bool) -> str:
    name = capitalised(parts.phase_name(game, phase))
    return name + (f" at {phase.place}" if phase.place else "") + ("" if has_ended else ": under way")


def tolls_of(game: BaseGame, shifts: Iterable[Shift]) -> Iterator[str]:
    """What a scene cost the heroes. Those who came off alike share a sentence."""
    moved = Counter[tuple[str, str]]()
    for shift in shifts:
        moved[shift.owner, shift.field] += shift.after - shift.before
    by_toll: dict[str, list[str]] = {}
    for key, hero in game.state.heroes.items():
        costs = ((moved[key, field] * way, verb, name) for field, (way, verb, name) in _TOLLS.items())
        if toll := listed(f"{verb} {amount} {name}" for amount, verb, name in costs if amount > 0):
            by_toll.setdefault(toll, []).append(hero.name)
    for toll, names in by_toll.items():
        yield f"{listed(names)} {toll}."
