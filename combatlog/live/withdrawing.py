"""Taking one line out of the middle of an open turn."""

from collections.abc import Sequence
from itertools import pairwise

from attrs import evolve

from combatlog.errors import CombatlogError
from combatlog.live.threats import against
from combatlog_events.base import Input
from combatlog_events.ids import declaration_of, unnumbered
from combatlog_events.inputs import BlastNamed, Declared, DiceGiven, Line, Noted, Ruled
from combatlog_projections.record import Record


def without_the_line(line: Line, rest: Record) -> list[Input]:
    """The open turn's lines, less this one and what hangs on it, with no gap in the ids."""
    lines = [each for each in rest.typed if each.turn > rest.closed]
    start = next(at for at, x in enumerate(lines) if isinstance(x, Line) and x.id == line.id)
    series = [x for x in lines[start:] if isinstance(x, Line) and _is_in_series(x, line)]
    rolled = {declaration_of(each.roll) for each in rest.bindings}
    if len(series) > 1 and any(each.id in rolled for each in series):
        raise CombatlogError(
            f"dice have been rolled since: take back {line.actor}'s last line first"
        )
    # An answer names its attack by number, so those to the attacks that move up are asked again.
    answers = {against(x) for x in series if isinstance(x, Declared) and x.targets}
    kept = [
        each
        for each in _less_what_hangs_on(line, lines[start + 1 :])
        if not (isinstance(each, Declared) and each.options.label in answers)
    ]
    ids = {later.id: earlier.id for earlier, later in pairwise(series)}
    return [*lines[:start], *(_renumbered(each, ids, line.id) for each in kept)]


def _is_in_series(other: Line, line: Line) -> bool:
    return unnumbered(other.id) == unnumbered(line.id)


def _less_what_hangs_on(line: Line, below: Sequence[Input]) -> list[Input]:
    kept, gone, is_under_it = [], {line.id}, isinstance(line, Declared)
    for each in below:
        is_under_it &= not isinstance(each, Declared)
        if isinstance(each, Ruled | Noted) and each.then and is_under_it:
            gone.add(getattr(each, "id", ""))
        elif not (isinstance(each, DiceGiven | BlastNamed) and each.action in gone):
            kept.append(each)
    return kept


def _renumbered(line: Input, ids: dict[str, str], gone: str) -> Input:
    match line:
        case Line() if line.id in ids:
            return evolve(line, id=ids[line.id])
        case DiceGiven() if line.action in ids:
            action = ids[line.action]
            return evolve(line, action=action, id=action + line.id.removeprefix(line.action))
        case BlastNamed() if line.action in ids:
            return evolve(line, action=ids[line.action])
        case Noted(after=str(after)):
            return evolve(line, after=None if after == gone else ids.get(after, after))
    return line
