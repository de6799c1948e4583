"""A fight's events, sorted out: one revision's inputs and outcomes, and what was said of them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Self, TypeVar

from attrs import Factory, define, evolve, field

from combatlog_events.base import Binding, Event, Input, Outcome
from combatlog_events.errors import CombatlogError
from combatlog_events.ids import turn_of
from combatlog_events.inputs import (
    CharacterJoined,
    Declared,
    DiceBound,
    DiceGiven,
    FightOpened,
    GearDefined,
    LetGo,
    Line,
)
from combatlog_events.keeping import Disputed, Retracted, Revised, Settled
from combatlog_events.outcomes import ActionTaken, Finding, Rolled, TurnEnded, Warned
from combatlog_projections import format_2
from combatlog_projections.aliases import NO_ALIASES, Aliases
from combatlog_projections.state import State

E = TypeVar("E", bound=Event)


@define(slots=False)
class Record:
    typed: list[Input] = Factory(list)  # every input not taken back, in the order entered
    bindings: list[Binding] = Factory(list)
    outcomes: list[Outcome] = Factory(list)
    history: list[Revised | Disputed | Settled] = Factory(list)
    start: State = Factory(State)  # not empty if the earlier outcomes have been folded away
    aliases: Aliases = field(default=NO_ALIASES, eq=False, repr=False)  # in a view: those it uses
    # In a view, which has no gear of its own: the sort and the phrases of what is seen used.
    on_show: tuple[GearDefined, ...] = field(default=(), eq=False, repr=False)

    @classmethod
    def of(cls, events: Iterable[Event], revision: int | None = None) -> Self:
        """The latest revision, or the one asked for."""
        for record in cls.revisions(events):
            if revision is not None and record.revision >= revision:
                break
        return record

    @classmethod
    def revisions(cls, events: Iterable[Event]) -> Iterator[Self]:
        """Each in turn, as it stood when the next began."""
        record = cls()
        for event in events:
            if isinstance(event, Outcome):
                record.outcomes.append(event)
                if type(event) is Warned:
                    record.bindings += format_2.let_go(event)
            elif isinstance(event, Input):
                record.typed.append(event)
            elif isinstance(event, Binding):
                record.bindings.append(event)
            elif isinstance(event, Retracted):
                record._retract(event.inputs)
            elif isinstance(event, Revised):
                yield record
                record = cls(history=event.after(record.history))
            elif isinstance(event, Disputed | Settled):
                record.history.append(event)
        yield record

    @cached_property
    def inputs(self) -> list[Input]:
        return tidy(self.typed)

    @cached_property
    def opening(self) -> FightOpened:
        if not self.inputs or not isinstance(self.inputs[0], FightOpened):
            raise CombatlogError("this fight's first event is missing: run `combatlog verify`")
        return self.inputs[0]

    @cached_property
    def lines(self) -> dict[str, Line]:
        return {line.id: line for line in self.inputs if isinstance(line, Line)}

    @cached_property
    def rolls(self) -> list[Rolled]:
        return self.every(Rolled)

    @cached_property
    def let_go(self) -> frozenset[str]:
        return frozenset(each.roll for each in self.bindings if isinstance(each, LetGo))

    @cached_property
    def findings(self) -> list[Finding]:
        return [each for each in self.every(Finding) if self.stands_by(each)]

    def stands_by(self, event: Outcome) -> bool:
        """An inferred sheet cannot say what somebody's pool was, or what they could do."""
        if not isinstance(event, Finding) or event.kind not in ("pool", "forbidden"):
            return True
        who = self.state.characters.get(event.actor)
        return not (who and who.sheet.inferred)

    @cached_property
    def state(self) -> State:
        gear = (x for x in self.inputs if isinstance(x, GearDefined) and x.turn <= self.closed)
        state = self.start.plus([*gear, *self.outcomes])
        everyone = state.everyone
        for taken in (each for each in self.outcomes if type(each) is ActionTaken):
            deed = self.lines.get(taken.action)
            if isinstance(deed, Declared) and deed.actor in everyone:
                everyone[deed.actor].undertake(deed)
        return state

    @property
    def revised(self) -> Revised | None:
        return next((e for e in reversed(self.history) if isinstance(e, Revised)), None)

    @property
    def revision(self) -> int:
        return self.revised.revision if self.revised else 1

    @property
    def last_turn(self) -> int:
        return max((line.turn for line in self.inputs), default=0)

    @property
    def closed(self) -> int:
        """The last turn whose outcomes are known: -1 while even downtime is open."""
        return next((e.turn for e in reversed(self.outcomes) if isinstance(e, TurnEnded)), -1)

    @property
    def turns(self) -> int:
        """How many have been played to their end."""
        return max(self.closed, 0)

    @property
    def is_open(self) -> bool:
        return self.last_turn > self.closed

    def every(self, kind: type[E]) -> list[E]:
        groups = (self.inputs, self.bindings, self.outcomes, self.history)
        return [event for group in groups for event in group if isinstance(event, kind)]

    def plus(self, events: Iterable[Event]) -> Self:
        """This revision with more inputs, dice or outcomes."""
        more = self.of(events)
        return evolve(
            self,
            typed=self.typed + more.typed,
            bindings=self.bindings + more.bindings,
            outcomes=self.outcomes + more.outcomes,
        )

    def resumed(self, closed: int, state: State) -> Self:
        """Only what is needed to go on from turn `closed`, which left everyone in `state`."""
        needed = (x for x in self.inputs if x.turn >= closed or isinstance(x, FightOpened))
        return evolve(
            self,
            typed=list(needed),
            bindings=[each for each in self.bindings if turn_of(each.roll) > closed],
            outcomes=[TurnEnded(str(closed))] if closed >= 0 else [],
            start=state,
        )

    def unplayed(self) -> Self:
        """The same inputs and dice, to be worked out again."""
        return evolve(self, outcomes=[])

    def _retract(self, count: int) -> None:
        """Faces that the program drew stay bound, so that an undo is no way to roll again."""
        kept = max(len(self.typed) - count, 0)
        gone = {line.id for line in self.typed[kept:] if isinstance(line, DiceGiven)}
        del self.typed[kept:]
        self.bindings = [
            each
            for each in self.bindings
            if not (isinstance(each, DiceBound) and each.given in gone)
        ]

    def through(self, turn: int) -> Self:
        """The fight as it stood when `turn` ended."""
        return evolve(
            self,
            typed=[line for line in self.inputs if line.turn <= turn],
            bindings=[each for each in self.bindings if turn_of(each.roll) <= turn],
            outcomes=[outcome for outcome in self.outcomes if outcome.turn <= turn],
        )


def tidy(typed: Sequence[Input]) -> list[Input]:
    """Keep one of each definition: a later header line or sheet line restates the whole."""
    inputs: dict[object, Input] = {}
    for place, event in enumerate(typed):
        match event:
            case FightOpened():
                inputs["opening"] = event
            case CharacterJoined():
                inputs["character", event.sheet.name] = event
            case GearDefined():
                inputs["gear", event.turn, event.name] = event
            case _:
                inputs[place] = event
    return list(inputs.values())
