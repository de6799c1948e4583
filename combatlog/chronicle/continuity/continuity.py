"""A chronicle as one story: what follows from what, and what a correction has left stale.

The rules and the script reader are imported only once an earlier fight is seen to have changed.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from combatlog.chronicle.continuity.links import in_order, origins, reached
from combatlog.chronicle.store import storage
from combatlog.chronicle.store.storage import Stored
from combatlog.words import listed
from combatlog_events.base import Event
from combatlog_events.keeping import Written
from combatlog_events.sheet import ORIGIN_FORMAT, Origin, Sheet
from combatlog_events.store import Store
from combatlog_projections.record import Record

if TYPE_CHECKING:
    from combatlog.chronicle.continuity.recasting import Recast, Recasting
    from combatlog.script.sheets.carried import CarriedOver


@frozen
class Stale:
    fight: str
    causes: dict[str, str]  # each earlier fight that has changed, at any depth, and how
    direct: bool  # whether it follows straight from one of them

    def __str__(self) -> str:
        causes = listed([f"{fight}, which {how}" for fight, how in self.causes.items()])
        return (
            f"This fight is stale. It {'continues' if self.direct else 'follows from'} {causes}. "
            f"`combatlog refresh {self.fight}` carries the change forward."
        )


class Continuity:
    """It remembers what it has read, so it serves for one command."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._stored: dict[str, Stored] = {}
        self._origins: dict[str, list[Origin]] = {}
        self._records: dict[tuple[str, int], Record] = {}
        self._handed: dict[tuple[str, int], CarriedOver] = {}
        self._looped: set[tuple[str, str]] = set()

    def fight(self, name: str) -> Stored:
        if name not in self._stored:
            self._stored[name] = storage.fetch(self.store, name)
        return self._stored[name]

    def add(self, name: str, events: Sequence[Event], *, dry_run: bool = False) -> Stored:
        """In a dry run, only this object knows of them."""
        before = self.fight(name)
        if dry_run:
            after = evolve(before, events=[*before.events, *events, Written("", 0)])
        else:
            after = storage.write(self.store, name, before, events)
        self._stored[name] = after
        self._origins.pop(name, None)
        return after

    def sources(self, name: str) -> list[str]:
        """The stored fights that one takes characters from."""
        fights = dict.fromkeys(origin.fight for origin in self._links(name))
        return [fight for fight in fights if (name, fight) not in self._looped]

    def ordered(self, names: Iterable[str]) -> list[str]:
        """As they are given, but each after those that it follows from."""
        wanted = dict.fromkeys(names)
        earlier = reached(wanted, self.sources) - wanted.keys()
        whole = in_order({name: self.sources(name) for name in (*wanted, *sorted(earlier))})
        return [name for name in whole if name in wanted]

    def by_date(self) -> list[str]:
        return self.ordered(each["fight"] for each in self.store.summaries())

    def onward(self, *names: str) -> list[str]:
        """Some fights and all that follow from them, in order."""
        heirs: dict[str, list[str]] = {}
        for name in self._untangled(self._recorded):
            for source in self.sources(name):
                heirs.setdefault(source, []).append(name)
        later = reached(names, lambda name: heirs.get(name, ()))
        return self.ordered(name for name in self._recorded if name in later)

    def leading_to(self, names: Iterable[str]) -> list[str]:
        """Some fights and all that they follow from, in order."""
        earlier = reached(names, self.sources)
        if len(earlier) == 1:
            return self._untangled(list(earlier))
        return self._untangled([name for name in self._recorded if name in earlier])

    def stale(self, names: Iterable[str]) -> dict[str, Stale]:
        wanted, found = list(names), dict[str, Stale]()
        for name in self.leading_to(wanted):
            own = self._changes_behind(name)
            behind = (found[source].causes for source in self.sources(name) if source in found)
            inherited = {fight: how for causes in behind for fight, how in causes.items()}
            if own or inherited:
                found[name] = Stale(name, inherited | own, bool(own))
        return {name: found[name] for name in wanted if name in found}

    def recasting(self, name: str, known: Callable[[Record], Record] = lambda x: x) -> "Recasting":
        """`known` may leave something out of each fight."""
        from combatlog.chronicle.continuity.carrying_over import carried_at
        from combatlog.chronicle.continuity.recasting import Recasting

        then, sources = {}, self.sources(name)
        for origin in self._links(name):
            if origin.fight in sources:
                point = origin.fight, origin.sequence
                record = known(whole := self._record_at(*point))
                handed = self._handed_on(*point) if record is whole else None
                then[origin] = carried_at(record, origin, handed)
        return Recasting(known(self.fight(name).record), then.get)

    def recast(self, name: str) -> "Recast":
        """A fight's inputs, from the ends that its sources have now."""
        moved = {x.fight for x in self._links(name) if self._ends_otherwise(x)}
        ends = {x: self._handed_on(x) for x in self.sources(name) if x in moved}
        return self.recasting(name).recast(ends, self._fallen)

    @cached_property
    def _recorded(self) -> list[str]:
        return self.store.fights()

    def _untangled(self, names: list[str]) -> list[str]:
        """An amendment can make a fight continue its own sequel. That link stays a mere copy."""
        ordered, earlier = in_order({name: self.sources(name) for name in names}), set()
        for name in ordered:
            self._looped |= {(name, x) for x in self.sources(name) if x not in earlier}
            earlier.add(name)
        return ordered

    def _links(self, name: str) -> list[Origin]:
        if name not in self._origins:
            if name in self._stored:
                cast = self._stored[name].record.inputs
            else:
                rows = self.store.latest_of_type(name, "character_joined")
                cast = Record.of(self.store.decoded(rows)).inputs
            every = dict.fromkeys(origins(cast))
            self._origins[name] = [x for x in every if 0 < x.sequence <= self._length(x.fight)]
        return self._origins[name]

    def _length(self, name: str) -> int:
        if name in self._stored:
            return len(self._stored[name].events)
        last = self.store.last(name)
        return last.sequence if last else 0

    def _changes_behind(self, name: str) -> dict[str, str]:
        """A change counts only if somebody would now come into the fight otherwise."""
        if not self.has_moved_on(name):
            return {}
        then = {origin.fight: origin.revision for origin in self._links(name)}
        changes = {}
        for fight in self.recast(name).moved_by:
            now = self.fight(fight).record.revision
            revised = f"has since been revised (revision {then[fight]} → {now})"
            changes[fight] = "has since gone on for more turns" if now == then[fight] else revised
        return changes

    def has_moved_on(self, name: str) -> bool:
        """Whether anything at all has been added to a source since it was read."""
        links = (x for x in self._links(name) if (name, x.fight) not in self._looped)
        return any(origin.sequence != self._length(origin.fight) for origin in links)

    def _ends_otherwise(self, origin: Origin) -> bool:
        then, now = self._handed_on(origin.fight, origin.sequence), self._handed_on(origin.fight)
        sheets = ([evolve(sheet, origin=None) for sheet in each.sheets] for each in (then, now))
        return then.gear != now.gear or next(sheets) != next(sheets)

    def _record_at(self, name: str, length: int) -> Record:
        stored = self.fight(name)
        if (name, length) not in self._records:
            whole = length == len(stored.events)
            record = stored.record if whole else Record.of(stored.events[:length])
            self._records[name, length] = record
        return self._records[name, length]

    def _handed_on(self, name: str, sequence: int | None = None) -> "CarriedOver":
        from combatlog.chronicle.continuity.carrying_over import carried_from

        key = name, (length := sequence or len(self.fight(name).events))
        if key not in self._handed:
            self._handed[key] = carried_from(self._record_at(name, length), length)
        return self._handed[key]

    def _fallen(self, fight: str, name: str) -> Sheet | None:
        """Somebody who died on the way to a fight, as if it had handed them on."""
        revision, length = self.fight(fight).record.revision, self._length(fight)
        here = Origin(fight, revision, length, format=ORIGIN_FORMAT)
        waiting, seen = self.sources(fight), {fight}
        for earlier in waiting:
            if earlier not in seen:
                seen.add(earlier)
                sheet = next((x for x in self._handed_on(earlier).sheets if x.name == name), None)
                if sheet and "dead" in sheet.conditions:
                    return evolve(sheet, origin=here)
                waiting += [] if sheet else self.sources(earlier)
        return None
