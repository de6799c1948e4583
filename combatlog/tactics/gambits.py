"""Weighing whatever is not an attack, a power included: do it in the ring, and see what changed."""

from collections.abc import Iterable, Iterator
from functools import cache
from statistics import fmean
from typing import NamedTuple

from attrs import evolve, frozen

from combatlog.dice.odds import chances
from combatlog.engine.character.conditions import holder_of
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.supernatural.powers import by_its_row
from combatlog.engine.turn.questions import ask, supposing
from combatlog.engine.turn.upkeep import end_turn
from combatlog.engine.turn.verb_table import VERBS
from combatlog.tactics import options
from combatlog.tactics.deeds import by, numbered
from combatlog.tactics.figures import SOME_WOUNDS, Figure, Looks
from combatlog.tactics.habits import FAVOURITE, HABIT
from combatlog.tactics.sparring import Cost, Sparring
from combatlog.tactics.strikes import TRACK, Strike, strike_of
from combatlog.tactics.supposed import likely, with_successes
from combatlog_events.outcomes import EffectBegan, Healed

HORIZON = 3  # the turns that it looks ahead

_NOTHING = 0.01
_BLOOD_IN_LEVELS = 0.25
_DETERRED = 0.4  # of attacks, by whatever lies in wait for them


class Gain(NamedTuple):
    dealt: float = 0  # levels on the enemy, now or from the stronger blows to come
    shielded: float = 0  # turns' worth of all the attacks on her that come to nothing
    hobbled: float = 0  # turns' worth of this enemy's attacks that do
    healed: float = 0


@frozen
class Gambit:
    action: Action
    takes_time: bool
    gain: Gain
    cost: Cost
    liking: float = 1
    becomes: Looks | None = None  # if it changes her at once, whatever the dice
    lasting: bool = False  # and for more than this turn's blows


@frozen
class Boost:
    trait: str
    share: float  # of an attack's levels, that one dot more accounts for
    gambit: Gambit


@frozen
class _Trial:
    gain: Gain
    cost: Cost
    far_reaching: bool


