"""Many replays, counted. Every ruleset is run on the same seeds, beside the original."""

import multiprocessing
import os
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from attrs import frozen

from combatlog.replay.replayer import Manner, Replayer
from combatlog.rules.settings import Rules
from combatlog_projections.record import Record
from combatlog_projections.state import State

# Keys start with the place of the rules in the list, of which the first is the baseline.
Counts = Counter[tuple[Any, ...]]

_FIRST_BATCH = 20
_BATCH_SECONDS = 0.1
_WORTH_WORKERS_SECONDS = 1.5

_in_this_worker: "Counting | None" = None


@frozen
class Variant:
    rules: Rules
    other: bool


class Counting:
    def __init__(self, record: Record, manner: Manner, variants: Sequence[Variant]) -> None:
        replayer, self._variants = Replayer(record, manner), variants
        self._ends = [replayer.runs(each.rules, other=each.other) for each in variants]

    def __call__(self, runs: range) -> tuple[int, Counts]:
        counts: Counts = Counter()
        for run in runs:
            baseline = None
            for place, each in enumerate(self._variants):
                # The fight's own rules may come again, and need not be run twice.
                end = baseline if baseline and not each.other else self._ends[place](run)
                baseline = baseline or end
                counts.update(_facts(place, end, baseline))
        return len(runs), counts


def count_runs(
    record: Record,
    manner: Manner,
    variants: Sequence[Variant],
    runs: int,
    jobs: int | None = None,
    progress: Callable[[int], None] = lambda done: None,
) -> Counts:
    """With no `jobs`, every core is used if a first few runs show that it is worth it."""
    counting, started = Counting(record, manner, variants), time.perf_counter()
    first, counts = counting(range(min(runs, _FIRST_BATCH)))
    progress(first)
    each = (time.perf_counter() - started) / first
    if jobs is None:
        jobs = _cores() if each * (runs - first) > _WORTH_WORKERS_SECONDS else 1
    size = max(int(_BATCH_SECONDS / each), 1)
    batches = (range(start, min(start + size, runs)) for start in range(first, runs, size))
    results: Iterator[tuple[int, Counts]] = map(counting, batches)
    if jobs > 1 and runs > first:
        results = _in_workers(jobs, batches, record, manner, variants)
    for done, more in results:
        counts.update(more)
        progress(done)
    return counts


def is_down(status: str) -> bool:
    """Whoever got away is out of the fight, but has not gone down."""
    return status not in ("standing", "fled")


def _facts(place: int, end: State, baseline: State) -> Iterator[tuple[Any, ...]]:
    sides = end.sides_standing()
    yield (place, "undecided") if len(sides) > 1 else (place, "winner", next(iter(sides), None))
    for name, who in end.characters.items():
        yield place, "status", name, who.status
        yield place, "damage", name, who.health.damage
        yield place, "blood", name, who.spent("blood")
        yield place, "willpower", name, who.spent("willpower")
        if place:
            there = baseline.characters[name]
            yield place, "falls more", name, is_down(who.status) - is_down(there.status)
            yield place, "damage more", name, who.health.damage - there.health.damage


def _in_workers(jobs: int, batches: Iterator[range], *setup: Any) -> Iterator[tuple[int, Counts]]:
    with multiprocessing.Pool(jobs, _start_worker, setup) as pool:
        yield from pool.imap_unordered(_work, batches)


def _start_worker(record: Record, manner: Manner, variants: Sequence[Variant]) -> None:
    global _in_this_worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and ends the pool
    _in_this_worker = Counting(record, manner, variants)


def _work(runs: range) -> tuple[int, Counts]:
    assert _in_this_worker
    return _in_this_worker(runs)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
