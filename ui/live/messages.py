"""Reading and writing what goes over the wire."""

from typing import Any

import numpy as np
import orjson

from engine import InputError

MAX_MESSAGE = 131_072


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray):  # one that is not contiguous
        return value.tolist()
    return list(value) if isinstance(value, tuple | range) else float(value)  # type: ignore[arg-type]


def written(message: object) -> str:
    return orjson.dumps(message, _plain, orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS).decode()


def read(message: str | bytes) -> dict[str, Any]:
    try:
        found = orjson.loads(message)
    except orjson.JSONDecodeError:
        found = None
    if not isinstance(found, dict):
        raise InputError("A message must be a JSON object.")
    return found


def texts(value: object) -> list[str]:
    if not (isinstance(value, list) and all(isinstance(item, str) for item in value)):
        raise InputError("Names and arguments must come as a list of texts.")
    return value


def query(value: object) -> dict[str, str]:
    if not (isinstance(value, dict) and all(isinstance(item, str) for item in value.values())):
        raise InputError("A query must give a text for each field.")
    return value
