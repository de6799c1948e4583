import re

import pytest

from combatlog.rules.keys import choices, declared, spelled
from combatlog.rules.setting_words import change_words, phrase, written
from tests.support import SAMPLES, fight

MUGGING = SAMPLES / "alley-mugging.fight"
DUEL = """
    fight Duel
    rules v20
    dice auto
    character Ana: mortal, side watch, player Sam, Strength 3, Dexterity 3, Melee 3, Stamina 4
    character Bo: ghoul, side gang, Strength 3, Dexterity 3, Melee 3, Stamina 4
    turn
    initiative
    Ana attacks Bo with sword
    Bo attacks Ana with sword
"""
HEAVY = {"soak.mortal_lethal": "full"}
HARMLESS = {
    "dice.botch": "never",
    "initiative.once": True,
    "initiative.wounds": False,
    "damage.least_dice": 2,
    "dice.untrained": 2,
    "wounds.stun_margin": 3,
    "wounds.surplus_counts": False,
    "blood.heal_difficulty": 7,
    "grenades.levels": 3,
}


def sets(settings):
    return [x for key, value in settings.items() for x in ("--set", f"{key}={spelled(value)}")]


def why(combatlog, script, settings):
    path = combatlog.write("a.fight", script)
    arguments = "--why", "--fresh-dice", "--runs", 120, "--jobs", 1
    found = combatlog.json("replay", path, *sets(settings), *arguments)["replays"][0]["why"]
    assert sum(cause["share"] for cause in found) == pytest.approx(1)
    return {cause["setting"]: cause["share"] for cause in found}


def test_one_heavy_house_rule_among_harmless_ones_comes_first():
    verdict = fight(DUEL).verdict(settings=HARMLESS | HEAVY)
    first, *rest = verdict["causes"]
    assert (first["setting"], first["beyond_noise"]) == ("soak.mortal_lethal", True)
    assert first["share"] + sum(cause["share"] for cause in rest) == pytest.approx(1)
    assert "grenades.levels" not in [cause["setting"] for cause in rest]
    assert "Mostly because: mortals soak lethal damage (" in verdict["text"]
    assert verdict["text"].count("because") == 1
    then, now = (verdict[x]["winners"].get("watch", 0) for x in ("original_any_dice", "any_dice"))
    assert now > then
    assert f"watch wins {now:.0%}, against {then:.0%} under v20" in verdict["text"]


def test_no_cause_is_named_within_its_noise():
    verdict = fight(DUEL).verdict(settings={"initiative.once": True, "dice.botch": "never"})
    assert len(verdict["causes"]) == 2
    assert "because" not in verdict["text"]


def test_settings_that_matter_only_together_share_the_difference(combatlog):
    script = """
        set damage.model flat
        character Ana: mortal, Strength 7, Dexterity 3, Brawl 3
        character Bo: mortal, Stamina 8
        turn
        Ana attacks Bo
    """
    shares = why(combatlog, script, {"soak.against_blow": True, "soak.must_beat_blow": True})
    assert 0.02 < shares["soak.must_beat_blow"] < shares["soak.against_blow"]


def test_a_setting_that_pulls_the_other_way_has_a_share_below_zero(combatlog):
    shares = why(combatlog, DUEL, {"weapons.sword.damage": 8} | HEAVY)
    assert list(shares) == ["weapons.sword", "soak.mortal_lethal"]
    assert shares["soak.mortal_lethal"] < 0 < 1 < shares["weapons.sword"]


@pytest.mark.slow
def test_why_points_the_way_that_the_fight_really_goes(combatlog):
    haven = SAMPLES / "haven-shooting.fight"
    compared = combatlog.json("replay", haven, "--rules", "revised", "--why", "--runs", 40)
    replay = compared["replays"][0]
    first = replay["why"][0]
    assert (first["setting"], first["character"]) == ("damage.model", "Allen")
    assert first["damage_more"]["value"] < -3
    assert replay["odds"]["characters"]["Allen"]["damage_more"]["value"] < -5


