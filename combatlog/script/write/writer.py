"""From inputs back to a script, which reads the same whatever its names and notes hold."""

from collections.abc import Container, Iterator, Mapping, Sequence

from attrs import evolve

from combatlog.dice.call import needs_name
from combatlog.engine.core.agenda import UPKEEP
from combatlog.rules.gear_names import WEAPON_NAMES
from combatlog.script.grammar.days import write_days
from combatlog.script.grammar.forms import ENDURES
from combatlog.script.grammar.meaning import Said
from combatlog.script.grammar.pen import Pen
from combatlog.script.grammar.power_lines import write_power
from combatlog.script.grammar.spelling import one_line, spell_condition, spell_prose
from combatlog.script.lex.text import quoted
from combatlog.script.turn.belonging import may_belong_above
from combatlog.script.turn.initiative import write_initiative
from combatlog.script.write.write_definitions import write_gear, write_header, write_sheet
from combatlog.words import listed
from combatlog_events.base import Input
from combatlog_events.inputs import (
    BlastNamed,
    CharacterJoined,
    Checked,
    DaysPassed,
    Declared,
    DiceGiven,
    FightOpened,
    GearDefined,
    Go,
    InitiativeCalled,
    Line,
    Noted,
    Ruled,
    TurnOpened,
)
from combatlog_events.powers import Power

_EVERYDAY_NAMES = {name for names in WEAPON_NAMES.values() for name in names}


def write_script(
    inputs: Sequence[Input],
    comments: Mapping[str, str] | None = None,
    *,
    every_roller: bool = False,
) -> str:
    """`comments` turns the lines with those ids into comments, each with its remark."""
    writer = Writer(inputs, comments or {}, every_roller=every_roller)
    return "".join(f"{line}\n" for line in writer.lines())


def gist_of(inputs: Sequence[Input]) -> str:
    """A script to compare with another."""
    return write_script(in_essence(inputs))


def in_essence(inputs: Sequence[Input]) -> list[Input]:
    """Whether a word was put in quotes changes no fight, and nor does what a weapon was called."""
    return [_in_essence(line) for line in inputs]


def _in_essence(line: Input) -> Input:
    match line:
        case Ruled():
            return evolve(line, unheard_of=False, called={})
        case Declared():
            return evolve(line, called=None)
        case CharacterJoined():
            return evolve(line, sheet=evolve(line.sheet, called={}))
    return line


