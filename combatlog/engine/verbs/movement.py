"""Walking and running, on hexes or squares."""

from combatlog.engine.action.actions import begin
from combatlog.engine.character.conditions import hindered
from combatlog.engine.character.pools import gear_of
from combatlog.engine.character.unable import because
from combatlog.engine.core.declarations import ATTACKS, is_action
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.this_turn import Refusal
from combatlog.rules.tables import Footwork
from combatlog_events.inputs import Declared
from combatlog_events.outcomes import Moved
from combatlog_projections.state import Combatant


def move(fight: Fight, action: Declared) -> bool:
    who = fight.who(action.actor)
    doings, refusal = fight.doings(who), None
    distance, diagonals = _measure(fight, who, action)
    if action.verb == "runs" and (condition := hindered(fight, who, "no-running")):
        refusal = because(who, condition)
    elif fight.rules.movement.grid != "unchecked" and not fight.turn.downtime:
        most = _allowance(fight, who, action)
        if doings.distance + distance > most:
            detail = f"it comes to {doings.distance + distance}, and {who.name} can go {most}"
            refusal = Refusal("the move is too long", detail, "movement.grid")
    if not begin(fight, action, refusal):
        return False
    doings.ran |= action.verb == "runs"
    doings.distance += distance
    doings.diagonals += diagonals
    fight.emit(Moved(fight.cause, who.name, distance, action.to))
    return True


def footwork(fight: Fight, action: Declared | None) -> Footwork:
    """An action's Initiative and Move modifiers."""
    if action is None:
        return Footwork()
    if action.verb in ATTACKS:
        weapon, _ = fight.weapon(gear_of(action))
        return Footwork(initiative=weapon.initiative, move=weapon.move)
    return _footwork_of(fight, action.verb)


def first_action(fight: Fight, who: Combatant) -> Declared | None:
    return next((each for each in fight.doings(who).declared if is_action(each)), None)


def _footwork_of(fight: Fight, verb: str) -> Footwork:
    return fight.rules.footwork.get(verb, Footwork())


def _measure(fight: Fight, who: Combatant, action: Declared) -> tuple[int, int]:
    """The length of a move, and how many of its steps are diagonal."""
    if action.to is None or who.position is None:
        return action.amount or 0, 0
    across, down = action.to[0] - who.position[0], action.to[1] - who.position[1]
    rules = fight.rules.movement
    if rules.grid == "hexes":
        return (abs(across) + abs(down) + abs(across + down)) // 2, 0
    steps, diagonals = max(abs(across), abs(down)), min(abs(across), abs(down))
    if rules.grid == "unchecked" or not rules.dear_diagonals:
        return steps, 0
    before = fight.doings(who).diagonals
    return steps + (before + diagonals) // 2 - before // 2, diagonals


def _allowance(fight: Fight, who: Combatant, action: Declared) -> int:
    rules, dexterity = fight.rules.movement, who.dots("Dexterity")
    running = action.verb == "runs" or fight.doings(who).ran
    if rules.grid == "hexes":
        pace = _footwork_of(fight, "runs") if running else footwork(fight, first_action(fight, who))
        most = dexterity + pace.move
    else:
        most = rules.run + (dexterity >= rules.fast_dexterity) if running else rules.walk
    return max(most - (who.health.penalty if hindered(fight, who, "lame") else 0), 0)
