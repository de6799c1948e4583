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
from combatlog.tactics.strikes import TRACK, Strike, strike_of
from combatlog.tactics.supposed import with_luck
from combatlog_projections.state import Combatant

HORIZON = 3  # the turns that it looks ahead

_NOTHING = 0.01
_STRONG_ENOUGH = 6  # dots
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
    marks: frozenset[str] = frozenset()  # the conditions and effects that it brings


class Gambits:
    def __init__(self, sparring: Sparring) -> None:
        self._sparring = sparring
        self.against = cache(self._against)
        self.boosts = cache(self._boosts)
        self.mending = cache(self._mending)

    def _against(self, me: Figure, them: Figure) -> list[Gambit]:
        """Those that would do her any good."""
        ring = self._sparring.ring(me, them)
        tried = (self._tried(ring, x, me, them) for x in options.preparations(ring, me.who))
        return [gambit for gambit in tried if gambit and max(gambit.gain) > _NOTHING]

    def _boosts(self, me: Figure, them: Figure, like: Strike) -> list[Gambit]:
        """Blood that would strengthen this attack."""
        ring, before = self._sparring.ring(me, them), self._sparring.strike(me, them, like)
        found = []
        for action in options.boosts(me.who):
            if not before or me.who.dots(action.word or "") >= _STRONG_ENOUGH:
                continue
            end = _after(ring, action, 0.5)
            who = end.who(me.who.name)
            after = strike_of(end, like.action)
            if after and (more := after.levels - before.levels) > _NOTHING:
                turns = max((turns for _, turns in _marks(me.who, who)), default=1)
                found.append(Gambit(action, Gain(sharper=more * turns), Cost.paid(end, who)))
        return sorted(found, key=lambda each: -each.gain.sharper)[:1]

    def _mending(self, me: Figure) -> list[Gambit]:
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
                return [Gambit(action, Gain(healed=chance), cost)]
        return []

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
        # Wounds are counted as levels, and so not again for what they hinder.
        was, mine, theirs = looks(me.who).unhurt, looks(now_me).unhurt, looks(now_them).unhurt
        sharper = best(mine, theirs) - best(was, them)
        before = best(them, was)
        return Gain(
            now_them.health.damage,
            sharper * (turns - action.takes_time),
            turns * (1 - best(them, mine) / before) if before else 0,
            turns * (1 - best(theirs, was) / before) if before else 0,
            me.who.health.damage - now_me.health.damage,
        )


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
