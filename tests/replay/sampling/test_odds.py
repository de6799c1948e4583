import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import icepool
import pytest

from combatlog.replay.sampling.odds import share, share_among
from tests.support import COMMAND, SAMPLES, needs_unix

MUGGING = SAMPLES / "alley-mugging.fight"
ONE_BLOW = """\
    rules {rules}
    dice auto
    weapon sword: melee, damage 2
    character Ana: mortal, Strength 4, Dexterity 3, Melee 3
    character Bo: ghoul, Stamina 3
    turn
    Bo does not dodge
    Ana attacks Bo with sword
"""


def successes(pool, difficulty=6):
    die = icepool.d10.map(lambda face: -1 if face == 1 else int(face >= difficulty))
    return (pool @ die).clip(0, None)


EXACT = {
    "v20": successes(6).map(
        lambda hit: (successes(5 + hit) - successes(3)).clip(0, None) if hit else 0
    ),
    "gatherings": successes(6).map(
        lambda hit: (hit + 2 - successes(3, 4)).clip(0, None) if hit else 0
    ),
}


@pytest.mark.parametrize("rules", EXACT)
def test_the_odds_of_one_blow_match_icepools(combatlog, rules):
    script = combatlog.write("a.fight", ONE_BLOW.format(rules=rules))
    odds = combatlog.json("replay", script, "--runs", 3000, "--fresh-dice", "--jobs", 1)["replays"][
        0
    ]["odds"]
    bo, exact = odds["characters"]["Bo"], EXACT[rules]
    assert bo["falls"]["low"] <= exact.probability(">=", 7) <= bo["falls"]["high"]
    low, high = bo["status_intervals"]["standing"]
    assert low <= exact.probability("<", 7) <= high
    for levels, chance in bo["damage"].items():
        assert chance == pytest.approx(float(exact.probability(int(levels))), abs=0.025)
    assert (
        odds["undecided"] == bo["status"]["standing"] == pytest.approx(1 - odds["winners"]["Ana"])
    )


def test_recorded_faces_are_kept_and_the_original_is_run_on_the_same_seeds(combatlog):
    compared = combatlog.json(
        "replay", MUGGING, "--rules", "gatherings", "--rules", "v20", "--runs", 60
    )
    original, same, other = (
        x["odds"]["characters"]["Mugger"] for x in (compared["original"], *compared["replays"])
    )
    assert original["damage"] == same["damage"] == {"6": 1}
    assert same["falls_more"]["value"] == 0
    assert len(other["damage"]) > 2
    assert other["damage_more"]["value"] == pytest.approx(other["mean_damage"] - 6)


def test_each_row_is_printed_once_and_undecided_runs_point_to_finish(combatlog):
    shown = combatlog("replay", MUGGING, "--rules", "all", "--runs", 20).stdout
    mugger = shown.partition("\nMugger\n")[2].partition("Who wins")[0]
    assert (mugger.count("gatherings"), mugger.count("v20")) == (1, 1)
    assert "add --finish" in shown
    finished = combatlog("replay", MUGGING, "--rules", "v20", "--runs", 20, "--finish").stdout
    assert "add --finish" not in finished


def test_fleeing_is_not_going_down(combatlog):
    compared = combatlog.json("replay", SAMPLES / "warehouse.fight", "--rules", "v20", "--runs", 5)
    thug = compared["replays"][0]["odds"]["characters"]["Thug 2"]
    assert (thug["status"], thug["falls"]["value"]) == ({"fled": 1}, 0)


@pytest.mark.slow
@pytest.mark.parametrize("start", ["fork", "spawn"])
@pytest.mark.searches
def test_the_odds_do_not_depend_on_the_workers(combatlog, start):
    arguments = [
        "replay",
        str(MUGGING),
        "--rules",
        "v20",
        "--runs",
        "300",
        "--fresh-dice",
        "--finish",
    ]
    program = (
        f"import multiprocessing as m, combatlog.cli as c; m.set_start_method({start!r}); c.main()"
    )
    command = [sys.executable, "-c", program, *arguments, "--jobs", "2", "--json"]
    done = subprocess.run(command, capture_output=True, check=True)
    assert json.loads(done.stdout) == combatlog.json(*arguments, "--jobs", 1)


def test_why_puts_the_setting_that_matters_first(combatlog):
    combatlog.write(
        "house.toml",
        """\
        extends = "gatherings"
        initiative.difficulty = 5
        dice.tens_cancel_ones = true
        wounds.stun = true
        grenades.levels = 20
        soak.mortal_lethal = "none"
        """,
    )
    why = combatlog.json(
        "replay", MUGGING, "--rules", "house.toml", "--why", "--fresh-dice", "--runs", 150
    )["replays"][0]["why"]
    assert (why[0]["setting"], why[0]["character"]) == ("soak.mortal_lethal", "Mugger")
    assert len(why) == 4  # nobody throws a grenade
    shown = combatlog(
        "replay", MUGGING, "--rules", "house.toml", "--why", "--fresh-dice", "--runs", 100
    ).stdout
    assert "mortals cannot soak lethal" in shown


@pytest.mark.slow
@needs_unix
@pytest.mark.parametrize(
    ("stop", "end"),
    [
        (lambda pid: os.killpg(pid, signal.SIGINT), (b"interrupted", 130)),
        (lambda pid: os.kill(pid, signal.SIGTERM), (b"", -signal.SIGTERM)),
    ],
    ids=["Ctrl-C", "SIGTERM"],
)
def test_the_workers_stop_cleanly(tmp_path, stop, end):
    command = [*COMMAND, "replay", MUGGING, "--rules", "v20", "--runs", "9000000", "--jobs", "2"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # Tests started in the background ignore Ctrl-C, and would hand that down.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as running:
        children = Path(f"/proc/{running.pid}/task/{running.pid}/children")
        if not children.exists():
            running.kill()
            pytest.skip("there is no telling here when the workers have started")
        while running.poll() is None and len(children.read_text().split()) < 2:
            time.sleep(0.05)
        time.sleep(0.5)
        stop(running.pid)
        assert (running.stderr.read().strip(), running.wait()) == end


def test_searches_that_agree_add_nothing_to_a_range_and_those_that_differ_widen_it():
    assert share_among([(30, 50)] * 4) == pytest.approx(share(120, 200))
    apart, together = share_among([(20, 50), (40, 50)] * 2), share(120, 200)
    assert apart.low < together.low - 0.1 < apart.value == 0.6 < together.high + 0.1 < apart.high
