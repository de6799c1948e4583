import pytest

from combatlog.engine.core.fight import remembered
from combatlog.replay.answers.forecast import Onward, Setup
from combatlog.replay.report.styles import styles_in_words
from combatlog.replay.sampling import budgets
from combatlog.rules.ruleset import Ruleset
from combatlog.tactics.style import Style
from combatlog_projections.physique import physique
from tests.support import ROOT, SAMPLES, fight

WAREHOUSE = SAMPLES / "warehouse.fight"
AMBUSH = """
    fight Ambush
    character Shovelhead x2: ghoul, side pack, Melee 1, carries club
    character Rook: vampire, side coterie, player Sam, carries sword
      Strength 4, Dexterity 4, Stamina 3, Melee 4
"""


def onward_from(record):
    rules = Ruleset.of(record.opening)
    return Onward(Setup(record, rules, 0, "seed", "coterie", budgets.FOR_A_TURN, "seed"), {})


@pytest.mark.slow
@pytest.mark.searches
def test_sheets_alone_are_an_encounter(combatlog):
    path = combatlog.write("ambush.fight", AMBUSH)
    found = combatlog.json("forecast", path, "--runs", 60)
    replayed = combatlog.json("replay", path, "--finish", "--runs", 60)["original"]["odds"]
    assert found["odds"] == replayed
    assert found == fight(AMBUSH).forecast(runs=60)
    assert (found["side"], found["turn"]) == ("coterie", 0)
    assert 1 <= found["turns"]["low"] <= found["turns"]["usual"] <= found["turns"]["high"]
    shown = " ".join(combatlog("forecast", path, "--runs", 60).stdout.split())
    assert f"{found['danger'].capitalize()} for the coterie" in shown
    assert f"coterie {found['odds']['winners']['coterie']:.0%} " in shown
    assert "It cannot know" in shown


def test_more_enemies_are_more_dangerous(combatlog):
    path = combatlog.write("ambush.fight", AMBUSH)
    rows = combatlog.json("forecast", path, "--runs", 30, "--vary", "shovelhead=1-2,9")["vary"]
    assert [(x["name"], x["count"], len(x["odds"]["characters"])) for x in rows] == [
        ("Shovelhead", 1, 2),
        ("Shovelhead", 2, 3),
        ("Shovelhead", 9, 10),
    ]
    wins = [x["odds"]["winners"].get("coterie", 0) for x in rows]
    assert wins[0] >= wins[1] > wins[2]
    assert (rows[0]["danger"] in ("trivial", "easy"), rows[2]["danger"]) == (True, "hopeless")
    shown = combatlog("forecast", path, "--runs", 5, "--vary", "Shovelhead=1-3").stdout
    assert [line[0] for line in shown.splitlines() if line[:1].isdigit()] == ["1", "2", "3"]


def test_copies_of_somebody_with_no_side_fight_together():
    found = fight("character Wolf: mortal\ncharacter Ana: mortal").forecast(runs=20, vary="Wolf=4")
    assert (found["side"], found["vary"][0]["odds"]["winners"]) == ("Ana", {"Wolf": 1})


def test_it_starts_from_the_turn_asked_for_with_the_weapons_seen_later(combatlog):
    start, late = (
        combatlog.json("forecast", WAREHOUSE, "--turn", turn, "--runs", 40)["odds"]["characters"]
        for turn in (0, 2)
    )
    assert late["Thug 2"]["status"] == {"fled": 1}
    assert (late["Thug 2"]["falls"]["value"], late["Thug 1"]["falls"]["value"]) == (0, 1)
    assert "fled" not in start["Thug 2"]["status"]
    assert start["Rook"]["mean_damage"] > 1
    assert "over already" in combatlog("forecast", WAREHOUSE).stdout


def test_other_rules_give_other_odds():
    own, other = (fight(AMBUSH).forecast(rules, runs=30) for rules in (None, "gatherings"))
    assert (own["rules"], other["rules"]) == ("v20", "gatherings")
    assert own["odds"] != other["odds"]


