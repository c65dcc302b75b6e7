"""Changing the rule data of one campaign."""

from typing import Any

from msgspec.structs import replace

from tor_desktop.campaign.house_rules import own_layer, validation
from tor_desktop.campaign.house_rules.consequences import differences, tell_whose_numbers_change
from tor_desktop.campaign.house_rules.entries import LIKE, id_for
from tor_desktop.campaign.house_rules.hero_rows import keep_what_is_held
from tor_desktop.campaign.house_rules.notes import notes_to_match
from tor_desktop.campaign.house_rules.tree import dig, nested
from tor_desktop.campaign.rule_data import REMOVED, Layer
from tor_desktop.rules.action import Action
from tor_desktop.rules.company.losses import keep_losses
from tor_desktop.rules.company.options import SetRules
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.names import fold
from tor_desktop.rules.record import Label, Name, Names, Remark
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import quoted


def _put_in_force(game: BaseGame, own: Layer) -> None:
    earlier = game.fork()
    company = game.company
    wanted = replace(game.company, house_rules=own)
    own_layer.require_nothing_left_dangling(company, own)
    step = own_layer.between(company, wanted)
    validation.require_sense(step)
    if notes := notes_to_match(step, own_layer.whole_book(company, {}).root):
        own = own_layer.with_changes(wanted, notes)
    game.change_company(house_rules=own)
    keep_what_is_held(game, company)
    public, secret = differences(company, game.company)
    if public or not secret:
        game.say(f"House rules. {'; '.join(public) or 'No figure moved'}.")
    if secret:
        game.say(f"House rules. {'; '.join(secret)}.", secret=True)
    for warning in validation.warnings(step):
        game.say(warning, secret=True)
    keep_losses(earlier, game)


def _adopt(game: BaseGame, own: Layer, before: BaseGame) -> None:
    if own != game.company.house_rules:
        _put_in_force(game, own)
    if game.company != before.company:
        tell_whose_numbers_change(before, game)


def _change(game: BaseGame, changes: Layer) -> None:
    _adopt(game, own_layer.with_changes(game.company, changes), game.fork())


class ChangeRules(Action, tag="change-rules"):
    """Change figures, as in changes.mounts.types.destrier.price = 25, and give any new list of what is switched on."""

    changes: dict[str, Any] = {}
    modules: Names | None = None
    settings: Names | None = None

    notable = True

    def apply(self, game: BaseGame) -> None:
        before = game.fork()
        SetRules(modules=self.modules, settings=self.settings).apply(game)
        _adopt(game, own_layer.with_changes(game.company, self.changes), before)


class AddRule(Action, tag="add-rule"):
    """Add a row to a `table` such as mounts.types: a copy of one that it is `like`, with `figures` of its own."""

    table: Name
    name: Name
    like: Label = ""
    figures: dict[str, Any] = {}

    notable = True

    def apply(self, game: BaseGame) -> None:
        book = own_layer.whole_book(game.company)
        table = book.root.at(self.table)
        key = id_for(self.name)
        if not (table.is_table and book.is_open(table)):
            raise Refusal(f"Rows cannot be added to {quoted(self.table)}.")
        # An id is never used again: a hero may still have what it stood for.
        taken = table.entries.keys() | {each.key for each in book.removed_from(table)}
        taken |= set(dig(game.company.kept_rows, table.path) or ())
        while key in taken:
            key += "-new"
        if table.key_for(key):
            raise Refusal(f"There is already a row called {self.name} in {table.title}.")
        given = {fold(field) for field in self.figures}
        usual = {} if self.like else book.guide.starts.get(table.place, {})
        figures = {field: value for field, value in usual.items() if fold(field) not in given} | self.figures
        _change(game, nested((*table.path, key or self.name), figures | {"name": self.name, LIKE: self.like}))


class RemoveRule(Action, tag="remove-rule"):
    """Strike out the row `at` a place such as virtues.cram. A hero who has it keeps it, with its figures."""

    at: Remark

    notable = True
    destroys = True

    def apply(self, game: BaseGame) -> None:
        node = own_layer.whole_book(game.company).root.at(self.at)
        if not (node.is_optional and node.is_within_a_row) and not (node.parent and node.parent.entry_shape):
            raise Refusal(f"{quoted(self.at)} is not a row, so it cannot be removed.")
        _change(game, nested(node.path, None if node.is_optional else REMOVED))


class ResetRule(Action, tag="reset-rule"):
    """Take back the group's changes `at` a place such as mounts.types, or with `everything` all of them."""

    at: Remark = ""
    everything: bool = False

    notable = True
    destroys = True

    def apply(self, game: BaseGame) -> None:
        if self.everything == bool(self.at.strip(". ")):
            raise Refusal("Say either where to reset, or that it is everything.")
        book = own_layer.whole_book(game.company)
        try:
            node = book.root.at(self.at)
        except Refusal:
            node = book.shipped.at(self.at)
        if not node.is_row and node.parent and book.is_added(node.parent):
            raise Refusal(f"{node.title} is part of a row that was added here, so it has no figure to go back to.")
        own = own_layer.without(game.company.house_rules, node.path)
        if own == game.company.house_rules:
            game.impossible(Kind.ALREADY_DONE, f"Nothing has been changed{f' in {node.title}' if node.path else ''}.")
        _adopt(game, own, game.fork())
