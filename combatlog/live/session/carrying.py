"""Carrying a correction forward from the table, into a stale fight and all that follow from it."""

from collections.abc import Sequence
from typing import NamedTuple

from combatlog.chronicle.continuity.continuity import Continuity
from combatlog.chronicle.editing import refreshing
from combatlog.chronicle.editing.refreshing import Refresh
from combatlog.live.session.seated_fight import SeatedFight
from combatlog.live.session.seats import Seat
from combatlog.live.shared import THE_STORYTELLER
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


def carry_forward(dice: Sequence[str], seated: SeatedFight, seat: Seat, *, may_roll: bool) -> None:
    carried(seated, dice, may_roll=may_roll)


def preview(seated: SeatedFight) -> list[Carried]:
    with seated.trying():
        return carried(seated)


def carried(
    seated: SeatedFight, dice: Sequence[str] = (), *, may_roll: bool = True
) -> list[Carried]:
    """Within the fight's transaction, so that a refusal takes all of it back."""
    continuity, game = Continuity(seated.store), seated.game
    before = game.record.plus(game.unclosed().outcomes)
    done = refreshing.carry_forward(
        continuity, [seated.name], Refresh(by=THE_STORYTELLER, dice=dice, may_roll=may_roll)
    )
    game.reload()
    own = Carried(before, game.record.plus(game.unclosed().outcomes))  # with its open turn
    return [
        own if x.after.name == seated.name else Carried(x.before.record, x.after.record)
        for x in done
    ]
