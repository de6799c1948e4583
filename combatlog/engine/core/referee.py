"""What stands between the rules and the record.

The rules cannot tell whether they are at the table, reading an import or in a replay. Wherever
that would matter, they turn to the referee, who holds the dice. This one takes every choice as
it was made.
"""

from collections.abc import Callable, Sequence
from copy import copy
from typing import TYPE_CHECKING, Self

from combatlog.dice.call import Call, Dice
from combatlog.dice.scoring import Result
from combatlog.engine.core.agenda import Agenda
from combatlog.engine.core.declarations import Achieved, Action, Refusal
from combatlog.rules.settings import Rules
from combatlog_events.dice import Purpose
from combatlog_events.gear import Harm
from combatlog_events.inputs import Checked, DiceGiven
from combatlog_events.outcomes import ActionSkipped, Deviation, Warned
from combatlog_projections.state import Combatant

if TYPE_CHECKING:
    from combatlog.engine.core.fight import Fight

Resolve = Callable[["Fight", Action], Achieved]

UNMADE = Result(0)  # a roll that was let go, which is no failure: tell it from one with `is`


class Referee:
    written_for: Rules | None = None  # the rules that the sheets and lines had, in a replay
    __hash__ = None  # type: ignore[assignment]  # it changes, so no answer is remembered by it

    def __init__(
        self, dice: Dice, *, sheets_known: bool = True, let_go: frozenset[str] = frozenset()
    ) -> None:
        """What a stored fight `let_go` stays so, however often it is worked out again."""
        self.dice, self._sheets_known, self._let_go = dice, sheets_known, let_go

    def with_dice(self, dice: Dice) -> Self:
        other = copy(self)
        other.dice = dice
        return other

    # Questions, which change nothing.

    def was_written(self, call: Call) -> bool:
        """Whether somebody wrote down dice for this roll."""
        return self.dice.written(call)

    def insists_on(self, call: Call) -> bool:
        """Whether this roll is made even though the book gives it no dice."""
        return self.dice.insists(call)

    def lets_stand(self, line: str, deviation: Deviation) -> bool:
        """Whether this line may stand as played against the book."""
        return self.dice.allows(line, deviation)

    def by_the_sheet(self, refusal: Refusal) -> Refusal | None:
        """A refusal that rests on a sheet holds only if the sheets are known."""
        return refusal if self._sheets_known else None

    def cuts_plans(self) -> bool:
        """Whether too many actions are cut to as many as can be done, and do not all fail."""
        return False

    def offers_free_defences(self, fight: "Fight") -> bool:
        """Whether somebody who declared none takes one that a house rule allows."""
        return False

    def calls_for_courage(self) -> bool:
        """Whether a power's fire brings Rötschreck unasked. At the table, that is a ruling."""
        return False

    def checks(self, agenda: Agenda) -> Sequence[Checked]:
        return agenda.checks

    def was_rolled(self, purpose: Purpose | None = None) -> bool:
        """Whether this roll of the action in hand, or else every one, had real dice."""
        return True

    def lets_go(self, action: Action) -> bool:
        """Whether the power that it uses was played as no more than a name."""
        return action.id in self._let_go

    # Steps that may be taken otherwise.

    def resolve(self, fight: "Fight", action: Action, as_declared: Resolve) -> Achieved:
        return as_declared(fight, action)

    def readies_instead(self, fight: "Fight", action: Action, shot: int) -> bool:
        """Spend a shot on a reload or a draw, and say so."""
        return False

    def in_place_of(self, fight: "Fight", call: Call) -> Result | None:
        """A result to go on with, for a roll that is not to be made."""
        if not self._let_go or call.id not in self._let_go or self.was_written(call):
            return None
        message = f"{call.roller.name}'s {call.purpose} roll is not given, and so is not made"
        fight.tell(Warned, call.roller.name, message, call.id)
        return UNMADE

    def wound(
        self, fight: "Fight", victim: str, levels: int, *, rolled: bool
    ) -> tuple[int, Harm | None]:
        """The levels that a blow leaves, and their kind if somebody has said what that is.

        `rolled` is whether they came from a damage roll.
        """
        return levels, None

    # The account of the dice that were written down.

    def turn_begins(self, agenda: Agenda) -> None:
        self.dice.begin_turn([given for lines in agenda.dice.values() for given in lines])

    def acts_on(self, given: DiceGiven) -> None:
        """Note that a dice line was heeded, though no roll was made with it."""
        self.dice.use(given)

    def turn_ends(self, fight: "Fight") -> None:
        sheets = {name: who.sheet for name, who in fight.state.characters.items()}
        self.dice.end_turn(fight.turn.agenda.lines, sheets, fight.emit)

    # What happened, for whoever compares it with something else.

    def declared(self, fight: "Fight", actions: Sequence[Action]) -> None:
        pass

    def rolling(self, fight: "Fight", call: Call) -> None:
        pass

    def skipped(self, fight: "Fight", skipped: ActionSkipped) -> None:
        pass

    def undefended(self, fight: "Fight", action: Action, target: Combatant) -> None:
        pass

    def ended(self, fight: "Fight", action: Action, *, succeeded: bool) -> None:
        pass