class Gambits:
    """Each question gives those that would do her any good."""

    def __init__(self, sparring: Sparring) -> None:
        self._sparring = sparring
        on_herself = cache(self._on_herself)
        self.in_a_turn = cache(lambda *two: [x for x in on_herself(*two) if x.takes_time])
        self.in_an_instant = cache(lambda *two: [x for x in on_herself(*two) if not x.takes_time])
        self.on_an_enemy = cache(self._on_an_enemy)
        self.boosts = cache(self._boosts)
        self.mending = cache(self._mending)
        self._trial = cache(self._trial_of)

    def _on_herself(self, me: Figure, facing: Figure) -> list[Gambit]:
        ring = self._sparring.ring(me, facing)
        actions = (*options.preparations(ring, me.who), *options.powers(ring, me.who, None))
        return self._worth_trying(ring, actions, me, facing)

    def _on_an_enemy(self, me: Figure, them: Figure) -> list[Gambit]:
        ring = self._sparring.ring(me, them)
        aimed = options.powers(ring, me.who, them.who)
        # What is meant for oneself needs a willing subject.
        hostile = (x for x in aimed if (row := by_its_row(ring, x).power) and not row.on_self)
        return self._worth_trying(ring, hostile, me, them)

    def _boosts(self, me: Figure, them: Figure, like: Strike) -> list[Boost]:
        """The uses of blood that would strengthen this attack, the best first."""
        ring, before = self._sparring.ring(me, them), self._sparring.strike(me, them, like)
        found = []
        for action in options.boosts(ring, me.who):
            end = _after(ring, action, 1)
            who, after = end.who(me.who.name), strike_of(end, like.action)
            if before and after and (more := after.levels - before.levels) > _NOTHING:
                turns = HORIZON if who.effects != me.who.effects else 1
                gambit = Gambit(action, False, Gain(more * turns), Cost.paid(end, who))
                found.append(Boost(action.word or "", more / after.levels, gambit))
        return sorted(found, key=lambda each: -each.gambit.gain.dealt)

    def _mending(self, me: Figure) -> list[Gambit]:
        """Healing a level while she fights on."""
        ring = self._bruised(me)
        who = ring.who(me.who.name)
        busy, found = supposing(ring, [by(who, "acts")]), []
        for action in options.mendings(who):
            attempt = ask(busy, action)
            if not attempt.refusal:
                results = chances(attempt.call.price.asked).items() if attempt.call else ()
                failing = sum(p * (1 + x.botch) for x, p in results if not x.successes)
                end = _after(busy, action, 1)
                gain, cost = Gain(healed=1 - float(failing)), Cost.paid(end, end.who(who.name))
                found.append(Gambit(action, False, gain, cost))
        return found

    def _worth_trying(
        self, ring: Fight, actions: Iterable[Action], me: Figure, them: Figure
    ) -> list[Gambit]:
        tried = (self._tried(ring, action, me, them) for action in actions)
        return list(filter(None, tried))

    def _tried(self, ring: Fight, action: Action, me: Figure, them: Figure) -> Gambit | None:
        """Wounds and whatever else will pass change her dice, and not what successes bring."""
        use = by_its_row(ring, numbered(action, me.who, 1, 1))
        seen, liking = self._sparring.looks(me.who).seen, self._liking(use, me)
        attempt = ask(declared := supposing(ring, [use]), use)
        if attempt.refusal:
            return None
        rolled = likely(attempt.call.price.asked) if attempt.call else (1,)
        trials = [self._trial(action, seen, them, successes) for successes in rolled]
        # What rests on the Storyteller's ruling is tried only where it has had one.
        if use.power and use.power.ruling and liking == 1 and trials[-1].far_reaching:
            return None
        gain = Gain(*map(fmean, zip(*[each.gain for each in trials], strict=True)))
        if not me.who.health.penalty:
            gain = gain._replace(healed=min(gain.healed, 0))
        if max(gain) <= _NOTHING:
            return None
        gambit = Gambit(action, use.takes_time, gain, trials[-1].cost, liking)
        if attempt.call or use.takes_time:
            return gambit
        becomes = self._sparring.looks(_after(declared, use, 1).who(use.actor))
        return evolve(gambit, becomes=becomes, lasting=becomes.seen.who != seen.who)

    def _trial_of(self, action: Action, me: Figure, them: Figure, successes: int) -> _Trial:
        ring = self._bruised(me, them)
        use = by_its_row(ring, numbered(action, me.who, 1, 1))
        end = _after(supposing(ring, [use]), use, successes)
        gain, cost = self._gain(ring, end, use, me, them), Cost.paid(end, end.who(use.actor))
        return _Trial(gain, cost, _is_far_reaching(ring, end))

    def _bruised(self, me: Figure, *others: Figure) -> Fight:
        """A ring in which she has something to heal, and no penalty for it."""
        ring = self._sparring.ring(me, *others)
        who = ring.who(me.who.name)
        who.apply(Healed("0", who.name, 0, evolve(who.health, bashing=SOME_WOUNDS)))
        return ring

    def _liking(self, use: Action, me: Figure) -> float:
        if not use.power:
            return 1
        if options.is_among(use, me.who.sheet.tactics.favours):
            return FAVOURITE
        return HABIT if options.is_among(use, self._sparring.habits(me.who).powers) else 1

    def _gain(self, ring: Fight, end: Fight, use: Action, me: Figure, them: Figure) -> Gain:
        looks, best = self._sparring.looks, self._sparring.best
        now_me, now_them = end.who(me.who.name), end.who(them.who.name)
        if not (now_me.standing and now_them.standing):
            return Gain(
                dealt=TRACK * (not now_them.standing), healed=-TRACK * (not now_me.standing)
            )
        laid = list(_new_effects(ring, end))
        untils = [x.until for x in laid]
        untils += [x.until for x in now_them.conditions.values() if x.action == use.id]
        turns = min(max((until or HORIZON for until in untils), default=HORIZON), HORIZON)
        turns -= use.takes_time
        # Wounds are counted as levels, and so not again for what they hinder.
        was, mine, theirs = me, looks(now_me).unhurt, looks(now_them).unhurt
        helpers = [
            x for name, x in end.state.characters.items() if name not in ring.state.characters
        ]
        sharper = best(mine, theirs) - best(was, them)
        sharper += sum(best(looks(each).own, them) for each in helpers)
        drained = (them.who.left("blood") or 0) - (now_them.left("blood") or 0)
        harm = best(them, was)
        shielded, hobbled = (
            (1 - x / harm if harm else 0) for x in (best(them, mine), best(theirs, was))
        )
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


def _after(ring: Fight, action: Action, successes: int) -> Fight:
    """What takes the turn is judged by how the next one starts."""
    ring = ring.fork(with_successes(action, successes))
    who = ring.who(action.actor)
    if action.verb == "escapes" and holder_of(who) not in (None, *ring.state.characters):
        who.apply(evolve(who.conditions["held"], about=None))  # the holder is not in the ring
    VERBS[action.verb].resolve(ring.resolving(action), action)
    if action.takes_time:
        end_turn(ring)
    return ring


def _is_far_reaching(before: Fight, after: Fight) -> bool:
    """Whether it does more than wound, hinder for a while, or give a brief order."""
    if len(after.state.characters) > len(before.state.characters):
        return True
    return any(
        (x.conditions or x.modifiers) if x.until is None else set(x.conditions) - options.SWAYED
        for x in _new_effects(before, after)
    )


def _new_effects(before: Fight, after: Fight) -> Iterator[EffectBegan]:
    for name, who in after.state.characters.items():
        had = before.state.characters[name].effects if name in before.state.characters else ()
        yield from (effect for effect in who.effects if effect not in had)
