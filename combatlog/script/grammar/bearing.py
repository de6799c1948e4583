"""What the lines so far have shown of a character. The reader rolls no dice, so it is no more."""

from collections.abc import Callable, Iterator
from typing import Self

from attrs import evolve, frozen

from combatlog.engine.character.flames import ON_FIRE
from combatlog_events.gear import Weapon
from combatlog_events.inputs import Declared

ENDED_BY = {"releases": "held", "unstakes": "staked", "douses": ON_FIRE}


@frozen
class Bearing:
    last: Declared | None = None  # what `again` means
    used: tuple[str, ...] = ()  # weapons and manoeuvres, the latest last
    powers: tuple[str, ...] = ()  # likewise
    in_hand: str | None = None
    drawn: frozenset[str] = frozenset()  # taken up in the fight, and so theirs to keep
    loads: tuple[tuple[str, str], ...] = ()  # each gun and its rounds, the latest last
    has_claws: bool = False
    has_struggled: bool = False  # since they were last held, and so may be free
    grabbed_by: frozenset[str] = frozenset()
    may_be: frozenset[str] = frozenset()  # the conditions that they could well have by now

    def naming(self, line: Declared, is_held: Callable[[str], bool]) -> Self:
        """After a line of their own."""
        used = (*(name for name in self.used if name not in line.gear), *line.gear)
        if weapon := next(filter(is_held, line.gear), None):
            drawn = self.drawn | {weapon} if line.verb in ("draws", "picks") else self.drawn
            may_be = self.may_be - {"disarmed"}
            loads = (*self.loads, (weapon, line.options.load)) if line.options.load else self.loads
            return evolve(
                self, last=line, used=used, in_hand=weapon, drawn=drawn, loads=loads, may_be=may_be
            )
        return evolve(self, last=line, used=used)


def left_by(line: Declared, weapon: Weapon | None) -> Iterator[str]:
    """The conditions that it may give its target."""
    qualities = weapon.qualities if weapon else ()
    if line.verb == "uses" or "holds" in qualities:
        yield "held"
    if "disarms" in qualities:
        yield "disarmed"
    if line.options.place == "heart":
        yield "staked"
    if weapon and weapon.ignites:
        yield ON_FIRE
