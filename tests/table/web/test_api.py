"""The public routes."""

import json

import pytest

from tests.table.serving import Served, Sitter


def test_an_attack_is_declared_and_rolled_by_those_whose_dice_they_are(table, combatlog):
    assert table.sam.enter("Rook punches Marlowe")["receipt"].startswith("alley:")
    table.storyteller.enter("go")
    hit = {"id": "1.rook.1.hit", "actor": "Rook", "purpose": "hit", "pool": 8, "difficulty": 6}
    assert table.priya.report()["owed"] == [hit]
    table.priya.roll("1.rook.1.hit", status=403)
    table.sam.roll("1.rook.1.hit", "9 8 2 2 2 2 2 2")
    table.sam.roll("1.rook.1.damage", "damage: 3 successes")
    assert table.sam.report()["owed"][0]["pool"] is None
    table.sam.roll("1.rook.1.soak", "fail", status=403)
    table.storyteller.roll("1.rook.1.soak", "1s")

    report = table.sam.report()
    assert (report["open_turn"], report["owed"]) == (1, [])
    assert report["characters"]["Marlowe"]["damage"] == 2
    receipt = table.storyteller.enter("end")["receipt"]
    assert combatlog.json("show", "alley")["characters"]["Marlowe"]["damage"] == 2
    combatlog("verify", "alley", "--receipt", receipt)


def test_initiative_is_owed_by_everybody_at_once_and_given_in_any_order(table, combatlog):
    table.storyteller.enter("initiative\ngo")
    assert len(table.storyteller.owed()) == 6
    assert len(table.sam.owed()) == 5
    table.storyteller.roll("1.thug-2.initiative", "= 30")
    table.priya.roll("1.vesna.initiative")
    (early,) = [x for x in table.priya.report()["rolls"] if x["actor"] == "Vesna"]
    table.storyteller.post("rolls")
    assert table.storyteller.owed() == ["1.rook.initiative"]
    table.sam.enter("initiative Rook: 7")
    assert table.storyteller.owed() == []
    table.storyteller.enter("end")
    rolls = {x["actor"]: x for x in combatlog.json("show", "alley")["rolls"]}
    assert (rolls["Vesna"], rolls["Thug 2"]["successes"], rolls["Rook"]["dice"]) == (early, 30, [7])
    combatlog("verify", "alley")


def test_dice_can_be_entered_as_a_line_while_they_are_owed(table):
    table.storyteller.enter("Rook attacks Marlowe\ngo")
    table.priya.enter("9 9 9", status=403)
    table.sam.enter("2 successes")
    assert table.sam.owed() == ["1.rook.1.damage"]


def test_a_mistake_is_explained_and_stores_nothing(table):
    before = table.storyteller.report()
    answer = table.storyteller.enter("Rook attacks Marlowe\nRook attacks Marlow3", status=422)
    (mistake,) = answer["mistakes"]
    assert mistake["text"] == "Rook attacks Marlow3"
    assert "did you mean Marlowe" in mistake["cause"]
    assert table.storyteller.report() == before
    assert "no roll" in table.storyteller.roll("1.rook.1.hit", status=422)["error"]


def test_a_key_counts_once_and_keeps_its_answer_through_a_restart(table, combatlog):
    def ask(party):
        return [
            party.sam.enter("Rook attacks Marlowe", key="a"),
            party.storyteller.enter("go", key="a"),
            party.sam.roll("1.rook.1.hit", "3s", key="b"),
            party.storyteller.enter("Nemo is prone", 422, key="c"),
        ]

    answers = ask(table)
    table.storyteller.enter("character Nemo: mortal")
    report = table.storyteller.report()
    assert ask(table) == answers
    table.stop()
    with Served(combatlog.folder, "alley") as again:
        assert again.sam.token == table.sam.token
        assert ask(again) == answers
        assert again.storyteller.report() == report


def test_each_line_is_stored_with_its_author(table, combatlog):
    table.sam.enter("Rook dodges", key="tap")
    rows = combatlog.sql("SELECT payload FROM events WHERE type = 'signed' ORDER BY sequence")
    signed = [json.loads(payload) for (payload,) in rows]
    assert [each["player"] for each in signed] == [None, "Sam"]
    assert signed[1]["key"] == "tap"


def test_a_players_undo_takes_back_only_their_own_waiting_line(table, combatlog):
    table.sam.enter("Rook attacks Marlowe")
    table.storyteller.enter("Vesna dodges")
    table.priya.enter("undo", status=403)
    table.priya.enter("Vesna shoots Thug 1 with heavy pistol")
    table.sam.enter("undo")
    table.sam.enter("undo", status=403)
    table.priya.enter("undo")
    table.priya.enter("Vesna shoots Thug 2 with heavy pistol")
    table.storyteller.enter("go")
    table.priya.enter("undo", status=403)
    assert table.storyteller.owed() == ["1.vesna.2.hit"]
    table.priya.roll("1.vesna.2.hit", "fail")
    table.storyteller.enter("end")
    script = combatlog("export", "alley", "--format", "script").stdout
    assert "Rook attacks" not in script
    assert "Vesna dodges\nVesna shoots Thug 2" in script
    combatlog("verify", "alley")


