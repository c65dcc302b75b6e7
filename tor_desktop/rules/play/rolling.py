"""Making a roll, from real dice or the program's. In a preview there is no result, and its chance is told instead."""

from fractions import Fraction
from typing import Annotated, ClassVar

from msgspec import Meta

from tor_desktop.rules import dice
from tor_desktop.rules.dice import MOST_DICE, dice_counted
from tor_desktop.rules.game import THROW, BaseGame
from tor_desktop.rules.play.records import Pool, TableAction, Throw
from tor_desktop.rules.play.typed import faces_in, is_an_outcome, outcome_in, words_in
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Hero
from tor_desktop.rules.words import counted, listed, signed

Pip = Annotated[int, Meta(ge=1, le=dice.SUCCESS_SIDES)]
TypedPips = Annotated[tuple[Pip, ...], Meta(max_length=MOST_DICE)]
Modifier = Annotated[int, Meta(ge=-12, le=12)]
Target = Annotated[int, Meta(ge=0, le=99)]


class Rolling(TableAction):
    """Where real dice were used, `roll` is the whole throw, or its outcome, or the Feat die beside the `pips`."""

    roll: dice.TypedRoll | None = None
    pips: TypedPips | None = None
    # Success dice that the Loremaster gives or takes.
    modifier: Modifier = 0

    loremasters_fields: ClassVar[tuple[str, ...]] = ("roll", "pips", "modifier")
    uses_up_options = True


def chance_of(pool: Pool) -> Fraction:
    if pool.certain:
        return dice.chance(0, 0, favoured=pool.favoured, ill_favoured=pool.ill_favoured, miserable=pool.eye_fails)
    if pool.hopeless:
        return Fraction(0)
    return dice.chance(
        pool.size,
        (pool.target or 0) - pool.bonus,
        favoured=pool.favoured,
        ill_favoured=pool.ill_favoured,
        weary=pool.weary,
        miserable=pool.eye_fails,
        icons=pool.icons_needed,
    )


def _terms(pool: Pool) -> str:
    parts = [(label, count) for label, count in pool.dice if count]
    plain = parts == list(pool.dice[:1])
    made_of = "" if plain else ", ".join(f"{label} {signed(count)}" for label, count in parts)
    manners = (
        f"{pool.size}d{f' ({made_of})' if made_of else ''}{f' {signed(pool.bonus)}' if pool.bonus else ''}",
        "Favoured" if pool.favoured > pool.ill_favoured else "",
        "Ill-favoured" if pool.ill_favoured > pool.favoured else "",
        "Weary" if pool.weary else "",
        "failing on the Eye" if pool.eye_fails else "",
        f"needing {counted(pool.icons_needed, 'icon')}" if pool.icons_needed else "",
    )
    powers = f" ({', '.join(pool.powers)})" if pool.powers else ""
    return f"{', '.join(filter(None, manners))}, against TN {pool.target}{powers}"


def verdict(throw: Throw) -> str:
    return ("a failure", "a success", "a great success", "an extraordinary success")[throw.grade]


def degree_name(throw: Throw) -> str:
    return ("failure", "success", "great success", "extraordinary success")[throw.grade]


def faces_of(throw: Throw) -> str:
    if throw.outcome:
        icons = counted(len(throw.pips), "icon") if throw.pips else ""
        known = filter(None, (*map(dice.face_name, throw.feat), icons, "piercing" if throw.piercing else ""))
        return ", ".join((*known, "as told by the table"))
    shown = (" and ".join(map(dice.face_name, throw.feat)), " ".join(map(str, throw.pips)))
    faces = " with ".join(filter(None, shown))
    if throw.mixed:
        return f"{faces}, partly typed in"
    return f"{faces}, typed in" if throw.typed else faces


def _faces(game: BaseGame, typed: tuple[int, ...] | None, count: int, sides: int, what: str) -> tuple[int, ...]:
    if typed is not None and len(typed) != count:
        raise Refusal(f"That roll takes {dice_counted(count, what)}, not {len(typed)}.")
    return typed or (game.roll(count, sides) if count else ())


