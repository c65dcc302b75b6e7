"""What a fight waits for next, and so what its panel holds."""

from collections.abc import Sequence
from dataclasses import replace as with_fields

from msgspec.structs import replace

from tor_desktop.rules.adventurers.belongings import DropItem
from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.rules.dice import whole_percent
from tor_desktop.rules.play import melee, turns, weapons
from tor_desktop.rules.play.bestiary import bestiary
from tor_desktop.rules.play.fight import Called, Fight, FightGame, Foe, heroes_fighting, name_of
from tor_desktop.rules.play.fight_actions import NextRound
from tor_desktop.rules.play.onset import AddFoes, Foes, ambush_skill
from tor_desktop.rules.play.pressing import FoesTurn, PassTurn
from tor_desktop.rules.play.records import Blow, Throw
from tor_desktop.rules.play.roll_calls import RollForAll
from tor_desktop.rules.play.rolling import chance_of, degree_name
from tor_desktop.rules.play.trials import outlook
from tor_desktop.rules.play.typed import example_for
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import capitalised, counted, dotted, listed
from tor_desktop.sheet.building import asking, card, name_text, note, saying
from tor_desktop.sheet.cells import Button, Chip, Column, Divider, Row, Text
from tor_desktop.sheet.commands import Ask, Quick, SetOption
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.sheet.quick import action_of, answered
from tor_desktop.sheet.viewing import Viewing
from tor_desktop.views.emblems import with_emblem
from tor_desktop.views.play.fight_board import ACTOR, Spotlight, choosing
from tor_desktop.views.play.fight_log import tally_card
from tor_desktop.views.play.fight_panel import (
    Options,
    Panel,
    about_rows,
    aimed_within_reach,
    choice_rows,
    link_rows,
    main_card,
    roll_in,
    roll_panel,
)
from tor_desktop.views.play.fight_views import FightViews, doing
from tor_desktop.views.play.options import option_box
from tor_desktop.views.play.rolls import against, among, choice, throw_field, toggle, tray_of

_CALLS: dict[Called, tuple[str, str]] = {
    "ambush": ("The ambush", "Everyone rolls for the ambush."),
    "advantage": ("Combat advantage", "Everyone who was not surprised rolls for bonus dice."),
    "dread": ("Dread", "A fell ability calls for a test."),
}
_CALL_COLUMNS = (Column("Hero", 2), Column("Rolls", 3), Column("Chance", 1), Column("", 0), Column("Real dice", 3))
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
    """It asks first, if foes would lose their attacks."""
    label = "Next round" if Fight.need(game).round else "Close quarters"
    action = NextRound(pair_off=True)
    if not (due := _foes_due(game)):
        return doing(label, action)
    warning = f"Still to attack: {listed(due)}. If you go on now, those attacks are lost."
    return Button(label, Ask(form(label, action, note=warning, verb="Skip their attacks")))


def _besides(game: FightGame, views: FightViews, *more: Button) -> list[Row]:
    return link_rows("The whole fight", [*more, *views.buttons(game), *views.waiting(game)])


def _unsettled_panel(game: FightGame, views: FightViews, throw: Throw) -> Panel:
    first, *others = views.waiting(game)
    rows = *about_rows(first), *choice_rows(others), (tray_of(throw),)
    small = dotted(throw.pool.what, against(throw))
    main = main_card(f"{throw.pool.who} decides", capitalised(degree_name(throw)), small, first, *rows)
    return Panel(main, tally_card(game), game.company.play.unsettled(), Spotlight(throw.pool.hero))


def _blow_panel(game: FightGame, views: FightViews, blow: Blow, options: Options) -> Panel:
    first, *others = views.blow_ways(game, blow)
    told = f"{name_of(game, blow.attacker)} hits {name_of(game, blow.target)}"
    if asked := roll_in(first):
        rows = [*choice_rows(others), *_besides(game, views)]
        panel = roll_panel(game, blow.target, asked, options, rows, f"{told} with a piercing blow.")
        return with_fields(panel, light=Spotlight(blow.target, blow.attacker))
    icons = f"{counted(blow.icons, 'icon')} to spend" if blow.icons else ""
    small = dotted(icons, "a piercing blow" if blow.pierces else "", _danger(game, blow))
    main = main_card(told, f"{blow.damage} damage", small, first, *choice_rows(others))
    rest = tally_card(game, _besides(game, views))
    return Panel(main, rest, f"{told}, and there is a choice to make.", Spotlight(blow.attacker, blow.target))


def _danger(game: FightGame, blow: Blow) -> str:
    fight = Fight.need(game)
    left = (fight.foes.get(blow.target) or game.hero(blow.target)).endurance
    return f"it leaves {max(0, left - blow.damage)} of {left}"


def _call_form(game: FightGame, what: Called) -> Form:
    heroes = list(map(game.hero, turns.due_for(game, what)))
    fields = [throw_field(f"rolls.{hero.id}", f"Dice of {hero.name}") for hero in heroes]
    fields += [toggle(f"hope.{hero.id}", f"Hope of {hero.name}") for hero in heroes]
    if what == "ambush" and Fight.need(game).tactics().any_ambush_skill:
        fields.append(choice("skill", "Skill", game.tables.skills, ambush_skill(game, heroes[0])))
    return replace(form(_CALLS[what][0], RollForAll(what=what), *fields), shows_options=True)


