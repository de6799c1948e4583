"""Scoring and odds, against other people's figures."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from combatlog.dice.odds import REROLL_DEPTH, at_least, chances
from combatlog.dice.scoring import Result, score
from combatlog_events.dice import Asked, Scoring
from tests.support import outside, report

SWITCHES = [
    {},
    {"tens": "double", "one_cancels_double": True},
    {"tens": "double", "tens_cancel_ones": True, "one_cancels_double": True},
    {"automatic": 2, "ones_cancel_automatic": True},
    {"automatic": 1, "penalty": 2},
    {"ones_cancel": False},
]


@pytest.mark.parametrize("oracle", ["pool_bcdice.json", "pool_roll_it.json"])
def test_pools_score_as_other_rollers_score_them(oracle):
    cases = json.loads((outside("oracles") / oracle).read_text(encoding="utf-8"))["cases"]
    assert cases
    for case in cases:
        rerolls, dice = list(case.get("rerolls", ())), []
        for face in case["dice"]:
            dice.append([face])
            while dice[-1][-1] == 10 and rerolls:
                dice[-1].append(rerolls.pop(0))
        options = ", specialty" * (case["tens"] != "plain") + ", willpower" * case["auto"]
        (roll,) = report(f"""
            rules {"revised" if "reroll" in case["tens"] else "v20"}
            set dice.rerolled_ones_cancel {case["tens"] == "reroll_ones_cancel"}
            character A: mortal
            A rolls {len(dice)} dice, difficulty {case["difficulty"]}{options}
            roll: {" ".join("+".join(map(str, die)) for die in dice)}
        """)["rolls"]
        assert (roll["successes"], roll["botch"]) == (case["successes"], case["botch"]), case


def test_the_chance_of_success_matches_john_kims_table():
    table = json.loads((outside("oracles") / "prob_success_kim.json").read_text(encoding="utf-8"))
    for row in table["rows"]:
        for difficulty, percent in zip(table["difficulties"], row["percent"], strict=True):
            chance = at_least(Asked(row["pool"], difficulty, Scoring()), Result(1))
            assert 100 * chance == pytest.approx(percent, abs=0.6)


@pytest.mark.slow
@pytest.mark.parametrize("botch", ["never", "more-ones", "no-success"])
@pytest.mark.parametrize("tens", ["plain", "double", "reroll", "reroll, ones cancel"])
def test_exact_odds_equal_icepools(botch, tens):
    difficulty, cancel = 7, tens.endswith("cancel")
    scoring = Scoring(botch=botch, tens=tens.split(",")[0], rerolled_ones_cancel=cancel)

    def side(face, depth):
        """Successes showing, and ones that cancel."""
        if face == 10 and tens.startswith("reroll") and depth < REROLL_DEPTH:
            return icepool.Vector((1, 0)) + icepool.d10.map(lambda again: side(again, depth + 1))
        hits = 2 if face == 10 and tens == "double" else int(face >= difficulty)
        return icepool.Vector((hits, int(face == 1 and (cancel or not depth))))

    def rank(counted):
        hits, ones = counted
        botched = (
            ones > hits if botch == "more-ones" else botch == "no-success" and ones and not hits
        )
        return -1 if botched else max(hits - ones, 0)

    die = total = icepool.d10.map(lambda face: side(face, 0))
    for pool in range(1, 16):
        theirs = total.map(rank, star=False)
        ours = chances(Asked(pool, difficulty, scoring))
        assert {result.rank: p for result, p in ours.items()} == {
            outcome: Fraction(count, theirs.denominator()) for outcome, count in theirs.items()
        }
        total += die


@pytest.mark.parametrize("botch", ["more-ones", "no-success"])
@pytest.mark.parametrize("switches", SWITCHES)
def test_exact_odds_equal_counting_every_roll(botch, switches):
    scoring = Scoring(botch=botch, **switches)
    counted = Counter(score(dice, 8, scoring) for dice in product(range(1, 11), repeat=4))
    assert chances(Asked(4, 8, scoring)) == {key: Fraction(n, 10**4) for key, n in counted.items()}


def test_the_odds_of_blind_fire():
    # A ten, and then an 8, 9 or 10.
    assert at_least(Asked(1, 18, Scoring()), Result(1)) == Fraction(3, 100)
