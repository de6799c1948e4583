"""A Discipline's power or a Gift. Its parts are phrases: see docs/reference/powers.md."""

from typing import Literal

from attrs import frozen

Time = Literal["action", "full turn", "reflexive", "passive"]


@frozen(kw_only=True, cache_hash=True)
class Power:
    # Who has it: those with the dots, those who pass the `innate` test, and those who list it.
    discipline: str = ""
    path: str = ""
    level: int = 0  # a Gift's is its rank
    innate: str = ""

    time: Time = "action"
    ready_in: str = ""  # turns
    once_a_turn: bool = False
    needs: tuple[str, ...] = ()
    cost: str = ""
    spending: int = 0  # what `spent` is, if the line does not say

    roll: str = ""
    difficulty: str = ""
    automatic: str = ""  # a test: against such targets there is no roll
    goal: str = ""  # successes add up from use to use, until there are this many

    stacks: bool = False  # a further use adds to the last, and so do its successes
    by_touch: bool = False  # it can be used on the other party to a clinch
    on_self: bool = False  # if nobody is named, its user is its target
    reaches: str = ""  # how many of those named
    spares: tuple[str, ...] = ()  # tests: it does nothing to a target who passes one
    resist: str = ""
    effects: tuple[str, ...] = ()
    escape: str = ""  # what its victim pays to end it

    ruling: str = ""  # what is left to the Storyteller
    estimated: tuple[str, ...] = ()  # the parts that no published source confirms
    aka: tuple[str, ...] = ()
    told: tuple[str, ...] = ()  # how the story has it used

    @property
    def is_anybodys(self) -> bool:
        """So is a villain's, if it was written with no Discipline."""
        return not (self.discipline or self.level or self.innate)
