"""What an amendment would take out of a fight."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Self

from attrs import evolve, frozen

from combatlog.words import counted, listed
from combatlog_events.base import Input
from combatlog_events.inputs import CharacterJoined, Checked, Line, Noted
from combatlog_projections.record import Record


@frozen
class Dropped:
    fight: str
    revision: int  # the last that has them
    turns: int
    lines: int  # from the turns that remain

    @classmethod
    def by(cls, inputs: Sequence[Input], before: Record) -> Self:
        """A line that is only reworded, or that moves to another turn, is not lost."""
        last = Record(list(inputs)).last_turn
        kept = (line for line in before.inputs if line.turn <= last)
        lines = _kinds(kept) - _kinds(inputs)
        turns = max(before.last_turn - last, 0)
        return cls(before.opening.name, before.revision, turns, lines.total())

    def __bool__(self) -> bool:
        return bool(self.turns or self.lines)

    def __str__(self) -> str:
        counts = (self.turns, "turn"), (self.lines, "other line" if self.turns else "line")
        return f"drops {listed([counted(*each) for each in counts if each[0]])}"

    @property
    def public(self) -> Self:
        """A line that goes may be a secret one."""
        return evolve(self, lines=0)

    @property
    def caution(self) -> str:
        return f"\nThat {self}. To keep everything, start from `{self._export}`." if self else ""

    @property
    def refusal(self) -> str:
        return (
            f"This amendment of {self.fight} {self}, so nothing was stored. If you mean it, add "
            "--yes.\nTo keep them, make your changes in the file that this writes:\n"
            f"    {self._export}"
        )

    @property
    def way_back(self) -> str:
        return (
            f"Revision {self.revision} keeps everything. To get it back:\n"
            f"    {self._export} --revision {self.revision}\n"
            "Make your changes in that file, and record it with --amend."
        )

    @property
    def _export(self) -> str:
        """Not with `>`, which in Windows PowerShell garbles every accent."""
        return f"combatlog export {self.fight} --format script -o whole.fight"


def _kinds(inputs: Iterable[Input]) -> Counter[type]:
    return Counter(
        type(x) for x in inputs if isinstance(x, Line | Noted | Checked | CharacterJoined)
    )
