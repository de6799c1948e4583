"""A stored fight as a script that records to the same rolls and the same end."""

from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve

from combatlog.dice.call import needs_name
from combatlog.dice.scoring import Result, score
from combatlog.engine.core.agenda import agendas
from combatlog.engine.turn.as_played import run
from combatlog.errors import CombatlogError
from combatlog.resolver import NoFiles
from combatlog.rules.keys import leaves
from combatlog.rules.ruleset import Ruleset, load
from combatlog.script.definitions import CarriedOver
from combatlog.script.header import opening_for
from combatlog.script.script import Source, read_script
from combatlog.script.writer import write_script
from combatlog.story.report import character
from combatlog.words import listed
from combatlog_events.base import Input
from combatlog_events.dice import Reading
from combatlog_events.ids import declaration_of, roll_key, turn_of
from combatlog_events.inputs import (
    CharacterJoined,
    Checked,
    Declared,
    DiceBound,
    DiceGiven,
    FightOpened,
    GearDefined,
    Go,
    Line,
    Ruled,
)
from combatlog_events.keeping import Settled
from combatlog_events.outcomes import ActionSkipped, ActionTaken, CheckSuperseded, Finding, Rolled
from combatlog_projections.record import Record


def as_script(record: Record) -> str:
    *tidier, plainest = _scripts(record)
    return next((each for each in tidier if _comes_to_the_same(each, record)), plainest)


def as_stored(
    record: Record, own: Sequence[Input], inputs: Sequence[Input], *, amending: bool
) -> list[Input]:
    """A script's inputs, with each turn that is as an export wrote it put back as its `own`.

    An export spells out what was only rolled, ruled or carried over, which is no change. It also
    leaves out what came to nothing; but somebody who is `amending` may mean to take that out.
    """
    stored, turns = _by_turn(own), _by_turn(inputs)
    changed = [
        number
        for number, lines in turns.items()
        if number in stored and not _carries(lines) and not _are_alike(lines, stored[number])
        if not amending or number == 0 or _spells_out(record, number, lines)
    ]
    versions = []
    for script in _scripts(record) if changed else ():
        with suppress(CombatlogError):
            versions.append(_by_turn(_read_back(script, record)))
    for number in changed:
        lines = turns[number]
        starts = (each.get(number, []) for each in (stored, *versions))
        if known := max((len(x) for x in starts if _are_alike(lines[: len(x)], x)), default=0):
            turns[number] = [*stored[number], *lines[known:]]
    return [line for lines in turns.values() for line in lines]


def _spells_out(record: Record, turn: int, lines: list[Input]) -> bool:
    settled = {turn_of(each.roll) for each in record.every(Settled) if each.ruling != "stands"}
    settled |= {each.turn for each in record.every(Ruled) if each.settles}
    readings = (line.reading for line in lines if isinstance(line, DiceGiven))
    return turn in settled or any(x.filled or x.source in ("rolled", "inferred") for x in readings)


def _by_turn(inputs: Sequence[Input]) -> dict[int, list[Input]]:
    turns: dict[int, list[Input]] = {}
    for line in inputs:
        turns.setdefault(line.turn, []).append(line)
    return turns


def _are_alike(one: list[Input], other: list[Input]) -> bool:
    if one == other:
        return True
    return _carries(one) == _carries(other) and write_script(one) == write_script(other)


def _carries(lines: list[Input]) -> bool:
    return any(isinstance(line, CharacterJoined) and line.sheet.origin for line in lines)


def _scripts(record: Record) -> list[str]:
    """With the skipped actions as comments; and with them declared, as they took ids and dice."""
    inputs = _inputs(record)
    remarks = {each.action: "superseded by a revision" for each in record.every(CheckSuperseded)}
    adjusted = {(each.turn, each.actor) for each in record.every(Ruled) if each.settles}
    remarks |= {
        each.id: "from before a settlement"
        for each in record.every(Checked)
        if (each.turn, each.who) in adjusted
    }
    scripts = [write_script(inputs, remarks | _skipped(record)), write_script(inputs, remarks)]
    if not Ruleset.of(record.opening).rules.power:
        scripts.append(write_script(_without_bare_powers(record, inputs), remarks))
    return list(dict.fromkeys(scripts))


def _without_bare_powers(record: Record, inputs: list[Input]) -> list[Input]:
    """Under rules from before powers had any, a bare `uses` only said what somebody did."""
    rolled = {declaration_of(roll.id) for roll in record.rolls}
    defined = {each.name for each in record.every(GearDefined)}

    def as_a_label(line: Input) -> Input:
        if not isinstance(line, Declared) or line.verb != "uses" or line.word in defined:
            return line
        if line.id in rolled or line.traits or line.options.blood:
            return line
        on = f" on {listed(line.targets)}" if line.targets else ""
        return evolve(line, verb="acts", word=f"uses {line.word}{on}", targets=())

    return list(map(as_a_label, inputs))


