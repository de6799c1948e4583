"""A fight in play that several people enter at once, and so not always in the script's order."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import takewhile
from typing import NamedTuple

from attrs import evolve

from combatlog.dice.lines import DiceError
from combatlog.dice.table import RollOwed
from combatlog.engine.core.agenda import Arrival, agenda_for
from combatlog.engine.core.fight import Fight
from combatlog.engine.turn.as_played import play_on
from combatlog.engine.turn.questions import supposing
from combatlog.engine.turn.turns import act, begin_turn, line_up
from combatlog.engine.turn.upkeep import admit
from combatlog.errors import CombatlogError
from combatlog.live.game import Game
from combatlog.live.holding import Holding, asking_for_all, may_lie_in_wait
from combatlog.live.open_turn import OpenTurn, at_the_table, dice_of, run_open_turn
from combatlog.live.threats import Threats, awaited_in, put_again, set_going
from combatlog.story.players.history import UNDONE
from combatlog_events.base import Event, Input, Outcome
from combatlog_events.ids import declaration_of, roll_key, turn_of
from combatlog_events.inputs import (
    CharacterJoined,
    DaysPassed,
    Declared,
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
    awaited: Threats  # whose answers the next roll may be waiting for


class SharedGame(Game):
    """Use it within a transaction: a step that is refused may have been partly written."""

    _heirs: frozenset[str] = frozenset()  # attacks whose dice do not show that they were answered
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
        owed, awaited = self.progress.owed, awaited_in(self.progress, self.reader.glossary.rules)
        if owed and awaited and self._waits(owed, awaited):
            return RollCall([], [], awaited)
        if owed is None or owed.call.purpose != "initiative":
            return RollCall([owed] if owed else [], [], awaited)
        unanswered, events = self._canvass()
        stored = {each.roll for each in self._rest.bindings}
        told = {each.id for each in self.progress.outcomes if isinstance(each, Rolled)}
        rolls = (x for x in events if isinstance(x, Rolled) and x.purpose == "initiative")
        early = [x for x in rolls if x.id not in told and x.id in stored]
        return RollCall(unanswered, early, awaited)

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

    def in_hand(self, without: str | None = None) -> Fight:
        """A copy of the fight as far as it is resolved, to ask questions of.

        With the id of an action to go `without`, it is as the `go` of that action found it.
        """
        rest, fight = self._rest, at_the_table(asking_for_all(self._rest), auto=False)
        lines = [line for line in rest.inputs if line.turn == rest.closed + 1]
        agenda = agenda_for(rest.closed + 1, lines)
        fight = begin_turn(fight, agenda)
        stretches = agenda.stretches[:-1]
        earlier = [*takewhile(lambda x: all(y.id != without for y in x.actions), stretches)]
        with suppress(RollOwed):
            actions = (x for stretch in earlier for x in line_up(fight, stretch))
            for action in takewhile(lambda x: x.id != self._yet_to_begin, actions):
                act(fight, action)
        for line in lines:
            if isinstance(line, Arrival):
                admit(fight, line)
        beside = [
            x for its in stretches[len(earlier) :][:1] for x in its.actions if x.id != without
        ]
        here = fight.state.characters.keys()
        beside = [x for x in beside if {x.actor, *x.targets} <= here]
        return supposing(fight, beside) if beside else fight

    @property
    def _yet_to_begin(self) -> str | None:
        """The action whose first roll is owed, so that its dice can still be shared out anew."""
        owed = self.progress.owed
        rolled = (declaration_of(x.id) for x in self.progress.outcomes if isinstance(x, Rolled))
        return owed.call.line.id if owed and owed.call.line.id not in rolled else None

    def take_back(self, numbers: Collection[int] | None) -> None:
        """The lines with these numbers, though a late defence is not the last of the turn."""
        rest = self._rest
        if not numbers or rest.typed[-1].line in numbers:
            self.undo(numbers)
        elif all(x.turn > rest.closed for x in rest.typed if x.line in numbers):
            self.rewrite_the_turn(
                [x for x in rest.typed if x.turn > rest.closed and x.line not in numbers]
            )
        else:
            kept = [line for line in self.record.typed if line.line not in numbers]
            self.revise(kept, UNDONE, rest.closed - 1)
            self.reload()

    def rewrite_the_turn(self, lines: Sequence[Input]) -> None:
        """These take the place of the open turn's."""
        typed = [line for line in self._rest.typed if line.turn > self._rest.closed]
        same = _in_common(typed, lines)
        with self._lifted(typed[same:], lines[same:]):
            pass

    def rewrite(self, inputs: Sequence[Input], reason: str) -> None:
        """These take the place of the fight's. That is a revision only if a closed turn changes."""
        typed, closed = self.record.typed, self._rest.closed
        same = _in_common(typed, inputs)
        if all(line.turn > closed for line in (*typed[same:], *inputs[same:])):
            with self._lifted(typed[same:], inputs[same:]):
                pass
        else:
            self.revise(inputs, reason, closed)
            self.reload()

    @contextmanager
    def before(self, mark: Input) -> Iterator[None]:
        """What is entered meanwhile goes above `mark`."""
        typed = self.record.typed
        first = next(at for at, x in enumerate(typed) if (x, x.line) == (mark, mark.line))
        with self._lifted(typed[first:], typed[first:]):
            yield

    @contextmanager
    def changing_no_roll(self) -> Iterator[None]:
        made, closed = self._results(), self._rest.closed
        yield
        now = self._results() | set(self.record.rolls if self._rest.closed > closed else ())
        if not made <= now:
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
        held = set(self.record.bindings if restored else ())
        missing = [each for each in bindings if each not in held]
        if [*map(type, restored)] == [Go] and not missing:
            # The answer to an attack is a common tap, and need not have the fight read again.
            self.reader.take_in(list(restored))
            self._advance(restored)
            return
        if restored:
            self._write([*restored, *missing])
        self.reload()

    def _take_stock(self) -> None:
        self._heirs = put_again(self.stored.events if self.stored else (), self._rest)

    def _held_back(self, rest: Record, draw: str | None) -> OpenTurn | None:
        drawn = {declaration_of(x.roll) for x in self._rest.bindings if isinstance(x, DiceDrawn)}
        entered = (x.id for x in rest.typed[len(self._rest.typed) :] if isinstance(x, Declared))
        self._heirs |= drawn.intersection(entered)
        own = [x for x in rest.bindings if declaration_of(x.roll) not in self._heirs]
        rolled = {declaration_of(each.roll) for each in own}
        glossary = self.reader.glossary
        players = {name for name, sheet in glossary.sheets.items() if sheet.player}
        due = [x for x in set_going(rest) if x.id not in rolled and players & {*x.targets}]
        if not any(map(self._rolls_by_itself, due)):
            return None
        holding = Holding(rest, glossary.rules, auto=self.auto, draw=draw)
        held = holding.at_its_go(unrolled := evolve(rest, bindings=own))
        if held and not any(map(self._rolls_by_itself, awaited_in(held, glossary.rules).values())):
            held = None  # those with dice have been answered, and the rest will ask for theirs
        is_an_ambush = not may_lie_in_wait(rest).isdisjoint(attack.actor for attack in due)
        if not held and not self.auto and is_an_ambush:
            held = holding.at_an_ambush(unrolled)
        return held or holding.let_go()

    def _rolls_by_itself(self, attack: Declared) -> bool:
        return self.auto or self._rest.opening.players_roll or attack.id in self._heirs

    def _waits(self, owed: RollOwed, awaited: Threats) -> bool:
        """Where every roll is asked for, an attack may get as far as its roll to hit."""
        if any(map(self._rolls_by_itself, awaited.values())):
            return owed.call.purpose != "initiative" or self.progress.is_held
        is_theirs = any(owed.call.line.id == attack.id for attack in awaited.values())
        return is_theirs and owed.call.purpose != "hit"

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


def _in_common(one: Sequence[Input], other: Sequence[Input]) -> int:
    """How many lines they start with alike."""
    pairs = enumerate(zip(one, other, strict=False))
    differing = (at for at, (x, y) in pairs if x != y or x.line != y.line)
    return next(differing, min(len(one), len(other)))


def _awaits_go(lines: Sequence[Input]) -> bool:
    marks = [line for line in lines if isinstance(line, Line | DaysPassed | Go)]
    return bool(marks) and not isinstance(marks[-1], Go)
