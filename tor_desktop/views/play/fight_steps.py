"""What a fight waits for next, and so what its panel holds."""

from collections.abc import Sequence
from dataclasses import replace as with_fields

from msgspec.structs import replace

from tor_desktop.rules.adventurers.belongings import DropItem
from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.rules.play import melee, turns, weapons
from tor_desktop.rules.play.bestiary import bestiary
from tor_desktop.rules.play.fight import Fight, FightGame, Foe, heroes_fighting, name_of
from tor_desktop.rules.play.fight_actions import NextRound
from tor_desktop.rules.play.onset import AddFoes, Foes
from tor_desktop.rules.play.pressing import FoesTurn, PassTurn
from tor_desktop.rules.play.records import Blow, Throw
from tor_desktop.rules.play.rolling import degree_name
from tor_desktop.rules.play.trials import outlook
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import capitalised, counted, dotted, listed
from tor_desktop.sheet.building import asking, card, note
from tor_desktop.sheet.cells import Button, Divider, Text
from tor_desktop.sheet.commands import Ask, SetOption
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.sheet.pages import Card, Row
from tor_desktop.sheet.quick import action_of
from tor_desktop.views.play.fight_board import ACTOR, Spotlight, choosing, chosen_actor
from tor_desktop.views.play.fight_log import tally_card
from tor_desktop.views.play.fight_panel import (
    Panel,
    PanelOptions,
    about_rows,
    aimed_within_reach,
    choice_rows,
    link_rows,
    main_card,
    roll_in,
    roll_panel,
    whole_fight_rows,
)
from tor_desktop.views.play.fight_roll_call import (
    roll_call_panel,
)
from tor_desktop.views.play.fight_views import FightViews, doing
from tor_desktop.views.play.rolls import against, among, tray_of

_FURTHER_KINDS = ("second", "third", "fourth")
_HERO_ADVICE = "Click a foe to aim. Drag anyone to move them."


def adding_foes(game: FightGame) -> Button:
    kinds = {kind.name: f"{kind.name}, level {kind.level}" for kind in bestiary(game)}
    fields = [among("adversary", "Adversary", kinds), Field("count", "How many", "number", 1)]
    for place, ordinal in enumerate(_FURTHER_KINDS):
        kind = among(f"more.{place}.adversary", f"{capitalised(ordinal)} kind", {"": "None"} | kinds)
        count = Field(f"more.{place}.count", f"How many of the {ordinal}", "number", 1)
        fields += [kind, replace(count, only_with={kind.key: tuple(kinds)})]
    action = AddFoes(adversary="", more=(Foes(),) * len(_FURTHER_KINDS))
    return asking("Add foes…", form("Add foes", action, *fields), "plain")


def _foes_due(game: FightGame) -> list[str]:
    """Those that have still to attack."""
    if not (due := turns.next_foe(game)):
        return []
    fight = Fight.need(game)
    armed = (each for each in fight.enemies if fight.round or any(weapon.ranged for weapon in each.kind.attacks))
    return list(dict.fromkeys((due.foe.name, *(each.name for each in armed if turns.has_attacks_left(fight, each)))))


def next_round(game: FightGame) -> Button:
    """The button that goes on to the next round. It asks first, if foes would lose their attacks."""
    label = "Next round" if Fight.need(game).round else "Close quarters"
    action = NextRound(pair_off=True)
    if not (due := _foes_due(game)):
        return doing(label, action)
    warning = f"Still to attack: {listed(due)}. If you go on now, those attacks are lost."
    return Button(label, Ask(form(label, action, note=warning, verb="Skip their attacks")))


def _unsettled_panel(game: FightGame, views: FightViews, throw: Throw) -> Panel:
    first, *others = views.waiting(game)
    rows = *about_rows(first), *choice_rows(others), (tray_of(throw),)
    small = dotted(throw.pool.what, against(throw))
    main = main_card(f"{throw.pool.who} decides", capitalised(degree_name(throw)), small, first, *rows)
    return Panel(main, tally_card(game), game.company.play.unsettled(), Spotlight(throw.pool.hero))


