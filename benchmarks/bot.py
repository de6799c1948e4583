"""How soon the Discord bot answers while it is as busy as it can be."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.measuring import FIGHT, Figure
from combatlog import limits
from combatlog.chronicle.editing.reading import play_in_memory, source_at
from combatlog.replay.answers.forecast import forecast
from combatlog_events.store import Store
from tests.discord.server import Server

TURNS = 10


class _Timed(list):
    """The simulator's log of requests, with the moment of the last acknowledgement."""

    acknowledged = 0.0

    def append(self, request) -> None:
        if request.path.endswith("/callback"):
            self.acknowledged = time.perf_counter()
        super().append(request)


def bot(folder: Path) -> Iterator[Figure]:
    record, is_over = play_in_memory(Store(folder / "none.db"), source_at(FIGHT)), threading.Event()

    def keep_busy() -> None:
        while not is_over.is_set():
            forecast(record, None, turn=0, jobs=1)

    # The simulator takes one command at a time, so these stand in for the bot's own threads.
    readers = [threading.Thread(target=keep_busy) for _ in range(limits.REPORTS)]
    with closing(Server(folder)) as server:
        server.env.backend.http_requests = requests = _Timed()
        jo, waits = server.storyteller, []
        jo.slash("fight", title="Melee")
        jo.do("dice auto", "character Ana: vampire", "character Bo: vampire")
        for reader in readers:
            reader.start()
        try:
            for line in ("turn", "Ana attacks Bo", "Bo attacks Ana", "go") * TURNS:
                began = time.perf_counter()
                jo.do(line)
                waits.append((requests.acknowledged - began, time.perf_counter() - began))
        finally:
            is_over.set()
    for reader in readers:
        reader.join()
    acknowledged, done = map(max, zip(*waits, strict=True))
    work = "Discord, beside two forecasts: the slowest acknowledgement"
    yield Figure(work, f"{acknowledged:.2f} s", "3 s", acknowledged / 3, most=1)
    work = "the same, until the reply and the channel are done"
    yield Figure(work, f"{done:.1f} s", "3 s", done / 3, most=1)
