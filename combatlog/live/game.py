"""A fight in play. Every line is on disk before the next is read.

An open turn stores only its inputs and dice. After each line it is run on as far as the first
roll that is owed. When it closes it is run once more from its start, and those outcomes are stored.
"""

from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager

from attrs import evolve

from combatlog.chronicle.editing.reading import carried_from_store
from combatlog.chronicle.editing.recording import refuse_unsettling, reopens, storyteller
from combatlog.chronicle.editing.revisions import reason_for, revise
from combatlog.chronicle.store import storage
from combatlog.dice.call import needs_name
from combatlog.dice.lines import DiceError, refuse_lone_number
from combatlog.dice.table import RollOwed
from combatlog.engine.power.knowing import usable_powers
from combatlog.errors import CombatlogError
from combatlog.live.bookmark import Bookmark
from combatlog.live.open_turn import OpenTurn, at_the_table, run_open_turn
from combatlog.live.undoing import last_action, without
from combatlog.resolver import Folder, Resolver
from combatlog.script.grammar.dice_lines import PURPOSES, read_dice, read_dice_line
from combatlog.script.lex.cursor import Cursor
from combatlog.script.phrases.answers import as_plain_dice
from combatlog.script.reader import Reader
from combatlog.script.sheets.worn_armour import dressed_so_far
from combatlog.script.write.writer import Writer
from combatlog.story.players import Revealing
from combatlog.story.players.history import ENTERED_LATE, UNDONE
from combatlog_events.base import Event, Input, Outcome
from combatlog_events.chain import Receipt
from combatlog_events.dice import DEFENCES
from combatlog_events.ids import dice_line_id, roll_key
from combatlog_events.inputs import (
    BlastNamed,
    CharacterJoined,
    Declared,
    DiceBound,
    DiceGiven,
    FightOpened,
    GearDefined,
    Noted,
    Ruled,
)
from combatlog_events.keeping import Retracted
from combatlog_events.outcomes import Rolled
from combatlog_events.sheet import Sheet
from combatlog_events.store import Store
from combatlog_projections.record import Record


