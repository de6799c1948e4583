"""Blood, Willpower and Rage."""

from collections.abc import Mapping

from attrs import frozen

from combatlog_events.outcomes import Entered, PointsChanged
from combatlog_events.sheet import Resource
from combatlog_projections.interning import interned


@frozen
class Reserve:
    left: int
    most: int
    spent: int = 0


Points = Mapping[Resource, Reserve]

_reserve = interned(Reserve)


def start(event: Entered) -> Points:
    return {name: Reserve(left, event.most.get(name, left)) for name, left in event.points.items()}


def fold(points: Points, event: PointsChanged) -> Points:
    # A mortal's blood is not counted until some is taken.
    before = points.get(event.resource) or Reserve(0, max(event.left, event.left - event.change))
    spent = before.spent - event.change if event.spent else before.spent
    return {**points, event.resource: _reserve(event.left, before.most, spent)}
