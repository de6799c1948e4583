"""Any other roll: skills, and powers whose lines spell them out."""

from combatlog.dice.terms import Terms, term
from combatlog.engine.action import actions
from combatlog.engine.action.actions import Attempt
from combatlog.engine.action.plan import effort_of
from combatlog.engine.character.points import afford, spend
from combatlog.engine.character.pools import usual_difficulty
from combatlog.engine.character.ruling import Ruling
from combatlog.engine.character.stance import stance_of
from combatlog.engine.character.unable import all_gone
from combatlog.engine.core.declarations import DONE, FAILED, NOT_TAKEN, Achieved, Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.verbs.grappling import resist


def may_roll(fight: Fight, action: Action) -> Attempt:
    base, refusal = usual_difficulty(fight.rules), None
    if action.traits:
        terms, refusal = actions.terms_of(
            fight.book, effort_of(fight, action), "roll", action.traits, base
        )
        _first_aid(fight, action, terms)
    else:
        terms = Terms("roll", [term("dice as declared", action.amount or 0, "storyteller")], [base])
        stance = stance_of(fight, fight.who(action.actor))
        Ruling(fight.book, stance, stance.particulars, ("roll",)).begin(terms)
        actions.storytellers_word(terms, action.options)
    return actions.consider(fight, action, refusal, actions.own_roll(fight, action, terms))


def roll(fight: Fight, action: Action) -> Achieved:
    result = actions.try_for(fight, action, may_roll(fight, action))
    if result is None:
        return NOT_TAKEN
    if action.takes_time:
        actions.strain(fight, fight.who(action.actor), action.traits)
    is_unexplained = action.traits == ("Courage",) and not action.options.label
    if is_unexplained and fight.turn.doings[action.actor].courage is not None:
        message = f"this is not {action.actor}'s roll against the flame, which has been made"
        fight.warn(action.actor, f"{message}: its dice go under the flame, as `courage:`")
    return Achieved(result.successes)


def may_use(fight: Fight, action: Action) -> Attempt:
    call, refusal = None, None
    if action.traits:
        base = usual_difficulty(fight.rules)
        terms, refusal = actions.terms_of(
            fight.book, effort_of(fight, action), "roll", action.traits, base
        )
        call = actions.own_roll(fight, action, terms)
    return actions.consider(fight, action, all_gone(fight, action) or refusal, call)


def use(fight: Fight, action: Action) -> Achieved:
    """A power whose line spells out its own roll and cost."""
    who, attempt, cost = fight.who(action.actor), may_use(fight, action), action.options.blood
    if not actions.begin(fight, action, attempt):
        return NOT_TAKEN
    paid = afford(fight, action, "blood", cost) if cost else 0
    spend(fight, who, "blood", paid, action.word or "")
    if paid < cost or attempt.call is None:
        return DONE if paid == cost else FAILED
    successes, net = actions.exert(fight, action, attempt.call).successes, {}
    for name in action.targets if action.against else ():
        net[name] = max(successes - resist(fight, fight.who(name), action.against, successes), 0)
    actions.strain(fight, who, action.traits)
    return Achieved.on(net) if net else Achieved(successes)


def act(fight: Fight, action: Action) -> Achieved:
    return DONE if actions.begin(fight, action, actions.consider(fight, action)) else NOT_TAKEN


def _first_aid(fight: Fight, action: Action, terms: Terms) -> None:
    for name in action.targets if "Medicine" in action.traits else ():
        for worn in fight.who(name).sheet.wears:
            armour, rule = fight.book.armour(worn)
            terms.add_difficulty(worn, armour.first_aid, rule)
