"""The first edition's side of the papers for a fight."""

from collections.abc import Iterable, Iterator

from tor_desktop.editions.first import gear
from tor_desktop.editions.first.play.adversaries import Weapon
from tor_desktop.editions.first.play.tables import Stance, Task
from tor_desktop.editions.first.state import FirstGame
from tor_desktop.rules.names import row
from tor_desktop.rules.play.adversaries import Adversary
from tor_desktop.rules.words import capitalised, dotted, listed, spoken
from tor_desktop.sheet.composed import Composed, Heading, Line, Medallion, Prose
from tor_desktop.views.play.handouts import aid_paper, fight_papers, limits, task_prose

# The gap is for the amounts that go by the degree of success.
_EFFECTS = {
    "intimidate-foe": "The foes lose {} Hate.",
    "rally-comrades": "Those who lost Endurance this round regain {}.",
    "enhearten-comrades": "The unwounded ignore being Weary for {} rounds.",
    "sudden-attack": "If you are not engaged, your next attack gains {} dice. A failure costs your turn.",
    "harry-foes": "With a bow: the next close attack on each of {} foes needs only its Parry and shield.",
    "seek-a-mark": "The foe that you attack next is hindered for {} rounds.",
    "full-defence": "In place of an attack, add the Encumbrance of your shield, or of the heavier of two weapons, "
    "to your Parry for the round.",
    "prepare-shot": "You aim for a round. If your next shot hits, it counts as a called shot to pierce.",
    "stand-ground": "With a two-handed weapon: close attacks on you keep the worse of two Feat dice, until you act.",
    "escape": "With more than one foe on you, it takes a great success.",
}
_PROTECT = "protect-companion"


def _stance_names(game: FirstGame, keys: Iterable[str]) -> str:
    return listed((row(game.tables.combat.stances, key, Stance).name for key in keys), "or")


def _task(game: FirstGame, key: str, task: Task) -> Prose:
    target = f"TN {task.tn}{' plus the highest level' if task.against_level else ''}." if task.tn else ""
    amounts = "/".join(map(str, task.amounts))
    best = f"At best, your {spoken(task.at_best)} if higher." if task.at_best else ""
    price = f"Costs {task.hope} Hope." if task.hope and not task.note else ""
    beside = "" if task.forfeits or task.tn else "You still attack."
    ward = f"Name one in {_stance_names(game, game.tables.combat.advanced_stances)}." if key == _PROTECT else ""
    return task_prose(game, task, target, ward, _EFFECTS.get(key, "").format(amounts), best, price, beside)


def _stance_lines(game: FirstGame, key: str, stance: Stance) -> Iterator[Line]:
    yield Medallion(str(stance.tn), "plus Parry", stance.name)
    if stance.rearward:
        yield Prose("Ranged attacks only,", "by you or at you. You can escape with no roll.")
    if key in game.tables.combat.two_weapon_stances:
        yield Prose(
            "Two weapons.",
            "If the first hits, attack with the second. The TN to hit you falls by the Encumbrance of both.",
        )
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
        Prose("A hindered foe", f"adds {rules.hindrance} to the TN of its attacks."),
        Heading("In any stance"),
        Prose("Knockback.", "Halve a hit's damage, rounding up. You lose your next action, and keep your stance."),
        *(_task(game, key, task) for key, task in rules.tasks.items() if task.skills and not task.stances),
        *limits(game),
    )
    shots = (
        Prose(shot.name, f"({listed((spoken(each).lower() for each in shot.weapons), 'or')}). {capitalised(shot.note)}")
        for shot in rules.called_shots.values()
    )
    stances = (list(_stance_lines(game, key, stance)) for key, stance in rules.stances.items())
    calling = Prose(
        "Name it, then roll.",
        "It hits only if it reaches the TN and a Success die shows a 6, and then adds its effect to the hit. "
        "A miss with the Eye is a fumble: your Parry and shield do not count against the next attack.",
    )
    return aid_paper(game, stances, attack, (Heading("Called shots"), calling, *shots))


def _edge(kind: Adversary, attack: Weapon) -> str:
    best_face = "Gandalf" if kind.resolve else "Eye"
    edge = best_face if attack.edge >= gear.GANDALF_EDGE else attack.edge
    return dotted(f"Edge {edge}", "favoured" if attack.favoured else "")


def fight_sheets(game: FirstGame, with_foes: bool) -> list[Composed]:
    return fight_papers(game, game.company.play.fight, _edge, with_foes=with_foes)
