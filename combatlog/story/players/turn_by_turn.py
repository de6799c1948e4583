"""The players' view of a fight: all at once, or turn by turn at a cost that does not grow."""

from attrs import Factory, frozen

from combatlog.story.players.disclosure import outward
from combatlog.story.players.disguises import ownerless, without_gaps
from combatlog.story.players.hiding import Hiding
from combatlog.story.players.history import seen_history
from combatlog.story.players.lines import Lines
from combatlog.story.players.outcomes import Veil
from combatlog.story.players.viewer import Night
from combatlog_events.inputs import Declared, GearDefined
from combatlog_projections.aliases import NO_ALIASES, Aliases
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
    _aliases: Aliases = NO_ALIASES
    named: frozenset[str] = frozenset()  # the gear and powers that they have seen used

    def sees(self, turns: Record) -> tuple[Record, "Follower"]:
        """The next turns as they see them, and themselves afterwards."""
        if self.night is None:
            return turns, self
        lines = Lines(turns, self.night, self._hiding)
        veil = Veil(lines, self._veil)
        inputs, outcomes = lines.seen(), veil.over(turns.outcomes)
        history = seen_history(turns, lines, veil.open_rolls)
        names = ownerless(veil.ownerless, lines.names.values(), self._aliases)
        aliases = without_gaps(inputs, names)
        inputs, outcomes, history = aliases.over((inputs, outcomes, history))
        seen = Record(inputs, [], outcomes, history, self._state, aliases)
        used = {x for line in seen.every(Declared) for x in (*line.gear, line.word) if x}
        gear = (*turns.start.gear, *turns.every(GearDefined))
        seen.on_show = tuple(outward(each) for each in gear if each.name in used)
        return seen, Follower(
            self.night, lines.hiding, veil, seen.state, aliases, self.named.union(used)
        )