@pytest.mark.slow
def test_the_json_keeps_the_single_replay_and_gains_the_verdict(combatlog):
    arguments = "replay", MUGGING, "--rules", "v20"
    (judged,), (once,) = (combatlog.json(*arguments, *x)["replays"] for x in ((), ["--once"]))
    verdict = judged.pop("verdict")
    assert judged == once
    odds = combatlog.json(*arguments, "--finish", "--runs", verdict["runs"])["replays"][0]["odds"]
    assert verdict["same_dice"]["winners"] == odds["winners"]
    assert verdict["any_dice"].keys() == verdict["original_any_dice"].keys() == odds.keys()
    assert verdict["broken_off"]

    typical = combatlog.json(*arguments, "--finish", "--seed", verdict["typical"]["seed"])
    status = typical["replays"][0]["characters"]["Mugger"]["status"]
    ends = verdict["same_dice"]["characters"]["Mugger"]["status"]
    assert (
        ends[status] == max(ends.values()) == pytest.approx(verdict["typical"]["share"], abs=0.05)
    )


@pytest.mark.slow
def test_it_leads_and_does_not_depend_on_the_workers_or_the_other_rulesets(combatlog):
    shown = combatlog("replay", MUGGING, "--rules", "second", "--rules", "v20", "--jobs", 2).stdout
    alone = combatlog("replay", MUGGING, "--rules", "v20").stdout
    verdict = alone.split("\n\n")[1]
    assert verdict.startswith("Under v20, Mugger would have been less hurt;")
    assert verdict in shown
    assert "One typical telling" in alone
    assert "runs the same people stand" in " ".join(alone.split())


@pytest.mark.parametrize("flag", [["--once"], ["--finish"], ["--fresh-dice"], ["--runs", 2]])
def test_other_flags_ask_for_no_verdict(combatlog, flag):
    assert "verdict" not in combatlog.json("replay", MUGGING, "--rules", "v20", *flag)["replays"][0]


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("character Thug x3: mortal", "who is on which `side`"),
        ("character Ana: mortal", "one side"),
        ("character A: mortal\ncharacter B: mortal\n" + "turn\nA rolls Wits\n" * 700, "too long"),
    ],
    ids=["no sides", "alone", "long"],
)
def test_where_there_can_be_none_it_says_why(script, words):
    verdict = fight(script).verdict("second")
    assert (verdict["runs"], verdict["same_dice"], verdict["causes"]) == (0, None, [])
    assert words in verdict["text"]


def test_a_long_fight_gets_fewer_runs_and_says_so():
    script = "character A: mortal\ncharacter B: mortal\n" + "turn\nA rolls Wits\n" * 300
    verdict = fight(script).verdict("second")
    assert 0 < verdict["runs"] < 50
    assert f"{verdict['runs']} runs, which is only a rough guide" in verdict["text"]


@pytest.mark.slow
def test_players_learn_nothing_of_a_hidden_sheet_from_it(combatlog):
    script = """
        character Ana: vampire, player Sam, Melee 3, carries sword
        character Bo: mortal, Firearms 5, Dexterity 5, carries shotgun
    """
    path = combatlog.write("a.fight", script)
    arguments = "replay", path, "--set", "weapons.shotgun.damage=1", "--blows"
    assert "Mostly because" in combatlog(*arguments).stdout
    shown = combatlog(*arguments, "--players").stdout
    assert "shotgun" not in shown.replace("weapons.shotgun.damage", "")
    assert "invented)" not in shown
    assert "among the rules that are left out" in " ".join(shown.split())


@pytest.mark.parametrize("key", declared())
def test_every_setting_has_a_phrase(key):
    section, _, name = key.partition(".")
    words = written()[section][name] if name else written()[section]
    if name and choices(key):
        assert set(words) == set(map(spelled, choices(key)))
    else:
        assert "{" not in phrase(key if name else f"{key}.row", (1, 2))


def test_a_figure_is_told_with_the_one_that_it_replaces():
    assert phrase("dice.difficulty", (6, 7)) == "the standard difficulty is 7, not 6"


@pytest.mark.parametrize(
    ("side", "words"),
    [("watch", "watch wins "), ("hunters", "hunters win "), ("boss", "boss wins ")],
)
def test_a_side_of_several_is_spoken_of_as_several(combatlog, side, words):
    script = combatlog.write("a.fight", DUEL.replace("side watch", f"side {side}"))
    assert combatlog("replay", script, "--rules", "v20").output.count(words) >= 2


def test_a_changed_list_is_told_by_what_it_loses_and_gains():
    rows = {"effects": ["a", "b"], "cost": 1}, {"effects": ["b", "c"], "cost": 2}
    assert change_words("shapes.x", rows) == 'shapes.x: effects lose "a" and gain "c", cost 1 → 2'


