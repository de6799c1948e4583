"""One side's chance of winning, as each turn of a real fight left it."""

from itertools import pairwise
from math import ceil

from attrs import frozen

from combatlog.progress_bar import Progress
from combatlog.replay.answers.contest import point_of_view
from combatlog.replay.answers.forecast import Setup, outlooks
from combatlog.replay.rerun.premise import premise
from combatlog.replay.sampling import budgets
from combatlog.replay.sampling.odds import Estimate
from combatlog.rules.ruleset import Ruleset
from combatlog.story.players import View
from combatlog.tactics.playing import without_sides
from combatlog_projections.record import Record

_MOST_TURNS = 12  # of a longer fight, every second or third is taken


@frozen
class Swing:
    since: int
    turn: int
    before: float
    after: float


@frozen
class WinChances:
    side: str
    runs: int
    chances: dict[int, Estimate]  # by the turn just ended

    @property
    def largest_swing(self) -> Swing | None:
        """Unless even that is within the noise."""
        steps = [
            Swing(since, turn, before.value, after.value)
            for (since, before), (turn, after) in pairwise(self.chances.items())
            if not after.low <= before.value <= after.high
        ]
        return max(steps, key=lambda each: abs(each.after - each.before), default=None)


def win_chances(record: Record, view: View, progress: Progress) -> WinChances | None:
    """None unless it is known who fights whom."""
    last, opening = record.turns, record.opening
    if record.closed < 0:
        return None
    taken = dict.fromkeys([*range(0, last, ceil(last / _MOST_TURNS) or 1), last])
    known = {turn: premise(record.through(turn), view) for turn in taken}
    turns = [turn for turn in taken if known[turn].state.has_two_sides]
    if not turns or without_sides(known[last].state):
        return None
    seen = view(record)
    side, seed = point_of_view(record.state, seen=seen.state), seen.opening.seed or opening.name
    rules, searches = Ruleset.of(opening), budgets.FOR_A_TURN
    setups = [Setup(known[turn], rules, turn, seed, side, searches, opening.name) for turn in turns]
    found = outlooks(setups, budgets.TURN_BY_TURN.times(1, among=len(turns)), 1, progress)
    return WinChances(side, found[0].odds.runs, {x.setup.turn: x.odds.wins(side) for x in found})
