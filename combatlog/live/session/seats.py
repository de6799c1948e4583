"""Who may sit at the table. The tokens are kept beside the chronicle, so that no copy has them."""

import json
import secrets
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from combatlog.errors import CombatlogError, did_you_mean
from combatlog.live.session.refusals import NotFound, NotYours, Overtaken, Refused, Stale
from combatlog.live.session.seats_file import SeatsFile
from combatlog.story.players import ONLOOKER, Viewer
from combatlog_events.sheet import Sheet

_REFUSALS_KEPT = 10_000
_BETWEEN_LINES = "\n\n"  # the one that was refused, and each that is offered for it
_KINDS = {kind.__name__: kind for kind in (Refused, NotYours, NotFound, Stale, Overtaken)}
_TABLES = (
    "seats (id TEXT PRIMARY KEY, role TEXT, name TEXT, token TEXT)",
    "current (id INTEGER PRIMARY KEY, fight TEXT)",
    "refused (request TEXT UNIQUE, kind TEXT, causes TEXT, line TEXT)",
    "plans (id TEXT PRIMARY KEY, plan TEXT)",
    "notices (at REAL, words TEXT)",
)


class Seat(NamedTuple):
    role: Literal["storyteller", "player", "screen"]
    name: str

    @property
    def id(self) -> str:
        return f"{self.role}:{self.name.casefold()}"

    @property
    def tells(self) -> bool:
        return self.role == "storyteller"

    @property
    def player(self) -> str | None:
        return self.name if self.role == "player" else None

    @property
    def viewer(self) -> Viewer | None:
        if self.tells:
            return None
        return Viewer(self.player) if self.player else ONLOOKER

    def plays(self, sheet: Sheet) -> bool:
        return self.viewer is not None and self.viewer.plays(sheet)

    def acts_for(self, sheet: Sheet) -> bool:
        return self.tells or self.plays(sheet)


STORYTELLER = Seat("storyteller", "Storyteller")
SCREEN = Seat("screen", "Screen")


class Seats:
    """With what else the table must remember that is no part of any fight."""

    def __init__(self, chronicle: Path, tell: Callable[[str], None]) -> None:
        """`tell` is given, in words, whatever befalls their file."""
        schema = [f"CREATE TABLE IF NOT EXISTS {table}" for table in _TABLES]
        self._file = SeatsFile(chronicle.with_name(f"{chronicle.name}.seats"), schema, tell)
        self.reread()
        self._add([STORYTELLER, SCREEN])

    def close(self) -> None:
        self._file.close()

    def execute(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        """A front end may keep tables of its own here. Whatever is no SELECT counts as a write."""
        return self._file.execute(statement, values)

    def keep_only(self, table: str, newest: int) -> None:
        oldest = f"(SELECT max(rowid) FROM {table}) - ?"
        self.execute(f"DELETE FROM {table} WHERE rowid < {oldest}", [newest])

    def reread(self) -> None:
        rows = self.execute("SELECT role, name, token FROM seats ORDER BY id")
        self.tokens: dict[Seat, str] = {Seat(role, name): token for role, name, token in rows}

    def holder(self, token: str) -> Seat | None:
        offered = token.encode(errors="replace")
        matches = (x for x, y in self.tokens.items() if secrets.compare_digest(y.encode(), offered))
        return next(matches, None)

    def seat(self, players: Iterable[str]) -> None:
        self._add(Seat("player", name) for name in players)

    def named(self, name: str) -> Seat:
        """By its id or its name. A player who is called Screen comes before the screen."""
        for seat in self.tokens:
            if name.casefold() in (seat.id, seat.name.casefold()):
                return seat
        names = [seat.name for seat in self.tokens]
        raise CombatlogError(f"no seat {name!r}{did_you_mean(name, names)}")

    def revoke(self, seat: Seat) -> None:
        """The old link stops working, and the seat has a new one."""
        self.execute("UPDATE seats SET token = ? WHERE id = ?", [_new_token(), seat.id])
        self.reread()

    @property
    def current(self) -> str | None:
        """The fight that is on the table."""
        return next((name for (name,) in self.execute("SELECT fight FROM current")), None)

    def put_on(self, fight: str) -> None:
        self.execute("REPLACE INTO current VALUES (1, ?)", [fight])

    def plans(self) -> dict[str, str]:
        return dict(self.execute("SELECT id, plan FROM plans ORDER BY rowid DESC"))

    def keep_plan(self, id: str, plan: str | None) -> None:
        self.execute("REPLACE INTO plans VALUES (?, ?)", [id, plan])
        self.execute("DELETE FROM plans WHERE plan IS NULL")

    def refusal(self, request: str) -> Refused | None:
        rows = self.execute("SELECT kind, causes, line FROM refused WHERE request = ?", [request])
        for kind, causes, lines in rows:
            line, *offers = lines.split(_BETWEEN_LINES)
            return _KINDS[kind](*json.loads(causes), line=line, offers=offers)
        return None

    def keep_refusal(self, request: str, refusal: Refused) -> None:
        lines = _BETWEEN_LINES.join((refusal.line, *refusal.offers))
        values = [request, type(refusal).__name__, json.dumps(refusal.causes), lines]
        self.execute("REPLACE INTO refused VALUES (?, ?, ?, ?)", values)
        self.keep_only("refused", _REFUSALS_KEPT)

    def _add(self, seats: Iterable[Seat]) -> None:
        known = {seat.id for seat in self.tokens}
        for seat in (each for each in seats if each.id not in known):
            values = [seat.id, *seat, _new_token()]
            self.execute("INSERT OR IGNORE INTO seats VALUES (?, ?, ?, ?)", values)
            self.reread()


def _new_token() -> str:
    # Hexadecimal, since a chat program may take a dash or an underscore off the end of a link.
    return secrets.token_hex(20)
