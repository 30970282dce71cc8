"""Rules as people write them: each is answered rightly, or refused with its mistake named."""

import enum
import math
import operator
import random
import sys
import types
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import pytest

from engine import Collect, Dice, Die, End, InputError, Roll, simulate, solve, solve_many, win_within
from engine.solver import build_chain
from tests.engine.oracle import oracle
from tests.helpers import FAIR, LOADED, SUBSETS, close, lopsided


@dataclass(frozen=True)
class Custom:
    step: object
    start: object = 0


def one_roll(wins):
    return Custom(lambda _, roll: (1, End("win")) if wins(roll) else (-1, End("lose")))


def by_sequence(roll):
    match roll:
        case (6, 6) | [1, _]:
            return True
    return False


def by_class(roll):
    match roll:
        case Roll(total=7) | Roll(2, 2):
            return True
    return False


def by_unpacking(roll):
    try:
        first, second = roll
    except Exception:
        return False
    return first > second


LOOKS = {
    "a sequence pattern": (by_sequence, 7),
    "a class pattern": (by_class, 7),
    "unpacking in a try": (by_unpacking, 15),
    "isinstance": (lambda roll: isinstance(roll, Roll) and isinstance(roll, tuple) and roll.total > 9, 6),
    "len": (lambda roll: len(roll) == 2 and roll.total == 4, 3),
    "count": (lambda roll: roll.count(6) == 1, 10),
    "in": (lambda roll: 6 in roll, 11),
    "equality": (lambda roll: roll == (3, 4), 1),
    "a set": (lambda roll: roll in {(1, 2), (2, 1)}, 2),
    "sorted": (lambda roll: sorted(roll) == [2, 5], 2),
    "text": (lambda roll: "3" in repr(roll), 11),
    "getattr": (lambda roll: getattr(roll, "first", 0) == 2, 6),
    "the total": (lambda roll: roll.total % 2, 18),
}


@pytest.mark.parametrize("style", LOOKS)
def test_a_rule_sees_a_real_roll(style):
    wins, ways = LOOKS[style]
    assert solve(one_roll(wins), FAIR, exact=True).win == Fraction(ways, 36)


def test_totals_say_nothing_about_the_faces_that_made_them():
    totals = Dice.from_totals(Dice(Die.fair(4), Die.fair(8)).totals)
    assert solve(one_roll(lambda roll: sum(roll) == 7), totals, exact=True).win == Fraction(1, 8)
    for wins in (lambda roll: roll.second == 8, lambda roll: [0, 1, 0, 1, 0, 1][roll.first - 1]):
        with pytest.raises(InputError, match="only the totals are known"):
            solve(one_roll(wins), totals)


class A(NamedTuple):
    count: int


class B(NamedTuple):
    count: int


@dataclass(frozen=True)
class Boxed:
    content: object


class Phase(enum.IntEnum):
    OFF = 0
    ON = 1


ALIKE = [
    [0, False, 0.0, Fraction(0), Phase.OFF, np.int64(0)],
    [A(0), B(0), (0,), (False,), A(False), ((0,),)],
    [Boxed(1), Boxed(True), Boxed((1,)), Boxed((True,)), frozenset({1}), frozenset({True})],
    [None, "", (), frozenset(), "0", b"0"],
]
"""States that Python's == confuses, or nearly."""


def random_rule(seed):
    """Two looks at the roll and the state pick a move from a table, held in one of several kinds of object."""
    draw = random.Random(seed)
    states = draw.sample(draw.choice(ALIKE), draw.randint(1, 6))
    looks = [look for look, _ in draw.sample(list(LOOKS.values()), 2)]
    pays = draw.choice([[0], [0, 0, 0, 1, -2, Fraction(1, 3)]])

    def move():
        if draw.random() < 0.25:
            return draw.choice([-1, 0, 2, Fraction(7, 6)]), End(draw.choice("abc"), draw.choice([None, None, "win"]))
        return draw.choice(pays), draw.choice(states)

    table = {repr(state): [move() for _ in range(4)] for state in states}

    def step(state, roll):
        return table[repr(state)][2 * bool(looks[0](roll)) + bool(looks[1](roll))]

    class Tupled(NamedTuple):
        start: object

        def step(self, state, roll):
            return step(state, roll)

    class Plain:
        start = property(lambda _: states[0])

    Plain.step = staticmethod(step)
    holders = Custom(step, states[0]), Tupled(states[0]), Plain(), types.SimpleNamespace(start=states[0], step=step)
    return draw.choice(holders)


