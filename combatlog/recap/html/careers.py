"""A character's health, blood and Willpower over a chronicle, as SVG paths."""

from collections.abc import Callable, Iterator
from math import ceil

from combatlog.recap.html.charts import Chart, Lane, Level, Tick, health_level, reserve_level
from combatlog.story.careers import Career
from combatlog.story.sentences import resource_words
from combatlog_projections.state import Combatant

_MOST_TICKS = 12


def lanes(career: Career) -> Iterator[Chart]:
    """Each fight is a slope from how they came to how they left. A step is what came between."""
    measures: list[tuple[str, str, Callable[[Combatant], Level | None]]]
    measures = [("health", "Health", health_level)]
    measures += [(x, resource_words(x).capitalize(), reserve_level(x)) for x in career.resources]
    for subject, title, measure in measures:
        readings = [
            (place + end, level)
            for place, outing in enumerate(career.outings)
            for end, who in enumerate((outing.came, outing.left))
            if (level := measure(who))
        ]
        yield Chart(subject, title, [_lane(title, readings, len(career.outings))])


def ticks(career: Career) -> list[Tick]:
    """The middle of each fight by its number, or of as many as there is room for."""
    count = len(career.outings)
    places = range(0, count, ceil(count / _MOST_TICKS))
    return [Tick(place + 1, round(100 * (place + 0.5) / count, 2)) for place in places]


def _lane(name: str, readings: list[tuple[int, Level]], fights: int) -> Lane:
    top = max(max(level) for _, level in readings) or 1
    points = [
        (round(100 * at / fights, 2), round(100 - 100 * level.left / top, 1))
        for at, level in readings
    ]
    line = "M" + "L".join(f"{x} {y}" for x, y in points)
    levels = [(at, level.left) for at, level in readings]
    return Lane(name, levels, line, f"{line}V100H{points[0][0]}Z")
