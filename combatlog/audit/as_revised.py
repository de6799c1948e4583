"""Each revision beside the one that it replaced, as the two stood at that moment."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from attrs import evolve

from combatlog.dice.table import RollOwed
from combatlog.engine.turn.as_played import play_on, resume
from combatlog.errors import CombatlogError
from combatlog_events.base import Event, Input, Outcome
from combatlog_events.keeping import Retracted, Revised, Written
from combatlog_projections.record import Record


def before_and_after(log: Sequence[Event]) -> Iterator[tuple[Record, Record]]:
    """What was played afterwards is no part of what a revision changed."""
    starts = [at for at, event in enumerate(log) if isinstance(event, Revised)]
    spans = pairwise([*starts, len(log)])
    for (then, later), (start, end) in zip(pairwise(Record.revisions(log)), spans, strict=True):
        now = evolve(Record.of(_until_play_goes_on(log[start:end])), history=later.history)
        yield _with_its_open_turn(then), _with_its_open_turn(now)


def _until_play_goes_on(revision: Sequence[Event]) -> Iterator[Event]:
    is_written = False
    for event in revision:
        if is_written and isinstance(event, Input | Retracted):
            return
        is_written |= isinstance(event, Written)
        yield event


def _with_its_open_turn(record: Record) -> Record:
    """As far as the dice on record take it, since an open turn's outcomes are not stored."""
    if not record.is_open:
        return record
    asking = record.plus([evolve(record.opening, players_roll=False)])
    fight = resume(asking, auto=False, seed=None)
    with suppress(RollOwed, CombatlogError):
        play_on(fight, asking, close=False)
    return record.plus(each for each in fight.events or () if isinstance(each, Outcome))
