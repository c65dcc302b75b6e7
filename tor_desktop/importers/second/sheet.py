"""What is read alike from every tool of the second edition."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from tor_desktop.editions.second import figures, traits
from tor_desktop.editions.second.state import Artefact, HeldVirtue, Hero, UsefulItem
from tor_desktop.editions.second.tables import Attribute, Culture, Tables, Trait
from tor_desktop.importers.cultures import culture_of
from tor_desktop.importers.findings import AS_WRITTEN, NameOf
from tor_desktop.importers.intake import Intake
from tor_desktop.importers.matching import bare, known, mentions
from tor_desktop.importers.word_lists import translated
from tor_desktop.rules.adventurers.own_cultures import store_culture
from tor_desktop.rules.explained import FigureKey
from tor_desktop.rules.names import find_key, fold, numbered

_CULTURAL_FIGURES: dict[str, FigureKey] = {"endurance": "max_endurance", "hope": "max_hope", "parry": "parry"}
_ADDED_TO = {"endurance": "strength", "hope": "heart", "parry": "wits"}


def is_blessing_of(intake: Intake, written: str, culture: str) -> bool:
    blessing = intake.game.tables.cultures[culture].blessing
    if blessing is None:
        return False
    in_english = f"{written} {intake.names.original(written)}"
    return mentions(in_english, blessing.name) or culture in translated(intake.game.company.rules, "blessing", written)


def _gives(culture: Culture, typed: Mapping[FigureKey, int | None], scores: Mapping[str, Any]) -> bool:
    return all(
        typed[key] == scores[_ADDED_TO[field]] + getattr(culture, field) for field, key in _CULTURAL_FIGURES.items()
    )


def new_hero(
    intake: Intake,
    culture: str,
    blessing: str,
    living: str,
    typed: Mapping[FigureKey, int | None],
    features: Iterable[str],
    **fields: Any,
) -> Hero:
    """`typed` are the maxima and Parry. Some players leave the blessing blank, and file it among the `features`."""
    tables: Tables = intake.game.tables
    places = [blessing] if blessing else list(features)
    blessed = [key for key in tables.cultures if any(is_blessing_of(intake, each, key) for each in places)]
    fitting = [key for key, each in tables.cultures.items() if _gives(each, typed, fields)]
    key = culture_of(intake, culture, blessed, fitting, can_be_own=True)
    if key == AS_WRITTEN:
        intake.makes_culture = True
        own = Trait(name=intake.label(blessing)) if blessing else None
        store_culture(intake.game, Culture(name=intake.label(culture), blessing=own))
        tables = intake.game.tables
        key = find_key(intake.label(culture), tables.cultures, "culture")
        intake.report("Culture", f"{tables.cultures[key].name} becomes a culture of the campaign's own.")
    ours = tables.cultures[key]
    if not is_blessing_of(intake, blessing, key):
        intake.note("Cultural blessing", blessing)
    living = intake.living(living, ours.standard_of_living)
    return Hero(id=intake.game.new_id(), number=0, name=intake.name, culture=key, standard_of_living=living, **fields)


def with_traits(intake: Intake, hero: Hero, features: Iterable[str], flaws: Iterable[str]) -> Hero:
    """A culture's blessing or drawback that was filed among the features comes with the culture."""
    tables: Tables = intake.game.tables
    cultural = {fold(trait.name) for trait in traits.cultural_traits(traits.culture_of(tables, hero))}
    own = (
        each
        for each in features
        if cultural.isdisjoint(fold(bare(name)) for name in (each, intake.names.original(each)))
        and hero.culture not in translated(intake.game.company.rules, "blessing", each)
    )
    usual = (*tables.features, *(calling.feature for calling in tables.callings.values()))
    usual_flaws = (flaw for calling in tables.callings.values() for flaw in calling.flaws)
    return replace(
        hero,
        features=intake.traits("Features", NameOf.FEATURE, own, usual),
        flaws=intake.traits("Flaws", NameOf.FLAW, flaws, usual_flaws),
    )


def with_virtue(
    intake: Intake,
    hero: Hero,
    written: str,
    about: str,
    targets: Mapping[Attribute, int | None],
    chosen: Iterable[str] = (),
    by_effect: str = "",
) -> Hero:
    """`targets` are the tool's target numbers, and `chosen` the skills that it says a virtue made favoured."""
    chosen = tuple(chosen)
    for name in intake.names.plainly(NameOf.VIRTUE, written, intake.game.tables.virtues):
        hero = _with_one_virtue(intake, hero, name, about, targets, chosen, by_effect)
    return hero


