"""Taking a hero out of the campaign, as one who should never have been in it."""

from typing import Any

from msgspec import json
from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.company.members import find_new_keepers, lose_focus_on
from tor_desktop.rules.game import BaseGame, of_adventurers
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.holdings.shares import is_an_outsider, outsider, owners_of, with_owners_renamed, with_shares
from tor_desktop.rules.phases.parts import latest_phase
from tor_desktop.rules.play.prepared_names import change_prepared, with_heroes_as
from tor_desktop.rules.play.scene import scenes_under_way
from tor_desktop.rules.record import Name, Remark
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import COMPANY, Adventurer, Campaign, Hero
from tor_desktop.rules.words import because, listed, stopped, sum_of


def _refers_to(record: object, hero: Hero) -> bool:
    return json.encode(hero.id) in json.encode(record)


def refers_to_a_removed_hero(state: Campaign[Any, Any]) -> bool:
    keys = {holding.hero for holding in state.holdings.values()}
    owners = {owner for holding in state.holdings.values() for owner in holding.shares}
    keys |= {owner for owner in owners - {COMPANY} if not is_an_outsider(owner)}
    keys |= {end.hero for end in state.loose_ends.values() if end.hero}
    keys |= {reminder.hero for reminder in state.company.reminders if reminder.hero}
    keys |= {key for hero in state.heroes.values() if isinstance(hero, Adventurer) for key in hero.focus}
    return not keys <= state.heroes.keys()


def _is_left_to_nobody(holding: Holding, hero: Hero) -> bool:
    return all(owner == hero.id or is_an_outsider(owner) for owner in owners_of(holding))


class RemoveHero(Action, tag="remove-hero"):
    """Remove a hero who was imported or made by mistake, with all that is their own. The chronicle keeps its lines."""

    hero: Name
    reason: Remark = ""

    notable = True
    destroys = True

    def apply(self, game: BaseGame) -> None:
        hero = game.hero(self.hero)
        _require_out_of_play(game, hero)
        _require_quits(game, hero)
        own = [each for each in game.state.holdings.values() if _is_left_to_nobody(each, hero)]
        lost = [each.name for each in own if not each.destroyed]
        if isinstance(hero, Adventurer) and hero.treasure:
            lost.append(sum_of(hero.treasure, "treasure"))
        along = f", along with {listed(lost)}" if lost else ""
        game.say(f"{hero.name} was removed from the campaign{along}{because(self.reason)}", hero)
        for holding in own:
            game.remove(holding)
        game.remove(hero)
        _hand_on_company_holdings(game, hero)
        lose_focus_on(game, hero)
        game.hooks.forget(game, hero)
        _hand_on_loose_ends(game, hero)
        _strike_from_records(game, hero)


def _require_out_of_play(game: BaseGame, hero: Hero) -> None:
    if waiting := game.company.play.unsettled():
        game.impossible(Kind.PENDING, waiting)
    if (call := game.company.play.called) and hero.id in call.heroes:
        game.impossible(Kind.PENDING, f"{hero.name} has a line in the company's roll; put that away first.")
    for scene in scenes_under_way(game):
        if _refers_to(scene, hero):
            game.impossible(Kind.PENDING, f"{scene.title} is under way, and {hero.name} is in it; end it first.")


def _require_quits(game: BaseGame, hero: Hero) -> None:
    """What they were given would be lost with them, and what they gave would have come from nowhere."""
    dealings = game.dealings_of(hero.id)
    causes = [f"{hero.name} has had {each.what} from {each.other}." for each in dealings if each.was_received]
    causes += [f"{each.other} has had {each.what} from {hero.name}." for each in dealings if not each.was_received]
    advice = "Hand that back or revert its step, and then remove the hero."
    game.require(not causes, Kind.PENDING, " ".join((*causes, advice)))


def _hand_on_company_holdings(game: BaseGame, hero: Hero) -> None:
    if isinstance(hero, Adventurer):
        find_new_keepers(of_adventurers(game), hero)
    for holding in list(game.state.holdings.values()):
        without = with_shares(holding, holding.shares | {hero.id: 0}) if hero.id in holding.shares else holding
        game.put(with_owners_renamed(without, lambda owner: outsider(hero.name) if owner == hero.id else owner))
    # Those that are not rolled for, such as a ruin, still need someone's name on them.
    for holding in [each for each in game.state.holdings.values() if each.hero == hero.id]:
        if keeper := next(iter(game.heroes or game.state.heroes.values()), None):
            game.change(holding, hero=keeper.id)
        elif holding.destroyed:
            game.remove(holding)
        else:
            why = f"{hero.name} keeps {holding.name} for the company, and no other hero could. Add one first."
            game.impossible(Kind.NOT_ALLOWED, why)


def _hand_on_loose_ends(game: BaseGame, hero: Hero) -> None:
    for end in list(game.state.loose_ends.values()):
        if end.holding and end.holding not in game.state.holdings:
            game.change(end, holding="")
        if end.hero == hero.id:
            game.change(end, hero="")
            if not end.resolved_in:
                told = f"{hero.name}'s loose end stays open, and is the company's now: {stopped(end.name)}"
                game.say(told, secret=end.secret, topics=(end.topic(),))


def _strike_from_records(game: BaseGame, hero: Hero) -> None:
    company = game.company
    game.change_company(
        reminders=tuple(each for each in company.reminders if each.hero != hero.id),
        forced={key: fields for key, fields in company.forced.items() if key != hero.id},
        waivers=tuple(each for each in company.waivers if each.owner != hero.id),
    )
    change_prepared(game, lambda each: with_heroes_as(each, lambda key: "" if key == hero.id else key))
    # Beside its scenes, play has the latest dice and lists of what is still due to heroes.
    for field in company.play.__struct_fields__:
        value = getattr(company.play, field)
        if isinstance(value, tuple):
            game.change_play(**{field: tuple(each for each in value if not _refers_to(each, hero))})
    game.change_play(skirmishes={key: each for key, each in company.play.skirmishes.items() if key != hero.id})
    if _refers_to(company.play.latest, hero):
        game.change_play(latest=replace(company.play.latest, throws=(), sentences=(), secrets=()))
    if phase := latest_phase(game):
        game.change(phase, parts={key: part for key, part in phase.parts.items() if key != hero.id})
