"""From messages to the inputs of a fight: pools become rolls, and everything else notes."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from attrs import evolve

from combatlog import limits
from combatlog.errors import CombatlogError
from combatlog.importers.labels import is_a_command, label_for
from combatlog.importers.names import NOBODY, Register, plain, shortened
from combatlog.importers.record import (
    INITIATIVE,
    Message,
    OtherRoll,
    Pool,
    Roll,
    dice_asked_for,
    labelled,
    summed,
)
from combatlog.rules.ruleset import Ruleset
from combatlog.script.sheets.header import opening_for
from combatlog.story.labels import with_log
from combatlog_events.base import Input
from combatlog_events.dice import Reading
from combatlog_events.ids import slug
from combatlog_events.inputs import (
    CharacterJoined,
    Declared,
    DiceGiven,
    FightOpened,
    Noted,
    Options,
    TurnOpened,
)
from combatlog_events.sheet import Sheet

# Chat has no turns. One is opened at a lull or a new round of initiative, or when it is full.
LULL = timedelta(minutes=15)
FULL_TURN = 200

_LONGEST_NOTE = limits.LINE_LENGTH // 7  # the writer may need six characters to spell one


class TooLong(CombatlogError):
    def __init__(self, most: str) -> None:
        super().__init__(f"a script holds at most {most}: take a part with --since and --until")


class Transcript:
    def __init__(self) -> None:
        self._lines: list[Input] = []
        self._cast: dict[str, str] = {}
        self._register = Register()
        self._latest: datetime | None = None
        self._turn = 0
        self._room = 0  # the lines that this turn may still take
        self._has_rolls = False
        self._tracked: int | None = None  # the turn that a tracker last showed

    def add(self, message: Message) -> None:
        if self._is_a_break(message) and self._turn < limits.TURNS // 2:
            self._room = 0
        self._note(spoken(message), message)
        for roll in message.rolls:
            roller = roller_of(roll, message)
            if isinstance(roll, Pool) and fits(roll):
                self._roll(roller, roll, message)
            else:
                self._note(in_words(roller, roll), message)
        self._latest = message.time or self._latest
        self._tracked = message.turn or self._tracked

    def inputs(self) -> list[Input]:
        sheets = [Sheet(name=name, slug=slug(name), kind="mortal") for name in self._cast.values()]
        return [*(CharacterJoined(sheet=sheet) for sheet in sheets), *self._lines]

    def _is_a_break(self, message: Message) -> bool:
        if between(self._latest, message.time) > LULL:
            return True
        others = (roll.words for roll in message.rolls if isinstance(roll, OtherRoll))
        tracked = message.turn not in (None, self._tracked)
        return self._has_rolls and (tracked or any(map(INITIATIVE.search, others)))

    def _make_room(self, lines: int) -> None:
        if self._room < lines:
            if self._turn == limits.TURNS:
                raise TooLong(f"{limits.TURNS:,} turns")
            self._turn, self._room, self._has_rolls = self._turn + 1, FULL_TURN, False
            self._lines.append(TurnOpened(turn=self._turn))
        self._room -= lines

    def _note(self, text: str, message: Message) -> None:
        for part in note_sized(text):
            self._make_room(1)
            self._lines.append(Noted(turn=self._turn, text=part, secret=message.secret))

    def _roll(self, roller: str, pool: Pool, message: Message) -> None:
        self._make_room(2)
        self._has_rolls = True
        id = f"{self._turn}.{len(self._lines)}"  # it only ties the dice to their line
        self._lines += loose_roll(
            self._turn, id, self._character(roller), pool, message, self._cast
        )

    def _character(self, roller: str) -> str:
        if roller not in self._cast:
            if len(self._cast) == limits.CHARACTERS:
                raise TooLong(f"{limits.CHARACTERS:,} characters")
            self._cast[roller] = self._register.new(roller)
        return self._cast[roller]


def opening(title: str, tool: str, start: datetime | None, ruleset: Ruleset) -> FightOpened:
    day = start.date().isoformat() if start else None
    # With the date in it, each night of one long log is a fight with a name of its own.
    title = f"{shortened(plain(title), limits.NAME_LENGTH // 2)} {day or ''}".strip()
    return evolve(opening_for(title or tool, ruleset), date=day, imported_from=tool)


def between(earlier: datetime | None, later: datetime | None) -> timedelta:
    if earlier is None or later is None:
        return timedelta()
    if earlier.tzinfo is later.tzinfo or (earlier.tzinfo and later.tzinfo):
        return later - earlier
    return later.replace(tzinfo=None) - earlier.replace(tzinfo=None)


def roller_of(roll: Roll, message: Message) -> str:
    return _name(roll.roller) or _name(message.speaker) or NOBODY


_name = lru_cache(maxsize=limits.CHARACTERS)(plain)


def spoken(message: Message) -> str:
    text = message.text and plain(message.text)
    speaker = "" if message.narration else _name(message.speaker)
    said = f"{speaker}: {text}" if speaker and text else text
    return _logged(said) if message.is_automatic or is_a_command(text) else said


def in_words(roller: str, roll: Roll) -> str:
    """For a roll that is no pool, or one that a script cannot hold."""
    if isinstance(roll, Pool):
        dice = f"{dice_asked_for(roll)}d10 at difficulty {roll.difficulty}"
        roll = summed(labelled(roll.label, dice), roll.faces, roll.reported)
    words = plain(roll.words)
    return _logged(f"{roller} rolls {words}") if words else ""


def _logged(text: str) -> str:
    """As notes that the story leaves out. Each fills one, so that `note_sized` cuts between."""
    room = _LONGEST_NOTE - len(with_log("", " ")) + 1
    return "".join(with_log("", text[at : at + room]) for at in range(0, len(text), room))


def note_sized(text: str) -> Iterator[str]:
    for start in range(0, len(text), _LONGEST_NOTE):
        if part := text[start : start + _LONGEST_NOTE].strip():
            yield part


def loose_roll(
    turn: int, id: str, actor: str, pool: Pool, message: Message, cast: Iterable[str]
) -> tuple[Declared, DiceGiven]:
    amount, options = dice_asked_for(pool), options_of(pool, message, cast)
    return (
        Declared(turn=turn, id=id, actor=actor, verb="rolls", amount=amount, options=options),
        DiceGiven(turn=turn, id=f"{id}.roll", action=id, purpose="roll", reading=reading_of(pool)),
    )


def reading_of(pool: Pool) -> Reading:
    return Reading(dice=pool.faces or None, result=max(pool.reported, 0), botch=pool.botch)


def fits(pool: Pool) -> bool:
    return (
        0 < dice_asked_for(pool) <= limits.DICE
        and len(pool.faces) <= limits.DICE
        and (not pool.faces or 1 <= min(pool.faces) <= max(pool.faces) <= 10)
        and 0 < pool.difficulty <= limits.DOTS
        and abs(pool.automatic) <= limits.DOTS
        and pool.reported <= limits.NUMBER
    )


def options_of(pool: Pool, message: Message, cast: Iterable[str], **instead: Any) -> Options:
    chosen = dict[str, Any](
        label=label_for(pool, cast),
        secret=message.secret,
        difficulty=pool.difficulty,
        assumed=pool.assumed,
        successes=pool.automatic,
        willpower=pool.willpower,
        specialty=pool.specialty,
        scored_as=pool.scored_as,
        time=message.time.isoformat(" ", "seconds") if message.time else None,
    )
    return Options(**chosen | instead)
