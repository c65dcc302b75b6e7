"""What happens to a hero in play, each a click away."""

from msgspec.structs import replace

from tor_desktop.editions.first import figures
from tor_desktop.editions.first.actions.advancement import MarkAdvancement
from tor_desktop.editions.first.actions.health import (
    BoutOfMadness,
    GainShadow,
    PlaceTreasure,
    Rest,
    TakeWound,
    TreatWound,
)
from tor_desktop.editions.first.actions.sheet import EditHero
from tor_desktop.editions.first.actions.sittings import (
    BeginSitting,
    DrawFellowship,
    EndSitting,
    InvokeTrait,
    RefreshFellowship,
    SpendCourage,
    attending,
    needs_approval,
)
from tor_desktop.editions.first.play.using_powers import HealingRoll
from tor_desktop.editions.first.state import COURAGE, FirstGame, Hero
from tor_desktop.editions.first.views.forms import identity_form
from tor_desktop.editions.first.views.rolls import attempt_form, quick_corruption_tests
from tor_desktop.rules.adventurers.condition import SetPoison
from tor_desktop.rules.adventurers.ranks import ability_name, rank_of
from tor_desktop.rules.words import sum_of
from tor_desktop.sheet.building import SEPARATOR, asking, heroes_field, menu, menu_item, menu_of, offer
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.commands import Menu
from tor_desktop.sheet.forms import Field, Form, form, options_of
from tor_desktop.views.adventurers.forms import treasure_offers
from tor_desktop.views.adventurers.hero_page import fellowship_link
from tor_desktop.views.chronicle.titles import title_field


def rest_form(game: FirstGame, only: str = "") -> Form:
    nights = {key: rest for key, rest in game.tables.rests.items() if rest.night}
    where = Field("kind", "Each is", "choice", next(reversed(nights)), options_of(nights))
    return form(
        "Rest for some nights",
        Rest(kind=""),
        Field("nights", "Nights", "number", 7),
        where,
        heroes_field(game, "Who", only),
        verb="Rest",
    )


def rest_offers(game: FirstGame, hero: Hero | None = None) -> list[Button]:
    """For the whole company if no hero is given."""
    who = hero.id if hero else None
    rests = (menu_item(rest.name, Rest(kind=key, hero=who)) for key, rest in game.tables.rests.items())
    return [*rests, asking("Several nights…", rest_form(game, who or ""))]


def needs_rest(game: FirstGame, hero: Hero) -> bool:
    return bool(
        hero.weary
        or hero.travel_fatigue
        or hero.wound != "none"
        or hero.endurance < figures.max_endurance(game.tables, hero).total
    )


def _healers(game: FirstGame, patient: Hero) -> Button:
    """The best first."""
    tables = game.tables
    skill = tables.healing_skill
    ways = []
    for healer in sorted(game.heroes, key=lambda hero: -rank_of(tables, hero, skill)):
        action = HealingRoll(hero=healer.id, patient=patient.id)
        asked = attempt_form(game, healer, f"{healer.name} treats {patient.name}", action, ability=skill)
        ways.append(asking(f"{healer.name}, {ability_name(tables, skill)} {rank_of(tables, healer, skill)}…", asked))
    return menu("Roll to treat it", ways)


def wound_menu(game: FirstGame, hero: Hero) -> Menu:
    return menu_of(
        [
            menu_item("Wounded" if hero.wound == "none" else "Wounded again", TakeWound(hero=hero.id)),
            *([_healers(game, hero)] if hero.wound == "untreated" else []),
            menu_item("Treatment succeeded", TreatWound(hero=hero.id)),
            menu_item("Treatment failed", TreatWound(hero=hero.id, success=False)),
            SEPARATOR,
            offer(
                game,
                "The poison is gone" if hero.poison else "Poisoned",
                SetPoison(hero=hero.id, grade=None if hero.poison else "moderate"),
            ),
            menu_item("Correct: no wound", EditHero(hero=hero.id, wound="none")),
        ]
    )


