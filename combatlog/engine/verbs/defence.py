"""Dodging, parrying and blocking."""

from typing import NamedTuple, cast

from combatlog.dice.call import Call, term, total
from combatlog.engine.action import actions
from combatlog.engine.blow.blows import Shot
from combatlog.engine.blow.to_hit import outnumbered
from combatlog.engine.character.conditions import gain, held_by, hindered
from combatlog.engine.character.extra_actions import extra_refused, pay_for_extra
from combatlog.engine.character.points import shortfall, spend
from combatlog.engine.character.pools import (
    call_for,
    defence_used,
    parrying_with,
    traits_for,
    usual_difficulty,
)
from combatlog.engine.character.unable import barred, because, given_up, unable_to_wield
from combatlog.engine.core.declarations import defence_kind, shots_of, target_of
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.this_turn import Refusal
from combatlog.engine.verbs.weapon_handling import wield
from combatlog_events.dice import DEFENCES, Purpose, Term
from combatlog_events.inputs import Declared
from combatlog_events.outcomes import Defended
from combatlog_projections.state import Combatant

_UNAWARE = Refusal("the attack was not seen coming", rule="defence.surprise")


class Defence(NamedTuple):
    successes: int = 0
    clear: bool = False  # out of the way, whatever the attack rolled
    parried_with: str | None = None
    declared: Declared | None = None


UNDEFENDED = Defence()


def caught_unawares(fight: Fight, shot: Shot) -> bool:
    """Note an attack on its target, hit or miss, and say if it is one that cannot be answered."""
    doings = fight.doings(shot.target)
    doings.attacks_faced += 1
    surprised = "surprised" in shot.target.conditions and doings.attacks_faced == 1
    behind = shot.action.options.angle == "behind" and not doings.faced_from_behind
    doings.faced_from_behind |= behind
    return (surprised or behind) and fight.rules.defence.surprise == "first-attack"


def defend(fight: Fight, shot: Shot, *, unawares: bool) -> Defence:
    defence = _declared_against(fight, shot) or _free_dodge(fight, shot)
    if defence is None:
        _note_no_defence(fight, shot)
        return UNDEFENDED
    cause, fight.cause = fight.cause, defence.id
    made = _make(fight, shot, defence, unawares)
    fight.cause = cause
    return made


def _make(fight: Fight, shot: Shot, defence: Declared, unawares: bool) -> Defence:
    who, doings = shot.target, fight.doings(shot.target)
    kind = defence_used(fight, fight.rules, defence, shot.weapon)
    call, refusal = _price(fight, shot, defence, kind)
    if unawares and (not fight.dice.written(call) or _dice_are_for_later(fight, shot, defence)):
        return UNDEFENDED  # and the defence is kept for the next attack
    extra = _extra_needed(fight, who, defence)
    refusal = (
        (_UNAWARE if unawares else None)
        or _unable(fight, shot, defence, kind)
        or refusal
        or (extra_refused(fight, who, extra) if extra else None)
        or (actions.out_of_dice(fight, who, call) if kind != "move" else None)
        or (actions.brave_agony(fight, who, defence) if who.conditions else None)
        or (_abort(fight, who, defence) if _is_abort(fight, defence) else None)
    )
    if not defence.everything or refusal:
        doings.defences = tuple(each for each in doings.defences if each is not defence)
    if refusal and not _stands(fight, defence, call, refusal):
        return UNDEFENDED
    call.forbidden = refusal is not None
    if extra:
        pay_for_extra(fight, who, extra)
    doings.free_dodge_used |= not extra
    doings.aborted |= _is_abort(fight, defence)
    if kind == "move":
        fight.emit(Defended(fight.cause, who.name, "move", 0))
        return Defence(clear=True, declared=defence)
    doings.defences_made += defence.everything
    first = not defence.everything or doings.defences_made == 1
    successes = actions.exert(fight, defence, call, first=first).successes
    return _outcome(fight, shot, defence, call.purpose, successes)


