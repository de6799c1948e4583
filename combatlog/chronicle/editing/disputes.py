"""Disputing a roll, and the four ways to settle it."""

import re
from collections.abc import Sequence

from attrs import evolve, frozen

from combatlog.chronicle.editing.missing_dice import refuse_invention, refuse_strays, view_of
from combatlog.chronicle.editing.reading import carried_from_store
from combatlog.chronicle.editing.revisions import reason_for, revise
from combatlog.chronicle.store import storage
from combatlog.chronicle.store.storage import Stored
from combatlog.dice.deviations import most_possible
from combatlog.errors import CombatlogError, did_you_mean
from combatlog.resolver import NoFiles
from combatlog.script.grammar.dice_lines import read_reading, write_reading
from combatlog.script.lex.cursor import Cursor
from combatlog.script.reader import Reader
from combatlog.story.players import Revealing
from combatlog.story.rolls import find_roll
from combatlog_events.base import Binding, Event, Input
from combatlog_events.ids import declaration_of, roll_key
from combatlog_events.inputs import DiceCorrected, DiceGiven, Go, Ruled
from combatlog_events.keeping import Disputed, Settled
from combatlog_events.outcomes import Finding
from combatlog_events.store import Store
from combatlog_projections.record import Record


@frozen(kw_only=True)
class Ruling:
    by: str
    reason: str
    stands: bool = False
    dice: Sequence[str] = ()  # "7 7" for the disputed roll, or "ID=7 7" for any other
    by_the_book: bool = False
    adjust: str | None = None
    may_roll: bool = False


def dispute(store: Store, name: str, roll_id: str, by: str, reason: str) -> Stored:
    stored = storage.fetch(store, name)
    id, _ = _in_question(stored, roll_id)
    return storage.write(store, stored.name, stored, [Disputed(id, by, reason)])


def settlement(store: Store, stored: Stored, roll_id: str, ruling: Ruling) -> list[Event]:
    """The events that would settle a roll. Nothing is stored."""
    before = stored.record
    if gone := _disputed_and_gone(before, roll_id, ruling):
        return [Settled(gone, ruling.by, ruling.reason, "stands", "it is no longer in the fight")]
    id, action = _in_question(stored, roll_id)
    if ruling.dice and id.endswith(".took"):
        raise CombatlogError(
            f"{id} has no dice to correct: use --adjust, or amend the script"
        ).plainly("only the wound was written down, and no dice: make up for it instead")
    corrections = corrections_in(before, id, ruling.dice)
    own = next((each for each in corrections if each.roll == roll_key(id)), None)
    chosen = [ruling.stands, ruling.by_the_book, ruling.adjust is not None]
    if sum(chosen) > 1 or not (any(chosen) or own) or (corrections and ruling.stands):
        raise CombatlogError(
            "rule in one way: --stands, --dice, --by-the-book or --adjust"
        ).plainly("choose one way to rule on it")
    if ruling.stands:
        return [Settled(id, ruling.by, ruling.reason, "stands")]
    if before.is_open:
        raise CombatlogError(
            f"turn {before.last_turn} is still open: end it in `combatlog play`"
        ).plainly(f"end turn {before.last_turn} first")

    inputs, dropped = list(before.inputs), set()
    if ruling.adjust is not None:
        settled = Settled(id, ruling.by, ruling.reason, "adjust", ruling.adjust)
        inputs += _adjustment(store, before, id, ruling.adjust)
    elif ruling.by_the_book:
        settled = Settled(id, ruling.by, ruling.reason, "by-the-book")
        dropped = {each.action for each in before.every(Finding) if _is_about(each, id, action)}
        others = [x for x in before.bindings if not _corrects(x, id)]
        before = evolve(before, bindings=others)
    else:
        assert own
        settled = Settled(id, ruling.by, ruling.reason, "dice", write_reading(own.reading))
    why = reason_for(before, ruling.by, ruling.reason, id)
    seed = None if ruling.may_roll else "trial"  # so that it names the same rolls each time
    revision = revise(
        before, inputs, why, auto=True, corrections=corrections, dropped=dropped, seed=seed
    )
    refuse_strays(revision, corrections, id)
    if ruling.by_the_book:
        _refuse_the_impossible(revision.record, id)
    if not ruling.may_roll:
        refuse_invention(revision, stored)
    return [settled, *revision.events]


