"""Choosing a character's turn by what each lawful option can be expected to bring.

Everything is weighed in one coin: the levels of damage that a side is spared over the next few
turns. A level dealt brings an enemy nearer to dealing none, and a level avoided keeps one's own
blows coming.
"""

from collections.abc import Mapping, Sequence
from operator import attrgetter, itemgetter

from attrs import define

from combatlog.engine.character.conditions import hindered
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.unfolding import laid_by
from combatlog.tactics.deeds import by, with_options
from combatlog.tactics.field import Choice, Fighter, Intent, Survey, Threat
from combatlog.tactics.gambits import Boost, Gambit, Gambits
from combatlog.tactics.ground import can_walk_up, gap
from combatlog.tactics.habits import Habits
from combatlog.tactics.options import chore_before, is_swayed
from combatlog.tactics.purse import Purse
from combatlog.tactics.sparring import FREE, Cost, Kind, Routine, Sparring
from combatlog.tactics.strikes import Strike, foiled, surer
from combatlog_events.sheet import LEVELS
from combatlog_projections.state import Combatant

_WILLPOWER = Cost((("willpower", 1),))
_STRONG_ENOUGH = 6  # dots
_WORTH, _LEVELS = itemgetter(0), attrgetter("levels")

# What it is worth before its price, its actions, and its cost.
Plan = tuple[float, Sequence[Action], Cost]


@define
class Orders:
    actions: Sequence[Action] = ()
    target: str | None = None
    flees: bool = False


class Tactician:
    def __init__(self, fight: Fight, habits: Mapping[str, Habits]) -> None:
        """It thinks under the rules of `fight`, and remembers, so one should serve many runs."""
        self._sparring = Sparring(fight, habits)
        self._survey, self._gambits = Survey(self._sparring), Gambits(self._sparring)

    def orders(self, fight: Fight, standing: Sequence[Combatant]) -> dict[str, Orders]:
        """For everyone `standing`, who are of two sides or more, in the turn just opened."""
        return {x.me.who.name: self._turn(fight, x) for x in self._survey(fight, standing)}

    def _turn(self, fight: Fight, intent: Intent) -> Orders:
        me, target, who = intent.me, intent.target, intent.me.who
        if hindered(fight, who, "no-actions") or is_swayed(who):
            return Orders()
        if _flees(fight, who):
            return Orders(flees=True)
        purse = Purse(fight, who, me.lead * me.pace)
        first = self._change(fight, intent, purse)
        last = self._ignore_wounds(intent, purse)
        strike = intent.choice and intent.choice.strike
        boosts = self._gambits.boosts(me.looks.unhurt, target.looks.seen, strike) if strike else ()
        main = _best(fight, self._plans(fight, intent, _might(me, boosts)), purse)
        on_the_side: list[Gambit] = []
        if strike and any(each.aimed_at for each in main):
            on_the_side += [x.gambit for x in boosts if who.dots(x.trait) < _STRONG_ENOUGH][:1]
            main = _press(main, strike, target, purse)
        if who.health.bashing or who.health.lethal:
            on_the_side += self._gambits.mending(me.looks.own)
        for value, actions, cost in sorted(
            _as_plans(on_the_side, me, target), key=_WORTH, reverse=True
        ):
            if value > purse.price(cost) and purse.pays(cost):
                last += actions
        return Orders([*first, *main, *last], target.who.name)

    def _change(self, fight: Fight, intent: Intent, purse: Purse) -> Sequence[Action]:
        """What she can become in an instant, and will then fight as."""
        me, facing = intent.me, intent.target.looks.seen
        free = self._gambits.in_an_instant(me.looks.own, facing)
        chosen = _best(fight, _as_plans(free, me, intent.target), purse) if free else ()
        for gambit in free:
            if not (gambit.becomes and chosen and gambit.action is chosen[0]):
                continue
            me.looks = gambit.becomes
            choices = self._survey.choices(me.looks.seen, facing)
            if gambit.lasting and choices and not intent.chore:
                intent.choice = choices[0]
        return chosen

    def _ignore_wounds(self, intent: Intent, purse: Purse) -> list[Action]:
        looks, target = intent.me.looks, intent.target
        if not intent.choice or intent.chore or not looks.own.who.health.penalty:
            return []
        whole = intent.choice.strike
        hurt = self._sparring.strike(looks.own, target.looks.seen, whole)
        lost = min(whole.levels, target.left) - min(hurt.levels if hurt else 0, target.left)
        if lost * target.per_level <= purse.price(_WILLPOWER) or not purse.pays(_WILLPOWER):
            return []
        intent.me.looks = self._sparring.looks(looks.unhurt.who)
        return [by(intent.me.who, "ignores")]

    def _plans(self, fight: Fight, intent: Intent, might: float) -> list[Plan]:
        """The ways to spend the turn itself."""
        me, target, figure = intent.me, intent.target, intent.me.looks.own
        plans = _as_plans(self._gambits.in_a_turn(figure, target.looks.seen), me, target)
        for enemy in intent.enemies:
            if gambits := self._gambits.on_an_enemy(figure, enemy.looks.seen):
                plans += _as_plans(gambits, me, enemy)
        if choice := intent.choice:
            plans += _prelude(fight, intent, choice) or self._attacks(fight, intent, choice, might)
        return plans

    def _attacks(self, fight: Fight, intent: Intent, choice: Choice, might: float) -> list[Plan]:
        me, target, strike = intent.me, intent.target, choice.strike
        plans: list[Plan] = []
        steps = (by(me.who, "moves"),) if _is_too_far(fight, intent, strike) else ()
        threat, met = _worst_of(me.threats) if me.threats else (None, ())
        # What is left over when one enemy falls can go to the next.
        spill = strike.levels if len(intent.enemies) > 1 else 0
        liking = choice.liking**0.5  # or any power would outbid a favourite weapon
        for routine in self._sparring.routines(me.looks.own, target.looks.seen, strike, threat):
            actions, levels, rounds = routine.actions, routine.levels * might, routine.rounds
            if me.alone and not levels:
                continue  # nobody wins by dodging
            if rounds > strike.rounds and chore_before(fight, me.who, strike.action, rounds):
                continue
            wanted = target.left + spill * (len(actions) - 1)
            value = min(levels + choice.promise, wanted) * target.per_level if levels else 0
            if routine.defence:
                value += _spared(routine, me, met) * me.own_level
            plans.append((value * liking, steps + actions, routine.cost))
        return plans


