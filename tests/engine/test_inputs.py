"""Numbers as people type them."""

import re
from fractions import Fraction

import pytest

from engine import InputError
from engine.inputs import as_fraction, as_int


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("20,000", 20_000),
        ("1,234,567.5", "1234567.5"),
        ("20 000", 20_000),
        ("20\u202f000", 20_000),
        ("20'000", 20_000),
        ("$500", 500),
        ("$ 1,000.50", "1000.5"),
        ("-$5", -5),
        ("$-5", -5),
        ("−5", -5),
        ("500 €", 500),
        ("£2.", 2),
        (" +.5 ", "1/2"),
        ("1/1,000", "1/1000"),
        ("12.5 %", "1/8"),
        ("1E3", 1000),
        ("1.000", 1),
    ],
)
def test_ordinary_spellings(text, number):
    assert as_fraction(text, "The stake") == Fraction(number)


@pytest.mark.parametrize(
    "text", ["1,5", "0,500", "12,34", "1,0000", "1.000,50", "1,000,00", "2,5 %", "$1,50", "1 000,500"]
)
def test_a_comma_that_may_be_a_decimal_point_is_asked_about(text):
    with pytest.raises(InputError, match=f"The stake is unclear: the comma in “{re.escape(text)}”"):
        as_fraction(text, "The stake")


@pytest.mark.parametrize(
    "text", ["", "$", "$5$", "$5%", "5 5", "1 1/2", "1 100/200", "1.000.000", "5k", "--5", "nan", "0x10"]
)
def test_other_text_is_quoted_back(text):
    with pytest.raises(InputError, match=f"The stake .*“{re.escape(text)}”"):
        as_fraction(text, "The stake")


def test_whole_numbers():
    assert [as_int(text, "Games", 1, 10**6) for text in ("100,000", "1e5", "100000.0")] == [100_000] * 3
    with pytest.raises(InputError, match="from 1 to 1,000,000, not “2,000,000”"):
        as_int("2,000,000", "Games", 1, 10**6)