def test_an_end_that_would_stand_is_said_to():
    script = f"{DUEL}    Bo is dead\n"
    headline = fight(script).verdict(settings=HEAVY)["text"].splitlines()[0]
    assert headline.endswith("have won all the same.")
    assert "all the same" not in fight(DUEL).verdict(settings=HEAVY)["text"]


COTERIE = """
    rules v20
    set soak.mortal_lethal full
    character Ana: mortal, side crew, player Sam, Stamina 9
    character Bo: mortal, side crew, player Priya, Stamina 9
    character Cy: vampire, side crew, player Noor, Strength 5, Brawl 5
    character Thug x2: mortal, side gang, Strength 5, Melee 2
    turn
    Thug 1 attacks Ana with sword; hit 7 2 2 2; damage 7 7 7 7 7 7 7; soak 7 7 7 7 7 7 7 7 7
    Thug 2 attacks Bo with sword; hit 7 2 2 2; damage 7 7 7 7 7 7 7; soak 7 7 7 7 7 7 7 7 7
    Thug 1 is dead
    Thug 2 is dead
"""


def test_it_leads_with_what_would_have_changed_for_the_players_characters():
    headline, record_ends, *_ = (
        fight(COTERIE).verdict(settings={"soak.mortal_lethal": "none"})["text"].splitlines()
    )
    assert headline.endswith(
        "=none, Ana and Bo would almost surely have gone down, "
        "and the crew would almost surely have won all the same."
    )
    assert record_ends == "Where the record ends: crew wins 100%; Ana is down 100%; Bo is down 100%"


def test_where_nothing_would_have_changed_it_says_so_and_invents_nothing():
    text = fight(COTERIE).verdict(settings={"initiative.once": True})["text"]
    assert "little would have changed for Ana, Bo and Cy, and the crew" in text
    assert "Played on" not in text
    assert "they keep the dice on record\n" in text


def test_dice_that_nobody_rolled_are_not_said_to_have_fallen():
    verdict = fight((SAMPLES / "haven-shooting.fight").read_text()).verdict("revised")
    labels = [line.partition(":")[0] for line in verdict["text"].splitlines()[1:3]]
    assert labels == ["Where the record ends", "Had it gone on"]
    assert "no die is on record" in verdict["text"]
    assert (verdict["record_ends"]["undecided"], verdict["same_dice"]["undecided"]) == (1, 0)


def test_a_long_title_is_kept_out_of_the_columns(combatlog):
    shown = combatlog("replay", MUGGING, "--set", "damage.model=rolled", "--once").stdout
    assert shown.count("damage.model=rolled") == 1
    assert re.search(r"^ +instead +\[", shown, re.MULTILINE)


@pytest.mark.slow
def test_large_shares_that_could_be_chance_are_not_called_small(combatlog):
    arguments = "--rules", "second", "--why", "--fresh-dice", "--finish", "--runs", 4
    shown = " ".join(combatlog("replay", SAMPLES / "warehouse.fight", *arguments).stdout.split())
    assert "could be chance: more --runs would tell" in shown
    assert "little or not at all" not in shown


def first_line(combatlog, *arguments):
    text = combatlog("replay", *arguments, "--jobs", 1).stdout.partition("\n\n")[2]
    return " ".join(text.partition("\n  ")[0].split())


def test_it_tells_of_a_flight_and_of_somebody_who_never_gets_up(combatlog):
    said = first_line(combatlog, SAMPLES / "hunters-at-dawn.fight", "--rules", "gatherings")
    assert re.search("Ilse would [a-z ]+ have stayed down", said)
    assert re.search("Wren would [a-z ]+ have fled", said)


ONE_BLOW = """
    dice auto
    character Ana: mortal, side watch, player Sam
    character Bo: vampire, side gang, Strength 5, Dexterity 5, Melee 5, Stamina 5, carries sword
    turn
    Ana punches Bo
"""


def test_a_death_in_invented_turns_is_told_as_one(combatlog):
    path = combatlog.write("a.fight", ONE_BLOW)
    said = first_line(combatlog, path, "--rules", "revised")
    assert re.search("little would have changed for Ana; had it gone on, Ana [a-z ]+ died", said)
    path = combatlog.write("b.fight", f"{ONE_BLOW}    Ana kicks Bo; took 8 lethal\n")
    assert re.search(r"Ana [^,]+ as it went on", first_line(combatlog, path, "--rules", "revised"))
