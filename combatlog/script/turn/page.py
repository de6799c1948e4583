"""A turn as it stands written so far, and which of its lines some dice belong under."""

from collections.abc import Iterator
from copy import copy
from typing import Self

from combatlog.engine.core.agenda import UPKEEP
from combatlog.engine.core.declarations import ATTACKS, UP_FRONT, is_defence, shots_of, target_of
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.meaning import WITH_A_ROLL_LINE
from combatlog.script.lex.text import Misread
from combatlog.script.turn.numbering import UNNUMBERED, Numbering
from combatlog_events.base import Input
from combatlog_events.dice import DEFENCES
from combatlog_events.inputs import DaysPassed, Declared, DiceGiven, Go, Line, Ruled

_OF_A_BLOW = ("hit", "damage", "soak", "took", *DEFENCES)


class Page:
    def __init__(self, number: int, glossary: Glossary) -> None:
        self.ids = Numbering(number, glossary)
        self.lines: list[Line] = []
        self.unresolved: list[Line] = []  # since the last `go`
        self.action: Declared | None = None  # that a `then` line would follow from
        self.has_gone = False
        self.last: Input | None = None
        self._dice: dict[str, tuple[DiceGiven, ...]] = {}

    def copy(self) -> Self:
        page = copy(self)
        page.ids, page._dice = self.ids.copy(), dict(self._dice)
        page.lines, page.unresolved = [*self.lines], [*self.unresolved]
        return page

    def take_in(self, line: Input) -> None:
        self.ids.take_in(line)
        self.last = line
        if isinstance(line, Line):
            self.lines.append(line)
            self.unresolved.append(line)
            if isinstance(line, Declared) and line.verb not in UP_FRONT:
                self.action = line
        elif isinstance(line, DiceGiven):
            self._dice[line.action] = (*self._dice.get(line.action, ()), line)
        elif isinstance(line, Go):
            self.unresolved, self.has_gone = [], True
        elif isinstance(line, DaysPassed):
            self.action = None

    def strike_out(self, line: DiceGiven | Ruled) -> None:
        self.ids.take_in(line, -1)
        if isinstance(line, DiceGiven):
            self._dice[line.action] = tuple(x for x in self._dice[line.action] if x.id != line.id)
        else:
            self.lines.remove(line)
            self.unresolved.remove(line)

    def dice(self, line: Line, *purposes: str) -> list[DiceGiven]:
        return [each for each in self._dice.get(line.id, ()) if each.purpose in purposes]

    def is_a_miss(self, line: Line) -> bool:
        hits = [each.reading.result for each in self.dice(line, "hit")]
        return isinstance(line, Declared) and hits == [0] * shots_of(line)

    def defences(self, attack: Line, *purposes: str) -> list[DiceGiven]:
        lines = (each for each in self.lines if each is attack or _answers(each, attack))
        return [given for line in lines for given in self.dice(line, *purposes)]

    def was_fended_off(self, attack: Line) -> bool:
        """As far as results that were written down can show."""
        hits = [each.reading.result or 0 for each in self.dice(attack, "hit")]
        results = [each.reading.result or 0 for each in self.defences(attack, *DEFENCES)]
        return len(hits) == len(results) == 1 and 0 < hits[0] <= results[0]

    def owner(self, given: DiceGiven, *, strictly: bool, under: str | None = None) -> Line:
        """The nearest line above that could have such a roll, by whoever is named.

        If there is none, the grammar's own dice go under the nearest, where `audit` will find them.
        """
        owners = list(self._owners(given))
        if under:
            owners = [line for line in reversed(self.lines) if _is_theirs(line, under, given)]
        elif given.roller and given.purpose in _OF_A_BLOW:
            involved = [line for line in owners if _may_involve(line, given.roller)]
            owners = involved if involved or strictly else owners
        if strictly and given.purpose == "soak" and given.roller:
            self._refuse_a_stray_soak([line for line in owners if given.roller in line.targets])
        if owners:
            return owners[0]
        if strictly and given.roller and given.purpose == "took":
            raise Misread(f"no attack above is on {given.roller}, to say what kind of wound it is")
        if who := under or (strictly and given.roller):
            raise Misread(f"nothing above in this turn calls for a `{given.purpose}` from {who}")
        if self.lines and not strictly:
            return self.lines[-1]
        raise Misread("dice belong under a declaration, and this turn has none above them")

    def attack_on(self, name: str, by: str | None) -> Declared:
        """The last, if its next shot is at them: dice go to the shots in order."""
        for line in reversed(self.lines):
            is_theirs = name in line.targets and by in (None, line.actor)
            if isinstance(line, Declared) and line.verb in ATTACKS and is_theirs:
                if target_of(line, len(self.dice(line, "hit")) + 1) != name:
                    raise Misread("give the dice in the order in which the targets are named")
                return line
        raise Misread(f"there is no such attack on {name} above")

    def _refuse_a_stray_soak(self, attacks: list[Line]) -> None:
        """The latest comes first. Faces are not counted here, so they may be a miss."""
        misses = [self.is_a_miss(line) or self.was_fended_off(line) for line in attacks]
        if misses and misses[0] and not all(misses):
            raise Misread("the last attack missed: put this straight under the one that hit")
        if len(attacks) > 1 and not self.dice(attacks[0], "damage", "took"):
            is_in_faces = any(x.reading.dice for x in self.dice(attacks[0], "hit", *DEFENCES))
            waiting = (self.dice(x, "damage") and not self.dice(x, "soak") for x in attacks[1:])
            if is_in_faces and any(waiting):
                raise Misread("an earlier attack has no soak: write `soak:` under the right one")

    def _owners(self, given: DiceGiven) -> Iterator[Line]:
        defence = None
        for line in reversed(self.lines):
            if line.id.endswith(UPKEEP) or (given.purpose == "roll" and self._shifts_by_roll(line)):
                yield line
            elif isinstance(line, Ruled):
                soaks = given.purpose == "soak" and line.options.soakable
                if line.verb == "takes" and (soaks or given.purpose == "rage"):
                    yield line
            elif isinstance(line, Declared) and is_defence(line) and defence is None:
                defence = line
                if given.purpose in (*DEFENCES, "willpower"):
                    yield line
            elif isinstance(line, Declared) and line.verb not in UNNUMBERED:
                # An attack's dice may go on below the defence that answers it.
                if defence and defence.actor not in line.targets:
                    yield defence
                yield line
        if defence:
            yield defence

    def _shifts_by_roll(self, line: Line) -> bool:
        """Whether a `roll:` line is for this shift, and not for something above it."""
        if not isinstance(line, Declared) or line.verb != "shifts":
            return False
        rolling = (x for x in self.lines if isinstance(x, Declared) and x.verb in WITH_A_ROLL_LINE)
        return line.options.by_roll or all(self.dice(each, "roll") for each in rolling)


def _answers(line: Line, attack: Line) -> bool:
    is_theirs = line.actor in attack.targets and line.targets in ((), (attack.actor,))
    return is_theirs and isinstance(line, Declared) and is_defence(line)


def _is_theirs(line: Line, name: str, given: DiceGiven) -> bool:
    if not isinstance(line, Declared) or line.actor != name:
        return False
    if given.purpose == "roll":
        return line.verb in WITH_A_ROLL_LINE
    return is_defence(line) if given.purpose in DEFENCES else line.verb in ATTACKS


def _may_involve(line: Line, name: str) -> bool:
    """A blast, a power or an effect may reach people whom its line does not name."""
    is_plain = isinstance(line, Ruled) or (
        isinstance(line, Declared) and (line.verb in ("attacks", "shoots") or is_defence(line))
    )
    return not is_plain or name in (line.actor, *line.targets)
