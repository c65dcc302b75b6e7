"""Forms that the editions share. Each is given the edition's own action."""

from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.awards import GainTreasure
from tor_desktop.rules.adventurers.belongings import DropItem, GiveItem, RemoveItem
from tor_desktop.rules.adventurers.corrections import Adjust
from tor_desktop.rules.company.purse import GiveTreasure
from tor_desktop.rules.explained import COMPANIONS, Adjustment, Explained
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.names import with_held
from tor_desktop.rules.state import COMPANY, Adventurer
from tor_desktop.rules.tables import SharedTables
from tor_desktop.rules.words import signed, spoken
from tor_desktop.sheet.building import SEPARATOR, asking, hero_field, heroes_field, menu_item
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.commands import Ask
from tor_desktop.sheet.forms import Field, Form, Group, form, options_of, plain_options, secret_field
from tor_desktop.views.holding_forms import pay_form

_CARRIED = Field("carried", "The Treasure is carried, not stowed", "toggle", False)


_REASON = Field("reason", "Reason")


def adjusting(
    figure: Explained, in_force: tuple[Adjustment, ...], hero: str | None = None, item: str | None = None
) -> Ask:
    action = Adjust(figure=figure.key, label="", amount=0, hero=hero, item=item)
    removals = [
        (
            f"Remove {each.label} ({signed(each.amount)}{', secret' if each.secret else ''})",
            Adjust(figure=figure.key, label=each.label, amount=0, hero=hero, item=item),
        )
        for each in in_force
        if each.figure == figure.key
    ]
    sum_up = ", ".join(f"{label} {amount}" for label, amount in figure.lines())
    fields = (
        Field("label", "For", hint="A curse, a ruling…"),
        Field("amount", "By", "number", hint="Such as 2 or -1."),
        secret_field("Secret: it counts, but players do not see what it is for"),
    )
    return Ask(
        form(
            f"Adjust {figure.name}",
            action,
            *fields,
            verb="Adjust",
            note=f"It is {figure.total}. {sum_up}",
            others=removals,
        )
    )


def hoard_form(game: SharedGame, action: Action, *more: Field) -> Form:
    sizes = tuple((key, f"{hoard.name}: {hoard.dice}d6 a hero") for key, hoard in game.tables.hoards.items())
    return form(
        "Split a hoard",
        action,
        Field(
            "treasure",
            "Treasure in all",
            "number",
            hint="Blank to roll it by its size." if sizes else "",
            required=not sizes,
        ),
        *([Field("hoard", "Size", "choice", "", (("", "No roll"), *sizes))] if sizes else []),
        *more,
        _CARRIED,
        _REASON,
        heroes_field(game, "Among"),
        verb="Split",
    )


def skill_groups(tables: SharedTables) -> list[Group]:
    """One for each attribute."""
    groups: dict[str, list[Field]] = {}
    for key, skill in tables.skills.items():
        groups.setdefault(skill.attribute, []).append(Field(f"skills.{key}", skill.name, "rank", 0))
    return [Group(spoken(attribute), tuple(fields)) for attribute, fields in groups.items()]


def currency_fields(game: SharedGame) -> list[Field]:
    return [Field(currency, spoken(currency), "number") for currency in reversed(game.hooks.currencies)]


def particulars_form(game: SharedGame, hero: Adventurer, edit: Action, *more: Field) -> Form:
    tables = game.tables
    return form(
        hero.name,
        edit,
        Field("name", "Name", value=hero.name),
        Field("player", "Player", value=hero.player),
        Field("culture", "Culture", "choice", hero.culture, options_of(with_held(tables.cultures, hero.culture))),
        Field(
            "calling", "Calling", "choice", hero.calling, options_of(with_held(tables.callings, hero.calling), "None")
        ),
        Field("age", "Age", "number", hero.age),
        Field("standard_of_living", "Standard of Living", "choice", hero.standard_of_living, options_of(tables.living)),
        Field("features", "Distinctive features", "words", hero.features, hint="With commas between."),
        *more,
        Field("flaws", "Flaws", "words", hero.flaws),
        Field("reason", "Reason for the change"),
    )


def award_form(game: SharedGame, action: Action, only: str = "") -> Form:
    return form(
        "Award", action, *currency_fields(game), _CARRIED, _REASON, heroes_field(game, "To each of", only), verb="Award"
    )


def item_offers(game: SharedGame, hero: Adventurer, name: str, dropped: bool | None) -> list[Button]:
    """`dropped` is None for a thing that weighs nothing."""
    ways = []
    if dropped is not None:
        label = "Take it up" if dropped else "Drop it"
        ways.append(menu_item(label, DropItem(hero=hero.id, item=name, dropped=not dropped)))
    give = form(
        f"Give {name}", GiveItem(hero=hero.id, item=name, to=""), hero_field(game, "to", "To", but=hero.id), verb="Give"
    )
    if len(game.heroes) > 1:
        ways.append(asking("Give to a companion…", give))
    return [*ways, SEPARATOR, menu_item("Remove from the sheet", RemoveItem(hero=hero.id, item=name))]


def own_culture_form(game: SharedGame, action: Action, fields: tuple[Field, ...], *below: Group) -> Form:
    how = "The ranks are its starting skills. To correct a culture of your own, pick its name."
    return Form(
        "A culture of your own",
        action,
        (Group("The culture", fields), *skill_groups(game.tables), *below),
        "Save",
        how,
    )


def own_virtue_offer(action: Action) -> Button:
    effects = {
        "max_endurance": "Maximum Endurance",
        "max_hope": "Maximum Hope",
        "parry": "Parry",
        "fellowship": "Fellowship",
    }
    numbers = (Field(f"effects.{key}", f"Adds to {label}", "number") for key, label in effects.items())
    return asking(
        "Of your own…",
        form("A virtue of your own", action, Field("name", "Name"), Field("note", "What it does"), *numbers),
    )


def fatigue_form(game: SharedGame, action: Action) -> Form:
    amount = Field("amount", "Fatigue", "number", 1, hint="Negative to shed it.")
    return form("Fatigue for the company", action, amount, heroes_field(game, "Who"))


def companions_offer(game: SharedGame) -> Button:
    """For a player whose companions are not in the file."""
    action = Adjust(figure="fellowship", label=COMPANIONS, amount=0)
    known = sum(each.amount for each in game.company.adjustments if each.label == COMPANIONS)
    amount = Field("amount", "Fellowship from the others", "number", known or None, required=True)
    why = "Each companion brings 1, and a Hobbit or some virtues 1 more."
    return asking("Count in my companions…", form("The rest of the company", action, amount, note=why))


def treasure_offers(game: SharedGame, hero: Adventurer) -> list[Button]:
    amount = Field("amount", "Treasure", "number")
    gaining = form(
        f"{hero.name} gains Treasure", GainTreasure(hero=hero.id, amount=0), amount, _REASON, _CARRIED, verb="Gain"
    )
    others = [
        *(each.name for each in game.heroes if each is not hero),
        *(game.company.copy.focus if game.company.copy else ()),
    ]
    takers = (*plain_options(others), (COMPANY, "The company's purse"))
    taker = Field("to", "To", "suggest", "", takers, "A companion, or anyone else.")
    giving = form(
        f"{hero.name} gives Treasure", GiveTreasure(hero=hero.id, to="", amount=0), amount, taker, verb="Give"
    )
    return [asking("Gain…", gaining), asking("Pay…", pay_form(game, hero.id)), asking("Give…", giving), SEPARATOR]
