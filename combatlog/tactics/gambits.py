"""Weighing whatever is not an attack, a power included: do it in the ring, and see what changed."""

from collections.abc import Iterator
from functools import cache
from statistics import fmean
from typing import NamedTuple

from attrs import evolve

from combatlog.dice.odds import spread
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.turn.questions import ask, supposing
from combatlog.engine.turn.verb_table import VERBS
from combatlog.tactics import options
from combatlog.tactics.figures import Figure
from combatlog.tactics.sparring import Cost, Sparring
from combatlog.tactics.strikes import TRACK, strike_of
from combatlog.tactics.supposed import with_luck
from combatlog_projections.state import Combatant

HORIZON = 3  # the turns that it looks ahead

_LUCK = (0.1, 0.3, 0.5, 0.7, 0.9)


class Gain(NamedTuple):
    dealt: float = 0  # levels on the enemy, now
    sharper: float = 0  # further levels from her own attacks, while it lasts
    shielded: float = 0  # turns' worth of all the attacks on her that come to nothing
    hobbled: float = 0  # turns' worth of this enemy's attacks that do
    healed: float = 0


class Gambit(NamedTuple):
    action: Action
    gain: Gain
    cost: Cost
    marks: frozenset[str]  # the conditions and effects that it brings, which do not come twice


class Gambits:
    def __init__(self, sparring: Sparring) -> None:
        self._sparring = sparring
        self.against = cache(self._against)
        self.mending = cache(self._mending)

    def _against(self, me: Figure, them: Figure) -> list[Gambit]:
        """Those that would do her any good."""
        ring = self._sparring.ring(me, them)
        tried = (self._tried(ring, x, me, them) for x in options.preparations(ring, me.who))
        return [gambit for gambit in tried if gambit and max(gambit.gain) > 0.01]

    def _mending(self, me: Figure) -> Gambit | None:
        """Healing a level while she fights on."""
        ring = self._sparring.ring(me)
        who = ring.who(me.who.name)
        who.health = evolve(who.health, bashing=1)
        for action in options.mendings(who):
            busy = supposing(ring, [options.by(who, "acts")])
            attempt = ask(busy, action)
            if not attempt.refusal:
                chance = 1 - spread(attempt.call.price.asked)[0] if attempt.call else 1
                after = _after(busy, action, 0.5)
                cost = Cost.paid(after, after.who(who.name))
                return Gambit(action, Gain(healed=chance), cost, frozenset())
        return None

    def _tried(self, ring: Fight, action: Action, me: Figure, them: Figure) -> Gambit | None:
        declared = supposing(ring, [action])
        attempt = ask(declared, action)
        if attempt.refusal:
            return None
        ends = [_after(declared, action, luck) for luck in (_LUCK if attempt.call else (0.5,))]
        gains = [self._gain(end, action, me, them) for end in ends]
        best = ends[-1]
        marks = {name for x in (me, them) for name, _ in _marks(x.who, best.who(x.who.name))}
        cost = Cost.paid(best, best.who(me.who.name))
        return Gambit(action, Gain(*map(fmean, zip(*gains, strict=True))), cost, frozenset(marks))

    def _gain(self, end: Fight, action: Action, me: Figure, them: Figure) -> Gain:
        looks, best = self._sparring.looks, self._sparring.best
        now_me, now_them = end.who(me.who.name), end.who(them.who.name)
        if not now_them.standing:
            return Gain(dealt=TRACK)
        marks = (*_marks(me.who, now_me), *_marks(them.who, now_them))
        turns = max((turns for _, turns in marks), default=HORIZON)
        mine, theirs, was = looks(now_me), looks(now_them).unhurt, looks(me.who).seen
        if mine.own is me and theirs is them:
            sharper = self._for_this_turn(end, action, me, them)
        else:
            sharper = (best(mine.own, theirs) - best(me, them)) * (turns - action.takes_time)
        before = best(them, was)
        return Gain(
            now_them.health.damage,
            sharper,
            turns * (1 - best(them, mine.seen) / before) if before else 0,
            turns * (1 - best(theirs, was) / before) if before else 0,
            me.who.health.damage - now_me.health.damage,
        )

    def _for_this_turn(self, end: Fight, action: Action, me: Figure, them: Figure) -> float:
        """What leaves no mark on anybody may still strengthen this turn's blow."""
        strikes = self._sparring.strikes(me, them)
        if action.takes_time or not strikes:
            return 0
        before = max(strikes, key=lambda each: each.levels)
        after = strike_of(end, before.action)
        return after.levels - before.levels if after else 0


def _after(ring: Fight, action: Action, luck: float) -> Fight:
    ring = ring.fork(with_luck(action.actor, luck))
    VERBS[action.verb].resolve(ring.resolving(action), action)
    return ring


def _marks(before: Combatant, after: Combatant) -> Iterator[tuple[str, int]]:
    """Each new condition and effect, with the turns of the horizon that it lasts."""
    ends = {name: x.until for name, x in after.conditions.items() if name not in before.conditions}
    ends |= {x.source: x.until for x in after.effects if x not in before.effects}
    for name, until in ends.items():
        yield name, min(until or HORIZON, HORIZON)
