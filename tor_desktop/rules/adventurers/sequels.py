"""What follows by itself from any action, in either edition."""

from typing import Any

from tor_desktop.rules.company.calendar import tell_of_the_date
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings.status import point_out_lost_station
from tor_desktop.rules.lands.secret_names import give_up_names_in_use, guard_secret_names, write_down_new_secrets
from tor_desktop.rules.lands.whereabouts import settle_who_is_at_home
from tor_desktop.rules.state import Campaign


def draw_sequels(game: SharedGame, before: Campaign[Any, Any]) -> None:
    write_down_new_secrets(game, before)
    guard_secret_names(game, before)
    give_up_names_in_use(game)
    settle_who_is_at_home(game, before)
    tell_of_the_date(game, before)
    point_out_lost_station(game, before)
