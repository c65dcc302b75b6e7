"""What Python's types cannot check, checked in every place of its kind."""

import ast
import re
from inspect import get_annotations
from pathlib import Path
from typing import get_args

import pytest
from msgspec import inspect

from tests.source import subclasses, trees
from tests.table import dwarf, gismund
from tor_desktop.campaign.journal import EditJournal
from tor_desktop.campaign.orders import actions_of
from tor_desktop.campaign.revert.actions import Amend, Decline, Revert, TakeBack, Withdraw
from tor_desktop.editions.first.play.attempts import Attempt
from tor_desktop.editions.first.play.settling import actions_that_can_wait
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.exchange.import_hero import ImportHero
from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.ranks import BuyRank
from tor_desktop.rules.explained import FigureKey
from tor_desktop.rules.hooks import Hooks
from tor_desktop.rules.lands.picture import SetMapPicture
from tor_desktop.rules.play.scene import Scene
from tor_desktop.sheet.cells import Blank, Cell
from tor_desktop.sheet.edition import Edition
from tor_desktop.ui.widgets.cells import VIEWS

NO_ORDERS = {SetMapPicture, Revert, Withdraw, ImportHero, EditJournal, Amend}
# The functions that make a field of a form, and take its key first.
FIELD_MAKERS = {"Field", "toggle", "choice", "among", "feat_field", "throw_field", "d6_field", "_one_of"}


def test_every_action_is_in_a_catalogue():
    offered = {kind for edition in EDITIONS for kind in actions_of(edition).values()}
    can_be_taken = {kind for kind in subclasses(Action) if "apply" in vars(kind)}
    assert can_be_taken - offered == {BuyRank, Decline, ImportHero, EditJournal, SetMapPicture, TakeBack}


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_action_has_a_pinned_name_of_its_own(edition):
    modules = {module.__name__ for module in EDITIONS[edition].action_modules()}
    kinds = [kind for kind in subclasses(Action) if "apply" in vars(kind) and kind.__module__ in modules]
    names = [kind.order_name() for kind in (*kinds, *NO_ORDERS)]
    assert len(set(names)) == len(names)
    assert all(re.fullmatch("[a-z]+(-[a-z]+)*", name) for name in names)


def test_every_action_is_named_in_a_test_of_its_own_rule():
    tests = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.rglob("test_*.py"))
    names = {name for edition in EDITIONS for name in actions_of(edition)}
    assert [name for name in sorted(names) if not re.search(rf'(do\(|do = |"do": )\s*"{name}"', tests)] == []


@pytest.mark.parametrize("base", [Action, Hooks, Edition, Scene])
def test_what_a_subclass_sets_is_something_that_its_base_has(base):
    """A misspelt `notable = True` would otherwise be set, and never read."""
    source = trees()
    for kind in subclasses(base):
        body = next(
            node.body
            for node in source[kind.__module__].body
            if isinstance(node, ast.ClassDef) and node.name == kind.__name__
        )
        inherited = {name for parent in kind.__mro__[1:] for name in (*vars(parent), *get_annotations(parent))}
        assert {node.targets[0].id for node in body if isinstance(node, ast.Assign)} <= inherited, kind


def field_names(shape):
    """Of a record, and of the records within it."""
    match shape:
        case inspect.StructType():
            return {name for field in shape.fields for name in (field.encode_name, *field_names(field.type))}
        case inspect.UnionType():
            return {name for branch in shape.types for name in field_names(branch)}
        case inspect.VarTupleType():
            return field_names(shape.item_type)
    return set()


def keys_asked_in(tree):
    for node in ast.walk(tree):
        is_a_field = isinstance(node, ast.Call) and getattr(node.func, "id", "") in FIELD_MAKERS and node.args
        if is_a_field and isinstance(node.args[0], ast.Constant):
            yield node.args[0].value.split(".")[0]


def test_every_field_of_a_form_is_one_that_an_action_of_its_edition_has():
    known = {
        edition: {name for kind in actions_of(edition).values() for name in field_names(inspect.type_info(kind))}
        for edition in EDITIONS
    }
    packages = {"first": "first-edition", "second": "second-edition", "battle": "battle-game"}
    checked = 0
    for module, tree in trees().items():
        _, package, inner, *_ = [*module.split("."), "", ""]
        if package in ("editions", "views"):
            fields = known[packages[inner]] if inner in packages else set().union(*known.values())
            keys = list(keys_asked_in(tree))
            assert set(keys) <= fields, module
            checked += len(keys)
    assert checked > 250


def test_the_keys_of_figures_are_those_that_the_editions_have(make_table):
    found = set()
    for table in (make_table(dwarf()), make_table(gismund(), rules="first-edition")):
        game = table.session.game
        found |= {*game.hooks.figures(game, game.heroes[0]), *game.hooks.company_figures(game)}
        found |= {*game.hooks.loremasters_figures(game)}
    assert found == set(get_args(FigureKey))


def test_the_window_can_draw_every_cell():
    # Room for a pencil is only on paper.
    assert set(get_args(Cell)) - set(VIEWS) == {Blank}


def test_nothing_is_imported_by_a_string():
    for module, tree in trees().items():
        names = {getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(tree)}
        assert not names & {"import_module", "__import__", "iter_modules"}, module


def test_every_method_and_class_variable_is_used_somewhere():
    """A misspelt hook or override is one that nothing calls. Qt calls the window's own."""
    source = trees()
    used = {node.attr for tree in source.values() for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    called_by_a_library = {
        "handle_starttag",
        "handle_endtag",
        "handle_data",
        "error",
        "wrap",
        "draw",
        "split",
        "afterFlowable",
    }
    unused = []
    for module, tree in source.items():
        classes = (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
        for member in (member for kind in classes for member in kind.body):
            if isinstance(member, ast.FunctionDef) and not module.startswith("tor_desktop.ui"):
                name = member.name
            elif isinstance(member, ast.AnnAssign) and "ClassVar" in ast.unparse(member.annotation):
                name = member.target.id
            else:
                continue
            if name not in used | called_by_a_library and not name.startswith("__"):
                unused.append(f"{module}: {name}")
    assert unused == []


@pytest.mark.parametrize("key", EDITIONS)
def test_the_fields_that_hooks_and_actions_name_are_there(key):
    edition = EDITIONS[key]
    stored = field_names(inspect.type_info(edition.hero_type)) | field_names(inspect.type_info(edition.company_type))
    for name in ("currencies", "counters", "gauges", "burdens", "transient_fields", "rank_fields", "item_fields"):
        assert set(getattr(edition.hooks, name)) <= stored, name
    for kind in actions_of(key).values():
        assert set(kind.loremasters_fields) <= set(kind.__struct_fields__), kind


def test_every_roll_of_the_first_edition_can_be_settled():
    rolls = {name for name, kind in actions_of("first-edition").items() if issubclass(kind, Attempt)}
    assert actions_that_can_wait().keys() == rolls


def test_blighted_places_are_a_choice_of_corruption_mastery(make_table):
    tables = make_table(rules="first-edition").session.game.tables
    assert tables.journeys.blight_source in tables.virtues["corruption-mastery"].options
