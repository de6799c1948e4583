"""Reading a script beside a chronicle, and playing it in memory."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from combatlog import limits
from combatlog.chronicle.continuity.carrying_over import carried_at, carried_from
from combatlog.chronicle.store.storage import find, stored_name
from combatlog.dice.lines import DiceError
from combatlog.engine.turn.as_played import rolls_for_itself, run
from combatlog.errors import CombatlogError, ScriptError, did_you_mean
from combatlog.resolver import File, Folder
from combatlog.rules.ruleset import DEFAULT, load
from combatlog.script.script import Source, read_script
from combatlog.script.sheets.carried import CarriedOver, NoSuchFight
from combatlog.script.sheets.header import opening_for
from combatlog_events.base import Input
from combatlog_events.ids import fight_name
from combatlog_events.sheet import Origin, Sheet
from combatlog_events.store import Store
from combatlog_projections.record import Record


def source_at(path: Path) -> Source:
    # Notepad and TextEdit add the ending, and their systems then hide it.
    if not os.path.exists(path) and os.path.isfile(saved := f"{path}.txt"):  # noqa: PTH110, PTH113
        raise CombatlogError(f"{path}: no such file, but there is {saved}: rename it, or name that")
    return _source_in(Folder().read(str(path), limits.SCRIPT_BYTES))


def _source_in(file: File) -> Source:
    path, text = file.name, file.text
    if not text.strip():
        raise CombatlogError(f"{path}: it is empty")
    if text.lstrip().startswith(("{", "[", "<")):
        raise CombatlogError(
            f"{path}: this is no script: use `restore` for an export, `import` for a log"
        )
    return Source(text, path, file.beside)


def read(source: Source, earlier: Callable[[str], CarriedOver]) -> list[Input]:
    return read_script(source, opening_for(Path(source.file).stem, load(DEFAULT)), earlier)


def play_in_memory(store: Store, source: Source, depth: int = 0) -> Record:
    def earlier(name: str) -> CarriedOver:
        # Nothing need be stored to try out a night: the earlier fight may be a script beside this.
        script = f"{fight_name(title_in(name))}.fight"
        if store.last(stored_name(store, title_in(name))) or not source.files.has(script):
            return carried_from_store(store)(name)
        if depth >= limits.NESTING:
            raise CombatlogError(f"fights continue in a circle, or over {limits.NESTING} deep")
        if name not in known:
            beside = _source_in(source.files.read(script, limits.SCRIPT_BYTES))
            known[name] = carried_from(play_in_memory(store, beside, depth + 1), 0)
        return known[name]

    known: dict[str, CarriedOver] = {}
    record = Record(read(source, earlier))
    with blamed_on(source):
        return record.plus(run(record, auto=rolls_for_itself(record), seed=record.opening.name))


def carried_from_store(
    store: Store, pins: Mapping[str, Origin] | None = None, dead: Sequence[Sheet] = ()
) -> Callable[[str], CarriedOver]:
    """`pins` holds each earlier fight to the length that it had when it was first read.

    The `dead` are those who stay in the later fight's cast, though a correction has killed them.
    """

    def earlier(name: str) -> CarriedOver:
        stored = find(store, title_in(name))
        if stored is None:
            hint = did_you_mean(name, store.fights()) or ": record it first"
            raise NoSuchFight(f"no fight {name!r} in {store.path}{hint}")
        if pin := (pins or {}).get(stored.name):
            carried = carried_at(Record.of(stored.events[: pin.sequence]), pin)
        else:
            carried = carried_from(stored.record, len(stored.events))
        return carried.mourning([x for x in dead if x.origin and x.origin.fight == stored.name])

    return earlier


@contextmanager
def blamed_on(source: Source) -> Iterator[None]:
    try:
        yield
    except DiceError as error:
        raise ScriptError([source.mistake(error.line, str(error))]) from None


def title_in(written: str) -> str:
    return Path(written).stem if written.lower().endswith(".fight") else written
