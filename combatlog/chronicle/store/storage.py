"""Taking a fight out of the store, and adding to it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from attrs import frozen

from combatlog import engine
from combatlog.errors import CombatlogError, did_you_mean
from combatlog_events.base import Event, Input
from combatlog_events.chain import Receipt, Row, first_break
from combatlog_events.ids import fight_name, slug
from combatlog_events.inputs import FightOpened
from combatlog_events.keeping import Written
from combatlog_events.outcomes import TurnBegan
from combatlog_events.store import Store
from combatlog_projections.record import Record


@frozen(slots=False)
class Stored:
    name: str
    events: list[Event]  # those that were read: from `find`, all of them
    receipt: Receipt
    intact: bool  # as far as the hash chain alone can tell
    path: Path

    @cached_property
    def record(self) -> Record:
        return Record.of(self.events)

    @cached_property
    def night(self) -> list[Record]:
        return with_their_nights([self])


def with_their_nights(fights: Sequence[Stored]) -> list[Record]:
    """Some fights and the others of their sessions, whose secrets are their own too."""
    records = {each.name: each.record for each in fights}
    nights = {night_named(x.opening.session) for x in records.values() if x.opening.session}
    if not nights:
        return list(records.values())
    with closing(Store(fights[0].path)) as store:  # the one that they came from may be closed
        for each in store.summaries():
            if night_named(each["session"] or "") in nights and each["fight"] not in records:
                other = find_latest(store, each["fight"])
                records |= {other.name: other.record} if other else {}
    return list(records.values())


def find(store: Store, name: str) -> Stored | None:
    return _read(store, stored_name(store, name), [], None)


def find_latest(store: Store, name: str) -> Stored | None:
    """Without the earlier revisions, which adding to a fight does not need. Its record is whole."""
    name = stored_name(store, name)
    remarks = store.remarks(name)
    revised = [place for place, row in enumerate(remarks) if row.type == "revised"]
    earlier = remarks[: revised[-1] + 1] if revised else []
    return _read(store, name, store.decoded(earlier), earlier[-1] if earlier else None)


def _read(store: Store, name: str, events: list[Event], last: Row | None) -> Stored | None:
    intact = True
    # Holding every row at once takes a quarter longer.
    for rows in store.pages(name, last.sequence) if last else store.pages(name):
        events += store.decoded(rows)
        intact = intact and not first_break(rows, last)
        last = rows[-1]
    return Stored(last.fight, events, Receipt.of(last), intact, store.path) if last else None


def stored_name(store: Store, title: str) -> str:
    """The name for a title. The first release called any fight with no letters in it `fight`."""
    if not slug(title):
        for each in store.summaries():
            if not slug(each["title"]) and each["title"].split() == title.split():
                return str(each["fight"])
    return fight_name(title)


def night_named(session: str) -> str:
    return slug(session) or session


def fights_of_night(store: Store, session: str) -> list[str]:
    """In the order that they were recorded."""
    nights = {each["fight"]: each["session"] for each in store.summaries()}
    wanted = night_named(session)
    return [x for x in store.fights() if nights.get(x) and night_named(nights[x]) == wanted]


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
    sequence, hash = (stored.receipt.sequence, stored.receipt.hash) if stored else (0, "")
    receipt = store.append(name, sequence, new, hash)
    return Stored(name, before + new, receipt, True, store.path)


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


def opening_of(store: Store, name: str) -> FightOpened:
    """Without reading the rest of the fight."""
    return Record.of(store.decoded(store.latest_of_type(name, "fight_opened"))).opening


def has_begun(store: Store, name: str) -> bool:
    """Until then it is only a title and a cast, and may be the Storyteller's preparation."""
    kinds = ("turn_opened", "declared", "ruled", "noted")
    return any(store.latest_of_type(name, kind) for kind in kinds)
