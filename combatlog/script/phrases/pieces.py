"""Every way to cut a line into rows of wordings.toml, with no word left over."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from combatlog.script.grammar.dice_lines import read_dice_line
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.slots import filler
from combatlog.script.lex.cursor import Cursor
from combatlog.script.lex.patterns import Scan
from combatlog.script.lex.text import Misread
from combatlog.script.phrases.spoken import SPOKEN
from combatlog.script.phrases.wordings import senses_of, starting_with

DEEDS = ("deeds", "jottings", "sequels")
DICE = ("rolls", "results", "pools")
AS_WRITTEN = "{dice line}"

_AFTER_A_DEED = ("joins", "details", "options", *DICE)
# Which sections' rows may follow a row of each. A line ends wherever a join could stand.
_MAY_FOLLOW = {
    "": ("subjects", "deeds", "jottings", *DICE),
    "subjects": ("lead_ins", "deeds", "jottings", "rolls", "pools"),
    "lead_ins": ("lead_ins", "deeds", "rolls"),
    "joins": ("subjects", "lead_ins", *DEEDS, "details", "options", *DICE),
    **dict.fromkeys((*DEEDS, "details", "options", "pools"), _AFTER_A_DEED),
    **dict.fromkeys(("rolls", "results"), (*_AFTER_A_DEED, "subjects")),
}
_MOST_WORDS = 80
_MOST_WAYS = 100


class Piece(NamedTuple):
    section: str
    meaning: str
    found: tuple[tuple[str, Any], ...]
    typed: str = ""  # only where the words themselves matter

    @property
    def fields(self) -> dict[str, Any]:
        return dict(self.found)

    @property
    def verb(self) -> str:
        return self.meaning.partition(" ")[0]


Cut = tuple[Piece, ...]


class Cutter:
    def __init__(self, line: str, glossary: Glossary) -> None:
        self.cursor, self._glossary = Cursor(line), glossary
        self.scan = Scan(self.cursor, filler(SPOKEN, glossary), senses_of(self.cursor))
        self.reached = 0  # the most words that whole rows account for
        self._rows: dict[tuple[str, int], list[tuple[int, Piece]]] = {}
        self._endings: dict[tuple[str, int], list[Cut]] = {}

    def cuts(self) -> list[Cut]:
        return self._from(0, "") if len(self.cursor.keys) <= _MOST_WORDS else []

    def rows_at(self, section: str, at: int) -> list[tuple[int, Piece]]:
        """Each row that fits here, with where it ends."""
        if (section, at) not in self._rows:
            found = list(dict.fromkeys(self._matches(section, at)))
            # A manoeuvre's own name comes before the everyday sense of the word.
            named = {end for end, piece in found if "_by_name" in piece.fields}
            self._rows[section, at] = [
                (end, piece)
                for end, piece in found
                if end not in named or "_by_name" in piece.fields
            ]
            if section == "rolls" and at and self.cursor.keys[at - 1] == ";":
                self._rows[section, at] += self._dice_line(at)
        return self._rows[section, at]

    def _dice_line(self, at: int) -> list[tuple[int, Piece]]:
        """The grammar's own may follow any wording."""
        cursor = Cursor(self.cursor.line)
        cursor.at = at
        with suppress(Misread):
            given = read_dice_line(cursor, self._glossary)
            worded = (end for x in ("rolls", "results") for end, _ in self._matches(x, at))
            if cursor.peek() in ("", ";") and cursor.at not in worded:
                return [(cursor.at, Piece("rolls", AS_WRITTEN, (("given", given),)))]
        return []

    def _from(self, at: int, after: str) -> list[Cut]:
        may_follow = _MAY_FOLLOW[after]
        self.reached = max(self.reached, at)
        if at == len(self.cursor.keys):
            is_whole = "joins" in may_follow or (after == "joins" and self.cursor.keys[-1] in ",;")
            return [()] if is_whole else []
        if (after, at) not in self._endings:
            cuts = self._endings[after, at] = [
                (piece, *rest)
                for section in may_follow
                for end, piece in self.rows_at(section, at)
                if not (piece.section == "pools" and self.cursor.keys[at - 1] == "+")
                for rest in self._from(end, section)
            ]
            if len(cuts) > _MOST_WAYS:
                raise Misread("this line says too much at once: give each action a line", at)
        return self._endings[after, at]

    def _matches(self, section: str, at: int) -> Iterator[tuple[int, Piece]]:
        for row in starting_with(section, self.scan.words_at(at)):
            for end, fields in self.scan.matches(row.pattern, at, {}):
                if end > at:
                    keeps_words = "typed" in row.meaning or row.verb in (
                        "dodges",
                        "parries",
                        "blocks",
                    )
                    typed = self.cursor.text(at, end).rstrip(".") if keeps_words else ""
                    yield end, Piece(section, row.meaning, tuple(sorted(fields.items())), typed)
