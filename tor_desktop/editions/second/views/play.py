"""What happens to a hero in play, each a click away."""

from msgspec.structs import replace

from tor_desktop.editions.second import figures, mounts, traits
from tor_desktop.editions.second.actions.awards import PlaceTreasure
from tor_desktop.editions.second.actions.company import DrawFellowship, RefreshFellowship
from tor_desktop.editions.second.actions.health import FirstAid, Rest, SetWound, SufferHarm, TakeWound
from tor_desktop.editions.second.actions.shadow import BoutOfMadness, GainShadow, HardenWill
from tor_desktop.editions.second.play.healing import HealingRoll, healing_skills
from tor_desktop.editions.second.state import CORRUPTION, Hero, SecondGame
from tor_desktop.editions.second.views.item_forms import loading_form
from tor_desktop.editions.second.views.rolls import attempt_form, corruption_offer, quick_shadow_tests, shadow_test_form
from tor_desktop.rules.adventurers.condition import SetPoison
from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.sheet.building import SEPARATOR, asking, heroes_field, menu, menu_item, menu_of, offer
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.commands import Menu
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.views.adventurers.forms import treasure_offers
from tor_desktop.views.adventurers.hero_page import fellowship_link
from tor_desktop.views.play.rolls import choice, feat_field, skill_field


def rest_form(game: SecondGame, only: str = "") -> Form:
    return form(
        "Rest for some nights",
        Rest(kind="prolonged"),
        Field("nights", "Nights", "number", 7),
        Field("sheltered", "In a safe shelter", "toggle", True),
        heroes_field(game, "Who", only),
        verb="Rest",
    )


def rest_offers(game: SecondGame, hero: Hero | None = None) -> list[Button]:
    """For the whole company if no hero is given."""
    who = hero.id if hero else None
    return [
        menu_item("A short rest", Rest(kind="short", hero=who)),
        menu_item("A night on the road", Rest(kind="prolonged", hero=who)),
        menu_item("A night in a safe shelter", Rest(kind="prolonged", hero=who, sheltered=True)),
        asking("Several nights…", rest_form(game, who or "")),
    ]


def _healers(game: SecondGame, patient: Hero, label: str, *, poison: bool) -> Button:
    """The best first."""
    skill = game.tables.recovery.healing_skill
    ways = []
    for healer in sorted(game.heroes, key=lambda hero: -rank_of(game.tables, hero, skill)):
        skills = skill_field(game, healer, [skill] if poison else healing_skills(game, healer))
        action = HealingRoll(hero=healer.id, patient=patient.id, poison=poison)
        asked = attempt_form(game, healer, f"{healer.name} tends {patient.name}", action, skills)
        ways.append(asking(f"{healer.name}, {skills.options[0][1]}…", asked))
    return menu(label, ways)


def _harm_offers(game: SecondGame, hero: Hero) -> list[Button]:
    tables = game.tables
    harm = SufferHarm(hero=hero.id, source="")
    fields = (choice("source", "From", tables.harms), choice("grade", "How bad", tables.harm_grades), feat_field())
    ways = [asking("Harm: a fall, fire, cold, poison…", form(f"Harm to {hero.name}", harm, *fields, verb="Roll"))]
    if hero.poison:
        poison = next(key for key, each in tables.harms.items() if each.lingers)
        stands_for = "This stands for the roll of the next night's rest, or day on the road."
        day = form("A day of poison", replace(harm, source=poison), feat_field(), verb="Roll", note=stands_for)
        ways += [
            asking("A day of poison…", day),
            _healers(game, hero, "Draw out the poison", poison=True),
            offer(game, "The poison is gone", SetPoison(hero=hero.id)),
        ]
    return ways


def wound_menu(game: SecondGame, hero: Hero) -> Menu:
    wound = TakeWound(hero=hero.id)
    days = Field("days", "Days to mend", "number", (hero.wound and hero.wound.days) or None, required=True)
    set_days = asking("Set the days to mend…", form(f"{hero.name}'s wound", SetWound(hero=hero.id), days))
    if not hero.wound:
        dice = 1 + traits.total_granted(game.tables, hero, lambda e: e.wound_dice)
        die = feat_field("roll", "Feat die" if dice == 1 else f"{dice} Feat dice")
        typed = form(f"{hero.name} is wounded", wound, die, Field("in_combat", "In combat", "toggle", True))
        return menu_of(
            [
                menu_item("Wounded: roll its severity", wound),
                asking("Wounded: type the die…", typed),
                set_days,
                SEPARATOR,
                *_harm_offers(game, hero),
            ]
        )
    aid = form(f"First aid for {hero.name}", FirstAid(hero=hero.id), Field("icons", "Success icons", "number", 0))
    return menu_of(
        [
            _healers(game, hero, "Roll first aid", poison=False),
            asking("First aid succeeded…", aid),
            offer(game, "Wounded again", wound),
            SEPARATOR,
            set_days,
            offer(game, "It has mended", SetWound(hero=hero.id)),
            SEPARATOR,
            *_harm_offers(game, hero),
        ]
    )


def shadow_menu(game: SecondGame, hero: Hero) -> Menu:
    untested = form(
        f"{hero.name} gains Shadow",
        GainShadow(hero=hero.id),
        Field("amount", "Shadow", "number", 1),
        Field("scars", "Scars", "number", hint="For the worst misdeeds."),
        Field("in_combat", "In a fight, so it draws no attention from the Enemy", "toggle", False),
        Field("reason", "From"),
    )
    return menu_of(
        [
            *quick_shadow_tests(game, hero),
            asking("Gain Shadow, with a test…", shadow_test_form(game, hero)),
            SEPARATOR,
            menu_item("Gain 1 Shadow", GainShadow(hero=hero.id)),
            asking("Gain Shadow, with no test…", untested),
            menu_item("Harden the will", HardenWill(hero=hero.id)),
            menu_item("A bout of madness", BoutOfMadness(hero=hero.id)),
            *([corruption_offer(hero)] if game.uses(CORRUPTION) else []),
        ]
    )


def fellowship_offer(game: SecondGame, hero: Hero) -> Button:
    drawing = menu_item("Draw 1 Hope from the Fellowship", DrawFellowship(hero=hero.id))
    return fellowship_link(game, drawing, menu_item("Refill the pool", RefreshFellowship()))


def treasure_menu(game: SecondGame, hero: Hero) -> Menu:
    room = (
        figures.max_endurance(game.tables, hero).total - figures.load(game.tables, hero).total + hero.carried_treasure
    )
    carried = Field(
        "amount",
        "Treasure carried",
        "number",
        hero.carried_treasure,
        hint=f"Overloaded above {max(0, room)}.",
        required=True,
    )
    ways = [
        asking("Carry…", form(f"{hero.name} carries", PlaceTreasure(hero=hero.id, amount=0), carried)),
        menu_item("Stow what is carried", PlaceTreasure(hero=hero.id, amount=0)),
    ]
    ways += [asking(f"Load {mount.name}…", loading_form(game, hero, mount)) for mount in mounts.at_hand(game, hero)]
    if capacity := mounts.pack_capacity(game, hero):
        packed = Field("amount", "Treasure", "number", hero.pack_treasure, hint=f"At most {capacity}.", required=True)
        ways.append(
            asking(
                "Load the mount…", form("Load the mount", PlaceTreasure(hero=hero.id, mount="mount", amount=0), packed)
            )
        )
    return menu_of([*treasure_offers(game, hero), *ways])


def needs_rest(game: SecondGame, hero: Hero) -> bool:
    return bool(hero.wound or hero.fatigue or hero.endurance < figures.max_endurance(game.tables, hero).total)