@pytest.mark.parametrize(
    ("script", "arguments", "words"),
    [
        (AMBUSH, ("--turn", 1), "no turn 1"),
        (AMBUSH, ("--vary", "Shovelhed=1-3"), "Shovelhead"),
        (AMBUSH, ("--vary", "Shovelhead"), "a name and numbers"),
        (AMBUSH, ("--vary", "Shovelhead=3-1"), "the smaller number first"),
        (AMBUSH, ("--vary", "Shovelhead=1-999999999"), "up to 30 numbers"),
        ("character Thug x3: mortal", (), "who is on which `side`"),
        ("character Thug x3: mortal, side gang", (), "two sides"),
    ],
)
def test_bad_requests_are_explained(combatlog, script, arguments, words):
    assert words in combatlog.error("forecast", combatlog.write("a.fight", script), *arguments)


def test_a_second_number_to_vary_is_not_dropped_in_silence(combatlog):
    twice = "--vary", "Shovelhead=1-2", "--vary", "Rook=1-2"
    assert "--vary once" in combatlog.error("forecast", combatlog.write("a.fight", AMBUSH), *twice)


def test_a_run_is_the_same_whatever_is_played_before_it_or_beside_it():
    record = fight((ROOT / "benchmarks/five-against-four.fight").read_text())._version.record
    forward, backward = onward_from(record), onward_from(record)
    assert forward(range(12)) == [backward([run])[0] for run in range(11, -1, -1)][::-1]


def test_a_run_is_the_same_when_its_answers_have_been_forgotten():
    record = fight((ROOT / "benchmarks/five-against-four.fight").read_text())._version.record
    onward = onward_from(record)
    first = onward(range(8))
    remembered.cache_clear()
    physique.cache_clear()
    assert onward(range(8)) == first


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sheet", "warning"),
    [
        ("side pack, targets Rok", "'Rok', who is not in the fight: did you mean Rook?"),
        ("side coterie, targets Rook", "Grell targets Rook, who is on the same side"),
        ("side pack, favours swrod", "no weapon and no power of theirs: did you mean sword?"),
        ("side pack, favours Feral Claws", "no weapon and no power of theirs"),
        ("side pack, favours clinch, tactic never wrestle", "but never wrestles"),
        ("side pack, favours grenade", "which the tactician never uses"),
        ("side pack, carries assault rifle, favours rifle", "as well as the assault rifle"),
        ("side pakc", "3 sides, and each fights all the others: pack, coterie and pakc"),
        ("Strength 3", "3 sides, and each fights all the others: pack, coterie and Grell"),
    ],
)
def test_a_slip_on_a_sheet_is_warned_of_wherever_turns_are_invented(combatlog, sheet, warning):
    path = combatlog.write("a.fight", f"{AMBUSH}    character Grell: vampire, {sheet}\n")
    (found,) = combatlog.json("forecast", path, "--runs", 1)["warnings"]
    assert warning in found
    assert found in " ".join(combatlog("forecast", path, "--runs", 1).stdout.split())
    assert found in combatlog("replay", path, "--finish").stderr
    assert found not in combatlog("replay", path, "--finish", "--players").stderr
    assert found not in combatlog("replay", path).stderr


def test_distance_that_the_rules_ignore_is_warned_of():
    script = "character Ana: mortal, at 0 0\ncharacter Bo: mortal, at 50 0"
    assert "count no distances" in fight(script).forecast(runs=1)["warnings"][0]
    assert fight(f"rules enhanced\n{script}").forecast(runs=1)["warnings"] == []


def test_a_sound_sheet_gets_no_warning_and_unknown_gear_gets_one():
    grell = "    character Grell: vampire, side pack, Protean 2, targets rook, favours feral claws"
    assert fight(AMBUSH + grell).forecast(runs=1)["warnings"] == []
    (warning,) = fight(f"{AMBUSH}{grell}, carries spoon").forecast(runs=1)["warnings"]
    assert warning.startswith("Grell: 'spoon' is no known weapon")


@pytest.mark.parametrize("friends", [0, 1])
def test_only_somebody_with_a_friend_is_said_to_lie_low(friends):
    cast = "character Ana: mortal, side a\n" + "character Bo: mortal, side a\n" * friends
    state = fight(cast + "turn")._version.record.state
    words = styles_in_words(state, [{"Ana": Style(rhythm="lies low")}])
    assert ("only defends" in words["Ana"]) == bool(friends)
