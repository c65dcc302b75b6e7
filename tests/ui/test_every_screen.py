"""Every screen, in windows from half a laptop's to a large monitor's."""

import pytest
from PySide6.QtCore import QSize

from tests.screen_faults import keyboard_faults, layout_faults
from tests.tour import Tour
from tor_desktop.campaign.session import RandomDice
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.exchange.sample import create_sample
from tor_desktop.ui.theme import apply_theme, colour
from tor_desktop.ui.widgets.card import CardView

ROOM = QSize(1366, 768)
# A laptop at 125%.
SMALL_ROOM = QSize(1093, 614)
# With the size of the text.
OTHER_ROOMS = [(683, 768, 100), (960, 1000, 100), (1093, 614, 100), (1920, 1000, 100), (1920, 1000, 200)]


@pytest.mark.parametrize("edition", EDITIONS)
def test_it_fits_is_named_and_works_by_keyboard(start, tmp_path, edition):
    app = start(create_sample(tmp_path, edition), RandomDice(1))
    app.window.resize(ROOM)
    faults, looks, seen = [], set(), 0
    for screen in Tour(app):
        top, seen = app.dialog or app.window, seen + 1
        faults += [f"{screen}: {fault}" for fault in (*layout_faults(top, ROOM), *keyboard_faults(top, looks))]
    assert faults == []
    assert seen > 30


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(("width", "height", "text_size"), OTHER_ROOMS)
def test_it_fits_other_windows_and_sizes_of_text(start, tmp_path, edition, width, height, text_size):
    app = start(create_sample(tmp_path, edition), RandomDice(1))
    room = QSize(width, height)
    app.window.resize(room)
    app.window.set_text_size(text_size)
    faults = []
    for hero in app.session.game.heroes:
        app.click(hero.name)
        faults += [f"{hero.name}: {fault}" for fault in layout_faults(app.window, room)]
    for screen in Tour(app):
        faults += [f"{screen}: {fault}" for fault in layout_faults(app.dialog or app.window, room)]
    assert faults == []


def test_cards_go_back_beside_each_other_when_the_window_is_widened(start, tmp_path):
    app = start(create_sample(tmp_path, "first-edition"))
    in_one_line = []
    for room in (SMALL_ROOM, ROOM):
        app.window.resize(room)
        in_one_line.append(app.find("Body", CardView).y() == app.find("Wits", CardView).y())
    assert in_one_line == [False, True]


def test_the_welcome_page_does_too(start):
    window = start().window
    window.resize(ROOM)
    assert [*layout_faults(window, ROOM), *keyboard_faults(window, set())] == []


def luminance(tone):
    linear = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in tone.getRgbF()[:3])
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_text_has_the_contrast_that_wcag_asks_for(qapp, theme):
    apply_theme(theme)
    grounds = ("page", "card", "track", "attention")
    for text, ground in (("on_accent", "accent"), *((t, g) for t in ("ink", "muted", "link") for g in grounds)):
        darker, lighter = sorted(luminance(colour(token)) for token in (text, ground))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (text, ground)


@pytest.mark.parametrize(("shorter", "maximised"), [(0, True), (100, False)])
def test_a_window_as_tall_as_the_screen_is_maximised_to_leave_room_for_its_title(start, shorter, maximised):
    window = start().window
    window.resize(window.screen().availableSize() - QSize(0, shorter))
    window.show_on_screen()
    assert window.isMaximized() == maximised
