"""What goes wrong around the program gets a clear message, and harms nothing."""

import os
import sqlite3
import subprocess
from contextlib import closing

import pytest

from combatlog import limits
from tests.support import COMMAND, SAMPLES, needs_unix

MUGGING = SAMPLES / "alley-mugging.fight"


def run(*arguments, limit=None, **options):
    def capped():
        import resource  # which Windows lacks

        resource.setrlimit(getattr(resource, limit[0]), (limit[1], limit[1]))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    options = {"stdout": subprocess.PIPE} | options
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=limit and capped, **options
    )


def foreign(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("CREATE TABLE events (x)")


def later(path):
    run("record", MUGGING)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


def read_only(path):
    run("record", SAMPLES / "haven-shooting.fight")
    data = bytearray(path.read_bytes())
    data[18] = 3  # SQLite's own mark of a file that may not be written, which binds root too
    path.write_bytes(data)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_text("my shopping list " * 99), "not a chronicle"),
        (foreign, "this SQLite file is not a chronicle"),
        (later, "a later combatlog wrote this"),
        (read_only, "read-only"),
    ],
)
def test_a_file_that_cannot_be_written_to_is_left_as_it_is(combatlog, make, cause):
    path = combatlog.folder / "combatlog.db"
    make(path)
    before = path.read_bytes()
    assert cause in combatlog.error("record", MUGGING)
    assert cause in combatlog.error("restore", SAMPLES / "tallow-street.jsonl")
    if make is read_only:
        combatlog("show", "haven-shooting")
    else:
        assert cause in combatlog.error("list")
    assert path.read_bytes() == before


@needs_unix
def test_a_full_disk(combatlog, mugging):
    size = (combatlog.folder / "combatlog.db").stat().st_size
    done = run("record", SAMPLES / "warehouse.fight", limit=("RLIMIT_FSIZE", size + 4096))
    assert (done.returncode, "full" in done.stderr) == (2, True)
    assert [each["fight"] for each in combatlog.json("verify")["fights"]] == ["alley-mugging"]


@needs_unix
def test_a_closed_pipe(combatlog):
    reading, writing = os.pipe()
    os.close(reading)
    done = run("record", MUGGING, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (
        141,
        "the output was closed before it was all written\n",
    )
    combatlog("verify", "alley-mugging")


@pytest.mark.parametrize(
    "command",
    [
        ["show", "x"],
        ["verify"],
        ["export", "x"],
        ["dispute", "x", "1", "--by", "a", "b"],
        ["settle", "x", "1", "--by", "a", "--stands", "b"],
    ],
)
def test_a_mistyped_chronicle_is_not_created(combatlog, command):
    assert "typo.db" in combatlog.error("--db", "typo.db", *command)
    assert list(combatlog.folder.iterdir()) == []


def test_samples_overwrite_nothing_unless_told(combatlog):
    combatlog("samples", "fights")
    combatlog("samples", "fights")
    combatlog.write("fights/warehouse.fight", "mine")
    assert "--force" in combatlog.error("samples", "fights")
    assert (combatlog.folder / "fights/warehouse.fight").read_text() == "mine"
    combatlog("samples", "fights", "--force")
    combatlog("show", "fights/warehouse.fight")


def test_names_and_notes_stay_text_in_the_terminal_and_in_sql(combatlog):
    name = r'"[bold]x\u001b[2J\u009b' "'); DROP TABLE events;--\""
    script = combatlog.write(
        "a.fight",
        f"fight {name}\ncharacter {name}: mortal\nnote {name}\n{name} rolls 2 dice; roll 7 7 7",
    )
    fight = combatlog.json("record", script)["fight"]
    for command in (
        ["list"],
        ["show", fight],
        ["audit", fight],
        ["luck"],
        ["replay", fight],
        ["show", name],
    ):
        shown = combatlog(*command, status=None).output
        assert not {"\x1b", "\x9b"} & set(shown)
        assert "[bold]" in shown or command == ["list"]


PAST_THE_LIMITS = {
    "characters": (
        "character Thug x1000: mortal\ncharacter Boss: mortal",
        "at most 1,000 characters",
    ),
    "copies": ("character Thug x999999999: mortal", "at most 1,000 characters"),
    "turns": ("turn\n" * (limits.TURNS + 1), "at most 20,000 turns"),
    "line": ("note " + "a" * 10**7, "at most 20,000 characters"),
    "turn": ("note a\n" * 6000, "at most 5,000 lines"),
    "faces": ("character A: mortal\nA rolls 3 dice; roll" + " 7" * 201, "at most 200 dice"),
    "pool": ("character A: mortal, Wits 100\nA rolls Wits + Wits, dice +1", "the limit is 200"),
    "shots": ("character A: mortal\nA shoots A with pistol, shots 9999", "from 1 to 100"),
    "mistakes": ("nonsense\n" * 10**6, "and there are more"),
}


@pytest.mark.slow
@pytest.mark.parametrize("limit", PAST_THE_LIMITS)
@needs_unix
def test_past_a_limit_the_refusal_is_quick_and_clear(combatlog, limit):
    script, cause = PAST_THE_LIMITS[limit]
    done = run("show", combatlog.write("a.fight", script), limit=("RLIMIT_AS", 2**29))
    assert (done.returncode, cause in done.stderr, len(done.stderr) < 9000) == (2, True, True)


@needs_unix
def test_a_file_past_the_limit_is_not_read(combatlog):
    with (combatlog.folder / "huge.fight").open("wb") as file:
        file.truncate(2**33)
    for command in ("show", "restore"):
        done = run(command, "huge.fight", limit=("RLIMIT_AS", 2**29))
        assert "larger than the limit" in done.stderr


@pytest.mark.slow
def test_includes_that_double_at_each_step(combatlog):
    for depth in range(15):
        combatlog.write(f"{depth}.fight", f"include {depth + 1}.fight\n" * 9)
    combatlog.write("15.fight", "")
    assert "at most 1,000 files" in combatlog.error("show", "0.fight")


def test_too_many_runs(combatlog):
    assert "--runs" in combatlog.error("replay", MUGGING, "--runs", limits.RUNS + 1)


def test_the_players_view_still_says_what_is_wrong_with_the_chronicle(combatlog):
    combatlog.write("combatlog.db", "not a database, " * 20)
    assert combatlog.error("show", "docks", "--players") == combatlog.error("show", "docks")
