"""The engine's dice for a rehearsal: what the tool reported, and nothing else."""

from collections.abc import Sequence

from combatlog.dice.call import Call, Dice, Emit
from combatlog.dice.scoring import Result
from combatlog.dice.terms import Price
from combatlog_events.dice import Purpose
from combatlog_events.inputs import DiceGiven
from combatlog_events.outcomes import Deviation


class LoggedDice(Dice):
    """It notes what the rules ask for, by the line and the roll's name."""

    def __init__(self) -> None:
        self.asked: dict[tuple[str, Purpose], Price] = {}
        self.missing: dict[str, set[Purpose]] = {}
        self._given: dict[tuple[str, Purpose], DiceGiven] = {}

    def begin_turn(self, given: Sequence[DiceGiven]) -> None:
        self._given = {(line.action, line.purpose): line for line in given}

    def roll(self, call: Call, id: str, cause: str, emit: Emit | None) -> Result:
        given = self._line_for(call)
        if given is None:
            self.missing.setdefault(call.line.id, set()).add(call.purpose)
            return Result(0)
        self.asked[call.line.id, call.purpose] = call.price
        return Result(given.reading.result or 0, given.reading.botch)

    def written(self, call: Call) -> bool:
        return self._line_for(call) is not None

    def insists(self, call: Call) -> bool:
        return self.written(call)

    def allows(self, line: str, deviation: Deviation) -> bool:
        return True

    def _line_for(self, call: Call) -> DiceGiven | None:
        return self._given.get((call.line.id, call.purpose))
