"""A tap may arrive long after it was made, as from a phone that had lost the network."""

from combatlog.live.session.refusals import Overtaken, Stale
from combatlog.live.session.seated_fight import Deed, SeatedFight
from combatlog.live.session.seats import Seat
from combatlog.live.session.wording import Scribe
from combatlog_events.chain import Receipt
from combatlog_events.inputs import Declared


def in_time(deed: Deed, turn: int | None, seen: str | None, *, is_live: bool = True) -> Deed:
    """The tap was made in this `turn`, by somebody whose screen had `seen` this receipt.

    One that is not live may not show even what its own seat has done since.
    """

    def checked(seated: SeatedFight, seat: Seat) -> list[int] | None:
        now = seated.game.reader.turn.number
        if turn is not None and turn != now:
            raise Stale(f"that was for turn {turn}, and it is now turn {now}: nothing was done")
        if turn is not None and not (seat.tells or seated.game.turn_is_open):
            raise Stale(f"turn {turn} is over: nothing was done")
        since = Receipt.parse(seen).sequence if seen else seated.sequence
        unseen = _declared_since(since, seated, seat, but_its_own=is_live)
        numbers = deed(seated, seat)
        for line in seated.game.rest.every(Declared) if unseen else ():
            if line.line in (numbers or ()) and line.actor in unseen:
                raise Overtaken(f"“{unseen[line.actor]}” was declared meanwhile")
        return numbers

    return checked


def _declared_since(
    sequence: int, seated: SeatedFight, seat: Seat, *, but_its_own: bool
) -> dict[str, str]:
    """As far as the seat may see, by whom it was declared for."""
    if sequence >= seated.sequence:
        return {}
    sight, lines = seated.sights.of(seat), seated.sights.unclosed.lines
    scribe, found = Scribe(sight.everyone.values()), {}
    for seen in sight.now.every(Declared):
        line = lines.get(sight.as_stored(seen.id))
        tap = seated.signatures.tap_of(line) if line else None
        if (
            line
            and tap
            and tap.sequence > sequence
            and not (but_its_own and tap.seat.id == seat.id)
        ):
            found[line.actor] = scribe.line(seen)
    return found
