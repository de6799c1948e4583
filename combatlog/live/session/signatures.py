"""Who entered which lines of a fight with one tap, and which requests it has had already."""

from typing import NamedTuple

from combatlog.live.session.seats import STORYTELLER, Seat
from combatlog_events.base import Input
from combatlog_events.chain import Receipt
from combatlog_events.keeping import Signed
from combatlog_events.store import Store

_KINDS = ("signed", "declared", "ruled")


class Tap(NamedTuple):
    seat: Seat
    lines: tuple[int, ...]  # their numbers
    sequence: int  # its place in the log


class Signatures:
    def __init__(self, store: Store, fight: str) -> None:
        self._store, self._fight, self._read = store, fight, 0
        self._receipts: dict[tuple[str, str], str] = {}
        # By a line's number, which an undo frees for another; so with whom it was about.
        self._actors: dict[int, str] = {}
        self._taps: dict[int, tuple[str | None, Tap]] = {}

    def catch_up(self) -> None:
        signed = None
        for row in (each for page in self._store.pages(self._fight, self._read) for each in page):
            self._read = row.sequence
            if signed and signed.key is not None:  # this row ends its write
                self._receipts[_seat_of(signed).id, signed.key] = str(Receipt.of(row))
            event = self._store.decoded([row])[0] if row.type in _KINDS else None
            signed = event if isinstance(event, Signed) else None
            if signed:
                tap = Tap(_seat_of(signed), signed.lines, row.sequence)
                self._taps |= {x: (self._actors.pop(x, None), tap) for x in signed.lines}
            elif isinstance(event, Input):
                self._actors[event.line] = getattr(event, "actor", "")

    def receipt_for(self, seat: Seat, key: str) -> str | None:
        return self._receipts.get((seat.id, key))

    def tap_of(self, line: Input) -> Tap | None:
        """None if it was not entered at the table."""
        actor, tap = self._taps.get(line.line, (None, None))
        is_a_players = tap is not None and tap.seat.player
        return None if is_a_players and getattr(line, "actor", actor) != actor else tap

    def author(self, line: Input) -> Seat | None:
        tap = self.tap_of(line)
        return tap.seat if tap else None


def _seat_of(signed: Signed) -> Seat:
    return STORYTELLER if signed.player is None else Seat("player", signed.player)
