"""Hope and Shadow in play."""

from tor_desktop.editions.second import figures
from tor_desktop.editions.second.actions.company import hunt_warning, is_revealed
from tor_desktop.editions.second.state import CORRUPTION, Hero, SecondGame
from tor_desktop.rules.action import HeroAction
from tor_desktop.rules.adventurers.condition import go_mad, news_of, spend_hope
from tor_desktop.rules.phases.parts import open_phase
from tor_desktop.rules.record import Count, Positive, Remark
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.words import because


class SpendHope(HeroAction, tag="spend-hope"):
    """Spend Hope on a roll or a virtue. By the house rules it costs double during a phase."""

    amount: Positive = 1

    def apply(self, game: SecondGame) -> None:
        price = self.amount * game.hooks.hope_price(game)
        spend_hope(game, game.hero(self.hero), price, ", at the price of a phase" if price != self.amount else "")


def gain_shadow(game: SecondGame, hero: Hero, amount: int, reason: str, *, draws_the_eye: bool, scars: int = 0) -> None:
    room = max(0, figures.max_hope(game.tables, hero).total - figures.shadow_score(game.tables, hero).total)
    scars = min(scars, room)
    gained = min(amount, room - scars)
    game.change(hero, shadow=hero.shadow + gained, scars=hero.scars + scars)
    if (gained or scars) and game.uses(CORRUPTION):
        game.change_play(corruption_due=(*game.company.play.corruption_due, hero.id))
    warning = ""
    if draws_the_eye and gained and not open_phase(game):
        was_revealed = is_revealed(game)
        game.change_company(eye_gained=game.company.eye_gained + gained)
        warning = hunt_warning(game, was_revealed=was_revealed)
    what = f"{gained} Shadow{f' and {scars} as a scar' if scars else ''}"
    if gained < amount:
        what += ", all that they can bear"
    game.say(f"{hero.name} gained {what}{because(reason)}{news_of(game, hero)}", hero, gist=f"Gained {gained} Shadow")
    if warning:
        game.say(warning.strip(), secret=True)


def grieve_for(game: SecondGame, focus: Hero, what: str, *, in_combat: bool) -> None:
    amount = game.tables.recovery.shadow_for_a_harmed_focus
    for hero in game.heroes:
        if focus.id in hero.focus:
            gain_shadow(game, hero, amount, f"their focus {focus.name} {what}", draws_the_eye=not in_combat)


class GainShadow(HeroAction, tag="gain-shadow"):
    """Gain Shadow, less what a test `resisted` (1, and 1 an icon). Outside combat it raises Eye awareness too."""

    amount: Positive = 1
    resisted: Count = 0
    scars: Count = 0
    in_combat: bool = False
    reason: Remark = ""

    def apply(self, game: SecondGame) -> None:
        amount = max(0, self.amount - self.resisted)
        gain_shadow(game, game.hero(self.hero), amount, self.reason, draws_the_eye=not self.in_combat, scars=self.scars)


class HardenWill(HeroAction, tag="harden-will"):
    """Trade all Shadow points for one scar, while the Shadow score is still below maximum Hope."""

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        if not hero.shadow:
            game.impossible(Kind.NOT_ALLOWED, f"{hero.name} has no Shadow points to trade for a scar.")
        too_late = f"{hero.name}'s Shadow has reached maximum Hope; only a bout of madness brings it down."
        game.require(not figures.is_ill_favoured(game.tables, hero), Kind.NOT_ALLOWED, too_late)
        game.change(hero, shadow=0, scars=hero.scars + 1)
        game.say(f"{hero.name} hardened their will: {hero.shadow} Shadow became one scar.{news_of(game, hero)}", hero)


class BoutOfMadness(HeroAction, tag="bout-of-madness"):
    """At maximum Shadow: clear its points and take the path's next flaw. With all its flaws, the hero leaves play."""

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        tables = game.tables
        score = figures.shadow_score(tables, hero).total
        most = figures.max_hope(tables, hero).total
        game.require(score >= most, Kind.NOT_ALLOWED, f"Madness comes at {most} Shadow; {hero.name} has {score}.")
        grieve_for(game, hero, "went mad", in_combat=False)
        go_mad(game, hero, "Shadow is cleared", shadow=0)
