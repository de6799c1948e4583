"""What an import read, kept and passed over."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Self

import attrs
from attrs import frozen

from combatlog.importers.foundry.messages import TOOL
from combatlog.words import counted, listed
from combatlog_events.base import Input
from combatlog_events.inputs import CharacterJoined, GearDefined


@frozen
class LogSummary:
    tool: str
    form: str
    first: datetime | None
    last: datetime | None
    messages: int = 0
    kept: int = 0
    outside_the_times: int = 0
    empty: int = 0
    characters: int = 0
    rolls: int = 0
    secret_rolls: int = 0
    without_faces: int = 0
    assumed_difficulty: int = 0
    other_rolls: int = 0
    notes: int = 0

    def report(self) -> dict[str, object]:
        times = {"first": self.first, "last": self.last}
        return attrs.asdict(self) | {
            key: time.isoformat(timespec="seconds") for key, time in times.items() if time
        }

    def lines(self) -> Iterator[str]:
        yield f"Read {counted(self.messages, 'message')} from {self.tool} ({self.form})."
        if self.first and self.last:
            yield f"The log runs from {self.first:%Y-%m-%d %H:%M} to {self.last:%Y-%m-%d %H:%M}."
        yield (
            f"Kept {self.kept:,}: {counted(self.rolls, 'roll')} by "
            f"{counted(self.characters, 'character')}, and {counted(self.notes, 'note')}."
        )
        yield from _some(
            "Of the rolls:",
            (self.secret_rolls, "secret"),
            (self.without_faces, "without faces"),
            (self.assumed_difficulty, "at an assumed difficulty"),
        )
        if self.other_rolls:
            yield f"In the notes: {counted(self.other_rolls, 'other roll')}, such as initiative."
        yield from _some(
            f"Passed over {self.outside_the_times + self.empty:,}:",
            (self.outside_the_times, "outside the times asked for"),
            (self.empty, "with no text or dice"),
        )


@frozen
class SheetSummary:
    characters: list[str]
    weapons: list[str]
    armour: list[str]
    remarks: list[str]

    @classmethod
    def of(cls, inputs: Sequence[Input], remarks: list[str]) -> Self:
        gear = [line for line in inputs if isinstance(line, GearDefined)]
        return cls(
            [line.sheet.name for line in inputs if isinstance(line, CharacterJoined)],
            [each.name for each in gear if each.weapon],
            [each.name for each in gear if each.armour],
            remarks,
        )

    def report(self) -> dict[str, object]:
        return {"tool": TOOL, "form": "actor", **attrs.asdict(self)}

    def lines(self) -> Iterator[str]:
        yield f"Read {listed(self.characters)} from {TOOL} (actor)."
        armour = counted(len(self.armour), "piece of armour", "pieces of armour")
        yield f"Kept {counted(len(self.weapons), 'weapon')} and {armour}."
        yield from self.remarks


def _some(heading: str, *counts: tuple[int, str]) -> Iterator[str]:
    if parts := [f"{count:,} {words}" for count, words in counts if count]:
        yield f"{heading} {listed(parts)}."
