"""Carrying a correction forward from the table, into a stale fight and all that follow from it."""

from typing import NamedTuple

from combatlog.chronicle.continuity.continuity import Continuity
from combatlog.chronicle.editing import refreshing
from combatlog.chronicle.editing.refreshing import Refresh
from combatlog.live.session.refusals import Refused
from combatlog.live.session.seated_fight import SeatedFight
from combatlog.live.session.seats import Seat
from combatlog.live.shared import THE_STORYTELLER
from combatlog.words import listed
from combatlog_events.ids import roll_key
from combatlog_events.inputs import DiceDrawn
from combatlog_events.outcomes import Rolled
from combatlog_projections.record import Record


class Carried(NamedTuple):
    before: Record
    after: Record

    @property
    def invented(self) -> list[Rolled]:
        """The rolls that have dice which nobody had rolled."""
        new = set(self.after.bindings) - set(self.before.bindings)
        drawn = {each.roll for each in new if isinstance(each, DiceDrawn)}
        return [roll for roll in self.after.rolls if roll_key(roll.id) in drawn]


def carry_forward(seated: SeatedFight, seat: Seat, *, may_roll: bool) -> None:
    short = [each.after.opening.title for each in carried(seated) if each.invented]
    if short and not may_roll:
        raise Refused(
            f"this calls for dice that nobody rolled, in {listed(short)}: "
            "nothing is changed unless you let the program roll them"
        )


def preview(seated: SeatedFight) -> list[Carried]:
    with seated.trying():
        return carried(seated)


def carried(seated: SeatedFight) -> list[Carried]:
    """Within the fight's transaction, so that a refusal takes all of it back."""
    continuity, game = Continuity(seated.store), seated.game
    before = game.record.plus(game.unclosed().outcomes)
    done = refreshing.carry_forward(
        continuity, [seated.name], Refresh(by=THE_STORYTELLER, may_roll=True)
    )
    game.reload()
    own = Carried(before, game.record.plus(game.unclosed().outcomes))  # with its open turn
    return [
        own if x.after.name == seated.name else Carried(x.before.record, x.after.record)
        for x in done
    ]
