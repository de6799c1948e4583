"""What lies over a sheet for a while."""

from typing import Literal

from attrs import frozen

# How long something holds that is not counted in turns.
Span = Literal["scene", "night", "days", "always"]


@frozen(kw_only=True, cache_hash=True)
class Modifier:
    """One change to a character's traits or rolls."""

    does: Literal["trait", "dice", "difficulty", "successes"]
    what: str = ""  # the trait
    amount: int = 0
    how: Literal["add", "times", "set"] = "add"
    # The rolls that it touches, by any of these: a trait, "soak", or "damage with claws".
    on: tuple[str, ...] = ()
    against: bool = False  # they are other people's rolls against its bearer

    def touches(self, tags: frozenset[str]) -> bool:
        return not self.on or any(tags.issuperset(each.split(" with ")) for each in self.on)
