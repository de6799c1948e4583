"""Choosing a character's turn by what each lawful option can be expected to bring.

Everything is weighed in one coin: the levels of damage that a side is spared over the next few
turns. A level dealt brings an enemy nearer to dealing none, and a level avoided keeps one's own
blows coming.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from attrs import evolve

from combatlog.engine.character.conditions import hindered
from combatlog.engine.core.declarations import UP_FRONT, Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.turn.questions import supposing
from combatlog.tactics.field import FAVOURITE, HABIT, Choice, Fighter, Survey
from combatlog.tactics.figures import Figure
from combatlog.tactics.gambits import Gambit, Gambits
from combatlog.tactics.ground import gap, toward
from combatlog.tactics.habits import Habits
from combatlog.tactics.options import by, chore_before
from combatlog.tactics.purse import Purse
from combatlog.tactics.sparring import Cost, Routine, Sparring
from combatlog.tactics.strikes import Strike
from combatlog_events.inputs import Verb
from combatlog_events.sheet import LEVELS
from combatlog_projections.state import Combatant

_WILLPOWER = Cost((("willpower", 1),))


class Orders(NamedTuple):
    actions: Sequence[Action] = ()
    target: str | None = None
    flees: bool = False


class _Plan(NamedTuple):
    value: float = 0
    actions: Sequence[Action] = ()
    cost: Cost = Cost()


class Tactician:
    def __init__(self, fight: Fight, habits: Mapping[str, Habits]) -> None:
        """It thinks under the rules of `fight`, and remembers, so one should serve many runs."""
        self._sparring = Sparring(fight, habits)
        self._survey, self._gambits = Survey(self._sparring), Gambits(self._sparring)
        self._willing = cache(lambda x: evolve(x, options=evolve(x.options, willpower=True)))

    def orders(self, fight: Fight, standing: Sequence[Combatant]) -> dict[str, Orders]:
        """For everyone `standing`, who are of two sides or more, in the turn just opened."""
        field, strength = self._survey(fight, standing), dict[str, float]()
        for each in field:
            strength[each.who.side] = strength.get(each.who.side, 0) + each.pace * each.left
        whole, orders = sum(strength.values()), {}
        for me in field:
            ours = strength[me.who.side]
            lead = min(max(ours / (whole - ours), 0.5), 3)  # those well ahead save their points
            alone = ours <= me.pace * me.left
            orders[me.who.name] = self._turn(fight, me, Purse(fight, me.who, lead * me.pace), alone)
        return orders

    def _turn(self, fight: Fight, me: Fighter, purse: Purse, alone: bool) -> Orders:
        who, target = me.who, me.target
        assert target
        if who.conditions and hindered(fight, who, "no-actions"):
            return Orders()
        if _flees(fight, who):
            return Orders(flees=True)
        figure, also = me.looks.own, list[Action]()
        if self._should_ignore_wounds(me, target, purse):
            purse.pay(_WILLPOWER)
            figure, also = me.looks.unhurt, [by(who, "ignores")]
        gambits = self._gambits.against(me.looks.unaided, target.looks.seen)
        plans = [self._weighed(each, me, purse) for each in gambits if each.action.takes_time]
        if me.choice:
            plans += self._attacking(fight, me, figure, me.choice, purse, alone)
        plan = max(plans, default=_Plan(), key=lambda each: each.value)
        purse.pay(plan.cost)
        free = [each for each in gambits if not each.action.takes_time]
        if me.choice and any(each.targets for each in plan.actions):
            free += self._gambits.boosts(me.looks.unhurt, target.looks.seen, me.choice.strike)
        if who.health.bashing + who.health.lethal:
            free += self._gambits.mending(me.looks.unaided)
        also += self._on_the_side(me, free, purse)
        actions = self._with_willpower(me, plan.actions, purse)
        first = [each for each in also if each.verb not in UP_FRONT]
        last = [each for each in also if each.verb in UP_FRONT]
        return Orders([*first, *actions, *last], target.who.name)

    def _should_ignore_wounds(self, me: Fighter, target: Fighter, purse: Purse) -> bool:
        if not me.choice or me.chore or me.looks.own is me.looks.unhurt:
            return False
        whole = me.choice.strike
        hurt = self._sparring.strike(me.looks.unaided, target.looks.seen, whole)
        lost = min(whole.levels, target.left) - min(hurt.levels if hurt else 0, target.left)
        return lost * target.per_level > purse.price(_WILLPOWER)

    def _attacking(
        self, fight: Fight, me: Fighter, figure: Figure, choice: Choice, purse: Purse, alone: bool
    ) -> Iterator[_Plan]:
        who, target, strike = me.who, me.target, choice.strike
        assert target
        later = min(strike.levels, target.left) * target.per_level / 2
        if me.chore:
            yield _Plan(later, [by(who, me.chore, gear=strike.action.gear)])
            return
        steps: list[Action] = []
        if strike.action.verb == "attacks" and gap(fight, who, target.who):
            steps = [by(who, "moves")]
            if not _can_walk_up(fight, steps[0], strike.action, target.who):
                yield _Plan(later, [by(who, "moves" if "prone" in who.conditions else "runs")])
                return
        worst = max(me.threats, key=lambda each: each.levels).strike if me.threats else None
        threat = _kind_of(worst.action) if worst else None
        # What is left over when one enemy falls can go to the next.
        spill = strike.levels if len(me.enemies) > 1 else 0
        for routine in self._sparring.routines(figure, target.looks.seen, strike, threat):
            actions, levels, rounds, _, _, cost = routine
            if alone and not levels:
                continue  # nobody wins by dodging
            if rounds > strike.rounds and chore_before(fight, strike.action, rounds):
                continue
            wanted = target.left + spill * (len(actions) - 1)
            dealt = min(levels + choice.promise, wanted) if levels else 0
            value = dealt * target.per_level + _spared(routine, me, worst) * me.own_level
            value *= choice.liking**0.5  # or any power would outbid a favourite weapon
            yield _Plan(value - purse.price(cost), [*steps, *actions], cost)

    def _weighed(self, gambit: Gambit, me: Fighter, purse: Purse) -> _Plan:
        target, gain, name = me.target, gambit.gain, gambit.action.word
        assert target
        if gambit.action.targets and not gambit.marks.isdisjoint(target.who.conditions):
            return _Plan()
        value = (
            min(gain.dealt + gain.sharper, target.left + me.pace) * target.per_level
            + gain.hobbled * target.pace
            + (gain.shielded * min(me.doomed, me.left) + gain.healed) * me.own_level
        )
        value *= HABIT if name in self._sparring.habits(me.who).powers else 1
        value *= FAVOURITE if name in me.who.sheet.tactics.favours else 1
        return _Plan(value - purse.price(gambit.cost), [gambit.action], gambit.cost)

    def _on_the_side(self, me: Fighter, free: list[Gambit], purse: Purse) -> Iterator[Action]:
        """What takes no action, the best first, for as long as it is worth its price."""
        while free:
            values = [self._weighed(each, me, purse).value for each in free]
            if max(values) <= 0:
                return
            best = free[values.index(max(values))]
            purse.pay(best.cost)
            free = [each for each in free if each.action.verb != best.action.verb]
            yield best.action

    def _with_willpower(
        self, me: Fighter, actions: Sequence[Action], purse: Purse
    ) -> Sequence[Action]:
        if not (me.choice and me.target):
            return actions
        strike = me.choice.strike
        for place, action in enumerate(actions):
            if action is strike.action:
                if strike.surer * me.target.per_level > purse.price(_WILLPOWER):
                    return [*actions[:place], self._willing(action), *actions[place + 1 :]]
                break
        return actions


def _flees(fight: Fight, who: Combatant) -> bool:
    level = who.sheet.tactics.flees_when
    if not level or not who.health.damage or LEVELS.index(who.health.level) < LEVELS.index(level):
        return False
    return "held" not in who.conditions and not hindered(fight, who, "fearless")


def _can_walk_up(fight: Fight, move: Action, attack: Action, target: Combatant) -> bool:
    step = toward(supposing(fight, [attack]), move, target)
    return bool(step and not gap(fight, evolve(fight.who(move.actor), position=step.to), target))


def _kind_of(attack: Action) -> tuple[Verb, str]:
    """One blow is met much like another."""
    return attack.verb, "punch" if attack.verb == "attacks" else attack.weapon


def _spared(routine: Routine, me: Fighter, worst: Strike | None) -> float:
    if not (routine.defence and worst):
        return 0
    met = [each for each in me.threats if each.strike.action.verb == worst.action.verb]
    spared = sum(
        levels * (1 - strike.levels_with(strike.hit, routine.defence) / strike.levels)
        for levels, strike in met[: routine.covers]
    )
    # It is little use to dodge what she would not have lived through anyway.
    return spared * min(me.left / me.doomed, 1)
