"""Beginning and ending a phase, and each hero's standing in it."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.adventurers.interview import Answers
from tor_desktop.rules.company.calendar import pass_the_phase
from tor_desktop.rules.company.reminders import review_reminders
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings.status import blockers, holdings_kept_by, is_trouble_due
from tor_desktop.rules.lands.gazetteer import remember_at, spelt_as_known
from tor_desktop.rules.lands.records import lore_topics
from tor_desktop.rules.phases import parts
from tor_desktop.rules.play.scene import scenes_under_way
from tor_desktop.rules.play.skirmish import end_skirmish
from tor_desktop.rules.powers.periods import end_period
from tor_desktop.rules.powers.using import set_off
from tor_desktop.rules.record import Label, Name
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Adventurer, Phase
from tor_desktop.rules.words import counted, listed


def require_nothing_under_way(game: SharedGame) -> None:
    """A phase that is overruled is ended now; a journey or fight that is overruled is left under way."""
    for scene in scenes_under_way(game):
        game.require(not scene.only_on_adventures, Kind.PENDING, f"{scene.title} is still under way; end it first.")
    if current := parts.open_phase(game):
        game.require(False, Kind.WRONG_TIME, f"{parts.phase_name(game, current)} is still open; end it first.")
        EndPhase().apply(game)
    for hero in parts.late_heroes(game):
        game.require(False, Kind.PENDING, f"{hero.name}'s part of the last phase is still open; finish it first.")
        FinishLate(hero=hero.id).apply(game)


Days = Annotated[int, Meta(ge=0, le=366)]


class BeginPhase(Action, tag="begin-phase"):
    """Begin a Fellowship phase, or the one that ends the year. Applies what a phase gives each hero.

    It lasts so many `days`, or else those of its `duration`.
    """

    years_end: bool = False
    place: Label = ""
    duration: Label = ""
    days: Days = 0

    precedes_rolls = True

    def opens_years_end(self) -> bool:
        return self.years_end

    def apply(self, game: SharedGame) -> None:
        require_nothing_under_way(game)
        phase = Phase(
            id=game.new_id(),
            number=parts.phases_begun(game) + 1,
            year=game.company.year,
            years_end=self.years_end,
            place=spelt_as_known(self.place, game.state.places),
            duration=self.duration or (game.tables.phases.years_end_duration if self.years_end else ""),
            days=self.days,
        )
        game.put(phase)
        name = parts.phase_name(game, phase)
        title = f"{name} of {phase.year}" if self.years_end else f"A {name}"
        game.say(f"{title} began{f' at {phase.place}' if phase.place else ''}.", topics=lore_topics(phase.place))
        game.change_company(place=phase.place or game.company.place)
        review_reminders(game, years_end=phase.years_end)
        for hero in game.heroes:
            end_skirmish(game, hero)
            parts.join_open_phase(game, hero)
            set_off(game, hero, "phase")
            for holding in holdings_kept_by(game, hero):
                if is_trouble_due(game, holding):
                    game.say(f"{holding.name} is troubled: {hero.name} must tend it, or it must be settled.", hero)
        end_period(game, "adventure")


class DescribePhase(Action, tag="describe-phase"):
    """Change where the open phase is spent, or how long it lasts."""

    place: Label | None = None
    duration: Label | None = None
    days: Days | None = None
    is_correction = True

    def apply(self, game: SharedGame) -> None:
        phase = parts.need_open_phase(game)
        place = self.place and spelt_as_known(self.place, game.state.places)
        if place is not None and place != phase.place:
            game.change(phase, place=place)
            game.change_company(place=place)
            game.say(f"The phase is spent at {place or 'no named place'}.", topics=lore_topics(place))
        if self.duration not in (None, phase.duration):
            game.change(phase, duration=self.duration)
            game.say(f"The phase's length: {self.duration or 'not set'}.")
        if self.days not in (None, phase.days):
            phase = game.change(phase, days=self.days)
            game.say(f"The phase lasts {counted(parts.days_of(game, phase), 'day')}.")


class EndPhase(Action, tag="end-phase"):
    """End the open phase, whose days are nights of rest. At the year's end debts fall due and everyone ages."""

    def apply(self, game: SharedGame) -> None:
        phase = parts.need_open_phase(game)
        waiting = [hero for hero in game.heroes if phase.parts[hero.id].held_open]
        present = [hero for hero in game.heroes if not phase.parts[hero.id].held_open]
        _require_nothing_pending(game, present, "The year cannot end" if phase.years_end else "The phase cannot end")
        name = parts.phase_name(game, phase)
        if phase.years_end:
            game.say(f"{name} ended. It is now {phase.year + 1}, and every hero is a year older.")
        else:
            game.say(f"The {name} ended.")
        for hero in waiting:
            game.say(f"{hero.name}'s part stays open.", hero)
        for hero in game.heroes:
            _mend(game, hero, phase)
        pass_the_phase(game, phase)
        _remember_the_stay(game, phase)
        if phase.years_end:
            turn_the_year(game, present)
        game.hooks.close_phase(game)
        closed = {
            key: replace(part, closing=parts.balances(game, game.state.heroes[key]))
            for key, part in game.state.phases[phase.id].parts.items()
        }
        game.change(phase, is_open=False, parts=closed)

    def overtakes(self, other: Action) -> bool:
        return not isinstance(other, Answers)


