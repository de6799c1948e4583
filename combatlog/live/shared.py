"""A fight in play that several people enter at once, and so not always in the script's order."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from attrs import evolve

from combatlog.dice.lines import DiceError
from combatlog.dice.table import RollOwed
from combatlog.engine.core.agenda import Arrival, agenda_for
from combatlog.engine.core.fight import Fight
from combatlog.engine.turn.as_played import play_on
from combatlog.engine.turn.turns import begin_turn, resolve
from combatlog.engine.turn.upkeep import admit
from combatlog.errors import CombatlogError
from combatlog.live.game import Game
from combatlog.live.open_turn import OpenTurn, at_the_table, dice_of, run_open_turn
from combatlog_events.base import Event, Input, Outcome
from combatlog_events.ids import declaration_of, roll_key, turn_of
from combatlog_events.inputs import (
    CharacterJoined,
    DaysPassed,
    DiceBound,
    DiceDrawn,
    DiceGiven,
    Go,
    Line,
)
from combatlog_events.keeping import Retracted
from combatlog_events.outcomes import Entered, Rolled, TurnBegan
from combatlog_projections.record import Record

THE_STORYTELLER = "the Storyteller"


class RollCall(NamedTuple):
    owed: list[RollOwed]
    early: list[Rolled]  # given out of turn, and waiting for the others


class SharedGame(Game):
    """Use it within a transaction: a step that is refused may have been partly written."""

    _ending: OpenTurn | None = None  # if `close` stopped at a roll

    def close(self, *, draw: bool) -> None:
        super().close(draw=draw)
        self._ending = self.progress if draw and self.progress.owed else None

    def add(self, events: Sequence[Event]) -> None:
        """Store events that have no bearing on play."""
        self._write(events)

    @property
    def rest(self) -> Record:
        """The inputs from the last closed turn on, and everyone as that turn left them."""
        return self._rest

    def roll_call(self) -> RollCall:
        """Every roll that can be made now. Nobody's initiative depends on anybody else's."""
        owed = self.progress.owed
        if owed is None or owed.call.purpose != "initiative":
            return RollCall([owed] if owed else [], [])
        unanswered, events = self._canvass()
        stored = {each.roll for each in self._rest.bindings}
        told = {each.id for each in self.progress.outcomes if isinstance(each, Rolled)}
        rolls = (x for x in events if isinstance(x, Rolled) and x.purpose == "initiative")
        return RollCall(unanswered, [x for x in rolls if x.id not in told and x.id in stored])

    def give(self, owed: RollOwed, dice: str) -> None:
        """`answer`, for any roll of the roll call."""
        first, key = self.progress.owed, roll_key(owed.id)
        is_ending = self.progress is self._ending
        if is_ending and not dice.strip():
            self._advance([DiceDrawn(key, ())])
        elif dice.strip() or (first and first.id == owed.id):
            self.progress = evolve(self.progress, owed=owed)
            self.answer(dice)
        else:
            _, events = self._canvass(draw=owed.id)
            self._advance([x for x in events if isinstance(x, DiceDrawn) and x.roll == key])
        if is_ending:
            self.close(draw=True)

    def unclosed(self) -> Record:
        """The open turn so far, with everybody in it from the moment that they are typed."""
        rest, closed = self._rest, self._rest.closed
        outcomes = [x for x in (self.downtime() or self.progress).outcomes if x.turn > closed]
        outcomes = outcomes or [TurnBegan(str(closed + 1))] * rest.is_open
        here = {*rest.state.characters, *(x.sheet.name for x in outcomes if type(x) is Entered)}
        if due := [x for x in rest.every(CharacterJoined) if x.sheet.name not in here]:
            fight = at_the_table(rest, auto=False)
            for joined in due:
                admit(fight, evolve(joined, turn=outcomes[-1].turn))
            outcomes += [each for each in fight.events or () if isinstance(each, Outcome)]
        lines = [rest.opening, *(line for line in rest.inputs[1:] if line.turn > closed)]
        return Record(lines, [], outcomes, start=rest.state)

    def downtime(self) -> OpenTurn | None:
        """Before the first turn: what the lines come to, as far as the first that needs dice.

        Nobody is racing anybody then, so there is no reason to wait for `go` to see it.
        Nothing is stored.
        """
        rest = self._rest
        if rest.closed >= 0 or rest.last_turn or self.progress.owed:
            return None
        lines = rest.inputs
        while _awaits_go(lines):
            try:
                ahead = run_open_turn(evolve(rest, typed=[*lines, Go()]), auto=False, close=False)
            except DiceError:
                return None
            if not ahead.owed:
                return ahead
            id = declaration_of(ahead.owed.id)
            places = (at for at, x in enumerate(lines) if isinstance(x, Line) and x.id == id)
            lines = lines[: next(places, 0)]
        return None

    def in_hand(self) -> Fight:
        """A copy of the fight as far as it is resolved, to ask questions of."""
        rest, fight = self._rest, at_the_table(self._rest, auto=False)
        lines = [line for line in rest.inputs if line.turn == rest.closed + 1]
        agenda = agenda_for(rest.closed + 1, lines)
        fight = begin_turn(fight, agenda)
        with suppress(RollOwed):
            for stretch in agenda.stretches[:-1]:
                resolve(fight, stretch)
        for line in lines:
            if isinstance(line, Arrival):
                admit(fight, line)
        return fight

    def withdraw(self, number: int) -> None:
        """Take back the line with this number, whatever has been entered since."""
        typed = self.record.typed
        first = next(place for place, line in enumerate(typed) if line.line == number)
        later = [line for line in typed[first:] if line.line != number]
        with self._lifted(typed[first:], later):
            pass

    @contextmanager
    def before(self, mark: Input) -> Iterator[None]:
        """What is entered meanwhile goes above `mark`. It may change no roll that was made."""
        typed, made = self.record.typed, self._results()
        first = next(at for at, x in enumerate(typed) if (x, x.line) == (mark, mark.line))
        with self._lifted(typed[first:], typed[first:]):
            yield
        if not made <= self._results():
            raise CombatlogError("it is too late for that: it would change a roll that was made")

    @contextmanager
    def between_turns(self) -> Iterator[None]:
        """Meanwhile there is no open turn. Afterwards it is worked out again, from its own dice."""
        closed = self._rest.closed
        lines = [line for line in self.record.typed if line.turn > closed]
        with self._lifted(lines, lines):
            yield

    @contextmanager
    def _lifted(self, last: Sequence[Input], restored: Sequence[Input]) -> Iterator[None]:
        given, closed = {x.id for x in restored if isinstance(x, DiceGiven)}, self._rest.closed
        bindings = [
            each
            for each in self._rest.bindings
            if turn_of(each.roll) > closed and (type(each) is not DiceBound or each.given in given)
        ]
        number = self._line
        if last:
            self._write([Retracted(len(last))])
            self.reload()
        self._line = number
        yield
        self.reload()
        if restored:
            held = set(self.record.bindings)
            self._write([*restored, *(each for each in bindings if each not in held)])
            self.reload()

    def _reviser(self) -> str:
        """Players read it, and the computer's login is nothing to them."""
        return THE_STORYTELLER

    def _results(self) -> set[Rolled]:
        return {each for each in self.progress.outcomes if isinstance(each, Rolled)}

    def _canvass(self, draw: str | None = None) -> tuple[list[RollOwed], list[Event]]:
        fight, unanswered = at_the_table(self._rest, auto=self.auto), list[RollOwed]()
        dice_of(fight).unanswered = unanswered
        if draw:
            dice_of(fight).let_the_program_roll(draw)
        with suppress(RollOwed):
            play_on(fight, self._rest, close=False)
        return unanswered, fight.events or []


def _awaits_go(lines: Sequence[Input]) -> bool:
    marks = [line for line in lines if isinstance(line, Line | DaysPassed | Go)]
    return bool(marks) and not isinstance(marks[-1], Go)
