"""What every request must get past, and what every answer carries."""

from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from combatlog import limits
from combatlog.live.session.seats import Seat
from combatlog.table.address import Address

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# The Storyteller declares for everybody, and somebody with no seat needs only to be told so.
_ALLOWANCES = {"storyteller": 4, "player": 1, "screen": 1, None: 0.25}
_SECONDS = 5


class Guard:
    """Another site can neither reach the table under its own name, nor send it anything."""

    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app, self._address = app, address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, with_headers)

    def _refusal(self, headers: Headers) -> JSONResponse | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._address.answers_to(host):
            cause = "the table does not answer to that name: see --lan and --url"
            return JSONResponse({"error": cause}, 400)
        if origin is not None and not self._address.is_own_origin(origin, host):
            return JSONResponse({"error": "requests from other sites are refused"}, 403)
        return None


class Allowances:
    """Each asker may make so many requests in a few seconds."""

    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def spend(self, seat: Seat | None, address: str) -> None:
        most = int(limits.REQUESTS_AT_ONCE * _ALLOWANCES[seat.role if seat else None])
        if not self._limiter.hit(
            RateLimitItemPerSecond(most, _SECONDS), seat.id if seat else address
        ):
            raise HTTPException(
                429, "too many requests: wait a moment", {"Retry-After": str(_SECONDS)}
            )
