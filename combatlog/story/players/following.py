"""The players' view of a fight that is still going on, at a cost that does not grow with it."""

from attrs import Factory, evolve, frozen

from combatlog.story.players.hiding import Hiding
from combatlog.story.players.lines import Lines
from combatlog.story.players.outcomes import Veil
from combatlog.story.players.viewer import Night
from combatlog_projections.record import Record
from combatlog_projections.state import State


@frozen
class Follower:
    """Somebody who has watched the turns so far. `night` is None for the Storyteller.

    What they saw stays as it was, which holds under two conditions. The `night` and the cast
    must not change. And downtime must be seen together with the first turn, since whoever
    hides in that was never seen at all.
    """

    night: Night | None
    _hiding: Hiding | None = None
    _veil: Veil | None = None
    _state: State = Factory(State)

    def sees(self, turns: Record) -> tuple[Record, "Follower"]:
        """The next turns as they see them, and themselves afterwards."""
        if self.night is None:
            return turns, self
        lines = Lines(turns, self.night, self._hiding)
        veil = Veil(lines, self._veil)
        seen = Record(lines.seen(), [], veil.over(turns.outcomes), start=self._state)
        return seen, evolve(self, hiding=lines.hiding, veil=veil, state=seen.state)