class Writer:
    def __init__(
        self, inputs: Sequence[Input], comments: Mapping[str, str], *, every_roller: bool = False
    ) -> None:
        self._inputs, self._comments, self._every_roller = inputs, comments, every_roller
        self._pen = Pen(line.sheet for line in inputs if isinstance(line, CharacterJoined))
        self._name, self._apart = self._pen.name, set(_apart(inputs, comments))
        self._under: dict[str, list[DiceGiven | BlastNamed]] = {}
        for line in inputs:
            if isinstance(line, DiceGiven | BlastNamed):
                self._under.setdefault(line.action, []).append(line)
        for lines in self._under.values():  # a soak under its wound would be read as coming off it
            lines.sort(key=lambda each: isinstance(each, DiceGiven) and each.purpose == "took")

    def lines(self) -> Iterator[str]:
        turns: dict[int, list[Input]] = {}
        for line in self._inputs:
            turns.setdefault(line.turn, []).append(line)
        for _, lines in sorted(turns.items()):
            for line in _initiative_together(lines):
                remark = self._comments.get(getattr(line, "id", ""))
                for text in self.write(line):
                    yield text if remark is None else f"# {text}  ({one_line(remark)})"

    def line_for(self, line: Input) -> str:
        """One input on one line, for a message about it."""
        if isinstance(line, FightOpened):
            return "a line of the header"
        if isinstance(line, BlastNamed | DiceGiven) and not any(self.write(line)):
            return self._beneath(line, Line(id=line.action, actor=""))
        return next(filter(None, self.write(line)))

    def by_id(self) -> dict[str, str]:
        texts = {}
        for line in self._inputs:
            if isinstance(line, Declared | Ruled):
                texts[line.id] = declared = self._pen.declaration(_as_called(line))
                for given in self._under.get(line.id, ()):
                    if isinstance(given, DiceGiven):
                        texts[given.id] = f"{declared}; {self._beneath(given, line)}"
            elif isinstance(line, Checked | DiceGiven) and (text := "".join(self.write(line))):
                texts[line.id] = text
        return texts

    def write(self, line: Input) -> Iterator[str]:
        match line:
            case FightOpened():
                yield from write_header(line)
            case GearDefined(power=Power() as power):
                yield f"power {quoted(line.name)}: {write_power(power)}"
            case GearDefined():
                yield write_gear(line, self._name)
            case CharacterJoined():
                properties = ", ".join(write_sheet(line.sheet))
                yield f"character {self._name(line.sheet.name)}: {properties}"
            case TurnOpened():
                yield from ("", f"turn {line.turn}")
            case DaysPassed():
                yield write_days(line)
            case Go():
                yield "go"
            case InitiativeCalled():
                yield "initiative"
            case DiceGiven(purpose="initiative"):
                yield f"initiative {write_initiative(line, self._pen)}"
            case DiceGiven(roller=str(name)) if line.action.endswith(UPKEEP):
                dice = self._beneath(line, Line(id=line.action, actor=name))
                yield f"{self._name(name)} {ENDURES.opening}; {dice}"
            case Declared() | Ruled():
                yield self._pen.declaration(_as_called(line), separately=line.id in self._apart)
                yield from (
                    f"  {self._beneath(each, line)}" for each in self._under.get(line.id, ())
                )
            case Noted():
                words = quoted(line.text) if self._pen.is_wary else spell_prose(line.text)
                yield f"{'then ' * line.then}{'secret ' * line.secret}note {words}"
            case Checked():
                state = f"is {'not ' * line.negated}{spell_condition(line.what)}"
                claim = state if line.number is None else f"{line.what} {line.number}"
                yield f"check {self._name(line.who)} {claim}"

    def _beneath(self, line: DiceGiven | BlastNamed, owner: Line) -> str:
        if isinstance(line, BlastNamed):
            yards = [] if line.yards is None else [f"{line.yards} yards"]
            cover = [f"cover {line.cover}"] if line.cover else []
            who = self._name(line.who) if line.who else "everyone"
            return f"blast {who}: {', '.join(yards + cover)}".rstrip()
        alike = (x for x in self._under.get(owner.id, ()) if isinstance(x, DiceGiven))
        rollers = (x.roller for x in alike if x.roller and x.purpose == line.purpose)
        needed = self._every_roller or any(needs_name(owner, line.purpose, x) for x in rollers)
        return self._pen.dice(line if needed else evolve(line, roller=None))


def _apart(inputs: Sequence[Input], comments: Container[str]) -> Iterator[str]:
    """The ids of the lines that would else be read as a part of the line above."""
    above: list[Line] = []
    for line in sorted(inputs, key=lambda each: each.turn):
        if isinstance(line, TurnOpened):
            above = []
        elif isinstance(line, Line) and line.id not in comments:
            if may_belong_above(line, above):
                yield line.id
            above.append(line)


def as_a_label(use: Declared) -> Declared:
    """A `uses` line that only says what somebody did, whatever powers there are."""
    on = f" on {listed(use.targets)}" if use.targets else ""
    options = evolve(use.options, spending=None, by_the_book=False)
    return evolve(use, verb="acts", word=f"uses {use.word}{on}", targets=(), options=options)


def _initiative_together(lines: list[Input]) -> list[Input]:
    """Initiative typed at a prompt comes after `go`, but belongs with the call for it."""
    ordered: list[Input] = []
    place, newcomers = None, set()
    for line in lines:
        rolled = isinstance(line, DiceGiven) and line.purpose == "initiative"
        if isinstance(line, CharacterJoined) and place is not None:
            newcomers.add(line.sheet.name)
        if isinstance(line, DiceGiven) and rolled and place and line.roller not in newcomers:
            ordered.insert(place, line)
            place += 1
            continue
        ordered.append(line)
        if place is None and (rolled or isinstance(line, InitiativeCalled)):
            place = len(ordered)
    return ordered


def _as_called(line: Said) -> Said:
    """With its gear under the table's own names, wherever those are read back as the same."""
    if isinstance(line, Ruled):
        return evolve(line, gear=tuple(line.called.get(each, each) for each in line.gear))
    return (
        evolve(line, gear=(line.called,))
        if line.called and line.called in _EVERYDAY_NAMES
        else line
    )
