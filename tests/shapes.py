"""The shapes of all that is stored, as lines of text."""

from msgspec import inspect

from tor_desktop.campaign.amend.stored import StoredAmendment
from tor_desktop.campaign.documents import record_types
from tor_desktop.campaign.orders import actions_of
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.exchange.hero_file import HeroFile
from tor_desktop.exchange.orders_file import Heading, Terms
from tor_desktop.store.changes import Change
from tor_desktop.store.schema import MODELS
from tor_desktop.ui.drafts import Draft


def inner_types(shape):
    match shape:
        case inspect.UnionType():
            return shape.types
        case inspect.TupleType():
            return shape.item_types
        case inspect.CollectionType():
            return (shape.item_type,)
        case inspect.DictType():
            return (shape.value_type,)
    return ()


def _kind(shape):
    if isinstance(shape, inspect.LiteralType):
        return "|".join(map(str, shape.values))
    inner = ", ".join(map(_kind, inner_types(shape)))
    name = type(shape).__name__.removesuffix("Type").lower()
    return f"{name}[{inner}]" if inner else name


def records_within(shape):
    if isinstance(shape, inspect.StructType):
        yield shape
    for inner in inner_types(shape):
        yield from records_within(inner)


def _lines(shape, place, seen):
    """A record that has been described once is afterwards only pointed to."""
    if shape.cls in seen:
        yield f"{place}: as {seen[shape.cls]}"
        return
    seen[shape.cls] = place
    fields = sorted(shape.fields, key=lambda field: field.encode_name)
    yield f"{place}: " + "; ".join(f"{each.encode_name}{'*' * each.required} {_kind(each.type)}" for each in fields)
    for field in fields:
        for record in records_within(field.type):
            yield from _lines(record, f"{place}.{field.encode_name}", seen)


def stored_shapes():
    kinds = {"change": Change, "hero-file": HeroFile, "orders": Heading, "orders.expect": Terms, "draft": Draft}
    kinds["amendment"] = StoredAmendment
    for rules, edition in EDITIONS.items():
        kinds |= {f"{rules} {table}": kind for table, kind in record_types(edition).items()}
        kinds[f"{rules} rules"] = edition.tables_type
        kinds |= {f"{rules} do {name}": kind for name, kind in actions_of(rules).items()}
    seen = {}
    lines = [line for place, kind in kinds.items() for line in _lines(inspect.type_info(kind), place, seen)]
    return lines + [f"table {model._meta.table_name}: {' '.join(model._meta.columns)}" for model in MODELS]


if __name__ == "__main__":
    print(*stored_shapes(), sep="\n")
