"""What is done before the first action: healing, blood for the body, and ignoring pain."""

from combatlog.dice.call import Call
from combatlog.dice.scoring import Result
from combatlog.dice.terms import Price, term
from combatlog.engine.action import actions
from combatlog.engine.action.actions import Attempt
from combatlog.engine.character.conditions import lose, out_of_it
from combatlog.engine.character.effects import end, modifier_of
from combatlog.engine.character.extra_actions import celerity_price
from combatlog.engine.character.health_track import MENDABLE, heal
from combatlog.engine.character.points import CANNOT_PAY, afford, blood_of, change, shortfall, spend
from combatlog.engine.character.pools import terms_for, untrained
from combatlog.engine.character.quantities import free_defences, quantity
from combatlog.engine.character.stance import Stance, stance_of
from combatlog.engine.character.unable import because
from combatlog.engine.character.wounds import wound
from combatlog.engine.core.book import Book
from combatlog.engine.core.declarations import (
    DEFENDS,
    DONE,
    EXTRA_ACTION,
    FAILED,
    NOT_TAKEN,
    Achieved,
    Action,
    Refusal,
)
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.beast import THRALL, rolls_rage
from combatlog.engine.supernatural import powers
from combatlog.rules.figures import BLOOD_ON
from combatlog.rules.standing import disciplines_with_rules, in_force
from combatlog.rules.traits import DISCIPLINES, PHYSICAL
from combatlog.words import counted
from combatlog_events.inputs import Options
from combatlog_events.outcomes import ActionTaken, EffectBegan, Readied
from combatlog_events.powers import Power
from combatlog_events.sheet import Resource
from combatlog_projections.state import Combatant

_BOOSTS = ("generations", "blood.boost_turns")  # the rules of dots that last, and that fade
_PLAIN_POTENCE = ("user turns Potence into successes this turn",)
_HEALING = ("Stamina", "Survival")


def may_heal(fight: Fight, action: Action) -> Attempt:
    who, call = fight.who(action.actor), None
    if action.harm == "aggravated":
        return Attempt(
            None, _too_deep(fight, action, min(action.amount or 0, who.health.aggravated))
        )
    if _is_acting(fight, who):
        price = fight.recall(_healing_roll, stance_of(fight, who), action.options)
        call = Call(fight.line, who.sheet, price, declared=action)
    return Attempt(
        call, _may_pay(fight, action, "blood", _healing_price(fight, action, action.amount or 0))
    )


def heal_with_blood(fight: Fight, action: Action) -> Achieved:
    who, call, wanted = fight.who(action.actor), may_heal(fight, action).call, action.amount or 0
    hurt = mendable(who, action)
    if hurt < wanted and not _cannot_spend(fight, who, "blood"):
        to_heal = f"only {counted(hurt, 'level')}" if hurt else "nothing"
        kind = f"of {action.harm} damage to heal" if action.harm else "that blood can heal"
        fight.warn(who.name, f"{who.name} has {to_heal} {kind}, and keeps the rest")
        wanted = hurt
    if action.harm == "aggravated":
        return _sleep_it_off(fight, action, wanted)
    price = _healing_price(fight, action, wanted)
    points = _pay(fight, action, "blood", price, "healing") if price or not wanted else 0
    levels = max(x for x in range(wanted + 1) if _healing_price(fight, action, x) <= points)
    if not levels or (not points and _cannot_spend(fight, who, "blood")):
        return NOT_TAKEN
    if not points:
        fight.tell(ActionTaken, who.name)
    result = actions.exert(fight, action, call) if call else Result(1)
    if call and actions.has_no_dice(call) and not result.successes:
        fight.warn(who.name, f"{who.name} has no dice left for the roll to heal while acting")
    if result.botch and fight.rules.blood.heal_botch:
        change(fight, who, "blood", -min(who.left("blood") or 0, 1), "a botched healing")
        wound(fight, who, 1, "lethal")
    if not result.successes:
        return FAILED
    heal(fight, who, levels, (action.harm,) if action.harm else MENDABLE)
    return DONE


def mendable(who: Combatant, action: Action) -> int:
    """The levels that are there for it to heal."""
    return sum(who.health.marks[harm] for harm in ((action.harm,) if action.harm else MENDABLE))


def may_spend(fight: Fight, action: Action) -> Attempt:
    return Attempt(None, _may_pay(fight, action, action.resource or "blood", action.amount or 0))