def _blow_panel(game: FightGame, views: FightViews, blow: Blow, options: PanelOptions) -> Panel:
    first, *others = views.blow_ways(game, blow)
    told = f"{name_of(game, blow.attacker)} hits {name_of(game, blow.target)}"
    if asked := roll_in(first):
        rows = [*choice_rows(others), *whole_fight_rows(game, views)]
        panel = roll_panel(game, blow.target, asked, options, rows, f"{told} with a piercing blow.")
        return with_fields(panel, light=Spotlight(blow.target, blow.attacker))
    icons = f"{counted(blow.icons, 'icon')} to spend" if blow.icons else ""
    small = dotted(icons, "a piercing blow" if blow.pierces else "", _danger(game, blow))
    main = main_card(told, f"{blow.damage} damage", small, first, *choice_rows(others))
    rest = tally_card(game, whole_fight_rows(game, views))
    return Panel(main, rest, f"{told}, and there is a choice to make.", Spotlight(blow.attacker, blow.target))


def _danger(game: FightGame, blow: Blow) -> str:
    fight = Fight.need(game)
    left = (fight.foes.get(blow.target) or game.hero(blow.target)).endurance
    return f"it leaves {max(0, left - blow.damage)} of {left}"


def _hindrance(game: FightGame, views: FightViews, key: str, asked: Form | None) -> tuple[str, str] | None:
    """Why the red button should not make this attack for a hero whose turn it is: in brief, and in full."""
    if not (asked and "weapon" in asked.fields and turns.has_a_turn(game, hero := game.hero(key))):
        return None
    if refusal := outlook(game, action_of(aimed_within_reach(game, asked))).refusal:
        return "No attack", refusal
    if weapon := views.last_to_throw(game, hero):
        return "Holds back", f"To attack, {hero.name} must throw their only close weapon: {weapon}."
    return None


def _ways_panel(
    game: FightGame,
    views: FightViews,
    key: str,
    ways: list[Button],
    options: PanelOptions,
    advice: str,
    remedies: Sequence[Button] = (),
) -> Panel:
    """The way that is chosen is rolled in the panel. Any other roll is one click away, and so is what takes no roll."""
    chosen = chosen_actor(options).way
    rolls = {asked.title: asked for asked in map(roll_in, ways) if asked}
    hindrance = None if chosen in rolls else _hindrance(game, views, key, roll_in(ways[0]))
    asked = None if hindrance else rolls.get(chosen) or roll_in(ways[0])
    others = [
        replace(each, command=choosing(key, roll.title)) if (roll := roll_in(each)) else each
        for each in ways
        if roll_in(each) != asked or not asked
    ]
    passing = doing("Pass", PassTurn(who=key), name=f"Pass: {name_of(game, key)}")
    others = [*remedies, passing, *others] if hindrance else [*others, *remedies, passing]
    if ACTOR.key in options:
        others.append(Button("Back to whoever is next", SetOption(ACTOR)))
    foes_turn = [doing("Foes' turn", FoesTurn())] if turns.next_foe(game) else []
    besides = whole_fight_rows(game, views, *foes_turn)
    if asked:
        return roll_panel(game, key, asked, options, [*link_rows("Instead", others), *besides], advice)
    big, why = hindrance or ("No attack", "")
    main = main_card(name_of(game, key), big, "", others[0], *([note(why)] if why else []))
    return Panel(main, card("", [*link_rows("Instead", others[1:]), *besides]), advice, Spotlight(key))


def _hero_panel(game: FightGame, views: FightViews, hero: Adventurer, options: PanelOptions) -> Panel:
    takings = [
        doing(f"Take up {item.name}", DropItem(hero=hero.id, item=item.name, dropped=False))
        for item in weapons.dropped_weapons(game, hero)
    ]
    if Fight.need(game).first:
        advice = (f"{hero.name} is next. " if turns.has_a_turn(game, hero) else "") + _HERO_ADVICE
    else:
        advice = "One hero rolls for the initiative. Click another to change."
    return _ways_panel(game, views, hero.id, views.hero_ways(game, hero), options, advice, takings)


def _foe_panel(game: FightGame, views: FightViews, foe: Foe, options: PanelOptions) -> Panel:
    advice = f"{foe.name} acts. Click a hero to aim at them."
    return _ways_panel(game, views, foe.name, views.foe_ways(game, foe), options, advice)


