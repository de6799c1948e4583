"""The ways in which something is turned down, in words fit for whoever asked."""

from combatlog.errors import CombatlogError, ScriptError
from combatlog.story.players.errors import Revealing, error_words


class Refused(CombatlogError):
    def __init__(self, *causes: str, line: str = "") -> None:
        """`line` is the one to blame, of those that were entered."""
        super().__init__("; ".join(causes))
        self.causes, self.line = causes, line


class NotYours(Refused):
    pass


class NotFound(Refused):
    pass


class Unwritten(Refused):
    """The chronicle is busy or full. The same request may do better later."""


def refusal_for(error: CombatlogError, *, storyteller: bool) -> Refused:
    line = "".join(getattr(error, "__notes__", [])[-1:])
    if isinstance(error, Refused):
        return type(error)(*error.causes, line=error.line or line)
    if storyteller and isinstance(error, ScriptError):
        return Refused(*(each.cause for each in error.mistakes), line=line)
    if storyteller:
        return Refused(str(error), line=line)
    if isinstance(error, Revealing) or type(error) is CombatlogError:
        return Refused(error_words(error), line=line)
    return Refused("that cannot be done: ask the Storyteller", line=line)
