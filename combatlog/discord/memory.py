"""What the bot must remember that is no part of any fight. It is kept with the seats."""

import json
import secrets
from collections.abc import Sequence
from typing import Literal, NamedTuple

from cattrs.preconf.json import make_converter
from cattrs.strategies import configure_tagged_union

from combatlog.discord.presses import Moment, Press
from combatlog.live.session.refusals import Stale
from combatlog.live.session.seats import Seats

_OFFERS_KEPT = 2_000
_TABLES = (
    """discord_members (server INTEGER, member INTEGER, player TEXT, seat TEXT,
        UNIQUE (server, member), UNIQUE (server, seat))""",
    """discord_channels (channel INTEGER, fight TEXT, turn INTEGER, remarks INTEGER,
        UNIQUE (channel, fight))""",
    """discord_posts (message INTEGER PRIMARY KEY, channel INTEGER, fight TEXT, kind TEXT,
        turn INTEGER, text TEXT)""",
    "discord_offers (id TEXT UNIQUE, moment TEXT, presses TEXT)",
)

_converter = make_converter()
configure_tagged_union(Press, _converter)


class Showing(NamedTuple):
    """A fight in a channel. The turns and remarks from before it came there are not posted."""

    channel: int
    fight: str
    turn: int
    remarks: int


class Post(NamedTuple):
    fight: str
    kind: Literal["story", "remark", "tracker"]
    turn: int
    text: str


class Memory:
    def __init__(self, seats: Seats) -> None:
        self._seats, self._execute = seats, seats.execute
        for table in _TABLES:
            self._execute(f"CREATE TABLE IF NOT EXISTS {table}")

    def player(self, server: int, member: int) -> str | None:
        query = "SELECT player FROM discord_members WHERE server = ? AND member = ?"
        return next((name for (name,) in self._execute(query, [server, member])), None)

    def seat(self, server: int, member: int, player: str) -> None:
        """Whoever had that seat loses it."""
        values = [server, member, player, player.casefold()]
        self._execute("REPLACE INTO discord_members VALUES (?, ?, ?, ?)", values)

    def unseat(self, server: int, member: int) -> None:
        where = "server = ? AND member = ?"
        self._execute(f"DELETE FROM discord_members WHERE {where}", [server, member])

    def channels(self) -> list[int]:
        return [id for (id,) in self._execute("SELECT DISTINCT channel FROM discord_channels")]

    def shown(self, channel: int) -> list[Showing]:
        """The one that is there now comes last."""
        query = "SELECT * FROM discord_channels WHERE channel = ? ORDER BY rowid"
        return [*map(Showing._make, self._execute(query, [channel]))]

    def show(self, showing: Showing) -> None:
        """A fight that has been in that channel before goes on from what was posted then."""
        query = "SELECT * FROM discord_channels WHERE channel = ? AND fight = ?"
        earlier = self._execute(query, showing[:2])
        self._execute("REPLACE INTO discord_channels VALUES (?, ?, ?, ?)", [*earlier, showing][0])
        # A tracker with no words is replaced, so that this one comes at the foot of the channel.
        where = "channel = ? AND kind = 'tracker'"
        self._execute(f"UPDATE discord_posts SET text = '' WHERE {where}", [showing.channel])

    def leave(self, channel: int) -> None:
        for table in ("discord_channels", "discord_posts"):
            self._execute(f"DELETE FROM {table} WHERE channel = ?", [channel])

    def posts(self, channel: int) -> dict[int, Post]:
        """By their messages, in order."""
        query = "SELECT * FROM discord_posts WHERE channel = ? ORDER BY message"
        return {message: Post(*post) for message, _, *post in self._execute(query, [channel])}

    def latest(self, channel: int) -> int | None:
        query = "SELECT max(message) FROM discord_posts WHERE channel = ?"
        return next((message for (message,) in self._execute(query, [channel])), None)

    def posted(self, channel: int, message: int, post: Post) -> None:
        values = [message, channel, *post]
        self._execute("REPLACE INTO discord_posts VALUES (?, ?, ?, ?, ?, ?)", values)

    def deleted(self, message: int) -> None:
        self._execute("DELETE FROM discord_posts WHERE message = ?", [message])

    def offer(self, presses: Sequence[Press], moment: Moment) -> list[str]:
        """Gives an id for each. Discord allows too few characters to hold the press itself."""
        id = secrets.token_hex(8)
        values = [id, _converter.dumps(moment), _converter.dumps(presses, list[Press])]
        self._execute("INSERT INTO discord_offers VALUES (?, ?, ?)", values)
        self._seats.keep_only("discord_offers", _OFFERS_KEPT)
        return [f"{id}.{place}" for place in range(len(presses))]

    def offered(self, button: str) -> tuple[Press, Moment]:
        id, _, place = button.partition(".")
        query = "SELECT moment, presses FROM discord_offers WHERE id = ?"
        for moment, presses in self._execute(query, [id]):
            press = _converter.structure(json.loads(presses), list[Press])[int(place)]
            return press, _converter.loads(moment, Moment)
        raise Stale("that button is too old: use the tracker's")
