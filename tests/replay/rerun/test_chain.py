"""A what-if runs through a chain of fights; and so do a recap and a character's story."""

import re

import pytest

DEADLY = "--set", "soak.mortal_lethal=none"
FIRST = """
    fight Docks
    session One
    rules v20
    set soak.mortal_lethal full
    character Rook: mortal, side crew, player Sam, Stamina 5, Brawl 2
    character Vesna: vampire, side crew, player Priya, Brawl 2
    character Thug: mortal, side gang, Strength 5, Melee 2
    turn
    Vesna loses 2 blood
    Thug attacks Rook with knife; hit 7 2 2 2; damage 7 7 7 7 7 2; soak 7 7 7 7 2
"""
SECOND = """
    fight Cellar
    session One
    rules v20
    set soak.mortal_lethal full
    continues docks with crew
    character Thug: mortal, side gang, Strength 5, Melee 2
    turn
    Thug attacks Rook with knife; hit 7 2 2 2; damage 7 7 7 7 2 2; soak 7 7 7 7 2
"""
THIRD = """
    fight Attic
    session Two
    rules v20
    set soak.mortal_lethal full
    continues cellar with crew
    character Guard: mortal, side law, Firearms 2, carries shotgun
    turn
    Rook recovers 1
    Rook attacks Guard; hit 7 7 2 2; damage 7 7 7; soak 2 2
    Guard takes 4 bashing, separately
"""


@pytest.fixture(autouse=True)
def recorded(combatlog):
    scripts = {"docks": FIRST, "cellar": SECOND, "attic": THIRD}
    combatlog("record", *(combatlog.write(f"{x}.fight", text) for x, text in scripts.items()))


def replays(combatlog, *arguments):
    fights = combatlog.json("replay", *arguments, "--once")["fights"]
    return {each["fight"]: each["replays"][0] for each in fights}


def test_wounds_blood_and_deaths_are_handed_on(combatlog):
    fights = replays(combatlog, "docks", "--onward", *DEADLY)
    rook = [x["characters"]["Rook"] for x in fights.values()]
    assert [(x["lethal"], x["status"]) for x in rook[:2]] == [(5, "standing"), (9, "dead")]
    assert rook[2]["status"] == "dead"
    assert fights["cellar"]["characters"]["Vesna"]["blood"] == 8
    assert fights["cellar"]["parting"]["earlier"] == "docks"
    assert not [roll for roll in fights["attic"]["rolls"] if roll["actor"] == "Rook"]
    adapted = [each["message"] for each in fights["attic"]["adaptations"]]
    assert sum("Rook is dead" in each for each in adapted) == 2


def test_only_a_fight_that_was_decided_is_played_on(combatlog):
    fights = replays(combatlog, "docks", "--onward", *DEADLY)
    assert [x["undecided"] for x in fights.values()] == [True, True, False]
    assert [x["turns"] > 1 for x in fights.values()] == [False, False, True]


def test_a_session_is_its_own_fights_and_onward_starts_where_it_is_told(combatlog):
    assert list(replays(combatlog, "--session", "one", *DEADLY)) == ["docks", "cellar"]
    fights = replays(combatlog, "cellar", "--onward", *DEADLY)
    assert list(fights) == ["cellar", "attic"]
    assert fights["cellar"]["characters"]["Rook"]["lethal"] == 5


def test_under_its_own_rules_it_goes_as_it_did(combatlog):
    for fight in combatlog.json("replay", "docks", "--onward", "--once")["fights"]:
        assert fight["replays"][0]["characters"] == fight["original"]["characters"]


@pytest.mark.slow
def test_the_verdict_says_who_lives_and_where_it_turns(combatlog):
    verdict = combatlog.json("replay", "docks", "--onward", *DEADLY, "--runs", 12)["verdict"]
    rook = verdict["characters"]["Rook"]
    assert (rook["alive"], rook["played"], rook["dies_in"]) == (0, "standing", {"cellar": 1})
    assert (verdict["runs"], verdict["turns_in"]) == (12, "cellar")
    assert "Rook would almost surely have died" in verdict["text"]
    assert {"Thug (docks)", "Thug (cellar)", "Guard"} < verdict["characters"].keys()
    told = combatlog("replay", "docks", "--onward", *DEADLY, "--runs", 12, "--blows").stdout
    assert "in cellar (100%)" in told


@pytest.mark.slow
@pytest.mark.parametrize("name", ["docks", "attic"], ids=["broken off", "fought out"])
def test_a_fight_and_its_night_agree_and_go_by_one_rule(combatlog, name):
    arguments = "replay", name, "--rules", "revised"
    alone = combatlog.json(*arguments)["replays"][0]["verdict"]
    night = combatlog.json(*arguments, "--onward", "--runs", alone["runs"])["verdict"]
    assert night["fights"][name] == {key: alone[key] for key in night["fights"][name]}
    assert alone["broken_off"] == (name == "docks")
    first, *_, rule = alone["text"].splitlines()
    assert rule == night["text"].splitlines()[-1]
    assert ("had it gone on" in first) == alone["broken_off"]


