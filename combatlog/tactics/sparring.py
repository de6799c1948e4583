"""Two figures alone in a ring: what each way of spending a turn would come to."""

from collections.abc import Mapping, Sequence
from functools import cache

from attrs import evolve, frozen

from combatlog.dice.odds import spread
from combatlog.engine.action.plan import rate_of
from combatlog.engine.character.extra_actions import extra_refused, pay_for_extra
from combatlog.engine.core.agenda import Agenda
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.turn.questions import ask, supposing
from combatlog.engine.turn.turns import opened
from combatlog.tactics import options
from combatlog.tactics.deeds import altered, by, numbered, with_options
from combatlog.tactics.figures import Figure, Figures
from combatlog.tactics.habits import Habits
from combatlog.tactics.strikes import Strike, strike_of
from combatlog.tactics.supposed import SupposedDice
from combatlog_events.dice import Asked
from combatlog_events.inputs import Verb
from combatlog_events.outcomes import ConditionGained
from combatlog_events.sheet import Resource
from combatlog_projections.state import Combatant, State

_MOST_BLOWS = 2  # that share one pool
_MOST_SHOTS = 3
_FULL_DEFENCE = 3  # the attacks that it is good for
_MOST_EXTRAS = 5
_NO_HABITS = Habits()
_A_TURN = Agenda(1)

Kind = tuple[Verb, str]  # of an attack: its verb and its weapon


@frozen
class Cost:
    points: tuple[tuple[Resource, int], ...] = ()
    blood_this_turn: int = 0  # the part that counts toward the limit of a generation

    @classmethod
    def paid(cls, fight: Fight, who: Combatant) -> "Cost":
        spent = tuple((name, each.spent) for name, each in who.points.items() if each.spent)
        return cls(spent, fight.doings(who).blood_spent)


FREE = Cost()


@frozen
class Routine:
    """A turn of attacks, defences or both."""

    actions: tuple[Action, ...]
    levels: float
    rounds: int
    defence: Asked | None
    covers: int  # how many attacks the defence can meet
    cost: Cost