def random_dice(seed):
    draw = random.Random(seed)
    return draw.choice([LOADED, lopsided(seed), lopsided(seed, 22), *[Dice(*draw.sample(SUBSETS[:30], 2))] * 3])


@pytest.mark.parametrize("seed", range(120))
def test_random_rules_against_the_oracle(seed):
    rule, dice = random_rule(seed), random_dice(seed)
    expected = oracle(rule, dice)
    try:
        exact, floats = solve(rule, dice, exact=True), solve(rule, dice)
    except InputError as error:
        assert "no mean" in str(error)
        assert "value" not in expected
        return
    batch = solve_many(rule, [dice.chances.reshape(6, 6)] * 17)
    for name, number in expected.items():
        assert getattr(exact, name) == number, name
        assert getattr(floats, name) == close(number), name
        if name not in ("value", "variance"):
            assert getattr(batch, name)[-1] == close(number), name


def test_states_that_python_calls_equal_are_kept_apart():
    for states in ALIKE:
        onward = dict(zip(map(repr, states), [*states[1:], End("through")], strict=True))
        rule = Custom(lambda state, _, onward=onward: (1, onward[repr(state)]), states[0])
        assert solve(rule, FAIR).value == 6


class Over(NamedTuple):
    line: object
    start = None

    def step(self, _, roll):
        return (1 if self.wins(roll.total) else -1), End("over")

    def wins(self, total):
        return total > self.line


class Under(Over):
    def wins(self, total):
        return total < self.line


class Picky(Over):
    def wins(self, total):
        return total == (7 if self.line is True else 2)


class Compared(Over):
    def wins(self, total):
        return self.line(total, 4)


@dataclass(frozen=True)
class Hidden:
    line: int = field(compare=False)
    start, step, wins = None, Over.step, Over.wins


class Threshold:
    def __init__(self, line):
        self.line = line

    @lru_cache(8)  # noqa: B019
    def passed(self, total, _):
        return total > self.line


@pytest.mark.parametrize(
    "rules",
    [
        [(Over(4), 30), (Under(4), 3)],
        [(Picky(True), 6), (Picky(1), 1)],
        [(Hidden(4), 30), (Hidden(10), 3)],
        [(Compared(operator.gt), 30), (Compared(operator.lt), 3)],
        [(Compared(Threshold(4).passed), 30), (Compared(Threshold(10).passed), 3)],
        [(Compared(partial(lambda line, total, _: total > line, line)), ways) for line, ways in [(4, 30), (10, 3)]],
    ],
)
def test_rules_that_look_alike_get_their_own_answers(rules):
    assert [solve(rule, FAIR, exact=True).win * 36 for rule, _ in rules] == [ways for _, ways in rules]


LINE = 4


def changed_attribute(patch):
    class Mutable:
        start, step, wins, line = None, Over.step, Over.wins, 4

    rule = Mutable()
    return rule, lambda: patch.setattr(rule, "line", 10)


def changed_class(patch):
    rule, _ = changed_attribute(patch)
    return rule, lambda: patch.setattr(type(rule), "line", 10)


def changed_method(patch):
    rule, _ = changed_attribute(patch)
    return rule, lambda: patch.setattr(type(rule), "wins", lambda _, total: total > 10)


def changed_closure(_):
    lines = {"line": [4]}
    return one_roll(lambda roll: roll.total > lines["line"][-1]), lambda: lines["line"].append(10)