@pytest.mark.slow
def test_a_death_that_only_invented_turns_would_bring_is_told_apart(combatlog):
    night = combatlog.json("replay", "cellar", "--onward", "--rules", "revised", "--runs", 40)
    rook, cellar = (
        night["verdict"][x][y] for x, y in (("characters", "Rook"), ("fights", "cellar"))
    )
    ends = (
        cellar[x]["characters"]["Rook"]["status"].get("dead", 0)
        for x in ("record_ends", "same_dice")
    )
    stood, went_on = ends
    assert rook["dies_in"].get("cellar", 0) == stood
    assert rook["spared_in"]["cellar"] == pytest.approx(went_on - stood)
    assert "had cellar gone on, dies there" in night["verdict"]["text"]


@pytest.mark.slow
def test_a_nights_verdict_gives_each_fights_chance_and_the_cause(combatlog):
    verdict = combatlog.json("replay", "docks", "--onward", *DEADLY, "--runs", 12)["verdict"]
    assert list(verdict["fights"]) == ["docks", "cellar", "attic"]
    assert all(f"{name}, where the record ends: " in verdict["text"] for name in verdict["fights"])
    assert [cause["setting"] for cause in verdict["causes"]] == ["soak.mortal_lethal"]
    assert "Mostly because: mortals cannot soak lethal damage" in verdict["text"]


def test_a_players_character_stays_dead_though_their_sheet_is_written_afresh(combatlog):
    afresh = "session One\nrules v20\ncharacter Rook: mortal, player Sam\nturn\nRook rolls Wits"
    combatlog("record", combatlog.write("wake.fight", afresh))
    wake = replays(combatlog, "--session", "One", *DEADLY)["wake"]
    assert (wake["characters"]["Rook"]["status"], wake["rolls"]) == ("dead", [])


@pytest.mark.slow
def test_whoever_now_survives_goes_on(combatlog):
    for name in ("docks", "cellar"):
        combatlog.edit(f"{name}.fight", "lethal full", "lethal none")
    combatlog("--db", "b.db", "record", "docks.fight", "cellar.fight")
    wake = "rules v20\ncontinues cellar\nturn"
    combatlog("--db", "b.db", "record", combatlog.write("wake.fight", wake))
    kinder = "--set", "soak.mortal_lethal=full", "--runs", 3
    told = combatlog.json("--db", "b.db", "replay", "docks", "--onward", *kinder)
    assert "Rook" not in told["fights"][2]["original"]["characters"]
    assert told["fights"][2]["replays"][0]["characters"]["Rook"]["lethal"] == 1
    rook = told["verdict"]["characters"]["Rook"]
    assert (rook["alive"], rook["turns_in"]) == (1, "cellar")


@pytest.mark.slow
@pytest.mark.parametrize("form", ["md", "html", "discord", "json"])
def test_a_recap_uses_it_and_keeps_the_invented_turns_from_giving_secrets_away(combatlog, form):
    combatlog.write("house.toml", 'extends = "v20"\nsoak.mortal_lethal = "none"')
    options = "--rules", "house.toml", "--format", form, "--runs", 3
    assert (
        "Rook would almost surely have died"
        in combatlog("recap", "--session", "One", *options).stdout
    )
    assert "shotgun" not in combatlog("recap", "--all", *options).stdout
    assert (
        "shotgun" in combatlog("replay", "docks", "--onward", *DEADLY, "--once", "--blows").stdout
    )


@pytest.mark.slow
@pytest.mark.parametrize("form", ["md", "html", "discord", "json", "csv"])
def test_recaps_say_what_is_stale(combatlog, form):
    assert "stale" not in combatlog("recap", "attic", "--format", form).output.replace(".stale", "")
    edited = combatlog.edit("docks.fight", "loses 2", "loses 3")
    combatlog("record", edited, "--amend", "more", "--no-cascade")
    assert "stale" in combatlog("recap", "attic", "--format", form).output.replace(".stale", "")
    assert "Stale" in combatlog("recap", "attic", "--brief").stdout


def test_the_chronicle_is_one_page_whose_links_all_lead_somewhere(combatlog):
    page = combatlog("recap", "--all", "--format", "html").stdout
    links, ids = set(re.findall(r'href="#([^"]+)"', page)), re.findall(r' id="([^"]+)"', page)
    assert {"night-1", "night-2", "character-1", "character-2", "fight-3"} <= links <= set(ids)
    assert len(ids) == len(set(ids))
    assert re.findall(r"<figcaption>(\w+), fight by fight", page) == ["Rook", "Vesna"]
    nights = combatlog.json("recap", "--all")["nights"]
    assert [each["fights"] for each in nights] == [["docks", "cellar"], ["attic"]]
    assert "| Docks | One | 0 | 10 → 8 | 5 | unhurt |" in combatlog("recap", "--all").stdout


def test_a_characters_story(combatlog):
    rook = combatlog.json("sheet", "--character", "rook")
    wounds = [(x["fight"], x["entered"]["damage"], x["damage"]) for x in rook["fights"]]
    assert wounds == [("docks", 0, 1), ("cellar", 1, 1), ("attic", 1, 0)]
    assert combatlog.json("sheet", "cellar", "--character", "Rook")["sheet"]["wounds"] == {
        "lethal": 1
    }
    assert "10 → 8" in combatlog("sheet", "--character", "Vesna").stdout
    assert "no sheet for 'Guard'" in combatlog.error("sheet", "--character", "Guard", "--players")
