"""Which fights follow from which."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush
from typing import TypeVar

from combatlog_events.base import Input
from combatlog_events.inputs import CharacterJoined
from combatlog_events.sheet import Origin

T = TypeVar("T")


def origins(inputs: Sequence[Input]) -> list[Origin]:
    return [x.sheet.origin for x in inputs if isinstance(x, CharacterJoined) and x.sheet.origin]


def in_order(needs: Mapping[T, Collection[T]]) -> list[T]:
    """As they are listed, except that each comes after those that it needs.

    In a circle, the one that is listed first does without.
    """
    listed = list(needs)
    place = {each: at for at, each in enumerate(listed)}
    graph = {place[x]: {place[y] for y in needs[x] if y in place} for x in listed}
    while True:
        sorter = TopologicalSorter(graph)
        try:
            sorter.prepare()
            break
        except CycleError as error:
            circle = error.args[1]
            graph[min(circle)] -= set(circle)
    ordered, ready = [], list[int]()
    while sorter.is_active():
        for each in sorter.get_ready():
            heappush(ready, each)
        sorter.done(first := heappop(ready))
        ordered.append(listed[first])
    return ordered


def reached(start: Iterable[T], onward: Callable[[T], Iterable[T]]) -> set[T]:
    """These, and all that they lead to at any depth."""
    found = set(start)
    waiting = list(found)
    while waiting:
        more = set(onward(waiting.pop())) - found
        found |= more
        waiting += more
    return found
