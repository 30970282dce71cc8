"""Runs the benchmarks named, or all of them, and prints a Markdown table."""

import sys

from . import analysis, crowding, dragging, exploring, logs, nights, scripts, solving

BENCHMARKS = {
    run.__name__: run
    for run in (
        *(dragging.drags, dragging.idle, dragging.launch, crowding.crowd, crowding.memory),
        *(solving.floats, solving.fractions, solving.maps, solving.optima),
        *(exploring.sweeps, exploring.planes, exploring.searches),
        *(scripts.storm, scripts.scripts, scripts.editing),
        *(analysis.sheets, analysis.tuning, nights.nights, nights.progressions, logs.logs),
    )
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"There is no benchmark {unknown.pop()}; there are {', '.join(BENCHMARKS)}.")
print("| Work | Ours | Peer | Ratio | Aim | Met |\n|---|---|---|---|---|---|")
for name in sys.argv[1:] or BENCHMARKS:
    for *cells, met in BENCHMARKS[name]():
        print("|", " | ".join(map(str, cells)), "| yes |" if met else "| **no** |", flush=True)
