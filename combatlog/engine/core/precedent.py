"""How a fight really went, for a replay that must adapt the choices made in it."""

from typing import Self

from attrs import frozen

from combatlog.rules.ruleset import Ruleset
from combatlog.rules.settings import Rules
from combatlog_events.outcomes import (
    ActionEnded,
    ActionSkipped,
    ActionTaken,
    Avoided,
    Defended,
    Finding,
    Hit,
)
from combatlog_projections.record import Record


@frozen
class Precedent:
    rules: Rules
    lawful: frozenset[str]  # the actions that were taken, and that the rules allowed
    connected: frozenset[tuple[str, str]]  # each attack that did not miss, with its target
    went: dict[str, bool]
    skipped: frozenset[str]

    @classmethod
    def of(cls, record: Record) -> Self:
        forbidden = {each.action for each in record.every(Finding) if each.kind == "forbidden"}
        return cls(
            Ruleset.of(record.opening).rules,
            frozenset(
                {e.action for e in record.outcomes if isinstance(e, ActionTaken | Defended)}
                - forbidden
            ),
            frozenset(
                (e.action, e.target) for e in record.outcomes if isinstance(e, Hit | Avoided)
            ),
            {each.action: each.succeeded for each in record.every(ActionEnded)},
            frozenset(each.action for each in record.every(ActionSkipped)),
        )
