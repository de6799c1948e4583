"""A page between fights, as it is asked for."""

from typing import NamedTuple

from combatlog.live.session.seats import Seat

# Rules for a what-if that are no shipped ruleset.
OWN, FILE, LEARNT = "own", "file", "learnt"


class Wanted(NamedTuple):
    kind: str
    names: tuple[str, ...]  # of its fight, and then of all that it is to cover
    stamp: str  # it changes when any of them does
    seat: Seat
    asked: tuple[tuple[str, str], ...] = ()  # the fields of its form
    text: str | None = None  # a file of rules; or, with no `names`, a plan's script
    others: frozenset[str] = frozenset()  # further fights that it may look into

    def one(self, field: str) -> str:
        return next(iter(self.all(field)), "")

    def all(self, field: str) -> list[str]:
        return [value.strip() for name, value in self.asked if name == field and value.strip()]
