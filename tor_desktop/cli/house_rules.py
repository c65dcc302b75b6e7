"""The command that shows and changes a campaign's rule data."""

from argparse import ArgumentParser
from pathlib import Path

from tor_desktop.campaign.house_rules.actions import AddRule, ChangeRules, RemoveRule, ResetRule
from tor_desktop.campaign.house_rules.rulebook import rulebook_to_show
from tor_desktop.campaign.house_rules.tree import nested
from tor_desktop.campaign.parsing import read
from tor_desktop.campaign.session import Session
from tor_desktop.cli.campaigns import Options, commit, print_dry_run
from tor_desktop.exchange.file_kinds import FileKind
from tor_desktop.exchange.files import write_file
from tor_desktop.exchange.rules_file import read_rules_file, rules_file
from tor_desktop.rules.action import Action
from tor_desktop.rules.refusal import Refusal

PURPOSE = "list the group's house rules; find, change, export or import rule data"


def add_options(parser: ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--find", metavar="WORDS", help='list the figures in force that have these words; "" for all')
    what.add_argument("--set", nargs=2, metavar=("PLACE", "VALUE"), help="such as mounts.types.destrier.price 25")
    what.add_argument("--add", nargs=2, metavar=("TABLE", "NAME"), help="add a row")
    what.add_argument("--remove", metavar="PLACE", help="remove a row")
    what.add_argument("--reset", metavar="PLACE", help="take back the changes there")
    what.add_argument("--reset-all", action="store_true")
    what.add_argument("--import", dest="source", type=Path, metavar="FILE")
    what.add_argument("--export", type=Path, metavar="FILE")
    parser.add_argument("--like", default="", metavar="ROW", help="with --add, the row to copy")
    parser.add_argument("--secrets", action="store_true", help="with --export, keep the changes to adversaries")
    parser.add_argument("--dry-run", action="store_true", help="only say what would change, and for whom")


def _action(options: Options, session: Session) -> Action | None:
    if options.set:
        path = tuple(options.set[0].split(".", 20))
        return read({"changes": nested(path, options.set[1])}, ChangeRules)
    if options.add:
        return read({"table": options.add[0], "name": options.add[1], "like": options.like}, AddRule)
    if options.remove is not None:
        return read({"at": options.remove}, RemoveRule)
    if options.reset is not None or options.reset_all:
        return read({"at": options.reset or "", "everything": options.reset_all}, ResetRule)
    return read_rules_file(options.source, session.game) if options.source else None


def run(options: Options, session: Session) -> None:
    company = session.game.company
    if options.like and not options.add:
        raise Refusal("--like goes with --add.")
    if (action := _action(options, session)) and options.dry_run:
        print_dry_run(line.text for line in session.preview([action]))
    elif action:
        commit(session, [action])
    elif options.export:
        data = rules_file(company, with_secrets=options.secrets)
        write_file(options.export, data, FileKind.RULES)
        print(f"Wrote {options.export}")
        if data != rules_file(company, with_secrets=True):
            print("Your changes to adversaries are left out, as for a player. --secrets puts them in.")
    elif options.find is not None:
        book = rulebook_to_show(company)
        found = (f"{it.place} = {book.text(it, it.value)}  [{book.source(it)}]" for it in book.found(options.find))
        print("\n".join(found) or "No figure in force has those words.")
    else:
        book = rulebook_to_show(company)
        print(f"{company.rules}; switched on: {', '.join(company.modules + company.settings) or 'nothing'}")
        print(
            "\n".join(f"{each.place}: {book.change_text(each)}" for each in book.changes()) or "No figure is changed."
        )
