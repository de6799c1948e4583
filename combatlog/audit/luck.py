"""Each player's dice, and each character's, against chance."""

from collections.abc import Iterable
from typing import Any, Literal

from attrs import Factory, define, frozen

from combatlog.audit import fairness
from combatlog.dice.odds import chances, expected_successes
from combatlog.dice.scoring import Result
from combatlog_events.dice import Asked, all_faces
from combatlog_events.outcomes import Rolled
from combatlog_projections.record import Record

Verdict = Literal["too few dice", "fair", "suspect"]

STORYTELLER = "Storyteller"


@define
class Luck:
    name: str
    faces: list[int] = Factory(lambda: [0] * 10)
    rolls: int = 0
    successes: int = 0
    expected_successes: float = 0
    botches: int = 0
    expected_botches: float = 0

    @property
    def dice(self) -> int:
        return sum(self.faces)

    def count(self, roll: Rolled) -> None:
        dice = roll.dice or ()
        if roll.filled:  # those come last; and the re-rolls may be the program's too
            dice = tuple(min(die, 10) for die in dice[: max(len(dice) - roll.filled, 0)])
        for face in all_faces(dice):
            self.faces[face - 1] += 1
        if roll.filled or not roll.pool or roll.difficulty is None:
            return
        asked = Asked(roll.pool, roll.difficulty, roll.scoring)
        self.rolls += 1
        self.successes += roll.successes or 0
        self.expected_successes += expected_successes(asked)
        self.botches += roll.botch
        self.expected_botches += float(chances(asked).get(Result(0, True), 0))


@frozen
class Table:
    players: list[Luck]
    characters: list[Luck]

    @property
    def compared(self) -> int:
        """A player of one character has the same dice, which is no second chance to err."""
        everyone = (*self.players, *self.characters)
        testable = [each for each in everyone if each.dice >= fairness.LEAST_DICE]
        twins = {tuple(x.faces) for x in self.players} & {tuple(x.faces) for x in self.characters}
        return max(len(testable) - sum(sum(x) >= fairness.LEAST_DICE for x in twins), 1)

    def p_value(self, luck: Luck) -> float | None:
        """Corrected for the number of people compared."""
        if luck.dice < fairness.LEAST_DICE:
            return None
        return min(fairness.p_value(luck.faces) * self.compared, 1)

    def verdict(self, luck: Luck) -> Verdict:
        p = self.p_value(luck)
        return "too few dice" if p is None else "suspect" if p < fairness.FALSE_ALARMS else "fair"

    def report(self) -> dict[str, Any]:
        return {
            "false_alarm_rate": fairness.FALSE_ALARMS,
            "least_dice": fairness.LEAST_DICE,
            "compared": self.compared,
            "players": {each.name: self._report(each) for each in self.players},
            "characters": {each.name: self._report(each) for each in self.characters},
        }

    def _report(self, luck: Luck) -> dict[str, Any]:
        return {
            "dice": luck.dice,
            "faces": {str(face): count for face, count in enumerate(luck.faces, start=1)},
            "rolls": luck.rolls,
            "successes": luck.successes,
            "expected_successes": luck.expected_successes,
            "botches": luck.botches,
            "expected_botches": luck.expected_botches,
            "p_value": self.p_value(luck),
            "verdict": self.verdict(luck),
        }


def luck_of(records: Iterable[Record]) -> Table:
    players: dict[str, Luck] = {}
    characters: dict[str, Luck] = {}
    for record in records:
        cast = record.state.everyone
        anyone_plays = any(who.sheet.player for who in cast.values())
        for roll in record.rolls:
            if roll.source == "inferred" or roll.pool is None:
                continue
            characters.setdefault(roll.actor, Luck(roll.actor)).count(roll)
            if anyone_plays:
                player = cast[roll.actor].sheet.player or STORYTELLER
                players.setdefault(player, Luck(player)).count(roll)
    return Table(list(players.values()), list(characters.values()))
