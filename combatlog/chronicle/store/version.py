"""One version of a fight: a stored revision, a script played in memory, or a replay of either."""

from typing import Self

from attrs import evolve, frozen

from combatlog.chronicle.store.storage import Stored, fetch
from combatlog.errors import CombatlogError
from combatlog.story.players import View, view_for
from combatlog.story.report import Report, report
from combatlog.words import counted
from combatlog_events.store import Store
from combatlog_projections.record import Record


@frozen
class Version:
    record: Record
    played: Record  # the fight as it now stands: what is secret in that is secret in any version
    stored: Stored | None = None
    is_replay: bool = False

    @classmethod
    def in_memory(cls, record: Record) -> Self:
        return cls(record, record)

    @classmethod
    def latest(cls, stored: Stored) -> Self:
        return cls(stored.record, stored.record, stored)

    @classmethod
    def fetch(cls, store: Store, name: str, revision: int | None = None) -> Self:
        stored = fetch(store, name)
        if revision is None or revision == stored.record.revision:
            return cls.latest(stored)
        if not 1 <= revision < stored.record.revision:
            has = counted(stored.record.revision, "revision")
            raise CombatlogError(f"no revision {revision}: {stored.name} has {has}")
        return cls(Record.of(stored.events, revision), stored.record, stored)

    def replayed_as(self, record: Record) -> Self:
        return evolve(self, record=record, is_replay=True)

    @property
    def name(self) -> str:
        return self.record.opening.name

    @property
    def receipt(self) -> str | None:
        return str(self.stored.receipt) if self.stored and not self.is_replay else None

    @property
    def is_latest(self) -> bool:
        return self.stored is not None and self.record is self.stored.record

    def view(self, *, players: bool) -> View:
        view = view_for(players=players, night=self.stored.night if players and self.stored else ())
        return view if self.record is self.played else view.beside(self.played)

    def seen(self, *, turn: int | None = None, players: bool = False) -> Record:
        record = self.view(players=players)(self.record)
        if turn is not None and not 0 <= turn <= record.turns:
            raise CombatlogError(f"no turn {turn}: {self.name} has {counted(record.turns, 'turn')}")
        return record if turn is None else record.through(turn)

    def report(self, *, turn: int | None = None, players: bool = False) -> Report:
        return report(self.seen(turn=turn, players=players))
