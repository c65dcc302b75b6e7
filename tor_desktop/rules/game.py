"""A campaign's state together with its rules: what actions work on and views read."""

import copy
from collections.abc import Callable, Hashable, Iterator
from typing import Any, Generic, NamedTuple, NoReturn, Self, TypeVar, cast

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.chance import Dice, NotedDice
from tor_desktop.rules.hooks import Hooks
from tor_desktop.rules.ledger import accounted
from tor_desktop.rules.limits import require_storable
from tor_desktop.rules.names import find_key
from tor_desktop.rules.play.records import Latest, Pool, TableAction, Throw
from tor_desktop.rules.record import Entity, Record
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer, C, Campaign, Company, H, Hero, Phase, table_of
from tor_desktop.rules.story import NO_STORY, Story
from tor_desktop.rules.tables import BaseTables, SharedTables

T = TypeVar("T", bound=BaseTables, covariant=True)
E = TypeVar("E", bound=Entity)
# Kinds of sentence that any action can have.
OVERRULE = "overrule"
DICE_SENT = "dice-sent"
# It tells of a roll and its dice.
THROW = "throw"
# It tells of notes or a portrait, and not of the sheet.
WRITING = "writing"
# It tells of a wound, whatever action dealt it.
WOUNDING = "take-wound"
Answer = TypeVar("Answer")


class Line(Record):
    """A sentence for the chronicle, and the heroes that it is about."""

    text: str
    year: int
    heroes: tuple[str, ...] = ()
    # Only the Loremaster reads it.
    secret: bool = False
    # What sort of thing it tells of: the name of its action, unless it is given another.
    kind: str = ""
    # The `topic` of each thing that it tells of and that could become a secret.
    topics: tuple[str, ...] = ()
    # The same in a few words, for a hero's list of what has just happened.
    gist: str = ""
    # How the story has it, if not as its text: under a heading, and with no dice or prices.
    headline: str = ""
    tale: str = ""


def _is_done_late(phase: Phase, before: Campaign[Any, Any]) -> bool:
    """Whether a late player has just added to a phase that had ended. That belongs to the phase's year."""
    earlier = before.phases.get(phase.id)
    if earlier is None or earlier.is_open:
        return False
    return any(part != earlier.parts.get(key) for key, part in phase.parts.items())


class LastAct(NamedTuple):
    action: Action
    before: Campaign[Any, Any]


class Dealing(NamedTuple):
    """Something that has passed between a hero and `other`, and has not gone back."""

    other: str
    what: str
    was_received: bool


