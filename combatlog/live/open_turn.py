"""How far a fight in play has got."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

from attrs import frozen

from combatlog.dice.table import RollOwed, TableDice
from combatlog.engine.core.fight import Fight
from combatlog.engine.turn.as_played import play_on, resume
from combatlog.engine.turn.upkeep import admit
from combatlog_events.base import Event, Outcome
from combatlog_events.inputs import CharacterJoined, DiceDrawn
from combatlog_events.outcomes import ActionSkipped, ActionTaken, OrderSet, TurnBegan, TurnEnded
from combatlog_projections.record import Record
from combatlog_projections.state import State


@frozen(slots=False)
class OpenTurn:
    rest: Record  # the fight from the turns that were run
    outcomes: list[Outcome]  # of those turns, so far
    lasting: list[Event]  # what is new and may be stored
    state: State
    owed: RollOwed | None
    news: Record  # the part that may differ from the last time that it was run
    old_news: int = 0  # how many outcomes come before that
    is_held: bool = False  # it stops short of what is `owed`, to wait for somebody

    @classmethod
    def nothing(cls, rest: Record) -> Self:
        return cls(rest, [], [], rest.state, None, Record())

    @cached_property
    def record(self) -> Record:
        return Record(self.rest.inputs, [], self.outcomes, start=self.rest.state)

    @property
    def up_next(self) -> str | None:
        """Whose roll is owed; or else who is first in the order, of those yet to act."""
        if self.owed:
            return self.owed.call.roller.name
        now = [event for event in self.record.outcomes if event.turn == self.record.last_turn]
        order = next((e.order for e in reversed(now) if isinstance(e, OrderSet)), ())
        acted = {event.actor for event in now if isinstance(event, ActionTaken | ActionSkipped)}
        return next(
            (x for x in order if x not in acted and self.state.characters[x].standing), None
        )


def run_open_turn(rest: Record, *, auto: bool, close: bool, draw: str | None = None) -> OpenTurn:
    """Run the turns that are not closed. `draw` is a roll that the program is to make."""
    fight, owed = at_the_table(rest, auto=auto), None
    if draw:
        dice_of(fight).let_the_program_roll(draw)
    try:
        play_on(fight, rest, close=close)
    except RollOwed as error:
        owed = error
    events = list(fight.events or ())
    for joined in rest.every(CharacterJoined):  # in the status bar from the moment they are typed
        admit(fight, joined)
    start = next((at for at, e in enumerate(events) if isinstance(e, TurnBegan)), len(events))
    outcomes = [event for event in events[start:] if isinstance(event, Outcome)]
    news = Record(rest.inputs, [], outcomes, start=rest.state)
    return OpenTurn(rest, outcomes, _lasting(events), fight.state, owed, news)


def at_the_table(rest: Record, *, auto: bool) -> Fight:
    return resume(rest, auto=auto, seed=None)


def dice_of(fight: Fight) -> TableDice:
    assert isinstance(fight.referee.dice, TableDice)
    return fight.referee.dice


def _lasting(events: Sequence[Event]) -> list[Event]:
    """What may be stored: all of the turns that ended, but only the drawn dice of an open one."""
    marks = [at for at, event in enumerate(events) if isinstance(event, TurnBegan | TurnEnded)]
    cut = marks[-1] if marks and isinstance(events[marks[-1]], TurnBegan) else len(events)
    return [*events[:cut], *(event for event in events[cut:] if isinstance(event, DiceDrawn))]
