"""A roll's tape: its recorded faces, shuffled once, and then new ones."""

from collections.abc import Callable
from typing import NamedTuple

from attrs import frozen

from combatlog.dice.chance import Chance
from combatlog.dice.inference import infer
from combatlog.dice.scoring import Result, wants_reroll, without_spare_rerolls
from combatlog_events.dice import Asked, Reading, Source

# Gives the first so many new faces for a key; `True` asks for those kept for re-rolled tens.
NewFaces = Callable[[str, int, bool], tuple[int, ...]]


class Cast(NamedTuple):
    dice: tuple[int, ...]
    source: Source
    filled: int


@frozen
class Tape:
    reading: Reading
    asked: Asked | None = None  # None if no roll ever called for these dice

    def play(self, key: str, now: Asked, chance: Chance, new: NewFaces) -> Cast:
        """The dice for a pool that may differ from the one recorded."""
        dice, source = self.reading.dice, self.reading.source
        if dice is None:
            dice, source = infer(self._as_played(now), self._result, chance, key), "inferred"
        if len(dice) > now.pool:
            # People write dice sorted, so the first few as written would be loaded.
            dice = tuple(dice[place] for place in chance.pick(key, now.pool, len(dice)))
        dice = tuple(without_spare_rerolls(die, now.difficulty, now.scoring) for die in dice)
        return topped_up(dice, source, key, now, new)

    @property
    def _result(self) -> Result:
        return Result(self.reading.result or 0, self.reading.botch)

    def _as_played(self, now: Asked) -> Asked:
        then = self.asked or now
        difficulty = then.difficulty and (self.reading.difficulty or then.difficulty)
        return Asked(max(self.reading.pool or then.pool, 1), difficulty, then.scoring)


def topped_up(dice: tuple[int, ...], source: Source, key: str, now: Asked, new: NewFaces) -> Cast:
    """`dice` with new ones up to the pool, and every ten re-rolled that should be."""
    filled = now.pool - len(dice)
    if filled:
        dice += new(key, filled, False)
    if not wants_reroll(10, now.difficulty, now.scoring):
        return Cast(dice, source, filled)
    rerolls, finished = 0, []
    for die in dice:
        while wants_reroll(die, now.difficulty, now.scoring):
            rerolls += 1
            die += new(key, rerolls, True)[-1]
        finished.append(die)
    return Cast(tuple(finished), source, filled + rerolls)
