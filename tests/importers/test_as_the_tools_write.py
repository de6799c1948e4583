"""What the tools really produce, and how people really save it."""

import json

import pytest

from combatlog.story.labels import unmarked
from combatlog_events.inputs import CharacterJoined, Declared
from tests.importers import made_up
from tests.importers.made_up import (
    answer,
    body,
    card,
    channel,
    embed,
    imported,
    script,
    stored,
    text_log,
)
from tests.importers.test_attacks import attacks, faces
from tests.support import fight, outside, report

DICE = answer("Request: `2wod6` Roll: `[7, 2]` = **1**")
ROLL = made_up.foundry_roll("2d10cs>=6", [7, 2], 1)


@pytest.mark.parametrize(
    "opener",
    [
        answer("**Ana's Initiative**\n\n*8 + 5:* **13**"),
        answer("Rerolling initiative!", embed("Initiative", description="**13:** `Ana`")),
        answer("", embed("Turn: 2 | Take your actions!!")),
    ],
)
def test_a_bots_initiative_opens_a_turn(opener):
    assert [x["turn"] for x in report(script(channel(DICE, opener, DICE)))["rolls"]] == [1, 2]


def test_foundrys_tracker_opens_a_turn():
    dice = card("Brawl", "Wits (2)", "Difficulty: 6", "Successes: 1", dice=(7, 2))
    log = text_log(dice, "9\n1d10 + 5 = 4 + 5 = 9", dice)
    assert [x["turn"] for x in report(script(log))["rolls"]] == [1, 2]


def test_tokens_of_one_name_are_numbered_only_where_they_share_a_scene():
    def actors(*speakers):
        export = [
            stored(ROLL) | {"speaker": {"alias": "Ghoul", "scene": x, "token": y}}
            for x, y in speakers
        ]
        return [actor for actor, *_ in made_up.pools(export)]

    assert actors("a1", "a2", "a1") == ["Ghoul 1", "Ghoul 2", "Ghoul 1"]
    assert actors("a1", "b2") == ["Ghoul", "Ghoul"]


@pytest.mark.parametrize("description", ["Conceal: J", "A rusty old thing"])
def test_a_weapons_description_is_no_specialty(description):
    lines = "Knife (Attack)", "Dexterity (1) + Melee (1)", "Difficulty: 6", description
    assert report(script(text_log(card(*lines, "Successes: 1", dice=(10, 2)))))["findings"] == []


def test_foundrys_ones_on_damage_are_no_finding():
    lines = "Knife (Damage)", "Strength (2) (Lethal)", "Difficulty: 6", "Successes: 1"
    assert report(script(text_log(card(*lines, dice=(7, 1)))))["findings"] == []


def test_a_curly_apostrophe_in_a_label_is_written_plainly():
    export = channel(answer("Request: `2wod6` Roll: `[7, 2]` = **1** Reason: `Ana’s knife`"))
    assert body(export)[0].endswith('"Ana\'s knife"')


@pytest.mark.parametrize("space", ["\xa0", "&nbsp;"])
def test_a_no_break_space_keeps_a_roll20_title(space):
    page = made_up.archive({"type": "general", "who": "Ana", "content": "Hello"})
    page = page.replace("Chat Log for ", space.join(["Chat", "Log", "for", ""]))
    assert script(page).startswith("fight Elysium 2023-")


@pytest.mark.parametrize("saved", ["```json\n[{0}]\n```\n", "```[{0}]```"])
def test_json_in_a_code_fence_is_read(saved):
    text = saved.format(json.dumps(stored(ROLL, who="Ana,]")))
    assert made_up.pools(text) == [("Ana,]", [7, 2], 6, 1)]


@pytest.mark.parametrize(
    ("saved", "line"),
    [("[\n{0},\n\n]", 2), ("[\n,{0}]", 2), ("[{0}],", 1), ("{0}\n{0},\n", 2), ("[{0},\n,{0}]", 2)],
)
def test_a_stray_comma_is_pointed_out(combatlog, saved, line):
    combatlog.write("log", saved.format(json.dumps(stored(ROLL))))
    assert f"log:{line}: its JSON has a stray comma" in combatlog.error("import", "log")


def test_a_leveldb_file_is_pointed_to_the_macro(combatlog):
    (combatlog.folder / "000005.ldb").write_bytes(b"\x80\xff\0")
    (combatlog.folder / "CURRENT").write_text("MANIFEST-000002")
    assert "game.messages" in combatlog.error("import", "000005.ldb")
    assert "game.messages" in combatlog.error("import", ".")


