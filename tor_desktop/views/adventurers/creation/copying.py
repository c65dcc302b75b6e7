"""The wizard that copies in a hero from paper. No budget applies, and the figures are there to be checked."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.corrections import MarkFavoured
from tor_desktop.rules.game import Line, Played
from tor_desktop.rules.names import numbered
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import MOST_HEROES
from tor_desktop.rules.words import counted
from tor_desktop.sheet.building import asking, card, note
from tor_desktop.sheet.cells import Button, Cell, Style, Tile
from tor_desktop.sheet.forms import Field, form
from tor_desktop.sheet.pages import Band, Card, Row
from tor_desktop.views.adventurers.cards import VETERAN
from tor_desktop.views.adventurers.creation.pieces import named
from tor_desktop.views.adventurers.creation.steps import SLOT, StepWizard
from tor_desktop.views.adventurers.creation.summary import Summary
from tor_desktop.views.emblems import culture_emblem

# In place of a name or a culture, which even a draft of the action cannot do without.
BLANK = "?"


class CopyingWizard(StepWizard[Played]):
    """`hero` is the sheet so far, at full strength. An edition adds the cards that are its own."""

    key = VETERAN
    hero: Any
    # Fields that have a limit, which the sheet so far leaves out: whatever sets the limit may be typed later.
    limited: tuple[str, ...] = ("shadow", "carried_treasure")

    @property
    def reader(self) -> Summary[Any]:
        raise NotImplementedError

    def attribute_bands(self) -> Iterator[Band]:
        """Ways to fill in the attributes at one click."""
        raise NotImplementedError

    def beside_attribute(self, attribute: str) -> tuple[Cell, ...]:
        raise NotImplementedError

    def gear_entry(self, type_id: str) -> Any:
        raise NotImplementedError

    def gear_fields(self, place: int) -> Iterable[Field]:
        """For the item at that place, beside its name and note."""
        raise NotImplementedError

    def rewards_for(self, place: int) -> Iterable[str]:
        """The usual ones that the item at that place can take."""
        raise NotImplementedError

    def gear_groups(self) -> Mapping[str, Iterable[str]]:
        raise NotImplementedError

    def item_bands(self) -> Iterator[Band]:
        return iter(())

    def virtue_bands(self) -> Iterable[Band]:
        raise NotImplementedError

    def known_features(self) -> Iterable[str]:
        raise NotImplementedError

    def trait_cards(self) -> Band:
        return ()

    def wealth_bands(self) -> Iterator[Band]:
        raise NotImplementedError

    def shadow_hint(self) -> str:
        return ""

    def condition_fields(self) -> Iterable[Field]:
        raise NotImplementedError

    def condition_rows(self) -> list[Row]:
        raise NotImplementedError

    def points_fields(self) -> Iterable[Field]:
        raise NotImplementedError

    def other_cultures(self) -> Iterable[Cell]:
        return ()

    def culture_tiles(self) -> Iterator[Cell]:
        tables = self.before.tables
        for key, culture in tables.cultures.items():
            top = named(culture_emblem(tables, key, "small"), culture.name, style="strong")
            is_chosen = key == self.choices.culture
            yield Tile(f"Culture: {culture.name}", (top,), self.doing(**self.with_culture(key)), chosen=is_chosen)
        yield from self.other_cultures()

    def special_gear(self) -> tuple[Button, ...]:
        """Ways to add what is more than plain gear with rewards."""
        return ()

    def title(self) -> str:
        return "A hero from paper"

    @property
    def has_culture(self) -> bool:
        return self.choices.culture in self.before.tables.cultures

    def _sheet(self, action: Any) -> Any:
        state = self.before.state
        # Only Finish is to be refused for a company that is full.
        game = self.before.with_state(replace(state, heroes=dict(islice(state.heroes.items(), MOST_HEROES - 1))))
        cultures = game.tables.cultures
        name = "Your hero" if action.name == BLANK else action.name
        whole = replace(
            action,
            name=numbered(name, game.state.heroes.values()),
            culture=action.culture if action.culture in cultures else next(iter(cultures)),
            endurance=None,
            hope=None,
            **dict.fromkeys(self.limited, 0),
        )
        game.run(whole)
        made = next(hero for key, hero in game.state.heroes.items() if key not in self.before.state.heroes)
        return replace(made, id="", name=name)

    def _as_a_copy(self, action: Action) -> Action:
        """A star sends the action that marks one skill."""
        if not isinstance(action, MarkFavoured):
            return action
        others = tuple(key for key in self.choices.favoured if key != action.skill)
        marked: Action = replace(self.choices, favoured=(*others, action.skill) if action.favoured else others)
        return marked

    def try_out(self, slot: str, action: Action) -> list[Line]:
        self._sheet(self._as_a_copy(action))
        return []

    def put(self, slot: str, action: Action) -> None:
        super().put(slot, self._as_a_copy(action))

    def taken_up(self, action: Action) -> Action:
        self.hero = self._sheet(action)
        self.notices = []
        return action

    def rebase(self, game: Played) -> None:
        """What was typed is kept even if the rules have changed under it; Finish then says what is wrong."""
        self.before = self.after = game
        try:
            self.taken_up(self.choices)
        except Refusal as refusal:
            self.notices = [refusal.message]

    def with_culture(self, key: str) -> dict[str, Any]:
        """The fields that follow from it. A rank that was changed by hand stays."""
        cultures: Mapping[str, Any] = self.before.tables.cultures
        old = cultures[self.choices.culture].skills if self.has_culture else {}
        own = {skill: rank for skill, rank in self.choices.skills.items() if rank != old.get(skill, 0)}
        return {"culture": key, "skills": cultures[key].skills | own}

    def with_calling(self, key: str) -> dict[str, Any]:
        """The fields that follow from it."""
        callings = self.before.tables.callings
        if key == self.choices.calling:
            return {}
        old = callings[self.choices.calling].feature if self.choices.calling in callings else ""
        kept = (each for each in self.choices.features if not (old and each.startswith(old)))
        return {"calling": key, "features": tuple(filter(None, (*kept, callings[key].feature)))}

    def number(self, key: str, label: str, hint: str = "") -> Field:
        return Field(key, label, "number", getattr(self.choices, key), hint=hint)

    def toggles(self, field: str, called: str, options: Iterable[str]) -> tuple[Button, ...]:
        """For a list of plain words."""
        held = getattr(self.choices, field)
        return tuple(
            self.option(word, f"{called}: {word}", word in held, **{field: _toggled(held, word)})
            for word in dict.fromkeys((*options, *held))
        )

    def entry_button(
        self, label: str, field: str, place: int, blank: Any, fields: Iterable[Field], title: str, style: Style = "link"
    ) -> Button:
        """Opens a form for the entry at that place in a list; one past the end adds the `blank`."""
        entries = getattr(self.choices, field)
        is_new = place == len(entries)
        action = replace(self.choices, **{field: (*entries, blank)}) if is_new else self.choices
        keyed = (replace(each, key=f"{field}.{place}.{each.key}") for each in fields)
        asked = form(title, action, *keyed, verb="Add" if is_new else "OK")
        return asking(label, asked, style, SLOT, name=label if is_new else f"Edit {title}")

    def removal(self, field: str, place: int, name: str) -> Button:
        entries = getattr(self.choices, field)
        return self.setting("Remove", "link", f"Remove {name}", **{field: entries[:place] + entries[place + 1 :]})

    def unfilled_ranks(self) -> list[str]:
        """A sentence on each thing that nearly every sheet has, and this one lacks."""
        tables = self.before.tables
        fields = (field for field in tables.ranked if field != "skills")
        is_armed = any(rank for field in fields for rank in getattr(self.choices, field).values())
        has_favourites = any(key in tables.skills for key in self.choices.favoured)
        lacks = {"No weapon has a rank yet.": is_armed, "No skill is starred as favoured yet.": has_favourites}
        return [sentence for sentence, is_there in lacks.items() if not is_there]

    def gifts_owed(self) -> tuple[str, str]:
        """A sentence each on rewards and on virtues, if the sheet shows too few."""
        hero = self.hero
        rewards, virtues = self.before.hooks.gifts_owed(self.before, hero)
        return (
            f"Valour {hero.valour} has earned {counted(rewards, 'more reward')}." if rewards else "",
            f"Wisdom {hero.wisdom} has earned {counted(virtues, 'more virtue')}." if virtues else "",
        )

    def hero_so_far(self) -> list[Card]:
        if not self.has_culture:
            advice: list[Row] = [note("The figures are worked out here as you go, to check against the paper.")]
            return [card("Your hero", advice)]
        return self.reader.cards(self.hero)


def _toggled(held: tuple[str, ...], word: str) -> tuple[str, ...]:
    return tuple(each for each in held if each != word) if word in held else (*held, word)
