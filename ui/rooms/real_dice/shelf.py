"""Uploaded logs, in memory and by their digests. It is only a cache: the browser keeps each, and sends it again."""

from hashlib import sha256
from threading import Lock

from cachetools import LRUCache

from engine.logs import MAX_BYTES

from ...figures import Numbers
from ...room import Upload

OVERHEAD = 1000  # bytes counted for each entry, so that tiny logs are bounded in number

_logs = LRUCache[str, bytes](MAX_BYTES * 5 // 4, lambda data: len(data) + OVERHEAD)
_lock = Lock()


def put(data: bytes) -> Numbers:
    digest = sha256(data).hexdigest()[:24]
    with _lock:
        _logs[digest] = data
    return {"digest": digest}


def get(digest: str) -> bytes | None:
    with _lock:
        return _logs.get(digest)


UPLOAD = Upload("log", put, MAX_BYTES)
