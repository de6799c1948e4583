"""The chance of winning turn by turn, as a recap tells it."""

from typing import NamedTuple

from combatlog.recap.contents.turning_points import TurningPoint
from combatlog.replay.answers.win_chances import WinChances
from combatlog.replay.report.verdict_words import rough, side_words
from combatlog.words import counted
from combatlog_events.outcomes import TurnBegan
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


def columns(fortunes: WinChances) -> list[Column]:
    swing = fortunes.largest_swing
    return [
        Column(turn, chance.value, swing is not None and turn == swing.turn)
        for turn, chance in fortunes.chances.items()
    ]


def caption(fortunes: WinChances, record: Record) -> str:
    return (
        f"The chance that {side_words(fortunes.side, record.state)} would win, had everybody "
        f"played on sensibly from the end of each turn, over {counted(fortunes.runs, 'run')}. "
        "None of the choices that people really made after that point are kept."
    )


def swing_in(fortunes: WinChances | None, record: Record) -> list[TurningPoint]:
    swing = fortunes and fortunes.largest_swing
    if not (fortunes and swing):
        return []
    began = next(each for each in record.every(TurnBegan) if each.turn == swing.turn)
    since = f" since turn {swing.since}" * (swing.turn - swing.since > 1)
    text = (
        f"The chance of a win for {side_words(fortunes.side, record.state)} "
        f"{'rises' if swing.after > swing.before else 'falls'} "
        f"from {rough(swing.before)} to {rough(swing.after)}{since}."
    )
    return [TurningPoint("largest swing", began, fortunes.side, text, swing.after)]


def in_blocks(share: float) -> str:
    """A bar, for the formats that have only text."""
    full = round(share * 10)
    return "█" * full + "░" * (10 - full)
