"""Choosing a character's turn by what each lawful option can be expected to bring."""

from collections.abc import Mapping, Sequence
from operator import itemgetter

from attrs import define

from combatlog.engine.character.conditions import hindered
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.unfolding import laid_by
from combatlog.tactics import plans
from combatlog.tactics.deeds import by, with_options
from combatlog.tactics.field import Fighter, Intent, Survey
from combatlog.tactics.gambits import Boost, Gambit, Gambits
from combatlog.tactics.habits import Habits
from combatlog.tactics.options import is_swayed
from combatlog.tactics.plans import Plan
from combatlog.tactics.purse import Purse
from combatlog.tactics.sparring import Cost, Sparring
from combatlog.tactics.strikes import Strike, surer
from combatlog_events.sheet import LEVELS
from combatlog_projections.state import Combatant

_WILLPOWER = Cost((("willpower", 1),))
_MENDS = ("heals", "regenerates")
_STRONG_ENOUGH = 6  # dots
_WORTH = itemgetter(0)


@define
class Orders:
    actions: Sequence[Action] = ()
    target: str | None = None
    flees: bool = False


class Tactician:
    def __init__(self, fight: Fight, habits: Mapping[str, Habits]) -> None:
        """It thinks under the rules of `fight`, and remembers, so one should serve many runs."""
        self._sparring = Sparring(fight, habits)
        self.survey, self._gambits = Survey(self._sparring), Gambits(self._sparring)

    def orders(self, fight: Fight, standing: Sequence[Combatant]) -> dict[str, Orders]:
        """For everyone `standing`, who are of two sides or more, in the turn just opened."""
        return self.decide(fight, self.survey(fight, standing))

    def decide(self, fight: Fight, intents: Sequence[Intent]) -> dict[str, Orders]:
        return {intent.me.who.name: self._turn(fight, intent) for intent in intents}

    def _turn(self, fight: Fight, intent: Intent) -> Orders:
        me, target, who = intent.me, intent.target, intent.me.who
        if hindered(fight.rules, who, "no-actions") or is_swayed(who):
            return Orders()
        if _flees(fight, who):
            return Orders(flees=True)
        purse = Purse(fight, who, me.lead * me.pace)
        first = self._change(fight, intent, purse)
        last = self._ignore_wounds(intent, purse)
        boosts = self._boosts(intent)
        ways = self._plans(fight, intent, boosts)
        if wounds := who.health.bashing + who.health.lethal:
            ways += plans.of_gambits(self._mending(me, wounds, resting=True), me, target)
        main = _best(fight, ways, purse)
        on_the_side: list[Gambit] = []
        if intent.choice and any(each.aimed_at for each in main):
            wanted = [x.gambit for x in boosts if who.dots(x.trait) < _STRONG_ENOUGH]
            on_the_side += wanted[: purse.blood_to_spare]
            main = _press(main, intent.choice.strike, target, purse)
        if wounds and not (main and main[0].verb in _MENDS):
            on_the_side += self._mending(me, wounds, resting=False)
        if on_the_side:
            last += _all_worth_it(plans.of_gambits(on_the_side, me, target), purse)
        return Orders([*first, *main, *last], target.who.name)

    def _change(self, fight: Fight, intent: Intent, purse: Purse) -> Sequence[Action]:
        """What she can become in an instant, and will then fight as."""
        me, facing = intent.me, intent.target.looks.seen
        free = self._gambits.in_an_instant(me.looks.own, facing)
        chosen = _best(fight, plans.of_gambits(free, me, intent.target), purse) if free else ()
        for gambit in free:
            if not (gambit.becomes and chosen and gambit.action is chosen[0]):
                continue
            me.looks = gambit.becomes
            choices = self.survey.choices(me.looks.seen, facing)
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

    def _boosts(self, intent: Intent) -> Sequence[Boost]:
        if not intent.choice:
            return ()
        me, them = intent.me.looks.unhurt, intent.target.looks.seen
        return self._gambits.boosts(me, them, intent.choice.strike)

    def _mending(self, me: Fighter, wounds: int, *, resting: bool) -> Sequence[Gambit]:
        return self._gambits.mending(me.looks.own, resting)[:wounds]

    def _plans(self, fight: Fight, intent: Intent, boosts: Sequence[Boost]) -> list[Plan]:
        """The ways to spend the turn itself."""
        me, target, figure = intent.me, intent.target, intent.me.looks.own
        found: list[Plan] = []
        if gambits := self._gambits.in_a_turn(figure, target.looks.seen):
            found += plans.of_gambits(gambits, me, target)
        for enemy in intent.enemies:
            if gambits := self._gambits.on_an_enemy(figure, enemy.looks.seen):
                found += plans.of_gambits(gambits, me, enemy)
        return found + plans.of_attack(fight, self._sparring, intent, boosts)


def _press(
    actions: Sequence[Action], strike: Strike, target: Fighter, purse: Purse
) -> Sequence[Action]:
    """Put Willpower behind the first blow, if that is worth it."""
    worth_it = surer(strike) * target.per_level > purse.price(_WILLPOWER)
    if not (worth_it and strike.action in actions and purse.pays(_WILLPOWER)):
        return actions
    place = actions.index(strike.action)
    return [*actions[:place], with_options(strike.action, willpower=True), *actions[place + 1 :]]


def _best(fight: Fight, among: list[Plan], purse: Purse) -> Sequence[Action]:
    """Pay for the plan that is worth the most over its price; or for none."""
    best: Plan | None = None
    most = 0.0
    among.sort(key=_WORTH, reverse=True)
    for plan in among:
        value, actions, cost = plan
        if value <= most:
            break
        if cost.points:
            value -= purse.price(cost)
        if value > most and purse.can_pay(cost) and not _is_in_force(fight, actions[0]):
            best, most = plan, value
    if best is None:
        return ()
    purse.pay(best[2])
    return best[1]


def _all_worth_it(among: list[Plan], purse: Purse) -> list[Action]:
    """Pay for each that is worth its price, the best first, and only one of a kind."""
    taken: dict[str, Action] = {}
    among.sort(key=_WORTH, reverse=True)
    for value, (action,), cost in among:
        kind = action.word or action.verb
        if kind not in taken and value > purse.price(cost) and purse.pays(cost):
            taken[kind] = action
    return list(taken.values())


def _flees(fight: Fight, who: Combatant) -> bool:
    level = who.sheet.tactics.flees_when
    if not level or not who.health.damage or LEVELS.index(who.health.level) < LEVELS.index(level):
        return False
    return "held" not in who.conditions and not hindered(fight.rules, who, "fearless")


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
