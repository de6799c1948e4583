"""Doing another's bidding, for a turn or two; or standing, but out of the fight."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from combatlog_projections.state import Combatant

SWAYS = frozenset({"commanded", "mesmerized", "entranced", "possessed"})


def is_swayed(who: "Combatant", everyone: Mapping[str, "Combatant"]) -> bool:
    return not SWAYS.isdisjoint(who.conditions) and any(True for _ in _ends(who, everyone))


def is_won_over(who: "Combatant", everyone: Mapping[str, "Combatant"]) -> bool:
    """By their own surrender, or swayed for longer than the fight can last."""
    if who.has_surrendered:
        return True
    return not SWAYS.isdisjoint(who.conditions) and None in _ends(who, everyone)


def _ends(who: "Combatant", everyone: Mapping[str, "Combatant"]) -> Iterator[int | None]:
    """The last turn of each sway. That of a friend, or of somebody far away, hinders nobody."""
    for name in SWAYS.intersection(who.conditions):
        effects = [each for each in who.effects if name in each.conditions]
        if not effects:
            yield who.conditions[name].until
        for effect in effects:
            master = everyone.get(effect.by) if effect.by else None
            if effect.by is None or (master and master.side != who.side):
                yield effect.until
