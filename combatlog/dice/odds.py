"""The exact chance of each result, counted in whole numbers."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from combatlog.dice.scoring import Result, Tally, score, settle, tally, wants_reroll
from combatlog_events.dice import Asked, Scoring

# A ten is followed this many times. What lies beyond has a chance of one in a hundred billion.
REROLL_DEPTH = 10

NOTHING: Tally = (0, 0, 0)

_NEGLIGIBLE = 1e-5


@lru_cache(maxsize=256)
def sides(difficulty: int, scoring: Scoring) -> dict[Tally, dict[int, int]]:
    """Everything that one die can come to, with its weight, grouped by what it counts for."""
    depth = REROLL_DEPTH if wants_reroll(10, difficulty, scoring) else 0
    found: dict[Tally, dict[int, int]] = {}
    for tens in range(depth + 1):
        again = tens < depth and wants_reroll(10 * tens + 10, difficulty, scoring)
        for die in range(10 * tens + 1, 10 * tens + (10 if again else 11)):
            found.setdefault(tally([die], difficulty, scoring), {})[die] = 10 ** (depth - tens)
        if not again:
            break
    return found


def added(one: Tally, other: Tally, scoring: Scoring) -> Tally:
    """The sum of two tallies, with as little kept as scoring will need."""
    hits, ones, tens = one[0] + other[0], one[1] + other[1], one[2] + other[2]
    if scoring.tens_cancel_ones or (scoring.one_cancels_double and scoring.tens == "double"):
        return hits, ones, tens
    if not scoring.ones_cancel:
        return hits, 0 if hits else min(ones, 1), 0
    cancelled = max(min(hits - 1, ones), 0)  # one success stays, as it rules out a botch
    return hits - cancelled, ones - cancelled, 0


@lru_cache(maxsize=256)
def tallies(pool: int, difficulty: int, scoring: Scoring) -> list[Counter[Tally]]:
    """The weight of each tally after no dice, after one, and so on up to `pool`."""
    die = {counted: sum(ways.values()) for counted, ways in sides(difficulty, scoring).items()}
    layers = [Counter({NOTHING: 1})]
    for _ in range(pool):
        layer: Counter[Tally] = Counter()
        for so_far, weight in layers[-1].items():
            for counted, ways in die.items():
                layer[added(so_far, counted, scoring)] += weight * ways
        layers.append(layer)
    return layers


@lru_cache(maxsize=4096)
def chances(asked: Asked) -> dict[Result, Fraction]:
    weights: Counter[Result] = Counter()
    if asked.difficulty is None:
        weights.update(score([face], None, asked.scoring) for face in range(1, 11))
    else:
        for counted, weight in tallies(asked.pool, asked.difficulty, asked.scoring)[-1].items():
            weights[settle(counted, asked.scoring)] += weight
    return {result: Fraction(weight, weights.total()) for result, weight in weights.items()}


def at_least(asked: Asked, result: Result) -> Fraction:
    return sum((p for each, p in chances(asked).items() if each.rank >= result.rank), Fraction())


def at_most(asked: Asked, result: Result) -> Fraction:
    return sum((p for each, p in chances(asked).items() if each.rank <= result.rank), Fraction())


def expected_successes(asked: Asked) -> float:
    return float(sum(result.successes * p for result, p in chances(asked).items()))
