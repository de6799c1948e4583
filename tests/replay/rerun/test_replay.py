import re

import pytest

from tests.support import ROOT, SAMPLES, fight, rolls

MUGGING = SAMPLES / "alley-mugging.fight"
PAIR = """
character Ana: mortal, Strength 3, Dexterity 3, Brawl 2, Melee 2, Firearms 2, Athletics 3
character Bo: vampire, Stamina 3, Athletics 2
"""


def replay_of(combatlog, script, *arguments):
    path = script if not isinstance(script, str) else combatlog.write("a.fight", script)
    return combatlog.json("replay", path, "--once", *arguments)["replays"][0]


@pytest.mark.parametrize(
    ("arguments", "setting"),
    [
        *((("--rules", name), "damage.model") for name in ("second", "v20", "basic", "enhanced")),
        (("--set", "soak.ones_cancel=false"), "soak.ones_cancel"),
        (("--set", "weapons.claws.damage=9", "--set", "dice.difficulty=7"), "dice.difficulty"),
    ],
)
def test_the_setting_that_parted_them(combatlog, arguments, setting):
    parting = replay_of(combatlog, MUGGING, *arguments)["parting"]
    assert (parting["turn"], parting["setting"]) == (1, setting)


@pytest.mark.parametrize(
    ("arguments", "played", "replayed"),
    [
        (("--rules", "second"), "Allen makes no damage roll there", "Allen's damage, 7 dice"),
        (("--set", "soak.mortal_lethal=none"), "Mugger's soak, 2 dice", "Mugger makes no soak"),
        (("--set", "dice.difficulty=7"), "Allen's hit, 6 dice at 6", "Allen's hit, 6 dice at 7"),
    ],
)
def test_the_first_difference_compares_like_with_like(combatlog, arguments, played, replayed):
    parting = replay_of(combatlog, MUGGING, *arguments)["parting"]
    assert parting["played"].startswith(played)
    assert parting["replayed"].startswith(replayed)


def test_a_dropped_mistake_parts_them(combatlog):
    case = ROOT / "tests/cases/core/table-mistakes.fight"
    assert replay_of(combatlog, case)["parting"] is None
    parting = replay_of(combatlog, case, "--by-the-book")["parting"]
    assert parting["setting"] is None
    assert "Ana's hit was called 2 successes" in parting["mistake"]


def test_how_much_rests_on_dice_that_nobody_rolled(combatlog):
    assert replay_of(combatlog, MUGGING, "--rules", "second")["dice"] == {
        "total": 25,
        "filled": 7,
        "inferred": 0,
    }
    haven = replay_of(combatlog, SAMPLES / "haven-shooting.fight", "--by-the-book")
    assert haven["dice"] == {"total": 19, "filled": 0, "inferred": 19}


def test_the_seed_changes_only_the_dice_that_nobody_rolled(combatlog):
    one, other = (replay_of(combatlog, MUGGING, "--rules", "second", "--seed", x) for x in "ab")
    assert rolls(one, purpose="hit") == rolls(other, purpose="hit")
    assert rolls(one, purpose="damage") != rolls(other, purpose="damage")


def test_other_rules_drop_the_set_lines():
    played = fight("set dice.tens double\ncharacter A: mortal\nA rolls 2 dice; roll 0 0")
    assert [
        x.report()["rolls"][0]["successes"] for x in (played.replay(), played.replay("v20"))
    ] == [4, 2]


def test_other_rules_roll_for_a_wound_that_was_only_written_down():
    played = fight(f"{PAIR}turn\nAna attacks Bo; hit 2s; took 2")
    assert not rolls(played.replay(by_the_book=True).report(), purpose="damage")
    assert rolls(played.replay("second").report(), purpose="damage")


@pytest.mark.parametrize(
    ("lines", "rules", "message"),
    [
        ("Ana shoots Bo with long bow; hit fail", "enhanced", "draws long bow instead"),
        (
            "Ana attacks Bo; hit fail\n" + "Ana rolls Wits; roll fail\nAna moves 1",
            "enhanced",
            "plan is cut to the 1 action",
        ),
        ("Ana attacks Bo, share 2; hit fail\nAna aims", "revised", "has no counterpart"),
        ("Ana attacks Bo with kick; hit 6 6 2 2 2", "basic", "no defence by Bo is on record"),
        ("Ana attacks Bo; hit 1s; dodge 1s", "second", "lists no Dodge, so Athletics is read"),
        (
            "Ana attacks Bo with kick; hit 6 2 2 2 2\nthen Bo is prone",
            "basic",
            "a ruling was made on",
        ),
        ("Ana moves 9", "basic", "part of the way: the move is too long"),
    ],
)
def test_adaptations_are_listed(lines, rules, message):
    adaptations = fight(f"{PAIR}turn\n{lines}").replay(rules).report()["adaptations"]
    assert any(message in each["message"] for each in adaptations), adaptations


def test_a_shot_from_a_gun_that_is_now_empty_is_spent_reloading():
    played = fight(PAIR + "turn\nAna shoots Bo with pistol; hit fail\n" * 2)
    replay = played.replay(settings={"weapons.light pistol.clip": 1}).report()
    assert (len(replay["rolls"]), replay["characters"]["Ana"]["ammo"]) == (1, {"pistol": 1})


class TestFinish:
    def test_it_plays_on_until_one_side_is_left_and_marks_the_turns(self, combatlog):
        assert replay_of(combatlog, MUGGING, "--rules", "v20")["undecided"]
        finished = replay_of(combatlog, MUGGING, "--rules", "v20", "--finish")
        assert not finished["undecided"]
        assert finished["invented_turns"] == list(range(2, finished["turns"] + 1))

    def test_it_stops_at_its_limit(self):
        walls = fight("character A: mortal, Stamina 90\ncharacter B: mortal, Stamina 90\nturn")
        assert walls.replay(finish=True).report()["turns"] == 21

    def test_more_than_two_need_sides(self, combatlog):
        script = combatlog.write("a.fight", "character Thug x3: mortal")
        assert "who is on which `side`" in combatlog.error("replay", script, "--finish")


def test_a_long_name_does_not_break_a_health_track(combatlog):
    name = "Marguerite de la Tour-Maubourg"
    script = combatlog.write(
        "a.fight", f"character {name}: vampire\n{name} takes 4 bashing, soakable"
    )
    shown = combatlog("replay", script, "--rules", "all").stdout
    assert len(re.findall(r"(?:\[.\]){7}", shown)) == 7


def test_the_terminal_shows_tracks_side_by_side_within_eighty_columns(combatlog):
    shown = combatlog("replay", MUGGING, "--rules", "all", "--once").stdout
    assert "as played   [X][X][X][X][X][X][ ]  crippled (-5)" in shown
    assert max(map(len, shown.splitlines())) <= 80
    assert "\x1b" not in shown


def test_dice_that_become_successes_are_blamed_on_their_own_rule(combatlog):
    script = """
        rules v20
        character Mara: vampire, Strength 3, Dexterity 4, Melee 4, Celerity 2, Potence 2
        character Grell: vampire, Stamina 4
        turn
        Mara attacks Grell with sword
          hit: 9 8 7 6 6 3 2 4
          damage: 2 2 2 2 2 2 2 2 2 2 2
          soak: 2 2 3 3
    """
    parting = replay_of(combatlog, script, "--rules", "revised")["parting"]
    assert parting["setting"] == "powers.potence"
