"""Dice for a replay: each roll reads its own tape, and everything goes by the book."""

from collections.abc import Mapping

from combatlog.dice.call import Call, Dice, Emit, roll_id
from combatlog.dice.chance import Chance
from combatlog.dice.scoring import Result
from combatlog.dice.tape import Tape, topped_up
from combatlog_events.dice import Asked, Reading
from combatlog_events.ids import roll_key
from combatlog_events.inputs import DiceBound, DiceDrawn, DiceGiven
from combatlog_projections.record import Record


def tapes_of(record: Record) -> dict[str, Tape]:
    """Every die on record: those that counted, and those that no roll called for."""
    given = {line.id: line.reading for line in record.every(DiceGiven)}
    tapes = {
        each.roll: Tape(Reading(dice=each.faces, source="rolled"))
        for each in record.every(DiceDrawn)
    }
    for bound in record.every(DiceBound):
        tapes[bound.roll] = Tape(given[bound.given], bound.asked)
    for roll in record.rolls:
        reading = Reading(
            dice=roll.dice, result=roll.successes, botch=roll.botch, source=roll.source
        )
        asked = Asked(roll.pool or 0, roll.difficulty, roll.scoring)
        tapes[roll_key(roll.id)] = Tape(reading, asked)
    return tapes


class ReplayedDice(Dice):
    def __init__(self, tapes: Mapping[str, Tape], seed: str) -> None:
        self.rolls = 0
        self.drew = False  # whether the seed has had any say
        self._tapes = tapes
        self._chance = Chance(seed)

    def roll(self, call: Call, id: str, cause: str, emit: Emit | None) -> Result:
        key, price = roll_key(id), call.price
        asked = price.asked
        self.rolls += 1
        if self._tapes and (tape := self._tape(call, key)):
            cast = tape.play(key, asked, self._chance, self._new_faces)
            self.drew = self.drew or len(tape.reading.dice or ()) != asked.pool
        elif emit or price.rerolls:
            cast = topped_up((), "rolled", key, asked, self._new_faces)
        else:
            return price.score(self._new_faces(key, asked.pool, False))
        result = price.score(cast.dice)
        if emit:
            emit(call.rolled(cause, id, asked, cast, result))
        return result

    def written(self, call: Call) -> bool:
        return bool(self._tapes) and self._tape(call, roll_key(call.id)) is not None

    def _tape(self, call: Call, key: str) -> Tape | None:
        if key not in self._tapes and call.under:
            key = roll_key(roll_id(call.under, call.purpose, call.roller))
        return self._tapes.get(key)

    def _new_faces(self, key: str, count: int, rerolls: bool) -> tuple[int, ...]:
        self.drew = True
        # Not the stream that rolled the fight itself, or new faces would repeat the recorded ones.
        return self._chance.faces(f"{key} anew, again" if rerolls else f"{key} anew", count)
