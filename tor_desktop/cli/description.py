"""A campaign's present state, and its actions, for the command line."""

from typing import Any

import msgspec
from msgspec import inspect

from tor_desktop.campaign.orders import actions_of
from tor_desktop.campaign.parsing import shape_of
from tor_desktop.campaign.session import Session
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.phases import parts
from tor_desktop.rules.play.prepared_names import describe_prepared
from tor_desktop.rules.play.scene import describe_scenes
from tor_desktop.rules.rings.actions import MODULE as RINGS
from tor_desktop.rules.state import Hero
from tor_desktop.sheet.edition import BaseEdition


def describe(edition: BaseEdition, game: BaseGame, heroes: list[Hero], *, for_players: bool = False) -> dict[str, Any]:
    company = game.company
    phase = parts.open_phase(game)
    return {
        "name": company.name,
        "rules": company.rules,
        "modules": company.modules,
        "settings": company.settings,
        "year": company.year,
        "phase": phase
        and {
            "years_end": phase.years_end,
            "place": phase.place,
            "duration": phase.duration,
            "held_open": [game.hero(key).name for key, part in phase.parts.items() if part.held_open],
        },
        "late": [hero.name for hero in parts.late_heroes(game)],
        **edition.describe_company(game),
        **({} if for_players else {key: each.total for key, each in game.hooks.loremasters_figures(game).items()}),
        "company_treasure": company.treasure,
        "reminders": [
            msgspec.to_builtins(each) | {"hero": each.hero and game.hero(each.hero).name} for each in company.reminders
        ],
        "heroes": [edition.describe_hero(game, hero) for hero in heroes],
        "rings": msgspec.to_builtins(company.play.rings if game.uses(RINGS) else ()),
        "prepared": [] if for_players else describe_prepared(game),
        "scenes": {} if for_players else describe_scenes(game),
    }


def _in_words(shape: inspect.Type) -> str:
    match shape:
        case inspect.UnionType():
            return " or ".join(_in_words(each) for each in shape.types if not isinstance(each, inspect.NoneType))
        case inspect.LiteralType():
            return " | ".join(map(str, shape.values))
        case inspect.VarTupleType():
            return f"list of {_in_words(shape.item_type)}"
        case inspect.DictType():
            return f"table of {_in_words(shape.value_type)}"
        case inspect.StructType():
            return "{" + ", ".join(field.encode_name for field in shape.fields) + "}"
        case inspect.TupleType():
            return "[" + ", ".join(map(_in_words, shape.item_types)) + "]"
    words = {inspect.IntType: "number", inspect.BoolType: "true or false", inspect.BytesType: "picture in base64"}
    return words.get(type(shape), "text")


def action_manual(session: Session) -> str:
    lines = ['Any action also takes overrule = "reason". A field marked * must be given.']
    for name, kind in actions_of(session.edition.id).items():
        shape = shape_of(kind)
        if session.game.uses(kind.module) and isinstance(shape, inspect.StructType):
            fields = (field for field in shape.fields if field.name not in Action.__struct_fields__)
            lines += ["", name, f"  {' '.join((kind.__doc__ or '').split())}"]
            lines += [
                f"    {field.encode_name}{'*' if field.required else ''}: {_in_words(field.type)}" for field in fields
            ]
    return "\n".join(lines)
