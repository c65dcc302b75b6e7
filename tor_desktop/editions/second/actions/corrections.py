"""Writing on the sheet directly: no price is paid and no limit of a phase applies."""

from tor_desktop.editions.second import entries, figures, standing
from tor_desktop.editions.second.actions.copying import require_within_limits
from tor_desktop.editions.second.state import SPENT, TREASURE_SPENDING, Heir, SecondGame
from tor_desktop.rules.action import Authority, HeroAction
from tor_desktop.rules.adventurers.corrections import Correction
from tor_desktop.rules.lands.folk import folk_name
from tor_desktop.rules.names import find_key
from tor_desktop.rules.record import Count, Label, Name, Ranks, Remark, Score
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import because, sum_of


class EditHero(Correction, tag="edit-hero"):
    """Correct any field of a sheet. `skills` and `proficiencies` change only those named; lists are replaced whole."""

    strength: Score | None = None
    heart: Score | None = None
    wits: Score | None = None
    proficiencies: Ranks = {}
    scars: Count | None = None
    fatigue: Count | None = None
    skill_points: Count | None = None
    adventure_points: Count | None = None
    title: Label | None = None

    def apply(self, game: SecondGame) -> None:
        key = game.hero(self.hero).id
        fields = self.write(game)
        require_within_limits(game, game.hero(key), *fields)


class SetLifetimePoints(HeroAction, tag="set-lifetime-points"):
    """Correct the points that a hero has earned in all, spent or not."""

    skill_points: Count | None = None
    adventure_points: Count | None = None

    is_correction = True
    usual_authority = Authority.GRANT
    edits_the_sheet = True

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        for currency, field in SPENT.items():
            total = getattr(self, currency)
            if total in (None, figures.lifetime_points(hero, currency)):
                continue
            if total < (held := getattr(hero, currency)):
                raise Refusal(f"{hero.name} has {sum_of(held, currency)} in hand, so has earned at least that.")
            game.change(hero, **{field: total - held})
            game.say(f"{hero.name} has earned {sum_of(total, currency)} in all.", hero)


class SetStanding(HeroAction, tag="set-standing"):
    """The Loremaster sets a hero's Standing with a folk, and may correct the steps `bought` with them."""

    level: Name
    folk: Name | None = None
    bought: Count | None = None

    module = TREASURE_SPENDING
    usual_authority = Authority.GRANT
    edits_the_sheet = True

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        levels = game.tables.standing.levels
        folk = standing.folk_key(game, hero, self.folk)
        level = find_key(self.level, levels, "level of Standing")
        game.change(hero, standing=hero.standing | {folk: level})
        steps = ""
        if self.bought not in (None, hero.standing_bought.get(folk, 0)):
            game.change(hero, standing_bought=hero.standing_bought | {folk: self.bought})
            steps = f", with {self.bought} of its steps bought"
        name = folk_name(game.tables, folk)
        game.say(f"{hero.name}'s Standing with {name} is now {levels[level].name}{steps}.", hero)


class SetHeir(HeroAction, tag="set-heir"):
    """Correct the name and reserve of a hero's heir. No name removes the heir."""

    name: Label = ""
    reserve: Count = 0
    reason: Remark = ""
    usual_authority = Authority.GRANT
    edits_the_sheet = True

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        entries.require_possible_reserve(game, self.reserve)
        became = hero.heir.became if hero.heir else ""
        heir = Heir(name=self.name, reserve=self.reserve, became=became) if self.name else None
        if heir != hero.heir:
            game.change(hero, heir=heir)
            fact = f"'s heir is {heir.name}, with a reserve of {heir.reserve}" if heir else " has no heir"
            game.say(f"{hero.name}{fact}{because(self.reason)}", hero)
