"""Walking and running, on hexes or squares."""

from attrs import evolve

from combatlog import limits
from combatlog.engine.action.actions import Attempt, begin, consider
from combatlog.engine.character.conditions import gain, hindered
from combatlog.engine.character.quantities import quantity
from combatlog.engine.character.unable import because
from combatlog.engine.core.declarations import ATTACKS, DONE, NOT_TAKEN, Achieved, Action, Refusal
from combatlog.engine.core.fight import Fight
from combatlog.rules.tables import Footwork
from combatlog_events.outcomes import Moved
from combatlog_events.sheet import Position
from combatlog_projections.state import Combatant

TOO_LONG = "the move is too long"
_UNCHECKED = limits.NUMBER


def may_move(fight: Fight, action: Action) -> Attempt:
    who, refusal = fight.who(action.actor), None
    if action.verb == "runs" and (condition := hindered(fight.rules, who, "no-running")):
        refusal = because(who, condition)
    elif (most := allowance(fight, who, action)) < _UNCHECKED and not fight.turn.downtime:
        distance = _gone_already(fight, action) + _measure(fight, who, action)[0]
        if distance > most:
            detail = f"it comes to {distance}, and {who.name} can go {most}"
            refusal = Refusal(TOO_LONG, detail, "movement.grid")
    return consider(fight, action, refusal)


def move(fight: Fight, action: Action) -> Achieved:
    if not begin(fight, action, may_move(fight, action)):
        return NOT_TAKEN
    cover_ground(fight, action)
    return DONE


def cover_ground(fight: Fight, action: Action) -> None:
    who = fight.who(action.actor)
    doings, (distance, diagonals) = fight.doings(who), _measure(fight, who, action)
    doings.has_moved |= distance > 0 or (action.to is not None and who.position is None)
    if not _is_further(fight, action):
        doings.ran |= action.verb == "runs"
        doings.distance += distance
    doings.diagonals += diagonals
    fight.emit(Moved(fight.cause, who.name, distance, action.to))


def dive(fight: Fight, who: Combatant) -> None:
    """Whoever dodges a bullet covers some ground this turn, or drops."""
    doings = fight.doings(who)
    coming = (x for x in doings.declared if x.verb in ("moves", "runs") and x.id not in doings.over)
    if not doings.has_moved:
        doings.must_move = any(_goes_anywhere(fight, who, each) for each in coming)
        if not doings.must_move:
            gain(fight, who, "prone")


def as_far_as_allowed(fight: Fight, action: Action) -> Action | None:
    """A move, cut short on its way to the longest that is not too long; if there is one."""
    who = fight.who(action.actor)
    left = allowance(fight, who, action) - _gone_already(fight, action)
    if action.to is None or who.position is None:
        return evolve(action, amount=left) if left > 0 else None
    steps = apart(fight, who.position, action.to)
    for taken in range(min(steps, left), 0, -1):
        shorter = evolve(action, to=_part_way(who.position, action.to, taken / steps))
        if 0 < _measure(fight, who, shorter)[0] <= left:
            return shorter
    return None


def apart(fight: Fight, one: Position, other: Position) -> int:
    """The steps between two places."""
    across, down = other[0] - one[0], other[1] - one[1]
    if fight.rules.movement.grid == "hexes":
        return (abs(across) + abs(down) + abs(across + down)) // 2
    return max(abs(across), abs(down))


def footwork(fight: Fight, action: Action | None) -> Footwork:
    """An action's Initiative and Move modifiers."""
    if action is None:
        return Footwork()
    if action.verb in ATTACKS:
        weapon, _ = fight.weapon(action.weapon)
        return Footwork(initiative=weapon.initiative, move=weapon.move)
    return _footwork_of(fight, action.verb)


def first_action(fight: Fight, who: Combatant) -> Action | None:
    return next((each for each in fight.doings(who).declared if each.takes_time), None)


def _is_further(fight: Fight, move: Action) -> bool:
    """Whether it comes on top of the turn's own distance."""
    return bool(move.extra) and fight.rules.movement.extra_runs


def _gone_already(fight: Fight, move: Action) -> int:
    return 0 if _is_further(fight, move) else fight.turn.doings[move.actor].distance


def _goes_anywhere(fight: Fight, who: Combatant, move: Action) -> bool:
    has_a_length = _measure(fight, who, move)[0] or (move.to and who.position is None)
    return bool(has_a_length) and not may_move(fight, move).refusal


def _part_way(start: Position, end: Position, part: float) -> Position:
    across, down = (round(a + (b - a) * part) for a, b in zip(start, end, strict=True))
    return across, down


def _footwork_of(fight: Fight, verb: str) -> Footwork:
    return fight.rules.footwork.get(verb, Footwork())


def _measure(fight: Fight, who: Combatant, action: Action) -> tuple[int, int]:
    """The length of a move, and how many of its steps are diagonal."""
    if action.to is None or who.position is None:
        return action.amount or 0, 0
    rules, steps = fight.rules.movement, apart(fight, who.position, action.to)
    if rules.grid != "squares" or not rules.dear_diagonals:
        return steps, 0
    diagonals = min(abs(action.to[0] - who.position[0]), abs(action.to[1] - who.position[1]))
    before = fight.doings(who).diagonals
    return steps + (before + diagonals) // 2 - before // 2, diagonals


def allowance(fight: Fight, who: Combatant, action: Action) -> int:
    rules, dexterity = fight.rules.movement, who.dots("Dexterity")
    running = action.verb == "runs" or fight.doings(who).ran
    if rules.grid == "unchecked":
        most = _UNCHECKED
    elif rules.grid == "hexes":
        pace = _footwork_of(fight, "runs") if running else footwork(fight, first_action(fight, who))
        most = dexterity + pace.move
    else:
        most = rules.run + (dexterity >= rules.fast_dexterity) if running else rules.walk
    if fight.rules.rule:
        most = quantity(fight, who, "run" if running else "walk", most).amount
    if most > limits.DICE:  # as it still is, if a rule only changed the usual
        return _UNCHECKED
    most *= 2 if hindered(fight.rules, who, "swift") else 1
    return max(most - (who.health.penalty if hindered(fight.rules, who, "lame") else 0), 0)
