"""Keeps each hero's account of a phase adding up: what they had, plus its deeds, is what they have."""

from collections.abc import Mapping

from msgspec.structs import replace

from tor_desktop.rules.state import Campaign, Company, Deed, Hero, Part, Phase

OTHER = "other"


def gained_and_spent(moved: Mapping[str, int]) -> tuple[dict[str, int], dict[str, int]]:
    return {key: n for key, n in moved.items() if n > 0}, {key: -n for key, n in moved.items() if n < 0}


def _net(part: Part, currency: str) -> int:
    return sum(deed.gained.get(currency, 0) - deed.spent.get(currency, 0) for deed in part.deeds)


def unaccounted(part: Part) -> dict[str, int]:
    """By currency: how far the closing balance of a part that is over lies from what its deeds come to."""
    return {key: closing - part.opening.get(key, 0) - _net(part, key) for key, closing in part.closing.items()}


def _balanced(part: Part, hero: Hero, sentence: str) -> Part:
    """What came or went with no deed to show for it, such as an award or a gift, gets one."""
    gaps = {
        currency: getattr(hero, currency) - opening - _net(part, currency) for currency, opening in part.opening.items()
    }
    if not any(gaps.values()):
        return part
    gained, spent = gained_and_spent(gaps)
    return replace(part, deeds=(*part.deeds, Deed(step=OTHER, key=OTHER, text=sentence, gained=gained, spent=spent)))


def _marked(deeds: tuple[Deed, ...], earlier: tuple[Deed, ...], reason: str | None) -> tuple[Deed, ...]:
    if not reason:
        return deeds
    return tuple(deed if deed in earlier else replace(deed, overruled=reason) for deed in deeds)


def accounted(
    phase: Phase, before: Campaign[Hero, Company], heroes: Mapping[str, Hero], sentence: str, overrule: str | None
) -> Phase:
    """The phase after an action that said `sentence`."""
    earlier = before.phases.get(phase.id, phase)
    touched = {}
    for key, part in phase.parts.items():
        old = earlier.parts.get(key, part)
        if part is not old or heroes[key] is not before.heroes.get(key):
            marked = replace(part, deeds=_marked(part.deeds, old.deeds, overrule))
            touched[key] = _balanced(marked, heroes[key], sentence) if phase.is_open else marked
    return replace(phase, parts=phase.parts | touched, deeds=_marked(phase.deeds, earlier.deeds, overrule))
