"""Lines and dice from a seat, on their way into the fight."""

import re
from collections.abc import Sequence
from contextlib import nullcontext
from copy import copy
from functools import cached_property

from combatlog import limits
from combatlog.dice.lines import DiceError
from combatlog.dice.scoring import settle
from combatlog.dice.table import RollOwed
from combatlog.errors import CombatlogError
from combatlog.live.desk import Desk
from combatlog.live.session import mending, permissions
from combatlog.live.session.declaring import FIRST_WORDS, declared
from combatlog.live.session.knowledge import reader_for
from combatlog.live.session.late_defences import in_its_place
from combatlog.live.session.refusals import NotYours, Refused
from combatlog.live.session.seated_fight import SeatedFight
from combatlog.live.session.seats import STORYTELLER, Seat
from combatlog.live.shorthand import spelled_out
from combatlog.script.blocks import is_stat_block, read_blocks
from combatlog.script.grammar.dice_lines import PURPOSES
from combatlog.script.grammar.forms import VERBS
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.lex.cursor import Cursor
from combatlog.script.lex.text import Misread
from combatlog.script.phrases.readings import is_about_somebody
from combatlog.script.reader import Reader
from combatlog.story.players import Revealing
from combatlog.words import listed
from combatlog_events.base import Input
from combatlog_events.dice import DEFENCES
from combatlog_events.ids import roll_key
from combatlog_events.inputs import (
    DiceGiven,
)
from combatlog_events.keeping import Revised


def enter(
    text: str, seated: SeatedFight, seat: Seat, read_as: list[str] | None = None
) -> list[int]:
    """A line as `play` takes it; or several, or stat blocks, which stand or fall together.

    Each that was worded loosely is added to `read_as`, in the grammar's own words.
    """
    lines = [line for line in text.splitlines() if Cursor(line).keys]
    if seat.tells and len(lines) > 1 and is_stat_block(text):
        lines = read_blocks(text).lines
    if len(lines) > (most := limits.LINES_AT_ONCE if seat.tells else limits.PLAYERS_LINES_AT_ONCE):
        raise Refused(f"at most {most} lines can be entered at once")
    if not lines:
        raise Refused("there is nothing in that line")
    numbers, kind = [], _StorytellersDesk if seat.tells else _PlayersDesk
    with seated.game.trying_out_once() if len(lines) > 1 else nullcontext():
        for line in lines:
            try:
                desk = kind(seated, seat)
                numbers += desk.obey(line)
            except CombatlogError as error:
                error.add_note(line)
                raise
            if read_as is not None:
                read_as += desk.read_as.splitlines()
            if len(lines) > 1 and not seat.tells:
                seated.sights.catch_up()
    return numbers


def enter_instead(
    id: str, words: str | None, text: str, seated: SeatedFight, seat: Seat
) -> list[int]:
    """In place of a line of the open turn, and under the same `go`."""
    mark = mending.remove(id, words, seated, seat, verb="changed")
    with seated.game.before(mark) if mark else nullcontext():
        return enter(text, seated, seat)


def roll(
    id: str, dice: str | None, seated: SeatedFight, seat: Seat, *, counted: str | None = None
) -> list[int]:
    """To a player, a roll that they cannot see is one that nobody owes.

    In place of `dice`, there may be the successes that were `counted` on them, or `botch`.
    """
    sight = seated.sights.of(seat)
    seen = [sight.as_stored(x.id) for x in sight.owed if roll_key(x.id) == roll_key(id.casefold())]
    owed = (each for each in seated.sights.roll_call.owed if each.id in seen)
    if found := next(owed, None):
        return _give(found, _result(counted, found) if counted else dice or "", seated, seat)
    if awaited := sight.awaited:
        raise Refused(f"that roll is not owed yet: {listed(awaited)} has an attack to answer")
    raise Refused(f"no roll {id!r} is owed: it may have been made already")


def roll_all(seated: SeatedFight, seat: Seat, *, everyones: bool) -> None:
    """Have the program make the Storyteller's rolls, until the table waits only for players."""
    game, unasked = seated.game, seated.sights.unasked
    while True:
        owed, _, awaited = game.roll_call()
        # A roll of somebody who has yet to answer an attack would spend the dice for a defence.
        due = (each for each in owed if each.call.roller.name not in awaited)
        ours = [x for x in due if everyones or not x.call.roller.player or x.id in unasked]
        if not ours:
            return
        game.give(ours[0], "")


class _SeatsDesk(Desk[list[int]]):
    """For one line. It gives the numbers of the lines of script that it stored."""

    def __init__(self, seated: SeatedFight, seat: Seat) -> None:
        self._fight, self._game, self._seat = seated, seated.game, seat
        self.read_as = ""

    def roll_answered_by(self, cursor: Cursor) -> RollOwed | None:
        """While a roll is owed, a line that is nothing else is its dice."""
        if not self._game.progress.owed or any(key in VERBS for key in cursor.keys[1:]):
            return None
        owed, cursor = self._game.roll_call().owed, copy(cursor)
        if not owed or is_about_somebody(cursor, self.glossary):
            return None
        if cursor.take("initiative"):
            sight = self._fight.sights.of(self._seat)
            name = sight.as_stored(cursor.name(self.glossary.characters))
            if name is None or {",", ";", "and"} & set(cursor.keys):
                return None
            owed = [x for x in owed if (x.call.purpose, x.call.roller.name) == ("initiative", name)]
            return next(iter(owed), None)
        if cursor.peek() in FIRST_WORDS or "again" in cursor.keys:
            return None
        return next((each for each in owed if self._seat.acts_for(each.call.roller)), owed[0])

    def give(self, owed: RollOwed, dice: str) -> list[int]:
        return _give(owed, dice, self._fight, self._seat)

    def command(self, word: str, topic: str) -> list[int]:
        raise Refused(f"`{word}` does nothing at the shared table")


