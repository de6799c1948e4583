"""Events to and from their stored form: a name, a version and a JSON object."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, cast

from combatlog_events import inputs, keeping, outcomes
from combatlog_events.base import Event
from combatlog_events.errors import UnreadableEvent
from combatlog_events.strict import explained, strict_converter

Payload = dict[str, Any]

# These names are on users' disks. So are the fields' defaults, which are left out when stored.
EVENTS: dict[str, type[Event]] = {
    "fight_opened": inputs.FightOpened,
    "gear_defined": inputs.GearDefined,
    "character_joined": inputs.CharacterJoined,
    "turn_opened": inputs.TurnOpened,
    "go": inputs.Go,
    "days_passed": inputs.DaysPassed,
    "initiative_called": inputs.InitiativeCalled,
    "declared": inputs.Declared,
    "ruled": inputs.Ruled,
    "blast_named": inputs.BlastNamed,
    "noted": inputs.Noted,
    "checked": inputs.Checked,
    "dice_given": inputs.DiceGiven,
    "dice_bound": inputs.DiceBound,
    "dice_drawn": inputs.DiceDrawn,
    "dice_corrected": inputs.DiceCorrected,
    "let_go": inputs.LetGo,
    "turn_began": outcomes.TurnBegan,
    "turn_ended": outcomes.TurnEnded,
    "time_passed": outcomes.TimePassed,
    "entered": outcomes.Entered,
    "order_set": outcomes.OrderSet,
    "action_taken": outcomes.ActionTaken,
    "action_skipped": outcomes.ActionSkipped,
    "action_ended": outcomes.ActionEnded,
    "rolled": outcomes.Rolled,
    "missed": outcomes.Missed,
    "defended": outcomes.Defended,
    "avoided": outcomes.Avoided,
    "hit": outcomes.Hit,
    "exploded": outcomes.Exploded,
    "soaked": outcomes.Soaked,
    "wounded": outcomes.Wounded,
    "healed": outcomes.Healed,
    "loaded": outcomes.Loaded,
    "track_changed": outcomes.TrackChanged,
    "points_changed": outcomes.PointsChanged,
    "trait_changed": outcomes.TraitChanged,
    "sheet_changed": outcomes.SheetChanged,
    "side_changed": outcomes.SideChanged,
    "effect_began": outcomes.EffectBegan,
    "effect_ended": outcomes.EffectEnded,
    "shifted": outcomes.Shifted,
    "condition_gained": outcomes.ConditionGained,
    "condition_ended": outcomes.ConditionEnded,
    "rounds_changed": outcomes.RoundsChanged,
    "moved": outcomes.Moved,
    "readied": outcomes.Readied,
    "finding": outcomes.Finding,
    "check_superseded": outcomes.CheckSuperseded,
    "warned": outcomes.Warned,
    "adapted": outcomes.Adapted,
    "written": keeping.Written,
    "signed": keeping.Signed,
    "retracted": keeping.Retracted,
    "revised": keeping.Revised,
    "disputed": keeping.Disputed,
    "settled": keeping.Settled,
}

# To change an event's shape, append a function that turns the last version's payload into the
# new one. An event's version is one more than the number of its upcasts.
UPCASTS: dict[str, list[Callable[[Payload], Payload]]] = {}

_NAMES = {kind: name for name, kind in EVENTS.items()}
_converter = strict_converter(explain=False)
_parse = json.JSONDecoder().raw_decode

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def version_of(name: str) -> int:
    return len(UPCASTS.get(name, ())) + 1


def encode(event: Event) -> tuple[str, int, str]:
    name, version, unstructure = _writer(_NAMES[type(event)])
    return name, version, to_json(unstructure(event))


def decode(name: str, version: int, payload: str) -> Event:
    structure = _reader(name, version)
    try:
        fields, end = _parse(payload)
        if end < len(payload):
            raise ValueError("there is more after it")
    except (ValueError, RecursionError) as error:
        raise UnreadableEvent(f"a {name!r} event is not valid JSON: {error}") from None
    try:
        return structure(fields)
    except Exception:  # without `explain`, cattrs lets through whatever the bad value caused
        raise UnreadableEvent(f"a {name!r} event is damaged: {_fault(name, fields)}") from None


@cache
def _writer(name: str) -> tuple[str, int, Callable[[Event], Payload]]:
    return name, version_of(name), _converter.get_unstructure_hook(EVENTS[name])


@cache
def _reader(name: str, version: int) -> Callable[[Payload], Event]:
    if name not in EVENTS or not 1 <= version <= version_of(name):
        raise UnreadableEvent(
            f"the event {name!r}, version {version}, is unknown: "
            "if a later combatlog wrote it, upgrade to read it"
        )
    if version == version_of(name):
        return cast(Callable[[Payload], Event], _converter.get_structure_hook(EVENTS[name]))
    upcast, newer = UPCASTS[name][version - 1], _reader(name, version + 1)
    return lambda fields: newer(upcast(fields))


def _fault(name: str, fields: Payload) -> str:
    try:
        strict_converter(explain=True).structure(fields, EVENTS[name])
    except Exception as error:
        return explained(error)[0]
    return "it cannot be brought up to date"
