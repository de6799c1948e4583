"""Whole commands: how long they take to start, and how they grow."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import COMMAND, FIGHT, Figure, best_of, peak_memory, quietly
from combatlog import Chronicle

SAMPLE = Path(__file__).parent.parent / "sample_logs" / "warehouse.fight"


def show(folder: Path) -> Iterator[Figure]:
    def showing(fights: int) -> tuple:
        path, text = folder / f"{fights}.db", SAMPLE.read_text(encoding="utf-8")
        with Chronicle(path) as chronicle:
            for number in range(fights):
                chronicle.record_text(text.replace("fight Warehouse", f"fight Night {number}"))
        return (*COMMAND, "--db", path, "show", f"night-{fights // 2}")

    small, large = showing(10), showing(1000)
    ten, thousand, imports = best_of(
        15,
        lambda: quietly(*small),
        lambda: quietly(*large),
        lambda: quietly(sys.executable, "-c", "import attrs, cattrs, click, sqlite_utils"),
    )
    work = "show of a stored fight, beside importing its four libraries"
    yield Figure(work, f"{ten:.2f} s", f"{imports:.2f} s", ten / imports, most=1.8)
    work = "show in a chronicle of 1,000, beside one of 10"
    yield Figure(work, f"{thousand:.2f} s", f"{ten:.2f} s", thousand / ten, most=1.2)


def length(folder: Path) -> Iterator[Figure]:
    head, turn, *_ = FIGHT.read_text(encoding="utf-8").split("\nturn\n")
    mending = "".join(f"{name} recovers 7\n{name} is not torpor\n" for name in "ABCD")
    for turns in (300, 3000):
        text = head + f"\nturn\n{mending}{turn}" * turns
        (folder / f"long-{turns}.fight").write_text(text, encoding="utf-8")
    for command, *options in (
        ["record"],
        ["show"],
        ["replay", "--rules", "gatherings", "--once"],
        ["verify"],
        ["recap", "--format", "html"],
    ):
        costs = []
        for turns in (3000, 300):
            fight = folder / f"long-{turns}.fight" if command == "record" else f"long-{turns}"
            started = time.perf_counter()
            peak = peak_memory(
                *COMMAND, "--db", folder / f"long-{turns}.db", command, fight, *options
            )
            costs.append((time.perf_counter() - started, peak / 1024))
        (slow, memory), (quick, less_memory) = costs
        work = f"{command}: 3,000 turns, beside 300"
        yield Figure(f"{work} (time)", f"{slow:.1f} s", f"{quick:.1f} s", slow / quick, most=12)
        sizes = f"{memory:.0f} MB", f"{less_memory:.0f} MB"
        yield Figure(f"{work} (memory)", *sizes, memory / less_memory, most=12)
