"""Choosing a character's turn by what each lawful option can be expected to bring.

Everything is weighed in one coin: the levels of damage that a side is spared over the next few
turns. A level dealt brings an enemy nearer to dealing none, and a level avoided keeps one's own
blows coming.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from attrs import evolve

from combatlog.engine.character.conditions import hindered
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.unfolding import laid_by
from combatlog.tactics.field import Choice, Fighter, Survey
from combatlog.tactics.gambits import Gambit, Gambits
from combatlog.tactics.ground import can_walk_up, gap
from combatlog.tactics.habits import Habits
from combatlog.tactics.options import by, chore_before, is_swayed
from combatlog.tactics.purse import Purse
from combatlog.tactics.sparring import Cost, Routine, Sparring
from combatlog.tactics.strikes import Strike
from combatlog_events.inputs import Verb
from combatlog_events.sheet import LEVELS
from combatlog_projections.state import Combatant

_WILLPOWER = Cost((("willpower", 1),))

# What it is worth before its price, its actions, and its cost.
Plan = tuple[float, Sequence[Action], Cost]


class Orders(NamedTuple):
    actions: Sequence[Action] = ()
    target: str | None = None
    flees: bool = False


class Tactician:
    def __init__(self, fight: Fight, habits: Mapping[str, Habits]) -> None:
        """It thinks under the rules of `fight`, and remembers, so one should serve many runs."""
        self._sparring = Sparring(fight, habits)
        self._survey, self._gambits = Survey(self._sparring), Gambits(self._sparring)
        self._with_willpower = cache(_with_willpower)
        self._ignoring_wounds = cache(lambda figure: by(figure.who, "ignores"))

    def orders(self, fight: Fight, standing: Sequence[Combatant]) -> dict[str, Orders]:
        """For everyone `standing`, who are of two sides or more, in the turn just opened."""
        return {me.who.name: self._turn(fight, me) for me in self._survey(fight, standing)}

    def _turn(self, fight: Fight, me: Fighter) -> Orders:
        who, target, purse = me.who, me.target, Purse(fight, me.who, me.lead * me.pace)
        if hindered(fight, who, "no-actions") or is_swayed(who):
            return Orders()
        if _flees(fight, who):
            return Orders(flees=True)
        first = self._change(fight, me, purse)
        last = self._ignore_wounds(me, purse)
        main = _best(fight, self._plans(fight, me), purse)
        boosts: list[Gambit] = []
        if me.choice and any(each.aimed_at for each in main):
            boosts = self._gambits.boosts(me.looks.unhurt, target.looks.seen, me.choice.strike)
            main = self._press(me, main, me.choice.strike, purse)
        mending = self._gambits.mending(me.looks.unaided) if _can_mend(who) else []
        on_the_side = [_plan(gambit, me, target) for gambit in (*boosts, *mending)]
        for plan in sorted(on_the_side, key=itemgetter(0), reverse=True):
            last += _best(fight, [plan], purse)
        return Orders([*first, *main, *last], target.who.name)

    def _change(self, fight: Fight, me: Fighter, purse: Purse) -> Sequence[Action]:
        """What she can become in an instant, and will then fight as."""
        facing = me.target.looks.seen
        free = [x for x in self._gambits.on_herself(me.looks.unaided, facing) if not x.takes_time]
        chosen = _best(fight, [_plan(x, me, me.target) for x in free], purse) if free else ()
        for gambit in free:
            if not (gambit.becomes and chosen and gambit.action is chosen[0]):
                continue
            if gambit.becomes.seen is me.looks.seen:  # it is only for this turn's blows
                me.looks = gambit.becomes._replace(unaided=me.looks.unaided)
            else:
                me.looks = gambit.becomes
                choices = self._survey.choices(me.looks.seen, facing)
                me.choice = choices[0] if choices and not me.chore else me.choice
        return chosen

    def _ignore_wounds(self, me: Fighter, purse: Purse) -> list[Action]:
        looks, target = me.looks, me.target
        if not me.choice or me.chore or looks.own is looks.unhurt:
            return []
        whole = me.choice.strike
        hurt = self._sparring.strike(looks.unaided, target.looks.seen, whole)
        lost = min(whole.levels, target.left) - min(hurt.levels if hurt else 0, target.left)
        if lost * target.per_level <= purse.price(_WILLPOWER) or not purse.pays(_WILLPOWER):
            return []
        me.looks = self._sparring.looks(looks.unhurt.who)
        return [self._ignoring_wounds(looks.usual)]

    def _plans(self, fight: Fight, me: Fighter) -> Iterator[Plan]:
        """The ways to spend the turn itself."""
        figure = me.looks.unaided
        for gambit in self._gambits.on_herself(figure, me.target.looks.seen):
            if gambit.takes_time:
                yield _plan(gambit, me, me.target)
        for enemy in me.enemies:
            for gambit in self._gambits.on_an_enemy(figure, enemy.looks.seen):
                yield _plan(gambit, me, enemy)
        if me.choice:
            yield from self._attacks(fight, me, me.choice)

    def _attacks(self, fight: Fight, me: Fighter, choice: Choice) -> Iterator[Plan]:
        who, target, strike = me.who, me.target, choice.strike
        later = min(strike.levels, target.left) * target.per_level / 2
        if me.chore:
            yield later, [by(who, me.chore, gear=strike.action.gear)], Cost()
            return
        steps: tuple[Action, ...] = ()
        if strike.action.verb == "attacks" and gap(fight, who, target.who):
            steps = (by(who, "moves"),)
            if not can_walk_up(fight, steps[0], strike.action, target.who):
                lame = hindered(fight, who, "no-running")
                yield later, steps if lame else [by(who, "runs")], Cost()
                return
        worst = max(me.threats, key=itemgetter(0)).strike if me.threats else None
        threat = _kind_of(worst.action) if worst else None
        # What is left over when one enemy falls can go to the next.
        spill = strike.levels if len(me.enemies) > 1 else 0
        liking = choice.liking**0.5  # or any power would outbid a favourite weapon
        for routine in self._sparring.routines(me.looks.own, target.looks.seen, strike, threat):
            actions, levels, rounds, defence, _, cost = routine
            if me.alone and not levels:
                continue  # nobody wins by dodging
            if rounds > strike.rounds and chore_before(fight, strike.action, rounds):
                continue
            wanted = target.left + spill * (len(actions) - 1)
            value = min(levels + choice.promise, wanted) * target.per_level if levels else 0
            if defence and worst:
                value += _spared(routine, me, worst) * me.own_level
            yield value * liking, steps + actions, cost

    def _press(
        self, me: Fighter, actions: Sequence[Action], strike: Strike, purse: Purse
    ) -> Sequence[Action]:
        """Put Willpower behind the first blow, if that is worth it."""
        if strike.surer * me.target.per_level > purse.price(_WILLPOWER):
            for place, action in enumerate(actions):
                if action is strike.action and purse.pays(_WILLPOWER):
                    return [*actions[:place], self._with_willpower(strike), *actions[place + 1 :]]
        return actions


def _best(fight: Fight, plans: Iterable[Plan], purse: Purse) -> Sequence[Action]:
    """Pay for the plan that is worth the most over its price; or for none."""
    priced = [(x - purse.price(cost) if cost.points else x, y, cost) for x, y, cost in plans]
    for value, actions, cost in sorted(priced, key=itemgetter(0), reverse=True):
        if value <= 0:
            break
        if not _is_in_force(fight, actions[0]) and (not cost.points or purse.pays(cost)):
            return actions
    return ()


def _plan(gambit: Gambit, me: Fighter, target: Fighter) -> Plan:
    dealt, shielded, hobbled, healed = gambit.gain
    value = min(dealt, target.left + me.pace) * target.per_level + hobbled * target.pace
    value += (shielded * min(me.doomed, me.left) + healed) * me.own_level
    return value * gambit.liking, [gambit.action], gambit.cost


def _spared(routine: Routine, me: Fighter, worst: Strike) -> float:
    met = [each for each in me.threats if each.strike.action.verb == worst.action.verb]
    spared = sum([x.levels * x.strike.foiled(routine.defence) for x in met[: routine.covers]])
    # It is little use to dodge what she would not have lived through anyway.
    return spared * min(me.left / me.doomed, 1)


def _kind_of(attack: Action) -> tuple[Verb, str]:
    """One blow is met much like another."""
    return attack.verb, "punch" if attack.verb == "attacks" else attack.weapon


def _flees(fight: Fight, who: Combatant) -> bool:
    level = who.sheet.tactics.flees_when
    if not level or not who.health.damage or LEVELS.index(who.health.level) < LEVELS.index(level):
        return False
    return "held" not in who.conditions and not hindered(fight, who, "fearless")


def _can_mend(who: Combatant) -> bool:
    return who.health.bashing + who.health.lethal > 0


def _is_in_force(fight: Fight, use: Action) -> bool:
    """Whether it is a power of which an earlier use will still hold after this turn."""
    if use.verb != "uses":
        return False
    who = fight.who(use.actor)
    return any(
        bearer.standing
        and (bearer.name in use.targets if use.targets else bearer.side == who.side)
        and (effect.until is None or effect.until > fight.turn.number)
        for bearer, effect in laid_by(fight, who, use.word or "")
    )


def _with_willpower(strike: Strike) -> Action:
    return evolve(strike.action, options=evolve(strike.action.options, willpower=True))
