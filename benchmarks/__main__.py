"""Runs the benchmarks named, or all of them, and prints a Markdown table."""

import sys

from . import crowding, dragging, solving

BENCHMARKS = {
    run.__name__: run
    for run in (
        dragging.drags,
        dragging.launch,
        crowding.crowd,
        crowding.memory,
        solving.floats,
        solving.fractions,
        solving.maps,
        solving.optima,
        solving.nights,
        solving.logs,
    )
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"There is no benchmark {unknown.pop()}; there are {', '.join(BENCHMARKS)}.")
print("| Work | Ours | Peer | Ratio | Aim | Met |\n|---|---|---|---|---|---|")
for name in sys.argv[1:] or BENCHMARKS:
    for *cells, met in BENCHMARKS[name]():
        print("|", " | ".join(map(str, cells)), "| yes |" if met else "| **no** |", flush=True)
