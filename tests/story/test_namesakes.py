"""One name, and perhaps several characters. The people are made up."""

import pytest

MARLOWE = "character Marlowe: mortal"
PLAYED = f"{MARLOWE}, player Sam"


@pytest.mark.parametrize(
    ("scripts", "own", "namesakes"),
    [
        ([MARLOWE, MARLOWE], "b", "a"),
        ([MARLOWE, MARLOWE, "continues a"], "ac", "b"),
        ([PLAYED, PLAYED], "ab", ""),
        ([PLAYED, f"{MARLOWE}, player Jo"], "b", "a"),
        ([f"{PLAYED}\nMarlowe is dead", PLAYED], "b", "a"),
    ],
)
def test_a_career_has_only_the_fights_known_to_be_theirs(combatlog, scripts, own, namesakes):
    for name, script in zip("abc", scripts, strict=False):
        combatlog("record", combatlog.write(f"{name}.fight", f"fight {name}\n{script}\nturn"))
    story = combatlog.json("sheet", "--character", "Marlowe")
    assert [each["fight"] for each in story["fights"]] == list(own)
    assert story["namesakes"] == list(namesakes)
    shown = " ".join(combatlog("sheet", "--character", "Marlowe").stdout.split())
    assert (f"Somebody called Marlowe is also in {namesakes}" in shown) == bool(namesakes)
