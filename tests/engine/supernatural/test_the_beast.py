import pytest

from combatlog.chronicle.store.script_export import as_script
from tests.engine.power.coven import ends, strike, warnings
from tests.engine.ring import marks, play
from tests.support import fight

WOLF = "werewolf, Rage 6, Gnosis 4, Primal-Urge 2"


@pytest.mark.parametrize(
    ("words", "difficulty"),
    [
        ("frenzy, smell of blood", 3),
        ("frenzy at the sight of blood", 4),
        ("frenzy from taunts and public humiliation", 8),
        ("frenzy: loved one endangered, difficulty +1", 8),
        ('frenzy, "public humiliation"', 8),
        ('frenzy, "at her sire"', 6),
        ('frenzy, labeled "taunts"', 6),
        ("rotschreck at a torch", 5),
        ("rotschreck, burning building", 9),
    ],
)
def test_a_provocation_sets_the_difficulty(words, difficulty):
    assert play("v20", f"Ana resists {words}; roll 2s", ana="vampire").difficulties("Ana roll") == [
        difficulty
    ]


def test_a_brujah_finds_it_harder_and_the_hungry_have_fewer_dice():
    bout = play("v20", "Ana resists frenzy; roll 2s", ana="vampire, Brujah, blood 2")
    assert bout.asked("Ana roll") == [(2, 8)]


def test_successes_add_up_to_five_over_turns():
    first = ("Ana resists frenzy, taunts; roll 2s", "turn")
    assert ends(play("v20", *first, ana="vampire").ana) == {"fighting frenzy": "through turn 3"}
    won = play("v20", *first, "Ana resists frenzy; roll 3s", ana="vampire").ana
    assert (won.effects, won.conditions) == ([], [])
    assert play("v20", *first, "Ana resists frenzy; roll fail", ana="vampire").ana.conditions == [
        "frenzied"
    ]


def test_the_roll_comes_again_when_the_turns_bought_run_out():
    bout = play(
        "v20",
        "Ana resists rotschreck, torch; roll 1s",
        "turn",
        "Ana endures; resist fail",
        ana="vampire",
    )
    assert (bout.asked("Ana resist"), bout.ana.status) == ([(3, 5)], "fled")


def test_in_second_edition_one_success_is_enough():
    assert play("second", "Ana resists frenzy; roll 1s", ana="vampire").ana.effects == []


def test_thin_blood_pays_double_and_keeps_its_dregs():
    heals = ("Ana heals 1", "turn")
    assert play("v20", *heals * 3, ana="vampire, generation 15, wounds 4 lethal").ana.blood == 4
    play("v20", *heals * 4, ana="vampire, generation 15, wounds 4 lethal", findings=["forbidden"])


def test_forced_dots_last_while_more_are_bought():
    boost, wait = ("Ana spends 1 blood on Strength", "turn"), ("turn",) * 2
    bout = play("v20", *boost * 3, *wait, strike(), "turn", strike(), ana="vampire, Strength 5")
    assert bout.pools("Ana damage") == [8, 6]


@pytest.mark.parametrize(
    ("wounds", "blood", "said"), [("1 lethal", 14, "only 1 level"), ("2 aggravated", 15, "nothing")]
)
def test_blood_is_not_spent_on_wounds_that_it_cannot_heal(wounds, blood, said):
    bout = play("v20", "Ana heals 3", ana=f"vampire, generation 8, wounds {wounds}")
    assert bout.ana.blood == blood
    assert said in warnings(bout)[0]


def test_the_last_point_can_heal_before_torpor_comes_but_not_be_drunk():
    fallen = "vampire, blood 1, wounds 7 lethal"
    assert play("v20", "Ana heals 1", ana=fallen).ana.status == "standing"
    assert play("v20", "Ana loses 1 blood", ana=fallen).ana.status == "torpor"


@pytest.mark.parametrize(
    ("breed", "form", "weak"),
    [
        ("homid", "homid", True),
        ("lupus", "lupus", True),
        ("homid", "crinos", False),
        ("metis", "crinos", False),
    ],
)
def test_in_breed_form_a_werewolf_neither_soaks_aggravated_nor_regenerates(breed, form, weak):
    lines = (f"Ana shifts to {form}", "Ana takes 1 aggravated, soakable", "Ana regenerates")
    bout = play("v20", *lines, ana=f"{WOLF}, breed {breed}")
    assert (not bout.rolls("Ana soak"), bout.skipped == ["Ana"]) == (weak, weak)


def test_any_hit_with_silver_does_a_level_and_carrying_it_saps_gnosis():
    lines = ("weapon pin: melee, silver", strike("Bo", "Ana", "with pin"), "Ana rolls Gnosis, free")
    bout = play("v20", *lines, ana=f"{WOLF}, carries pin")
    assert (marks(bout.ana), bout.pools("Ana roll")) == ((0, 0, 1), [3])


def test_a_botch_stops_regeneration():
    assert play(
        "v20", "Ana regenerates; heal botch", "turn", "Ana regenerates", ana=WOLF
    ).skipped == ["Ana"]


