"""What one fight hands on to the next."""

from attrs import evolve

from combatlog.rules.ruleset import Ruleset
from combatlog.rules.settings import Rules
from combatlog.script.definitions import CarriedOver
from combatlog_events.inputs import CharacterJoined, GearDefined
from combatlog_events.sheet import Origin, Sheet
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant


def carried_from(record: Record, sequence: int) -> CarriedOver:
    rules, origin = (
        Ruleset.of(record.opening).rules,
        Origin(record.opening.name, record.revision, sequence),
    )
    gear = {each.name: each for each in record.every(GearDefined)}
    joined = {each.sheet.name for each in record.every(CharacterJoined)}  # not the summoned
    everyone = (who for who in record.state.characters.values() if who.name in joined)
    sheets = [_as_it_ended(who, rules, origin) for who in everyone]
    return CarriedOver(list(gear.values()), sheets)


def _as_it_ended(who: Combatant, rules: Rules, origin: Origin) -> Sheet:
    passing = {name for effect in who.effects for name in effect.conditions}

    def lasts(name: str) -> bool:
        if name in passing:
            return False
        # A word of the Storyteller's own holds until the Storyteller lifts it.
        known = rules.conditions.get(name)
        return who.conditions[name].until is None and (known is None or known.lasting)

    return evolve(
        who.sheet,
        traits=dict(who.ratings),
        points={name: each.left for name, each in who.points.items() if each.left != each.most},
        wounds={harm: levels for harm, levels in who.health.marks.items() if levels},
        conditions=tuple(filter(lasts, who.conditions)),
        ammo=dict(who.ammo),
        position=None,
        origin=origin,
    )
