"""Recording a script: afresh, by adding to a fight, or by amending it."""

import difflib
import getpass
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from attrs import evolve

from combatlog.chronicle import storage
from combatlog.chronicle.reading import blamed_on, carried_from_store, read
from combatlog.chronicle.revisions import reason_for, revise, wording
from combatlog.chronicle.storage import Stored
from combatlog.engine.turn.as_played import rolls_for_itself, run
from combatlog.errors import CombatlogError
from combatlog.rules.keys import differences, spelled, values
from combatlog.rules.ruleset import Ruleset
from combatlog.script.script import Source
from combatlog.script.writer import write_script
from combatlog_events.base import Input
from combatlog_events.ids import declaration_of
from combatlog_events.inputs import (
    CharacterJoined,
    DiceGiven,
    FightOpened,
    GearDefined,
    Noted,
    Ruled,
)
from combatlog_events.keeping import Settled
from combatlog_events.sheet import Origin
from combatlog_events.store import Store
from combatlog_projections.record import Record

Done = Literal["recorded", "unchanged", "appended", "amended"]

_DIFF_LINES = 40


def record_script(
    store: Store, source: Source, amend: str | None = None, by: str | None = None
) -> tuple[Stored, Done]:
    inputs = read(source, carried_from_store(store))
    name = Record(inputs).opening.name
    stored = storage.find(store, name)
    with blamed_on(source):
        if stored is None:
            return _extend(store, name, None, inputs), "recorded"
        before = stored.record
        pins = {origin.fight: origin.sequence for origin in origins(before.inputs)}
        if pins and amend is None:  # a revision of an earlier fight never cascades into this one
            inputs = read(source, carried_from_store(store, pins))
        inputs[0] = with_stored_rules(before.opening, Record(inputs).opening)
        added = additions(before, inputs)
        if added is None and amend is None:
            raise CombatlogError(_refusal(source, before, inputs))
        if added is None:
            return amended(store, stored, inputs, amend or "", by), "amended"
        if not added and not before.is_open:
            return stored, "unchanged"
        return _extend(store, name, stored, added), "appended"


def amended(
    store: Store, stored: Stored, inputs: list[Input], reason: str, by: str | None
) -> Stored:
    before = stored.record
    refuse_unsettling(before, inputs)
    why = reason_for(before, by or storyteller(), reason)
    inputs = with_adjustments(before, inputs)
    revision = revise(before, inputs, why, auto=rolls_for_itself(Record(inputs)))
    return storage.write(store, stored.name, stored, revision.events)


def additions(before: Record, inputs: Sequence[Input]) -> list[Input] | None:
    """What `inputs` add at the end of a fight; or None, if they change anything else."""
    own, inputs = scripted(before), _without_own_dice(before, inputs)
    same, added = list(inputs[: len(own)]), list(inputs[len(own) :])
    if _as_compared(same) != _as_compared(own):
        return None
    if [x.revision for x in origins(same)] != [x.revision for x in origins(own)]:
        return None
    return None if any(reopens(before, line) for line in added) else added


def reopens(record: Record, line: Input) -> bool:
    """Whether a further line would change a turn that is closed."""
    if line.turn > record.closed:
        return False
    if isinstance(line, CharacterJoined):
        return line.sheet.name in record.state.characters
    if isinstance(line, GearDefined):
        return any(each.name == line.name for each in record.state.gear)
    return not isinstance(line, Noted) or line.then


def scripted(record: Record) -> list[Input]:
    """The inputs without what settlements have laid over them."""
    return [line for line in record.inputs if not (isinstance(line, Ruled) and line.settles)]


def with_adjustments(before: Record, inputs: list[Input]) -> list[Input]:
    """`inputs` with the lines that settlements added, each after the turn that it followed."""
    now = Record(inputs)
    names = {each.sheet.name for each in now.every(CharacterJoined)}
    for line in before.every(Ruled):
        if line.settles and (line.actor not in names or line.turn > now.last_turn):
            raise CombatlogError(
                f"the settlement of {line.settles} would be lost with its turn or its character"
            )
    added = [line for line in before.every(Ruled) if line.settles]
    return sorted([*inputs, *added], key=lambda line: line.turn)


def refuse_unsettling(before: Record, inputs: Sequence[Input]) -> None:
    old, new = wording(before.inputs), wording(inputs)
    for settled in before.every(Settled):
        action = declaration_of(settled.roll)
        then, now = (
            {k: v for k, v in x.items() if declaration_of(k) == action} for x in (old, new)
        )
        if then != now:
            raise CombatlogError(
                f"the roll {settled.roll} has been settled, and this would change or renumber its "
                f"action ({next(iter(then.values()), action)}): settle it again instead"
            )


def origins(inputs: Sequence[Input]) -> list[Origin]:
    return [x.sheet.origin for x in inputs if isinstance(x, CharacterJoined) and x.sheet.origin]


def storyteller() -> str:
    with suppress(OSError, KeyError):
        return getpass.getuser()
    return "the Storyteller"


def _extend(store: Store, name: str, stored: Stored | None, inputs: list[Input]) -> Stored:
    record = (stored.record if stored else Record()).plus(inputs)
    outcomes = run(record, auto=rolls_for_itself(record), seed=None)
    return storage.write(store, name, stored, storage.woven(inputs, outcomes))


def with_stored_rules(stored: FightOpened, now: FightOpened) -> FightOpened:
    """A later release may correct a ruleset. A fight keeps the one that it was played under."""
    shipped = stored.rules == stored.based_on == now.rules == now.based_on
    if shipped and stored.changes == now.changes:
        return evolve(now, settings=stored.settings)
    return now


def _without_own_dice(before: Record, inputs: Sequence[Input]) -> list[Input]:
    """An exported script spells out the dice that the program rolled, which is no change."""
    if any(given.reading.source == "rolled" for given in before.every(DiceGiven)):
        return list(inputs)
    drawn = {
        (declaration_of(x.id), x.purpose, x.dice) for x in before.rolls if x.source == "rolled"
    }
    return [
        line
        for line in inputs
        if not isinstance(line, DiceGiven)
        or line.reading.source != "rolled"
        or (line.action, line.purpose, line.reading.dice) not in drawn
    ]


def _as_compared(inputs: Sequence[Input]) -> tuple[str, dict[str, object]]:
    return write_script(inputs), values(Ruleset.of(Record(list(inputs)).opening).rules)


def _refusal(source: Source, before: Record, inputs: Sequence[Input]) -> str:
    old, new = (write_script(each).splitlines() for each in (scripted(before), inputs))
    change = [
        line for line in difflib.unified_diff(old, new, n=1, lineterm="") if line[:2] != "@@"
    ][2:]
    rules = (Ruleset.of(each).rules for each in (before.opening, Record(list(inputs)).opening))
    if not change:
        for key, (then, now) in differences(*rules).items():
            change += [f"-{key} = {spelled(then)}", f"+{key} = {spelled(now)}"]
    shown = [*change[:_DIFF_LINES], *["…"] * (len(change) > _DIFF_LINES)]
    return (
        f"{source.file}: {before.opening.name} is already recorded, and this changes it:\n"
        + "".join(f"    {line}\n" for line in shown)
        + "Nothing was stored. To make it a new revision, add --amend REASON."
    )
