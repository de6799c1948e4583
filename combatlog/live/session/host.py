"""The keeper of the chronicle, the seats and the fights. It is used from one thread only."""

import json
from collections.abc import Hashable
from pathlib import Path
from typing import Any

from attrs import evolve

from combatlog.chronicle.store import storage
from combatlog.errors import CombatlogError, ScriptError
from combatlog.live.session.refusals import NotFound, NotYours, Refused
from combatlog.live.session.seated_fight import Deed, SeatedFight
from combatlog.live.session.seats import Answer, Seat, Seats
from combatlog.rules.ruleset import DEFAULT, load
from combatlog.script.header import opening_for
from combatlog.story.players import Revealing, error_words
from combatlog_events.inputs import CharacterJoined
from combatlog_events.store import Store

_FIGHTS_KEPT = 8
_UNWRITTEN = "the chronicle cannot be written to just now"


class Host:
    def __init__(self, chronicle: Path) -> None:
        self.store = Store(chronicle)
        self.store.fights()  # if it is no chronicle, nothing is put beside it
        self.seats = Seats(chronicle)
        self._sittings: dict[str, SeatedFight] = {}
        self._players: dict[str, tuple[int, set[str]]] = {}

    def close(self) -> None:
        self.store.close()
        self.seats.close()

    def put_on(self, title: str, rules: str | None = None) -> SeatedFight:
        """Make a fight the one that every screen shows. A new one is stored by its first line."""
        sitting = self._sit(title, rules)
        self.seats.put_on(sitting.name)
        return sitting

    def sitting(self, name: str, seat: Seat, *, create: bool = False) -> SeatedFight:
        """A player has the fight on the table, and those that they play in."""
        stored = storage.stored_name(self.store, name)
        exists = stored in self._sittings or self.store.last(stored)
        if not self.admits(stored, seat):
            raise NotYours("you have no seat at that fight")
        if not exists and not create and stored != self.seats.current:
            raise NotFound(f"no fight {name!r}")
        return self._sit(name)

    def admits(self, fight: str, seat: Seat) -> bool:
        if seat.tells or fight == self.seats.current:
            return True
        return bool(seat.player) and seat.name.casefold() in map(str.casefold, self.players(fight))

    def night_of(self, fight: str, seat: Seat) -> tuple[str, ...]:
        """The fights of its game night that a seat may read."""
        session = next((x["session"] for x in self.store.summaries() if x["fight"] == fight), None)
        fights = storage.fights_of_night(self.store, session) if session else []
        return tuple(each for each in fights if self.admits(each, seat))

    def stamp(self, fight: str) -> Hashable:
        """It changes when the fight does, or any that it follows from."""
        sitting = self._sittings.get(fight)
        return self.store.last(fight), sitting and sitting.lookout.stamp

    def players(self, fight: str) -> set[str]:
        read, names = self._players.get(fight, (0, set[str]()))
        for page in self.store.pages(fight, read):
            rows = (row for row in page if row.type in ("character_joined", "revised"))
            for event in self.store.decoded(rows):
                if not isinstance(event, CharacterJoined):
                    names = set()
                elif event.sheet.player:
                    names.add(event.sheet.player)
            self._players[fight] = page[-1].sequence, names
        return names

    def do(self, sitting: SeatedFight, deed: Deed, seat: Seat, key: str | None) -> Answer:
        """A key that has been seen gets the answer that it had, whether that was yes or no."""
        request = json.dumps([sitting.name, seat.id, key])
        if key is not None and (refusal := self.seats.refusal(request)):
            return refusal
        try:
            return Answer(200, {"receipt": sitting.do(deed, seat, key)})
        except CombatlogError as error:
            if sitting.game.stored is None and sitting.name != self.seats.current:
                del self._sittings[sitting.name]
            if str(error).startswith(f"{self.store.path}:"):
                # The chronicle is busy or full. The same request may do better later.
                return Answer(503, {"error": str(error) if seat.tells else _UNWRITTEN})
            if key is not None:
                self.seats.keep_refusal(request, refusal_for(error, seat))
            return refusal_for(error, seat)
        finally:
            self.seats.seat(self.players(sitting.name))

    def _sit(self, title: str, rules: str | None = None) -> SeatedFight:
        name = storage.stored_name(self.store, title)
        sitting = self._sittings.pop(name, None)
        if sitting is None:
            opening = evolve(opening_for(title, load(rules or DEFAULT)), name=name)
            sitting = SeatedFight(self.store, opening)
        self._sittings[name] = sitting
        for idle in [x for x in self._sittings if x != self.seats.current][:-_FIGHTS_KEPT]:
            del self._sittings[idle]
        sitting.catch_up()
        self.seats.seat(self.players(name))
        return sitting


def refusal_for(error: CombatlogError, seat: Seat | None) -> Answer:
    status = error.status if isinstance(error, Refused) else 422
    causes = [str(error)]
    if seat and seat.tells and isinstance(error, ScriptError):
        causes = [each.cause for each in error.mistakes]
    elif not (isinstance(error, Refused) or (seat and seat.tells)):
        is_worded = isinstance(error, Revealing) or type(error) is CombatlogError
        causes = [error_words(error) if is_worded else "that cannot be done: ask the Storyteller"]
    line = "".join(getattr(error, "__notes__", [])[-1:])
    body: dict[str, Any] = {"error": "; ".join(causes)}
    if status == 422:
        body["mistakes"] = [{"cause": cause, "text": line} for cause in causes]
    return Answer(status, body)
