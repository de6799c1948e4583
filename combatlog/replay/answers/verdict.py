"""How it would probably have gone, and why, within a fixed budget of rolls."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from statistics import median
from typing import Any, Literal, NamedTuple

from attrs import Factory, frozen

from combatlog.progress_bar import Progress
from combatlog.replay.answers.causes import Cause, Changes, Credits, Walks, causes_of
from combatlog.replay.rerun.replayer import Manner, Replayer
from combatlog.replay.sampling.ends import End, counted_side_by_side, seed_of, within_budget
from combatlog.replay.sampling.odds import Estimate, Odds
from combatlog.replay.sampling.shifts import Measure, averaged, beyond_noise, shift
from combatlog.replay.sampling.workers import cores, shared_out
from combatlog.rules.settings import Rules
from combatlog.story.players.traces import UNSEEN
from combatlog.tactics.playing import without_sides
from combatlog_projections.record import Record
from combatlog_projections.state import State

MOST_RUNS = 200
FEWEST_RUNS = 10

# Budgets are for each ruleset, so that its odds are the same whichever others are asked for.
_ROLLS_FOR_ODDS = 6_000
_ROLLS_TO_PLAY_ON = 12  # for each character, roughly
_ROLLS_FOR_CAUSES = 11_000
_SECOND_LOOK = 3  # times as many
_SCOUTS = 4

Lack = Literal["sides", "enemy", "time"]
Part = Literal["same dice", "any dice", "causes"]


class Typical(NamedTuple):
    seed: str
    share: float  # of the runs, that leave everybody in the same state


@frozen
class Verdict:
    side: str  # from whose point of view it is told
    same_dice: Odds
    any_dice: Odds
    original_any_dice: Odds
    differences: dict[Measure, Estimate]  # those beyond noise, with any dice
    typical: Typical
    causes: list[Cause] = Factory(list)

    @property
    def runs(self) -> int:
        return self.same_dice.runs

    @property
    def named_causes(self) -> list[Cause]:
        if not self.differences:
            return []
        return [x for x in self.causes if x.clear and x.is_large]


def verdicts(
    replayer: Replayer, rulesets: Sequence[Rules], seen: State, jobs: int | None, progress: Progress
) -> Sequence[Verdict | Lack]:
    """One for each ruleset, or what was lacking for it. `seen` is what the reader may see."""
    record = replayer.record
    if lack := _lack(record):
        return [lack] * len(rulesets)
    places = range(1, len(rulesets) + 1)
    others = [place for place in places if replayer.is_other(rulesets[place - 1])]
    # The longest come first, so that no worker is left with one at the end.
    tasks: list[tuple[int, Part]] = [(place, "causes") for place in others]
    tasks += [(place, "any dice") for place in (0, *others)]
    tasks += [(place, "same dice") for place in places]
    setup = cache(partial(_Work, record, replayer.manner, [replayer.own.rules, *rulesets]))
    done: dict[tuple[int, Part], Any] = {}

    def verdict_at(place: int) -> Verdict | Lack:
        original = done[0, "any dice"]
        ends = original, done[place, "same dice"], done.get((place, "any dice"), original)
        walked = done.get((place, "causes"), ({}, []))
        return _verdict(point_of_view(record.state, seen=seen), seen, replayer.seed, *ends, walked)

    with progress("Weighing the odds", len(tasks) + 1) as advance:
        jobs = min(jobs or cores(), len(rulesets))
        results = shared_out(setup if jobs == 1 else setup.__wrapped__, tasks, jobs)
        for task, result in zip(tasks, results, strict=True):
            done[task] = result
            advance(1)
        # With only one ruleset there is time to look again for a cause.
        if len(rulesets) == 1 and _lacks_a_cause(verdict_at(1)):
            done[1, "causes"][1].extend(setup().walk(rulesets[0], _SECOND_LOOK)[1])
    return [verdict_at(place) for place in places]


def point_of_view(state: State, enemy: str | None = None, seen: State | None = None) -> str:
    """The players' side; or else the winner's; or else the first that is not the `enemy`."""
    everyone, standing = state.characters.values(), state.sides_standing()
    played = Counter(who.side for who in everyone if who.sheet.player)
    if played:
        return played.most_common(1)[0][0]
    sides = [*standing * (len(standing) == 1), *(who.side for who in everyone)]
    known = {who.side for who in (seen or state).everyone.values()}
    return next((side for side in sides if side != enemy and side in known), UNSEEN)


class _Work:
    def __init__(self, record: Record, manner: Manner, rulesets: Sequence[Rules]) -> None:
        self._same_dice = Replayer(record, manner).playing_on()
        self._any_dice = self._same_dice.playing_on(fresh_dice=True)
        self._rulesets = rulesets

    def __call__(self, task: tuple[int, Part]) -> object:
        place, part = task
        rules = self._rulesets[place]
        other = self._same_dice.is_other(rules)
        rules = rules if other else self._same_dice.own.rules
        if part == "causes":
            return self.walk(rules)
        replayer = self._same_dice if part == "same dice" else self._any_dice
        return within_budget(replayer.runs(rules, other=other), MOST_RUNS, _ROLLS_FOR_ODDS)

    def walk(self, rules: Rules, effort: int = 1) -> tuple[Changes, list[Credits]]:
        walks = Walks(self._any_dice, rules, _SCOUTS)
        first = 1000 * effort  # past the runs that the difference was found on
        return walks.changes, walks.within_budget(first, effort * _ROLLS_FOR_CAUSES)


def _lacks_a_cause(verdict: Verdict | Lack) -> bool:
    if not (isinstance(verdict, Verdict) and verdict.differences):
        return False
    return all(cause.share.value < 0 for cause in verdict.named_causes)


def _lack(record: Record) -> Lack | None:
    everyone = record.state.characters.values()
    if len({who.side for who in everyone}) < 2:
        return "enemy"
    if without_sides(record.state):
        return "sides"
    rolls = max(len(record.rolls), record.turns) + _ROLLS_TO_PLAY_ON * len(everyone)
    return "time" if rolls * FEWEST_RUNS > _ROLLS_FOR_ODDS else None


def _verdict(
    side: str,
    seen: State,
    seed: str,
    original: list[End],
    same: list[End],
    fresh: list[End],
    walked: tuple[Changes, list[Credits]],
) -> Verdict | Lack:
    runs = min(map(len, (original, same, fresh)))
    if runs < FEWEST_RUNS:
        return "time"
    same, pairs = same[:runs], list(zip(original[:runs], fresh[:runs], strict=True))
    counts, shifts = counted_side_by_side(pairs), [shift(*pair) for pair in pairs]
    sides = {who.side for who in seen.everyone.values()}
    difference = {measure: by.value for measure, by in averaged(shifts).items()}
    return Verdict(
        side,
        Odds.of(counted_side_by_side([end] for end in same), 0, runs, seen),
        Odds.of(counts, 1, runs, seen),
        Odds.of(counts, 0, runs, seen),
        {
            x: by
            for x, by in beyond_noise(shifts).items()
            if x.name in (sides if x.what == "wins" else seen.characters)
        },
        _typical(same, seed),
        causes_of(*walked, list(seen.characters), difference),
    )


def _typical(ends: Sequence[End], seed: str) -> Typical:
    """Of the runs with the likeliest winner and then the likeliest states, the most middling."""

    def commonest(runs: Sequence[int], by: Callable[[End], object]) -> list[int]:
        usual = Counter(by(ends[run]) for run in runs).most_common(1)[0][0]
        return [run for run in runs if by(ends[run]) == usual]

    alike = commonest(range(len(ends)), lambda end: end.sides)
    alike = commonest(alike, lambda end: frozenset((x, y.status) for x, y in end.fates.items()))
    middle = {x: median(ends[run].fate(x).damage for run in alike) for x in ends[alike[0]].fates}
    turn = median(ends[run].turn for run in alike)

    def oddness(run: int) -> float:
        end = ends[run]
        return abs(end.turn - turn) + sum(abs(end.fate(x).damage - y) for x, y in middle.items())

    return Typical(seed_of(seed, min(alike, key=oddness)), len(alike) / len(ends))
