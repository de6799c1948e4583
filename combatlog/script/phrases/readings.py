"""All that a line about somebody could mean."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve

from combatlog.script.grammar.forms import OPTIONS, STRIKES, VERBS
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.meaning import Statement
from combatlog.script.grammar.secrecy import without_secretly
from combatlog.script.grammar.statements import statements_in
from combatlog.script.lex.cursor import Cursor, UnknownName
from combatlog.script.lex.text import Misread, quoted, straightened
from combatlog.script.phrases.clauses import Clause, clauses_of
from combatlog.script.phrases.people import names_somebody, one_person
from combatlog.script.phrases.pieces import Cutter
from combatlog.script.phrases.purchases import with_purchases
from combatlog.script.phrases.telling import tellings
from combatlog.script.phrases.wordings import EVERYDAY, is_of_the_rules, vocabulary
from combatlog_events.inputs import Declared, Ruled

_BEFORE_FREE_TEXT = ("note", "secret", "fight", "session", "date", "seed", "rules", "include")
_NO_CONDITION = "the rules have no such condition. If it is one of your own"
_SAYS_LITTLE = r"expected (what .*|`disable`|`damage`), found|no character '\W*\d"
_QUOTED = r'(?P<kept>"(?:[^"\\]|\\.)*"|#(?!\d).*)'
# Marks that only part one thing from the next, and words that are run together.
_PLAINER = {
    r"\s*(?:-+>|=>|→|➔|>+)\s*": " > ",
    r"\bw/(?!o)\s*": "with ",
    r"(?<=\b[Hh]e)'s\b|(?<=\b[Ss]he)'s\b|(?<=\b[Ii]t)'s\b": " is",
    r"#(?=\d)|[*_]+": "",
    r"(?<=\w)[.!]+(?=\s+\S)|\s*[(|]|\)|\s-+\s|--+|\s/\s|(?<=[^\W\d]{2})/(?=\w)|…": ", ",
    r"!+": "",
    r"(?<=\d)(?=[^\W\d](?:[^\W\d]+|(?<![sxd]))\b)|(?<=[^\W\d]{2})(?=-?\d)|(?<=@)(?=\d)": " ",
    r"\s*,(?:\s*[,.])+\s*|\s*,\s*(?=[;:>])[;:>]\s*": ", ",
}


class Reading(NamedTuple):
    said: tuple[Statement, ...]
    is_reworded: bool = False
    is_filled_in: bool = False  # with a weapon that it does not name

    @property
    def doubt(self) -> str:
        return next((each.doubt for each in self.said if each.doubt), "")


def readings_of(line: str, glossary: Glossary) -> list[Reading]:
    """One or more, or else a `Misread`. In the grammar's own words, a line means only that."""
    if (open_part := without_secretly(line)) != line:
        return [in_secret(each) for each in readings_of(open_part.lstrip(" ,"), glossary)]
    try:
        exact, error = [_exact(each, line) for each in statements_in(line, glossary)], None
    except Misread as misread:
        exact, error = [], misread
    if known := [each for each in exact if not each.said[0].new_words]:
        return known
    try:
        return _reworded(line, glossary)
    except Misread as misread:
        if exact and not misread.is_unworded:
            raise
        if not exact and misread.is_unworded and (whole := _with_whole_name(line, glossary)):
            return whole
        if not exact:
            raise _likelier(error, misread) from None
    said = exact[0].said[0].line
    if isinstance(said, Ruled) and said.verb == "is" and is_of_the_rules(said.word or ""):
        unsure = evolve(exact[0].said[0], line=evolve(said, unheard_of=False), doubt=_NO_CONDITION)
        return [Reading((unsure,))]  # as in `Rook is shot`
    return exact


def opens_with_a_deed(cursor: Cursor, glossary: Glossary) -> bool:
    """With a whole name, and one of the grammar's own verbs."""
    ahead = cursor.between(0, len(cursor.keys))
    return ahead.name(glossary.characters) is not None and ahead.peek() in VERBS


def is_about_somebody(cursor: Cursor, glossary: Glossary) -> bool:
    """A looser wording counts only if it can all be read, so that it takes over no other line."""
    if opens_with_a_deed(cursor, glossary):
        return True
    start = cursor.between(0, len(cursor.keys))
    if start.peek() not in _BEFORE_FREE_TEXT and names_somebody(start, glossary):
        with suppress(Misread):
            return any(each.said[0].line for each in readings_of(cursor.line, glossary))
    return False


def in_secret(reading: Reading) -> Reading:
    def hidden(statement: Statement) -> Statement:
        line = statement.line
        if not isinstance(line, Declared | Ruled):
            return statement
        return evolve(statement, line=evolve(line, options=evolve(line.options, secret=True)))

    if not any(isinstance(each.line, Declared | Ruled) for each in reading.said):
        raise Misread("only a declaration or a ruling can be secret, and its dice with it")
    return Reading(tuple(map(hidden, reading.said)), is_reworded=True)


