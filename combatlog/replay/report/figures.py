"""Chances and their differences, in words."""

from math import ceil, floor

from combatlog.replay.sampling.odds import Estimate
from combatlog.words import percent
from combatlog_projections.state import State


def chance_words(chance: Estimate) -> str:
    # Rounded outward, so that an interval never looks surer than it is.
    return f"{percent(chance.value)} ({floor(chance.low * 100)}–{ceil(chance.high * 100)})"


def shift_words(shift: Estimate | None) -> str:
    """A difference between two chances, in percentage points."""
    if shift is None:
        return ""
    return f"{points(shift.value)} ({floor(shift.low * 100):+} to {ceil(shift.high * 100):+})"


def points(shift: float) -> str:
    whole = round(shift * 100)
    return f"{whole:+} point{'s' * (abs(whole) != 1)}"


def side_words(side: str, state: State) -> str:
    """`the coterie`; but `Allen`, and `the Sabbat` only if it was written so."""
    bare = side in state.characters or not side.islower() or side.startswith("the ")
    return side if bare or len(side) < 3 else f"the {side}"


def rough(chance: float) -> str:
    """In whole points, as a few hundred runs can tell no finer."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def rough_range(chance: Estimate) -> str:
    """What never varied is given no range."""
    if chance.value in (0, 1):
        return rough(chance.value)
    return f"{rough(chance.value)} ({floor(chance.low * 100)}–{ceil(chance.high * 100)})"


def probably(chance: float) -> str | None:
    """How surely it is so; or nothing, if it is not likely."""
    if chance < 0.6:
        return None
    return "almost surely" if chance >= 0.95 else "probably"
