"""A seat is only a seat: it learns no secret by guessing, and ends only what is its own."""

import pytest

from combatlog import limits

HEX = "power Hex: Dominate 1; target gets -1 dice for the scene"


def effects(sitter, name):
    return [each["source"] for each in sitter.report()["characters"][name]["effects"]]


@pytest.mark.parametrize("name", ["a curse", "blessed", "Brujah temper", "Hex", "nothing"])
def test_a_player_ends_nothing_that_was_laid_on_them(table, name):
    storyteller = table.storyteller
    storyteller.enter(HEX)
    storyteller.enter("character Kid: Brujah, player Sam, side coterie")
    storyteller.enter('Kid gets -1 dice for the scene, "a curse", secret')
    storyteller.enter('Kid gets +1 dice for the scene, "blessed"')
    storyteller.enter("Marlowe uses Hex on Kid\ngo")
    before = effects(storyteller, "Kid")
    assert len(before) == 4
    refusal = table.sam.enter(f'Kid ends "{name}"', 403)
    assert refusal == {"error": "Kid can end only a power of their own: ask the Storyteller"}
    storyteller.enter("go")
    assert effects(storyteller, "Kid") == before


def test_a_player_ends_their_own_power_and_no_namesake_of_it(table):
    storyteller = table.storyteller
    storyteller.enter(HEX)
    table.priya.enter("Vesna uses Hex on Marlowe")
    storyteller.enter("Marlowe uses Hex on Vesna, secret\ngo")
    table.priya.enter("Vesna ends Hex")
    storyteller.enter("go")
    assert [effects(storyteller, x) for x in ("Marlowe", "Vesna")] == [[], ["Hex"]]


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "Rook attacks Marlowe with {}",
        'Rook attacks Marlowe with "{}"',
        "Rook picks up {}",
        "Rook parries with {}",
        "Rook uses {} on Marlowe",
        'Rook spends 1 blood on "{}"',
        "Rook attacks {}",
        "{} attacks Rook",
    ],
)
def test_a_right_guess_is_answered_as_a_wrong_one(table, line):
    def answers():
        for name in ("Doomblade", "Doomsong", "Creeper"):
            sent = table.sam.http.post(f"{table.sam.path}/lines", json={"line": line.format(name)})
            yield sent.json().get("error") or table.sam.screen()["desk"]
            if sent.is_success:
                table.sam.enter("undo")

    wrong = list(answers())
    table.storyteller.enter("weapon Doomblade: melee, damage 9, parries")
    table.storyteller.enter("power Doomsong: Presence 5; target takes 3 lethal")
    table.storyteller.enter("character Creeper: mortal, hidden, carries Doomblade")
    assert list(answers()) == wrong


def test_a_weapon_that_has_been_seen_can_be_used_in_a_later_turn(table):
    table.storyteller.enter("Marlowe attacks Rook with Widowmaker; hit fail\nturn\nturn")
    table.sam.enter("Rook attacks Marlowe with Widowmaker; hit fail")
    table.storyteller.enter("turn")
    table.sam.enter("Rook again")
    assert "Rook attacks Marlowe with Widowmaker" in table.sam.screen()["desk"]


def test_a_hidden_namesake_makes_no_name_ambiguous(table):
    table.storyteller.enter("character Old Tom: mortal\ncharacter Young Tom: mortal, hidden")
    table.sam.enter("Rook attacks Tom")
    assert "Rook attacks Old Tom" in table.storyteller.screen()["desk"]


