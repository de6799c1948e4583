"""From a script's lines to inputs, a line at a time, with every mistake reported at once."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from combatlog import limits
from combatlog.errors import CombatlogError, Mistake, ScriptError, did_you_mean, nearest
from combatlog.resolver import File, Resolver, resolver
from combatlog.rules.ruleset import Ruleset
from combatlog.script.grammar.days import is_at_days, read_days
from combatlog.script.grammar.dice_lines import PURPOSES
from combatlog.script.grammar.forms import DEEDS
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.hiding import is_at_hiding
from combatlog.script.grammar.keywords import DEFINING, HEADER, KEYWORDS, keyword_at
from combatlog.script.grammar.power_lines import read_power
from combatlog.script.grammar.secrecy import has_a_private_tag, may_mean_secret
from combatlog.script.lex.cursor import Cursor, UnknownName
from combatlog.script.lex.text import Misread, prose, without_bullet
from combatlog.script.phrases.openings import reopened
from combatlog.script.phrases.people import names_somebody
from combatlog.script.phrases.readings import is_about_somebody, opens_with_a_deed
from combatlog.script.phrases.undefined import for_want_of, for_want_of_a_weapon, strangers_in
from combatlog.script.sheets import header
from combatlog.script.sheets.definitions import CarriedOver, Definitions
from combatlog.script.sheets.labels import is_script, label_at
from combatlog.script.sheets.named_sheets import as_a_character_line
from combatlog.script.sheets.sheet_lines import starts_a_property
from combatlog.script.turn.placing import Placed
from combatlog.script.turn.turn_lines import TurnLines
from combatlog_events.base import Input
from combatlog_events.inputs import (
    SECRET_OPENING,
    CharacterJoined,
    DiceGiven,
    FightOpened,
    GearDefined,
    Go,
    TurnOpened,
)
from combatlog_events.sheet import Sheet

_NOT_FOR_AN_INCLUDE = "an included file may hold only characters, gear and powers"


class Typed(NamedTuple):
    """One line."""

    text: str
    cursor: Cursor
    is_of_a_file: bool

    @property
    def is_indented(self) -> bool:
        return self.text[:1].isspace()


class Reader:
    def __init__(
        self,
        inputs: Iterable[Input],
        files: Resolver | Path,
        carried_from: Callable[[str], CarriedOver],
    ) -> None:
        """Carry on after `inputs`, which begin with the fight's opening."""
        opening, *rest = inputs
        assert isinstance(opening, FightOpened)
        self.opening = opening
        self.glossary = Glossary(Ruleset.of(opening).rules)
        self.turn = TurnLines(0, self.glossary)
        self.inputs: list[Input] = [opening]
        self._files = resolver(files)
        self._definitions = Definitions(self.glossary, carried_from)
        self._open_sheets: list[Sheet] = []  # which an indented line would continue
        self._headers: set[str] = set()
        self._includes: list[str] = []
        self._included = 0
        self._stand_ins: set[str] = set()  # used before they were defined, if they ever are
        self.names_missing = False
        self.placed = Placed([])  # how the last line was taken, if it was about somebody
        self.take_in(rest)

    def read_all(self, text: str, file: str) -> list[Mistake]:
        mistakes: list[Mistake] = []
        for number, line in enumerate(text.splitlines(), start=1):
            try:
                self.read(line, number, is_of_a_file=True)
            except ScriptError as error:
                mistakes += error.mistakes
            except CombatlogError as error:
                if not (isinstance(error, UnknownName) and self.names_missing):
                    mistakes.append(Mistake(file, number, str(error), line))
            if len(mistakes) > limits.ERRORS_SHOWN:
                break
        return mistakes

    @property
    def rules_left_unsaid(self) -> dict[str, str]:
        """Those of each fight that the script continues, if it would drop them without a word."""
        if not self._headers.isdisjoint(("rules", "house", "set")):
            return {}
        earlier = self._definitions.earlier_rules
        return {fight: rules for fight, rules in earlier.items() if rules != self.opening.rules}

    def read(self, text: str, number: int, *, is_of_a_file: bool = False) -> list[Input]:
        """One line's inputs. In a file, a header line may not be given twice."""
        if len(text) > limits.LINE_LENGTH:
            raise Misread(f"a line can have at most {limits.LINE_LENGTH:,} characters")
        text = without_bullet(text)
        cursor, before, self.placed = Cursor(text), len(self.inputs), Placed([])
        if cursor.peek():
            self._add(self._inputs_of(Typed(text, cursor, is_of_a_file)), number)
        return self.inputs[before - self.placed.replaces_last :]

    def adopt(self, read: Sequence[Input], number: int) -> list[Input]:
        """Go on with the declarations and dice that a reader who knows less made of a line."""
        before, self.placed = len(self.inputs), Placed([])
        self._add(self.turn.adopted(read), number)
        return self.inputs[before:]

    def _add(self, lines: list[Input], number: int) -> None:
        placed = [self._numbered(line, number) for line in lines]
        if self.turn.size + _lines_in(placed) > limits.LINES_IN_A_TURN:
            self.turn.size = 0
            raise Misread(f"a turn can have at most {limits.LINES_IN_A_TURN:,} lines")
        self.turn.make_way_for(self.placed)
        if self.placed.replaces_last:
            placed[0] = evolve(placed[0], line=self.inputs.pop().line)
        self.take_in(placed)

    def take_in(self, inputs: list[Input]) -> None:
        joined = [line for line in inputs if isinstance(line, CharacterJoined)]
        if inputs:
            self._open_sheets = [line.sheet for line in joined if line.line == inputs[-1].line]
        for line in inputs:
            if self._includes and self._definitions.is_carried(line):
                continue  # a shared file knows less than the fight that this one continues
            self.inputs.append(line)
            if isinstance(line, FightOpened):
                if line.settings is not self.opening.settings:
                    self.glossary.follow(Ruleset.of(line).rules)
                self.opening = line
            elif isinstance(line, TurnOpened):
                self.turn = TurnLines(line.turn, self.glossary)
                self._definitions.borrowed -= self.glossary.sheets.keys() - self._stand_ins
            elif isinstance(line, GearDefined):
                self.glossary.add_gear(line)
            elif isinstance(line, CharacterJoined):
                self.glossary.add_character(line.sheet)
            self.turn.take_in(line)
        self.turn.size += _lines_in([x for x in inputs if x.turn == self.turn.number])

    def _numbered(self, line: Input, number: int) -> Input:
        if isinstance(line, FightOpened):
            return evolve(line, line=number)
        if isinstance(line, DiceGiven) and self.opening.imported_from:
            if line.reading.source == "table":
                line = evolve(line, reading=evolve(line.reading, source="imported"))
        return evolve(line, turn=self.turn.number + isinstance(line, TurnOpened), line=number)

    def _inputs_of(self, line: Typed) -> list[Input]:
        kinds = (
            self._days_passing,  # `3 days pass`
            self._deed,  # a name and a verb of the grammar, even if the name is a keyword too
            self._keyword_line,  # `turn`, `note …`, `character …`
            self._secret_line,  # `secret: …`
            self._reopened_line,  # `--- Round two ---`, `init: …`
            self._named_sheet,  # `Bo: Brujah`
            self._more_of_a_sheet,
            self._more_of_a_power,
        )
        for kind in kinds:  # a line is of the first kind that does not give None
            line.cursor.at = 0
            if (inputs := kind(line)) is not None:
                return inputs
        return self._statements(line)

    def _days_passing(self, line: Typed) -> list[Input] | None:
        return [read_days(line.cursor, self.turn.number)] if is_at_days(line.cursor) else None

    def _deed(self, line: Typed) -> list[Input] | None:
        if not opens_with_a_deed(line.cursor, self.glossary):
            return None
        rolls_initiative = (
            "initiative" in line.cursor.keys and "Initiative" not in self.glossary.traits
        )
        return (rolls_initiative and self._reopened_line(line)) or self._statements(line)

    def _keyword_line(self, line: Typed) -> list[Input] | None:
        cursor = line.cursor
        keyword = None if self._lists_gear(cursor) else keyword_at(cursor)
        if keyword is None or is_about_somebody(cursor, self.glossary):
            return None
        try:
            return self._after_keyword(keyword, line)
        except Misread:
            plain = (
                reopened(cursor, self.glossary)
                if keyword in ("turn", "round", "initiative")
                else None
            )
            if (inputs := self._as(plain, line)) is None:
                raise
            return inputs

    def _secret_line(self, line: Typed) -> list[Input] | None:
        """Under a sheet, `Hidden: yes` is part of it."""
        found = SECRET_OPENING.match(line.text)
        if not found or self._includes or (self._open_sheets and is_at_hiding(line.cursor)):
            return None
        self.placed = self.turn.secret(line.text[found.end() :])
        return self.placed.inputs

    def _reopened_line(self, line: Typed) -> list[Input] | None:
        plain = reopened(line.cursor, self.glossary)
        is_of_a_sheet = self._open_sheets and plain not in ("turn", "go")
        return None if is_of_a_sheet else self._as(plain, line)

    def _named_sheet(self, line: Typed) -> list[Input] | None:
        is_of_a_sheet = self._open_sheets and line.is_indented
        return (
            None
            if is_of_a_sheet
            else self._as(as_a_character_line(line.cursor, self.glossary), line)
        )

    def _more_of_a_sheet(self, line: Typed) -> list[Input] | None:
        cursor = line.cursor
        if not self._open_sheets or is_about_somebody(cursor, self.glossary):
            return None
        opens_as_one = is_at_hiding(cursor) or self.glossary.traits.leading(cursor.keys, 0)
        has_verb = any(key in DEEDS for key in cursor.keys[1:4] if key not in ("is", "has"))
        fits = (line.is_indented or opens_as_one) and (not has_verb or starts_a_property(cursor))
        if fits or label_at(cursor.line, cursor.offset):
            return self._definitions.restated(self._open_sheets, cursor)
        return None

    def _more_of_a_power(self, line: Typed) -> list[Input] | None:
        last = self.inputs[-1]
        if not (isinstance(last, GearDefined) and last.power and line.is_indented):
            return None
        if is_about_somebody(line.cursor, self.glossary):
            return None
        return [evolve(last, power=read_power(line.cursor, self.glossary, last.name, last.power))]

    def _statements(self, line: Typed) -> list[Input]:
        self._open_sheets, line.cursor.at = [], 0
        if self._includes:
            raise Misread(_NOT_FOR_AN_INCLUDE)
        try:
            self.placed = self.turn.statements(line.text)
        except Misread as error:
            wanting = self._undefined_in(line, error) if line.is_of_a_file else None
            raise wanting or self._with_its_consequences(error, line.cursor) from None
        return self.placed.inputs

    def _as(self, plain: str | None, line: Typed) -> list[Input] | None:
        """The same line, with its keyword as the grammar has it."""
        cursor = Cursor(plain or "")
        keyword = keyword_at(cursor)
        return (
            self._after_keyword(keyword, Typed(plain, cursor, line.is_of_a_file))
            if plain and keyword
            else None
        )

    def _after_keyword(self, keyword: str, line: Typed) -> list[Input]:
        cursor, self._open_sheets = line.cursor, []
        if self._includes and keyword == "rules":
            return self._same_rules(cursor.line[cursor.tokens[0].end :].lstrip(" :"))
        if self._includes and keyword not in DEFINING:
            raise Misread(_NOT_FOR_AN_INCLUDE)
        cursor.take(":")
        if keyword in (*HEADER, "include", "continues") or keyword.endswith("note"):
            opening = rf"^\W*[^\W\d]+(?:[\s:-]+[^\W\d]+){{{len(keyword.split()) - 1}}}\s*:?"
            return self._free_text(
                keyword, re.sub(opening, "", line.text, count=1), line.is_of_a_file
            )
        return self._keyword(keyword, cursor)

    def _free_text(self, keyword: str, rest: str, once: bool) -> list[Input]:
        if keyword.endswith("note"):
            # In an imported log, `GM:` is only who spoke.
            is_tagged = has_a_private_tag(rest) and not self.opening.imported_from
            if "secret" not in keyword and (is_tagged or may_mean_secret(rest)):
                raise Misread(
                    "is this note for the players? Write `secret note …` if it is not, "
                    "or put its text in double quotes if it is"
                )
            return self.turn.note(prose(rest), secret="secret" in keyword, then="then" in keyword)
        if keyword in HEADER:
            if self.glossary.latest:
                header.refuse_story(keyword, rest)
            if once and keyword in self._headers and keyword not in ("set", "house", "dice auto"):
                raise Misread(f"there is already a `{keyword}` line")
            self._headers.add(keyword)
            return [header.restated(self.opening, keyword, rest, self._files)]
        try:
            if keyword == "continues":
                return self._definitions.continued(rest)
            self._include(header.value_of(keyword, rest).replace("\\", "/"))
        except CombatlogError:
            self.names_missing = True
            raise
        return []

    def _same_rules(self, rest: str) -> list[Input]:
        """An included file may say which rules it was written for, but it cannot choose them."""
        theirs, ours = header.restated(self.opening, "rules", rest, self._files), self.opening
        if theirs.rules != ours.rules:
            raise Misread(
                f"this file is for the {theirs.rules} rules, and the script has {ours.rules}: "
                f"put `rules {rest.strip()}` above the `include`, or take this line out"
            )
        return []

    def _keyword(self, keyword: str, cursor: Cursor) -> list[Input]:
        match keyword:
            case "turn" | "round":
                return self._next_turn(cursor)
            case "go":
                cursor.end()
                return [Go()]
            case "initiative":
                return self.turn.initiative(cursor)
            case "blast":
                return self.turn.blast(cursor)
            case "check":
                return self.turn.check(cursor)
        try:
            if keyword == "character":
                lines = self._definitions.character(cursor)
            else:
                lines = self._definitions.gear(keyword, cursor)
        except CombatlogError:
            if keyword == "character":  # its indented lines are still checked
                self._open_sheets = list(self.glossary.sheets.values())[-1:]
            raise
        self._definitions.claim(lines, lent=bool(self._includes))
        return lines

    def _next_turn(self, cursor: Cursor) -> list[Input]:
        if cursor.at_number():
            cursor.number(most=10**9)  # only a label: turns are counted as they come
        cursor.take(":")
        if cursor.peek().isalpha():
            raise Misread(
                "`turn` has a line to itself: put the rest under it, as a `note` if it is story"
            )
        cursor.end()
        if self.turn.number >= limits.TURNS:
            raise Misread(f"a fight can have at most {limits.TURNS:,} turns")
        return [TurnOpened()]

    def _lists_gear(self, cursor: Cursor) -> bool:
        """`Armor: Kevlar vest` under a sheet defines nothing."""
        gear = cursor.peek() in ("weapon", "armour") and cursor.peek(1) == ":"
        return gear and bool(self._open_sheets) and ":" not in cursor.keys[2:]

    def _undefined_in(self, line: Typed, error: Misread) -> Misread | None:
        """The file is refused in any case, so a stranger stands in for the lines below."""
        has_its_own_advice = not (error.is_unworded or isinstance(error, UnknownName))
        if self.names_missing or has_its_own_advice:
            return None
        strangers = strangers_in(line.text, self.glossary)
        for each in strangers:
            self.glossary.add_character(each)
            self._stand_ins.add(each.name)
            self._definitions.borrowed.add(each.name)
        wanting = for_want_of(strangers) if strangers else for_want_of_a_weapon(error, line.cursor)
        self.turn.unreadable |= wanting is not None
        return wanting

    def _with_its_consequences(self, error: Misread, cursor: Cursor) -> Misread:
        """Whatever a line would have defined or declared is missing below, through no new fault."""
        if cursor.peek() in PURPOSES:
            return error
        if cursor.peek() == "difficulty":
            return Misread(
                "a difficulty follows its action, after a comma: `Ana punches Bo, difficulty 7`. "
                "For every roll, write `table difficulty 7`"
            )
        word, keywords = cursor.tokens[0].text, [*KEYWORDS, *PURPOSES]
        is_named = names_somebody(cursor, self.glossary) or cursor.peek() in ("then", "soaks")
        close = (
            [] if is_named else nearest(word, [*keywords, *self.glossary.characters], cutoff=0.7)
        )
        if not close or close[0] not in keywords:
            self.turn.unreadable = True
            return error
        self.names_missing |= close[0] in (*DEFINING, "continues")
        if close[0] in ("turn", "round"):
            self.take_in([TurnOpened(turn=self.turn.number + 1)])
        return Misread(f"no line starts with {word!r}{did_you_mean(word, keywords)}")

    def _include(self, name: str) -> None:
        file, files = self._files.read(name, limits.SCRIPT_BYTES), self._files
        if len(self._includes) >= limits.NESTING or file.identity in self._includes:
            raise Misread(f"files include one another in a circle, or over {limits.NESTING} deep")
        if self._included > limits.CHARACTERS:
            raise Misread(f"a script can include at most {limits.CHARACTERS:,} files")
        self._included += 1
        self._includes.append(file.identity)
        self._files = file.beside
        try:
            mistakes = self._read_file(file)
        finally:
            self._includes.pop()
            self._files, self._open_sheets = files, []
        if mistakes:
            raise ScriptError(mistakes)

    def _read_file(self, file: File) -> list[Mistake]:
        if is_script(file.text):
            return self.read_all(file.text, file.name)
        # Most scripts include no stat block, and its reader is slow to import.
        from combatlog.script.blocks import read_blocks

        blocks = read_blocks(file.text, Path(file.name).stem, file.name).characters
        if not blocks:
            return self.read_all(file.text, file.name)
        mistakes = []
        for block in blocks:
            try:
                for text in block.lines:
                    self.read(text, block.line)
            except CombatlogError as error:
                mistakes.append(Mistake(file.name, block.line, str(error)))
            else:
                self._warn(block.sheet.name, block.doubts)
        return mistakes

    def _warn(self, name: str, warnings: list[str]) -> None:
        joined = self.inputs[-1]
        if isinstance(joined, CharacterJoined) and joined.sheet.name == name:
            self.inputs[-1] = evolve(joined, sheet=evolve(joined.sheet, warnings=tuple(warnings)))


def _lines_in(inputs: Sequence[Input]) -> int:
    """As they were typed: dice after a `;` are no line, but `the thugs flee` is one for each."""
    typed = [x for x in inputs if not isinstance(x, FightOpened | TurnOpened)]
    said = [x.line for x in typed if not isinstance(x, DiceGiven)]
    return len(said) + len({x.line for x in typed}.difference(said))
