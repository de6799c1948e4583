"""Using a power by its row in the rules, from its cost to its effect; and ending one."""

from functools import lru_cache

from attrs import evolve

from combatlog.dice.call import Call
from combatlog.dice.scoring import Result
from combatlog.dice.terms import Price, total
from combatlog.engine.action import actions
from combatlog.engine.action.actions import Attempt
from combatlog.engine.action.plan import Effort, effort_of
from combatlog.engine.character.conditions import out_of_it
from combatlog.engine.character.effects import end
from combatlog.engine.character.points import shortfall, spend
from combatlog.engine.character.pools import usual_difficulty
from combatlog.engine.character.unable import all_gone, because, out_of_sight
from combatlog.engine.core.book import Book
from combatlog.engine.core.declarations import DONE, FAILED, NOT_TAKEN, Achieved, Action, Refusal
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.knowing import has, look_up
from combatlog.engine.power.unfolding import carry_out, laid_by, past_resistance, phrases_for
from combatlog.engine.power.working import Working, best_of, holds, itemised, value
from combatlog.engine.supernatural.labels import is_its_own, lacks_a_target, warn_of_label
from combatlog.engine.verbs import trait_rolls
from combatlog.rules import amounts, phrases
from combatlog.rules.powers import is_aimed
from combatlog_events.dice import Term
from combatlog_events.effects import Modifier, Trigger
from combatlog_events.outcomes import EffectBegan, Readied
from combatlog_events.powers import Power
from combatlog_events.sheet import Resource
from combatlog_projections.state import Combatant


def by_its_row(fight: Fight, action: Action) -> Action:
    """A `uses` line with its power's row, pool and time; or as it is, if it only has a label."""
    if action.verb != "uses" or action.power or is_its_own(fight, action):
        return action
    who = fight.who(action.actor)
    name = look_up(fight, who, action.word or "")
    if name is None or lacks_a_target(action, power := fight.book.powers.rows[name]):
        return action
    use = _as_a_use(
        action, name, power, best_of(who, amounts.pool(power.roll)) if power.roll else ()
    )
    if use.traits and power.automatic and _is_automatic(fight, use):
        return _as_a_use(action, name, power, ())
    return use


@lru_cache(maxsize=4096)
def _as_a_use(action: Action, name: str, power: Power, traits: tuple[str, ...]) -> Action:
    free = power.time in ("reflexive", "passive")
    options = evolve(action.options, free=True) if free else action.options
    return evolve(action, word=name, power=power, traits=traits, options=options)


def may_use(fight: Fight, action: Action) -> Attempt:
    if action.power is None:
        return trait_rolls.may_use(fight, action)
    return _may_use(fight, action, _working(fight, action))


def _may_use(fight: Fight, action: Action, working: Working) -> Attempt:
    call, refusal = _own_roll(fight, action, working) if action.traits else (None, None)
    refusal = _prevented(fight, action, working) or refusal or _beyond(fight, action, working)
    return actions.consider(fight, action, refusal, call)


def use(fight: Fight, action: Action) -> Achieved:
    if action.power is None:
        achieved = trait_rolls.use(fight, action)
        if achieved.taken:
            warn_of_label(fight, action)
        return achieved
    attempt = _may_use(fight, action, working := _working(fight, action))
    # What the sheet does not allow was still done at the table, with dice or without.
    overreaches = attempt.refusal and attempt.refusal == _beyond(fight, action, working)
    if not actions.begin(fight, action, attempt, played=True if overreaches else None):
        return NOT_TAKEN
    _pay(fight, working)
    result = actions.exert(fight, action, attempt.call) if attempt.call else Result(1)
    if attempt.call:
        actions.strain(fight, working.user, action.traits)
    if working.power.time == "passive":
        fight.warn(action.actor, f"{action.word} is always at work. {working.power.ruling}".strip())
    elif is_aimed(working.power) and not action.targets:
        fight.warn(action.actor, f"{action.word} touches nobody: name them after `on`")
    working.successes, working.botch = result.successes, result.botch
    return _take_effect(fight, action, working)


def price_of(fight: Fight, action: Action) -> list[tuple[Resource, int]]:
    return _cost(fight, _working(fight, action))


