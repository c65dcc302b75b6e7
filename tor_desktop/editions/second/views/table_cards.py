"""A hero's cards to cut out: their virtues, notable gear and mounts."""

from collections.abc import Iterator

from tor_desktop.editions.second import finds, gear, mounts, traits
from tor_desktop.editions.second.powers import curses_of
from tor_desktop.editions.second.state import MOUNTS, Artefact, Gear, Hero, Mount, SecondGame
from tor_desktop.editions.second.tables import Tables
from tor_desktop.editions.second.views import story_cards
from tor_desktop.editions.second.views.sheet import (
    ARMOUR_HEAD,
    HORSE,
    WEAPON_HEAD,
    blessings_in_words,
    curse_title,
    gear_figures,
    is_a_weapon,
    mount_figures,
    remarks_on,
    reward_notes,
)
from tor_desktop.rules.words import capitalised, dotted
from tor_desktop.sheet.composed import (
    Entry,
    Line,
    Prose,
    TableCard,
)
from tor_desktop.views.adventurers import sheet_tiers as tiers
from tor_desktop.views.adventurers.table_cards import each_once, figure_entries, gear_icon, kind_beside, virtue_card


def _curse_on(tables: Tables, hero: Hero, item: Gear | Artefact) -> list[Prose]:
    awake = (curse for cursed, curse in curses_of(tables, hero) if cursed is item)
    return [tiers.trait_prose(curse_title(tables, item), curse.note) for curse in awake]


def _gear_card(game: SecondGame, hero: Hero, item: Gear) -> TableCard:
    tables = game.tables
    head = WEAPON_HEAD if is_a_weapon(tables, item) else ARMOUR_HEAD
    numbers = figure_entries(head, gear_figures(tables, hero, item))
    banes = [Prose("", capitalised(finds.banes_text(tables, item)))] if item.banes else []
    kind = gear.type_of(tables, item)
    grip = [Prose("", aside=f"Injury: {tiers.BY_GRIP}")] if kind.two_handed_injury else []
    qualities = (*_curse_on(tables, hero, item), *reward_notes(tables, item))
    remarks = (Prose("", text) for text in remarks_on(game, item))
    lines: tuple[Line, ...] = (*numbers, *grip, *banes, *qualities, *remarks)
    about = dotted("Famous" if item.famous else "", kind_beside(item.name, kind.name, "War gear"))
    return TableCard(item.name, about, gear_icon((*kind.tags, kind.proficiency)), lines, hero.name)


def _mount_card(game: SecondGame, hero: Hero, mount: Mount) -> TableCard:
    tables = game.tables
    kind = mounts.type_of(tables, mount)
    shown = zip(("Vigour", "Carries, ridden", "Carries, led"), mount_figures(tables, hero, mount), strict=True)
    feed = f"Winter feed: {mounts.feed_price(tables, hero, kind)} Treasure." if kind.feed else ""
    training = story_cards.mount_qualities(tables, kind) if kind.battle_trained else ""
    told = (capitalised(training), *story_cards.quality_notes(tables, kind), feed)
    lines: tuple[Line, ...] = (
        *(Entry(label, str(n), look="strong") for label, n in shown),
        *(Prose("", text) for text in told if text),
    )
    return TableCard(mount.name, kind_beside(mount.name, kind.name, "Mount"), HORSE, lines, hero.name)


def hero_cards(game: SecondGame, hero: Hero) -> Iterator[TableCard]:
    tables = game.tables
    if blessing := traits.culture_of(tables, hero).blessing:
        yield virtue_card(game, hero, blessing.name, "Blessing", blessing)
    yield from each_once(
        virtue_card(game, hero, traits.virtue_title(tables, held), "Virtue", traits.virtue_of(tables, held))
        for held in hero.virtues
    )
    notable = (item for item in hero.gear if item.famous or item.rewards or _curse_on(tables, hero, item))
    yield from (_gear_card(game, hero, item) for item in notable)
    for item in hero.artefacts:
        lines = (
            Prose(capitalised(blessings_in_words(tables, item))),
            *_curse_on(tables, hero, item),
            Prose("", item.note),
        )
        yield TableCard(item.name, "Artefact", "ring", lines, hero.name)
    yield from (_mount_card(game, hero, mount) for mount in (hero.mounts if game.uses(MOUNTS) else ()))
