"""Between the network and the host: a stream for each screen."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Hashable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from attrs import Factory, define

from combatlog import limits
from combatlog.errors import CombatlogError
from combatlog.live.session.keeper import Keeper
from combatlog.live.session.refusals import NotYours
from combatlog.live.session.seats import Seat
from combatlog.table.pages.screen import screen
from combatlog_events.errors import StoreError

_LOOK_SECONDS = 0.25  # for what other commands have changed
_TAIL_SECONDS = 0.1
_STREAMS_OF_A_BROWSER = 4  # it has six connections to a site, and taps and pages need some


@define(eq=False)
class _Watcher:
    fight: str
    seat: Seat
    token: str
    browser: str | None
    woken: asyncio.Event = Factory(asyncio.Event)
    is_dismissed: bool = False


class Room(Keeper):
    def __init__(self, chronicle: Path) -> None:
        super().__init__(chronicle)
        self._watchers: list[_Watcher] = []

    def wake(self) -> None:
        for watcher in self._watchers:
            watcher.woken.set()

    def dismiss(self) -> None:
        for watcher in self._watchers:
            watcher.is_dismissed = True
        self.wake()

    async def keep_watch(self) -> None:
        """Nothing ends it, or no screen would ever again show what other commands change."""
        stamp: Hashable = None
        last_fault = ""
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            try:
                if stamp != (stamp := await self.run(self._stamp)):
                    self.wake()
            except Exception as error:
                stamp = None
                if last_fault != (last_fault := repr(error)):
                    logging.getLogger(__name__).exception("combatlog has a fault, and goes on")

    async def stream(
        self, fight: str, seat: Seat, token: str, browser: str | None
    ) -> AsyncIterator[tuple[str, dict[str, Any]]]:
        """The whole screen and then what changes in it, so a phone catches up by connecting."""
        if browser and sum(x.browser == browser for x in self._watchers) >= _STREAMS_OF_A_BROWSER:
            return  # that window will poll
        watcher, sent = _Watcher(fight, seat, token, browser), dict[str, Any]()
        # A phone that fell asleep may leave its stream open for long after.
        for stale in [x for x in self._watchers if x.seat == seat][: 1 - limits.STREAMS]:
            stale.is_dismissed = True
            stale.woken.set()
        self._watchers.append(watcher)
        try:
            while not watcher.is_dismissed:
                watcher.woken.clear()
                try:
                    shown = await self.run(lambda: self._shown(fight, seat, token))
                except StoreError:  # the watch will wake it when the chronicle is back
                    shown = sent and sent | {"notices": await self.run(lambda: self.notices(seat))}
                except CombatlogError:
                    return
                if _news(shown) != _news(sent):
                    old = sent.get("parts", {})
                    parts = {x: y for x, y in shown["parts"].items() if old.get(x) != y}
                    yield "change", shown | {"parts": parts}
                    sent = shown
                    # WebKit may hold back the end of one chunk until it gets another.
                    with suppress(TimeoutError):
                        await asyncio.wait_for(watcher.woken.wait(), _TAIL_SECONDS)
                    yield "heartbeat", {}
                await watcher.woken.wait()
        finally:
            self._watchers.remove(watcher)

    def polled(self, fight: str, seat: Seat, token: str, had: str | None) -> dict[str, Any]:
        """The whole screen, for a page that no stream reaches; unless it `had` this version."""
        shown = self._shown(fight, seat, token)
        version = sha256(json.dumps(_news(shown)).encode()).hexdigest()
        return {"version": version} | ({} if version == had else shown)

    def notices(self, seat: Seat) -> list[str]:
        return self.host.notices if seat.tells else []

    def _stamp(self) -> Hashable:
        host, lasts = self.host, None
        notices = len(host.notices)
        host.seats.reread()
        with suppress(CombatlogError):  # if the chronicle is busy, there is a next time
            lasts = tuple(map(host.stamp, sorted({x.fight for x in self._watchers[:]})))
        return host.seats.current, tuple(host.seats.tokens.values()), lasts, notices

    def _shown(self, fight: str, seat: Seat, token: str) -> dict[str, Any]:
        if self.host.seats.holder(token) != seat:
            raise NotYours("this link has been revoked")
        seated = self.host.fight(fight, seat)
        parts, sight = screen(seated, seat), seated.sights.of(seat)
        return {
            "receipt": seated.receipt,
            "turn": seated.game.reader.turn.number,
            "awaited": sight.awaited,
            "owed": sight.owed_report,
            "on_the_table": self.host.seats.current,
            "history": len(sight.now.history),
            "turns": [name for name in parts if name.startswith("turn-")],
            "notices": self.notices(seat),
            "parts": parts,
        }


def _news(shown: dict[str, Any]) -> dict[str, Any]:
    """A secret line changes the receipt, and must not make a phone stir."""
    return shown | {"receipt": None}
