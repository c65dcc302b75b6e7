"""The choices for a phase's one Treasure spend."""

from msgspec.structs import replace

from tor_desktop.editions.second import figures, mounts, standing, traits
from tor_desktop.editions.second.actions.mounts import AcquireMount
from tor_desktop.editions.second.actions.spending import (
    RaiseHeir,
    RaiseStandardOfLiving,
    RaiseStanding,
    heir_outlook,
    next_living,
)
from tor_desktop.editions.second.state import MOUNTS, TREASURE_SPENDING, Hero, SecondGame
from tor_desktop.editions.second.tables import MountType
from tor_desktop.editions.second.views.item_forms import folk_field, useful_item_fields
from tor_desktop.editions.second.views.story_cards import mount_qualities, quality_notes
from tor_desktop.rules.lands.folk import folk_name, is_sold_at, lives_at
from tor_desktop.rules.lands.records import called
from tor_desktop.rules.lands.whereabouts import place_of
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.words import counted, dotted
from tor_desktop.sheet.building import asking, captioned, card, menu, note, saying, why_not
from tor_desktop.sheet.cells import Across, Button, Text
from tor_desktop.sheet.commands import Do
from tor_desktop.sheet.forms import Field, form
from tor_desktop.sheet.pages import Band, Card, Column, Row
from tor_desktop.views.adventurers.advancement import SPENDING


def _living_card(game: SecondGame, hero: Hero) -> Card:
    tables = game.tables
    now = traits.living_of(game.tables, hero)
    if (key := next_living(tables, hero)) is None:
        return card("Standard of Living", [note(f"{now.name}: nothing is higher.")])
    living = tables.living[key]
    action = RaiseStandardOfLiving(hero=hero.id)
    fields = list(useful_item_fields(tables, "item", "The new useful item"))
    if living.price is None:
        fields.append(Field("price", "The Loremaster's price", "number"))
    refusal = why_not(game, RaiseStandardOfLiving(hero=hero.id, price=living.price or 0))
    asked = form(
        f"Become {living.name}", action, *fields, verb="Choose", note="The item can also be chosen later, on the sheet."
    )
    button = asking(
        f"{'?' if living.price is None else living.price}",
        asked,
        "small",
        SPENDING,
        refusal=refusal,
        name=f"Become {living.name}",
    )
    slots = figures.useful_item_slots(tables, replace(hero, standard_of_living=key)).total
    label = captioned(Text(f"{now.name} → {living.name}"), counted(slots, "useful item"))
    return card("Standard of Living", [(label, button)])


def folk_to_list(game: SecondGame, hero: Hero) -> list[str]:
    """Those whom the hero knows, and those who live where they are."""
    place = called(place_of(game, hero), game.state.places)
    local = (standing.folk_key(game, hero, each) for each in (place.folk if place else ()))
    return list(dict.fromkeys((*standing.folk_of(game.tables, hero), *local)))


def _standing_card(game: SecondGame, hero: Hero) -> Card:
    tables = game.tables
    rows: list[Row] = []
    here = Field("lives_here", "They live where the phase is spent", "toggle", True)
    ask = "Raising Standing with a folk elsewhere is for the Loremaster to allow."
    for folk in folk_to_list(game, hero):
        name = folk_name(tables, folk)
        now = standing.level_of(tables, hero, folk).name
        if (level := standing.next_level(tables, hero, folk)) is None:
            rows.append((captioned(Text(name), now), Text("top", "muted")))
            continue
        action = RaiseStanding(hero=hero.id, folk=folk)
        asked = form(f"Standing with {name}", action, here, verb="Choose", note=ask)
        price = str(standing.step_price(tables, hero, folk))
        button = asking(
            price, asked, "small", SPENDING, refusal=why_not(game, action), name=f"Raise Standing with {name}"
        )
        lives_here = lives_at(game, folk, place_of(game, hero))
        if lives_here is not None:
            button = replace(button, command=Do((action,), SPENDING))
        step = dotted(f"{now} → {tables.standing.levels[level].name}", "not here" if lives_here is False else "")
        rows.append((captioned(Text(name), step), button))
    if lives_at(game, hero.culture, place_of(game, hero)) is not None:
        return card("Standing", rows)
    asked = form(
        "Standing with another folk",
        RaiseStanding(hero=hero.id, folk=""),
        folk_field(game),
        here,
        verb="Choose",
        note=ask,
    )
    refusal = why_not(game, RaiseStanding(hero=hero.id, folk="a folk not yet met"))
    rows.append(
        (
            Text("Another folk"),
            asking(
                str(tables.standing.prices[0]),
                asked,
                "small",
                SPENDING,
                refusal=refusal,
                name="Raise Standing with another folk",
            ),
        )
    )
    return card("Standing", rows)


def heir_offer(game: SecondGame, hero: Hero, label: str) -> Button:
    rules = game.tables.heirs
    old = hero.heir
    at_hand = min(funds.available(game, hero, currency) for currency in ("treasure", "adventure_points"))
    most = max(1, min(rules.most_each_year, at_hand, rules.largest_reserve - (old.reserve if old else 0)))
    fields = [] if old else [Field("name", "The heir's name")]
    fields.append(
        Field("amount", "Treasure, and as many adventure points", "number", most, hint=f"Up to {rules.most_each_year}.")
    )
    asked = form(
        "Raise an Heir",
        RaiseHeir(hero=hero.id, amount=0),
        *fields,
        verb="Choose",
        note="It is both the spend and the undertaking.",
    )
    refusal = why_not(game, RaiseHeir(hero=hero.id, amount=1, name=old.name if old else "an heir"))
    return asking(label, asked, "small", SPENDING, refusal=refusal, name="Raise an Heir")


