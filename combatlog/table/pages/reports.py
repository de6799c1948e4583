"""Working out the pages between fights in other processes, so that the table never waits."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager, suppress
from itertools import count
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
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
from combatlog_events.errors import StoreError
from combatlog_events.store import Store

News = dict[str, Any]  # `html` or `error` at the end; until then a `label`, and the `share` done

_KEPT = 16
_NICENESS = 10
_SPAWN = multiprocessing.get_context("spawn")

# A worker's death comes as the first. If it was idle, pebble gives up on the whole pool, and on
# Windows a pipe that it held raises BrokenPipeError.
_CRASHES = (ProcessExpired, BrokenProcessPool, OSError, EOFError)

_to_the_table: Connection  # in a worker


@define
class _Job:
    number: int
    page: "Future[News]"
    news: News = Factory(lambda: {"label": "Reading the fight", "share": None})


class _Crew:
    """The workers, and their pipe. It has no lock, which one that was killed might have held."""

    def __init__(self) -> None:
        self.news, self._their_end = _SPAWN.Pipe(duplex=False)
        self.pool = ProcessPool(
            limits.REPORTS, initializer=_start_worker, initargs=[self._their_end], context=_SPAWN
        )

    def dismiss(self) -> None:
        with suppress(*_CRASHES):
            self.pool.stop()  # type: ignore[no-untyped-call]
            self.pool.join()
        self.news.close()
        self._their_end.close()


class Reports:
    def __init__(self, chronicle: Path, mishaps: Callable[[], int]) -> None:
        """`mishaps` counts what has befallen the file: a page may have been read from the wreck."""
        self._chronicle, self._mishaps, self._known_mishaps = chronicle, mishaps, 0
        self._jobs: dict[Wanted, _Job] = {}
        self._numbers = count()
        self._crew: _Crew | None = None
        self._crashed: set[Wanted] = set()  # once, so that they are being tried again

    def progress(self, wanted: Wanted) -> News:
        if wanted.kind not in KINDS:
            raise NotFound(f"no page {wanted.kind!r}")
        if self._known_mishaps != (mishaps := self._mishaps()):
            self._known_mishaps = mishaps
            self._drop(list(self._jobs))
        try:
            return self._progress(wanted)
        except StoreError:
            self._drop([wanted])
            raise
        except _CRASHES:
            self.close()
            if wanted in self._crashed:
                self._crashed.remove(wanted)
                return {"error": "it could not be worked out: load the page again to try once more"}
            self._crashed.add(wanted)
            return {"label": "Starting again", "share": None}

    def close(self) -> None:
        """The next page that is wanted gets new workers."""
        self._drop([x for x, job in self._jobs.items() if not _succeeded(job.page)])
        if crew := self._crew:
            self._crew = None
            crew.dismiss()

    def _progress(self, wanted: Wanted) -> News:
        if (job := self._job_for(wanted)) is None:
            return {"label": "Waiting for its turn", "share": None}
        if not job.page.done():
            return job.news
        news = job.page.result()
        self._crashed.discard(wanted)
        return news

    def _job_for(self, wanted: Wanted) -> _Job | None:
        crew = self._crew = self._crew or _Crew()
        with _deaf_to_ctrl_c():
            if not crew.pool.active:
                raise BrokenProcessPool
        by_number = {job.number: job for job in self._jobs.values()}
        while crew.news.poll():
            number, news = crew.news.recv()
            if number in by_number:
                by_number[number].news = news
        # Nothing is shown of a fight as it no longer is, so there is no use in finishing that.
        self._drop([x for x in self._jobs if x != wanted == x._replace(stamp=wanted.stamp)])
        if wanted not in self._jobs:
            done = [each for each, job in self._jobs.items() if job.page.done()]
            if len(self._jobs) - len(done) >= limits.REPORTS:
                return None
            self._drop(done[:-_KEPT])
            number = next(self._numbers)
            try:
                page = crew.pool.submit(_work, None, self._chronicle, wanted, number)
            except RuntimeError as error:  # it has broken since it was asked
                raise BrokenProcessPool from error
            self._jobs[wanted] = _Job(number, page)
        return self._jobs[wanted]

    def _drop(self, unwanted: list[Wanted]) -> None:
        for each in unwanted:
            self._jobs.pop(each).page.cancel()


def _succeeded(page: "Future[News]") -> bool:
    return page.done() and not page.cancelled() and page.exception() is None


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


def _start_worker(to_the_table: Connection) -> None:
    global _to_the_table
    _to_the_table = to_the_table
    serve_the_parent()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)


def _work(chronicle: Path, wanted: Wanted, number: int) -> News:
    @contextmanager
    def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
        done = 0

        def advance(more: int) -> None:
            nonlocal done
            before, done = done, done + more
            if 20 * done // total > 20 * before // total:
                # So short a message is written whole, whoever else is writing.
                _to_the_table.send((number, {"label": label, "share": done / total}))

        yield advance

    with closing(Store(chronicle)) as store:
        try:
            return {"html": ReportPage(store, wanted, progress).html()}
        except StoreError:
            raise  # it may pass, so it must not be kept as the answer
        except CombatlogError as error:
            return {"error": str(refusal_for(error, storyteller=wanted.seat.tells))}
