"""A fight in progress: its rules, its state, and the one way to roll or to change anything."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, TypeVarTuple

from attrs import Factory, define, evolve

from combatlog import limits
from combatlog.dice.call import Call, Dice
from combatlog.dice.lines import DiceError
from combatlog.dice.scoring import Result
from combatlog.dice.terms import Price, Terms
from combatlog.engine.core.agenda import Agenda
from combatlog.engine.core.book import Book, book_of
from combatlog.engine.core.counting import settled
from combatlog.engine.core.declarations import NOT_TAKEN, Achieved, Refusal
from combatlog.engine.core.happenings import of_a_change, of_a_roll
from combatlog.engine.core.referee import Referee
from combatlog.engine.core.this_turn import Doings, Turn
from combatlog.rules.settings import Rules
from combatlog_events.base import Event, Outcome
from combatlog_events.dice import Purpose
from combatlog_events.gear import Weapon
from combatlog_events.inputs import Line
from combatlog_events.outcomes import ActionSkipped, Adapted, Finding, Warned
from combatlog_projections.state import Combatant, State

Parts = TypeVarTuple("Parts")
T = TypeVar("T")

_NO_LINE = Line(id="0", actor="")


@define
class Fight:
    """A fight as one step of it sees it. Its views share all but the turn, line and cause."""

    rules: Rules
    referee: Referee
    state: State = Factory(State)
    events: list[Event] | None = Factory(list)  # None where only the end is wanted

    turn: Turn = Factory(lambda: Turn.of(Agenda(0)))
    line: Line = _NO_LINE  # the one being resolved, under which its dice lines stand
    cause: str = "0"  # the id that outcomes are put down to
    _shelf: list[tuple[object, Book]] = Factory(list)  # the last book, with the gear that it is for

    def during(self, turn: Turn) -> "Fight":
        return self._view(turn, _NO_LINE, str(turn.agenda.number))

    def resolving(self, line: Line) -> "Fight":
        return self._view(self.turn, line, line.id)

    def because_of(self, line: Line) -> "Fight":
        return self._view(self.turn, self.line, line.id)

    def refereed_by(self, referee: Referee) -> "Fight":
        view = self._view(self.turn, self.line, self.cause)
        view.referee = referee
        return view

    def aside(self) -> "Fight":
        """A view with a turn of its own, in which more can be declared and nothing is recorded."""
        view = self._view(self.turn.fork(), self.line, self.cause)
        view.events = None
        return view

    def among(self, state: State) -> "Fight":
        """A view of other people, as this turn began. Nothing is recorded."""
        turn = Turn.of(self.turn.agenda)
        return Fight(self.rules, self.referee, state, None, turn, _NO_LINE, self.cause, self._shelf)

    def fork(self, dice: Dice, events: list[Event] | None = None) -> "Fight":
        """A copy that can be played on without touching this one."""
        fork = self.aside()
        fork.referee = self.referee.with_dice(dice)
        fork.state, fork.events = self.state.copy(), events
        return fork

    def emit(self, event: Event) -> None:
        if self.rules.rule:
            self.turn.happenings += of_a_change(event, self.state)
        self.state.apply(event)
        if self.events is not None:
            self.events.append(event)

    def tell(self, kind: Callable[[str, *Parts], Outcome], /, *what: *Parts) -> None:
        """Put on record something that leaves no mark on anybody."""
        if self.events is not None:
            self.events.append(kind(self.cause, *what))

    def who(self, name: str) -> Combatant:
        return self.state.characters[name]

    def doings(self, who: Combatant) -> Doings:
        return self.turn.doings[who.name]

    @property
    def book(self) -> Book:
        gear, written_for = self.state.gear, self.referee.written_for
        for its_gear, book in self._shelf:
            if its_gear is gear and book.rules is self.rules and book.written_for is written_for:
                return book
        book = book_of(self.rules, written_for, gear)
        self._shelf[:] = [(gear, book)]
        return book

    def recall(self, question: Callable[[Book, *Parts], T], /, *about: *Parts) -> T:
        """Put a question to the book, about frozen values.

        They are all that it can see, and so they are what its answer is remembered by. Whatever
        goes on record is worked out afresh all the same.
        """
        if self.events is not None:
            return question(self.book, *about)
        answer: T = remembered(question, self.book, about)
        return answer

    def price(self, terms: Terms) -> Price:
        return settled(self.rules, terms)

    def roll(self, call: Call) -> Result:
        if call.price.unrolled:
            return call.price.without_dice
        if unrolled := self.referee.in_place_of(self, call):
            return unrolled
        pool = call.price.asked.pool
        if pool > limits.DICE:
            message = f"this calls for {pool} dice, and the limit is {limits.DICE}"
            raise DiceError(call.line.line, message)
        if pool < 1 and not self.referee.insists_on(call):
            return call.price.without_dice
        id, taken = call.id, self.turn.roll_ids
        while id in taken:
            id += ".again"
        taken.add(id)
        if self.events is None:
            result = self.referee.dice.roll(call, id, self.cause, None)
        else:
            self.referee.rolling(self, call)
            result = self.referee.dice.roll(call, id, self.cause, self.emit)
        if self.rules.rule:
            self.turn.happenings += of_a_roll(call, result)
        return result

    def unpriced(self, who: Combatant, purpose: Purpose) -> Call:
        """A call that is good only for asking whether there are dice for it."""
        price = self.recall(_no_price, purpose)
        return self.unrolled(Call(self.line, who.sheet, price))

    def unrolled(self, call: Call) -> Call:
        """The call, as the next of its kind if one line has several."""
        while call.id in self.turn.roll_ids:
            call = evolve(call, shot=call.shot + 1)
        return call

    def goes_ahead(self, line: Line, refusal: Refusal, *, played: bool) -> bool:
        """What the rules forbid is skipped; unless the table `played` it, and then it stands."""
        if self.events is None:
            return played and self.referee.lets_stand(line.id, "forbidden")
        skipped = ActionSkipped(line.id, line.actor, *refusal)
        if played and self.referee.lets_stand(line.id, "forbidden"):
            message = f"the rules forbid what {line.actor} did: {skipped.why}"
            self.emit(Finding(line.id, "forbidden", line.actor, message, book=refusal.rule or None))
            return True
        self.emit(skipped)
        self.referee.skipped(self, skipped)
        return False

    def skip(self, line: Line, refusal: Refusal) -> Achieved:
        self.goes_ahead(line, refusal, played=False)
        return NOT_TAKEN

    def adapt(self, who: str, message: str) -> None:
        self.tell(Adapted, who, message)

    def warn(self, who: str, message: str) -> None:
        self.tell(Warned, who, message)

    def weapon(self, name: str) -> tuple[Weapon, str]:
        return self.book.weapon(name)

    def _view(self, turn: Turn, line: Line, cause: str) -> "Fight":
        shared = self.rules, self.referee, self.state, self.events
        return Fight(*shared, turn, line, cause, self._shelf)


@lru_cache(maxsize=65_536)
def remembered(question: Callable[..., Any], book: Book, about: tuple[object, ...]) -> Any:
    return question(book, *about)


def _no_price(book: Book, purpose: Purpose) -> Price:
    return book.price(Terms(purpose, [], []))
