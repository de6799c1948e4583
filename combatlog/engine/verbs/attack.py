"""An attack, from the to-hit roll to the wound."""

from itertools import takewhile

from combatlog.dice.call import Call
from combatlog.dice.scoring import Result
from combatlog.dice.terms import Price, Terms, term, total
from combatlog.engine.action import actions
from combatlog.engine.action.actions import Attempt
from combatlog.engine.action.plan import Effort, effort_of, is_free_off_hand
from combatlog.engine.action.rulings import follow_defence
from combatlog.engine.blow import to_hit
from combatlog.engine.blow.aftermath import AFTERMATH, suffer
from combatlog.engine.blow.autofire import loaded
from combatlog.engine.blow.blows import Attack, Force, Shot, edged, shot_for
from combatlog.engine.blow.damage import MODELS, harm_done, harm_of
from combatlog.engine.blow.soak import is_warded
from combatlog.engine.character.ambush import advantage_over, spring
from combatlog.engine.character.conditions import gain, hindered, holder_of
from combatlog.engine.character.holds import no_hold_to_bite
from combatlog.engine.character.pools import attack_traits, is_on_foot
from combatlog.engine.character.ruling import Ruling
from combatlog.engine.character.stance import stance_of
from combatlog.engine.character.unable import gone, out_of_sight, unable_to_wield
from combatlog.engine.core.book import Book
from combatlog.engine.core.declarations import NOT_TAKEN, Achieved, Action, Refusal
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.knowing import natural_weapons, powers_of, weapons_from
from combatlog.engine.power.occasions import after_a_hit
from combatlog.engine.power.rule_triggers import catch_up
from combatlog.engine.verbs.defence import UNDEFENDED, Defence, caught_unawares, defend
from combatlog.engine.verbs.fire import terrify
from combatlog.engine.verbs.weapon_handling import let_fly, undrawn, wield
from combatlog.words import state_words
from combatlog_events.outcomes import Avoided, Hit, Missed, Readied

_FANGS = ("weapons.bite", "weapons.kiss")


def may_attack(fight: Fight, action: Action) -> Attempt:
    return _may_strike(fight, shot_for(fight, action))


def attack(fight: Fight, action: Action) -> Achieved:
    shot = shot_for(fight, action)
    return strike(fight, shot, _may_strike(fight, shot))


def strike(fight: Fight, shot: Shot, attempt: Attempt) -> Achieved:
    if not (actions.begin(fight, shot.action, attempt) and attempt.call):
        return NOT_TAKEN
    if fight.events is not None and shot.weapon.kind == "manoeuvre":
        _doubt_the_weapon(fight, shot)
    unawares = caught_unawares(fight, shot)
    hit = roll_to_hit(fight, shot, attempt.call).successes
    defence = defend(fight, shot, unawares=unawares) if hit else UNDEFENDED
    through = land(fight, shot, hit, defence)
    if defence.parried_with and defence.successes > hit:
        _strike_back(fight, shot, defence.declared, defence.parried_with, defence.successes - hit)
    if shot.weapon.fiery:
        terrify(fight, shot)
    actions.strain(fight, shot.attacker, ("Dexterity",))
    return Achieved(through)


def land(fight: Fight, shot: Shot, hit: int, defence: Defence) -> int:
    """Deal all that comes of an attack, and give the successes that got through."""
    attacker, target = shot.attacker.name, shot.target.name
    if not hit:
        fight.tell(Missed, attacker, target)
        return 0
    catch_up(fight)  # what a rule makes of the rolls so far can bear on the damage
    model = MODELS[fight.rules.damage.model]
    avoided = defence.clear or model.avoided(fight, shot, hit, defence.successes)
    if avoided:
        fight.tell(Avoided, attacker, target)
    else:
        if fight.rules.defence.all_or_nothing:
            defence = defence._replace(successes=0)
        if shot.action.options.place == "random":
            _locate(fight, shot)
        fight.tell(Hit, attacker, target, shot.place, shot.riposte)
        levels = _hurt(fight, shot, hit, defence.successes)
        if not _passes_through(fight, shot):
            does_more = shot.place or shot.weapon.qualities or shot.weapon.fiery
            for effect in AFTERMATH if does_more else ():
                effect(fight, shot, levels)
            after_a_hit(fight, shot, max(hit - defence.successes, 1), levels)
    if defence.declared:
        follow_defence(fight, defence.declared, succeeded=avoided)
    return 0 if avoided else max(hit - defence.successes, 1)


