"""The one way in which a fight's past changes: a new revision, worked out from the same dice."""

from collections.abc import Collection, Sequence

from attrs import evolve, frozen

from combatlog.chronicle.editing.renumbering import Renumbering
from combatlog.chronicle.store.storage import woven
from combatlog.engine.turn.as_played import run
from combatlog.script.write.writer import Writer, in_essence
from combatlog_events.base import Binding, Event, Input
from combatlog_events.dice import Reading
from combatlog_events.ids import declaration_of, is_withdrawn, roll_key, turn_of, withdrawn
from combatlog_events.inputs import DiceBound, DiceGiven, LetGo, Line
from combatlog_events.keeping import Revised, Settled
from combatlog_events.outcomes import Finding, Rolled
from combatlog_projections.record import Record


@frozen
class Revision:
    record: Record
    events: list[Event]  # to append
    new_bindings: list[Binding]


def revise(
    before: Record,
    inputs: Sequence[Input],
    why: Revised,
    *,
    auto: bool,
    corrections: Sequence[Binding] = (),
    dropped: Collection[str] = (),
    seed: str | None = None,
    close: bool = True,
) -> Revision:
    """`why.turns` are the turns that were played before: there, new mismatches are adapted.

    `dropped` names the lines, or the "LINE KIND" deviations, that now go by the book.
    Unless it is to `close`, the turns after those are left open.
    A roll that is written as a result alone keeps it, whatever its pool is now.
    """
    old, new = wording(before.inputs), wording(inputs)
    now = Renumbering(old, new)
    old = {moved: text for id, text in old.items() if (moved := now.id(id))}
    changed = {id for id in old | new if old.get(id) != new.get(id)}
    # Dice written for an action that was skipped say that the table played it after all.
    played = (x for x in inputs if isinstance(x, DiceGiven) and x.id not in old)
    found = {f"{given.action} forbidden" for given in played} | set(
        filter(None, map(now.id, _deviations(before)))
    )
    kept = {x for x in found if x not in dropped and x.split()[0] not in dropped}
    by_the_book = {each.split()[0] for each in dropped}
    results = _typed_results(before, inputs, now).items()
    final = {id: reading for id, reading in results if id not in by_the_book}
    kept |= {f"{id} {kind}" for id, reading in final.items() for kind in _stated_in(reading)}
    stands = tuple(sorted(x for x in changed | kept if turn_of(x) <= why.turns))
    why = evolve(why, stands=stands, moved=_moved(before, inputs, now))

    rewritten = set(map(declaration_of, changed))

    def still_holds(binding: Binding) -> bool:
        if isinstance(binding, LetGo):
            return declaration_of(binding.roll) not in rewritten
        if not isinstance(binding, DiceBound):
            return True
        guessed = binding.asked is None and turn_of(binding.roll) > why.turns
        return binding.given in new and binding.given not in changed and not guessed

    held = [*filter(still_holds, filter(None, map(now.binding, before.bindings))), *corrections]
    bindings = list({(type(each), each.roll): each for each in held}.values())
    # With no memory of what was once asked for, a result is not adapted.
    retyped = {
        at: x for at, x in enumerate(bindings) if isinstance(x, DiceBound) and x.given in final
    }
    loose = [
        evolve(retyped[at], asked=None) if at in retyped else x for at, x in enumerate(bindings)
    ]
    record = Record(list(inputs), loose, [], why.after(before.history))
    outcomes = []
    if close or why.turns >= 0:
        outcomes = run(record if close else record.through(why.turns), auto=auto, seed=seed)
    asked = {roll_key(each.id): each.book for each in outcomes if isinstance(each, Rolled)}
    for place, bound in retyped.items():
        bindings[place] = evolve(bound, asked=asked.get(bound.roll, bound.asked))
    return Revision(
        evolve(record, bindings=bindings).plus(outcomes),
        [why, *bindings, *woven(inputs, outcomes)],
        [each for each in outcomes if isinstance(each, Binding)],
    )


def reason_for(before: Record, by: str, reason: str, roll: str | None = None) -> Revised:
    return Revised(before.revision + 1, by, reason, before.closed, roll=roll)


def _typed_results(before: Record, inputs: Sequence[Input], now: Renumbering) -> dict[str, Reading]:
    """The dice lines that give only a result; but not those that a settlement has adapted."""
    reworked = any(each.ruling in ("dice", "by-the-book") for each in before.every(Settled))
    inferred = {
        roll_key(roll.id) for roll in before.rolls if reworked and roll.source == "inferred"
    }
    adapted = {now.id(each.given) for each in before.every(DiceBound) if each.roll in inferred}
    return {
        line.id: line.reading
        for line in inputs
        if isinstance(line, DiceGiven) and line.reading.dice is None and line.id not in adapted
        if line.purpose != "took" and not line.spends
    }


def _stated_in(reading: Reading) -> list[str]:
    return ["count", *["pool"] * bool(reading.pool), *["difficulty"] * bool(reading.difficulty)]


def _moved(before: Record, inputs: Sequence[Input], now: Renumbering) -> dict[str, str]:
    """A dispute follows its roll. It is never left with another, nor a secret one in the open."""
    rolls = {each.roll for each in before.history if each.roll and not is_withdrawn(each.roll)}
    lines, moved = Record(list(inputs)).lines, {}
    for roll in sorted(rolls):
        id, was = now.id(roll), before.lines.get(declaration_of(roll))
        if id is None or (was and _replaces_a_secret(lines.get(declaration_of(id)), was)):
            moved[roll] = withdrawn(roll, before.revision)
        elif id != roll:
            moved[roll] = id
    return moved


def _replaces_a_secret(line: Line | None, was: Line) -> bool:
    if not was.options.secret or (line and line.options.secret):
        return False
    return line is None or evolve(line, id=was.id, options=was.options) != was


def _deviations(record: Record) -> set[str]:
    """Those of earlier revisions too: an action that one skipped, another may bring back."""
    earlier = record.revised.stands if record.revised else ()
    found = {f"{each.action} {each.kind}" for each in record.every(Finding)}
    return found | {each for each in earlier if " " in each}


def wording(inputs: Sequence[Input]) -> dict[str, str]:
    """Each line that has an id, as a script would have it. Dice include their declaration."""
    return Writer(in_essence(inputs), {}).by_id()
