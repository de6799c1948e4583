"""What each way of spending a turn is worth.

Everything is weighed in one coin: the levels of damage that a side is spared over the next few
turns. A level dealt brings an enemy nearer to dealing none, and a level avoided keeps one's own
blows coming.
"""

from collections.abc import Sequence
from operator import attrgetter

from combatlog.engine.character.conditions import hindered
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.tactics.deeds import by
from combatlog.tactics.field import Choice, Fighter, Intent, Threat
from combatlog.tactics.gambits import Boost, Gambit
from combatlog.tactics.ground import can_walk_up, gap
from combatlog.tactics.options import chore_before
from combatlog.tactics.sparring import FREE, Cost, Kind, Routine, Sparring
from combatlog.tactics.strikes import Strike, foiled

# What it is worth before its price, its actions, and its cost.
Plan = tuple[float, Sequence[Action], Cost]


def of_gambits(gambits: Sequence[Gambit], me: Fighter, target: Fighter) -> list[Plan]:
    plans: list[Plan] = []
    wanted, at_stake = target.left + me.pace, min(me.doomed, me.left)
    for gambit in gambits:
        dealt, shielded, hobbled, healed = gambit.gain
        value = min(dealt, wanted) * target.per_level + hobbled * target.pace
        if healed > 0:  # each level is worth less than the one before
            healed *= me.left / (me.left + healed / 2)
        value += (shielded * at_stake + healed) * me.own_level
        plans.append((value * gambit.liking, [gambit.action], gambit.cost))
    return plans


def of_attack(
    fight: Fight, sparring: Sparring, intent: Intent, boosts: Sequence[Boost]
) -> list[Plan]:
    if not (choice := intent.choice):
        return []
    prelude = _prelude(fight, intent, choice)
    return prelude or _blows(fight, sparring, intent, choice, _might(intent.me, boosts))


def _prelude(fight: Fight, intent: Intent, choice: Choice) -> list[Plan]:
    """What takes this turn, if the attack has to wait for the next."""
    who, target, strike = intent.me.who, intent.target, choice.strike
    if intent.chore:
        action = by(who, intent.chore, gear=strike.action.gear)
    elif _is_too_far(fight, intent, strike) and not can_walk_up(fight, strike.action, target.who):
        action = by(who, "moves" if hindered(fight.rules, who, "no-running") else "runs")
    else:
        return []
    return [(min(strike.levels, target.left) * target.per_level / 2, [action], FREE)]


def _blows(
    fight: Fight, sparring: Sparring, intent: Intent, choice: Choice, might: float
) -> list[Plan]:
    me, target, strike = intent.me, intent.target, choice.strike
    plans: list[Plan] = []
    steps = (by(me.who, "moves"),) if _is_too_far(fight, intent, strike) else ()
    threat, met = _worst_of(me.threats) if me.threats else (None, ())
    # What is left over when one enemy falls can go to the next.
    spill = strike.levels if len(intent.enemies) > 1 else 0
    liking = choice.liking**0.5  # or any power would outbid a favourite weapon
    for routine in sparring.routines(me.looks.own, target.looks.seen, strike, threat):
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


def _is_too_far(fight: Fight, intent: Intent, strike: Strike) -> bool:
    who = intent.me.who
    return bool(
        who.position and strike.action.verb == "attacks" and gap(fight, who, intent.target.who)
    )


def _might(me: Fighter, boosts: Sequence[Boost]) -> float:
    """How much more her attack does than her figure's, for the dots that blood has lent her."""
    might, now, plain = 1.0, me.who.traits, me.looks.own.who.traits
    for boost in boosts:
        if (lent := now.get(boost.trait, 0) - plain.get(boost.trait, 0)) > 0:
            might += boost.share * lent
    return might


def _worst_of(threats: Sequence[Threat]) -> tuple[Kind, Sequence[Threat]]:
    """Its kind, with all that one defence could meet. One blow is met much like another."""
    worst = max(threats, key=attrgetter("levels")).strike.action
    kind = worst.verb, "punch" if worst.verb == "attacks" else worst.weapon
    return kind, [each for each in threats if each.strike.action.verb == worst.verb]


def _spared(routine: Routine, me: Fighter, met: Sequence[Threat]) -> float:
    spared = 0.0
    for threat in met[: routine.covers]:
        spared += threat.levels * foiled(threat.strike, routine.defence)
    # It is little use to dodge what she would not have lived through anyway.
    return spared * min(me.left / me.doomed, 1)
