"""Ending an effect before its time."""

from combatlog.engine.action import actions
from combatlog.engine.action.actions import Attempt
from combatlog.engine.character.points import shortfall, spend
from combatlog.engine.core.declarations import DONE, NOT_TAKEN, Achieved, Action, Refusal
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.unfolding import finish
from combatlog.engine.power.working import Working, value
from combatlog.rules import amounts
from combatlog.rules.powers import NO_POWER, Powers, folded
from combatlog_events.outcomes import ActionTaken, EffectBegan
from combatlog_events.sheet import Resource
from combatlog_projections.state import Combatant


def may_end(fight: Fight, action: Action) -> Attempt:
    if not _ending(fight, action):
        return Attempt(None, Refusal(f"{action.actor} has no {action.word} to end"))
    owed = (shortfall(fight, fight.who(action.actor), *cost) for cost in _price(fight, action))
    return Attempt(None, next(filter(None, owed), None))


def end_early(fight: Fight, action: Action) -> Achieved:
    refusal = may_end(fight, action).refusal
    if refusal and not fight.goes_ahead(
        action, refusal, played=actions.was_played(fight, action, None)
    ):
        return NOT_TAKEN
    fight.tell(ActionTaken, action.actor)
    for resource, points in _price(fight, action):
        spend(fight, fight.who(action.actor), resource, points, "breaking free")
    for who, effect in _ending(fight, action):
        finish(fight, who, effect)
    return DONE


def _ending(fight: Fight, action: Action) -> list[tuple[Combatant, EffectBegan]]:
    """What the character has laid on anybody, or bears, by that name or of that Discipline."""
    table, word = fight.book.powers, action.word or ""
    names = {folded(each) for each in (word, table.named(word) or "", *table.of_discipline(word))}
    return [
        (who, effect)
        for who in map(fight.who, action.targets or fight.state.characters)
        for effect in who.effects
        if folded(effect.source) in names and action.actor in (who.name, effect.by)
        if not effect.rule.startswith("forms.")
        if not action.options.by_right or is_theirs_to_end(action.actor, effect, table)
    ]


def is_theirs_to_end(name: str, effect: EffectBegan, table: Powers) -> bool:
    """A power that they used themselves, or one that names a price for breaking free."""
    power = table.rows.get(effect.source)
    if power is None or power.time == "passive" or not effect.rule.startswith("power."):
        return False
    return (effect.by or effect.who) == name or bool(power.escape)


def _price(fight: Fight, action: Action) -> list[tuple[Resource, int]]:
    """What a victim pays to be rid of it."""
    for who, effect in _ending(fight, action):
        if effect.by and who.name == action.actor:
            power = fight.book.powers.rows.get(effect.source, NO_POWER)
            working = Working(effect.source, effect.rule, who, power=power)
            return [(x, value(fight, working, amount)) for amount, x in amounts.price(power.escape)]
    return []
