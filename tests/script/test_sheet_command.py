import pytest

SCRIPT = """
    character Rook: Brujah, 9th gen, player Sam, Str 4, Melee 3 (swords), Cel 2, WP 4/6
      carries katana, wears kevlar, Haggling 2
    character Ruiz: Lasombra, Instinct 5, Obtenebration 3
    turn
    Rook spends 1 blood on Strength
"""


@pytest.fixture
def night(combatlog):
    return combatlog.write("night.fight", SCRIPT)


def test_json_has_each_rating_as_it_is_on_the_sheet(combatlog, night):
    combatlog("record", night)
    rook, ruiz = combatlog.json("sheet", "night")["characters"].values()
    assert (rook["kind"], rook["clan"], rook["carries"]) == ("vampire", "Brujah", ["sword"])
    assert {"Strength": 4, "Celerity": 2, "Willpower": 6}.items() <= rook["traits"].items()
    assert ruiz["traits"]["Obtenebration"] == 3


def test_one_sheet_with_dots_gear_and_warnings(combatlog, night):
    shown = " ".join(combatlog("sheet", night, "rook").stdout.split())
    for words in ("Strength ●●●●○", "Melee (swords)", "Wears Kevlar vest", "6, 4 left", "Warning"):
        assert words in shown
    assert "Ruiz" not in shown


def test_players_see_only_their_own_sheets(combatlog, night):
    assert list(combatlog.json("sheet", night, "--players")["characters"]) == ["Rook"]
    assert "Obtenebration" not in combatlog("sheet", night, "--players").stdout
    assert "no sheet for 'Ruiz'" in combatlog.error("sheet", night, "Ruiz", "--players")


def test_a_misspelt_name_gets_a_hint(combatlog, night):
    assert "did you mean Rook?" in combatlog.error("sheet", night, "Rok")


def test_a_name_is_found_by_any_part_and_virtues_are_shown_as_rated(combatlog):
    night = combatlog.write(
        "n.fight", "character Bishop Corvin: Lasombra, Conviction 3, Instinct 3"
    )
    shown = combatlog("sheet", night, "corvin").stdout
    virtues = ("Conscience", "Conviction", "Self-Control", "Instinct")
    assert [virtue for virtue in virtues if virtue in shown] == ["Conviction", "Instinct"]


def test_a_players_view_says_when_it_hides_no_sheet(combatlog, night):
    unplayed = combatlog.write("n.fight", "character Ana: mortal")
    assert combatlog("show", unplayed, "--players").stderr.count("`player NAME`") == 1
    assert not combatlog("show", unplayed).stderr
    assert not combatlog("show", night, "--players").stderr
