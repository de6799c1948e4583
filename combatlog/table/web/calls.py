"""A request from somebody who has a seat, with all that it takes to answer it."""

from collections.abc import Callable
from typing import Any

from attrs import frozen
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from combatlog.live.session.host import Host
from combatlog.live.session.seated_fight import Deed
from combatlog.live.session.seats import Seat
from combatlog.live.session.timeliness import in_time
from combatlog.table.address import Address
from combatlog.table.pages.reports import Reports
from combatlog.table.web.bodies import Body
from combatlog.table.web.room import Room


@frozen
class Call:
    request: Request
    seat: Seat
    token: str
    body: Body
    room: Room
    address: Address
    reports: Reports

    @property
    def host(self) -> Host:
        """It may be used only in work that is handed to the room."""
        return self.room.host

    @property
    def name(self) -> str:
        """Of the fight, or the plan."""
        return str(self.request.path_params["name"])

    async def answer(self, work: Callable[[], dict[str, Any]]) -> Response:
        return JSONResponse(await self.room.run(work))

    async def change(self, work: Callable[[], dict[str, Any]]) -> Response:
        try:
            return await self.answer(work)
        finally:
            self.room.wake()

    async def do(self, deed: Deed, *, create: bool = False, **more: Any) -> Response:
        def work() -> dict[str, Any]:
            seated = self.host.fight(self.name, self.seat, create=create)
            receipt = self.host.do(seated, deed, self.seat, self.body.key)
            return {"receipt": receipt, **{key: value for key, value in more.items() if value}}

        return await self.change(work)

    async def play(self, deed: Deed, **more: Any) -> Response:
        """A deed that makes sense only in the turn that it was meant for."""
        return await self.do(in_time(deed, self.body.turn, self.body.seen), **more)
