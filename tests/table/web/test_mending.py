"""Slips at the table: taking them back, late taps, attacks that wait, and wrong sheets."""

import html
import re

import pytest

from tests.table.pages.test_pages import buttons
from tests.table.serving import Served, Sitter

# The characters and players are made up.
QUICK = """fight Quick
dice auto
character Rook: vampire, side coterie, player Sam, Dexterity 3, Brawl 2, Athletics 2
character Thug: mortal, side gang, Dexterity 3, Brawl 2
turn"""


@pytest.fixture
def script(combatlog):
    def lines(fight="alley"):
        text = combatlog("export", fight, "--format", "script").stdout
        return [x.strip() for x in text.partition("turn 1\n")[2].splitlines() if x]

    return lines


def tapped(sitter, route):
    """The fields of each of the desk's buttons that post to it."""
    found = re.findall(f'data-post="{route}"([^>]*)>', sitter.screen()["desk"])
    return [{k: html.unescape(v) for k, v in re.findall('data-(\\w+)="(.*?)"', x)} for x in found]


def test_undo_takes_one_whole_tap_and_names_it(table, script):
    table.sam.enter("Rook punches Marlowe")
    table.storyteller.enter("Thug 1 takes 1 lethal\nThug 2 takes 1 lethal\ngo")
    (undo,) = tapped(table.storyteller, "undoings")
    assert undo == {"words": "Thug 1 takes 1 lethal, and 1 more"}
    table.storyteller.post("undoings", **undo)
    assert script() == ["Rook attacks Marlowe with punch"]


def test_undo_does_not_take_a_tap_that_arrived_after_it_was_named(table, script):
    table.storyteller.enter("Marlowe kicks Thug 1")
    (undo,) = tapped(table.storyteller, "undoings")
    table.sam.enter("Rook punches Marlowe")
    table.storyteller.post("undoings", 409, **undo)
    assert len(script()) == 2


def test_a_player_is_told_when_their_tap_is_taken_back(table):
    table.sam.enter("Rook punches Marlowe")
    table.storyteller.enter("undo")
    assert "took back “Rook attacks Marlowe with punch”" in table.sam.screen()["desk"]
    assert "took back" not in table.priya.screen()["desk"]


def test_any_line_is_removed_and_the_dice_of_the_others_stay(table, script, combatlog):
    table.storyteller.enter("Thug 1 kicks Thug 2; hit: 0s")
    table.sam.enter("Rook punches Marlowe")
    table.storyteller.enter("go")
    table.sam.roll("1.rook.1.hit", "2 2 2 2 2 3 3 3")
    table.storyteller.post("removals", **tapped(table.storyteller, "removals")[0])
    assert script() == ["Rook attacks Marlowe with punch", "hit: 2 2 2 2 2 3 3 3", "go"]
    table.storyteller.enter("end")
    combatlog("verify", "alley")


def test_a_player_mends_only_their_own_waiting_lines(table, script):
    table.sam.enter("Rook punches Marlowe")
    table.priya.enter("Vesna shoots Thug 1")
    (own,) = tapped(table.sam, "removals")
    table.priya.post("removals", 409, **own)
    table.sam.enter("Rook kicks Nobody", 422, instead_of=own["id"])
    assert "Rook attacks Marlowe with punch" in script()
    table.sam.enter("Rook kicks Marlowe", instead_of=own["id"], words=own["words"])
    assert [x for x in script() if "Rook" in x] == ["Rook attacks Marlowe with kick"]


def test_an_attack_on_somebody_who_fell_first_can_be_turned(table):
    table.storyteller.enter("Thug 1 takes 7 lethal")
    table.sam.enter("Rook punches Thug 1")
    table.storyteller.enter("go")
    turns = {each["target"]: each for each in tapped(table.sam, "targets")}
    assert list(turns) == ["Marlowe", "Thug 2"]
    table.sam.post("targets", **turns["Thug 2"])
    assert "Rook attacks Thug 2" in table.sam.screen()["desk"]


def test_a_tap_meant_for_another_turn_is_not_played(table, script):
    table.storyteller.enter("turn", turn=1)
    assert "turn 1" in table.sam.enter("Rook punches Marlowe", 409, turn=1)["error"]
    table.storyteller.enter("turn", 409, turn=1)
    assert script() == ["turn 2"]


