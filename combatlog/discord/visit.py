"""One interaction, on the chronicle's thread: who it is from, and what they may reach."""

from functools import cached_property
from typing import Any, NamedTuple

from combatlog.chronicle.store import storage
from combatlog.discord.memory import Memory
from combatlog.discord.presses import Moment
from combatlog.live.session.host import Host
from combatlog.live.session.refusals import NotFound, NotYours
from combatlog.live.session.seated_fight import Deed, SeatedFight
from combatlog.live.session.seats import STORYTELLER, Seat
from combatlog.live.session.sight import Sight
from combatlog.readings.wanted import readable_name

THE_STORYTELLERS = "that is the Storyteller's"


class Caller(NamedTuple):
    member: int
    server: int  # 0 in a direct message
    channel: int
    interaction: int
    tells: bool


class Visit:
    def __init__(self, host: Host, memory: Memory, caller: Caller) -> None:
        """It is refused to anybody who has no seat, before anything is looked at."""
        self.host, self.memory, self.caller = host, memory, caller
        if caller.tells:
            self.seat = STORYTELLER
        elif player := memory.player(caller.server, caller.member):
            self.seat = Seat("player", player)
        else:
            raise NotYours("you have no seat here: ask the Storyteller to give you one with /seat")
        self.key = f"discord {caller.interaction}"  # what comes again with it counts once

    def must_tell(self) -> None:
        if not self.seat.tells:
            raise NotYours(THE_STORYTELLERS)

    @property
    def fight(self) -> str | None:
        return next((x.fight for x in reversed(self.memory.shown(self.caller.channel))), None)

    @cached_property
    def seated(self) -> SeatedFight:
        return self.sit_at(None)

    @property
    def sight(self) -> Sight:
        return self.seated.sights.of(self.seat)

    @property
    def own(self) -> set[str]:
        """A player's characters."""
        return {name for name, who in self.sight.everyone.items() if self.seat.plays(who.sheet)}

    @property
    def moment(self) -> Moment:
        if "seated" not in vars(self):
            return Moment()
        return Moment(self.seated.name, self.seated.game.reader.turn.number, self.seated.receipt)

    def do(self, deed: Deed, seated: SeatedFight | None = None) -> None:
        self.host.do(seated or self.seated, deed, self.seat, self.key)

    @property
    def readable(self) -> list[dict[str, Any]]:
        """In summary. One that has not begun may still be the Storyteller's preparation."""
        fights = self.host.readable(self.seat)
        return [x for x in fights if self.seat.tells or x["turns"] or x["fight"] == self.fight]

    def name_of(self, title: str | None) -> str:
        """Of a fight that the seat may read. This channel's is on the table for all who sit."""
        if title and storage.stored_name(self.host.store, title) != self.fight:
            name = readable_name(self.host, self.seat, title)
            if all(each["fight"] != name for each in self.readable) and not self.seat.tells:
                raise NotYours("you have no seat at that fight")
            return name
        if self.fight is None:
            raise NotFound(
                "there is no fight in this channel: a Storyteller starts one with /fight"
            )
        return self.fight

    def sit_at(self, title: str | None) -> SeatedFight:
        name = self.name_of(title)
        return self.host.fight(name, STORYTELLER if name == self.fight else self.seat)
