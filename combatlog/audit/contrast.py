"""What a revision changed: rolls, the faces that they lost or gained, and how people end."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from attrs import frozen

from combatlog.chronicle.editing.renumbering import Renumbering
from combatlog.chronicle.editing.revisions import wording
from combatlog.story.players import View, whole_view
from combatlog.story.rolls import outcome_words, roll_words, sum_words
from combatlog.story.summary import changes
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
        return f"{self.roll.id} {self.change}"

    @property
    def change(self) -> str:
        pool = f"{counted(self.roll.pool or 0, 'die', 'dice')}, not {self.was}"
        what = "Dropped" if self.dropped else "Added"
        faces = " ".join(map(as_written, self.dropped or self.added))
        terms = sum_words(self.roll.pool_terms)
        return f"now has {pool} ({terms}). {what} {faces}: {self.why}."

    def report(self) -> dict[str, Any]:
        faces = {"dropped": list(self.dropped), "added": list(self.added)}
        return {"roll": self.roll.id, **faces, "why": self.why}


class _Kept(NamedTuple):
    key: str  # as it is stored
    seen: Rolled


class Contrast:
    """Two revisions of a fight, as they are `then` and `now` in a view."""

    def __init__(self, before: Record, after: Record, view: View = whole_view) -> None:
        self._before, self._after = before, after
        self.then, self.now = view(before), view(after)

    def in_words(self, *, with_ids: bool = True) -> list[str]:
        def named(roll: Rolled, record: Record) -> str:
            return roll.id if with_ids else roll_words(roll.id, record)

        lines = []
        for then, now in self._pairs:
            was, is_now = (outcome_words(x.seen) if x else "not rolled" for x in (then, now))
            if was != is_now and (roll := now or then):
                name = named(roll.seen, self.now if now else self.then)
                lines.append(f"{name}: {was} → {is_now}")
        for each in self.faces():
            lines.append(f"{named(each.roll, self.now)}{'' if with_ids else ','} {each.change}")
        return lines + [f"{name}: {was} → {is_now}" for name, (was, is_now) in self.ends().items()]

    def ends(self) -> dict[str, tuple[str, str]]:
        return changes(self.then.state, self.now.state)

    def faces(self) -> Iterator[Faces]:
        """Not of a roll whose dice somebody has given anew, nor of one whose dice are hidden."""
        written, rewritten = _written(self._before), _written(self._after)
        for was, roll in self._pairs:
            if not (was and roll and was.seen.dice and roll.seen.dice):
                continue
            typed = written.get(was.key, ())
            then, now = Counter(was.seen.dice), Counter(roll.seen.dice)
            if typed != rewritten.get(roll.key, ()) or then.total() == now.total():
                continue
            if now.total() < then.total():
                why = _BY_LOT if now.total() < len(typed) else _THE_LAST
                yield Faces(roll.seen, then.total(), tuple((then - now).elements()), (), why)
            else:
                why = _AS_WRITTEN if typed and not roll.seen.filled else _NEW
                yield Faces(roll.seen, then.total(), (), tuple((now - then).elements()), why)

    @cached_property
    def _pairs(self) -> list[tuple[_Kept | None, _Kept | None]]:
        """Each roll in both revisions, or in one. An amendment may have given it another id."""
        moved = Renumbering(wording(self._before.inputs), wording(self._after.inputs))
        later = {each.key: each for each in _rolls(self.now)}
        pairs = [(each, later.pop(moved.id(each.key) or "", None)) for each in _rolls(self.then)]
        return [*pairs, *((None, each) for each in later.values())]


def _rolls(seen: Record) -> Iterator[_Kept]:
    return (_Kept(roll_key(seen.aliases.undone.over(roll.id)), roll) for roll in seen.rolls)


def _written(record: Record) -> dict[str, Dice]:
    given = {each.id: each.reading for each in record.every(DiceGiven)}
    readings = {x.roll: given[x.given] for x in record.every(DiceBound) if x.given in given}
    readings |= {each.roll: each.reading for each in record.every(DiceCorrected)}
    return {key: reading.dice or () for key, reading in readings.items()}
