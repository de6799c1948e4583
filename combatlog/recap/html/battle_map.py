"""Where everyone stood, on hexes or squares. A cell is one unit across."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple, Self

from attrs import frozen

from combatlog.recap.contents.timeline import Step
from combatlog.rules.ruleset import Ruleset
from combatlog_events.sheet import Position
from combatlog_projections.record import Record

_ROW = sqrt(3) / 2  # from one row of hexes to the next
_MARGIN = 1.5
_CELLS_ACROSS = 14  # on a wider map, tokens outgrow their cells so as to stay legible
_SHAPE = 16 / 9


class Point(NamedTuple):
    x: float
    y: float


class Footprint(NamedTuple):
    step: int
    point: Point


@frozen
class BattleMap:
    hexes: bool
    trails: dict[str, list[Footprint]]

    @classmethod
    def of(cls, record: Record, steps: Sequence[Step]) -> Self | None:
        placed = [
            (x.number, who.name, who.position) for x in steps for who in x.changed if who.position
        ]
        if not placed:
            return None
        ground = cls(Ruleset.of(record.opening).rules.movement.grid == "hexes", {})
        for step, name, position in placed:
            trail, point = ground.trails.setdefault(name, []), ground.point(position)
            if not trail or trail[-1].point != point:
                trail.append(Footprint(step, point))
        return ground

    def point(self, position: Position) -> Point:
        across, down = position
        return Point(across + down / 2, round(down * _ROW, 3)) if self.hexes else Point(*position)

    @property
    def frame(self) -> tuple[float, float, float, float]:
        """Left, top, width and height: all the ground that was trodden, in a wide picture."""
        points = [each.point for trail in self.trails.values() for each in trail]
        xs, ys = [each.x for each in points], [each.y for each in points]
        wide, tall = max(xs) - min(xs), max(ys) - min(ys)
        margins = 2 * _MARGIN * max(wide / _CELLS_ACROSS, tall / _CELLS_ACROSS, 1)
        width = max(wide + margins, tall + margins, _CELLS_ACROSS / 1.5)
        height = max(tall + margins, width / _SHAPE)
        left, top = (min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - height) / 2
        return round(left, 2), round(top, 2), round(width, 2), round(height, 2)

    @property
    def token_size(self) -> float:
        return round(max(self.frame[2] / _CELLS_ACROSS, 1), 2)
