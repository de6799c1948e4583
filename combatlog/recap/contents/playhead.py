"""A place in a game night, which moves by a step, a turn or a fight."""

from collections.abc import Sequence
from typing import Literal

from combatlog.recap.contents.timeline import Step, everyone_after, timeline, turn_ends
from combatlog.story.narrator import narrate
from combatlog_projections.record import Record
from combatlog_projections.state import State

Stride = Literal["step", "turn", "fight", "night"]


class Playhead:
    def __init__(self, records: Sequence[Record]) -> None:
        self.records = records
        self._at = 0
        self._steps: list[tuple[int, Step]] = []
        turns, fights = [], []
        for fight, record in enumerate(records):
            steps, start = timeline(narrate(record)), len(self._steps)
            self._steps += [(fight, step) for step in steps]
            turns += [start + step.number for step in turn_ends(steps)]
            fights.append(start)
        # A turn is best seen from its end, and a fight from its beginning.
        self._stops: dict[Stride, Sequence[int]] = {
            "step": range(len(self)),
            "turn": turns,
            "fight": fights,
            "night": (),
        }

    def __len__(self) -> int:
        return len(self._steps)

    @property
    def fight(self) -> int:
        """Its place in `records`."""
        return self._steps[self._at][0]

    @property
    def step(self) -> Step:
        return self._steps[self._at][1]

    @property
    def state(self) -> State:
        """Everyone as this step left them."""
        return everyone_after(self.latest(self.step.number + 1))

    @property
    def progress(self) -> float:
        return self._at / (len(self) - 1) if len(self) > 1 else 1

    def latest(self, most: int) -> list[Step]:
        """This step and those just before it in the same fight."""
        first = self._at - min(self.step.number, most - 1)
        return [step for _, step in self._steps[first : self._at + 1]]

    def forward(self, stride: Stride) -> None:
        last = len(self) - 1
        self._at = next((x for x in self._stops[stride] if self._at < x <= last), last)

    def back(self, stride: Stride) -> None:
        self._at = next((x for x in reversed(self._stops[stride]) if x < self._at), 0)
