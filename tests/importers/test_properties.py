"""Nothing that people type changes a script's meaning, and no damage causes a traceback."""

import base64
import json
import re
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from combatlog import limits
from combatlog.errors import CombatlogError
from combatlog.importers.names import NOBODY, plain
from combatlog_events.inputs import CharacterJoined, GearDefined, Noted
from tests.importers import made_up
from tests.importers.made_up import ONE_OF_EACH, script
from tests.support import fight, report

PIECES = [
    *("Ana", "ana", "rolls", "3 dice", "note", "secret", "turn", "roll", "1", "x2", "is dead"),
    *("takes 9 lethal", "character", "include a", "set dice.tens double", "then", "and", "from"),
    *('"', "“", "”", "\\", "\\u0022", "#", " # ", ":", ",", ";", ".", "-", "•", "é", "e\u0301"),
    *("\n", "\r", "\u2028", "\x85", "\0", "\x1b[2J", "\u200b", "\u202e", "\ud800", "🎲", "½"),
]
pieces = st.lists(st.sampled_from(PIECES), max_size=4)
typing = pieces.map(" ".join) | pieces.map("".join) | st.text(max_size=20)


@pytest.mark.slow
@given(st.lists(st.tuples(typing, typing, typing), min_size=1, max_size=4))
@example([("Ana", "", ""), ("Ana rolls", "", "")])
@example([("note Ana", "", ""), ("Ana", "", "")])
@example([("roll: 7 2 = 1", "", ""), ("turn 1", "", ""), ("note", "", "")])
@example([(":", "", ""), ("Ana", "", "")])
@example([('note "x"', "", ""), ("a “", "", "")])
def test_no_name_or_message_changes_what_the_script_means(people):
    export = []
    for name, words, label in people:
        fields = {"Dice": ":s7: :f2:"}
        reply = made_up.embed("1 success", fields, "Pool 2, diff. 7", footer=label)
        export += [made_up.said(name or " ", words), made_up.answer("", reply, asker=name or " ")]
        export.append(made_up.answer("Request: `1d6` Roll: `[4]` = **4**", asker=name or " "))
    channel = made_up.channel(*export) | {"guild": {"name": people[0][1]}}
    played = fight(script(channel))
    shown, names = played.report(), [plain(name) or NOBODY for name, _, _ in people]

    assert [(x["actor"], x["dice"], x["difficulty"], x["successes"]) for x in shown["rolls"]] == [
        (name, [7, 2], 7, 1) for name in names
    ]
    assert list(shown["characters"]) == list(dict.fromkeys(names))
    assert {(x["damage"], x["status"]) for x in shown["characters"].values()} == {(0, "standing")}
    assert (shown["findings"], shown["skipped"], played._version.record.opening.changes) == (
        [],
        [],
        {},
    )
    notes = [note.text for note in played._version.record.every(Noted)]
    spoken = [plain(words.replace("\u200b", "")) for _, words, _ in people]
    assert len(notes) == len(people) + sum(map(bool, spoken))
    assert all(any(note.endswith(words) for note in notes) for words in spoken)


@given(typing, st.lists(typing, max_size=3), typing)
@example("Ana", ["Knife", "Knife #2", "knife"], "")
def test_no_name_on_a_sheet_changes_what_the_script_means(name, gear, power):
    items = [made_up.weapon(each, bonus=number) for number, each in enumerate(gear)]
    items += [made_up.item(each, "Armor", isequipped=True) for each in gear[:1]]
    items.append(made_up.item(power, "Power", type="wod.types.discipline", value=2))
    record = fight(script(made_up.actor(name, items=items)))._version.record
    (sheet,) = [line.sheet for line in record.every(CharacterJoined)]
    assert (sheet.name, sheet.traits["Strength"]) == (plain(name) or NOBODY, 3)
    defined = record.every(GearDefined)
    assert [x.weapon.damage for x in defined if x.weapon] == list(range(len(gear)))
    assert sheet.wears == tuple(x.name for x in defined if x.armour)


