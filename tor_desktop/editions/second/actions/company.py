"""The company's patron, haven, Fellowship, songs and the Eye upon it."""

from msgspec.structs import replace

from tor_desktop.editions.second import fellowship, figures, traits
from tor_desktop.editions.second.actions.base import HeroAction, because, swapped
from tor_desktop.editions.second.automatic import regain_hope
from tor_desktop.editions.second.state import SecondGame, Song
from tor_desktop.rules.action import Action
from tor_desktop.rules.company.purse import HeroNames
from tor_desktop.rules.names import find, find_key, numbered
from tor_desktop.rules.phases.parts import open_phase
from tor_desktop.rules.record import Label, Name, Positive, Remark, Signed
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import listed


class SetCompany(Action):
    """Choose the company's patron and safe haven, or the kind of `region` that it is in. Empty text means none."""

    patron: Label | None = None
    safe_haven: Label | None = None
    region: Name | None = None

    def apply(self, game: SecondGame) -> None:
        tables, company = game.tables, game.company
        if (
            self.patron is not None
            and (patron := self.patron and find_key(self.patron, tables.patrons, "patron")) != company.patron
        ):
            game.change_company(patron=patron)
            name = tables.patrons[patron].name if patron else "nobody"
            game.say(f"The company's patron is {name}; its Fellowship rating is {fellowship.rating(game).total}.")
        if self.safe_haven not in (None, company.safe_haven):
            game.change_company(safe_haven=self.safe_haven)
            game.say(f"The company's safe haven is {self.safe_haven or 'nowhere'}.")
        if self.region and (region := find_key(self.region, tables.eye.regions, "region")) != company.region:
            game.change_company(region=region)
            game.say(f"The company is in {tables.eye.regions[region].name}.{hunt_warning(game)}")


class SetFocus(HeroAction):
    """Name the companion, or with a virtue the companions, that a hero holds as Fellowship focus."""

    focus: HeroNames = ()

    def apply(self, game: SecondGame) -> None:
        hero, tables = game.hero(self.hero), game.tables
        chosen = game.chosen_heroes(None, self.focus) if self.focus else []
        if hero in chosen:
            raise Refusal(f"{hero.name}'s focus must be someone else.")
        most = 1 + traits.total_granted(tables, hero, lambda e: e.focuses)
        game.require(
            len(chosen) <= most,
            Kind.NOT_ALLOWED,
            f"{hero.name} can have {most} as Fellowship focus, not {len(chosen)}.",
        )
        kindred = traits.culture_of(tables, hero).kindred
        for name, _ in traits.granted(tables, hero, lambda e: e.focus_among_kindred):
            akin = all(traits.culture_of(tables, other).kindred == kindred for other in chosen)
            game.require(akin, Kind.NOT_ALLOWED, f"{hero.name}'s focus must be a {kindred.title()} ({name}).")
        if (focus := tuple(other.id for other in chosen)) != hero.focus:
            game.change(hero, focus=focus)
            game.say(f"{hero.name}'s Fellowship focus is {listed(other.name for other in chosen) or 'nobody'}.", hero)


def _take_from_pool(game: SecondGame, amount: int) -> None:
    game.require(not open_phase(game), Kind.WRONG_TIME, f"The pool cannot be drawn on in a {game.tables.phases.name}.")
    pool = fellowship.pool(game)
    game.require(amount <= pool, Kind.CANNOT_AFFORD, f"That takes {amount} Fellowship; the pool has {pool}.")
    game.change_company(fellowship_spent=game.company.fellowship_spent + min(amount, pool))


class DrawFellowship(HeroAction):
    """One point from the pool gives a hero 1 Hope."""

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        _take_from_pool(game, 1)
        full = hero.hope >= figures.max_hope(game.tables, hero).total
        game.require(not full, Kind.NOT_ALLOWED, f"{hero.name}'s Hope is full, at {hero.hope}.")
        hope = regain_hope(game, hero, 1).hope
        game.say(
            f"{hero.name} drew on the Fellowship: Hope {hero.hope} → {hope}, pool {fellowship.pool(game)}.",
            hero,
        )


class SpendFellowship(Action):
    """Spend from the pool on something other than Hope, such as the patron's advantage."""

    amount: Positive = 1
    reason: Remark = ""

    def apply(self, game: SecondGame) -> None:
        before = fellowship.pool(game)
        _take_from_pool(game, self.amount)
        game.say(f"The company spent Fellowship, {before} → {fellowship.pool(game)}{because(self.reason)}")


class RefreshFellowship(Action):
    """Refill the pool."""

    def apply(self, game: SecondGame) -> None:
        game.change_company(fellowship_spent=0)
        game.say(f"The Fellowship pool is full, at {fellowship.pool(game)}.")


def add_song(game: SecondGame, name: str, kind: str) -> str:
    song = Song(name=numbered(name, game.company.songs), kind=find_key(kind, game.tables.songs, "kind of song"))
    game.change_company(songs=(*game.company.songs, song))
    return f"“{song.name}”, a {game.tables.songs[song.kind].name}"


class AddSong(Action):
    """Write in a song that the company already has."""

    name: Name
    kind: Name

    def apply(self, game: SecondGame) -> None:
        game.say(f"The company knows {add_song(game, self.name, self.kind)}.")


class Sing(Action):
    """Use a song, which can be tried once in an adventure."""

    song: Name

    def apply(self, game: SecondGame) -> None:
        song = find(self.song, game.company.songs, "song")
        game.require(not song.sung, Kind.ALREADY_DONE, f"“{song.name}” has been sung on this adventure.")
        game.change_company(songs=swapped(game.company.songs, song, replace(song, sung=True)))
        game.say(f"The company sang “{song.name}”; those who pass a Song roll ignore being Weary for the scene.")


class RemoveSong(Action):
    """Strike a song from the company's list."""

    song: Name

    def apply(self, game: SecondGame) -> None:
        song = find(self.song, game.company.songs, "song")
        game.change_company(songs=swapped(game.company.songs, song))
        game.say(f"The company no longer sings “{song.name}”.")


def hunt_warning(game: SecondGame) -> str:
    awareness, threshold = fellowship.eye_awareness(game).total, fellowship.hunt_threshold(game).total
    return (
        f" Eye awareness {awareness} has reached {threshold}: the company is revealed."
        if awareness >= threshold
        else ""
    )


class RaiseEye(Action):
    """Eye awareness rises: an Eye rolled outside combat, or magic used. A negative amount takes a rise back."""

    amount: Signed = 1
    reason: Remark = ""

    def apply(self, game: SecondGame) -> None:
        game.require(not open_phase(game), Kind.WRONG_TIME, f"The Eye is not counted in a {game.tables.phases.name}.")
        before = fellowship.eye_awareness(game).total
        game.change_company(eye_gained=max(0, game.company.eye_gained + self.amount))
        if (after := fellowship.eye_awareness(game).total) != before:
            game.say(f"Eye awareness {before} → {after}{because(self.reason)}{hunt_warning(game)}")


class Reveal(Action):
    """The Loremaster has played a Revelation: Eye awareness falls back to where it started."""

    def apply(self, game: SecondGame) -> None:
        awareness, threshold = fellowship.eye_awareness(game).total, fellowship.hunt_threshold(game).total
        game.require(
            awareness >= threshold, Kind.NOT_ALLOWED, f"Eye awareness is {awareness}; the hunt begins at {threshold}."
        )
        game.change_company(eye_gained=0)
        game.say(f"The Enemy found the company. Eye awareness is back at {fellowship.eye_awareness(game).total}.")
