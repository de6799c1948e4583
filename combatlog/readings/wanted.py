"""A reading as it is asked for, and which fights a seat may have it cover."""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from combatlog.chronicle.continuity.continuity import Continuity
from combatlog.chronicle.store import storage
from combatlog.live.session.host import Host
from combatlog.live.session.refusals import NotFound, NotYours, Refused
from combatlog.live.session.seats import Seat

# Rules for a what-if that are no shipped ruleset.
OWN, FILE, LEARNT = "own", "file", "learnt"

Asked = tuple[tuple[str, str], ...]  # the fields of a form


class Wanted(NamedTuple):
    kind: str
    names: tuple[str, ...]  # of its fight, and then of all that it is to cover
    stamp: str  # it changes when any of them does
    seat: Seat
    asked: Asked = ()
    text: str | None = None  # a file of rules; or, with no `names`, a plan's script
    others: frozenset[str] = frozenset()  # further fights that it may look into

    def one(self, field: str) -> str:
        return next(iter(self.all(field)), "")

    def all(self, field: str) -> list[str]:
        return [value.strip() for name, value in self.asked if name == field and value.strip()]


def readable_name(host: Host, seat: Seat, title: str) -> str:
    name = storage.stored_name(host.store, title)
    if not (host.admits(name, seat) or any(x["fight"] == name for x in host.readable(seat))):
        raise NotYours("you have no seat at that fight")
    return name


def of_a_fight(
    host: Host, seat: Seat, kind: str, name: str, asked: Asked, own_rules: str | None = None
) -> Wanted:
    """The fight is one that the seat may read."""
    if kind == "forecast" and not seat.tells:
        raise NotYours("a forecast is the Storyteller's, as it rests on every sheet")
    if host.store.last(name) is None:
        raise NotFound(f"nothing of {name!r} is stored yet")
    readable, fields = host.readable(seat), dict(asked)
    # What has not begun is still the Storyteller's preparation.
    begun = {each["fight"] for each in readable if each["turns"]}
    if kind in ("share", "page"):  # and so is a fight that had no players in it
        begun = set(filter(host.players, begun))
    begun.add(name)
    match "night" if fields.get("night") else fields.get("of", "fight"):
        case "fight":
            fights = [name]
        case "night":
            fights = [x for x in host.night_of(name, seat) if x in begun] or [name]
        case "chronicle":
            fights = [x for x in Continuity(host.store).by_date() if x in begun]
        case _:
            raise Refused("`of` is fight, night or chronicle")
    # A receipt may be of any of the others, and a rule may be learnt from them all.
    is_of_all = kind == "receipt" or fields.get("rules") == LEARNT
    others = [each["fight"] for each in readable] if is_of_all else []
    stamp, text = _stamp(host, [name, *fights, *others]), own_rules if seat.tells else None
    return Wanted(kind, (name, *fights), stamp, seat, asked, text, frozenset(others))


def of_a_plan(host: Host, seat: Seat, id: str, asked: Asked) -> Wanted:
    plan = host.planning(id).plan
    stamp = _stamp(host, [plan.continues or ""], plan.script)
    return Wanted("forecast", (), stamp, seat, asked, plan.script)


def _stamp(host: Host, fights: Iterable[str], *more: str) -> str:
    lasts = filter(None, map(host.store.last, dict.fromkeys(fights)))
    words = " ".join([*(last.hash for last in lasts), *more])
    return sha256(words.encode(errors="replace")).hexdigest()