def test_long_names_that_start_alike_stay_two_people():
    roll = made_up.foundry_roll("2d10cs>=6", [7, 2], 1)
    export = [made_up.stored(roll, who="a" * 300 + last) for last in "xyx"]
    first, second, third = (actor for actor, *_ in made_up.pools(export))
    assert first == third != second
    assert len(first) == len(second) == limits.NAME_LENGTH


def imports_or_is_refused(export):
    text = None
    with suppress(CombatlogError):
        text = script(export)
    if text is not None:
        assert report(text)["skipped"] == []


SCRAPS = [
    "",
    "0",
    "-1",
    "11",
    "9" * 5000,
    "²",
    "<![",
    "&#" + "9" * 5000,
    "</div>",
    "<div>",
    "{",
    "d",
]


@pytest.mark.slow
@pytest.mark.parametrize("form", ONE_OF_EACH)
@given(data=st.data())
def test_damaged_text(form, data):
    parts = re.findall(r"\d+|[^\W\d]+|[\W]", ONE_OF_EACH[form])
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(parts)))
        end = start + data.draw(st.sampled_from([0, 1, 1, 5, 1000]))
        parts[start:end] = [data.draw(st.sampled_from(SCRAPS + PIECES))]
    imports_or_is_refused("".join(parts))


ROLL = made_up.results([8, 2], 1, success={"comp": ">=", "point": 6})
TREES = {
    "discord": made_up.channel(
        made_up.answer(
            ":green7:",
            made_up.embed("Pool 1 | Diff 6", {"Result": "Rolled: 1 Sux"}),
            made_up.embed("1 success", {"Dice": "7"}, "Bo: Pool 1, diff. 6"),
            made_up.embed("Marginal (1)", {"Dice": "1", "Difficulty": "6"}, "Bo", "7"),
        )
    ),
    "foundry": [made_up.stored() | {"rolls": [made_up.foundry_roll("2d10cs>=6", [7, 2], 1)]}],
    "actor": made_up.actor(
        items=[
            made_up.weapon("Uzi", "Ranged Weapon", "firearms", "", clip={"max": 3}, rate=1),
            made_up.weapon("Bite", ability="brawl", difficulty=5),
            made_up.item("Vest", "Armor", soak={"lethal": 1}, dexpenalty=-1, isequipped=True),
        ],
        advantages={"willpower": {"permanent": 3, "temporary": 2}, "bloodpool": {"temporary": 1}},
        health={"damage": {"lethal": 1}, "hurt": {"total": 2}},
        generation="9",
    ),
    "roll20": [
        {
            "-a": {".priority": 1, "type": "rollresult", "who": "Bo", "content": ROLL},
            "-b": {
                **{"type": "general", "who": "Bo", "rolltemplate": "wod"},
                "content": "{{name=Lena}} {{result=$[[0]]}}",
                "inlinerolls": [{"expression": "2d10>6", "results": ROLL}],
            },
        }
    ],
}
ODDITIES = [None, True, 0, -1, 11, 10**14, 10**30, 1.5, float("nan"), [], [[]], {}, *SCRAPS]


def places(tree):
    keys = tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ()
    for key in keys:
        yield tree, key
        yield from places(tree[key])


@pytest.mark.slow
@pytest.mark.parametrize("form", TREES)
@given(data=st.data())
def test_json_of_the_wrong_shape(form, data):
    tree = json.loads(json.dumps(TREES[form]))
    everywhere = list(places(tree))
    for place in data.draw(st.lists(st.integers(0, len(everywhere) - 1), min_size=1, max_size=4)):
        holder, key = everywhere[place]
        holder[key] = data.draw(st.sampled_from(ODDITIES))
    if form == "roll20":
        packed = base64.b64encode(json.dumps(tree).encode()).decode()
        tree = made_up.page("", f'<script>var msgdata = "{packed}";</script>')
    imports_or_is_refused(tree)
