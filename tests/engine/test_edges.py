"""Rules whose boundary is all that tells them from a near miss."""

import pytest

from combatlog_events.outcomes import ConditionGained
from tests.engine.ring import blow, marks, play, script
from tests.support import fight, report


def test_a_then_line_about_its_user_needs_only_one_target_to_succumb():
    use = 'Ana uses "Hex" on Bo and Cy: Wits + Alertness against Willpower'
    dice = "roll 2s; resist Bo: fail; resist Cy: 5s"
    assert play("v20", f"{use}; {dice}", "then Ana is prone").ana.conditions == ["prone"]


def test_a_timed_condition_given_again_lasts_the_longer_of_the_two():
    brief, longer = (blow(levels, ", at eyes") for levels in (2, 3))
    tough = {"bo": "Stamina 9, extra 9 bruised", "ana": "Dexterity 9, Brawl 9"}
    for first, second in ((brief, longer), (longer, brief)):
        lines = (first, second.replace("Ana", "Cy"), "turn", "turn", "check Bo is blind", "turn")
        assert play("basic", *lines, cy=tough["ana"], **tough).bo.conditions == []


def test_a_blow_to_the_spine_that_exactly_fills_the_track_paralyses():
    lines = ("set locations.broken_spine on", blow(2, ", at chest, from behind"))
    exact, short = (play("basic", *lines, bo=f"wounds {n} lethal").bo for n in (5, 4))
    assert [(who.damage, who.conditions) for who in (exact, short)] == [(6, ["paralysed"]), (6, [])]


def test_two_drinks_in_a_turn_share_its_limit():
    lines = ("Ana drinks 2 from Bo", "Ana drinks 2 from Cy")
    bout = play("v20", *lines, ana="vampire, blood 1")
    assert (bout.ana.blood, bout.bo.blood, bout.cy.blood) == (4, 8, 9)


def test_a_new_rating_carries_into_the_next_fight_and_a_boost_does_not(combatlog):
    first = "character Ana: vampire\nturn\nAna has Stamina 4\nAna spends 1 blood on Stamina"
    combatlog("record", combatlog.write("one.fight", first))
    second = combatlog.write("two.fight", "continues one\nturn\nAna takes 1 lethal, soakable")
    assert combatlog.json("show", second)["rolls"][0]["pool"] == 4


def test_a_fixed_initiative_is_not_rolled():
    told = report("set initiative.method fixed\ncharacter Ana: mortal\nturn\ninitiative\nAna acts")
    assert told["rolls"] == []


def test_a_timed_condition_is_not_given_again_for_the_same_time():
    first = blow(1, "with tackle") + "; resist Ana: 1s; resist Bo: 1s"
    again = blow(1, "with tackle").replace("Ana", "Cy") + "; resist Cy: 1s; resist Bo: 1s"
    record = fight(script("v20", first, again))._version.record
    assert [x.condition for x in record.every(ConditionGained)] == ["off balance"]


def test_the_last_die_is_one_die_however_deep_the_wounds():
    for wounds, pool in ((6, "Dexterity 1, Brawl 0"), (6, "Dexterity 2, Brawl 1")):
        bout = play("enhanced", "Ana attacks Bo", ana=f"{pool}, wounds {wounds} lethal")
        assert bout.pools("Ana hit") == [1]


def test_a_free_off_hand_attack_has_half_of_a_pool_that_is_already_split():
    lines = ("Ana attacks Bo", "Ana attacks Cy", "Ana attacks Bo, off-hand")
    assert play("gatherings", *lines, bo="extra 20 bruised").pools("Ana hit") == [3, 3, 1]


def test_the_fallen_do_not_roll_to_keep_their_feet():
    assert play("v20", "Bo is prone", blow(1, "with sweep")).rolls("Bo resist") == []


def test_a_parry_is_made_with_the_weapon_of_this_turns_attack():
    lines = ("Ana attacks Bo; hit 1s", "Bo parries Ana")
    armed, bare = play("gatherings", *lines, "Bo attacks Cy with sword"), play("gatherings", *lines)
    assert (len(armed.rolls("Bo parry")), len(bare.rolls("Bo dodge"))) == (1, 1)


def test_one_who_is_held_can_still_drink_from_the_holder():
    lines = (blow(0, "with clinch"), "Bo drinks 1 from Ana", "Bo acts")
    bout = play("v20", *lines, bo="vampire, blood 5")
    assert (bout.bo.blood, bout.skipped) == (6, ["Bo"])


@pytest.mark.parametrize(
    ("rules", "harm", "left", "status"),
    [("v20", "bashing", (4, 3, 0), "incapacitated"), ("second", "bashing", (8, 1, 0), "dead")],
)
def test_further_bashing_on_a_werewolf_with_no_rage(rules, harm, left, status):
    bout = play(rules, f"Ana takes 2 {harm}", ana="werewolf, wounds 6 bashing and 1 lethal")
    assert (marks(bout.ana), bout.ana.status) == (left, status)


def test_only_bashing_is_upgraded_on_a_vampires_full_track():
    lines = ("set wounds.vampire_overflow upgrade", "Ana takes 1 lethal")
    assert play("v20", *lines, ana="vampire, wounds 7 bashing").ana.status == "torpor"


@pytest.mark.parametrize(("rules", "rage", "scarred"), [("v20", 1, True), ("second", 1, False)])
def test_raging_back_to_the_last_level_scars(rules, rage, scarred):
    bout = play(rules, f"Ana takes 8 lethal; rage {rage}s", ana="werewolf, Rage 3")
    assert ("battle scar" in bout.ana.conditions) == scarred


