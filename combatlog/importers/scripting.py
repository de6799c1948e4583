"""From messages to the inputs of a fight: pools become rolls, and everything else notes."""

from collections import Counter
from datetime import datetime, timedelta

from attrs import evolve

from combatlog import limits
from combatlog.errors import CombatlogError
from combatlog.importers.names import NOBODY, Register, plain, shortened
from combatlog.importers.record import INITIATIVE, Message, OtherRoll, Pool, labelled, summed
from combatlog.rules.ruleset import DEFAULT, load
from combatlog.script.header import opening_for
from combatlog_events.base import Input
from combatlog_events.dice import Reading
from combatlog_events.ids import slug
from combatlog_events.inputs import CharacterJoined, Declared, DiceGiven, Noted, Options, TurnOpened
from combatlog_events.sheet import Sheet

# Chat has no turns. One is opened at a lull or a new round of initiative, or when it is full.
_LULL = timedelta(minutes=15)
_FULL_TURN = 200

# The writer may need six characters to spell one, and a roll's line holds a name as well.
_LONGEST_NOTE = limits.LINE_LENGTH // 7
_LONGEST_LABEL = _LONGEST_NOTE // 2


class TooLong(CombatlogError):
    def __init__(self, most: str) -> None:
        super().__init__(f"a script holds at most {most}: take a part with --since and --until")


class Transcript:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._lines: list[Input] = []
        self._cast: dict[str, str] = {}
        self._register = Register()
        self._first: datetime | None = None
        self._latest: datetime | None = None
        self._turn = 0
        self._room = 0  # the lines that this turn may still take
        self._has_rolls = False

    def add(self, message: Message) -> bool:
        """Whether there was anything in it to keep."""
        before = len(self._lines)
        if self._is_a_break(message) and self._turn < limits.TURNS // 2:
            self._room = 0
        speaker = plain(message.speaker)
        if text := plain(message.text):
            self._note(f"{speaker}: {text}" if speaker and not message.narration else text, message)
        for roll in message.rolls:
            roller = plain(roll.roller) or speaker or NOBODY
            if isinstance(roll, Pool) and _fits(roll):
                self._roll(roller, roll, message)
                continue
            self.counts["other_rolls"] += 1
            if words := plain((roll if isinstance(roll, OtherRoll) else _in_words(roll)).words):
                self._note(f"{roller} rolls {words}", message)
        self._first = self._first or message.time
        self._latest = message.time or self._latest
        return len(self._lines) > before

    def inputs(self, title: str, tool: str) -> list[Input]:
        day = self._first.date().isoformat() if self._first else None
        # With the date in it, each night of one long log is a fight with a name of its own.
        title = f"{shortened(plain(title), limits.NAME_LENGTH // 2)} {day or ''}".strip()
        opening = evolve(opening_for(title or tool, load(DEFAULT)), date=day, imported_from=tool)
        sheets = [Sheet(name=name, slug=slug(name), kind="mortal") for name in self._cast.values()]
        return [opening, *(CharacterJoined(sheet=sheet) for sheet in sheets), *self._lines]

    def _is_a_break(self, message: Message) -> bool:
        if message.time and self._latest:
            if message.time.replace(tzinfo=None) - self._latest.replace(tzinfo=None) > _LULL:
                return True
        others = (roll.words for roll in message.rolls if isinstance(roll, OtherRoll))
        return self._has_rolls and any(map(INITIATIVE.search, others))

    def _make_room(self, lines: int) -> None:
        if self._room < lines:
            if self._turn == limits.TURNS:
                raise TooLong(f"{limits.TURNS:,} turns")
            self._turn, self._room, self._has_rolls = self._turn + 1, _FULL_TURN, False
            self._lines.append(TurnOpened(turn=self._turn))
        self._room -= lines

    def _note(self, text: str, message: Message) -> None:
        for start in range(0, len(text), _LONGEST_NOTE):
            if part := text[start : start + _LONGEST_NOTE].strip():
                self._make_room(1)
                self._lines.append(Noted(turn=self._turn, text=part, secret=message.secret))
                self.counts["notes"] += 1

    def _roll(self, roller: str, pool: Pool, message: Message) -> None:
        self._make_room(2)
        self._has_rolls = True
        id = f"{self._turn}.{len(self._lines)}"  # it only ties the dice to their line
        reading = Reading(dice=pool.faces or None, result=max(pool.reported, 0), botch=pool.botch)
        self._lines += [
            Declared(
                turn=self._turn,
                id=id,
                actor=self._character(roller),
                verb="rolls",
                amount=_dice_asked_for(pool),
                options=_options(pool, message),
            ),
            DiceGiven(turn=self._turn, id=f"{id}.roll", action=id, purpose="roll", reading=reading),
        ]
        self.counts["rolls"] += 1
        self.counts["without_faces"] += not pool.faces
        self.counts["assumed_difficulty"] += pool.assumed
        self.counts["secret_rolls"] += message.secret

    def _character(self, roller: str) -> str:
        if roller not in self._cast:
            if len(self._cast) == limits.CHARACTERS:
                raise TooLong(f"{limits.CHARACTERS:,} characters")
            self._cast[roller] = self._register.new(roller)
            self.counts["characters"] += 1
        return self._cast[roller]


def _dice_asked_for(pool: Pool) -> int:
    """Dice that exploding tens added are left over, for the audit to point out."""
    known = [count for count in (pool.size, len(pool.faces)) if count > 0]
    return min(known, default=0)


def _fits(pool: Pool) -> bool:
    return (
        0 < _dice_asked_for(pool) <= limits.DICE
        and len(pool.faces) <= limits.DICE
        and all(1 <= face <= 10 for face in pool.faces)
        and 0 < pool.difficulty <= limits.DOTS
        and abs(pool.automatic) <= limits.DOTS
        and pool.reported <= limits.NUMBER
    )


def _in_words(pool: Pool) -> OtherRoll:
    dice = f"{_dice_asked_for(pool)}d10 at difficulty {pool.difficulty}"
    return summed(labelled(pool.label, dice), pool.faces, pool.reported)


def _options(pool: Pool, message: Message) -> Options:
    return Options(
        label=shortened(plain(pool.label), _LONGEST_LABEL) or None,
        secret=message.secret,
        difficulty=pool.difficulty,
        assumed=pool.assumed,
        successes=pool.automatic,
        willpower=pool.willpower,
        specialty=pool.specialty,
        scored_as=pool.scored_as,
        time=message.time.isoformat(" ", "seconds") if message.time else None,
    )
