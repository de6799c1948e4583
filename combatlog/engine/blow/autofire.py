"""Bursts, full auto and sprays: the rounds that they take, and the dice that they give."""

from combatlog.dice.call import Call, term
from combatlog.engine.blow.blows import Mode, Shot
from combatlog.engine.core.declarations import is_spray
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.this_turn import Refusal
from combatlog_events.inputs import Declared

_USUAL_ROUNDS = 10


def select_fire(fight: Fight, shot: Shot) -> None:
    shot.mode = mode_of(shot.action)
    shot.rounds = rounds_for(fight, shot)


def mode_of(action: Declared) -> Mode:
    return "spray" if is_spray(action) else action.options.fire or "single"


def rounds_in(shot: Shot) -> int | None:
    """What is left in the gun, if its clip is known."""
    return shot.attacker.ammo.get(shot.gear, shot.weapon.clip)


def too_few_rounds(shot: Shot) -> bool:
    left = rounds_in(shot)
    return left is not None and left < shot.rounds


def rounds_for(fight: Fight, shot: Shot) -> int:
    if shot.mode == "single":
        return 1
    if shot.mode == "burst":
        return fight.rules.autofire.burst_rounds
    emptying = rounds_in(shot) if shot.action.verb == "shoots" else None
    return shot.action.options.bullets or emptying or _USUAL_ROUNDS


def mode_refused(fight: Fight, shot: Shot) -> Refusal | None:
    if shot.mode == "single":
        return None
    if ("burst" if shot.mode == "burst" else "automatic") not in shot.weapon.qualities:
        what = "a burst" if shot.mode == "burst" else "full auto"
        return Refusal(f"{shot.gear} cannot fire {what}")
    if shot.mode == "burst":
        return None
    rules = fight.rules
    if _really_sprays(fight, shot):
        least, rule = rules.autofire.spray_rounds, "autofire.spray_rounds"
    elif rules.gunplay.enabled:
        least, rule = rules.gunplay.auto_rounds, "gunplay.auto_rounds"
    else:
        least, rule = rules.autofire.auto_rounds, "autofire.auto_rounds"
    if shot.rounds < least:
        return Refusal(f"that takes at least {least} rounds", rule=rule)
    return None


def add_mode(fight: Fight, shot: Shot, call: Call) -> None:
    rules, gunplay = fight.rules.autofire, fight.rules.gunplay
    if shot.mode == "burst":
        if rules.burst == "bonus":
            call.add_dice("burst", rules.burst_dice, "autofire.burst_dice")
            call.add_difficulty("burst", rules.burst_difficulty, "autofire.burst_difficulty")
    elif _really_sprays(fight, shot):
        if gunplay.enabled:
            _weight_of_fire(fight, shot, call)
        else:
            call.add_dice("spray", rules.spray_dice, "autofire.spray_dice")
        if rules.spray == "hexes":
            hexes = shot.action.options.hexes or len(shot.action.targets)
            call.add_difficulty("hexes covered", hexes, "autofire.spray")
        call.add_difficulty("spray", rules.spray_difficulty, "autofire.spray_difficulty")
    elif gunplay.enabled and not rounds_in(shot) == shot.rounds >= rules.auto_rounds:
        _weight_of_fire(fight, shot, call)
        call.add_difficulty("full auto", gunplay.auto_difficulty, "gunplay.auto_difficulty")
    else:
        if rules.auto_rounds_per_die:
            dice = shot.rounds // rules.auto_rounds_per_die
            call.add_dice(f"{shot.rounds} rounds", dice, "autofire.auto_rounds_per_die")
        else:
            call.add_dice("full auto", rules.auto_dice, "autofire.auto_dice")
        call.add_difficulty("full auto", rules.auto_difficulty, "autofire.auto_difficulty")


def deal(fight: Fight, shot: Shot, successes: int, targets: int) -> list[int]:
    """Successes go round one at a time, in the order that the targets were named."""
    if targets == 1 and successes and _really_sprays(fight, shot):
        return [max(successes // 2, fight.rules.autofire.spray_lone_least)]
    each, odd = divmod(successes, targets)
    return [each + (place < odd) for place in range(targets)]


def _really_sprays(fight: Fight, shot: Shot) -> bool:
    return shot.mode == "spray" and fight.rules.autofire.spray != "auto"


def _weight_of_fire(fight: Fight, shot: Shot, call: Call) -> None:
    dice = min(shot.rounds // 2, fight.rules.gunplay.auto_most)
    weight = term(f"{shot.rounds} rounds", dice, "gunplay.auto_most")
    call.pool.append(weight)
    shot.extra_damage.append(weight)
