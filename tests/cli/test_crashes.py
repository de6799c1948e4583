"""Writers killed at random moments, and writers at the same time.

COMBATLOG_TEST_KILLS=200 is the long form.
"""

import multiprocessing
import os
import re
import sys
import time
from random import Random

import pytest

from combatlog.cli import cli
from tests.support import SAMPLES, needs_unix

KILLS = int(os.environ.get("COMBATLOG_TEST_KILLS", 12))
TURN = "turn\nA rolls 5 dice\nA rolls 5 dice\n"
SCRIPT = "dice auto\ncharacter A: mortal\n" + TURN * 60

pytestmark = needs_unix


def start(arguments, output, input=os.devnull):
    def command():
        with open(output, "w", buffering=1) as sys.stdout, open(input) as sys.stdin:  # noqa: PTH123
            cli(list(map(str, arguments)))

    # Forked, so that the time goes on writing and not on starting Python.
    process = multiprocessing.get_context("fork").Process(target=command)
    process.start()
    return process


def writer(combatlog, number):
    """The arguments of a command that writes, and what it reads."""
    name = f"f{number}"
    script = combatlog.write(f"{name}.fight", SCRIPT)
    match number % 4:
        case 0:
            return ["record", script], os.devnull
        case 1:
            combatlog("record", script)
            return [
                "settle",
                name,
                "1.a.1.roll",
                "--by",
                "Jo",
                "--dice",
                "7 7 7 7 7",
                "so",
            ], os.devnull
        case 2:
            combatlog("--db", "other.db", "record", script)
            export = combatlog("--db", "other.db", "export", name).stdout
            return ["restore", combatlog.write(f"{name}.jsonl", export)], os.devnull
    return ["play", name], script


@pytest.mark.slow
def test_a_killed_writer_loses_nothing_acknowledged_and_leaves_no_half_fight(combatlog):
    random, output, durations, interrupted = Random(1), combatlog.folder / "output", {}, 0
    for number in range(KILLS + 4):
        arguments, input = writer(combatlog, number)
        output.write_text("")
        started, process = time.perf_counter(), start(arguments, output, input)
        # The first of each kind is left to finish, to learn how long there is to strike in.
        process.join(random.uniform(0, 1.1) * durations[number % 4] if number > 3 else None)
        durations.setdefault(number % 4, time.perf_counter() - started)
        interrupted += process.is_alive()
        process.kill()
        process.join()

        said, name = output.read_text(), f"f{number}"
        for receipt in re.findall(r"Receipt: (\S+)\n", said):
            combatlog("verify", "--receipt", receipt)
        stored = {each["fight"]: each for each in combatlog.json("list")}.get(name)
        if arguments[0] == "play":  # a roll that it showed is of a turn that it had stored
            shown = max(map(int, re.findall(r"(\d+)\.a\.2\.roll", said)), default=0)
            assert (stored["turns"] if stored else 0) >= shown
        elif stored:
            assert stored["turns"] == 60
        if stored:
            combatlog("verify", name)
    assert interrupted
    combatlog("verify")


@pytest.mark.slow
def test_eight_writers_at_once(combatlog):
    outputs = [combatlog.folder / f"{number}.txt" for number in range(8)]
    scripts = [combatlog.write(f"f{number}.fight", SCRIPT) for number in range(8)]
    disputing = ["dispute", "alley-mugging", "1.allen.1.hit", "--by", "Sam", "no"]
    for commands in (
        [["record", x, SAMPLES / "alley-mugging.fight"] for x in scripts],
        [disputing] * 8,
    ):
        processes = list(map(start, commands, outputs))
        for process in processes:
            process.join()
        assert [process.exitcode for process in processes] == [0] * 8
    assert len(combatlog.json("verify")["fights"]) == 9
    assert len(combatlog.json("audit", "alley-mugging", status=1)["disputes"]) == 8
