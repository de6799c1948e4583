"""Dice that are never thrown: the tactician puts them to the engine to learn what would follow."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate

from combatlog.dice.call import Call, Dice, Emit
from combatlog.dice.odds import spread
from combatlog.dice.scoring import Result
from combatlog.engine.core.declarations import Action
from combatlog_events.dice import Asked, Purpose


class SupposedDice(Dice):
    def __init__(self, successes: Callable[[Call], int]) -> None:
        self._successes = successes
        self.asked: dict[Purpose, Asked] = {}

    def roll(self, call: Call, id: str, cause: str, emit: Emit | None) -> Result:
        self.asked[call.purpose] = call.price.asked
        return Result(self._successes(call))


def with_successes(action: Action, successes: int) -> SupposedDice:
    """The action's own roll has so many, and every other is middling."""

    def result(call: Call) -> int:
        own = call.declared is not None and call.declared.id == action.id
        return successes if own else _quantile(spread(call.price.asked), 0.5)

    return SupposedDice(result)


@lru_cache(maxsize=1024)
def likely(asked: Asked) -> tuple[int, ...]:
    """A few results that stand for all, each as likely as the next, the worst first."""
    return tuple(_quantile(spread(asked), luck) for luck in (0.1, 0.3, 0.5, 0.7, 0.9))


def _quantile(chances: Sequence[float], share: float) -> int:
    return sum(so_far < share for so_far in accumulate(chances))
