"""A fight in progress: its rules, its state, and the one way to roll or to change anything."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

from attrs import Factory, define, evolve

from combatlog import limits
from combatlog.dice.call import Call, Dice
from combatlog.dice.lines import DiceError
from combatlog.dice.scoring import Result
from combatlog.dice.terms import Price, Terms, term, total
from combatlog.engine.core.agenda import Agenda
from combatlog.engine.core.counting import settled
from combatlog.engine.core.declarations import NOT_TAKEN, Achieved, Refusal
from combatlog.engine.core.referee import Referee
from combatlog.engine.core.this_turn import Doings, Turn
from combatlog.rules.gear import Gear, by_every_name
from combatlog.rules.settings import Rules
from combatlog_events.base import Event, Outcome
from combatlog_events.dice import Purpose, Term
from combatlog_events.gear import Armour, Weapon
from combatlog_events.inputs import Line
from combatlog_events.outcomes import ActionSkipped, Adapted, Finding, Warned
from combatlog_projections.state import Combatant, State

Parts = TypeVarTuple("Parts")
T = TypeVar("T")

_NO_LINE = Line(id="0", actor="")
_MOST_REMEMBERED = 100_000


@define(eq=False)
class Fight:
    """A fight as one step of it sees it. Its views share everything but the last three fields."""

    rules: Rules
    dice: Dice
    referee: "Referee"
    state: State = Factory(State)
    events: list[Event] | None = Factory(list)  # None where only the end is wanted
    # Answers to pure questions. Runs of one fight under one set of rules can share them.
    memory: dict[Hashable, Any] = Factory(dict)

    turn: Turn = Factory(lambda: Turn.of(Agenda(0)))
    line: Line = _NO_LINE  # the one being resolved, under which its dice lines stand
    cause: str = "0"  # the id that outcomes are put down to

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

    def fork(self, dice: Dice, events: list[Event] | None = None) -> "Fight":
        """A copy that can be played on without touching this one."""
        fork = self.aside()
        fork.dice, fork.state, fork.events = dice, self.state.copy(), events
        return fork

    def emit(self, event: Event) -> None:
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

    def footing(self, who: Combatant) -> Hashable:
        """All that a character's own pools depend on."""
        doings, gear = self.turn.doings[who.name], len(self.state.gear)
        return (
            who.bearing,
            doings.ignores_wounds,
            doings.potence_paid,
            doings.celerity_declared,
            doings.rage_declared,
            gear,
        )

    def physique(self, who: Combatant) -> Hashable:
        """All that damage and soak pools depend on, where wounds take nothing from them."""
        paid = self.turn.doings[who.name].potence_paid
        return who.name, who.build, who.form, paid, len(self.state.gear)

    def recall(self, key: Hashable, question: Callable[..., T], *about: object) -> T:
        """A pure question's answer, which is worked out once. `key` is all that it depends on."""
        answer: T | None = self.memory.get(whole := (question, key))
        if answer is None:
            if len(self.memory) >= _MOST_REMEMBERED:
                self.memory.clear()
            answer = self.memory[whole] = question(self, *about)
        return answer

    def price(self, terms: Terms) -> Price:
        return settled(self.rules, terms)

    def roll(self, call: Call) -> Result:
        if unrolled := self.referee.in_place_of(self, call):
            return unrolled
        pool = call.price.asked.pool
        if pool > limits.DICE:
            message = f"this calls for {pool} dice, and the limit is {limits.DICE}"
            raise DiceError(call.line.line, message)
        if pool < 1 and not self.dice.insists(call):
            return Result(max(total(call.price.bonus), 0))
        id, taken = call.id, self.turn.roll_ids
        while id in taken:
            id += ".again"
        taken.add(id)
        if self.events is None:
            return self.dice.roll(call, id, self.cause, None)
        self.referee.rolling(self, call)
        return self.dice.roll(call, id, self.cause, self.emit)

    def unpriced(self, who: Combatant, purpose: Purpose, line: Line | None = None) -> Call:
        """A call that is good only for asking whether there are dice for it."""
        price = self.recall(purpose, _no_price, purpose)
        return self.unrolled(Call(line or self.line, who.sheet, price))

    def unrolled(self, call: Call) -> Call:
        """The call, as the next of its kind if one line has several."""
        while call.id in self.turn.roll_ids:
            call = evolve(call, shot=call.shot + 1)
        return call

    def goes_ahead(self, line: Line, refusal: Refusal, *, played: bool) -> bool:
        """What the rules forbid is skipped; unless the table `played` it, and then it stands."""
        if self.events is None:
            return played and self.dice.allows(line.id, "forbidden")
        skipped = ActionSkipped(line.id, line.actor, *refusal)
        if played and self.dice.allows(line.id, "forbidden"):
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
        """A weapon, and the rule that its figures come from."""
        return self.recall((name, len(self.state.gear)), _weapon, name)

    def armour(self, name: str) -> tuple[Armour, str]:
        return self.recall((name, len(self.state.gear)), _armour, name)

    def figure(self, name: str, what: str, value: int) -> Term:
        """One of a weapon's figures as a term, which says so if the figure is an estimate."""
        weapon, rule = self.weapon(name)
        return term(f"{name} {what}{' (estimated)' * (what in weapon.estimated)}", value, rule)

    def _view(self, turn: Turn, line: Line, cause: str) -> "Fight":
        return Fight(
            self.rules,
            self.dice,
            self.referee,
            self.state,
            self.events,
            self.memory,
            turn,
            line,
            cause,
        )


def _no_price(fight: Fight, purpose: Purpose) -> Price:
    return fight.price(Terms(purpose, [], []))


def _weapon(fight: Fight, name: str) -> tuple[Weapon, str]:
    for gear in reversed(fight.state.gear):
        if gear.name == name and gear.weapon:
            return gear.weapon, "gear"
    return _look_up(name, "weapons", [x.weapons for x in fight.referee.books(fight.rules)])


def _armour(fight: Fight, name: str) -> tuple[Armour, str]:
    for gear in reversed(fight.state.gear):
        if gear.name == name and gear.armour:
            return gear.armour, "gear"
    return _look_up(name, "armour", [x.armour for x in fight.referee.books(fight.rules)])


def _look_up(name: str, table: str, catalogues: list[dict[str, Gear]]) -> tuple[Gear, str]:
    for catalogue in catalogues:
        if row := (name if name in catalogue else by_every_name(catalogue).get(name)):
            return catalogue[row], f"{table}.{row}"
    raise DiceError(0, f"these rules have no gear called {name!r}")
