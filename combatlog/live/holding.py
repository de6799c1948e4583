"""Holding a `go` back until the attacks in it have been answered.

A defence changes its maker's other pools too, so no die is rolled until it is known.
"""

from attrs import evolve

from combatlog.engine.character.conditions import hindered
from combatlog.live.open_turn import OpenTurn, run_open_turn
from combatlog.live.threats import awaited_in
from combatlog.rules.settings import Rules
from combatlog_events.base import Event
from combatlog_events.inputs import (
    CharacterJoined,
    Declared,
    DiceDrawn,
    DiceGiven,
    Go,
    Line,
    Ruled,
    TurnOpened,
)
from combatlog_events.sheet import HIDING, Sheet
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant


def held_back(
    rest: Record, unrolled: Record, rules: Rules, *, auto: bool, draw: str | None
) -> OpenTurn | None:
    """The turn up to the first `go` that awaits somebody, if it gets that far.

    `unrolled` is the `rest` without such dice as nobody has been told of.
    """
    ahead = run_open_turn(asking_for_all(unrolled), auto=False, close=False, draw=draw)
    if not (awaited := awaited_in(ahead, rules)):
        return None
    # Nothing of that `go` is told yet, since how far it got may depend on a secret roll.
    lines = rest.inputs
    first = min(map(lines.index, awaited.values()))
    cut = next(at for at, x in enumerate(lines) if at > first and type(x) in (Go, TurnOpened))
    before = [*lines[:cut], *(x for x in lines[cut:] if isinstance(x, DiceGiven))]
    told = run_open_turn(evolve(rest, typed=before), auto=auto, close=False, draw=draw)
    if told.owed:
        return None
    state, everyone = told.state.copy(), ahead.state.characters
    state.characters |= {x: y for x, y in everyone.items() if hindered(rules, y, "unseen")}
    told = evolve(told, rest=rest, state=state, owed=ahead.owed, is_held=True)
    return told if awaited_in(told, rules).keys() & awaited.keys() else None


def up_to_an_ambush(rest: Record, rules: Rules, draw: str | None) -> OpenTurn | None:
    """The Storyteller's dice, a roll at a time, until somebody strikes from hiding.

    It cannot be held at its `go`, as that would give the attacker away too soon.
    """
    asking, lasting = asking_for_all(rest), list[Event]()
    while (turn := run_open_turn(asking, auto=False, close=False, draw=draw)).owed:
        lasting += turn.lasting
        if not all(isinstance(each, DiceDrawn) for each in turn.lasting):
            return None  # a turn has ended, and it is no longer this one's business
        if turn.owed.call.purpose != "initiative" and awaited_in(turn, rules):
            return evolve(turn, rest=rest, lasting=lasting, is_held=True)
        if turn.owed.call.roller.player:
            return None
        asking, draw = asking.plus(turn.lasting), turn.owed.id
    return None


def may_lie_in_wait(rest: Record) -> set[str]:
    """Those who begin the open turn out of sight, or do anything that could put them there."""
    sheets: list[Combatant | Sheet] = [*rest.start.characters.values()]
    sheets += [each.sheet for each in rest.every(CharacterJoined)]
    lines: list[Line] = [each for each in rest.every(Declared) if each.verb == "uses"]
    lines += [each for each in rest.every(Ruled) if each.word in HIDING]
    hiding = {x.name for x in sheets if any(each in x.conditions for each in HIDING)}
    return hiding.union(*((x.actor, *x.targets) for x in lines))


def asking_for_all(rest: Record) -> Record:
    """So that the program rolls for nobody."""
    opening = rest.opening
    return rest.plus([evolve(opening, players_roll=False)]) if opening.players_roll else rest
