"""Orders drawn from the actions' own types, so that a new action is tried without a word being written here."""

from collections import defaultdict
from functools import cache

from hypothesis import strategies as st
from msgspec import inspect

from tor_desktop.campaign.orders import actions_of
from tor_desktop.campaign.rule_data import guide_of
from tor_desktop.rules.record import Named, Record

_AMOUNTS = (1, 2, 3, 5, 8, 0, 40, -1)
_ANY_WORDS = ("Lark", "Bill", "The table agrees")
# A field holds the name of something in the table or list that is called like it, or else in these.
_ALSO_FROM = {
    "from": ("heroes", "purse"),
    "to": ("heroes", "purse"),
    **dict.fromkeys(
        ("guide", "scouts", "hunters", "look_outs", "spokesman", "focus", "supporter", "riders"), ("heroes",)
    ),
    **dict.fromkeys(("owner", "companion", "captain", "champion", "ward", "victim", "heir_of"), ("heroes",)),
    **dict.fromkeys(("target", "who"), ("heroes", "foes")),
    **dict.fromkeys(("item", "replaces", "weapon", "wakes", "gives_up"), ("belongings",)),
    **dict.fromkeys(("mount", "exchange"), ("herd",)),
    "name": ("undertakings", "reminders", "words"),
    "skill": ("skills", "proficiencies", "weapon_skills", "stature"),
    "type": ("gear", "types"),
    "kind": ("rests", "songs"),
    "folk": ("cultures",),
    "adversary": ("adversaries",),
    "foe": ("foes",),
    "hero": ("heroes",),
    "trait": ("features",),
    "standard_of_living": ("living",),
    "roll": ("faces",),
    "table": ("open tables",),
    "at": ("rows",),
}


def _tables_in(record):
    for field in record.__struct_fields__:
        value = getattr(record, field)
        if isinstance(value, dict) and any(isinstance(row, Named) for row in value.values()):
            yield field, list(value)
        elif isinstance(value, Record):
            yield from _tables_in(value)


def vocabulary(game):
    """The names that mean something in this campaign, by what they are names of."""
    words = defaultdict(list)
    for table, keys in _tables_in(game.tables):
        words[table] += keys
    heroes, play = list(game.state.heroes.values()), game.company.play
    fight = getattr(play, "fight", None)

    def named(field):
        return [getattr(each, "name", each) for hero in heroes for each in getattr(hero, field, ())]

    open_tables = list(guide_of(game.company.rules).open)
    return words | {
        "heroes": [hero.name for hero in heroes],
        "purse": ["company"],
        "holdings": [each.name for each in game.state.holdings.values()],
        "belongings": [name for field in game.hooks.item_fields for name in named(field)],
        "herd": named("mounts"),
        "features": named("features"),
        "foes": list(fight.foes) if fight else [],
        "adversaries": list(getattr(game.tables, "adversaries", ())),
        "rings": [ring.name for ring in play.rings],
        "reminders": [each.name for each in game.company.reminders],
        "songs": words["songs"] + [song.name for song in getattr(game.company, "songs", ())],
        "figures": [key for hero in heroes[:1] for key in game.hooks.figures(game, hero)],
        "faces": ["eye", "gandalf", "2", "9"],
        "open tables": open_tables,
        "rows": [f"{table}.{key}" for table in open_tables for key in words[table.rpartition(".")[2]][:2]],
        "words": list(_ANY_WORDS),
    }


def _values(field, shape, words):
    match shape:
        case inspect.UnionType():
            return st.one_of(
                [_values(field, each, words) for each in shape.types if not isinstance(each, inspect.NoneType)]
            )
        case inspect.LiteralType():
            return st.sampled_from(shape.values)
        case inspect.BoolType():
            return st.booleans()
        case inspect.IntType():
            least, most = (-1 if shape.ge is None else shape.ge), (40 if shape.le is None else shape.le)
            return st.sampled_from([amount for amount in _AMOUNTS if least <= amount <= most] or [least])
        case inspect.StrType():
            tables = _ALSO_FROM.get(field, (field, f"{field}s"))
            return st.sampled_from([word for table in tables for word in words.get(table, ())] or _ANY_WORDS)
        case inspect.VarTupleType():
            return st.lists(_values(field, shape.item_type, words), min_size=1, max_size=2)
        case inspect.DictType() if not isinstance(shape.value_type, inspect.AnyType):
            return st.dictionaries(
                _values(field, shape.key_type, words), _values(field, shape.value_type, words), max_size=2
            )
        case inspect.StructType():
            return st.builds(
                dict,
                **{
                    each.encode_name: _values(each.encode_name, each.type, words)
                    for each in shape.fields
                    if each.required
                },
            )
    # A picture, or rule data of any shape: the default will do.
    return st.none()


@cache
def _fields(kind):
    return [field for field in inspect.type_info(kind).fields if field.name not in ("dice", "ticket")]


@st.composite
def orders(draw, game, names):
    """One of the named actions, with all that it needs and a few of its other fields."""
    name = draw(st.sampled_from(names))
    fields = _fields(actions_of(game.company.rules)[name])
    optional = [field for field in fields if not field.required]
    wanted = [field for field in fields if field.required] + draw(st.lists(st.sampled_from(optional), max_size=3))
    words = vocabulary(game)
    order = {field.encode_name: draw(_values(field.encode_name, field.type, words)) for field in wanted}
    return {"do": name} | {field: value for field, value in order.items() if value is not None}
