"""One file in; a script, and an account of it, out."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from attrs import frozen

from combatlog import limits
from combatlog.errors import CombatlogError, Mistake
from combatlog.files import read_text
from combatlog.importers.foundry import actors
from combatlog.importers.recognition import WHAT_IS_READ, Actors, recognise
from combatlog.importers.record import Log, Unreadable
from combatlog.importers.scripting import TooLong, Transcript
from combatlog.importers.summary import LogSummary, SheetSummary
from combatlog.importers.window import Window
from combatlog.progress_bar import Bar, Progress, silently
from combatlog.script.writer import Writer, write_script

T = TypeVar("T")

_STEP = 1000


@frozen
class Imported:
    script: str
    summary: LogSummary | SheetSummary


def import_file(path: Path, window: Window, progress: Progress = silently) -> Imported:
    try:
        text = read_text(path, limits.IMPORT_BYTES)
    except CombatlogError as error:
        raise CombatlogError(f"{error}\n{WHAT_IS_READ}" if path.exists() else str(error)) from None
    return import_text(text, path, window, progress)


def import_text(text: str, path: Path, window: Window, progress: Progress = silently) -> Imported:
    try:
        found = recognise(text)
        if isinstance(found, Actors):
            return _from_actors(found, window)
        return _from_log(found, found.title or path.stem, window, progress)
    except Unreadable as error:
        mistake = Mistake(str(path), error.line, str(error))
        raise CombatlogError(f"{mistake}\n{WHAT_IS_READ}") from None
    except CombatlogError as error:
        raise CombatlogError(f"{path}: {error}") from None


def _from_actors(found: Actors, window: Window) -> Imported:
    if window != Window():
        raise CombatlogError("this is a character sheet: --since and --until are for chat logs")
    inputs, remarks = actors.read(found.sheets)
    return Imported(write_script(inputs), SheetSummary.of(inputs, remarks))


def _from_log(log: Log, title: str, window: Window, progress: Progress) -> Imported:
    transcript = Transcript()
    counts = transcript.counts
    first: datetime | None = None
    last: datetime | None = None
    for message in _watched(iter(log.messages), progress("Reading", log.length)):
        first, last = first or message.time, message.time or last
        counts["messages"] += 1
        if not window.holds(last):  # a message with no time goes with the one before it
            counts["outside_the_times"] += 1
        else:
            counts["kept" if transcript.add(message) else "empty"] += 1

    inputs = transcript.inputs(title, log.tool)
    lines = _watched(Writer(inputs, {}).lines(), progress("Writing", len(inputs)))
    script = "".join(f"{line}\n" for line in lines)
    if len(script.encode()) > limits.SCRIPT_BYTES:
        raise TooLong(f"{limits.SCRIPT_BYTES // 2**20} MB")
    return Imported(script, LogSummary(log.tool, log.form, first, last, **counts))


def _watched(items: Iterator[T], bar: Bar) -> Iterator[T]:
    with bar as advance:
        for number, item in enumerate(items):
            if number % _STEP == 0:
                advance(min(number, _STEP))
            yield item