def test_a_defence_can_be_declared_until_the_damage_is_rolled(table, combatlog):
    table.storyteller.enter("Marlowe attacks Rook\nMarlowe attacks Vesna\ngo")
    table.storyteller.roll("1.marlowe.1.hit", "2s")
    assert "Rook dodges Marlowe" in table.sam.screen()["desk"]
    table.sam.enter("Rook dodges Marlowe")
    table.sam.roll("1.marlowe.1.dodge", "3s")
    table.storyteller.roll("1.marlowe.2.hit", "2s")
    table.priya.enter("Vesna does not dodge")
    table.storyteller.roll("1.marlowe.2.damage", "2s")
    assert "dodges" not in table.priya.screen()["desk"]
    assert "too late" in table.priya.enter("Vesna dodges Marlowe", status=422)["error"]
    table.priya.roll("1.marlowe.2.soak", "fail")
    table.storyteller.enter("end")
    everyone = combatlog.json("show", "alley")["characters"]
    assert (everyone["Rook"]["damage"], everyone["Vesna"]["damage"]) == (0, 1)
    combatlog("verify", "alley")


def test_a_stream_gives_the_whole_screen_and_then_only_what_changes(table):
    with table.sam.stream() as changes:
        assert "Marlowe" in next(changes)["parts"]["cast"]
        table.storyteller.enter("secret note A trap.")
        receipt = table.storyteller.enter("note It begins to rain.")["receipt"]
        change = next(changes)
    assert change["receipt"] == receipt
    assert list(change["parts"]) == ["turn-1"]
    assert "It begins to rain." in change["parts"]["turn-1"]


def test_the_table_picks_up_what_other_commands_do(table, combatlog):
    with table.sam.stream() as changes:
        next(changes)
        combatlog("play", "alley", input="Rook takes 2 lethal\n")
        while "2 of 7" not in next(changes)["parts"].get("own", ""):
            pass
    table.storyteller.enter("turn")
    assert table.sam.report()["open_turn"] == 2


def test_a_fight_is_begun_from_nothing(combatlog):
    with Served(combatlog.folder, "Rooftop") as table:
        storyteller = table.storyteller
        assert storyteller.report()["characters"] == {}
        storyteller.enter("character Ana: vampire, player Kit, side us")
        block = "Big Tony\nStrength 4, Dexterity 2, Stamina 3\nBrawl 3, Melee 2\nWillpower 4"
        assert "Big Tony" in storyteller.post("characters", text=block, side="them")["html"]
        assert storyteller.report()["characters"]["Big Tony"]["side"] == "them"
        kit = Sitter(storyteller.post("/api/seats", player="kit")["link"], "rooftop")
        assert list(kit.report()["characters"]) == ["Ana", "Big Tony"]
        kit.enter("Big Tony dodges", status=403)
        storyteller.post("players", character="Big Tony", player="Kit")
        storyteller.enter("turn")
        kit.enter("Big Tony dodges")
        kit.http.close()


def test_the_next_fight_carries_everybody_over(table):
    storyteller = table.storyteller
    storyteller.enter("Rook takes 2 lethal\nend")
    storyteller.post("/api/table", 422, title="Alley")
    storyteller.post("/api/table", 422, title="Pier", more="set nonsense 3")
    storyteller.post("/api/table", title="The pier", rules="revised", continues="alley")
    assert table.sam.http.get("/api/table").json()["fight"] == "the-pier"
    report = table.sam.http.get("/api/fights/the-pier").json()
    assert (report["rules"], report["characters"]["Rook"]["damage"]) == ("revised", 2)


def test_a_misspelt_fight_is_not_created(table, combatlog):
    assert table.storyteller.http.get("/api/fights/ally").status_code == 404
    table.storyteller.post("/api/fights/ally/lines", 404, line="turn")
    assert len(combatlog.json("list")) == 1


@pytest.mark.parametrize("later", ["", "turn\nVesna shoots Thug 1 with pistol; hit: fail\ngo"])
def test_a_dispute_is_settled_with_its_before_and_after(table, combatlog, later):
    storyteller, id = table.storyteller, "1.marlowe.1.soak"
    storyteller.enter("Marlowe attacks Rook; hit: 1s; damage: 3s; soak: 2 2 2\ngo")
    table.sam.post("disputes", roll=id, reason="Those were sevens")
    if later:
        storyteller.enter(later)
    assert "Those were sevens" in storyteller.screen()["desk"]
    before = storyteller.report()
    ruling = {"roll": id, "ruling": "dice", "dice": "7 7 7", "reason": "So they were"}
    assert "3 successes" in storyteller.post("settlements", dry_run=True, **ruling)["html"]
    assert storyteller.report() == before
    table.sam.post("settlements", 403, **ruling)
    storyteller.post("settlements", **ruling)
    after = table.sam.report()
    assert [x["characters"]["Rook"]["damage"] for x in (before, after)] == [1, 0]
    assert len(after["rolls"]) == len(before["rolls"])
    assert "Those were sevens" not in storyteller.screen()["desk"]
    storyteller.enter("end")
    combatlog("verify", "alley")


def test_a_jotted_line_is_said_back_and_an_unsure_one_gets_offers(table):
    answer = table.storyteller.enter("Marlowe -1 WP", read_back=True)
    assert answer["read"] == ["Marlowe loses 1 willpower"]
    answer = table.storyteller.enter("Thug 1 down", status=422)
    assert answer["offers"] == ["Thug 1 is prone", "Thug 1 is incapacitated"]


def test_a_line_with_no_name_gives_a_player_no_hold_on_anybody_else(table):
    table.storyteller.enter("Marlowe aims")
    before = table.storyteller.report()
    table.sam.enter("flees", status=403)
    assert table.storyteller.report() == before
