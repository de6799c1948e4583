"""What every reader of chat yields, whichever tool wrote the file."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Literal

from attrs import field, frozen

from combatlog.errors import CombatlogError
from combatlog_events.gear import Harm

USUAL_DIFFICULTY = 6
INITIATIVE = re.compile(r"ini[tcz]i?ativ|ініціатив", re.IGNORECASE)  # WoD20's German: "Initative"

_DIE_PLUS = re.compile(
    r"\s*1?d10\s*(?:\+\s*\d{1,2}(?:\.\d+)?\s*)+(?:&\{tracker\}\s*)?", re.IGNORECASE
)
_NAMED_STAGE = re.compile(r"\b(?:(soak)|(?<!for )(?:damage|dmg)\b)", re.IGNORECASE)
# As Foundry's cards have them. `Schwer verletzt` and `Contuso` are health levels.
_HARMS: dict[Harm, re.Pattern[str]] = {
    "aggravated": re.compile(r"(?i)\b(?:agg?\b|agg?rav|schwer heilbar)"),
    "lethal": re.compile(r"(?i)\b(?:l[eé]th?a[lu]|tödlich)"),
    "bashing": re.compile(r"(?i)\b(?:bashing|schlagschaden|cont[ou]nd|contus[aã]o)"),
}

Faces = tuple[int, ...]
Stage = Literal["damage", "soak"]


class Unreadable(CombatlogError):
    """Why a file cannot be imported. `line` is 0 if no line is to blame."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(cause)
        self.line = line


@frozen(kw_only=True)
class Card:
    """What a roll from a character sheet says about itself."""

    stage: Stage | Literal["hit"] | None = None
    weapon: str = ""
    traits: tuple[tuple[str, int], ...] = ()
    extras: tuple[int, ...] = ()  # the pool's other terms, wounds aside
    harm: Harm | None = None
    penalty: int | None = None  # the dice that wounds cost; None if this card would not show it
    incoming: int | None = None  # the damage that a soak was rolled against
    garou: bool = False  # the sheet is a werewolf game's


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
    note: str = field(default="", eq=False)  # the part of the label that somebody typed
    roller: str = ""  # where that is not the speaker
    card: Card | None = field(default=None, eq=False)  # the label, taken apart


@frozen
class Initiative:
    total: int
    die: int | None = None


@frozen
class OtherRoll:
    """Initiative, a d20, a sum. `words` follow "NAME rolls", and are empty if it had no dice."""

    words: str
    roller: str = ""
    initiative: Initiative | None = field(default=None, eq=False)  # if `words` could be that


Roll = Pool | OtherRoll


@frozen(kw_only=True)
class Message:
    speaker: str
    account: str = ""  # who was at the keyboard, where one person speaks under several names
    time: datetime | None  # naive if the export gives no zone
    text: str = ""
    narration: bool = False  # the text stands without its speaker's name
    is_automatic: bool = False  # a tool wrote the text
    rolls: tuple[Roll, ...] = ()
    secret: bool = False
    turn: int | None = None  # of a tracker's post
    declared: tuple[tuple[str, str], ...] = ()  # in that post: who means to do what


@frozen(kw_only=True)
class Log:
    tool: str
    form: str
    title: str = ""
    length: int  # about how many messages, for a progress bar
    messages: Iterable[Message]  # oldest first
    marks_whispers: bool = True


def dice_asked_for(pool: Pool) -> int:
    """Dice that exploding tens added are left over, for the audit to point out."""
    shown = len(pool.faces)
    return min(pool.size, shown) if pool.size > 0 and shown else max(pool.size, shown)


def summed(formula: str, faces: Faces, total: object, label: str = "") -> OtherRoll:
    shown, named = " ".join(map(str, faces)), f"{label}: {formula}" if label else formula
    words = f"{named} ({shown}) = {total}" if shown else f"{named} = {total}"
    called = len(faces) < 2 and re.search(r"\bini[tcz]", named, re.IGNORECASE)
    if called or (not label and _DIE_PLUS.fullmatch(formula)):
        return OtherRoll(words, initiative=initiative_of(str(total), *map(str, faces[:1])))
    return OtherRoll(words)


def initiative_of(total: str, die: str = "") -> Initiative | None:
    """Trackers break ties with decimals, which are dropped."""
    whole = re.fullmatch(r"(\d{1,2})(?:\.\d*)?", total.strip())
    face = int(die) if re.fullmatch(r"[1-9]|10", die.strip()) else None
    return Initiative(int(whole[1]), face) if whole else None


def spared_a_botch(label: str, reported: int) -> Stage | None:
    """Where a tool prints no botch the faces decide, but damage and soak can only fail."""
    return stage_named(label) if reported < 1 else None


def harm_named(text: str) -> Harm | None:
    return next((harm for harm, words in _HARMS.items() if words.search(text)), None)


def stage_named(label: str) -> Stage | None:
    found = _NAMED_STAGE.search(label)
    return ("soak" if found[1] else "damage") if found else None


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
