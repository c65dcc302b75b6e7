"""Hexes, pins and routes."""

import random
from itertools import pairwise, product

import pytest

from tests.lands.company import ROLES, named, spot
from tor_desktop.rules.lands.atlas import atlas_of
from tor_desktop.rules.lands.hexes import Grid, Hex
from tor_desktop.rules.lands.records import Spot

GRID = Grid(100)


def beside(cell):
    """Each odd column lies half a hex lower."""
    column, row = cell
    rows = (row, row + 1) if column % 2 else (row - 1, row)
    return {(column, row - 1), (column, row + 1), *product((column - 1, column + 1), rows)}


def steps_from(start, most):
    steps = {start: 0}
    for step in range(1, most + 1):
        steps = {other: step for cell in steps for other in beside(cell)} | steps
    return steps


@pytest.mark.parametrize("start", [Hex(10, 10), Hex(11, 10)])
def test_a_route_goes_from_neighbour_to_neighbour_by_the_fewest_hexes(start):
    def middle(cell):
        x, y = GRID.middle(Hex(*cell))
        return Spot(x=round(x), y=round(y))

    for end, steps in steps_from(start, 9).items():
        way = [start, *GRID.entered([middle(start), middle(end)])]
        assert (len(way) - 1, way[-1]) == (steps, end)
        assert all(after in beside(before) for before, after in pairwise(way))


def test_a_point_lies_in_the_hex_whose_middle_is_nearest():
    chance = random.Random(3)
    middles = {(c, r): complex(c * 50 * 3**0.5, 100 * r + 50 * (c % 2)) for c, r in product(range(-1, 8), repeat=2)}
    for _ in range(300):
        point = complex(chance.uniform(0, 500), chance.uniform(0, 500))
        assert GRID.hex_at(point.real, point.imag) == min(middles, key=lambda cell: abs(middles[cell] - point))


def painted(table):
    return {key: set(terrains) for key, terrains in atlas_of(table.session.game.state).hexes.items()}


def test_ground_replaces_ground_roads_lie_over_it_and_open_wipes_all(second):
    second.do("paint-hexes", terrain="Woods", hexes=["1,1", "1,2", "1, 3"])
    second.do("paint-hexes", terrain="Road", hexes=["1,1", "1,2", "1,3"])
    second.do("paint-hexes", terrain="Hills", hexes=["1,2"])
    second.do("paint-hexes", terrain="Open", hexes=["1,3"])
    assert painted(second) == {"1,1": {"woods", "road"}, "1,2": {"hills", "road"}}


def middle_of(key, across):
    """On a map that is 6000 wide, as a point of the plane."""
    column, row = map(int, key.split(","))
    return complex(column * 3**0.5 / 2, row + column % 2 / 2) * 6000 / across


def paint_a_wood(table):
    wood = [f"{column},{row}" for column, row in steps_from((20, 12), 6)]
    table.do("paint-hexes", terrain="Woods", hexes=wood)
    return wood


@pytest.mark.parametrize("across", [30, 45, 90, 120])
def test_at_another_scale_the_land_stays_where_it_was(second, across):
    wood = paint_a_wood(second)
    second.do("edit-map", hexes_across=across)
    found = painted(second)
    assert len(found) == pytest.approx(len(wood) * (across / 60) ** 2, rel=0.2)
    # No point of a hex is further than this from its middle.
    corner = 100 / 3**0.5 + 0.01
    for key in found:
        assert min(abs(middle_of(key, across) - middle_of(old, 60)) for old in wood) <= corner
    assert set().union(*found.values()) == {"woods"}


@pytest.mark.parametrize("across", [30, 45, 90, 200])
def test_at_another_scale_a_road_has_no_gaps(second, across):
    second.do("paint-hexes", terrain="Road", hexes=[f"{column},10" for column in range(4, 21)])
    second.do("edit-map", hexes_across=across)
    left = {tuple(map(int, key.split(","))) for key in painted(second)}
    assert max(left)[0] - min(left)[0] == pytest.approx(16 * across / 60, abs=1)
    reached = {left.pop()}
    while further := left & set().union(*map(beside, reached)):
        reached, left = further, left - further
    assert left == set()


def test_a_scale_too_fine_for_what_is_painted_is_refused(second):
    second.do("paint-hexes", terrain="Woods", hexes=[f"{column},{row}" for column in range(60) for row in range(30)])
    assert "painted hexes" in second.refuse("bad-input", "edit-map", hexes_across=300)


def test_nothing_goes_off_the_map(second):
    for cell in ("900,1", "1,900", "-1,1", "here"):
        second.refuse("bad-input", "paint-hexes", terrain="Woods", hexes=["1,1", cell])
    second.refuse("bad-input", "add-place", name="Dale", at={"x": 1, "y": 9000})
    second.refuse("bad-input", "keep-route", name="South", via=[spot(1), spot(90)])


def test_a_pin_is_put_moved_and_taken_off(second):
    second.do("move-company", place="Dale")
    for at in (spot(3), spot(4), None):
        second.do("pin-place", place="Dale", at=at)
        assert named(second, "places")["Dale"]["at"] == at


