"""Typing in a profile, correcting it, and awarding Training Points."""

from collections.abc import Mapping

from msgspec import convert, to_builtins
from msgspec.structs import replace

from tor_desktop.editions.battle import profile
from tor_desktop.editions.battle.state import POINTS, BattleGame, Hero
from tor_desktop.editions.battle.tables import SIDES, STATS, Points, Profile, Stat, Warrior
from tor_desktop.rules.action import Action, Authority, HeroCorrection
from tor_desktop.rules.company.members import next_hero_number, require_hero_name
from tor_desktop.rules.corrections import correct
from tor_desktop.rules.names import find_key
from tor_desktop.rules.phases.parts import join_open_phase
from tor_desktop.rules.record import Count, Label, Name, Names, Positive, Prose, Remark
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Status
from tor_desktop.rules.words import because, listed, spoken, sum_of

_PARTICULARS = ("name", "player", "wargear", "special_rules", POINTS, "notes")


def _written_over(old: Profile, typed: Mapping[Stat, int]) -> Profile:
    if typed.get("shoot", 0) > SIDES:
        raise Refusal(f"Shoot is the roll that hits, {SIDES} at most, not {typed['shoot']}; 0 is no shooting.")
    return convert(to_builtins(old) | dict(typed), Profile)


def _standing_at(hero: Hero, typed: Mapping[Stat, int]) -> Hero:
    for stat, value in typed.items():
        loss = (value - profile.full(hero, stat)) * profile.worsening(stat)
        most = profile.most_to_lose(hero, stat)
        if not 0 <= loss <= most:
            whole = profile.shown(stat, profile.full(hero, stat))
            raise Refusal(f"{hero.name}'s {spoken(stat)} cannot stand at {value}: the profile has {whole}.")
        hero = replace(hero, lost=profile.with_stat(hero.lost, stat, loss))
    return hero


class AddHero(Action, tag="add-hero"):
    """Type in a `profile`, or start from an example `warrior`. `current` is full unless it is given."""

    name: Name
    warrior: Label = ""
    kind: Label = ""
    player: Label = ""
    status: Status = "active"
    profile: dict[Stat, Points] = {}
    current: dict[Stat, Points] = {}
    training_points: Count = 0
    wargear: Names = ()
    special_rules: Names = ()
    notes: Prose = ""

    notable = True

    def apply(self, game: BattleGame) -> None:
        require_hero_name(game, self.name)
        warriors = game.tables.warriors
        example = warriors[find_key(self.warrior, warriors, "warrior")] if self.warrior else Warrior(name="")
        hero = Hero(
            id=game.new_id(),
            number=next_hero_number(game),
            status=self.status,
            kind=self.kind or example.name,
            profile=_written_over(example.profile, self.profile),
            **{field: getattr(self, field) for field in _PARTICULARS},
        )
        hero = game.put(_standing_at(hero, self.current))
        game.say(f"{hero.name} joined the company{f' ({hero.kind})' if hero.kind else ''}.", hero)
        join_open_phase(game, hero)


class EditHero(HeroCorrection, tag="edit-hero"):
    """Correct the sheet, at no price. Lost points stay lost when the `profile` changes."""

    name: Name | None = None
    player: Label | None = None
    kind: Label | None = None
    profile: dict[Stat, Points] = {}
    current: dict[Stat, Points] = {}
    training_points: Count | None = None
    wargear: Names | None = None
    special_rules: Names | None = None

    def apply(self, game: BattleGame) -> None:
        old = game.hero(self.hero)
        fields, changes = correct(old, self, (*_PARTICULARS, "kind", "loremaster_notes", "portrait"))
        if self.name:
            require_hero_name(game, self.name, but=old)
        hero = _standing_at(replace(old, profile=_written_over(old.profile, self.profile)), self.current)
        for stat in STATS:
            for label, read, typed in (("", profile.full, self.profile), (" now", profile.current, self.current)):
                if stat in typed and read(old, stat) != read(hero, stat):
                    was = profile.shown(stat, read(old, stat))
                    now = profile.shown(stat, read(hero, stat))
                    changes.append(f"{spoken(stat)}{label} {was} → {now}")
        if changes:
            game.change(game.put(hero), **fields)
            game.say(f"{old.name}: {'; '.join(changes)}{because(self.reason)}", hero)


class Award(Action, tag="award"):
    """Give Training Points to each hero named, or to everyone."""

    training_points: Positive = 1
    hero: Name | None = None
    heroes: Names | None = None
    reason: Remark = ""

    notable = True
    usual_authority = Authority.GRANT
    amendable = ("training_points",)

    def apply(self, game: BattleGame) -> None:
        heroes = game.chosen_heroes(self.hero, self.heroes)
        for hero in heroes:
            game.change(hero, training_points=hero.training_points + self.training_points)
        each = " each" if len(heroes) > 1 else ""
        names = listed(hero.name for hero in heroes)
        game.say(f"{names} gained {sum_of(self.training_points, POINTS)}{each}{because(self.reason)}", *heroes)
