"""Health, blood, Willpower and Rage over the turns: a lane for each character, as SVG paths."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from attrs import frozen

from combatlog.recap.contents.timeline import Step
from combatlog.story.sentences import resource_words
from combatlog_events.sheet import RESOURCES, Resource
from combatlog_projections.state import Combatant

_MOST_TICKS = 10
_LEAST_GAP = 6  # for each digit, in hundredths of the width


class Level(NamedTuple):
    left: int
    most: int


class Tick(NamedTuple):
    turn: int
    x: float


@frozen
class Lane:
    """Its paths fill a box of 100 by 100."""

    name: str
    levels: list[tuple[int, int]]  # each step at which it changes, and what is then left
    line: str
    area: str

    @property
    def first(self) -> int:
        return self.levels[0][1]

    @property
    def last(self) -> int:
        return self.levels[-1][1]


@frozen
class Chart:
    subject: str
    title: str
    lanes: list[Lane]


def charts(steps: Sequence[Step]) -> Iterator[Chart]:
    """Only of what can be seen: a hidden sheet has no points, and so no lane."""
    yield Chart("health", "Health levels left", _lanes(steps, health_level))
    for resource in RESOURCES:
        if lanes := _lanes(steps, reserve_level(resource)):
            yield Chart(resource, resource_words(resource).capitalize(), lanes)


def ticks(steps: Sequence[Step]) -> list[Tick]:
    """Where turns begin: every one, or as many as there is room to number."""
    starts = {step.chapter.turn: step for step in reversed(steps) if step.chapter.turn}
    every, spaced = ceil(len(starts) / _MOST_TICKS) or 1, list[Tick]()
    for turn in sorted(starts)[::every]:
        x = _x(starts[turn].number, steps)
        if not spaced or x - spaced[-1].x >= _LEAST_GAP * len(str(turn)):
            spaced.append(Tick(turn, x))
    return spaced


def health_level(who: Combatant) -> Level:
    return Level(max(len(who.boxes) - who.health.damage, 0), len(who.boxes))


def reserve_level(resource: Resource) -> Callable[[Combatant], Level | None]:
    def level(who: Combatant) -> Level | None:
        reserve = who.points.get(resource)
        return Level(reserve.left, reserve.most) if reserve else None

    return level


def _lanes(steps: Sequence[Step], measure: Callable[[Combatant], Level | None]) -> list[Lane]:
    readings: dict[str, list[tuple[int, Level]]] = {}
    for step in steps:
        for who in step.changed:
            level, before = measure(who), readings.get(who.name)
            if level and (not before or before[-1][1] != level):
                readings.setdefault(who.name, []).append((step.number, level))
    return [_lane(name, levels, steps) for name, levels in readings.items()]


def _lane(name: str, readings: list[tuple[int, Level]], steps: Sequence[Step]) -> Lane:
    top = max(max(level) for _, level in readings) or 1
    levels = [(step, level.left) for step, level in readings]
    (start, high), *rest = [
        (_x(at, steps), round(100 - 100 * left / top, 1)) for at, left in levels
    ]
    line = f"M{start} {high}{''.join(f'H{x}V{y}' for x, y in rest)}H100"
    return Lane(name, levels, line, f"{line}V100H{start}Z")


def _x(step: int, steps: Sequence[Step]) -> float:
    return round(100 * step / max(len(steps) - 1, 1), 2)
