"""Hope, Shadow, wounds, Fatigue and rest."""

from msgspec.structs import replace

from tor_desktop.editions.first import figures, traits
from tor_desktop.editions.first.play.fight import Fight
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.tables import Regained, RestRules, Tables
from tor_desktop.rules.action import HeroAction
from tor_desktop.rules.adventurers.condition import Tiring, differences, go_mad, news_of, spend_hope
from tor_desktop.rules.adventurers.resting import Resting, tell_of_the_phases_rest
from tor_desktop.rules.game import WOUNDING
from tor_desktop.rules.names import find_key
from tor_desktop.rules.record import Count, Name, Positive, Remark
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import because


class SpendHope(HeroAction, tag="spend-hope"):
    """Spend Hope, as for an attribute bonus."""

    amount: Positive = 1

    def apply(self, game: FirstGame) -> None:
        spend_hope(game, game.hero(self.hero), self.amount)


def gain_shadow(game: FirstGame, hero: Hero, amount: int, reason: str) -> None:
    game.change(hero, shadow=hero.shadow + amount)
    game.say(
        f"{hero.name} gained {amount} Shadow{because(reason)}{news_of(game, hero)}",
        hero,
        gist=f"Gained {amount} Shadow",
    )


def grieve_for(game: FirstGame, focus: Hero, what: str, amount: int) -> None:
    for hero in game.heroes:
        if focus.id in hero.focus:
            gain_shadow(game, hero, amount, f"their focus {focus.name} {what}")


def dismay(game: FirstGame, fallen: Hero, what: str, amount: int) -> None:
    """The fall of a hero who has a role brings Shadow to all the others."""
    fight = Fight.of(game)
    if fight and fallen.id in fight.fighters and (role := fight.fighters[fallen.id].role):
        for hero in (each for each in game.heroes if each.id != fallen.id and each.id in fight.fighters):
            gain_shadow(game, hero, amount, f"their {role.title()} {fallen.name} {what}")


class GainShadow(HeroAction, tag="gain-shadow"):
    """Gain temporary Shadow."""

    amount: Positive = 1
    reason: Remark = ""

    def apply(self, game: FirstGame) -> None:
        gain_shadow(game, game.hero(self.hero), self.amount, self.reason)


class BoutOfMadness(HeroAction, tag="bout-of-madness"):
    """After an Eye while Miserable: temporary Shadow becomes 1 permanent, with a flaw. A fifth bout is the end."""

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        game.require(
            figures.is_miserable(game, hero),
            Kind.NOT_ALLOWED,
            f"Madness takes only the Miserable, which {hero.name} is not.",
        )
        go_mad(game, hero, "temporary Shadow became 1 permanent", shadow=0, permanent_shadow=hero.permanent_shadow + 1)


class GainFatigue(Tiring, tag="gain-fatigue"):
    """A `hero`, several `heroes` or everyone gains travel Fatigue, or sheds it if the amount is negative."""

    def apply(self, game: FirstGame) -> None:
        self.tire(game, "travel_fatigue")


class PlaceTreasure(HeroAction, tag="place-treasure"):
    """Say how much Treasure the hero carries. The rest is left at home."""

    amount: Count

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        if self.amount > hero.treasure:
            game.impossible(
                Kind.CANNOT_AFFORD, f"{hero.name} has {hero.treasure} Treasure to carry, not {self.amount}."
            )
        if self.amount != hero.carried_treasure:
            game.hooks.before_shedding(game, hero)
            game.change(hero, carried_treasure=self.amount)
            game.say(f"{hero.name} carries {self.amount} of {hero.treasure} Treasure.{news_of(game, hero)}", hero)


class TakeWound(HeroAction, tag="take-wound"):
    """Be wounded. A second wound knocks the hero unconscious, and undoes any treatment."""

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        game.change(
            hero, wound="untreated", treatment_failed=False, knocked_out=hero.wound != "none", harmed_this_sitting=True
        )
        how = "was wounded" if hero.wound == "none" else "was wounded again, and knocked unconscious"
        tale = f"{hero.name} {how}."
        game.say(tale + news_of(game, hero, told=(Condition.WOUNDED,)), hero, kind=WOUNDING, gist="Wounded", tale=tale)
        grieve_for(game, hero, "was wounded", game.tables.sitting.shadow_for_wounded_focus)
        # One who lies unconscious has been mourned already.
        if hero.endurance:
            dismay(game, hero, "was wounded", game.tables.combat.shadow_for_a_fall)


def require_treatable(game: FirstGame, hero: Hero) -> None:
    if hero.wound != "untreated":
        game.impossible(Kind.NOT_ALLOWED, f"{hero.name} has no untreated wound.")
    tried = f"{hero.name}'s wound has been tried today; a day must pass."
    game.require(not hero.treatment_failed, Kind.ALREADY_DONE, tried)


