"""What the first release made and accepted still works, tried with that release itself."""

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
from tests.chronicle.test_transfer import holds
from tests.support import ROOT

FIRST_RELEASE = "ce07820"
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
    command = ["git", "-C", ROOT, "archive", FIRST_RELEASE]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("this copy has no git history to take the first release from")
    tree = tmp_path_factory.mktemp("first release")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(tree)
    return Release(tree)


def test_its_chronicle_and_exports_open_whole_and_its_scripts_are_unchanged(first, combatlog):
    scripts = [first.tree / "sample_logs" / f"{name}.fight" for name in NIGHT]
    stored = json.loads(first("record", *scripts, "--json"))
    for script, then in zip(scripts, stored, strict=True):
        name, _ = then["fight"], then.pop("result")
        combatlog.write("export.jsonl", first("export", name))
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


def test_every_script_that_it_shipped_still_runs(first, combatlog):
    scripts = sorted(first.tree.rglob("*.fight"))
    assert len(scripts) > 40
    for script in scripts:
        assert combatlog.json("show", script)["characters"], script


def test_the_programs_in_its_manual_still_run(first, combatlog):
    page = (first.tree / "docs" / "api.md").read_text(encoding="utf-8")
    programs = re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    assert programs
    for program in programs:
        done = Release(ROOT).python("-c", program)
        assert done.returncode == 0, done.stderr


def test_its_names_flags_settings_and_arguments_are_all_still_there(first, combatlog):
    (names, calls), (now, _) = (
        json.loads(x.python("-c", SURFACE).stdout) for x in (first, Release(ROOT))
    )
    # Arguments have no flags, only names that nobody types.
    assert [name for name in names if name not in now and not re.search(r" \w+$", name)] == []
    for call, parameters in calls.items():
        kind, name = call.split(".")
        taken = list(inspect.signature(getattr(getattr(today, kind), name)).parameters)
        assert [each for each in taken if each in parameters] == parameters


def test_it_refuses_a_newer_chronicle_and_export_clearly(first, combatlog, mugging):
    combatlog.write("new.jsonl", combatlog("export", "alley-mugging").stdout)
    for arguments in (("show", "alley-mugging"), ("--db", "other.db", "restore", "new.jsonl")):
        done = first.python("-m", "combatlog", *arguments)
        assert done.returncode == 2
        assert "a later combatlog wrote this" in done.stderr
