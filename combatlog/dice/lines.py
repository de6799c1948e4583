"""Matching a turn's dice lines to the rolls that they are for."""

from collections.abc import Iterator, Sequence
from itertools import count

from combatlog.dice.call import Call, roll_id, usual_roller
from combatlog.errors import CombatlogError
from combatlog_events.dice import DEFENCES, Asked, Purpose, Reading
from combatlog_events.ids import roll_key
from combatlog_events.inputs import DiceGiven, Line
from combatlog_events.sheet import Sheet


class DiceError(CombatlogError):
    """The script's dice cannot be read as they stand. `line` is the script's line to blame."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


class DiceLines:
    """The lines of one turn that are not bound to a roll yet."""

    def __init__(self, waiting: Sequence[DiceGiven]) -> None:
        self._waiting: dict[tuple[str, Purpose], tuple[DiceGiven, ...]] = {}
        self._unnamed: dict[tuple[str, Purpose], tuple[DiceGiven, str]] = {}
        self.add(waiting)

    def add(self, waiting: Sequence[DiceGiven]) -> None:
        for given in waiting:
            if given.spends is None:
                queue = _queue(given.action, given.purpose)
                self._waiting[queue] = (*self._waiting.get(queue, ()), given)

    def fork(self) -> "DiceLines":
        other = DiceLines(())
        other._waiting, other._unnamed = dict(self._waiting), dict(self._unnamed)
        return other

    def next_for(self, call: Call) -> DiceGiven | None:
        for queue in _queues(call):
            lines = self._waiting.get(queue, ())
            for roller in (call.roller.name, None):
                if found := next((line for line in lines if line.roller == roller), None):
                    return found
        return None

    def take(self, call: Call) -> DiceGiven | None:
        given, name = self.next_for(call), call.roller.name
        if given is None or given.roller is None:
            self._refuse_ambiguity(call)
        if given:
            queue = _queue(given.action, given.purpose)
            self._waiting[queue] = tuple(x for x in self._waiting[queue] if x is not given)
            if given.roller is None:
                self._unnamed[queue] = given, name
        return given

    def _refuse_ambiguity(self, call: Call) -> None:
        if call.under and self._waiting.get(_queue(call.under.id, call.purpose)):
            return
        earlier, other = self._unnamed.get(_queue(call.line.id, call.purpose), (None, ""))
        if earlier and other != call.roller.name:
            raise DiceError(
                earlier.line,
                f"both {other} and {call.roller.name} roll {call.purpose} here, so this line is "
                f"ambiguous: say whose dice they are, as in `{earlier.purpose} {other}: …`",
            )


def refuse_lone_number(reading: Reading, asked: Asked, line: int) -> None:
    if (number := reading.lone) is not None and asked.pool > 1:
        raise DiceError(
            line,
            f"a lone {number} for a pool of {asked.pool} dice could be a face or a result: "
            f"write `[{number}]` for one die, or `{number} successes`",
        )


def likely_keys(
    given: DiceGiven, line: Line, sheets: dict[str, Sheet]
) -> Iterator[tuple[str, str]]:
    """For dice that no roll called for: the keys that they could have had, and the roller."""
    for shot in count(1):
        usual = usual_roller(line, given.purpose, shot)
        roller = given.roller or usual
        someone_elses = usual != roller and usual != line.actor and roller in line.targets
        if not someone_elses:
            yield roll_key(roll_id(line, given.purpose, sheets[roller], shot)), roller


def _queue(action: str, purpose: Purpose) -> tuple[str, Purpose]:
    return action, "dodge" if purpose in DEFENCES else purpose


def _queues(call: Call) -> Iterator[tuple[str, Purpose]]:
    if call.under:
        yield _queue(call.under.id, call.purpose)
    yield _queue(call.line.id, call.purpose)
