"""The Fellowship pool, and Fellowship focus."""

from tor_desktop.rules.action import Action, Authority, HeroAction
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.phases.parts import open_phase
from tor_desktop.rules.record import Names, Positive, Remark
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import because, listed


def pool(game: SharedGame) -> int:
    return max(0, game.hooks.company_figures(game)["fellowship"].total - game.company.fellowship_spent)


def take_from_pool(game: SharedGame, amount: int) -> None:
    game.require(
        not (open_phase(game) and game.tables.phases.shut_the_pool),
        Kind.WRONG_TIME,
        f"The pool cannot be drawn on in a {game.tables.phases.name}.",
    )
    left = pool(game)
    game.require(amount <= left, Kind.CANNOT_AFFORD, f"That takes {amount} Fellowship; the pool has {left}.")
    game.change_company(fellowship_spent=game.company.fellowship_spent + min(amount, left))


class SpendFellowship(Action, tag="spend-fellowship"):
    """Spend from the pool on something other than Hope, such as the patron's advantage."""

    amount: Positive = 1
    reason: Remark = ""
    usual_authority = Authority.SHEET

    def apply(self, game: SharedGame) -> None:
        before = pool(game)
        take_from_pool(game, self.amount)
        game.say(f"The company spent Fellowship, {before} → {pool(game)}{because(self.reason)}")


def draw_hope(game: SharedGame, hero: Adventurer) -> None:
    take_from_pool(game, 1)
    full = hero.hope >= game.hooks.figures(game, hero)["max_hope"].total
    game.require(not full, Kind.NOT_ALLOWED, f"{hero.name}'s Hope is full, at {hero.hope}.")
    game.hooks.regain_hope(game, hero, 1)
    game.say(
        f"{hero.name} drew on the Fellowship: Hope {hero.hope} → {game.hero(hero.id).hope}, pool {pool(game)}.", hero
    )


class SetFocus(HeroAction, tag="set-focus"):
    """Name the companion, or with a virtue the companions, that a hero holds as Fellowship focus."""

    focus: Names = ()

    usual_authority = Authority.CHOICE

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        chosen = game.chosen_heroes(None, self.focus) if self.focus else []
        if hero in chosen:
            raise Refusal(f"{hero.name}'s focus must be someone else.")
        game.hooks.require_can_focus(game, hero, chosen)
        if (focus := tuple(other.id for other in chosen)) != hero.focus:
            game.change(hero, focus=focus)
            game.say(f"{hero.name}'s Fellowship focus is {listed(other.name for other in chosen) or 'nobody'}.", hero)


def require_few_enough(game: SharedGame, hero: Adventurer, chosen: int, most: int) -> None:
    game.require(chosen <= most, Kind.NOT_ALLOWED, f"{hero.name} can have {most} as Fellowship focus, not {chosen}.")
