"""The runs behind a verdict on one fight, shared among processes."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal

from combatlog.progress_bar import Progress
from combatlog.replay.answers.causes import Walked, Walks
from combatlog.replay.answers.contest import Contest, point_of_view
from combatlog.replay.rerun.chain import Chain, Leg
from combatlog.replay.rerun.replayer import Replayer
from combatlog.replay.sampling import budgets
from combatlog.replay.sampling.ends import End
from combatlog.replay.sampling.workers import cores, shared_out
from combatlog.rules.ruleset import Ruleset
from combatlog_projections.state import State

Part = Literal["same dice", "any dice", "causes"]
# A place among the rulesets, of which the fight's own is the first; and which look for causes.
Task = tuple[int, Part, int]


class Weighing:
    def __init__(
        self, replayer: Replayer, rulesets: Sequence[Ruleset], jobs: int | None, progress: Progress
    ) -> None:
        self._replayer, self._rulesets = replayer, rulesets
        self._jobs, self._progress = jobs, progress
        self._done: dict[Task, Any] = {}
        replayer.search_ahead([replayer.own.rules, *(x.rules for x in rulesets)], jobs, progress)

    def weigh(self, seen: State, *, same_dice: bool) -> list[Contest | None]:
        """For each ruleset; or None, if the fight is too long to be run often enough."""
        places = range(1, len(self._rulesets) + 1)
        others = [x for x in places if self._replayer.is_other(self._rulesets[x - 1].rules)]
        # The longest come first, so that no worker is left with one at the end.
        tasks: list[Task] = [(place, "causes", 1) for place in others]
        tasks += [(place, "any dice", 0) for place in (0, *others)]
        tasks += [(place, "same dice", 0) for place in places if same_dice]
        self._do("Weighing the odds", tasks)
        # With only one ruleset there is time to look again for a cause.
        if len(places) == 1 and (only := self._contest(1, seen)) and only.lacks_a_cause:
            self._do("Looking for a cause", [(1, "causes", x) for x in budgets.FURTHER_LOOKS])
        return [self._contest(place, seen) for place in places]

    def same_dice(self, place: int) -> list[End]:
        ends: list[End] = self._done[place + 1, "same dice", 0]
        return ends

    def _do(self, label: str, tasks: Sequence[Task]) -> None:
        setup = partial(_Work, self._replayer, self._rulesets)
        results = shared_out(setup, tasks, min(self._jobs or cores(), len(tasks)))
        with self._progress(label, len(tasks)) as advance:
            for task, result in zip(tasks, results, strict=True):
                self._done[task] = result
                advance(1)

    def _contest(self, place: int, seen: State) -> Contest | None:
        original = self._done[0, "any dice", 0]
        pairs = list(zip(original, self._done.get((place, "any dice", 0), original), strict=False))
        if len(pairs) < budgets.FEWEST_RUNS:
            return None
        looks: list[Walked] = [x for task, x in self._done.items() if task[:2] == (place, "causes")]
        walked = Walked(looks[0].changes if looks else {}, [x for y in looks for x in y.credits])
        record = self._replayer.record
        side = point_of_view(record.state, seen=seen)
        return Contest.of(record.opening.name, side, seen, pairs, walked)


class _Work:
    def __init__(self, replayer: Replayer, rulesets: Sequence[Ruleset]) -> None:
        self._same_dice = replayer.playing_on()
        self._any_dice = replayer.playing_on(fresh_dice=True)
        self._rulesets = [replayer.own, *rulesets]

    def __call__(self, task: Task) -> Walked | list[End]:
        place, part, look = task
        ruleset = self._rulesets[place]
        if part == "causes":
            first = 1000 * look  # past the runs that the difference was found on
            walks = Walks(self._any_dice, ruleset.rules, budgets.SCOUTS)
            return walks.within_budget(first, budgets.CAUSES)
        chain = Chain([Leg(self._same_dice if part == "same dice" else self._any_dice)])
        return [run.ends[0] for run in budgets.VERDICT.spend(chain.course([ruleset]))]
