"""What a ruling does to the rolls after it. The people here are made up."""

import pytest

SCRIPT = """
character Ana: mortal, player Sam, Dexterity 3, Brawl 2
character Bo: mortal, player Jo, Dexterity 3, Stamina 4, Brawl 2
turn
Ana attacks Bo; hit 1s; damage 3s; soak: {}
turn
Bo attacks Ana; hit: {}
"""


def settled(combatlog, soak, hit, ruling, *more):
    combatlog("record", combatlog.write("a.fight", SCRIPT.format(soak, hit)))
    return "settle", "a", "1.ana.1.soak", "--by", "Jo", "--dice", ruling, *more, "misread"


@pytest.mark.parametrize(("soak", "ruling"), [("7 7 7 2", "2 2 2 2"), ("2 2 2 2", "7 7 7 2")])
def test_a_result_that_was_typed_as_one_is_final(combatlog, soak, ruling):
    after = combatlog.json(*settled(combatlog, soak, "2s; damage 1s; soak 1s", ruling))
    later = [(x["successes"], x["dice"], x["source"]) for x in after["rolls"][3:]]
    assert later == [(2, None, "table"), (1, None, "table"), (1, None, "table")]
    assert after["faces"] == []
    combatlog("verify")


def test_but_not_the_one_that_is_to_go_by_the_book(combatlog):
    combatlog("record", combatlog.write("a.fight", SCRIPT.format("7 7 7 2", "9s of 9; damage 0s")))
    after = combatlog.json("settle", "a", "2.bo.1.hit", "--by", "Jo", "--by-the-book", "so")
    assert after["rolls"][3]["successes"] <= 5


def test_it_says_which_faces_it_drops_and_why_those(combatlog):
    settle = settled(combatlog, "7 7 7 2", "5 4 3 2 2", "2 2 2 2")
    after = combatlog.json(*settle, "--dry-run")
    (faces,) = after["faces"]
    assert sorted(after["rolls"][3]["dice"] + faces["dropped"]) == [2, 2, 3, 4, 5]
    said = " ".join(combatlog(*settle).stdout.split())
    assert "2.bo.1.hit now has 4 dice, not 5 (Dexterity 3 + Brawl 2 - injured 1)" in said
    assert f"Dropped {faces['dropped'][0]}: chosen by lot" in said


def test_and_which_it_adds(combatlog):
    after = combatlog.json(*settled(combatlog, "2 2 2 2", "1 1 1 1", "7 7 7 2", "--roll"))
    added = {"roll": "2.bo.1.hit", "dropped": [], "why": "rolled by the program"}
    assert after["faces"] == [added | {"added": after["rolls"][3]["dice"][4:]}]


def test_a_roll_that_only_gets_another_id_has_not_changed(combatlog):
    script = "dice auto\ncharacter Ana: mortal\nturn\nAna rolls 3 dice\nAna rolls 5 dice"
    combatlog("record", combatlog.write("a.fight", script))
    combatlog("record", combatlog.edit("a.fight", "3 dice", "3 dice, secret"), "--amend", "x")
    assert combatlog.json("audit", "a")["revisions"][0]["changes"] == []