class Game(Generic[H, C, T]):
    """The state is immutable; a game points at one version of it, so a fork is a free what-if."""

    def __init__(
        self,
        state: Campaign[H, C],
        tables_for: Callable[[Company], T],
        hooks: Hooks[Any, Any],
        new_id: Callable[[], str],
    ) -> None:
        self.state = state
        self.tables = tables_for(state.company)
        self.hooks: Hooks[Game[H, C, T], H] = hooks
        self.new_id = new_id
        self._tables_for = tables_for
        self._dice: Dice | None = None
        self._overruled = False
        self._set_aside: list[str] = []
        self._lines: list[Line] = []
        self._throws: list[Throw] = []
        # The name of the action under way.
        self._doing = ""
        # The state in which each sentence of the last action was said.
        self.said_in: list[Campaign[H, C]] = []
        self.awaits_roll = False
        self.foreseen: tuple[Pool, ...] = ()
        # What has been worked out from one state.
        self._answers: tuple[object, dict[Hashable, Any]] = (None, {})
        self.last_dice: tuple[int, ...] = ()
        # It is asked for only when it is needed, since it may have to be read from the file.
        self.last_act: Callable[[], LastAct | None] = lambda: None
        # By the id of a hero. These too are read from the file only when they are needed.
        self.dealings_of: Callable[[str], list[Dealing]] = lambda _hero: []
        self.story: Story = NO_STORY

    @property
    def company(self) -> C:
        return self.state.company

    @property
    def heroes(self) -> list[H]:
        """Those still adventuring."""
        return [hero for hero in self.state.heroes.values() if hero.status == "active"]

    def hero(self, name: str) -> H:
        return self.state.heroes[find_key(name, self.state.heroes, "hero")]

    def chosen_heroes(self, one: str | None, several: tuple[str, ...] | None) -> list[H]:
        """Those named, each once. Only naming none at all means everyone: an empty list is nobody."""
        names = [*([one] if one else []), *(several or ())]
        named = list({hero.id: hero for hero in map(self.hero, names)}.values())
        chosen = self.heroes if one is None and several is None else named
        if not chosen:
            raise Refusal("Choose at least one hero." if self.heroes else "The company has no heroes yet.")
        return chosen

    def uses(self, module: str | None) -> bool:
        return module is None or module in self.company.modules

    def put(self, entity: E) -> E:
        table = table_of(entity)
        self.state = replace(self.state, **{table: getattr(self.state, table) | {entity.id: entity}})
        return entity

    def remove(self, entity: Entity) -> None:
        table = table_of(entity)
        rest = {key: each for key, each in getattr(self.state, table).items() if key != entity.id}
        self.state = replace(self.state, **{table: rest})

    def change(self, entity: E, **fields: object) -> E:
        """Changes the entity as it now stands, even if the caller holds an older version."""
        return self.put(replace(getattr(self.state, table_of(entity))[entity.id], **fields))  # type: ignore[no-any-return]

    def change_company(self, **fields: object) -> None:
        self.state = replace(self.state, company=replace(self.company, **fields))
        self.tables = self._tables_for(self.company)

    def change_play(self, **fields: object) -> None:
        self.change_company(play=replace(self.company.play, **fields))

    def show(self, throw: Throw) -> None:
        """Dice to be drawn beside what the action says."""
        self._throws.append(throw)

    @property
    def throws_shown(self) -> tuple[Throw, ...]:
        """By the action under way, so far."""
        return tuple(self._throws)

    def foresee(self, pool: Pool) -> None:
        """A roll that a preview has come to."""
        self.foreseen = (*self.foreseen, pool)

    def say(
        self,
        text: str,
        *heroes: Hero,
        secret: bool = False,
        kind: str = "",
        topics: tuple[str, ...] = (),
        gist: str = "",
        headline: str = "",
        tale: str = "",
    ) -> None:
        line = Line(
            text=text,
            year=self.company.year,
            heroes=tuple(hero.id for hero in heroes),
            secret=secret,
            kind=kind or self._doing,
            topics=topics,
            gist=gist,
            headline=headline,
            tale=tale,
        )
        self._lines.append(line)
        self.said_in.append(self.state)

    def require(self, holds: object, kind: Kind, message: str) -> None:
        """A game rule, which the table may set aside."""
        if holds:
            return
        if not self._overruled:
            raise Refusal(message, kind, can_overrule=True)
        self._set_aside.append(message)

    def impossible(self, kind: Kind, message: str) -> NoReturn:
        """There is nothing to act on, so to overrule it is nonsense."""
        raise Refusal(message, Kind.BAD_INPUT if self._overruled else kind)

    def dice_for_choosing(self) -> Dice | None:
        """A preview never rolls: it gets no dice."""
        self.awaits_roll |= self._dice is None
        return self._dice

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        dice = self.dice_for_choosing()
        return tuple(dice.roll(sides) for _ in range(count)) if dice else ()

    def remembered(self, question: Hashable, work_out: Callable[[], Answer]) -> Answer:
        """For what a page asks many times over. It is forgotten as soon as anything changes."""
        if self._answers[0] is not self.state:
            self._answers = (self.state, {})
        answers = self._answers[1]
        if question not in answers:
            answers[question] = work_out()
        return cast(Answer, answers[question])

    def fork(self, dice: Dice | None = None) -> Self:
        twin = copy.copy(self)
        twin._dice = dice
        return twin

    def with_state(self, state: Campaign[Any, Any]) -> "Game[H, C, T]":
        """Unlike a fork, it owes nothing to an action under way, such as its overrule."""
        return Game(state, self._tables_for, self.hooks, self.new_id)

    def run(self, action: Action) -> list[Line]:
        """Take the action whole or not at all, and return what it has to say."""
        if action.overrule == "":
            raise Refusal("An overrule needs a reason.")
        dice = NotedDice(action.dice, self._dice)
        draft = self._draft_for(action, dice if action.dice or self._dice else None)
        if not self.uses(action.module):
            draft.impossible(Kind.NOT_ALLOWED, f"This campaign does not use the {action.module} module.")
        action.apply(draft)
        self.hooks.follow_up(draft, self.state)
        if isinstance(action, TableAction) and draft._lines:
            draft.change_company(play=draft.company.play.after(draft._latest()))
        draft._settle(self.state, anew=action.replaces_heroes)
        draft._account_for(action, self.state)
        last = LastAct(action, self.state)
        self.last_act = lambda: last
        self.state = draft.state
        self.tables = draft.tables
        self.awaits_roll = draft.awaits_roll
        self.said_in = draft.said_in
        self.last_dice = tuple(dice.faces)
        return [*draft._lines, *draft._remarks_on(action, all_were_sent=0 < len(dice.faces) <= len(action.dice))]

    def _draft_for(self, action: Action, dice: Dice | None) -> Self:
        draft = self.fork(dice)
        is_writing = action.edits_the_sheet and not action.is_an_edit()
        draft._doing = WRITING if is_writing else action.order_name()
        draft._overruled = action.overrule is not None
        draft._set_aside = []
        draft._lines = []
        draft._throws = []
        draft.said_in = []
        return draft

    def _account_for(self, action: Action, before: Campaign[H, C]) -> None:
        """Enters in the latest phase what the action gave to its heroes or took from them."""
        phase = next(reversed(self.state.phases.values()), None)
        if phase and self._lines:
            sentence = next((line.text for line in self._lines if not line.secret), "")
            self.put(accounted(phase, before, self.state.heroes, sentence, action.overrule))
            if _is_done_late(phase, before):
                self._lines = [replace(line, year=phase.year) for line in self._lines]

    def _remarks_on(self, action: Action, *, all_were_sent: bool) -> Iterator[Line]:
        """Sentences about how the action was taken. They are as secret as its first."""
        if not self._lines:
            return
        first = replace(self._lines[0], gist="", headline="", tale="")
        if all_were_sent and not self.company.copy:
            yield replace(first, text="Those dice were rolled elsewhere, and came with the orders.", kind=DICE_SENT)
        if action.overrule:
            reason = action.overrule if action.overrule[-1] in ".!?" else f"{action.overrule}."
            set_aside = f" Set aside: {' '.join(self._set_aside)}" if self._set_aside else ""
            yield replace(first, text=f"Overruled: {reason}{set_aside}", kind=OVERRULE)

    def _latest(self) -> Latest:
        told = [line for line in self._lines if not line.secret]
        return Latest(
            throws=tuple(self._throws),
            sentences=tuple(line.text for line in told),
            rolls=tuple(place for place, line in enumerate(told) if line.kind == THROW),
            secrets=tuple(line.text for line in self._lines if line.secret),
        )

    def go_back_to(self, earlier: Campaign[H, C]) -> None:
        """Within an action: takes back what has since happened to the company and its heroes, but for their stamps."""
        heroes = {key: replace(hero, stamps=self.state.heroes[key].stamps) for key, hero in earlier.heroes.items()}
        # A place or person that has been revealed since stays so.
        company = replace(earlier.company, secret_topics=self.company.secret_topics)
        self.state = replace(self.state, company=company, heroes=heroes)

    def resume(self, action: Action) -> None:
        """Within another action: go on with one that had to wait, under any overrule that it came with."""
        self._overruled |= action.overrule is not None
        action.apply(self)

    def refusal_of(self, *actions: Action) -> Refusal | None:
        trial = self.fork()
        try:
            for action in actions:
                trial.run(action)
        except Refusal as refusal:
            # Its traceback would keep the caller's whole page alive until the next search for garbage.
            return refusal.with_traceback(None)
        return None

    def _keep_heroes_in_order(self) -> None:
        """By their numbers, as they would be read from the file."""
        heroes = {hero.id: hero for hero in sorted(self.state.heroes.values(), key=lambda hero: hero.number)}
        if list(heroes) != list(self.state.heroes):
            self.state = replace(self.state, heroes=heroes)

    def _settle(self, before: Campaign[H, C], *, anew: bool) -> None:
        self._keep_heroes_in_order()
        for key, hero in self.state.heroes.items():
            if hero is not before.heroes.get(key):
                self.hooks.settle_hero(self, hero, hero if anew else before.heroes.get(key, hero))
                require_storable(self.state.heroes[key], hero.name)
        if self.company is not before.company:
            require_storable(self.company, "The company")


BaseGame = Game[Hero, Company, BaseTables]
SharedGame = Game[Adventurer, Company, SharedTables]
# The game of either edition of adventurers.
Played = TypeVar("Played", bound=SharedGame)


def of_adventurers(game: BaseGame) -> SharedGame:
    """The same game, where only a rule set with cultures and holdings can have come this far."""
    assert isinstance(game.tables, SharedTables)
    return cast(SharedGame, game)
