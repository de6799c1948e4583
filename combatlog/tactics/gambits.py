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
from combatlog.tactics.figures import Figure, Looks
from combatlog.tactics.habits import FAVOURITE, HABIT
from combatlog.tactics.sparring import Cost, Sparring
from combatlog.tactics.strikes import TRACK, Strike, strike_of
from combatlog.tactics.supposed import with_luck
from combatlog_events.outcomes import EffectBegan

HORIZON = 3  # the turns that it looks ahead

_NOTHING = 0.01
_STRONG_ENOUGH = 6  # dots
_LUCK = (0.1, 0.3, 0.5, 0.7, 0.9)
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

    def _boosts(self, me: Figure, them: Figure, like: Strike) -> list[Gambit]:
        """The best use of blood to strengthen this attack."""
        ring, before = self._sparring.ring(me, them), self._sparring.strike(me, them, like)
        found = []
        for action in options.boosts(ring, me.who):
            if not before or me.who.dots(action.word or "") >= _STRONG_ENOUGH:
                continue
            end = _after(ring, action, 0.5)
            who, after = end.who(me.who.name), strike_of(end, like.action)
            if after and (more := after.levels - before.levels) > _NOTHING:
                turns = HORIZON if who.effects != me.who.effects else 1
                found.append(Gambit(action, False, Gain(more * turns), Cost.paid(end, who)))
        return sorted(found, key=lambda each: -each.gain.dealt)[:1]

    def _mending(self, me: Figure) -> list[Gambit]:
        """Healing a level while she fights on."""
        ring = self._sparring.ring(me)
        who = ring.who(me.who.name)
        who.health = evolve(who.health, bashing=1)
        busy, found = supposing(ring, [by(who, "acts")]), []
        for action in options.mendings(who):
            attempt = ask(busy, action)
            if not attempt.refusal:
                results = chances(attempt.call.price.asked).items() if attempt.call else ()
                failing = sum(p * (1 + x.botch) for x, p in results if not x.successes)
                end = _after(busy, action, _LUCK[-1])
                gain, cost = Gain(healed=1 - float(failing)), Cost.paid(end, end.who(who.name))
                found.append(Gambit(action, False, gain, cost))
        return found

    def _worth_trying(
        self, ring: Fight, actions: Iterable[Action], me: Figure, them: Figure
    ) -> list[Gambit]:
        tried = (self._tried(ring, action, me, them) for action in actions)
        return [gambit for gambit in tried if gambit and max(gambit.gain) > _NOTHING]

    def _tried(self, ring: Fight, action: Action, me: Figure, them: Figure) -> Gambit | None:
        use = by_its_row(ring, numbered(action, me.who, 1, 1))
        declared = supposing(ring, [use])
        attempt = ask(declared, use)
        if attempt.refusal:
            return None
        ends = [_after(declared, use, luck) for luck in (_LUCK if attempt.call else (0.5,))]
        liking = self._liking(use, me) if use.power else 1
        # What rests on the Storyteller's ruling is tried only where it has had one.
        if use.power and use.power.ruling and liking == 1 and _is_far_reaching(ring, ends[-1]):
            return None
        gains = [self._gain(ring, end, use, me, them) for end in ends]
        who = ends[-1].who(me.who.name)
        gain = Gain(*map(fmean, zip(*gains, strict=True)))
        gambit = Gambit(action, use.takes_time, gain, Cost.paid(ends[-1], who), liking)
        if attempt.call or use.takes_time:
            return gambit
        was, becomes = self._sparring.looks(me.who), self._sparring.looks(who)
        if becomes.seen.who == was.seen.who:
            return evolve(gambit, becomes=evolve(becomes, unaided=me))
        return evolve(gambit, becomes=becomes, lasting=True)

    def _liking(self, use: Action, me: Figure) -> float:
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
        was, mine, theirs = looks(me.who).unhurt, looks(now_me).unhurt, looks(now_them).unhurt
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
            me.who.health.damage - now_me.health.damage,
        )


def _after(ring: Fight, action: Action, luck: float) -> Fight:
    """What takes the turn is judged by how the next one starts."""
    ring = ring.fork(with_luck(action.actor, luck))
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
