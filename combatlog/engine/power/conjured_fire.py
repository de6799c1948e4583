"""The Courage rolls that a power's fire or sunlight calls for, where no Storyteller does."""

from typing import NamedTuple

from combatlog.engine.character.conditions import hindered
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.beast import brave, face_the_fire, is_holding_out, provoked
from combatlog.engine.power.working import Working
from combatlog.rules import phrases
from combatlog_events.outcomes import Readied
from combatlog_projections.state import Combatant

_A_BONFIRE = 2  # levels in a turn


class Fright(NamedTuple):
    by: tuple[str, ...]  # fire, or sun
    size: int
    has_burned: bool

    @property
    def is_for_all_to_see(self) -> bool:
        return "fire" in self.by and self.size >= _A_BONFIRE

    @property
    def provocation(self) -> str:
        if "sun" in self.by:
            return "veiled sun"
        if self.has_burned:
            return "being burned"
        return "bonfire" if self.is_for_all_to_see else "torch"


def frighten(fight: Fight, working: Working, victim: Combatant, fright: Fright) -> None:
    """As with a weapon's flame: only its victim need face a small one."""
    if any(phrases.effect(each).does == "beast" for each in working.power.effects):
        return  # it says for itself who rolls
    if victim.sheet.kind == "vampire" and not is_holding_out(victim, "rotschreck"):
        _bear(fight, victim, f"{working.source} of {working.origin or fight.cause}", fright)
    sight = working.user.name, working.source
    if fright.is_for_all_to_see and not working.origin and sight not in fight.turn.fires_seen:
        fight.turn.fires_seen.add(sight)
        for who in _onlookers(fight, working, victim):
            face_the_fire(fight, who, provoked(fight, "bonfire"))


def _bear(fight: Fight, who: Combatant, flame: str, fright: Fright) -> None:
    """Turns are counted from the first roll, as the flame may have been lit on record."""
    key = f"first faced {flame}"
    if key not in who.readiness.progress:
        fight.emit(Readied(fight.cause, who.name, "progress", fight.turn.number, key))
    brave(fight, who, flame, who.readiness.progress[key], provoked(fight, fright.provocation))


def _onlookers(fight: Fight, working: Working, victim: Combatant) -> list[Combatant]:
    others = (x for x in fight.state.characters.values() if x is not victim)
    return [x for x in others if x is not working.user and not hindered(fight.rules, x, "blind")]
