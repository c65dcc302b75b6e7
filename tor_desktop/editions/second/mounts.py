"""Mounts: what they carry, cost and eat."""

from msgspec.structs import replace

from tor_desktop.editions.second import traits
from tor_desktop.editions.second.state import MOUNTS, Hero, Mount, SecondGame
from tor_desktop.editions.second.tables import MountQuality, MountType, Tables
from tor_desktop.rules.explained import Explained, explain
from tor_desktop.rules.names import row
from tor_desktop.rules.phases.parts import phases_begun


def type_of(tables: Tables, mount: Mount) -> MountType:
    """With any qualities that were trained into this one."""
    kind = row(tables.mounts.types, mount.type, MountType)
    return replace(kind, qualities=(*kind.qualities, *mount.trained)) if mount.trained else kind


def in_full(tables: Tables, mount: Mount) -> str:
    """Its type, and its own name if it has one."""
    kind = type_of(tables, mount).name
    return mount.name if mount.name.startswith(kind) else f"{kind} {mount.name}"


def qualities_of(tables: Tables, kind: MountType) -> list[MountQuality]:
    return [row(tables.mounts.qualities, quality, MountQuality) for quality in kind.qualities]


def stabled(game: SecondGame, hero: Hero) -> list[Mount]:
    """All of the hero's, the lost ones too."""
    return list(hero.mounts) if game.uses(MOUNTS) else []


def at_hand(game: SecondGame, hero: Hero) -> list[Mount]:
    return [mount for mount in stabled(game, hero) if not mount.lost]


def _raised_by_virtue(tables: Tables, hero: Hero, listed: int) -> list[tuple[str, int]]:
    ponies = traits.granted(tables, hero, lambda e: e.pony_vigour)
    return [(name, max(0, vigour - listed)) for name, vigour in ponies[:1]]


def vigour(tables: Tables, hero: Hero, mount: Mount) -> Explained:
    """A virtue that brings a pony of its own makes that of the hero's first pony."""
    kind = type_of(tables, mount)
    parts = [(kind.name, kind.vigour)]
    ponies = (each for each in hero.mounts if each.lost != "fallen" and type_of(tables, each).size == "pony")
    if mount == next(ponies, None):
        parts += _raised_by_virtue(tables, hero, kind.vigour)
    return explain("vigour", "Vigour", parts, mount.adjustments)


def pony_by_virtue(game: SecondGame, hero: Hero) -> list[tuple[str, int]]:
    """The pony of such a virtue, for a hero who has no other to stand for it."""
    has_pony = any(each.lost != "fallen" and type_of(game.tables, each).size == "pony" for each in stabled(game, hero))
    return [] if has_pony else _raised_by_virtue(game.tables, hero, 0)


def book_vigour(tables: Tables, hero: Hero) -> Explained:
    """Of the mount that comes with a Standard of Living, when the mounts module is off."""
    living = traits.living_of(tables, hero)
    return explain("vigour", "Vigour", [(living.name, living.vigour), *_raised_by_virtue(tables, hero, living.vigour)])


def pack_capacity(game: SecondGame, hero: Hero) -> int:
    has_book_mount = not game.uses(MOUNTS) and book_vigour(game.tables, hero).total > 0
    return game.tables.mounts.carries_ridden if has_book_mount else 0


def capacity(tables: Tables, mount: Mount, *, led: bool) -> Explained:
    carries = tables.mounts.carries_led if led else tables.mounts.carries_ridden
    parts = [("Any mount", carries)]
    for quality in qualities_of(tables, type_of(tables, mount)):
        altered = carries * quality.load_factor
        altered = altered if quality.load_limit is None else min(altered, quality.load_limit)
        parts.append((quality.name.capitalize(), altered - carries))
        carries = altered
    key, name = ("carries_led", "Load when led") if led else ("carries_ridden", "Load when ridden")
    return explain(key, name, parts, mount.adjustments)


def mount_figures(tables: Tables, hero: Hero, mount: Mount) -> dict[str, Explained]:
    found = (vigour(tables, hero, mount), capacity(tables, mount, led=False), capacity(tables, mount, led=True))
    return {figure.key: figure for figure in found}


def feed_price(tables: Tables, hero: Hero, kind: MountType) -> int:
    covered = traits.living_rank(tables, hero.standard_of_living) >= traits.living_rank(tables, kind.feed_free_from)
    return 0 if kind.feed_free_from and covered else kind.feed


def replaceable(game: SecondGame, hero: Hero, type_id: str) -> Mount | None:
    """A mount of this type that fell in battle before this phase."""
    fallen = (mount for mount in hero.mounts if mount.lost == "fallen" and mount.lost_after < phases_begun(game))
    return next((mount for mount in fallen if mount.type == type_id), None)


def price_of(game: SecondGame, hero: Hero, type_id: str, exchanged: Mount | None = None) -> int:
    rules = game.tables.mounts
    price = rules.types[type_id].price or 0
    if exchanged:
        traded = type_of(game.tables, exchanged).price
        return 0 if traded is None else max(0, price - traded)
    return -(-price // rules.replacement_divisor) if replaceable(game, hero, type_id) else price
