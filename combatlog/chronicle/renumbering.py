"""An action added or removed changes the ids of its declarer's later ones. Their dice follow."""

from collections.abc import Mapping
from difflib import SequenceMatcher

from attrs import evolve

from combatlog_events.base import Binding
from combatlog_events.ids import declaration_of
from combatlog_events.inputs import DiceBound


class Renumbering:
    def __init__(self, old: Mapping[str, str], new: Mapping[str, str]) -> None:
        """Each holds the wording of a fight's lines, by id."""
        self._moved: dict[str, str] = {}
        now = _by_declarer(new)
        for declarer, before in _by_declarer(old).items():
            after = now.get(declarer, [])
            texts = [old[id] for id in before], [new[id] for id in after]
            if texts[0] != texts[1]:
                for start, new_start, size in SequenceMatcher(None, *texts).get_matching_blocks():
                    self._moved |= zip(
                        before[start:], after[new_start : new_start + size], strict=False
                    )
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


def _by_declarer(wording: Mapping[str, str]) -> dict[str, list[str]]:
    """The ids that are numbered in one series, such as `1.ana.1` and `1.ana.2`."""
    series: dict[str, list[str]] = {}
    for id in wording:
        if id == declaration_of(id):
            series.setdefault(id.rstrip("0123456789"), []).append(id)
    return series
