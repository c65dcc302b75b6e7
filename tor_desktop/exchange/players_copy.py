"""Copies of a campaign: the whole of it, or what one player may see."""

from datetime import UTC, datetime
from pathlib import Path

from tor_desktop.campaign.careers import own_phases
from tor_desktop.campaign.documents import create_from
from tor_desktop.campaign.file_names import safe_file_name, unused_path
from tor_desktop.campaign.secrecy import players_share
from tor_desktop.campaign.session import SUFFIX, Session
from tor_desktop.exchange.file_kinds import FileKind, require_fitting_name
from tor_desktop.exchange.files import make_folder
from tor_desktop.exchange.posted_entries import history_for_a_copy
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.phases import parts
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer, Hero, PlayersCopy


def write_copy(session: Session, path: Path) -> None:
    require_fitting_name(path, FileKind.CAMPAIGN)
    session.save_copy(path)


def _mark_of(game: BaseGame, hero: Hero) -> PlayersCopy:
    companions = (each for each in game.heroes if each.id != hero.id and isinstance(each, Adventurer))
    taking_part = (each for each in companions if not parts.sits_out(game, each))
    return PlayersCopy(
        id=game.new_id(),
        hero=hero.id,
        callings=tuple(sorted({each.calling for each in taking_part})),
        focus=tuple(game.hero(key).name for key in hero.focus) if isinstance(hero, Adventurer) else (),
        made=datetime.now(UTC).isoformat(timespec="microseconds"),
    )


def write_players_copy(session: Session, hero: Hero, path: Path) -> None:
    """A new file, built from only what the player may see, so that no trace of the rest can be in it."""
    require_fitting_name(path, FileKind.CAMPAIGN)
    game = session.game
    if game.company.copy:
        raise Refusal("This is a player's copy already. Only the Loremaster can make a newer one.", Kind.NOT_ALLOWED)
    chronicle = session.chronicle
    latest = chronicle.as_amended(game.state.phases.values())
    share = players_share(game, [hero], *own_phases(chronicle, hero.id), *latest)
    share.change_company(copy=_mark_of(game, hero), solo=False)
    pictures = list(filter(None, [session.map_picture(share.state)]))
    create_from(path, share.state, history_for_a_copy(chronicle, hero.id)._replace(pictures=pictures))


def name_of_a_copy(game: BaseGame, hero: Hero) -> str:
    """It tells one copy from the next, so that a player does not save a newer one over their own."""
    phase = parts.open_phase(game)
    when = f"{parts.phase_name(game, phase)} {phase.year}" if phase else str(game.company.year)
    return f"{hero.name}'s copy, {when}"


def write_everyones_copies(session: Session, folder: Path) -> list[Path]:
    """One for each hero who is adventuring. Nothing in the folder is overwritten."""
    heroes = session.game.chosen_heroes(None, None)
    make_folder(folder)
    paths = []
    for hero in heroes:
        paths.append(unused_path(folder / f"{safe_file_name(name_of_a_copy(session.game, hero))}{SUFFIX}"))
        write_players_copy(session, hero, paths[-1])
    return paths
