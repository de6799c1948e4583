"""Shooting: rate, ammunition, and which rolls answer which rounds."""

from collections import Counter

from attrs import evolve

from combatlog.dice.call import Call
from combatlog.engine.action import actions
from combatlog.engine.action.actions import Attempt
from combatlog.engine.action.plan import rate_of
from combatlog.engine.blow import autofire
from combatlog.engine.blow.blows import Shot
from combatlog.engine.character.unable import gone, unable_to_act
from combatlog.engine.core.declarations import NOT_TAKEN, Achieved, Action, Refusal, target_of
from combatlog.engine.core.fight import Fight
from combatlog.engine.verbs.attack import land, roll_to_hit, take_aim
from combatlog.engine.verbs.defence import UNDEFENDED, Defence, caught_unawares, defend
from combatlog.engine.verbs.fire import terrify
from combatlog.engine.verbs.weapon_handling import is_wound, note_the_load, unwound
from combatlog_events.outcomes import RoundsChanged


def may_shoot(fight: Fight, action: Action) -> Attempt:
    call, refusal = _take_aim(fight, _aimed(fight, action, 1))
    return actions.consider(fight, action, refusal, call)


def shoot(fight: Fight, action: Action) -> Achieved:
    through: Counter[str] = Counter()
    refused: set[Refusal] = set()
    for number in range(1, action.shots + 1):
        if fight.referee.readies_instead(fight, action, number):
            break
        shot = _aimed(fight, action, number)
        call, refusal = _take_aim(fight, shot)
        played = _was_played(fight, shot, call) if refusal else None
        if refusal in refused and not (played and fight.referee.lets_stand(action.id, "forbidden")):
            continue  # it is listed as skipped once
        attempt = actions.consider(fight, action, refusal, call)
        if actions.begin(fight, action, attempt, played=played):
            for name, successes in _fire(fight, shot, attempt.call or call):
                through[name] += successes
        elif refusal:
            refused.add(refusal)
    if not through:
        return NOT_TAKEN
    terrify(fight, shot)
    return Achieved.on({name: through[name] for name in action.targets})


def _aimed(fight: Fight, action: Action, number: int) -> Shot:
    shot = autofire.loaded(fight, action, number)
    if shot.mode == "spray":  # it is aimed at whoever is still there
        here = (fight.who(name) for name in action.targets)
        shot.target = next((who for who in here if not gone(fight, who)), shot.target)
    return shot


def _take_aim(fight: Fight, shot: Shot) -> tuple[Call, Refusal | None]:
    call, refusal = take_aim(fight, shot)
    refusal = unable_to_act(fight, shot.attacker, shot.action) or refusal
    return call, refusal or autofire.mode_refused(fight, shot) or _not_ready(fight, shot)


def _not_ready(fight: Fight, shot: Shot) -> Refusal | None:
    left, rate = autofire.rounds_in(shot), rate_of(shot.weapon)
    if autofire.too_few_rounds(shot):
        if not left and is_wound(fight, shot.gear):
            return unwound(fight, shot.attacker, shot.gear)
        return Refusal(f"{shot.gear} has too few rounds left" if left else f"{shot.gear} is empty")
    if fight.doings(shot.attacker).shots.count(shot.gear) >= rate:
        return Refusal(f"{shot.gear} has a rate of {rate}", rule=fight.weapon(shot.gear)[1])
    return None


def _was_played(fight: Fight, shot: Shot, call: Call) -> bool:
    """Whether there are dice for a forbidden shot, and not only for the lawful ones after it."""
    action = shot.action
    if not actions.was_played(fight, action, call):
        return False
    if not gone(fight, shot.target) or len(action.targets) == 1:
        return True
    later = range(shot.number + 1, action.shots + 1)
    lawful = sum(not gone(fight, fight.who(target_of(action, number))) for number in later)
    made = sum(id.startswith(f"{action.id}.hit") for id in fight.turn.roll_ids)
    return len(fight.turn.agenda.given(action, "hit")) - made > lawful


def _fire(fight: Fight, shot: Shot, call: Call) -> list[tuple[str, int]]:
    """Each target, with the successes that got through."""
    who, doings = shot.attacker, fight.doings(shot.attacker)
    if shot.action.options.load:
        note_the_load(fight, who, shot.gear, shot.action.options.load)
    if (left := autofire.rounds_in(shot)) is not None:
        fight.emit(RoundsChanged(fight.cause, who.name, shot.gear, max(left - shot.rounds, 0)))
    if shot.mode == "spray":
        landed = _spray(fight, shot, call)
    elif shot.mode == "burst" and fight.rules.autofire.burst == "each-round":
        landed = _burst(fight, shot, call)
    else:
        unawares = caught_unawares(fight, shot)
        hit = roll_to_hit(fight, shot, call).successes
        landed = [(shot.target.name, land(fight, shot, hit, _dodge(fight, shot, hit, unawares)))]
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


def _burst(fight: Fight, shot: Shot, call: Call) -> list[tuple[str, int]]:
    unawares = caught_unawares(fight, shot)
    first = (shot.number - 1) * shot.rounds + 1
    rounds = [evolve(shot, number=number) for number in range(first, first + shot.rounds)]
    hits = [roll_to_hit(fight, each, evolve(call, shot=each.number)).successes for each in rounds]
    defence = defend(fight, shot, unawares=unawares) if any(hits) else UNDEFENDED
    return [
        (each.target.name, land(fight, each, hit, defence))
        for each, hit in zip(rounds, hits, strict=True)
    ]


def _spray(fight: Fight, shot: Shot, call: Call) -> list[tuple[str, int]]:
    everyone = [
        evolve(shot, target=fight.who(name), number=number)
        for number, name in enumerate(shot.action.targets, start=1)
    ]
    caught = [each for each in everyone if not gone(fight, each.target)] or everyone
    shares = autofire.deal(fight, shot, roll_to_hit(fight, shot, call).successes, len(caught))
    landed = []
    for each, share in zip(caught, shares, strict=True):
        unawares = caught_unawares(fight, each)
        defence = _dodge(fight, each, share, unawares)
        landed.append((each.target.name, land(fight, each, share, defence)))
    return landed
