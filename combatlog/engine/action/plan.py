"""Pricing a turn's plan: what doing several things at once costs each of them."""

from collections import Counter

from combatlog.dice.call import Call, term, total
from combatlog.engine.blow import to_hit
from combatlog.engine.blow.autofire import select_fire
from combatlog.engine.blow.blows import shot_for
from combatlog.engine.character.pools import gear_of, is_on_foot, pool_of, traits_for, wound_penalty
from combatlog.engine.core.declarations import ATTACKS, DEFENDS, is_action, shots_of
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.this_turn import Doings, Plan, Refusal, Slot
from combatlog.words import counted
from combatlog_events.dice import Term
from combatlog_events.gear import Weapon
from combatlog_events.inputs import Declared
from combatlog_projections.state import Combatant

NO_SHARE = Refusal("no dice were left for it", rule="actions.several")
_REPEAT = Refusal("an action cannot be repeated in a turn", rule="actions.no_repeats")
_TOO_MUCH = Refusal("one of the turn's actions had no dice", rule="actions.all_or_nothing")
_RELOADING = Refusal("reloading takes the whole turn", rule="gunplay.enabled")


def make_plan(fight: Fight, who: Combatant) -> Plan:
    doings, plan = fight.doings(who), Plan()
    if fight.turn.downtime:
        return plan
    reload = _whole_turn_reload(fight, doings)
    volleys: dict[str, int] = {}
    done: Counter[object] = Counter()
    for action in doings.declared:
        if reload and action is not reload and (is_action(action) or action.verb == "aborts"):
            plan.refused |= {(action.id, n + 1): _RELOADING for n in range(shots_of(action))}
        elif _takes_a_share(fight, action):
            traits = traits_for(fight, action, _threat(fight, action))
            for shot in range(1, shots_of(action) + 1):
                place = len(plan.slots)
                if fight.rules.actions.no_repeats and _is_repeat(fight, action, done):
                    plan.refused[action.id, shot] = _REPEAT
                    continue
                if action.verb == "shoots" and fight.rules.ranged.volley:
                    place = volleys.setdefault(gear_of(action), place)
                plan.place[action.id, shot] = place
                if place == len(plan.slots):
                    plan.slots.append(Slot(action, shot, traits, is_on_foot(fight, action)))
    if len(plan.slots) > 1 and fight.rules.actions.all_or_nothing:
        _refuse_too_much(fight, who, plan)
    return plan


def cost(fight: Fight, who: Combatant, place: int, pool: int | None) -> Term | None:
    """What the action at `place` loses from its `pool`, as things stand when it comes."""
    slots = fight.doings(who).plan.slots
    several = len(slots)
    if several == 1 and slots[0].action.options.share is None:
        return None
    if fight.rules.actions.several == "penalty":
        label = f"action {place + 1} of {several}"
        return term(label, -(several + place), "actions.several") if several > 1 else None
    others = {(x.traits, x.on_foot) for at, x in enumerate(slots) if at != place and x.traits}
    pools = [total(pool_of(fight, who, traits, on_foot=on_foot)) for traits, on_foot in others]
    if pool is not None:
        pools.append(pool)
    if not pools:
        return None
    label = f"smallest pool split {several} ways"
    return term(label, _share(slots, place, max(min(pools), 0)) - (pool or 0), "actions.several")


def rate_of(weapon: Weapon) -> int:
    return weapon.rate or (3 if weapon.firearm else 1)


def is_free_off_hand(fight: Fight, action: Declared) -> bool:
    return action.options.off_hand and fight.rules.attack.off_hand == "half-pool"


def _share(slots: list[Slot], place: int, dice: int) -> int:
    """Named shares come first. The rest is dealt evenly, odd dice to the earlier actions."""
    unnamed = []
    for at, slot in enumerate(slots):
        named = slot.action.options.share
        if named is None:
            unnamed.append(at)
        elif at == place:
            return min(named, dice)
        else:
            dice -= min(named, dice)
    each, odd = divmod(dice, len(unnamed))
    return each + (unnamed.index(place) < odd)


def _takes_a_share(fight: Fight, action: Declared) -> bool:
    if not is_action(action) or action.options.extra or is_free_off_hand(fight, action):
        return False
    return not (action.verb in DEFENDS and fight.rules.defence.free_dodge)


def _threat(fight: Fight, action: Declared) -> Weapon | None:
    """What a defence will be made against, if that is known: it can change the pool."""
    if action.verb not in DEFENDS or not fight.rules.gunplay.enabled:
        return None
    agenda = fight.turn.agenda
    for name, doings in fight.turn.doings.items():
        for attack in doings.declared if action.targets in ((), (name,)) else ():
            answered = agenda.answers.get(action.id, attack.id) == attack.id
            if answered and attack.verb in ATTACKS and action.actor in attack.targets:
                return fight.weapon(gear_of(attack))[0]
    return None


def _whole_turn_reload(fight: Fight, doings: Doings) -> Declared | None:
    reload = next((action for action in doings.declared if action.verb == "reloads"), None)
    return reload if reload and fight.rules.gunplay.enabled else None


def _is_repeat(fight: Fight, action: Declared, done: Counter[object]) -> bool:
    if action.verb == "draws" or (action.verb in DEFENDS and not action.targets):
        return False
    same: object
    if action.verb in ATTACKS:
        same, most = gear_of(action), rate_of(fight.weapon(gear_of(action))[0])
    else:
        on = action.targets if action.verb in DEFENDS else ()
        # The same traits can swing from a rope and vault a table: the label tells them apart.
        deed = action.options.label if action.verb in ("rolls", "acts") else None
        same, most = (action.verb, on, action.traits, action.gear, action.word, deed), 1
    done[same] += 1
    return done[same] > most


def _refuse_too_much(fight: Fight, who: Combatant, plan: Plan) -> None:
    if _feasible(fight, who, plan.slots):
        return
    # Players who never had this rule would have tried less, and not given up altogether.
    adapting = fight.precedent and not fight.precedent.rules.actions.all_or_nothing
    kept = plan.slots[:-1] if adapting else []
    while len(kept) > 1 and not _feasible(fight, who, kept):
        kept.pop()
    if adapting:
        allowed = counted(len(kept), "action")
        fight.adapt(who.name, f"{who.name}'s plan is cut to the {allowed} that these rules allow")
    plan.refused |= {key: _TOO_MUCH for key, place in plan.place.items() if place >= len(kept)}
    plan.place = {key: place for key, place in plan.place.items() if place < len(kept)}
    plan.slots = kept


def _feasible(fight: Fight, who: Combatant, slots: list[Slot]) -> bool:
    now = wound_penalty(fight, who)
    since = now - min(now, fight.doings(who).penalty_at_start)
    pools = {
        place: total(pool_of(fight, who, slot.traits, on_foot=slot.on_foot)) + since
        for place, slot in enumerate(slots)
        if slot.traits
    }
    if fight.rules.actions.several == "split":
        return not pools or min(pools.values()) >= len(slots)
    return all(
        pool + _added_dice(fight, who, slots[place]) > len(slots) + place
        for place, pool in pools.items()
    )


def _added_dice(fight: Fight, who: Combatant, slot: Slot) -> int:
    """Accuracy, bursts, aim and the like, which are as much the pool as the traits are."""
    call = Call(slot.action, "hit", who.sheet, [], [])
    if slot.action.verb in ATTACKS:
        shot = shot_for(fight, slot.action, slot.shot)
        select_fire(fight, shot)
        to_hit.modify(fight, shot, call)
    return slot.action.options.dice + total(call.pool)
