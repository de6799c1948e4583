"""Format 2 let a power or its rolls go for want of dice, and said so only in a warning."""

from collections.abc import Iterator

from combatlog_events.inputs import LetGo
from combatlog_events.outcomes import Warned

_POWER_LET_GO = ("is only a label here: its `then` lines", "is only a label here: its `roll:` line")


def let_go(warning: Warned) -> Iterator[LetGo]:
    if any(words in warning.message for words in _POWER_LET_GO):
        yield LetGo(warning.action)
    elif warning.roll:
        yield LetGo(warning.roll)
