"""Holding a `go` back until the attacks in it have been answered.

A defence changes its maker's other pools too, so no die is rolled until it is known. Finding
that out takes trial runs. Whatever dice those draw are kept: drawn again, they could take the
turn past an attack after all, and keeping only some would load them.
"""

from attrs import evolve

from combatlog.engine.character.conditions import hindered
from combatlog.live.open_turn import OpenTurn, run_open_turn
from combatlog.live.threats import awaited_in
from combatlog.rules.settings import Rules
from combatlog_events.ids import roll_key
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


class Holding:
    """One step of a turn in which an attack may have to wait."""

    def __init__(self, rest: Record, rules: Rules, *, auto: bool, draw: str | None) -> None:
        self._rest, self._rules, self._auto = rest, rules, auto
        self._drawn: list[DiceDrawn] = []
        if draw:
            self._run(asking_for_all(rest), draw=draw)

    def at_its_go(self, unrolled: Record) -> OpenTurn | None:
        """The turn up to the first `go` that awaits somebody, if it gets that far.

        `unrolled` is the fight without such dice as nobody has been told of.
        """
        rest, rules = self._rest, self._rules
        ahead = self._run(asking_for_all(unrolled))
        if not (awaited := awaited_in(ahead, rules)):
            return None
        # Nothing of that `go` is told yet, since how far it got may depend on a secret roll.
        lines = rest.inputs
        first = min(map(lines.index, awaited.values()))
        cut = next(at for at, x in enumerate(lines) if at > first and type(x) in (Go, TurnOpened))
        before = [*lines[:cut], *(x for x in lines[cut:] if isinstance(x, DiceGiven))]
        told = self._run(evolve(rest, typed=before), auto=self._auto)
        if told.owed:
            return None
        state, everyone = told.state.copy(), ahead.state.characters
        state.characters |= {x: y for x, y in everyone.items() if hindered(rules, y, "unseen")}
        told = evolve(told, state=state, owed=ahead.owed, is_held=True)
        told = self._with_its_dice(told)
        return told if awaited_in(told, rules).keys() & awaited.keys() else None

    def at_an_ambush(self, unrolled: Record) -> OpenTurn | None:
        """The Storyteller's dice, a roll at a time, until somebody strikes from hiding.

        It cannot be held at its `go`, as that would give the attacker away too soon.
        """
        asking, draw = asking_for_all(unrolled), None
        untold = {x.roll: x for x in self._rest.bindings if x not in unrolled.bindings}
        while (turn := self._run(asking, draw=draw)).owed:
            if not all(isinstance(each, DiceDrawn) for each in turn.lasting):
                return None  # a turn has ended, and it is no longer this one's business
            call, awaited = turn.owed.call, awaited_in(turn, self._rules)
            dice = untold.pop(roll_key(turn.owed.id), None)
            if dice and all(attack.id != call.line.id for attack in awaited.values()):
                asking, draw = asking.plus([dice]), None  # it has been answered again
            elif not (dice or self._rest.opening.players_roll):
                return None
            elif awaited and call.purpose != "initiative":
                return self._with_its_dice(evolve(turn, is_held=True))
            elif call.roller.player:
                return None
            else:
                draw = turn.owed.id
        return None

    def let_go(self) -> OpenTurn | None:
        """If nobody is awaited. None if no die has been drawn, so that any run of it will do."""
        return self._with_its_dice(self._run(self._rest, auto=self._auto)) if self._drawn else None

    def _run(self, rest: Record, *, auto: bool = False, draw: str | None = None) -> OpenTurn:
        turn = run_open_turn(rest.plus(self._drawn), auto=auto, close=False, draw=draw)
        self._drawn += [each for each in turn.lasting if isinstance(each, DiceDrawn)]
        return turn

    def _with_its_dice(self, turn: OpenTurn) -> OpenTurn:
        others = (each for each in turn.lasting if not isinstance(each, DiceDrawn))
        return evolve(turn, rest=self._rest, lasting=[*self._drawn, *others])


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
