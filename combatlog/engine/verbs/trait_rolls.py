"""Any other roll: skills, Disciplines and Gifts, and keeping the Beast down."""

from combatlog.dice.call import Call, term
from combatlog.engine.action import actions
from combatlog.engine.character.conditions import gain, hindered
from combatlog.engine.character.points import afford, spend
from combatlog.engine.character.pools import usual_difficulty
from combatlog.engine.character.unable import barred, because, gone
from combatlog.engine.core.declarations import is_action
from combatlog.engine.core.fight import Fight
from combatlog.engine.verbs.grappling import resist
from combatlog_events.inputs import Declared


def roll(fight: Fight, action: Declared) -> bool:
    who, base = fight.who(action.actor), usual_difficulty(fight)
    if action.traits:
        call, refusal = actions.price(fight, action, "roll", action.traits, base)
        _first_aid(fight, action, call)
    else:
        dice = [term("dice as declared", action.amount or 0, "storyteller")]
        call, refusal = Call(action, "roll", who.sheet, dice, [base], declared=action), None
        actions.storytellers_word(call, action)
    result = actions.attempt(fight, action, call, refusal)
    if result is None:
        return False
    if is_action(action):
        actions.strain(fight, who, action.traits)
    return result.successes > 0


def use(fight: Fight, action: Declared) -> bool:
    who, targets = fight.who(action.actor), [fight.who(name) for name in action.targets]
    call, refusal = None, None
    if action.traits:
        call, refusal = actions.price(fight, action, "roll", action.traits, usual_difficulty(fight))
    if targets and all(map(gone, targets)):
        refusal = gone(targets[0])
    if not actions.begin(fight, action, refusal, call):
        return False
    cost = action.options.blood
    paid = afford(fight, action, "blood", cost) if cost else 0
    spend(fight, who, "blood", paid, action.word or "")
    if paid < cost or call is None:
        return paid == cost
    successes = actions.exert(fight, action, call).successes
    resisted = [
        resist(fight, each, action.against, successes) for each in targets if action.against
    ]
    actions.strain(fight, who, action.traits)
    return successes > min(resisted, default=0)


def keep_control(fight: Fight, action: Declared) -> bool:
    who, afraid = fight.who(action.actor), action.word == "rotschreck"
    virtue = "Courage" if afraid else "Self-Control"
    call, refusal = actions.price(fight, action, "roll", (virtue,), usual_difficulty(fight))
    if afraid and (condition := hindered(fight, who, "fearless")):
        refusal = because(who, condition)
    elif not who.standing:
        refusal = barred(fight, who, "no-actions")
    if not actions.begin(fight, action, refusal, call if who.dots(virtue) else None):
        return False
    if actions.exert(fight, action, call).successes:
        return True
    gain(fight, who, "fled" if afraid else "frenzied")
    return False


def act(fight: Fight, action: Declared) -> bool:
    return actions.begin(fight, action)


def _first_aid(fight: Fight, action: Declared, call: Call) -> None:
    for name in action.targets if "Medicine" in action.traits else ():
        for worn in fight.who(name).sheet.wears:
            armour, rule = fight.armour(worn)
            call.add_difficulty(worn, armour.first_aid, rule)
