"""A roll's terms: gathered one by one, and then settled into its price."""

from collections.abc import Callable, Sequence

from attrs import Factory, define, frozen

from combatlog.dice.scoring import Result
from combatlog_events.dice import Asked, Purpose, Term
from combatlog_events.inputs import NO_OPTIONS, Options
from combatlog_projections.interning import interned

# The same few terms come up on every roll, and finding one is quicker than making one.
term = interned(Term)


@define
class Terms:
    purpose: Purpose
    pool: list[Term]
    difficulty: list[Term]  # empty where the face itself is the result
    bonus: list[Term] = Factory(list)
    options: Options = NO_OPTIONS  # of the declaration whose own roll this is

    def add_dice(self, label: str, value: int, rule: str = "") -> None:
        if value:
            self.pool.append(term(label, value, rule))

    def add_difficulty(self, label: str, value: int, rule: str = "") -> None:
        if value:
            self.difficulty.append(term(label, value, rule))

    def add_successes(self, label: str, value: int, rule: str = "") -> None:
        if value:
            self.bonus.append(term(label, value, rule))


@frozen(eq=False)
class Price:
    """What a roll comes to. Many rolls share one."""

    purpose: Purpose
    pool: tuple[Term, ...]
    difficulty: tuple[Term, ...]
    bonus: tuple[Term, ...]
    options: Options
    asked: Asked
    rerolls: bool
    score: Callable[[Sequence[int]], Result]

    def reopened(self) -> Terms:
        """Its terms again, for more to be added."""
        return Terms(self.purpose, [*self.pool], [*self.difficulty], [*self.bonus], self.options)


def total(terms: Sequence[Term]) -> int:
    value = 0
    for each in terms:
        value += each.value
    return value
