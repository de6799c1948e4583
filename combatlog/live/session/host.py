"""The keeper of the chronicle, the seats and the fights. It is used from one thread only."""

import json
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import asdict, evolve

from combatlog.chronicle.store import storage
from combatlog.chronicle.store.safekeeping import SafeStore
from combatlog.errors import CombatlogError
from combatlog.live.session.notices import Notices
from combatlog.live.session.plans import Plan, Planning
from combatlog.live.session.refusals import NotFound, NotYours, Unwritten, refusal_for
from combatlog.live.session.seated_fight import Deed, SeatedFight
from combatlog.live.session.seats import Seat, Seats
from combatlog.rules.ruleset import DEFAULT, load
from combatlog.script.sheets.header import opening_for
from combatlog_events.errors import StoreError, UnreadableEvent
from combatlog_events.inputs import CharacterJoined

_FIGHTS_KEPT = 8


class Host:
    def __init__(self, chronicle: Path) -> None:
        self._notices = Notices()
        self.store = SafeStore(chronicle, self._notices.add)
        self.store.fights()  # if it is no chronicle, nothing is put beside it
        self.seats = Seats(chronicle, self._notices.add)
        self._fights: dict[str, SeatedFight] = {}
        self._players: dict[str, tuple[int, set[str]]] = {}
        self._times_overruled = 0

    def close(self) -> None:
        self.store.close()
        self._notices.exchange(self.seats)
        self.seats.close()

    @property
    def notices(self) -> list[str]:
        """What has befallen the files in this sitting, for the Storyteller alone. Newest last.

        Asking looks at both, and puts back what they have lost. It never fails.
        """
        with suppress(StoreError):
            self.store.look()
        self._notices.exchange(self.seats)
        return self._notices.words

    def put_on(self, title: str, rules: str | None = None) -> SeatedFight:
        """Make a fight the one that every screen shows. A new one is stored by its first line."""
        seated = self._sit(title, rules)
        self.seats.put_on(seated.name)
        return seated

    def fight(self, name: str, seat: Seat, *, create: bool = False) -> SeatedFight:
        """A player has the fight on the table, and those that they play in."""
        stored = storage.stored_name(self.store, name)
        exists = stored in self._fights or self.store.last(stored)
        if not self.admits(stored, seat):
            raise NotYours("you have no seat at that fight")
        if not exists and not create and stored != self.seats.current:
            raise NotFound(f"no fight {name!r}")
        return self._sit(name)

    def admits(self, fight: str, seat: Seat) -> bool:
        if seat.tells or fight == self.seats.current:
            return True
        return bool(seat.player) and seat.name.casefold() in map(str.casefold, self.players(fight))

    def readable(self, seat: Seat) -> list[dict[str, Any]]:
        """In summary. A player may read of a fight that the others played without them."""

        def is_readable(fight: str, turns: int) -> bool:
            if seat.tells or fight == self.seats.current:
                return True
            if turns:
                return bool(seat.player and self.players(fight))
            return self.admits(fight, seat) and storage.has_begun(self.store, fight)

        return [x for x in self.store.summaries() if is_readable(x["fight"], x["turns"])]

    def night_of(self, fight: str, seat: Seat) -> tuple[str, ...]:
        """The fights of its game night that a seat may read."""
        session = next((x["session"] for x in self.store.summaries() if x["fight"] == fight), None)
        fights = storage.fights_of_night(self.store, session) if session else []
        readable = {each["fight"] for each in self.readable(seat)}
        return tuple(each for each in fights if each in readable)

    def planning(self, id: str) -> Planning:
        if (plan := self.seats.plans().get(id)) is None:
            raise NotFound("there is no such plan: it may have been deleted, or become a fight")
        return Planning(Plan.loads(plan), self.store)

    def keep(self, plan: Plan) -> None:
        """Unless its lines cannot be read."""
        Planning(plan, self.store).check()
        self.seats.keep_plan(plan.id, json.dumps(asdict(plan)))

    def stamp(self, fight: str) -> Hashable:
        """It changes when the fight does, or any that it follows from."""
        seated = self._fights.get(fight)
        return self.store.last(fight), seated and seated.lookout.stamp

    def players(self, fight: str) -> set[str]:
        if self._times_overruled != self.store.times_overruled:
            self._times_overruled, self._players = self.store.times_overruled, {}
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

    def do(self, seated: SeatedFight, deed: Deed, seat: Seat, key: str | None) -> str | None:
        """Gives the receipt. A key that has been seen gets the answer that it had, yes or no."""
        if seat.role == "screen":
            raise NotYours("this link is only for watching")
        request = json.dumps([seated.name, seat.id, key])
        if key is not None and (refusal := self.seats.refusal(request)):
            raise refusal
        try:
            return seated.do(deed, seat, key)
        except CombatlogError as error:
            if seated.game.stored is None and seated.name != self.seats.current:
                del self._fights[seated.name]
            if isinstance(error, StoreError | UnreadableEvent):
                raise unwritten(error, seat) from None
            refusal = refusal_for(error, storyteller=seat.tells)
            if key is not None:
                with suppress(Unwritten):  # the cause is of more use to them than that
                    self.seats.keep_refusal(request, refusal)
            raise refusal from None
        finally:
            self._seat_players(seated.name)

    def _seat_players(self, fight: str) -> None:
        """If that cannot be done now, it is tried again with the next request."""
        with suppress(Unwritten, StoreError):
            self.seats.seat(self.players(fight))

    def _sit(self, title: str, rules: str | None = None) -> SeatedFight:
        name = storage.stored_name(self.store, title)
        seated = self._fights.pop(name, None)
        if seated is None:
            opening = evolve(opening_for(title, load(rules or DEFAULT)), name=name)
            seated = SeatedFight(self.store, opening)
        self._fights[name] = seated
        current = self.seats.current if len(self._fights) > _FIGHTS_KEPT else None
        for idle in [x for x in self._fights if x != current][:-_FIGHTS_KEPT]:
            del self._fights[idle]
        seated.catch_up()
        self._seat_players(name)
        return seated


def unwritten(error: CombatlogError, seat: Seat) -> Unwritten:
    return Unwritten(str(error) if seat.tells else "the chronicle cannot be written to just now")