def _heir_card(game: SecondGame, hero: Hero) -> Card:
    heir = hero.heir
    state = (
        f"reserve {heir.reserve}, {heir_outlook(game.tables, heir)}" if heir else "at Yule; takes adventure points too"
    )
    return card(
        "An heir",
        [
            (
                captioned(Text(heir.name if heir else "Name an heir"), state),
                heir_offer(game, hero, f"1 to {game.tables.heirs.most_each_year}"),
            )
        ],
    )


def suitability(game: SecondGame, hero: Hero, kind: MountType) -> str:
    if traits.culture_of(game.tables, hero).rides_ponies:
        return {"pony": "", "horse": "as a pony breed", "great": "too large to ride"}[kind.size]
    return "rare outside Rohan" if kind.size == "great" else ""


def _trades(game: SecondGame, hero: Hero, key: str) -> dict[str, int]:
    """The price in exchange for each of the hero's mounts."""
    return {mount.name: mounts.price_of(game, hero, key, mount) for mount in mounts.at_hand(game, hero)}


def _mount_offer(game: SecondGame, hero: Hero, key: str, kind: MountType) -> Button:
    tables = game.tables
    outright = mounts.price_of(game, hero, key)
    trades = _trades(game, hero, key)
    cheapest = min(trades, key=trades.__getitem__, default=None)
    options = (
        ("", f"Keep them all: pay {outright}"),
        *((name, f"Give up {name}: pay {price}") for name, price in trades.items()),
    )
    # An exchange is proposed only where the mount cannot be had without one.
    probe = AcquireMount(hero=hero.id, type=key)
    if why_not(game, probe) and cheapest and trades[cheapest] < outright:
        probe = AcquireMount(hero=hero.id, type=key, exchange=cheapest)
    fields = [
        Field("name", "Its name"),
        *([Field("exchange", "Exchange", "choice", probe.exchange or "", options)] if trades else []),
    ]
    if is_sold_at(game, key, place_of(game, hero)) is None:
        fields.append(Field("for_sale", "The Loremaster has one for sale in this settlement", "toggle", True))
    asked = form(
        kind.name,
        AcquireMount(hero=hero.id, type=key),
        *fields,
        verb="Choose",
        note=" ".join(quality_notes(tables, kind)),
    )
    price = "Gift" if kind.price is None else str(outright)
    return asking(price, asked, "small", SPENDING, refusal=why_not(game, probe), name=f"Acquire {kind.name}")


def _mount_row(game: SecondGame, hero: Hero, key: str, kind: MountType) -> Row:
    tables = game.tables
    trades = _trades(game, hero, key)
    cheapest = min(trades, key=trades.__getitem__, default=None)
    feed = mounts.feed_price(tables, hero, kind)
    free_feed = "feed covered" if kind.feed else ""
    remarks = dotted(
        "half price, to replace the fallen" if mounts.replaceable(game, hero, key) else "",
        suitability(game, hero, kind),
        f"feed {feed} each Yule" if feed else free_feed,
    )
    return (
        Text(kind.name),
        Text(str(kind.vigour)),
        Text(mount_qualities(tables, kind), "muted", saying(*quality_notes(tables, kind))),
        Text(remarks, "small"),
        Text(
            f"{trades[cheapest]} Treasure in exchange for {cheapest}" if cheapest and kind.price is not None else "",
            "small",
        ),
        _mount_offer(game, hero, key, kind),
    )


def _mounts_card(game: SecondGame, hero: Hero) -> Card:
    """Those that are not sold here share one line, from which the rule can still be overruled."""
    here = place_of(game, hero)
    types = game.tables.mounts.types
    unsold = {key: kind for key, kind in types.items() if is_sold_at(game, key, here) is False}
    rows = [_mount_row(game, hero, key, kind) for key, kind in types.items() if key not in unsold]
    columns = (
        Column("Type", 3),
        Column("Vigour", 0, "centre"),
        Column("Qualities", 4),
        Column("", 4),
        Column("In exchange", 2),
        Column("Price", 0, "right"),
    )
    if not unsold:
        return card("A mount", rows, columns=columns)
    offers = (replace(_mount_offer(game, hero, key, kind), label=kind.name) for key, kind in unsold.items())
    told = Text(f"No {'other ' if rows else ''}mount is sold at {here}.", "muted")
    line = (Across((told, menu("Get one anyway…", offers, "link"))),)
    return card("A mount", [*rows, line], columns=columns if rows else ())


def spending_bands(game: SecondGame, hero: Hero) -> tuple[Band, ...]:
    spends = [_living_card(game, hero), _standing_card(game, hero)] if game.uses(TREASURE_SPENDING) else []
    bands: list[Band] = [(*spends, _heir_card(game, hero))]
    if game.uses(MOUNTS):
        bands.append((_mounts_card(game, hero),))
    return tuple(bands)


def can_still_spend(game: SecondGame, hero: Hero) -> bool:
    return not (game.uses(TREASURE_SPENDING) and parts.deeds_of(game, hero, parts.SPEND))


def standing_prices(game: SecondGame, hero: Hero, place: str = "") -> dict[str, int]:
    """Of the next step with each folk, but for those who are known not to live at the `place`."""
    tables = game.tables
    return {
        f"Standing with {folk_name(tables, folk)}": standing.step_price(tables, hero, folk)
        for folk in (folk_to_list(game, hero) if game.uses(TREASURE_SPENDING) else ())
        if standing.next_level(tables, hero, folk) and lives_at(game, folk, place) is not False
    }


def mounts_for_sale(game: SecondGame, hero: Hero) -> list[str]:
    """But for those that are known not to be sold where the hero is."""
    priced = (key for key, kind in game.tables.mounts.types.items() if kind.price)
    return [key for key in priced if is_sold_at(game, key, place_of(game, hero)) is not False]
