"""Every outside sample, against the values that come with it."""

import json
import re

import pytest

from combatlog_events.inputs import CharacterJoined, GearDefined
from tests.support import fight, outside

LOGS = [
    "discord_dce_nodice.json",
    "discord_wod_bots.json",
    "foundry_textlog_scrubbed.txt",
    "foundry_v10_messages.db",
    "foundry_wod20_textlog.txt",
    "roll20_archive_2players.html",
    "roll20_archive_emote.html",
    "roll20_archive_multiroll.html",
    "roll20_archive_wod.html",
    "roll20_chat_2024.html",
]
ACTORS = [f"foundry_wod20_actor_{x}.json" for x in ("pc_v7", "vampire_legacy", "werewolf_legacy")]


def sample(name):
    path = outside("imports") / name
    return path, json.loads(path.with_suffix(".expected.json").read_text(encoding="utf-8"))


def test_no_sample_is_left_out():
    files = {x.name for x in outside("imports").iterdir() if x.suffix != ".md"}
    assert {x for x in files if ".expected" not in x} == {*LOGS, *ACTORS}


@pytest.mark.parametrize("name", LOGS)
def test_a_log_gives_the_expected_rolls(combatlog, name):
    path, expected = sample(name)
    summary = combatlog.json("import", path, "-o", "night.fight")
    shown = combatlog.json("show", "night.fight")
    assert [
        (x["actor"], x["dice"], x["difficulty"], x["successes"], x["secret"])
        for x in shown["rolls"]
    ] == [
        (x["actor"], x["dice"], x["difficulty"] or 6, x["reported"], x["secret"])
        for x in expected["rolls"]
    ]
    assert {roll["source"] for roll in shown["rolls"]} <= {"imported"}
    assert shown["skipped"] == []
    assert summary["other_rolls"] == expected["other_rolls"]
    assert summary["assumed_difficulty"] == sum(not x["difficulty"] for x in expected["rolls"])


@pytest.mark.parametrize(
    ("name", "miscounts", "settings"),
    [
        (
            "discord_wod_bots.json",
            [(2, 0, 1), (10, 6, 4), (17, 3, 2)],
            [
                "dice.one_cancels_double true",
                "dice.tens double",
                "dice.ones_cancel false",
            ],
        ),
        (
            "foundry_wod20_textlog.txt",
            [(2, 4, 3), (12, 5, 3)],
            ["damage.ones_cancel false", "dice.tens double"],
        ),
        ("roll20_archive_wod.html", [(7, 2, 1), (8, 6, 5)], ["dice.ones_cancel false"]),
    ],
)
def test_the_audit_shows_where_a_tool_left_the_book(combatlog, name, miscounts, settings):
    combatlog("import", sample(name)[0], "-o", "night.fight")
    shown = combatlog.json("show", "night.fight")
    numbers = {roll["id"]: number for number, roll in enumerate(shown["rolls"], start=1)}
    assert [(numbers[x["roll"]], x["played"], x["book"]) for x in shown["findings"]] == miscounts
    audit = " ".join(combatlog("audit", "night.fight", status=1).stdout.split())
    assert [x for x in settings if f"set {x}" not in audit] == []


@pytest.mark.parametrize("name", ["roll20_archive_2players.html", "roll20_archive_multiroll.html"])
def test_the_page_shows_the_same_dice_as_its_data(combatlog, name):
    path, _ = sample(name)
    page = path.read_text(encoding="utf-8")
    combatlog.write("bare.html", re.sub(r'var msgdata = ".*"', "", page))

    def notes(file):
        return re.findall(r"(?m)^note .*", combatlog("import", file).stdout)

    assert notes("bare.html") == notes(path) != []


@pytest.mark.parametrize("name", ACTORS)
def test_an_actor_gives_the_expected_sheet(combatlog, name):
    path, expected = sample(name)
    combatlog("import", path, "-o", "sheet.fight")
    combatlog("show", "sheet.fight")
    combatlog.write("night.fight", "include sheet.fight")

    record = fight((combatlog.folder / "sheet.fight").read_text(encoding="utf-8"))._version.record
    (sheet,) = [line.sheet for line in record.every(CharacterJoined)]
    assert (sheet.name, sheet.kind) == (expected["name"], expected["kind"] or "mortal")
    for trait in ("strength", "dexterity", "stamina", "wits", "brawl", "melee", "firearms"):
        assert sheet.traits.get(trait.title(), 0) == (expected[trait] or 0)
    physical = ("Celerity", "Fortitude", "Potence", "Protean")
    assert {x: sheet.traits[x] for x in physical if x in sheet.traits} == expected["disciplines"]
    assert sheet.generation == (expected["generation"] or 13)
    assert sheet.wears == tuple(x["name"] for x in expected["armour"] if x["equipped"])

    state = combatlog.json("show", "night.fight")["characters"][sheet.name]
    assert state["blood"] == (expected["blood"] and expected["blood"]["current"])
    assert state["rage"] == (expected["rage"] and expected["rage"]["temporary"])
    assert state["willpower"] == (expected["willpower"] or {"temporary": 5})["temporary"]

    gear = record.every(GearDefined)
    assert [
        (x.name, w.hand_to_hand, w.damage, w.harm, w.difficulty) for x in gear if (w := x.weapon)
    ] == [(x["name"], *x["damage"].values(), x["difficulty"]) for x in expected["weapons"]]
    assert [(x.name, a.bashing, a.lethal, a.penalty) for x in gear if (a := x.armour)] == [
        (x["name"], x["bashing"], x["lethal"], x["dexterity_penalty"]) for x in expected["armour"]
    ]
