"""A place kept in an open turn, so that a new line costs no more in a long turn than a short one.

It only finds what to tell and what to ask for next. What is stored is run from the turn's start.
"""

from collections import deque
from collections.abc import Sequence

from attrs import evolve

from combatlog.dice.table import RollOwed
from combatlog.engine.core.agenda import agenda_for
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.turn.as_played import play_on
from combatlog.engine.turn.turns import act, begin_turn, line_up, resolve
from combatlog.engine.turn.upkeep import admit
from combatlog.live.open_turn import OpenTurn, at_the_table, dice_of, run_open_turn
from combatlog_events.base import Binding, Event, Input, Outcome
from combatlog_events.dice import DEFENCES
from combatlog_events.ids import declaration_of
from combatlog_events.inputs import (
    BlastNamed,
    CharacterJoined,
    Checked,
    Declared,
    DiceDrawn,
    DiceGiven,
    Go,
    InitiativeCalled,
    Line,
    Noted,
    Ruled,
    TurnOpened,
)
from combatlog_projections.record import Record
from combatlog_projections.state import State


class Bookmark:
    def __init__(self, rest: Record, *, auto: bool) -> None:
        """At the start of the first turn that is not closed."""
        self._auto, self._opening, self._number = auto, rest.opening, rest.closed + 1
        self._inputs = [_prepared(line) for line in rest.inputs if line.turn == self._number]
        self._joined = rest.every(CharacterJoined)
        self._stretches_due = sum(isinstance(line, Go) for line in self._inputs)
        self._is_ending = rest.last_turn > self._number
        self._waiting: set[str] = set()  # the lines below the last `go`
        for line in self._inputs:
            self._note(line)

        fight = at_the_table(rest, auto=auto)
        self._latecomers = [*play_on(fight, rest.through(rest.closed))] if self._number else []
        self._fight = begin_turn(
            fight.fork(dice_of(fight), []), agenda_for(self._number, self._inputs)
        )
        self._outcomes = [x for x in self._fight.events or () if isinstance(x, Outcome)]
        self._is_stale = False  # whether the agenda lacks any of the inputs
        self._is_spent = not rest.is_open
        self._stretches_begun = 0
        self._actions: deque[Action] = deque()  # those left in the last stretch begun
        self._told = 0

    def takes_in(self, events: Sequence[Event]) -> bool:
        """Whether the place still holds after these. If it does not, it cannot be used again."""
        if self._is_spent or not all(map(self._take_in, events)):
            return False
        dice_of(self._fight).take_in(events)
        return True

    def run_on(self, rest: Record, draw: str | None) -> OpenTurn:
        """As far as the last `go`, or the first roll that is owed."""
        if self._is_spent:
            return run_open_turn(rest, auto=self._auto, close=False, draw=draw)
        if draw:
            dice_of(self._fight).let_the_program_roll(draw)
        start, events = self._fight.state, list[Event]()
        fight, owed = self._fight, None
        while not owed and (self._actions or self._stretches_left):
            fight, owed = self._step()
            events += fight.events or ()
        drawn = [event for event in events if isinstance(event, DiceDrawn)]
        if self._is_ending and not owed:
            self._is_spent = True
            whole = run_open_turn(rest.plus(drawn), auto=self._auto, close=False, draw=draw)
            return evolve(whole, lasting=[*drawn, *whole.lasting])
        dice_of(self._fight).take_in(drawn)
        unfinished = [x for x in fight.events or () if isinstance(x, Outcome)] if owed else []
        outcomes, old_news = self._outcomes + unfinished, self._told
        lasting, self._latecomers = [*self._latecomers, *drawn], []
        self._told = len(self._outcomes)
        news = self._as_record(outcomes[max(old_news, 1) :], start)
        return OpenTurn(rest, outcomes, lasting, self._with_everyone(fight), owed, news, old_news)

    def try_out(self, lines: Sequence[Input]) -> None:
        """Resolve what is declared with these lines added, and keep nothing of it."""
        fight = _forked(self._fight)
        dice_of(fight).auto = True
        dice_of(fight).take_in(lines)
        agenda = fight.turn.agenda = agenda_for(self._number, [*self._inputs, *lines])
        for stretch in agenda.stretches[self._stretches_begun :]:
            resolve(fight, stretch)

    def is_past(self, lines: Sequence[Input]) -> bool:
        """Whether any of these dice lines is for something that has been resolved."""
        own = {line.id for line in lines if isinstance(line, Line)}
        dice = (line.action for line in lines if isinstance(line, DiceGiven))
        return self._is_spent or any(x not in own and x not in self._waiting for x in dice)

    @property
    def _stretches_left(self) -> int:
        return self._stretches_due + self._is_ending - self._stretches_begun

    def _step(self) -> tuple[Fight, RollOwed | None]:
        """One action, or what comes before a stretch's. If a roll is owed, the place stays."""
        if self._is_stale:
            self._fight.turn.agenda, self._is_stale = agenda_for(self._number, self._inputs), False
        fight = _forked(self._fight)
        try:
            if self._actions:
                act(fight, self._actions[0])
                self._actions.popleft()
            else:
                self._actions += line_up(fight, fight.turn.agenda.stretches[self._stretches_begun])
                self._stretches_begun += 1
        except RollOwed as owed:
            return fight, owed
        self._fight = fight
        self._outcomes += [event for event in fight.events or () if isinstance(event, Outcome)]
        return fight, None

    def _take_in(self, event: Event) -> bool:
        match event:
            case Binding():
                return True
            case TurnOpened() if not self._is_ending:
                self._is_ending = True
                return True
            case DiceGiven() if self._is_for_the_action_in_hand(event):
                return self._add_dice(event)
            case DiceGiven() | BlastNamed() if event.action not in self._waiting:
                return False
            case Noted(then=True) if event.after not in self._waiting:
                return False
            case (
                Line()
                | DiceGiven()
                | BlastNamed()
                | Noted()
                | Checked()
                | InitiativeCalled()
                | Go()
            ):
                self._inputs.append(_prepared(event))
                self._stretches_due += isinstance(event, Go)
                self._is_stale = True
                self._note(event)
                return not self._is_ending
        return False

    def _is_for_the_action_in_hand(self, given: DiceGiven) -> bool:
        if not self._actions:
            return False
        above = self._fight.turn.agenda.above
        return self._actions[0].id in (given.action, above.get(given.action))

    def _add_dice(self, given: DiceGiven) -> bool:
        """Dice can declare a defence, or keep an action from being cancelled: a new plan."""
        self._inputs.append(given)
        before = self._fight.turn.agenda
        if given.purpose not in DEFENCES and not before.cancelled:
            before.dice.setdefault(given.action, []).append(given)
            return True
        after = self._fight.turn.agenda = agenda_for(self._number, self._inputs)
        return (before.answers, before.cancelled) == (after.answers, after.cancelled)

    def _note(self, line: Input) -> None:
        if isinstance(line, Go):
            self._waiting.clear()
        elif isinstance(line, Line):
            self._waiting.add(line.id)

    def _as_record(self, outcomes: list[Outcome], start: State) -> Record:
        lines = self._fight.turn.agenda.lines
        ids = dict.fromkeys(declaration_of(each.action) for each in outcomes)
        inputs = [lines[id] for id in ids if isinstance(lines.get(id), Declared | Ruled)]
        return Record([self._opening, *inputs], [], [self._outcomes[0], *outcomes], start=start)

    def _with_everyone(self, fight: Fight) -> State:
        """A character is in the status bar from the moment that they are typed."""
        self._joined = [x for x in self._joined if x.sheet.name not in self._fight.state.characters]
        if self._joined:
            fight = _forked(fight)
            for joined in self._joined:
                admit(fight, joined)
        return fight.state


def _forked(fight: Fight) -> Fight:
    return fight.fork(dice_of(fight).fork(), [])


def _prepared(line: Input) -> Input:
    return Action.of(line) if isinstance(line, Declared) else line
