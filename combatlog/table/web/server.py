"""Opening the table, and listening until told to stop."""

import asyncio
import errno
import socket
from collections.abc import Sequence
from pathlib import Path
from types import FrameType
from typing import Any, Self

import uvicorn

from combatlog.chronicle.store import storage
from combatlog.errors import CombatlogError
from combatlog.live.session.seats import SCREEN, STORYTELLER
from combatlog.live.session.setting_up import take_up
from combatlog.table.address import Address, interface
from combatlog.table.web.room import Room
from combatlog.table.web.routes import Site

_CONNECTIONS = 500
_GRACE_SECONDS = 1


class Table:
    def __init__(
        self, chronicle: Path, port: int, *, lan: bool = False, url: str | None = None
    ) -> None:
        """From here on connections are accepted. They are answered once it is `run`."""
        self._socket = _listening(interface(lan=lan), port)
        try:
            self.address = Address.of(self._socket.getsockname()[1], lan=lan, url=url)
            self._room = Room(chronicle)
        except BaseException:
            self._socket.close()
            raise
        site = Site(self._room, self.address)
        config = uvicorn.Config(
            site.app(),
            access_log=False,
            log_level="error",
            server_header=False,
            proxy_headers=False,
            ws="none",
            limit_concurrency=_CONNECTIONS,
        )
        self._server = _Server(config, self._room)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._socket.close()
        self._room.close()

    def lay(self, fight: str | None, rules: str | None = None, revoked: Sequence[str] = ()) -> None:
        """Put a fight on it; or, with none, seat all who play in the chronicle."""
        self._room.now(lambda: self._lay(fight, rules, revoked))

    def links(self) -> dict[str, Any]:
        links = {x: self.address.link(y) for x, y in self._room.host.seats.tokens.items()}
        return {
            "url": self.address.url,
            "storyteller": links[STORYTELLER],
            "players": {seat.player: link for seat, link in links.items() if seat.player},
            "screen": links[SCREEN],
        } | ({"other_urls": self.address.others} if self.address.others else {})

    def run(self) -> None:
        self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True

    def _lay(self, fight: str | None, rules: str | None, revoked: Sequence[str]) -> None:
        host = self._room.host
        if fight and fight.lower().endswith(".fight"):
            raise storage.no_such_fight(host.store, fight)
        if fight:
            take_up(host, fight, rules)
        for name in () if fight else host.store.fights():
            host.seats.seat(host.players(name))
        for seat in [host.seats.named(name) for name in revoked]:
            host.seats.revoke(seat)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, room: Room) -> None:
        super().__init__(config)
        self._room = room

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """However it is told to stop, and however often, it finishes what it is storing."""
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._room.dismiss()  # a stream would never end by itself
        asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        """On any phone that has stalled. Its request then ends as if the phone had left."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def _listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        cause = "another program is using it" if in_use else "it cannot be opened"
        raise CombatlogError(f"port {port}: {cause}. Choose another with --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
