import pytest

from tests.engine.power.coven import GIFTS, PUNCH, ends, howl, strike
from tests.engine.ring import marks

# Used on Bo: its roll, and its cost in Rage, Gnosis and Willpower.
ROWS = {
    "Razor Claws": (None, 1, 0, 0),
    "Falling Touch": ((5, 8), 0, 0, 0),
    "Resist Pain": (None, 0, 0, 1),
    "Inspiration": (None, 0, 1, 0),
    "Lightning Reflexes": (None, 0, 0, 1),
    "Mother's Touch": ((3, 5), 0, 1, 0),
    "Spirit of the Fray": (None, 0, 1, 0),
    "True Fear": ((4, 5), 0, 0, 0),
    "Luna's Armor": ((5, 6), 0, 1, 0),
    "Snarl of the Predator": ((4, 6), 0, 0, 0),
    "Clap of Thunder": (None, 0, 1, 0),
    "Wind Claws": (None, 1, 0, 0),
    "Silver Claws": ((4, 7), 0, 0, 0),
    "Might of Thor": ((7, 8), 1, 1, 0),
}
CLAW = strike(how="with claws")


@pytest.mark.parametrize("name", GIFTS)
def test_a_gift_has_its_roll_and_its_cost(name):
    asked, *cost = ROWS[name]
    bout = howl(f'Ana uses "{name}" on Bo')
    assert bout.asked("Ana roll") == ([asked] if asked else [])
    assert [6 - bout.ana.rage, 4 - bout.ana.gnosis, 7 - bout.ana.willpower] == cost


def test_razor_claws_add_to_a_crinos_claws():
    bout = howl("Ana shifts to crinos", "Ana uses Razor Claws", "turn", CLAW, "turn", strike())
    assert (bout.difficulties("Ana hit"), bout.pools("Ana damage")) == ([5, 6], [11, 7])


def test_a_touch_fells():
    assert howl("Ana uses Falling Touch on Bo; roll 1s").bo.conditions == ["prone"]


def test_a_reflexive_gift_holds_for_the_whole_of_its_turn():
    assert howl("Ana attacks Bo", "Ana uses Resist Pain", ana="wounds 4 lethal").pools(
        "Ana hit"
    ) == [6]


def test_inspiration_adds_a_success_to_willpower():
    bout = howl("Ana uses Inspiration on Bo", "turn", "Bo rolls Willpower; roll 2 2 2 2 7")
    assert bout.results("Bo roll") == [2]


def test_lightning_reflexes_make_aborting_free():
    aborts = ("turn", "Bo attacks Ana; hit 1s", "Ana aborts to dodge; dodge 2s")
    assert howl("Ana uses Lightning Reflexes", *aborts * 2).ana.willpower == 6


def test_mothers_touch_heals_any_harm_but_only_anothers():
    bout = howl(
        "Ana uses Mother's Touch on Bo; roll 2s", bo="werewolf, Rage 7, wounds 3 aggravated"
    )
    assert (bout.difficulties("Ana roll"), bout.bo.damage) == ([7], 1)
    assert howl("Ana uses Mothers Touch on Ana; roll 2s", ana="wounds 3 lethal").ana.damage == 3


def test_the_spirit_of_the_fray_is_ten_and_ten_more_for_gnosis():
    rolled = "initiative Ana: [1]"
    bout = howl(rolled, "turn", rolled, "Ana uses Spirit of the Fray", "turn", rolled)
    assert bout.results("Ana initiative") == [18, 28, 18]


def test_true_fear_stops_attacks_for_a_turn_a_success_but_not_defences():
    later = ("turn", "Bo attacks Cy", "Cy attacks Bo; hit 1s; dodge 2s")
    bout = howl("Ana uses True Fear on Bo; roll 2s", *later * 3)
    assert [each["turn"] for each in bout.report["skipped"]] == [2, 3]
    assert "True Fear" in bout.report["skipped"][0]["reason"]


def test_lunas_armor_is_all_that_soaks_silver():
    blows = (strike("Bo", "Ana", damage="1s"), strike("Cy", "Ana", "with pin", "3s", "1s"))
    bout = howl("weapon pin: melee, silver", "Ana uses Luna's Armour; roll 2s", "turn", *blows)
    assert (bout.pools("Ana soak"), bout.ana.aggravated) == ([5, 2], 2)
    assert howl("Ana uses Luna's Armor", rules="revised").difficulties("Ana roll") == [7]


def test_a_snarl_costs_dice_in_the_next_turn_alone():
    bout = howl(
        "Ana uses Snarl of the Predator on Bo; roll 2s", PUNCH, "turn", PUNCH, "turn", PUNCH
    )
    assert bout.pools("Bo hit") == [6, 4, 6]


def test_thunder_stuns_those_who_fail():
    clap = "Ana uses Clap of Thunder on Bo and Cy; willpower Bo: fail; resist Cy: 1s"
    bout = howl(clap, "Bo attacks Ana", "Cy attacks Ana")
    assert (bout.asked("Bo willpower"), bout.skipped, bout.order) == ([(5, 8)], ["Bo"], ["Cy"])


def test_wind_claws_pass_armour_for_a_turn():
    blow = strike(damage="1s")
    assert howl("Ana uses Wind Claws", blow, "turn", blow, bo="wears flak jacket").pools(
        "Bo soak"
    ) == [3, 7]


def test_silver_claws_burn_a_werewolf_and_feed_rage():
    lines = ("Ana uses Silver Claws; roll 1s", "turn", strike(how="with claws", damage="2s"))
    bout = howl(*lines, "turn", "Ana endures; resist 4s", bo="werewolf")
    assert (marks(bout.bo), bout.rolls("Bo soak"), bout.ana.rage) == ((0, 0, 2), [], 8)
    assert ([roll["turn"] for roll in bout.rolls("Ana resist")], bout.ana.conditions) == (
        [3],
        ["frenzied"],
    )


def test_the_might_of_thor_doubles_strength_and_then_drains_it():
    bout = howl(
        "Ana uses Might of Thor; roll 2s", *("turn", strike()) * 3, "Ana rolls Willpower, free"
    )
    assert (bout.pools("Ana damage"), bout.pools("Ana roll")[-1]) == ([6, 6, 1], 3)
    assert ends(bout.ana)["Might of Thor"] == "for the scene"


@pytest.mark.parametrize(
    ("willpower", "status", "conditions"),
    [
        (1, "unconscious", []),
        (2, "fled", []),
        (3, "standing", ["in denial"]),
        (4, "standing", ["lashing out"]),
        (5, "fled", []),
        (6, "standing", ["pleading"]),
        (7, "standing", ["afraid but in control"]),
        (8, "standing", ["curious"]),
        (9, "standing", ["vengeful"]),
        (10, "standing", []),
    ],
)
def test_delirium_goes_by_willpower(willpower, status, conditions):
    lines = ("Ana shifts to crinos", "Ana uses Delirium on Bo and Cy")
    bout = howl(*lines, bo=f"Willpower {willpower}", cy="ghoul, Willpower 1")
    assert (bout.bo.status, bout.bo.conditions, bout.cy.status) == (status, conditions, "standing")
