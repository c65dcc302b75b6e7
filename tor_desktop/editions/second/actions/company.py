"""The company's patron, haven, Fellowship, songs and the Eye upon it."""

from msgspec.structs import replace

from tor_desktop.editions.second import fellowship
from tor_desktop.editions.second.play.records import SecondScene
from tor_desktop.editions.second.state import SecondGame, Song
from tor_desktop.rules.action import Action, HeroAction
from tor_desktop.rules.adventurers.pool import draw_hope, pool
from tor_desktop.rules.lands.records import lore_topics
from tor_desktop.rules.names import LIKELY_MISSPELT, find, find_key, nearest, numbered
from tor_desktop.rules.phases.parts import open_phase
from tor_desktop.rules.record import Label, Name, Remark, Signed, swapped
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.words import because, listed, quoted


class SetCompany(Action, tag="set-company"):
    """Choose the company's patron and safe haven, or the kind of `region` that it is in. Empty text means none."""

    patron: Label | None = None
    safe_haven: Label | None = None
    region: Name | None = None
    is_correction = True

    def apply(self, game: SecondGame) -> None:
        tables = game.tables
        company = game.company
        if self.patron is not None and (patron := fellowship.patron_key(game, self.patron)) != company.patron:
            game.change_company(patron=patron)
            known = fellowship.patron_of(game)
            name = known.name if known else "nobody"
            close = (
                []
                if patron in tables.patrons
                else nearest(name, (each.name for each in tables.patrons.values()), LIKELY_MISSPELT)
            )
            game.require(
                not close, Kind.NOT_ALLOWED, f"No patron is called {quoted(name)}. Did you mean {listed(close, 'or')}?"
            )
            game.say(
                f"The company's patron is {name}; its Fellowship rating is {fellowship.rating(game).total}.",
                topics=lore_topics(name),
            )
        if self.safe_haven not in (None, company.safe_haven):
            game.change_company(safe_haven=self.safe_haven)
            game.say(
                f"The company's safe haven is {self.safe_haven or 'nowhere'}.", topics=lore_topics(self.safe_haven)
            )
        if self.region and (region := find_key(self.region, tables.eye.regions, "region")) != company.region:
            was_revealed = is_revealed(game)
            game.change_company(region=region)
            warning = hunt_warning(game, was_revealed=was_revealed)
            game.say(f"The company is in {tables.eye.regions[region].name}.{warning}", secret=True)


class DrawFellowship(HeroAction, tag="draw-fellowship"):
    """One point from the pool gives a hero 1 Hope."""

    def apply(self, game: SecondGame) -> None:
        draw_hope(game, game.hero(self.hero))


class RefreshFellowship(Action, tag="refresh-fellowship"):
    """Refill the pool."""

    def apply(self, game: SecondGame) -> None:
        game.change_company(fellowship_spent=0)
        game.say(f"The Fellowship pool is full, at {pool(game)}.")


def add_song(game: SecondGame, name: str, kind: str) -> str:
    song = Song(name=numbered(name, game.company.songs), kind=find_key(kind, game.tables.songs, "kind of song"))
    game.change_company(songs=(*game.company.songs, song))
    return f"“{song.name}”, a {game.tables.songs[song.kind].name}"


class AddSong(Action, tag="add-song"):
    """Write in a song that the company already has."""

    name: Name
    kind: Name

    def apply(self, game: SecondGame) -> None:
        game.say(f"The company knows {add_song(game, self.name, self.kind)}.")


def scene_of_song(game: SecondGame, song: Song) -> SecondScene | None:
    """The one under way that it suits."""
    kind = game.tables.songs.get(song.kind)
    return getattr(game.company.play, kind.scene) if kind else None


class Sing(Action, tag="sing"):
    """Use a song, which can be tried once in an adventure."""

    song: Name

    def apply(self, game: SecondGame) -> None:
        song = find(self.song, game.company.songs, "song")
        game.require(not song.sung, Kind.ALREADY_DONE, f"“{song.name}” has been sung on this adventure.")
        game.change_company(songs=swapped(game.company.songs, song, replace(song, sung=True)))
        if scene := scene_of_song(game, song):
            scene.change(game, song=song.name, singers={key: True for key, sang in scene.singers.items() if sang})
        game.say(f"The company sang “{song.name}”; those who pass a Song roll ignore being Weary for the scene.")


class RemoveSong(Action, tag="remove-song"):
    """Strike a song from the company's list."""

    song: Name

    def apply(self, game: SecondGame) -> None:
        song = find(self.song, game.company.songs, "song")
        game.change_company(songs=swapped(game.company.songs, song))
        game.say(f"The company no longer sings “{song.name}”.")


def is_revealed(game: SecondGame) -> bool:
    return fellowship.eye_awareness(game).total >= fellowship.hunt_threshold(game).total


def hunt_warning(game: SecondGame, *, was_revealed: bool) -> str:
    """It is given once, as the threshold is reached."""
    if was_revealed or not is_revealed(game):
        return ""
    awareness = fellowship.eye_awareness(game).total
    threshold = fellowship.hunt_threshold(game).total
    return f" Eye awareness {awareness} has reached {threshold}: the company is revealed."


class RaiseEye(Action, tag="raise-eye"):
    """Eye awareness rises: an Eye rolled outside combat, or magic used. A negative amount takes a rise back."""

    amount: Signed = 1
    reason: Remark = ""

    def apply(self, game: SecondGame) -> None:
        game.require(not open_phase(game), Kind.WRONG_TIME, f"The Eye is not counted in a {game.tables.phases.name}.")
        before = fellowship.eye_awareness(game).total
        was_revealed = is_revealed(game)
        game.change_company(eye_gained=max(0, game.company.eye_gained + self.amount))
        if (after := fellowship.eye_awareness(game).total) != before:
            warning = hunt_warning(game, was_revealed=was_revealed)
            game.say(f"Eye awareness {before} → {after}{because(self.reason)}{warning}", secret=True)


class Reveal(Action, tag="reveal"):
    """The Loremaster has played a Revelation: Eye awareness falls back to where it started."""

    def apply(self, game: SecondGame) -> None:
        awareness = fellowship.eye_awareness(game).total
        threshold = fellowship.hunt_threshold(game).total
        game.require(
            awareness >= threshold, Kind.NOT_ALLOWED, f"Eye awareness is {awareness}; the hunt begins at {threshold}."
        )
        game.change_company(eye_gained=0)
        back_at = fellowship.eye_awareness(game).total
        game.say(f"The Enemy found the company. Eye awareness is back at {back_at}.", secret=True)
