"""Lines about nobody in particular, as people head them: `--- Round two ---`, `Rook init 12`."""

from combatlog.script.grammar.glossary import Glossary
from combatlog.script.lex.cursor import Cursor
from combatlog.script.phrases.pieces import Cutter

_RULES = " -=*_~[]()"
# Every row of the section has one of these, so that other lines need not load the wordings.
_TELLTALES = (
    "turn",
    "round",
    "rnd",
    "rd",
    "init",
    "notes",
    "narration",
    "scene",
    "nb",
    "order",
    "first",
)


def reopened(cursor: Cursor, glossary: Glossary) -> str | None:
    """The line with its keyword as the grammar has it, if it is such a line."""
    if not any(key.strip(_RULES).startswith(_TELLTALES) for key in cursor.keys):
        return None
    line = cursor.line[: cursor.tokens[-1].end]
    for text in dict.fromkeys((line.strip(), line.strip(_RULES))):
        cutter = Cutter(text, glossary)
        whole = [x for end, x in cutter.rows_at("openings", 0) if end == len(cutter.cursor.keys)]
        if whole:
            fullest = min(whole, key=lambda each: len(each.fields.get("rest", "")))
            return fullest.meaning.format(**fullest.fields)
    return None
