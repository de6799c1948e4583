import pytest

from tests.support import SAMPLES

ANOTHER_TURN = "turn\nAllen attacks Mugger; hit fail\n"


def test_a_stored_fight_is_the_script_played(combatlog, mugging):
    assert combatlog.json("show", "alley-mugging") == combatlog.json("show", "mugging.fight")
    assert combatlog.json("show", "Alley Mugging")["characters"] == mugging["characters"]
    assert combatlog.json("list")[0] | {"title": ""} == {
        "stale": False,
        **{"fight": "alley-mugging", "title": "", "rules": "gatherings"},
        **{"session": None, "date": None, "revision": 1, "turns": 1},
    }


def test_the_same_script_again_however_it_is_typed_changes_nothing(combatlog, mugging):
    combatlog.edit("mugging.fight", "  soak: 1 7", "# sic\n\nSOAK Mugger: [1, 7].")
    again = combatlog.json(
        "record", combatlog.edit("mugging.fight", "Strength 3, Dexterity 3", "Dex 3, Str 3")
    )
    assert (again["receipt"], again["result"]) == (mugging["receipt"], "unchanged")


def test_notes_reinforcements_and_turns_are_appended(combatlog, mugging):
    stored = combatlog.sql("SELECT * FROM events")
    combatlog("record", combatlog.append("mugging.fight", "note Sirens.\ncharacter Cop: mortal\n"))
    after = combatlog.json("record", combatlog.append("mugging.fight", ANOTHER_TURN))
    assert (after["result"], after["revision"], after["turns"]) == ("appended", 1, 2)
    assert combatlog.sql("SELECT * FROM events")[: len(stored)] == stored
    assert combatlog.json("show", "alley-mugging") == combatlog.json("show", "mugging.fight")
    assert "Cop" not in combatlog.json("show", "alley-mugging", "--turn", 0)["characters"]
    combatlog("verify", "--receipt", mugging["receipt"])


def test_any_other_change_is_refused_and_shown_unless_amended(combatlog, mugging):
    script = combatlog.edit("mugging.fight", "soak: 1 7", "soak: 7 7")
    error = combatlog.error("record", script)
    assert "-  soak: 1 7\n    +  soak: 7 7" in error
    assert combatlog.json("show", "alley-mugging")["characters"]["Mugger"]["damage"] == 6
    amended = combatlog.json("record", script, "--amend", "misread", "--by", "Jo")
    assert (amended["revision"], amended["characters"]["Mugger"]["damage"]) == (2, 4)
    assert amended["history"] == [
        {"event": "revised", "revision": 2, "roll": None, "by": "Jo", "reason": "misread"}
    ]


def test_a_line_added_to_the_last_turn_is_a_change(combatlog, mugging):
    assert "--amend" in combatlog.error(
        "record", combatlog.append("mugging.fight", "Allen heals 1\n")
    )


def test_an_amendment_that_mends_the_sheet_clears_the_finding(combatlog):
    script = combatlog.write("a.fight", "character A: mortal\nA rolls Wits; roll 7 7 7")
    assert len(combatlog.json("record", script)["findings"]) == 1
    amended = combatlog.json(
        "record", combatlog.edit(script, "mortal", "mortal, Wits 3"), "--amend", "Wits"
    )
    assert (amended["findings"], amended["rolls"][0]["dice"]) == ([], [7, 7, 7])


def test_a_changed_file_of_house_rules_is_a_change_and_the_fight_keeps_its_own(combatlog):
    combatlog.write("house.toml", 'extends = "v20"\ndice.tens = "double"')
    script = combatlog.write(
        "a.fight", "rules house.toml\ncharacter A: mortal\nA rolls 2 dice; roll 0 0"
    )
    combatlog("record", script)
    combatlog.edit("house.toml", "double", "plain")
    assert "-dice.tens = double" in combatlog.error("record", script)
    assert combatlog.json("replay", "a")["replays"][0]["rolls"][0]["successes"] == 4


def test_several_scripts_are_stored_together_or_not_at_all(combatlog, mugging):
    good, bad = combatlog.write("good.fight", "turn"), combatlog.write("bad.fight", "trun")
    combatlog.error("record", good, bad)
    assert len(combatlog.json("list")) == 1


def test_unseeded_dice_differ_between_chronicles_and_stay_as_stored(combatlog):
    script = combatlog.write("a.fight", "character A: mortal\nturn\nA rolls 30 dice\n")
    first, other = (
        combatlog.json("--db", db, "record", script)["rolls"] for db in ("1.db", "2.db")
    )
    assert first != other
    amended = combatlog.json(
        "--db", "1.db", "record", combatlog.edit(script, "30", "31"), "--amend", "x"
    )
    assert amended["rolls"][0]["dice"][:30] == first[0]["dice"]


def test_the_views_read_the_latest_revision(combatlog, mugging):
    combatlog("settle", "alley-mugging", "1.allen.1.soak", "--by", "Jo", "--dice", "7 7", "misread")
    assert combatlog.sql("SELECT fight, rules, revision, turns FROM fights") == [
        ("alley-mugging", "gatherings", 2, 1)
    ]
    soaks = (
        "SELECT turn, actor, pool, difficulty, dice, successes FROM rolls WHERE purpose = 'soak'"
    )
    assert combatlog.sql(soaks) == [(1, "Mugger", 2, 3, "[7,7]", 2)]
    wounds = "SELECT character, attacker, levels, harm, level, penalty FROM wounds"
    assert combatlog.sql(wounds) == [("Mugger", "Allen", 4, "lethal", "wounded", 2)]


