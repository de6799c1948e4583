"""The site and its API: which request goes where, and who may make it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from combatlog.errors import CombatlogError
from combatlog.live.session import refusals
from combatlog.live.session.host import unwritten
from combatlog.live.session.refusals import NotYours, Overtaken, Refused, refusal_for
from combatlog.table.address import Address
from combatlog.table.pages.reports import Reports
from combatlog.table.pages.templating import assets, render
from combatlog.table.web import arranging, planning, playing, reading
from combatlog.table.web.bodies import Body, body_of
from combatlog.table.web.calls import Call
from combatlog.table.web.guard import Allowances, Guard
from combatlog.table.web.room import Room
from combatlog_events.errors import StoreError

Endpoint = Callable[[Call], Awaitable[Response]]

_FIGHT, _PLAN = "/api/fights/{name}", "/api/plans/{name}"
_ANYBODYS: dict[str, Endpoint] = {
    f"GET {_FIGHT}": playing.report,
    f"GET {_FIGHT}/stream": playing.stream,
    f"GET {_FIGHT}/screen": playing.poll,
    f"POST {_FIGHT}/lines": playing.enter,
    f"POST {_FIGHT}/removals": playing.remove,
    f"POST {_FIGHT}/targets": playing.retarget,
    f"POST {_FIGHT}/rolls/{{id}}": playing.roll,
    f"POST {_FIGHT}/disputes": playing.dispute,
    f"GET {_FIGHT}/recap": reading.recap,
    f"GET {_FIGHT}/readings/{{kind}}": reading.read,
    "GET /api/panels/{panel}": arranging.panel,
    "GET /api/table": arranging.table,
}
_STORYTELLERS: dict[str, Endpoint] = {
    f"POST {_FIGHT}/rolls": playing.roll_all,
    f"POST {_FIGHT}/undoings": playing.undo,
    f"POST {_FIGHT}/settlements": playing.settle,
    f"POST {_FIGHT}/refreshes": playing.carry_forward,
    f"POST {_FIGHT}/characters": arranging.paste,
    f"POST {_FIGHT}/players": arranging.hand_over,
    f"POST {_FIGHT}/sheets": arranging.change_a_sheet,
    f"POST {_FIGHT}/maps": arranging.make_a_map,
    f"POST {_FIGHT}/readings/{{kind}}": reading.read,  # with a file of rules
    "GET /api/backup": arranging.backup,
    "POST /api/table": arranging.put_on,
    "POST /api/seats": arranging.seat,
    "POST /api/plans": planning.begin,
    f"GET {_PLAN}/readings/forecast": reading.read_a_plan,
    f"POST {_PLAN}/lines": planning.enter,
    f"POST {_PLAN}/characters": planning.paste,
    f"POST {_PLAN}/sheets": planning.change_a_sheet,
    f"POST {_PLAN}/titles": planning.retitle,
    f"POST {_PLAN}/fights": planning.make_it_a_fight,
    f"POST {_PLAN}/deletions": planning.delete,
}
_STATUSES = {
    Refused: 422,
    NotYours: 403,
    refusals.NotFound: 404,
    refusals.Stale: 409,
    Overtaken: 409,
    refusals.Unwritten: 503,
}


class Site:
    def __init__(self, room: Room, address: Address) -> None:
        self._room, self._host, self._address = room, room.host, address
        self._allowances = Allowances()
        self._reports = Reports(room.host.store.path, lambda: len(room.host.notices))

    def app(self) -> ASGIApp:
        routes = [
            Route("/", partial(_shell, "table.html")),
            Route("/read", partial(_shell, "read.html")),
            Route("/static/{file}", _asset),
            *(self._route(*each) for each in (_ANYBODYS | _STORYTELLERS).items()),
        ]
        failures: dict[Any, Any] = {HTTPException: _failure, Exception: _failure}
        app = Starlette(routes=routes, exception_handlers=failures, lifespan=self._lifespan)
        return Guard(app, self._address)

    def _route(self, route: str, endpoint: Endpoint) -> Route:
        method, path = route.split()

        async def with_a_seat(request: Request) -> Response:
            scheme, _, token = request.headers.get("authorization", "").partition(" ")
            seat = self._host.seats.holder(token.strip()) if scheme.lower() == "bearer" else None
            self._allowances.spend(seat, request.client.host if request.client else "")
            if seat is None:
                cause = "this link has no seat at the table: ask the Storyteller"
                raise HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})
            try:
                if route in _STORYTELLERS and not seat.tells:
                    raise NotYours("that is the Storyteller's")
                body = await body_of(request, seat) if method == "POST" else Body()
                site = self._room, self._address, self._reports
                return await endpoint(Call(request, seat, token.strip(), body, *site))
            except StoreError as error:
                return _refusing(unwritten(error, seat))
            except CombatlogError as error:
                return _refusing(refusal_for(error, storyteller=seat.tells))

        return Route(path, with_a_seat, methods=[method])

    @asynccontextmanager
    async def _lifespan(self, app: Starlette) -> AsyncIterator[None]:
        watch = asyncio.create_task(self._room.keep_watch())
        try:
            yield
        finally:
            watch.cancel()
            self._reports.close()


def _refusing(refusal: Refused) -> Response:
    body: dict[str, Any] = {"error": str(refusal)}
    if type(refusal) is Refused:
        body["mistakes"] = [{"cause": cause, "text": refusal.line} for cause in refusal.causes]
    if refusal.offers:
        body["offers"] = refusal.offers
    if refusal.wanted:
        body["wanted"] = [{"id": each.id, "words": each.in_words} for each in refusal.wanted]
    if isinstance(refusal, Overtaken):
        body["ask"] = True
    return JSONResponse(body, _STATUSES[type(refusal)])


async def _shell(template: str, request: Request) -> Response:
    """It holds nothing of any fight, so it needs no seat."""
    return HTMLResponse(render(template))


async def _asset(request: Request) -> Response:
    if (found := assets().get(request.path_params["file"])) is None:
        raise HTTPException(404)
    return Response(found[0], media_type=found[1])


async def _failure(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    return JSONResponse({"error": "combatlog has a fault: see the terminal that it runs in"}, 500)