def _foes_turn_panel(game: FightGame, views: FightViews, foe: Foe) -> Panel:
    fight = Fight.need(game)
    due = _foes_due(game)
    button = doing("Roll the foes' turn", FoesTurn(), icon="dice-multiple")
    alone = Button("Or roll one by one", choosing(foe.name), style="link")
    hint = Text("First click any fell abilities that you want to pay for.", "small")
    rows: list[Row] = [(alone,), *([(hint,)] if any(fight.foes[name].kind.abilities for name in due) else [])]
    main = main_card("The foes' turn", counted(len(due), "foe"), "it stops where a player must decide", button, *rows)
    advice = "The foes are next. Roll for all, or click one to roll for it alone."
    return Panel(main, tally_card(game, whole_fight_rows(game, views)), advice)


def _lull_panel(game: FightGame, views: FightViews) -> Panel:
    """Nobody has a turn to take."""
    fight = Fight.need(game)
    rest = tally_card(game, whole_fight_rows(game, views))
    if not fight.foes:
        adding = replace(adding_foes(game), name="Add the first foes")
        return Panel(main_card("The foes", "None yet", "more can come later", adding), rest, "Add the foes.")
    if not fight.enemies:
        hint = "More foes can join from the top of the page. If none do, the fight is over."
        return _ending_panel(views, "No foe is left", hint, rest)
    if not heroes_fighting(game):
        hint = "Every hero has fallen or fled, so the foes hold the field."
        return _ending_panel(views, "No hero fights on", hint, rest)
    onwards = next_round(game)
    button = replace(onwards, name=f"Go on: {onwards.label}", icon="sword-cross")
    pairing = "free foes then pair off"
    if not fight.round:
        main = main_card("The onset", "No more volleys", pairing, button)
        return Panel(main, rest, "Drag the heroes to their stances, and close.")
    main = main_card(f"Round {fight.round}", "All have acted", pairing, button)
    return Panel(main, rest, "All have acted. Change stances once the next round has begun.")


def _ending_panel(views: FightViews, told: str, hint: str, rest: Card) -> Panel:
    # Not where the red button was, or one click too many would end the fight.
    ending = doing("End the fight", views.ending, name="Go on: End the fight", is_wide=True)
    return Panel(main_card("The fight", told, "", None, note(hint), (Divider(),), (ending,)), rest, f"{told}.")


def _are_foes_rolled_by_hand(fight: Fight) -> bool:
    """Once one has attacked with real dice, the next is put forward for them too."""
    throws = (beat.throw for beat in reversed(fight.log) if beat.throw)
    return next((each.typed for each in throws if each.pool.who in fight.foes and each.pool.hero), False)


def _turn_panel(game: FightGame, views: FightViews, options: PanelOptions) -> Panel:
    fight = Fight.need(game)
    heroes = heroes_fighting(game)
    if not (fight.enemies and heroes):
        return _lull_panel(game, views)
    if not fight.first:
        skill = fight.tactics().initiative_skill(game)
        return _hero_panel(game, views, max(heroes, key=lambda hero: rank_of(game.tables, hero, skill)), options)
    side = turns.side_due(game)
    if side == "company":
        return _hero_panel(game, views, turns.heroes_due(game)[0], options)
    if side == "foes" and (due := turns.next_foe(game)):
        # A turn that is under way has stopped here, for a player's word on this attack.
        is_stopped = fight.pressing == "turn" and isinstance(due.action, melee.FoeAttacking)
        if is_stopped or _are_foes_rolled_by_hand(fight):
            return _foe_panel(game, views, due.foe, options)
        return _foes_turn_panel(game, views, due.foe)
    return _lull_panel(game, views)


def panel_of(game: FightGame, views: FightViews, options: PanelOptions) -> Panel:
    fight = Fight.need(game)
    if throw := game.company.play.waiting_throw():
        return _unsettled_panel(game, views, throw)
    if fight.blows:
        return _blow_panel(game, views, fight.blows[0], options)
    chosen = chosen_actor(options).key
    if chosen in fight.fighters:
        return _hero_panel(game, views, game.hero(chosen), options)
    if chosen in fight.foes and not fight.foes[chosen].out:
        return _foe_panel(game, views, fight.foes[chosen], options)
    options = {key: each for key, each in options.items() if key != ACTOR.key}
    if what := turns.call_due(game):
        return roll_call_panel(game, views, what, options)
    return _turn_panel(game, views, options)