class TestAChronicleThatCarriesOn:
    FIRST = """\
        fight First
        weapon derringer: gun, damage 1, clip 2
        character Ana: vampire, Willpower 6, player Sam
        character Bo: mortal
        turn
        Ana spends 1 blood on Strength
        Ana shoots Bo with derringer, willpower; took 9
        Ana takes 3 lethal
        Ana is prone
        Ana is leg broken
        Ana is cursed
    """
    SECOND = "fight Second\ncontinues first\nAna heals 2\nturn\nAna rolls Strength; roll 2 2\n"

    def recorded(self, combatlog):
        scripts = (
            combatlog.write("first.fight", self.FIRST),
            combatlog.write("b.fight", self.SECOND),
        )
        return combatlog.json("record", *scripts)[1]

    def test_wounds_points_injuries_and_ammunition_carry_but_boosts_do_not(self, combatlog):
        second = self.recorded(combatlog)
        (ana,) = second["characters"].values()
        assert (ana["lethal"], ana["blood"], ana["willpower"], ana["player"]) == (1, 7, 5, "Sam")
        assert (ana["conditions"], ana["ammo"]) == (["leg broken", "cursed"], {"derringer": 1})
        assert second["findings"] == []

    def test_audit_tells_of_a_revision_that_was_held_back(self, combatlog):
        before = self.recorded(combatlog)["characters"]
        worse = combatlog.edit("first.fight", "takes 3", "takes 4")
        combatlog("record", worse, "--amend", "worse", "--no-cascade")
        assert combatlog.json("record", "b.fight")["characters"] == before
        assert "has since been revised" in combatlog.json("audit", "second", status=1)["notes"][0]
        assert (
            combatlog.json("record", "b.fight", "--amend", "follow")["characters"]["Ana"]["lethal"]
            == 2
        )
        combatlog("audit", "second")

    def test_from_takes_one_character_with_changes(self, combatlog):
        self.recorded(combatlog)
        script = combatlog.write("c.fight", "character Ana from First: blood 10, side coterie")
        ana = combatlog.json("show", script)["characters"]["Ana"]
        assert (ana["lethal"], ana["blood"], ana["side"]) == (3, 10, "coterie")

    def test_a_carried_sheet_prevails_over_an_included_one(self, combatlog):
        self.recorded(combatlog)
        combatlog.write("cast.fight", "character Ana: vampire\n  Wits 3\ncharacter Cy: ghoul")
        for lines in ("include cast.fight\ncontinues first", "continues first\ninclude cast.fight"):
            everyone = combatlog.json("show", combatlog.write("c.fight", lines))["characters"]
            assert (everyone["Ana"]["lethal"], everyone["Cy"]["blood"]) == (3, 2)


def test_the_sample_night_restores_with_its_settled_dispute(combatlog):
    combatlog("restore", SAMPLES / "tallow-street.jsonl")
    audit = combatlog.json("audit", "warehouse")
    assert (audit["revision"], [each["open"] for each in audit["disputes"]]) == (2, [False])
    for name in ("warehouse", "getaway"):
        assert combatlog.json("record", SAMPLES / f"{name}.fight")["result"] == "unchanged"


def test_a_roll_that_only_an_amendment_calls_for_is_the_programs(combatlog):
    script = (
        "character Ana: mortal\ncharacter Bo: mortal\nturn\nAna attacks Bo, difficulty 2; hit 1 2"
    )
    combatlog("record", combatlog.write("a.fight", f"seed s\n{script}"))
    amended = combatlog.json(
        "record", combatlog.edit("a.fight", "Ana: mortal", "Ana: mortal, Brawl 9"), "--amend", "x"
    )
    assert [(x["source"], x["filled"]) for x in amended["rolls"][:2]] == [
        ("table", 9),
        ("rolled", 0),
    ]


@pytest.mark.parametrize("change", [("hit fail", "hit 1s"), ("; hit fail", "")])
def test_an_action_that_an_amendment_changes_needs_its_own_dice(combatlog, mugging, change):
    combatlog("record", combatlog.append("mugging.fight", ANOTHER_TURN))
    assert "is owed" in combatlog.error(
        "record", combatlog.edit("mugging.fight", *change), "--amend", "x"
    )


def test_dice_and_findings_follow_an_action_that_is_renumbered(combatlog):
    script = """\
        dice auto
        character A: mortal, Wits 8
        turn
        A rolls 20 dice
        A rolls Wits; roll 9 9 9 9 9 9 9 9 vs 5
    """
    first = combatlog.json("record", combatlog.write("a.fight", script))
    amended = combatlog.json(
        "record", combatlog.edit("a.fight", "turn\n", "turn\nA aims\n"), "--amend", "x"
    )
    assert (amended["rolls"][0]["dice"], amended["rolls"][1]["pool"]) == (
        first["rolls"][0]["dice"],
        4,
    )
    assert [(x["kind"], x["roll"]) for x in amended["findings"]] == [("difficulty", "1.a.3.roll")]
    combatlog("verify")
