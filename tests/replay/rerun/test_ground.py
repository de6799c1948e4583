"""Moves that a replay's rules cut short, and choices that lose their footing."""

from tests.support import fight, rolls

CHARGE = """
    rules v20
    character A: mortal, Str 3, Dex 3, Melee 3, at 0 0
    character B: mortal, at 9 0
    turn
    A moves to 8 0
    A attacks B with sword; hit 1s; damage 1s
"""
AGAIN = "    turn\n    A attacks B with sword; hit 1s; damage 1s\n"


def adaptations(replay):
    return [each["message"] for each in replay["adaptations"]]


def test_a_long_move_goes_as_far_as_it_can_and_the_sword_falls_short():
    replay = fight(CHARGE).replay("enhanced").report()
    assert replay["characters"]["A"]["position"] == [4, 0]
    assert [each["reason"] for each in replay["skipped"]] == ["B is out of reach"]


def test_one_who_fell_behind_walks_on_and_strikes_on_arriving():
    replay = fight(CHARGE + AGAIN).replay("enhanced").report()
    assert replay["characters"]["A"]["position"] == [8, 0]
    assert [roll["turn"] for roll in rolls(replay, "A", "hit")] == [2]


def test_a_blow_that_the_table_struck_from_afar_still_lands():
    replay = fight(CHARGE.replace("to 8 0", "to 3 0")).replay("enhanced").report()
    assert rolls(replay, "A", "hit")


def test_a_move_with_no_map_is_cut_to_the_allowance():
    replay = fight("character A: mortal\nturn\nA moves 9").replay("enhanced")
    assert adaptations(replay.report()) == ["A gets only part of the way: the move is too long"]


def test_a_free_dodge_that_now_shares_the_pool_is_listed():
    script = """
        rules gatherings
        character A: mortal, Brawl 2
        character B: mortal, Dodge 2, Brawl 2
        turn
        A attacks B; hit 1s; dodge 2s
        B attacks A; hit fail
    """
    listed = adaptations(fight(script).replay("second").report())
    assert "B's defence was free, and here it is one of several actions" in listed


def test_a_gun_with_no_impact_is_listed():
    script = """
        weapon zip gun: gun, damage 2
        character A: mortal, Firearms 2
        character B: mortal
        turn
        A shoots B with zip gun; hit 1s; damage 1s
    """
    listed = adaptations(fight(script).replay("gatherings").report())
    assert "zip gun has no Impact, so it is soaked at difficulty 6" in listed
