"""The battle game's forms."""

from msgspec import to_builtins

from tor_desktop.editions.battle import profile
from tor_desktop.editions.battle.actions.heroes import AddHero, Award, EditHero
from tor_desktop.editions.battle.actions.play import AttemptTask, Recover
from tor_desktop.editions.battle.actions.training import BeginTraining
from tor_desktop.editions.battle.state import POINTS, BattleGame, Hero
from tor_desktop.editions.battle.tables import STATS, Stat
from tor_desktop.rules.dice import percent
from tor_desktop.rules.words import spoken
from tor_desktop.sheet.building import heroes_field
from tor_desktop.sheet.forms import Field, Form, Group, form, options_of

OWN_ROLL = Field("roll", "Your own roll", "number", hint="Left blank, it is rolled for you.")


def _belongings(hero: Hero | None = None) -> list[Field]:
    return [
        Field(key, spoken(key), "words", getattr(hero, key, ()), hint="With commas between.")
        for key in ("wargear", "special_rules")
    ]


def profile_form(game: BattleGame) -> Form:
    warriors = game.tables.warriors
    sets = {
        key: {"kind": each.name} | {f"profile.{stat}": value for stat, value in to_builtins(each.profile).items()}
        for key, each in warriors.items()
    }
    who = (
        Field("name", "Name"),
        Field("player", "Player"),
        Field("warrior", "Start from", "choice", "", options_of(warriors, "A profile of your own"), sets=sets),
        Field("kind", "Kind of warrior"),
        *_belongings(),
        Field(POINTS, spoken(POINTS), "number"),
    )
    hints = {"move": "Inches", "shoot": "4 for 4+; 0 for none"}
    stats = tuple(Field(f"profile.{stat}", spoken(stat), "number", hint=hints.get(stat, "")) for stat in STATS)
    note = "Copy a warrior's profile from your own books, or start from one of the plain examples."
    return Form("A new hero", AddHero(name=""), (Group("Who", who), Group("Profile", stats)), "Add", note)


def particulars_form(hero: Hero) -> Form:
    return form(
        hero.name,
        EditHero(hero=hero.id),
        Field("name", "Name", value=hero.name),
        Field("player", "Player", value=hero.player),
        Field("kind", "Kind of warrior", value=hero.kind),
        *_belongings(hero),
    )


def award_form(game: BattleGame, only: str = "") -> Form:
    fields = Field(POINTS, spoken(POINTS), "number", 1, required=True), Field("reason", "Reason")
    return form("Award", Award(), *fields, heroes_field(game, "To each of", only), verb="Award")


def task_form(game: BattleGame, hero: Hero) -> Form:
    def odds(least: int) -> str:
        return f"{least}+ ({percent(profile.chance_of([face for face in profile.FACES if face >= least]))})"

    rules = game.tables.tasks
    plain = ("", f"A plain task: {odds(rules.succeeds_on)}, superior on {rules.superior_on}")
    levels = (plain, *((str(face), odds(face)) for face in profile.FACES[1:]))
    return form(
        f"{hero.name} tries a task",
        AttemptTask(hero=hero.id),
        Field("what", "What"),
        Field("difficulty", "Difficulty", "choice", "", levels),
        OWN_ROLL,
        verb="Roll",
        note="Might can be spent once the die is seen.",
    )


def recovery_form(game: BattleGame, hero: Hero, stat: Stat) -> Form:
    return form(
        f"{hero.name} recovers {spoken(stat)}",
        Recover(hero=hero.id, stat=stat),
        Field("rolls", "Your own rolls", "dice", hint="Left blank, they are rolled for you."),
        verb="Roll",
        note=f"One die for each lost point ({profile.lost(hero, stat)}); it is back on "
        f"{game.tables.recovery.regained_on}+.",
    )


def training_form(game: BattleGame) -> Form:
    return form(f"A {game.tables.phases.name}", BeginTraining(), Field("place", "Place"), verb="Begin")
