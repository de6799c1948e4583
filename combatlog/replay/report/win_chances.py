"""The chance of winning turn by turn, in words."""

from typing import NamedTuple

from combatlog.replay.answers.win_chances import Swing, WinChances
from combatlog.replay.report.figures import rough, side_words
from combatlog.words import counted
from combatlog_projections.record import Record

NONE = "No odds can be given: they need two sides, and to know who is on which."


class Column(NamedTuple):
    turn: int
    chance: float
    swung: bool

    @property
    def when(self) -> str:
        return f"Turn {self.turn}" if self.turn else "Start"

    @property
    def figure(self) -> str:
        return f"{self.chance:.0%}"


def columns(chances: WinChances) -> list[Column]:
    swing = chances.largest_swing
    return [
        Column(turn, chance.value, swing is not None and turn == swing.turn)
        for turn, chance in chances.chances.items()
    ]


def caption(chances: WinChances, record: Record) -> str:
    return (
        f"The chance that {side_words(chances.side, record.state)} would win, had everybody "
        f"played on sensibly from the end of each turn, over {counted(chances.runs, 'run')}. "
        "None of the choices that people really made after that point are kept."
    )


def swing_words(chances: WinChances, swing: Swing, record: Record) -> str:
    since = f" since turn {swing.since}" * (swing.turn - swing.since > 1)
    return (
        f"The chance of a win for {side_words(chances.side, record.state)} "
        f"{'rises' if swing.after > swing.before else 'falls'} "
        f"from {rough(swing.before)} to {rough(swing.after)}{since}."
    )
