"""What every request must get past, and what every answer carries."""

import json
import time
from collections.abc import Hashable
from typing import Any, TypeVar

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from combatlog import limits
from combatlog.live.session.refusals import Malformed, NotYours, Refused, TooLarge, TooMany
from combatlog.live.session.seats import Seat
from combatlog.table.address import Address

T = TypeVar("T")

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_REFILL_SECONDS = 5
_MOST_ASKERS = 1_000


class Guard:
    """Another site can neither reach the table under its own name, nor send it anything."""

    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app, self._address = app, address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and (refusal := self._refusal(Headers(scope=scope))):
            app = JSONResponse({"error": str(refusal)}, refusal.status)
        await app(scope, receive, with_headers)

    def _refusal(self, headers: Headers) -> Refused | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._address.answers_to(host):
            return Malformed("the table does not answer to that name: see --lan and --url")
        if origin is not None and not self._address.is_own_origin(origin, host):
            return NotYours("requests from other sites are refused")
        return None


class Allowances:
    """Each asker has so many requests in hand, and regains them steadily."""

    def __init__(self) -> None:
        self._left: dict[Hashable, tuple[float, float]] = {}

    def spend(self, asker: Hashable, most: int) -> None:
        now = time.monotonic()
        left, then = self._left.pop(asker, (most, now))
        left = min(most, left + (now - then) * most / _REFILL_SECONDS)
        if len(self._left) >= _MOST_ASKERS:
            del self._left[next(iter(self._left))]
        self._left[asker] = left - (left >= 1), now
        if left < 1:
            raise TooMany("too many requests: wait a moment")


class Body:
    """A request's JSON object."""

    def __init__(self, fields: dict[str, Any], seat: Seat) -> None:
        self._fields = fields
        # Reading a line can take the square of its length, and the whole table waits meanwhile.
        self._longest = limits.REQUEST_BYTES if seat.tells else limits.PLAYERS_TEXT

    @classmethod
    async def of(cls, request: Request, seat: Seat) -> "Body":
        data = bytearray()
        try:
            async for chunk in request.stream():
                data += chunk
                if len(data) > limits.REQUEST_BYTES:
                    raise TooLarge(f"a request can have at most {limits.REQUEST_BYTES:,} bytes")
            fields = json.loads(data)
        except (ValueError, RecursionError, ClientDisconnect):
            fields = None
        if not isinstance(fields, dict):
            raise Refused("send a JSON object")
        return cls(fields, seat)

    @property
    def key(self) -> str | None:
        key = self._fields.get("key")
        return str(key) if type(key) is int else self.maybe("key", limits.KEY_LENGTH) or None

    def text(self, name: str, most: int = limits.LINE_LENGTH) -> str:
        text = self.maybe(name, most)
        if text is None or not text.strip():
            raise Refused(f"`{name}` needs some text")
        return text

    def maybe(self, name: str, most: int = limits.LINE_LENGTH) -> str | None:
        text, most = self._fields.get(name), min(most, self._longest)
        if text is None:
            return None
        if not isinstance(text, str) or len(text) > most:
            raise Refused(f"`{name}` must be text, of at most {most:,} characters")
        return text.encode(errors="replace").decode()  # JSON can spell half a character

    def name(self, field: str) -> str | None:
        return " ".join((self.maybe(field, limits.NAME_LENGTH) or "").split()) or None

    def flag(self, name: str) -> bool:
        return bool(self._fields.get(name))
