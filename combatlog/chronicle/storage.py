"""Taking a fight out of the store, and adding to it."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import cached_property

from attrs import frozen

from combatlog import engine
from combatlog.errors import CombatlogError, did_you_mean
from combatlog_events.base import Event, Input
from combatlog_events.chain import Receipt, first_break
from combatlog_events.ids import slug
from combatlog_events.keeping import Written
from combatlog_events.outcomes import TurnBegan
from combatlog_events.store import Store
from combatlog_projections.record import Record


@frozen(slots=False)
class Stored:
    name: str
    events: list[Event]
    receipt: Receipt
    intact: bool  # as far as the hash chain alone can tell

    @cached_property
    def record(self) -> Record:
        return Record.of(self.events)


def find(store: Store, name: str) -> Stored | None:
    events: list[Event] = []
    last, intact = None, True
    for rows in store.pages(slug(name)):  # holding every row at once takes a quarter longer
        events += store.decoded(rows)
        intact = intact and not first_break(rows, last)
        last = rows[-1]
    return Stored(last.fight, events, Receipt.of(last), intact) if last else None


def fetch(store: Store, name: str) -> Stored:
    if stored := find(store, name):
        return stored
    raise no_such_fight(store, name)


def no_such_fight(store: Store, name: str) -> CombatlogError:
    if name.lower().endswith(".fight"):
        return CombatlogError(
            f"{name} is a script: record it, and use the name that it is stored under"
        )
    if not store.path.exists():
        return CombatlogError(f"no script {name!r}, and no chronicle at {store.path}")
    return CombatlogError(f"no fight {name!r} in {store.path}{did_you_mean(name, store.fights())}")


def write(store: Store, name: str, stored: Stored | None, events: Iterable[Event]) -> Stored:
    """Add `events` after those of `stored`, unless somebody else has added any since."""
    if stored and not stored.intact:
        raise CombatlogError(f"{name} fails `combatlog verify`, so nothing is added to it")
    before = stored.events if stored else []
    new = [*events, Written(datetime.now(UTC).isoformat(timespec="seconds"), engine.VERSION)]
    return Stored(name, before + new, store.append(name, len(before), new), True)


def woven(inputs: Sequence[Input], outcomes: Iterable[Event]) -> Iterator[Event]:
    """Each turn's inputs and then what came of them, so that the log reads in order."""
    place = 0
    for outcome in outcomes:
        if isinstance(outcome, TurnBegan) or (inputs and not place):
            turn = outcome.turn if isinstance(outcome, TurnBegan) else inputs[0].turn
            while place < len(inputs) and inputs[place].turn <= turn:
                yield inputs[place]
                place += 1
        yield outcome
    yield from inputs[place:]
