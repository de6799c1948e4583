"""Who entered which line of a fight, and which requests it has had already."""

from combatlog.live.session.seats import STORYTELLER, Seat
from combatlog_events.base import Input
from combatlog_events.chain import Receipt
from combatlog_events.keeping import Signed
from combatlog_events.store import Store

_KINDS = ("signed", "declared", "ruled")


class Signatures:
    def __init__(self, store: Store, fight: str) -> None:
        self._store, self._fight, self._read = store, fight, 0
        self._receipts: dict[tuple[str, str], str] = {}
        self._latest: dict[int, Input] = {}  # by its number, which an undo frees for another
        self._authors: dict[int, tuple[Input | None, Seat]] = {}

    def catch_up(self) -> None:
        signed = None
        for row in (each for page in self._store.pages(self._fight, self._read) for each in page):
            self._read = row.sequence
            if signed and signed.key is not None:  # this row ends its write
                self._receipts[_seat_of(signed).id, signed.key] = str(Receipt.of(row))
            event = self._store.decoded([row])[0] if row.type in _KINDS else None
            signed = event if isinstance(event, Signed) else None
            if signed:
                self._authors |= {x: (self._latest.get(x), _seat_of(signed)) for x in signed.lines}
            elif isinstance(event, Input):
                self._latest[event.line] = event

    def receipt_for(self, seat: Seat, key: str) -> str | None:
        return self._receipts.get((seat.id, key))

    def author(self, line: Input) -> Seat | None:
        """Of a declaration or a ruling; None if it was not entered at the table."""
        signed, seat = self._authors.get(line.line, (None, None))
        return seat if signed == line else None


def _seat_of(signed: Signed) -> Seat:
    return STORYTELLER if signed.player is None else Seat("player", signed.player)
