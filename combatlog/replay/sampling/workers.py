"""Sharing work among processes. The results come in order, so their number changes nothing."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import ceil
from typing import Any, TypeVar

Task = TypeVar("Task")
Done = TypeVar("Done")

_FIRST_BATCH = 10
_BATCH_SECONDS = 2  # at the pace of the first runs, which is far slower than that of the rest
_BEST_BATCH = 200  # runs: more at once are no quicker
_BATCHES_EACH = 4  # at the least, so that the workers end together
_WORTH_WORKERS_SECONDS = 0.6
_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000

_in_this_worker: Callable[[Any], Any] | None = None


def shared_out(
    setup: Callable[[], Callable[[Task], Done]], tasks: Iterable[Task], jobs: int
) -> Iterator[Done]:
    """Each worker calls `setup` once, for the function that does the tasks."""
    if jobs == 1:
        with seldom_collecting():
            yield from map(setup(), tasks)
        return
    with multiprocessing.Pool(jobs, _start_worker, (setup,)) as pool:
        yield from pool.imap(_work, tasks)


def in_batches(
    setup: Callable[[], Callable[[range], Done]],
    runs: int,
    jobs: int | None,
    progress: Callable[[int], None],
) -> Iterator[Done]:
    """With no `jobs`, every core is used if a first few runs show that it is worth it."""
    with seldom_collecting():
        work, done, each = setup(), 0, 0.0
        for _ in range(2):  # the very first runs are slow, as nothing is remembered yet
            if batch := range(done, min(done + _FIRST_BATCH, runs)):
                started = time.perf_counter()
                result = work(batch)
                done, each = batch.stop, (time.perf_counter() - started) / len(batch)
                yield result
                progress(len(batch))
        if jobs is None:
            jobs = cores() if each * (runs - done) > _WORTH_WORKERS_SECONDS else 1
        share = ceil((runs - done) / jobs / _BATCHES_EACH)
        size = max(min(int(_BATCH_SECONDS / each), _BEST_BATCH, share), 1)
        starts = range(done, runs, size)
        batches = (range(start, min(start + size, runs)) for start in starts)
        alone = jobs == 1 or not starts
        results = map(work, batches) if alone else shared_out(setup, batches, jobs)
        for start, result in zip(starts, results, strict=True):
            yield result
            progress(min(size, runs - start))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Runs remember much and leave few cycles: looking for them would take a fifth of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        if usual[0] != _OBJECTS_BETWEEN_COLLECTIONS:  # or another thread's runs began first
            gc.set_threshold(*usual)


def serve_the_parent() -> None:
    """In a worker process: leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # with nobody to tell, go quietly
    threading.Thread(target=_leave_with_the_parent, daemon=True).start()


def _start_worker(setup: Callable[[], Callable[[Any], Any]]) -> None:
    global _in_this_worker
    serve_the_parent()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    _in_this_worker = setup()


def _leave_with_the_parent() -> None:
    """One that is killed cannot end the pool."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(task: object) -> Any:
    assert _in_this_worker
    return _in_this_worker(task)
