"""Where the company and its heroes are, and what that allows."""

from typing import Any

from tor_desktop.rules.action import Action, Authority, HeroAction
from tor_desktop.rules.game import BaseGame, SharedGame
from tor_desktop.rules.lands.folk import is_at_home, lives_at
from tor_desktop.rules.lands.gazetteer import spelt_as_known
from tor_desktop.rules.lands.records import lore_topics
from tor_desktop.rules.names import fold
from tor_desktop.rules.phases import parts
from tor_desktop.rules.record import Label, Name
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer, Campaign, Hero, Part
from tor_desktop.rules.words import listed


def place_of(game: BaseGame, hero: Hero) -> str:
    """Where they spend their phase, if that has been said."""
    phase = parts.phase_of(game, hero)
    if not phase or phase.parts[hero.id].is_apart:
        return ""
    return phase.parts[hero.id].place or phase.place


def _bound_deeds(part: Part) -> list[str]:
    return [deed.text for deed in part.deeds if deed.bound_to_place]


def tell_whereabouts(game: SharedGame, hero: Adventurer) -> None:
    part = parts.need_phase_of(game, hero).parts[hero.id]
    home = f"{'at' if part.at_home else 'away from'} home"
    game.say(
        f"{hero.name} spends the phase {f'at {part.place}, {home}' if part.place else home}.",
        hero,
        topics=lore_topics(part.place),
    )


def settle_who_is_at_home(game: SharedGame, before: Campaign[Any, Any]) -> None:
    """After any action that moves the open phase, or says who lives there. What has been built on stays."""
    phase = parts.open_phase(game)
    earlier = before.phases.get(phase.id) if phase else None
    if not (phase and earlier and (game.state.places or before.places)):
        return
    is_unmoved = phase.place == earlier.place and game.state.places is before.places
    then = game.with_state(before)
    for hero in game.heroes:
        part = phase.parts.get(hero.id)
        old = earlier.parts.get(hero.id)
        was = before.heroes.get(hero.id)
        if not (part and old and was) or part.is_apart or (is_unmoved and was.home == hero.home):
            continue
        at_home = is_at_home(game, hero, part.place or phase.place)
        has_changed = at_home != is_at_home(then, was, old.place or earlier.place)
        if has_changed and at_home != part.at_home and not _bound_deeds(part):
            parts.change_part(game, hero, at_home=at_home)
            tell_whereabouts(game, hero)


def _send(game: SharedGame, hero: Adventurer, place: str, *, at_home: bool, is_apart: bool = False) -> None:
    phase = parts.need_phase_of(game, hero)
    part = phase.parts[hero.id]
    old = place_of(game, hero)
    if at_home != part.at_home or (old and fold(old) != fold(place)) or (part.is_apart and not is_apart):
        bound = _bound_deeds(part)
        message = f"{hero.name} has taken {listed(bound)}, which depended on where the phase is spent."
        game.require(not bound, Kind.NOT_ALLOWED, message)
    own = "" if fold(place) == fold(phase.place) else place
    parts.change_part(game, hero, at_home=at_home, place=own, is_apart=is_apart)
    tell_whereabouts(game, hero)


def go_home(game: SharedGame, hero: Adventurer) -> None:
    """To their own home. With none, to where they or the company are among their folk, or else to no named place."""
    at_hand = (place_of(game, hero), parts.need_phase_of(game, hero).place)
    home = hero.home or next((place for place in at_hand if lives_at(game, hero.culture, place)), "")
    _send(game, hero, home, at_home=True, is_apart=not home)


class SetWhereabouts(Action, tag="set-whereabouts"):
    """Say whether a hero spends the phase at home, or at which `place`. An empty one is the company's.

    To be `at_home` where they are known not to be, they go home. One who has gone home and is not comes back.
    """

    hero: Name
    at_home: bool | None = None
    place: Label | None = None
    precedes_rolls = True
    usual_authority = Authority.CHOICE

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        if self.at_home is None and self.place is None:
            raise Refusal(f"Say at which place {hero.name} spends the phase, or whether it is at home.")
        phase = parts.need_phase_of(game, hero)
        part = phase.parts[hero.id]
        here = place_of(game, hero)
        has_gone_home = part.is_apart or bool(part.place and fold(part.place) == fold(hero.home))
        if self.place is not None:
            new = spelt_as_known(self.place, game.state.places) or phase.place
            _send(game, hero, new, at_home=is_at_home(game, hero, new) if self.at_home is None else self.at_home)
        elif not self.at_home:
            _send(game, hero, phase.place if has_gone_home else here, at_home=False)
        elif part.at_home or is_at_home(game, hero, here):
            _send(game, hero, here, at_home=True, is_apart=part.is_apart)
        else:
            go_home(game, hero)

    def authority(self) -> Authority:
        """To be at home in a named place, whoever lives there, is for the Loremaster to check."""
        return Authority.SHEET if self.at_home and self.place is not None else self.usual_authority


class SetHome(HeroAction, tag="set-home"):
    """Say at which `place` a hero has their home. They are at home there, and wherever their own folk live."""

    place: Label = ""

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        home = spelt_as_known(self.place, game.state.places)
        if home != hero.home:
            game.change(hero, home=home)
            game.say(f"{hero.name}'s home is {home or 'wherever their own folk live'}.", hero, topics=lore_topics(home))


class MoveCompany(Action, tag="move-company"):
    """Say at which `place` the company is. No time passes."""

    place: Label = ""

    def apply(self, game: SharedGame) -> None:
        place = spelt_as_known(self.place, game.state.places)
        if place != game.company.place:
            game.change_company(place=place)
            game.say(f"The company is now at {place or 'no named place'}.", topics=lore_topics(place))
