"""Whether the values are pairs, totals, faces or successes, and of what dice: read, or ask."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ..inputs import quoted
from .columns import SMALL, looks_like_two_digit_pairs
from .log import MAX_DICE, MAX_FACE, AmbiguousLogError, Options, Value
from .models import Meaning, Score, marked_totals_evidence, mixture_evidence, score
from .names import are_numbered, notation, role_of, says

# Log priors. Most dice are cubes, thrown alone or in pairs.
USUAL_SIDES = {6: 0.0, 20: -2.0, 8: -2.5, 10: -2.5, 12: -2.5, 100: -3.0, 30: -5.0, 4: -4.5}
ODD_SIDES = -8.0
THREE_CUBES, OTHER_SUMS, SUCCESSES, MIXED = -5.0, -10.0, -11.0, -2.5
HINT = 6.0  # for a meaning that a header or a title suggests
BENEFIT_OF_THE_DOUBT = 2.0  # a meaning that accuses the dice must beat every fair rival by this much

WORKED_OUT = r"high\w*|low\w*|best|worst|max\w*|min|minimum|(dis)?advantage|diff\w*|product"
TWO_CUBES = Meaning("totals", 6, 2)


def interpret(values: Counter[Value], names: list[str], titles: str, options: Options) -> Meaning:
    """`names` stand over the rolls, and `titles` above the whole log."""
    singles = Counter({value: times for value, times in values.items() if isinstance(value, int)})
    sized = {None if are_numbered(names) else notation(name) for name in names} - {None}
    named = sized.pop() if len(sized) == 1 else None
    digits = options.kind == "pairs" and singles.total() > values.total() / 2
    digits = digits or (looks_like_two_digit_pairs(+singles) and (options.sides or (named or (1, 6))[1]) <= SMALL)
    if options.kind == "successes" or (not digits and singles.total() >= values.total() / 2):
        return _of_numbers(singles, " ".join(names), named, notation(titles), options)
    if die := _with_modifiers(values, options):
        return die
    faces = Counter[int]()
    for value, times in values.items():
        for face in value if isinstance(value, tuple) else divmod(value, 10) if digits and value < 100 else ():
            faces[face] += times
    die = _die_of_pairs(+faces, named, options)
    kind = options.kind or "pairs"
    return replace(die, kind=kind, dice=1 if kind == "faces" else 2, digits=digits)


def _with_modifiers(values: Counter[Value], options: Options) -> Meaning | None:
    """In 14+3, 7+3 and 19+2 the second number is no die like the first."""
    pairs = {value: times for value, times in (+values).items() if isinstance(value, tuple)}
    firsts = Counter[int]()
    for (first, _), times in pairs.items():
        firsts[first] += times
    if pairs and (options.kind, options.dice) == ("faces", 1):
        return replace(_of_numbers(firsts, "", None, None, options), modified=True)
    large = sum(times for first, times in firsts.items() if first > 6)
    if options.kind or large < max(3, firsts.total() / 8):
        return None
    high, low = max(firsts), max(second for _, second in pairs)
    if low > max(6, high / 2):
        return None
    raise AmbiguousLogError(
        f"The first number of each pair reaches {high}, and the second only {low}: that may be a modifier.",
        {"Only the first number is a roll": {"kind": "faces", "dice": 1}, "Pairs of two dice": {"kind": "pairs"}},
    )


def _die_of_pairs(faces: Counter[int], named: tuple[int, int] | None, options: Options) -> Meaning:
    if options.sides is None and named and all(face <= named[1] for face in faces):
        options = options._replace(sides=named[1])
    dice = [score(die, faces, prior) for die, prior in _dice(faces, options, options.sides) if die.step == 1]
    best = max((it for it in dice if options.sides or it.meaning.sides in USUAL_SIDES), key=lambda it: it.any_dice)
    if options.sides or (best.meaning.sides > 4 and not _is_from_zero(best.meaning, options)):
        return best.meaning
    if best.p_value < 1e-4 or faces.total() < 2 * SMALL:
        return Meaning("faces", 6)
    choices = {
        f"Pairs of two d{die.sides}" + die.title.partition(f"d{die.sides}")[2]: die.arguments
        | {"kind": options.kind or "pairs"}
        for die in (best.meaning, Meaning("faces", 6))
    }
    raise AmbiguousLogError(f"No face is above {max(faces)}: these may not be ordinary cubes.", choices)


def _is_from_zero(meaning: Meaning, options: Options) -> bool:
    """A die that is counted from 0, which only a d10 and a d100 commonly are."""
    return meaning.zero == "lowest" and options.zero is None


def _dice(seen: Counter[int], options: Options, sides: int | None) -> Iterator[tuple[Meaning, float]]:
    """Single dice, with their log priors."""
    listed = [value for value in seen if value <= MAX_FACE] or [6]
    top = max(listed)
    sizes = {sides: 0.0} if sides else USUAL_SIDES if _has_holes(seen) else {max(2, top): ODD_SIDES} | USUAL_SIDES
    for size, prior in sizes.items():
        if not sides and (size == 5 or (size == 4 and 4 not in seen)):
            continue  # a cube that never shows its highest faces
        yield Meaning("faces", size, zero=options.zero or "skip"), prior
        if options.zero is None and 0 in seen and size not in seen and top < size:
            marked = size in (10, 100)
            yield Meaning("faces", size, zero="highest" if marked else "lowest"), prior - (0 if marked else 5)
    if sides in (None, 10) and len(listed) >= 4 and all(value % 10 == 0 for value in listed):
        yield Meaning("faces", 10, zero="highest", step=10), -3.0


def _has_holes(seen: Counter[int]) -> bool:
    """Whether faces in the midst of a long log never came. No other size of die, nor a modifier, explains that."""
    faces = [value for value, times in seen.items() if times > seen.total() / 50]
    top = max(faces, default=0)
    holes = sum(not seen[face] for face in range(min(faces, default=0), min(top, SMALL)))
    return top <= SMALL and holes >= 2 and seen.total() > 6 * top


def _throws(seen: Counter[int], options: Options, pool: bool) -> Iterator[tuple[Meaning, float]]:
    """Sums and counts of successes, with their log priors."""
    low, high = min(seen), max(value for value in seen if seen[value] > seen.total() / 1000 or not seen[value])
    for dice in [options.dice] if options.dice else range(2, 13):
        for sides in [options.sides] if options.sides else (6, 4, 8, 10, 12, 20):
            usual = {(2, 6): 0.0, (3, 6): THREE_CUBES}.get((dice, sides), OTHER_SUMS)
            if not usual or options.dice or (options.sides and dice == 2) or (dice <= low + 1 and high <= dice * sides):
                yield Meaning("totals", sides, dice), usual
    for dice in [options.dice] if options.dice else range(max(2, high), min(high + 8, MAX_DICE) + 1):
        for sides in [options.sides] if options.sides else (6, 10):
            for hits in [options.hits] if options.hits else range(1 if sides == 6 else 3, sides // 2 + 1):
                if hits < sides and (options.hits or options.sides or sides == 6 or 2 * hits < sides):
                    yield Meaning("successes", sides, dice, hits), SUCCESSES + (4 + 2 * (sides == 6)) * pool


def _of_numbers(
    seen: Counter[int], name: str, named: tuple[int, int] | None, titled: tuple[int, int] | None, options: Options
) -> Meaning:
    role, rolls = role_of(name), seen.total()
    kind = options.kind or ("successes" if options.hits else "totals" if (options.dice or 1) > 1 else None)
    kind = kind or ("faces" if options.zero not in (None, "skip") else None)
    if not rolls:
        return Meaning("successes", 6, hits=1) if kind == "successes" else Meaning("faces", 6)
    candidates = [*_dice(seen, options, options.sides), *_throws(seen, options, 0 in seen or role == "successes")]
    if named and not options.sides and not options.dice and role != "successes":
        said = [*_dice(seen, options, named[1])] if named[0] == 1 else [(Meaning("totals", named[1], named[0]), 0.0)]
        best = max((score(meaning, seen, prior) for meaning, prior in said), key=lambda it: it.any_dice)
        if kind in (None, best.meaning.kind) and not _near_misses(best) and not _is_from_zero(best.meaning, options):
            return best.meaning
        candidates += said
    hinted = {"total": "totals", "successes": "successes"}.get(role or "", "faces" * says(name, "faces?|die|pips"))
    scores = [
        score(
            meaning,
            seen,
            prior + HINT * (meaning.kind == hinted) + HINT * ((meaning.dice, meaning.sides) in (named, titled)),
            *([] if _is_plain(meaning) else [(10,) if prior >= THREE_CUBES - 2 or kind else ()]),
        )
        for meaning, prior in dict(candidates).items()
        if kind in (None, meaning.kind) or (kind == "pairs" and meaning == TWO_CUBES)
    ]
    scores.sort(key=lambda it: -it.any_dice)
    if not scores:
        return Meaning(kind or "faces", options.sides or 6, options.dice or 2, options.hits or 1)
    best = _first_choice(scores, seen, hinted)
    settled = kind and (options.dice or kind == "faces") and (options.hits or kind != "successes")
    if settled and (options.sides or kind != "faces"):
        return best.meaning
    rivals = [
        it
        for it in scores
        if it is not best
        and best.accuses
        and it.strays.total() <= best.strays.total() + rolls / 10
        and (best.meaning != TWO_CUBES or it.p_value > 0.001)
        and (it.meaning.kind != "successes" or min(seen) < 2 or hinted == "successes")
        and (it.fair_dice > best.any_dice - BENEFIT_OF_THE_DOUBT or it.any_dice > best.any_dice + BENEFIT_OF_THE_DOUBT)
    ]
    doubt = _doubt(best, rivals, seen, kind, hinted, options) or _mixed(best, seen, options)
    if doubt is None and kind is None and best.accuses and says(name, WORKED_OUT):
        doubt = f"{quoted(name)} may be worked out from several dice, and then fair ones would look loaded."
    if doubt is None or (titled == (best.meaning.dice, best.meaning.sides) and not rivals and not best.strays):
        return best.meaning
    fallbacks = [next((it for it in scores if it.meaning.kind == "faces" and not _near_misses(it)), best)]
    usual = [it for it in scores if it.meaning.kind == "faces" and it.meaning.sides in USUAL_SIDES]
    fallbacks += [it for it in usual[:1] if best.meaning.kind == "faces" and it.strays.total() < rolls / 4]
    fallbacks += [it for it in scores if it.meaning == TWO_CUBES and it.strays.total() < rolls / 4]
    whole = [it for it in scores if not it.strays]
    fallbacks += [it for it in whole if it.meaning.kind == (hinted or "totals") and it.meaning.sides == 6][:1]
    near = [it for it in scores[1:3] if it.any_dice > best.any_dice - 4]
    offered = [it.meaning for it in (best, *rivals[:2], *near, *fallbacks)]
    raise AmbiguousLogError(doubt, {meaning.title: meaning.arguments for meaning in offered})


def _first_choice(scores: list[Score], seen: Counter[int], hinted: str) -> Score:
    """The best, but for two customs: 2 to 12 are totals, and a close call goes to the meaning that skips nothing."""
    best = scores[0]
    whole = [it for it in scores if _is_plain(it.meaning) and not any(0 < value < 50 for value in it.strays)]
    if best.meaning.kind == "faces" != hinted and 6 < best.meaning.sides <= 12:
        best = next((it for it in whole if it.meaning == TWO_CUBES), best)
    return (
        whole[0]
        if best not in whole and _is_plain(best.meaning) and whole and whole[0].any_dice > best.any_dice - 3
        else best
    )


def _is_plain(meaning: Meaning) -> bool:
    return meaning.kind == "faces" or meaning == TWO_CUBES


def _near_misses(found: Score) -> int:
    """How many values lie just outside these dice, if they are too many to be slips."""
    reach = max(SMALL, found.meaning.span[-1] + 12)
    misses = sum(times for value, times in found.strays.items() if 1 <= value <= reach)
    return misses if misses > max(1, (found.counts.sum() + misses) / 30) else 0


def _doubt(
    best: Score, rivals: list[Score], seen: Counter[int], kind: str | None, hinted: str, options: Options
) -> str | None:
    meaning, real = best.meaning, [value for value in +seen if value <= MAX_FACE] or [0]
    span, guess = f"Numbers from {min(real)} to {max(real)}", meaning.title[0].lower() + meaning.title[1:]
    if not _is_plain(meaning) and not (options.sides and meaning.kind == "totals" and meaning.dice == 2):
        return f"{span} look most like {guess}, but the log does not say what was thrown."
    if _is_from_zero(meaning, options):
        return f"{span} may be the faces of a die counted from 0, or 0 may mark a missed throw."
    if kind == "totals" or (kind and options.sides):
        return None
    if (misses := _near_misses(best)) and kind is None:
        return f"These look like {guess}, but {misses:,} of them cannot be: they may mark something, or be other dice."
    if kind is None and hinted == "totals" and meaning.kind == "faces":
        return "The column is called a total, but it does not look like the totals of two dice."
    if kind is None and hinted == "successes":
        return f"The column is named as a count of successes, but it looks like {guess}."
    if kind is None and _may_be_marked_totals(best, seen):
        return f"{span} would be a loaded d12, but may be totals of two dice, with 1 marking something else."
    if kind is None and hinted != meaning.kind and min(real) > 1 and max(real) <= 6 and 1 not in seen:
        return f"{span}, with no 1, may be faces of one die or totals of two."
    if rivals:
        return f"{span} would be loaded dice as {guess}, but may be {rivals[0].meaning.title.lower()}."
    if meaning.kind == "faces" and not options.sides:
        odd = meaning.sides not in USUAL_SIDES and (
            meaning.sides < 4 or meaning.sides + 1 in USUAL_SIDES or best.accuses or best.counts.sum() < meaning.sides
        )
        unseen = meaning.sides > 6 and not best.counts[-1] and best.counts.sum() > 6 * meaning.sides
        if odd or (unseen and meaning.sides not in seen and not _has_holes(seen)):
            return f"{span} fit no usual die. The size may be wrong, or a modifier may have been added."
    return None


def _may_be_marked_totals(best: Score, seen: Counter[int]) -> bool:
    twelve = best.meaning == Meaning("faces", 12) and best.accuses and 0 < seen[1] < seen.total() / 8
    return twelve and not best.strays and marked_totals_evidence(seen) > best.any_dice


def _mixed(best: Score, seen: Counter[int], options: Options) -> str | None:
    """Fair dice of several sizes, written down together, look like one large die that favours its low faces."""
    sides = best.meaning.sides
    if best.meaning.kind != "faces" or sides <= 6 or options.sides or best.strays or 0 in seen or not best.accuses:
        return None
    if seen.total() < SMALL:
        return None
    sizes = [size for size in USUAL_SIDES if size < sides and size != 30] + [sides]
    if mixture_evidence(seen, sizes) + MIXED < best.any_dice:
        return None
    return (
        f"As one d{sides} these rolls would be loaded, but they fit fair dice of several sizes written down together. "
        "If they are, give each die a column or a label, and read by that."
    )
