"""The cards of a first-edition sheet, for the window and for paper."""

from collections import Counter
from itertools import zip_longest

from tor_desktop.editions.first import figures, gear, traits
from tor_desktop.editions.first.actions.advancement import MARK_NEEDS
from tor_desktop.editions.first.actions.sheet import EditHero
from tor_desktop.editions.first.actions.sittings import NewChapter
from tor_desktop.editions.first.play.weighing import attribute_bonus
from tor_desktop.editions.first.powers import usable_traits
from tor_desktop.editions.first.state import TRAIT_ONCE, FirstGame, Hero
from tor_desktop.editions.first.tables import Living
from tor_desktop.editions.first.views import play
from tor_desktop.editions.first.views.forms import (
    add_virtue_menu,
    bonuses_form,
    gear_form,
    identity_form,
    weapon_skills_form,
)
from tor_desktop.editions.first.views.rolls import ability_form
from tor_desktop.editions.first.views.skirmish import weapon_skill_form
from tor_desktop.rules.adventurers.ranks import ability_name, rank_of
from tor_desktop.rules.dice import percent
from tor_desktop.rules.names import row
from tor_desktop.rules.record import Named
from tor_desktop.rules.state import WarGear
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.building import asking, captioned, card, figure_text, menu_of, offer, saying
from tor_desktop.sheet.cells import Across, Button, Pips, Text, Tip
from tor_desktop.sheet.commands import Ask
from tor_desktop.sheet.pages import Card, Column, Row
from tor_desktop.views.adventurers.cards import (
    IN_FULL,
    ability_row,
    number,
    owed_rows,
    shadow_path_row,
    trait_row,
    virtue_menu,
    who_is,
)
from tor_desktop.views.adventurers.forms import adjusting, item_offers


def described(game: FirstGame, hero: Hero) -> str:
    culture = traits.culture_of(game.tables, hero)
    living = row(game.tables.living, hero.standard_of_living, Living).name
    return who_is(
        game, hero, culture.member or culture.name, f"{living}, {hero.raised_living}" if hero.raised_living else living
    )


def odds(game: FirstGame, hero: Hero, ability: str) -> Tip:
    tables = game.tables
    rank = rank_of(game.tables, hero, ability)
    bonus = attribute_bonus(game, hero, ability)
    rows = [(f"Chance at TN {tables.usual_tn}", percent(figures.success_chance(tables, hero, ability, rank)))]
    if figures.is_weary(game, hero):
        rows.append(("While Weary", percent(figures.success_chance(tables, hero, ability, rank, weary=True))))
    rows += [(name, f"+{dice}d") for name, dice in figures.mastery_dice(tables, hero, ability)]
    lines = ["The better of two Feat dice."] if traits.rolls_best_of_two(tables, hero, ability) else []
    if traits.is_marked(hero, ability):
        lines.append("Marked: an Eye fails, and brings Shadow.")
    return Tip(f"{ability_name(tables, ability)} {rank}", (*rows, ("1 Hope adds", str(bonus))), tuple(lines))


def _skill_row(game: FirstGame, hero: Hero, key: str) -> Row:
    roll = (weapon_skill_form if key in game.tables.weapon_skills else ability_form)(game, hero, key)
    label, rank = ability_row(game, hero, EditHero(hero=hero.id), key, odds(game, hero, key), roll)
    assert isinstance(label, Across)
    extra = sum(dice for _, dice in figures.mastery_dice(game.tables, hero, key))
    return Across((*label.cells, *([Text(f"+{extra}d", "small")] if extra else []))), rank


def attribute_cards(game: FirstGame, hero: Hero) -> list[Card]:
    tables = game.tables
    cards = []
    for key, attribute in tables.attributes.items():
        favoured = figures.favoured_attribute(tables, hero, key)
        ways = menu_of(
            [
                asking("Set the favoured bonuses…", bonuses_form(game, hero)),
                Button("Adjust…", adjusting(favoured, hero.adjustments, hero.id)),
            ]
        )
        rows = (_skill_row(game, hero, each) for each, skill in tables.skills.items() if skill.attribute == key)
        lead = number(hero, EditHero(hero=hero.id), key, attribute.name, big=True)
        cards.append(card(attribute.name, rows, figure_text(favoured, ways, "favoured {}", "muted"), lead=lead, span=5))
    return cards


def marks_card(game: FirstGame, hero: Hero) -> Card:
    """Each group is level with its three skills."""
    needs = game.tables.marks.needs
    rows: list[Row] = []
    for key, group in game.tables.groups.items():
        earned = hero.marks.get(key, 0)
        tip = saying(f"The next needs {MARK_NEEDS[needs[earned]]}." if earned < len(needs) else "All are earned.")
        rows.append(
            (Text(group.name, tip=tip, command=play.mark_menu(game, hero, key)), Pips(earned, tip=tip, most=len(needs)))
        )
    return card("Marks", rows, lead=Text(str(sum(hero.marks.values())), "big"), span=3)


def weapon_skills_card(game: FirstGame, hero: Hero, span: int = 1) -> Card:
    favoured = traits.favoured_of(game.tables, hero)
    rows = (
        _skill_row(game, hero, key)
        for key in game.tables.weapon_skills
        if hero.weapon_skills.get(key) or key in favoured
    )
    return card(
        "Weapon skills",
        rows,
        asking("Edit…", weapon_skills_form(game, hero), name="Edit weapon skills"),
        span=span,
        empty="None yet.",
    )


