"""Running a fight as the table played it."""

from combatlog.dice.table import TableDice
from combatlog.engine.core.agenda import agendas
from combatlog.engine.core.fight import Fight
from combatlog.engine.turn.turns import admit_latecomers, play_turn
from combatlog.engine.turn.wound_only import WoundsAsWritten
from combatlog.rules.ruleset import Ruleset
from combatlog.rules.settings import Rules
from combatlog_events.base import Event
from combatlog_events.inputs import DiceGiven
from combatlog_projections.record import Record


def rolls_for_itself(record: Record) -> bool:
    """`dice auto`, which a script with no dice in it implies."""
    return record.opening.auto or not any(isinstance(line, DiceGiven) for line in record.inputs)


def resume(record: Record, *, auto: bool, seed: str | None, rules: Rules | None = None) -> Fight:
    """The fight as its closed turns left it."""
    opening = record.opening
    referee = WoundsAsWritten(
        TableDice(record, auto=auto, seed=opening.seed or seed),
        sheets_known=opening.imported_from is None,
        let_go=record.let_go,
    )
    return Fight(rules or Ruleset.of(opening).rules, referee, record.state.copy())


def play_on(fight: Fight, record: Record, *, close: bool = True) -> list[Event]:
    """Resolve the turns that `record` has no outcomes for. The last may be left open."""
    closed = record.closed
    turns = agendas(line for line in record.inputs if line.turn >= closed)
    for agenda in turns:
        if agenda.number == closed:
            admit_latecomers(fight, agenda)
        elif agenda.number > closed:
            play_turn(fight, agenda, close=close or agenda is not turns[-1])
    return fight.events or []


def run(record: Record, *, auto: bool, seed: str | None, rules: Rules | None = None) -> list[Event]:
    return play_on(resume(record, auto=auto, seed=seed, rules=rules), record)
