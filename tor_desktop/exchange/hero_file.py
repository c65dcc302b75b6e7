"""One hero as a file: docs/files.md has the format."""

from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec import Meta, to_builtins
from msgspec.structs import replace

from tor_desktop.campaign.house_rules.consequences import figures_of, totals
from tor_desktop.campaign.house_rules.hero_rows import rows_to_send, rows_to_take
from tor_desktop.campaign.parsing import read
from tor_desktop.campaign.secrecy import declared_public, public_record
from tor_desktop.exchange.files import megabytes
from tor_desktop.exchange.import_hero import ImportHero
from tor_desktop.exchange.spelling import with_known_spelling
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.names import fold
from tor_desktop.rules.record import Name, Record, Signed
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import MOST_HOLDINGS, Hero
from tor_desktop.rules.words import quoted
from tor_desktop.sheet.edition import BaseEdition
from tor_desktop.store.migrations import upgraded_document, upgraded_figures
from tor_desktop.store.schema import FORMAT_VERSION

FORMAT = "tor-desktop hero"
ATTACHMENT_SUFFIX = ".hero.json"
LARGEST_HERO_FILE = 20_000_000


class HeroFile(Record):
    format: str
    version: int
    rules: Name
    hero: dict[str, Any]
    holdings: Annotated[tuple[dict[str, Any], ...], Meta(max_length=MOST_HOLDINGS)] = ()
    # The names of those that the hero only has a share in, which stay behind.
    shared_holdings: Annotated[tuple[Name, ...], Meta(max_length=MOST_HOLDINGS)] = ()
    house_rules: dict[str, Any] = {}
    # As the sender's rules worked them out. They are only compared.
    figures: dict[str, Signed] = {}
    secrets: bool = False


def travelling(game: BaseGame, hero: Hero) -> tuple[Hero, list[Holding]]:
    """The hero and their own holdings, with nothing that ties them to this campaign."""
    own = (
        each
        for each in game.state.holdings.values()
        if each.hero == hero.id and each.is_its_keepers and not each.destroyed
    )
    holdings = [
        replace(
            each,
            number=0,
            tended_in=None,
            gained_after=0,
            troubles=(0,) if each.troubles else (),
            history=tuple(replace(year, phase=-1, portions={}) for year in each.history),
        )
        for each in own
    ]
    return replace(game.hooks.without_campaign_links(hero), number=0), holdings


def _without(record: Record, *fields: str) -> dict[str, Any]:
    return {key: value for key, value in to_builtins(record).items() if key not in fields}


def hero_file(game: BaseGame, hero: Hero, *, with_secrets: bool = False) -> bytes:
    """It is a player's, unless it is asked for `with_secrets`."""
    alone, holdings = travelling(game, hero)
    if not with_secrets:
        alone = public_record(game.company.rules, alone)
        holdings = [public_record(game.company.rules, each) for each in holdings]
    private = (
        () if with_secrets else set(alone.__struct_fields__) - declared_public(game.company.rules).fields_at("heroes")
    )
    secret = () if with_secrets else ("loremaster_notes",)
    content = HeroFile(
        format=FORMAT,
        version=FORMAT_VERSION,
        rules=game.company.rules,
        hero=_without(alone, "number", *private),
        holdings=tuple(_without(each, "number", "hero", "tended_in", "gained_after", *secret) for each in holdings),
        shared_holdings=tuple(
            each.name for each in game.state.holdings.values() if hero.id in each.shares and not each.destroyed
        ),
        house_rules=rows_to_send(game.company, alone, with_secrets=with_secrets),
        figures=totals(figures_of(game, alone)),
        secrets=with_secrets,
    )
    data = msgspec.json.format(msgspec.json.encode(content)) + b"\n"
    if len(data) > LARGEST_HERO_FILE:
        raise Refusal(f"{hero.name} and their holdings are too large for a hero file ({megabytes(LARGEST_HERO_FILE)}).")
    return data


def content_of(text: str) -> HeroFile:
    try:
        document = msgspec.json.decode(text)
    except RecursionError as error:
        raise Refusal("It is nested far more deeply than any hero is.") from error
    except ValueError as error:
        raise Refusal(f"It is not a hero file, nor a PDF with one attached ({error}).") from error
    heading = {fold(key): value for key, value in document.items()} if isinstance(document, dict) else {}
    if fold(str(heading.get("format"))) != fold(FORMAT):
        raise Refusal("It is JSON, but not a hero file of tor-desktop.")
    if isinstance(heading.get("version"), int) and heading["version"] > FORMAT_VERSION:
        raise Refusal("It was written by a newer tor-desktop; update this one to read it.")
    return read(document, HeroFile)


def read_hero_file(text: str, game: BaseGame, edition: BaseEdition) -> "ImportHero":
    content = content_of(text)
    if fold(content.rules) != fold(edition.id):
        raise Refusal(f"It holds a hero for the rules {quoted(content.rules)}, and this campaign uses {edition.id}.")
    upgraded = partial(upgraded_document, content.version, edition.id)
    hero = read(upgraded("heroes", content.hero) | {"number": 0}, edition.hero_type)
    place = {"number": 0, "hero": hero.id}
    holdings = tuple(read(upgraded("holdings", each) | place, Holding) for each in content.holdings)
    rows = rows_to_take(game.company, content.house_rules, hero)
    cultures = rows.pop("cultures", {})
    return ImportHero(
        arrival=with_known_spelling(game.tables, hero),
        holdings=holdings,
        shared_holdings=content.shared_holdings,
        cultures=cultures,
        rows=rows,
        figures=upgraded_figures(content.version, content.figures),
        has_secrets=content.secrets,
    )
