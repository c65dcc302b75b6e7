"""Who is in the company."""

from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.company.purse import is_company
from tor_desktop.rules.game import BaseGame, SharedGame, of_adventurers
from tor_desktop.rules.holdings.shares import owners_of
from tor_desktop.rules.holdings.status import holdings_kept_by, score_shortage
from tor_desktop.rules.names import require_unused
from tor_desktop.rules.phases import parts
from tor_desktop.rules.record import Label, Name, Remark
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import COMPANY, MOST_HEROES, Adventurer, Hero, Status
from tor_desktop.rules.words import because


def require_hero_name(game: BaseGame, name: str, but: Hero | None = None) -> None:
    if is_company(name):
        raise Refusal(f"A hero cannot be called {name}: orders use that word for the company's purse.")
    require_unused(name, (hero for hero in game.state.heroes.values() if hero is not but), "hero")


def next_hero_number(game: BaseGame) -> int:
    if len(game.state.heroes) >= MOST_HEROES:
        raise Refusal(f"A campaign holds at most {MOST_HEROES} heroes.")
    return max((hero.number for hero in game.state.heroes.values()), default=0) + 1


class SetStatus(Action, tag="set-status"):
    """A hero retires, dies or comes back. Their sheet and history stay in the campaign."""

    hero: Name
    status: Status
    reason: Remark = ""

    notable = True
    usual_authority = Authority.GRANT
    destroys = True

    def apply(self, game: BaseGame) -> None:
        hero = game.hero(self.hero)
        if hero.status == self.status:
            game.impossible(Kind.ALREADY_DONE, f"{hero.name} is already {self.status}.")
        if parts.phase_of(game, hero):
            parts.change_part(game, hero, held_open=False)
        hero = game.change(hero, status=self.status)
        event = {"active": "returned to adventuring", "retired": "retired", "dead": "died"}[self.status]
        # It has its own kind even within another action, so that the annals find it.
        game.say(f"{hero.name} {event}{because(self.reason)}", hero, kind=self.order_name())
        if self.status == "active":
            parts.join_open_phase(game, hero)
        else:
            if isinstance(hero, Adventurer):
                find_new_keepers(of_adventurers(game), hero)
            if self.status == "dead":
                game.hooks.mourn(game, hero)
            lose_focus_on(game, hero)


class MoveHero(Action, tag="move-hero"):
    """Put a `hero` just `after` another wherever the heroes are listed, or with no other named, first."""

    hero: Name
    after: Label = ""

    def apply(self, game: BaseGame) -> None:
        hero = game.hero(self.hero)
        ahead = game.hero(self.after) if self.after else None
        if ahead is hero:
            raise Refusal(f"{hero.name} can only come after someone else.")
        order = [other for other in game.state.heroes.values() if other is not hero]
        order.insert(order.index(ahead) + 1 if ahead else 0, hero)
        place = f"after {ahead.name}" if ahead else "first"
        if order == list(game.state.heroes.values()):
            game.impossible(Kind.ALREADY_DONE, f"{hero.name} already comes {place}.")
        for number, each in enumerate(order, 1):
            if each.number != number:
                game.change(each, number=number)
        game.say(f"{hero.name} now comes {place} in the company.")


def lose_focus_on(game: BaseGame, leaver: Hero) -> None:
    is_removed = leaver.id not in game.state.heroes
    for other in game.state.heroes.values() if is_removed else game.heroes:
        if isinstance(other, Adventurer) and leaver.id in other.focus:
            game.change(other, focus=tuple(key for key in other.focus if key != leaver.id))
            game.say(f"{other.name} has lost their Fellowship focus.", other)


def find_new_keepers(game: SharedGame, leaver: Adventurer) -> None:
    """Holdings that others have a part in go on being rolled for, so someone must keep them."""
    for holding in holdings_kept_by(game, leaver):
        owners = [hero for hero in game.heroes if hero.id in holding.shares]
        if able := owners or (game.heroes if COMPANY in owners_of(holding) else []):
            scores = {hero.id: game.hooks.holding_score(game, hero, holding.homeland).total for hero in able}
            keeper = game.hero(max(scores, key=scores.__getitem__))
            shortage = score_shortage(game, game.change(holding, hero=keeper.id))
            whom = "its owners" if holding.shares else "the company"
            game.say(f"{keeper.name} now keeps {holding.name} for {whom}. {shortage}".strip(), keeper)
