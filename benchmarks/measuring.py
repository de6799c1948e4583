"""Timing things fairly on a machine that has other things to do."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

FIGHT = Path(__file__).with_name("four-vampires.fight")
COMMAND = (sys.executable, "-m", "combatlog")


class Figure(NamedTuple):
    work: str
    ours: str
    peer: str
    ratio: float
    least: float = 0
    most: float = float("inf")


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def best_of(rounds: int, *works: Callable[[], object]) -> list[float]:
    """They take turns, so that a busy spell slows each alike."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def peak_memory(*command: object) -> int:
    """Run a command to its end, and give its peak memory in kB."""
    # Linux counts a parent's memory as its child's at the start, so a small one stands between.
    waiter = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-S", "-c", waiter, *map(str, command)]))


def quietly(*command: object) -> None:
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True, env=environment)
