"""One file in; a script, and an account of it, out."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from attrs import evolve, frozen

from combatlog import limits
from combatlog.errors import CombatlogError, Mistake, ScriptError
from combatlog.files import decode, read_text
from combatlog.importers.conventions import ONES_SPARED, Counts
from combatlog.importers.fights.cast import Cast
from combatlog.importers.fights.exchanges import Bout
from combatlog.importers.fights.night import Night, Rebuilding, as_one
from combatlog.importers.fights.rounds import bouts_of
from combatlog.importers.foundry import actors
from combatlog.importers.foundry.messages import TOOL as FOUNDRY
from combatlog.importers.recognition import (
    USE_THE_MACRO,
    WHAT_IS_READ,
    Actors,
    is_a_database,
    recognise,
)
from combatlog.importers.record import Log, Message, Pool, Unreadable
from combatlog.importers.scripting import TooLong, Transcript, opening
from combatlog.importers.summary import BlockSummary, LogSummary, SheetSummary
from combatlog.importers.unmarked import discreet, with_blind_rolls_marked
from combatlog.importers.window import Window
from combatlog.importers.witness import NOBODY_PRESENT, Witness
from combatlog.progress_bar import Bar, Progress, silently
from combatlog.rules.ruleset import DEFAULT, Ruleset, load
from combatlog.script.blocks import Blocks
from combatlog.script.write.writer import Writer, write_script
from combatlog_events.ids import slug
from combatlog_events.inputs import FightOpened

T = TypeVar("T")

STANDARD_INPUT = Path("-")

_PIPED = Path("standard input")
_STEP = 1000


@frozen
class Imported:
    scripts: list[str]  # one, unless the log was split
    summary: LogSummary | SheetSummary | BlockSummary

    @property
    def script(self) -> str:
        return self.scripts[0]


def import_file(
    path: Path,
    window: Window,
    progress: Progress = silently,
    rebuilding: Rebuilding | None = None,
    witness: Witness = NOBODY_PRESENT,
    *,
    public_chat: bool = False,
) -> Imported:
    text, path = (_piped(), _PIPED) if path == STANDARD_INPUT else (_saved(path), path)
    return import_text(text, path, window, progress, rebuilding, witness, public_chat=public_chat)


def import_text(
    text: str,
    path: Path,
    window: Window,
    progress: Progress = silently,
    rebuilding: Rebuilding | None = None,
    witness: Witness = NOBODY_PRESENT,
    *,
    public_chat: bool = False,
) -> Imported:
    """`public_chat` is the user's word that a log which cannot mark whispers has none."""
    try:
        found = recognise(text, "Somebody" if path == _PIPED else path.stem, str(path))
        if isinstance(found, Log):
            log = evolve(found, title=found.title or path.stem)
            log = evolve(log, marks_whispers=True) if public_chat else log
            return _from_log(log, window, progress, rebuilding, witness)
        if window != Window():
            raise CombatlogError("this is a character sheet: --since and --until are for chat logs")
        if rebuilding:
            raise CombatlogError("this is a character sheet: give it with --sheets, beside a log")
        return _from_actors(found) if isinstance(found, Actors) else _from_blocks(found)
    except Unreadable as error:
        mistake = Mistake(str(path), error.line, str(error))
        raise CombatlogError(f"{mistake}\n{WHAT_IS_READ}") from None
    except ScriptError:
        raise  # it names the file already
    except CombatlogError as error:
        raise CombatlogError(f"{path}: {error}") from None


def _saved(path: Path) -> str:
    if is_a_database(path):
        raise CombatlogError(f"{path}: {USE_THE_MACRO}")
    try:
        return read_text(path, limits.IMPORT_BYTES)
    except CombatlogError as error:
        raise CombatlogError(f"{error}\n{WHAT_IS_READ}" if path.exists() else str(error)) from None


def _piped() -> str:
    data = sys.stdin.buffer.read(limits.IMPORT_BYTES + 1)
    if len(data) > limits.IMPORT_BYTES:
        raise CombatlogError(
            f"standard input: larger than the limit of {limits.IMPORT_BYTES // 2**20} MB"
        )
    return decode(data, "standard input")


