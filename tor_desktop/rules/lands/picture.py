"""Laying the map over a new picture."""

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.atlas import atlas_of, change_map
from tor_desktop.rules.refusal import Kind


def _fit_to_height(game: SharedGame, height: int) -> None:
    """No pin is left below the map's edge, where it could not be reached."""
    change_map(game, height=height)
    for place in list(game.state.places.values()):
        if place.pin and place.pin.y > height:
            game.change(place, pin=replace(place.pin, y=height))


class SetMapPicture(Action, tag="set-map-picture"):
    """It is no order: it comes only with a picture, which is stored beside it under that id."""

    picture: str
    height: int

    def apply(self, game: SharedGame) -> None:
        if self.picture == atlas_of(game.state).picture:
            game.impossible(Kind.ALREADY_DONE, "The map has that picture already.")
        # A new picture may have the Loremaster's own marks on it.
        change_map(game, picture=self.picture, players_see_picture=False)
        _fit_to_height(game, self.height)
        game.say("The map has a new picture.", secret=True)
