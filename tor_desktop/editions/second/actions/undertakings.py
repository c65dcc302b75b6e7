"""Undertakings: who may take which, and what each does."""

from collections.abc import Callable

from msgspec.structs import replace

from tor_desktop.editions.second import fellowship, gear
from tor_desktop.editions.second.actions.advancement import woken
from tor_desktop.editions.second.actions.company import add_song
from tor_desktop.editions.second.state import Gear, Hero, SecondGame
from tor_desktop.editions.second.tables import Undertaking
from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.company.reminders import remind
from tor_desktop.rules.holdings.tending import TENDING
from tor_desktop.rules.lands.gazetteer import remember_with
from tor_desktop.rules.lands.loose_ends import begin_loose_end
from tor_desktop.rules.lands.whereabouts import place_of
from tor_desktop.rules.names import find, find_key, fold, row
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.record import Label, Name, Named, Remark, swapped
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Deed, Phase, Reminder
from tor_desktop.rules.tables import Calling
from tor_desktop.rules.words import because, capitalised, dotted, listed, sums_of

# The effects that fall on one hero.
PERSONAL = ("treasury", "heal-scar", "heir", "feature")


def is_free(game: SecondGame, phase: Phase, undertaking: Undertaking) -> bool:
    """Whether the company can still take it as its one free undertaking."""
    present = {hero.calling for hero in game.heroes if not phase.parts[hero.id].sits_out}
    present.update(game.company.copy.callings if game.company.copy else ())
    return undertaking.free_with in present - {""} and not any(
        deed.step == parts.FREE_UNDERTAKING for deed in phase.deeds
    )


class Undertake(Action, tag="undertake"):
    """Take an undertaking: a hero's own at Yule, else the company's. The other fields are for those that need them."""

    name: Name
    hero: Name | None = None
    # The rumour heard, or anything else worth keeping.
    note: Remark = ""
    patron: Label = ""
    song: Label = ""
    kind: Label = ""
    feature: Label = ""
    replaces: Label = ""
    gives_up: Label = ""
    wakes: Label = ""

    usual_authority = Authority.CHOICE

    def apply(self, game: SecondGame) -> None:
        if fold(self.name) == fold(TENDING):
            raise Refusal(f"{TENDING} is its own action: tend-holding.")
        key = find_key(self.name, game.tables.undertakings, "undertaking")
        undertaking = game.tables.undertakings[key]
        hero = game.hero(self.hero) if self.hero else None
        if undertaking.effect == "heir":
            raise Refusal(f"{undertaking.name} is its own action: raise-heir.")
        if hero is None and undertaking.effect in PERSONAL:
            raise Refusal(f"{undertaking.name} needs the hero who takes it.")
        step = self._require_turn(game, key, hero)
        paid = {}
        if hero and undertaking.adventure_points:
            _require_use(game, undertaking, hero)
            paid = funds.pay(game, hero, undertaking.name, adventure_points=undertaking.adventure_points)
        outcome = _EFFECTS[undertaking.effect](game, self, undertaking, game.hero(hero.id) if hero else None)
        detail = "; ".join(filter(None, (outcome, self.note, (paid and f"paid {sums_of(paid)}") or "")))
        deed = Deed(
            step=step or parts.UNDERTAKING,
            key=key,
            text=undertaking.name,
            detail=detail,
            spent=paid,
            bound_to_place=undertaking.at_home,
        )
        if hero and step is None:
            parts.record(game, hero, deed)
        else:
            parts.record_for_company(game, deed)
        if hero and step is None:
            who = hero.name
        elif hero:
            who = f"For the company, {hero.name}"
        else:
            who = "The company"
        free = ", for free" if step == parts.FREE_UNDERTAKING else ""
        undertaken = f"{who} undertook {undertaking.name}"
        game.say(
            undertaken + free + because(detail),
            *([hero] if hero else []),
            tale=undertaken + because(outcome or self.note),
        )

    def _require_turn(self, game: SecondGame, key: str, hero: Hero | None) -> str | None:
        """Returns which of the company's turns it takes, or None for the hero's own."""
        undertaking = game.tables.undertakings[key]
        if hero:
            phase = parts.require_taking_part(game, hero, f"take {undertaking.name}", years_end=undertaking.yule_only)
        else:
            phase = parts.open_phase(game)
            game.require(phase, Kind.WRONG_TIME, parts.no_phase(game))
            yule = phase and phase.years_end
            game.require(yule or not undertaking.yule_only, Kind.WRONG_TIME, f"{undertaking.name} is for Yule only.")
        if phase is None:
            return None
        if hero and phase.years_end:
            parts.require_first(game, hero, parts.UNDERTAKING, "undertaking")
        deeds = [*phase.deeds, *(deed for part in phase.parts.values() for deed in part.deeds)]
        taken = any(deed.key == key and deed.step in (parts.FREE_UNDERTAKING, parts.UNDERTAKING) for deed in deeds)
        game.require(
            undertaking.yule_only or not taken, Kind.ALREADY_DONE, f"{undertaking.name} has been taken in this phase."
        )
        if hero and undertaking.at_home:
            game.require(
                phase.parts[hero.id].at_home, Kind.NOT_ALLOWED, f"{hero.name} must be at home for {undertaking.name}."
            )
        if hero and phase.years_end:
            return None
        game.require(phase.is_open, Kind.WRONG_TIME, "The company's undertakings ended with the phase.")
        if is_free(game, phase, undertaking):
            return parts.FREE_UNDERTAKING
        _require_company_turn(game, phase, undertaking)
        return parts.UNDERTAKING


