"""The routes that set the table: which fight is on it, who is in it, and who sits where."""

import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from starlette.responses import Response

from combatlog.chronicle.store.backup import back_up
from combatlog.live.session import casting, entering, setting_up
from combatlog.live.session.mending import undoable
from combatlog.live.session.seated_fight import SeatedFight
from combatlog.live.session.seats import Seat
from combatlog.live.session.table_rules import TableRules
from combatlog.script.grammar.spelling import spell_title
from combatlog.script.sheets.pronouns import pronoun_in
from combatlog.table.pages.panels import Panels
from combatlog.table.pages.templating import render
from combatlog.table.web.calls import Call


async def table(call: Call) -> Response:
    def work() -> dict[str, Any]:
        who = {"role": call.seat.role, "name": call.seat.name}
        return who | {"fight": call.host.seats.current, "notices": call.room.notices(call.seat)}

    return await call.answer(work)


async def backup(call: Call) -> Response:
    def work() -> bytes:
        with TemporaryDirectory() as folder:
            back_up(call.host.store, copy := Path(folder, "backup.db"))
            return copy.read_bytes()

    name = f"combatlog-{time.strftime('%Y-%m-%d-%H%M')}.db"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(await call.room.run(work), 200, headers, "application/vnd.sqlite3")


async def panel(call: Call) -> Response:
    panels = Panels(call.host, call.address, call.seat, call.request.query_params)
    return await call.answer(lambda: {"html": panels.html(call.request.path_params["panel"])})


async def put_on(call: Call) -> Response:
    body, host = call.body, call.host

    def work() -> dict[str, Any]:
        if body.fight:
            return {"fight": host.put_on(host.fight(body.fight, call.seat).name).name}
        more = [f"session {spell_title(body.session)}"] if body.session else []
        more += filter(None, [body.more, body.dice])
        earlier = host.fight(body.continues, call.seat).game.record if body.continues else None
        if earlier:
            more.append(setting_up.continuing(earlier, coterie_only=body.coterie_only))
        rules = TableRules.chosen(body.rules, earlier.opening if earlier else None)
        begun = setting_up.begin(host, body.needed("title"), body.key, rules, more)
        return {"receipt": begun.receipt, "fight": begun.name}

    return await call.change(work)


async def seat(call: Call) -> Response:
    body, seats = call.body, call.host.seats

    def work() -> dict[str, Any]:
        if body.revoke:
            seats.revoke(seat := seats.named(body.revoke))
        else:
            seats.seat([player := body.needed("player")])
            seat = seats.named(player)
        return {"link": call.address.link(seats.tokens[seat])}

    return await call.change(work)


async def paste(call: Call) -> Response:
    body = call.body
    given = body.needed("text"), body.side, body.player
    blocks = await call.room.run(lambda: setting_up.pasted(*given, hidden=body.hidden))
    deed = partial(entering.enter, "\n".join(blocks.lines))
    return await call.do(deed, html=render("panels/pasted.html", blocks=blocks))


async def hand_over(call: Call) -> Response:
    name = call.body.needed("character")
    deed = partial(casting.hand_over, name, call.body.player)
    return await call.do(undoable(deed, f"handing {name} over"))


async def change_a_sheet(call: Call) -> Response:
    body, name = call.body, call.body.needed("character")

    def deed(seated: SeatedFight, seat: Seat) -> list[int] | None:
        if body.remove:
            return (casting.send_away if body.from_now else casting.strike_out)(name, seated, seat)
        sheet = casting.called(name, seated, seat).sheet
        if body.player != sheet.player:
            casting.hand_over(name, body.player, seated, seat)
        if body.pronoun and (pronoun := pronoun_in(body.pronoun)) != sheet.pronoun:
            casting.refer_to(name, pronoun, seated, seat)
        if body.from_now:
            return casting.change(name, body.sheet, seated, seat)
        return casting.correct(name, body.sheet, seated, seat, may_roll=body.may_roll)

    words = f"removing {name}" if body.remove else f"changing {name}'s sheet"
    return await call.do(undoable(deed, words))


async def make_a_map(call: Call) -> Response:
    return await call.do(undoable(casting.place_everybody, "making a map"))
