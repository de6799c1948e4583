"""How a sheet says that somebody starts out of sight; and the slips that would hide nothing."""

import re

from combatlog.rules.powers import Powers
from combatlog.script.cursor import Cursor
from combatlog.script.synonyms import POSSESSIVES
from combatlog.script.text import Misread
from combatlog_events.inputs import Declared
from combatlog_events.sheet import HIDDEN, HIDING, OBFUSCATED

_WORDS = {
    **dict.fromkeys(("hidden", "hiding", "in hiding", "concealed", "unseen", "lurking"), HIDDEN),
    **dict.fromkeys(("obfuscated", "invisible"), OBFUSCATED),
}
_WORD = rf"(?P<word>{'|'.join(_WORDS)})"
MENTION = re.compile(rf"\b{_WORD}\b", re.IGNORECASE)
# The word on its own, and not as in `hidden knife` or `Hidden 3`.
STATEMENT = re.compile(
    rf"(?:is |starts )?{_WORD}(?: from (?:the )?players)?"
    r"(?: *[:=|] *(?:yes|true|(?P<denied>no|false)))? *(?=[,;.|)\]#\n]|$)",
    re.IGNORECASE,
)
COMMA_SECRET = "to keep it from the players, end the line with `, secret`"
_LOOSE_SECRET = re.compile(r"(\S+) secret\W*$", re.IGNORECASE)
_DETERMINERS = ("a", "the", "no", "in", *POSSESSIVES)


def is_at_hiding(cursor: Cursor) -> bool:
    return bool(STATEMENT.match(cursor.line, cursor.offset))


def conditions_in(statement: re.Match[str]) -> tuple[str, ...]:
    return () if statement["denied"] else (_WORDS[statement["word"].lower()],)


def refuse_run_on(cursor: Cursor, start: int) -> None:
    """Just after a name: with its comma forgotten, `carries rifle hidden` would hide nobody."""
    if cursor.at > start + 1 and cursor.peek(-1) in HIDING:
        raise Misread(f"a comma is missing before `{cursor.peek(-1)}`", cursor.at)


def refuse_loose_secret(line: Declared, cursor: Cursor, powers: Powers) -> None:
    """`uses Hex secret` would be shown, last word and all. `tells a secret` is meant to be."""
    found = _LOOSE_SECRET.search(line.word or "")
    if found and found[1].lower() not in _DETERMINERS and "secret" in cursor.keys:
        if not (line.options.secret or powers.named(found.string)):
            raise Misread(f"{COMMA_SECRET}; to show it, put the words in double quotes")
