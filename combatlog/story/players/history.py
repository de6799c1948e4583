"""What a viewer sees of a fight's disputes, settlements and revisions."""

from collections.abc import Container

from attrs import evolve

from combatlog.story.players.disclosure import disclosed
from combatlog.story.players.lines import Lines
from combatlog_events.ids import declaration_of, is_withdrawn, roll_key, turn_of
from combatlog_events.keeping import Remark, Revised, Settled
from combatlog_projections.record import Record

# The reasons that `play` gives for a revision. It goes on to quote the line, secret or not.
UNDONE, ENTERED_LATE = "undo", "entered late"


def seen_history(record: Record, lines: Lines, open_rolls: Container[str]) -> list[Remark]:
    seen = (_as_seen(each, lines, open_rolls) for each in record.history)
    return list(filter(None, (disclosed(each, sheet_open=False) for each in seen)))


def _as_seen(event: Remark, lines: Lines, open_rolls: Container[str]) -> Remark | None:
    in_the_open = event.roll is None or roll_key(event.roll) in open_rolls
    if isinstance(event, Revised):
        kind = event.reason.partition(": ")[0]
        reason = kind if kind in (UNDONE, ENTERED_LATE) else event.reason
        return evolve(event, reason=reason) if in_the_open else evolve(event, reason="", roll=None)
    if _is_unseen(event.roll, lines):
        return None
    if isinstance(event, Settled) and (event.ruling == "adjust" or not in_the_open):
        event = evolve(event, detail="")
    # What was said of a hidden roll is likely to name its pool.
    return event if in_the_open else evolve(event, reason="")


def _is_unseen(roll: str, lines: Lines) -> bool:
    if is_withdrawn(roll) or declaration_of(roll) in lines.unseen:
        return True
    # An id names whoever acted, and may end with whoever rolled.
    named = [lines.names[part] for part in roll.split(".") if part in lines.names]
    if line := lines.record.lines.get(declaration_of(roll)):
        return any(lines.hiding.hides(name, line) for name in named)
    return not named or any(lines.hiding.hides_during(name, turn_of(roll)) for name in named)
