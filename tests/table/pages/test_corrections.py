"""A roll of one night is disputed and settled while the next is on the table."""

import pytest

from tests.table.pages.test_pages import read
from tests.table.serving import Served, Sitter

# The characters and players are made up.
DOCKS = """fight Docks
session Night 1
character Rook: vampire, side coterie, player Sam, Stamina 3, Brawl 2
character Guard: mortal, Dexterity 3, Melee 2
turn
Guard attacks Rook with knife; hit: 10 8 7 4 2; damage: 9 9 8 7 3; soak: 7 5 2
"""
CELLAR = """fight Cellar
session Night 1
continues docks with coterie
character Rat: mortal, side vermin
turn
"""
SOAK = {"roll": "1.guard.1.soak", "ruling": "dice", "dice": "7 8 8", "reason": "Misread"}
PUNCH = "Rook punches Rat; hit: 2 3 4"


@pytest.fixture
def nights(combatlog):
    (combatlog.folder / "docks.fight").write_text(DOCKS)
    combatlog("record", combatlog.folder / "docks.fight")
    with Served(combatlog.folder, "cellar") as table:
        table.storyteller.enter(CELLAR)
        link = table.storyteller.post("/api/seats", player="Sam")["link"]
        table.players["Sam"] = table.sam = Sitter(link, "cellar")
        yield table


def settle(table, status=200, no_cascade=True, **more):
    route = "/api/fights/docks/settlements"
    return table.storyteller.post(route, status, **SOAK, no_cascade=no_cascade, **more)


def test_a_ruling_is_carried_into_the_fight_on_the_table_unasked(nights, combatlog):
    storyteller = nights.storyteller
    storyteller.enter(f"{PUNCH}\nend")
    assert "Rook: To hit, 4 dice" in settle(nights, no_cascade=False, dry_run=True)["html"]
    assert "nobody rolled" in settle(nights, 422, no_cascade=False)["error"]
    assert [each["revision"] for each in combatlog.json("list")] == [1, 1]
    settle(nights, no_cascade=False, may_roll=True)
    assert [(x["revision"], x["stale"]) for x in combatlog.json("list")] == [(2, False)] * 2
    assert "bruised" in nights.sam.screen()["own"]


def test_the_storyteller_is_told_what_a_settlement_leaves_stale(nights):
    storyteller = nights.storyteller
    assert "This leaves Cellar stale" in settle(nights, dry_run=True)["html"]
    assert "stale" not in storyteller.screen()["desk"]
    settle(nights)
    panels = [storyteller.panel(name) for name in ("new", "chronicle", "notices")]
    panels += [storyteller.panel("notices", fight="docks"), storyteller.screen()["desk"]]
    for shown in panels:
        assert "is stale" in shown
        assert 'data-panel="carry?fight=cellar"' in shown


@pytest.mark.slow
def test_a_player_is_told_of_it_without_a_command_or_a_button(nights):
    settle(nights)
    sam = nights.sam
    assert "the Storyteller has yet to carry" in sam.panel("notices")
    for shown in (sam.panel("notices"), sam.panel("chronicle"), read(sam, "audit")):
        assert "combatlog" not in shown
        assert "<button" not in shown
    sam.panel("carry", 403)
    sam.post("refreshes", 403)


@pytest.mark.parametrize(
    ("played", "health"), [("note Quiet.", "bruised"), ("Rook takes 1 lethal\nend\nturn", "hurt")]
)
def test_a_correction_is_carried_into_the_fight_on_the_table(nights, combatlog, played, health):
    storyteller = nights.storyteller
    storyteller.enter(played)
    settle(nights)
    assert f"→ {health}" in storyteller.panel("carry")
    assert "is stale" in storyteller.screen()["desk"]
    storyteller.post("refreshes")
    assert "stale" not in storyteller.screen()["desk"]
    assert health in nights.sam.screen()["own"]
    storyteller.enter("end")
    combatlog("verify", "cellar")


def test_dice_that_nobody_rolled_wait_for_the_storytellers_word(nights):
    storyteller = nights.storyteller
    storyteller.enter(f"{PUNCH}\nend")
    settle(nights)
    before = storyteller.report()
    assert "Rook: To hit, 4 dice" in storyteller.panel("carry")
    assert "nobody rolled" in storyteller.post("refreshes", 422)["error"]
    assert storyteller.report() == before
    storyteller.post("refreshes", may_roll=True)
    assert "stale" not in storyteller.panel("chronicle")


@pytest.mark.slow
def test_no_revision_from_the_table_names_the_computers_login(nights, monkeypatch):
    monkeypatch.setattr("getpass.getuser", lambda: "login17")
    storyteller = nights.storyteller
    storyteller.enter("Rook takes 1 bashing\nend\nundo\nend")
    settle(nights)
    storyteller.post("refreshes")
    audit = read(nights.sam, "audit")
    assert audit.casefold().count("the storyteller") == 2
    assert "login17" not in audit


def test_a_dispute_of_an_earlier_night_reaches_the_storytellers_desk(nights):
    storyteller = nights.storyteller
    nights.sam.post("/api/fights/docks/disputes", roll=SOAK["roll"], reason="Two eights")
    assert (
        "Sam disputes Rook&#39;s soak against Guard, turn 1 of Docks"
        in storyteller.screen()["desk"]
    )
    assert "Two eights" in storyteller.panel("chronicle")
    form = storyteller.panel("settle", fight="docks", roll=SOAK["roll"])
    assert "/api/fights/docks/settlements" in form
    settle(nights)
    assert "Two eights" not in storyteller.screen()["desk"]
    assert nights.sam.http.get("/api/table").json()["fight"] == "cellar"


@pytest.mark.slow
def test_a_what_if_runs_through_the_fights_of_a_night_that_a_seat_may_read(nights):
    storyteller = nights.storyteller
    storyteller.enter("Rook takes 4 lethal\nend")
    aside = "fight Aside\nsession Night 1\ncharacter Spy: mortal\nturn\nSpy takes 1 lethal\nend"
    storyteller.post("/api/fights/aside/lines", line=aside)
    page = read(nights.sam, "what-if", rules="revised", night="on")
    assert "All the way through" in page
    assert page.index("<h2>Docks") < page.index("<h2>Cellar")
    assert "Aside" not in page
    assert "Spy" not in page
