"""The gear catalogue, and the table by which armour is designed."""

from collections.abc import Mapping
from typing import TypeVar

from combatlog.errors import CombatlogError
from combatlog_events.gear import Armour, Weapon

Gear = TypeVar("Gear", Weapon, Armour)

MOST_POINTS = 10
HIGHEST_RATING = 6


def by_every_name(catalogue: Mapping[str, Gear]) -> dict[str, str]:
    """Each name that gear goes by, with the catalogue's row for it."""
    return {alias: name for name, gear in catalogue.items() for alias in gear.aka} | {
        name: name for name in catalogue
    }


def design_penalty(bashing: int, lethal: int, ballistic: int) -> int:
    """The Dexterity penalty: by points in all or by the highest rating, whichever is worse."""
    points, highest = bashing + lethal + ballistic, max(bashing, lethal, ballistic)
    if points > MOST_POINTS or highest > HIGHEST_RATING:
        raise CombatlogError(
            f"the design table stops at {MOST_POINTS} points in all and {HIGHEST_RATING} in one "
            "rating: heavier armour needs a `penalty N` of its own"
        )
    return max((points - 1) // 2, highest - 2, 0)
