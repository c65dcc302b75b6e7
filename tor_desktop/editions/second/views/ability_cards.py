"""Attributes, skills, proficiencies and war gear, for the window and for paper."""

from tor_desktop.editions.second import figures, finds, gear, traits
from tor_desktop.editions.second.actions.corrections import EditHero
from tor_desktop.editions.second.play.attacks import UNARMED
from tor_desktop.editions.second.state import UNTOLD, Gear, Hero, SecondGame
from tor_desktop.editions.second.tables import Attribute, Reward, Tables
from tor_desktop.editions.second.views.item_forms import artefact_form, gear_form, item_menu
from tor_desktop.editions.second.views.rolls import ability_form
from tor_desktop.editions.second.views.skirmish import proficiency_form, strike_form
from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.rules.dice import percent
from tor_desktop.rules.names import row
from tor_desktop.rules.words import dotted, signed
from tor_desktop.sheet.building import asking, captioned, card, figure_text, menu, saying
from tor_desktop.sheet.cells import Cell, Text, Tip
from tor_desktop.sheet.commands import Quick
from tor_desktop.sheet.pages import Card, Column, Row
from tor_desktop.views.adventurers.cards import ability_row, derived, number
from tor_desktop.views.adventurers.forms import adjusting


def _is_hindered(tables: Tables, hero: Hero) -> bool:
    return any(holds(tables, hero) for holds in (figures.is_ill_favoured, figures.is_weary, figures.is_miserable))


def odds(game: SecondGame, hero: Hero, ability: str) -> Tip:
    tables = game.tables
    rank = rank_of(tables, hero, ability)
    target = figures.target_number(tables, hero, tables.abilities[ability].attribute).total
    rested = figures.success_chance(tables, hero, ability, rank, as_now=False)
    is_hindered = game.remembered((_is_hindered, hero.id), lambda: _is_hindered(tables, hero))
    now = figures.success_chance(tables, hero, ability, rank, as_now=True) if is_hindered else rested
    rows = [
        (f"Chance at TN {target}", percent(rested)),
        *([("As things stand", percent(now))] if now != rested else []),
    ]
    rows += [(name, f"{signed(dice)}d") for name, dice in figures.bonus_dice(tables, hero, ability)]
    items = (
        f"{item.name} adds {game.tables.rolls.item_dice}d where it helps."
        for item in hero.useful_items
        if item.skill == ability
    )
    favoured = ["Favoured: the better of two Feat dice."] if ability in traits.rolls_favoured(tables, hero) else []
    return Tip(f"{tables.abilities[ability].name} {rank}", tuple(rows), (*favoured, *items))


def _ability_row(game: SecondGame, hero: Hero, key: str) -> Row:
    starred = key in traits.rolls_favoured(game.tables, hero)
    roll = (proficiency_form if key in game.tables.proficiencies else ability_form)(game, hero, key)
    return ability_row(game, hero, EditHero(hero=hero.id), key, odds(game, hero, key), roll, starred=starred)


def attribute_card(game: SecondGame, hero: Hero, attribute: Attribute) -> Card:
    tables = game.tables
    name = tables.attributes[attribute].name
    rows = (_ability_row(game, hero, key) for key, skill in tables.skills.items() if skill.attribute == attribute)
    target = derived(hero, figures.target_number(tables, hero, attribute), "TN {}", "heading")
    return card(name, rows, target, lead=number(hero, EditHero(hero=hero.id), attribute, name, big=True))


def proficiency_card(game: SecondGame, hero: Hero, span: int = 1) -> Card:
    rows = [_ability_row(game, hero, key) for key in game.tables.proficiencies]
    brawl = Text("Brawling", "muted", command=Quick(strike_form(game, hero, UNARMED)), name="Roll Brawling")
    rows.append((brawl, derived(hero, figures.brawling(game.tables, hero), "{}d", "muted")))
    return card("Combat", rows, span=span)


def _gear_row(game: SecondGame, hero: Hero, item: Gear) -> Row:
    tables = game.tables
    kind = gear.type_of(game.tables, item)

    def figure(name: str, shown: str = "{}") -> Text:
        found = gear.gear_figure(tables, hero, item, name)
        return figure_text(
            found, adjusting(found, item.adjustments, hero.id, item.name), shown, "muted" if item.dropped else "body"
        )

    first: Cell | None
    second: Cell | None = None
    if "weapon" in kind.tags:
        first = figure("damage")
        if gear.gear_figure(tables, hero, item, "injury").total:
            both = gear.gear_figure(tables, hero, item, "two_handed_injury").total
            second = figure("injury", f"{{}}/{both}" if kind.two_handed_injury else "{}")
    else:
        first = figure("parry", "Parry +{}") if "shield" in kind.tags else figure("protection", "Armour {}d")
    rewards = [row(tables.rewards, key, Reward) for key in item.rewards]
    how_many = "more" if UNTOLD in item.dormant else len(item.dormant)
    sleeping = f"{how_many} to wake" if item.dormant else ""
    piercing = gear.gear_figure(tables, hero, item, "piercing").total
    qualities = dotted(
        ", ".join(each.name for each in rewards),
        f"pierces on {piercing}+" if piercing != tables.piercing_roll else "",
        finds.banes_text(tables, item),
        sleeping,
    )
    about = saying(*(f"{each.name}: {each.note}" for each in rewards), item.note)
    grips = "Injury with one hand, and with two." if kind.two_handed_injury else ""
    title = Text(
        item.name,
        "muted" if item.dropped else "body",
        saying(dotted(kind.name, kind.note), grips, item.note),
        item_menu(game, hero, item),
    )
    caption = dotted(kind.name if not item.name.startswith(kind.name) else "", "dropped" if item.dropped else "")
    known = Text(qualities, tip=about) if qualities else Text(item.note or kind.note, "muted")
    curse = finds.sleeping_curse(tables, item)
    remark = captioned(known, f"Your secret: {curse}") if curse else known
    return captioned(title, caption) if caption else title, first, second, figure("load"), remark


def gear_card(game: SecondGame, hero: Hero, span: int = 1) -> Card:
    ways = (
        asking("War gear…", gear_form(game, hero)),
        asking("Famous or custom gear…", gear_form(game, hero, special=True)),
        asking("An artefact or wondrous item…", artefact_form(game, hero)),
    )
    columns = (
        Column("Item", 3),
        Column("Damage", 0, "centre"),
        Column("Injury", 0, "centre"),
        Column("Load", 0, "centre"),
        Column("Rewards", 6),
    )
    rows = (_gear_row(game, hero, item) for item in hero.gear)
    return card(
        "War gear", rows, menu("Add gear…", ways, "link"), columns=columns, span=span, empty="No weapons or armour yet."
    )