def lay_out(table):
    """Four hexes from Dale to Erebor: open, woods, a road through woods, and mountains."""
    table.do("add-place", name="Dale", at=spot(10))
    table.do("add-place", name="Erebor", at=spot(14))
    table.do("paint-hexes", terrain="Woods", hexes=["10,12", "10,13"])
    table.do("paint-hexes", terrain="Road", hexes=["10,13"])
    table.do("paint-hexes", terrain="Mountains", hexes=["10,14"])
    return table.do("keep-route", name="North road", places=["Dale", "Erebor"])


def test_a_route_is_kept_and_forgotten(either):
    assert "4 hexes" in lay_out(either)
    assert named(either, "routes")["North road"]["via"] == [spot(10), spot(14)]
    either.refuse("bad-input", "keep-route", name="north road", via=[spot(1), spot(2)])
    either.do("remove-route", route="North road")
    assert either.state["routes"] == []


def test_a_route_needs_two_hexes_and_pinned_places(second):
    lay_out(second)
    second.do("add-place", name="Bree")
    second.refuse("not-allowed", "keep-route", name="West", places=["Dale", "Bree"])
    second.refuse("bad-input", "keep-route", name="West", places=["Dale", "Dale"])


def test_the_scale_of_the_map_gives_a_route_its_length(second):
    second.do("edit-map", hexes_across=30)
    assert "5 hexes" in second.do("keep-route", name="South", via=[{"x": 0, "y": 0}, {"x": 0, "y": 1000}])


@pytest.mark.parametrize(
    ("way", "expected"),
    [
        ({"route": "North road"}, ("Erebor", 4, 2)),
        ({"route": "North road", "backwards": True}, ("Dale", 4, 1)),
        ({"route": "North road", "to": "The gate", "hexes": 6}, ("The gate", 6, 2)),
        ({"via": [spot(10), spot(12), spot(11)]}, ("", 3, 1)),
    ],
)
def test_a_route_fills_in_a_journey(second, way, expected):
    lay_out(second)
    second.do("begin-journey", **ROLES, **way)
    journey = second.session.game.company.play.journey
    assert (journey.destination, journey.hexes, journey.hard_hexes) == expected


def test_in_the_first_edition_it_gives_a_leg_for_each_ground(first):
    lay_out(first)
    first.do("begin-journey", **ROLES, route="North road")
    journey = first.session.game.company.play.journey
    legs = [leg.text.split(" ground")[0] for leg in journey.legs]
    assert legs == ["10 miles, easy", "10 miles, hard", "10 miles, very easy", "10 miles, daunting"]
    assert (journey.destination, journey.legs[-1].days) == ("Erebor", 3)


def test_a_journey_that_ends_short_does_not_reach_its_goal(second):
    lay_out(second)
    second.do("begin-journey", **ROLES, route="North road")
    second.do("end-journey", overrule="They turned back")
    assert (second.state["place"], named(second, "places")["Erebor"]["memories"]) == ("", [])


def test_at_a_coarser_scale_a_small_patch_takes_the_hex_that_it_falls_in(second):
    second.do("paint-hexes", terrain="Marsh", hexes=["12,13"])
    assert "lost" not in second.do("edit-map", hexes_across=20)
    assert painted(second) == {"4,4": {"marsh"}}


def test_if_that_is_taken_the_sentence_says_how_many_hexes_are_lost(second):
    second.do("paint-hexes", terrain="Woods", hexes=["12,12"])
    second.do("paint-hexes", terrain="Marsh", hexes=["12,13", "13,12"])
    assert "2 hexes of painted ground" in second.do("edit-map", hexes_across=20)
    assert painted(second) == {"4,4": {"woods"}}


def test_a_thin_ridge_keeps_its_length(second):
    second.do("paint-hexes", terrain="Hills", hexes=[f"12,{row}" for row in range(3, 16)])
    second.do("paint-hexes", terrain="Marsh", hexes=[f"25,{row}" for row in range(3, 16)])
    second.do("edit-map", hexes_across=20)
    assert all(list(painted(second).values()).count({ground}) >= 4 for ground in ("hills", "marsh"))


def test_a_routes_name_follows_a_renamed_place(second):
    for row, name in enumerate(("Dale", "Dale Head", "Erebor"), 3):
        second.do("add-place", name=name, at=spot(row))
    second.do("keep-route", name="dale to Dale Head", places=["Dale", "Dale Head"])
    second.do("keep-route", name="Dalesmen's way", places=["Dale", "Erebor"])
    second.do("keep-route", name="Esgaroth to Erebor", places=["Dale", "Erebor"])
    second.do("keep-route", name="Dale to Erebor", places=["Dale", "Erebor"])
    second.do("edit-place", place="Dale", name="Esgaroth")
    expected = ["Esgaroth to Dale Head", "Dalesmen's way", "Esgaroth to Erebor", "Esgaroth to Erebor 2"]
    assert [route["name"] for route in second.state["routes"]] == expected
