"""One-number families of loadings."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..dice import Dice, Floats
from ..inputs import InputError
from .faces import Face, Held, by_die, evened, fair_like, locks_of
from .loadings import Loadings


class Path(NamedTuple):
    dice: Dice
    low: float
    high: float
    loadings: Callable[[Floats], Loadings]
    candidate: Callable[[Dice], float]
    """The only position at which some dice could be."""

    def find(self, dice: Dice) -> float | None:
        """The position of these dice, or None if the path does not pass through them."""
        try:
            position = self.candidate(dice)
        except InputError:  # they have no such face
            return None
        if not self.low - 1e-12 <= position <= self.high + 1e-12:
            return None
        return position if self.loadings(np.array([position])).starts_with(dice) else None


def along_faces(dice: Dice, faces: Sequence[Face], locked: Held | None = None) -> Path:
    """Each of these faces has the same chance, from 0 to as much as there is room for."""
    locks, room = locks_of(dice, locked), 1.0
    for die, moving, held in zip(dice, by_die(dice, faces, locks), locks, strict=True):
        if moving:
            free = sum(weight for face, weight in enumerate(die.weights, 1) if face not in held)
            room = min(room, free / sum(die.weights))
            if not room or len(moving) + len(held) == len(die.weights):
                raise InputError(
                    "The locked faces leave no room for this one to move. Unlock one, or choose another face."
                    if held
                    else "This die has no other face that can give way. Sweep one face."
                )

    def loadings(positions: Floats) -> Loadings:
        return Loadings.moving(dice, dict.fromkeys(faces, positions), locks)

    return Path(dice, 0, room / len(faces), loadings, faces[0].chance)


def along_sevens(dice: Dice, locked: Held | None = None) -> Path:
    """Rolls per seven, with the other cells scaled in proportion."""
    if dice.independent and len(dice) != 2:
        raise InputError("Rolls per seven are for two dice thrown together.")
    if dice.independent and any(locks_of(dice, locked)):
        raise InputError("Rolls per seven reweights whole throws, so it cannot hold a locked face. Unlock it.")
    sevens = np.array(dice.cell_totals) == 7
    if sevens.all() or not sevens.any():
        raise InputError(f"These dice {'always' if sevens.any() else 'have no way to'} total 7.")
    fair = fair_like(dice).chances
    parts = [dice.chances * side if dice.chances[side].any() else fair * side for side in (sevens, ~sevens)]
    seven, rest = (part / part.sum() for part in parts)

    def loadings(rolls: Floats) -> Loadings:
        return Loadings(dice, [_blend(1 / rolls, rest, seven)], whole=True)

    return Path(dice, 2, 12, loadings, lambda other: float(1 / other.totals[7]) if 7 in other.totals else np.inf)


def from_fair(dice: Dice, locked: Held | None = None) -> Path:
    """From even weights at 0, but for the locked faces, to these dice at 1. Independent dice stay so on the way."""
    if dice.independent:
        ends = [
            (evened(die, held).chances, die.chances) for die, held in zip(dice, locks_of(dice, locked), strict=True)
        ]
    else:
        ends = [(fair_like(dice).chances, dice.chances)]

    def loadings(shares: Floats) -> Loadings:
        return Loadings(dice, [_blend(shares, start, end) for start, end in ends], whole=not dice.independent)

    def candidate(other: Dice) -> float:
        if other == dice or other.faces != dice.faces or other.independent != dice.independent:
            return float(other == dice)
        here = np.hstack([die.chances for die in other]) if other.independent else other.chances
        start, end = (np.hstack(side) for side in zip(*ends, strict=True))
        return float((here - start) @ (end - start) / (((end - start) ** 2).sum() or 1))

    return Path(dice, 0, 1, loadings, candidate)


def _blend(shares: Floats, start: Floats, end: Floats) -> Floats:
    return np.outer(1 - shares, start) + np.outer(shares, end)
