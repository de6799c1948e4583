"""The routes of a plan, which only the Storyteller has."""

from collections.abc import Callable
from secrets import token_hex
from typing import Any

from attrs import evolve
from starlette.responses import Response

from combatlog.live.session import setting_up
from combatlog.live.session.plans import Plan, Planning, coterie_of
from combatlog.live.session.table_rules import TableRules
from combatlog.script.grammar.spelling import spell_title
from combatlog.table.pages.templating import render
from combatlog.table.web.calls import Call
from combatlog_events.ids import slug


async def begin(call: Call) -> Response:
    body, host = call.body, call.host

    def work() -> dict[str, Any]:
        id = slug(body.key or "") or token_hex(8)  # so that it counts once
        earlier = host.fight(body.continues, call.seat).game.record if body.continues else None
        coterie = coterie_of(earlier) if earlier else []
        rules, house = TableRules.chosen(body.rules, earlier.opening if earlier else None)
        host.keep(Plan(id, body.needed("title"), rules, body.continues, coterie, house=house))
        return {"go_to": f"/read?plan={id}"}

    return await call.answer(work)


async def enter(call: Call) -> Response:
    return await _changed(call, lambda plan: plan.adding(call.body.needed("line").splitlines()))


async def paste(call: Call) -> Response:
    body = call.body
    given = body.needed("text"), body.side, body.player
    blocks = await call.room.run(lambda: setting_up.pasted(*given, hidden=body.hidden))
    html = render("panels/pasted.html", blocks=blocks)
    return await _changed(call, lambda plan: plan.adding(blocks.lines), html=html)


async def change_a_sheet(call: Call) -> Response:
    body, name = call.body, call.body.needed("character")
    if body.remove:
        return await _changed(call, lambda plan: plan.without(name))
    return await _changed(call, lambda x: x.changing(name, body.sheet, body.many, body.player))


async def retitle(call: Call) -> Response:
    return await _changed(call, lambda x: evolve(x.plan, title=call.body.needed("title")))


async def make_it_a_fight(call: Call) -> Response:
    body, host = call.body, call.host

    def work() -> dict[str, Any]:
        plan = host.planning(call.name).plan
        more = [f"session {spell_title(body.session)}"] if body.session else []
        more += [*filter(None, [body.dice]), *plan.cast_lines]
        setting_up.begin(host, body.title or plan.title, body.key, plan.table_rules, more)
        host.seats.keep_plan(plan.id, None)
        return {"go_to": "/"}

    return await call.change(work)


async def delete(call: Call) -> Response:
    def work() -> dict[str, Any]:
        call.host.seats.keep_plan(call.name, None)
        return {"go_to": "/read"}

    return await call.answer(work)


async def _changed(call: Call, change: Callable[[Planning], Plan], **answer: str) -> Response:
    def work() -> dict[str, Any]:
        call.host.keep(change(call.host.planning(call.name)))
        return answer

    return await call.answer(work)
