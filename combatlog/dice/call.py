"""A roll that the rules call for, and where its dice come from."""

from collections.abc import Callable, Sequence

from attrs import define

from combatlog.dice.scoring import Result
from combatlog.dice.tape import Cast
from combatlog.dice.terms import Price
from combatlog_events.base import Event
from combatlog_events.dice import Asked, Purpose
from combatlog_events.inputs import Declared, DiceGiven, Line
from combatlog_events.outcomes import Deviation, Rolled
from combatlog_events.sheet import Sheet

Emit = Callable[[Event], None]

_ACTORS_OWN = frozenset({"hit", "location", "damage", "heal", "roll"})


@define
class Call:
    line: Line
    roller: Sheet
    price: Price
    shot: int = 1
    declared: Line | None = None  # the declaration whose own roll this is
    under: Line | None = None  # a defence, under which the dice may be written instead
    forbidden: bool = False  # the book gives no pool for it, so the table's cannot be wrong

    @property
    def purpose(self) -> Purpose:
        return self.price.purpose

    @property
    def id(self) -> str:
        return roll_id(self.line, self.price.purpose, self.roller, self.shot)

    def rolled(self, cause: str, id: str, asked: Asked, cast: Cast, result: Result) -> Rolled:
        """The event for this roll, made by the book."""
        price = self.price
        return Rolled(
            cause,
            id,
            self.roller.name,
            price.purpose,
            asked.pool,
            asked.difficulty,
            cast.dice,
            result.successes,
            result.botch,
            cast.source,
            cast.filled,
            asked.scoring,
            price.pool,
            price.difficulty,
            price.bonus,
        )


def usual_roller(line: Line, purpose: Purpose, shot: int = 1) -> str:
    if purpose in _ACTORS_OWN or not line.targets:
        return line.actor
    return line.targets[(shot - 1) % len(line.targets)]


def needs_name(line: Line, purpose: Purpose, roller: str) -> bool:
    """Whether a dice line has to say whose dice they are."""
    thrown = isinstance(line, Declared) and line.verb == "throws"
    several = len(line.targets) > 1 or thrown or purpose in ("courage", "initiative", "resist")
    return roller != usual_roller(line, purpose) or (several and purpose not in _ACTORS_OWN)


def roll_id(line: Line, purpose: Purpose, roller: Sheet, shot: int = 1) -> str:
    """It depends on the declarations alone, so that it is the same under any rules."""
    id = f"{line.id}.{purpose}" if shot == 1 else f"{line.id}.{purpose}.{shot}"
    return id if roller.name == usual_roller(line, purpose, shot) else f"{id}.{roller.slug}"


class Dice:
    """Where a fight's dice come from, and how far the table's word counts: see `Referee`.

    Unless they say otherwise, nobody wrote any down, and all goes by the book.
    """

    __hash__ = None  # type: ignore[assignment]  # they change, so they are no key

    def roll(self, call: Call, id: str, cause: str, emit: Emit | None) -> Result:
        """With no `emit`, only the result is wanted."""
        raise NotImplementedError

    def written(self, call: Call) -> bool:
        return False

    def insists(self, call: Call) -> bool:
        return False

    def allows(self, line: str, deviation: Deviation) -> bool:
        return False

    def begin_turn(self, given: Sequence[DiceGiven]) -> None: ...

    def use(self, given: DiceGiven) -> None: ...

    def end_turn(self, lines: dict[str, Line], sheets: dict[str, Sheet], emit: Emit) -> None: ...