def is_wasted_on(fight: Fight, action: Action, target: Combatant) -> bool:
    """Whether the power spares them, whatever anybody rolls."""
    working = _working(fight, action).on(target)
    tests = map(amounts.test, working.power.spares)
    sure = (x for x in tests if not any(isinstance(y, amounts.Rolls) for y in amounts.within(x)))
    return any(all(holds(fight, working, clause) for clause in test) for test in sure)


def set_going(fight: Fight, payment: Action, name: str, power: Power, paid: int) -> None:
    """By blood that was spent on it, if that is all that it asks."""
    action = evolve(payment, verb="uses", word=name, power=power)
    working = _working(fight, action)
    working.spent = paid
    if not has(fight, working.user, name) or _cost(fight, working):
        return
    refusal = _prevented(fight, action, working) or _beyond(fight, action, working)
    if not refusal or fight.goes_ahead(payment, refusal, played=True):
        _pay(fight, working)
        _take_effect(fight, action, working)


def _working(fight: Fight, action: Action) -> Working:
    assert action.power
    name, spending = action.word or "", action.options.spending
    spent = action.power.spending if spending is None else spending
    who, named = fight.who(action.actor), bool(action.targets)
    return Working(name, f"power.{name}", who, power=action.power, spent=spent, named=named)


def _targets(fight: Fight, action: Action) -> list[Combatant]:
    own = (action.actor,) if action.power and action.power.on_self else ()
    return list(map(fight.who, action.targets or own))


def _is_automatic(fight: Fight, action: Action) -> bool:
    working, targets = _working(fight, action), _targets(fight, action)
    test = amounts.test(working.power.automatic) if working.power.automatic else ()
    passing = (holds(fight, working.on(who), x) for who in targets for x in test)
    return bool(test and targets) and all(passing)


def _own_roll(fight: Fight, action: Action, working: Working) -> tuple[Call, Refusal | None]:
    """Against several it is as hard as the hardest; against nobody named, as the hardest foe."""
    who, difficulty = working.user, [usual_difficulty(fight.rules)]
    if working.power.difficulty:
        foes = (x for x in fight.state.characters.values() if x.standing and x.side != who.side)
        facing = _targets(fight, action) or list(foes) or [who]
        amount = amounts.amount(working.power.difficulty)
        difficulty = max([itemised(fight, working.on(x), amount) for x in facing], key=total)
    tags = ("power", working.source, working.power.discipline)
    price, refusal = fight.recall(_priced, effort_of(fight, action), tags, tuple(difficulty))
    return Call(fight.line, who.sheet, price, declared=action), refusal


def _priced(
    book: Book, effort: Effort, tags: tuple[str, ...], difficulty: tuple[Term, ...]
) -> tuple[Price, Refusal | None]:
    base, *more = difficulty
    terms, refusal = actions.terms_of(book, effort, "roll", effort.intent.traits, base, tags=tags)
    if effort.intent.options.difficulty is None:
        terms.difficulty[1:1] = more
    return book.price(terms), refusal


def _prevented(fight: Fight, action: Action, working: Working) -> Refusal | None:
    who, power = working.user, working.power
    if status := out_of_it(fight, who, "no-spending"):
        return because(who, status)
    if power.once_a_turn and working.source in fight.doings(who).powers_used:
        return Refusal(f"{working.source} works only once a turn", rule=working.rule)
    gift = power.level and not power.discipline
    if gift and "frenzied" in who.conditions and fight.rules.garou.frenzy_successes:
        return because(who, "frenzied")
    for target in _targets(fight, action):
        if unseen := out_of_sight(fight, who, target):
            if all(phrases.effect(each).does != "sees" for each in power.effects):
                return unseen
    return all_gone(fight, action)


def _beyond(fight: Fight, action: Action, working: Working) -> Refusal | None:
    """What the sheet does not have, or cannot pay for."""
    who, name = working.user, working.source
    if not has(fight, who, name):
        lacks = Refusal(f"it is beyond {who.name}", f"the sheet does not give {name}", working.rule)
        if refusal := fight.referee.by_the_sheet(lacks):
            return refusal
    for need in working.power.needs:
        for target in _targets(fight, action) or [who]:
            if not all(holds(fight, working.on(target), x) for x in amounts.test(need)):
                return Refusal(f"{name} cannot be used so", f"it needs: {need}", working.rule)
    owed = (shortfall(fight, who, resource, points) for resource, points in _cost(fight, working))
    return next(filter(None, owed), None)


