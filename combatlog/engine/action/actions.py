"""What every action goes through: is it possible, what does it cost, and what does it roll."""

from combatlog.dice.call import Call, term, total
from combatlog.dice.scoring import Result
from combatlog.engine.action import plan
from combatlog.engine.character.conditions import held_by, hindered
from combatlog.engine.character.extra_actions import extra_refused, pay_for_extra
from combatlog.engine.character.points import shortfall, spend
from combatlog.engine.character.pools import Traits, bonus_of, call_for, pool_of
from combatlog.engine.character.unable import unable_to_act
from combatlog.engine.character.wounds import wound
from combatlog.engine.core.declarations import ATTACKS, is_action, is_defence
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.this_turn import Refusal
from combatlog.rules.traits import PHYSICAL, SKILLS
from combatlog_events.dice import Purpose, Term
from combatlog_events.inputs import Declared
from combatlog_events.outcomes import ActionTaken
from combatlog_projections.state import Combatant

NO_DICE = Refusal("no dice were left for it", rule="wounds.penalty_from")
_SKILLS = frozenset(SKILLS)


def price(
    fight: Fight,
    action: Declared,
    purpose: Purpose,
    traits: Traits,
    base: Term,
    shot: int = 1,
    *,
    on_foot: bool = False,
) -> tuple[Call, Refusal | None]:
    """An action's own roll with its part of the turn's dice, or why it gets none."""
    who = fight.who(action.actor)
    pool = pool_of(fight, who, traits, on_foot=on_foot)
    bonus = bonus_of(fight, who, traits, on_foot=on_foot)
    call = Call(fight.line, purpose, who.sheet, pool, [base], bonus, shot, action)
    refusal = _share_out(fight, who, action, shot, call)
    untrained(fight, who, call, traits)
    for name, row in held_by(fight, who) if who.conditions else ():
        call.add_difficulty(name, row.harder, f"conditions.{name}")
    storytellers_word(call, action)
    return call, refusal


def untrained(fight: Fight, who: Combatant, call: Call, traits: Traits) -> None:
    for trait in traits:
        if trait in _SKILLS and not who.traits.get(trait):
            call.add_difficulty(f"no {trait}", fight.rules.dice.untrained, "dice.untrained")


def storytellers_word(call: Call, action: Declared) -> None:
    options = action.options
    if options.difficulty is not None:
        label = "assumed difficulty" if options.assumed else "difficulty as declared"
        call.difficulty[0] = term(label, options.difficulty, "storyteller")
    if options.harder or options.dice or options.successes:
        call.add_difficulty("as declared", options.harder, "storyteller")
        call.add_dice("as declared", options.dice, "storyteller")
        call.add_successes("as declared", options.successes, "storyteller")


def begin(
    fight: Fight,
    action: Declared,
    refusal: Refusal | None = None,
    call: Call | None = None,
    *,
    shot: int = 1,
    played: bool | None = None,
) -> bool:
    """Start an action, unless something forbids it. `refusal` is the action's own objection."""
    who, extra = fight.who(action.actor), action.options.extra
    if extra and fight.doings(who).last_extra == action.id and fight.rules.ranged.volley:
        extra = None  # its shots are one action, and that is paid for
    refusal = unable_to_act(fight, who, action) or refusal
    if call is None:
        refusal = refusal or _share_out(fight, who, action, shot, None)
    else:
        refusal = refusal or out_of_dice(fight, who, call)
    if extra:
        refusal = refusal or extra_refused(fight, who, extra)
    if who.conditions and not refusal and is_action(action):
        refusal = brave_agony(fight, who, action)
    if refusal:
        played = was_played(fight, action, call) if played is None else played
        if not fight.goes_ahead(action, refusal, played=played):
            return False
        if call:
            call.forbidden = True
    fight.emit(ActionTaken(action.id, who.name, shot))
    if extra:
        pay_for_extra(fight, who, extra)
        fight.doings(who).last_extra = action.id
    return True


def attempt(fight: Fight, action: Declared, call: Call, refusal: Refusal | None) -> Result | None:
    return exert(fight, action, call) if begin(fight, action, refusal, call) else None


