"""Rules whose boundary is all that tells them from a near miss."""

from tests.engine.ring import blow, play
from tests.support import report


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
