"""Gather the licence of everything in a bundle, from where each thing is installed."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import Distribution, distributions
from pathlib import Path

from tor_desktop import APP_NAME

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
# Their wheels hold only the commercial licence, so ours are kept in bundle/licences/Qt.
QT_DISTRIBUTIONS = ("pyside6", "shiboken6")
LICENCE_NAME = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)
# bundle/licences/README.txt gives its terms.
MICROSOFT_RUNTIME = re.compile(r"(vcruntime|msvcp)\d+\w*\.dll", re.IGNORECASE)
COMMON_LICENCE = re.compile(r"/usr/share/common-licenses/[\w.-]*\w")


def gather_licences(sources: set[Path], folder: Path) -> list[str]:
    """`sources` are the files that the bundle's code was taken from. Returns the names of all that has no licence."""
    shutil.copytree(HERE / "bundle" / "licences", folder)
    _copy(ROOT / "LICENSE", folder / APP_NAME / "LICENSE")
    _copy(ROOT / "resources" / "fonts" / "OFL.txt", folder / "Alegreya" / "OFL.txt")
    _copy(_python_licence(), folder / "Python" / "LICENSE.txt")

    unlicensed = []
    versions = {f"Python {sys.version.split()[0]}"}
    others = {source.resolve() for source in sources}
    for library in distributions():
        shipped = others & {Path(file.locate()).resolve() for file in library.files or []}
        if not shipped or library.name == APP_NAME:
            continue
        others -= shipped
        versions.add(f"{library.name} {library.version}")
        if not _copy_library_licences(library, folder / library.name):
            unlicensed.append(library.name)
    _write_list(versions, folder / "versions.txt")

    from_system = {source for source in others if not _is_covered(source)}
    return unlicensed + _copy_system_licences(from_system, folder / "system")


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def _write_list(lines: set[str], path: Path) -> None:
    path.write_text("".join(f"{line}\n" for line in sorted(lines, key=str.lower)), encoding="utf-8")


def _python_licence() -> Path:
    for place in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if found := sorted(Path(place).glob("LICENSE*.txt")):
            return found[0]
    sys.exit("This Python has no LICENSE.txt. Build with one from python.org or from your distribution.")


def _copy_library_licences(library: Distribution, folder: Path) -> bool:
    if library.name.lower().startswith(QT_DISTRIBUTIONS):
        return True
    metadata = (file for file in library.files or [] if file.parts[0].endswith(".dist-info"))
    texts = [file for file in metadata if LICENCE_NAME.search(str(file))]
    for text in texts:
        inner = [part for part in text.parts[1:] if part != "licenses"]
        _copy(Path(text.locate()), folder.joinpath(*inner))
    return bool(texts)


def _is_covered(source: Path) -> bool:
    """By our own licence, by Python's or by Microsoft's terms."""
    if "site-packages" in source.parts:
        return False
    homes = [ROOT, Path(sysconfig.get_path("stdlib"))]
    # A Python in /usr shares that folder with the system's libraries.
    if sys.base_prefix != "/usr":
        homes.append(Path(sys.base_prefix))
    if any(source.is_relative_to(home.resolve()) for home in homes):
        return True
    return bool(MICROSOFT_RUNTIME.fullmatch(source.name))


def _debian_package(library: Path) -> str | None:
    if not shutil.which("dpkg-query"):
        return None
    # dpkg may know a file under /lib that is really under /usr/lib.
    pattern = f"*/{library.parent.name}/{library.name}"
    found = subprocess.run(["dpkg-query", "--search", pattern], capture_output=True, text=True, check=False)
    return found.stdout.partition(": ")[0] or None


def _copy_system_licences(libraries: set[Path], folder: Path) -> list[str]:
    """Returns the libraries for which there is none."""
    unlicensed = []
    versions = set()
    for library in sorted(libraries):
        package = _debian_package(library) or ""
        name = package.partition(":")[0]
        notice = Path("/usr/share/doc", name, "copyright")
        if not (package and notice.is_file()):
            unlicensed.append(str(library))
            continue
        _copy(notice, folder / f"{name}.txt")
        # For the long licences, a notice only points to the system's one copy.
        for common in map(Path, COMMON_LICENCE.findall(notice.read_text(encoding="utf-8", errors="replace"))):
            if common.is_file():
                _copy(common, folder / "common-licenses" / common.name)
        shown = subprocess.check_output(["dpkg-query", "--show", package], text=True)
        versions.add(" ".join(shown.split()))
    if versions:
        _write_list(versions, folder / "versions.txt")
    return unlicensed
