"""What every reader of chat yields, whichever tool wrote the file."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Literal

from attrs import frozen

from combatlog.errors import CombatlogError

USUAL_DIFFICULTY = 6
INITIATIVE = re.compile(r"ini[tcz]i?ativ|ініціатив", re.IGNORECASE)  # WoD20's German: "Initative"

Faces = tuple[int, ...]
Stage = Literal["damage", "soak"]


class Unreadable(CombatlogError):
    """Why a file cannot be imported. `line` is 0 if no line is to blame."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(cause)
        self.line = line


@frozen(kw_only=True)
class Pool:
    """Ten-sided dice, counted for successes."""

    faces: Faces  # empty if the export lost them
    size: int = 0  # the dice asked for, before any that tens added; 0 if the tool does not say
    difficulty: int
    assumed: bool = False  # the tool did not print the difficulty
    reported: int  # some tools go below zero
    botch: bool = False
    specialty: bool = False
    willpower: bool = False
    automatic: int = 0  # besides Willpower's
    scored_as: Stage | None = None
    label: str = ""
    roller: str = ""  # where that is not the speaker


@frozen
class OtherRoll:
    """Initiative, a d20, a sum. `words` follow "NAME rolls", and are empty if it had no dice."""

    words: str
    roller: str = ""


Roll = Pool | OtherRoll


@frozen(kw_only=True)
class Message:
    speaker: str
    time: datetime | None  # naive if the export gives no zone
    text: str = ""
    narration: bool = False  # the text stands without its speaker's name
    rolls: tuple[Roll, ...] = ()
    secret: bool = False


@frozen(kw_only=True)
class Log:
    tool: str
    form: str
    title: str = ""
    length: int  # about how many messages, for a progress bar
    messages: Iterable[Message]  # oldest first


def summed(formula: str, faces: Iterable[object], total: object) -> OtherRoll:
    shown = " ".join(map(str, faces))
    return OtherRoll(f"{formula} ({shown}) = {total}" if shown else f"{formula} = {total}")


def labelled(*parts: str) -> str:
    return ", ".join(dict.fromkeys(filter(None, map(str.strip, parts))))


def unable_to_botch(label: str) -> Stage:
    """A bot's "no botch" switch is meant for these two rolls, and a script has no other."""
    return "soak" if "soak" in label.casefold() else "damage"


def from_epoch(milliseconds: int | None) -> datetime | None:
    """On this computer's clock, which is the likeliest to be the table's."""
    if not milliseconds:
        return None
    try:
        return datetime.fromtimestamp(milliseconds / 1000, UTC).astimezone()
    except (OverflowError, OSError, ValueError):
        return None