def test_nothing_ends_the_thrall():
    lines = ("Ana resists frenzy; roll 6s", "turn", "Ana spends 1 willpower on frenzy")
    bout = play("v20", *lines, "Ana resists frenzy; roll 1s", ana="werewolf, Rage 6")
    assert "frenzied" in bout.ana.conditions


def test_a_power_gives_no_more_willpower_than_was_lost():
    cheer = "power Cheer: target gains 3 willpower"
    bout = play("v20", "Ana uses Cheer on Bo and Cy", downtime=[cheer], bo="Willpower 4/5")
    assert (bout.bo.willpower, bout.cy.willpower) == (5, 5)


def test_blood_on_one_attribute_leaves_room_in_another_and_never_fades_in_second():
    boosts = ("Ana spends 3 blood on Strength", "Ana spends 3 blood on Stamina")
    for rules, sheet in (("v20", ""), ("second", ", Strength 6")):
        bout = play(rules, downtime=boosts, ana=f"vampire{sheet}")
        assert [each["until"] for each in bout.ana.effects] == [None, None]


def test_a_shift_by_roll_stops_at_its_form_and_goes_either_way():
    wolf, there = "werewolf, Primal-Urge 3", "Ana shifts to hispo"
    for target, roll, form in (
        ("crinos", 5, "crinos"),
        ("homid", 3, "glabro"),
        ("homid", 0, "hispo"),
    ):
        bout = play("v20", there, f"Ana shifts to {target}; roll {roll}s", ana=wolf)
        assert [each["source"] for each in bout.ana.effects] == [form]


def test_a_failure_does_not_stop_regeneration():
    lines = ("Ana regenerates; heal fail", "turn", "Ana regenerates")
    assert play("v20", *lines, ana="werewolf").skipped == []


def test_those_who_wait_for_one_character_keep_their_order():
    waiting = ("Ana attacks Cy, after Cy", "Bo attacks Cy, after Cy", "Cy attacks Ana")
    lines = (f"{line}; hit fail" for line in waiting)
    assert play("v20", *lines).order == ["Cy", "Ana", "Bo"]


@pytest.mark.parametrize(
    ("claim", "book"),
    [
        ("blood 10", None),
        ("blood 9", 10),
        ("rage 1", 0),
        ("willpower 5", None),
        ("damage 1", 2),
        ("is hurt", None),
        ("is mauled", "hurt"),
        ("is dead", "standing"),
        ("is prone", "not prone"),
        ("is not hurt", "hurt"),
        ("is not prone", None),
    ],
)
def test_a_check_says_what_the_record_has_instead(claim, book):
    told = report(script("v20", f"check Ana {claim}", ana="wounds 2 lethal"))
    assert [each["book"] for each in told["findings"]] == ([] if book is None else [book])


def test_an_escape_succeeds_only_past_the_holders_grip():
    held = blow(0, "with clinch")
    for escape, prone in (("2s; resist 2s", False), ("3s; resist 2s", True)):
        bout = play("v20", held, f"Bo escapes; roll {escape}", "then Cy is prone")
        assert ("prone" in bout.cy.conditions) == prone
    assert play("v20", held, "Bo escapes; roll fail").rolls("Ana resist") == []


def test_the_full_drink_nothing_and_downtime_has_no_limit():
    assert play("v20", "Ana drinks 1 from Bo", ana="vampire").skipped == ["Ana"]
    thirsty = {"ana": "vampire, blood 1", "bo": "vampire"}
    assert play("v20", downtime=["Ana drinks 5 from Bo"], **thirsty).ana.blood == 6
    assert play("v20", *["Ana drinks 1 from Bo"] * 4, **thirsty).ana.blood == 4


def test_the_dead_can_be_drunk_from_but_not_the_fled():
    for gone, blood in (("dead", 2), ("fled", 1)):
        bout = play("v20", f"Bo is {gone}", "Ana drinks 1 from Bo", ana="vampire, blood 1")
        assert bout.ana.blood == blood


def test_a_burst_that_misses_wholly_is_not_dodged():
    burst = "Ana shoots Bo with carbine, burst" + "; hit fail" * 3
    assert play("gatherings", burst).rolls("Bo dodge") == []


def test_a_spelled_out_power_with_no_roll_works_once_paid_for_and_never_on_the_gone():
    use = ('Ana uses "Hex" on Bo, blood 1', "then Cy is prone")
    assert play("v20", *use, ana="vampire").cy.conditions == ["prone"]
    assert play("v20", "Bo is fled", *use, ana="vampire").cy.conditions == []


def test_two_guns_are_the_most_that_a_point_of_willpower_reloads():
    reloads = [f"Ana reloads {gun}" for gun in ("carbine", "rifle", "shotgun")]
    bout = play("basic", *reloads, ana="Willpower 1/5")
    assert (bout.skipped, bout.ana.willpower) == (["Ana"], 0)
    assert play("basic", *reloads[:2], ana="Willpower 0/5").skipped == ["Ana"]
    assert [play(x, *y).ana.willpower for x, y in (("basic", reloads[:1]), ("v20", reloads))] == [
        5,
        5,
    ]


def test_aiming_twice_in_a_turn_is_one_turn_of_aim():
    bout = play("v20", "Ana aims", "Ana aims", "turn", "Ana shoots Bo with carbine")
    assert bout.pools("Ana hit") == [9]