class _StorytellersDesk(_SeatsDesk):
    @property
    def glossary(self) -> Glossary:
        return self._game.reader.glossary

    def enter(self, typed: str) -> list[int]:
        whole = spelled_out(typed, self.glossary, self._game.powers_of)
        entered = _placed(whole, self._fight)
        self.read_as = self._game.read_as or whole.strip() * (whole != typed)
        return [line.line for line in entered]

    def undo(self) -> list[int]:
        mending.undo(self._fight)
        return []

    def undo_action(self, whose: str) -> list[int]:
        self._game.undo_action(self.actor_named(whose))
        return []

    def end(self) -> list[int]:
        if awaited := self._game.roll_call().awaited:
            raise Refused(f"an attack is waiting for an answer from {listed(list(awaited))}")
        if owed := self._game.progress.owed:
            raise Refused(f"a roll is owed first: {owed.summary}")
        if self._fight.sights.of(STORYTELLER).waiting:
            self._game.enter("go")  # so that what it asks for is still owed after a restart
        self._game.close(draw=True)
        return []


class _PlayersDesk(_SeatsDesk):
    @cached_property
    def _reader(self) -> Reader:
        return reader_for(self._fight, self._seat)

    @property
    def glossary(self) -> Glossary:
        return self._reader.glossary

    def enter(self, typed: str) -> list[int]:
        fight, sequence = self._fight, self._fight.sequence
        entered = _placed(declared(typed, self._reader, fight, self._seat), fight)
        if any(isinstance(each, Revised) for each in fight.since(sequence)):
            raise NotYours("that turn is over")
        self.read_as = self._reader.placed.written
        return [line.line for line in entered]

    def undo(self) -> list[int]:
        if not (own := mending.removable(self._fight, self._seat)):
            raise NotYours("you have no line that is still waiting to be resolved")
        mending.remove(own[-1].id, None, self._fight, self._seat)
        return []

    def undo_action(self, whose: str) -> list[int]:
        raise NotYours(permissions.STORYTELLERS_LINE)

    def end(self) -> list[int]:
        raise NotYours(permissions.STORYTELLERS_LINE)


def _give(owed: RollOwed, dice: str, seated: SeatedFight, seat: Seat) -> list[int]:
    call, sequence = owed.call, seated.sequence
    if not seat.acts_for(call.roller):
        raise NotYours("that roll is not yours")
    if len(dice) > limits.LINE_LENGTH or len(dice.strip().splitlines()) > 1:
        raise Refused("give the dice on one line")
    try:
        if not seat.tells:
            _refuse_others_dice(Cursor(dice), owed)
        seated.game.give(owed, dice)
    except (Misread, DiceError) as error:
        sight = seated.sights.of(seat)
        hidden = all(x.pool is None for x in sight.owed if sight.as_stored(x.id) == owed.id)
        public = "those dice cannot be read: give faces (9 7 1) or a result (3 successes)"
        raise Revealing(str(error), public if hidden else str(error)) from None
    given = [each for each in seated.since(sequence) if isinstance(each, DiceGiven)]
    for each in () if seat.tells else given:
        permissions.vet_dice(each, [each.roller or call.roller.name], [call.roller.name])
    return [each.line for each in given]


def _result(counted: str, owed: RollOwed) -> str:
    """A written result is final, so this one has to include whatever is automatic."""
    if not re.fullmatch("botch|[0-9]{1,2}", counted):
        raise Refused("`counted` is a number of successes, or `botch`")
    tally = (0, 1, 0) if counted == "botch" else (int(counted), 0, 0)
    result = settle(tally, owed.asked.scoring)
    return "botch" if result.botch else f"{result.successes} successes"


def _refuse_others_dice(cursor: Cursor, owed: RollOwed) -> None:
    """Before they are read, as a misspelt name would be answered with a hint."""
    purpose, word = owed.call.purpose, cursor.peek()
    if word not in (*PURPOSES, "initiative") or (purpose == "stamina" and len(cursor.keys) == 1):
        return
    alike = word == purpose or {word, purpose} <= set(DEFENCES)
    between = cursor.keys[1 : cursor.keys.index(":")] if ":" in cursor.keys else []
    if not alike or " ".join(between) not in ("", " ".join(Cursor(owed.call.roller.name).keys)):
        raise NotYours(f"your roll is {purpose}: give only its dice")


def _placed(line: str | Sequence[Input], seated: SeatedFight) -> list[Input]:
    with in_its_place(line, seated):
        sequence = seated.sequence
        seated.game.enter(line, careful=True)
        news = seated.since(sequence)
    if any(isinstance(each, Revised) for each in news):
        return []
    return [each for each in news if isinstance(each, Input)]
