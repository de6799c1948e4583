"""Attacks of which only the wound was written down: `took: 2`."""

from copy import copy

from attrs import Factory, define

from combatlog.dice.call import Call, usual_roller
from combatlog.dice.scoring import Result
from combatlog.engine.blow.blows import shot_for
from combatlog.engine.blow.damage import harm_done
from combatlog.engine.character.wounds import wound
from combatlog.engine.core.declarations import ATTACKS, Achieved, Action, is_spray, target_of
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.referee import Referee, Resolve
from combatlog.words import counted
from combatlog_events.dice import DEFENCES, Purpose
from combatlog_events.gear import Harm
from combatlog_events.inputs import DiceGiven
from combatlog_events.outcomes import Finding


@define
class _Gaps:
    """The wounds of the action in hand that are yet to be dealt, and the rolls that it lacks."""

    took: list[DiceGiven]
    victims: frozenset[str]
    unmade: set[str] = Factory(set)
    by_the_dice: set[str] = Factory(set)  # other targets, whose hit is written and wound is not


class WoundsAsWritten(Referee):
    """A `took` line stands in for whatever rolls were not written down."""

    _gaps: _Gaps | None = None

    def resolve(self, fight: Fight, action: Action, as_declared: Resolve) -> Achieved:
        agenda = fight.turn.agenda
        if action.id not in agenda.dice or not (took := agenda.given(action, "took")):
            return as_declared(fight, action)
        for_this_one = copy(self)
        for_this_one._gaps = gaps = _Gaps(took, frozenset(_victim(fight, each) for each in took))
        fight = fight.refereed_by(for_this_one)
        achieved = as_declared(fight, action)
        if achieved.taken:
            _deal_the_rest(fight, action, gaps)
        return achieved

    def was_rolled(self, purpose: Purpose | None = None) -> bool:
        if self._gaps is None:
            return True
        return purpose not in self._gaps.unmade if purpose else not self._gaps.unmade

    def in_place_of(self, fight: Fight, call: Call) -> Result | None:
        unmade = super().in_place_of(fight, call) if self._let_go else None
        if unmade or self._gaps is None:
            return unmade
        gaps, target, is_written = self._gaps, _shot_at(fight, call), self.was_written(call)
        if target and target not in gaps.victims and call.purpose == "hit" and is_written:
            gaps.by_the_dice.add(target)
        if is_written or (target in gaps.by_the_dice and call.purpose in ("damage", "soak")):
            return None
        gaps.unmade.add(call.purpose)
        return Result(0 if call.purpose in (*DEFENCES, "soak", "location") else 1)

    def wound(
        self, fight: Fight, victim: str, levels: int, *, rolled: bool
    ) -> tuple[int, Harm | None]:
        gaps = self._gaps
        if gaps is None or victim in gaps.by_the_dice:
            return levels, None
        unknown = bool(gaps.unmade & {"damage", "soak"} if rolled else gaps.unmade)
        took = next((each for each in gaps.took if _victim(fight, each) == victim), None)
        if took is None:
            return 0 if unknown else levels, None
        gaps.took.remove(took)
        if unknown or _stands(fight, took, levels):
            levels = took.reading.result or 0
        fight.referee.acts_on(took)
        return levels, took.harm


def _deal_the_rest(fight: Fight, action: Action, gaps: _Gaps) -> None:
    """Wounds written down for blows that, by the rolls given, never landed."""
    numbers = range(1, len(action.targets) + 1) if action.verb in ATTACKS else ()
    shots = [shot_for(fight, action, number) for number in numbers]
    harm_to = {shot.target.name: harm_done(fight.book, shot.attack) for shot in shots}
    for took in gaps.took:
        victim = _victim(fight, took)
        fight.referee.acts_on(took)
        if "hit" in gaps.unmade or _stands(fight, took, 0):
            harm = took.harm or harm_to.get(victim, "lethal")
            wound(fight, fight.who(victim), took.reading.result or 0, harm, action.actor)


def _shot_at(fight: Fight, call: Call) -> str | None:
    line = fight.line
    if isinstance(line, Action) and line.verb == "shoots" and not is_spray(line):
        return target_of(line, call.shot)
    return None


def _victim(fight: Fight, took: DiceGiven) -> str:
    return took.roller or usual_roller(fight.line, "took")


def _stands(fight: Fight, took: DiceGiven, by_the_dice: int) -> bool:
    levels, victim = took.reading.result or 0, _victim(fight, took)
    if levels == by_the_dice:
        return True
    if not fight.referee.lets_stand(took.id, "count"):
        return False
    message = f"{victim} took {counted(levels, 'level')}; the rolls given make it {by_the_dice}"
    fight.emit(Finding(took.id, "count", victim, message, played=levels, book=by_the_dice))
    return True
