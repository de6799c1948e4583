"""Which settings made the difference: Shapley values, by sampled orders on paired runs.

One run is walked from the fight's own rules to the others, switching the settings in a random
order, and each is credited with what its switch changed. Most change nothing, so the walk halves
its way to those that do.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from random import Random
from typing import NamedTuple

from attrs import frozen

from combatlog.replay.rerun.replayer import Replayer
from combatlog.replay.sampling import budgets
from combatlog.replay.sampling.budgets import Budget
from combatlog.replay.sampling.ends import Course, End
from combatlog.replay.sampling.odds import Estimate, mean_of
from combatlog.replay.sampling.shifts import (
    Measure,
    Shift,
    along,
    averaged,
    beyond_noise,
    shift,
    summed,
)
from combatlog.replay.sampling.workers import in_batches
from combatlog.rules.keys import differences, switched
from combatlog.rules.settings import Rules
from combatlog.rules.watching import watched
from combatlog_events.inputs import Declared
from combatlog_events.sheet import LEVELS

_FEW = 6  # settings, of which every one is tried even if together they change nothing
_STOPS = 6  # on a short walk
_LEAST_CHANCE = 0.2
_LARGE_SHARE = 0.15
_NONE = Estimate(0, 0, 0)

Changes = dict[str, tuple[object, object]]
Credits = dict[str, Shift]  # in one run, by setting


class Walked(NamedTuple):
    changes: Changes
    credits: list[Credits]


@frozen
class Cause:
    setting: str
    values: tuple[object, object]
    share: Estimate  # of the difference; below zero if it pulls the other way
    clear: bool  # beyond its noise
    weight: float
    character: str  # who is moved the most
    falls_more: Estimate
    damage_more: Estimate

    @property
    def is_large(self) -> bool:
        return abs(self.share.value) >= _LARGE_SHARE


class Walks:
    def __init__(self, replayer: Replayer, rules: Rules, scouts: int) -> None:
        self._replayer, self._rules = replayer, rules
        self._course = lru_cache(maxsize=128)(self._course_with)
        self.rolls = 0
        self._least_rolls = budgets.A_LINE * len(replayer.record.every(Declared))
        self.changes = self._read_in(scouts)

    def __call__(self, run: int) -> Credits:
        """The whole walk."""
        return self._walked(run, self._both_ends(run), len(self.changes))

    def within_budget(self, first: int, budget: Budget) -> Walked:
        """Short walks, mostly where the ends lie far apart. An unlikely one counts for more."""
        credits, sizes, lots = list[Credits](), 0.0, Random(self._replayer.seed)
        while self.changes and self.rolls < budget.rolls and len(credits) < budget.most:
            run = first + len(credits)
            ends = self._both_ends(run)
            sizes += (size := _size(*ends.values()) ** 0.5)
            usual = sizes / (len(credits) + 1)
            chance = min(max(size / usual / 2, _LEAST_CHANCE), 1) if usual else _LEAST_CHANCE
            chance = 1 if len(self.changes) <= _FEW // 2 else chance
            walks = lots.random() < chance
            credits.append(self._walked(run, ends, _STOPS, 1 / chance) if walks else {})
        return Walked(self.changes, credits)

    def _both_ends(self, run: int) -> dict[int, End]:
        return {len(keys): self._end(keys, run) for keys in ([], list(self.changes))}

    def _walked(self, run: int, ends: dict[int, End], stops: int, weight: float = 1) -> Credits:
        """Settings that so few `stops` do not tell apart share their credit evenly."""
        # Each order is also taken backward, which evens out what two settings do together.
        lots = Random(f"{self._replayer.seed} order {run // 2}")
        order = sorted(self.changes, key=lambda key: lots.random(), reverse=bool(run % 2))
        for _ in range(stops):
            if (stop := _next_stop(ends, thorough=len(order) <= _FEW)) is None:
                break
            ends[stop] = self._end(order[:stop], run)
        credits: Credits = {}
        for start, stop in pairwise(sorted(ends)):
            if changed := shift(ends[start], ends[stop]):
                each = {measure: by * weight / (stop - start) for measure, by in changed.items()}
                credits |= dict.fromkeys(order[start:stop], each)
        return credits

    def _end(self, keys: Sequence[str], run: int) -> End:
        # Nobody has learnt to play a mixture: they plan for one real ruleset, or for the other.
        (end,) = self._course(frozenset(keys), run // 2 % 2 == 0)([run])
        self.rolls += max(end.rolls, self._least_rolls)
        return end

    def _course_with(self, keys: frozenset[str], own_mind: bool) -> Course:
        rules = own = self._replayer.own.rules
        for key in sorted(keys):
            rules = switched(rules, key, self.changes[key][1])
        # Even the fight's own count as other rules, or a setting would be blamed for adaptations.
        return self._replayer.runs(rules, other=True, mind=own if own_mind else self._rules)

    def _read_in(self, scouts: int) -> Changes:
        """The settings that differ, and that some run reads."""
        own, seen = self._replayer.own.rules, set[str]()
        for rules in (own, self._rules):
            scout = self._replayer.runs(watched(rules, seen), other=True, mind=rules)
            self.rolls += sum(end.rolls for end in scout(range(scouts)))
        changes = differences(own, self._rules).items()
        return {key: pair for key, pair in changes if key in seen and pair[1] is not None}


def explained(
    replayer: Replayer, rules: Rules, runs: int, jobs: int | None, progress: Callable[[int], None]
) -> list[Cause]:
    """The whole of every walk, for `--why`."""
    scouts = min(runs, budgets.SCOUTS_FOR_WHY)
    changes = Walks(replayer, rules, scouts).changes
    if not changes:
        return []
    setup = partial(_walking, replayer, rules, scouts)
    credits = [each for batch in in_batches(setup, runs, jobs, progress) for each in batch]
    return causes_of(Walked(changes, credits), list(replayer.record.state.characters))


def causes_of(walks: Walked, cast: Sequence[str], difference: Shift | None = None) -> list[Cause]:
    """The largest share first. The `difference` to share is that of the walks, unless given."""
    changes, credits = walks
    if not (credits and cast):
        return []
    walked = averaged([summed(each.values()) for each in credits])
    whole = {measure: by.value for measure, by in walked.items()}
    distance, found = sum(_moved(walked, name) for name in cast), []
    direction = difference if difference and along(whole, difference, len(cast)) > 0 else whole
    size = along(whole, direction, len(cast))
    for key, values in changes.items():
        own = [each.get(key, {}) for each in credits]
        parts = [along(each, direction, len(cast)) / size if size > 1e-12 else 0 for each in own]
        share, effects = mean_of(parts), averaged(own)
        # A direction found in these very runs would flatter their noise.
        clear = bool(beyond_noise(own)) if direction is whole else share.stands_out()
        most = max(cast, key=partial(_moved, effects))
        weight = abs(share.value) * distance
        falls, damage = (effects.get(x, _NONE) for x in _measures_of(most))
        found.append(Cause(key, values, share, clear, weight, most, falls, damage))
    return sorted(found, key=lambda cause: -abs(cause.share.value))


def _next_stop(ends: dict[int, End], *, thorough: bool) -> int | None:
    """The middle of the stretch over which the most has changed."""

    def stretches() -> Iterator[tuple[float, int]]:
        for start, stop in pairwise(sorted(ends)):
            if stop - start > 1 and (thorough or ends[start] != ends[stop]):
                yield _size(ends[start], ends[stop]), (start + stop) // 2

    return max(stretches(), default=(0, None))[1]


def _size(before: End, after: End) -> float:
    changed = shift(before, after)
    return along(changed, changed, len(before.fates) or 1)


def _measures_of(name: str) -> tuple[Measure, Measure]:
    return Measure("falls", name), Measure("damage", name)


def _moved(effects: dict[Measure, Estimate], name: str) -> float:
    falls, damage = (effects.get(x, _NONE).value for x in _measures_of(name))
    return abs(falls) + abs(damage) / len(LEVELS)


def _walking(replayer: Replayer, rules: Rules, scouts: int) -> Callable[[range], list[Credits]]:
    walks = Walks(replayer, rules, scouts)
    return lambda runs: [walks(run) for run in runs]
