"""Hexes and squares."""

import pytest

from tests.engine.ring import play


def farthest(rules, verb, *before, ana=""):
    return next(
        n for n in range(20) if play(rules, *before, f"Ana {verb} {n + 1}", ana=ana).skipped
    )


@pytest.mark.parametrize("rules", ["second", "revised", "v20"])
def test_the_editions_check_no_distance(rules):
    assert play(rules, "Ana moves to 90 90", ana="at 0 0").ana.position == [90, 90]


@pytest.mark.parametrize(
    ("first", "hexes"),
    [
        ("", 4),
        ("Ana attacks Bo with kick", 4),
        ("Ana attacks Bo with quick strike", 5),
        ("Ana attacks Bo with heavy kick", 3),
        ("Ana attacks Bo with shoulder smash", 3),
        ("Ana dodges", 5),
        ("Ana blocks", 4),
    ],
)
def test_basic_moves_dexterity_plus_move_hexes(first, hexes):
    assert farthest("basic", "moves", first) == hexes


@pytest.mark.parametrize(
    ("rules", "verb", "dexterity", "most"),
    [
        ("basic", "runs", 4, 7),
        ("enhanced", "moves", 5, 4),
        ("enhanced", "runs", 3, 7),
        ("enhanced", "runs", 4, 8),
    ],
)
def test_walking_and_running(rules, verb, dexterity, most):
    assert farthest(rules, verb, ana=f"Dexterity {dexterity}") == most


@pytest.mark.parametrize(
    ("rules", "to", "end"),
    [
        ("basic", "4 -4", [4, -4]),
        ("basic", "2 2", [2, 2]),
        ("basic", "3 2", [0, 0]),
        ("enhanced", "3 3", [3, 3]),
        ("enhanced", "4 1", [4, 1]),
        ("enhanced", "4 2", [0, 0]),
    ],
)
def test_a_move_that_is_too_long_is_skipped_whole(rules, to, end):
    assert play(rules, f"Ana moves to {to}", ana="at 0 0").ana.position == end


def test_diagonals_alternate_through_the_turn():
    steps = [f"Ana moves to {n} {n}" for n in (1, 2, 3, 4)]
    assert play("enhanced", *steps, ana="at 0 0").ana.position == [3, 3]
    assert play("enhanced", *steps[:3], "turn", "Ana moves to 6 6", ana="at 0 0").ana.position == [
        6,
        6,
    ]


@pytest.mark.parametrize(("rules", "left"), [("basic", 2), ("enhanced", 3)])
def test_one_who_has_run_may_walk_the_rest_of_the_run(rules, left):
    assert farthest(rules, "moves", "Ana runs 5") == left


@pytest.mark.parametrize(("verb", "pool"), [("moves", 6), ("runs", 3)])
def test_walking_is_free_and_running_an_action(verb, pool):
    assert play("enhanced", f"Ana {verb} 3", "Ana attacks Bo").pools("Ana hit") == [pool]


class TestExtraActions:
    SWIFT = "vampire, Celerity 2, at 0 0"

    @pytest.mark.parametrize(("rules", "pace"), [("enhanced", 8), ("basic", 7)])
    def test_each_is_a_whole_further_run(self, rules, pace):
        runs = [f"Ana runs to {pace * n} 0{', celerity' * (n > 1)}" for n in (1, 2, 3)]
        assert play(rules, *runs, ana=self.SWIFT).ana.position == [3 * pace, 0]
        assert play(rules, f"Ana runs {pace + 1}, celerity", ana=self.SWIFT).skipped == ["Ana"]

    def test_they_make_the_turns_own_walk_no_longer(self):
        lines = "Ana runs 2, celerity", "go", "Ana moves 4", "Ana moves 1"
        assert play("enhanced", *lines, ana=self.SWIFT).skipped == ["Ana"]