def test_a_tap_that_was_overtaken_is_questioned(table, script):
    seen = table.sam.report()["receipt"]
    table.storyteller.enter("Rook kicks Marlowe")
    assert table.sam.enter("Rook punches Marlowe", 409, turn=1, seen=seen)["ask"]
    table.priya.enter("Vesna shoots Thug 1", turn=1, seen=seen)
    assert len(script()) == 2


def test_a_secret_declaration_does_not_question_a_tap(table):
    seen = table.sam.report()["receipt"]
    table.storyteller.enter("Rook rolls Wits + Alertness, secret")
    assert "receipt" in table.sam.enter("Rook punches Marlowe", turn=1, seen=seen)


@pytest.fixture(params=["dice auto", "dice players"])
def quick(combatlog, request):
    """A table at which the program rolls for the Storyteller."""
    with Served(combatlog.folder, "quick") as table:
        table.storyteller.enter(QUICK.replace("dice auto", request.param))
        link = table.storyteller.post("/api/seats", player="Sam")["link"]
        table.players["Sam"] = table.sam = Sitter(link, "quick")
        yield table


def test_the_program_rolls_nothing_until_an_attack_is_answered(quick):
    storyteller, sam = quick.storyteller, quick.sam
    storyteller.enter("Thug punches Rook\ngo")
    assert (storyteller.report()["awaited"], storyteller.report()["rolls"]) == (["Rook"], [])
    storyteller.enter("end", 422)
    sam.enter(buttons(sam.screen()["desk"])["Dodge"][1])
    report = storyteller.report()
    assert (report["awaited"], report["rolls"][0]["purpose"]) == ([], "hit")


def test_somebody_who_is_revealed_is_seen_to_attack(quick):
    for hidden in (True, False):
        quick.storyteller.post("sheets", character="Thug", hidden=hidden, from_now=True)
    quick.storyteller.enter("Thug punches Rook\ngo")
    quick.sam.enter(buttons(quick.sam.screen()["desk"])["Dodge"][1])
    assert quick.sam.report()["awaited"] == []
    assert "Take it" not in quick.sam.screen()["desk"]


def test_a_resolved_attack_can_be_turned_on_a_player_and_then_waits_for_them(quick):
    storyteller, sam = quick.storyteller, quick.sam
    storyteller.enter("character Cop: mortal\nThug punches Cop\ngo")
    menu = storyteller.panel("choose", who="Thug", path=["Attack", "Punch"], instead_of="1.thug.1")
    dice, line = buttons(menu)["Rook"]
    assert dice == "5 dice at 6"
    storyteller.enter(line, instead_of="1.thug.1")
    assert (sam.report()["awaited"], sam.report()["rolls"]) == (["Rook"], [])
    sam.enter(buttons(sam.screen()["desk"])["Take it"][1])
    assert storyteller.report()["rolls"][0]["id"] == "1.thug.1.hit"


