import pytest

from combatlog.chronicle.store.script_export import as_script
from combatlog.errors import CombatlogError
from tests.engine.power.coven import ELDER, ends, warnings
from tests.engine.ring import marks, play, script
from tests.support import fight, report


def after(*downtime, **cast):
    return play("v20", downtime=downtime, **cast)


@pytest.mark.parametrize(
    ("line", "blood"),
    [("a day passes", 9), ("Three nights pass.", 7), ("a week passes", 3), ("two days later", 8)],
)
def test_each_waking_costs_a_point(line, blood):
    assert after(line, ana="vampire").ana.blood == blood


def test_the_torpid_do_not_wake_and_the_dry_are_warned_of():
    bout = after("3 days pass", ana="vampire, condition torpor", bo="vampire, blood 1")
    assert (bout.ana.blood, bout.bo.blood) == (10, 0)
    assert warnings(bout) == ["Bo runs out of blood, 2 short of waking"]


def test_hunting_comes_in_its_place_and_newcomers_are_untouched():
    lines = ("2 days pass", "Ana gains 1 blood", "character Di: vampire", "Di acts")
    bout = after(*lines, ana="vampire")
    assert (bout.ana.blood, bout.who["Di"].blood) == (9, 10)


def test_the_scene_and_the_night_end_but_not_what_is_for_good():
    powers = ("Horrid Form", "Shape of the Bat", "Heart of Darkness")
    lines = (*(f"Ana uses {name}" for name in powers), "Bo is frenzied", "Bo is mute")
    bout = after(*lines, "a day passes", ana=ELDER)
    assert (ends(bout.ana), bout.ana.conditions) == ({"Heart of Darkness": "for good"}, [])
    assert bout.bo.conditions == ["mute"]


@pytest.mark.parametrize(("days", "lethal"), [(1, 3), (7, 2), (9, 2), (10, 1), (11, 0)])
def test_the_living_lose_their_bruises_in_a_day_and_the_rest_slowly(days, lethal):
    hurt = "wounds 2 bashing and 3 lethal"
    bout = after(*["a day passes"] * days, ana=hurt, bo=f"ghoul, {hurt}")
    assert marks(bout.ana) == marks(bout.bo) == (0, lethal, 0)


def test_a_werewolf_keeps_only_aggravated_wounds_and_heals_one_a_day():
    hurt = "werewolf, wounds 3 lethal and 3 aggravated"
    assert marks(after("2 days pass", ana=hurt).ana) == (0, 0, 1)


def test_a_second_aggravated_level_in_one_day_takes_willpower():
    hurt, heals = "vampire, generation 8, wounds 3 aggravated", "Ana heals 1 aggravated"
    hasty, patient = after(heals, heals, ana=hurt), after(heals, "a day passes", heals, ana=hurt)
    assert [(x.ana.aggravated, x.ana.blood, x.ana.willpower) for x in (hasty, patient)] == [
        (1, 5, 4),
        (1, 4, 5),
    ]


def test_an_aggravated_wound_is_not_healed_in_a_fight_or_on_too_little_blood():
    hurt = "vampire, wounds 1 aggravated"
    play("v20", "Ana heals 1 aggravated", ana=hurt, findings=["forbidden"])
    after("Ana heals 1 aggravated", ana=f"{hurt}, blood 4", findings=["forbidden"])


def test_the_kind_of_harm_to_heal_can_be_named():
    bout = play("v20", "Ana heals 1 lethal", ana="vampire, wounds 1 bashing and 1 lethal")
    assert marks(bout.ana) == (1, 0, 0)


def test_days_survive_an_export_and_pass_only_in_downtime():
    played = fight(script("v20", downtime=["3 days pass", "Ana heals 1 lethal"], ana="vampire"))
    assert report(as_script(played._version.record))["characters"]["Ana"]["blood"] == 7
    with pytest.raises(CombatlogError, match="only before a fight's first turn"):
        play("v20", "a day passes")
