"""The places in a fight's story that a link can lead to, and the disputes that are marked there."""

from collections.abc import Sequence
from typing import Self

from attrs import frozen

from combatlog.recap.contents.timeline import Step
from combatlog_events.base import Outcome
from combatlog_events.ids import declaration_of, roll_key
from combatlog_events.keeping import Disputed, Settled
from combatlog_events.outcomes import TurnBegan
from combatlog_projections.record import Record


@frozen
class Dispute:
    """All that was said of one roll, or of one wound that was only written down."""

    roll: str
    said: list[Disputed | Settled]

    @property
    def is_open(self) -> bool:
        return isinstance(self.said[-1], Disputed)

    @property
    def label(self) -> str:
        if self.is_open:
            return "disputed"
        return "disputed, settled" if isinstance(self.said[0], Disputed) else "ruled on"


@frozen
class Anchors:
    fight: str  # its name in the chronicle
    section: str  # the id of its part of the page
    _steps: dict[int, int]  # by the identity of each outcome, since two may be equal
    _rolls: dict[str, str]  # by key
    _disputes: dict[str, Dispute]  # by key
    _wounds: dict[int, list[Dispute]]  # by step

    @classmethod
    def of(cls, record: Record, steps: Sequence[Step], section: str) -> Self:
        disputes: dict[str, Dispute] = {}
        for event in record.history:
            if isinstance(event, Disputed | Settled):
                dispute = disputes.setdefault(roll_key(event.roll), Dispute(event.roll, []))
                dispute.said.append(event)
        rolls = {roll_key(roll.id): roll.id for step in steps for roll in step.passage.rolls}
        lines = {x.line.id: step.number for step in steps for x in step.passage.parts if x.line}
        wounds: dict[int, list[Dispute]] = {}
        for key, dispute in disputes.items():
            if key.endswith(".took") and key not in rolls and declaration_of(key) in lines:
                wounds.setdefault(lines[declaration_of(key)], []).append(dispute)
                rolls[key] = dispute.roll
        told_in = {id(event): step.number for step in steps for event in step.outcomes}
        starts = {step.chapter.turn: step.number for step in reversed(steps)}
        told_in |= {id(began): starts.get(began.turn, 0) for began in record.every(TurnBegan)}
        return cls(record.opening.name, section, told_in, rolls, disputes, wounds)

    def step(self, number: int) -> str:
        return f"{self.section}-{number}"

    def outcome(self, event: Outcome) -> str:
        return self.step(self._steps[id(event)])

    def roll(self, id: str) -> str | None:
        """`warehouse/2.vesna.1.damage`; or None if the story has no such roll, as after an undo."""
        found = self._rolls.get(roll_key(id))
        return found and f"{self.fight}/{found}"

    def dispute(self, roll: str) -> Dispute | None:
        return self._disputes.get(roll_key(roll))

    def is_disputed(self, step: Step) -> bool:
        return step.number in self._wounds or any(self.dispute(x.id) for x in step.passage.rolls)

    def disputed_wounds(self, step: Step) -> list[Dispute]:
        return self._wounds.get(step.number, [])
