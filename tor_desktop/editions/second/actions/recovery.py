"""The recovery of a phase that waits on someone's word."""

from tor_desktop.editions.second import figures, traits
from tor_desktop.editions.second.automatic import DOUBLED_HOPE, is_where_hope_doubles, phase_hope
from tor_desktop.editions.second.state import Hero, SecondGame
from tor_desktop.editions.second.tables import Tables
from tor_desktop.rules.action import Action, Authority, HeroAction
from tor_desktop.rules.lands.whereabouts import place_of
from tor_desktop.rules.phases import parts
from tor_desktop.rules.record import Count
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Deed, Phase

SHADOW = "shadow"


def shadow_ruling(phase: Phase) -> Deed | None:
    return next((deed for deed in phase.deeds if deed.key == SHADOW), None)


def shadow_shed(tables: Tables, hero: Hero, amount: int, *, yule: bool) -> tuple[int, str]:
    """How much of the company's ruling this hero gets, and the trait that limits it."""
    shed = min(amount, hero.shadow)
    limited_by = ""
    for trait in traits.traits_of(tables, hero):
        most = 0 if trait.effects.sheds_shadow_only_at_yule and not yule else trait.effects.most_shadow_removed
        if most is not None and most < shed:
            shed = most
            limited_by = trait.name
    return shed, limited_by


class RemoveShadow(Action, tag="remove-shadow"):
    """The Loremaster's one ruling of a phase on how much Shadow the company sheds. Scars stay."""

    amount: Count

    def apply(self, game: SecondGame) -> None:
        phase = parts.open_phase(game)
        rulings = game.tables.recovery.shadow_rulings
        game.require(phase, Kind.WRONG_TIME, f"Shadow is removed in a {game.tables.phases.name}, and none is open.")
        earlier = shadow_ruling(phase) if phase else None
        game.require(not earlier, Kind.ALREADY_DONE, "The company's Shadow has been ruled on in this phase.")
        most = len(rulings) - 1
        game.require(
            self.amount <= most, Kind.NOT_ALLOWED, f"A phase removes at most {most} Shadow, not {self.amount}."
        )
        text = f"Up to {self.amount} Shadow removed" if self.amount else "No Shadow removed"
        parts.record_for_company(game, Deed(step=parts.RECOVERY, key=SHADOW, text=text))
        game.say(f"{text} from each hero.")
        for hero in game.heroes:
            shed, limited_by = shadow_shed(game.tables, hero, self.amount, yule=bool(phase and phase.years_end))
            if shed or limited_by:
                game.change(hero, shadow=hero.shadow - shed)
                text = f"Shadow {hero.shadow} → {hero.shadow - shed}"
                parts.record(game, hero, Deed(step=parts.RECOVERY, key=SHADOW, text=text, detail=limited_by))
                game.say(f"{hero.name}: {text}{f' ({limited_by})' if limited_by else ''}.", hero)


class DoubleRecovery(HeroAction, tag="double-recovery"):
    """With a virtue that allows it, regain the phase's Hope a second time: for 1 Shadow, or free in its own land."""

    usual_authority = Authority.CHOICE

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        tables = game.tables
        phase = parts.need_phase_of(game, hero)
        allowed = traits.granted(tables, hero, lambda e: e.doubles_hope_in)
        game.require(allowed, Kind.NOT_ALLOWED, f"{hero.name} has no virtue that doubles the Hope of a phase.")
        done = any(deed.key == DOUBLED_HOPE for deed in parts.deeds_of(game, hero, parts.RECOVERY))
        game.require(not done, Kind.ALREADY_DONE, f"{hero.name}'s Hope has been doubled in this phase.")
        most = figures.max_hope(tables, hero).total
        hope = min(most, hero.hope + phase_hope(tables, hero, yule=phase.years_end)[0])
        price = int(not is_where_hope_doubles(tables, hero, place_of(game, hero)) and hero.shadow + hero.scars < most)
        game.change(hero, hope=hope, shadow=hero.shadow + price)
        text = f"Hope {hero.hope} → {hope}"
        detail = "doubled, for 1 Shadow" if price else "doubled"
        parts.record(game, hero, Deed(step=parts.RECOVERY, key=DOUBLED_HOPE, text=text, detail=detail))
        game.say(f"{hero.name}: {text}, {detail}.", hero)
