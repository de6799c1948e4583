"""Dice as the table rolled them. What the table did stands; a finding says what the book says."""

from collections.abc import Sequence
from copy import copy

from attrs import evolve

from combatlog.dice.call import Call, Dice, Emit, needs_name
from combatlog.dice.chance import Chance
from combatlog.dice.deviations import deviations
from combatlog.dice.lines import DiceError, DiceLines, likely_keys, refuse_lone_number
from combatlog.dice.scoring import Result, score, within_bounds, without_spare_rerolls
from combatlog.dice.tape import Cast, Tape, topped_up
from combatlog.words import counted
from combatlog_events.base import Event
from combatlog_events.dice import Asked, Reading
from combatlog_events.ids import declaration_of, roll_key, turn_of
from combatlog_events.inputs import DiceBound, DiceCorrected, DiceDrawn, DiceGiven, Line
from combatlog_events.outcomes import Adapted, Deviation, Finding, Rolled
from combatlog_events.sheet import Sheet
from combatlog_projections.record import Record


class RollOwed(DiceError):
    """The rules call for a roll that nobody made. An audit log must not invent dice."""

    def __init__(self, call: Call, id: str, asked: Asked) -> None:
        self.call, self.id, self.asked = call, id, asked
        super().__init__(
            call.line.line,
            f"a roll is owed: {self.summary} ({id}). Add the line `{self.heading}: …`, "
            "or let the program roll with `dice auto`",
        )

    @property
    def summary(self) -> str:
        return roll_summary(self.call.roller.name, self.call.purpose, self.asked)

    @property
    def blank(self) -> Rolled:
        """The roll with no dice yet, so that a view can hide it as it will once it is made."""
        no_dice = Cast((), "table", 0)
        return self.call.rolled(self.call.line.id, self.id, self.asked, no_dice, Result(0))

    @property
    def heading(self) -> str:
        purpose, name = self.call.purpose, self.call.roller.name
        return f"{purpose} {name}" if needs_name(self.call.line, purpose, name) else purpose


def roll_summary(roller: str, purpose: str, asked: Asked | None) -> str:
    """`asked` is None where the pool is hidden."""
    if asked is None:
        return f"{roller} {purpose}"
    at = f" at {asked.difficulty}" if asked.difficulty else ""
    return f"{roller} {purpose}, {counted(asked.pool, 'die', 'dice')}{at}"


