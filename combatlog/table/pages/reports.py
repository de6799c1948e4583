"""Working out the pages between fights in other processes, so that the table never waits."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from multiprocessing import resource_tracker
from multiprocessing.queues import SimpleQueue
from pathlib import Path
from typing import Any

from attrs import Factory, define
from pebble import ProcessExpired, ProcessPool

from combatlog import limits
from combatlog.errors import CombatlogError
from combatlog.live.session.refusals import NotFound, refusal_for
from combatlog.readings.wanted import Wanted
from combatlog.replay.sampling.workers import serve_the_parent
from combatlog.table.pages.report_pages import KINDS, ReportPage
from combatlog_events.store import Store

News = dict[str, Any]  # `html` or `error` at the end; until then a `label`, and the `share` done

_KEPT = 16
_NICENESS = 10
_SPAWN = multiprocessing.get_context("spawn")

_to_the_table: "SimpleQueue[tuple[Wanted, News]]"  # in a worker


@define
class _Job:
    page: "Future[News]"
    news: News = Factory(lambda: {"label": "Reading the fight", "share": None})


class Reports:
    def __init__(self, chronicle: Path) -> None:
        self._chronicle = chronicle
        self._jobs: dict[Wanted, _Job] = {}
        self._from_workers: SimpleQueue[tuple[Wanted, News]] = _SPAWN.SimpleQueue()
        self._pool = ProcessPool(
            limits.REPORTS, initializer=_start_worker, initargs=[self._from_workers], context=_SPAWN
        )

    def progress(self, wanted: Wanted) -> News:
        if wanted.kind not in KINDS:
            raise NotFound(f"no page {wanted.kind!r}")
        while not self._from_workers.empty():
            about, news = self._from_workers.get()
            if about in self._jobs:
                self._jobs[about].news = news
        if (job := self._job_for(wanted)) is None:
            return {"label": "Waiting for its turn", "share": None}
        if not job.page.done():
            return job.news
        try:
            return job.page.result()
        except ProcessExpired:
            return {"error": "it could not be worked out"}

    def close(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()

    def _job_for(self, wanted: Wanted) -> _Job | None:
        # Nothing is shown of a fight as it no longer is, so there is no use in finishing that.
        for earlier in [x for x in self._jobs if x != wanted == x._replace(stamp=wanted.stamp)]:
            self._jobs.pop(earlier).page.cancel()
        if wanted not in self._jobs:
            done = [each for each, job in self._jobs.items() if job.page.done()]
            if len(self._jobs) - len(done) >= limits.REPORTS:
                return None
            for old in done[:-_KEPT]:
                del self._jobs[old]
            with _deaf_to_ctrl_c():
                self._jobs[wanted] = _Job(self._pool.submit(_work, None, self._chronicle, wanted))
        return self._jobs[wanted]


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """So is a process started meanwhile, which is long in loading before it can see to that."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # which would otherwise undo it
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _start_worker(to_the_table: "SimpleQueue[tuple[Wanted, News]]") -> None:
    global _to_the_table
    _to_the_table = to_the_table
    serve_the_parent()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)


def _work(chronicle: Path, wanted: Wanted) -> News:
    @contextmanager
    def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
        done = 0

        def advance(more: int) -> None:
            nonlocal done
            before, done = done, done + more
            if 20 * done // total > 20 * before // total:
                _to_the_table.put((wanted, {"label": label, "share": done / total}))

        yield advance

    with closing(Store(chronicle)) as store:
        try:
            return {"html": ReportPage(store, wanted, progress).html()}
        except CombatlogError as error:
            return {"error": str(refusal_for(error, storyteller=wanted.seat.tells))}
