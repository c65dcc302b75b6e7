"""Teaches mypy the fields of our records, so that `game.change(hero, mountz=...)` is an error.

The functions named here take a record's fields as keyword arguments, which Python's types cannot say.
"""

from collections.abc import Callable

from mypy.errorcodes import CALL_ARG
from mypy.nodes import ARG_NAMED_OPT, ARG_POS, ARG_STAR2, TypeInfo
from mypy.plugin import FunctionSigContext, MethodSigContext, Plugin
from mypy.subtypes import find_member
from mypy.types import CallableType, FunctionLike, Instance, Type, TypeType, TypeVarType, UnionType, get_proper_type

Context = FunctionSigContext | MethodSigContext
# Given a call, it finds the type of the record that is changed.
Finder = Callable[[Context], Type | None]
_RULES = "tor_desktop.rules"
_BUTTON = "tor_desktop.sheet.cells.Button"


def _classes(kind: Type | None) -> list[Instance]:
    """Those that a value of this type can be of; none, if that is not known."""
    match get_proper_type(kind):
        case Instance() as instance:
            return [instance]
        case TypeVarType() as variable:
            return _classes(variable.upper_bound)
        case TypeType() as a_class:
            return _classes(a_class.item)
        case FunctionLike() as a_class if a_class.is_type_obj():
            return _classes(a_class.items[0].ret_type)
        case UnionType() as union:
            return [each for item in union.items for each in _classes(item)]
    return []


def _member(kind: Type | None, name: str) -> Type | None:
    return next((find_member(name, each, each) for each in _classes(kind)), None)


def _first_argument(call: Context) -> Type | None:
    return call.api.get_expression_type(call.args[0][0]) if call.args[0] else None


def _receiver(call: Context) -> Type | None:
    return call.type if isinstance(call, MethodSigContext) else None


def _company(call: Context) -> Type | None:
    return _member(_receiver(call), "company")


def _play(call: Context) -> Type | None:
    return _member(_company(call), "play")


def _value_in(field: str) -> Finder:
    """For a record that the receiver holds in a dictionary."""
    return lambda call: next((table.args[1] for table in _classes(_member(_receiver(call), field))), None)


def _fields(record: Instance) -> dict[str, Type]:
    names = (
        each["name"] for base in record.type.mro for each in base.metadata.get("dataclass", {}).get("attributes", ())
    )
    return {name: kind for name in names if (kind := find_member(name, record, record))}


def _with_fields(call: Context, record: Type | None, *, with_values: bool = True) -> CallableType:
    signature = call.default_signature
    classes = _classes(record)
    if not classes:
        return signature
    own = zip(signature.arg_names[:-1], signature.arg_kinds, strict=False)
    first, *others = map(_fields, classes)
    fields = {name: kind for name, kind in first.items() if all(name in other for other in others)}
    # With `**given`, only the names that are written out can be checked.
    if not with_values or ARG_STAR2 in getattr(call.context, "arg_kinds", ()):
        for name in getattr(call.context, "arg_names", ()):
            if name and name not in fields and name not in signature.arg_names:
                call.api.fail(f'"{classes[0].type.name}" has no field "{name}"', call.context, code=CALL_ARG)
        return signature
    # A parameter that shares its name with a field is given by position.
    own_names = [None if name in fields and kind is ARG_POS else name for name, kind in own]
    fields = {name: kind for name, kind in fields.items() if name not in own_names}
    return signature.copy_modified(
        arg_types=[*signature.arg_types[:-1], *fields.values()],
        arg_kinds=[*signature.arg_kinds[:-1], *(ARG_NAMED_OPT for _ in fields)],
        arg_names=[*own_names, *fields],
    )


class RecordFields(Plugin):
    def _named(self, name: str) -> Finder:
        def find(call: Context) -> Type | None:
            symbol = self.lookup_fully_qualified(name)
            return Instance(symbol.node, []) if symbol and isinstance(symbol.node, TypeInfo) else None

        return find

    def get_function_signature_hook(self, fullname: str) -> Callable[[FunctionSigContext], FunctionLike] | None:
        finder = {
            "msgspec.structs.replace": _first_argument,
            "tor_desktop.sheet.building.offer": self._named(_BUTTON),
            "tor_desktop.sheet.building.asking": self._named(_BUTTON),
            "tor_desktop.sheet.building.menu": self._named(_BUTTON),
            "tor_desktop.views.play.fight.doing": self._named(_BUTTON),
            "tor_desktop.sheet.building.card": self._named("tor_desktop.sheet.pages.Card"),
            f"{_RULES}.phases.parts.change_part": self._named(f"{_RULES}.state.Part"),
            f"{_RULES}.play.fight.change_combatant": self._named(f"{_RULES}.play.fight.Combatant"),
        }.get(fullname)
        return (lambda call: _with_fields(call, finder(call))) if finder else None

    def get_method_signature_hook(self, fullname: str) -> Callable[[MethodSigContext], FunctionLike] | None:
        method = self._where_defined(fullname)
        if method == f"{_RULES}.play.scene.Scene.correct":
            # It takes None for any field, to leave that as it is.
            return lambda call: _with_fields(call, _receiver(call), with_values=False)
        finder = _METHODS.get(method)
        return (lambda call: _with_fields(call, finder(call))) if finder else None

    def _where_defined(self, method: str) -> str:
        """mypy names a method by the class that it is called on."""
        owner, _, name = method.rpartition(".")
        symbol = self.lookup_fully_qualified(owner) if owner.startswith("tor_desktop.") else None
        base = symbol.node.get_containing_type_info(name) if symbol and isinstance(symbol.node, TypeInfo) else None
        return f"{base.fullname}.{name}" if base else method


_METHODS: dict[str, Finder] = {
    f"{_RULES}.game.Game.change": _first_argument,
    f"{_RULES}.game.Game.change_company": _company,
    f"{_RULES}.game.Game.change_play": _play,
    f"{_RULES}.play.scene.Scene.change": _receiver,
    f"{_RULES}.play.fight.Fight.change_fighter": _value_in("fighters"),
    f"{_RULES}.play.fight.Fight.change_foe": _value_in("foes"),
    f"{_RULES}.adventurers.hero_builder.BaseBuilder.set": lambda call: _member(_receiver(call), "hero"),
}


def plugin(version: str) -> type[Plugin]:
    return RecordFields
