"""What holds of any line, whoever typed it."""

import random
from contextlib import suppress

import pytest
from attrs import evolve

from combatlog.errors import CombatlogError, ScriptError
from combatlog.script.lex.text import Misread
from tests.script.wordings.typing_in import LINES, after, outcome

JOTTED = ("terse", "lawyer", "notes")
VOICES = sorted({entry["voice"] for entry in LINES})


def typed_in(voices):
    return [entry for entry in LINES if entry["voice"] in voices]


def is_taken(typed):
    with suppress(CombatlogError):
        return bool(after(*typed.splitlines()))
    return False


def stored(reader):
    return [evolve(each, line=0) for each in reader.inputs]


def jumbles(seed):
    """Real lines with a few words dropped, or taken from other lines."""
    chance = random.Random(seed)
    words = [word for entry in LINES for word in entry["typed"].split()]
    for entry in chance.sample(typed_in(JOTTED), 120):
        *above, last = entry["typed"].splitlines()
        line = last.split()
        at = chance.randrange(len(line) + 1)
        line[at : at + chance.randrange(3)] = chance.choices(words, k=chance.randrange(3))
        yield [*above, " ".join(line)]


def check_what_it_says_back(*above, line):
    """A line is what it is said to be read as; and whatever is offered for it works."""
    try:
        reader = after(*above, line)
    except Misread as refusal:
        for offer in refusal.offers:
            assert after(*above, *offer.splitlines()), line
    else:
        if reader.placed.written and not reader.placed.replaces_last:
            assert stored(after(*above, *reader.placed.written.splitlines())) == stored(reader), (
                line
            )


@pytest.mark.slow
@pytest.mark.parametrize("voice", VOICES)
def test_no_line_is_misread(voice):
    def is_misread(entry):
        with suppress(ScriptError):
            got = outcome(entry["typed"])
            return not any(outcome(reading) == got for reading in entry["means"])
        return False

    assert [entry["typed"] for entry in typed_in([voice]) if is_misread(entry)] == []


@pytest.mark.slow
def test_four_jotted_lines_in_five_are_taken():
    jotted = [entry["typed"] for entry in typed_in(JOTTED) if any(entry["means"])]
    assert sum(map(is_taken, jotted)) >= 0.8 * len(jotted)


@pytest.mark.slow
@pytest.mark.parametrize("voice", VOICES)
def test_what_is_said_back_is_true(voice):
    for entry in typed_in([voice]):
        *above, line = entry["typed"].splitlines()
        if is_taken("\n".join(above)):
            check_what_it_says_back(*above, line=line)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_and_so_it_is_of_any_jumble(seed):
    for *above, line in jumbles(seed):
        if is_taken("\n".join(above)):
            check_what_it_says_back(*above, line=line)


@pytest.mark.slow
@pytest.mark.parametrize("word", ["not", "almost", "zorp"])
def test_no_word_is_passed_over(word):
    """Wherever it is put, a word that changes everything is refused or is kept."""
    chance = random.Random(word)
    for entry in typed_in(JOTTED):
        words = entry["typed"].split(" ")
        words.insert(chance.randrange(1, len(words) + 1), word)
        with suppress(CombatlogError):
            reader = after(*" ".join(words).splitlines())
            assert word in repr(reader.inputs[len(after().inputs) :]).lower(), words
