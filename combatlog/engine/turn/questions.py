"""What anybody may ask of a fight. Asking changes nothing, and puts nothing on record."""

from collections.abc import Sequence

from combatlog.engine.action.actions import Attempt
from combatlog.engine.action.plan import plan_for, within_reach
from combatlog.engine.blow.autofire import loaded
from combatlog.engine.core.declarations import UP_FRONT, Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.supernatural.powers import by_its_row
from combatlog.engine.turn.turns import declare
from combatlog.engine.turn.verb_table import VERBS
from combatlog.engine.verbs.defence import may_defend


def supposing(fight: Fight, actions: Sequence[Action]) -> Fight:
    """The turn in hand, as it would stand with these declared too."""
    fight = fight.aside()
    for action in actions:
        if action.verb not in UP_FRONT:
            declare(fight, by_its_row(fight, action))
    for name in dict.fromkeys(action.actor for action in actions):
        who = fight.who(name)
        fight.doings(who).plan = within_reach(fight, who, plan_for(fight, who))
    return fight


def ask(fight: Fight, action: Action, against: Action | None = None) -> Attempt:
    """May this declared action be taken now, and what would it roll?

    A defence is weighed `against` an attack: the one given, or else a punch.
    """
    if not action.defends:
        action = by_its_row(fight, action)
        return VERBS[action.verb].ask(fight.resolving(action), action)
    attacker = action.targets[0] if action.targets else action.actor
    attack = against or Action(
        id=action.id, actor=attacker, verb="attacks", targets=(action.actor,)
    )
    shot = loaded(fight, attack)
    shot.target = fight.who(action.actor)
    return may_defend(fight.resolving(attack), shot, action)
