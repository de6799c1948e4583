"""Shooting: rate, ammunition, and which rolls answer which rounds."""

from attrs import evolve

from combatlog.dice.call import Call
from combatlog.engine.action import actions
from combatlog.engine.action.plan import rate_of
from combatlog.engine.blow import autofire
from combatlog.engine.blow.blows import Shot, shot_for
from combatlog.engine.character.unable import gone, unable_to_act
from combatlog.engine.core.declarations import shots_of, target_of
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.this_turn import Refusal
from combatlog.engine.verbs.attack import land, roll_to_hit, take_aim
from combatlog.engine.verbs.defence import UNDEFENDED, Defence, caught_unawares, defend
from combatlog.engine.verbs.fire import terrify
from combatlog.engine.verbs.weapon_handling import draw_once, draws_owed, fill_clip
from combatlog_events.inputs import Declared
from combatlog_events.outcomes import RoundsChanged


def shoot(fight: Fight, action: Declared) -> bool:
    landed = fired = False
    refused: set[Refusal] = set()
    for number in range(1, shots_of(action) + 1):
        shot = shot_for(fight, action, number)
        autofire.select_fire(fight, shot)
        if fight.other_rules and _readies_instead(fight, shot):
            break
        call, refusal = _take_aim(fight, shot)
        refusal = unable_to_act(fight, shot.attacker, action) or refusal
        played = _was_played(fight, shot, call) if refusal else None
        if refusal in refused and not (played and fight.dice.allows(action.id, "forbidden")):
            continue  # it is listed as skipped once
        if actions.begin(fight, action, refusal, call, shot=number, played=played):
            landed |= _fire(fight, shot, call)
            fired = True
        elif refusal:
            refused.add(refusal)
    if fired:
        terrify(fight, shot)
    return landed


def _take_aim(fight: Fight, shot: Shot) -> tuple[Call, Refusal | None]:
    if shot.mode == "spray":  # it is aimed at whoever is still there
        here = (fight.who(name) for name in shot.action.targets)
        shot.target = next((who for who in here if not gone(who)), shot.target)
    call, refusal = take_aim(fight, shot)
    return call, refusal or autofire.mode_refused(fight, shot) or _not_ready(fight, shot)


def _not_ready(fight: Fight, shot: Shot) -> Refusal | None:
    left, rate = autofire.rounds_in(shot), rate_of(shot.weapon)
    if autofire.too_few_rounds(shot):
        return Refusal(f"{shot.gear} has too few rounds left" if left else f"{shot.gear} is empty")
    if fight.doings(shot.attacker).shots.count(shot.gear) >= rate:
        return Refusal(f"{shot.gear} has a rate of {rate}", rule=fight.weapon(shot.gear)[1])
    return None


def _was_played(fight: Fight, shot: Shot, call: Call) -> bool:
    """Whether there are dice for a forbidden shot, and not only for the lawful ones after it."""
    action = shot.action
    if not actions.was_played(fight, action, call):
        return False
    if not gone(shot.target) or len(action.targets) == 1:
        return True
    later = range(shot.number + 1, shots_of(action) + 1)
    lawful = sum(not gone(fight.who(target_of(action, number))) for number in later)
    made = sum(id.startswith(f"{action.id}.hit") for id in fight.turn.roll_ids)
    return len(fight.turn.agenda.given(action, "hit")) - made > lawful


def _readies_instead(fight: Fight, shot: Shot) -> bool:
    """In a replay, a shot that now needs a draw or a reload is spent on that."""
    who = shot.attacker
    empty = autofire.too_few_rounds(shot) and shot.rounds <= (shot.weapon.clip or 0)
    if not (empty or draws_owed(fight, who, shot.gear)) or not fight.was_lawful(shot.action):
        return False
    if unable_to_act(fight, who, shot.action):
        return False
    (fill_clip if empty else draw_once)(fight, who, shot.gear)
    instead = "reloads" if empty else "draws"
    fight.adapt(who.name, f"{who.name} {instead} {shot.gear} instead of shooting")
    return True


def _fire(fight: Fight, shot: Shot, call: Call) -> bool:
    who, doings = shot.attacker, fight.doings(shot.attacker)
    if (left := autofire.rounds_in(shot)) is not None:
        fight.emit(RoundsChanged(fight.cause, who.name, shot.gear, max(left - shot.rounds, 0)))
    if shot.mode == "spray":
        landed = _spray(fight, shot, call)
    elif shot.mode == "burst" and fight.rules.autofire.burst == "each-round":
        landed = _burst(fight, shot, call)
    else:
        unawares = caught_unawares(fight, shot)
        hit = roll_to_hit(fight, shot, call).successes
        landed = land(fight, shot, hit, _dodge(fight, shot, hit, unawares))
    if not fight.turn.downtime:
        doings.shots += (shot.gear,)
        doings.shot_at |= set(shot.action.targets) if shot.mode == "spray" else {shot.target.name}
    actions.strain(fight, who, ("Dexterity",))
    return landed


def _dodge(fight: Fight, shot: Shot, hit: int, unawares: bool) -> Defence:
    """Under some rules, one dodge roll counts against several single shots from one gun."""
    if not hit:
        return UNDEFENDED
    most = fight.rules.defence.shots_per_dodge
    if most == 1 or shot.mode != "single":
        return defend(fight, shot, unawares=unawares)
    doings, gun = fight.doings(shot.target), (shot.attacker.name, shot.gear)
    successes, used = doings.dodging.get(gun, (0, most))
    if used < most:
        doings.dodging = {**doings.dodging, gun: (successes, used + 1)}
        return Defence(successes)
    defence = defend(fight, shot, unawares=unawares)
    if defence.declared:
        doings.dodging = {**doings.dodging, gun: (defence.successes, 1)}
    return defence


def _burst(fight: Fight, shot: Shot, call: Call) -> bool:
    unawares = caught_unawares(fight, shot)
    first = (shot.number - 1) * shot.rounds + 1
    rounds = [evolve(shot, number=number) for number in range(first, first + shot.rounds)]
    calls = [
        evolve(
            call,
            shot=each.number,
            pool=[*call.pool],
            difficulty=[*call.difficulty],
            bonus=[*call.bonus],
        )
        for each in rounds
    ]
    hits = [
        roll_to_hit(fight, each, own).successes for each, own in zip(rounds, calls, strict=True)
    ]
    defence = defend(fight, shot, unawares=unawares) if any(hits) else UNDEFENDED
    landed = [land(fight, each, hit, defence) for each, hit in zip(rounds, hits, strict=True)]
    return any(landed)


def _spray(fight: Fight, shot: Shot, call: Call) -> bool:
    everyone = [
        evolve(shot, target=fight.who(name), number=number)
        for number, name in enumerate(shot.action.targets, start=1)
    ]
    caught = [each for each in everyone if not gone(each.target)] or everyone
    shares = autofire.deal(fight, shot, roll_to_hit(fight, shot, call).successes, len(caught))
    landed = False
    for each, share in zip(caught, shares, strict=True):
        unawares = caught_unawares(fight, each)
        landed |= land(fight, each, share, _dodge(fight, each, share, unawares))
    return landed