def test_what_was_summoned_unseen_is_fought_under_the_name_that_is_shown(table):
    storyteller, sam = table.storyteller, table.sam
    storyteller.enter("Lurker uses Arms of the Abyss; roll 1s\nturn")
    assert "Lurker" not in str(sam.report())
    assert "Tentacle 1" in sam.panel("choose", who="Rook", path=["Attack", "Punch"])
    sam.enter("Rook punches Tentacle 1; hit fail")
    storyteller.enter("Tentacle 1 attacks Rook; hit 1s; damage 1s\ngo")
    assert sam.owed() == ["2.~tentacle-1.1.soak"]
    sam.roll("2.~tentacle-1.1.soak", "1s")
    sam.post("disputes", roll="2.~tentacle-1.1.hit", reason="Cocked")
    assert "Lurker" not in str([sam.report(), sam.screen()])
    assert storyteller.report()["history"][0]["roll"] == "2.lurker~tentacle-1.1.hit"
    assert "Rook throws a punch at Lurker&#39;s Tentacle 1" in storyteller.panel("story")


@pytest.mark.parametrize(
    "line",
    [
        'Rook says "stop"',
        'Rook says "set me free"',
        "Rook shouts",
        'Rook acts "moves closer", free',
    ],
)
def test_speech_is_a_players_to_give(table, line):
    table.sam.enter(line)
    for option in (", free", " free", " (FREE)"):
        assert "`free`" in table.sam.enter(f"Rook punches Marlowe{option}", 403)["error"]


def test_a_player_declares_only_so_much(table):
    most = limits.PLAYERS_LINES_AT_ONCE
    assert "at once" in table.sam.enter("Rook aims\n" * (most + 1), 422)["error"]
    assert "2,000 characters" in table.sam.enter(f"Rook aims{',' * 2000}", 422)["error"]
    for _ in range(limits.PLAYERS_DECLARATIONS // most):
        table.sam.enter("Rook aims\n" * most)
    assert "in a turn" in table.sam.enter("Rook aims", 422)["error"]
    assert "in a turn" in table.priya.enter("Vesna shoots Marlowe, shots 99", 422)["error"]
    shots = "Vesna shoots Marlowe with heavy pistol" + "; hit 1s" * 200
    assert "rolls in" in table.priya.enter(shots, 422)["error"]
    table.storyteller.enter("turn")
    table.sam.enter("Rook aims")


def test_the_dice_of_several_lines_are_tried_before_any_is_stored(table):
    lines = "Rook aims\nRook attacks Marlowe; hit 3"
    assert "a lone 3" in table.storyteller.enter(lines, 422)["error"]
    assert "Rook aims" not in table.storyteller.screen()["desk"]


@pytest.mark.parametrize(
    "lines",
    ["dodge: 2s", "Rook dodges\ndodge: 2s", "Rook attacks Marlowe\n  hit: 9 8 7", "  soak: 1s"],
)
def test_a_players_dice_can_stand_on_a_line_of_their_own(table, lines):
    table.storyteller.enter("Marlowe attacks Rook; hit 3s")
    assert table.sam.enter(lines)["receipt"]


def test_a_manoeuvre_is_anybodys_and_any_other_use_is_only_told(table):
    table.storyteller.enter("manoeuvre Headbutt: Brawl, damage 1")
    table.sam.enter('Rook headbutts Marlowe\nRook uses "the radio"')
    desk = table.storyteller.screen()["desk"]
    assert "Rook attacks Marlowe with Headbutt" in desk
    assert "Rook acts &#34;uses" in desk
    assert "Dread Gaze?" in table.priya.enter("Vesna uses Dread Gaez on Marlowe", 422)["error"]


def test_a_power_that_anybody_has_is_offered_only_once_it_is_seen(table):
    def knows_of_it():
        sent = table.sam.http.post(f"{table.sam.path}/lines", json={"line": "Rook uses Hexblt"})
        if sent.is_success:
            table.sam.enter("undo")
        menu = table.sam.panel("choose", who="Rook", path="Power")
        return "Hexbolt" in sent.text, "Hexbolt" in menu

    table.storyteller.enter("power Hexbolt: cost 1 blood; target gets -1 dice for the scene")
    table.storyteller.enter("Marlowe uses Hexbolt on Marlowe, secret\ngo")
    assert knows_of_it() == (False, False)
    table.storyteller.enter("turn\nMarlowe uses Hexbolt on Vesna\ngo")
    assert knows_of_it() == (True, True)
