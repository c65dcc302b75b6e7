"""A hero's printed sheet: the first leaf is all that play needs, the second is the rest."""

from tor_desktop.editions.second import figures, gear, traits
from tor_desktop.editions.second.actions.health import wound_state
from tor_desktop.editions.second.state import TREASURE_SPENDING, Hero, SecondGame
from tor_desktop.editions.second.tables import Reward
from tor_desktop.editions.second.views import story_cards
from tor_desktop.editions.second.views.ability_cards import attribute_card, gear_card, proficiency_card
from tor_desktop.editions.second.views.hero_page import treasure_places, who_is
from tor_desktop.rules.explained import Explained
from tor_desktop.rules.holdings import status
from tor_desktop.rules.names import row
from tor_desktop.rules.words import dotted, signed
from tor_desktop.sheet import holdings
from tor_desktop.sheet.cells import Across, Band, Blank, Card, Chip, Paper, Pips, Row, Text
from tor_desktop.sheet.offers import captioned, card, note


def _changing(label: str, value: int) -> Row:
    return Text(label), Text(str(value), "strong"), Blank()


def _sum(figure: Explained) -> Row:
    return (
        Text(
            f"{figure.name}: " + (", ".join(f"{label} {amount}" for label, amount in figure.lines()) or "none"), "small"
        ),
    )


def _state_band(game: SecondGame, hero: Hero) -> Band:
    tables, now = game.tables, figures.conditions(game.tables, hero)
    found = figures.all_figures(tables, hero)
    endurance = [
        _changing("Now", hero.endurance),
        _changing("Load, with Fatigue", found["load"].total),
        _changing("Fatigue", hero.fatigue),
    ]
    endurance.append((Across((Chip("Weary", "Weary" in now), Chip("Wounded", bool(hero.wound)))),))
    endurance += [(Text(wound_state(hero.wound), "small"),)] if hero.wound else []
    hope = [_changing("Now", hero.hope), _changing("Shadow", hero.shadow), _changing("Scars", hero.scars)]
    hope.append((Across((Chip("Miserable", "Miserable" in now), Chip("Ill-favoured", "Ill-favoured" in now))),))
    bonus, favoured = found["protection_bonus"].total, traits.rolls_favoured(tables, hero)
    defence: list[Row] = [
        (Text("Shield"), Text(signed(found["shield"].total) if found["shield"].total else "none", "strong")),
        (Text("Protection"), Text(f"{found['protection'].total}d{f' {signed(bonus)}' if bonus else ''}", "strong")),
        *(
            (Text(each.name, mark="star" if key in favoured else ""), Pips(getattr(hero, key)))
            for key, each in tables.stature.items()
        ),
    ]
    return (
        card("Endurance", endurance, Text(str(found["max_endurance"].total), "big")),
        card("Hope", hope, Text(str(found["max_hope"].total), "big")),
        card("Parry", defence, Text(str(found["parry"].total), "big")),
    )


def _purse_card(game: SecondGame, hero: Hero) -> Card:
    rows = [
        _changing("Skill points", hero.skill_points),
        _changing("Adventure points", hero.adventure_points),
        _changing("Treasure", hero.treasure),
    ]
    places = dotted(*(f"{place} {amount}" for place, amount in treasure_places(hero).rows))
    rows += [(Text(places, "small"),)] if places else []
    return card("To spend", [*rows, (Text(f"Fellowship focus: {story_cards.focus_names(game, hero)}", "small"),)])


def _qualities_card(game: SecondGame, hero: Hero) -> Card:
    rows: list[Row] = []
    for item in hero.gear:
        rewards = (row(game.tables.rewards, key, Reward) for key in item.rewards)
        sleeping = f"Still to wake: {', '.join(gear.reward_names(game.tables, item.dormant))}." if item.dormant else ""
        if lines := list(filter(None, (*(f"{each.name}: {each.note}." for each in rewards), sleeping, item.note))):
            rows.append((captioned(Text(item.name, "strong"), *lines),))
    rows += [(captioned(Text(item.name, "strong"), item.note),) for item in hero.artefacts if item.note]
    return card("Rewards and qualities", rows)


def _holding_cards(game: SecondGame, hero: Hero) -> list[Card]:
    cards = []
    for holding in status.holdings_of(game, hero):
        rows = [note(dotted(holdings.particulars(game, holding), "troubled" if holding.troubles else "", holding.note))]
        rows += [(holdings.chart(holding),)] if holdings.chart(holding).bars else []
        cards.append(card(holding.name, rows, Text(f"rating {holding.rating}", "strong")))
    return cards


def hero_paper(game: SecondGame, hero: Hero) -> Paper:
    items = card("Useful items", [*story_cards.item_rows(game, hero), (Blank(1),)], story_cards.slots_text(game, hero))
    in_play = (
        _state_band(game, hero),
        tuple(attribute_card(game, hero, attribute) for attribute in game.tables.attributes),
        (gear_card(game, hero),),
        (proficiency_card(game, hero), _purse_card(game, hero), items),
        (story_cards.virtues_card(game, hero, in_full=True),),
    )
    cards = [card("Mounts", story_cards.mount_rows(game, hero, in_full=True), empty="None.")]
    cards += [story_cards.standing_card(game, hero)] if game.uses(TREASURE_SPENDING) else []
    cards += [*_holding_cards(game, hero), story_cards.heir_card(game, hero)]
    cards += [story_cards.plans_card(game, hero)] if hero.plans else []
    sums = [_sum(figure) for figure in figures.all_figures(game.tables, hero).values() if len(figure.parts) > 1]
    cards += [each for each in (_qualities_card(game, hero), card("How the numbers add up", sums)) if each.rows]
    notes = [(Text(paragraph),) for paragraph in hero.notes.splitlines() if paragraph.strip()]
    story = (*holdings.in_bands(cards, 2), (card("Notes", [*notes, (Blank(6),)]),))
    return Paper(hero.name, who_is(game, hero), (in_play, story), hero.portrait)
