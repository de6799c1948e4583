"""A note that may be an aside of the Storyteller's is asked about, and never just shown."""

import pytest

from combatlog import ScriptError
from combatlog_events.inputs import Noted
from tests.support import fight

TAGGED = ["ST: he lies", "[GM] he lies", "secert: he lies", "he lies (secrte)", "to self: he lies"]


@pytest.mark.parametrize("text", TAGGED)
def test_a_tagged_note_is_asked_about(text):
    with pytest.raises(ScriptError, match="is this note for the players"):
        fight(f"character Ana: mortal\nnote {text}")


@pytest.mark.parametrize(
    "script",
    ['note "ST: he lies"', "imported from Roll20\nnote GM: he lies", "note Street: he lies"],
)
def test_what_is_plainly_for_the_table_is_taken(script):
    (note,) = fight(f"{script}\ncharacter Ana: mortal")._version.record.every(Noted)
    assert not note.is_secret
