"""Singing one of the company's songs in a scene."""

from tor_desktop.editions.second.actions.company import Sing, scene_of_song
from tor_desktop.editions.second.play.attempts import Attempt
from tor_desktop.editions.second.play.fight import Fight
from tor_desktop.editions.second.state import SecondGame
from tor_desktop.rules.names import find
from tor_desktop.rules.record import Name
from tor_desktop.rules.refusal import Kind


class SongRoll(Attempt, tag="song-roll"):
    """Join in a `song` that suits the scene, which uses it up. A hero who passes ignores being Weary in that scene."""

    song: Name

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        song = find(self.song, game.company.songs, "song")
        scene = scene_of_song(game, song) or game.impossible(Kind.WRONG_TIME, f"No scene suits “{song.name}” now.")
        if scene.song != song.name:
            Sing(song=song.name).apply(game)
        singers = scene.need(game).singers
        game.require(hero.id not in singers, Kind.ALREADY_DONE, f"{hero.name} has sung.")
        if throw := self.attempt(game, "song", in_combat=isinstance(scene, Fight)):
            scene.change(game, singers=singers | {hero.id: throw.success})
            if throw.success:
                game.say(f"{hero.name} ignores being Weary for this {scene.noun}.", hero)