def _dice_are_for_later(fight: Fight, shot: Shot, defence: Declared) -> bool:
    """Whether the defence written down could be for an attack that can be answered."""
    action, doings = shot.action, fight.doings(shot.target)
    under = fight.turn.agenda.dice.get(action.id, ())
    here = sum(x.purpose in DEFENCES and x.roller in (None, shot.target.name) for x in under)
    if not here:
        return not defence.targets and doings.attacks_faced < doings.attacks_declared
    later = range(shot.number + 1, shots_of(action) + 1)
    return here == 1 and any(target_of(action, number) == shot.target.name for number in later)


def _stands(fight: Fight, defence: Declared, call: Call, refusal: Refusal) -> bool:
    played = fight.dice.written(call)
    if defence.id.endswith(".free") and not (played and fight.dice.allows(defence.id, "forbidden")):
        return False  # nobody declared it, so there is nothing to list as skipped
    return fight.goes_ahead(defence, refusal, played=played)


def _outcome(fight: Fight, shot: Shot, defence: Declared, kind: Purpose, successes: int) -> Defence:
    who, rules, sketch = shot.target, fight.rules.defence, fight.turn.sketch
    if sketch and kind in sketch.unmade:
        return UNDEFENDED
    leaps = kind == "dodge" and 0 < rules.leap_successes <= successes
    clear = leaps and shot.weapon.hand_to_hand and shot.weapon.reach < rules.leap_feet
    fight.emit(Defended(fight.cause, who.name, "leap" if clear else kind, successes))
    if shot.weapon.firearm and fight.rules.gunplay.enabled:
        if not any(each.verb in ("moves", "runs") for each in fight.doings(who).declared):
            gain(fight, who, "prone")
    actions.strain(fight, who, ("Dexterity",))
    weapon = parrying_with(fight, defence) if kind == "parry" else None
    if weapon:
        wield(fight, who, weapon)
    return Defence(successes, clear, weapon, defence)


def _declared_against(fight: Fight, shot: Shot) -> Declared | None:
    """The defence written under this attack; else one naming the attacker; else any that fits."""
    best, best_rank = None, 9
    answers = fight.turn.agenda.answers
    for defence in fight.doings(shot.target).defences:
        if defence.id in answers:
            rank = 0 if answers[defence.id] == shot.action.id else 9
        elif defence.targets not in ((), (shot.attacker.name,)):
            rank = 9
        elif not shot.weapon.hand_to_hand and not _answers_missiles(fight, shot, defence):
            rank = 3 if _has_dice_here(fight, shot, defence) else 9
        else:
            rank = 1 if defence.targets else 2
        if rank < best_rank:
            best, best_rank = defence, rank
    return best


def _answers_missiles(fight: Fight, shot: Shot, defence: Declared) -> bool:
    return defence_used(fight, fight.rules, defence, shot.weapon) == "dodge"


def _has_dice_here(fight: Fight, shot: Shot, defence: Declared) -> bool:
    kind = defence_kind(defence)
    return any(given.purpose == kind for given in fight.turn.agenda.dice.get(shot.action.id, ()))


def _free_dodge(fight: Fight, shot: Shot) -> Declared | None:
    rules, doings = fight.rules.defence, fight.doings(shot.target)
    if not rules.free_dodge or doings.free_dodge_used or doings.free_dodge_spoken_for:
        return None
    if not rules.free_dodge_unasked:
        return None
    id = f"{shot.action.id}.free"
    return Declared(turn=shot.action.turn, id=id, actor=shot.target.name, verb="dodges")


def _note_no_defence(fight: Fight, shot: Shot) -> None:
    attacker, target = shot.attacker.name, shot.target.name
    if fight.precedent and (shot.action.id, target) not in fight.precedent.connected:
        if shot.target.standing and not fight.turn.agenda.invented:
            message = f"{attacker}'s attack now lands, and no defence by {target} is on record"
            fight.adapt(target, message)


