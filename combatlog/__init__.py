"""A flight recorder for World of Darkness fights.

The names here are the whole public API (docs/api.md). Every module below is private.
"""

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
