"""The live route under many users, and over many frames."""

import asyncio
import json
import re
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from websockets.asyncio.client import connect
from websockets.sync.client import connect as connect_and_wait

from scripts.driving import Server

from .peers import subset_dp
from .timing import Row

SECONDS = 5
CHARTS = ["totals", "collect-methods", "collect-integrand", "collect-when"]


def _live(server: Server) -> str:
    return f"ws://127.0.0.1:{server.port}/lab/live"


def _message(views: list[str], weights: list[int]) -> str:
    return json.dumps({"views": views, "query": {"first": ",".join(map(str, weights))}})


async def _lane(url: str, user: int, views: list[str], spacing: float) -> float:
    """Answers a second, paced as a browser paces them. Each headline must be the one for this user's dice."""
    async with connect(url) as socket:
        start = time.perf_counter()
        for frames in count(1):
            asked, weights = time.perf_counter(), [100 + frames, 100 + 7 * user, 100, 100, 100, 100]
            await socket.send(_message(views, weights))
            if value := re.search(r'data-value="(.*?)"', json.loads(await socket.recv())["views"][views[0]]):
                assert abs(float(value[1]) / subset_dp.win_one(weights, [1] * 6) - 1) < 1e-12
            await asyncio.sleep(asked + spacing - time.perf_counter())
            if time.perf_counter() - start > SECONDS:
                break
        return frames / (time.perf_counter() - start)


async def _crowd(url: str, users: int) -> tuple[float, float]:
    lanes = [(["collect"], 1 / 60), (CHARTS, 0.05)]
    rates = await asyncio.gather(*(_lane(url, user, *lane) for user in range(users) for lane in lanes))
    return min(rates[::2]), min(rates[1::2])


def crowd() -> Iterator[Row]:
    with Server() as server:
        _, (alone, _), (slowest, charts) = (asyncio.run(_crowd(_live(server), users)) for users in (1, 1, 10))
    ours = f"{slowest:.0f}/s each (charts {charts:.0f}/s)"
    yield Row(
        "Ten drags at once on `/`", ours, f"one drag: {alone:.0f}/s", f"{slowest / alone:.2f}×", "20/s", slowest >= 20
    )


def memory() -> Iterator[Row]:
    with Server() as server, connect_and_wait(_live(server)) as socket:
        status, sizes = Path(f"/proc/{server.process.pid}/status"), []
        if not status.exists():
            print("The memory benchmark reads /proc, so it runs on Linux only.")
            return
        for frame in range(1, 105_001):
            views = ["collect", "pass", "totals"] + (
                [*CHARTS, "pass-distance", "bet-detail", "hand"] if frame % 50 == 0 else []
            )
            socket.send(_message(views, [frame, 40_000, 40_000, 40_000, 40_000, 40_000]))
            socket.recv()
            if frame in (5000, 105_000):
                sizes.append(int(re.findall(r"VmRSS:\s*(\d+)", status.read_text())[0]) / 1000)
    before, after = sizes
    work = "Server memory after 100,000 more updates"
    yield Row(
        work, f"{after:.0f} MB", f"before: {before:.0f} MB", f"{after / before:.2f}×", "flat", after < 1.05 * before
    )
