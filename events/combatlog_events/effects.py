"""What lies over a sheet for a while."""

from functools import lru_cache
from typing import Literal

from attrs import frozen

# How long something holds that is not counted in turns.
Span = Literal["scene", "night", "days", "always"]
Does = Literal[
    "trait",
    "dice",
    "difficulty",
    "successes",
    "generations",
    "actions",
    "flag",  # `what` is one of those that conditions have
    "weapon",  # `what` is an attack that it gives
    "edge",  # attacks gain `what`, a harm or a quality
    "ward",  # only the blows that it touches do harm
    "soaks",  # the blows that it touches are soaked with Stamina
    "sees",  # `what` is somebody unseen
]
When = Literal["each turn", "ends", "runs out", "hits", "is hit", "attacked"]


@lru_cache(maxsize=4096)
def touches(on: tuple[str, ...], tags: frozenset[str]) -> bool:
    """Whether a roll or a blow is any of these: a trait, "soak", or "damage with claws"."""
    folded = {tag.casefold() for tag in tags}
    return not on or any(folded.issuperset(each.casefold().split(" with ")) for each in on)


@frozen(kw_only=True, cache_hash=True)
class Modifier:
    """One change to a character's traits, rolls or freedom."""

    does: Does
    what: str = ""
    amount: int = 0
    how: Literal["add", "times", "half", "set"] = "add"
    on: tuple[str, ...] = ()
    against: bool = False  # the rolls are other people's, against its bearer

    def touches(self, tags: frozenset[str]) -> bool:
        return touches(self.on, tags)


@frozen
class Trigger:
    """A phrase that waits for something to happen."""

    when: When
    then: str
    on: tuple[str, ...] = ()  # the attacks that set it off
