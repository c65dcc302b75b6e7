"""Commands that read or change a campaign."""

import argparse
import json
import sys
from collections.abc import Iterable, Sequence

from tor_desktop.campaign import overview
from tor_desktop.campaign.documents import create_campaign
from tor_desktop.campaign.restore import backup_choices, restore
from tor_desktop.campaign.revert import plan_revert, reverts_for
from tor_desktop.campaign.rule_data import find_edition, manifest_of
from tor_desktop.campaign.session import Locate, Session
from tor_desktop.exchange.import_hero import UPDATE, already_here, differences_from_here
from tor_desktop.exchange.importing import LARGEST_PDF, read_heroes
from tor_desktop.exchange.orders_file import read_orders_file
from tor_desktop.exchange.players import is_from_a_player, review, write_players_copy
from tor_desktop.rules.action import Action
from tor_desktop.rules.foreign.findings import OWN_CULTURE
from tor_desktop.rules.game import AnyGame
from tor_desktop.rules.names import find_key
from tor_desktop.rules.phases import parts
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Hero
from tor_desktop.rules.words import dotted, listed
from tor_desktop.sheet.text import paper_text

Options = argparse.Namespace


def new(options: Options) -> None:
    edition = find_edition(options.rules)
    offered = manifest_of(edition).modules | manifest_of(edition).settings
    on, off = (
        {find_key(name, offered, "module or setting") for names in given for name in names.split(",") if name.strip()}
        for given in (options.on, options.off)
    )
    if on & off:
        raise Refusal(f"{listed(sorted(on & off))} cannot be both on and off.")
    switched_on = [key for key, option in offered.items() if (option.default or key in on) and key not in off]
    name = options.name or options.campaign.stem[:120]
    create_campaign(options.campaign, edition, name=name, year=options.year, switched_on=switched_on)
    print(f"Created {options.campaign}: {edition}{f', with {listed(switched_on)}' if switched_on else ''}.")


def game_at(options: Options, session: Session) -> AnyGame:
    return session.chronicle.as_it_was(options.as_in) if options.as_in else session.game


def heroes_in(game: AnyGame, options: Options) -> list[Hero]:
    return [game.hero(options.hero)] if options.hero is not None else list(game.state.heroes.values())


def commit(session: Session, actions: Sequence[Action], *locate: Locate) -> None:
    session.back_up()
    print("\n".join(line.text for line in session.commit(actions, *locate)) or "Nothing needed to change.")
    if session.backup_problem:
        print(session.backup_problem, file=sys.stderr)


def print_dry_run(sentences: Iterable[str]) -> None:
    print(*sentences, "That was a dry run: nothing was changed.", sep="\n")


def apply(options: Options, session: Session) -> None:
    orders = read_orders_file(options.orders, session.edition.id)
    if options.dry_run or is_from_a_player(orders):
        reviewed = review(session, orders)
        listing = "\n".join(f"{f'[{listed(each.marks)}] ' if each.marks else ''}{each.text}" for each in reviewed)
        if options.dry_run:
            print_dry_run([listing or "Nothing would change."])
            return
        if any(each.marks for each in reviewed) and not options.accept:
            raise Refusal(
                f"{listing}\nThe marked orders need the Loremaster's eye; --accept applies them.", Kind.PENDING
            )
    commit(session, orders.actions, orders.locate)


def import_heroes(options: Options, session: Session) -> None:
    game = session.game
    source = sys.stdin.buffer.read(LARGEST_PDF) if str(options.file) == "-" else options.file
    batch = read_heroes(source, session, dict(each.rpartition("=")[::2] for each in options.culture))
    if batch.questions:
        own = f", or --culture {OWN_CULTURE} to keep it as written" * any(each.own_name for each in batch.questions)
        how = f"Give --culture CULTURE{own}. For one hero of several, give --culture HERO=CULTURE."
        raise Refusal("\n".join((*(each.why for each in batch.questions), how)), Kind.PENDING)
    for arrival in batch.arrivals if batch.tool else ():
        print(f"{arrival.hero.name}, from {batch.tool}")
        for topic, text in arrival.report(game):
            print(f"  {topic}: {text}".replace("\n", "\n    "))
    if batch.remark:
        print(batch.remark)
    for update in batch.actions(game, UPDATE) if options.if_here is None else ():
        if old := already_here(game, update.arrival):
            differing = differences_from_here(game, session.edition, update)
            listing = "".join(f"\n  {label}: {here or 'none'} → {there or 'none'}" for label, here, there in differing)
            how = "Give --update or --keep-both."
            raise Refusal(
                f"{old.name} is already here, {'and the file differs:' if differing else 'the same.'}{listing}\n{how}",
                Kind.ALREADY_DONE,
            )
    actions = batch.actions(game, options.if_here)
    if options.dry_run:
        print_dry_run(line.text for line in session.preview(actions))
    else:
        commit(session, actions)


def revert(options: Options, session: Session) -> None:
    plan = plan_revert(session.game, session.chronicle, options.step)
    commit(session, reverts_for(plan, also=options.also, waive=options.waive))


def show(options: Options, session: Session) -> None:
    game = game_at(options, session)
    heroes = heroes_in(game, options)
    if options.json:
        print(json.dumps(overview.describe(session.edition, game, heroes), ensure_ascii=False, indent=2))
        return
    phase, late = parts.open_phase(game), listed(hero.name for hero in parts.late_heroes(game))
    doing = parts.phase_name(game, phase) if phase else "Adventuring"
    purse = f"{game.company.treasure} Treasure in the purse" if "treasure" in game.hooks.currencies else ""
    print(dotted(game.company.name, str(game.company.year), doing, purse, late and f"still to finish: {late}"))
    for hero in heroes:
        print(f"\n{paper_text(session.edition.hero_paper(game, hero))}")


def log(options: Options, session: Session) -> None:
    hero = session.game.hero(options.hero).id if options.hero is not None else ""
    for entry in session.chronicle.entries(hero=hero, year=options.year, words=options.find):
        print(f"{f'{entry.step:5}  ' if options.steps else ''}{entry.year}  {entry.text}")


def copy(options: Options, session: Session) -> None:
    if options.hero is None:
        session.save_copy(options.output)
    else:
        write_players_copy(session, session.game.hero(options.hero), options.output)
    print(f"Wrote {options.output}")


def restore_backup(options: Options) -> None:
    """It never opens the campaign, which may be past opening."""
    choices = dict(enumerate(backup_choices(options.campaign), 1))
    if not choices:
        raise Refusal(f"There is no backup of {options.campaign} on this computer.")
    if options.number is None:
        print("\n".join(f"{number:3}  {choice.label}" for number, choice in choices.items()))
    elif options.number in choices:
        print(f"Wrote {restore(options.campaign, choices[options.number])}")
    else:
        raise Refusal(f"The backups are numbered 1 to {len(choices)}.")