def plainly(line: str) -> str:
    line = straightened(line)
    for marks, plain in _PLAINER.items():
        line = re.sub(f"{_QUOTED}|{marks}", lambda found: found["kept"] or plain, line)  # noqa: B023
    return line.strip(" ,").removeprefix("> ")


def _exact(statement: Statement, line: str) -> Reading:
    is_an_attack = isinstance(statement.line, Declared) and statement.line.verb in STRIKES
    is_jotted = (
        ":" not in line and not statement.line and statement.dice[0].reading.lone is not None
    )
    return Reading(
        (statement,), is_jotted, is_filled_in=is_an_attack and "with" not in line.casefold()
    )


def _with_whole_name(line: str, glossary: Glossary) -> list[Reading]:
    """`Marge acts "waves"` and `then Marge is prone` are the grammar's own, but for the name."""
    cursor = Cursor(line)
    then = "then " * cursor.take("then")
    with suppress(Misread):
        name = one_person(cursor, glossary)
        if cursor.peek() in VERBS and (then or cursor.peek(1) == '"'):
            said = statements_in(f"{then}{quoted(name)} {line[cursor.offset :]}", glossary)
            return [Reading((each,), is_reworded=True) for each in said]
    return []


def _reworded(line: str, glossary: Glossary) -> list[Reading]:
    as_typed = re.sub(rf"{_QUOTED}|#(?=\d)", r"\g<kept>", line.strip())  # `Thug #1` is no comment
    cutters = [Cutter(text, glossary) for text in dict.fromkeys((as_typed, plainly(line)))]
    found, errors = dict[Reading, None](), list[Misread]()
    for cut in dict.fromkeys(cut for cutter in reversed(cutters) for cut in cutter.cuts()):
        try:
            found |= dict.fromkeys(_told(clauses_of(cut), glossary))
        except Misread as error:
            errors.append(error)
    if found:
        return list(found)
    if telling := [error for error in errors if error.cause]:
        raise Misread(telling[0].cause, len(line), telling[0].offers)
    for cutter in cutters:
        for end, _ in cutter.rows_at("subjects", 0):
            for _, mistake in cutter.rows_at("mistakes", end):
                raise Misread(mistake.meaning, len(line))
    raise _unworded(cutters, glossary)


def _told(clauses: list[Clause], glossary: Glossary) -> Iterator[Reading]:
    for telling in tellings(clauses, glossary):
        yield Reading(tuple(with_purchases(telling.said, glossary)), is_reworded=True)


def _unworded(cutters: list[Cutter], glossary: Glossary) -> Misread:
    cutter = max(cutters, key=lambda each: each.reached / max(len(each.cursor.keys), 1))
    cursor, failure = cutter.cursor, cutter.scan.failure()
    if _is_of_a_name(failure) and failure.at - 1 > cutter.reached:
        error: Misread = UnknownName(failure.cause, failure.at)
    elif cutter.reached == len(cursor.keys):
        error = Misread("these words do not go together", 1)
    else:
        rest = cursor.text(cutter.reached, len(cursor.keys)).rstrip(".")
        first = cursor.keys[cutter.reached]
        is_strange = first.isalpha() and first not in vocabulary() and first not in glossary.called
        rest = cursor.tokens[cutter.reached].text.rstrip(".") if is_strange else rest
        error = Misread(f"cannot tell what {rest!r} means here", cutter.reached)
    error.is_unworded = True
    _note_what_was_wanted(error, cutters[0], glossary)
    return error


def _note_what_was_wanted(error: Misread, cutter: Cutter, glossary: Glossary) -> None:
    """Only the commonest words, or the start of one would never be enough."""
    keys = cutter.cursor.keys
    for place, choices in cutter.scan.failure().wanted.items():
        error.wanting(place, (each for each in choices if each in glossary.characters))
    for end, _ in cutter.rows_at("subjects", 0):
        error.wanting(end, (*VERBS, *EVERYDAY))
    if 0 < (at := cutter.reached) < len(keys):
        options = [form.opening for form in OPTIONS if form.opening]
        error.wanting(at, options if keys[at - 1] == "," else ["with"])
        error.wanting(at + 1, glossary.weapons if keys[at] == "with" else ())


def _is_of_a_name(error: Misread) -> bool:
    return isinstance(error, UnknownName) and not re.search(r" '\W*\d", error.cause)


def _likelier(exact: Misread | None, loose: Misread) -> Misread:
    """The grammar's own complaint is the more exact, if it got as far."""
    is_vague = exact and re.match(_SAYS_LITTLE, exact.cause)
    error = exact if exact and exact.at >= loose.at and not is_vague else loose
    error.is_unworded = loose.is_unworded
    for each in (exact, loose):
        for place, choices in each.wanted.items() if each and each is not error else ():
            error.wanting(place, choices)
    return error
