"""The window: the only place that knows Qt. It draws sheet data and sends actions, and holds no rule."""

import builtins

import PySide6.QtCore  # noqa: F401 - it installs the hook

# PySide6 hooks every import to look for `__feature__`, which we never use, by reading each module's source.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
