"""Between the network and the host: a stream for each screen."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import Factory, define

from combatlog import limits
from combatlog.errors import CombatlogError
from combatlog.live.session.keeper import Keeper
from combatlog.live.session.seats import Seat
from combatlog.table.pages.screen import screen

_LOOK_SECONDS = 0.25  # for what other commands have changed


@define(eq=False)
class _Watcher:
    fight: str
    seat: Seat
    token: str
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
        stamp: Hashable = None
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            with suppress(CombatlogError):  # if the chronicle is busy, there is a next time
                if stamp != (stamp := await self.run(self._stamp)):
                    self.wake()

    async def stream(self, fight: str, seat: Seat, token: str) -> AsyncIterator[dict[str, Any]]:
        """The whole screen and then what changes in it, so a phone catches up by connecting."""
        watcher, sent = _Watcher(fight, seat, token), dict[str, Any]()
        # A phone that fell asleep may leave its stream open for long after.
        for stale in [x for x in self._watchers if x.seat == seat][: 1 - limits.STREAMS]:
            stale.is_dismissed = True
            stale.woken.set()
        self._watchers.append(watcher)
        try:
            while not watcher.is_dismissed:
                watcher.woken.clear()
                if (shown := await self.run(lambda: self._shown(watcher))) is None:
                    return
                if _news(shown) != _news(sent):
                    old = sent.get("parts", {})
                    parts = {x: y for x, y in shown["parts"].items() if old.get(x) != y}
                    yield shown | {"parts": parts}
                    sent = shown
                await watcher.woken.wait()
        finally:
            self._watchers.remove(watcher)

    def _stamp(self) -> Hashable:
        host = self.host
        host.seats.reread()
        lasts = (host.stamp(name) for name in sorted({x.fight for x in self._watchers[:]}))
        return host.seats.current, tuple(host.seats.tokens.values()), tuple(lasts)

    def _shown(self, watcher: _Watcher) -> dict[str, Any] | None:
        seat = watcher.seat
        if self.host.seats.holder(watcher.token) != seat:
            return None
        try:
            seated = self.host.fight(watcher.fight, seat)
        except CombatlogError:
            return None
        parts, sight = screen(seated, seat), seated.sights.of(seat)
        return {
            "receipt": seated.receipt,
            "turn": seated.game.reader.turn.number,
            "awaited": sight.awaited,
            "owed": sight.owed_report,
            "on_the_table": self.host.seats.current,
            "history": len(sight.now.history),
            "turns": [name for name in parts if name.startswith("turn-")],
            "parts": parts,
        }


def _news(shown: dict[str, Any]) -> dict[str, Any]:
    """A secret line changes the receipt, and must not make a phone stir."""
    return shown | {"receipt": None}
