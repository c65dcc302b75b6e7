"""The program's own source, for the tests that check every place of a kind."""

import ast
import importlib
from pathlib import Path

import tor_desktop

ROOT = Path(tor_desktop.__file__).parent


def module_name(path):
    return ".".join(("tor_desktop", *path.relative_to(ROOT).with_suffix("").parts)).removesuffix(".__init__")


def trees():
    """By the name of each module."""
    return {module_name(path): ast.parse(path.read_bytes()) for path in sorted(ROOT.rglob("*.py"))}


def subclasses(base):
    """All that the program has, but for the window's."""
    for name in trees():
        if not name.startswith("tor_desktop.ui") and not name.endswith("__main__"):
            importlib.import_module(name)
    found = []
    waiting = [base]
    while waiting:
        children = waiting.pop().__subclasses__()
        found += children
        waiting += children
    return [kind for kind in dict.fromkeys(found) if kind.__module__.startswith("tor_desktop.")]
