"""Phrases that are done at once: wounds, healing, points and conditions."""

from typing import cast

from combatlog.dice.call import Call
from combatlog.dice.terms import Terms, term
from combatlog.engine.blow.aftermath import suffer
from combatlog.engine.blow.blows import Blow, Force
from combatlog.engine.blow.soak import is_warded, soak_difficulty
from combatlog.engine.character.conditions import gain, lose
from combatlog.engine.character.effects import influence
from combatlog.engine.character.health_track import heal
from combatlog.engine.character.particulars import particulars_of
from combatlog.engine.character.points import change, points_left, room_for_blood
from combatlog.engine.character.pools import usual_difficulty
from combatlog.engine.character.ratings import lose_dots
from combatlog.engine.character.ruling import Ruling
from combatlog.engine.character.wounds import suffer_blood_loss, wound
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.beast import provoke
from combatlog.engine.power.conjured_fire import Fright, frighten
from combatlog.engine.power.working import Working, itemised, value
from combatlog.rules.phrases import Effect
from combatlog_events.gear import Harm
from combatlog_events.sheet import HARMS, Resource
from combatlog_projections.state import Combatant


def do(fight: Fight, working: Working, phrase: Effect) -> None:
    who, amount = working.person(phrase.who), max(value(fight, working, phrase.amount), 0)
    resource = cast(Resource, phrase.what)
    match phrase.does:
        case "harm":
            _harm(fight, working, phrase, amount)
        case "heal":
            heal(fight, who, amount, (cast(Harm, phrase.what),) if phrase.what else HARMS)
        case "gains":
            change(
                fight, who, resource, _as_much_as_fits(fight, who, resource, amount), working.source
            )
        case "loses":
            change(
                fight,
                who,
                resource,
                -min(amount, points_left(fight, who, resource)),
                working.source,
            )
        case "gives":
            _drain(fight, working, who, resource, min(amount, points_left(fight, who, resource)))
        case "dots":
            lose_dots(fight, who, phrase.what, amount)
        case "condition":
            gain(fight, who, phrase.what)
        case "lift":
            lose(fight, who, phrase.what)
        case "beast":
            provoke(fight, who, phrase.what, term(working.source, amount, working.rule))


def _harm(fight: Fight, working: Working, phrase: Effect, levels: int) -> None:
    who, harm, user = working.person(phrase.who), cast(Harm, phrase.what), working.user
    tags = ("power", working.source, *phrase.on)
    difficulty = [soak_difficulty(fight.rules, harm)]
    if phrase.soak_at:
        difficulty = itemised(fight, working, phrase.soak_at)
    if phrase.rolled:
        dice = Terms(
            "damage", [term(working.source, levels, working.rule)], [usual_difficulty(fight.rules)]
        )
        particulars = particulars_of(fight, user, who)
        Ruling(fight.book, user.physique, particulars, ("damage", *tags)).begin(dice)
        influence(dice, user.build, frozenset(("damage", *tags)), who.physique.exposure)
        call = fight.unrolled(Call(fight.line, user.sheet, fight.price(dice)))
        levels = fight.roll(call).successes
    if who is user and not phrase.soakable:
        wound(fight, who, levels, harm)
        return
    force = Force(
        harm, tuple(difficulty), soakable=phrase.soakable, armoured=phrase.armoured, tags=tags
    )
    blow = Blow(who, levels, force, user.name, of_a_power=True)
    before = who.health.damage
    if phrase.illusory:
        wound(fight, who, 0 if is_warded(who, force) else levels, harm, user.name)
    else:
        suffer(fight, blow)
    if phrase.on and levels and fight.referee.calls_for_courage():
        frighten(fight, working, who, Fright(phrase.on, levels, who.health.damage > before))


def _drain(fight: Fight, working: Working, who: Combatant, resource: Resource, points: int) -> None:
    user = working.user
    change(fight, who, resource, -points, working.source)
    change(fight, user, resource, _as_much_as_fits(fight, user, resource, points), working.source)
    if resource == "blood":
        suffer_blood_loss(fight, who, points, user.name)


def _as_much_as_fits(fight: Fight, who: Combatant, resource: Resource, points: int) -> int:
    """Only Rage can rise past its rating."""
    if resource == "blood":
        return max(min(points, room_for_blood(fight, who)), 0)
    reserve = who.points.get(resource)
    if resource == "rage" or reserve is None:
        return points
    most = who.ratings.get(resource.title(), reserve.most)  # a dot may have been lost since
    return max(min(points, most - reserve.left), 0)
