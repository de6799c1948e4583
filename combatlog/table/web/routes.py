"""The site and its API. A route reads its request, and hands the work to the host's thread."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from attrs import frozen
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from combatlog import limits
from combatlog.chronicle.editing.disputes import Ruling
from combatlog.chronicle.store import storage
from combatlog.errors import CombatlogError
from combatlog.live.session import carrying, entering, rulings
from combatlog.live.session.host import refusal_for
from combatlog.live.session.refusals import NoSeat, NotFound, NotYours
from combatlog.live.session.seated_fight import Deed
from combatlog.live.session.seats import Answer, Seat
from combatlog.live.shared import THE_STORYTELLER
from combatlog.table.address import Address
from combatlog.table.pages.panels import Panels
from combatlog.table.pages.reports import Reading, Readings
from combatlog.table.pages.templating import assets, render
from combatlog.table.web import preparing
from combatlog.table.web.guard import Allowances, Body, Guard
from combatlog.table.web.room import Room

# The Storyteller declares for everybody, and somebody with no seat needs only to be told so.
_ALLOWANCES = {"storyteller": 4, "player": 1, "screen": 1, None: 0.25}


@frozen
class Call:
    """A request from somebody who has a seat."""

    request: Request
    seat: Seat
    token: str
    body: Body

    @property
    def fight(self) -> str:
        return str(self.request.path_params["name"])


Endpoint = Callable[[Call], Awaitable[Response]]


class Site:
    def __init__(self, room: Room, address: Address) -> None:
        self._room, self._host, self._address = room, room.host, address
        self._allowances, self._readings = Allowances(), Readings(room.host.store.path)

    def app(self) -> ASGIApp:
        fight, api = "/api/fights/{name}", self._route
        routes = [
            Route("/", partial(_shell, "table.html")),
            Route("/read", partial(_shell, "read.html")),
            Route("/static/{file}", _asset),
            api("GET", fight, self.report),
            api("GET", f"{fight}/stream", self.stream),
            api("POST", f"{fight}/lines", self.enter),
            api("POST", f"{fight}/rolls/{{id}}", self.roll),
            api("POST", f"{fight}/disputes", self.dispute),
            api("POST", f"{fight}/rolls", self.roll_all, storytellers=True),
            api("POST", f"{fight}/settlements", self.settle, storytellers=True),
            api("POST", f"{fight}/refreshes", self.carry_forward, storytellers=True),
            api("POST", f"{fight}/characters", self.paste, storytellers=True),
            api("POST", f"{fight}/players", self.hand_over, storytellers=True),
            api("GET", f"{fight}/readings/{{kind}}", self.read),
            api("GET", "/api/panels/{panel}", self.panel),
            api("GET", "/api/table", self.table),
            api("POST", "/api/table", self.put_on, storytellers=True),
            api("POST", "/api/seats", self.seat, storytellers=True),
        ]
        failures: dict[Any, Any] = {HTTPException: _failure, Exception: _failure}
        app = Starlette(routes=routes, exception_handlers=failures, lifespan=self._lifespan)
        return Guard(app, self._address)

    async def report(self, call: Call) -> Response:
        def work() -> Response:
            sitting = self._host.sitting(call.fight, call.seat)
            return JSONResponse(sitting.sights.report(call.seat) | {"receipt": sitting.receipt})

        return await self._room.run(work)

    async def stream(self, call: Call) -> Response:
        sitting = await self._room.run(lambda: self._host.sitting(call.fight, call.seat))
        events = self._room.stream(sitting.name, call.seat, call.token)
        unbuffered = {"X-Accel-Buffering": "no"}  # for a proxy
        return StreamingResponse(events, headers=unbuffered, media_type="text/event-stream")

    async def enter(self, call: Call) -> Response:
        line = call.body.text("line", limits.REQUEST_BYTES)
        return await self._do(call, partial(entering.enter, line), create=preparing.opens(line))

    async def roll(self, call: Call) -> Response:
        id = call.request.path_params["id"]
        return await self._do(call, partial(entering.roll, id, call.body.maybe("dice")))

    async def roll_all(self, call: Call) -> Response:
        everyones = call.body.flag("everyones")
        return await self._do(call, partial(entering.roll_all, everyones=everyones))

    async def dispute(self, call: Call) -> Response:
        roll, reason = call.body.text("roll", limits.NAME_LENGTH * 3), call.body.text("reason")
        return await self._do(call, partial(rulings.dispute, roll, reason))

    async def settle(self, call: Call) -> Response:
        body = call.body
        id, way, is_trial = body.text("roll"), body.text("ruling"), body.flag("dry_run")
        ruling = Ruling(
            by=THE_STORYTELLER,
            reason="" if is_trial else body.text("reason"),
            stands=way == "stands",
            dice=[body.text("dice")] if way == "dice" else (),
            by_the_book=way == "by-the-book",
            adjust=body.text("adjust") if way == "adjust" else None,
            may_roll=body.flag("may_roll"),
        )
        cascade = not body.flag("no_cascade")
        if not is_trial:
            return await self._do(call, partial(rulings.settle, id, ruling, cascade=cascade))

        def work() -> str:
            sitting = self._host.sitting(call.fight, call.seat)
            preview = rulings.preview(id, ruling, sitting, cascade=cascade)
            return render("panels/preview.html", preview=preview, ruling=ruling)

        return JSONResponse({"html": await self._room.run(work)})

    async def carry_forward(self, call: Call) -> Response:
        may_roll = call.body.flag("may_roll")
        return await self._do(call, partial(carrying.carry_forward, may_roll=may_roll))

    async def paste(self, call: Call) -> Response:
        body = call.body
        given = body.text("text", limits.REQUEST_BYTES), body.name("side"), body.name("player")
        blocks = await self._room.run(
            lambda: preparing.pasted(*given, hidden=bool(body.maybe("hidden")))
        )
        more = {"html": render("panels/pasted.html", blocks=blocks)}
        return await self._do(call, partial(entering.enter, "\n".join(blocks.lines)), more=more)

    async def hand_over(self, call: Call) -> Response:
        name, player = call.body.text("character"), call.body.name("player")
        return await self._do(call, partial(rulings.hand_over, name, player))

    async def read(self, call: Call) -> Response:
        asked, kind = call.request.query_params, call.request.path_params["kind"]
        turn = asked.get("turn", "")

        def work() -> dict[str, Any]:
            name = storage.stored_name(self._host.store, call.fight)
            if not self._host.admits(name, call.seat):
                raise NotYours("you have no seat at that fight")
            if self._host.store.last(name) is None:
                raise NotFound(f"nothing of {call.fight!r} is stored yet")
            options = asked.get("rules") or None, asked.get("word") or None
            number = int(turn[:9]) if turn.isdecimal() else None
            night = self._host.night_of(name, call.seat) if asked.get("night") else ()
            lasts = filter(None, map(self._host.store.last, night or [name]))
            receipts = " ".join(last.hash for last in lasts)
            return self._readings.progress(
                Reading(kind, name, receipts, call.seat, *options, number, night)
            )

        return JSONResponse(await self._room.run(work))

    async def panel(self, call: Call) -> Response:
        panels = Panels(self._host, self._address, call.seat, call.request.query_params)
        name = call.request.path_params["panel"]
        return JSONResponse({"html": await self._room.run(lambda: panels.html(name))})

    async def table(self, call: Call) -> Response:
        fight = await self._room.run(lambda: self._host.seats.current)
        return JSONResponse({"role": call.seat.role, "name": call.seat.name, "fight": fight})

    async def put_on(self, call: Call) -> Response:
        return await self._change(lambda: preparing.put_on(self._host, call.body))

    async def seat(self, call: Call) -> Response:
        return await self._change(lambda: preparing.seat(self._host, self._address, call.body))

    async def _do(
        self, call: Call, deed: Deed, *, create: bool = False, more: dict[str, str] | None = None
    ) -> Response:
        if call.seat.role == "screen":
            raise NotYours("this link is only for watching")
        key = call.body.key

        def work() -> Answer:
            sitting = self._host.sitting(call.fight, call.seat, create=create)
            status, body = self._host.do(sitting, deed, call.seat, key)
            return Answer(status, body | (more or {}) if status == 200 else body)

        return await self._change(work)

    async def _change(self, work: Callable[[], Answer]) -> Response:
        status, body = await self._room.run(work)
        self._room.wake()
        return JSONResponse(body, status)

    def _route(
        self, method: str, path: str, endpoint: Endpoint, *, storytellers: bool = False
    ) -> Route:
        async def seated(request: Request) -> Response:
            scheme, _, token = request.headers.get("authorization", "").partition(" ")
            seat = self._host.seats.holder(token.strip()) if scheme.lower() == "bearer" else None
            try:
                most = int(limits.REQUESTS_AT_ONCE * _ALLOWANCES[seat.role if seat else None])
                self._allowances.spend(seat or (request.client and request.client.host), most)
                if seat is None:
                    raise NoSeat("this link has no seat at the table: ask the Storyteller")
                if storytellers and not seat.tells:
                    raise NotYours("that is the Storyteller's")
                body = await Body.of(request, seat) if method == "POST" else Body({}, seat)
                return await endpoint(Call(request, seat, token.strip(), body))
            except CombatlogError as error:
                status, words = refusal_for(error, seat)
                return JSONResponse(words, status, _ADVICE.get(status))

        return Route(path, seated, methods=[method])

    @asynccontextmanager
    async def _lifespan(self, app: Starlette) -> AsyncIterator[None]:
        watch = asyncio.create_task(self._room.keep_watch())
        try:
            yield
        finally:
            watch.cancel()
            self._readings.close()


_ADVICE = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}


async def _shell(template: str, request: Request) -> Response:
    """It holds nothing of any fight, so it needs no seat."""
    return HTMLResponse(render(template))


async def _asset(request: Request) -> Response:
    if (found := assets().get(request.path_params["file"])) is None:
        raise HTTPException(404)
    return Response(found[0], media_type=found[1])


async def _failure(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    return JSONResponse({"error": "combatlog has a fault: see the terminal that it runs in"}, 500)
