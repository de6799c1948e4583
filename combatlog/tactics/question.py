"""One open part of a style, and how each answer to it has fared in a search."""

from collections.abc import Sequence
from math import ceil, sqrt
from random import Random
from statistics import fmean
from typing import Any

from attrs import frozen

ROUNDS = 4
ON_ONE_SEED = 6  # runs

# The standard errors by which the usual answer has to be beaten. It is little more than a guess at
# a weapon or a power, and seldom wrong about the rest.
_DOUBT = {"way": 0.25, "boon": 0.5, "rhythm": 0.75, "prey": 0}
_USUAL_DOUBT = 1.5
# And by which a power has to beat the best weapon. Powers are slow, so they shine in the first
# rounds, when the enemy is still trying ways that give them time.
_DOUBT_OF_A_LEAD = 1.0
_OUT_OF_THE_RACE = 2.5  # standard errors behind

Group = tuple[str, ...]  # those who share a style


@frozen
class Question:
    side: str
    groups: Sequence[Group]
    part: str  # a field of `Style`
    answers: Sequence[Any]  # the usual one first
    among: int = 1  # groups on the side, of whose fortunes this is only a part


class Race:
    """Among the answers to a question."""

    def __init__(self, question: Question) -> None:
        self.question = question
        # Of those that are still in it: how each run went, beside the others on its seed.
        self._margins: dict[int, list[float]] = {x: [] for x in range(len(question.answers))}
        self._names = [f"{question.groups[0][0]} {question.part} {x}" for x in question.answers]

    @property
    def leader(self) -> int:
        worth = self._worth()
        return max(worth, key=worth.__getitem__)

    def deal(self, seed: str) -> list[int]:
        """An answer for each run on a seed.

        Each answer draws its own lots. So one more on a sheet leaves most runs as they were, and
        if it is of no use the search mostly ends as it would have without it.
        """
        lots = {place: _lots(f"{seed} {self._names[place]}") for place in self._margins}
        return [min(lots, key=lambda place: lots[place][run]) for run in range(ON_ONE_SEED)]

    def note(self, hand: Sequence[int], scores: Sequence[float]) -> None:
        usual = fmean(scores)
        for place, score in zip(hand, scores, strict=True):
            self._margins[place].append(score - usual)

    def halve(self, rounds_left: int) -> None:
        """Fast enough to leave one at the end. Those far behind go at once."""
        worth, most = self._worth(), ceil(len(self._names) ** (rounds_left / ROUNDS))
        if not rounds_left and self.question.part == "way":
            for place in (x for x in worth if self.question.answers[x].lead):
                worth[place] -= _DOUBT_OF_A_LEAD * self._standard_error()
        least = max(worth.values()) - _OUT_OF_THE_RACE * self._standard_error()
        kept = sorted((x for x in worth if worth[x] >= least), key=lambda x: -worth[x])[:most]
        self._margins = {place: self._margins[place] for place in sorted(kept)}

    def _worth(self) -> dict[int, float]:
        worth = {place: fmean(margins or [0]) for place, margins in self._margins.items()}
        if 0 in worth:
            doubt = _DOUBT.get(self.question.part, _USUAL_DOUBT) * sqrt(self.question.among)
            worth[0] += doubt * self._standard_error()
        return worth

    def _standard_error(self) -> float:
        """Of the difference between two answers."""
        margins = [x for each in self._margins.values() for x in each] or [0]
        return sqrt(fmean([x * x for x in margins]) * 2 * len(self._margins) / len(margins))


def _lots(seed: str) -> list[float]:
    """One of them is always low, so that every answer gets its share of the runs."""
    chance = Random(seed)
    return [place + chance.random() for place in chance.sample(range(ON_ONE_SEED), ON_ONE_SEED)]
