"""A stored fight as a script that records to the same rolls and the same end."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress

from attrs import evolve

from combatlog.dice.scoring import Result, score
from combatlog.engine.core.agenda import agendas
from combatlog.engine.turn.as_played import run
from combatlog.errors import CombatlogError
from combatlog.resolver import NoFiles
from combatlog.rules.ruleset import Ruleset
from combatlog.script.script import Source, read_script
from combatlog.script.sheets.definitions import CarriedOver
from combatlog.script.sheets.header import opening_for
from combatlog.script.write.writer import as_a_label, gist_of, write_script
from combatlog.story.players.viewer import secret_lines
from combatlog.story.report import character
from combatlog_events.base import Input
from combatlog_events.dice import Reading
from combatlog_events.ids import IN_SECRET, declaration_of, roll_key, series_of, turn_of
from combatlog_events.inputs import (
    CharacterJoined,
    Checked,
    Declared,
    DiceBound,
    DiceGiven,
    FightOpened,
    GearDefined,
    Go,
    Ruled,
)
from combatlog_events.keeping import Settled
from combatlog_events.outcomes import (
    ActionSkipped,
    ActionTaken,
    CheckSuperseded,
    Finding,
    Hit,
    Rolled,
)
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
    return _carries(one) == _carries(other) and gist_of(one) == gist_of(other)


def _carries(lines: list[Input]) -> bool:
    return any(isinstance(line, CharacterJoined) and line.sheet.origin for line in lines)


def _scripts(record: Record) -> list[str]:
    """With the skipped actions as comments; and with them declared, as they took ids and dice.

    A roll that a power only allows would take anybody's line, so the third names every roller.
    Dice that a revision left unused would stand as played in a new fight, so the last has none.
    """
    inputs = _as_labels(_inputs(record), record.let_go)
    remarks = {each.action: "superseded by a revision" for each in record.every(CheckSuperseded)}
    adjusted = {(each.turn, each.actor) for each in record.every(Ruled) if each.settles}
    remarks |= {
        each.id: "from before a settlement"
        for each in record.every(Checked)
        if (each.turn, each.who) in adjusted
    }
    scripts = [write_script(inputs, remarks | _skipped(record)), write_script(inputs, remarks)]
    if Ruleset.of(record.opening).rules.power:
        scripts.append(write_script(inputs, remarks, every_roller=True))
    else:
        scripts.append(write_script(_as_labels(inputs, _bare_powers(record)), remarks))
    unused = {each.action for each in record.every(Finding) if each.kind == "unused"}
    if record.revised and unused:
        used = [x for x in inputs if not (isinstance(x, DiceGiven) and x.id in unused)]
        scripts.append(write_script(used, remarks, every_roller=True))
    return list(dict.fromkeys(scripts))


def _bare_powers(record: Record) -> set[str]:
    """Under rules from before powers had any, a bare `uses` only said what somebody did."""
    rolled = {declaration_of(roll.id) for roll in record.rolls}
    defined = {each.name for each in record.every(GearDefined)}
    uses = (x for x in record.every(Declared) if x.verb == "uses" and x.word not in defined)
    return {x.id for x in uses if not (x.id in rolled or x.traits or x.options.blood)}


def _as_labels(inputs: list[Input], ids: Container[str]) -> list[Input]:
    return [as_a_label(x) if isinstance(x, Declared) and x.id in ids else x for x in inputs]


def _inputs(record: Record) -> list[Input]:
    """The choices, with dice lines written afresh from the rolls as they stand."""
    rolled = {roll_key(line.id): line for line in _dice_lines(record)}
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
            inputs.append(Ruleset.of(line).self_contained().stored_in(line))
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


def _dice_lines(record: Record) -> Iterator[DiceGiven]:
    """Shots take `damage` lines in order, so a hit that needed none must not take a later one's."""
    hits: Counter[str] = Counter()
    for event in record.outcomes:
        if isinstance(event, Hit) and not event.riposte:
            hits[event.action] += 1
        elif isinstance(event, Rolled):
            line = _line_for(record, event)
            if event.purpose == "damage":
                for nth in range(1, hits.pop(event.action, 0)):
                    yield evolve(line, id=f"{line.id}#{nth}", reading=Reading(result=0))
            yield line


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
    return DiceGiven(
        turn=roll.turn,
        id=roll.id,
        action=action,
        purpose=roll.purpose,
        roller=roll.actor,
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


def _read_back(script: str, record: Record) -> list[Input]:
    def alone(name: str) -> CarriedOver:
        raise CombatlogError("an exported script continues no other fight")

    opening = opening_for("", evolve(Ruleset.of(record.opening), house=()))
    return read_script(Source(script, "", NoFiles()), opening, alone)


def _comes_to_the_same(script: str, record: Record) -> bool:
    # Until format 3, secret lines were numbered with the rest, which no script does now.
    ids_can_stay = all(series_of(id).startswith(IN_SECRET) for id in secret_lines(record))

    def gist(fight: Record) -> object:
        everyone = fight.state.characters.values()
        return (
            [roll.id for roll in fight.rolls if ids_can_stay],
            [(x.actor, x.pool, x.difficulty, x.dice, x.successes) for x in fight.rolls],
            list(map(character, everyone)),
        )

    try:
        again = Record(_read_back(script, record))
        again = again.plus(run(again, auto=True, seed=""))
    except CombatlogError:
        return False
    return gist(again) == gist(record) and len(again.every(Finding)) <= len(record.every(Finding))
