"""One measured process with a window: the real program, or an empty window. The benchmark starts it.

It prints a line once the window is painted, then what it measured as JSON.
"""

import sys


def run_the_program(work: str) -> int:
    """It loads its modules and Qt in the order that it always does, which bears on how long they take."""
    from tor_desktop.cli import screen
    from tor_desktop.cli.start import start

    load_qt = screen.load_qt

    def load_qt_and_the_works() -> screen.RunWindow:
        run = load_qt()
        from benchmark_works import measure_in_place_of_the_event_loop

        measure_in_place_of_the_event_loop(work)
        return run

    screen.load_qt = load_qt_and_the_works
    return start()


if __name__ == "__main__":
    if (work := sys.argv.pop(1)) == "empty":
        from benchmark_works import measure_an_empty_window

        measure_an_empty_window()
    else:
        sys.exit(run_the_program(work))