def _require_company_turn(game: SecondGame, phase: Phase, undertaking: Undertaking) -> None:
    free = [deed.text for deed in phase.deeds if deed.step == parts.FREE_UNDERTAKING]
    paid = [deed.text for deed in phase.deeds if deed.step == parts.UNDERTAKING]
    calling = row(game.tables.callings, undertaking.free_with, Calling).name
    not_free = f"{undertaking.name} is free only with a {calling}" if calling else f"{undertaking.name} is never free"
    if free and (paid or phase.years_end):
        game.require(
            False, Kind.ALREADY_DONE, f"The company has taken {listed(paid + free)}; this phase allows no more."
        )
    elif phase.years_end:
        game.require(False, Kind.NOT_ALLOWED, f"At Yule the company has only its free undertaking, and {not_free}.")
    elif paid:
        game.require(False, Kind.ALREADY_DONE, f"The company has taken {listed(paid)}, and {not_free}.")


def _require_use(game: SecondGame, undertaking: Undertaking, hero: Hero) -> None:
    if undertaking.effect == "heal-scar" and not hero.scars:
        game.impossible(Kind.NOT_ALLOWED, f"{hero.name} has no Shadow scar to heal.")


def _only_recorded(game: SecondGame, order: Undertake, undertaking: Undertaking, hero: Hero | None) -> str:
    return ""


def _rumour(game: SecondGame, order: Undertake, undertaking: Undertaking, hero: Hero | None) -> str:
    heard = order.note or f"A rumour is owed for {undertaking.name}"
    end = begin_loose_end(game, capitalised(heard), "rumour")
    place = place_of(game, hero) if hero else game.company.place
    game.change(end, place=place)
    return "" if order.note else "the Loremaster owes a rumour"


def _benefit(game: SecondGame, order: Undertake, undertaking: Undertaking, hero: Hero | None) -> str:
    key = next(key for key, each in game.tables.undertakings.items() if each is undertaking)
    reminder = Reminder(
        name=undertaking.name,
        note=undertaking.note,
        until="next-phase",
        fellowship=undertaking.fellowship,
        undertaking=key,
    )
    remind(game, reminder)
    rating = f"Fellowship is {fellowship.rating(game).total}" if undertaking.fellowship else "it lasts"
    return f"{rating} until the next phase"


