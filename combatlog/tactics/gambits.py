"""Weighing whatever is not an attack, a power included."""

from functools import cache, partial
from statistics import fmean

from attrs import evolve, frozen

from combatlog.dice.odds import chances
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.supernatural.powers import by_its_row
from combatlog.engine.supernatural.spending import takes_blood
from combatlog.engine.turn.questions import ask, supposing
from combatlog.tactics import options
from combatlog.tactics.deeds import by, numbered
from combatlog.tactics.figures import SOME_WOUNDS, Figure, Looks
from combatlog.tactics.gains import HORIZON, Gain, after, bruised, trial
from combatlog.tactics.habits import FAVOURITE, HABIT
from combatlog.tactics.sparring import Cost, Sparring
from combatlog.tactics.strikes import Strike, strike_of
from combatlog.tactics.supposed import likely

_NOTHING = 0.01
_IDLE = 0.5  # a turn of healing gives the enemy one more, and blood runs out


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
        self._trial = cache(partial(trial, sparring))

    def _on_herself(self, me: Figure, facing: Figure) -> list[Gambit]:
        ring = self._sparring.ring(me, facing)
        # What blood buys outright is weighed with the other boosts.
        powers = (x for x in options.powers(ring, me.who, None) if x.word not in takes_blood(ring))
        actions = (*options.preparations(ring, me.who), *powers)
        return [x for action in actions if (x := self._tried(ring, action, me, facing))]

    def _on_an_enemy(self, me: Figure, them: Figure) -> list[Gambit]:
        ring = self._sparring.ring(me, them)
        aimed = options.powers(ring, me.who, them.who)
        # What is meant for oneself needs a willing subject.
        hostile = (x for x in aimed if (row := by_its_row(ring, x).power) and not row.on_self)
        return [x for action in hostile if (x := self._tried(ring, action, me, them))]

    def _boosts(self, me: Figure, them: Figure, like: Strike) -> list[Boost]:
        """The uses of blood that would strengthen this attack, the best first."""
        ring, before = self._sparring.ring(me, them), self._sparring.strike(me, them, like)
        found = []
        for action in options.boosts(ring, me.who):
            end = after(ring, action)
            who, strike = end.who(me.who.name), strike_of(end, like.action)
            if before and strike and (more := strike.levels - before.levels) > _NOTHING:
                turns = HORIZON if who.effects != me.who.effects else 1
                gambit = Gambit(action, False, Gain(more * turns), Cost.paid(end, who))
                found.append(Boost(action.word or "", more / strike.levels, gambit))
        return sorted(found, key=lambda each: -each.gambit.gain.dealt)

    def _mending(self, me: Figure, resting: bool) -> list[Gambit]:
        """Healing one level, two and so on: for the whole turn, or while she fights on."""
        ring = bruised(self._sparring.ring(me), me)
        who, found = ring.who(me.who.name), []
        ring = ring if resting else supposing(ring, [by(who, "acts")])
        for action in options.mendings(who, SOME_WOUNDS):
            if (attempt := ask(ring, action)).refusal:
                break
            results = chances(attempt.call.price.asked).items() if attempt.call else ()
            amount, end = action.amount or 1, after(ring, action)
            lost = sum(p * (amount + x.botch) for x, p in results if not x.successes)
            gain, cost = Gain(healed=amount - float(lost)), Cost.paid(end, end.who(who.name))
            found.append(Gambit(action, resting, gain, cost, _IDLE if resting else 1))
        return found

    def _tried(self, ring: Fight, action: Action, me: Figure, them: Figure) -> Gambit | None:
        """Wounds and whatever else will pass change her dice, and not what successes bring."""
        use = by_its_row(ring, numbered(action, me.who, 1, 1))
        seen, liking = self._sparring.looks(me.who).seen, self._liking(use, me)
        attempt = ask(declared := supposing(ring, [use]), use)
        if attempt.refusal:
            return None
        rolled = likely(attempt.call.price.asked) if attempt.call else (1,)
        at_best = self._trial(action, seen, them, rolled[-1])
        # What rests on the Storyteller's ruling is tried only where it has had one.
        if use.power and use.power.ruling and liking == 1 and at_best.far_reaching:
            return None
        gains = [self._trial(action, seen, them, successes).gain for successes in rolled]
        gain = Gain(*map(fmean, zip(*gains, strict=True)))
        if not me.who.health.penalty:
            gain = gain._replace(healed=min(gain.healed, 0))
        if max(gain) <= _NOTHING:
            return None
        gambit = Gambit(action, use.takes_time, gain, at_best.cost, liking)
        if attempt.call or use.takes_time:
            return gambit
        becomes = self._sparring.looks(after(declared, use).who(use.actor))
        return evolve(gambit, becomes=becomes, lasting=becomes.seen.who != seen.who)

    def _liking(self, use: Action, me: Figure) -> float:
        if not use.power:
            return 1
        if options.is_among(use, me.who.sheet.tactics.favours):
            return FAVOURITE
        return HABIT if options.is_among(use, self._sparring.habits(me.who).powers) else 1
