"""The definition of a rule's odds, with nothing clever in it: every roll from every state, and Gauss–Jordan."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product

from engine import End
from engine.rule import as_roll


def rolls_of(dice):
    cells = product(*(zip(die.faces, die.probabilities, strict=True) for die in dice))
    return [(as_roll(faces), math.prod(ps)) for faces, ps in (zip(*cell, strict=True) for cell in cells) if all(ps)]


def moves_of(rule, dice):
    """For each state that can be reached, told apart by its repr: (chance, cash, the next state's repr or an End)."""
    moves, waiting = {}, [rule.start]
    for state in waiting:
        if repr(state) not in moves:
            made = [(chance, *rule.step(state, roll)) for roll, chance in rolls_of(dice)]
            waiting += [after for *_, after in made if not isinstance(after, End)]
            tally = Counter()
            for chance, cash, after in made:
                tally[cash, after if isinstance(after, End) else repr(after)] += chance
            moves[repr(state)] = [(chance, *move) for move, chance in tally.items()]
    return moves


def means(moves, reward):
    """x(s) = Σ chance × (reward(cash, after) + x(after)), with x = 0 wherever the game can no longer end."""
    live = []
    for _ in moves:
        live = [s for s in moves if any(isinstance(after, End) or after in live for *_, after in moves[s])]
    rows = [
        [(s == t) - sum(p for p, _, after in moves[s] if after == t) for t in live]
        + [sum(p * reward(cash, after) for p, cash, after in moves[s])]
        for s in live
    ]
    for at in range(len(rows)):
        pivot = [Fraction(entry) / rows[at][at] for entry in rows[at]]
        rows = [[a - row[at] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return Counter({state: row[-1] for state, row in zip(live, rows, strict=True)})


def result(cash, after):
    return isinstance(after, End) and (after.result or ("win" if cash > 0 else "lose" if cash < 0 else "push"))


def oracle(rule, dice):
    """The fields of `Odds`. The value and variance are left out if cash moves where the game can no longer end."""
    moves, start = moves_of(rule, dice), repr(rule.start)
    odds = {it: means(moves, lambda *move, it=it: result(*move) == it)[start] for it in ("win", "lose", "push")}
    odds["never"] = 1 - sum(odds.values())
    odds["mean_rolls"] = math.inf if odds["never"] else means(moves, lambda *_: 1)[start]
    value = means(moves, lambda cash, _: cash)
    if not any(cash for state in moves if state not in value for _, cash, _ in moves[state]):
        square = means(moves, lambda cash, after: cash**2 + 2 * cash * value[after])
        odds |= {"value": value[start], "variance": square[start] - value[start] ** 2}
    return odds
