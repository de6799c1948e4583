"""Reading a roll."""

import pytest

from tests.engine.ring import play


def read(rules, faces, options=""):
    roll = f"Ana rolls {len(faces.split())} dice {options}; roll [{faces}]"
    return play(rules, roll).results("Ana roll")[0]


@pytest.mark.parametrize("rules", ["second", "revised"])
@pytest.mark.parametrize(
    ("faces", "options", "successes"),
    [("6 5 9", "", 2), ("6 7 8", ", difficulty 8", 1), ("6 7 1", "", 1), ("10 2", "", 1)],
)
def test_faces_at_the_difficulty_succeed_and_ones_cancel(rules, faces, options, successes):
    assert read(rules, faces, options) == successes


@pytest.mark.parametrize(("change", "held"), [("+7", 10), ("-7", 2)])
def test_difficulty_is_held_between_two_and_ten(change, held):
    assert play("v20", f"Ana rolls 3 dice, difficulty {change}").asked("Ana roll") == [(3, held)]


@pytest.mark.parametrize(
    ("faces", "second", "revised"),
    [("7 1 1", "botch", 0), ("1 3 4", "botch", "botch"), ("7 1 3", 0, 0), ("2 3 4", 0, 0)],
)
def test_what_a_botch_is(faces, second, revised):
    assert (read("second", faces), read("revised", faces)) == (second, revised)


@pytest.mark.parametrize("rules", ["second", "revised"])
@pytest.mark.parametrize(("faces", "successes"), [("10+7 2", 2), ("10+1 6", 2), ("10+10+6 2", 3)])
def test_a_specialty_rerolls_tens_and_a_rerolled_one_cancels_nothing(rules, faces, successes):
    assert read(rules, faces, ", specialty") == successes


def test_a_specialty_doubles_tens_in_v20():
    assert read("v20", "10 10 6", ", specialty") == 5
    assert read("v20", "10 10 6") == 3


@pytest.mark.parametrize(("faces", "successes"), [("1 1 2", 1), ("7 1 1", 1), ("7 8 2", 3)])
def test_willpower_buys_a_success_that_ones_cannot_cancel(faces, successes):
    bout = play("second", f"Ana rolls 3 dice, willpower; roll {faces}")
    assert (bout.results("Ana roll"), bout.ana.willpower) == ([successes], 4)


def test_willpower_buys_only_one_success_a_turn():
    roll = "Ana rolls 2 dice, willpower; roll 2 2"
    play("v20", roll, roll, findings=["forbidden"])
    assert play("v20", roll, "turn", roll).ana.willpower == 3


def test_a_willpower_roll_uses_the_permanent_rating():
    assert play("v20", "Ana rolls Willpower", ana="Willpower 2/7").pools("Ana roll") == [7]


def test_ones_cancel_on_damage_and_soak_but_never_botch():
    bout = play("second", "Ana attacks Bo; hit 1s; damage 7 7 1; soak 1 1 2")
    assert (bout.results("Ana damage"), bout.results("Bo soak"), bout.bo.damage) == ([1], [0], 1)
    assert bout.asked("Ana damage") == bout.asked("Bo soak") == [(3, 6)]
    assert play("second", "Ana attacks Bo; hit 1s; damage 1 1 2").results("Ana damage") == [0]


@pytest.mark.parametrize(
    ("ability", "revised"),
    [("Melee", 7), ("Firearms", 7), ("Drive", 7), ("Brawl", 6), ("Dodge", 6), ("Athletics", 6)],
)
def test_only_an_untrained_skill_is_harder_and_not_in_second(ability, revised):
    roll, ana = f"Ana rolls Dexterity + {ability}", f"{ability} 0"
    assert play("revised", roll, ana=ana).asked("Ana roll") == [(4, revised)]
    assert play("second", roll, ana=ana).asked("Ana roll") == [(4, 6)]


@pytest.mark.parametrize(("faces", "successes"), [("10+2 9", 1), ("10+1 9", 0), ("10+5 1", 0)])
def test_over_ten_a_ten_is_rerolled_and_added_in_gatherings(faces, successes):
    assert read("gatherings", faces, ", difficulty 12") == successes