def _patron(game: SecondGame, order: Undertake, undertaking: Undertaking, hero: Hero | None) -> str:
    patron = fellowship.patron_of(game, fellowship.patron_key(game, order.patron))
    if patron is None:
        return ""
    gains = [f"met {patron.name}"]
    remember_with(game, patron.name, dotted("Visited", order.note))
    if patron.meeting_fellowship:
        remind(game, Reminder(name=f"Met {patron.name}", until="next-phase", fellowship=patron.meeting_fellowship))
        gains.append(f"Fellowship is {fellowship.rating(game).total} until the next phase")
    if patron.meeting_rumour:
        gains.append("heard a rumour")
    return listed(gains)


def _identify(game: SecondGame, order: Undertake, undertaking: Undertaking, hero: Hero | None) -> str:
    learnt = []
    for owner in game.heroes:
        for item in owner.artefacts:
            if not item.known:
                skills = listed(ability_name(game.tables, skill) for skill in item.skills)
                unknown = "what the Loremaster will tell"
                learnt.append(f"{item.name} blesses {skills or unknown}")
                game.change(owner, artefacts=tuple(replace(each, known=True) for each in owner.artefacts))
    return "; ".join(learnt) or "no item's blessings were unknown"


def _song(game: SecondGame, order: Undertake, undertaking: Undertaking, hero: Hero | None) -> str:
    return add_song(game, order.song or f"A song of {game.company.year}", order.kind or next(iter(game.tables.songs)))


def _treasury(game: SecondGame, order: Undertake, undertaking: Undertaking, hero: Hero | None) -> str:
    assert hero
    rewarded, sleeping = treasury_goods(hero)
    if not (rewarded and sleeping):
        lack = f"{undertaking.name} needs {hero.name} to have rewarded gear, and a famous item to wake."
        game.require(False, Kind.NOT_ALLOWED, lack)
        return ""
    if not (order.gives_up and order.wakes):
        raise Refusal(f"{undertaking.name} needs the gear given up (gives_up) and the famous item to wake (wakes).")
    given = find(order.gives_up, rewarded, "item with a reward")
    famous = find(order.wakes, sleeping, "item with a quality to wake")
    game.change(hero, gear=swapped(swapped(hero.gear, given), famous, woken(famous, len(given.rewards))))
    qualities = gear.reward_names(game.tables, famous.dormant[: len(given.rewards)])
    return f"gave up {given.name}, and woke {listed(qualities)} in {famous.name}"


def treasury_goods(hero: Hero) -> tuple[list[Gear], list[Gear]]:
    """What could be given up, and what could be woken."""
    return [item for item in hero.gear if item.rewards and not item.dormant], [
        item for item in hero.gear if item.dormant
    ]


def _heal_scar(game: SecondGame, order: Undertake, undertaking: Undertaking, hero: Hero | None) -> str:
    assert hero
    scars = game.change(hero, scars=max(0, hero.scars - 1)).scars
    return f"scars {hero.scars} → {scars}"


def _feature(game: SecondGame, order: Undertake, undertaking: Undertaking, hero: Hero | None) -> str:
    assert hero
    if not (order.feature or order.replaces):
        return "the feature to change is still to be chosen"
    if not (order.feature and order.replaces):
        raise Refusal(f"{undertaking.name} needs both the new feature and the one that it replaces.")
    old = find(order.replaces, (Named(name=each) for each in hero.features), f"feature of {hero.name}'s").name
    is_new = fold(order.feature) not in map(fold, hero.features)
    game.require(is_new, Kind.NOT_ALLOWED, f"{hero.name} already has the feature {order.feature}.")
    game.change(hero, features=tuple(order.feature if each == old else each for each in hero.features))
    return f"{old} → {order.feature}"


_EFFECTS: dict[str, Callable[[SecondGame, Undertake, Undertaking, Hero | None], str]] = {
    "none": _only_recorded,
    "rumour": _rumour,
    "benefit": _benefit,
    "patron": _patron,
    "identify": _identify,
    "song": _song,
    "treasury": _treasury,
    "heal-scar": _heal_scar,
    "feature": _feature,
}
