"""How two ends of a fight differ, as figures that can be added up and compared."""

from collections.abc import Iterable, Mapping, Sequence
from math import fsum
from typing import Literal, NamedTuple

from combatlog.replay.sampling.ends import End, is_down
from combatlog.replay.sampling.odds import Estimate, mean_of
from combatlog_events.sheet import LEVELS


class Measure(NamedTuple):
    what: Literal["wins", "falls", "damage"]
    name: str  # of a side, or a character


# Only the measures that differ are listed.
Shift = Mapping[Measure, float]

# So many measures are looked at that a 95% interval would let chance through.
_STRICTNESS = 1.4


def shift(before: End, after: End) -> Shift:
    found: dict[Measure, float] = {}
    for end, sign in ((before, -1), (after, 1)):
        if len(end.sides) == 1 and before.sides != after.sides:
            found[Measure("wins", *end.sides)] = sign
    for name in before.fates | after.fates:
        then, now = before.fate(name), after.fate(name)
        if falls := is_down(now.status) - is_down(then.status):
            found[Measure("falls", name)] = falls
        if damage := now.damage - then.damage:
            found[Measure("damage", name)] = damage
    return found


def averaged(shifts: Sequence[Shift]) -> dict[Measure, Estimate]:
    measures = sorted({measure for each in shifts for measure in each})
    return {x: mean_of([each.get(x, 0) for each in shifts]) for x in measures}


def summed(shifts: Iterable[Shift]) -> Shift:
    total: dict[Measure, float] = {}
    for each in shifts:
        for measure, by in each.items():
            total[measure] = total.get(measure, 0) + by
    return total


def beyond_noise(shifts: Sequence[Shift]) -> dict[Measure, Estimate]:
    return {x: by for x, by in averaged(shifts).items() if by.stands_out(_STRICTNESS)}


def along(one: Shift, other: Shift, cast: int) -> float:
    """How far they go the same way. Who wins counts for more than what befalls all the `cast`."""
    weights = {"wins": 1, "falls": 1 / cast, "damage": 1 / cast / len(LEVELS) ** 2}
    return fsum(by * other.get(x, 0) * weights[x.what] for x, by in one.items())
