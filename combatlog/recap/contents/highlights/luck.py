"""How likely a roll was, and whether it was one to talk about."""

from functools import lru_cache
from typing import NamedTuple

from combatlog.dice.odds import at_least, at_most
from combatlog.dice.scoring import Result
from combatlog.story.narrator.beats import Beat
from combatlog.story.narrator.fortunes import GRAVE
from combatlog_events import outcomes as out
from combatlog_events.dice import DEFENCES, Asked

RARE = 1 / 20
_LARGEST_POOL = 50  # the exact odds of 200 dice with re-rolled tens take seconds


class Luck(NamedTuple):
    """The exact chances of a result."""

    or_better: float
    or_worse: float


class Stroke(NamedTuple):
    roll: out.Rolled
    chance: float
    is_good: bool
    what: str  # the key of its phrase
    other: str | None  # the other party to it


def luck_of(roll: out.Rolled) -> Luck | None:
    """None for a roll that is hidden, huge or a total, or whose result is impossible."""
    if not roll.pool or roll.difficulty is None or roll.successes is None:
        return None
    if roll.pool > _LARGEST_POOL:
        return None
    luck = _luck(
        Asked(roll.pool, roll.difficulty, roll.scoring), Result(roll.successes, roll.botch)
    )
    return luck if all(luck) else None


def stroke_of(roll: out.Rolled, beat: Beat) -> Stroke | None:
    """If it was rare, and something came of it."""
    good, bad = _gain(roll, beat), _loss(roll, beat)
    if not (good or bad) or not (luck := luck_of(roll)):
        return None
    other = next((x for x in (*beat.at, *beat.by) if x != roll.actor), None)
    if good and luck.or_better <= RARE:
        return Stroke(roll, luck.or_better, True, good, other)
    return Stroke(roll, luck.or_worse, False, bad, other) if bad and luck.or_worse <= RARE else None


def _gain(roll: out.Rolled, beat: Beat) -> str | None:
    theirs = [each for each in beat.news if beat.author_of(each) == roll.actor]
    if roll.purpose in ("hit", "damage") and any(x.fall or x.levels >= GRAVE for x in theirs):
        return "blow"
    if roll.purpose == "roll" and any(each.fall for each in theirs):
        return "power"
    is_up = not any(each.fall for each in beat.news if each.who == roll.actor)
    if roll.purpose == "soak" and is_up and (roll.successes or 0) >= GRAVE:
        soaks = (x for x in beat.outcomes if isinstance(x, out.Soaked) and x.who == roll.actor)
        return "soak" if any((x.incoming or 0) - x.left >= GRAVE for x in soaks) else None
    is_spared = any((x.target, x.result) == (roll.actor, "avoided") for x in beat.blows)
    was_well_aimed = any(x.purpose == "hit" and (x.successes or 0) >= 3 for x in beat.rolls)
    return "defence" if roll.purpose in DEFENCES and is_spared and was_well_aimed else None


def _loss(roll: out.Rolled, beat: Beat) -> str | None:
    own = [each for each in beat.news if each.who == roll.actor]
    if roll.purpose in ("soak", *DEFENCES) and any(x.fall and x.wounds for x in own):
        return "guard"
    gives_in = any(each.fall == "fled" or "frenzied" in each.gained for each in own)
    return "nerve" if gives_in and not roll.successes else None


@lru_cache(maxsize=4096)
def _luck(asked: Asked, result: Result) -> Luck:
    return Luck(float(at_least(asked, result)), float(at_most(asked, result)))
