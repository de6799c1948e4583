"""A fight in play as each seat sees it. All that is sent to anybody is made from a `Sight`."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from attrs import evolve, frozen

from combatlog.chronicle.store.storage import Stored
from combatlog.engine.core.declarations import UP_FRONT, is_action, is_defence
from combatlog.live.session.refusals import NotFound, NotYours
from combatlog.live.session.seats import Seat
from combatlog.live.session.wording import ENDING
from combatlog.live.shared import RollCall, SharedGame
from combatlog.live.threats import Threats, threats_in
from combatlog.story.players import View, Viewer, view_for
from combatlog.story.players.turn_by_turn import Follower
from combatlog.story.players.viewer import ALL_PLAYERS, Night, cast_of
from combatlog.story.report import report
from combatlog_events.base import Event, Input, Outcome
from combatlog_events.ids import declaration_of
from combatlog_events.inputs import Declared, Go, Line, Noted, Ruled, TurnOpened
from combatlog_events.keeping import Remark
from combatlog_events.outcomes import ActionSkipped, ActionTaken, OrderSet, Rolled, TurnEnded
from combatlog_projections.record import Record
from combatlog_projections.sight import Reappeared
from combatlog_projections.state import Combatant, State

T = TypeVar("T")


@frozen(slots=False, eq=False)
class Sight:
    last: Record | None  # the turn that was closed last
    now: Record  # the open turn, which starts from where that ended
    owed: list[Rolled]  # with no dice yet
    waiting: list[Declared | Ruled]  # for the next `go`
    under_way: list[Declared]  # the actions that a roll is holding up
    is_held_up: bool  # by any roll, seen or not
    awaited: list[str]  # whose answers to attacks are
    night: Night | None  # None for the Storyteller
    named: frozenset[str]  # the gear and powers that a player has seen used

    def as_stored(self, thing: T) -> T:
        """An id, a name or a line of this seat's, without the aliases that it is shown."""
        return self.now.aliases.undone.over(thing)

    def veils(self, name: str | None) -> bool:
        return bool(name and self.night and self.night.veils(name))

    @property
    def everyone(self) -> dict[str, Combatant]:
        return self.now.state.characters

    @property
    def owed_report(self) -> list[dict[str, object]]:
        fields = ("id", "actor", "purpose", "pool", "difficulty")
        return [{name: getattr(roll, name) for name in fields} for roll in self.owed]

    @cached_property
    def is_called_off(self) -> bool:
        """Whether the Storyteller has ended the fight, whoever still stands."""
        notes = self.last.every(Noted) if self.last and not self.now.last_turn else []
        return any(note.text == ENDING for note in notes[-1:])

    @property
    def is_decided(self) -> bool:
        sides = {who.side for who in self.everyone.values()}
        return len(self.now.state.sides_fighting()) < 2 <= len(sides)

    @property
    def unbeaten(self) -> list[str]:
        sides = self.now.state.sides_fighting()
        return [who.name for who in self.standing if who.side in sides]

    @property
    def turn(self) -> int:
        """The one that is open, or else the one that was closed last."""
        return self.now.last_turn or (self.last.last_turn if self.last else 0)

    @property
    def is_open(self) -> bool:
        return self.now.is_open and (self.now.last_turn > 0 or self.last is None)

    @property
    def when(self) -> str:
        if not self.turn:
            return "Before the fight"
        return f"Turn {self.turn}" if self.is_open else f"After turn {self.turn}"

    @property
    def standing(self) -> list[Combatant]:
        return [who for who in self.everyone.values() if who.standing]

    @cached_property
    def done(self) -> set[str]:
        """Who have taken their action."""
        taken = (x for x in self.now.outcomes if isinstance(x, ActionTaken | ActionSkipped))
        done = {each.actor for each in taken if each.action in self.actions}
        return done - {each.actor for each in self.under_way}

    @property
    def line_up(self) -> list[str]:
        """The order of action, without the fallen."""
        standing = {who.name for who in self.standing}
        return [name for name in self.order if name in standing]

    @property
    def up(self) -> str | None:
        waiting = (name for name in self.line_up if name not in self.done)
        return next((line.actor for line in self.under_way), None) or next(waiting, None)

    def acted_for(self, names: Sequence[str], seat: Seat) -> list[str]:
        """The same names, if they are all the seat's to declare for."""
        if not names:
            raise NotFound("choose somebody first")
        if not all(x in self.everyone and seat.acts_for(self.everyone[x].sheet) for x in names):
            raise NotYours("that is not your character")
        return list(dict.fromkeys(names))

    def cause_of(self, roll: Rolled) -> Line | None:
        return self.now.lines.get(declaration_of(roll.id))

    @cached_property
    def order(self) -> tuple[str, ...]:
        told = (x for x in reversed(self.now.outcomes) if isinstance(x, OrderSet | Reappeared))
        return next((x.order for x in told if x.order and x.turn == self.now.last_turn), ())

    @cached_property
    def actions(self) -> dict[str, Declared]:
        """What people have chosen to do with this turn. Answering one attack is not that."""
        lines = (x for x in self.now.every(Declared) if x.turn == self.now.last_turn)
        return {x.id: x for x in lines if x.everything or (is_action(x) and not is_defence(x))}

    @cached_property
    def acted(self) -> set[str]:
        return {line.actor for line in self.actions.values()}

    @cached_property
    def threats(self) -> Threats:
        """For each who could still answer an attack and has not, the first such attack."""
        threats = threats_in(self.now, (*self.under_way, *self.waiting))
        standing = {who.name for who in self.standing}
        return {name: attack for name, attack in threats.items() if name in standing}