def spend_points(fight: Fight, action: Action) -> Achieved:
    who, resource, trait = fight.who(action.actor), action.resource or "blood", action.word
    points = _pay(fight, action, resource, action.amount or 0, trait or "")
    if not points:
        return NOT_TAKEN
    if action.unheard_of:
        fight.warn(who.name, f"{trait!r} is no known trait, so the points buy nothing")
    if resource == "blood":
        if trait in PHYSICAL:
            _boost(fight, who, trait, points)
        if trait and not _goes_toward_a_power(fight, action, points):
            before = fight.doings(who).blood_on
            fight.doings(who).blood_on = {**before, trait: before.get(trait, 0) + points}
        fight.doings(who).celerity_paid += points if trait in ("Celerity", EXTRA_ACTION) else 0
    elif resource == "rage" and trait == EXTRA_ACTION and not fight.turn.downtime:
        fight.doings(who).rage_paid += points
    elif resource == "willpower" and trait == "Frenzy":
        _snap_out_of_it(fight, who)
    elif resource == "willpower" and not (trait or action.options.label):
        if any(each.takes_time for each in fight.doings(who).declared):
            how = "for a success, put `, willpower` after the action instead"
            fight.warn(who.name, f"{who.name}'s Willpower buys nothing by itself: {how}")
    return DONE


def takes_blood(fight: Fight) -> tuple[str, ...]:
    """The traits on which spending blood, at the start of a turn, does something."""
    figures = (x for rule in in_force(fight.rules).rules for x in rule.figures)
    counted_on = [x.removeprefix(BLOOD_ON) for x in figures if x.startswith(BLOOD_ON)]
    own = [name for name in DISCIPLINES if _own_power(fight, name)]
    return tuple(dict.fromkeys((*PHYSICAL, *counted_on, *own)))


def may_ignore_wounds(fight: Fight, action: Action) -> Attempt:
    refusal = _pain_ruled_out(fight, action) or _may_pay(fight, action, _against_pain(action), 1)
    return Attempt(None, refusal)


def ignore_wounds(fight: Fight, action: Action) -> Achieved:
    if action.word:
        return _ignore_stun(fight, action)
    if refusal := _pain_ruled_out(fight, action):
        return fight.skip(action, refusal)
    if not _pay(fight, action, _against_pain(action), 1, "ignoring wounds"):
        return NOT_TAKEN
    fight.turn.doings[action.actor].ignores_wounds = True
    return DONE


def decline_dodge(fight: Fight, action: Action) -> Achieved:
    fight.turn.doings[action.actor].declines_to_dodge = True
    return DONE


def _goes_toward_a_power(fight: Fight, action: Action, points: int) -> bool:
    """A Discipline that the table has made a power of is set going, once it is paid for."""
    who, trait = fight.who(action.actor), action.word or ""
    own = _own_power(fight, trait) if trait in DISCIPLINES else None
    name = fight.book.powers.named(trait)
    if not name or (trait in disciplines_with_rules() and not own):
        return False
    key = f"paid for {name}"
    paid = who.readiness.progress.get(key, 0) + points
    fight.emit(Readied(fight.cause, who.name, "progress", paid, key))
    if own:
        powers.set_going(fight, action, name, own, paid)
    return True


def _own_power(fight: Fight, discipline: str) -> Power | None:
    """Unless it does no more than the blood does by itself."""
    row = fight.book.powers.rows.get(discipline)
    is_bought = row and row.time == "reflexive" and "blood" in row.cost and not row.roll
    return row if row and is_bought and row.effects not in ((), _PLAIN_POTENCE) else None


def _healing_price(fight: Fight, action: Action, levels: int) -> int:
    """The lightest wounds heal first."""
    if not fight.rules.rule:
        return levels
    who = fight.who(action.actor)
    bashing = 0 if action.harm == "lethal" else min(levels, who.health.bashing)
    counts = (
        {action.harm: levels} if action.harm else {"bashing": bashing, "lethal": levels - bashing}
    )
    prices = (
        quantity(fight, who, "healing price", n, [x], levels=n) for x, n in counts.items() if n
    )
    return sum(each.amount for each in prices)


def _pain_ruled_out(fight: Fight, action: Action) -> Refusal | None:
    return actions.ruled_out(fight, action, None) if fight.rules.rule and not action.word else None


def _against_pain(action: Action) -> Resource:
    return "rage" if action.word or action.options.extra == "rage" else "willpower"


def _healing_roll(book: Book, who: Stance, options: Options) -> Price:
    rule = "blood.heal_difficulty"
    base = term("healing while acting", book.rules.blood.heal_difficulty, rule)
    terms = terms_for(book, who, "heal", _HEALING, base)
    untrained(book, who, terms)
    actions.storytellers_word(terms, options)
    return book.price(terms)


def _too_deep(fight: Fight, action: Action, levels: int) -> Refusal | None:
    if not fight.turn.downtime:
        return Refusal("an aggravated wound takes a day's rest", rule="rest.aggravated_blood")
    costs = _price_of_rest(fight, fight.who(action.actor), levels).items()
    return next(filter(None, (_may_pay(fight, action, *cost) for cost in costs)), None)


