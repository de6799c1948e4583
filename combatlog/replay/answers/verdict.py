"""How a chain of fights would probably have gone, within a budget of rolls.

Of a night, it tells who lives. Of a fight by itself, it tells who wins, and why.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from operator import attrgetter
from statistics import median
from typing import Any, Literal, NamedTuple, TypeVar

from attrs import frozen

from combatlog.progress_bar import Progress, silently
from combatlog.replay.answers.causes import Walked, Walks
from combatlog.replay.answers.contest import Contest, point_of_view
from combatlog.replay.answers.lives import Census, Lives
from combatlog.replay.rerun.chain import Chain, Leg, Run
from combatlog.replay.rerun.replayer import Replayer
from combatlog.replay.sampling import budgets
from combatlog.replay.sampling.budgets import Budget
from combatlog.replay.sampling.ends import End, seed_of
from combatlog.replay.sampling.workers import cores, shared_out
from combatlog.rules.ruleset import Ruleset
from combatlog.rules.settings import Rules
from combatlog.tactics.playing import without_sides
from combatlog_projections.record import Record
from combatlog_projections.state import State

T = TypeVar("T")
Lack = Literal["sides", "enemy", "time"]
Part = Literal["same dice", "any dice", "causes"]
Task = tuple[int, Part]  # with a place among the rulesets, of which the fight's own is the first


class Typical(NamedTuple):
    seed: str
    share: float  # of the runs, that end as it does


@frozen
class Verdict:
    finding: Contest | Lives | Lack
    runs: int = 0
    typical: Typical | None = None


def verdicts(
    chain: Chain,
    what_ifs: Sequence[Sequence[Ruleset]],
    seen: Sequence[Record],
    *,
    runs: int | None = None,
    jobs: int | None = None,
    progress: Progress = silently,
) -> list[Verdict]:
    """One for each what-if: a ruleset for each fight. `seen` is what the reader may see."""
    if chain.alone:
        return _contests(chain.alone, [x[0] for x in what_ifs], seen[0].state, jobs, progress)
    budget, census = Budget.of_runs(runs) if runs else budgets.NIGHT, Census(chain, seen)
    with progress("Weighing the odds", budget.most * len(what_ifs)) as advance:
        return [
            _lives(census, chain.seed, budget.spend(chain.course(x), advance)) for x in what_ifs
        ]


def as_judged(chain: Chain) -> Chain:
    """A fight by itself goes by the book, and is played on to an end."""
    return Chain([Leg(chain.alone.playing_on())]) if chain.alone else chain


def _lives(census: Census, seed: str, runs: Sequence[Run]) -> Verdict:
    tolls = [census.toll(run.ends) for run in runs]
    typical = _typical(tolls, seed, (census.dead_leads, attrgetter("turned_in")))
    return Verdict(census.lives(tolls), len(runs), typical)


def _contests(
    replayer: Replayer, rulesets: list[Ruleset], seen: State, jobs: int | None, progress: Progress
) -> list[Verdict]:
    if lack := _lack(replayer.record):
        return [Verdict(lack)] * len(rulesets)
    places = range(1, len(rulesets) + 1)
    others = [place for place in places if replayer.is_other(rulesets[place - 1].rules)]
    # The longest come first, so that no worker is left with one at the end.
    tasks: list[Task] = [(place, "causes") for place in others]
    tasks += [(place, "any dice") for place in (0, *others)]
    tasks += [(place, "same dice") for place in places]
    setup = partial(_Work, replayer, rulesets)
    side = point_of_view(replayer.record.state, seen=seen)
    done: dict[Task, Any] = {}

    def verdict_at(place: int) -> Verdict:
        original, same = done[0, "any dice"], done[place, "same dice"]
        pairs = list(zip(original, done.get((place, "any dice"), original), strict=False))
        runs = min(len(pairs), len(same))
        if runs < budgets.FEWEST_RUNS:
            return Verdict("time")
        walked = done.get((place, "causes"), Walked({}, []))
        typical = _typical(same[:runs], replayer.seed, (attrgetter("sides"), _statuses), _middling)
        return Verdict(Contest.of(side, seen, same[:runs], pairs[:runs], walked), runs, typical)

    with progress("Weighing the odds", len(tasks) + 1) as advance:
        results = shared_out(setup, tasks, min(jobs or cores(), len(rulesets)))
        for task, result in zip(tasks, results, strict=True):
            done[task] = result
            advance(1)
        # With only one ruleset there is time to look again for a cause.
        only = verdict_at(1).finding if len(rulesets) == 1 else None
        if isinstance(only, Contest) and only.lacks_a_cause:
            again = setup().walk(rulesets[0].rules, budgets.SECOND_LOOK)
            done[1, "causes"].credits.extend(again.credits)
    return [verdict_at(place) for place in places]


class _Work:
    def __init__(self, replayer: Replayer, rulesets: Sequence[Ruleset]) -> None:
        self._same_dice = replayer.playing_on()
        self._any_dice = replayer.playing_on(fresh_dice=True)
        self._rulesets = [replayer.own, *rulesets]

    def __call__(self, task: Task) -> Walked | list[End]:
        place, part = task
        if part == "causes":
            return self.walk(self._rulesets[place].rules)
        chain = Chain([Leg(self._same_dice if part == "same dice" else self._any_dice)])
        return [run.ends[0] for run in budgets.VERDICT.spend(chain.course([self._rulesets[place]]))]

    def walk(self, rules: Rules, effort: int = 1) -> Walked:
        first = 1000 * effort  # past the runs that the difference was found on
        return Walks(self._any_dice, rules, budgets.SCOUTS).within_budget(
            first, budgets.CAUSES.times(effort)
        )


def _lack(record: Record) -> Lack | None:
    everyone = record.state.characters.values()
    if not record.state.has_two_sides:
        return "enemy"
    if without_sides(record.state):
        return "sides"
    rolls = max(len(record.rolls), record.turns) + budgets.PLAYING_ON * len(everyone)
    return "time" if rolls * budgets.FEWEST_RUNS > budgets.VERDICT.rolls else None


def _typical(
    runs: Sequence[T],
    seed: str,
    likenesses: Sequence[Callable[[T], Hashable]],
    pick: Callable[[Sequence[T]], int] = lambda alike: 0,
) -> Typical:
    """One of the runs that have what is commonest, by each likeness in turn."""
    alike = list(range(len(runs)))
    for likeness in likenesses:
        usual = Counter(likeness(runs[number]) for number in alike).most_common(1)[0][0]
        alike = [number for number in alike if likeness(runs[number]) == usual]
    chosen = alike[pick([runs[number] for number in alike])]
    return Typical(seed_of(seed, chosen), len(alike) / len(runs))


def _statuses(end: End) -> Hashable:
    return frozenset((name, fate.status) for name, fate in end.fates.items())


def _middling(ends: Sequence[End]) -> int:
    middle = {name: median(end.fate(name).damage for end in ends) for name in ends[0].fates}
    turn = median(end.turn for end in ends)
    oddness = [
        abs(end.turn - turn) + sum(abs(end.fate(x).damage - y) for x, y in middle.items())
        for end in ends
    ]
    return oddness.index(min(oddness))
