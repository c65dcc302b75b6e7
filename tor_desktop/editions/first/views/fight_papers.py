"""The first edition's side of the papers for a fight."""

from collections.abc import Iterator

from tor_desktop.editions.first import gear
from tor_desktop.editions.first.play.adversaries import Weapon
from tor_desktop.editions.first.play.tables import Stance, Task
from tor_desktop.editions.first.state import FirstGame
from tor_desktop.rules.words import capitalised, dotted, listed, spoken
from tor_desktop.sheet.composed import Composed, Heading, Line, Medallion, Prose
from tor_desktop.views.play.handouts import aid_paper, fight_papers, limits, task_prose

# The gap is for the amounts that go by the degree of success.
_EFFECTS = {
    "intimidate-foe": "The foes lose {} Hate.",
    "rally-comrades": "Companions regain {} Endurance.",
    "enhearten-comrades": "The unwounded ignore being Weary for {} rounds.",
    "sudden-attack": "If you are not engaged, your next attack gains {} dice.",
    "harry-foes": "{} foes are open to the next close attack.",
    "seek-a-mark": "The foe that you attack next is hindered for {} rounds.",
    "full-defence": "You give up your attack, and are harder to hit.",
    "prepare-shot": "You aim for a round, and your next shot is a called shot to pierce.",
    "stand-ground": "Close attacks on you keep the worse of two Feat dice.",
}


def _task(game: FirstGame, key: str, task: Task) -> Prose:
    target = f"TN {task.tn}{' plus the highest level' if task.against_level else ''}." if task.tn else ""
    amounts = "/".join(map(str, task.amounts))
    best = f"At best, your {spoken(task.at_best)} if higher." if task.at_best else ""
    price = f"Costs {task.hope} Hope." if task.hope and not task.note else ""
    beside = "" if task.forfeits else "You still attack."
    return task_prose(game, task, target, _EFFECTS.get(key, "").format(amounts), best, price, beside)


def _stance_lines(game: FirstGame, key: str, stance: Stance) -> Iterator[Line]:
    yield Medallion(str(stance.tn), "plus Parry", stance.name)
    if stance.rearward:
        yield Prose("Ranged attacks only,", "by you or at you.")
    if stance.note:
        yield Prose("", stance.note)
    yield from (_task(game, name, task) for name, task in game.tables.combat.tasks.items() if key in task.stances)


def fight_aid(game: FirstGame) -> Composed:
    rules = game.tables.combat
    attack: tuple[Line, ...] = (
        Heading("An attack"),
        Prose("To hit,", "reach your stance's TN plus the foe's Parry. A foe needs the same TN plus your Parry."),
        Prose(
            "Damage",
            "is the weapon's. A great success adds your Damage rating, and an extraordinary one adds it twice.",
        ),
        Prose(
            "A piercing blow",
            "is a hit whose Feat die reaches the Edge. The target rolls Protection against the "
            "weapon's Injury, or is Wounded.",
        ),
        Prose("Three figures", "are for an ordinary, a great and an extraordinary success."),
        Heading("In any stance"),
        *(_task(game, key, task) for key, task in rules.tasks.items() if task.skills and not task.stances),
        *limits(game),
    )
    shots = (
        Prose(shot.name, f"({listed((spoken(each).lower() for each in shot.weapons), 'or')}). {capitalised(shot.note)}")
        for shot in rules.called_shots.values()
    )
    stances = (list(_stance_lines(game, key, stance)) for key, stance in rules.stances.items())
    return aid_paper(game, stances, attack, (Heading("Called shots"), *shots))


def _edge(attack: Weapon) -> str:
    return dotted(
        f"Edge {'Eye' if attack.edge >= gear.GANDALF_EDGE else attack.edge}", "favoured" if attack.favoured else ""
    )


def fight_sheets(game: FirstGame, with_foes: bool) -> list[Composed]:
    return fight_papers(game, game.company.play.fight, _edge, with_foes=with_foes)
