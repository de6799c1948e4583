"""One fight under other rules: where its record ends, and played on from there.

One rule serves a fight by itself and a night of them. A fight that was fought out counts as it
would have ended. One that was broken off counts as it would have stood, since the table chose to
stop there.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, Self

from attrs import frozen

from combatlog.replay.answers.contest import point_of_view
from combatlog.replay.rerun.chain import Leg
from combatlog.replay.sampling.ends import End, counted_side_by_side, is_down
from combatlog.replay.sampling.odds import Odds
from combatlog_events.outcomes import Finding
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant, State

Fate = Literal["dies", "lives", "falls", "stays down", "flees", "stands"]  # the gravest first


class Change(NamedTuple):
    """Something that would befall a character, and did not at the table."""

    name: str
    fate: Fate
    chance: float
    fight: str
    on_record: float  # the chance of it before any turn is invented


@frozen
class Reckoning:
    fight: str
    played: State  # as the reader may see it
    began_down: frozenset[str]
    has_a_record: bool
    is_broken_off: bool
    mistakes: int  # of the table's, which a replay drops
    side: str  # from whose point of view it is told
    record_ends: Odds
    played_on: Odds

    @classmethod
    def of(cls, leg: Leg, seen: Record, ends: Sequence[End]) -> Self:
        def odds(ends: Sequence[End]) -> Odds:
            return Odds.of(counted_side_by_side([end] for end in ends), 0, len(ends), seen.state)

        return cls(
            leg.name,
            seen.state,
            frozenset(
                x for x, who in seen.through(0).state.characters.items() if is_down(who.status)
            ),
            leg.played.closed > 0,
            leg.is_broken_off,
            sum(finding.kind != "check" for finding in seen.every(Finding)),
            point_of_view(leg.played.state, seen=seen.state),
            odds([end.on_record for end in ends]),
            odds(ends),
        )

    @property
    def counted(self) -> Odds:
        return self.record_ends if self.is_broken_off else self.played_on

    @property
    def goes_on(self) -> bool:
        """Whether any run has invented turns."""
        return self.played_on.turns != self.record_ends.turns

    @property
    def leads(self) -> list[Combatant]:
        """The players' characters; or everybody, if no sheet names a player."""
        people = [
            who
            for who in self.played.characters.values()
            if who.sheet.kind != "creature" and who.name in self.record_ends.characters
        ]
        return [who for who in people if who.sheet.player] or people

    def changes(self, odds: Odds | None = None) -> Iterator[Change]:
        """By the end that counts, unless other `odds` are given."""
        for who in self.leads:
            ends = (self._fates(who, x) for x in (odds or self.counted, self.record_ends))
            in_all, on_record = ends
            for fate, chance in in_all.items():
                yield Change(who.name, fate, chance, self.fight, on_record[fate])

    def _fates(self, who: Combatant, odds: Odds) -> dict[Fate, float]:
        own = odds.characters[who.name]
        if who.status == "dead":
            return {"lives": 1 - own.dies}
        if is_down(who.status):
            return {"dies": own.dies, "stands": 1 - own.falls.value}
        fall: Fate = "stays down" if who.name in self.began_down else "falls"
        flees = own.chance_of("fled") * (who.status != "fled")
        return {"dies": own.dies, fall: own.falls.value, "flees": flees}

    def levels_more(self, who: Combatant) -> float:
        """Of damage than at the table."""
        return self.counted.characters[who.name].mean_damage - who.health.damage

    @property
    def upset(self) -> float:
        """How far it is from what happened, for telling which of several fights it turns on."""
        fates = sum(change.chance for change in self.changes())
        standing = self.played.sides_fighting()
        winner = 1 - self.counted.wins(standing[0]).value if len(standing) == 1 else 0
        wounds = sum(abs(self.levels_more(who)) / len(who.boxes) for who in self.leads)
        return fates + winner + wounds
