"""An action added or removed changes the ids of its declarer's later ones. Their dice follow."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher

from attrs import evolve

from combatlog_events.base import Binding, Input
from combatlog_events.ids import IN_SECRET, declaration_of, series_of, turn_of, unnumbered
from combatlog_events.inputs import DiceBound, Line
from combatlog_projections.aliases import Aliases

# A line's declaration, and then each of its dice lines.
Lines = dict[str, tuple[str, ...]]

_ALIKE = 0.6  # how much of its wording a line must keep to be the same line, edited
_MOST_COMPARED = 2_500


class Renumbering:
    def __init__(self, old: Mapping[str, str], new: Mapping[str, str]) -> None:
        """Each holds the wording of a fight's lines, by id."""
        self._moved: dict[str, str] = {}
        now = _by_turn(new)
        for turn, before in _by_turn(old).items():
            if (after := now.get(turn, {})) != before:
                self._moved |= _paired(before, after)
        self._taken = set(self._moved.values())

    def id(self, id: str) -> str | None:
        """What an id, or text that starts with one, is now. None if another line has its number."""
        action = declaration_of(id.partition(" ")[0])
        if action in self._moved:
            return self._moved[action] + id.removeprefix(action)
        return None if action in self._taken else id

    def binding(self, binding: Binding) -> Binding | None:
        roll = self.id(binding.roll)
        if isinstance(binding, DiceBound):
            given = self.id(binding.given)
            return evolve(binding, roll=roll, given=given) if roll and given else None
        return evolve(binding, roll=roll) if roll else None


def _by_turn(wording: Mapping[str, str]) -> dict[int, Lines]:
    turns: dict[int, Lines] = {}
    for id, text in wording.items():
        lines, action = turns.setdefault(turn_of(id), {}), declaration_of(id)
        if action == id or action in lines:
            lines[action] = (*lines.get(action, ()), text)
    return turns


def _paired(before: Lines, after: Lines) -> dict[str, str]:
    """Which line became which. Two attacks alike are told apart by their dice and neighbours."""
    olds, news, pairs = list(before), list(after), dict[str, str]()
    runs = SequenceMatcher(None, [*before.values()], [*after.values()], autojunk=False)
    for start, new_start, size in runs.get_matching_blocks():
        pairs |= zip(olds[start:], news[new_start : new_start + size], strict=False)
    taken = set(pairs.values())
    left = {id: before[id] for id in olds if id not in pairs}
    spare = {id: after[id] for id in news if id not in taken}
    for _, old, new in sorted(_likenesses(left, spare), key=lambda each: each[0], reverse=True):
        if old not in pairs and new not in taken:
            pairs[old] = new
            taken.add(new)
    return pairs


def _likenesses(before: Lines, after: Lines) -> Iterator[tuple[tuple[float, ...], str, str]]:
    """For lines that were moved or edited: each that one could have become, and how likely."""
    few = len(before) * len(after) <= _MOST_COMPARED
    series: dict[str, list[str]] = {}
    for id in after:
        series.setdefault(_series(id), []).append(id)
    for old, was in before.items():
        for new in series.get(_series(old), ()):
            declared_alike = was[0] == after[new][0]
            share = _share_alike(was, after[new]) if few else float(was == after[new])
            if declared_alike or share >= _ALIKE:
                yield (declared_alike, share, old == new), old, new


def _share_alike(one: tuple[str, ...], other: tuple[str, ...]) -> float:
    words = (
        [*line[0].split(), *(x for dice in line[1:] for x in dice.removeprefix(line[0]).split())]
        for line in (one, other)
    )
    return SequenceMatcher(None, next(words), next(words)).ratio()


def _series(id: str) -> str:
    """What `1.ana.1` and `1.ana.2` have in common; and `1.ana.h1`, which may be one made secret."""
    return f"{id.rpartition('.')[0]}.{series_of(id).removeprefix(IN_SECRET)}"


def with_stored_ids(stored: Sequence[Input], inputs: Sequence[Input]) -> list[Input]:
    """A turn that is unchanged, or only added to, keeps its ids, however they were once counted."""
    old, new = (_lines_by_turn(each) for each in (stored, inputs))
    ids: dict[str, str] = {}
    for turn, was in old.items():
        now = new.get(turn, [])
        if [x.id for x in now[: len(was)]] == [x.id for x in was]:
            continue
        if [evolve(x, id="") for x in now[: len(was)]] == [evolve(x, id="") for x in was]:
            ids |= {line.id: kept.id for line, kept in zip(now, was, strict=False)}
            counts = Counter(unnumbered(line.id) for line in was)
            for line in now[len(was) :]:
                counts[series := unnumbered(line.id)] += 1
                ids[line.id] = f"{series}{counts[series]}"
    return Aliases(ids).over(list(inputs))


def _lines_by_turn(inputs: Sequence[Input]) -> dict[int, list[Line]]:
    turns: dict[int, list[Line]] = {}
    for line in inputs:
        if isinstance(line, Line):
            turns.setdefault(line.turn, []).append(line)
    return turns
