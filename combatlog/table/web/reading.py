"""The routes of the pages between fights, which are worked out in other processes."""

import asyncio
from hashlib import sha256
from typing import Any

from starlette.responses import HTMLResponse, Response

from combatlog.live.session.refusals import Refused
from combatlog.readings.wanted import Asked, Wanted, of_a_fight, of_a_plan, readable_name
from combatlog.table.web.calls import Call

_LOOK_SECONDS = 0.1


async def read(call: Call) -> Response:
    """The page, or how far it has got. It has to be asked for until it is done."""
    kind = call.request.path_params["kind"]
    return await call.answer(lambda: _news(call, _wanted(call, kind)))


async def read_a_plan(call: Call) -> Response:
    return await call.answer(
        lambda: _news(call, of_a_plan(call.host, call.seat, call.name, _asked(call)))
    )


async def recap(call: Call) -> Response:
    """The players' page, whoever asks."""
    while True:
        news = await call.room.run(lambda: _news(call, _wanted(call, "page")))
        if "error" in news:
            raise Refused(news["error"])
        if "html" in news:
            return HTMLResponse(news["html"])
        await asyncio.sleep(_LOOK_SECONDS)


def _news(call: Call, wanted: Wanted) -> dict[str, Any]:
    """A page that has this very one is told only that it still holds."""
    news = call.reports.progress(wanted)
    if "html" not in news:
        return news
    version = sha256(news["html"].encode(errors="replace")).hexdigest()
    is_shown = version == call.request.query_params.get("shown")
    return {"version": version} if is_shown else news | {"version": version}


def _wanted(call: Call, kind: str) -> Wanted:
    name = readable_name(call.host, call.seat, call.name)
    return of_a_fight(call.host, call.seat, kind, name, _asked(call), call.body.text)


def _asked(call: Call) -> Asked:
    return tuple(x for x in call.request.query_params.multi_items() if x[0] != "shown")
