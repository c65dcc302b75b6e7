"""Bringing a file of an older format up to date."""

from collections.abc import Callable

from peewee import SqliteDatabase

from tor_desktop.store import schema

# By the version that each starts from. Each must rewrite the records in `act.changes` too, so that undo works.
MIGRATIONS: dict[int, Callable[[SqliteDatabase], None]] = {}


def migrate(database: SqliteDatabase) -> None:
    """Each version is committed along with its number."""
    # Rebuilding a table would cascade into its children, and inside a transaction this cannot be switched.
    database.pragma("foreign_keys", 0)
    try:
        while (version := database.pragma("user_version")) < schema.FORMAT_VERSION:
            with database.atomic("IMMEDIATE"):
                MIGRATIONS[version](database)
                database.pragma("user_version", version + 1)
    finally:
        database.pragma("foreign_keys", 1)
