"""An attack, from the to-hit roll to the wound."""

from combatlog.dice.call import Call, term
from combatlog.dice.scoring import Result
from combatlog.engine.action import actions
from combatlog.engine.action.rulings import follow_defence
from combatlog.engine.blow import to_hit
from combatlog.engine.blow.aftermath import AFTERMATH, suffer
from combatlog.engine.blow.blows import Shot, shot_for
from combatlog.engine.blow.damage import MODELS
from combatlog.engine.character.conditions import gain
from combatlog.engine.character.pools import attack_traits, is_on_foot
from combatlog.engine.character.unable import gone, unable_to_wield
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.this_turn import Refusal
from combatlog.engine.verbs.defence import UNDEFENDED, Defence, caught_unawares, defend
from combatlog.engine.verbs.weapon_handling import let_fly, undrawn, wield
from combatlog_events.inputs import Declared
from combatlog_events.outcomes import Avoided, Hit, Missed, Readied


def attack(fight: Fight, action: Declared) -> bool:
    shot = shot_for(fight, action)
    call, refusal = take_aim(fight, shot)
    if not actions.begin(fight, action, refusal, call):
        return False
    unawares = caught_unawares(fight, shot)
    hit = roll_to_hit(fight, shot, call).successes
    defence = defend(fight, shot, unawares=unawares) if hit else UNDEFENDED
    landed = land(fight, shot, hit, defence)
    if defence.parried_with and defence.successes > hit and fight.rules.defence.riposte:
        _riposte(fight, shot, defence.declared, defence.parried_with, defence.successes - hit)
    actions.strain(fight, shot.attacker, ("Dexterity",))
    return landed


def land(fight: Fight, shot: Shot, hit: int, defence: Defence) -> bool:
    """Whether the attack got through; and if it did, all that comes of it."""
    names = shot.attacker.name, shot.target.name
    if not hit:
        fight.emit(Missed(fight.cause, *names))
        return False
    model = MODELS[fight.rules.damage.model]
    avoided = defence.clear or model.avoided(fight, shot, hit, defence.successes)
    if avoided:
        fight.emit(Avoided(fight.cause, *names))
    else:
        _locate(fight, shot)
        fight.emit(Hit(fight.cause, *names, shot.place, shot.riposte))
        levels = _hurt(fight, shot, hit, defence.successes)
        if shot.place or shot.weapon.qualities:
            for effect in AFTERMATH:
                effect(fight, shot, levels)
    if defence.declared:
        follow_defence(fight, defence.declared, succeeded=avoided)
    return not avoided


def take_aim(fight: Fight, shot: Shot) -> tuple[Call, Refusal | None]:
    """The to-hit roll, term by term, and anything that forbids it."""
    who, action, base = shot.attacker, shot.action, to_hit.base_difficulty(fight, shot)
    traits, kick = attack_traits(fight, who, shot.weapon), is_on_foot(fight, action)
    call, refusal = actions.price(fight, action, "hit", traits, base, shot.number, on_foot=kick)
    to_hit.modify(fight, shot, call)
    dropped = unable_to_wield(fight, who, shot.gear, action)
    return call, gone(shot.target) or dropped or refusal or undrawn(fight, who, shot.gear)


def roll_to_hit(fight: Fight, shot: Shot, call: Call) -> Result:
    who = shot.attacker
    let_fly(fight, who, shot.gear)
    wield(fight, who, shot.gear)
    if who.readiness.turns_aimed:
        fight.emit(Readied(fight.cause, who.name, "aim", 0))
    result = actions.exert(fight, shot.action, call, first=call.shot == 1)
    if result.botch and fight.rules.initiative.fumble:
        fight.emit(Readied(fight.cause, who.name, "fumble", fight.turn.agenda.number))
    return result


def _hurt(fight: Fight, shot: Shot, hit: int, defence: int) -> int:
    if "harmless" in shot.weapon.qualities:
        return 0
    blow = MODELS[fight.rules.damage.model].blow(fight, shot, hit, defence)
    if "disarms" not in shot.weapon.qualities:
        return suffer(fight, blow, shot)
    if blow.levels > shot.target.dots("Strength"):
        gain(fight, shot.target, "disarmed")
    return 0


def _locate(fight: Fight, shot: Shot) -> None:
    if shot.action.options.place == "random" and fight.rules.locations.enabled:
        die = [term("one die", 1, "locations.enabled")]
        face = fight.roll(
            Call(fight.line, "location", shot.attacker.sheet, die, [], [], shot.number)
        )
        rows = fight.rules.hit_locations.items()
        shot.place = next((place for place, row in rows if face.successes in row.faces), None)


def _riposte(fight: Fight, parried: Shot, parry: Declared | None, gear: str, surplus: int) -> None:
    who, target = parried.target, parried.attacker
    answer = Declared(id=parried.action.id, actor=who.name, verb="attacks")
    shot = Shot(answer, who, target, gear, fight.weapon(gear)[0], riposte=True, under=parry)
    pool = [term("the parry's surplus", surplus, "defence.riposte")]
    call = Call(fight.line, "riposte", who.sheet, pool, [to_hit.base_difficulty(fight, shot)])
    call.under = parry
    to_hit.outnumbered(fight, who, call)
    land(fight, shot, fight.roll(call).successes, UNDEFENDED)