def exert(fight: Fight, action: Declared, call: Call, *, first: bool = True) -> Result:
    """Make an action's roll, with the Willpower declared for its `first` one."""
    if action.options.willpower and first:
        _buy_success(fight, action, call)
    return fight.roll(call)


def was_played(fight: Fight, action: Declared, call: Call | None) -> bool:
    lines = fight.turn.agenda.dice.get(action.id, ())
    first_shot = call is None or call.shot == 1
    landed = first_shot and any(line.purpose in ("damage", "took") for line in lines)
    return landed or (call is not None and fight.dice.written(call))


def out_of_dice(fight: Fight, who: Combatant, call: Call) -> Refusal | None:
    dice = total(call.pool)
    if dice > 0:
        return None
    doings = fight.doings(who)
    wounds = total([each for each in call.pool if each.rule == "wounds.penalty_from"])
    if dice - wounds > 0 and fight.rules.actions.last_die and not doings.last_die_used:
        doings.last_die_used = True
        call.add_dice("one last die", 1 - dice, "actions.last_die")
        return None
    return NO_DICE


def brave_agony(fight: Fight, who: Combatant, action: Declared) -> Refusal | None:
    """Broken ribs or a gut wound: it takes a Willpower roll to do anything this turn."""
    doings, injury = fight.doings(who), hindered(fight, who, "agony")
    if injury and not doings.braved_agony:
        doings.braved_agony = True
        rule = "locations.agony_difficulty"
        base = term(injury, fight.rules.locations.agony_difficulty, rule)
        call = call_for(fight, who, "willpower", ("Willpower",), base)
        call.under = action if is_defence(action) else None
        if not fight.roll(call).successes:
            doings.stopped = Refusal(f"{who.name} could not face the pain", rule=rule)
    return doings.stopped


def strain(fight: Fight, who: Combatant, traits: Traits) -> None:
    """And each physical effort tears such a wound further."""
    if who.conditions and hindered(fight, who, "agony") and set(traits) & set(PHYSICAL):
        wound(fight, who, 1, "lethal")


def _share_out(
    fight: Fight, who: Combatant, action: Declared, shot: int, call: Call | None
) -> Refusal | None:
    doings = fight.doings(who)
    key = action.id, shot if action.verb == "shoots" else 1
    place = doings.plan.place.get(key)
    if place is None:
        if call and plan.is_free_off_hand(fight, action):
            _off_hand_pool(fight, who, call)
        return doings.plan.refused.get(key)
    pool = total(call.pool) if call else None
    cost = plan.cost(fight, who, place, pool)
    if cost is None:
        return None
    if call and cost.value:
        call.pool.append(cost)
    empty = (pool or 0) + cost.value < 1 and fight.rules.actions.several == "split"
    return plan.NO_SHARE if empty else None


def _off_hand_pool(fight: Fight, who: Combatant, call: Call) -> None:
    own = main = total(call.pool)
    for place, slot in enumerate(fight.doings(who).plan.slots):
        if slot.action.verb in ATTACKS:
            main = total(pool_of(fight, who, slot.traits))
            cost = plan.cost(fight, who, place, main)
            main += cost.value if cost else 0
            break
    dice = main if who.sheet.ambidextrous else main // 2
    call.add_dice("off hand", dice - own, "attack.off_hand")


def _buy_success(fight: Fight, action: Declared, call: Call) -> None:
    who = fight.who(action.actor)
    doings, refusal = fight.doings(who), shortfall(fight, who, "willpower", 1)
    if doings.willpower_bought and fight.sheets_known and not fight.turn.downtime:
        refusal = Refusal("Willpower buys only one success a turn", rule="dice.willpower_dice")
    if refusal and not fight.dice.allows(action.id, "forbidden"):
        fight.adapt(who.name, f"{who.name} cannot spend Willpower on this roll")
        return
    if refusal:
        fight.goes_ahead(action, refusal, played=True)
    doings.willpower_bought = True
    spend(fight, who, "willpower", 1, "a roll")
    dice = fight.rules.dice.willpower_dice
    call.add_dice("Willpower point", dice, "dice.willpower_dice")
    call.add_successes("Willpower point", 0 if dice else 1, "dice.willpower_dice")
