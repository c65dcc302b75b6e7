"""Making each item show the other tool's figures: by rewards where they explain them, or else by adjustments."""

from collections.abc import Collection

from msgspec.structs import replace

from tor_desktop.importers.armoury import BONUS, DICE, EXACTLY, Armoury, G, Piece
from tor_desktop.importers.matching import bare, mentions
from tor_desktop.rules.explained import Adjustment
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import listed, signed


def named_in(armoury: Armoury[G], words: str) -> list[str]:
    return [key for key, reward in armoury.rewards.items() if mentions(words, bare(reward.name))]


def _take_on(armoury: Armoury[G], piece: Piece[G], key: str) -> None:
    armoury.give(piece, key)
    name = armoury.rewards[key].name
    armoury.intake.report(piece.item.name, f"Its figures are those of {name}, so it has that reward.")


def _is_shown_by(armoury: Armoury[G], piece: Piece[G], key: str, figures: Collection[str]) -> bool:
    only_those = Piece(piece.item, {figure: n for figure, n in piece.stated.items() if figure in figures})
    return armoury.fits(piece.item, key) and armoury.shows(only_those, key) == EXACTLY


def find_unlisted_rewards(armoury: Armoury[G], hero: Adventurer, ordinary: Collection[str]) -> None:
    """Those that the file has only as figures. `ordinary` are the ones that any hero can earn."""
    game = armoury.intake.game
    ordinary = [key for key in ordinary if key not in armoury.declined]
    for piece in armoury.pieces:
        # "Superior Fell" names Fell too, so the one that fits best goes first.
        for key in sorted(named_in(armoury, piece.words), key=lambda key: -armoury.shows(piece, key)):
            if key not in armoury.declined and armoury.fits(piece.item, key) and armoury.shows(piece, key):
                _take_on(armoury, piece, key)
        for key in ordinary:
            if _is_shown_by(armoury, piece, key, piece.by_effect - piece.shared):
                _take_on(armoury, piece, key)
    # A typed figure alone is weak evidence: it counts only while the hero's Valour has earned more than is listed.
    owed, _ = game.hooks.gifts_owed(game, replace(hero, gear=tuple(each.item for each in armoury.pieces)))
    for piece in armoury.pieces:
        for key in ordinary:
            if owed and _is_shown_by(armoury, piece, key, piece.stated.keys() - piece.shared):
                _take_on(armoury, piece, key)
                owed -= 1


def _with_dice_for_bonus(armoury: Armoury[G], piece: Piece[G]) -> Piece[G]:
    """Where a reward's bonus to the Protection roll was entered as dice, the dice stand in place of it."""
    item = piece.item
    bonus = armoury.figure(item, BONUS)
    amount = bonus.total - armoury.figure(replace(item, rewards=()), BONUS).total
    spare = armoury.spare_dice(piece)
    is_doubled_there = BONUS in piece.by_effect and spare == amount == piece.stated[BONUS]
    if amount <= 0 or not spare or (BONUS in piece.stated and not is_doubled_there):
        return piece
    names = _rewards_among(armoury, item, bonus.parts)
    dice = piece.stated[DICE]
    armoury.intake.report(
        f"{item.name}: Protection",
        f"{dice}d there, with {names} entered as dice. It stays {dice}d, without the {signed(amount)} on top. "
        f"By the book it is {dice - spare}d {signed(bonus.total)}: to have that, remove the item's two adjustments.",
    )
    label = f"Entered as dice in {armoury.intake.tool}"
    swap = (Adjustment(figure=DICE, label=label, amount=spare), Adjustment(figure=BONUS, label=label, amount=-amount))
    rest = {key: n for key, n in piece.stated.items() if key not in (DICE, BONUS)}
    return Piece(replace(item, adjustments=(*item.adjustments, *swap)), rest)


def _rewards_among(armoury: Armoury[G], item: G, parts: tuple[tuple[str, int], ...]) -> str:
    names = {armoury.rewards[reward].name for reward in item.rewards}
    return listed(label for label, _ in parts if label in names)


def _reconciled(armoury: Armoury[G], piece: Piece[G]) -> G:
    intake = armoury.intake
    item = piece.item
    for key, stated in piece.stated.items():
        if not armoury.gap(item, key, stated):
            continue
        ours = armoury.figure(item, key)
        topic = f"{item.name}: {ours.name}"
        # A figure that is derived from another, as a second grip is, cannot be adjusted apart from it.
        if ours.key != key and ours.key in piece.stated:
            intake.set_aside(topic, stated, f"{stated} there, but {ours.total} here, going by the other grip.")
        elif not armoury.gap(replace(item, rewards=()), key, stated):
            uncounted = _rewards_among(armoury, item, ours.parts)
            intake.report(topic, f"{stated} there, without {uncounted}; with that it is {ours.total}.")
        else:
            added = intake.adjustment(topic, ours, armoury.restated(item, ours, stated))
            item = replace(item, adjustments=(*item.adjustments, added))
    return item


def reconciled_gear(armoury: Armoury[G]) -> tuple[G, ...]:
    return tuple(_reconciled(armoury, _with_dice_for_bonus(armoury, piece)) for piece in armoury.pieces)
