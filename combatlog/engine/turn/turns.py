"""A turn, from its declarations to its end."""

from collections.abc import Callable

from attrs import evolve

from combatlog.engine.action.plan import make_plan
from combatlog.engine.action.rulings import follow, rule
from combatlog.engine.blow.blows import shot_for
from combatlog.engine.blow.damage import harm_done
from combatlog.engine.blow.wound_only import settle_the_rest
from combatlog.engine.core.agenda import Agenda, Arrival, Stretch
from combatlog.engine.core.counterparts import note_lost_choices
from combatlog.engine.core.declarations import (
    ATTACKS,
    is_action,
    is_defence,
    is_spray,
    shots_of,
    target_of,
)
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.this_turn import Sketch, Turn
from combatlog.engine.supernatural import spending, werewolf
from combatlog.engine.turn.initiative import in_order
from combatlog.engine.turn.upkeep import admit, end_turn
from combatlog.engine.verbs import fire, grappling, trait_rolls, weapon_handling
from combatlog.engine.verbs.attack import attack
from combatlog.engine.verbs.grenade import throw
from combatlog.engine.verbs.gunfire import shoot
from combatlog.engine.verbs.movement import move
from combatlog_events.inputs import Declared, Ruled, Verb
from combatlog_events.outcomes import ActionTaken, TurnBegan, TurnEnded

# Each resolves a declaration, and says whether it succeeded. Defences wait for an attack.
VERBS: dict[Verb, Callable[[Fight, Declared], bool]] = {
    "attacks": attack,
    "shoots": shoot,
    "sprays": shoot,
    "throws": throw,
    "declines": spending.decline_dodge,
    "heals": spending.heal_with_blood,
    "spends": spending.spend_points,
    "ignores": spending.ignore_wounds,
    "moves": move,
    "runs": move,
    "reloads": weapon_handling.reload,
    "aims": weapon_handling.aim,
    "draws": weapon_handling.draw,
    "stands": weapon_handling.stand,
    "picks": weapon_handling.pick_up,
    "digs": fire.dig_out,
    "cancels": trait_rolls.act,
    "acts": trait_rolls.act,
    "rolls": trait_rolls.roll,
    "uses": trait_rolls.use,
    "resists": trait_rolls.keep_control,
    "squeezes": grappling.squeeze,
    "escapes": grappling.escape,
    "releases": grappling.release,
    "drinks": grappling.drink,
    "shifts": werewolf.shift,
    "regenerates": werewolf.regenerate,
}


def play_turn(fight: Fight, agenda: Agenda, *, close: bool = True) -> None:
    """Resolve a turn. If it is not to `close`, resolve it only as far as its last `go`."""
    fight.turn = Turn(agenda)
    fight.dice.begin_turn([given for lines in agenda.dice.values() for given in lines])
    fight.emit(TurnBegan(str(agenda.number), agenda.invented))
    for name, who in fight.state.characters.items():
        if who.health.penalty:
            fight.turn.doings[name].penalty_at_start = who.health.penalty
    for stretch in agenda.stretches if close else agenda.stretches[:-1]:
        _resolve(fight, stretch)
    if close:
        end_turn(fight)
        for line in agenda.afterwards:
            if isinstance(line, Ruled):
                rule(fight, line)
        if agenda.dice:
            sheets = {name: who.sheet for name, who in fight.state.characters.items()}
            fight.dice.end_turn(agenda.lines, sheets, fight.emit)
        fight.emit(TurnEnded(str(agenda.number)))
        admit_latecomers(fight, agenda)


def admit_latecomers(fight: Fight, agenda: Agenda) -> None:
    """Bring in whoever was defined at the foot of a turn, and is not in the fight yet."""
    for line in agenda.afterwards:
        if isinstance(line, Arrival):
            admit(fight, line)


def _resolve(fight: Fight, stretch: Stretch) -> None:
    for arrival in stretch.arrivals:
        admit(fight, arrival)
    for action in stretch.actions:
        _declare(fight, action)
    for line in stretch.up_front:
        if isinstance(line, Ruled):
            rule(fight, line)
        else:
            _take(fight, line)
    for name in dict.fromkeys(action.actor for action in stretch.actions):
        fight.cause = fight.turn.doings[name].declared[-1].id
        fight.turn.doings[name].plan = make_plan(fight, fight.who(name))
    for action in in_order(fight, stretch):
        if not is_defence(action):
            follow(fight, action, succeeded=_take(fight, action))
            continue
        for ruling in fight.turn.agenda.rulings.get(action.id, ()):
            if not ruling.then:
                rule(fight, ruling)


def _declare(fight: Fight, action: Declared) -> None:
    everyone = fight.turn.doings
    doings, shots = everyone[action.actor], shots_of(action)
    doings.declared.append(action)
    if fight.other_rules:
        note_lost_choices(fight, action)
    if action.options.extra == "celerity":
        doings.celerity_declared += 1 if shots > 1 and fight.rules.ranged.volley else shots
    if is_defence(action):
        doings.defences += (action,)
        doings.free_dodge_spoken_for = True
    elif is_action(action):
        doings.actions_left += 1
    if action.verb in ATTACKS:
        aimed_at = (target_of(action, shot + 1) for shot in range(shots))
        for name in action.targets if is_spray(action) else aimed_at:
            everyone[name].attacks_declared += 1
            if action.verb == "attacks" and not fight.turn.downtime:
                everyone[name].attackers |= {action.actor}


def _take(fight: Fight, action: Declared) -> bool:
    fight.resolving(action)
    who = fight.who(action.actor)
    if is_action(action):
        fight.doings(who).actions_left -= 1
        if "burning" in who.conditions and action.verb != "digs" and fight.was_lawful(action):
            fight.adapt(who.name, f"{who.name} digs out a burning round instead")
            fire.dig_out(fight, evolve(action, verb="digs"))
            return False
    if action.id in fight.turn.agenda.dice and fight.dice.keeps_wounds:
        if took := fight.turn.agenda.given(action, "took"):
            return _take_as_sketched(fight, action, Sketch(took))
    return VERBS[action.verb](fight, action)


def _take_as_sketched(fight: Fight, action: Declared, sketch: Sketch) -> bool:
    fight.turn.sketch, before = sketch, len(fight.events)
    succeeded = VERBS[action.verb](fight, action)
    if any(isinstance(event, ActionTaken) for event in fight.events[before:]):
        fight.resolving(action)
        numbers = range(1, len(action.targets) + 1) if action.verb in ATTACKS else ()
        shots = [shot_for(fight, action, number) for number in numbers]
        settle_the_rest(fight, {shot.target.name: harm_done(fight, shot) for shot in shots})
    fight.turn.sketch = None
    return succeeded