def _in_question(stored: Stored, written: str) -> tuple[str, str]:
    """A roll's id and its action's. A wound that was only written down can be disputed too."""
    record = stored.record
    wounds = {each.action for each in record.every(DiceGiven) if each.purpose == "took"}
    if (action := written.strip().casefold().removesuffix(".took")) in wounds:
        return f"{action}.took", action
    try:
        roll = find_roll(record, written)
    except CombatlogError as error:
        seen = (each.id for each in view_of(stored)(record).rolls)
        hint = did_you_mean(written, seen, count=3)
        raise Revealing(str(error), f"no roll {written!r}{hint}") from None
    return roll.id, roll.action


def _disputed_and_gone(record: Record, written: str, ruling: Ruling) -> str | None:
    """The id in an open dispute whose roll a revision has taken away, if that is what is meant."""
    wanted = roll_key(written.strip().casefold())
    made = {roll_key(roll.id) for roll in record.rolls}
    made |= {f"{each.action}.took" for each in record.every(DiceGiven) if each.purpose == "took"}
    ids = [each.roll for each in open_disputes(record)]
    meant = [x for x in ids if roll_key(x) in (wanted, f"{wanted}.took")]
    meant += [x for x in ids if roll_key(x.partition("@")[0]) in (wanted, f"{wanted}.took")]
    if not meant or roll_key(meant[0]) in made:
        return None
    if ruling.stands and not (ruling.dice or ruling.by_the_book or ruling.adjust):
        return meant[0]
    if wanted in made:
        return None
    raise CombatlogError(
        f"{written} is no longer in the fight: close its dispute with --stands"
    ).plainly("that roll is no longer in the fight: rule that it stands, to close the dispute")


def open_disputes(record: Record) -> list[Disputed]:
    waiting: list[Disputed] = []
    for event in record.history:
        if isinstance(event, Disputed):
            waiting.append(event)
        elif isinstance(event, Settled):
            waiting = [each for each in waiting if roll_key(each.roll) != roll_key(event.roll)]
    return waiting


def _refuse_the_impossible(record: Record, id: str) -> None:
    """With no faces to count, the book has no result to put in the place of one too high."""
    for roll in record.rolls:
        if roll.id == id and roll.dice is None and most_possible(roll) < (roll.successes or 0):
            raise CombatlogError(
                f"{id} has no faces to count by the book, and its dice cannot give that result: "
                "say what was rolled with --dice, or rule that it --stands"
            ).plainly("its dice cannot give that result: say what was rolled, or let it stand")


def _is_about(finding: Finding, id: str, action: str) -> bool:
    if finding.kind == "forbidden":
        return finding.action == action
    return finding.roll == id or finding.action.startswith(f"{id}#")


def _corrects(binding: Binding, id: str) -> bool:
    return isinstance(binding, DiceCorrected) and binding.roll == roll_key(id)


def corrections_in(before: Record, disputed: str, written: Sequence[str]) -> list[DiceCorrected]:
    misread = {x.roll: x.played for x in before.every(Finding) if x.kind == "difficulty"}
    corrections = {}
    for text in written:
        named = re.fullmatch(r"\s*(\d+\.[^\s=]+)\s*=(.*)", text, re.DOTALL)
        id, cursor = (named[1].casefold(), Cursor(named[2])) if named else (disputed, Cursor(text))
        try:
            reading = read_reading(cursor)
            cursor.end()
        except CombatlogError as error:
            raise CombatlogError(f"--dice {text!r}: {error}").plainly(
                f"those dice cannot be read: {error}"
            ) from None
        # Only the dice are in question: a difficulty that the table used still stands.
        if isinstance(played := misread.get(id), int) and not reading.difficulty:
            reading = evolve(reading, difficulty=played)
        corrections[roll_key(id)] = DiceCorrected(roll_key(id), reading)
    return list(corrections.values())


def _adjustment(store: Store, before: Record, disputed: str, text: str) -> list[Input]:
    reader = Reader(before.inputs, NoFiles(), carried_from_store(store))
    try:
        reader.take_in([Go(turn=reader.turn.number)])  # so that a wound is no part of an attack
        lines = reader.read(text, 0)
    except CombatlogError as error:
        raise Revealing(f"--adjust {text!r}: {error}", "--adjust cannot be read").plainly(
            str(error)
        ) from None
    if len(lines) != 1 or not isinstance(lines[0], Ruled) or lines[0].then:
        raise CombatlogError(
            "--adjust takes one Storyteller's line, such as `Ana recovers 2`"
        ).plainly("make up for it with one ruling, such as `Ana recovers 2`")
    # Its own series of ids, so that it never renumbers a line of the script.
    number = 1 + sum(bool(each.settles) for each in before.every(Ruled))
    id = f"{declaration_of(lines[0].id).rpartition('.')[0]}.x{number}"
    return [evolve(lines[0], id=id, settles=disputed)]