class _Past(NamedTuple):
    follower: Follower
    last: Record | None
    history: list[Remark]


class Sights:
    """Closed turns are viewed once, so that a tap costs as little in turn 100 as in turn 1."""

    def __init__(self, game: SharedGame) -> None:
        self._game = game
        self._pasts: dict[Viewer | None, _Past] = {}
        self._footing: Hashable = None
        self._night = Night(ALL_PLAYERS)  # but for the open turn
        self._closed, self._sequence, self._start = -1, 0, State()
        self.catch_up()

    def catch_up(self) -> None:
        game, stored = self._game, self._game.stored
        self.roll_call: RollCall = game.roll_call()
        self.unclosed = game.unclosed()
        downtime = game.downtime()
        self._foreseen = downtime.rest.lines.keys() if downtime else set[str]()
        self._sights: dict[Viewer | None, Sight] = {}
        sequence = stored.receipt.sequence if stored else 0
        news = stored.events[self._sequence - sequence :] if stored else []
        turn = self._just_closed(news if sequence > self._sequence else [])
        self._closed, self._sequence, self._start = game.rest.closed, sequence, game.rest.state
        if turn:
            self._night = self._night.plus(turn)
        if self._footing != self._footing_now(turn):
            self._night, self._pasts = Night.of(night_of(stored), ALL_PLAYERS), {}
            self._footing = self._footing_now(Record())
        elif turn and turn.outcomes:
            for viewer, past in self._pasts.items():
                last, follower = past.follower.sees(turn)
                self._pasts[viewer] = _Past(
                    follower, evolve(last, history=past.history), past.history
                )

    def of(self, seat: Seat) -> Sight:
        viewer = self._like(seat)
        if viewer not in self._sights:
            self._sights[viewer] = self._sight(viewer)
        return self._sights[viewer]

    @property
    def unasked(self) -> set[str]:
        """The rolls that players owe and cannot be told of, as against somebody in hiding."""
        unasked = set()
        for owed in self.roll_call.owed:
            if player := owed.call.roller.player:
                sight = self.of(Seat("player", player))
                if all(sight.as_stored(roll.id) != owed.id for roll in sight.owed):
                    unasked.add(owed.id)
        return unasked

    def whole(self, seat: Seat) -> Record:
        """From the first turn to this moment. It takes as long as the fight is."""
        return self._without_owed(self._view(seat.viewer)(self._so_far()))[0]

    def turns(self, seat: Seat, first: int) -> list[Record]:
        """From that one to this moment, each by itself. The last two cost nothing."""
        sight = self.of(seat)
        latest = [sight.last, sight.now] if sight.last else [sight.now]
        if first >= self._closed or self._closed < 2:
            return latest
        whole, earlier = self.whole(seat), list[Record]()
        start = whole.through(first - 1).state if first else State()
        for turn in range(first, self._closed):
            earlier.append(_turn_of(whole, turn, start))
            start = earlier[-1].state
        return earlier + latest

    def report(self, seat: Seat) -> dict[str, Any]:
        sight = self.of(seat)
        return {**report(self.whole(seat)), "owed": sight.owed_report, "awaited": sight.awaited}

    def _sight(self, viewer: Viewer | None) -> Sight:
        if viewer not in self._pasts:
            self._pasts[viewer] = self._past(viewer)
        past, turn = self._pasts[viewer], self.unclosed.plus(self._to_come())
        if self._closed < 1:
            turn = self._so_far()
        seen, follower = past.follower.sees(turn)
        now, owed = self._without_owed(seen)
        now = evolve(now, history=past.history)
        lines = self.unclosed.inputs
        cut = max((at for at, x in enumerate(lines) if isinstance(x, Go | TurnOpened)), default=0)
        unresolved = (x for x in lines[cut:] if isinstance(x, Line) and x.id not in self._foreseen)
        waiting = [x for x in _as_seen(unresolved, now) if isinstance(x, Declared | Ruled)]
        under_way, is_held_up = self._held_up(lines[:cut], now), bool(self._game.progress.owed)
        awaited = [name for name in self.roll_call.awaited if name in now.state.characters]
        night, named = follower.night, follower.named
        return Sight(past.last, now, owed, waiting, under_way, is_held_up, awaited, night, named)

    def _held_up(self, lines: Sequence[Input], seen: Record) -> list[Declared]:
        if not (owed := self._game.progress.owed):
            return []
        begun = {declaration_of(each.action) for each in self.unclosed.outcomes}
        begun.discard(owed.call.line.id)
        to_come = _as_seen((x for x in lines if isinstance(x, Line) and x.id not in begun), seen)
        return [x for x in to_come if isinstance(x, Declared) and x.verb not in UP_FRONT]

    def _past(self, viewer: Viewer | None) -> _Past:
        record, closed = self._game.record, self._closed
        follower, last = Follower(self._night_for(viewer)), None
        history = self._view(viewer)(self._so_far()).history if record.history else []
        if closed > 1:
            earlier = record.through(closed - 1)
            _, follower = follower.sees(earlier)
            last, follower = follower.sees(_turn_of(record, closed, earlier.state))
        elif closed == 1:
            last, follower = follower.sees(record.through(closed))
        return _Past(follower, last and evolve(last, history=history), history)

    def _just_closed(self, news: Sequence[Event]) -> Record | None:
        """The turn that these events close, which may be none. None if they alter the past."""
        was, closed = self._closed, self._game.rest.closed
        outcomes = [each for each in news if isinstance(each, Outcome)]
        if any(isinstance(x, Remark) or (isinstance(x, Input) and x.turn <= was) for x in news):
            return None
        if closed == was and not outcomes:
            return Record()
        if closed < 2 or closed != was + 1 or outcomes[-1:] != [TurnEnded(str(closed))]:
            return None
        return _turn_of(evolve(self._game.rest, outcomes=outcomes), closed, self._start)

    def _footing_now(self, turn: Record | None) -> Hashable:
        """All that the view of the closed turns rests on, besides those turns."""
        if turn is None:
            return object()
        sides = frozenset((x.name, x.side, x.player) for x in cast_of(self.unclosed))
        return sides, self._night.plus(self.unclosed)

    def _night_for(self, viewer: Viewer | None) -> Night | None:
        return evolve(self._night.plus(self.unclosed), viewer=viewer) if viewer else None

    def _view(self, viewer: Viewer | None) -> View:
        night = night_of(self._game.stored) if viewer else ()
        return view_for(players=viewer is not None, viewer=viewer or ALL_PLAYERS, night=night)

    def _like(self, seat: Seat) -> Viewer | None:
        """Players on the same sides see the same, so one of them stands for all."""
        sides: dict[str, set[str]] = {}
        for sheet in (who.sheet for who in self.unclosed.state.characters.values()):
            if sheet.player:
                sides.setdefault(sheet.player.casefold(), set()).add(sheet.side or sheet.name)
        own = sides.get(seat.player.casefold()) if seat.player else None
        return next((Viewer(name) for name in sides if sides[name] == own), seat.viewer)

    def _so_far(self) -> Record:
        return self._game.record.plus([*self.unclosed.outcomes, *self._to_come()])

    def _to_come(self) -> list[Rolled]:
        return [*self.roll_call.early, *(each.blank for each in self.roll_call.owed)]

    def _without_owed(self, seen: Record) -> tuple[Record, list[Rolled]]:
        ids, stored = {each.id for each in self.roll_call.owed}, seen.aliases.undone.over
        owed = [roll for roll in seen.rolls if stored(roll.id) in ids]
        made = [x for x in seen.outcomes if not (isinstance(x, Rolled) and x in owed)]
        return evolve(seen, outcomes=made), owed


def night_of(stored: Stored | None) -> list[Record]:
    return stored.night if stored else []


def _turn_of(record: Record, turn: int, start: State) -> Record:
    lines = [record.opening, *(line for line in record.inputs if line.turn == turn)]
    return Record(lines, [], [x for x in record.outcomes if x.turn == turn], start=start)


def _as_seen(lines: Iterable[Line], seen: Record) -> list[Line]:
    by_stored_id = {seen.aliases.undone.over(id): line for id, line in seen.lines.items()}
    return [by_stored_id[line.id] for line in lines if line.id in by_stored_id]