def _feat(game: BaseGame, pool: Pool, typed: dice.TypedRoll | None) -> tuple[int, ...]:
    count = pool.feat_dice
    faces = None if typed is None else dice.read_faces(typed)
    if faces and len(faces) < count:
        if pool.is_decided_by(faces[0]):
            return faces
        manner = "Favoured" if pool.favoured else "Ill-favoured"
        causes = f" ({', '.join(pool.powers)})" if pool.powers else ""
        raise Refusal(f"That roll is {manner}{causes}, so it takes {dice_counted(count, 'Feat')}, not {len(faces)}.")
    return _faces(game, faces, count, dice.FEAT_SIDES, "Feat")


def _heroes_of(game: BaseGame, pool: Pool) -> list[Hero]:
    return [game.hero(pool.hero)] if pool.hero else []


def say_of(game: BaseGame, pool: Pool, text: str, *, secret: bool = False) -> None:
    game.say(text, *_heroes_of(game, pool), secret=secret)


def throw_dice(game: BaseGame, pool: Pool, roll: dice.TypedRoll | None, pips: tuple[int, ...] | None) -> Throw | None:
    """The dice of a roll, which is still to be told."""
    if isinstance(roll, str) and (words := words_in(roll)):
        faces = None if is_an_outcome(words) else faces_in(words, pool, pips_are_known=pips is not None)
        if pips is not None and (not faces or faces.pips):
            raise Refusal("“roll” holds the whole throw, so “pips” must be left out.")
        if not faces:
            return outcome_in(words, pool)
        roll = faces.feat
        pips = faces.pips or pips
    feat = _feat(game, pool, roll)
    success = _faces(game, pips, pool.size, dice.SUCCESS_SIDES, "Success")
    if feat and len(success) == pool.size:
        feat_is_typed = roll is not None
        pips_are_typed = bool(pips)
        mixed = bool(success) and feat_is_typed != pips_are_typed
        return Throw(pool=pool, feat=feat, pips=success, typed=feat_is_typed or pips_are_typed, mixed=mixed)
    game.foresee(pool)
    say_of(game, pool, f"{pool.who} rolls {pool.what}: {_terms(pool)}. The chance is {dice.percent(chance_of(pool))}.")
    return None


def tell(game: BaseGame, throw: Throw) -> Throw:
    pool = throw.pool
    game.show(throw)
    total = "" if throw.face == dice.GANDALF or throw.outcome else f"{throw.total}, "
    text = f"{pool.who} rolled {pool.what} at {_terms(pool)}: {faces_of(throw)}; {total}{verdict(throw)}."
    game.say(text, *_heroes_of(game, pool), kind=THROW, gist=f"{pool.what}: {degree_name(throw)}")
    return throw


def roll_pool(game: BaseGame, pool: Pool, roll: dice.TypedRoll | None, pips: tuple[int, ...] | None) -> Throw | None:
    throw = throw_dice(game, pool, roll, pips)
    return throw and tell(game, throw)


def _looked_up(game: BaseGame, throw: Throw) -> Throw | None:
    if not (throw.feat or throw.pips):
        say_of(game, throw.pool, f"{throw.pool.what} is decided by the dice.", secret=throw.secret)
        return None
    game.show(throw)
    return throw


def feat_die(game: BaseGame, pool: Pool, typed: dice.TypedRoll | None) -> Throw | None:
    """A Feat die alone, for a table."""
    return _looked_up(game, Throw(pool=pool, feat=_feat(game, pool, typed), typed=typed is not None))


def success_die(game: BaseGame, what: str, typed: int | None, *, secret: bool = False) -> Throw | None:
    pips = (typed,) if typed else game.roll(1, dice.SUCCESS_SIDES)
    return _looked_up(game, Throw(pool=Pool(what=what), pips=pips, typed=bool(typed), secret=secret))


def names_of(game: BaseGame, heroes: tuple[str, ...] | list[str]) -> str:
    return listed(game.hero(key).name for key in heroes)