@pytest.mark.parametrize(
    ("form", "claws", "bite", "perception", "manipulation"),
    [
        ("glabro", (6, "lethal"), (6, "lethal"), 6, 2),
        ("crinos", (9, "aggravated"), (8, "aggravated"), 6, 1),
        ("hispo", (7, "aggravated"), (8, "aggravated"), 5, 1),
        ("lupus", (5, "lethal"), (5, "aggravated"), 4, 1),
    ],
)
def test_what_else_a_form_does(form, claws, bite, perception, manipulation):
    for weapon, (dice, harm) in (("claws", claws), ("bite", bite)):
        rolled = ("Ana rolls Perception, free", "Ana rolls Manipulation, free")
        blow = strike(how=f"with {weapon}", damage="1s")
        bout = play("v20", f"Ana shifts to {form}", blow, *rolled, ana=f"{WOLF}, Manipulation 4")
        assert (bout.pools("Ana damage"), getattr(bout.bo, harm)) == ([dice], 1)
        assert bout.asked("Ana roll") == [(2, perception), (manipulation, 6)]


def test_shifting_by_roll_goes_a_form_a_success_after_the_first():
    bout = play(
        "v20", "Ana shifts to crinos", "roll 2s", "turn", "Ana shifts to crinos; roll 1s", ana=WOLF
    )
    assert (bout.asked("Ana roll"), list(ends(bout.ana))) == ([(5, 6), (7, 7)], ["crinos"])
    assert list(ends(play("v20", "Ana shifts to crinos; roll 2s", ana=WOLF).ana)) == ["glabro"]


def test_rage_or_breed_makes_a_shift_instant():
    bout = play("v20", "initiative", "Ana shifts to crinos, rage", strike(), ana=WOLF)
    assert (bout.ana.rage, bout.pools("Ana damage")) == (5, [7])
    home = play("v20", "Ana shifts to lupus, by roll", ana=f"{WOLF}, breed lupus")
    assert (home.rolls("Ana roll"), list(ends(home.ana))) == ([], ["lupus"])


def test_rage_buys_half_its_rating_in_actions_and_too_many_are_harder():
    extra = "Ana attacks Bo, rage"
    assert play("v20", *[extra] * 3, ana=f"{WOLF}, Rage 4", bo="extra 20 bruised").skipped == [
        "Ana"
    ]
    bout = play("v20", "Ana attacks Bo", *[extra] * 3, ana=f"{WOLF}, Wits 2", bo="extra 20 bruised")
    assert bout.difficulties("Ana hit") == [9] * 4


def test_rage_and_gnosis_never_share_a_turn():
    play("v20", "Ana spends 1 rage", "Ana spends 1 gnosis", ana=WOLF, findings=["forbidden"])


def test_rage_shrugs_off_a_stun():
    blow = strike("Bo", "Ana", "with axe", "6s", "fail")
    bout = play("v20", "Ana ignores stun", blow, "Ana acts", ana=WOLF)
    assert (bout.skipped, bout.ana.rage) == ([], 5)


@pytest.mark.parametrize(
    ("words", "sheet", "roll", "difficulty", "conditions"),
    [
        ("", "", 3, 6, []),
        (", new moon", "", 4, 8, ["frenzied"]),
        (" under a full moon and auspice moon", "Rank 3", 6, 4, ["frenzied", "in thrall"]),
        (", half moon", "Rank 5", 4, 8, []),
    ],
)
def test_a_werewolf_frenzies_on_four_successes_of_rage(words, sheet, roll, difficulty, conditions):
    bout = play("v20", f"Ana resists frenzy{words}; roll {roll}s", ana=f"{WOLF}, {sheet}")
    assert (bout.asked("Ana roll"), bout.ana.conditions) == ([(6, difficulty)], conditions)


def test_a_frenzied_werewolf_has_no_gifts_and_splits_no_pool():
    lines = ("Ana is frenzied", "Ana uses Resist Pain", "Ana attacks Bo", "Ana attacks Cy")
    bout = play("v20", *lines, ana=f"{WOLF}, knows Resist Pain")
    assert (bout.skipped, bout.pools("Ana hit")) == (["Ana", "Ana"], [6])


def test_willpower_ends_a_werewolfs_frenzy_by_a_roll_or_a_point():
    rolled = play("v20", "Ana is frenzied", "Ana resists frenzy; roll 1s", ana=f"{WOLF}, Rage 7")
    assert (rolled.asked("Ana roll"), rolled.ana.conditions) == ([(5, 7)], [])
    paid = play(
        "v20", "Ana is frenzied", "Ana spends 1 willpower on frenzy", "Ana attacks Bo", ana=WOLF
    )
    assert (paid.ana.conditions, paid.skipped) == ([], ["Ana"])


def test_a_label_that_is_also_a_provocation_is_exported_as_a_label():
    script = 'character Ana: vampire\nAna resists frenzy, labelled "public humiliation"; roll 2s'
    again = fight(as_script(fight(script)._version.record))
    assert [roll["difficulty"] for roll in again.report()["rolls"]] == [6]
