"""The faces that a revision took from a roll or gave to it, and why it was those."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from attrs import frozen

from combatlog.story.players import View
from combatlog.story.rolls import sum_words
from combatlog.words import counted
from combatlog_events.dice import as_written
from combatlog_events.ids import roll_key
from combatlog_events.inputs import DiceBound, DiceCorrected, DiceGiven
from combatlog_events.outcomes import Rolled
from combatlog_projections.record import Record

Dice = tuple[int, ...]

_BY_LOT = "chosen by lot, as dice are often written down in order of size"
_THE_LAST = "the last that the program had rolled"
_AS_WRITTEN = "as first written down"
_NEW = "rolled by the program"


@frozen
class Faces:
    roll: Rolled  # as it now is
    was: int
    dropped: Dice
    added: Dice
    why: str

    def __str__(self) -> str:
        pool = f"{counted(self.roll.pool or 0, 'die', 'dice')}, not {self.was}"
        what = "Dropped" if self.dropped else "Added"
        faces = " ".join(map(as_written, self.dropped or self.added))
        terms = sum_words(self.roll.pool_terms)
        return f"{self.roll.id} now has {pool} ({terms}). {what} {faces}: {self.why}."

    def report(self) -> dict[str, Any]:
        faces = {"dropped": list(self.dropped), "added": list(self.added)}
        return {"roll": self.roll.id, **faces, "why": self.why}


def faces_changed(before: Record, after: Record, view: View) -> Iterator[Faces]:
    """Not of a roll whose dice somebody has given anew, nor of one whose dice are hidden."""
    written, rewritten = _written(before), _written(after)
    earlier, later = (_open_rolls(view(each)) for each in (before, after))
    for key, roll in later.items():
        then, now = (Counter(x.dice if x else ()) for x in (earlier.get(key), roll))
        if not then or written.get(key) != rewritten.get(key) or then.total() == now.total():
            continue
        dropped, added = tuple((then - now).elements()), tuple((now - then).elements())
        if now.total() < then.total():
            is_typed = key in written and any(x in written[key] for x in dropped)
            yield Faces(roll, then.total(), dropped, (), _BY_LOT if is_typed else _THE_LAST)
        else:
            is_typed = key in written and not roll.filled
            yield Faces(roll, then.total(), (), added, _AS_WRITTEN if is_typed else _NEW)


def _open_rolls(seen: Record) -> dict[str, Rolled]:
    """By the keys that are stored."""
    return {roll_key(seen.aliases.undone.over(x.id)): x for x in seen.rolls if x.dice}


def _written(record: Record) -> dict[str, Dice]:
    given = {each.id: each.reading for each in record.every(DiceGiven)}
    readings = {x.roll: given[x.given] for x in record.every(DiceBound) if x.given in given}
    readings |= {each.roll: each.reading for each in record.every(DiceCorrected)}
    return {key: reading.dice or () for key, reading in readings.items()}
