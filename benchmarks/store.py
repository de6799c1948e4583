"""Appending and rebuilding, beside the eventsourcing package on SQLite with the same events."""

from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.measuring import Figure, best_of
from combatlog.chronicle.store import storage
from combatlog_events.outcomes import Entered, PointsChanged
from combatlog_events.sheet import LEVELS, Health, Sheet
from combatlog_events.store import Store

EVENTS = 100_000


class Vampire(Aggregate):
    def __init__(self) -> None:
        self.points: dict[str, int] = {}

    @event("PointsChanged")
    def change(
        self, action: str, who: str, resource: str, change: int, left: int, why: str
    ) -> None:
        self.points[resource] = left


def store(folder: Path) -> Iterator[Figure]:
    files, last = (folder / f"{number}.db" for number in count()), {}

    def changes() -> Iterator[tuple]:
        return ((f"{n}.ana.1", "Ana", "blood", -1, n % 10, "healing") for n in range(EVENTS))

    def application(path: Path) -> Application:
        settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
        return Application(env=settings)

    def we_append() -> None:
        last["ours"] = next(files)
        ana = Entered("0", Sheet(name="Ana", slug="ana", kind="vampire"), LEVELS, Health())
        with closing(Store(last["ours"])) as ours:
            ours.append("fight", 0, [ana, *(PointsChanged(*each) for each in changes())])

    def they_append() -> None:
        vampire = Vampire()
        for each in changes():
            vampire.change(*each)
        last["theirs"], last["id"] = next(files), vampire.id
        with closing(application(last["theirs"])) as theirs:
            theirs.save(vampire)

    def we_read() -> None:
        with closing(Store(last["ours"])) as ours:
            assert storage.fetch(ours, "fight").record.state.characters["Ana"].left("blood") == 9

    def they_read() -> None:
        with closing(application(last["theirs"])) as theirs:
            assert theirs.repository.get(last["id"]).points["blood"] == 9

    for work, *pair in (
        ("appending 100,000 events, hashed", we_append, they_append),
        ("reading them and rebuilding state", we_read, they_read),
    ):
        ours, theirs = best_of(3, *pair)
        yield Figure(
            f"{work}, beside eventsourcing", f"{ours:.2f} s", f"{theirs:.2f} s", theirs / ours, 3
        )
