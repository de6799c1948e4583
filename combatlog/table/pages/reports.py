"""The pages between fights. Each has a process of its own, so that the table never waits."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from combatlog import limits
from combatlog.audit.review import review
from combatlog.chronicle.continuity.continuity import Continuity
from combatlog.chronicle.store import storage
from combatlog.chronicle.store.verifying import verify
from combatlog.errors import CombatlogError
from combatlog.live.session.host import refusal_for
from combatlog.live.session.refusals import NotFound, NotYours
from combatlog.live.session.seats import Seat
from combatlog.progress_bar import Progress
from combatlog.recap.contents.recap import Recap
from combatlog.recap.html.page import page
from combatlog.replay.answers.forecast import forecast
from combatlog.replay.report.forecast import ForecastTold
from combatlog.replay.rerun.chain import Chain
from combatlog.replay.rerun.replayer import Manner
from combatlog.resolver import NoFiles
from combatlog.rules.ruleset import SHIPPED, load
from combatlog.story.players import ALL_PLAYERS, view_for
from combatlog.table.pages.templating import render, without_inline_styles
from combatlog_events.chain import Receipt
from combatlog_events.store import Store

KINDS = ("recap", "audit", "receipt", "what-if", "forecast")

_KEPT = 16
_NICENESS = 10


class Reading(NamedTuple):
    kind: str
    fight: str
    receipt: str  # of the fight as it stood when this was asked for
    seat: Seat
    rules: str | None = None
    word: str | None = None  # a receipt to check, or the enemy whose number is to vary
    turn: int | None = None
    night: tuple[str, ...] = ()  # the fights that a what-if is to run through


class Readings:
    def __init__(self, chronicle: Path) -> None:
        self._chronicle = chronicle
        self._known: dict[Reading, dict[str, Any]] = {}
        self._running: dict[Reading, tuple[multiprocessing.process.BaseProcess, Connection]] = {}

    def progress(self, reading: Reading) -> dict[str, Any]:
        """`html` or `error` once it is done; until then a `label` and the `share` that is."""
        if reading.kind not in KINDS:
            raise NotFound(f"no page {reading.kind!r}")
        if reading.kind == "forecast" and not reading.seat.tells:
            raise NotYours("a forecast is the Storyteller's, as it rests on every sheet")
        self._listen()
        # Play may go on meanwhile, and must not start the work afresh with every line.
        alike = (x for x in self._known if x._replace(receipt=reading.receipt) == reading)
        for earlier in list(alike):
            if earlier in self._running or not self._known[earlier].get("was_read"):
                reading = earlier
        if reading not in self._known:
            if len(self._running) >= limits.READINGS:
                return {"label": "Waiting for its turn", "share": None}
            self._start(reading)
        self._known[reading]["was_read"] = reading not in self._running
        return self._known[reading]

    def close(self) -> None:
        for process, _ in self._running.values():
            process.kill()

    def _start(self, reading: Reading) -> None:
        for old in [x for x in self._known if x not in self._running][:-_KEPT]:
            del self._known[old]
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=_work, args=(self._chronicle, reading, theirs))
        with _deaf_to_ctrl_c():
            process.start()
        theirs.close()
        self._running[reading] = process, ours
        self._known[reading] = {"label": "Reading the fight", "share": None}

    def _listen(self) -> None:
        for reading, (process, pipe) in list(self._running.items()):
            try:
                while "label" in self._known[reading] and pipe.poll():
                    self._known[reading] = pipe.recv()
            except EOFError:
                self._known[reading] = {"error": "it could not be worked out"}
            if "label" not in self._known[reading]:
                del self._running[reading]
                pipe.close()
                process.join(0)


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


def _work(chronicle: Path, reading: Reading, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server stops it
    if hasattr(os, "nice"):
        os.nice(_NICENESS)

    @contextmanager
    def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
        done = 0

        def advance(more: int) -> None:
            nonlocal done
            before, done = done, done + more
            if 50 * done // total > 50 * before // total:
                pipe.send({"label": label, "share": done / total})

        yield advance

    try:
        with closing(Store(chronicle)) as store:
            try:
                pipe.send({"html": _html(store, reading, progress)})
            except CombatlogError as error:
                pipe.send({"error": refusal_for(error, reading.seat).body["error"]})
    except BrokenPipeError:
        pass  # the server has gone


def _html(store: Store, reading: Reading, progress: Progress) -> str:
    stored, seat = storage.fetch(store, reading.fight), reading.seat
    record, ruleset = stored.record, load(reading.rules, NoFiles()) if reading.rules else None
    view = view_for(players=not seat.tells, viewer=seat.viewer or ALL_PLAYERS, night=stored.night)
    values: dict[str, Any] = {}
    match reading.kind:
        case "what-if" if ruleset and reading.night:
            continuity = Continuity(store)
            names = continuity.ordered(reading.night)
            recap = Recap.of(
                [continuity.fight(name).record for name in names],
                view,
                night=True,
                brief=True,
                storyteller=seat.tells,
                rulesets=[ruleset],
                chain=Chain.of(continuity, names, Manner(), view),
                progress=progress,
            )
            values = {"recap": recap}
        case "recap" | "what-if" if ruleset or reading.kind == "recap":
            recap = Recap.of(
                [record],
                view,
                brief=ruleset is not None,
                storyteller=seat.tells,
                rulesets=[ruleset] if ruleset else [],
                progress=progress,
            )
            if ruleset is None:
                main = page(recap).partition("<main>")[2].rpartition("</main>")[0]
                return without_inline_styles(main)
            values = {"recap": recap}
        case "audit":
            values = {"review": review(record, stored.events, view)}
        case "receipt":
            offered = Receipt.parse(reading.word) if reading.word else None
            verdict = verify(stored.name, store.rows(stored.name), offered)
            values = {"receipt": str(stored.receipt), "verdict": verdict}
        case "forecast":
            found = forecast(
                record, ruleset, turn=reading.turn, vary=reading.word, jobs=1, progress=progress
            )
            values = {"outlook": found.outlook, "told": ForecastTold(found)}
    rulesets = {name: load(name).title for name in SHIPPED}
    return render(
        f"readings/{reading.kind}.html",
        **{"recap": None} | values,
        reading=reading,
        opening=record.opening,
        turns=record.turns,
        rulesets=rulesets,
    )
