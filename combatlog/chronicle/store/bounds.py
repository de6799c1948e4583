"""Whether a stored event holds a figure that no script could have led to.

A hash shows only that an event is as it was written, and anybody can write one.
"""

from collections.abc import Iterator
from functools import cache

import attrs

from combatlog import limits
from combatlog_events.base import Binding, Event, Outcome
from combatlog_events.dice import Asked, Reading
from combatlog_events.ids import turn_of
from combatlog_events.inputs import Checked, DiceDrawn, DiceGiven, FightOpened, Line, Options
from combatlog_events.keeping import Disputed, Settled
from combatlog_events.outcomes import Rolled
from combatlog_events.sheet import Origin, Sheet

_SUM = 100 * limits.NUMBER  # many lines can add to one figure
_ANY = range(-_SUM, _SUM + 1)
_DIE = range(1, 10 * limits.REROLLS + 1)
_POOL = range(-_SUM, limits.DICE + 1)
_PLACE = range(2**63)  # in a file or a log

_BOUNDS: dict[tuple[type, str], range] = {
    (Event, "turn"): range(limits.TURNS + 1),
    (Event, "line"): _PLACE,
    (Origin, "sequence"): _PLACE,
    (Reading, "dice"): _DIE,
    (Reading, "pool"): _POOL,
    (Rolled, "dice"): _DIE,
    (Rolled, "pool"): _POOL,
    (Asked, "pool"): _POOL,
    (DiceDrawn, "faces"): range(1, 11),
    (DiceDrawn, "rerolls"): range(1, 11),
    (Line, "amount"): range(-limits.NUMBER, limits.NUMBER + 1),
    (Options, "shots"): range(limits.SHOTS + 1),
    (Sheet, "extra_boxes"): range(limits.NUMBER + 1),
}


def out_of_bounds(event: Event) -> str | None:
    """What is wrong with it, if anything."""
    for id in _ids(event):
        turn = id.partition(".")[0]
        if not (turn.isdecimal() and len(turn) < 10 and turn_of(id) <= limits.TURNS):
            return f"{id[: limits.NAME_LENGTH]!r} is no id"
    return next(_faults(event), None)


def _ids(event: Event) -> Iterator[str]:
    if isinstance(event, Outcome | DiceGiven):
        yield event.action
    if isinstance(event, Binding | Disputed | Settled):
        yield event.roll
    if isinstance(event, Line | Checked | DiceGiven | Rolled):
        yield event.id


def _faults(thing: object, name: str = "", bounds: range = _ANY) -> Iterator[str]:
    if isinstance(thing, int):
        if thing not in bounds:
            yield f"its `{name}` is not from {bounds[0]:,} to {bounds[-1]:,}"
    elif isinstance(thing, tuple | dict):
        if bounds is _DIE and len(thing) > limits.DICE:
            yield f"it has over {limits.DICE} dice"
        for each in thing.values() if isinstance(thing, dict) else thing:
            yield from _faults(each, name, bounds)
    elif attrs.has(kind := thing.__class__):
        for field, within in _fields(kind):
            value = getattr(thing, field)
            if value is not None and not isinstance(value, str):
                yield from _faults(value, field, within)


@cache
def _fields(kind: type) -> list[tuple[str, range]]:
    names = (field.name for field in attrs.fields(kind))
    return [
        (name, next((_BOUNDS[x, name] for x in kind.__mro__ if (x, name) in _BOUNDS), _ANY))
        for name in names
        if not (kind is FightOpened and name in ("settings", "changes"))  # the rules check these
    ]
