"""The hash chain that links a fight's events, and the receipts that pin it down."""

import re
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple, Self

from attrs import frozen

from combatlog_events.base import Event
from combatlog_events.codec import encode
from combatlog_events.errors import CombatlogError

RECEIPT_DIGITS = 32  # 128 bits


class Row(NamedTuple):
    """An event as it is stored."""

    fight: str
    sequence: int
    type: str
    version: int
    payload: str
    hash: str


@frozen
class Receipt:
    fight: str
    sequence: int
    hash: str

    @classmethod
    def of(cls, row: Row) -> Self:
        return cls(row.fight, row.sequence, row.hash[:RECEIPT_DIGITS])

    @classmethod
    def parse(cls, word: str) -> Self:
        pattern = rf"(?:receipt: ?)?[\s`*]*(.+):([0-9]{{1,12}}):([0-9a-f]{{{RECEIPT_DIGITS}}})"
        found = re.fullmatch(pattern, word.strip().strip("`*.").lower())
        if not found:
            raise CombatlogError(
                f"{word!r} is not a receipt: one reads FIGHT:NUMBER:HASH, "
                f"with {RECEIPT_DIGITS} digits of hash"
            )
        return cls(found[1], int(found[2]), found[3])

    def __str__(self) -> str:
        return f"{self.fight}:{self.sequence}:{self.hash}"


def link(previous: str, fight: str, sequence: int, type: str, version: int, payload: str) -> str:
    text = f"{previous}\n{fight}\n{sequence}\n{type}\n{version}\n{payload}"
    return sha256(text.encode(errors="backslashreplace")).hexdigest()


def chained(fight: str, last: Row | None, events: Iterable[Event]) -> Iterator[Row]:
    """`events` as the rows that follow `last`."""
    sequence, hash = (last.sequence, last.hash) if last else (0, "")
    for event in events:
        sequence += 1
        name, version, payload = encode(event)
        hash = link(hash, fight, sequence, name, version, payload)
        yield Row(fight, sequence, name, version, payload, hash)


def first_break(rows: Iterable[Row], last: Row | None = None) -> tuple[int, str] | None:
    """The sequence number at which the chain first fails, and how. `rows` follow `last`."""
    start, previous = (last.sequence + 1, last.hash) if last else (1, "")
    for expected, (fight, sequence, type, version, payload, hash) in enumerate(rows, start):
        if sequence != expected:
            return expected, f"is missing: event {sequence} stands in its place"
        if hash != link(previous, fight, sequence, type, version, payload):
            return expected, f"({type}) does not match its hash"
        previous = hash
    return None