def _might(me: Fighter, boosts: Sequence[Boost]) -> float:
    """How much more her attack does than her figure's, for the dots that blood has lent her."""
    might, now, plain = 1.0, me.who, me.looks.own.who
    for boost in boosts:
        might += boost.share * max(now.dots(boost.trait) - plain.dots(boost.trait), 0)
    return might


def _press(
    actions: Sequence[Action], strike: Strike, target: Fighter, purse: Purse
) -> Sequence[Action]:
    """Put Willpower behind the first blow, if that is worth it."""
    worth_it = surer(strike) * target.per_level > purse.price(_WILLPOWER)
    if not (worth_it and strike.action in actions and purse.pays(_WILLPOWER)):
        return actions
    place = actions.index(strike.action)
    return [*actions[:place], with_options(strike.action, willpower=True), *actions[place + 1 :]]


def _prelude(fight: Fight, intent: Intent, choice: Choice) -> list[Plan]:
    """What takes this turn, if the attack has to wait for the next."""
    who, target, strike = intent.me.who, intent.target, choice.strike
    if intent.chore:
        action = by(who, intent.chore, gear=strike.action.gear)
    elif _is_too_far(fight, intent, strike) and not can_walk_up(fight, strike.action, target.who):
        action = by(who, "moves" if hindered(fight, who, "no-running") else "runs")
    else:
        return []
    return [(min(strike.levels, target.left) * target.per_level / 2, [action], FREE)]


def _is_too_far(fight: Fight, intent: Intent, strike: Strike) -> bool:
    return strike.action.verb == "attacks" and gap(fight, intent.me.who, intent.target.who) > 0


def _best(fight: Fight, plans: list[Plan], purse: Purse) -> Sequence[Action]:
    """Pay for the plan that is worth the most over its price; or for none."""
    priced = [(x - purse.price(cost) if cost.points else x, y, cost) for x, y, cost in plans]
    priced.sort(key=_WORTH, reverse=True)
    for value, actions, cost in priced:
        if value <= 0:
            break
        if not _is_in_force(fight, actions[0]) and (not cost.points or purse.pays(cost)):
            return actions
    return ()


def _as_plans(gambits: Sequence[Gambit], me: Fighter, target: Fighter) -> list[Plan]:
    if not gambits:
        return []
    plans: list[Plan] = []
    wanted, at_stake = target.left + me.pace, min(me.doomed, me.left)
    for gambit in gambits:
        dealt, shielded, hobbled, healed = gambit.gain
        value = min(dealt, wanted) * target.per_level + hobbled * target.pace
        value += (shielded * at_stake + healed) * me.own_level
        plans.append((value * gambit.liking, [gambit.action], gambit.cost))
    return plans


def _worst_of(threats: Sequence[Threat]) -> tuple[Kind, Sequence[Threat]]:
    """Its kind, with all that one defence could meet. One blow is met much like another."""
    worst = max(threats, key=_LEVELS).strike.action
    kind = worst.verb, "punch" if worst.verb == "attacks" else worst.weapon
    return kind, [each for each in threats if each.strike.action.verb == worst.verb]


def _spared(routine: Routine, me: Fighter, met: Sequence[Threat]) -> float:
    spared = 0.0
    for threat in met[: routine.covers]:
        spared += threat.levels * foiled(threat.strike, routine.defence)
    # It is little use to dodge what she would not have lived through anyway.
    return spared * min(me.left / me.doomed, 1)


def _flees(fight: Fight, who: Combatant) -> bool:
    level = who.sheet.tactics.flees_when
    if not level or not who.health.damage or LEVELS.index(who.health.level) < LEVELS.index(level):
        return False
    return "held" not in who.conditions and not hindered(fight, who, "fearless")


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
