"""For a line that cannot be read: the nearest that can, of its own names and numbers."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from itertools import islice, product

from combatlog.errors import nearest
from combatlog.script.grammar.conditions import known_condition
from combatlog.script.grammar.forms import OPTION_WORDS, VERBS
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.meaning import Statement
from combatlog.script.grammar.secrecy import mentions_secrecy
from combatlog.script.lex.cursor import Cursor
from combatlog.script.lex.text import Misread, keys_of, one_slip_apart, quoted
from combatlog.script.phrases.people import MOST_MEANT, somebody
from combatlog.script.phrases.readings import Reading, plainly, readings_of
from combatlog.script.phrases.wordings import EVERYDAY, vocabulary
from combatlog.words import NUMBERS
from combatlog_events.inputs import Declared, Options, Ruled
from combatlog_events.sheet import HARMS, RESOURCES

# With one of these left out, a line would say the opposite, or more than it did.
_HEDGES = re.compile(
    r"\b(?:not?|never|nobody|if|unless|when|until|would|could|might|may|should|almost|nearly|or"
    r"|pretend\w*|want\w*|threaten\w*|fails?|fake\w*|feint\w*|plans?|ready|all|half|halved)\b|n't|\?",
    re.IGNORECASE,
)
_COMMON_DEEDS = (
    *(verb for verb in VERBS if verb not in ("is", "has", "does")),
    *EVERYDAY,
    *HARMS,
    *RESOURCES,
)
_COMMON = (*_COMMON_DEEDS, *OPTION_WORDS, "successes", "soaks", "misses")
_LITTLE_WORDS = ("a", "the", "of", "in", "on", "at", "to", "for", "from", "with", "and", "off")
_LONGEST_CONDITION = 3
_MOST_WORDS = 40
_MOST_LEFT_OUT = 6


def nearest_readings(line: str, glossary: Glossary) -> list[Reading]:
    """By the first kind of mending that helps. None of them changes a word that is understood."""
    cursor = Cursor(plainly(line))
    for mended in (_respelled, _completed, _labelled, _shortened):
        texts = mended(cursor, glossary) if len(cursor.keys) <= _MOST_WORDS else ()
        readable = filter(None, (_sure_readings(text, glossary) for text in texts))
        found = [
            each
            for some in islice(readable, MOST_MEANT if mended is _completed else 1)
            for each in some
        ]
        if found:
            return list(dict.fromkeys(found))
    return []


def as_narration(line: str, glossary: Glossary) -> list[Reading]:
    """`Rook bolts the door` as something that Rook does, and that no rule is asked about."""
    cursor = Cursor(line)
    with suppress(Misread):
        (name,), *others = somebody(cursor, glossary)
        if not others and cursor.peek() not in ("", "and", "+"):
            verb, deed = cursor.peek(), cursor.text(cursor.at, len(cursor.keys)).strip(".:, ")
            rest = deed.partition(" ")[2]
            if verb == "acts":
                return [_as_read(Declared(id="", actor=name, verb="acts", word=rest))]
            told = Declared(id="", actor=name, verb="acts", word=deed, options=Options(free=True))
            state = Ruled(id="", actor=name, verb="is", word=rest.lower())
            is_a_state = verb == "is" and 0 < len(rest.split()) <= _LONGEST_CONDITION
            is_a_state &= set(keys_of(rest)).isdisjoint(glossary.called)
            return [*[_as_read(state)] * is_a_state, _as_read(told)]
    return []


def is_meant_to_count(line: str, glossary: Glossary) -> bool:
    weighty = (*HARMS, "willpower", "successes", "soak", "damage", "difficulty", "+")
    return _has_figures(line, glossary) or not set(keys_of(line)).isdisjoint(weighty)


def _has_figures(line: str, glossary: Glossary) -> bool:
    """Any that are no part of a name."""
    cursor = Cursor(plainly(line))
    while cursor.peek():
        if not cursor.name(glossary.characters):
            if re.match(r"-?\d+(?!'s)", cursor.peek()) or cursor.peek() in NUMBERS[1:]:
                return True
            cursor.at += 1
    return False


def _as_read(line: Declared | Ruled) -> Reading:
    return Reading((Statement(line),))


def _sure_readings(text: str, glossary: Glossary) -> list[Reading]:
    with suppress(Misread):
        return [x for x in readings_of(text, glossary) if not any(y.new_words for y in x.said)]
    return []


def _of_the_game(glossary: Glossary) -> set[str]:
    names = (
        *glossary.characters,
        *glossary.weapons.spellings,
        *glossary.traits.spellings,
        *glossary.conditions,
        *glossary.rules.forms,
    )
    return {key for x in (*names, *glossary.power_table().rows, *_COMMON) for key in keys_of(x)}


def _respelled(cursor: Cursor, glossary: Glossary) -> Iterator[str]:
    known = _of_the_game(glossary)
    choices = [
        [token.text if token.key != '"' else quoted(token.text)]
        if not token.key.isalpha() or token.key in known or token.key in vocabulary()
        else [_cased_as(token.text, x) for x in _meant_by(token.key, sorted(known), glossary)]
        or [token.text]
        for token in cursor.tokens
    ]
    as_typed = [[quoted(x.text) if x.key == '"' else x.text] for x in cursor.tokens]
    ways = product(*choices) if choices != as_typed else ()
    return (" ".join(words) for words in islice(ways, MOST_MEANT))


def _cased_as(typed: str, word: str) -> str:
    return word.capitalize() if typed.istitle() else word


def _meant_by(word: str, known: Iterable[str], glossary: Glossary) -> Iterator[str]:
    """Only a slip of the fingers: `licks` is one letter from `kicks`, and another verb."""
    for each in known:
        # A letter dropped, doubled or swapped; a new one only in a word too long to be another.
        is_a_slip = set(word) <= set(each) or len(word) > len("strands")
        if (
            is_a_slip
            and len(word) > len("hit")
            and each[0] == word[0]
            and one_slip_apart(each, word)
        ):
            yield each
    yield from nearest(word, glossary.called, cutoff=0.75)


def _completed(cursor: Cursor, glossary: Glossary) -> Iterator[str]:
    """With what it leaves out: what a number counts, the kind of wound, or the target."""
    line = cursor.text(0, len(cursor.keys)) if cursor.keys else ""
    if chain := re.fullmatch(r"(.*) (\d+)/(\d+)(?:/(\d+))?", line):
        yield "{}, {} successes, {} damage".format(*chain.groups()) + (
            f", soak {chain[4]}" if chain[4] else ""
        )
    if _HEDGES.search(line) or "+" in cursor.keys[1:3]:
        return
    if re.search(r" \d+$", line) and {"takes", "celerity"}.isdisjoint(cursor.keys):
        yield from (f"{line} successes", f"{line} damage")
    wound = re.compile(
        r"(?<=\d)(?: (?:damage|dmg|health|health levels?|levels?|wounds?))?\.?$", re.I
    )
    for harm in (
        HARMS
        if _has_figures(line, glossary) and {"takes", "damage", "dmg", "health"} & set(cursor.keys)
        else ()
    ):
        if wound.search(line):
            yield wound.sub(f" {harm}", line)
    with suppress(Misread):
        (name,), *_ = somebody(trial := copy(cursor), glossary)
        side = glossary.sheets[name].side
        foes = [
            x
            for x in glossary.present
            if x != name and not (side and glossary.sheets[x].side == side)
        ]
        # `Thug shot` may well say what was done to him.
        if len(trial.keys) == trial.at + 1 and trial.peek().endswith("s"):
            yield from (f"{line} {quoted(foe)}" for foe in foes[:MOST_MEANT])


def _labelled(cursor: Cursor, glossary: Glossary) -> Iterator[str]:
    """With its last words in quotes, if they stand apart and only add colour."""
    has_a_purpose = not {"spends", "rolls", "uses"}.isdisjoint(cursor.keys)
    for at in reversed(range(1, len(cursor.keys) - 1)):
        is_a_purpose = has_a_purpose and cursor.keys[at] in ("to", "for")
        if is_a_purpose or cursor.keys[at] in (",", "and", "while", "as"):
            rest = cursor.text(at + (cursor.keys[at] in (",", "and")), len(cursor.keys)).rstrip(".")
            if _is_only_colour(rest, glossary):
                yield f"{cursor.text(0, at)}, {quoted(rest)}"


def _is_only_colour(words: str, glossary: Glossary) -> bool:
    keys = {key.removesuffix("'s") for key in keys_of(words)}
    if is_meant_to_count(words, glossary) or _HEDGES.search(words) or mentions_secrecy(words):
        return False
    is_named = not keys.isdisjoint([*glossary.called, *_COMMON_DEEDS]) or glossary.traits.find(
        words
    )
    is_a_state = known_condition(Cursor(words), glossary.conditions, glossary.power_table())
    return not (is_named or is_a_state) and not keys <= vocabulary()


def _shortened(cursor: Cursor, glossary: Glossary) -> Iterator[str]:
    """A line that gives dice is no mere story: it is offered without the words in the way."""
    keys = cursor.keys
    if not _has_figures(cursor.line, glossary) or _HEDGES.search(cursor.line):
        return
    weighty = _of_the_game(glossary).difference(_LITTLE_WORDS)
    for length, start in product(range(1, _MOST_LEFT_OUT + 1), range(2, len(keys))):
        words = keys[start : start + length]
        is_strange = any(x.isalpha() and x not in vocabulary() for x in words)
        matters = any(x in weighty or re.search(r"^secret|\d", x) for x in words)
        if is_strange and not matters and start + length <= len(keys):
            after = cursor.text(start + length, len(keys)) if start + length < len(keys) else ""
            yield f"{cursor.text(0, start)} {after}"
