"""Playing on from where a fight's choices run out."""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random

from combatlog.engine.core.agenda import Agenda, agenda_for
from combatlog.engine.core.declarations import NOT_TAKEN, Achieved, Action, Refusal
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.referee import Referee, Resolve
from combatlog.engine.supernatural.powers import is_wasted_on
from combatlog.engine.turn.turns import opened, play_turn
from combatlog.engine.turn.verb_table import VERBS
from combatlog.story.players import Revealing
from combatlog.tactics.blows import is_bound, next_blow
from combatlog.tactics.deeds import altered, by, in_place_of, numbered
from combatlog.tactics.ground import gap, toward
from combatlog.tactics.powers import is_in_force
from combatlog.tactics.style import Styles
from combatlog.tactics.tactician import Orders, orders_for
from combatlog.tactics.targets import Targets
from combatlog_events.base import Input
from combatlog_events.inputs import InitiativeCalled, Line, Ruled, TurnOpened
from combatlog_projections.state import Combatant, State
from combatlog_projections.sway import is_swayed

MOST_TURNS = 20
BLIND_SPOTS = (
    "The tactician knows the sheets, the record and the rules. It cannot know the ground, an "
    "ambush, who would talk, run or come to help, a weapon that no sheet carries, or a clever "
    "idea; and it throws no grenades. Everybody fights to the end, unless their `tactics` say not."
)

_BLOWS = frozenset({"attacks", "shoots", "squeezes", "escapes"})


def without_sides(state: State) -> list[str]:
    """Those of whom it cannot be told who their enemies are."""
    people = [who for who in state.characters.values() if who.sheet.kind != "creature"]
    loners = [who.name for who in people if who.sheet.side is None]
    return loners if len(people) > 2 and len(loners) > 1 else []


def require_sides(state: State, asker: str) -> None:
    if names := ", ".join(without_sides(state)):
        needs = f"{asker} needs to know who is on which `side`"
        raise Revealing(f"{needs}, and these have none: {names}", needs)


def play_on(
    fight: Fight, styles: Styles, after: int, seed: str, most: int = MOST_TURNS
) -> list[Input]:
    """Invent turns until one side is left or the `most` have passed, and give their lines."""
    invented, lots = list[Input](), Random(seed)
    for turn in range(after + 1, after + most + 1):
        if len(fight.state.sides_fighting()) < 2:
            break
        standing = _by_lot(fight.state, lots)
        targets = Targets(standing)
        orders = orders_for(opened(fight, Agenda(turn)), standing, styles, targets)
        lines = _lines_of(turn, standing, orders)
        referee = _SecondThoughts(fight.referee, orders, targets)
        play_turn(fight.refereed_by(referee), agenda_for(turn, lines))
        invented += lines if fight.events is None else referee.as_taken(lines)
    return invented


def _by_lot(state: State, lots: Random) -> list[Combatant]:
    """Those standing. Ties go by this order, so nobody gains by their place in the roster."""
    everyone = sorted(state.characters.values(), key=lambda who: who.sheet.slug)
    return [who for who in sorted(everyone, key=lambda _: lots.random()) if who.standing]


def _lines_of(
    turn: int, standing: Sequence[Combatant], orders: Mapping[str, Orders]
) -> list[Input]:
    lines = list(_heading(turn))
    for who in standing:
        if orders[who.name].flees:
            id = f"{turn}.{who.sheet.slug}.1"
            lines.append(Ruled(turn=turn, id=id, actor=who.name, verb="is", word="fled"))
    for who in standing:
        for nth, action in enumerate(orders[who.name].actions, start=1):
            lines.append(numbered(action, who, turn, nth))
    return lines


@cache
def _heading(turn: int) -> tuple[Input, ...]:
    return TurnOpened(turn=turn), InitiativeCalled(turn=turn)


class _SecondThoughts(Referee):
    """Much can happen between a declaration and its moment.

    Nobody strikes the fallen, and whoever has been seized meanwhile answers the hold.
    """

    def __init__(self, referee: Referee, orders: Mapping[str, Orders], targets: Targets) -> None:
        super().__init__(referee.dice)
        self.written_for = referee.written_for
        self._referee, self._orders, self._targets = referee, orders, targets
        self._instead: dict[str, Action | None] = {}

    def by_the_sheet(self, refusal: Refusal) -> Refusal | None:
        return self._referee.by_the_sheet(refusal)

    def cuts_plans(self) -> bool:
        return True

    def offers_free_defences(self, fight: Fight) -> bool:
        return True

    def calls_for_courage(self) -> bool:
        return True

    def resolve(self, fight: Fight, action: Action, as_declared: Resolve) -> Achieved:
        who = fight.who(action.actor)
        if not who.standing or not (action.takes_time or action.verb == "moves"):
            is_plain = fight.events is None and action.takes_time  # and has no pool worked out
            return NOT_TAKEN if is_plain else as_declared(fight, action)
        is_idle = who.conditions and is_swayed(who, fight.state.characters)
        if is_idle and not fight.doings(who).attacks_faced:
            return fight.skip(action, Refusal(f"{who.name} is doing another's bidding"))
        taken = self._as_things_stand(fight, who, action)
        if taken is action:
            return as_declared(fight, action)
        self._instead[action.id] = taken
        if taken is None:
            return NOT_TAKEN
        return VERBS[taken.verb].resolve(fight.resolving(taken), taken)

    def as_taken(self, lines: Sequence[Input]) -> list[Input]:
        taken = (self._instead.get(x.id, x) if isinstance(x, Line) else x for x in lines)
        return [x.as_declared() if isinstance(x, Action) else x for x in taken if x]

    def _as_things_stand(self, fight: Fight, who: Combatant, action: Action) -> Action | None:
        orders = self._orders[who.name]
        assert orders.target
        is_a_step = action.verb in ("moves", "runs")
        is_a_spell = action.verb == "uses" and action.targets == (orders.target.name,)
        if not (is_a_step or is_a_spell or action.verb in _BLOWS or is_bound(who)):
            return action
        if not (target := self._targets.instead(fight, who, orders.target)):
            return None
        if is_a_spell and not is_bound(who):
            return action if target is orders.target else _turned_on(fight, action, target)
        if is_a_step and not is_bound(who) and (not action.extra or gap(fight, who, target)):
            return toward(fight, action, target)
        blow = next_blow(fight, who, orders.style, target)
        is_a_second_squeeze = blow.verb == "squeezes" and fight.doings(who).place_of(action, 1)
        is_too_far = blow.verb == "attacks" and gap(fight, who, target)
        if is_too_far and action.extra:
            return toward(fight, in_place_of(action, by(who, "runs")), target)
        if is_a_second_squeeze or is_too_far or not action.takes_time:
            return None
        return in_place_of(action, blow)


def _turned_on(fight: Fight, use: Action, target: Combatant) -> Action | None:
    """A power that was meant for another."""
    is_under_it = is_in_force(fight, fight.who(use.actor), use.word or "", target)
    if is_under_it or is_wasted_on(fight, use, target):
        return None
    return altered(use, targets=(target.name,))