def _price_of_rest(fight: Fight, who: Combatant, levels: int) -> dict[Resource, int]:
    """Each level after a day's first takes Willpower too."""
    first = not fight.doings(who).aggravated_healed
    usual = levels * fight.rules.rest.aggravated_blood
    return {
        "blood": quantity(fight, who, "healing price", usual, ["aggravated"], levels=levels).amount,
        "willpower": max(levels - first, 0),
    }


def _sleep_it_off(fight: Fight, action: Action, levels: int) -> Achieved:
    who, refusal = fight.who(action.actor), _too_deep(fight, action, levels)
    if not levels or (refusal and not fight.goes_ahead(action, refusal, played=True)):
        return NOT_TAKEN
    fight.tell(ActionTaken, who.name)
    for resource, points in _price_of_rest(fight, who, levels).items():
        spend(fight, who, resource, points, "healing", limited=False)
    fight.doings(who).aggravated_healed += levels
    heal(fight, who, levels, ("aggravated",))
    return DONE


def _boost(fight: Fight, who: Combatant, trait: str, points: int) -> None:
    """Dots beyond one past the generation's limit fade, some turns after the last is bought."""
    turns, blood = fight.rules.blood.boost_turns, blood_of(fight, who)
    boosts = [x for x in who.effects if x.rule in _BOOSTS and x.modifiers[0].what == trait]
    lent = sum(each.modifiers[0].amount for each in boosts if each.until is None)
    room = blood.traits + 1 - who.ratings.get(trait, 0) - lent if turns and blood else points
    lasting = min(points, max(room, 0))
    fading = points - lasting
    for earlier in (each for each in boosts if each.until is not None):
        fading += earlier.modifiers[0].amount
        end(fight, who, earlier, replaced=True)
    for dots, until in ((lasting, None), (fading, fight.turn.number + turns)):
        if dots:
            boost = (modifier_of(does="trait", what=trait, amount=dots),)
            rule = _BOOSTS[until is not None]
            fight.emit(EffectBegan(fight.cause, who.name, "blood", boost, until, rule=rule))


def _ignore_stun(fight: Fight, action: Action) -> Achieved:
    who = fight.who(action.actor)
    if not _pay(fight, action, "rage", 1, "ignoring stun"):
        return NOT_TAKEN
    lose(fight, who, "dazed")
    fight.doings(who).dazed = True  # and nobody is dazed twice in a turn
    return DONE


def _snap_out_of_it(fight: Fight, who: Combatant) -> None:
    """A werewolf's Willpower ends a frenzy, and costs the turn. A vampire's only steers it."""
    if rolls_rage(fight, who, "frenzy") and THRALL not in who.conditions:
        lose(fight, who, "frenzied")
        if not fight.turn.downtime:
            fight.doings(who).stopped = Refusal(f"{who.name} spends the turn mastering the frenzy")


def _may_pay(fight: Fight, action: Action, resource: Resource, amount: int) -> Refusal | None:
    who, limited = fight.who(action.actor), _is_limited(fight, action)
    refusal = _cannot_spend(fight, who, resource)
    return refusal or shortfall(fight, who, resource, amount, limited=limited)


def _pay(fight: Fight, action: Action, resource: Resource, amount: int, why: str) -> int:
    who, limited = fight.who(action.actor), _is_limited(fight, action)
    refusal, played = _cannot_spend(fight, who, resource), action.id in fight.turn.agenda.dice
    if refusal and not fight.goes_ahead(action, refusal, played=played):
        return 0
    points = amount if refusal else afford(fight, action, resource, amount, limited=limited)
    if points:
        fight.tell(ActionTaken, who.name)
        spend(fight, who, resource, points, why, limited=limited)
    return points


def _cannot_spend(fight: Fight, who: Combatant, resource: Resource) -> Refusal | None:
    if status := out_of_it(fight, who, "no-spending"):
        return because(who, status)
    if resource == "blood" and blood_of(fight, who) is None:
        refusal = Refusal(CANNOT_PAY, f"a {who.sheet.kind} cannot spend blood")
        return fight.referee.by_the_sheet(refusal)
    return None


def _is_limited(fight: Fight, action: Action) -> bool:
    who = fight.who(action.actor)
    return action.word != "Celerity" or not celerity_price(fight, who, 1).unlimited


def _is_acting(fight: Fight, who: Combatant) -> bool:
    if fight.turn.downtime or not who.standing:
        return False
    all_free = fight.rules.defence.free_dodge
    free = [verb for verb, kind in DEFENDS.items() if all_free or free_defences(fight, who, kind)]
    return any(each.takes_time and each.verb not in free for each in fight.doings(who).declared)