def _remember_the_stay(game: SharedGame, phase: Phase) -> None:
    name = parts.phase_name(game, phase)
    remember_at(game, phase.place, name, phase.year)
    for key, part in phase.parts.items():
        remember_at(game, part.place, f"{game.hero(key).name}'s {name}", phase.year)


def _mend(game: SharedGame, hero: Adventurer, phase: Phase) -> None:
    """A late player's hero rests with the others, and not when the player gets round to it."""
    nights = parts.days_of(game, phase) - phase.parts[hero.id].nights
    if phase.years_end:
        game.hooks.rest_for_months(game, hero)
    elif nights > 0:
        game.hooks.rest_in_shelter(game, hero, nights)


def turn_the_year(game: SharedGame, present: list[Adventurer]) -> None:
    for hero in present:
        game.hooks.close_year(game, hero)
    for hero in game.heroes:
        game.change(hero, age=hero.age and hero.age + 1)  # An age that was never given stays so.
    game.change_company(year=game.company.year + 1)
    end_period(game, "year")


def _require_nothing_pending(game: SharedGame, heroes: list[Adventurer], outcome: str) -> None:
    pending = [blocker.text for hero in heroes for blocker in blockers(game, hero)]
    game.require(not pending, Kind.PENDING, f"{outcome} yet: {listed(pending)}.")


class HoldOpen(Action, tag="hold-open"):
    """Let the phase end without a late player, who finishes their part afterwards. `held = false` takes it back."""

    hero: Name
    held: bool = True

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        parts.need_open_phase(game)
        if parts.need_phase_of(game, hero).parts[hero.id].held_open == self.held:
            game.impossible(Kind.ALREADY_DONE, f"{hero.name}'s part is {'already' if self.held else 'not'} held open.")
        parts.change_part(game, hero, held_open=self.held)
        game.say(f"{hero.name}'s part is {'held open for later' if self.held else 'no longer held open'}.", hero)


class FinishLate(Action, tag="finish-late"):
    """Close a part that was held open. What waited for it, such as winter feed, happens now."""

    hero: Name

    usual_authority = Authority.CHOICE

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        if hero not in parts.late_heroes(game):
            game.impossible(Kind.WRONG_TIME, f"{hero.name} has no part of an ended phase to finish.")
        _require_nothing_pending(game, [hero], f"{hero.name} cannot finish")
        phase = parts.need_phase_of(game, hero)
        game.say(f"{hero.name} finished their part of the {parts.phase_name(game, phase)} of {phase.year}.", hero)
        if phase.years_end:
            game.hooks.close_year(game, hero)
        parts.change_part(game, hero, held_open=False)

    def overtakes(self, other: Action) -> bool:
        return getattr(other, "hero", None) == self.hero


class SitOut(Action, tag="sit-out"):
    """A hero makes no choices in this phase; recovery, upkeep and ageing still happen. `out = false` takes it back."""

    hero: Name
    out: bool = True

    usual_authority = Authority.CHOICE

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        parts.change_part(game, hero, sits_out=self.out)
        game.say(f"{hero.name} {'sits this phase out' if self.out else 'takes part in the phase'}.", hero)


class PassStep(Action, tag="pass-step"):
    """Tell the board that a hero wants nothing from a step of the phase. It stays open to them."""

    hero: Name
    step: parts.ChoosingStep

    usual_authority = Authority.CHOICE

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        passed = parts.need_phase_of(game, hero).parts[hero.id].passed
        if self.step not in passed:
            parts.change_part(game, hero, passed=(*passed, self.step))
            game.say(f"{hero.name} {PASSING[self.step]}.", hero)


PASSING = {
    parts.ADVANCEMENT: "saves their points",
    parts.SPEND: "keeps their Treasure",
    parts.UNDERTAKING: "takes no undertaking",
}
