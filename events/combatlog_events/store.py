"""One SQLite file of append-only, hash-chained events."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from math import inf
from operator import itemgetter
from pathlib import Path
from typing import Any, Self, TypeVar

from sqlite_utils import Database

from combatlog_events import schema
from combatlog_events.base import Event
from combatlog_events.chain import Receipt, Row, chained
from combatlog_events.codec import decode
from combatlog_events.errors import StoreError, UnreadableEvent

T = TypeVar("T")

WAIT_SECONDS = 30
REPLACED = "another program replaced the file just then; nothing was stored, so try again"

_BATCH = 150
_PAGE = 400
_COLUMNS = ", ".join(Row._fields)
_CAUSES = {
    "BUSY": f"another program has held it for {WAIT_SECONDS} seconds; try again when it is done",
    "FULL": "the disk is full; nothing was stored",
    "IOERR": "the disk refused a read or a write (is it full?); nothing was stored",
    "READONLY": "the file or its folder is read-only; nothing was stored",
    "DBMOVED": REPLACED,
    "CANTOPEN": "cannot open it: check that its folder exists and may be written to",
    "NOTADB": "this is not a chronicle, nor any SQLite file",
    "CORRUPT": "the file is damaged; restore a copy of it, or its exports",
}


class Unusable(StoreError):
    """The file is damaged, or is no chronicle that this release can read."""


class Store:
    """The file is opened when first needed, and created only by a write."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._db: Database | None = None

    @classmethod
    def scratch(cls, path: Path) -> Self:
        """An empty one that is gone once it is closed. `path` is only what its errors call it."""
        store = cls(path)
        store._db = Database(sqlite3.connect(""), execute_plugins=False)
        return store

    def close(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None

    def fights(self) -> list[str]:
        """Every fight's name, in the order first recorded."""
        query = "SELECT fight FROM events GROUP BY fight ORDER BY min(rowid)"
        return self._select(query, making=itemgetter(0))

    def summaries(self) -> list[dict[str, Any]]:
        """By date. A fight with none stays beside the one that was recorded before it."""
        columns = ("fight", "title", "rules", "session", "date", "revision", "turns")
        query = f"""SELECT {", ".join(columns)} FROM fights
            ORDER BY (SELECT min(rowid) FROM events WHERE fight = fights.fight)"""
        fights = self._select(query, making=lambda row: dict(zip(columns, row, strict=True)))
        dates, date = {}, ""
        for each in fights:
            dates[each["fight"]] = date = each["date"] or date
        return sorted(fights, key=lambda each: dates[each["fight"]])

    def rows(self, fight: str) -> list[Row]:
        return [row for page in self.pages(fight) for row in page]

    def pages(self, fight: str, after: float = -inf) -> Iterator[list[Row]]:
        """A fight's rows, a few at a time. Writes only append, so none is ever seen in part."""
        query = f"""SELECT {_COLUMNS} FROM events WHERE fight = ? AND sequence > ?
            ORDER BY sequence LIMIT {_PAGE}"""
        while page := self._select(query, fight, after, making=Row._make):
            yield page
            after = page[-1].sequence

    def remarks(self, fight: str) -> list[Row]:
        """The rows of a fight's revisions, disputes and settlements."""
        query = f"SELECT {_COLUMNS} FROM events WHERE fight = ? AND {schema.REMARKS}"
        return sorted(self._select(query, fight, making=Row._make))

    def latest_of_type(self, fight: str, type: str) -> list[Row]:
        """Those in a fight's latest revision."""
        query = f"""SELECT {_COLUMNS} FROM events WHERE fight = ? AND type = ? AND sequence > (
            SELECT coalesce(max(sequence), 0) FROM events WHERE fight = ? AND type = 'revised'
        ) ORDER BY sequence"""
        return self._select(query, fight, type, fight, making=Row._make)

    def last(self, fight: str) -> Row | None:
        query = f"SELECT {_COLUMNS} FROM events WHERE fight = ? ORDER BY sequence DESC LIMIT 1"
        return next(iter(self._select(query, fight, making=Row._make)), None)

    def ends(self) -> dict[str, tuple[int, str]]:
        """The number and hash of each fight's last event. Long fights take no longer."""
        query = """WITH RECURSIVE names(name) AS (
                SELECT min(fight) FROM events UNION ALL
                SELECT (SELECT min(fight) FROM events WHERE fight > name) FROM names
                WHERE name IS NOT NULL
            ) SELECT fight, sequence, hash FROM names CROSS JOIN events ON events.rowid = (
                SELECT rowid FROM events WHERE fight = name ORDER BY sequence DESC LIMIT 1
            )"""
        return dict(self._select(query, making=lambda row: (row[0], row[1:])))

    def hash_at(self, fight: str, sequence: int) -> str | None:
        query = "SELECT hash FROM events WHERE fight = ? AND sequence = ?"
        return next(iter(self._select(query, fight, sequence, making=itemgetter(0))), None)

    def check(self) -> None:
        """Read the whole file for damage. It is `verify` that looks at what the events say."""
        if self._select("PRAGMA integrity_check(1)", making=itemgetter(0)) not in ([], ["ok"]):
            raise Unusable(f"{self.path}: {_CAUSES['CORRUPT']}")

    def copy_to(self, other: "Store") -> None:
        """All of it as it is at one moment, in place of whatever `other` holds."""
        with self._plain_errors():
            db = self._connect()
            db.execute("BEGIN")
            try:
                self._has_schema(db)  # this waits for a writer only so long; `backup`, for ever
                with other._plain_errors():
                    db.conn.backup(other._connect().conn)
            finally:
                db.rollback()

    def decoded(self, rows: Iterable[Row]) -> list[Event]:
        events: list[Event] = []
        for row in rows:
            try:
                events.append(decode(row.type, row.version, row.payload))
            except UnreadableEvent as error:
                where = f"{self.path}: {row.fight}, event {row.sequence}"
                raise UnreadableEvent(f"{where}: {error}") from None
        return events

    def append(self, fight: str, expected: int, events: Iterable[Event], hash: str = "") -> Receipt:
        """Add to a fight that must hold `expected` events, the last one's hash beginning so."""
        with self.writing():
            last = self.last(fight)
            if (last.sequence if last else 0) != expected or (
                last and last.hash[: len(hash)] != hash
            ):
                raise StoreError(
                    f"{self.path}: another program has just changed {fight}; nothing was stored"
                )
            self.insert(chained(fight, last, events))
            last = self.last(fight)
        assert last is not None
        return Receipt.of(last)

    def insert(self, rows: Iterable[Row]) -> None:
        # The triggers cost most once for each statement, so each statement takes many rows.
        remaining = iter(rows)
        with self.writing() as db:
            while batch := list(islice(remaining, _BATCH)):
                if db.execute("PRAGMA user_version").fetchone()[0] < schema.FORMAT:
                    schema.mark(db)
                places = ", ".join(["(?, ?, ?, ?, ?, ?)"] * len(batch))
                values = [value for row in batch for value in row]
                db.execute(f"INSERT INTO events ({_COLUMNS}) VALUES {places}", values)

    def transact(self, write: Callable[["Store"], T]) -> T:
        """Do `write` in one transaction. If it fails, it leaves no new, empty file behind.

        A file cannot safely be deleted again, as another writer may have opened it. So where
        there is no file yet, the write is first tried on a scratch chronicle.
        """
        if not self.path.exists():
            with closing(Store.scratch(self.path)) as rehearsal, rehearsal.writing():
                write(rehearsal)
        with self.writing():
            return write(self)

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """One transaction. A `writing` inside another joins it."""
        with self._plain_errors():
            db = self._connect()
            if db.conn.in_transaction:
                yield db
                return
            # Database.atomic() would begin deferred, and two writers could then deadlock.
            db.execute("BEGIN IMMEDIATE")
            try:
                if not self._has_schema(db):
                    schema.create(db)
                yield db
                db.commit()
            except BaseException:
                db.rollback()
                raise

    def _select(self, query: str, *parameters: object, making: Callable[[Any], T]) -> list[T]:
        with self._plain_errors():
            if self._db is None and not self.path.exists():
                return []
            db = self._connect()
            return list(map(making, db.execute(query, parameters))) if self._has_schema(db) else []

    def _connect(self) -> Database:
        if self._db is None:
            # Read-write even for readers, or a killed writer's journal could not be rolled back.
            connection = sqlite3.connect(self.path.absolute(), timeout=WAIT_SECONDS)
            self._db = Database(connection, execute_plugins=False)
        return self._db

    def _has_schema(self, db: Database) -> bool:
        owner, version, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not (owner or version or tables):
            return False
        if owner != schema.APPLICATION_ID:
            raise Unusable(f"{self.path}: this SQLite file is not a chronicle")
        if version > schema.FORMAT:
            raise Unusable(
                f"{self.path}: a later combatlog wrote this chronicle (format {version}; "
                f"this one reads up to {schema.FORMAT}): upgrade to open it"
            )
        return True

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            codes = getattr(error, "sqlite_errorname", "SQLITE_ERROR").split("_")
            code = "DBMOVED" if "DBMOVED" in codes else codes[1]
            kind = Unusable if code in ("NOTADB", "CORRUPT") else StoreError
            raise kind(f"{self.path}: {_CAUSES.get(code, error)}") from None
