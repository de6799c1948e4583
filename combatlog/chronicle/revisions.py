"""The one way in which a fight's past changes: a new revision, worked out from the same dice."""

from collections.abc import Collection, Sequence

from attrs import evolve, frozen

from combatlog.chronicle.renumbering import Renumbering
from combatlog.chronicle.storage import woven
from combatlog.engine.turn.as_played import run
from combatlog.script.writer import Writer
from combatlog_events.base import Binding, Event, Input
from combatlog_events.ids import turn_of
from combatlog_events.inputs import DiceBound, DiceGiven
from combatlog_events.keeping import Revised
from combatlog_events.outcomes import Finding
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
    why = evolve(why, stands=tuple(sorted(x for x in changed | kept if turn_of(x) <= why.turns)))

    def still_holds(binding: Binding) -> bool:
        if not isinstance(binding, DiceBound):
            return True
        guessed = binding.asked is None and turn_of(binding.roll) > why.turns
        return binding.given in new and binding.given not in changed and not guessed

    bindings = [*filter(still_holds, filter(None, map(now.binding, before.bindings))), *corrections]
    record = Record(list(inputs), bindings, [], [*before.history, why])
    outcomes = []
    if close or why.turns >= 0:
        outcomes = run(record if close else record.through(why.turns), auto=auto, seed=seed)
    events = [why, *bindings, *woven(inputs, outcomes)]
    return Revision(record.plus(outcomes), events, [x for x in outcomes if isinstance(x, Binding)])


def reason_for(before: Record, by: str, reason: str, roll: str | None = None) -> Revised:
    return Revised(before.revision + 1, by, reason, before.closed, roll=roll)


def _deviations(record: Record) -> set[str]:
    """Those of earlier revisions too: an action that one skipped, another may bring back."""
    earlier = record.revised.stands if record.revised else ()
    found = {f"{each.action} {each.kind}" for each in record.every(Finding)}
    return found | {each for each in earlier if " " in each}


def wording(inputs: Sequence[Input]) -> dict[str, str]:
    """Each line that has an id, as a script would have it. Dice include their declaration."""
    return Writer(inputs, {}).by_id()
