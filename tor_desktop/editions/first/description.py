"""A campaign as `show --json` gives it: names in place of ids. `add-hero` takes a hero of this shape back."""

from typing import Any

from msgspec import to_builtins

from tor_desktop.editions.first import figures, gear, traits
from tor_desktop.editions.first.state import AS_TYPED, FirstGame, Hero
from tor_desktop.rules.adventurers.description import describe_adventurer, describe_fellowship
from tor_desktop.rules.names import row
from tor_desktop.rules.record import Named


def describe_hero(game: FirstGame, hero: Hero) -> dict[str, Any]:
    tables = game.tables
    backgrounds = traits.backgrounds_of(tables, traits.culture_of(tables, hero))
    listed_virtues = [h for h in hero.virtues if not h.own]
    return describe_adventurer(game, hero, (*AS_TYPED, "favoured_bonus"), ("fatigue",)) | {
        "weary": figures.is_weary(game, hero),
        "background": backgrounds[hero.background].name if hero.background in backgrounds else "",
        "blessing": "".join(blessing.name for blessing in traits.blessings_of(tables, hero)),
        "honoured_by": [row(tables.cultures, key, Named).name for key in hero.honoured_by],
        "marks": {group.name: hero.marks.get(key, 0) for key, group in tables.groups.items()},
        "virtues": [traits.virtue_title(tables, held) for held in listed_virtues],
        "talents": [traits.virtue_title(tables, held) for held in listed_virtues if held.talent],
        "own_virtues": [to_builtins(held.own) for held in hero.virtues if held.own],
        "gear": [
            {
                "name": item.name,
                "type": gear.type_of(tables, item).name,
                "rewards": [reward.name for reward in gear.rewards_on(tables, item)],
                "figures": item.own,
                **{field: to_builtins(getattr(item, field)) for field in ("dropped", "note", "adjustments")},
            }
            for item in hero.gear
        ],
    }


def describe_company(game: FirstGame) -> dict[str, Any]:
    own = {field: getattr(game.company, field) for field in ("patrons", "sanctuaries", "in_sitting", "chapter")}
    return describe_fellowship(game) | own
