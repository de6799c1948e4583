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
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.unfolding import laid_by
from combatlog.engine.supernatural.powers import by_its_row
from combatlog.engine.turn.questions import supposing
from combatlog.tactics.field import FAVOURITE, HABIT, Choice, Fighter, Survey
from combatlog.tactics.figures import Figure
from combatlog.tactics.gambits import Gambit, Gambits
from combatlog.tactics.ground import gap, toward
from combatlog.tactics.habits import Habits
from combatlog.tactics.options import by, chore_before, is_among, is_swayed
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
        self._liking = cache(self._liking_for)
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
        if hindered(fight, who, "no-actions") or is_swayed(who):
            return Orders()
        if _flees(fight, who):
            return Orders(flees=True)
        gambits = self._gambits.on_herself(me.looks.unaided, target.looks.seen)
        first = list(self._changes(fight, me, gambits, purse))
        figure, last = me.looks.own, list[Action]()
        if self._should_ignore_wounds(me, target, purse):
            purse.pay(_WILLPOWER)
            figure, last = me.looks.unhurt, [by(who, "ignores")]
        plans = [self._weighed(fight, x, me, target, purse) for x in gambits if x.takes_time]
        for enemy in me.enemies:
            for gambit in self._gambits.on_an_enemy(me.looks.unaided, enemy.looks.seen):
                plans.append(self._weighed(fight, gambit, me, enemy, purse))
        plans = [plan for plan in plans if plan.value > 0]
        if me.choice:
            plans += self._attacking(fight, me, figure, me.choice, purse, alone)
        plan = max(plans, default=_Plan(), key=lambda each: each.value)
        purse.pay(plan.cost)
        free: list[Gambit] = []
        if me.choice and any(each.aimed_at for each in plan.actions):
            free += self._gambits.boosts(me.looks.unhurt, target.looks.seen, me.choice.strike)
        if who.health.bashing + who.health.lethal:
            free += self._gambits.mending(me.looks.unaided)
        last += (each.action for each in self._worth_having(fight, me, free, purse))
        actions = self._with_willpower(me, plan.actions, purse)
        return Orders([*first, *actions, *last], target.who.name)

    def _changes(
        self, fight: Fight, me: Fighter, gambits: Sequence[Gambit], purse: Purse
    ) -> Iterator[Action]:
        """What she can become in an instant, and will then fight as."""
        free = [each for each in gambits if not each.takes_time]
        for gambit in self._worth_having(fight, me, free, purse):
            yield gambit.action
            if gambit.becomes and me.target:
                me.looks = gambit.becomes
                choices = self._survey.choices(me.looks.seen, me.target.looks.seen)
                me.choice = choices[0] if choices and not me.chore else me.choice

    def _worth_having(
        self, fight: Fight, me: Fighter, free: list[Gambit], purse: Purse
    ) -> Iterator[Gambit]:
        """Of what takes no action, the best first, for as long as it is worth its price."""
        while free and me.target:
            values = [self._weighed(fight, each, me, me.target, purse).value for each in free]
            if max(values) <= 0:
                return
            best = free[values.index(max(values))]
            purse.pay(best.cost)
            free = [each for each in free if each.action.verb != best.action.verb]
            yield best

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

    def _weighed(
        self, fight: Fight, gambit: Gambit, me: Fighter, target: Fighter, purse: Purse
    ) -> _Plan:
        action, gain = gambit.action, gambit.gain
        value = (
            min(gain.dealt, target.left + me.pace) * target.per_level
            + gain.hobbled * target.pace
            + (gain.shielded * min(me.doomed, me.left) + gain.healed) * me.own_level
        )
        if action.verb == "uses":
            if _is_in_force(fight, action):
                return _Plan()
            value *= self._liking(me.looks.usual, action.word or "")
        return _Plan(value - purse.price(gambit.cost), [action], gambit.cost)

    def _liking_for(self, me: Figure, power: str) -> float:
        use = by_its_row(self._sparring.ring(me), by(me.who, "uses", word=power))
        if is_among(use, me.who.sheet.tactics.favours):
            return FAVOURITE
        return HABIT if is_among(use, self._sparring.habits(me.who).powers) else 1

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


def _is_in_force(fight: Fight, use: Action) -> bool:
    """Whether an earlier use will still hold after this turn."""
    who = fight.who(use.actor)
    return any(
        bearer.standing
        and (bearer.name in use.targets if use.targets else bearer.side == who.side)
        and (effect.until is None or effect.until > fight.turn.number)
        for bearer, effect in laid_by(fight, who, use.word or "")
    )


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
