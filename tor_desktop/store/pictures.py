"""Large pictures, each stored once, outside the records and their history."""

import hashlib
from collections.abc import Iterable

from tor_desktop.store.connection import Database
from tor_desktop.store.schema import Act, Picture


def id_of(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()[:32]


def read_picture(database: Database, key: str) -> bytes:
    return bytes(Picture.select(Picture.data).where(Picture.id == key).scalar(database) or b"")


def put_pictures(database: Database, pictures: Iterable[bytes]) -> None:
    for picture in pictures:
        if not Picture.select().where(Picture.id == id_of(picture)).exists(database):
            Picture.insert(id=id_of(picture), data=picture).execute(database)


def drop_unused_pictures(database: Database) -> None:
    """Those that no step names, so that neither undo nor redo can bring them back. Call it after a new one is set."""
    for (key,) in list(Picture.select(Picture.id).tuples().execute(database)):
        if not Act.select().where(Act.changes.contains(key)).exists(database):
            Picture.delete().where(Picture.id == key).execute(database)
