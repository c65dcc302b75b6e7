"""How the window is looking at heroes' sheets: in Play or in Edit, and with which options for the next roll."""

from functools import partial
from typing import Any

from tor_desktop.campaign.careers import career_of, happenings_of
from tor_desktop.campaign.secrecy import public_game
from tor_desktop.campaign.session import Session
from tor_desktop.rules.play.scene import scenes_in
from tor_desktop.rules.state import Campaign
from tor_desktop.sheet.forms import Field
from tor_desktop.sheet.pages import Page
from tor_desktop.sheet.quick import after_a_roll, owner_of, with_option
from tor_desktop.sheet.viewing import Viewing
from tor_desktop.views.players_view import seen_by_the_loremaster


class SheetViewer:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._hero = ""
        self.editing = False
        # Whether the Loremaster is looking at the sheets as their players will.
        self.sees_as_player = False
        # By hero.
        self._options: dict[str, dict[str, Field]] = {}

    @property
    def options(self) -> dict[str, Field]:
        return self._options.get(self._hero, {})

    def look_at(self, key: str) -> None:
        """Any other page ends Edit, so that a sheet is never found in it by surprise."""
        self.editing &= key == self._hero
        self._hero = key

    def set_option(self, option: Field) -> None:
        self._options[self._hero] = with_option(self.options, option)

    def use_up_options(self) -> None:
        self._options[self._hero] = after_a_roll(self.options)

    def clear_lines_of_those_who_rolled(self, before: Campaign[Any, Any]) -> None:
        latest = self._session.game.company.play.latest
        rolled = {throw.pool.hero for throw in latest.throws} if latest is not before.company.play.latest else set()
        self._options[self._hero] = {key: each for key, each in self.options.items() if owner_of(key) not in rolled}

    def clear_lines_of_what_is_over(self, before: Campaign[Any, Any]) -> None:
        """What was typed for one scene, or one company roll, is not for the next."""
        old, new = before.company.play, self._session.game.company.play
        is_a_new_call = new.called is not old.called and not (new.called and new.called.answers)
        if is_a_new_call or {each.kind for each in scenes_in(old)} - {each.kind for each in scenes_in(new)}:
            self._options[self._hero] = {key: each for key, each in self.options.items() if not owner_of(key)}

    def page(self, tab: str) -> Page:
        session = self._session
        viewing = Viewing(
            editing=self.editing,
            tab=tab,
            options=self.options,
            happenings=happenings_of(session.chronicle, self._hero),
            career=partial(career_of, session.chronicle, session.edition.id, self._hero),
            has_unsent_orders=session.has_unsent_orders,
        )
        game = public_game(session.game) if self.sees_as_player else session.game
        page = session.edition.hero_page(game, game.hero(self._hero), viewing)
        return seen_by_the_loremaster(page) if self.sees_as_player else page
