"""Which lines go when a whole action is taken back."""

from collections.abc import Sequence

from combatlog.errors import CombatlogError
from combatlog_events.base import Input
from combatlog_events.inputs import (
    BlastNamed,
    Declared,
    DiceGiven,
    Go,
    Line,
    Noted,
    Ruled,
    TurnOpened,
)


def last_action(typed: Sequence[Input], actor: str | None) -> Declared:
    """`actor`'s last; or else the last to be declared or given dice, from the start of its line."""
    declared = {line.id: line for line in typed if isinstance(line, Declared)}
    for line in reversed(typed):
        if isinstance(line, Declared) and line.actor == actor:
            return line
        id = line.action if isinstance(line, DiceGiven) else getattr(line, "id", None)
        if actor is None and (last := declared.get(id or "")):
            return next(x for x in declared.values() if (x.line, x.turn) == (last.line, last.turn))
    raise CombatlogError("there is no such action to undo")


def without(action: Declared, typed: Sequence[Input], *, whole_line: bool) -> list[Input]:
    """All but the action, what hangs on it, and what its actor declared after it in that turn.

    The `go` or `turn` that resolved it goes too, unless more has been declared since, so that
    the action can be typed again in its place.
    """
    start = next(at for at, line in enumerate(typed) if line is action)
    kept, gone, above = list[Input](), set[str](), action
    actors = {action.actor}
    for line in typed[start:]:
        if isinstance(line, Declared):
            above = line
            if whole_line and line.line == action.line:
                actors.add(line.actor)
            goes = line.actor in actors and line.turn == action.turn
        elif isinstance(line, Ruled):
            if line.settles:
                raise CombatlogError("a settlement has come since, and cannot be undone")
            goes = line.then and above.id in gone
        elif isinstance(line, DiceGiven | BlastNamed):
            goes = line.action in gone
        else:
            goes = isinstance(line, Noted) and line.then and line.after in gone
        if not goes:
            kept.append(line)
        elif isinstance(line, Line):
            gone.add(line.id)
    said = (at for at, x in enumerate(kept) if not isinstance(x, Go | TurnOpened | DiceGiven))
    last = max(said, default=-1)
    kept[last + 1 :] = [line for line in kept[last + 1 :] if isinstance(line, DiceGiven)]
    return [*typed[:start], *kept]
