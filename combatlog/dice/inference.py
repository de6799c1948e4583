"""Faces for a roll of which only the result was written down."""

from functools import lru_cache

from combatlog.dice.chance import Chance
from combatlog.dice.odds import NOTHING, added, chances, sides, tallies
from combatlog.dice.scoring import Result, Tally, settle
from combatlog_events.dice import Asked


def infer(asked: Asked, result: Result, chance: Chance, key: str) -> tuple[int, ...]:
    """One of the rolls that give `result`, each as likely as it is on fair dice.

    The rolls are counted and one is picked by its number, so a rare result takes no longer.
    """
    scoring = asked.scoring
    if asked.difficulty is None:
        return (min(max(result.successes - scoring.automatic + scoring.penalty, 1), 10),)
    ways = _ways_to_finish(asked, asked.difficulty, result)
    number = chance.below(f"{key} inferred", ways[0][NOTHING])
    dice, so_far = [], NOTHING
    for rest in ways[1:]:
        for die, weight, counted in _each_side(asked, asked.difficulty):
            after = added(so_far, counted, scoring)
            if number < weight * rest[after]:
                dice.append(die)
                so_far, number = after, number % rest[after]
                break
            number -= weight * rest[after]
    return tuple(dice)


def nearest_possible(asked: Asked, result: Result) -> Result:
    return min(chances(asked), key=lambda each: (abs(each.rank - result.rank), each.botch))


@lru_cache(maxsize=256)
def _each_side(asked: Asked, difficulty: int) -> list[tuple[int, int, Tally]]:
    groups = sides(difficulty, asked.scoring).items()
    return [(die, weight, counted) for counted, ways in groups for die, weight in ways.items()]


@lru_cache(maxsize=1024)
def _ways_to_finish(asked: Asked, difficulty: int, result: Result) -> list[dict[Tally, int]]:
    """For each number of dice rolled and their tally: the weight of going on to `result`."""
    scoring, wanted = asked.scoring, nearest_possible(asked, result)
    die = {counted: sum(ways.values()) for counted, ways in sides(difficulty, scoring).items()}
    *earlier, last = tallies(asked.pool, difficulty, scoring)
    ways = [{counted: int(settle(counted, scoring) == wanted) for counted in last}]
    for layer in reversed(earlier):
        rest = ways[-1]
        ways.append(
            {
                so_far: sum(n * rest[added(so_far, counted, scoring)] for counted, n in die.items())
                for so_far in layer
            }
        )
    return ways[::-1]
