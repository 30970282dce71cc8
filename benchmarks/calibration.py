"""How honest the verdicts on roll logs are, by seeded simulation: `python -m benchmarks.calibration [PART]`."""

import json
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

from engine import Dice, bet, fairness, read_rolls
from engine.dice import Floats
from engine.games.crooked import WOLF, flat
from engine.logs.judging import ALPHA
from engine.logs.posterior import EVEN, PRIOR, estimates, posterior
from engine.logs.sequential import convinced
from engine.logs.serial import serial
from engine.solver import solve_cells

LOGS = 400
ORDERED_LOGS = 2000
PROMISED = Path(__file__).parents[1] / "tests" / "data" / "promised.json"
RULES = {name: bet(name) for name in json.loads(PROMISED.read_text(encoding="utf-8"))["bets"]}

Truth = Callable[[np.random.Generator], Floats]
TRUTHS: dict[str, Truth] = {
    "fair": lambda _: Dice.fair().chances,
    "Wolf's": lambda _: WOLF.chances,
    "six-ace flats, 2 to 1": lambda _: Dice(flat(1, 2), flat(1, 2)).chances,
    "drawn from the prior": lambda random: np.outer(*random.dirichlet([PRIOR / 6] * 6, 2)).ravel(),
}


def _logs(truth: Truth, rolls: int) -> list[str]:
    """One row of the table."""
    random, covered, called, looks, caught = np.random.default_rng(rolls), [], [], [], []
    for _ in range(LOGS):
        chances = truth(random)
        counts = random.multinomial(rolls, chances)
        log = read_rolls("\n".join(",".join(map(str, row)) for row in counts.reshape(6, 6)), layout="table")
        result = fairness(log)
        found = {name: it for name, it in estimates(posterior(log, PRIOR, result.correlated), RULES, 500) if it}
        true, naive = np.array(
            [solve_cells(rule, Dice.fair(), np.array([chances, counts])).value for rule in RULES.values()]
        ).T
        covered += [it.low <= value <= it.high for it, value in zip(found.values(), true, strict=True)]
        favourable, real = np.array([it.favourable(result.suspect) for it in found.values()]), true > EVEN
        called.append(favourable[~real].any())
        looks.append((naive[~real] > EVEN).any())
        caught += favourable[real].tolist()
    return [f"{np.mean(shares):.1%}" if shares else "none" for shares in (covered, called, looks, caught)]


def _order(sides: int, sticks: float) -> str:
    """The share of logs of 1,000 throws in which a throw is said to depend on the last."""
    random, caught = np.random.default_rng(sides), []
    for _ in range(ORDERED_LOGS):
        tumbled = np.maximum.accumulate(np.arange(1000) * (random.random(1000) >= sticks))
        faces = random.integers(sides, size=1000)[tumbled]
        table = np.bincount(sides * faces[:-1] + faces[1:], minlength=sides**2).reshape(sides, sides)
        caught.append(serial("", table).p_value < ALPHA)
    return f"{np.mean(caught):.1%}"


def order() -> None:
    print("| Die | Thrown well | Stays put in 4% of throws | In 12% |\n|---|--:|--:|--:|")
    for sides in (6, 20, 100):
        print(f"| d{sides} | {' | '.join(_order(sides, sticks) for sticks in (0, 0.04, 0.12))} |", flush=True)


def bets() -> None:
    print("| True dice | Rolls | Intervals that cover | A false edge | The same at face value | Real edges found |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, truth in TRUTHS.items():
        for rolls in (100, 1000):
            print(f"| {name} | {rolls:,} | {' | '.join(_logs(truth, rolls))} |", flush=True)


def tapping() -> None:
    taps = np.random.default_rng(1).integers(1, 7, (2000, 1000, 2))
    accused = np.mean([convinced(throws.tolist()) for throws in taps])
    print(f"Fair dice ever accused in 1,000 tapped throws, looking after each: {accused:.1%} of {len(taps):,} logs.")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (bets, order, tapping)}
    for part in sys.argv[1:] or parts:
        parts[part]()
        print()
