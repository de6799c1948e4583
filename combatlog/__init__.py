"""A flight recorder for World of Darkness fights.

The names here are the whole public API (docs/reference/api.md). Every module below is private.
"""

from importlib import import_module

TYPE_CHECKING = False  # as `typing` has it, which is slow to import
if TYPE_CHECKING:
    from combatlog.api import Chronicle, Fight
    from combatlog.errors import CombatlogError, Mistake, ScriptError
    from combatlog.story.report import CharacterReport, Report, RollReport

__all__ = [
    "CharacterReport",
    "Chronicle",
    "CombatlogError",
    "Fight",
    "Mistake",
    "Report",
    "RollReport",
    "ScriptError",
]

_HOMES = ("errors", "api", "story.report")


def __getattr__(name: str) -> object:
    """Each is imported when it is first used: the command must start before anything slow does."""
    for home in _HOMES if name in __all__ else ():
        if found := getattr(import_module(f"{__name__}.{home}"), name, None):
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
