"""A fight in play as a viewer sees it: the open turn too, and the roll that is awaited."""

from typing import Self

from attrs import evolve, frozen

from combatlog.dice.table import roll_summary
from combatlog.live.game import Game
from combatlog.live.open_turn import OpenTurn, run_open_turn
from combatlog.story.players import View
from combatlog.story.report import report
from combatlog_events.outcomes import Rolled
from combatlog_projections.record import Record


@frozen
class Seen:
    record: Record
    owed: Rolled | None  # with no dice yet; None if the viewer may not know of it

    @classmethod
    def of(cls, game: Game, view: View) -> Self:
        return cls._of(game.record, game.progress, view)

    @classmethod
    def so_far(cls, stored: Record, view: View) -> Self:
        """As `play` left it. No die is rolled, and nothing is stored."""
        rest = stored.resumed(stored.closed, stored.state)
        return cls._of(stored, run_open_turn(rest, auto=False, close=False), view)

    @classmethod
    def _of(cls, stored: Record, progress: OpenTurn, view: View) -> Self:
        closed, owed = stored.closed, progress.owed
        record = stored.plus(each for each in progress.outcomes if each.turn > closed)
        if owed is None:
            return cls(view(record), None)
        seen = view(record.plus([owed.blank]))
        awaited = next((x for x in seen.rolls if seen.aliases.undone.over(x.id) == owed.id), None)
        return cls(evolve(seen, outcomes=[x for x in seen.outcomes if x is not awaited]), awaited)

    def report(self) -> dict[str, object]:
        """The open turn alone, and everyone as it has left them so far."""
        whole, closed = report(self.record), self.record.closed
        return {
            "turn": self.record.last_turn,
            "characters": whole["characters"],
            "rolls": [roll for roll in whole["rolls"] if roll["turn"] > closed],
            "owed": self.prompt if self.owed else None,
        }

    @property
    def prompt(self) -> str:
        """For the roll that is owed."""
        if (roll := self.owed) is None:
            return "the Storyteller's roll"
        return roll_summary(roll.actor, roll.purpose, roll.book if roll.pool_terms else None)
