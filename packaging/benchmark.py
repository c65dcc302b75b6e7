"""Measure whole processes, each beside its floor, and print the table of docs/speed.md. Linux only.

xvfb-run -a -s "-screen 0 1366x768x24" .venv/bin/python packaging/benchmark.py [--rounds N]
"""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from statistics import median, quantiles

import pypdfium2
from benchmark_campaigns import Size, make_campaign

from tor_desktop.cli.screen import has_screen

PROBE = Path(__file__).with_name("benchmark_probe.py")
PROGRAM = Path(sys.executable).with_name("tor-desktop")
SIZES = {
    "usual": Size(heroes=5, entries=5_000, places_and_people=40, notes=20),
    "large": Size(heroes=50, entries=50_000, places_and_people=500, notes=400),
}
# For the Chronicle alone: it differs from the usual one only in its entries.
LONG = SIZES["usual"]._replace(entries=SIZES["large"].entries)
ONE_LINE_PDF = (
    "import sys; from reportlab.pdfgen.canvas import Canvas; "
    "canvas = Canvas(sys.argv[1]); canvas.drawString(72, 720, 'One line'); canvas.save()"
)
_ROUNDS_TO_A_ROUND_OF_CLICKS = 3

# By work and size.
Samples = defaultdict[tuple[str, str], list[float]]


def timed(*command: str | Path) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def probed(*words: str | Path) -> tuple[float, list[float]]:
    """The seconds until the window was painted, and what the probe measured after that."""
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, PROBE, *words], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        process.stdout.readline()
        return time.perf_counter() - began, json.loads(process.stdout.readline())


def measure_round(samples: Samples, campaigns: dict[str, Path], scratch: Path) -> None:
    output = scratch / "out.pdf"
    for size, words in (("floor", ["empty"]), *((size, ["start", str(path)]) for size, path in campaigns.items())):
        # As after an evening's play, the start has a backup to make.
        shutil.rmtree(scratch / "data", ignore_errors=True)
        seconds, memory = probed(*words)
        samples["start", size].append(seconds)
        samples["memory", size] += memory
    samples["pdf", "floor"].append(timed(sys.executable, "-c", ONE_LINE_PDF, output))
    for size, path in campaigns.items():
        samples["pdf", size].append(timed(PROGRAM, "pdf", path, "--hero", "Náin", "-o", output))


def measure(campaigns: dict[str, Path], long: Path, scratch: Path, rounds: int) -> Samples:
    samples = Samples(list)
    # This one fills the caches of bytecode and fonts.
    measure_round(Samples(list), campaigns, scratch)
    for _ in range(rounds):
        measure_round(samples, campaigns, scratch)
    for size, path in campaigns.items():
        samples["book", size] = probed("book", path)[1]
        with closing(pypdfium2.PdfDocument(path.with_name("book.pdf"))) as book:
            samples["pages", size] = [len(book)]
    for _ in range(0, rounds, _ROUNDS_TO_A_ROUND_OF_CLICKS):
        for size, path in campaigns.items():
            samples["click", size] += probed("clicks", path)[1]
            times = probed("pages", path)[1]
            samples["opening", size] += times[::2]
            samples["rest", size] += times[1::2]
        for size, path in (("usual", campaigns["usual"]), ("large", long)):
            times = probed("chronicle", path)[1]
            samples["chronicle", size] += times[::2]
            samples["scroll", size] += times[1::2]
    return samples


def table(samples: Samples) -> str:
    def row(*cells: str) -> str:
        return f"| {' | '.join(cells)} |"

    def ratio(work: str, size: str, to: str) -> float:
        """Round by round, so that a spell of load on the machine falls on both sides."""
        return median(ours / theirs for ours, theirs in zip(samples[work, size], samples[work, to], strict=True))

    def against_floor(title: str, work: str, most: float) -> str:
        ours = (f"{median(samples[work, s]) * 1000:.0f} ms, {ratio(work, s, 'floor'):.2f} × floor" for s in SIZES)
        floor = f"{median(samples[work, 'floor']) * 1000:.0f} ms"
        growth = f"{ratio(work, 'large', 'usual'):.2f}"
        return row(title, floor, *ours, growth, f"{most} × floor; 1.2")

    def by_size(title: str, figures: list[float], unit: str, target: str, floor: str = "") -> str:
        usual, large = figures
        return row(title, floor, f"{usual:.0f} {unit}", f"{large:.0f} {unit}", f"{large / usual:.2f}", target)

    def medians(work: str) -> list[float]:
        return [median(samples[work, size]) * 1000 for size in SIZES]

    def percentiles(work: str) -> list[float]:
        return [quantiles(samples[work, size], n=20)[-1] * 1000 for size in SIZES]

    def longest(work: str) -> list[float]:
        return [max(samples[work, size]) * 1000 for size in SIZES]

    memory = [max(samples["memory", size]) for size in SIZES]
    pages = [samples["pages", size][0] for size in SIZES]
    per_page = [sum(samples["book", size]) * 1000 / count for size, count in zip(SIZES, pages, strict=True)]
    return "\n".join(
        (
            row("Work", "Floor", "Usual", "Large", "Large ÷ usual", "Target"),
            row(*["---"] * 6),
            against_floor("Start to a painted sheet", "start", 3.3),
            by_size("Peak memory by then", memory, "MiB", "150 MiB", f"{max(samples['memory', 'floor']):.0f} MiB"),
            against_floor("`pdf` of one hero", "pdf", 4.5),
            by_size("A click, median", medians("click"), "ms", ""),
            by_size("A click, 95th percentile", percentiles("click"), "ms", "33 ms; 1.2"),
            by_size("Opening a page or a step, median", medians("opening"), "ms", ""),
            by_size("The same, 95th percentile", percentiles("opening"), "ms", "100 ms; 1.2"),
            by_size("The longest pause while the rest of a page is built", longest("rest"), "ms", ""),
            by_size("Opening the Chronicle, by its entries alone", medians("chronicle"), "ms", "no growth"),
            by_size("Scrolling it by a screen", medians("scroll"), "ms", "no growth"),
            by_size("Company book", pages, "pages", ""),
            by_size("Its time for each page", per_page, "ms", "no growth"),
            by_size("The window's longest pause", longest("book"), "ms", ""),
        )
    )


def main(scratch: Path) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    rounds = parser.parse_args().rounds
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.update(XDG_CONFIG_HOME=str(scratch / "config"), XDG_DATA_HOME=str(scratch / "data"))
    os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if has_screen() else "offscreen")
    campaigns = {name: make_campaign(scratch / name, size) for name, size in SIZES.items()}
    long = make_campaign(scratch / "long", LONG)
    print(table(measure(campaigns, long, scratch, rounds)))
    files = " and ".join(f"{path.stat().st_size / 2**20:.0f}" for path in campaigns.values())
    print(
        f"\n{rounds} rounds on {os.cpu_count()} {platform.machine()} cores at a load of {os.getloadavg()[1]:.1f}; "
        f"Python {platform.python_version()}, PySide6 {version('PySide6-Essentials')} "
        f"({os.environ['QT_QPA_PLATFORM']}), reportlab {version('reportlab')}; files of {files} MiB."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
