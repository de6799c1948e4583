"""The routes of a fight in play."""

import json
from functools import partial
from typing import Any

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.responses import JSONResponse, Response

from combatlog.chronicle.editing.disputes import Ruling
from combatlog.live.session import carrying, entering, mending, rulings
from combatlog.live.session.setting_up import opens
from combatlog.live.shared import THE_STORYTELLER
from combatlog.table.pages.templating import render
from combatlog.table.web.calls import Call

_HEARTBEAT_SECONDS = 10


async def report(call: Call) -> Response:
    def work() -> Response:
        seated = call.host.fight(call.name, call.seat)
        return JSONResponse(seated.sights.report(call.seat) | {"receipt": seated.receipt})

    return await call.room.run(work)


async def stream(call: Call) -> Response:
    seated = await call.room.run(lambda: call.host.fight(call.name, call.seat))
    browser = call.request.headers.get("x-browser")
    events = call.room.stream(seated.name, call.seat, call.token, browser)
    return EventSourceResponse(
        (_event(*each) async for each in events),
        ping=_HEARTBEAT_SECONDS,
        ping_message_factory=partial(_event, "heartbeat", {}),
    )


async def poll(call: Call) -> Response:
    had = call.request.query_params.get("version")
    return await call.answer(lambda: call.room.polled(call.name, call.seat, call.token, had))


async def enter(call: Call) -> Response:
    body, line, read_as = call.body, call.body.needed("line"), list[str]()

    if body.instead_of:
        change = partial(entering.enter_instead, body.instead_of, body.words, line)
        return await call.play(mending.undoable(change, f"changing {body.words or 'a line'}"))
    deed = partial(entering.enter, line, read_as=read_as)
    # Only on request, as it is not kept: a key that comes again must get the same answer.
    return await call.play(deed, create=opens(line), read=read_as if body.read_back else None)


async def remove(call: Call) -> Response:
    return await call.play(mending.removing(call.body.needed("id"), call.body.words))


async def undo(call: Call) -> Response:
    return await call.play(lambda seated, seat: mending.undo(seated, call.body.words))


async def retarget(call: Call) -> Response:
    return await call.play(mending.retargeting(call.body.needed("id"), call.body.needed("target")))


async def roll(call: Call) -> Response:
    id, body = call.request.path_params["id"], call.body
    return await call.play(partial(entering.roll, id, body.dice, counted=body.counted))


async def roll_all(call: Call) -> Response:
    return await call.play(partial(entering.roll_all, everyones=call.body.everyones))


async def dispute(call: Call) -> Response:
    roll, reason = call.body.needed("roll"), call.body.needed("reason")
    return await call.do(partial(rulings.dispute, roll, reason))


async def settle(call: Call) -> Response:
    body = call.body
    id, way, cascade = body.needed("roll"), body.needed("ruling"), not body.no_cascade
    own = [body.needed("dice")] if way == "dice" else []
    ruling = Ruling(
        by=THE_STORYTELLER,
        reason="" if body.dry_run else body.needed("reason"),
        stands=way == "stands",
        dice=own + body.dice_by_roll * (way != "stands"),
        by_the_book=way == "by-the-book",
        adjust=body.needed("adjust") if way == "adjust" else None,
        may_roll=body.may_roll,
    )
    if not body.dry_run:
        return await call.do(partial(rulings.settle, id, ruling, cascade=cascade))

    def work() -> dict[str, Any]:
        seated = call.host.fight(call.name, call.seat)
        preview = rulings.preview(id, ruling, seated, cascade=cascade)
        return {"html": render("panels/preview.html", preview=preview, ruling=ruling)}

    return await call.answer(work)


async def carry_forward(call: Call) -> Response:
    body = call.body
    return await call.do(partial(carrying.carry_forward, body.dice_by_roll, may_roll=body.may_roll))


def _event(name: str, data: dict[str, Any]) -> ServerSentEvent:
    return ServerSentEvent(json.dumps(data), event=name, sep="\n")
