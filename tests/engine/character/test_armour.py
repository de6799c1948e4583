"""Wearing armour, and designing it."""

from itertools import permutations

import pytest

from combatlog.errors import CombatlogError
from tests.engine.ring import play

# Every array that the enhanced rules list. They list 3,1,0 twice: the lighter penalty is taken.
DESIGNS = {
    0: ["200", "110", "100"],
    1: ["300", "310", "220", "211", "210"],
    2: ["420", "410", "400", "330", "321", "320", "222", "221"],
    3: ["332", "500", "521"],
    4: ["433", "600", "622"],
}


def penalty(rules, *armour, wears="mail"):
    return (
        9
        - play(rules, *armour, "Bo rolls Dexterity + Athletics", bo=f"wears {wears}").pools(
            "Bo roll"
        )[0]
    )


def soak(rules, how, *armour, bo):
    return play(rules, *armour, f"Ana attacks Bo {how}; hit 1s; damage 1s", bo=bo).pools("Bo soak")


@pytest.mark.parametrize(("cost", "design"), [(n, x) for n, row in DESIGNS.items() for x in row])
def test_the_design_table_in_every_order(combatlog, cost, design):
    for ratings in set(permutations(design)):
        assert combatlog.json("armour", *ratings)["penalty"] == cost
    assert penalty("enhanced", f"armour mail: {' '.join(design)}, light") == cost


@pytest.mark.parametrize("design", ["4 4 3", "7 0 0"])
def test_heavier_armour_is_refused_unless_its_penalty_is_given(combatlog, design):
    assert "penalty N" in combatlog.error("armour", *design.split())
    with pytest.raises(CombatlogError, match="penalty N"):
        penalty("enhanced", f"armour mail: {design}")
    assert penalty("enhanced", f"armour mail: {design}, penalty 5, mass-produced") == 5


@pytest.mark.parametrize(("rating", "cost"), [(1, 0), (2, 1), (3, 1), (4, 2), (5, 3)])
def test_the_five_classes(rating, cost):
    assert penalty("v20", wears=f"class {rating}") == cost
    assert soak("v20", "", bo=f"wears class {rating}") == [3 + rating]


def test_the_penalty_is_only_on_dexterity_pools():
    assert play("v20", "Bo rolls Strength + Brawl", bo="wears class 5").pools("Bo roll") == [5]


@pytest.mark.parametrize("rules", ["revised", "enhanced"])
@pytest.mark.parametrize(
    ("weapon", "dice"),
    [("punch", 3 + 1), ("sword", 2), ("claws", 2), ("carbine", 4), ("bolter", 4)],
)
def test_each_blow_meets_its_own_rating(rules, weapon, dice):
    gear = "armour mail: 1 2 4", "weapon bolter: bow, damage 3, rate 1"
    assert soak(rules, f"with {weapon}", *gear, bo="wears mail") == [dice]


@pytest.mark.parametrize(
    ("make", "cost"),
    [
        ("", 3),
        ("fitted for Bo", 2),
        ("fitted for Ana", 3),
        ("light", 2),
        ("mass-produced", 2),
        ("light, fitted for Bo", 1),
        ("mass-produced, fitted for Bo", 1),
        ("light, fitted for Ana", 3),
    ],
)
def test_fit_matters_in_enhanced_alone(make, cost):
    mail = f"armour mail: 2 2 2, {make}"
    assert (penalty("enhanced", mail), penalty("revised", mail)) == (cost, 2)


def test_a_good_fit_gives_no_extra_dice():
    assert penalty("enhanced", "armour mail: 1 0 0, light, fitted for Bo") == 0


def test_layers_add_up_and_each_after_the_first_costs_one_more():
    layers = "class 1 and class 2 and class 3"
    assert penalty("enhanced", wears=layers) == 0 + 1 + 1 + 2
    assert soak("enhanced", "with sword", bo=f"wears {layers}") == [6]


@pytest.mark.parametrize(
    ("name", "pools"),
    [("compression armour", [[4], [1], []]), ("pourpoise chest guard", [[3], [], [2]])],
)
def test_the_two_armours_of_note(name, pools):
    assert penalty("enhanced", wears=name) == 1
    weapons = ("punch", "sword", "carbine")
    assert [soak("enhanced", f"with {each}", bo=f"wears {name}") for each in weapons] == pools


@pytest.mark.parametrize(
    ("roll", "difficulty"), [("Medicine on Bo", 4), ("Medicine on Cy", 6), ("Alertness on Bo", 6)]
)
def test_compression_armour_eases_first_aid(roll, difficulty):
    bout = play(
        "enhanced", f"Ana rolls Wits + {roll}", ana="Medicine 2", bo="wears compression armour"
    )
    assert bout.difficulties("Ana roll") == [difficulty]
