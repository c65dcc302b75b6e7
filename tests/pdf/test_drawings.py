"""What is drawn on paper, and the room that is left for a pencil."""

import pytest

from tests.paper import letter_boxes, path_boxes
from tests.table import dwarf
from tor_desktop.pdf.document import render
from tor_desktop.sheet.cells import Bar, Chart
from tor_desktop.sheet.pages import Card, Paper


@pytest.mark.parametrize("amount", [7, -7])
def test_a_years_amount_stands_just_above_its_bar(make_table, amount):
    chart = Card("", ((Chart((Bar("2965", amount, 5, ""),)),),))
    data = render([Paper("Smithy", "", (((chart,),),))], make_table(dwarf()).session.game.company, "a4").data
    ((_, letters),) = letter_boxes(data)
    left, bottom, right, _ = next(box for letter, box in letters if letter == "7")
    under = (box for box in path_boxes(data) if box[0] < right and left < box[2] < right + 12)
    (top_of_the_bar,) = (top for *_, top in under)
    assert 0 < bottom - top_of_the_bar < 4