def _price(fight: Fight, shot: Shot, defence: Declared, kind: str) -> tuple[Call, Refusal | None]:
    rules, who = fight.rules, shot.target
    purpose = cast(Purpose, "dodge" if kind == "move" else kind)
    traits, base = traits_for(fight, defence, shot.weapon), _base_difficulty(fight, shot)
    call, refusal = actions.price(
        fight, defence, purpose, traits, base, shot.number, on_foot=kind == "dodge"
    )
    call.under = defence
    if shot.weapon.hand_to_hand:
        outnumbered(fight, who, call)
    if shot.mode == "spray" and rules.gunplay.enabled:
        call.add_difficulty("a spray", rules.gunplay.spray_dodge, "gunplay.spray_dodge")
    elif shot.mode == "spray":
        call.add_difficulty("a spray", rules.autofire.spray_dodge, "autofire.spray_dodge")
    if _is_abort(fight, defence):
        call.add_difficulty("aborting", rules.defence.abort_difficulty, "defence.abort_difficulty")
    if defence.everything and not rules.defence.free_dodge:
        call.add_dice("full defence", _full_defence(fight, who, total(call.pool)), "defence.full")
    return call, refusal


def _base_difficulty(fight: Fight, shot: Shot) -> Term:
    rules = fight.rules.defence
    if not (shot.weapon.firearm and rules.gunfire_by_cover):
        return usual_difficulty(fight)
    for name, row in held_by(fight, shot.target):
        if row.dodge:
            return term(name, row.dodge, "defence.gunfire_by_cover")
    return term("gunfire, no cover", rules.open_ground, "defence.open_ground")


def _full_defence(fight: Fight, who: Combatant, pool: int) -> int:
    doings = fight.doings(who)
    if fight.rules.defence.full == "dwindling":
        return -doings.defences_made
    each, odd = divmod(max(pool, 0), max(doings.attacks_declared, 1))
    return each + (doings.defences_made < odd) - pool


def _extra_needed(fight: Fight, who: Combatant, defence: Declared) -> str | None:
    if defence.options.extra:
        return defence.options.extra
    if fight.rules.defence.free_dodge and fight.doings(who).free_dodge_used:
        return "rage" if who.sheet.kind == "werewolf" else "celerity"
    return None


def _unable(fight: Fight, shot: Shot, defence: Declared, kind: str) -> Refusal | None:
    who, ranged = shot.target, not shot.weapon.hand_to_hand
    if refusal := barred(fight, who, "no-defence"):
        return refusal
    if "surprised" in who.conditions and fight.rules.defence.surprise == "turn":
        return because(who, "surprised")
    if ranged and kind != "dodge":
        return Refusal("only a dodge answers a ranged attack")
    if ranged and (condition := hindered(fight, who, "no-ranged-defence")):
        return because(who, condition)
    if refusal := given_up(fight, who, defence):
        return refusal
    if who.conditions and (kind == "parry" or (kind == "block" and defence.gear)):
        return unable_to_wield(fight, who, parrying_with(fight, defence), defence)
    return None


def _is_abort(fight: Fight, defence: Declared) -> bool:
    return defence.verb == "aborts" and not fight.rules.defence.free_dodge


def _abort(fight: Fight, who: Combatant, defence: Declared) -> Refusal | None:
    """Pay for changing one's mind: a Willpower roll if its dice are given, or else a point."""
    if fight.rules.defence.abort == "free":
        return None
    agenda = fight.turn.agenda
    lines = agenda.given(defence, "willpower") + agenda.given(fight.line, "willpower")
    if any(given.roller in (None, who.name) for given in lines):
        call = call_for(fight, who, "willpower", ("Willpower",), usual_difficulty(fight))
        call.under = defence
        if fight.roll(call).successes:
            return None
        return Refusal("the Willpower roll to abort failed", rule="defence.abort")
    refusal = shortfall(fight, who, "willpower", 1)
    if refusal is None:
        spend(fight, who, "willpower", 1, "aborting")
    return refusal
