"""The hazards of a journey."""

from msgspec.structs import replace

from tor_desktop.editions.first.actions.health import TakeWound, gain_shadow
from tor_desktop.editions.first.play.attempts import pool_of
from tor_desktop.editions.first.play.journeys import JourneyAttempt, hazards_due
from tor_desktop.editions.first.play.records import Hazard, Journey
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.rules.adventurers.condition import LoseEndurance, news_of, spend_hope
from tor_desktop.rules.dice import EYE, GANDALF, TypedRoll, read_faces
from tor_desktop.rules.names import find_key
from tor_desktop.rules.play.records import Pool, TableAction
from tor_desktop.rules.play.rolling import Pip, faces_of, feat_die, success_die
from tor_desktop.rules.play.scene import added, row_for
from tor_desktop.rules.play.travel import Waymark, mark_the_way, note_result, note_who_faced_it
from tor_desktop.rules.record import Name
from tor_desktop.rules.refusal import Kind, Refusal


class DrawHazard(TableAction, tag="draw-hazard"):
    """Find a hazard's `target` and `consequence`, each by a Feat die. On Gandalf or the Eye, `role` is chosen."""

    target: TypedRoll | None = None
    consequence: TypedRoll | None = None
    role: Name = "guide"

    loremasters_fields = ("target", "consequence")

    def apply(self, game: FirstGame) -> None:
        journey = Journey.need(game)
        rules = game.tables.journeys
        game.require(not journey.hazard, Kind.PENDING, "The last hazard is still to be faced.")
        game.require(hazards_due(journey), Kind.NOT_ALLOWED, "A hazard needs an Eye, and a failed Fatigue test.")
        if self.consequence is not None and GANDALF in read_faces(self.consequence):
            raise Refusal("Gandalf is rolled again for the consequence.")
        chosen = find_key(self.role, rules.roles, "role")
        target = feat_die(game, Pool(what="The target"), self.target)
        while (fate := feat_die(game, Pool(what="The consequence"), self.consequence)) and fate.face == GANDALF:
            pass
        if not (target and fate):
            return
        if target.face in (EYE, GANDALF):
            role = chosen
        else:
            role = "" if target.face in rules.everyone else row_for(rules.roles, target.face)
        hazard = Hazard(
            role=role, consequence=row_for(rules.consequences, fate.face), waiting=() if role else journey.heroes
        )
        Journey.change(game, hazard=hazard, hazards=journey.hazards + 1)
        mark_the_way(
            game, journey, Waymark(at=journey.day, name=rules.consequences[hazard.consequence].name, role=role)
        )
        game.say(f"A hazard ({faces_of(target)}; then {faces_of(fate)}). {hazard_text(game, hazard)}")


def hazard_text(game: FirstGame, hazard: Hazard) -> str:
    rules = game.tables.journeys
    who = f"It falls to a {rules.roles[hazard.role].name}" if hazard.role else "Everyone makes a Corruption test"
    consequence = rules.consequences[hazard.consequence]
    return f"{who}. Failure brings {consequence.name}: {consequence.note}"


class FaceHazard(JourneyAttempt, tag="face-hazard"):
    """Meet the hazard. An empty role is covered for 1 Hope, or left to fail with `unmet`. `harm` is any d6 of harm."""

    unmet: bool = False
    harm: Pip | None = None

    def hope_owed(self, game: FirstGame) -> int:
        journey = Journey.need(game)
        is_an_empty_role = journey.hazard and journey.hazard.role and not journey.roles[journey.hazard.role]
        return game.tables.journeys.cover_hope if is_an_empty_role else 0

    def apply(self, game: FirstGame) -> None:
        journey, hero = self.travelling(game)
        rules = game.tables.journeys
        hazard = journey.hazard or game.impossible(Kind.WRONG_TIME, "No hazard is waiting to be faced.")
        called = journey.roles[hazard.role] if hazard.role else hazard.waiting
        game.require(hero.id in called or not called, Kind.NOT_ALLOWED, f"The hazard does not wait on {hero.name}.")
        passed = False
        if not self.unmet:
            price = self.hope_owed(game)
            game.require(hero.hope >= price, Kind.CANNOT_AFFORD, f"{hero.name} has no Hope to cover an empty role.")
            ability, source = (rules.roles[hazard.role].skill, "") if hazard.role else ("wisdom", rules.blight_source)
            if not (throw := self.make(game, pool_of(game, hero, ability), ability, source)):
                return
            if price:
                spend_hope(game, game.hero(hero.id), price, " to cover an empty role")
            note_result(game, journey, throw)
            passed = throw.success
        waiting = tuple(key for key in hazard.waiting if key != hero.id)
        Journey.change(game, hazard=replace(hazard, waiting=waiting) if waiting else None)
        note_who_faced_it(game, journey, hero.id, success=passed)
        if not passed:
            self._suffer(game, game.hero(hero.id), hazard)

    def _suffer(self, game: FirstGame, hero: Hero, hazard: Hazard) -> None:
        journey = Journey.need(game)
        ill = game.tables.journeys.consequences[hazard.consequence]
        again = max((leg.fatigue for leg in journey.legs), default=0) if ill.fatigue else 0
        Journey.change(
            game,
            weary=(*journey.weary, hero.id) if ill.weary else journey.weary,
            miserable=(*journey.miserable, hero.id) if ill.miserable else journey.miserable,
            fatigue=added(journey.fatigue, hero.id, again),
            astray=journey.astray + ill.tn,
        )
        game.change(hero, hope=max(0, hero.hope - ill.hope))
        game.say(f"{hero.name} suffers {ill.name}: {ill.note}{news_of(game, hero)}", hero)
        if ill.shadow:
            gain_shadow(game, game.hero(hero.id), ill.shadow, "a hazard of the road")
        if ill.wounds:
            TakeWound(hero=hero.id).apply(game)
        if ill.harm_divisor and hero.endurance and (harm := success_die(game, "The harm", self.harm)):
            LoseEndurance(hero=hero.id, amount=-(-harm.total // ill.harm_divisor)).apply(game)