def test_translated_disciplines_and_a_path_are_carried_over_or_remarked_on():
    names = ("Potencia", "Celeridad", "Force d'âme", "Ogham")
    powers = [made_up.item(x, "Power", type="wod.types.discipline", value=2) for x in names]
    path = {"label": "wod.advantages.path.night", "permanent": 6}
    result = imported(made_up.actor(items=powers, advantages={"path": path}))
    (joined,) = fight(result.script)._version.record.every(CharacterJoined)
    traits = [joined.sheet.traits[x] for x in ("Potence", "Celerity", "Fortitude", "Path of Night")]
    assert traits == [2, 2, 2, 6]
    assert [x.split()[1] for x in result.summary.remarks] == ["Ogham"]


def test_a_stat_block_is_read_from_a_file_or_a_pipe(combatlog):
    block = "Ruiz\nClan: Brujah\nStrength 3, Dexterity 4, Stamina 2\nHe owes everybody money."
    piped = combatlog("import", "-", input=block)
    assert piped.stdout.startswith("character Ruiz: vampire")
    assert "Ruiz" in piped.stderr
    summary = combatlog.json("import", combatlog.write("gang.txt", block), "-o", "gang.fight")
    assert (summary["form"], summary["characters"]) == ("stat block", ["Ruiz"])


def mismatch(name):
    return imported((outside("exports") / "mismatches" / name).read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("name", "turns"),
    [
        ("foundry-tracker-initiative.txt", 3),
        ("tzimisce-init-reroll.json", 3),
        ("tzimisce-compact-initiative.json", 2),
        ("realm-init-tracker.json", 2),
        ("roll20-v20-sheet.html", 2),
    ],
)
def test_the_turns_of_outside_samples(name, turns):
    assert report(mismatch(name).script)["rolls"][-1]["turn"] == turns


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("roll20-v20-sheet.html", ["Punch", "Soak"]),
        ("roll20-w20-sheet.html", ["Claw (Attack)", "Claw (Damage)", "Aggravated Soak"]),
        ("dicemaiden-label-and-soak.json", ["Attack", "soak", "damage"]),
        ("tzimisce-metamacro.json", ["knife"]),
    ],
)
def test_the_labels_of_outside_samples(name, labels):
    played = fight(mismatch(name).script)
    assert [
        unmarked(x.options.label).split(", ")[0] for x in played._version.record.every(Declared)
    ] == labels
    assert not any(roll["botch"] for roll in played.report()["rolls"])


def test_the_other_outside_samples():
    assert mismatch("roll20-v20-sheet.html").summary.other_rolls == 2
    assert mismatch("foundry-same-name-tokens.json").summary.characters == 3
    assert "Unsoaked damage: 3" in mismatch("foundry-zero-dice-soak.txt").script
    for name in ("foundry-weapon-description.txt", "foundry-damage-ones.txt"):
        assert report(mismatch(name).script)["findings"] == []


@pytest.mark.slow
@pytest.mark.parametrize("with_sheets", [True, False])
@pytest.mark.parametrize("name", ["foundry.txt", "foundry.json", "discord.json"])
def test_the_outside_fight(combatlog, name, with_sheets):
    folder = outside("exports") / "fight"
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    sheets = (
        f"character {x['name']}: {x['kind']}"
        + "".join(f", {k} {v}" for k, v in x["traits"].items())
        for x in expected["fighters"]
    )
    options = ["--sheets", combatlog.write("cast.fight", "\n".join(sheets))] * with_sheets
    combatlog("import", folder / name, "--attacks", "-o", "night.fight", *options)

    text = (combatlog.folder / "night.fight").read_text(encoding="utf-8")
    assert attacks(text) == [
        (x["attacker"], x["target"], x["weapon"].lower(), x["levels_lost"])
        for x in expected["attacks"]
        if x["target_shown_by"][name.partition(".")[0]] != "nothing"
    ]
    pools = (dice for x in expected["attacks"] for key, dice in x.items() if key.endswith("_faces"))
    assert faces(text) == sorted(map(sorted, filter(None, pools)))
    assert report(text)["findings"] == []
    for command in ("audit", "recap", "replay"):
        combatlog(command, "night.fight")
