import pytest

from tests.support import ROOT

MISTAKES = ROOT / "tests/cases/core/table-mistakes.fight"
CAST = """\
character Ana: vampire, Strength 3, Dexterity 3, Brawl 2, Firearms 3
character Bo: mortal, Stamina 3
turn
"""


def test_one_roll_term_by_term(combatlog, mugging):
    roll = combatlog.json("audit", "alley-mugging", "1.Allen.1.soak")
    assert [(x["label"], x["value"]) for x in roll["pool_terms"]] == [("Stamina", 2)]
    (term,) = roll["difficulty_terms"]
    assert (term["label"], term["value"], term["setting"]) == (
        "Allen's Strength",
        3,
        "soak.against_blow",
    )
    assert roll["faces"] == [
        {"die": "1", "counts": "cancels a success"},
        {"die": "7", "counts": "a success"},
    ]
    assert roll["book"] == {"pool": 2, "difficulty": 3, "successes": 0, "botch": False}
    assert "6 lethal" in roll["led_to"]
    # One success or better on three dice at 6.
    assert combatlog.json("audit", "alley-mugging", "1.allen.1.dodge")["chance"] == 0.74


def test_it_is_fit_to_paste_in_a_chat(combatlog, mugging):
    shown = combatlog("audit", "alley-mugging", "1.allen.1.soak").stdout
    assert len(shown) < 2000
    assert max(map(len, shown.splitlines())) <= 80


def test_a_wrong_id_suggests_the_nearest(combatlog, mugging):
    assert "did you mean 1.allen.1.soak" in combatlog.error(
        "audit", "alley-mugging", "1.mugger.1.soak"
    )


@pytest.mark.slow
def test_whether_each_finding_changed_the_outcome(combatlog):
    findings = combatlog.json("audit", MISTAKES, status=1)["findings"]
    changed = {each["kind"]: each["changed_outcome"] for each in findings}
    assert changed == {
        "count": True,
        "difficulty": True,
        "pool": False,
        "unused": False,
        "check": False,
    }


@pytest.mark.parametrize(
    ("lines", "setting"),
    [
        ("Ana rolls 3 dice; roll 10 7 2 = 3", "set dice.tens double"),
        ("Ana attacks Bo; hit 1s; damage 7 1 2 = 1; soak fail", "set damage.ones_cancel false"),
        (
            "Ana rolls 2 dice, specialty; roll 10 1 = 0\nBo rolls 2 dice, specialty; roll 10 2 = 2",
            "set dice.one_cancels_double true",
        ),
        ("Ana shoots Bo with SMG, burst; hit 2 2 2 2 2 2 2 2 2", "set autofire.burst_dice 3"),
        ("Ana attacks Bo with knife; hit 1s; damage 1s; soak 7 2 2", "set soak.mortal_lethal full"),
        ("Ana rolls 3 dice; roll 2 2 2 = 3", None),
    ],
)
def test_the_set_line_that_would_explain_a_finding(combatlog, lines, setting):
    (finding,) = combatlog.json("audit", combatlog.write("a.fight", CAST + lines), status=1)[
        "findings"
    ]
    assert finding["set"] == setting
    if setting:
        combatlog("audit", combatlog.write("b.fight", f"{setting}\n{CAST}{lines}"))


def test_a_check_that_fails_comes_with_the_ledger(combatlog):
    script = CAST + "Ana spends 1 blood on Strength\nturn\nAna loses 2 blood\ncheck Ana blood 9"
    (finding,) = combatlog.json("audit", combatlog.write("a.fight", script), status=1)["findings"]
    assert [(x["turn"], x["change"], x["left"]) for x in finding["ledger"]] == [
        (0, 0, 10),
        (1, -1, 9),
        (2, -2, 7),
    ]


def test_what_a_revision_changed(combatlog, mugging):
    combatlog("settle", "alley-mugging", "1.allen.1.soak", "--by", "Jo", "--dice", "7 7", "misread")
    (revision,) = combatlog.json("audit", "alley-mugging")["revisions"]
    assert revision["changes"][0] == "1.allen.1.soak: a failure → 2 successes"
    assert "settlement" in combatlog.json("audit", "alley-mugging", "1.allen.1.soak")["origin"]


def test_seeded_dice_could_be_foreseen(combatlog):
    script = combatlog.write("a.fight", f"seed x\n{CAST}Ana rolls 3 dice")
    assert "foreseen" in combatlog("audit", script).stdout
    assert "foreseen" in combatlog.json("audit", script, "1.ana.1.roll")["origin"]


def test_the_players_audit_keeps_the_storytellers_secrets(combatlog):
    script = combatlog.write(
        "a.fight",
        """\
        character Ana: vampire, player Sam
        character Boss: vampire, Wits 7
        turn
        Boss rolls Wits; roll 9 9 9 9 9 9 9 9
        Ana rolls Wits, secret; roll 9 9 9
        """,
    )
    assert combatlog.json("audit", script, "--players")["findings"] == []
    assert "no roll" in combatlog.error("audit", script, "1.ana.1.roll", "--players")
    roll = combatlog.json("audit", script, "1.boss.1.roll", "--players")
    assert (roll["pool"], roll["pool_terms"], roll["chance"], roll["book"]["pool"]) == (
        None,
        [],
        None,
        None,
    )
    assert "7" not in combatlog("audit", script, "1.boss.1.roll", "--players").stdout


def test_no_finding_rests_on_an_inferred_sheet(combatlog):
    lines = """
        character Ana: mortal, Brawl 1{}
        character Bo: mortal
        Ana attacks Bo; hit: 2 2 = 1; damage: 2 2
    """
    combatlog.write("real.fight", lines.format(""))
    combatlog.write("guessed.fight", lines.format(", inferred"))
    real, guessed = (combatlog.json("audit", x, status=1) for x in ("real.fight", "guessed.fight"))
    assert [x["kind"] for x in real["findings"]] == ["pool", "count"]
    assert [x["kind"] for x in guessed["findings"]] == ["count"]


def test_no_finding_rests_on_an_inferred_sheet_in_any_command(combatlog):
    script = "character A: mortal, inferred\nturn\nA is dazed\nA rolls Wits; roll 7 7 7 7"
    file = combatlog.write("a.fight", script)
    assert combatlog.json("show", file)["findings"] == []
    assert "forbid" not in combatlog("show", file).stdout + combatlog("audit", file).stdout


def test_a_roll_that_a_revision_cut_shows_the_faces_that_were_typed(combatlog):
    script = "character A: mortal, Brawl 2\ncharacter B: mortal\nturn\nA attacks B; hit 5 4 3 2\n"
    combatlog("record", combatlog.write("a.fight", script))
    combatlog("record", combatlog.edit("a.fight", "Brawl 2", "Brawl 1"), "--amend", "a slip")
    assert "typed in as 5 4 3 2; a revision" in combatlog.json("audit", "a", "1.a.1.hit")["origin"]