def _call_panel(game: FightGame, views: FightViews, what: Called, options: Options) -> Panel:
    asked = _call_form(game, what)
    filled = answered(asked, options)
    action = action_of(filled)
    assert isinstance(action, RollForAll)
    viewing = Viewing(options=options)
    hopeful = {key: spends for key, spends in action.hope.items() if game.hero(key).hope}
    rows: list[Row] = []
    due = replace(action, rolls={}, hope=hopeful).rolls_by_hero(game)
    for key, roll in due.items():
        hero = game.hero(key)
        pool, refusal = outlook(game, roll)
        told = f"{pool.what} {pool.size}d against TN {pool.target}" if pool else refusal
        hope = filled.fields[f"hope.{key}"]
        spending = SetOption(replace(hope, value=not hope.value))
        dice = asked.fields[f"rolls.{key}"]
        box = option_box(replace(dice, hint=f"Such as {example_for(pool)}, or success") if pool else dice, viewing)
        rows.append(
            (
                with_emblem(game.tables, hero, name_text(hero.name, "strong")),
                Text(told),
                Text(whole_percent(chance_of(pool)) if pool else "", "strong"),
                Chip(
                    f"Hope, of {hero.hope}",
                    hope.value,
                    saying(views.hope_offer),
                    spending if hero.hope or hope.value else None,
                    hope.label,
                ),
                replace(box, then=Quick(asked)) if key == list(due)[-1] else box,
            )
        )
    title, advice = _CALLS[what]
    skill = [(option_box(asked.fields["skill"], viewing),)] if "skill" in asked.fields else []
    button = Button("Roll for all", Quick(asked), icon="dice-multiple")
    main = main_card(title, f"{len(rows)} to roll", "the program rolls where no dice are typed", button, *skill)
    hints = [note(views.hope_offer), note("For any other option, click a hero and roll for them alone.")]
    return Panel(
        main, card("", [*hints, *_besides(game, views)]), advice, table=card(title, rows, columns=_CALL_COLUMNS)
    )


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
    options: Options,
    advice: str,
    remedies: Sequence[Button] = (),
) -> Panel:
    """The way that is chosen is rolled in the panel. Any other roll is one click away, and so is what takes no roll."""
    chosen = options[ACTOR.key].value[1] if ACTOR.key in options else ""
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
    besides = _besides(game, views, *([doing("Foes' turn", FoesTurn())] if turns.next_foe(game) else []))
    if asked:
        return roll_panel(game, key, asked, options, [*link_rows("Instead", others), *besides], advice)
    big, why = hindrance or ("No attack", "")
    main = main_card(name_of(game, key), big, "", others[0], *([note(why)] if why else []))
    return Panel(main, card("", [*link_rows("Instead", others[1:]), *besides]), advice, Spotlight(key))


def _hero_panel(game: FightGame, views: FightViews, hero: Adventurer, options: Options) -> Panel:
    takings = [
        doing(f"Take up {item.name}", DropItem(hero=hero.id, item=item.name, dropped=False))
        for item in weapons.dropped_weapons(game, hero)
    ]
    if Fight.need(game).first:
        advice = (f"{hero.name} is next. " if turns.has_a_turn(game, hero) else "") + _HERO_ADVICE
    else:
        advice = "One hero rolls for the initiative. Click another to change."
    return _ways_panel(game, views, hero.id, views.hero_ways(game, hero), options, advice, takings)


def _foe_panel(game: FightGame, views: FightViews, foe: Foe, options: Options) -> Panel:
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
    return Panel(main, tally_card(game, _besides(game, views)), advice)


def _lull_panel(game: FightGame, views: FightViews) -> Panel:
    """Nobody has a turn to take."""
    fight = Fight.need(game)
    rest = tally_card(game, _besides(game, views))
    if not fight.foes:
        adding = replace(adding_foes(game), name="Add the first foes")
        return Panel(main_card("The foes", "None yet", "more can come later", adding), rest, "Add the foes.")
    if not (fight.enemies and heroes_fighting(game)):
        told = "No hero fights on" if fight.enemies else "No foe is left"
        # Not where the red button was, or one click too many would end the fight.
        ending = doing("End the fight", views.ending, name="Go on: End the fight", is_wide=True)
        hint = note(
            "Every hero has fallen or fled, so the foes hold the field."
            if fight.enemies
            else "More foes can join from the top of the page. If none do, the fight is over."
        )
        return Panel(main_card("The fight", told, "", None, hint, (Divider(),), (ending,)), rest, f"{told}.")
    onwards = next_round(game)
    big = "All have acted" if fight.round else "No more volleys"
    button = replace(onwards, name=f"Go on: {onwards.label}", icon="sword-cross")
    main = main_card(f"Round {fight.round}" if fight.round else "The onset", big, "free foes then pair off", button)
    return Panel(
        main,
        rest,
        f"{big}. Change stances once the next round has begun."
        if fight.round
        else "Drag the heroes to their stances, and close.",
    )


def _are_foes_rolled_by_hand(fight: Fight) -> bool:
    """Once one has attacked with real dice, the next is put forward for them too."""
    throws = (beat.throw for beat in reversed(fight.log) if beat.throw)
    return next((each.typed for each in throws if each.pool.who in fight.foes and each.pool.hero), False)


def _turn_panel(game: FightGame, views: FightViews, options: Options) -> Panel:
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


def panel_of(game: FightGame, views: FightViews, options: Options) -> Panel:
    fight = Fight.need(game)
    if throw := game.company.play.waiting_throw():
        return _unsettled_panel(game, views, throw)
    if fight.blows:
        return _blow_panel(game, views, fight.blows[0], options)
    chosen = options[ACTOR.key].value[0] if ACTOR.key in options else ""
    if chosen in fight.fighters:
        return _hero_panel(game, views, game.hero(chosen), options)
    if chosen in fight.foes and not fight.foes[chosen].out:
        return _foe_panel(game, views, fight.foes[chosen], options)
    options = {key: each for key, each in options.items() if key != ACTOR.key}
    if what := turns.call_due(game):
        return _call_panel(game, views, what, options)
    return _turn_panel(game, views, options)
