"""The ways in which something is turned down, in words fit for whoever asked."""

from collections.abc import Sequence

from combatlog.chronicle.editing.missing_dice import DiceWanted, Missing
from combatlog.errors import CombatlogError, ScriptError
from combatlog.script.lex.text import Misread
from combatlog.story.players.errors import Revealing, error_words


class Refused(CombatlogError):
    def __init__(self, *causes: str, line: str = "", offers: Sequence[str] = ()) -> None:
        """`line` is the one to blame, of those that were entered. `offers` would do for it."""
        super().__init__("; ".join(causes))
        self.causes, self.line, self.offers = causes, line, tuple(offers)
        self.wanted: Sequence[Missing] = ()  # the rolls whose dice would let it go ahead


class NotYours(Refused):
    pass


class NotFound(Refused):
    pass


class Stale(Refused):
    """It was meant for the fight as it was some time ago."""


class Overtaken(Stale):
    """Somebody has declared for the same character since. It may be sent again, knowing that."""


class Unwritten(Refused):
    """The chronicle is busy or full. The same request may do better later."""


def refusal_for(error: CombatlogError, *, storyteller: bool) -> Refused:
    line = "".join(getattr(error, "__notes__", [])[-1:])
    if isinstance(error, Refused):
        error.line = error.line or line
        return error
    if storyteller and isinstance(error, DiceWanted):
        refusal = Refused("this calls for dice that nobody rolled: give them, or let the program")
        refusal.wanted = error.rolls
        return refusal
    if error.plain and (storyteller or type(error) is CombatlogError):
        return Refused(error.plain, line=line)
    if storyteller and isinstance(error, ScriptError):
        return Refused(*(each.cause for each in error.mistakes), line=line)
    if storyteller:
        offers = error.offers if isinstance(error, Misread) else ()
        return Refused(str(error), line=line, offers=offers)
    if isinstance(error, Revealing) or type(error) is CombatlogError:
        return Refused(error_words(error), line=line)
    return Refused("that cannot be done: ask the Storyteller", line=line)
