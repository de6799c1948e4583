"""The one `set` line, if there is one, under which a finding would not have been a mistake."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from combatlog.dice.scoring import score
from combatlog.engine.core.counting import scoring_for
from combatlog.engine.turn.as_played import run
from combatlog.errors import CombatlogError
from combatlog.rules.keys import choices, declared, spelled, switched, values
from combatlog.rules.ruleset import Ruleset
from combatlog.rules.settings import Rules
from combatlog.rules.watching import watched
from combatlog_events.ids import turn_of
from combatlog_events.inputs import GearDefined, Options
from combatlog_events.outcomes import Finding, Rolled, TurnEnded
from combatlog_projections.record import Record
from combatlog_projections.state import State, turn_by_turn

Change = tuple[str, Any]

# Trying settings means playing turns again. This many lines keeps an audit to a few seconds.
_LINES_TO_REPLAY = 60_000
# These would fit a slip by chance more often than they would be the table's rule.
_NO_EXCUSE = ("dice.difficulty", "dice.untrained")


class Explainer:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._rules = Ruleset.of(record.opening).rules
        self._values = values(self._rules)
        self._rolls = {roll.id: roll for roll in record.rolls}
        self._switched: dict[Change, Rules] = {}
        self._found: dict[tuple[int, Change | None], set[tuple[str, str]] | None] = {}
        self._read: dict[int, set[str]] = {}
        self._miscounted: dict[Change, int] = {}
        self._budget = _LINES_TO_REPLAY

    def set_line(self, finding: Finding) -> str | None:
        roll = self._rolls.get(finding.roll or "")
        if finding.kind == "count" and roll and roll.dice and roll.difficulty:
            fitting = (change for change in self._countings if self._counts_as_called(roll, change))
            change = min(fitting, key=self._miscounts, default=None)
        elif finding.kind == "pool" and roll and _has_a_die_for_each_ten(roll):
            tens = "dice.specialty_tens" if self._options(roll).specialty else "dice.tens"
            change = tens, "reroll"
        else:
            change = next(self._other_rules(finding, roll), None)
        return None if change is None else f"set {change[0]} {spelled(change[1])}"

    @cached_property
    def _countings(self) -> list[Change]:
        """Every other way of counting the same faces, the narrowest first."""
        dice = (key for key in declared() if key.startswith("dice."))
        keys = ("damage.ones_cancel", "soak.ones_cancel", *dice)
        return [x for key in keys for x in self._alternatives(key, 0) if x[1] != "reroll"]

    def _counts_as_called(self, roll: Rolled, change: Change) -> bool:
        was, options = roll.scoring, self._options(roll)
        now = scoring_for(self._with(change), roll.purpose, options, was.automatic, was.penalty)
        return score(roll.dice or (), roll.difficulty, now) == (roll.successes, roll.botch)

    def _miscounts(self, change: Change) -> int:
        """How many of the fight's rolls a change would make into mistakes."""
        if change not in self._miscounted:
            faces = (roll for roll in self._record.rolls if roll.dice and roll.difficulty)
            self._miscounted[change] = sum(not self._counts_as_called(x, change) for x in faces)
        return self._miscounted[change]

    def _options(self, roll: Rolled) -> Options:
        line = self._record.lines.get(roll.action)
        return line.options if line and roll.purpose not in ("damage", "soak") else Options()

    def _other_rules(self, finding: Finding, roll: Rolled | None) -> Iterator[Change]:
        """Settings under which the turn has this finding no more, and no new one either."""
        before = self._findings(finding.turn, None)
        if before is None:
            return
        played, book = finding.played, finding.book
        others = before - {(finding.action, finding.kind)}
        gap = played - book if isinstance(played, int) and isinstance(book, int) else 0
        terms = (*roll.pool_terms, *roll.difficulty_terms) if roll else ()
        named = {book, *(term.rule for term in terms)}
        suspects = self._read[finding.turn].difference(_NO_EXCUSE)
        read = (key for key in declared() if key in suspects)
        for key in sorted(read, key=lambda key: (not choices(key), key not in named)):
            for change in self._alternatives(key, gap):
                after = self._findings(finding.turn, change)
                if after is not None and after <= others:
                    yield change

    def _alternatives(self, key: str, gap: int) -> list[Change]:
        value = self._values[key]
        if choices(key):
            return [(key, other) for other in choices(key) if other != value]
        if not isinstance(value, int):
            return []
        least = declared()[key].metadata["least"]
        return [
            (key, other) for other in sorted({value + gap, value - gap} - {value}) if other >= least
        ]

    def _with(self, change: Change) -> Rules:
        if change not in self._switched:
            self._switched[change] = switched(self._rules, *change)
        return self._switched[change]

    def _findings(self, turn: int, change: Change | None) -> set[tuple[str, str]] | None:
        if (turn, change) not in self._found:
            alone = self._turns[turn]
            self._budget -= len(alone.inputs)
            if change:
                rules = self._with(change)
            else:
                rules = watched(self._rules, self._read.setdefault(turn, set()))
            try:
                events = run(alone, auto=False, seed="", rules=rules) if self._budget > 0 else None
            except CombatlogError:  # such as a roll that nobody made
                events = None
            found = {(e.action, str(e.kind)) for e in events or () if isinstance(e, Finding)}
            self._found[turn, change] = None if events is None else found
        return self._found[turn, change]

    @cached_property
    def _turns(self) -> dict[int, Record]:
        """Each turn as a fight of its own, which starts where the turn before it ended."""
        record, turns = self._record, {}
        wanted = {finding.turn for finding in record.every(Finding)}
        lines: dict[int, list[Any]] = {turn: [] for turn in wanted}
        bindings: dict[int, list[Any]] = {turn: [] for turn in wanted}
        for line in record.inputs[1:]:
            lines.get(line.turn, []).append(line)
        for binding in record.bindings:
            bindings.get(turn_of(binding.roll), []).append(binding)
        states = {
            turn + 1: state for turn, state in turn_by_turn(record.outcomes) if turn + 1 in wanted
        }
        gear = record.every(GearDefined)
        for turn in wanted:
            start = states.get(turn, State()).plus(each for each in gear if each.turn < turn)
            ended = [TurnEnded(str(turn - 1))] if turn else []
            inputs = [record.opening, *lines[turn]]
            turns[turn] = Record(inputs, bindings[turn], [*ended], start=start)
        return turns


def _has_a_die_for_each_ten(roll: Rolled) -> bool:
    """Another tool lists the re-rolls of its exploding tens among the dice."""
    tens = (roll.dice or ()).count(10)
    return roll.source == "imported" and 0 < tens == (roll.pool or 0) - roll.book.pool
