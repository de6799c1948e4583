"""In invented turns there is no Storyteller to call for Courage."""

import pytest

from tests.support import fight, rolls

STOUT = "vampire, Courage 30, Willpower 1, Stamina 30, Wits 1, tactics never wrestles"
TWO_SUCCESSES = """set rule.steady.effects ["user gets at most 2 successes on rotschreck"]"""


def courage(level, bo=STOUT, more="", house="", rules="second"):
    """Who rolled it, in which turn and at what difficulty."""
    power = f"Lure of Flames {level}"
    played = fight(f"""
        rules {rules}
        {house}
        character Ana: vampire, side a, Wits 30, Stamina 30, Willpower 30, Thaumaturgy 5
          {power}, tactics favours {power}, tactics targets Bo
        character Bo: {bo}, side b
        character Cy: {STOUT}, side b
        {more}
    """)
    told = played.replay(finish=True).report()
    return [(x["actor"], x["turn"], x["difficulty"]) for x in rolls(told, purpose="courage")]


def test_a_small_flame_frightens_only_its_victim():
    assert [x for x in courage(1) if x[1] == 1] == [("Bo", 1, 7)]
    assert courage(1, f"{STOUT}, Fortitude 30")[0] == ("Bo", 1, 5)


def test_a_large_one_frightens_every_vampire_but_its_maker():
    assert courage(3)[:2] == [("Bo", 1, 7), ("Cy", 1, 6)]


def test_a_mortal_makes_no_roll():
    assert "Bo" not in {who for who, _, _ in courage(3, "mortal")}


def test_each_success_buys_a_turn():
    made = courage(1, f"{STOUT}, Fortitude 30", house=TWO_SUCCESSES, rules="v20")
    assert [turn for _, turn, _ in made] == [1, 3, 5]


@pytest.mark.parametrize(
    ("ruling", "turns"), [("", [2]), ("Bo resists rotschreck; roll 4s", [])], ids=["none", "made"]
)
def test_on_record_it_is_still_the_storytellers_to_call_for(ruling, turns):
    lit = f"turn\n        Ana uses Lure of Flames 1 on Bo; roll 1s\n        {ruling}"
    made = courage(1, more=lit, rules="v20")
    assert [turn for _, turn, _ in made if turn < 4] == turns


def test_a_coward_flees():
    played = fight("""
        character Ana: vampire, side a, Willpower 9, Wits 30
          Lure of Flames 1, favours Lure of Flames 1
        character Bo: vampire, side b, Courage 1, Fortitude 3, tactics never wrestles
    """)
    assert played.forecast(runs=40)["odds"]["characters"]["Bo"]["status"]["fled"] > 0.5
