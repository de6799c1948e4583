"""What the Storyteller must be told of the files. Every front end on a chronicle tells it all."""

import logging
import time
from contextlib import suppress

from combatlog.live.session.refusals import Unwritten
from combatlog.live.session.seats import Seats
from combatlog.words import visible

_KEPT = 50

_terminal = logging.getLogger(__name__)


class Notices:
    def __init__(self) -> None:
        self._since = time.time()
        self._all: list[tuple[float, str]] = []
        self._unshared: list[tuple[float, str]] = []

    @property
    def words(self) -> list[str]:
        return [words for _, words in self._all]

    def add(self, words: str) -> None:
        self._unshared.append(notice := (time.time(), f"At {time.strftime('%H:%M:%S')}, {words}"))
        self._hear(notice)

    def exchange(self, seats: Seats) -> None:
        """With any other process, which may have been the first to see what happened."""
        with suppress(Unwritten):
            while self._unshared:
                seats.execute("INSERT INTO notices VALUES (?, ?)", self._unshared[0])
                del self._unshared[0]
                seats.keep_only("notices", _KEPT)
        for notice in seats.execute("SELECT at, words FROM notices WHERE at >= ?", [self._since]):
            self._hear(notice)

    def _hear(self, notice: tuple[float, str]) -> None:
        if notice not in self._all:
            self._all.append(notice)
            _terminal.warning("%s", visible(notice[1]))
