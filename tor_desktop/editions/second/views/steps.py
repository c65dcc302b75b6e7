"""This edition's side of the Loremaster's board."""

from tor_desktop.editions.second.actions.recovery import RemoveShadow, shadow_ruling
from tor_desktop.editions.second.state import MOUNTS, TREASURE_SPENDING, Hero, SecondGame
from tor_desktop.editions.second.views.play import needs_rest, rest_form
from tor_desktop.editions.second.views.spending import can_still_spend
from tor_desktop.editions.second.views.undertaking import company_undertakings
from tor_desktop.rules.phases import funds, parts
from tor_desktop.sheet.building import captioned, menu, offer, saying
from tor_desktop.sheet.cells import Across, Cell, Text
from tor_desktop.sheet.edition import PhaseSteps
from tor_desktop.sheet.pages import Band, Row
from tor_desktop.views.adventurers.steps import advancement_prompt, company_band, prompt


def _prompt(game: SecondGame, hero: Hero, step: str) -> tuple[Cell | None, bool]:
    yule = parts.need_phase_of(game, hero).years_end
    if step == parts.ADVANCEMENT:
        return advancement_prompt(game, hero, several_ranks=False)
    if step == parts.SPEND and can_still_spend(game, hero) and (game.uses(TREASURE_SPENDING) or game.uses(MOUNTS)):
        treasure = funds.available(game, hero, "treasure")
        return prompt(game, hero, step, "Spend…", f"{treasure} Treasure", possible=treasure > 0)
    if step == parts.UNDERTAKING and not parts.deeds_of(game, hero, step):
        return prompt(game, hero, step, "Choose…", "" if yule else "the company's, or tending", possible=yule)
    return None, False


def _company_cards(game: SecondGame) -> Band:
    phase = parts.need_open_phase(game)
    rows: list[Row] = []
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
        awaited = Text("the Loremaster will say", "muted")
        rows.append((Text("Shadow removed"), awaited if game.company.copy else Across(tuple(rulings))))
    taken = (deed for deed in phase.deeds if deed.step in (parts.FREE_UNDERTAKING, parts.UNDERTAKING))
    rows += [(captioned(Text(deed.text, mark="done"), deed.detail),) for deed in taken]
    ways = company_undertakings(game)
    if any(not way.refusal for way in ways):
        label = "A free undertaking" if phase.years_end else "An undertaking"
        rows.append((Text(label), menu("Choose…", ways, "link", name="The company's undertaking")))
    worn = any(needs_rest(game, hero) for hero in game.heroes)
    return company_band(phase, rows, rest_form(game) if worn else None)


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