def take_aim(fight: Fight, shot: Shot) -> tuple[Call, Refusal | None]:
    """The to-hit roll, and anything about the attack itself that forbids it."""
    who, action = shot.attacker, shot.action
    effort = effort_of(fight, action, shot.number, shot.target)
    price, refusal = fight.recall(_to_hit_roll, effort, shot.attack)
    if shot.target.conditions and (dice := advantage_over(who, shot.target)):
        price = fight.recall(actions.with_more_dice, price, "ambush", dice, "defence.surprise")
    if action.options.off_hand and is_free_off_hand(fight.book, action.intent):
        price = fight.recall(_with_the_off_hand, price, effort, _main_pool(fight, action))
    dropped = unable_to_wield(fight, who, shot.gear, action)
    if shot.target.conditions and not action.options.blind and action.verb != "throws":
        dropped = dropped or out_of_sight(fight, who, shot.target)
    refusal = gone(fight, shot.target) or dropped or refusal or undrawn(fight, who, shot.gear)
    call = Call(fight.line, who.sheet, price, shot.number, action)
    if (sure := _cannot_miss(fight, shot)) and not fight.referee.was_written(call):
        call.price = fight.recall(_with_no_roll, price, sure)
    return call, refusal


def roll_to_hit(fight: Fight, shot: Shot, call: Call) -> Result:
    who = shot.attacker
    let_fly(fight, who, shot.gear)
    wield(fight, who, shot.gear)
    if shot.target.conditions:
        spring(fight, shot.action, who, shot.target)
    if who.readiness.turns_aimed:
        fight.emit(Readied(fight.cause, who.name, "aim", 0))
    result = actions.exert(fight, shot.action, call, first=call.shot == 1)
    if not result.successes and (sure := _cannot_miss(fight, shot)):
        refusal = Refusal(f"nobody can miss somebody who {state_words(sure)}")
        if not (fight.referee.lets_stand(shot.action.id, "forbidden")):
            return Result(1)
        fight.goes_ahead(shot.action, refusal._replace(rule=f"conditions.{sure}"), played=True)
    if result.botch and fight.rules.initiative.fumble:
        fight.emit(Readied(fight.cause, who.name, "fumble", fight.turn.number))
    return result


def _may_strike(fight: Fight, shot: Shot) -> Attempt:
    call, refusal = take_aim(fight, shot)
    if not refusal and fight.rules.melee.bite_needs_hold and _is_with_fangs(fight, shot):
        refusal = no_hold_to_bite(fight, shot.attacker, shot.target)
    return actions.consider(fight, shot.action, refusal, call)


def _is_with_fangs(fight: Fight, shot: Shot) -> bool:
    return "bites" in shot.weapon.qualities and fight.weapon(shot.gear)[1] in _FANGS


def _to_hit_roll(book: Book, effort: Effort, attack: Attack) -> tuple[Price, Refusal | None]:
    terms, refusal = actions.terms_of(
        book,
        effort,
        "hit",
        attack_traits(book, effort.who, attack.weapon),
        to_hit.base_difficulty(book, attack),
        on_foot=is_on_foot(book, effort.intent),
        tags=attack.tags,
        target=attack.target,
    )
    to_hit.modify(book, effort.who, attack, terms)
    return book.price(terms), refusal


def _cannot_miss(fight: Fight, shot: Shot) -> str | None:
    """What leaves the target helpless, if the attack is a plain one at somebody in sight."""
    target, options = shot.target, shot.action.options
    if target.standing and not target.conditions:
        return None
    is_wild = shot.mode == "spray" or shot.action.verb == "throws" or options.range == "long range"
    if is_wild or to_hit.is_blind(fight.book, shot.attack):
        return None
    rows = fight.rules.conditions
    return next(
        (x for x in (target.status, *target.conditions) if x in rows and rows[x].sure_hit), None
    )


