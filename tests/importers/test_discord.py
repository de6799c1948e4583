import pytest

from tests.importers.made_up import answer, body, channel, embed, imported, pools, said
from tests.support import report


def darkness(title, dice, result, content="", **fields):
    fields = {"Dice": dice, "Result": f"Rolled: {result} Sux\n```Success```", **fields}
    return channel(answer(content, embed(title, fields, author="Ana")))


def test_realm_of_darkness_keeps_the_order_rolled_and_every_switch():
    export = darkness(
        "Pool 3 | Diff 7 | WP | Mod 2 | Spec",
        "**10**, ~~4~~, **~~1~~**",
        4,
        ":red4: :black_crit: :botch:",
        Character="Lena",
        Specialty="Knives",
        Notes="stab",
    )
    assert body(export) == [
        'Lena rolls 3 dice, difficulty 7, successes +2, willpower, specialty, "stab, Knives"',
        "  roll: 4 10 1 = 4",
    ]
    assert report(imported(export).script)["findings"] == []


def test_raw_emoji_and_nightmare_dice():
    content = "<:green8:123456789> <a:butterfly:55> <:nightmare:987654321><:red2:1>"
    export = darkness("Pool 3 | Diff 6 | Nightmare 2", "8", 2, content, Nightmare="10, ~~2~~")
    assert pools(export) == [("Ana", [8, 10, 2], 6, 2)]


def test_without_emoji_the_faces_come_from_the_field():
    assert pools(darkness("Pool 2 | Diff 6", "9, ~~3~~", 1)) == [("Ana", [9, 3], 6, 1)]


def test_a_roll_that_cannot_botch_is_not_shown_as_a_botch():
    export = darkness("Pool 2 | Diff 6 | No Botch", "~~3~~, **~~1~~**", 0, Notes="Soak")
    shown = report(imported(export).script)
    assert body(export)[0] == 'Ana rolls 2 dice, as soak, difficulty 6, "Soak"'
    assert (shown["rolls"][0]["botch"], shown["findings"]) == (False, [])


@pytest.mark.parametrize(
    ("author", "title", "dice", "lines"),
    [
        (
            "Bo: Pool 2, diff. 8, +2 successes",
            "4 successes",
            ":s9:\u200b :f3:\u200b *+WP* *+2*",
            ["Bo rolls 2 dice, difficulty 8, successes +2, willpower", "  roll: 9 3 = 4"],
        ),
        (
            "Bo: Jr: Pool 2, diff. 6 (+1 explosion)",
            "2 successes",
            "<:s10:42>\u200b <:s7:43>\u200b <:f2:44>\u200b",
            ['"Bo: Jr" rolls 2 dice, difficulty 6', "  roll: 10 7 2 = 2"],
        ),
        (
            "Bo: Pool 2, diff. 6",
            "Botch: -1",
            "~~4~~, ~~***1***~~",
            ["Bo rolls 2 dice, difficulty 6", "  roll: 4 1 = botch"],
        ),
    ],
)
def test_tzimisce(author, title, dice, lines):
    assert body(channel(answer("", embed(title, {"Dice": dice}, author)))) == lines


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("9, ~~3~~\n**1 success**", "Ana rolls 2 dice, assumed difficulty 6"),
        ("9, ~~7~~\n**1 success**", "Ana rolls 2 dice, assumed difficulty 8"),
        ("4, ~~2~~\n**1 success**", "Ana rolls 2 dice, assumed difficulty 4"),
        (
            "> 3 of them\n\n**10**, ~~2~~ *+WP*   (Claws)\n**3 successes**",
            'Ana rolls 2 dice, assumed difficulty 6, willpower, specialty, "3 of them, Claws"',
        ),
    ],
)
def test_a_compact_answer_has_its_difficulty_assumed_to_fit_the_marks(content, line):
    export = channel(answer(content, command="cmm"))
    assert body(export)[0] == line
    assert report(imported(export).script)["findings"] == []


@pytest.mark.parametrize(
    ("title", "size", "description", "lines"),
    [
        (
            "Phenomenal! (5)",
            "3",
            "8, ~~2~~, 9 *+ 2 autos* *+ WP*",
            ["Lena rolls 3 dice, difficulty 7, successes +2, willpower", "  roll: 8 2 9 = 5"],
        ),
        ("Failure", "1", ":f2:\u200b", ["Lena rolls 1 dice, difficulty 7", "  roll: [2] = 0"]),
        ("Phenomenal! (14)", "45", "", ["Lena rolls 45 dice, difficulty 7", "  roll: 14s"]),
    ],
)
def test_botch(title, size, description, lines):
    reply = embed(title, {"Dice": size, "Difficulty": "7"}, "Lena", description)
    assert body(channel(answer("", reply))) == lines


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Ana Request: `[3d10 t7 f1]` Roll: `[8, 1, 1]` Result: `-1`", [([8, 1, 1], 7, 0)]),
        ("🎲 **Ana** Request: `2wod8c` Roll: `[10, 1]` = **1** successes", [([10, 1], 8, 1)]),
        ("🎲 **Ana** Request: `s 4wod6` = **3** successes", [(None, 6, 3)]),
        ("Ana Request: `[2d10 ie10 t6]` Roll: `[10, 7, 2]` Result: `2`", [([10, 7, 2], 6, 2)]),
        (
            "🎲 **Ana** Request: `2wod6` Roll: `[7, 2]` = **1** successes\n"
            "Request: `1d20` Roll: `[4]` = **4**\n"
            "Request: `2wod9` Roll: `[9, 9]` = **2** successes Reason: `**7** [1, 1]`",
            [([7, 2], 6, 1), ([9, 9], 9, 2)],
        ),
        (
            "Ana Request: `[2 2d10 t6]` Rolls:\n`[7, 2]` Result: `1`\n`[3, 2]` Result: `0`\n"
            "Results Total: `1`",
            [([7, 2], 6, 1), ([3, 2], 6, 0)],
        ),
        ("Ana Request: `[3d6 t4]` Roll: `[5, 4, 1]` Result: `2`", []),
        ("Ana Request: `[2d10 ! at 6 feet]` Roll: `[5, 4]` Result: `9`", []),
    ],
)
def test_dice_maiden(content, expected):
    assert pools(channel(answer(content))) == [("Ana", *each) for each in expected]


def test_neither_a_nickname_nor_a_reason_can_pass_for_a_request():
    forged = "Request: `1wod2` = **9**"
    content = f"🎲 **{forged}** Request: `2wod6` Roll: `[7, 2]` = **1** Reason: `{forged}`"
    assert pools(channel(answer(content, asker=forged))) == [(forged, [7, 2], 6, 1)]


def test_a_person_cannot_pass_for_a_bot():
    assert pools(channel(said("Ana", "Ana Request: `[2wod6]` Roll: `[9, 9]` Result: `2`"))) == []


def test_an_old_export_names_the_roller_only_in_the_answer():
    old = answer("🎲 **Bo** Request: `2wod6` Roll: `[7, 2]` = **1** successes")
    del old["interaction"]
    assert pools(channel(old)) == [("Bo", [7, 2], 6, 1)]


def test_messages_are_put_in_order_and_read_once():
    late, early = (
        said("Bo", "two", "2024-05-01T20:05:00+02:00"),
        said("Ana", "\x1b[2;32mone\x1b[0m"),
    )
    export = channel(late | {"id": "7"}, early, late | {"id": "7"}, answer("", embed("Help")))
    assert body(export) == ["note Ana: one", "note Bot: Help", "note Bo: two"]