class TableDice(Dice):
    def __init__(self, record: Record, *, auto: bool, seed: str | None) -> None:
        """`seed` is for dice that the program rolls: None leaves them to the operating system."""
        opening, revised = record.opening, record.revised
        self.auto = auto
        self._players_roll = opening.players_roll
        self.unanswered: list[RollOwed] | None = None  # if a list, no initiative is waited for
        self._table_difficulty = opening.table_difficulty
        self._strict_through = revised.turns if revised else -1
        self._stands = frozenset(revised.stands if revised else ())
        self._rewritten = {declaration_of(each) for each in self._stands if " " not in each}
        self._fresh = Chance(seed)
        self._shuffle = Chance(opening.seed or opening.name)  # the same on every later run
        self._bound = {each.roll: each for each in record.bindings if isinstance(each, DiceBound)}
        self._drawn = {each.roll: each for each in record.bindings if isinstance(each, DiceDrawn)}
        self._corrected = {
            each.roll: each.reading for each in record.bindings if isinstance(each, DiceCorrected)
        }
        self._key_of = {each.given: each.roll for each in self._bound.values()}
        self.begin_turn(())

    def begin_turn(self, given: Sequence[DiceGiven]) -> None:
        self._given = {line.id: line for line in given}
        self._unused = dict(self._given)
        self._lines = DiceLines([line for line in given if line.id not in self._key_of])

    def take_in(self, events: Sequence[Event]) -> None:
        """Dice that have been typed or drawn since the turn began."""
        for event in events:
            if isinstance(event, DiceGiven):
                self._given[event.id] = self._unused[event.id] = event
            elif isinstance(event, DiceBound):
                self._bound[event.roll], self._key_of[event.given] = event, event.roll
            elif isinstance(event, DiceDrawn):
                self._drawn[event.roll] = event
        self._lines.add(
            [x for x in events if isinstance(x, DiceGiven) and x.id not in self._key_of]
        )

    def fork(self) -> "TableDice":
        """A copy that can be rolled from without touching these."""
        other = copy(self)
        other._bound, other._drawn = self._bound.copy(), self._drawn.copy()
        other._given, other._unused = self._given.copy(), self._unused.copy()
        other._key_of, other._lines = self._key_of.copy(), self._lines.fork()
        return other

    def let_the_program_roll(self, id: str) -> None:
        key = roll_key(id)
        self._drawn.setdefault(key, DiceDrawn(key, ()))

    def allows(self, line: str, deviation: Deviation) -> bool:
        return self._is_new(line) or f"{line} {deviation}" in self._stands

    def written(self, call: Call) -> bool:
        key = roll_key(call.id)
        return key in self._bound or key in self._corrected or bool(self._lines.next_for(call))

    def insists(self, call: Call) -> bool:
        return self.written(call)

    def use(self, given: DiceGiven) -> None:
        self._unused.pop(given.id, None)

    def roll(self, call: Call, id: str, cause: str, emit: Emit | None) -> Result:
        assert emit, "the table's dice are always put on record"
        if self.unanswered and call.purpose != "initiative":
            raise self.unanswered[0]
        key, asked = roll_key(id), call.price.asked
        drawn_before = self._drawn.get(key)
        bound = self._bound.get(key) or self._bind(call, key, asked, emit)
        given = self._given[bound.given] if bound else None
        reading = self._corrected.get(key)
        if reading:
            refuse_lone_number(reading, asked, call.line.line)
            roll = _as_played(call, id, asked, cause, reading)
        elif bound and given:
            reading = self._as_read(given.reading, call, asked)
            roll = self._reread(call, id, asked, cause, reading, bound)
        elif self._is_the_programs(call) or drawn_before or self._only_a_revision_asks(call):
            cast = topped_up((), "rolled", key, asked, self._new_faces)._replace(filled=0)
            roll = _scored(call, id, asked, cause, cast)
        elif self.unanswered is not None and call.purpose == "initiative":
            self.unanswered.append(RollOwed(call, id, asked))
            return Result(0)
        else:
            raise RollOwed(call, id, asked)

        if self._drawn.get(key) != drawn_before:
            emit(self._drawn[key])
        emit(roll)
        if given and reading:
            self.use(given)
            for kind, played, book, message in deviations(roll, reading, asked):
                excused = call.forbidden and (kind == "pool" or roll.dice is None)
                if self.allows(given.id, kind) and not excused:
                    emit(Finding(given.id, kind, roll.actor, message, id, played, book))
        return Result(roll.successes or 0, roll.botch)

    def end_turn(self, lines: dict[str, Line], sheets: dict[str, Sheet], emit: Emit) -> None:
        for given in self._unused.values():
            keys = likely_keys(given, lines[given.action], sheets)
            key, roller = next(keys)
            if given.id not in self._key_of and not given.spends and given.purpose != "took":
                while key in self._bound or key in self._drawn:
                    key, _ = next(keys)
                self._remember(DiceBound(key, given.id), emit)
            if given.purpose == "soak" and given.reading == Reading(result=0):
                continue  # `no soak` agrees with rules that allow none
            message = f"no roll called for {roller}'s {given.purpose} line"
            if self.allows(given.id, "unused"):
                emit(Finding(given.id, "unused", roller, message, self._key_of.get(given.id)))
            else:
                emit(Adapted(given.id, roller, f"{message} in this revision"))

    def _is_the_programs(self, call: Call) -> bool:
        return self.auto or (self._players_roll and call.roller.player is None)

    def _is_new(self, line: str) -> bool:
        return turn_of(line) > self._strict_through or line in self._stands

    def _only_a_revision_asks(self, call: Call) -> bool:
        """The table owes no roll for an action that it wrote down in full, and has not changed."""
        line = call.line.id
        return turn_of(line) <= self._strict_through and line not in self._rewritten

    def _bind(self, call: Call, key: str, asked: Asked, emit: Emit) -> DiceBound | None:
        given = self._lines.take(call)
        if given is None:
            return None
        refuse_lone_number(given.reading, asked, given.line)
        return self._remember(DiceBound(key, given.id, asked), emit)

    def _remember(self, bound: DiceBound, emit: Emit) -> DiceBound:
        self._bound[bound.roll], self._key_of[bound.given] = bound, bound.roll
        emit(bound)
        return bound

    def _as_read(self, reading: Reading, call: Call, asked: Asked) -> Reading:
        """`reading` with the difficulty that the table reads all its faces at, if it has one."""
        by_hand = reading.dice and reading.source != "rolled"
        if self._table_difficulty and asked.difficulty and by_hand and not reading.difficulty:
            stated = call.declared.options.difficulty if call.declared else None
            return evolve(reading, difficulty=stated or self._table_difficulty)
        return reading

    def _reread(
        self, call: Call, id: str, asked: Asked, cause: str, reading: Reading, bound: DiceBound
    ) -> Rolled:
        """The roll as played; or, where a revision has changed what it calls for, adapted."""
        played = _as_played(call, id, asked, cause, reading)
        if self._is_new(bound.given):
            return played
        kept = {kind for kind in ("pool", "difficulty", "count") if self.allows(bound.given, kind)}
        if call.forbidden or asked.pool < 1:
            kept |= {"pool"} if reading.dice else {"pool", "count"}
        then = _as_played(call, id, bound.asked or asked, cause, reading)
        was = Asked(then.pool or 0, then.difficulty, (bound.asked or asked).scoring)
        now = Asked(
            was.pool if "pool" in kept else asked.pool,
            was.difficulty if "difficulty" in kept and asked.difficulty else asked.difficulty,
            asked.scoring,
        )
        if now == was and (kept - {"difficulty"} or reading.dice is None):
            if reading.dice and "count" not in kept:
                reading = evolve(reading, result=None, botch=False)
            return _as_played(call, id, now, cause, reading)
        cast = Tape(reading, bound.asked).play(bound.roll, now, self._shuffle, self._new_faces)
        return _scored(call, id, now, cause, cast._replace(filled=cast.filled + reading.filled))

    def _new_faces(self, key: str, count: int, rerolls: bool) -> tuple[int, ...]:
        drawn = self._drawn.get(key) or DiceDrawn(key, ())
        faces = drawn.rerolls if rerolls else drawn.faces
        if len(faces) < count:
            faces += self._fresh.faces(f"{key} again" if rerolls else key, count)[len(faces) :]
            self._drawn[key] = (
                evolve(drawn, rerolls=faces) if rerolls else evolve(drawn, faces=faces)
            )
        return faces[:count]


