"""Plans, house rules, shared recaps and receipts, all without the terminal."""

import time

import pytest

from tests.table.pages.test_corrections import nights  # noqa: F401
from tests.table.pages.test_pages import read, warehouse  # noqa: F401
from tests.table.serving import Sitter

HUNTERS = "character Hunter x2: mortal, side hunters, Firearms 3, carries shotgun"


@pytest.fixture
def table(warehouse):  # noqa: F811
    return warehouse


@pytest.fixture
def planner(table):
    """The Storyteller, at a plan in place of a fight."""
    made = table.storyteller.post("/api/plans", title="Next week", continues="warehouse")
    sitter = Sitter(table.storyteller.link, "")
    sitter.plan = made["go_to"].partition("=")[2]
    sitter.path = f"/api/plans/{sitter.plan}"
    with sitter.http:
        sitter.enter(HUNTERS)
        yield sitter


def test_a_plan_has_the_coterie_without_its_old_enemies_and_nobody_else_sees_it(
    table, planner, combatlog
):
    page = table.storyteller.panel("plan", plan=planner.plan)
    assert [x in page for x in ("Rook", "Hunter × 2", "Marlowe")] == [True, True, False]
    assert "Next week" not in table.sam.panel("chronicle")
    table.sam.panel("plan", 403, plan=planner.plan)
    assert [each["fight"] for each in combatlog.json("list")] == ["warehouse"]


@pytest.mark.slow
def test_a_plan_is_changed_forecast_and_put_on_the_table(table, planner):
    planner.post("sheets", character="Hunter", many=1, dots={"Firearms": "1"})
    assert "How each is played" in read(planner, "forecast")
    planner.post("fights")
    table.sam.path = "/api/fights/next-week"
    assert list(table.sam.report()["characters"]) == ["Rook", "Vesna", "Hunter"]
    table.storyteller.panel("plan", 404, plan=planner.plan)


@pytest.mark.parametrize(("rested", "damage", "blood"), [(True, 0, 15), (False, 4, 11)])
def test_a_plan_can_change_and_heal_somebody_whom_it_carries_over(
    table, planner, rested, damage, blood
):
    rook = {"character": "Rook", "player": "Sam"}
    planner.post("sheets", **rook, dots={"Brawl": "0"}, carries="tire iron", rested=True)
    assert "checked> Healed and fed" in planner.panel("sheet", plan=planner.plan, who="Rook")
    planner.post("sheets", **rook, generation="8", rested=rested)
    planner.post("fights")
    table.storyteller.path = "/api/fights/next-week"
    now = table.storyteller.report()["characters"]["Rook"]
    assert (now["damage"], now["blood"]) == (damage, blood)
    sheet = table.storyteller.panel("sheet", who="Rook")
    assert 'name="dots.Brawl" value="0"' in sheet
    assert 'value="tire iron"' in sheet


def test_a_plan_says_what_it_cannot_take_from_somebody_whom_it_carries_over(planner):
    refusal = planner.post("sheets", 422, character="Rook", dots={"Brawl": "1"})
    assert "nothing can be taken away" in refusal["error"]


def test_a_mistake_leaves_a_plan_as_it_was(table, planner):
    before = table.storyteller.panel("plan", plan=planner.plan)
    for line in (
        "character Ghost: mortal, Strenght 3",
        "character Ghost: mortal, carries shotgnu",
        HUNTERS,
        "turn\nRook dodges",
    ):
        planner.enter(line, 422)
    assert table.storyteller.panel("plan", plan=planner.plan) == before


@pytest.mark.slow
def test_a_forecast_includes_whoever_has_just_arrived(table):
    table.storyteller.enter("turn\ncharacter Latecomer: mortal, side hunters")
    assert "Latecomer" in read(table.storyteller, "forecast").partition("</form>")[2]


@pytest.mark.slow
@pytest.mark.parametrize("scope", ["fight", "night", "chronicle"])
def test_a_recap_is_the_players_from_any_seat(table, scope):
    pages = [
        x.http.get(f"{x.path}/recap", params={"of": scope}).raise_for_status().text
        for x in (table.storyteller, table.sam)
    ]
    assert pages[0] == pages[1]
    assert ("Marlowe" in pages[0], "pressed the alarm" in pages[0]) == (True, False)
    assert "pressed the alarm" not in read(table.storyteller, "share", of=scope)


