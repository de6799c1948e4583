"""What is said about a fight at the table, rather than done in it: disputes, and who plays whom."""

from typing import NamedTuple

from attrs import evolve

from combatlog.audit.contrast import Contrast
from combatlog.chronicle.editing import disputes
from combatlog.chronicle.editing.disputes import Ruling
from combatlog.chronicle.store import storage
from combatlog.live.session import carrying
from combatlog.live.session.aftermath import stale_after
from combatlog.live.session.carrying import Carried
from combatlog.live.session.refusals import Refused
from combatlog.live.session.seated_fight import SeatedFight
from combatlog.live.session.seats import STORYTELLER, Seat
from combatlog.story.rolls import find_roll
from combatlog_events.inputs import CharacterJoined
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
    _rule(id, ruling, seated, seat)
    if cascade and not ruling.stands:
        carrying.carry_forward(seated, seat, may_roll=ruling.may_roll)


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
        game.add(disputes.settlement(seated.store, stored, id, ruling))


def preview(id: str, ruling: Ruling, seated: SeatedFight, *, cascade: bool) -> Preview:
    before = seated.game.record.plus(seated.sights.unclosed.outcomes)
    with seated.trying():
        _rule(id, ruling, seated, STORYTELLER)
        after = seated.game.record.plus(seated.game.unclosed().outcomes)
        carried = carrying.carried(seated) if cascade and not ruling.stands else []
        stale = stale_after(seated.store, seated.name)
    return Preview(before, after, Contrast(before, after).in_words(), carried, stale)


def hand_over(name: str, player: str | None, seated: SeatedFight, seat: Seat) -> None:
    """Give a character to a player; or, with none, back to the Storyteller."""
    game = seated.game
    if not any(each.sheet.name == name for each in game.record.every(CharacterJoined)):
        raise Refused(f"no character {name!r} has a sheet of their own in this fight")
    inputs = [
        evolve(line, sheet=evolve(line.sheet, player=player))
        if isinstance(line, CharacterJoined) and line.sheet.name == name
        else line
        for line in game.record.typed
    ]
    game.revise(inputs, "a character changed hands", game.record.closed)
    game.reload()
