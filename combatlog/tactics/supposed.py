"""Dice that are never thrown: the tactician puts them to the engine to learn what would follow."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from combatlog.dice.call import Call, Emit
from combatlog.dice.odds import spread
from combatlog.dice.replayed import ReplayedDice
from combatlog.dice.scoring import Result
from combatlog_events.dice import Asked, Purpose


class SupposedDice(ReplayedDice):
    def __init__(self, successes: Callable[[Call], int]) -> None:
        super().__init__({}, "")
        self._successes = successes
        self.asked: dict[Purpose, Asked] = {}

    def roll(self, call: Call, id: str, cause: str, emit: Emit | None) -> Result:
        self.asked[call.purpose] = call.price.asked
        return Result(self._successes(call))


def with_luck(name: str, luck: float) -> SupposedDice:
    """Her rolls beat this share of all that could fall, and everybody else's are middling."""

    def successes(call: Call) -> int:
        return _quantile(spread(call.price.asked), luck if call.roller.name == name else 0.5)

    return SupposedDice(successes)


def _quantile(chances: Sequence[float], share: float) -> int:
    return sum(so_far < share for so_far in accumulate(chances))
