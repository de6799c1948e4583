"""What a deed is good for: do it in the ring, and see what changed."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve, frozen

from combatlog.engine.character.conditions import holder_of
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.supernatural.powers import by_its_row
from combatlog.engine.turn.questions import supposing
from combatlog.engine.turn.upkeep import end_turn
from combatlog.engine.turn.verb_table import VERBS
from combatlog.tactics.deeds import numbered
from combatlog.tactics.figures import SOME_WOUNDS, Figure
from combatlog.tactics.options import SWAYED
from combatlog.tactics.sparring import Cost, Sparring
from combatlog.tactics.strikes import TRACK
from combatlog.tactics.supposed import with_successes
from combatlog_events.outcomes import EffectBegan, Healed

HORIZON = 3  # the turns that it looks ahead

_BLOOD_IN_LEVELS = 0.25
_DETERRED = 0.4  # of attacks, by whatever lies in wait for them


class Gain(NamedTuple):
    dealt: float = 0  # levels on the enemy, now or from the stronger blows to come
    shielded: float = 0  # turns' worth of all the attacks on her that come to nothing
    hobbled: float = 0  # turns' worth of this enemy's attacks that do
    healed: float = 0


@frozen
class Trial:
    gain: Gain
    cost: Cost
    far_reaching: bool  # it does more than wound, hinder for a while, or give a brief order


def trial(sparring: Sparring, action: Action, me: Figure, them: Figure, successes: int) -> Trial:
    ring = bruised(sparring.ring(me, them), me)
    use = by_its_row(ring, numbered(action, me.who, 1, 1))
    end = after(supposing(ring, [use]), use, successes)
    gain, cost = _gain(sparring, ring, end, use, me, them), Cost.paid(end, end.who(use.actor))
    return Trial(gain, cost, _is_far_reaching(ring, end))


def bruised(ring: Fight, me: Figure) -> Fight:
    """Give her something to heal, and no more penalty for it."""
    who = ring.who(me.who.name)
    who.apply(Healed("0", who.name, 0, evolve(who.health, bashing=1, lethal=SOME_WOUNDS - 1)))
    return ring


def after(ring: Fight, action: Action, successes: int = 1) -> Fight:
    """What takes the turn is judged by how the next one starts."""
    ring = ring.fork(with_successes(action, successes))
    who = ring.who(action.actor)
    if action.verb == "escapes" and holder_of(who) not in (None, *ring.state.characters):
        who.apply(evolve(who.conditions["held"], about=None))  # the holder is not in the ring
    VERBS[action.verb].resolve(ring.resolving(action), action)
    if action.takes_time:
        end_turn(ring)
    return ring


def _gain(
    sparring: Sparring, ring: Fight, end: Fight, use: Action, me: Figure, them: Figure
) -> Gain:
    looks, best = sparring.looks, sparring.best
    now_me, now_them = end.who(me.who.name), end.who(them.who.name)
    if not (now_me.standing and now_them.standing):
        return Gain(dealt=TRACK * (not now_them.standing), healed=-TRACK * (not now_me.standing))
    laid = list(_new_effects(ring, end))
    untils = [x.until for x in laid]
    untils += [x.until for x in now_them.conditions.values() if x.action == use.id]
    turns = min(max((until or HORIZON for until in untils), default=HORIZON), HORIZON)
    turns -= use.takes_time
    # Wounds are counted as levels, and so not again for what they hinder.
    mine, theirs = looks(now_me).unhurt, looks(now_them).unhurt
    helpers = [x for name, x in end.state.characters.items() if name not in ring.state.characters]
    sharper = best(mine, theirs) - best(me, them)
    sharper += sum(best(looks(each).own, them) for each in helpers)
    drained = (them.who.left("blood") or 0) - (now_them.left("blood") or 0)
    harm = best(them, me)
    shielded, hobbled = (1 - x / harm if harm else 0 for x in (best(them, mine), best(theirs, me)))
    waiting = {trigger.when for effect in laid for trigger in effect.triggers}
    if "attacked" in waiting:
        shielded = max(shielded, _DETERRED)
    wounds = now_them.health.damage * (turns if "each turn" in waiting else 1)
    return Gain(
        wounds + max(drained, 0) * _BLOOD_IN_LEVELS + sharper * turns,
        shielded * turns,
        hobbled * turns,
        SOME_WOUNDS - now_me.health.damage,
    )


def _is_far_reaching(before: Fight, now: Fight) -> bool:
    if len(now.state.characters) > len(before.state.characters):
        return True
    return any(
        (x.conditions or x.modifiers) if x.until is None else set(x.conditions) - SWAYED
        for x in _new_effects(before, now)
    )


def _new_effects(before: Fight, now: Fight) -> Iterator[EffectBegan]:
    for name, who in now.state.characters.items():
        had = before.state.characters[name].effects if name in before.state.characters else ()
        yield from (effect for effect in who.effects if effect not in had)
