"""What is said about a fight at the table, rather than done in it: disputes, and their settling."""

from typing import NamedTuple

from attrs import evolve

from combatlog.audit.contrast import Contrast
from combatlog.chronicle.editing import disputes
from combatlog.chronicle.editing.disputes import Ruling
from combatlog.chronicle.editing.refreshing import names_a_fight
from combatlog.chronicle.store import storage
from combatlog.live.session import carrying
from combatlog.live.session.aftermath import stale_after
from combatlog.live.session.carrying import Carried
from combatlog.live.session.refusals import Refused
from combatlog.live.session.seated_fight import SeatedFight
from combatlog.live.session.seats import STORYTELLER, Seat
from combatlog.story.rolls import find_roll
from combatlog_events.keeping import Disputed, Settled
from combatlog_projections.record import Record


class Preview(NamedTuple):
    before: Record
    after: Record
    changes: list[str]
    carried: list[Carried]  # into later fights
    stale: list[str]  # the titles of those that it is held back from


def dispute(id: str, reason: str, seated: SeatedFight, seat: Seat) -> None:
    """Any roll that the seat can see, in the open turn too."""
    seen = seated.sights.whole(seat)
    roll = find_roll(seen, id)
    seated.game.add([Disputed(seen.aliases.undone.over(roll.id), seat.name, reason)])


def settle(id: str, ruling: Ruling, seated: SeatedFight, seat: Seat, *, cascade: bool) -> None:
    """Those of the ruling's dice that name a fight are for carrying it forward."""
    _rule(id, ruling, seated, seat)
    if cascade and not ruling.stands:
        carrying.carried(seated, _for_later(ruling), may_roll=ruling.may_roll)


def _for_later(ruling: Ruling) -> list[str]:
    return list(filter(names_a_fight, ruling.dice))


def _rule(id: str, ruling: Ruling, seated: SeatedFight, seat: Seat) -> None:
    game = seated.game
    if unclosed := next((x for x in seated.sights.unclosed.rolls if x.id == id), None):
        if ruling.stands:
            game.add([Settled(id, ruling.by, ruling.reason, "stands")])
            return
        if not seated.sights.of(seat).waiting:
            game.close(draw=False)
        if game.turn_is_open:
            raise Refused(
                f"finish turn {unclosed.turn} first: it still has lines or dice to resolve"
            )
    with game.between_turns():
        stored = storage.fetch(seated.store, seated.name)
        own = evolve(ruling, dice=[x for x in ruling.dice if not names_a_fight(x)])
        game.add(disputes.settlement(seated.store, stored, id, own))


def preview(id: str, ruling: Ruling, seated: SeatedFight, *, cascade: bool) -> Preview:
    before = seated.game.record.plus(seated.sights.unclosed.outcomes)
    with seated.trying():
        _rule(id, ruling, seated, STORYTELLER)
        after = seated.game.record.plus(seated.game.unclosed().outcomes)
        carried = (
            carrying.carried(seated, _for_later(ruling)) if cascade and not ruling.stands else []
        )
        stale = stale_after(seated.store, seated.name)
    return Preview(before, after, Contrast(before, after).in_words(with_ids=False), carried, stale)
