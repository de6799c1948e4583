"""What a clinch and a hold leave each side free to do, and when a vampire may bite."""

import pytest

from tests.engine.ring import play

CLINCH = "Ana attacks Bo with clinch; hit 1s; damage fail", "turn"
HOLD = "Ana attacks Bo with hold; hit 1s", "turn"
BITE = "Ana attacks Bo with bite"
VAMPIRES = {"ana": "vampire, Celerity 1", "bo": "vampire"}

the_later_editions = pytest.mark.parametrize("rules", ["revised", "v20", "enhanced"])


@pytest.mark.slow
@the_later_editions
@pytest.mark.parametrize(("who", "other"), [("Ana", "Bo"), ("Bo", "Ana")])
@pytest.mark.parametrize(
    ("action", "allowed"),
    [
        *((x, True) for x in ("squeezes {}", "bites {}", "clinches {}", "escapes the hold")),
        *((x, False) for x in ("punches {}", "holds {}", "clinches Cy", "shoots {} with carbine")),
        *((x, False) for x in ("moves 1", "aims", "rolls Wits + Alertness")),
        ("rolls Courage", True),
    ],
)
def test_a_clinch_binds_both(rules, who, other, action, allowed):
    bout = play(rules, *CLINCH, f"{who} {action.format(other)}", **VAMPIRES)
    assert bout.skipped == ([] if allowed else [who])


@pytest.mark.parametrize("who", ["Ana", "Bo"])
def test_neither_can_defend(who):
    assert play("v20", *CLINCH, f"{who} dodges", f"Cy punches {who}; hit 1s").skipped == [who]


@pytest.mark.parametrize(
    "ending",
    [
        "Ana releases Bo",
        "Bo escapes; roll 2s; resist 1s",
        "Ana escapes; roll 2s; resist 1s",
        "Bo is not held",
        "Ana is not clinching",
    ],
)
def test_it_ends_for_both_at_once(ending):
    bout = play(
        "v20", *CLINCH, ending.replace("resist", f"resist {'Ana' if 'Bo e' in ending else 'Bo'}")
    )
    assert (bout.ana.conditions, bout.bo.conditions) == ([], [])


def test_a_third_who_takes_hold_does_not_free_the_first():
    bout = play("v20", *CLINCH, "Cy attacks Bo with hold; hit 1s", "turn", "Ana squeezes Bo")
    assert (bout.ana.conditions, bout.cy.conditions) == (["clinching"], ["holding"])
    assert bout.skipped == []


@pytest.mark.parametrize(
    ("lines", "is_held"),
    [
        (["Ana releases Bo"], True),
        (["Cy is dead"], True),
        (["Bo escapes; roll 2s; resist Ana: 1s"], True),
        (["Ana is paralysed", "Cy releases Bo"], False),
        (["Bo is not held"], False),
    ],
)
def test_somebody_held_by_two_is_free_only_of_both(lines, is_held):
    bout = play("v20", HOLD[0], "Cy attacks Bo with hold; hit 1s", "turn", *lines)
    assert ("held" in bout.bo.conditions) == is_held


def test_they_break_free_of_whoever_is_named():
    escape = "Bo breaks free from Cy; roll 2s; resist Cy: 1s"
    bout = play("v20", HOLD[0], "Cy attacks Bo with hold; hit 1s", "turn", escape)
    assert (bout.results("Cy resist"), bout.cy.conditions, bout.bo.conditions) == (
        [1],
        [],
        ["held"],
    )
    assert play("v20", *HOLD, "Bo breaks free from Cy").skipped == ["Bo"]


def test_somebody_clinched_by_two_can_bite_either():
    second = CLINCH[0].replace("Ana", "Cy")
    assert play("v20", second, *CLINCH, "Bo bites Ana", **VAMPIRES).skipped == []


def test_a_squeeze_cannot_be_split_in_two():
    assert play("v20", *CLINCH, "Ana squeezes Bo", "Ana squeezes Bo").skipped == ["Ana"]


def test_a_held_vampire_flees_the_fire_only_once_free():
    scared = *HOLD, "Cy attacks Bo with torch; hit fail; courage fail"
    assert set(play("v20", *scared, **VAMPIRES).bo.conditions) == {"held", "terrified"}
    assert play("v20", *scared, "Ana releases Bo", **VAMPIRES).bo.status == "fled"


@the_later_editions
@pytest.mark.parametrize("action", ["bites Ana", "clinches Ana", "squeezes Ana"])
def test_one_who_is_in_a_hold_can_only_resist(rules, action):
    assert play(rules, *HOLD, f"Bo {action}", "Ana punches Cy", **VAMPIRES).skipped == ["Bo"]


def test_in_second_edition_the_clincher_is_free():
    assert play("second", *CLINCH, "Ana punches Cy").skipped == []


@the_later_editions
@pytest.mark.parametrize(
    ("before", "allowed"),
    [
        ((), False),
        ((CLINCH[0],), False),
        (("Bo is dazed",), False),
        (CLINCH, True),
        (HOLD, True),
        (("Cy attacks Bo with hold; hit 1s", "turn"), True),
        (("Ana tackles Bo; hit 1s; damage fail; resist Ana 1s; resist Bo 1s", "turn"), True),
        (("Bo is staked",), True),
    ],
)
def test_a_vampire_bites_on_the_turn_after_a_hold(rules, before, allowed):
    bout = play(rules, *before, f"{BITE}, celerity", **VAMPIRES)
    assert bout.skipped == ([] if allowed else ["Ana"])


@pytest.mark.parametrize(
    ("rules", "asked"), [("second", (7, 5)), ("v20", (7, 5)), ("basic", (8, 6))]
)
def test_a_werewolf_bites_with_no_hold(rules, asked):
    bout = play(rules, "Ana shifts to crinos", f"{BITE}; hit fail", ana="werewolf")
    assert bout.asked("Ana hit") == [asked]


@pytest.mark.parametrize("rules", ["second", "v20"])
@pytest.mark.parametrize("who", ["Ana", "Bo"])
def test_the_fallen_neither_hold_nor_are_held(rules, who):
    bout = play(rules, *CLINCH, f"{who} takes 7 lethal", "turn", f"Cy attacks {who} with hold")
    assert (bout.ana.conditions, bout.bo.conditions) == ([], [])


@pytest.mark.parametrize(
    ("rules", "asked"), [("v20", (8, 6)), ("second", (6, 4)), ("basic", (6, 6))]
)
def test_the_held_are_easier_to_hit(rules, asked):
    assert play(rules, *HOLD, "Cy punches Bo; hit fail").asked("Cy hit") == [asked]


@the_later_editions
@pytest.mark.parametrize("state", ["is staked", "is torpor", "is paralysed", "takes 7 lethal"])
def test_the_helpless_are_hit_with_no_roll(rules, state):
    bout = play(rules, f"Bo {state}", "Ana attacks Bo with sword; damage 1s; soak fail", **VAMPIRES)
    assert (bout.rolls("Ana hit"), bout.pools("Ana damage")) == ([], [5])


def test_but_dice_that_were_rolled_stand_and_a_miss_is_a_finding():
    hit = play("v20", "Bo is unconscious", "Ana punches Bo; hit 3s; damage fail")
    assert hit.pools("Ana damage") == [5]
    play("v20", "Bo is unconscious", "Ana punches Bo; hit fail", findings=["forbidden"])