def _gear_row(game: FirstGame, hero: Hero, item: WarGear) -> Row:
    tables = game.tables
    kind = gear.type_of(game.tables, item)

    def figure(key: str, shown: str = "{}") -> Text:
        found = gear.gear_figure(tables, item, key)
        if key == "edge" and found.total >= gear.GANDALF_EDGE:
            shown = "G"
        elif key in ("damage", "injury") and kind.two_handed_gain:
            shown += f"/{found.total + kind.two_handed_gain}"
        return figure_text(
            found, adjusting(found, item.adjustments, hero.id, item.name), shown, "muted" if item.dropped else "body"
        )

    worn = {
        "armour": ("protection", "Prot. {}d"),
        "headgear": ("protection_bonus", "Prot. +{}"),
        "shields": ("parry", "Parry +{}"),
    }
    numbers: Row = (next((figure(*worn[tag]) for tag in kind.tags if tag in worn), None), None, None)
    if "weapon" in kind.tags:
        numbers = (figure("damage"), figure("edge"), figure("injury"))
    rewards = gear.rewards_on(tables, item)
    skill = f"Rolled with {gear.weapon_rank(tables, hero, item.type)}d." if "weapon" in kind.tags else ""
    ways = menu_of([asking("Edit…", gear_form(game, hero, item)), *item_offers(game, hero, item.name, item.dropped)])
    title = Text(
        item.name, "muted" if item.dropped else "body", saying(dotted(kind.name, kind.note), skill, item.note), ways
    )
    notes = {each.name: f"{each.name}: {each.note}" for each in rewards}
    counts = Counter(each.name for each in rewards)
    names = (f"{name} × {count}" if count > 1 else name for name, count in counts.items())
    remark = Text(", ".join(names), tip=saying(*notes.values()))
    label = captioned(title, "dropped") if item.dropped else title
    return label, *numbers, figure("encumbrance"), remark if rewards else Text(item.note or kind.note, "muted")


def gear_card(game: FirstGame, hero: Hero, span: int = 1) -> Card:
    numbers = (Column(title, 0, "centre") for title in ("Damage", "Edge", "Injury", "Enc"))
    rows = (_gear_row(game, hero, item) for item in hero.gear)
    columns = (Column("Item", 5), *numbers, Column("Rewards", 6))
    return card(
        "War gear",
        rows,
        asking("Add gear…", gear_form(game, hero)),
        columns=columns,
        span=span,
        empty="No weapons or armour yet.",
    )


def traits_card(game: FirstGame, hero: Hero) -> Card:
    def trait(name: str) -> Text:
        used = game.uses(TRAIT_ONCE) and name in hero.used_traits
        return Text(
            f"{name} (used)" if used else name, "muted" if used else "body", command=play.trait_menu(game, hero, name)
        )

    rows: list[Row] = [
        ((left and trait(left)) or None, (right and trait(right)) or None)
        for left, right in zip_longest(hero.specialities, usable_traits(game, hero)[len(hero.specialities) :])
    ]
    chapter = [offer(game, "New chapter", NewChapter())] if game.uses(TRAIT_ONCE) else []
    edit = asking("Edit…", identity_form(game, hero), name="Edit traits")
    return card(
        "Traits",
        rows,
        *chapter,
        edit,
        columns=(Column(weight=1), Column(weight=1)),
        empty="No specialities or features yet.",
    )


def virtues_card(game: FirstGame, hero: Hero, *, in_full: bool = False) -> Card:
    tables = game.tables
    rows = [
        trait_row(each.name, "blessing", each.note, None, in_full=in_full) for each in traits.blessings_of(tables, hero)
    ]
    for held in hero.virtues:
        title = traits.virtue_title(tables, held)
        note = traits.virtue_of(tables, held).note
        rows.append(
            trait_row(title, "talent" if held.talent else "virtue", note, virtue_menu(hero, title), in_full=in_full)
        )
    rewards = (reward for item in hero.gear for reward in gear.rewards_on(tables, item))
    notes = {reward.name: reward.note for reward in rewards if in_full and not reward.quality}
    rows += [trait_row(name, "reward", note, None, in_full=True) for name, note in notes.items()]
    rows += shadow_path_row(game, hero, Ask(identity_form(game, hero)), in_full=in_full)
    owed = [] if in_full else owed_rows(game, hero)
    columns = IN_FULL if in_full else ()
    return card("Virtues", rows + owed, add_virtue_menu(game, hero), columns=columns, repeats=not (in_full or owed))


def station_card(game: FirstGame, hero: Hero) -> Card:
    background = traits.backgrounds_of(game.tables, traits.culture_of(game.tables, hero)).get(hero.background)
    facts = {
        "Standing": str(hero.standing),
        "Titles": ", ".join(hero.titles),
        "Standing also counts with": ", ".join(row(game.tables.cultures, key, Named).name for key in hero.honoured_by),
        "Background": background.name if background else "",
        "Lifetime Experience": str(hero.total_experience),
        "Marked skills": ", ".join(hero.marked_skills),
    }
    rows = [(Text(label), Text(fact)) for label, fact in facts.items() if fact]
    return card("Station", rows, asking("Edit…", identity_form(game, hero), name="Edit titles and background"))
