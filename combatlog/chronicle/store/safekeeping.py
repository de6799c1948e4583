"""A chronicle that loses nothing while it is open, whatever a syncing program does to its file."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from sqlite_utils import Database

from combatlog.chronicle.store.backup import write_copy
from combatlog.chronicle.store.meddling import (
    Footprint,
    becomes_whole,
    beside,
    footprint,
    move_aside,
)
from combatlog.words import listed
from combatlog_events import schema
from combatlog_events.errors import StoreError
from combatlog_events.store import REPLACED, Store, Unusable

T = TypeVar("T")
Ends = dict[str, tuple[int, str]]

_TRUSTED_SECONDS = 1  # some disks keep a file's time too coarsely to show every change


class SafeStore(Store):
    """It holds a spare of all that it has read or written, and puts back what the file loses.

    So through it a fight only ever grows, unless another sitting has overruled this one.
    """

    def __init__(self, path: Path, tell: Callable[[str], None], *, discreet: bool = False) -> None:
        """`tell` is given what happened, in words. If it is `discreet`, they name no fight."""
        super().__init__(path)
        self._tell, self._discreet = tell, discreet
        self._spare = Store.scratch(path)
        self._ends: Ends = {}  # of the spare
        self._seen: Footprint | None = None
        self._trusted_until = 0.0
        self._has_written = self._is_suspect = self._is_stranded = False
        self.times_overruled = 0

    def close(self) -> None:
        self._is_suspect, self._trusted_until = self._has_written, 0
        with suppress(StoreError):  # if anything is at stake, that has been told
            self.look()
        super().close()
        self._spare.close()
        self._spare, self._ends = Store.scratch(self.path), {}

    def look(self) -> None:
        """Take in what others have added, and put back what has gone."""
        if self._is_writing:
            return
        found = footprint(self.path)
        if found == self._seen and time.monotonic() < self._trusted_until:
            return
        super().close()
        was_touched = self._seen is not None and found != self._seen
        if not self._holds_everything(was_touched=was_touched):
            self._rescue()
            self._seen, self._trusted_until = None, 0
        else:
            self._seen, self._trusted_until = found, time.monotonic() + _TRUSTED_SECONDS
        self._is_suspect = self._is_stranded = False

    @contextmanager
    def writing(self) -> Iterator[Database]:
        if self._is_writing:
            with super().writing() as db:
                yield db
            return
        self.look()
        try:
            with self._wary(), self._along_with_the_spare(), super().writing() as db:
                if self._lacking(self, ends := self.ends()):  # it has gone since that look
                    raise StoreError(f"{self.path}: {REPLACED}")
                self._take_in(self, ends)
                yield db
                self._take_in(self, self.ends())
        except Unusable:
            if _is_sound(self._spare):
                raise StoreError(f"{self.path}: {REPLACED}") from None
            raise
        self._has_written, self._seen, self._trusted_until = True, None, 0

    def _select(self, query: str, *parameters: object, making: Callable[[Any], T]) -> list[T]:
        if not self._is_writing:
            self.look()
            with suppress(Unusable), self._wary():
                return super()._select(query, *parameters, making=making)
            self.look()
        return super()._select(query, *parameters, making=making)

    @property
    def _is_writing(self) -> bool:
        return self._db is not None and self._db.conn.in_transaction

    @contextmanager
    def _wary(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            self._is_suspect |= isinstance(error, Unusable)
            self._trusted_until = 0
            raise

    @contextmanager
    def _along_with_the_spare(self) -> Iterator[None]:
        before = self._ends
        try:
            with self._spare.writing():
                yield
        except BaseException:
            self._ends = before
            raise

    def _holds_everything(self, *, was_touched: bool) -> bool:
        with closing(Store(self.path)) as file:
            if not self._ends:
                if file.ends():
                    self._copy(file)
                return True
            try:
                if self._lacking(file, ends := file.ends()):
                    return False
                # Any write of ours or of another command's adds events. Something else did this.
                if self._is_suspect or (was_touched and ends == self._ends):
                    file.check()
                with self._along_with_the_spare():
                    self._take_in(file, ends)
            except Unusable:
                return not _is_sound(self._spare)  # or else it was damaged from the start
        return True

    def _lacking(self, file: Store, ends: Ends) -> list[str]:
        """The fights of which the file does not have all that the spare has."""
        changed = ((x, end) for x, end in self._ends.items() if ends.get(x) != end)
        return [x for x, (sequence, hash) in changed if file.hash_at(x, sequence) != hash]

    def _take_in(self, file: Store, ends: Ends) -> None:
        if grown := [x for x in ends if ends[x][0] > self._ends.get(x, (0, ""))[0]]:
            is_new = len(grown) > 1 and not self._ends.keys() >= set(grown)
            _extend(
                self._spare, file, [x for x in file.fights() if x in grown] if is_new else grown
            )
            lasts = filter(None, map(self._spare.last, grown))
            self._ends = self._ends | {last.fight: (last.sequence, last.hash) for last in lasts}

    def _copy(self, file: Store) -> None:
        with closing(Store.scratch(self.path)) as fresh:
            file.copy_to(fresh)
            ends = fresh.ends()  # in case it was being overwritten at that moment
            fresh.copy_to(self._spare)
        self._ends = ends

    def _rescue(self) -> None:
        try:
            if becomes_whole(self.path, self._is_whole):
                self._put_back()
            else:
                self._write_afresh()
        except (StoreError, OSError) as error:
            cause = str(error.strerror).lower() if isinstance(error, OSError) else str(error)
            cause = cause.removeprefix(f"{self.path}: ").removesuffix("; nothing was stored")
            if not self._is_stranded and not isinstance(error, Unusable):
                self._strand(cause)
            raise StoreError(f"{self.path}: it was replaced, and is not yet put back") from None

    def _is_whole(self) -> bool:
        with closing(Store(self.path)) as file:
            return _is_sound(file)

    def _put_back(self) -> None:
        with closing(Store(self.path)) as file:
            with file.writing() as db:
                lacking = self._lacking(file, ends := file.ends())
                forks = [
                    fight
                    for fight in lacking
                    if fight in ends
                    and self._spare.hash_at(fight, ends[fight][0]) != ends[fight][1]
                ]
                # Two sittings must not go on undoing each other: the first to see the fork wins.
                is_overruled = bool(forks) and self._name("theirs", forks).exists()
                if is_overruled:
                    ours = self._name("theirs", forks)
                    outcome = (
                        f"What was played here is in {ours.name}. Play goes on from the other."
                    )
                elif forks:
                    outcome = self._keep_both(forks, ends)
                    _remove(db, forks)
                wanted = set(lacking) - set(forks if is_overruled else ())
                _extend(file, self._spare, [x for x in self._spare.fights() if x in wanted])
            if is_overruled:
                self._copy(file)
                self.times_overruled += 1
        if forks:
            which = "a fight" if self._discreet else listed(forks)
            self._tell(
                f"{self.path.name} was replaced by a copy in which {which} went differently. "
                f"Both are kept. {outcome}"
            )
        elif lacking:
            self._tell(
                f"{self.path.name} was replaced by an older copy, perhaps by a program that syncs "
                "its folder. Everything that it lacked has been put back, and nothing is lost."
            )

    def _keep_both(self, forks: Sequence[str], ends: Ends) -> str:
        ours, theirs = self._name("ours", forks), self._name("theirs", forks, ends)
        write_copy(self._spare, ours)
        with closing(Store(self.path)) as file:
            write_copy(file, theirs)
        return (
            f"Play goes on from what was played here, which is also in {ours.name}. "
            f"The other copy is {theirs.name}."
        )

    def _name(self, side: str, fights: Sequence[str], ends: Ends | None = None) -> Path:
        """The same versions of the same fights get the same name, in whichever sitting."""
        hashes = "".join((ends or self._ends)[each][1] for each in sorted(fights))
        return beside(self.path, f"{side}-{sha256(hashes.encode()).hexdigest()[:8]}")

    def _write_afresh(self) -> None:
        name, aside = self.path.name, move_aside(self.path)
        write_copy(self._spare, self.path)
        if aside:
            self._tell(
                f"{name} was replaced by a file that is damaged, empty or only half copied, which "
                f"is now {aside.name}. The chronicle has been written again, and nothing that was "
                "played here is lost."
            )
        else:
            self._tell(f"{name} was deleted or moved. It has been written again, whole.")

    def _strand(self, cause: str) -> None:
        """Nothing more is written until the file is put back, so one copy is enough."""
        what = f"{self.path.name} was replaced or removed, and cannot be put back ({cause})."
        kept = self._name("ours", list(self._ends))
        for path in (kept, Path.home() / kept.name):
            with suppress(StoreError):
                write_copy(self._spare, path)
                self._is_stranded = True
                self._tell(f"{what} Everything so far is safe in {path.absolute()}.")
                return
        self._is_stranded = True
        self._tell(f"{what} No copy could be saved: keep this running until that is mended.")


def _extend(store: Store, source: Store, fights: Sequence[str]) -> None:
    for fight in fights:
        last = store.last(fight)
        for page in source.pages(fight, last.sequence if last else 0):
            store.insert(page)


def _remove(db: Database, fights: Sequence[str]) -> None:
    """In place, and not by a new file, since Windows replaces none that a program has open."""
    db.execute("DROP TRIGGER IF EXISTS events_no_delete")
    db.conn.executemany("DELETE FROM events WHERE fight = ?", zip(fights))
    db.execute(f"CREATE TRIGGER events_no_delete {schema.TRIGGERS['events_no_delete']}")


def _is_sound(store: Store) -> bool:
    """A copy begins by emptying the file, so an empty one is not."""
    try:
        store.check()
        return bool(store.ends())
    except Unusable:
        return False