def _scored(call: Call, id: str, asked: Asked, cause: str, cast: Cast) -> Rolled:
    return call.rolled(cause, id, asked, cast, score(cast.dice, asked.difficulty, asked.scoring))


def _as_played(call: Call, id: str, asked: Asked, cause: str, reading: Reading) -> Rolled:
    difficulty = asked.difficulty and (reading.difficulty or asked.difficulty)
    scoring = asked.scoring
    if difficulty and max(reading.dice or (0,)) > 10 >= difficulty:
        scoring = evolve(scoring, tens="reroll")  # the table re-rolled, whatever the book says
    dice = tuple(without_spare_rerolls(die, difficulty, scoring) for die in reading.dice or ())
    played = Asked(len(dice) or reading.pool or max(asked.pool, 0), difficulty, scoring)
    result = score(dice, difficulty, scoring)
    # "= 0" says how many successes there were, and leaves it to the faces whether it botched.
    if reading.result is not None and (reading.botch or reading.result != result.successes):
        result = Result(reading.result, reading.botch and scoring.botch != "never")
        result = result if dice else within_bounds(result, scoring)  # it says what the dice showed
    roll = call.rolled(cause, id, played, Cast(dice, reading.source, reading.filled), result)
    return roll if dice else evolve(roll, dice=None)
