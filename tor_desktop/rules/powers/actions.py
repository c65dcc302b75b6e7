"""Saying what the table can tell of a scene, and correcting the uses of powers."""

from tor_desktop.rules.action import HeroAction
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.names import find_key, row
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.play.scene import Scene, innermost_scene, scenes_under_way
from tor_desktop.rules.powers.tables import Circumstance
from tor_desktop.rules.record import Name, Named, Ticks
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.words import listed, stopped


class SetSurroundings(TableAction, tag="set-surroundings"):
    """Say which `circumstances`, such as night or a forest, hold in the scene that is being played."""

    circumstances: Ticks
    # Its kind, where one scene interrupts another.
    scene: Name | None = None

    def apply(self, game: SharedGame) -> None:
        known = game.tables.conditions.circumstances
        scene = self._scene(game)
        now = dict.fromkeys(scene.surroundings, True)
        now |= {find_key(name, known, "circumstance"): is_so for name, is_so in self.circumstances.items()}
        surroundings = tuple(key for key, is_so in now.items() if is_so)
        if surroundings != scene.surroundings:
            scene.change(game, surroundings=surroundings)
            names = listed(row(known, key, Circumstance).name.lower() for key in surroundings)
            game.say(f"{scene.title}: {names or 'nothing special about the surroundings'}.", topics=scene.topics(game))

    def _scene(self, game: SharedGame) -> Scene:
        innermost = innermost_scene(game) or game.impossible(Kind.WRONG_TIME, "No scene is under way.")
        scenes = {scene.kind: scene for scene in scenes_under_way(game)}
        kinds = {kind: Named(name=scene.noun) for kind, scene in scenes.items()}
        return scenes[find_key(self.scene, kinds, "scene under way")] if self.scene else innermost


class RefillPower(HeroAction, tag="refill-power"):
    """Correct a `power`: it has all its uses again, and no longer lasts."""

    power: Name

    edits_the_sheet = True

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        held = {each.key: each for each in game.hooks.powers_of(game, hero) if each.power.limit or each.power.lasts}
        key = find_key(self.power, held, f"power of {hero.name}'s that is counted")
        uses = {name: use for name, use in hero.uses.items() if name.partition(" ")[0] != key}
        lasting = {name: until for name, until in hero.lasting.items() if name != key}
        if (uses, lasting) == (hero.uses, hero.lasting):
            game.impossible(Kind.ALREADY_DONE, stopped(f"{hero.name} has not used {held[key].name}"))
        game.change(hero, uses=uses, lasting=lasting)
        game.say(f"{hero.name}'s {held[key].name} is as if unused.", hero)
