"""Input that a careless or curious user might give."""

from hypothesis import strategies as st

from ui.site import FIELDS, GAMES

BAD_WEIGHTS = {
    "0,0,0,0,0,0": "zero",
    "1,1,-1,1,1,1": "negative",
    "1,1,nan,1,1,1": "nan",
    "1,1,inf,1,1,1": "inf",
    "1,1,1e999999,1,1,1": "1e999999",
    "1,1,1/0,1,1,1": "1/0",
    "1,1,1": "found 3",
    "": "found 0",
    "<b>,1,1,1,1,1": "<b>",
}

_NUMBER = st.sampled_from(
    ["0", "1", "2", "3", "6", "7", "12", "20", "1000000", "0.5", "1/3", "1e-9", "-1", "nan", "9" * 70]
)
_WORD = st.sampled_from(sorted({word for field in FIELDS.values() for word in (field.default, *field.choices)}))
_LIST = st.sampled_from([2, 6, 6, 11, 36]).flatmap(
    lambda size: st.lists(st.sampled_from(["0", "0", "1", "2", "7", "1000000000"]), min_size=size, max_size=size)
)
_VALUE = _NUMBER | _WORD | st.sampled_from(list(GAMES)) | _LIST.map(",".join) | st.text(max_size=8)
_NAME = st.sampled_from([name for name in FIELDS if "." not in name]) | st.sampled_from(list(FIELDS))
QUERIES = st.dictionaries(_NAME | st.text("abx.", max_size=4), _VALUE, max_size=8)
