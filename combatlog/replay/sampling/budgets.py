"""How much sampling each answer gets. It is counted in rolls, and so is the same on any machine."""

from collections.abc import Callable, Sequence
from typing import Protocol, Self, TypeVar

from attrs import evolve, frozen

FEWEST_RUNS = 10  # fewer tell nothing
_A_NIGHT = 4  # fights


class Rolling(Protocol):
    @property
    def rolls(self) -> int: ...


Run = TypeVar("Run", bound=Rolling)


@frozen
class Budget:
    rolls: int
    most: int  # runs
    fewest: int = 0  # runs, which are made whatever they cost

    @classmethod
    def of_runs(cls, runs: int) -> Self:
        return cls(0, runs, runs)

    def times(self, many: int, *, among: int = 1) -> Self:
        return evolve(self, rolls=self.rolls * many // among)

    def spend(
        self,
        course: Callable[[Sequence[int]], list[Run]],
        advance: Callable[[int], None] = lambda done: None,
    ) -> list[Run]:
        """The first runs that it pays for. `advance` is told of `most` in all."""
        runs, left = list[Run](), self.rolls
        while len(runs) < self.most and (left > 0 or len(runs) < self.fewest):
            # Once a few have shown what a run takes, ask for as many as should fit.
            fitting = left // max(x.rolls or 1 for x in runs) if left > 0 and len(runs) > 2 else 0
            for run in course(range(len(runs), min(len(runs) + max(fitting, 1), self.most))):
                if left > 0 or len(runs) < self.fewest:
                    runs.append(run)
                    left -= run.rolls
                    advance(1)
        advance(self.most - len(runs))
        return runs

    def affords(self, course: Callable[[Sequence[int]], list[Run]]) -> int:
        """The runs that it will pay for, in a round number."""
        trial = Budget(self.rolls // 10, FEWEST_RUNS).spend(course)
        runs = self.rolls * len(trial) // max(sum(run.rolls for run in trial), 1)
        return min(max(runs - runs % (100 if runs > 200 else 10), self.fewest), self.most)


@frozen
class Searches:
    """For the styles of those whom the record does not show fighting."""

    many: int
    each: int  # rolls, for each group that shares a style
    most: int  # rolls, in one search

    def rolls_for(self, groups: int) -> int:
        return min(self.each * max(groups, 2), self.most)

    def among(self, fights: int) -> Self:
        """A long chain has no more in all than a night would."""
        share = min(_A_NIGHT / fights, 1)
        return evolve(self, each=int(self.each * share), most=int(self.most * share))


FOR_A_FORECAST = Searches(4, 2_750, 24_000)
FOR_A_ROW = Searches(2, 2_750, 12_000)  # of `--vary`
FOR_A_REPLAY = Searches(2, 2_500, 8_000)
FOR_A_TURN = Searches(1, 2_000, 6_000)  # of the odds turn by turn, or at the table

# These are for each ruleset, so that its odds are the same whichever others are asked for.
VERDICT = Budget(6_000, 200)  # once with the dice on record, and again with any
NIGHT = Budget(16_000, 200, FEWEST_RUNS)
CAUSES = Budget(11_000, 400)
FURTHER_LOOKS = (2, 3)  # of as much again each, where the first finds no cause
MOST_WALKS = 5000  # from one set of rules to the other, for `--why`
SCOUTS, SCOUTS_FOR_WHY = 4, 40  # runs that find out which settings a fight reads

FORECAST = Budget(5_800, 1000, FEWEST_RUNS)  # for each character
A_CROWD = 7  # characters: any more add nothing to it
TURN_BY_TURN = Budget(50_000, 300, FEWEST_RUNS)  # among all the turns

# What else is reckoned as so many rolls, roughly.
SETTING_UP = 20  # a fight of a chain
PLAYING_ON = 12  # for each character
A_LINE = 3  # at the least: a fight of many powers and few dice is no quicker for that