@pytest.mark.slow
@pytest.mark.parametrize("dice", ["auto", "players"])
@pytest.mark.parametrize("answer", ["Dodge", "Take it"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_an_answer_that_is_taken_back_is_asked_for_again(combatlog, dice, answer, seed):
    with Served(combatlog.folder, "quick") as table:
        storyteller = table.storyteller
        storyteller.enter(QUICK.replace("auto", f"{dice}\nseed {seed}"))
        sam = Sitter(storyteller.post("/api/seats", player="Sam")["link"], "quick")
        table.players["Sam"] = sam
        storyteller.enter("Thug punches Rook\ngo")
        while not sam.report()["awaited"]:
            sam.roll(sam.owed()[0])
        before = sam.report()
        line = buttons(sam.screen()["desk"])[answer][1]
        sam.enter(line)
        answered = storyteller.report()["rolls"]
        storyteller.post("undoings", **tapped(storyteller, "undoings")[0])
        assert (sam.report()["awaited"], sam.report()["rolls"]) == (["Rook"], before["rolls"])
        sam.enter(line)
        assert storyteller.report()["rolls"] == answered


@pytest.mark.parametrize("slip", ["answer", "target"])
def test_an_attack_that_is_put_again_still_waits_after_a_restart(combatlog, slip):
    with Served(combatlog.folder, "quick") as table:
        storyteller = table.storyteller
        storyteller.enter(f"{QUICK}\ncharacter Cop: mortal")
        if slip == "answer":
            storyteller.enter("Thug punches Rook\ngo")
            storyteller.enter("Rook does not dodge")
            storyteller.enter("undo")
        else:
            storyteller.enter("Thug punches Cop\ngo")
            storyteller.enter("Thug punches Rook", instead_of="1.thug.1")
    with Served(combatlog.folder, "quick") as table:
        report = table.storyteller.report()
        assert (report["awaited"], report["rolls"]) == (["Rook"], [])
        table.storyteller.enter("Rook dodges")
        assert [x["purpose"] for x in table.storyteller.report()["rolls"]][:1] == ["hit"]


def test_a_line_that_is_put_back_is_no_longer_said_to_be_gone(table):
    table.sam.enter("Rook punches Marlowe")
    table.storyteller.post("removals", **tapped(table.storyteller, "removals")[0])
    assert "took back" in table.sam.screen()["desk"]
    table.storyteller.enter("undo")
    assert "took back" not in table.sam.screen()["desk"]


def test_taking_back_an_answer_leaves_the_attack_before_it_as_it_was(quick):
    storyteller, sam = quick.storyteller, quick.sam
    storyteller.enter("character Cop: mortal\nThug punches Rook\ngo")
    sam.enter(buttons(sam.screen()["desk"])["Take it"][1])
    storyteller.enter("Cop punches Rook\ngo")
    before = sam.report()
    sam.enter(buttons(sam.screen()["desk"])["Take it"][1])
    storyteller.post("undoings", **tapped(storyteller, "undoings")[0])
    assert before["rolls"]
    assert (sam.report()["awaited"], sam.report()["rolls"]) == (["Rook"], before["rolls"])


def test_an_attack_that_waits_takes_back_no_initiative(quick):
    storyteller = quick.storyteller
    storyteller.enter("initiative\ngo")
    before = storyteller.report()
    storyteller.enter("Thug punches Rook\ngo")
    after = storyteller.report()
    assert (after["rolls"], after["owed"]) == (before["rolls"], before["owed"])
    storyteller.post("rolls", everyones=True)
    assert storyteller.report()["awaited"] == ["Rook"]


def test_a_friend_or_somebody_who_has_fallen_can_be_attacked_by_tapping(table):
    table.storyteller.enter("Marlowe takes 7 lethal\nThug 1 is dead\ngo")
    path = ["Other", "Attack a friend, or the fallen"]
    assert [*buttons(table.sam.panel("choose", who="Rook", path=path))] == ["Vesna", "Marlowe"]
    _, line = buttons(table.sam.panel("choose", who="Rook", path=[*path, "Vesna"]))["Clinch"]
    table.sam.enter(line)
    assert "Take it" in buttons(table.priya.screen()["desk"])


def test_a_player_who_can_only_take_it_is_told_why(table):
    table.storyteller.enter("Rook punches Marlowe; hit fail\ngo\nMarlowe attacks Rook")
    ((label, (why, _)),) = buttons(table.sam.screen()["desk"]).items()
    assert (label, why) == ("Take it", "no dodge, as no dice were left for it")


def test_a_shift_that_is_held_back_still_counts_in_the_defence_that_is_offered(quick):
    storyteller, sam = quick.storyteller, quick.sam
    storyteller.enter("character Ash: werewolf, side coterie, player Sam, Rage 3, Athletics 2")
    storyteller.enter("Ash shifts to crinos, rage\nThug punches Ash")
    before = buttons(sam.screen()["desk"])
    storyteller.enter("go")
    assert before["Dodge"][0] == "5 dice at 6"
    assert buttons(sam.screen()["desk"]) == before


def test_a_weapon_that_is_taken_away_is_no_longer_offered(table):
    storyteller = table.storyteller
    storyteller.enter("Vesna shoots Marlowe; hit fail\nturn")
    storyteller.post("sheets", character="Vesna", player="Priya", carries="axe", from_now=True)
    menu = buttons(table.priya.panel("choose", who="Vesna", path="Attack"))
    assert ("Axe" in menu, "Heavy pistol" in menu) == (True, False)
    assert storyteller.report()["characters"]["Vesna"]["ammo"] == {}


@pytest.mark.slow
def test_the_audit_lists_only_what_a_correction_changed(quick, combatlog):
    storyteller = quick.storyteller
    storyteller.enter("character Cop: mortal\nCop punches Thug; hit fail\ngo")
    storyteller.enter("Rook punches Thug; took 2\nRook spends 1 blood on Strength\ngo")
    storyteller.post("sheets", character="Rook", player="Sam", generation="8", may_roll=True)
    storyteller.enter("turn\nThug punches Cop; took 1\nend")
    (revision,) = combatlog.json("audit", "quick")["revisions"]
    assert revision["reason"] == "Rook's sheet was corrected"
    assert [each.partition(":")[0] for each in revision["changes"]] == ["Rook"]


def test_the_last_note_comes_after_a_secret_ruling(table):
    table.storyteller.enter("Marlowe takes 9 lethal, secret\ngo\nnote It ends here.\nend")
    story = table.sam.panel("story")
    assert 0 < story.rindex("Marlowe") < story.index("It ends here.")


@pytest.mark.slow
@pytest.mark.parametrize(
    "meanwhile",
    ["Rook punches Thug", "Rook spends 1 blood on Dexterity", "Rook loses 1 blood", "Rook moves 1"],
)
def test_a_dodge_is_rolled_whatever_was_declared_while_the_attack_waited(quick, meanwhile):
    storyteller, sam = quick.storyteller, quick.sam
    storyteller.enter("Thug has Dexterity 9\ngo\nThug punches Rook; hit 3s\ngo")
    storyteller.enter(meanwhile)
    sam.enter(buttons(sam.screen()["desk"])["Dodge"][1])
    while owed := storyteller.owed():
        storyteller.roll(owed[0])
    assert "dodge" in [each["purpose"] for each in storyteller.report()["rolls"]]


@pytest.mark.parametrize(("initiative", "is_in_time"), [(30, False), (1, True)])
def test_an_abort_is_offered_only_if_it_would_be_in_time(quick, initiative, is_in_time):
    storyteller, sam = quick.storyteller, quick.sam
    storyteller.enter(f"turn\ninitiative Rook = {initiative}, Thug = 15\ngo")
    storyteller.enter("Rook punches Thug; hit fail\nThug punches Rook; hit 3s")
    offers = buttons(sam.screen()["desk"])
    assert ("Dodge" in offers, "Abort to dodge" in offers) == (True, is_in_time)
    storyteller.enter("Rook aborts to dodge Thug\ngo")
    while owed := storyteller.owed():
        storyteller.roll(owed[0])
    assert ("dodge" in [each["purpose"] for each in storyteller.report()["rolls"]]) == is_in_time


def test_a_roll_that_a_player_cannot_see_is_the_storytellers(table):
    storyteller = table.storyteller
    storyteller.enter("Lurker ambushes Rook; roll 1s\ngo")
    assert (len(storyteller.owed()), table.sam.owed()) == (1, [])
    assert "yours to make" in storyteller.screen()["desk"]
    storyteller.post("rolls")
    assert storyteller.owed() == []


def test_an_attack_that_was_meant_for_the_fallen_is_not_turned(table):
    table.storyteller.enter("Marlowe takes 7 lethal\ngo")
    table.sam.enter("Rook kicks Marlowe")
    assert tapped(table.sam, "targets") == []


def test_script_is_not_taken_for_a_stat_block(table):
    text = "character Ana: vampire, side coterie, player Sam, Strength 3"
    refusal = table.storyteller.post("characters", 422, text=text, side="gang")
    assert "that is script" in refusal["error"]
    table.storyteller.post("characters", text=text)
    assert table.sam.report()["characters"]["Ana"]["side"] == "coterie"


def test_resolving_takes_away_no_defence(table):
    table.sam.enter("Rook punches Marlowe")
    table.storyteller.enter("Marlowe attacks Rook")
    before = buttons(table.sam.screen()["desk"])
    table.storyteller.enter("go")
    assert "Dodge" in before
    assert buttons(table.sam.screen()["desk"]) == before
    assert buttons(table.storyteller.screen()["desk"]) == before


def test_an_attack_from_hiding_is_put_to_its_target_only_once_it_is_made(table):
    table.storyteller.enter("Lurker attacks Rook")
    assert (table.sam.report()["awaited"], buttons(table.sam.screen()["desk"])) == ([], {})
    table.storyteller.enter("go")
    assert "Dodge" in buttons(table.sam.screen()["desk"])


@pytest.mark.parametrize("dice", ["dice table", "dice players"])
def test_undoing_the_answer_to_an_ambush_asks_again_and_keeps_the_dice(table, dice):
    storyteller, sam = table.storyteller, table.sam
    storyteller.enter(f"{dice}\nLurker attacks Rook\ngo")
    hits = []
    for answer in ("Rook dodges Lurker", "Rook does not dodge"):
        assert sam.report()["awaited"] == ["Rook"]
        assert sam.report()["characters"]["Rook"]["damage"] == 0
        sam.enter(answer)
        storyteller.post("rolls", everyones=True)
        hits += [x["dice"] for x in storyteller.report()["rolls"] if x["purpose"] == "hit"]
        storyteller.post("undoings")
    assert hits[0] == hits[1]


@pytest.mark.parametrize("dice", ["dice table", "dice players"])
@pytest.mark.parametrize("rolled_first", [False, True])
def test_an_ambush_that_is_answered_again_holds_up_nothing_after_it(table, dice, rolled_first):
    storyteller, sam = table.storyteller, table.sam
    storyteller.enter(f"{dice}\nLurker punches Rook\ngo")
    sam.enter("Rook dodges Lurker")
    if rolled_first:
        storyteller.post("rolls", everyones=True)
    storyteller.post("undoings")
    sam.enter("Rook dodges Lurker")
    storyteller.post("rolls", everyones=True)
    made = storyteller.report()["rolls"]
    storyteller.enter("Thug 1 shoots Vesna\ngo")
    waiting = storyteller.report()
    assert (waiting["awaited"], waiting["rolls"]) == (["Vesna"], made)
    assert all(roll["actor"] == "Thug 1" for roll in waiting["owed"])
    table.priya.enter("Vesna does not dodge")
    storyteller.post("rolls", everyones=True)
    assert storyteller.report()["rolls"][len(made)]["actor"] == "Thug 1"


@pytest.mark.parametrize("first", ["", "Cop punches Dog\n", "Rook punches Dog\n"])
def test_under_the_usual_dice_an_ambush_takes_away_no_defence(combatlog, first):
    cast = QUICK.replace("auto", "players\nseed 1").replace("side gang", "side gang, hidden")
    with Served(combatlog.folder, "quick") as table:
        storyteller = table.storyteller
        storyteller.enter(f"{cast}\ncharacter Cop: mortal\ncharacter Dog: mortal")
        sam = Sitter(storyteller.post("/api/seats", player="Sam")["link"], "quick")
        table.players["Sam"] = sam
        storyteller.enter(f"{first}Thug punches Rook")
        assert "Thug" not in "".join(sam.screen().values())
        storyteller.enter("go")
        while not (report := sam.report())["awaited"]:
            assert "Thug" not in report["characters"]
            sam.roll(report["owed"][0]["id"])
        assert all(roll["actor"] != "Thug" for roll in report["rolls"])
        storyteller.enter("end", 422)
        sam.enter(next(iter(buttons(sam.screen()["desk"]).values()))[1])
        after = sam.report()
        assert after["awaited"] == []
        assert after["rolls"][: len(report["rolls"])] == report["rolls"]
        assert any(roll["actor"] == "Thug" for roll in after["rolls"])
        while owed := sam.owed():
            sam.roll(owed[0])
        storyteller.enter("end")
    combatlog("verify", "quick")


def test_a_sniper_holds_up_no_fight_that_the_program_rolls(combatlog):
    with Served(combatlog.folder, "quick") as table:
        table.storyteller.enter(QUICK.replace("side gang", "side gang, hidden"))
        table.storyteller.enter("Thug punches Rook\ngo")
        report = table.storyteller.report()
        assert (report["awaited"], report["rolls"][0]["purpose"]) == ([], "hit")


@pytest.mark.parametrize(("counted", "successes"), [("2", 3), ("0", 1), ("botch", 1)])
def test_willpower_is_added_to_the_successes_counted_on_real_dice(table, counted, successes):
    table.sam.enter("Rook punches Marlowe, willpower")
    table.storyteller.enter("go")
    table.sam.roll("1.rook.1.hit", counted=counted)
    assert table.sam.report()["rolls"][0]["successes"] == successes


@pytest.mark.parametrize(("from_now", "pool"), [(True, 8), (False, 9)])
def test_a_sheet_is_changed_from_now_or_corrected_from_the_start(table, combatlog, from_now, pool):
    storyteller = table.storyteller
    storyteller.enter("Rook punches Marlowe; hit: 0s\nturn")
    sheet = {"dots": {"Brawl": "5"}, "generation": "8", "wears": "leather jacket", "player": "Sam"}
    storyteller.post("sheets", character="Rook", from_now=from_now, **sheet)
    storyteller.enter("Rook punches Marlowe\ngo")
    report = storyteller.report()
    assert [report["rolls"][0]["pool"], report["owed"][0]["pool"]] == [pool, 9]
    assert 'value="8"' in storyteller.panel("sheet", who="Rook").partition("Generation")[2][:60]
    combatlog("verify", "alley")


@pytest.mark.parametrize("from_now", [True, False])
def test_the_story_has_a_sheets_pronoun_and_its_name_for_a_weapon(table, from_now):
    storyteller = table.storyteller
    sheet = {"carries": "tire iron", "pronoun": "she", "player": "Sam"}
    storyteller.post("sheets", character="Rook", from_now=from_now, **sheet)
    assert "Tire iron" in buttons(table.sam.panel("choose", who="Rook", path="Attack"))
    storyteller.enter("Rook attacks Marlowe with club; took 2\ngo")
    assert "her tire iron" in "".join(table.sam.screen().values())


def test_only_somebody_who_has_taken_no_part_is_struck_out(table):
    storyteller = table.storyteller
    storyteller.enter("Rook punches Marlowe")
    storyteller.post("sheets", 422, character="Marlowe", remove=True)
    storyteller.post("sheets", character="Thug 2", remove=True)
    assert list(storyteller.report()["characters"]) == [
        *("Rook", "Vesna", "Marlowe", "Thug 1", "Lurker")
    ]


def test_a_map_gives_everybody_a_place_of_their_own(table):
    table.storyteller.post("maps")
    places = re.findall('data-at="(.*?)"', table.storyteller.screen()["cast"])
    assert len(set(places)) == 6


@pytest.mark.parametrize("route", ["sheets", "maps", "undoings", "/api/plans"])
def test_a_player_cannot_do_the_storytellers_mending(table, route):
    assert table.sam.post(route, 403, character="Rook", title="x")["error"]


def test_a_defence_with_willpower_is_an_answer(table):
    table.storyteller.enter("Marlowe attacks Rook\ngo")
    table.sam.enter("Rook dodges Marlowe, willpower")
    table.storyteller.roll("1.marlowe.1.hit", "2s")
    assert (table.sam.report()["awaited"], table.sam.owed()) == ([], ["1.marlowe.1.dodge"])


def test_an_attack_that_is_turned_late_comes_after_what_has_been_rolled(table):
    storyteller = table.storyteller
    storyteller.enter("Thug 1 is dead")
    table.sam.enter("Rook punches Thug 1")
    storyteller.enter("Marlowe kicks Thug 2; hit: 0s\ngo")
    table.sam.post("targets", **tapped(table.sam, "targets")[0])
    assert [x["id"] for x in storyteller.report()["rolls"]] == ["1.marlowe.1.hit"]
    assert table.sam.owed() == ["1.rook.1.hit"]


def test_a_line_that_is_changed_stays_under_its_go(table, script):
    table.storyteller.enter("Marlowe kicks Thug 1\ngo")
    table.storyteller.enter("Marlowe kicks Thug 2", instead_of="1.marlowe.1")
    assert script() == ["Marlowe attacks Thug 2 with kick", "go"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("lines", {"line": "Rook kicks Thug 2", "instead_of": "1.rook.1"}),
        ("removals", {"id": "1.rook.1"}),
        ("maps", {}),
        ("players", {"character": "Marlowe", "player": "Sam"}),
        ("sheets", {"character": "Thug 2", "remove": True}),
        ("sheets", {"character": "Thug 2", "dots": {"Brawl": "4"}}),
        ("sheets", {"character": "Thug 2", "side": "coterie", "player": "Kim", "from_now": True}),
    ],
)
def test_undo_puts_back_whatever_one_tap_mended(table, combatlog, route, fields):
    def export():
        return combatlog("export", "alley", "--format", "script").stdout

    storyteller = table.storyteller
    storyteller.enter("Rook punches Marlowe; hit: 0s\ngo")
    before = export()
    storyteller.post(route, **fields)
    storyteller.enter("note Meanwhile.")
    storyteller.enter("undo")
    assert export() != before
    storyteller.enter("undo")
    assert export() == before
    combatlog("verify", "alley")