def _with_one_virtue(
    intake: Intake,
    hero: Hero,
    written: str,
    about: str,
    targets: Mapping[Attribute, int | None],
    chosen: Iterable[str],
    by_effect: str,
) -> Hero:
    tables: Tables = intake.game.tables
    name = intake.label(written, "A virtue")
    held = HeldVirtue(id=intake.names.identify(NameOf.VIRTUE, name, tables.virtues, by_effect=by_effect))
    virtue = tables.virtues.get(held.id)
    # It may be the group's own after all, and then its description is all that there is of it.
    if held.id and held.id == by_effect and not known(name, tables.virtues):
        intake.note(f"About {name}", about)
    if virtue is None:
        intake.own_virtue(name)
        held = replace(held, own=Trait(name=name, note=intake.remark_on(name, about)))
    elif virtue.effects.chosen_target_number:
        held = replace(held, attribute=_lowered(tables, hero, name, targets))
        if held.attribute is None:
            intake.report(name, "Its attribute cannot be told, so it is kept as a virtue of your own with no effect.")
            held = HeldVirtue(id="", own=Trait(name=name))
    elif virtue.skill_choices:
        named = (key for key, skill in tables.skills.items() if mentions(name.removeprefix(bare(name)), skill.name))
        favouring = virtue.effects.favours_chosen_skills
        free = hero.favoured if favouring else tables.skills
        skills = tuple(key for key in dict.fromkeys((*named, *(chosen if favouring else ()))) if key in free)
        if len(skills) >= virtue.skill_choices:
            held = replace(held, skills=skills[: virtue.skill_choices])
            hero = replace(hero, favoured=tuple(k for k in hero.favoured if not (favouring and k in held.skills)))
        elif not favouring:
            intake.report(virtue.name, "The file does not say which skills were chosen for it.")
    return replace(hero, virtues=(*hero.virtues, held))


def _lowered(tables: Tables, hero: Hero, name: str, targets: Mapping[Attribute, int | None]) -> Attribute | None:
    gaps = {key: figures.target_number(tables, hero, key).total - n for key, n in targets.items() if n is not None}
    named = (key for key, attribute in tables.attributes.items() if mentions(name, attribute.name))
    return next(named, None) or max((key for key in gaps if gaps[key] > 0), key=gaps.__getitem__, default=None)


def skills_among(intake: Intake, topic: str, written: Iterable[str]) -> tuple[str, ...]:
    keys = {name: known(name, intake.game.tables.skills) for name in written if name}
    intake.note(topic, ", ".join(name for name, key in keys.items() if not key))
    return tuple(dict.fromkeys(filter(None, keys.values())))


def with_useful_item(intake: Intake, hero: Hero, written: str, skill: str) -> Hero:
    """One of the rule data's own ideas brings its skill."""
    name = numbered(intake.label(written, "A useful item"), hero.useful_items)
    usual = (key for key, each in intake.game.tables.skills.items() if fold(name) in map(fold, each.items))
    item = UsefulItem(name=name, skill=next(iter((*skills_among(intake, name, [skill]), *usual)), ""))
    if not item.skill:
        intake.report(name, "The file does not say which skill this useful item helps.")
    return replace(hero, useful_items=(*hero.useful_items, item))


def with_artefact(intake: Intake, hero: Hero, written: str, skills: Iterable[str], note: str, *, dropped: bool) -> Hero:
    name = numbered(intake.label(written, "An artefact"), (*hero.artefacts, *hero.gear))
    blessed = skills_among(intake, name, skills)
    item = Artefact(name=name, skills=blessed, known=bool(blessed), dropped=dropped, note=intake.remark_on(name, note))
    return replace(hero, artefacts=(*hero.artefacts, item))


def with_totals(intake: Intake, hero: Hero, stated: Mapping[FigureKey, int | None]) -> Hero:
    """A culture that was made for this hero takes its figures from them."""
    game = intake.game
    culture = traits.culture_of(game.tables, hero)
    if intake.makes_culture:
        ours = figures.all_figures(game.tables, hero)
        shares = {field: max(0, (stated[key] or 0) - ours[key].total) for field, key in _CULTURAL_FIGURES.items()}
        store_culture(game, replace(culture, standard_of_living=hero.standard_of_living, **shares))
    return intake.with_figures(hero, stated)
