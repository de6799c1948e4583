"""Prints a Markdown table. Name some of the benchmarks to run only those."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bot import bot
from benchmarks.chain import chain
from benchmarks.commands import length, show
from benchmarks.crowds import crowds
from benchmarks.growth import growth
from benchmarks.imports import imports
from benchmarks.runs import memory, rolls, workers
from benchmarks.store import store
from benchmarks.table import taps
from benchmarks.tactics import advantages, forecast, verdict

BENCHMARKS = {
    each.__name__: each
    for each in (
        rolls,
        workers,
        store,
        show,
        memory,
        length,
        imports,
        crowds,
        forecast,
        advantages,
        verdict,
        growth,
        chain,
        taps,
        bot,
    )
}

if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
    sys.exit(f"no benchmark {', '.join(unknown)}: choose from {', '.join(BENCHMARKS)}")
print("| Work | combatlog | Beside | Ratio | Target |\n| --- | --- | --- | --- | --- |")
for name in sys.argv[1:] or BENCHMARKS:
    with TemporaryDirectory() as folder:
        for work, ours, peer, ratio, least, most in BENCHMARKS[name](Path(folder)):
            target = f"at least {least}×" if least else f"at most {most}×"
            missed = "" if least <= ratio <= most else ", missed"
            print(f"| {work} | {ours} | {peer} | {ratio:.2f}× | {target}{missed} |", flush=True)
