import json
import sqlite3
from contextlib import closing
from textwrap import dedent

import pytest
from attrs import evolve
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from combatlog.cli import cli
from combatlog.replay.sampling import budgets
from tests.support import SAMPLES

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "long", settings.get_profile("seeded"), derandomize=False, max_examples=3000
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "playwright" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def small_verdicts(request, monkeypatch):
    """A verdict or a search takes seconds, which only the tests of its figures need to spend."""
    if request.path.parent.name not in ("replay", "tactics"):
        monkeypatch.setattr(budgets, "VERDICT", evolve(budgets.VERDICT, most=budgets.FEWEST_RUNS))
        monkeypatch.setattr(budgets, "CAUSES", evolve(budgets.CAUSES, rolls=1000))
    if not request.node.get_closest_marker("searches"):
        monkeypatch.setattr(budgets.Searches, "rolls_for", lambda self, groups: 0)


class Shell:
    """Runs commands in an empty folder, as a user would."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, status=0, input=None):
        result = CliRunner().invoke(cli, list(map(str, arguments)), input, catch_exceptions=False)
        assert status is None or result.exit_code == status, result.output
        return result

    def json(self, *arguments, status=0):
        return json.loads(self(*arguments, "--json", status=status).stdout)

    def error(self, *arguments):
        return self(*arguments, status=2).stderr

    def write(self, name, text):
        (self.folder / name).write_text(dedent(text), encoding="utf-8")
        return name

    def edit(self, name, old, new):
        text = (self.folder / name).read_text(encoding="utf-8")
        assert old in text
        (self.folder / name).write_text(text.replace(old, new), encoding="utf-8")
        return name

    def append(self, name, lines):
        with (self.folder / name).open("a", encoding="utf-8") as file:
            file.write(dedent(lines))
        return name

    def sql(self, *statements):
        with closing(sqlite3.connect(self.folder / "combatlog.db")) as db, db:
            return [db.execute(statement).fetchall() for statement in statements][-1]


@pytest.fixture
def combatlog(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COMBATLOG_DEBUG", "1")
    monkeypatch.delenv("COMBATLOG_DB", raising=False)
    return Shell(tmp_path)


@pytest.fixture
def mugging(combatlog):
    """The alley mugging, recorded. Its script is at hand to be changed."""
    combatlog.write("mugging.fight", (SAMPLES / "alley-mugging.fight").read_text(encoding="utf-8"))
    return combatlog.json("record", "mugging.fight")
