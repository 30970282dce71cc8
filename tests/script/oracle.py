"""What one of the tests' own scripts means: Python itself runs it for every sequence of rolls and choices."""

import ast
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

BUILTINS = {f.__name__: f for f in (sum, min, max, len, abs, sorted, range, set, tuple, list, any, all)}


class Meaning(NamedTuple):
    value: Fraction
    rolls: Fraction
    endings: Counter
    """The chance of each (result, name, net gain, rolls)."""


class Paused(BaseException):
    """With the answers possible, and their chances unless it is a choice."""


class Ended(BaseException):
    pass


class TooManyPathsError(Exception):
    pass


class Cube:
    def __init__(self, sides=None, faces=None, weights=None):
        faces = list(range(1, sides + 1) if sides else faces)
        weights = weights or [1] * len(faces)
        self.sides = [(face, Fraction(weight) / sum(weights)) for face, weight in zip(faces, weights, strict=True)]


class Exact(ast.NodeTransformer):
    def visit_Constant(self, node):
        return ast.parse(f"Fraction('{node.value}')").body[0].value if isinstance(node.value, float) else node

    def visit_BinOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, ast.Div):
            node.right = ast.BinOp(ast.parse("Fraction(1)").body[0].value, ast.Mult(), node.right)
        return node


def run(code, answers):
    """Play with these answers, as far as they go."""
    left, paid, rolls = list(answers), [], []

    def roll(*dice):
        rolls.append(dice)
        if left:
            return left.pop(0)
        throws = product(*(die.sides for die in dice or [Cube(6)] * 2))
        faces, chances = zip(*[zip(*throw, strict=True) for throw in throws], strict=True)
        raise Paused([each[0] if len(each) == 1 else each for each in faces], [prod(each) for each in chances])

    def choose(first, *rest):
        if left:
            return (first, *rest)[left.pop(0)]
        raise Paused(range(1 + len(rest)), None)

    def end(result, cash, name):
        raise Ended(result, result if name is None else name, sum(paid) + cash, len(rolls))

    table = {"die": Cube, "roll": roll, "choose": choose, "pay": lambda amount: paid.append(amount + 0)}
    table["win"] = lambda amount=1, name=None: end("win", amount, name)
    table["lose"] = lambda amount=1, name=None: end("lose", -amount, name)
    table["stop"] = lambda name=None: end("push", 0, name)
    exec(code, {"__builtins__": {**BUILTINS, **table, "Fraction": Fraction}})
    end("push", 0, None)


def meaning(source, paths=100_000):
    """Raises whatever Python raises on any path."""
    code = compile(ast.fix_missing_locations(Exact().visit(ast.parse(source))), "script", "exec")
    budget = iter(range(paths))

    def after(answers):
        if next(budget, None) is None:
            raise TooManyPathsError
        try:
            run(code, answers)
        except Ended as ended:
            return Meaning(Fraction(ended.args[2]), Fraction(ended.args[3]), Counter({ended.args: Fraction(1)}))
        except Paused as paused:
            possible, chances = paused.args
        branches = [after([*answers, answer]) for answer in possible]
        if chances is None:
            return max(branches, key=lambda branch: branch.value)
        endings, weighted = Counter(), list(zip(chances, branches, strict=True))
        for chance, branch in weighted:
            endings.update({ending: chance * share for ending, share in branch.endings.items()})
        return Meaning(
            sum(p * each.value for p, each in weighted), sum(p * each.rolls for p, each in weighted), endings
        )

    return after([])
