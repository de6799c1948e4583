"""Checking a stored fight: its hash chain, a receipt, and that its outcomes follow."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from attrs import Factory, define, evolve

from combatlog import engine
from combatlog.chronicle.store.bounds import out_of_bounds
from combatlog.engine.turn.as_played import run
from combatlog.rules.ruleset import Ruleset
from combatlog.story.blow_by_blow import blow_by_blow
from combatlog.story.report import report
from combatlog_events.base import Event, Outcome
from combatlog_events.chain import Receipt, Row, first_break
from combatlog_events.codec import decode
from combatlog_events.errors import UnreadableEvent
from combatlog_events.keeping import Revised, Written
from combatlog_events.outcomes import (
    ActionEnded,
    Adapted,
    EffectBegan,
    EffectEnded,
    Finding,
    Rolled,
    Soaked,
    TraitChanged,
    Warned,
)
from combatlog_projections.record import Record


@define
class Verdict:
    fight: str
    events: int
    fault: str | None = None
    first_bad: int | None = None
    receipt_matches: bool | None = None
    revisions_since: list[Revised] = Factory(list)
    notes: list[str] = Factory(list)

    def fails(self, sequence: int | None, fault: str) -> "Verdict":
        if self.fault is None:
            self.first_bad = sequence
            self.fault = f"event {sequence} {fault}" if sequence else fault
        return self


def verify(name: str, rows: Sequence[Row], receipt: Receipt | None = None) -> Verdict:
    verdict = Verdict(name, len(rows))
    if broken := first_break(rows):
        return verdict.fails(*broken)
    events = []
    for row in rows:
        try:
            events.append(decode(row.type, row.version, row.payload))
        except UnreadableEvent as error:
            return verdict.fails(row.sequence, f"cannot be read: {error}")
        if fault := out_of_bounds(events[-1]):
            return verdict.fails(row.sequence, f"({row.type}) is past the limits: {fault}")
    whole = max((at for at, e in enumerate(events, start=1) if isinstance(e, Written)), default=0)
    _check_outcomes(verdict, events[:whole])
    if receipt:
        _check_receipt(verdict, rows, events, receipt)
    if whole < len(events):
        verdict.fails(len(rows) + 1, "is missing: the log stops in the middle of a write")
    return verdict


def _check_receipt(
    verdict: Verdict, rows: Sequence[Row], events: Sequence[Event], receipt: Receipt
) -> None:
    verdict.receipt_matches = False
    if not 0 < receipt.sequence <= len(rows):
        verdict.fails(len(rows) + 1, f"is missing: the receipt is for event {receipt.sequence}")
    elif Receipt.of(rows[receipt.sequence - 1]) != receipt:
        # The chain is whole, so there is no telling which of them it was.
        fault = f"the receipt does not match: something in events 1 to {receipt.sequence} has been"
        verdict.fails(None, f"{fault} rewritten, or the receipt is not this chronicle's")
    else:
        verdict.receipt_matches = True
        verdict.revisions_since = [e for e in events[receipt.sequence :] if isinstance(e, Revised)]


def _check_outcomes(verdict: Verdict, events: Sequence[Event]) -> None:
    starts = [0, *(place for place, event in enumerate(events) if isinstance(event, Revised))]
    for start, end in zip(starts, [*starts[1:], len(events)], strict=True):
        part = events[start:end]
        ours = all(e.engine == engine.VERSION for e in part if isinstance(e, Written))
        if not part or not (bad := _first_unfounded(part, _whole if ours else _gist)):
            continue
        sequence, fault = start + bad[0] + 1, bad[1]
        if ours:
            verdict.fails(sequence, fault)
        elif cause := _unreadable(part):
            verdict.fails(sequence, f"is part of a fight that cannot be read ({cause})")
        else:
            verdict.notes.append(
                f"another version of the engine wrote event {sequence}, and this one works it out "
                "differently; only a receipt can show that it is as it was written"
            )


def _unreadable(revision: Sequence[Event]) -> str | None:
    """Whichever engine wrote a fight, it must have rules, and outcomes that befall its cast."""
    record = Record.of(revision)
    try:
        Ruleset.of(record.opening)
        report(record)
        blow_by_blow(record)
    except Exception as error:  # forged events can be nonsense in any way at all
        return str(error)
    return None


def _whole(event: Event) -> Event | None:
    return event if isinstance(event, Outcome) else None


def _gist(event: Event) -> Event | None:
    """What any two engines should agree on. They may word and itemise the rest differently."""
    match event:
        case TraitChanged() | EffectBegan() | EffectEnded() | Adapted() | ActionEnded() | Warned():
            return None
        case Rolled():
            return evolve(event, pool_terms=(), difficulty_terms=(), bonus_terms=())
        case Soaked():
            return evolve(event, terms=(), ruled=())
        case Finding():
            return evolve(event, message="")
    return _whole(event)


def _first_unfounded(
    revision: Sequence[Event], compared: Callable[[Event], Event | None]
) -> tuple[int, str] | None:
    """The place of the first outcome that the inputs and dice do not lead to."""
    record = Record.of(revision)
    if not record.outcomes:
        return None
    try:
        again = run(record.through(record.closed).unplayed(), auto=False, seed="")
    except Exception as error:  # forged inputs can be nonsense in any way at all
        return 0, f"opens a fight that cannot be played from its inputs ({error})"
    stored = [(at, event) for at, event in enumerate(map(compared, revision)) if event]
    worked_out = filter(None, map(compared, again))
    for found, expected in zip_longest(stored, worked_out):
        if found is None:
            return len(revision), "is missing: the inputs lead to more outcomes than are stored"
        if found[1] != expected:
            return found[0], "does not follow from the inputs and dice before it"
    return None
