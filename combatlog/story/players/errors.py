"""What a viewer is told when something goes wrong."""

from combatlog.errors import CombatlogError, ScriptError
from combatlog_events.errors import StoreError

_ASK = "without --players, the cause is given"


class Revealing(CombatlogError):
    """An error whose message may hold secrets. `public` is as much as the players may be told."""

    def __init__(self, message: str, public: str) -> None:
        super().__init__(message)
        self.public = public


def error_words(error: CombatlogError) -> str:
    """Only a plain error is told whole: it speaks of what was asked, not of what a fight holds."""
    if isinstance(error, Revealing):
        return error.public
    if isinstance(error, ScriptError):
        places = (f"{x.file}:{x.line}" if x.line else x.file for x in error.mistakes)
        return f"{', '.join(dict.fromkeys(places))}: this cannot be used as it stands; {_ASK}"
    if type(error) is CombatlogError or isinstance(error, StoreError):
        return str(error)
    return f"this cannot be done; {_ASK}"