def _inputs(record: Record) -> list[Input]:
    """The choices, with dice lines written afresh from the rolls as they stand."""
    rolled = {roll_key(roll.id): _line_for(record, roll) for roll in record.rolls}
    keys = {each.given: each.roll for each in record.every(DiceBound)}
    unused = {each.action for each in record.every(Finding) if each.kind == "unused"}
    taken = {each.action for each in record.every(ActionTaken)}
    skipped = {each.action for each in record.every(ActionSkipped)} - taken
    implied = {
        action.id: action.as_declared()
        for agenda in agendas(record.inputs)
        for stretch in agenda.stretches
        for action in stretch.actions
        if action.id in agenda.answers
    }
    closed = record.closed
    inputs: list[Input] = []
    spare: list[Input] = []
    for line in record.inputs:
        if isinstance(line, FightOpened):
            inputs.append(_self_contained(line))
        elif isinstance(line, Ruled) and line.settles:
            inputs += [Go(turn=line.turn), line]
        elif not isinstance(line, DiceGiven) or line.turn > closed:
            inputs.append(line)
        elif keys.get(line.id) in rolled:
            if line.purpose == "initiative":  # where it stands says when the order is set
                inputs.append(rolled.pop(keys[line.id]))
        elif line.id in unused and line.action not in skipped:
            (inputs if line.purpose == "initiative" else spare).append(line)
        elif (line.spends or line.purpose == "took") and line.action in taken:
            spare.append(line)
        elif line.id in implied:  # its dice are no longer called for, but it was declared
            inputs.append(implied[line.id])
    return [*inputs, *rolled.values(), *spare]


def _line_for(record: Record, roll: Rolled) -> DiceGiven:
    action, book = declaration_of(roll.id), roll.book
    played = Result(roll.successes or 0, roll.botch)
    counted = roll.dice is not None and score(roll.dice, roll.difficulty, roll.scoring) == played
    stated = roll.difficulty != book.difficulty or bool(
        record.opening.table_difficulty and roll.dice
    )
    reading = Reading(
        dice=roll.dice,
        result=None if counted else played.successes,
        botch=played.botch and not counted,
        pool=roll.pool if roll.dice is None and roll.pool != book.pool else None,
        difficulty=roll.difficulty if stated else None,
        source=roll.source,
        filled=roll.filled,
    )
    line = record.lines.get(action) or Line(id=action, actor="")
    roller = roll.actor if needs_name(line, roll.purpose, roll.actor) else None
    return DiceGiven(
        turn=roll.turn,
        id=roll.id,
        action=action,
        purpose=roll.purpose,
        roller=roller,
        reading=reading,
    )


def _skipped(record: Record) -> dict[str, str]:
    taken = {each.action for each in record.every(ActionTaken)}
    rolled = {declaration_of(roll.id) for roll in record.rolls}
    remarks = {
        each.action: f"skipped: {each.why}"
        for each in record.every(ActionSkipped)
        if each.action not in taken | rolled
    }
    above = None
    for line in record.lines.values():
        if isinstance(line, Declared):
            above = line
        elif isinstance(line, Ruled) and line.then and above and above.id in remarks:
            remarks[line.id] = "its action was skipped"
    return remarks


def _self_contained(opening: FightOpened) -> FightOpened:
    """House rules become `set` lines, so that the script needs no other file."""
    base = dict(leaves(load(opening.based_on).tree))
    changes = {
        key: value for key, value in leaves(Ruleset.of(opening).tree) if base.get(key) != value
    }
    return evolve(opening, rules=opening.based_on, changes=changes)


def _read_back(script: str, record: Record) -> list[Input]:
    def alone(name: str) -> CarriedOver:
        raise CombatlogError("an exported script continues no other fight")

    opening = opening_for("", Ruleset.of(record.opening))
    return read_script(Source(script, "", NoFiles()), opening, alone)


def _comes_to_the_same(script: str, record: Record) -> bool:
    def gist(fight: Record) -> object:
        everyone = fight.state.characters.values()
        return (
            [(x.id, x.pool, x.difficulty, x.dice, x.successes) for x in fight.rolls],
            list(map(character, everyone)),
        )

    try:
        again = Record(_read_back(script, record))
        again = again.plus(run(again, auto=True, seed=""))
    except CombatlogError:
        return False
    return gist(again) == gist(record) and len(again.every(Finding)) <= len(record.every(Finding))
