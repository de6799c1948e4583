"""Fire, and what vampires do at the sight of it."""

from combatlog.dice.terms import term
from combatlog.engine.action import actions
from combatlog.engine.action.actions import Attempt
from combatlog.engine.action.plan import effort_of
from combatlog.engine.blow.aftermath import suffer
from combatlog.engine.blow.blows import Blow, Force, Shot
from combatlog.engine.character.conditions import hindered, lose
from combatlog.engine.character.flames import ON_FIRE, Flame, flames_on
from combatlog.engine.character.pools import DIGGING
from combatlog.engine.character.wounds import wound
from combatlog.engine.core.declarations import DONE, NOT_TAKEN, Achieved, Action, Refusal
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.beast import brave, face_the_fire, is_holding_out, provoked
from combatlog_events.dice import Term
from combatlog_projections.state import Combatant

_DIRECT_SUN = 10  # the difficulty of soaking it


def terrify(fight: Fight, shot: Shot) -> None:
    """Rötschreck, once a turn for each weapon. Only its target need face a mere torch."""
    weapon = shot.weapon
    base = _courage_difficulty(fight, shot) if weapon.qualities or weapon.fiery else None
    is_small = weapon.fiery and not weapon.ignites
    sight = shot.attacker.name, shot.gear, *[shot.target.name] * is_small
    if base is None or sight in fight.turn.fires_seen:
        return
    fight.turn.fires_seen.add(sight)
    for who in [shot.target] if is_small else list(fight.state.characters.values()):
        if weapon.fiery and _rolls_it_apart(fight, who):
            continue
        if weapon.fiery and who is shot.target and fight.doings(who).burned:
            face_the_fire(fight, who, provoked(fight, "being burned"))
        elif not (hindered(fight.rules, who, "blind") or (weapon.fiery and who is shot.attacker)):
            face_the_fire(fight, who, base)


def burn(fight: Fight, who: Combatant) -> None:
    """As a turn ends."""
    for flame in list(flames_on(fight, who)):
        if not hindered(fight.rules, who, "gone"):
            heat = term(flame.condition, flame.heat, f"conditions.{flame.condition}")
            size = term(flame.condition, flame.size, heat.rule)
            force = Force("aggravated", (heat,), armoured=False, tags=(flame.burns,))
            suffer(fight, Blow(who, flame.size, force, terms=(size,), of_a_power=True))
            _endure(fight, who, flame)


def _endure(fight: Fight, who: Combatant, flame: Flame) -> None:
    """Each success of a vampire's Courage buys a turn of it, until there are enough."""
    gained = who.conditions.get(flame.condition)
    if not gained or who.sheet.kind != "vampire" or _rolls_it_apart(fight, who):
        return
    since = max(gained.turn, 1)
    sun = "direct sun" if flame.heat >= _DIRECT_SUN else "veiled sun"
    fear = provoked(fight, "being burned" if flame.burns == "fire" else sun)
    is_new = flame.burns == "fire" and since == fight.turn.number
    at_the_blow = (fight.doings(who).courage or 0) if is_new else 0
    brave(fight, who, f"{flame.condition} since {gained.action}", since, fear, at_the_blow)


def _rolls_it_apart(fight: Fight, who: Combatant) -> bool:
    """On a `resists rotschreck` line, which then decides for as long as it lasts."""
    given = fight.turn.agenda.dice.get(fight.line.id, ())
    if any(each.purpose == "courage" and each.roller in (None, who.name) for each in given):
        return False
    declared = ((each.verb, each.word) for each in fight.doings(who).declared)
    return ("resists", "rotschreck") in declared or is_holding_out(who, "rotschreck")


def may_douse(fight: Fight, action: Action) -> Attempt:
    who = fight.who((*action.targets, action.actor)[0])
    refusal = None if ON_FIRE in who.conditions else Refusal(f"{who.name} is not on fire")
    return actions.consider(fight, action, refusal)


def douse(fight: Fight, action: Action) -> Achieved:
    if not actions.begin(fight, action, may_douse(fight, action)):
        return NOT_TAKEN
    lose(fight, fight.who((*action.targets, action.actor)[0]), ON_FIRE)
    return DONE


def may_dig(fight: Fight, action: Action) -> Attempt:
    base = term("digging out", fight.rules.fire.dig_difficulty, "fire.dig_difficulty")
    terms, refusal = actions.terms_of(
        fight.book, effort_of(fight, action), "stamina", DIGGING, base
    )
    if not hindered(fight.rules, fight.who(action.actor), "must-dig"):
        refusal = Refusal("there is nothing to dig out")
    return actions.consider(fight, action, refusal, actions.own_roll(fight, action, terms))


def dig_out(fight: Fight, action: Action) -> Achieved:
    who, result = fight.who(action.actor), actions.try_for(fight, action, may_dig(fight, action))
    if result is None:
        return NOT_TAKEN
    if burning := hindered(fight.rules, who, "must-dig"):
        lose(fight, who, burning)
    if not result.successes:
        wound(fight, who, 1, "aggravated")
    actions.strain(fight, who, DIGGING)
    return Achieved(result.successes)


def _courage_difficulty(fight: Fight, shot: Shot) -> Term | None:
    rules, qualities = fight.rules.fire, shot.weapon.qualities
    if shot.weapon.fiery:
        return provoked(fight, "bonfire" if shot.weapon.ignites else "torch")
    if "phosphorus" in qualities:
        return term("white phosphorus", rules.phosphorus_courage, "fire.phosphorus_courage")
    if "dragon fire" in qualities:
        return term("dragon fire", rules.dragon_courage, "fire.dragon_courage")
    if "incendiary" in qualities:
        return term("incendiary rounds", rules.incendiary_courage, "fire.incendiary_courage")
    return None