class Game:
    def __init__(
        self,
        store: Store,
        opening: FightOpened,
        *,
        auto: bool | None = None,
        players_roll: bool = False,
        files: Resolver | None = None,
    ) -> None:
        """`opening` is for a fight that is not stored yet.

        `auto`, if it is given, overrides the fight's `dice` line, and `players_roll` with it.
        """
        self._store, self._new = store, opening
        self._auto, self._players_roll = auto, players_roll
        self.files = files or Folder()
        self.sheets_entered: list[Sheet] = []  # by the last line
        self.read_as = ""  # the last line in the grammar's own words, unless it was typed so
        self._untried: list[Input] | None = None
        self.stored: storage.Stored | None = None
        self.reload()

    def reload(self) -> None:
        last = self.stored and self._store.last(self.stored.name)
        if not (self.stored and last and Receipt.of(last) == self.stored.receipt):
            self.stored = storage.find_latest(self._store, self._new.name)
        record = self.record
        self.reader = self.fresh_reader()
        self._line = max(line.line for line in record.typed)
        self._rest = record.resumed(record.closed, record.state)
        if self._auto is not None:  # for this sitting only: it is never stored
            self._rest = self._rest.plus([evolve(record.opening, players_roll=self._players_roll)])
        self.progress = OpenTurn.nothing(self._rest)
        self._bookmark: Bookmark | None = None
        self._take_stock()
        self._advance([])

    def fresh_reader(self) -> Reader:
        """One that has read the fight so far. What it goes on to read is not stored."""
        return Reader(self.record.typed, self.files, carried_from_store(self._store))

    @property
    def record(self) -> Record:
        return self.stored.record if self.stored else Record([self._new])

    @property
    def auto(self) -> bool:
        return self.reader.opening.auto if self._auto is None else self._auto

    @property
    def turn_is_open(self) -> bool:
        return self.stored is not None and self._rest.is_open

    def enter(self, line: str | Sequence[Input], *, careful: bool = False) -> int | None:
        """Store a line of script, or one already read. Gives the turn that it reopened, if any.

        With `careful`, a dice line is tried out at once, and not only when its turn resolves.
        """
        try:
            lines = [self._as_entered(each) for each in self._read(line)]
            self.sheets_entered = [x.sheet for x in lines if isinstance(x, CharacterJoined)]
            self.read_as = self.reader.placed.written
            if self.reader.placed.replaces_last:
                self._replace_last(lines)
                return None
            if careful and any(isinstance(each, DiceGiven) for each in lines):
                if self._untried is None:
                    self._try_out(lines, self._line + 1)
                else:
                    self._untried += lines
            if late := [each for each in lines if reopens(self._rest, each)]:
                return self._reopen(late[0], lines)
            self._advance(lines)
        except CombatlogError:
            unreadable = self.reader.turn.unreadable and not careful
            self.reload()  # the reader has taken in what was not stored
            self.reader.turn.unreadable = unreadable
            raise
        self._line += 1
        return None

    @contextmanager
    def trying_out_once(self) -> Iterator[None]:
        """Each trial plays the whole turn, so many lines' dice are tried together, at the end."""
        self._untried, first = [], self._line + 1
        try:
            yield
            if self._untried and self._untried[-1].turn > self._rest.closed:
                self._try_out([], first)
        finally:
            self._untried = None

    def answer(self, text: str) -> None:
        """Give the roll that is owed: as any form of dice line, or nothing to let the program."""
        owed = self.progress.owed
        assert owed
        if not text.strip():
            self._advance([], draw=owed.id)
            return
        call = owed.call
        text = as_plain_dice(text, call.purpose, call.roller.name, self.reader.glossary)
        given = self._dice_for(owed, Cursor(text))
        events: list[Event] = [given]
        purposes = {given.purpose, owed.call.purpose}
        same = len(purposes) == 1 or purposes.issubset(DEFENCES)
        if same and given.spends is None and given.roller in (None, owed.call.roller.name):
            refuse_lone_number(given.reading, owed.asked, given.line)
            events.append(DiceBound(roll_key(owed.id), given.id, owed.asked))
        self._advance(events)
        self.reader.take_in([given] if given.turn == self.reader.turn.number else [])
        self._line += 1

    def undo(self, numbers: Container[int] | None = None) -> str:
        """Take back the last line entered, or the last that have these numbers, and give words."""
        record = self.record
        last, kept = record.typed[-1], list(record.typed)
        if len(record.typed) == 1:
            raise CombatlogError("there is nothing to undo")
        while len(kept) > 1 and (
            kept[-1].line in numbers
            if numbers
            else (kept[-1].line, kept[-1].turn) == (last.line, last.turn)
        ):
            kept.pop()
        gone = record.typed[len(kept) :]
        if any(isinstance(line, Ruled) and line.settles for line in gone):
            raise CombatlogError("a settlement cannot be undone")
        words = Writer(record.inputs, {}).line_for(gone[0])
        if all(x.turn > record.closed or (isinstance(x, Noted) and not x.then) for x in gone):
            start = len(kept)
            if any(isinstance(line, FightOpened) for line in gone):
                # Lists of fights go by the last header in the log, so the one that stands follows.
                start = max(at for at, x in enumerate(kept) if isinstance(x, FightOpened))
            self._enter_again(kept, start)
        else:
            self.revise(kept, f"{UNDONE}: {words}", _last_untouched(record, gone[0]))
        self.reload()
        return words

    def undo_action(self, actor: str | None = None) -> list[str]:
        """Take back the last action, or `actor`'s, with its dice. Gives what went, in words."""
        record = self.record
        action = last_action(record.typed, actor)
        kept = without(action, record.typed, whole_line=actor is None)
        writer = Writer(record.inputs, {})
        staying = set(map(id, kept))
        gone = [x for x in record.typed if isinstance(x, Declared) and id(x) not in staying]
        words = [writer.line_for(line) for line in gone]
        if action.turn > record.closed:
            self._enter_again(kept, record.typed.index(action))
        else:
            self.revise(kept, f"{UNDONE}: {words[0]}", _last_untouched(record, action))
        self.reload()
        return words

    def powers_of(self, name: str) -> list[str]:
        """Those that a character has, and can choose to use."""
        state = self.progress.state.plus(self.reader.glossary.own_gear.values())
        if name not in state.characters:
            return []
        fight = at_the_table(Record([self.reader.opening], start=state), auto=False)
        return usable_powers(fight, fight.who(name))

    def close(self, *, draw: bool) -> None:
        """End the open turn, if no roll is owed; and without `draw`, if it needs no new dice."""
        if self.turn_is_open and not self.progress.owed:
            try:
                ending = run_open_turn(self._rest, auto=self.auto and draw, close=True)
            except DiceError as error:
                raise self._blamed(error, []) from None
            self._bookmark = None
            if not ending.owed:
                self._keep([], ending)
            elif draw:
                self.progress = ending

    def revise(self, inputs: Sequence[Input], reason: str, closed: int) -> None:
        before = self.record
        refuse_unsettling(before, inputs)
        why = evolve(reason_for(before, self._reviser(), reason), turns=closed)
        self._write(revise(before, inputs, why, auto=self.auto, close=False).events)

    def _reviser(self) -> str:
        return storyteller()

    def _read(self, line: str | Sequence[Input]) -> list[Input]:
        reader, before = self.reader, len(self.reader.inputs)
        if not isinstance(line, str):
            return reader.adopt(line, self._line + 1)
        read = reader.read(line, self._line + 1)
        if not read and Cursor(line).peek():
            raise CombatlogError("this belongs under a line that could not be read")
        if any(isinstance(each, CharacterJoined | GearDefined) for each in read):
            return dressed_so_far(read, reader.inputs[:before], reader.glossary)
        return read

    def _as_entered(self, line: Input) -> Input:
        if isinstance(line, FightOpened):  # a `fight` line gives a title; the name was given
            line = evolve(line, name=self._new.name)
        return evolve(line, line=self._line + 1)

    def _dice_for(self, owed: RollOwed, cursor: Cursor) -> DiceGiven:
        call = owed.call
        a_point = call.purpose == "stamina" and len(cursor.keys) == 1
        if cursor.peek() in PURPOSES and not a_point:
            given = read_dice_line(cursor, self.reader.glossary)
        else:
            if cursor.take("initiative"):
                cursor.name(self.reader.glossary.characters)
            given = DiceGiven(id="", action="", purpose=call.purpose)
            cursor.take(":")
            given = read_dice(cursor, given)
        cursor.end()
        if call.purpose == "initiative" != given.purpose:
            raise CombatlogError(f"initiative comes first: {owed.summary}")
        if given.purpose == call.purpose and needs_name(call.line, call.purpose, call.roller.name):
            given = evolve(given, roller=given.roller or call.roller.name)
        alike = (x for x in self._rest.typed if type(x) is DiceGiven and x.action == call.line.id)
        nth = 1 + sum(x.purpose == given.purpose for x in alike)
        id = dice_line_id(call.line.id, given.purpose, nth)
        return evolve(given, id=id, action=call.line.id, turn=call.line.turn, line=self._line + 1)

    def _try_out(self, lines: list[Input], first: int) -> None:
        """Only a fault in line `first`, or below it, is theirs."""
        try:
            if self._bookmark and not self._bookmark.is_past(lines):
                self._bookmark.try_out(lines)
            else:
                run_open_turn(self._rest.plus(lines), auto=True, close=True)
        except DiceError as error:
            if error.line >= first:
                raise

    def _replace_last(self, lines: list[Input]) -> None:
        last = self.record.typed[-1]
        if last.turn <= self.record.closed:
            raise CombatlogError("that wound is resolved already: use `undo` or `edit`").plainly(
                "that wound is resolved already: undo it, or give a ruling"
            )
        self._write([Retracted(1), evolve(lines[0], line=last.line), *lines[1:]])
        self.reload()

    def _enter_again(self, kept: Sequence[Input], start: int) -> None:
        """The log can only take back its last lines: all go from `start`, and the kept return."""
        record = self.record
        dice = {line.id for line in kept[start:] if isinstance(line, DiceGiven)}
        bound = [each for each in record.every(DiceBound) if each.given in dice]
        self._write([Retracted(len(record.typed) - start), *kept[start:], *bound])

    def _reopen(self, late: Input, lines: list[Input]) -> int:
        record, closed = self.record, _last_untouched(self.record, late)
        words = Writer(record.inputs, {}).line_for(lines[0])
        self.revise([*record.typed, *lines], f"{ENTERED_LATE}: {words}", closed)
        self.reload()
        return late.turn

    def _advance(self, events: Sequence[Event], draw: str | None = None) -> None:
        rest = self._rest.plus(events)
        bookmark, self._bookmark = self._bookmark, None  # it is spoilt if these are refused
        try:
            if progress := self._held_back(rest, draw):
                bookmark = None
            else:
                if not (bookmark and bookmark.takes_in(events)):
                    bookmark = Bookmark(rest, auto=self.auto)
                progress = bookmark.run_on(rest, draw)
        except DiceError as error:
            raise self._blamed(error, events) from None
        if any(isinstance(event, DiceGiven | BlastNamed) for event in events):
            self._refuse_rewriting(progress)
        self._keep(events, progress)
        self._bookmark = bookmark

    def _take_stock(self) -> None:
        """Of the log as it was just read, before the open turn is run."""

    def _held_back(self, rest: Record, draw: str | None) -> OpenTurn | None:
        """The turn, if it has to wait for somebody before the program rolls any more."""
        return None

    def _refuse_rewriting(self, progress: OpenTurn) -> None:
        """Or anybody could overrule a roll that they had seen and did not like."""
        then, now = (
            [x for x in each.outcomes[progress.old_news :] if isinstance(x, Rolled)]
            for each in (self.progress, progress)
        )
        standing = set(now)
        for roll in then:
            if roll.turn > self._rest.closed and roll not in standing:
                raise Revealing(
                    f"this would change {roll.id}, which is resolved: use `undo`, `edit`, "
                    "or `combatlog settle` afterwards",
                    "this would change a roll that is resolved",
                ).plainly("this would change a roll that is resolved: undo it, or rule on it")

    def _keep(self, entered: Sequence[Event], progress: OpenTurn) -> None:
        events = [*entered, *progress.lasting]
        if events:
            self._write(events)
            self._rest = rest = self._rest.plus(events)
            if any(isinstance(event, Outcome) for event in events):
                self._rest = rest.resumed(rest.closed, rest.state)
        self.progress = progress

    def _write(self, events: Sequence[Event]) -> None:
        opening = [] if self.stored else [self._new]
        self.stored = storage.write(self._store, self._new.name, self.stored, [*opening, *events])

    def _blamed(self, error: DiceError, entered: Sequence[Event]) -> CombatlogError:
        """A fault in an earlier line of the turn shows only when the turn is resolved."""
        earlier = [line for line in self._rest.inputs[1:] if line.line == error.line]
        if not earlier or any(isinstance(x, Input) and x.line == error.line for x in entered):
            return error
        words = Writer(self._rest.inputs, {}).line_for(earlier[0])
        advice = "Mend it with `undo` or `edit`."
        return Revealing(
            f"in `{words}`: {error}. {advice}", "an earlier line has a mistake in it"
        ).plainly(f"in `{words}`: {error}. Change that line, or remove it.")


def _last_untouched(record: Record, line: Input) -> int:
    """The last turn that stays closed when `line` is added or taken back."""
    if isinstance(line, FightOpened):
        return record.closed
    return min(record.closed, line.turn - 1)
