"""Views that the first screen does not need."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def deferred(module: str, name: str) -> Callable[..., Any]:
    """A function or class whose module is imported when it is first called."""
    return lambda *given: getattr(import_module(module), name)(*given)
