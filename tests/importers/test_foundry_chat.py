import json

import pytest

from tests.importers.made_up import (
    body,
    card,
    foundry_roll,
    imported,
    pools,
    stored,
    text_log,
)
from tests.support import report


def test_willpower_and_its_automatic_success_are_one_success():
    lines = ("Kick (Attack)", "Dexterity (2)", "Difficulty: 7", "Using Willpower")
    export = text_log(
        card(*lines, "The roll add 3 automatic successes", "Successes: 4", dice=(8, 2))
    )
    assert body(export) == [
        'Ana rolls 2 dice, difficulty 7, successes +2, willpower, "Kick (Attack): Dexterity (2)"',
        "  roll: 8 2 = 4",
    ]


def test_willpower_that_bought_dice_is_explained_by_the_audit(combatlog):
    lines = ("Kick", "Dexterity (2)", "Difficulty: 6", "Using Willpower", "Successes: 2")
    combatlog.write("log.txt", text_log(card(*lines, dice=(8, 2, 3, 4, 9))))
    combatlog("import", "log.txt", "-o", "night.fight")
    audit = combatlog("audit", "night.fight", status=1).stdout
    assert "set dice.willpower_dice 3" in " ".join(audit.split())


@pytest.mark.parametrize(
    ("lines", "dice", "options"),
    [
        (
            ["Messer (Schaden)", "Kraft (2)", "Schwierigkeit: 6", "Kein Patzer", "Erfolge: 1"],
            (7, 2),
            "as damage, difficulty 6",
        ),
        (["Pelea", "Destreza (2)", "Dificultad: 8", "Fallo", "Éxitos: 0"], (7, 2), "difficulty 8"),
        (
            ["Mêlée", "Force (2)", "Difficulté : 7", "Épées", "Succès : 2"],
            (10, 2),
            "difficulty 7, specialty",
        ),
        (
            ["Кидання поглинання", "Lethal (2)", "Складність: 6", "Успіхи: 1"],
            (7, 2),
            "as soak, difficulty 6",
        ),
        (["Närstrid", "Styrka (2)", "Svårighet: 5", "Lyckade: 1"], (5, 2), "difficulty 5"),
        (
            ["Awe", "Charisma (2)", "Difficulty: 7", "They all turn to look.", "Successes: 1"],
            (10, 2),
            "difficulty 7",
        ),
        (["Bite", "Wits (2)", "Difficulty: 7", "Frenzy", "Successes: 1"], (10, 2), "difficulty 7"),
    ],
)
def test_a_card_is_read_by_its_layout_in_any_language(lines, dice, options):
    export = text_log(card(*lines, dice=dice))
    assert body(export)[0].startswith(f'Ana rolls 2 dice, {options}, "{lines[0]}: {lines[1]}')
    assert report(imported(export).script)["findings"] == []


def test_a_die_that_a_ten_added_is_pointed_out():
    export = text_log(card("Brawl", "Wits (2)", "Difficulty: 6", "Successes: 2", dice=(10, 7, 2)))
    (finding,) = report(imported(export).script)["findings"]
    assert (finding["kind"], finding["played"], finding["book"]) == ("pool", 3, 2)


def test_an_old_card_has_no_faces_and_none_are_invented():
    lines = ("Brawl", "Dexterity (3) + Brawl (2) + 1", "Hurt (-1)", "Difficulty: 6", "Successes: 2")
    (roll,) = report(imported(text_log(card(*lines))).script)["rolls"]
    assert (roll["pool"], roll["dice"], roll["successes"]) == (5, None, 2)


def test_the_text_of_a_spray_is_one_pool():
    lines = ("Uzi (Damage)", "4", "Difficulty: 6", "Successes: 2", "Fail", "Successes: 0")
    assert body(text_log(card(*lines, dice=(7, 8, 2, 3)))) == [
        'Ana rolls 4 dice, as damage, difficulty 6, "Uzi (Damage): 4, 2 targets: 2 + 0 successes"',
        "  roll: 7 8 2 3 = 2",
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("5d10cs>=7 = 2 = 2", ["Ana rolls 5 dice, difficulty 7", "  roll: 2s"]),
        ("5d10cs>7df=1 = -1 = -1", ["Ana rolls 5 dice, difficulty 8", "  roll: fail"]),
        (
            "4d10x10cs>=6[bite] + 1 = 2 + 1 = 3",
            ['Ana rolls 4 dice, difficulty 6, successes +1, "bite"', "  roll: 3s"],
        ),
        ("5d10 = 31 = 31", ["secret note Ana rolls 5d10 = 31"]),
        ("5d10cs<4 = 1 = 1", ["secret note Ana rolls 5d10cs<4 = 1"]),
        ("5d6cs>=4 = 1 = 1", ["secret note Ana rolls 5d6cs>=4 = 1"]),
        ("300d10cs>=6 = 150 = 150", ["secret note Ana rolls 300d10 at difficulty 6 = 150"]),
    ],
)
def test_a_plain_roll(line, expected):
    assert body(text_log(f"{line.split()[-1]}\n{line}")) == expected


def test_chat_that_looks_like_the_log_stays_chat():
    export = text_log(f"Loot\nGuns: 3\nStakes: 2\n{'-' * 27}\nso\n[1/1/2020, 1:00:00 AM] Bo\nhm")
    assert (imported(export).summary.messages, pools(export)) == (1, [])