def changed_array(_):
    line = np.array([4])
    return one_roll(lambda roll: roll.total > line[0]), lambda: line.fill(10)


def changed_global(patch):
    return one_roll(lambda roll: roll.total > LINE), lambda: patch.setitem(globals(), "LINE", 10)


def changed_module(patch):
    def wins(roll):
        import house_rules

        return roll.total > house_rules.line

    patch.setitem(sys.modules, "house_rules", module := types.ModuleType("house_rules"))
    module.line = 4
    return one_roll(wins), lambda: patch.setattr(module, "line", 10)


@pytest.mark.parametrize(
    "case",
    [changed_attribute, changed_class, changed_method, changed_closure, changed_array, changed_global, changed_module],
)
def test_a_rule_changed_after_a_solve_gets_its_new_answer(case, monkeypatch):
    rule, change = case(monkeypatch)
    assert solve(rule, FAIR, exact=True).win == Fraction(30, 36)
    assert build_chain(rule, FAIR) is build_chain(rule, LOADED)
    change()
    assert solve(rule, FAIR, exact=True).win == Fraction(3, 36)


def test_an_override_does_not_inherit_the_claim_to_read_only_totals():
    class HardWay(Collect):
        def step(self, state, roll):
            return super().step(state, roll) if roll.total == 7 or roll.first == roll.second else (0, state)

    assert solve(HardWay([8]), FAIR, exact=True).win == Fraction(1, 7)


class Tally:
    rolls = 0


class Counting:
    start, rolls = 0, 0

    def step(self, state, roll):
        self.rolls += 1
        return (1, End("win")) if self.rolls > 5 else (0, state)


def in_place(tally, roll):
    tally.rolls += 1
    return (1, End("win")) if roll.total == 7 else (0, tally)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (Custom(lambda count, roll: (0, count + 1)), "more than 100,000 states"),
        (Custom(lambda state, roll: state), "must return"),
        (Custom(lambda state, roll: None), "must return"),
        (Custom(lambda state, roll: End("over")), "must return"),
        (Custom(lambda state, roll: (0, [state])), "must return"),
        (Custom(lambda state, roll: (End("over"), 1)), "cash must be a number"),
        (Custom(lambda state, roll: (math.nan, End("over"))), "cash"),
        (Custom(lambda state, roll: (1, End("x", "Win"))), 'must be "win", "lose" or "push", not “Win”'),
        (Custom(lambda state, roll: (1, End)), "not the class End"),
        (Custom(lambda state, roll: ({7: 1}[roll.total], End("x"))), r"state “0” on “\(1, 1\)”, with KeyError: 2"),
        (Custom(lambda state: (1, End("x"))), "TypeError"),
        (Custom(lambda _, roll, draw=random.Random(1): (draw.choice([1, -1]), End("x"))), "two answers"),  # noqa: B008
        (Counting(), "two answers"),
        (Custom(in_place, Tally()), "changed its state in place"),
        (Custom(None, start=[]), "hashable"),
        (Custom(None, start=End("x")), "start must be a state"),
        (Custom, "needs a start and a step"),
        ("pass", "needs a start and a step"),
    ],
)
def test_mistakes_are_named(rule, cause):
    with pytest.raises(InputError, match=cause):
        solve(rule, FAIR)


@dataclass(frozen=True)
class Lookup:
    start, totals = None, range(2, 13)

    def step(self, _, roll):
        return {total: total - 7 for total in self.totals}[roll.total], End("over")


@pytest.mark.parametrize("call", [solve, partial(simulate, games=10), partial(win_within, rolls=3)])
def test_totals_are_checked_before_the_rule_is_asked(call):
    with pytest.raises(InputError, match="can roll a total of 13"):
        call(Lookup(), Dice.fair(8))


def test_a_rule_is_never_asked_about_a_total_outside_its_own():
    assert solve(Lookup(), Dice(Die([1] * 6 + [0, 0]), Die.fair(6)), exact=True).win == Fraction(15, 36)