class TreatWound(HeroAction, tag="treat-wound"):
    """Say how a Healing roll on the hero's wound came out. After one with no `success`, the next waits a day."""

    success: bool = True

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        require_treatable(game, hero)
        game.change(hero, wound="treated" if self.success else hero.wound, treatment_failed=not self.success)
        game.say(f"{hero.name}'s wound {'is treated' if self.success else 'could not be treated today'}.", hero)


class Rest(Resting, tag="rest"):
    """A breather after combat, or some `nights` of rest, for a `hero`, several `heroes` or everyone."""

    kind: Name

    def apply(self, game: FirstGame) -> None:
        rules = game.tables.rests[find_key(self.kind, game.tables.rests, "kind of rest")]
        if self.nights > 1 and not rules.night:
            raise Refusal(f"{rules.name} takes no nights.")
        rest = _name_of(rules, self.nights)
        heroes: list[Hero] = self.resters(game, rest, by_night=rules.night)
        for hero in heroes:
            if bar := _bar_to_rest(hero, rules):
                kind, why = bar
                # In a company the others rest all the same.
                game.require(len(heroes) > 1, kind, why)
                if len(heroes) > 1:
                    game.say(why, hero)
                    continue
            gains = _rest(game, hero, rules, self.nights)
            game.say(f"{hero.name} had {rest}: {gains}.{news_of(game, hero)}", hero, gist="Rested")
        if rules.night:
            self.let_nights_pass(game, heroes)


def _name_of(rules: RestRules, nights: int) -> str:
    return rules.name.lower() if nights == 1 else f"{nights} {rules.plural or 'nights'}"


def _bar_to_rest(hero: Hero, rules: RestRules) -> tuple[Kind, str] | None:
    rest = rules.name.lower()
    if getattr(rules, hero.wound) is None:
        return Kind.NOT_ALLOWED, f"{hero.name} has a wound, and gains nothing from {rest}."
    if hero.had_a_breather and not rules.night:
        return Kind.ALREADY_DONE, f"{hero.name} has had {rest}; another needs a new fight, or a new loss of Endurance."
    return None


def _rest(game: FirstGame, hero: Hero, rules: RestRules, times: int) -> str:
    """Returns what it brought."""
    rested = hero
    for _ in range(times):
        rested = _after_rest(game.tables, rested, rules)
    game.put(rested)
    return ", ".join(differences(hero, rested, "endurance", "travel_fatigue", "wound")) or "nothing regained"


def rest_in_shelter(game: FirstGame, hero: Hero, nights: int) -> None:
    rules = game.tables.rests[game.tables.phase_rest]
    if Condition.DYING in figures.conditions(game, hero):
        return
    cured = game.change(hero, poison=None)
    if _after_rest(game.tables, cured, rules) != hero:
        tell_of_the_phases_rest(game, hero, nights, _rest(game, cured, rules, nights))


def rest_on_the_road(game: FirstGame, hero: Hero, nights: int) -> None:
    """Nothing is said of a hero whom it does not change."""
    rules = game.tables.rests[game.tables.road_rest]
    if Condition.DYING in figures.conditions(game, hero) or _after_rest(game.tables, hero, rules) == hero:
        return
    gains = _rest(game, hero, rules, nights)
    game.say(f"{hero.name} had {_name_of(rules, nights)}: {gains}.{news_of(game, hero)}", hero)


def _after_rest(tables: Tables, hero: Hero, rules: RestRules) -> Hero:
    """In order: Endurance, travel Fatigue, then Weary and the wound."""
    tough = rules.night and traits.granted(tables, hero, lambda e: e.tough_rest)
    regained: Regained = getattr(tables.tough_rest if tough else rules, hero.wound) or rules.none or Regained()
    gain = regained.endurance + (hero.heart if regained.heart else 0)
    if regained.favoured_heart:
        gain += figures.favoured_attribute(tables, hero, "heart").total
    gain += hero.wisdom if rules.night and traits.granted(tables, hero, lambda e: e.wisdom_each_night) else 0
    most = figures.max_endurance(tables, hero).total
    hero = replace(hero, endurance=min(most, hero.endurance + gain))
    if not rules.night:
        return replace(hero, had_a_breather=True)
    hero = replace(
        hero,
        travel_fatigue=max(0, hero.travel_fatigue - rules.travel_fatigue),
        encumbrance_borne=0,
        treatment_failed=False,
        knocked_out=False,
    )
    weary = hero.endurance <= figures.fatigue(tables, hero).total
    return replace(hero, weary=weary, wound="none" if hero.endurance == most else hero.wound)