def test_midnight_and_a_narrow_space():
    export = "[5/2/2024, 12:05:09\u202fAM] Ana\n2d10cs>=6 = 1 = 1"
    assert 'time "2024-05-02 00:05:09"' in imported(export).script


FIRST = stored(foundry_roll("2d10cs>=6", [7, 2], 1), id="a")
SECOND = stored(foundry_roll("2d10cs>7", [9, 8], 2), id="b", at=1, who="Bo")


@pytest.mark.parametrize(
    "export",
    [
        f"{json.dumps(SECOND)}\n{json.dumps(FIRST)}\n",
        f"{json.dumps(FIRST, indent=2)}\n{json.dumps(SECOND, indent=2)}",
        [FIRST, SECOND],
        {"messages": [FIRST, SECOND]},
        {"!messages!a": FIRST, "!messages!b": SECOND},
        [{"key": "a", "value": json.dumps(FIRST)}, {"key": "b", "value": SECOND}],
        [FIRST | {"rolls": [], "roll": FIRST["rolls"][0]}, SECOND],
        [FIRST | {"rolls": [json.loads(FIRST["rolls"][0])]}, SECOND],
        [FIRST | {"speaker": {}, "author": {"name": "Ana"}}, SECOND],
        [
            SECOND | {"_id": "a"},
            FIRST,
            SECOND,
            FIRST | {"_id": "c"},
            {"_id": "c", "$$deleted": True},
        ],
    ],
)
def test_every_way_of_keeping_messages(export):
    assert pools(export) == [("Ana", [7, 2], 6, 1), ("Bo", [9, 8], 8, 2)]


def test_dice_that_were_put_aside_are_left_out_and_brackets_are_looked_into():
    inner = foundry_roll("2d10r1cs>=6", [{"result": 1, "active": False}, 7, 3], 1)
    outer = {"formula": "(2d10r1cs>=6) + 1", "total": 2, "terms": [{"roll": inner}]}
    assert body([stored(outer, flavor="<b>Stealth</b>")]) == [
        'Ana rolls 2 dice, difficulty 6, successes +1, "Stealth"',
        "  roll: 7 3 = 2",
    ]


def test_whispers_and_blind_rolls_are_secret():
    export = [stored(content="<p>psst &amp; so</p>", whisper=["gm"]), FIRST | {"blind": True}]
    assert body(export)[:2] == [
        "secret note Ana: psst & so",
        "Ana rolls 2 dice, difficulty 6, secret",
    ]


def tray(*areas):
    heading = (
        '<div class="tray-title-area">Uzi (Damage)</div><div class="tray-action-area">4</div>'
        '<div class="tray-action-area">Difficulty: 6</div><div class="tray-system-area">Loud</div>'
    )
    return heading + "".join(f'<div class="tray-roll-area">{area}</div>' for area in areas)


@pytest.mark.parametrize(
    "picture", ['<img class="wod-svg" title="{}">', '<img class="rolldices" src="dice/red_{}.png">']
)
def test_the_pictures_on_a_card_say_which_dice_were_for_which_target(picture):
    content = tray(
        f"<div>Successes: 2</div>{picture.format(10)}{picture.format(6)}",
        f"<div><span>Fail</span></div><div>Successes: 0</div>{picture.format(3)}",
    )
    assert pools([stored(content=content)]) == [("Ana", [10, 6], 6, 2), ("Ana", [3], 6, 0)]
    assert "specialty" not in imported([stored(content=content)]).script


def test_a_card_without_pictures_takes_its_faces_from_the_rolls():
    dice = [foundry_roll("1d10", [face], face) for face in (8, 2)]
    assert pools([stored(*dice, content=tray("<div>Successes: 1</div>"))]) == [
        ("Ana", [8, 2], 6, 1)
    ]


def test_each_round_of_initiative_opens_a_turn():
    initiative, roll = "Rolling initiative\n7 + 5 = 12", "2d10cs>=6 = 1 = 1"
    export = text_log(initiative, initiative, roll, initiative, roll)
    assert body(export)[0] == "secret note Ana rolls initiative: 7 + 5 = 12"
    assert [roll["turn"] for roll in report(imported(export).script)["rolls"]] == [1, 2]


@pytest.mark.parametrize("how", [(), ("--attacks",)])
def test_the_text_exports_chat_is_secret_unless_it_is_published(combatlog, how):
    kick = card("Kick", "Dexterity (2)", "Difficulty: 6", "Successes: 1", dice=(8, 2))
    combatlog.write("log.txt", text_log("Vic is the traitor", kick))
    assert "--public-chat" in combatlog("import", "log.txt", "-o", "a.fight", *how).stdout
    combatlog("import", "log.txt", "-o", "b.fight", "--public-chat", *how)
    assert "traitor" in combatlog("show", "a.fight").stdout
    assert "traitor" not in combatlog("recap", "a.fight").stdout
    assert "traitor" in combatlog("recap", "b.fight").stdout
    assert len(combatlog.json("show", "b.fight", "--players")["rolls"]) == 1
    assert combatlog.json("show", "a.fight", "--players")["rolls"] == []
