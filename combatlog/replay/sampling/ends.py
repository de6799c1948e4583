"""How one run of a fight ends, and many of them counted."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from combatlog_projections.state import State

# Keys start with the search, and the place of the rules in a list, whose first is the baseline.
Counts = Counter[tuple[Any, ...]]


class Fate(NamedTuple):
    status: str = "standing"
    damage: int = 0
    blood: int = 0  # spent
    willpower: int = 0


class End(NamedTuple):
    sides: frozenset[str]  # that still fight
    fates: dict[str, Fate]
    turn: int
    rolls: int  # that it took, by which work is budgeted
    search: int = 0  # whose styles any invented turns had
    then: "End | None" = None  # where the record ends, if it could be played on from there

    @classmethod
    def of(cls, state: State, turn: int, rolls: int) -> "End":
        fates = {
            name: Fate(who.status, who.health.damage, who.spent("blood"), who.spent("willpower"))
            for name, who in state.characters.items()
        }
        return cls(frozenset(state.sides_fighting()), fates, turn, rolls)

    @property
    def on_record(self) -> "End":
        return self.then or self

    def fate(self, name: str) -> Fate:
        """Nothing befalls somebody who was never summoned."""
        return self.fates.get(name) or Fate()


# From some runs' numbers to their ends. Many at once are quicker than each alone.
Course = Callable[[Sequence[int]], list[End]]


def seed_of(seed: str, run: int) -> str:
    return f"{seed} {run}"


def is_down(status: str) -> bool:
    """Whoever got away is out of the fight, but has not gone down."""
    return status not in ("standing", "fled", "dismissed")


def counted_side_by_side(runs: Iterable[Sequence[End]]) -> Counts:
    """Each run has an end under each set of rules, on the same seed."""
    counts: Counts = Counter()
    for ends in runs:
        for place, end in enumerate(ends):
            counts.update((end.search, *fact) for fact in _facts(place, end, ends[0]))
    return counts


def _facts(place: int, end: End, baseline: End) -> Iterator[tuple[Any, ...]]:
    yield place, "undecided", len(end.sides) > 1
    if len(end.sides) < 2:
        yield place, "winner", next(iter(end.sides), None)
    yield place, "turns", end.turn
    for name, fate in end.fates.items():
        yield place, "status", name, fate.status
        yield place, "damage", name, fate.damage
        yield place, "blood", name, fate.blood
        yield place, "willpower", name, fate.willpower
        if place:
            there = baseline.fate(name)
            yield place, "falls more", name, is_down(fate.status) - is_down(there.status)
            yield place, "damage more", name, fate.damage - there.damage
