"""Columns that say which die each row belongs to, and the readings that they allow."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from ..columns import Column, labels, places
from ..files.sheet import MAX_COLUMNS
from ..log import Arguments, capital
from ..names import notation, role_of, says, says_roll
from .lines import Picked
from .reading import Page, Reading

_LABEL_WORDS = r"die|dice|set|colou?r|label|brand|sides|size|würfel"
_NUMBERS_DICE = re.compile(r"(?:die|dice)[ _.]?(?:(id|index)|no\.?|nr\.?|num(?:ber)?|#)?", re.IGNORECASE)


def _groups(column: Column) -> bool:
    """Whether a few labels each come again and again."""
    seen = Counter(column.texts)
    return 2 <= len(seen) <= min(MAX_COLUMNS, column.filled / 2) and column.filled > 0.8 * len(column.cells)


def _sizes(column: Column) -> bool:
    return says(column.name, "sides|size") or column.mostly(notation)


def names_dice(column: Column) -> bool:
    if not _groups(column):
        return False
    if column.holds_words:
        named = says(column.name, _LABEL_WORDS) and column.role != "other" and not says(column.name, "player")
        return named or column.mostly(lambda cell: notation(cell) or role_of(cell) == "die")
    in_turn = column.never_falls or (column.is_index and column.numbers.count(1) > 2)
    numbered = _NUMBERS_DICE.fullmatch(column.name)
    return _sizes(column) or bool(numbered and (in_turn or numbered[1]))


def with_labels(page: Page, picked: Picked, reading: Callable[[Picked], Reading]) -> Iterator[Reading]:
    """The reading, with its rows sorted out by die where labels say so. Dice are never pooled unasked."""
    options, rest = page.options, [column for column in page.grid.main if column not in picked.used]
    if options.by is not None:
        yield reading(replace(picked, by=page.grid.pick(options.by)))
        return
    dice = [column for column in rest if names_dice(column)]
    one_die = len(picked.rolls) == 1 and 1 in picked.rolls[0].numbers and not picked.rolls[0].holds_pairs
    if not dice and one_die:  # with no header to say what they are, words beside faces may well name the dice
        vague = [it for it in rest if not it.name or (says(it.name, "name|type|kind") and not says_roll(it.name))]
        dice = [it for it in vague if it.holds_words and _groups(it) and not it.mostly(role_of)][:1]
    sized = [column for column in dice if _sizes(column)]
    if not dice:
        found = reading(picked)
        groups = [it for it in rest if it.holds_words and _groups(it) and it.role in (None, "batch")] * one_die
        notices = [f"All rows are taken as one die's. If {it.label} names different dice, read by it." for it in groups]
        yield replace(found, notices=[*found.notices, *notices[:1]])
        return
    if sized and options.sides:
        yield reading(replace(picked, by=dice))
        return
    doubt = f"{capital(labels(dice))} may say which of several dice each roll belongs to."

    def choice(title: str, by: list[Column], more: Arguments | None = None) -> Reading:
        found = reading(replace(picked, by=by))
        return replace(found, title=title, arguments=found.arguments | {"by": places(by)} | (more or {}), doubt=doubt)

    yield choice(f"Each die by itself, by {labels(dice)}", dice)
    if len(dice) > 1:
        yield from (choice(f"By {column.label} alone", [column]) for column in (sized or dice)[:3])
    if not sized:
        yield choice("All are the same dice", [])
