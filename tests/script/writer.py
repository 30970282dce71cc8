"""Random scripts that always end, with rolls, choices, aliases and changes in place wherever they can stand."""

import random

NUMBERS = (
    "({n} + {n})|({n} - {n})|({n} * {n})|({n} // 2)|({n} % 3)|({n} / 2)|-{n}|({n} if {b} else {n})|({n} and {n})|"
    "({n} or {n})|{b}|len({l})|len({s})|sum({l})|sum({t})|sum({s})|max({n}, {n})|min({t}, default=0)|abs({n})|"
    "{l}.count({n})|{t}.count(1)|({l} + [0])[0]|({t} + (0,))[-1]|f({n})|g({l})|h(k={n}, j={n})|(xs.pop() if xs else 0)|"
    "sum({n} + x for x in {t})|sum(x for x in {s})|max([{n} for y in range(2)])|max({t} + (0,), key=abs)|"
    "roll(a)|roll(b)|sum(roll(a, b))|sum(roll(a, a, b))|max(roll(a, b))|choose({n}, {n})|choose(0, 1)|(pay({n}) or 1)|"
    "roll(choose(a, b))|(1, 2, 3)[{n} % 3]|({n} // {n})"
)
TRUTHS = (
    "({n} < {n})|({n} == {n})|({n} <= {n} < {n})|(not {n})|({b} and {b})|({b} or {b})|({n} in {s})|({n} not in {l})|"
    "({l} == {l})|({t} < {t})|({s} <= {s})|any({n} > x for x in {t})|all({b} for y in {l})|any([{b} for y in (0, 1)])|"
    "(roll(b) > 1)|(1 in roll(a, b))|(roll(a, a) == (1, 0))|(x is True)"
)
LISTS = (
    "[{n}, {n}]|[]|list({t})|sorted({s})|sorted({t})|({l} + {l})|{l}[1:]|{l}[::-1]|{l}.copy()|({l} or {l})|"
    "[x + {n} for x in {t} if {b}]|[*{t}, {n}]|choose(xs, ys)|box[0]|"
    "sorted(roll(a, b))|sorted({t}, key=abs, reverse=True)"
)
TUPLES = "({n}, {n})|()|tuple({l})|({t} + {t})[-3:]|roll(a, b)|roll(b, b)|tuple(sorted({t}))|tuple({n} for y in (0, 1))"
SETS = "{{{n}, {n}}}|{{{n}}}|set({t})|set({l})|({s} - {s})|({s} & {s})|{s}.union({t})|{{x % 2 for x in {s}}}"
ATOMS = {"n": "x y z 0 1 2 True", "b": "True False x y", "l": "xs ys", "t": "t (1,2)", "s": "s u"}
FORMS = {"n": NUMBERS, "b": TRUTHS, "l": LISTS, "t": TUPLES, "s": SETS}
SIMPLE = (
    "x = {n}|y = {n}|z += {n}|x -= {n}|x, y = {n}, {n}|x, *ys = {t} + (1,)|y = z = {n}|t = {t}|xs = {l}|ys = {l}|"
    "ys = xs|"
    "xs += {t}|ys.append({n})|xs[:1] = {t}|box = ({l}, {l})|box[1].append({n})|counts[{b} > 0] += {n}|xs.sort()|"
    "s = {s}|"
    "u = s|s -= {s}|u ^= {s}|s.add({n})|u.discard({n})|pay({n})|y = (x := roll(a)) + x|roll(a)|"
    "t = roll(a, b)|x = roll(b)"
)
ENDS = 'win({n})|lose({n}, "out")|stop("even")|win(name="in", amount={n})'
OPENING = """\
a = die(faces=[0, 1], weights=[1, 2])
b = die(faces=[1, 2, 3], weights=[3, 1, 1])
x, y, z, t, s, u = 0, 1, 2, (2, 1), {1}, {0, 2}
xs, ys, counts = [1], [2, 0], [0, 0]
box = (xs, [3])
"""
CLOSING = "win(x + 3 * y + 7 * z + 11 * sum(xs) + 13 * len(ys) + 17 * sum(s) + 19 * len(u) + len(box[1]) + counts[1])"


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def fill(self, forms, depth):
        writer = self

        class Holes(dict):
            def __missing__(self, kind):
                if depth <= 0 or writer.random.random() < 0.45:
                    return writer.random.choice(ATOMS[kind].split())
                return writer.fill(FORMS[kind], depth - 1)

        return self.random.choice(forms.split("|")).format_map(Holes())

    def block(self, depth, looping=False):
        return ["    " + line for _ in range(self.random.randint(1, 2)) for line in self.statement(depth, looping)]

    def statement(self, depth, looping=False):
        luck = self.random.random()
        if luck < 0.65 or not depth:
            return [self.fill(SIMPLE, 2)]
        if luck < 0.75:
            return [self.fill("if {b}:", 2), "    " + self.fill(ENDS + "|break|continue" * 3 * looping, 1)]
        otherwise = ["else:", *self.block(depth - 1, looping)] if self.random.random() < 0.5 else []
        if luck < 0.85:
            return [self.fill("if {b}:", 2), *self.block(depth - 1, looping), *otherwise]
        if luck < 0.95:
            head = self.fill("for y in {t}:|for x in range(2):|for z in {l}[:2]:", 1)
            return [head, *self.block(depth - 1, True), *otherwise]
        head = [f"i{depth} = 0", self.fill(f"while i{depth} < 2 and {{b}}:", 2), f"    i{depth} += 1"]
        return [*head, *self.block(depth - 1, True), *otherwise]

    def script(self):
        functions = [
            self.fill("def f(x):\n    global z\n    z += 1\n    return x + {n}", 0),
            "def g(ys):\n    ys.append(roll(a))\n    for x in ys:\n        if x > 1:\n            return x\n"
            "    return 0",
            "def h(j, k, seen=[]):\n    seen.append(j)\n    return j - k + len(seen)",
        ]
        body = [line for _ in range(self.random.randint(2, 5)) for line in self.statement(2)]
        return OPENING + "\n".join([*functions, *body, CLOSING])
