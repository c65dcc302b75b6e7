"""Commands that read or change a campaign."""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from tor_desktop.campaign.documents import create_campaign
from tor_desktop.campaign.playing import BY_A_CLICK, Delivery
from tor_desktop.campaign.restore import backup_choices, restore
from tor_desktop.campaign.rule_data import find_edition, manifest_of
from tor_desktop.campaign.secrecy import public_game
from tor_desktop.campaign.session import Session
from tor_desktop.cli import description
from tor_desktop.exchange.players_copy import write_copy, write_everyones_copies, write_players_copy
from tor_desktop.exchange.print_job import print_job
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.names import find_key
from tor_desktop.rules.phases import parts
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Hero
from tor_desktop.rules.words import dotted, listed
from tor_desktop.sheet.text import paper_text
from tor_desktop.store.backups import Occasion

Options = argparse.Namespace


def new(options: Options) -> None:
    edition = find_edition(options.rules)
    offered = manifest_of(edition).modules | manifest_of(edition).settings
    on = {
        find_key(name, offered, "module or setting")
        for names in options.on
        for name in names.split(",")
        if name.strip()
    }
    off = {
        find_key(name, offered, "module or setting")
        for names in options.off
        for name in names.split(",")
        if name.strip()
    }
    if on & off:
        raise Refusal(f"{listed(sorted(on & off))} cannot be both on and off.")
    switched_on = [
        key
        for key, option in offered.items()
        if ((option.default and not options.by_the_book) or key in on) and key not in off
    ]
    name = options.name or options.campaign.stem[:120]
    create_campaign(
        options.campaign, edition, name=name, year=options.year, switched_on=switched_on, solo=options.player
    )
    print(f"Created {options.campaign}: {edition}{f', with {listed(switched_on)}' if switched_on else ''}.")


def game_at(options: Options, session: Session) -> BaseGame:
    return session.chronicle.as_it_was(options.as_in) if options.as_in else session.game


def heroes_in(game: BaseGame, options: Options) -> list[Hero]:
    return [game.hero(options.hero)] if options.hero is not None else list(game.state.heroes.values())


@contextmanager
def backed_up(session: Session) -> Iterator[None]:
    """Around a change: the state before it is backed up unless it has been already, and so is the one after it."""
    session.back_up(Occasion.OPENING)
    yield
    session.back_up(Occasion.PLAY)
    if session.backup_problem:
        print(session.backup_problem, file=sys.stderr)


def commit(
    session: Session, actions: Sequence[Action], delivery: Delivery = BY_A_CLICK, *, as_seen: bool = False
) -> None:
    """`as_seen` is for actions that were worked out from the campaign as it was read."""
    with backed_up(session):
        lines = session.commit(actions, delivery, as_seen=as_seen)
    print("\n".join(line.text for line in lines) or "Nothing needed to change.")


def undo(options: Options, session: Session) -> None:
    with backed_up(session):
        summary = session.undo()
    print(f"Undone: {summary}")


def redo(options: Options, session: Session) -> None:
    with backed_up(session):
        summary = session.redo()
    print(f"Redone: {summary}")


def print_dry_run(sentences: Iterable[str]) -> None:
    print(*sentences, "That was a dry run: nothing was changed.", sep="\n")


def show(options: Options, session: Session) -> None:
    game = game_at(options, session)
    is_a_players = options.as_player or game.company.copy is not None
    game = public_game(game) if is_a_players else game
    heroes = heroes_in(game, options)
    if options.json:
        described = description.describe(session.edition, game, heroes, for_players=is_a_players)
        print(json.dumps(described, ensure_ascii=False, indent=2))
        return
    phase = parts.open_phase(game)
    late = listed(hero.name for hero in parts.late_heroes(game))
    doing = parts.phase_name(game, phase) if phase else "Adventuring"
    purse = f"{game.company.treasure} Treasure in the purse" if "treasure" in game.hooks.currencies else ""
    print(dotted(game.company.name, str(game.company.year), doing, purse, late and f"still to finish: {late}"))
    for hero in heroes:
        print(f"\n{paper_text(session.edition.hero_paper(game, hero))}")


def plan(options: Options, session: Session) -> None:
    job = print_job(session, heroes_in(session.game, options), ["plans"])
    if not job.makers():
        raise Refusal("There is no hero here who can have a plan.")
    print(*(paper_text(make()) for make in job.makers()), sep="\n\n")


def copy(options: Options, session: Session) -> None:
    if options.each:
        if options.hero is not None:
            raise Refusal("Give --each for every player's copy, or --hero for one.")
        print(*(f"Wrote {path}" for path in write_everyones_copies(session, options.output)), sep="\n")
        return
    if options.hero is None:
        write_copy(session, options.output)
    else:
        write_players_copy(session, session.game.hero(options.hero), options.output)
    print(f"Wrote {options.output}")


def restore_backup(options: Options) -> None:
    """It never opens the campaign, which may be past opening."""
    choices = dict(enumerate(backup_choices(options.campaign), 1))
    if not choices:
        raise Refusal(f"There is no backup of {options.campaign} on this computer.")
    if options.number is None:
        for number, choice in choices.items():
            print(f"{number:3}  {choice.label}\n     {choice.contents}")
    elif options.number in choices:
        print(f"Wrote {restore(options.campaign, choices[options.number])}")
    else:
        raise Refusal(f"The backups are numbered 1 to {len(choices)}.")
