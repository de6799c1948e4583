"""The file that the seats are kept in, which another program may hold, replace or delete."""

import secrets
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from combatlog.chronicle.store.meddling import (
    Footprint,
    becomes_whole,
    beside,
    footprint,
    move_aside,
)
from combatlog.errors import CombatlogError
from combatlog.live.session.refusals import Unwritten

Mark = tuple[int, str]

READ_SECONDS, WRITE_SECONDS = 1.0, 5.0  # that a lock is waited for

_MARKS_KEPT = 5_000
_MARKS = "CREATE TABLE IF NOT EXISTS marks (number INTEGER PRIMARY KEY, mark TEXT)"
_UNMARKED: Mark = 0, ""
_OWNER_ONLY = 0o600


class SeatsFile:
    """Each write leaves a random mark, so a copy that lacks our last one is no later version.

    Such a copy could bring a revoked link back to life, so it is overwritten with a spare.
    """

    def __init__(self, path: Path, schema: Sequence[str], tell: Callable[[str], None]) -> None:
        self._path, self._tell = path, tell
        self._db: sqlite3.Connection | None = None
        self._seen: Footprint | None = None
        self._spare, self._mark = b"", _UNMARKED
        self._held: set[bool] = set()  # whether writing, or reading, has just met a lock
        if not path.exists():
            path.touch(mode=_OWNER_ONLY)
        try:
            with self._transaction(writes=True) as db:
                for statement in (_MARKS, *schema):
                    db.execute(statement)
        except sqlite3.Error as error:
            self.close()
            cure = "Delete it to make new links" if _is_damage(error) else "Try again"
            raise CombatlogError(f"{path}: {error}. {cure}.") from None

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def execute(self, statement: str, values: Sequence[object]) -> list[Any]:
        """While the file cannot be used, what it last held can still be read."""
        writes = statement.split()[0].upper() != "SELECT"
        try:
            try:
                rows = self._run(statement, values, writes=writes)
            except (_Replaced, sqlite3.Error) as error:
                if isinstance(error, sqlite3.Error) and not _is_damage(error):
                    raise
                self._rescue()
                rows = self._run(statement, values, writes=writes)
        except (_Replaced, sqlite3.Error, OSError) as error:
            self.close()
            cause = getattr(error, "strerror", None) or error
            if _code(error) not in ("ERROR", "CONSTRAINT"):  # which are the statement's own fault
                self._note_held(str(cause), writes=writes)
                with suppress(sqlite3.Error), closing(self._opened_spare()) as spare:
                    if not writes:
                        return spare.execute(statement, values).fetchall()
            raise Unwritten(f"the file of seats cannot be used just now: {cause}") from None
        self._held.discard(writes)
        return rows

    def _run(self, statement: str, values: Sequence[object], *, writes: bool) -> list[Any]:
        with self._transaction(writes=writes) as db:
            return db.execute(statement, values).fetchall()

    @contextmanager
    def _transaction(self, *, writes: bool) -> Iterator[sqlite3.Connection]:
        if (found := footprint(self._path)) is None:
            raise _Replaced
        if found != self._seen:
            self.close()
        db = self._db = self._db or _connect(self._path)
        # One wait is enough: a lock that lasts must not hold up every tap.
        seconds = 0 if writes in self._held else WRITE_SECONDS if writes else READ_SECONDS
        db.execute(f"PRAGMA busy_timeout = {int(1000 * seconds)}")
        db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
        with db:
            if (mark := _last_mark(db)) != self._mark and not _has(db, self._mark):
                raise _Replaced
            before = _work_done(db) if writes else None
            yield db
            if writes and (_work_done(db) != before or mark == _UNMARKED):
                mark = mark[0] + 1, secrets.token_hex(4)
                db.execute("INSERT INTO marks VALUES (?, ?)", mark)
                db.execute("DELETE FROM marks WHERE number < ?", [mark[0] - _MARKS_KEPT])
            spare = self._spare if mark == self._mark else db.serialize()
        self._spare, self._mark, self._seen = spare, mark, found

    def _rescue(self) -> None:
        self.close()
        path, name = self._path, self._path.name
        if not (self._is_whole() if self._held else becomes_whole(path, self._is_whole)):
            move_aside(path)
            path.touch(mode=_OWNER_ONLY)
        with closing(_connect(path)) as file, closing(self._opened_spare()) as spare:
            file.execute("BEGIN EXCLUSIVE")  # `backup` would wait for a lock for ever
            with file:
                if _has(file, self._mark):
                    return
                mark = _last_mark(file)
                theirs = None if _has(spare, mark) else self._keep(file.serialize(), mark)
            # Two sittings must not go on undoing each other: the first to see the fork wins.
            if theirs and (ours := self._kept_as(self._mark)).exists():
                self._mark = _UNMARKED
                self._tell(
                    f"{name}, which holds the links and plans, was replaced by a different one. "
                    f"What it held is in {ours.name}. If a link has stopped working, see Seats."
                )
                return
            spare.backup(file)
        with suppress(OSError):
            path.chmod(_OWNER_ONLY)
        self._tell(
            f"{name}, which holds the links and plans, was replaced or deleted. It has been put "
            "back, and every link works as it did."
            + (f" The other copy is kept as {theirs.name}." if theirs else "")
        )

    def _is_whole(self) -> bool:
        try:
            with closing(_connect(self._path)) as file:
                file.execute("SELECT * FROM seats")
                return bool(file.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")
        except (sqlite3.Error, FileNotFoundError) as error:
            if _code(error) == "BUSY":
                raise
            return False

    def _keep(self, contents: bytes, mark: Mark) -> Path:
        path = self._kept_as(mark)
        path.touch(mode=_OWNER_ONLY)
        path.write_bytes(contents)
        return path

    def _kept_as(self, mark: Mark) -> Path:
        return beside(self._path, f"theirs-{sha256(repr(mark).encode()).hexdigest()[:8]}")

    def _opened_spare(self) -> sqlite3.Connection:
        spare = sqlite3.connect(":memory:")
        spare.deserialize(self._spare)
        return spare

    def _note_held(self, cause: str, *, writes: bool) -> None:
        if not self._held:
            self._tell(
                f"{self._path.name} cannot be used just now ({cause}). Play goes on, but until it "
                "can, no seat, link or plan can be changed."
            )
        self._held.add(writes)


class _Replaced(Exception):
    def __str__(self) -> str:
        return "it is being replaced"


def _connect(path: Path) -> sqlite3.Connection:
    """It fails if there is no file, as SQLite would make one that other users can read."""
    path.stat()
    return sqlite3.connect(path.absolute(), READ_SECONDS, isolation_level=None)


def _work_done(db: sqlite3.Connection) -> object:
    return db.total_changes, db.execute("PRAGMA schema_version").fetchall()


def _last_mark(db: sqlite3.Connection) -> Mark:
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'marks'").fetchall():
        return _UNMARKED
    last = db.execute("SELECT number, mark FROM marks ORDER BY number DESC LIMIT 1").fetchall()
    return last[0] if last else _UNMARKED


def _has(db: sqlite3.Connection, mark: Mark) -> bool:
    """Or had it, as far as can be told, before it was dropped for being old."""
    if mark == _UNMARKED or mark[0] < (last := _last_mark(db))[0] - _MARKS_KEPT:
        return True
    query = "SELECT 1 FROM marks WHERE number = ? AND mark = ?"
    return last != _UNMARKED and bool(db.execute(query, mark).fetchall())


def _code(error: Exception) -> str:
    return str(getattr(error, "sqlite_errorname", "SQLITE_OTHER")).split("_")[1]


def _is_damage(error: sqlite3.Error) -> bool:
    return _code(error) in ("CORRUPT", "NOTADB")
