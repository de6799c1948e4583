"""What each release made and accepted still works, tried with that release itself."""

import inspect
import io
import json
import os
import re
import subprocess
import sys
import tarfile

import pytest

import combatlog as today
from tests.chronicle.store.test_transfer import holds
from tests.support import ROOT

RELEASES = {"1.0.0": "ce07820", "1.1.0": "6683e5b"}
NIGHT = ("warehouse", "getaway", "haven-shooting", "barghests-at-the-tollgate")
SURFACE = """
import click, inspect, json, combatlog
from combatlog.cli import cli
from combatlog.rules.keys import declared

def flags(command, name):
    yield from (f"{name} {flag}" for each in command.params for flag in each.opts)
    for inner in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from flags(command.get_command(None, inner), f"{name} {inner}")

calls = {
    f"{kind}.{name}": list(inspect.signature(member).parameters)
    for kind in ("Chronicle", "Fight")
    for name, member in vars(getattr(combatlog, kind)).items()
    if inspect.isfunction(member) and name[0] != "_"
}
print(json.dumps([[*combatlog.__all__, *flags(cli, ""), *declared()], calls]))
"""


class Release:
    def __init__(self, tree):
        self.tree = tree
        self._roots = os.pathsep.join(str(tree / each) for each in ("", "events", "projections"))

    def python(self, *arguments):
        command = [sys.executable, *map(str, arguments)]
        environment = os.environ | {"PYTHONPATH": self._roots, "COMBATLOG_DEBUG": ""}
        return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")

    def __call__(self, *arguments):
        done = self.python("-m", "combatlog", *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    return unpacked("1.0.0", tmp_path_factory)


@pytest.fixture(scope="module")
def second(tmp_path_factory):
    return unpacked("1.1.0", tmp_path_factory)


@pytest.fixture(params=["first", "second"])
def release(request):
    return request.getfixturevalue(request.param)


def unpacked(version, folders):
    command = ["git", "-C", ROOT, "archive", RELEASES[version]]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("this copy has no git history to take the releases from")
    tree = folders.mktemp(version)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(tree)
    return Release(tree)


@pytest.mark.slow
def test_its_chronicle_and_exports_open_whole_and_its_scripts_are_unchanged(release, combatlog):
    scripts = [release.tree / "sample_logs" / f"{name}.fight" for name in NIGHT]
    stored = json.loads(release("record", *scripts, "--json"))
    for script, then in zip(scripts, stored, strict=True):
        name, _ = then["fight"], then.pop("result")
        combatlog.write("export.jsonl", release("export", name))
        combatlog("--db", "restored.db", "restore", "export.jsonl")
        for db in ("combatlog.db", "restored.db"):
            assert holds(combatlog.json("--db", db, "show", name), then)
            combatlog("--db", db, "verify", "--receipt", then["receipt"])
        assert combatlog.json("record", script)["result"] == "unchanged"


def test_a_new_turn_of_its_fight_goes_by_its_rules(first, combatlog):
    sheets = "character Ana: vampire, Strength 4, Presence 2, wounds 4 lethal\ncharacter Bo: mortal"
    first("record", combatlog.write("old.fight", f"dice auto\n{sheets}\nturn\nAna acts\n"))
    combatlog.append(
        "old.fight", "turn\nAna uses Dread Gaze on Bo\nturn\nAna attacks Bo, dice +5; hit 1s\n"
    )
    rolls = combatlog.json("record", "old.fight")["rolls"]
    assert [(x["purpose"], x["pool"]) for x in rolls[:2]] == [("hit", 5), ("damage", 4)]


@pytest.mark.slow
def test_every_script_that_it_shipped_still_runs(release, combatlog):
    scripts = sorted(release.tree.rglob("*.fight"))
    assert len(scripts) > 40
    for script in scripts:
        assert combatlog.json("show", script)["characters"], script


@pytest.mark.slow
def test_the_programs_in_its_manual_still_run(release, combatlog):
    page = next((release.tree / "docs").rglob("api.md")).read_text(encoding="utf-8")
    programs = re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    assert programs
    for program in programs:
        done = Release(ROOT).python("-c", program)
        assert done.returncode == 0, done.stderr


@pytest.mark.slow
def test_its_names_flags_settings_and_arguments_are_all_still_there(release, combatlog):
    (names, calls), (now, _) = (
        json.loads(x.python("-c", SURFACE).stdout) for x in (release, Release(ROOT))
    )
    # Arguments have no flags, only names that nobody types.
    assert [name for name in names if name not in now and not re.search(r" \w+$", name)] == []
    for call, parameters in calls.items():
        kind, name = call.split(".")
        taken = list(inspect.signature(getattr(getattr(today, kind), name)).parameters)
        assert [each for each in taken if each in parameters] == parameters


@pytest.mark.slow
def test_it_refuses_a_newer_chronicle_and_export_clearly(release, combatlog, mugging):
    combatlog.write("new.jsonl", combatlog("export", "alley-mugging").stdout)
    for arguments in (("show", "alley-mugging"), ("--db", "other.db", "restore", "new.jsonl")):
        done = release.python("-m", "combatlog", *arguments)
        assert done.returncode == 2
        assert "a later combatlog wrote this" in done.stderr


GAZE = """
character Mira: vampire, Charisma 3, Intimidation 3, Presence 5, Protean 2{}
character Thug: mortal, Brawl 2
turn
{}
"""
MISSES = "turn\nThug attacks Mira; hit fail"
AS_THE_SECOND_RELEASE_TOOK_THEM = {
    "no dice left": "dice auto" + GAZE.format(", wounds 6 lethal", "Mira uses Awe on Thug"),
    "no roll line": GAZE.format("", f"Mira uses Dread Gaze on Thug\n{MISSES}"),
    "only then lines": GAZE.format("", f"Mira uses Feral Claws\nthen Thug is prone\n{MISSES}"),
    "no target's roll": GAZE.format("", f"Mira uses Majesty\n{MISSES}"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", AS_THE_SECOND_RELEASE_TOOK_THEM)
def test_a_power_that_it_let_go_stays_so_through_verify_restore_and_revision(
    second, combatlog, name
):
    script = combatlog.write("gaze.fight", AS_THE_SECOND_RELEASE_TOOK_THEM[name])
    then = json.loads(second("record", script, "--json"))
    combatlog("--db", "copy.db", "restore", combatlog.write("a.jsonl", second("export", "gaze")))
    assert combatlog.json("record", script)["result"] == "unchanged"
    revised = combatlog.json("record", combatlog.append(script, "date 2024-03-01"), "--amend", "x")
    replayed = combatlog.json("replay", "gaze", "--by-the-book")["replays"][0]
    assert revised["rolls"] == then["rolls"]
    assert revised["characters"] == replayed["characters"] == then["characters"]
    for db in ("combatlog.db", "copy.db"):
        assert combatlog.json("--db", db, "verify")["fights"][0]["notes"] == []


def test_a_power_that_it_let_go_takes_effect_once_its_line_is_amended(second, combatlog):
    script = combatlog.write("gaze.fight", AS_THE_SECOND_RELEASE_TOOK_THEM["only then lines"])
    second("record", script)
    combatlog.edit(script, "Claws", "Claws, by the book")
    assert combatlog.json("record", script, "--amend", "x")["characters"]["Mira"]["blood"] == 9


def test_a_word_of_the_storytellers_own_is_no_change_to_its_script(release, combatlog):
    lines = "Thug is cowed\nThug has Haggling 2\nThug is hidden\nturn\nThug is not cowed"
    release("record", script := combatlog.write("a.fight", GAZE.format("", lines)))
    assert combatlog.json("record", script)["result"] == "unchanged"


@pytest.mark.slow
def test_its_ids_stay_though_secret_lines_are_now_counted_apart(second, combatlog):
    lines = "Mira rolls 4 dice, secret\nMira attacks Thug"
    second("record", script := combatlog.write("a.fight", "dice auto" + GAZE.format("", lines)))
    second("settle", "a", "1.mira.2.hit", "--by", "Jo", "--dice", "2s", "--roll", "so")
    then = combatlog.json("show", "a")["rolls"]
    combatlog.edit(script, "Brawl 2", "Brawl 2, Occult 1")
    assert combatlog.json("record", script, "--amend", "x")["rolls"] == then
    combatlog.append(script, "Mira rolls 2 dice\n")
    assert combatlog.json("record", script, "--amend", "x")["rolls"][-1]["id"] == "1.mira.3.roll"