def _with_no_roll(book: Book, price: Price, condition: str) -> Price:
    terms = price.reopened()
    terms.score = term(f"target {condition}", 1, f"conditions.{condition}")
    return book.price(terms)


def _main_pool(fight: Fight, action: Action) -> int | None:
    """That of the attack declared before it, or else of the first."""
    declared = fight.turn.doings[action.actor].declared
    before = takewhile(lambda each: each.id != action.id, declared)
    nearest_first = (*reversed([*before]), *declared)
    main = next((x for x in nearest_first if x.aimed_at and not x.options.off_hand), None)
    return take_aim(fight, loaded(fight, main))[0].price.asked.pool if main else None


def _with_the_off_hand(book: Book, price: Price, effort: Effort, main: int | None) -> Price:
    """It has half of all that the main hand has, and any dice that its own line adds."""
    terms, share = price.reopened(), 1 if effort.who.ambidextrous else 2
    own = total(terms.pool)
    dice = own // share if main is None else main // share + effort.intent.options.dice
    terms.add_dice("off hand", dice - own, "attack.off_hand")
    return book.price(terms)


def _doubt_the_weapon(fight: Fight, shot: Shot) -> None:
    who, gear, target = shot.attacker, shot.gear, shot.target
    if who.sheet.kind not in ("vampire", "ghoul") or fight.weapon(gear)[1] == "gear":
        return
    if gear == "bite":
        loose = holder_of(who) != target.name and not hindered(fight.rules, target, "no-defence")
        is_doubtful = loose and not fight.rules.melee.bite_needs_hold
        if is_doubtful and no_hold_to_bite(fight, who, target):
            fight.warn(who.name, f"{who.name} bites with no hold on {target.name}")
    elif gear in weapons_from(fight.book.powers.rows) and gear not in natural_weapons(who):
        if gear not in weapons_from(powers_of(fight, who)) and not who.sheet.inferred:
            fight.warn(who.name, f"{who.name} has no power that gives {gear}")


def _passes_through(fight: Fight, shot: Shot) -> bool:
    if "ward" not in shot.target.build.added:
        return False
    attack = shot.attack
    return is_warded(shot.target, Force(harm_done(fight.book, attack), (), tags=attack.tags))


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
    if fight.rules.locations.enabled:
        die = fight.price(Terms("location", [term("one die", 1, "locations.enabled")], []))
        face = fight.roll(Call(fight.line, shot.attacker.sheet, die, shot.number))
        rows = fight.rules.hit_locations.items()
        shot.place = next((place for place, row in rows if face.successes in row.faces), None)


def _strike_back(
    fight: Fight, parried: Shot, parry: Action | None, gear: str, surplus: int
) -> None:
    who, rules, weapon = parried.target, fight.rules.defence, fight.weapon(gear)[0]
    answer = Action(id=parried.action.id, actor=who.name, verb="attacks")
    shot = Shot(answer, who, parried.attacker, gear, weapon, riposte=True, under=parry)
    is_a_blade = weapon.held and harm_of(weapon) != "bashing"
    if rules.riposte:
        _riposte(fight, shot, surplus)
    elif rules.parry_wounds and is_a_blade and not parried.weapon.held:
        land(fight, edged(fight, shot), 1 + surplus, UNDEFENDED)
    if weapon.fiery and fight.doings(shot.target).burned:
        terrify(fight, shot)


def _riposte(fight: Fight, shot: Shot, surplus: int) -> None:
    who, target, parry = shot.attacker, shot.target, shot.under
    pool = [term("the parry's surplus", surplus, "defence.riposte")]
    terms = Terms("riposte", pool, [to_hit.base_difficulty(fight.book, shot.attack)])
    stance = stance_of(fight, who, target)
    Ruling(fight.book, stance, stance.particulars, ("riposte", *shot.attack.tags)).begin(terms)
    to_hit.outnumbered(fight.book, stance, terms)
    call = Call(fight.line, who.sheet, fight.price(terms), under=parry)
    land(fight, shot, fight.roll(call).successes, UNDEFENDED)