def shadow_menu(game: FirstGame, hero: Hero) -> Menu:
    more = form(
        f"{hero.name} gains Shadow",
        GainShadow(hero=hero.id),
        Field("amount", "Shadow", "number", 1),
        Field("reason", "From"),
    )
    return menu_of(
        [
            quick_corruption_tests(game, hero),
            SEPARATOR,
            menu_item("Gain 1 Shadow", GainShadow(hero=hero.id)),
            asking("Gain Shadow…", more),
            menu_item("A bout of madness", BoutOfMadness(hero=hero.id)),
        ]
    )


def fellowship_offer(game: FirstGame, hero: Hero) -> Button:
    draw = DrawFellowship(hero=hero.id)
    label = "Draw 1 Hope from the Fellowship"
    agreed = form(label, draw, Field("approved", "Most of the company agrees", "toggle", True), verb="Draw")
    drawing = asking(f"{label}…", agreed) if needs_approval(game, hero) else menu_item(label, draw)
    return fellowship_link(game, drawing, menu_item("Refill the pool", RefreshFellowship()))


def courage_menu(game: FirstGame, hero: Hero) -> Menu:
    rules = game.tables.courage
    return menu_of(
        [
            menu_item("In place of 1 Hope", SpendCourage(hero=hero.id, on="hope")),
            menu_item(f"For {sum_of(rules.experience, 'experience')}", SpendCourage(hero=hero.id, on="experience")),
            offer(
                game,
                f"For {sum_of(rules.advancement_points, 'advancement_points')}",
                SpendCourage(hero=hero.id, on="advancement"),
            ),
        ]
    )


def treasure_menu(game: FirstGame, hero: Hero) -> Menu:
    carried = Field("amount", "Treasure carried", "number", hero.carried_treasure, required=True)
    carry = form(f"{hero.name} carries", PlaceTreasure(hero=hero.id, amount=0), carried)
    return menu_of([*treasure_offers(game, hero), asking("Carry…", carry)])


def mark_menu(game: FirstGame, hero: Hero, group: str) -> Menu:
    ways = []
    for key, skill in game.tables.skills.items():
        if skill.group == group:
            rolls = (
                menu_item("An ordinary success", MarkAdvancement(hero=hero.id, skill=key)),
                menu_item("An ordinary success, with a trait", MarkAdvancement(hero=hero.id, skill=key, trait=True)),
                menu_item("A great success or better", MarkAdvancement(hero=hero.id, skill=key, success="great")),
                menu_item(
                    "A great success, with a trait",
                    MarkAdvancement(hero=hero.id, skill=key, success="great", trait=True),
                ),
            )
            ways.append(menu(skill.name, rolls))
    back = EditHero(hero=hero.id, marks={group: max(0, hero.marks.get(group, 0) - 1)})
    return menu_of([*ways, SEPARATOR, offer(game, "Correct: one mark fewer", back)])


def trait_menu(game: FirstGame, hero: Hero, trait: str) -> Menu:
    invoke = InvokeTrait(hero=hero.id, trait=trait)
    at_tn = form(f"Invoke {trait}", invoke, Field("tn", "The task's TN", "number", game.tables.usual_tn), verb="Invoke")
    ceiling = [asking("Invoke it at a TN…", at_tn)] if game.tables.traits.highest_automatic_tn else []
    return menu_of(
        [
            menu_item("Invoke it, to succeed without a roll", invoke),
            *ceiling,
            SEPARATOR,
            asking("Edit traits…", identity_form(game, hero)),
        ]
    )


def sitting_offer(game: FirstGame) -> Button:
    """Whichever of beginning and ending comes next."""
    came = replace(heroes_field(game, "Who came"), value=tuple(hero.id for hero in attending(game)))
    if game.uses(COURAGE) and not game.company.in_sitting:
        return asking("Begin a session…", form("Begin a session", BeginSitting(), came, verb="Begin"))
    fields = [
        Field(
            "experience", "Experience", "number", game.tables.sitting.experience, hint="And 1 more for real progress."
        ),
        Field("focus_hope", "Give Hope for each focus who came to no harm", "toggle", True),
        *([Field("trade_courage", "Trade what Courage can be traded", "toggle", True)] if game.uses(COURAGE) else []),
        title_field(game.company),
        Field("reason", "What happened"),
    ]
    return asking("End the session…", form("End the session", EndSitting(), came, *fields, verb="End the session"))