def _from_actors(found: Actors) -> Imported:
    inputs, remarks = actors.read(found.sheets)
    return Imported([write_script(inputs)], SheetSummary.of(inputs, remarks))


def _from_blocks(blocks: Blocks) -> Imported:
    return Imported(["".join(f"{line}\n" for line in blocks.lines)], BlockSummary(blocks))


def _from_log(
    log: Log, window: Window, progress: Progress, given: Rebuilding | None, witness: Witness
) -> Imported:
    summary, messages = LogSummary(log.tool, log.form, secret_chat=not log.marks_whispers), []
    for message in _watched(log.messages, progress("Reading", log.length)):
        if summary.take_in(message, window):
            messages.append(message)
    if not summary.messages:
        raise Unreadable(f"this is from {log.tool} ({log.form}), but no message in it can be read")
    if not log.marks_whispers:
        marked = with_blind_rolls_marked(messages, witness)
        messages, summary.secrets_unmarked = marked or messages, marked is None
    summary.count_secret_rolls(messages)
    cast = Cast(messages, given.sheets, given.played_by) if given else Cast(messages, (), ())
    bouts = bouts_of(messages, cast)
    if given:
        return Imported(
            _fights(log, bouts, Night(cast, given, witness), summary, progress), summary
        )

    summary.count_attacks(bouts)
    transcript = Transcript()
    for message in messages:
        transcript.add(message)
    header = opening(log.title, log.tool, bouts[0].start, _rules_for(log, messages))
    header = evolve(header, secrets_unmarked=summary.secrets_unmarked)
    lines = discreet([header, *transcript.inputs()], log)
    summary.count_lines(lines)
    return Imported([_script(Writer(lines, {}).lines(), progress("Writing", len(lines)))], summary)


def _rules_for(log: Log, messages: Sequence[Message]) -> Ruleset:
    """Loose rolls get `set` lines only for an ordinary night in Foundry: `audit` finds the rest."""
    ruleset = load(DEFAULT)
    if log.tool != FOUNDRY:
        return ruleset
    pools = (roll for message in messages for roll in message.rolls if isinstance(roll, Pool))
    counts = Counts(((pool, pool.scored_as) for pool in pools), ruleset.rules)
    is_ordinary = counts.wrong_under({}) and not counts.wrong_under(ONES_SPARED)
    return ruleset.changed(ONES_SPARED) if is_ordinary else ruleset


def _fights(
    log: Log, bouts: list[Bout], night: Night, summary: LogSummary, progress: Progress
) -> list[str]:
    split = night.given.split
    scripts, parts = [], bouts if split else [as_one(bouts)]
    for number, bout in enumerate(parts, start=1):
        header = opening(log.title, log.tool, bout.start, load(DEFAULT))
        header = evolve(header, secrets_unmarked=summary.secrets_unmarked)
        rebuilt = night.rebuild(bout, _numbered(header, number) if split else header)
        rebuilt.inputs = discreet(rebuilt.inputs, log)
        summary.count_lines(rebuilt.inputs)
        summary.inferred += [name for name in rebuilt.inferred if name not in summary.inferred]
        scripts.append(_script(rebuilt.lines(), progress("Writing", len(rebuilt.inputs))))
    summary.count_attacks(bouts)
    summary.rebuilt, summary.split, summary.unheard = True, split, night.cast.unheard
    summary.taken_as_healed = list(dict.fromkeys(night.taken_as_healed))
    return scripts


def _numbered(header: FightOpened, number: int) -> FightOpened:
    title = f"{header.title}, fight {number}"
    return evolve(header, title=title, name=slug(title), session=header.title)


def _script(lines: Iterator[str], bar: Bar) -> str:
    script = "".join(f"{line}\n" for line in _watched(lines, bar))
    if len(script.encode()) > limits.SCRIPT_BYTES:
        raise TooLong(f"{limits.SCRIPT_BYTES // 2**20} MB")
    return script


def _watched(items: Iterable[T], bar: Bar) -> Iterator[T]:
    with bar as advance:
        for number, item in enumerate(items):
            if number % _STEP == 0:
                advance(min(number, _STEP))
            yield item
