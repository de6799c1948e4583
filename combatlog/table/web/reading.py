"""The routes of the pages between fights, which are worked out in other processes."""

import asyncio
from hashlib import sha256
from typing import Any

from starlette.responses import HTMLResponse, Response

from combatlog.chronicle.continuity.continuity import Continuity
from combatlog.chronicle.store import storage
from combatlog.live.session.refusals import NotFound, NotYours, Refused
from combatlog.table.pages.wanted import LEARNT, Wanted
from combatlog.table.web.calls import Call

_LOOK_SECONDS = 0.1


async def read(call: Call) -> Response:
    """The page, or how far it has got. It has to be asked for until it is done."""
    kind = call.request.path_params["kind"]
    return await call.answer(lambda: _news(call, _wanted(call, kind)))


async def read_a_plan(call: Call) -> Response:
    def work() -> dict[str, Any]:
        plan = call.host.planning(call.name).plan
        stamp = _stamp(call, [plan.continues or ""], plan.script)
        return _news(call, Wanted("forecast", (), stamp, call.seat, _asked(call), plan.script))

    return await call.answer(work)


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
    host, asked = call.host, call.request.query_params
    name, readable = storage.stored_name(host.store, call.name), host.readable(call.seat)
    if not (host.admits(name, call.seat) or any(x["fight"] == name for x in readable)):
        raise NotYours("you have no seat at that fight")
    if host.store.last(name) is None:
        raise NotFound(f"nothing of {call.name!r} is stored yet")
    # What has not begun is still the Storyteller's preparation.
    begun = {each["fight"] for each in readable if each["turns"]}
    if kind in ("share", "page"):  # and so is a fight that had no players in it
        begun = set(filter(host.players, begun))
    begun.add(name)
    match "night" if asked.get("night") else asked.get("of", "fight"):
        case "fight":
            fights = [name]
        case "night":
            fights = [x for x in host.night_of(name, call.seat) if x in begun] or [name]
        case "chronicle":
            fights = [x for x in Continuity(host.store).by_date() if x in begun]
        case _:
            raise Refused("`of` is fight, night or chronicle")
    # A receipt may be of any of the others, and a rule may be learnt from them all.
    is_of_all = kind == "receipt" or asked.get("rules") == LEARNT
    others = [each["fight"] for each in readable] if is_of_all else []
    own_rules = call.body.text if call.seat.tells else None
    stamp = _stamp(call, [name, *fights, *others])
    names = (name, *fights)
    return Wanted(kind, names, stamp, call.seat, _asked(call), own_rules, frozenset(others))


def _asked(call: Call) -> tuple[tuple[str, str], ...]:
    return tuple(x for x in call.request.query_params.multi_items() if x[0] != "shown")


def _stamp(call: Call, fights: list[str], *more: str) -> str:
    lasts = filter(None, map(call.host.store.last, dict.fromkeys(fights)))
    return sha256(
        " ".join([*(last.hash for last in lasts), *more]).encode(errors="replace")
    ).hexdigest()
