"""Throwing a grenade, where it lands, and whom it catches."""

from attrs import evolve

from combatlog.dice.call import term, total
from combatlog.dice.scoring import Result
from combatlog.engine.action import actions
from combatlog.engine.action.rulings import follow_defence
from combatlog.engine.blow.aftermath import suffer
from combatlog.engine.blow.blows import Blow, Shot, shot_for
from combatlog.engine.blow.damage import harm_of
from combatlog.engine.character.pools import usual_difficulty
from combatlog.engine.character.unable import gone
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.this_turn import Refusal
from combatlog.engine.verbs.attack import roll_to_hit, take_aim
from combatlog.engine.verbs.defence import caught_unawares, defend
from combatlog.engine.verbs.fire import terrify
from combatlog_events.inputs import Declared
from combatlog_events.outcomes import Avoided, Exploded, Hit


def throw(fight: Fight, action: Declared) -> bool:
    shot = shot_for(fight, action)
    call, refusal = take_aim(fight, shot)
    if not actions.begin(fight, action, refusal or _out_of_reach(fight, shot), call):
        return False
    result = roll_to_hit(fight, shot, call)
    if result.botch and action.options.pin_in:
        fight.emit(Exploded(fight.cause, None))
    else:
        for name, (yards, cover) in _caught(fight, shot, result).items():
            _blast(fight, evolve(shot, target=fight.who(name)), yards, cover)
        terrify(fight, shot)
    actions.strain(fight, shot.attacker, ("Dexterity",))
    return result.successes > 0


def _out_of_reach(fight: Fight, shot: Shot) -> Refusal | None:
    who, feet = shot.attacker, shot.action.options.feet
    reach = fight.rules.grenades.feet_per_dot * (who.dots("Strength") + who.dots("Potence"))
    if feet is None or feet <= reach:
        return None
    detail = f"{who.name} can throw {reach} feet"
    return Refusal("the throw is too long", detail, "grenades.feet_per_dot")


def _caught(fight: Fight, shot: Shot, result: Result) -> dict[str, tuple[int, int]]:
    """Everyone near the blast, with their distance in yards and their cover."""
    options, thrower, target = shot.action.options, shot.attacker.name, shot.target.name
    scatter = max(fight.rules.grenades.scatter - result.successes, 0)
    scatter = scatter if options.room is None else min(scatter, options.room)
    fight.emit(Exploded(fight.cause, *((thrower, 1) if result.botch else (target, scatter))))
    away: int | None = scatter
    if result.botch:
        away = None if options.feet is None else max(options.feet // 3 - 1, 0)
    caught = {} if away is None else {target: (away, 0)}
    covers = {}
    for named in fight.turn.agenda.blasts.get(shot.action.id, ()):
        yards, covers[named.who] = away if named.yards is None else named.yards, named.cover
        if yards is not None:
            caught[named.who] = yards, named.cover
    if result.botch:
        caught[thrower] = 1, covers.get(thrower, 0)
    return caught


def _blast(fight: Fight, shot: Shot, yards: int, cover: int) -> None:
    levels = fight.rules.grenades.levels if shot.weapon.damage is None else shot.weapon.damage
    terms = [
        term(shot.gear, levels, "grenades.levels"),
        term("yards away", -yards, "grenades.levels"),
        term("cover", -cover, "storyteller"),
        term("as declared", shot.action.options.damage, "storyteller"),
    ]
    if total(terms) < 1 or gone(shot.target):
        return
    defence = defend(fight, shot, unawares=caught_unawares(fight, shot))
    terms = [each for each in (*terms, term("dodge", -defence.successes)) if each.value]
    names, avoided = (shot.attacker.name, shot.target.name), total(terms) < 1
    fight.emit(Avoided(fight.cause, *names) if avoided else Hit(fight.cause, *names))
    if not avoided:
        difficulty = [usual_difficulty(fight)]
        harm = harm_of(shot.weapon)
        suffer(fight, Blow(shot.target, total(terms), harm, difficulty, names[0], terms=terms))
    if defence.declared:
        follow_defence(fight, defence.declared, succeeded=avoided)
