"""This edition's side of the Loremaster's board."""

from tor_desktop.editions.second.actions.advancement import currency_for, next_price
from tor_desktop.editions.second.actions.recovery import RemoveShadow, shadow_ruling
from tor_desktop.editions.second.actions.undertakings import FREE
from tor_desktop.editions.second.state import MOUNTS, TREASURE_SPENDING, Hero, SecondGame
from tor_desktop.editions.second.views.hero_page import ADVANCEMENT
from tor_desktop.editions.second.views.phase import TAB_TITLES
from tor_desktop.editions.second.views.play import needs_rest, rest_form
from tor_desktop.editions.second.views.spending import can_still_spend
from tor_desktop.editions.second.views.undertaking import company_undertakings
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.words import dotted
from tor_desktop.sheet import board
from tor_desktop.sheet.cells import Across, Band, Cell, Offer, Row, Text
from tor_desktop.sheet.commands import Start
from tor_desktop.sheet.edition import PhaseSteps
from tor_desktop.sheet.offers import asking, captioned, card, menu, note, offer, saying


def _can_advance(game: SecondGame, hero: Hero) -> bool:
    tables = game.tables
    raised = {deed.key for deed in parts.deeds_of(game, hero, parts.ADVANCEMENT)}
    raised |= set(tables.stature) if raised & set(tables.stature) else set()
    at_hand = {currency: funds.available(game, hero, currency) for currency in game.hooks.currencies}
    prices = ((key, next_price(tables, hero, key)) for key in tables.abilities if key not in raised)
    return any(price is not None and price <= at_hand[currency_for(tables, key)] for key, price in prices)


def _prompt(game: SecondGame, hero: Hero, step: str) -> tuple[Cell | None, bool]:
    phase = parts.need_phase_of(game, hero)
    done = bool(parts.deeds_of(game, hero, step)) or step in phase.parts[hero.id].passed
    wizard, name = Start(board.WIZARD, hero.id, TAB_TITLES.get(step, "")), f"{STEPS.titles[step]} of {hero.name}"
    if step == parts.ADVANCEMENT:
        skill, adventure = (funds.available(game, hero, currency) for currency in ("skill_points", "adventure_points"))
        wizard, label, left = Start(ADVANCEMENT, hero.id), "Spend…", f"{skill} skill, {adventure} adventure"
        possible = _can_advance(game, hero)
    elif step == parts.SPEND and can_still_spend(game, hero) and (game.uses(TREASURE_SPENDING) or game.uses(MOUNTS)):
        treasure = funds.available(game, hero, "treasure")
        label, left, possible = "Spend…", f"{treasure} Treasure", treasure > 0
    elif step == parts.UNDERTAKING and not parts.deeds_of(game, hero, step):
        label, left, possible = "Choose…", "" if phase.years_end else "the company's, or tending", phase.years_end
    else:
        return None, False
    if done or not possible:
        return Offer(f"{left or 'Choose'}…", wizard, style="quiet", name=name), False
    return captioned(Offer(label, wizard, style="link", name=name), left), True


def _company_cards(game: SecondGame) -> Band:
    phase, rows = parts.need_open_phase(game), list[Row]()
    if ruling := shadow_ruling(phase):
        rows.append((Text(ruling.text, mark="done"),))
    else:
        rulings = (
            offer(
                game,
                str(amount),
                RemoveShadow(amount=amount),
                "small",
                tip=saying(f"When {why}."),
                name=f"Remove {amount} Shadow",
            )
            for amount, why in enumerate(game.tables.recovery.shadow_rulings)
        )
        rows.append((Text("Shadow removed"), Across(tuple(rulings))))
    taken = (deed for deed in phase.deeds if deed.step in (FREE, parts.UNDERTAKING))
    rows += [(captioned(Text(deed.text, mark="done"), deed.detail),) for deed in taken]
    ways = company_undertakings(game)
    if any(not way.refusal for way in ways):
        label = "A free undertaking" if phase.years_end else "An undertaking"
        rows.append((Text(label), menu("Choose…", ways, "link", name="The company's undertaking")))
    if any(needs_rest(game, hero) for hero in game.heroes):
        rows.append((Text("Some are still worn or hurt"), asking("Rest…", rest_form(game), name="Rest the company")))
    rows += [
        note(dotted(deed.text, deed.detail)) for deed in phase.deeds if deed.key == "expired" or deed.step == "task"
    ]
    return (card("The company", rows),)


STEPS = PhaseSteps(
    titles={
        parts.RECOVERY: "Recovery",
        parts.HOLDINGS: "Holdings",
        parts.ADVANCEMENT: "Advancement",
        parts.SPEND: "Treasure",
        parts.UNDERTAKING: "Undertaking",
    },
    prompt=_prompt,
    company_cards=_company_cards,
)
