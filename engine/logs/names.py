"""What the name of a column, or the label of a row, says."""

import re
from functools import lru_cache

from .log import MAX_DICE, MAX_FACE

_COLOURS = "red|blue|white|green|black|yellow|purple|orange|pink|gr[ae]y|gold|silver|rot|weiß|weiss|blau"
_ROLES = {
    "successes": r"success(es)?|hits|erfolge|sixes(?! so far)|(number|no|num|nr) of (ones|fives|heads|s)",
    "count": r"(?<!running )counts?|freq\w*|times|tally|occurr\w+|observed|qty|quantity|anzahl|häufigkeit|"
    r"(number|no|num|nr) of \w+",
    "modifier": r"mods?|modifiers?|bonus|plus|penalty|adjustment|proficiency",
    "other": r"notes?|comments?|remarks?|time\w*|date|datum|zeit|shooter|point|bets?|stake|bankroll|balance|pay\w*|"
    r"profit|wins?|won|index|idx|id|nr|seat|expect\w*|percent\w*|pct|prob\w*|sides|running|cumul\w*|hour|minute|"
    r"difference|diff|product|max|min|hard|doubles?|(roll|throw) (no|num|number)|ways|combinations|theor\w*|"
    r"mean|average|avg|share|deviation|streak|since|so far|dc|ac|target|level|hp|damage|dmg|episode|year|month|week",
    "total": r"sums?|totals?|\w*summe|somme|suma|somma|gesamt",
    "batch": r"trial|experiment|session|run|set|day|test|sample|group|batch|before|after|hand|game|round|table|"
    r"player|student|turn|night|control|(mon|tues|wednes|thurs|fri|satur|sun)day",
    "die": rf"die|dice|d|faces?|pips|{_COLOURS}|left|right|first|second|st|nd|würfel|dé|dado|high\w*|low\w*",
}
_PATTERNS = {role: re.compile(rf"\b(?:{words})\b") for role, words in _ROLES.items()}
_ORDINALS = [
    re.compile(rf"(?<!\d){digit}(?!\d)|(?<![a-z])(?:{words})(?![a-z])")
    for digit, words in ((1, "a|one|first"), (2, "b|two|second"))
]
_NOTATION = re.compile(r"(?<![a-z\d])(\d{0,2})[dw](\d{1,3}|%)(?!\d)|(\d{1,3})[- ]sided")
_SUMMARY = re.compile(
    r"(?:grand |sub-?)?totals?|sum(?:me|mary|s)?|mean|median|mode|average|avg|counts?|freq\w*|tally|stat\w*s|expected|"
    r"percent\w*|%|min|max|std?\.? ?dev\w*|variance|chi.*|gesamt|anzahl|mittelwert"
)


@lru_cache(maxsize=1024)
def _words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name).replace("#", " nr ").replace("%", " percent ")
    return " ".join(re.findall(r"[^\W\d_]+", spaced.lower()))


def says(name: str, words: str) -> bool:
    """Whether the name holds one of the words, which are alternatives of a regular expression."""
    return bool(re.search(rf"\b(?:{words})\b", _words(name[:200])))


def role_of(name: str) -> str | None:
    if re.search(r"(die|dice) ?#|\bd%", name.lower()) or re.fullmatch(
        r"[abxy]|(roll|throw|r|v)\W?(\d\d?|[ab])", name.lower()
    ):
        return "die"
    role = next((role for role, pattern in _PATTERNS.items() if pattern.search(_words(name[:200]))), None)
    return "die" if role == "batch" and (says(name, "die|würfel") or re.search(r"(?i)\bd\d", name)) else role


def says_roll(name: str) -> bool:
    return says(name, r"roll(s|ed)?|results?|values?|outcomes?|nat(ural)?|raw|throws?|wurf|augen\w*")


def says_experiment(name: str) -> bool:
    return says(name, "test|control|before|after|old|new|suspect|fair|loaded|weighted|reference")


def ordinal(name: str) -> int | None:
    """0 or 1, if the name says that it is the first die or the second."""
    return next((at for at, pattern in enumerate(_ORDINALS) if pattern.search(name.lower())), None)


def notation(name: str) -> tuple[int, int] | None:
    """The number of dice and their sides, from "d20", "3d6" or "8-sided". But d1 and d2 number the dice."""
    if match := _NOTATION.search(name[:200].lower()):
        dice, sides = int(match[1] or 1), 100 if match[2] == "%" else int(match[2] or match[3])
        if 1 <= dice <= MAX_DICE and 3 <= sides <= MAX_FACE:
            return dice, sides
    return None


def are_numbered(names: list[str]) -> bool:
    """As d1, d2, d3 and d4 are, so that d4 is not a size."""
    return any(re.search(r"(?<![a-z\d])[dw]1(?!\d)", name.lower()) for name in names)


def is_summary(cell: str) -> bool:
    return bool(_SUMMARY.fullmatch(cell[:40].strip(' :="').lower()))
