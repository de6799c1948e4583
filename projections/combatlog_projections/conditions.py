"""The conditions that hold, each with the event that brought it."""

from collections.abc import Mapping

from combatlog_events.outcomes import ConditionEnded, ConditionGained, Entered

Conditions = Mapping[str, ConditionGained]


def start(event: Entered) -> Conditions:
    sheet = event.sheet
    return {name: ConditionGained(event.action, sheet.name, name) for name in sheet.conditions}


def fold(conditions: Conditions, event: ConditionGained | ConditionEnded) -> Conditions:
    if isinstance(event, ConditionGained):
        return {**conditions, event.condition: event}
    return {name: gained for name, gained in conditions.items() if name != event.condition}
