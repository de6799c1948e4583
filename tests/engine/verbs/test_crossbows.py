"""One bolt, and five turns to load the next."""

import pytest

from combatlog import Chronicle
from combatlog.rules.ruleset import SHIPPED
from tests.engine.ring import play, script
from tests.support import fight, rolls

SHOOT, RELOAD = "Ana shoots Bo with crossbow", "Ana reloads crossbow"
MISS = f"{SHOOT}; hit fail"


def reloading(turns):
    return [RELOAD, "turn"] * turns


@pytest.mark.parametrize("rules", SHIPPED)
def test_it_begins_loaded_and_takes_five_turns_to_reload(rules):
    early, ready = (play(rules, MISS, "turn", *reloading(n), SHOOT) for n in (4, 5))
    assert (len(early.rolls("Ana hit")), len(ready.rolls("Ana hit"))) == (1, 2)
    assert "1 more turn of reloading" in str(early.report["skipped"])


def test_extra_actions_do_not_hurry_it():
    hurried = [RELOAD, f"{RELOAD}, celerity", "turn"] * 3
    bout = play("v20", MISS, "turn", *hurried, ana="vampire, Celerity 1")
    assert (bout.ana.ammo, bout.ana.blood, bout.skipped) == ({"crossbow": 0}, 10, ["Ana"] * 3)


def test_a_shot_that_was_rolled_too_soon_stands_and_the_reloading_starts_again():
    lines = (MISS, "turn", *reloading(3), MISS, "turn", *reloading(4))
    assert play("v20", *lines, findings=["forbidden"]).ana.ammo == {"crossbow": 0}


def test_winding_a_loaded_one_stores_nothing_up():
    assert play("v20", *reloading(4), MISS, "turn", RELOAD).ana.ammo == {"crossbow": 0}


def test_before_the_first_turn_it_takes_no_time():
    assert play("v20", "Bo acts", ana="ammo crossbow 0", downtime=[RELOAD]).ana.ammo == {
        "crossbow": 1
    }


def test_it_comes_loaded_to_the_next_fight(tmp_path):
    with Chronicle(tmp_path / "chronicle.db") as chronicle:
        chronicle.record_text(f"fight first\n{script('v20', MISS)}")
        later = chronicle.preview_text(f"fight second\ncontinues first\nturn\n{MISS}").report()
    assert (later["findings"], len(rolls(later, "Ana", "hit"))) == ([], 1)


def test_a_replay_spends_shots_on_reloading():
    quick = "set weapons.crossbow.clip 9"
    played = fight(script("v20", quick, *[MISS, "turn"] * 6, MISS))
    assert [x["turn"] for x in rolls(played.replay("revised").report(), "Ana", "hit")] == [1, 7]