@pytest.mark.slow
def test_a_player_may_read_a_fight_that_they_missed(nights):  # noqa: F811
    newcomer = Sitter(nights.storyteller.post("/api/seats", player="Kit")["link"], "docks")
    with newcomer.http:
        assert "Guard" in read(newcomer, "recap")
        newcomer.enter("Rook dodges", 403)


@pytest.mark.slow
def test_a_true_receipt_is_never_called_rewritten(nights):  # noqa: F811
    receipt = nights.storyteller.http.get("/api/fights/docks").json()["receipt"]
    for pasted in (receipt, f"Receipt: {receipt}", f" `{receipt}`."):
        assert "That receipt matches" in read(nights.sam, "receipt", word=pasted)
    mistyped = receipt[:-1] + ("0" if receipt[-1] != "0" else "1")
    assert "copied whole" in read(nights.sam, "receipt", word=mistyped)


@pytest.mark.slow
def test_a_what_if_takes_house_rules_and_a_setting(table):
    asked = {"rules": "own", "house": "a-hit-always-wounds", "setting": "soak.against_blow=true"}
    found = read(table.sam, "what-if", **asked).partition("</form>")[2]
    assert ("a-hit-always-wounds" in found, "As played" in found) == (True, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "said"), [('extends = "revised"', "Under ours"), ("extends = ", "ours.toml")]
)
def test_a_what_if_takes_the_tables_own_file_and_an_error_keeps_the_form(table, text, said):
    path = f"{table.storyteller.path}/readings/what-if?rules=file&file=ours.toml"
    while "label" in (answer := table.storyteller.post(path, text=text)):
        time.sleep(0.2)
    form, _, found = answer["html"].partition("</form>")
    assert ("How would it have gone?" in form, said in found) == (True, True)


def test_a_ruling_asks_for_the_real_dice_that_it_needs(nights):  # noqa: F811
    storyteller, route = nights.storyteller, "/api/fights/docks/settlements"
    storyteller.enter("Rook punches Rat; hit: 2 3 4\nend")
    ruling = {"roll": "1.guard.1.soak", "ruling": "dice", "dice": "7 8 8", "reason": "Misread"}
    refusal = storyteller.post(route, 422, **ruling)
    assert "--" not in refusal["error"]
    wanted = refusal["wanted"][0]
    storyteller.post(route, **ruling, rolls={wanted["id"]: "2 3 4 5"})
    assert storyteller.report()["rolls"][0]["dice"] == [2, 3, 4, 5]


@pytest.mark.slow
def test_a_shared_chronicle_leaves_out_a_fight_that_had_no_players(table):
    aside = "fight Aside\ncharacter Spy: mortal\nturn\nSpy takes 1 lethal\nend"
    table.storyteller.post("/api/fights/aside/lines", line=aside)
    assert "Spy" not in read(table.storyteller, "share", of="chronicle")


@pytest.mark.slow
@pytest.mark.searches
def test_wrestling_can_be_ruled_out_for_everybody(planner):
    assert "clinches" not in read(planner, "forecast", armed="on")


def test_a_gun_that_came_from_the_last_fight_can_be_fired(table, planner):
    planner.post("fights")
    table.storyteller.path = "/api/fights/next-week"
    read_as = table.storyteller.enter("turn\nVesna shoots Hunter 1", read_back=True)["read"]
    assert read_as == ["Vesna shoots Hunter 1 with heavy pistol"]


def test_a_plan_keeps_a_new_title(table, planner):
    planner.post("titles", title="A quiet night")
    assert "A quiet night" in table.storyteller.panel("plan", plan=planner.plan)


def test_script_can_be_pasted_into_a_plan(table, planner):
    planner.post("characters", text="character Hound x2: ghoul, side gang")
    assert "Hound × 2" in table.storyteller.panel("plan", plan=planner.plan)


def test_a_plan_begins_from_the_last_fight_that_was_played(table, planner):
    table.storyteller.post("/api/table", title="Not begun")
    assert 'value="warehouse" selected' in table.storyteller.panel("plans")
