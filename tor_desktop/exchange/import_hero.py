"""A hero arriving from a file."""

from typing import Any, Literal

from msgspec.structs import replace

from tor_desktop.campaign.house_rules.actions import ChangeRules
from tor_desktop.campaign.house_rules.consequences import figures_of, shifts
from tor_desktop.campaign.house_rules.hero_rows import keep_what_is_held
from tor_desktop.campaign.returning import with_secrets_of
from tor_desktop.campaign.secrecy import public_game
from tor_desktop.campaign.stamps import stamp
from tor_desktop.exchange.hero_differences import differences_between
from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.corrections import require_within, usual_limits
from tor_desktop.rules.adventurers.own_cultures import put_cultures
from tor_desktop.rules.company.members import SetStatus, next_hero_number, require_hero_name
from tor_desktop.rules.explained import maximum_of
from tor_desktop.rules.game import BaseGame, SharedGame, of_adventurers
from tor_desktop.rules.holdings.entries import HoldingEntry, copy_in_holding, require_rating, take_up_shares
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.holdings.shares import outsider
from tor_desktop.rules.names import fold, numbered
from tor_desktop.rules.phases.parts import join_open_phase
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer, Hero
from tor_desktop.rules.words import listed, spoken

# What to do with a hero who is already in the campaign.
Way = Literal["update", "keep-both"]
UPDATE: Way = "update"
KEEP_BOTH: Way = "keep-both"
_MOST_DIFFERENCES_TOLD = 20
_WRITTEN_OF_A_HOLDING = ("name", "rating", "homeland", "yields_wealth", "note", "speciality", "arms")


def already_here(game: BaseGame, arrival: Hero) -> Hero | None:
    """The same hero by id, or else one of the same name."""
    namesakes = (hero for hero in game.state.heroes.values() if fold(hero.name) == fold(arrival.name))
    return game.state.heroes.get(arrival.id) or next(namesakes, None)


def _changes_in_words(before: BaseGame, game: BaseGame, key: str) -> str:
    """The chronicle is for players too, so it tells only of what they can see."""
    differences = differences_between(public_game(before), public_game(game), key)
    told = [
        f"{each.label} changed" if each.is_prose else each.told
        for each in differences
        if each.after or not each.dropped
    ]
    if (more := len(told) - _MOST_DIFFERENCES_TOLD) > 0:
        told[_MOST_DIFFERENCES_TOLD:] = [f"and {more} more"]
    dropped = [f"{name} ({each.label})" for each in differences for name in each.dropped]
    sentences = [f"{'; '.join(told)}."] if told else []
    if dropped:
        sentences.append(f"No longer on the sheet: {listed(dropped)}.")
    return " ".join(sentences)