class Sparring:
    def __init__(self, fight: Fight, habits: Mapping[str, Habits]) -> None:
        self._fight = fight.fork(SupposedDice(lambda call: 0))
        self._habits = habits
        self.looks = Figures(fight.rules, self._arsenal).of
        self.strikes = cache(self._strikes)
        self.strike = cache(self._strike)
        self.best = cache(self._best)
        self.bite = cache(self._bite)
        self.extras = cache(self._extras)
        self.routines = cache(self._routines)
        self._defence = cache(self._best_defence)

    def habits(self, who: Combatant) -> Habits:
        return self._habits.get(who.name, _NO_HABITS)

    def ring(self, *figures: Figure) -> Fight:
        everyone = {each.who.name: each.who.copy() for each in figures}
        state = State(everyone, self._fight.state.gear)
        return opened(evolve(self._fight, state=state), _A_TURN)

    def _arsenal(self, who: Combatant) -> list[str]:
        return options.arsenal(self._fight, who, self.habits(who))

    def _strikes(self, me: Figure, them: Figure) -> list[Strike]:
        if options.is_swayed(me.who):
            return []
        ring = self.ring(me, them)
        attacks = options.attacks(ring, me.who, them.who, self.habits(me.who))
        return [strike for attack in attacks if (strike := strike_of(ring, attack))]

    def _strike(self, me: Figure, them: Figure, like: Strike) -> Strike | None:
        """The same attack, made in another state."""
        return strike_of(self.ring(me, them), like.action)

    def _best(self, me: Figure, them: Figure) -> float:
        return max((strike.levels for strike in self.strikes(me, them)), default=0)

    def _bite(self, me: Figure, them: Figure) -> Strike | None:
        """What could follow a hold."""
        held = them.who.copy()
        held.apply(ConditionGained("0", held.name, "held", about=me.who.name))
        ring = self.ring(me, Figure(held))
        for attack in options.attacks(ring, me.who, held, self.habits(me.who)):
            if "bites" in ring.weapon(attack.weapon)[0].qualities:
                if strike := strike_of(ring, attack):
                    return strike
        return None

    def _extras(self, me: Figure) -> list[tuple[options.Extra, Cost]]:
        """Each further action that she could buy, with the cost of all up to it."""
        ring, found = self.ring(me), list[tuple[options.Extra, Cost]]()
        who = ring.who(me.who.name)
        for extra in options.EXTRAS:
            most = (
                min((who.dots("Rage") + 1) // 2, _MOST_EXTRAS) if extra == "rage" else _MOST_EXTRAS
            )
            while len(found) < most and not extra_refused(ring, who, extra):
                pay_for_extra(ring, who, extra)
                found.append((extra, Cost.paid(ring, who)))
        return found

    def _routines(
        self, me: Figure, them: Figure, like: Strike, threat: Kind | None
    ) -> list[Routine]:
        """Ways to use a strike, and to meet a threat."""
        if threat is None:
            weapon = self._fight.weapon(like.action.weapon)[0]
            most = _MOST_BLOWS if weapon.hand_to_hand else min(rate_of(weapon), _MOST_SHOTS)
            most = 1 if self._bite_after(me, them, like) else most
            return self._with_extras(me, them, like, [[like.action] * (n + 1) for n in range(most)])
        routines = self.routines(me, them, like, None)
        if not (defence := self._defence(me, threat)):
            return routines
        plans = [[like.action, defence], [altered(defence, everything=True)]]
        return routines + self._with_extras(me, them, like, plans, _attack_on(me.who, threat))

    def _with_extras(
        self,
        me: Figure,
        them: Figure,
        like: Strike,
        plans: list[list[Action]],
        against: Action | None = None,
    ) -> list[Routine]:
        """Each plan with no further action, with one, and with all that she can buy."""
        if not (strike := self.strike(me, them, like)):
            return []
        ring, extras, bite = self.ring(me, them), self.extras(me), self._bite_after(me, them, like)
        further = [with_options((bite or strike).action, extra=extra) for extra, _ in extras]
        strikes, routines = {x.action.weapon: x for x in (strike, bite) if x}, []
        for count in dict.fromkeys((0, min(len(extras), 1), len(extras))):
            cost = extras[count - 1][1] if count else FREE
            for plan in plans:
                actions = (*plan, *further[:count])
                if routine := _routine(ring, me.who, actions, strikes, against, cost):
                    routines.append(routine)
        return routines

    def _bite_after(self, me: Figure, them: Figure, like: Strike) -> Strike | None:
        holds = "holds" in self._fight.weapon(like.action.weapon)[0].qualities
        return self.bite(self.looks(me.who).seen, them) if holds else None

    def _best_defence(self, me: Figure, threat: Kind) -> Action | None:
        ring, habits = self.ring(me), self.habits(me.who)
        best: list[tuple[float, bool, Action]] = []
        for defence in options.defences(ring, me.who, habits):
            attempt = ask(supposing(ring, [defence]), defence, _attack_on(me.who, threat))
            if attempt.call and not attempt.refusal:
                mean = sum(n * p for n, p in enumerate(spread(attempt.call.price.asked)))
                best.append((mean, defence.verb in habits.defences, defence))
        return max(best, key=lambda each: each[:2])[2] if best else None


def _attack_on(who: Combatant, kind: Kind) -> Action:
    """A defence is the same whoever attacks, so she stands in for them."""
    return by(who, kind[0], targets=(who.name,), gear=kind[1:])


def _routine(
    ring: Fight,
    who: Combatant,
    actions: Sequence[Action],
    strikes: Mapping[str, Strike],
    against: Action | None,
    cost: Cost,
) -> Routine | None:
    """None if any part of it is not lawful."""
    declared = [numbered(each, who, 1, nth) for nth, each in enumerate(actions, start=1)]
    ring, levels, rounds, defence, covers = supposing(ring, declared), 0.0, 0, None, 0
    for action in declared:
        attempt = ask(ring, action, against)
        if attempt.refusal or not attempt.call:
            return None
        asked = attempt.call.price.asked
        if asked.pool < 2 and len(declared) > 1:
            return None  # nobody chooses to roll a single die
        if action.defends:
            defence, covers = asked, _FULL_DEFENCE if action.everything else 1
            continue
        strike = strikes[action.weapon]
        levels += strike.levels_with(asked)
        if action.verb == "shoots":  # so that recoil and rate tell on the next shot
            rounds += strike.rounds
            ring.doings(who).shots += (action.weapon,)
    return Routine(tuple(actions), levels, rounds, defence, covers, cost)
