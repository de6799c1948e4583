"""Closing the distance, where a fight has positions."""

from math import ceil

from attrs import evolve

from combatlog.engine.character.conditions import hindered
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.turn.questions import ask, supposing
from combatlog.engine.verbs.movement import allowance, apart, as_far_as_allowed
from combatlog.tactics.deeds import by
from combatlog_projections.state import Combatant

A_TURNS_WALK = 6  # steps, roughly


def gap(fight: Fight, who: Combatant, target: Combatant) -> int:
    """The steps between her and a place from which she could strike."""
    if who.position is None or target.position is None:
        return 0
    return max(apart(fight, who.position, target.position) - 1, 0)


def toward(fight: Fight, move: Action, target: Combatant) -> Action | None:
    """A declared move, taken as near to the target as the rules allow."""
    who = fight.who(move.actor)
    if not (who.position and target.position and gap(fight, who, target)):
        return None
    (x, y), (across, down) = who.position, target.position
    around = [(across + right, down + up) for right in (-1, 0, 1) for up in (-1, 0, 1)]
    beside = [each for each in around if apart(fight, each, target.position) == 1]
    nearest = min(
        beside, key=lambda at: (apart(fight, (x, y), at), abs(at[0] - x) + abs(at[1] - y))
    )
    whole = evolve(move, to=nearest)
    step = as_far_as_allowed(fight, whole) if ask(fight, whole).refusal else whole
    return step if step and not ask(fight, step).refusal else None


def runs_to(fight: Fight, who: Combatant, target: Combatant) -> int | None:
    """How many it would take to get there, if she can run at all."""
    pace = 0 if hindered(fight.rules, who, "no-running") else allowance(fight, who, by(who, "runs"))
    return ceil(gap(fight, who, target) / pace) if pace else None


def can_walk_up(fight: Fight, attack: Action, target: Combatant) -> bool:
    """Whether she can get there and still strike this turn."""
    who = fight.who(attack.actor)
    step = toward(supposing(fight, [attack]), by(who, "moves"), target)
    return bool(step and not gap(fight, evolve(who, position=step.to), target))