class ImportHero(Action, tag="import-hero"):
    """It is no order: it comes only from a hero file."""

    arrival: Any
    # None from a tool that has no place for them.
    holdings: tuple[Holding, ...] | None = None
    # By name: those that the hero had a share in where the file was written.
    shared_holdings: tuple[str, ...] = ()
    cultures: dict[str, Any] = {}
    # Other rule data of the sender's own that the hero needs.
    rows: dict[str, Any] = {}
    # The hero's derived numbers under the sender's rules, by the keys of `figures_of`.
    figures: dict[str, int] = {}
    # Whether a Loremaster wrote the file, with the hero's secrets in it.
    has_secrets: bool = False
    if_here: Way | None = None
    notable = True
    replaces_heroes = True
    brings_stamps = True

    def apply(self, game: BaseGame) -> None:
        old = already_here(game, self.arrival)
        if old and self.if_here is None:
            raise Refusal(f"{old.name} is already in the campaign; update them, or keep both.", Kind.ALREADY_DONE)
        if self.rows:
            ChangeRules(changes=self.rows).apply(game)
        if self.cultures:
            self._bring_culture(of_adventurers(game))
        hero = game.hooks.without_campaign_links(self.arrival)
        if old and self.if_here == UPDATE:
            self._update(game, hero, old)
        else:
            self._join(game, hero, is_a_double=old is not None)

    def _join(self, game: BaseGame, hero: Hero, *, is_a_double: bool) -> None:
        name = numbered(hero.name, game.state.heroes.values())
        require_hero_name(game, name)
        hero = replace(
            hero,
            id=game.new_id() if is_a_double else hero.id,
            name=name,
            number=next_hero_number(game),
            loremaster_notes=hero.loremaster_notes if self.has_secrets else "",
        )
        remarks = self._settle_in(game, game.put(hero))
        if isinstance(hero, Adventurer):
            take_up_shares(of_adventurers(game), hero)
        remarks += self.shares_left_behind(game, hero)
        game.say(" ".join((f"{name} joined the company from a file.", *remarks)), hero)

    def _update(self, game: BaseGame, hero: Hero, old: Hero) -> None:
        before = game.with_state(game.state)
        require_hero_name(game, hero.name, but=old)
        if not self.has_secrets:
            hero = with_secrets_of(game.company.rules, hero, old)
        hero = game.hooks.with_links_of(hero, old)
        game.put(replace(hero, id=old.id, number=old.number, status=old.status, stamps=old.stamps))
        if hero.status != old.status:
            SetStatus(hero=old.id, status=hero.status).apply(game)
        remarks = self._settle_in(game, game.hero(old.id))
        gaps = self.shares_left_behind(game, game.hero(old.id))
        if left_out := [holding.name for holding in self.holdings_left_out(before, old)]:
            gaps.append(f"Not in the file, and kept here: {listed(left_out)}.")
        remarks += gaps
        if game.state == before.state:
            if gaps:
                game.say(" ".join((f"{hero.name} needed no update.", *gaps)), old)
            return
        if hero.stamps and hero.stamps[-1:] != old.stamps[-1:]:
            game.change(old, stamps=hero.stamps)
        else:
            # The file was written by hand, or by another tool.
            stamp(game, old)
        sentences = (f"{hero.name} was updated from a file.", _changes_in_words(before, game, old.id), *remarks)
        game.say(" ".join(filter(None, sentences)), old)

    def shares_left_behind(self, game: BaseGame, hero: Hero) -> list[str]:
        """A sentence on the shares that the file names, but that neither are the hero's here nor wait for them."""
        owner = {fold(hero.id), fold(outsider(hero.name))}
        holdings = (each for each in game.state.holdings.values() if not each.destroyed)
        here = {fold(each.name) for each in holdings if owner & set(map(fold, (each.hero, *each.shares)))}
        if not (missing := [name for name in self.shared_holdings if fold(name) not in here]):
            return []
        return [f"{hero.name}'s share in {listed(missing)} stays behind, since a hero file carries no shared holding."]

    def holdings_left_out(self, game: BaseGame, hero: Hero) -> list[Holding]:
        """The hero's own that the file does not have."""
        if self.holdings is None:
            return []
        ids = {each.id for each in self.holdings}
        names = {fold(each.name) for each in self.holdings}
        held = (each for each in game.state.holdings.values() if each.hero == hero.id)
        own = (each for each in held if each.is_its_keepers and not each.destroyed)
        return [each for each in own if each.id not in ids and fold(each.name) not in names]

    def _settle_in(self, game: BaseGame, hero: Hero) -> list[str]:
        """Returns sentences about whatever is not as the file has it."""
        keep_what_is_held(game, game.company)
        differing = self._under_these_rules(game, hero)
        remarks = [f"Under the rules here: {differing}."] if differing else []
        hero = game.hero(hero.id)
        if isinstance(hero, Adventurer):
            require_within(hero, ("endurance", "hope", "carried_treasure"), usual_limits(of_adventurers(game), hero))
            remarks += self._bring_holdings(of_adventurers(game), hero)
        # A sheet that comes in during a phase has had that phase's recovery, or has missed it; its figures stand.
        join_open_phase(game, hero, with_effects=False)
        return remarks

    def _under_these_rules(self, game: BaseGame, hero: Hero) -> str:
        """Says which figures differ. What the hero had lost stays what they have lost."""
        here = figures_of(game, hero)
        told = shifts(self.figures, here)
        for field in game.hooks.gauges:
            most = maximum_of(game.hooks.figures(game, hero), field)
            was = getattr(hero, field)
            now = max(0, was + most.total - self.figures.get(most.key, most.total))
            if now != was:
                game.change(hero, **{field: now})
                told.append(f"{spoken(field)} {was} → {now}")
        return "; ".join(told)

    def _bring_culture(self, game: SharedGame) -> None:
        """The campaign's own rule data is never overwritten."""
        for key, row in self.cultures.items():
            if key not in game.tables.cultures:
                put_cultures(game, {key: row})
                game.say(f"The campaign has a culture of its own: {game.tables.cultures[key].name}.")

    def _bring_holdings(self, game: SharedGame, hero: Adventurer) -> list[str]:
        """One that the hero already has keeps this campaign's record of its rolls. None is ever taken away."""
        theirs = {key: each for key, each in game.state.holdings.items() if each.hero == hero.id and not each.destroyed}
        by_name = {fold(each.name): each for each in theirs.values()}
        remarks = []
        for holding in self.holdings or ():
            same = theirs.get(holding.id) or by_name.get(fold(holding.name))
            is_elsewhere = holding.id in game.state.holdings
            written = {field: getattr(holding, field) for field in _WRITTEN_OF_A_HOLDING}
            if same:
                if holding.rating != same.rating:
                    require_rating(game, holding.rating, game.tables.holdings.best_rating)
                game.change(same, **written, **self._particulars(holding))
            elif is_elsewhere and self.if_here == UPDATE:
                remarks.append(f"{holding.name} has since been lost or passed on, and stays so.")
            else:
                entry = HoldingEntry(**written, troubled=bool(holding.troubles))
                made = copy_in_holding(game, hero, entry, key=None if is_elsewhere else holding.id)
                history = tuple(replace(year, phase=-1, portions={}) for year in holding.history if year.faces)
                game.change(made, history=history, milestones=holding.milestones, **self._particulars(holding))
        return remarks

    def _particulars(self, holding: Holding) -> dict[str, Any]:
        """What is written of it. A file of an older format has none of that, and must not wipe out the campaign's."""
        fields = ["kind", "place", "steward", "portrait"]
        if self.has_secrets:
            fields.append("loremaster_notes")
        return {field: getattr(holding, field) for field in fields if getattr(holding, field)}