def _cost(fight: Fight, working: Working) -> list[tuple[Resource, int]]:
    """Less any blood that earlier turns have put toward it."""
    if not working.power.cost:
        return []
    paid = working.user.readiness.progress.get(f"paid for {working.source}", 0)
    costs = [(x, value(fight, working, amount)) for amount, x in amounts.price(working.power.cost)]
    owed = [(resource, points - paid * (resource == "blood")) for resource, points in costs]
    return [(resource, points) for resource, points in owed if points > 0]


def _pay(fight: Fight, working: Working) -> None:
    who, key = working.user, f"paid for {working.source}"
    for resource, points in _cost(fight, working):
        spend(fight, who, resource, points, working.source)
    if who.readiness.progress.get(key):
        fight.emit(Readied(fight.cause, who.name, "progress", 0, key))
    if not fight.turn.downtime:
        fight.doings(who).powers_used |= {working.source}


def _take_effect(fight: Fight, action: Action, working: Working) -> Achieved:
    power, targets = working.power, _targets(fight, action)
    most = value(fight, working, amounts.amount(power.reaches)) if power.reaches else len(targets)
    net = dict.fromkeys((who.name for who in targets), 0)
    for target in targets[: max(most, 1)]:
        theirs = working.on(target)
        net[target.name] = _toward_the_goal(fight, theirs, past_resistance(fight, theirs))
    if working.successes and len(targets) > max(most, 1):
        missed = ", ".join(who.name for who in targets[max(most, 1) :])
        fight.warn(action.actor, f"{working.source} does not reach as far as {missed}")
    best = (
        max(net.values())
        if net and (power.resist or power.goal or power.spares or power.stacks)
        else working.successes
    )
    if best and not power.stacks:
        _make_way(fight, working, [name for name, successes in net.items() if successes])
    if best and _is_put_off(fight, working):
        return DONE
    own = working.on(targets[0] if targets else None, best)
    after = ["success"] if best else ["botch", "failure"][not working.botch :]
    carry_out(fight, own, phrases_for(own, "always", *after, theirs=False))
    for target in targets:
        theirs = working.on(target, net[target.name])
        if theirs.successes or not working.successes:
            carry_out(fight, theirs, phrases_for(theirs, *after, theirs=True))
    return Achieved(best, net) if best else FAILED


def _toward_the_goal(fight: Fight, working: Working, successes: int) -> int:
    """Successes add up against one target until there are enough. A botch loses them."""
    who, key = working.user, f"{working.source} on {working.person('target').name}"
    if not working.power.goal:
        return _added_up(fight, who, key, successes) if working.power.stacks else successes
    so_far = 0 if working.botch else who.readiness.progress.get(key, 0) + successes
    reached = so_far >= max(value(fight, working, amounts.amount(working.power.goal)), 1)
    fight.emit(Readied(fight.cause, who.name, "progress", 0 if reached else so_far, key))
    return so_far if reached else 0


def _added_up(fight: Fight, who: Combatant, key: str, successes: int) -> int:
    """With no goal to reach, they tell at once, and any failure loses them."""
    so_far = successes and successes + who.readiness.progress.get(key, 0)
    fight.emit(Readied(fight.cause, who.name, "progress", so_far, key))
    return so_far


def _make_way(fight: Fight, working: Working, names: list[str]) -> None:
    """Using a power again renews it: its dots and dice are not added twice."""
    for who, effect in laid_by(fight, working.user, working.source):
        passive = effect.lasts == "always" and working.source in fight.book.powers.passive
        waits_to_end = any(each.when == "ends" for each in effect.triggers) and who.name in names
        if (who is working.user or who.name in names) and not (passive or waits_to_end):
            if not any(each.does == "sees" for each in effect.modifiers):
                end(fight, who, effect, replaced=True)


def _is_put_off(fight: Fight, working: Working) -> bool:
    """A slow change leaves its user unable to act until it is done."""
    power = working.power
    turns = value(fight, working, amounts.amount(power.ready_in)) if power.ready_in else 0
    if turns < 2 or fight.turn.downtime:
        return False
    fight.emit(
        EffectBegan(
            *(fight.cause, working.user.name, working.source),
            modifiers=(Modifier(does="flag", what="no-actions"),),
            until=fight.turn.number + turns - 1,
            rule=working.rule,
            triggers=tuple(Trigger("runs out", each) for each in power.effects),
            successes=working.successes,
            spent=working.spent,
        )
    )
    return True
