"""A meeting of the players: Courage, the Fellowship pool, traits and chapters."""

from typing import Literal

from tor_desktop.editions.first import figures, traits
from tor_desktop.editions.first.actions.advancement import earn_experience
from tor_desktop.editions.first.actions.health import gain_shadow
from tor_desktop.editions.first.powers import usable_traits
from tor_desktop.editions.first.state import COURAGE, TRACKED_POOL, TRAIT_ONCE, FirstGame, Hero
from tor_desktop.rules.action import Action, HeroAction
from tor_desktop.rules.adventurers.awards import close_the_session, each_of
from tor_desktop.rules.adventurers.hero_builder import by_name
from tor_desktop.rules.adventurers.interview import drawn
from tor_desktop.rules.adventurers.pool import draw_hope, pool
from tor_desktop.rules.corrections import correct
from tor_desktop.rules.lands.records import lore_topics
from tor_desktop.rules.names import find_key
from tor_desktop.rules.phases import funds
from tor_desktop.rules.play.skirmish import end_skirmish
from tor_desktop.rules.record import Count, Label, Name, Names, Positive, Remark
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import counted, listed, sum_of


class BeginSitting(Action, tag="begin-sitting"):
    """Begin a meeting of the players. Of the `heroes` who came, those with less Experience take Courage."""

    heroes: Names | None = None

    def apply(self, game: FirstGame) -> None:
        heroes = game.chosen_heroes(None, self.heroes)
        game.require(not game.company.in_sitting, Kind.WRONG_TIME, "A session is under way; end it first.")
        game.change_company(in_sitting=True, absent=tuple(hero.id for hero in game.heroes if hero not in heroes))
        game.say(f"Session {game.company.sittings + 1} began.")
        highest = max(hero.total_experience for hero in (*game.heroes, *heroes))
        if game.uses(COURAGE):
            for hero in heroes:
                courage = min(hero.heart, (highest - hero.total_experience) // game.tables.courage.experience_gap)
                game.change(hero, courage=courage, courage_traded=())
                if courage:
                    gap = f"{hero.total_experience} Experience against {highest}"
                    game.say(f"{hero.name} took {courage} Courage, with {gap}.", hero)


class SpendCourage(HeroAction, tag="spend-courage"):
    """Spend 1 Courage in place of Hope; or trade it, once each in a session, for Experience or advancement."""

    on: Literal["hope", "experience", "advancement"]

    module = COURAGE

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        rules = game.tables.courage
        again = f"{hero.name} has traded Courage for {self.on} in this session, and it is allowed once."
        game.require(self.on not in hero.courage_traded, Kind.ALREADY_DONE, again)
        game.require(hero.courage, Kind.CANNOT_AFFORD, f"{hero.name} has no Courage.")
        traded = hero.courage_traded + (() if self.on == "hope" else (self.on,))
        left = game.change(hero, courage=max(0, hero.courage - 1), courage_traded=traded).courage
        use = "in place of Hope"
        if self.on == "experience":
            earn_experience(game, hero, rules.experience)
            use = f"for {sum_of(rules.experience, 'experience')}"
        elif self.on == "advancement":
            funds.earn(game, hero, "advancement_points", rules.advancement_points)
            use = f"for {sum_of(rules.advancement_points, 'advancement_points')}"
        game.say(f"{hero.name} spent 1 Courage {use}, and has {left}.", hero)


def attending(game: FirstGame) -> list[Hero]:
    return [hero for hero in game.heroes if hero.id not in game.company.absent]


class EndSitting(Action, tag="end-sitting"):
    """End a meeting: unspent Courage is lost, unless `trade_courage` first trades what it can.

    The `heroes` who came, those it began with unless named, get any `experience`, and with `focus_hope` the Hope
    for a focus who came to no harm.
    """

    heroes: Names | None = None
    experience: Count = 0
    focus_hope: bool = False
    trade_courage: bool = False
    reason: Remark = ""
    title: Label = ""

    notable = True
    is_income = True
    amendable = ("experience",)

    def apply(self, game: FirstGame) -> None:
        heroes = attending(game) if self.heroes is None else game.chosen_heroes(None, self.heroes)
        rules = game.tables.sitting
        game.change_company(in_sitting=False, absent=(), just_refreshed=False)
        earned = f". {each_of(heroes)} got {sum_of(self.experience, 'experience')}" if self.experience else ""
        close_the_session(game, heroes, {"experience": self.experience}, earned, reason=self.reason, title=self.title)
        for hero in [game.hero(each.id) for each in heroes]:
            earn_experience(game, hero, self.experience)
            if self.trade_courage and game.uses(COURAGE):
                _trade_courage(game, hero.id)
            safe = [key for key in hero.focus if not game.hero(key).harmed_this_sitting] if self.focus_hope else []
            gain = len(safe) * (rules.focus_hope + traits.total_granted(game.tables, hero, lambda e: e.focus_hope))
            game.hooks.regain_hope(game, hero, gain)
            if (hope := game.hero(hero.id).hope) != hero.hope:
                game.say(f"{hero.name}'s focus came to no harm: Hope {hero.hope} → {hope}.", hero)
        for hero in game.heroes:
            end_skirmish(game, hero)
            if hero.courage:
                game.say(f"{hero.name}'s {hero.courage} unspent Courage is lost.", hero)
            game.change(hero, courage=0, courage_traded=(), harmed_this_sitting=False)
        if not game.uses(TRACKED_POOL) and game.company.fellowship_spent:
            RefreshFellowship().apply(game)


def needs_approval(game: FirstGame, hero: Hero) -> bool:
    return not game.uses(TRACKED_POOL) or hero.fellowship_drawn > 0


def _may_draw(game: FirstGame, hero: Hero) -> bool:
    return not traits.granted(game.tables, hero, lambda e: e.no_fellowship_hope)


class DrawFellowship(HeroAction, tag="draw-fellowship"):
    """One point from the pool gives 1 Hope. Where approval is needed and not `approved`, it costs Shadow."""

    approved: bool = True

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        game.require(_may_draw(game, hero), Kind.NOT_ALLOWED, f"{hero.name}'s folk draw no Hope from the Fellowship.")
        draw_hope(game, hero)
        drawn = game.change(hero, fellowship_drawn=hero.fellowship_drawn + 1)
        if needs_approval(game, hero) and not self.approved:
            gain_shadow(
                game, drawn, game.tables.sitting.shadow_for_taking_fellowship, "it was against the company's wishes"
            )


class RefreshFellowship(Action, tag="refresh-fellowship"):
    """Refill the pool. If it is tracked, unused points give Hope; `lucky` names who gets those too few for all."""

    lucky: Names = ()

    def apply(self, game: FirstGame) -> None:
        unused = pool(game) if game.uses(TRACKED_POOL) else 0
        repeated = unused and game.company.just_refreshed and not game.company.fellowship_spent
        game.require(
            not repeated, Kind.ALREADY_DONE, "The pool has just been refreshed, and nothing has been drawn since."
        )
        game.change_company(fellowship_spent=0, just_refreshed=True)
        game.say(f"The Fellowship pool is full, at {pool(game)}.")
        before = game.heroes
        while unused and (wanting := [hero for hero in game.heroes if self._wants_hope(game, hero)]):
            for hero in wanting if unused >= len(wanting) else self._by_lot(game, wanting, unused):
                game.hooks.regain_hope(game, hero, 1)
            unused = max(0, unused - len(wanting))
        for hero in before:
            if (hope := game.change(hero, fellowship_drawn=0).hope) != hero.hope:
                game.say(f"{hero.name} drew none of it, and gains from what was left: Hope {hero.hope} → {hope}.", hero)

    def _wants_hope(self, game: FirstGame, hero: Hero) -> bool:
        return (
            not hero.fellowship_drawn
            and hero.hope < figures.max_hope(game.tables, hero).total
            and _may_draw(game, hero)
        )

    def _by_lot(self, game: FirstGame, wanting: list[Hero], count: int) -> list[Hero]:
        among = listed(hero.name for hero in wanting)
        if self.lucky:
            lucky = game.chosen_heroes(None, self.lucky)
            if len(lucky) != count or any(hero not in wanting for hero in lucky):
                raise Refusal(f"“lucky” must name {count} of {among}.")
            return lucky
        dice = game.dice_for_choosing()
        game.say(f"The last {counted(count, 'point')} cannot go to all of {among}, so dice decide.")
        return drawn(dice, wanting, count) if dice else []


class InvokeTrait(HeroAction, tag="invoke-trait"):
    """Use a trait to succeed without a roll, at a task of that `tn`."""

    trait: Name
    tn: Positive | None = None

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        rules = game.tables.traits
        trait = find_key(self.trait, by_name(usable_traits(game, hero)), f"trait of {hero.name}'s")
        tn = self.tn or game.tables.usual_tn
        if rules.highest_automatic_tn is not None and tn > rules.highest_automatic_tn:
            game.say(
                f"{hero.name} invoked {trait}: TN {tn} is above the ceiling, and falls to {tn - rules.eases_by}.",
                hero,
            )
            return
        if game.uses(TRAIT_ONCE):
            used = f"{hero.name} has had a success from {trait} in this chapter."
            game.require(trait not in hero.used_traits, Kind.ALREADY_DONE, used)
            game.change(hero, used_traits=tuple(dict.fromkeys((*hero.used_traits, trait))))
        game.say(f"{hero.name} invoked {trait}, and succeeded without a roll.", hero)


class NewChapter(Action, tag="new-chapter"):
    """Begin a new chapter of the adventure: every trait can give its success again."""

    module = TRAIT_ONCE

    def apply(self, game: FirstGame) -> None:
        for hero in game.heroes:
            game.change(hero, used_traits=())
        game.change_company(chapter=game.company.chapter + 1, just_refreshed=False)
        game.say(f"Chapter {game.company.chapter} began, and every trait is fresh.")


class SetCompany(Action, tag="set-company"):
    """Correct the company's lists of patrons and sanctuaries."""

    patrons: Names | None = None
    sanctuaries: Names | None = None
    is_correction = True

    def apply(self, game: FirstGame) -> None:
        fields, changes = correct(game.company, self, ("patrons", "sanctuaries"))
        if changes:
            named = [name for field in fields for each in (game.company, self) for name in getattr(each, field)]
            game.change_company(**fields)
            game.say(f"The company: {'; '.join(changes)}.", topics=lore_topics(*named))


def _trade_courage(game: FirstGame, key: str) -> None:
    """A point for experience and a point for advancement, as far as the hero has them and has not traded already."""
    for trade in (SpendCourage(hero=key, on="experience"), SpendCourage(hero=key, on="advancement")):
        hero = game.hero(key)
        if hero.courage and trade.on not in hero.courage_traded:
            trade.apply(game)
