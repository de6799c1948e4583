"""A fight in progress: its rules, its state, and the one way to roll or to change anything."""

from attrs import Factory, define

from combatlog import limits
from combatlog.dice.call import Call, Dice, term, total
from combatlog.dice.lines import DiceError
from combatlog.dice.scoring import Result
from combatlog.engine.core.agenda import Agenda
from combatlog.engine.core.counting import face_plus, scoring_for
from combatlog.engine.core.precedent import Precedent
from combatlog.engine.core.this_turn import Doings, Refusal, Turn
from combatlog.rules.gear import Gear, by_every_name
from combatlog.rules.settings import Rules
from combatlog_events.base import Event
from combatlog_events.dice import DEFENCES, Asked, Scoring, Term
from combatlog_events.gear import Armour, Weapon
from combatlog_events.inputs import GearDefined, Line
from combatlog_events.outcomes import ActionSkipped, Adapted, Finding
from combatlog_projections.state import Combatant, State

_NO_LINE = Line(id="0", actor="")


@define
class Fight:
    rules: Rules
    dice: Dice
    state: State = Factory(State)
    precedent: Precedent | None = None
    other_rules: bool = False  # than those that the choices were made under
    sheets_known: bool = True
    events: list[Event] = Factory(list)

    turn: Turn = Factory(lambda: Turn(Agenda(0)))
    line: Line = _NO_LINE  # the one being resolved, under which its dice lines stand
    cause: str = "0"  # the id that outcomes are put down to

    _weapons: dict[str, tuple[Weapon, str]] = Factory(dict)
    _armour: dict[str, tuple[Armour, str]] = Factory(dict)
    _adaptations: set[str] = Factory(set)

    def emit(self, event: Event) -> None:
        self.state.apply(event)
        self.events.append(event)

    def who(self, name: str) -> Combatant:
        return self.state.characters[name]

    def doings(self, who: Combatant) -> Doings:
        return self.turn.doings[who.name]

    def resolving(self, line: Line) -> None:
        self.line, self.cause = line, line.id

    def roll(self, call: Call) -> Result:
        sketch = self.turn.sketch
        if sketch and not self.dice.written(call):
            sketch.unmade.add(call.purpose)
            return Result(0 if call.purpose in (*DEFENCES, "soak", "location") else 1)
        pool = total(call.pool)
        if pool > limits.DICE:
            message = f"this calls for {pool} dice, and the limit is {limits.DICE}"
            raise DiceError(call.line.line, message)
        if pool < 1 and not (self.dice.as_played and self.dice.written(call)):
            return Result(max(total(call.bonus), 0))
        id = call.id
        while id in self.turn.roll_ids:
            id += ".again"
        self.turn.roll_ids.add(id)
        asked = Asked(pool, self._difficulty(call), self._scoring(call))
        return self.dice.roll(call, id, asked, self.cause, self.emit)

    def goes_ahead(self, line: Line, refusal: Refusal, *, played: bool) -> bool:
        """What the rules forbid is skipped; unless the table `played` it, and then it stands."""
        skipped = ActionSkipped(line.id, line.actor, *refusal)
        if played and self.dice.allows(line.id, "forbidden"):
            message = f"the rules forbid what {line.actor} did: {skipped.why}"
            self.emit(Finding(line.id, "forbidden", line.actor, message, book=refusal.rule or None))
            return True
        self.emit(skipped)
        went_ahead = self.precedent and line.id not in self.precedent.skipped
        if went_ahead and not self.turn.agenda.invented:
            message = f"{line.actor}'s action is skipped: {skipped.why}"
            self.emit(Adapted(line.id, line.actor, message))
        return False

    def skip(self, line: Line, refusal: Refusal) -> bool:
        return self.goes_ahead(line, refusal, played=False)

    def adapt(self, who: str, message: str, *, once: bool = False) -> None:
        if not (once and message in self._adaptations):
            self._adaptations.add(message)
            self.emit(Adapted(self.cause, who, message))

    def was_lawful(self, line: Line) -> bool:
        """Whether this is a replay of an action that the real fight's rules allowed."""
        return self.precedent is not None and line.id in self.precedent.lawful

    def define(self, gear: GearDefined) -> None:
        if gear.weapon:
            self._weapons[gear.name] = gear.weapon, "gear"
        if gear.armour:
            self._armour[gear.name] = gear.armour, "gear"

    def weapon(self, name: str) -> tuple[Weapon, str]:
        """A weapon, and the rule that its figures come from."""
        if name not in self._weapons:
            original = self.precedent.rules if self.precedent else self.rules
            self._weapons[name] = _look_up(name, "weapons", self.rules.weapons, original.weapons)
        return self._weapons[name]

    def armour(self, name: str) -> tuple[Armour, str]:
        if name not in self._armour:
            original = self.precedent.rules if self.precedent else self.rules
            self._armour[name] = _look_up(name, "armour", self.rules.armour, original.armour)
        return self._armour[name]

    def figure(self, name: str, what: str, value: int) -> Term:
        """One of a weapon's figures as a term, which says so if the figure is an estimate."""
        weapon, rule = self.weapon(name)
        return term(f"{name} {what}{' (estimated)' * (what in weapon.estimated)}", value, rule)

    def _difficulty(self, call: Call) -> int | None:
        if not call.difficulty:
            return None
        difficulty = total(call.difficulty)
        if difficulty < 2:
            call.add_difficulty("never under 2", 2 - difficulty, "dice.difficulty")
            return 2
        if difficulty > 10 and not self.rules.dice.open_ended:
            call.add_difficulty("never over 10", 10 - difficulty, "dice.open_ended")
            return 10
        return difficulty

    def _scoring(self, call: Call) -> Scoring:
        automatic = penalty = 0
        for bonus in call.bonus:
            automatic += max(bonus.value, 0)
            penalty += max(-bonus.value, 0)
        if not call.difficulty:
            return face_plus(automatic, penalty)
        options = call.declared.options if call.declared else _NO_LINE.options
        return scoring_for(self.rules, call.purpose, options, automatic, penalty)


def _look_up(name: str, table: str, *catalogues: dict[str, Gear]) -> tuple[Gear, str]:
    for catalogue in catalogues:
        if row := (name if name in catalogue else by_every_name(catalogue).get(name)):
            return catalogue[row], f"{table}.{row}"
    raise DiceError(0, f"these rules have no gear called {name!r}")
