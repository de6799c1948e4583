"""What many tests need: a fight from a few lines, and the outside data."""

import os
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from combatlog import Chronicle
from combatlog.story.players import ALL_PLAYERS, View
from combatlog.story.players.viewer import Night

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "sample_logs"
CASES = sorted((ROOT / "tests" / "cases").rglob("*.fight"))


COMMAND = (sys.executable, "-m", "combatlog")

needs_unix = pytest.mark.skipif(
    sys.platform == "win32", reason="it needs a Unix terminal, signals or process limits"
)


def fight(script):
    """Play a script in memory."""
    with Chronicle(ROOT / "no such chronicle.db") as chronicle:
        return chronicle.preview_text(dedent(script))


def report(script):
    return fight(script).report()


def rolls(report, actor=None, purpose=None, turn=None):
    wanted = {"actor": actor, "purpose": purpose, "turn": turn}
    return [
        roll
        for roll in report["rolls"]
        if all(value is None or roll[key] == value for key, value in wanted.items())
    ]


def outside(folder):
    """Other people's data, which is kept beside the checkout and never in it."""
    path = Path(os.environ.get("COMBATLOG_TEST_DATA", ROOT.parent / "shared")) / folder
    if not path.is_dir():
        unavailable(f"the outside test data ({folder}) is not here: set COMBATLOG_TEST_DATA")
    return path


def unavailable(reason):
    """Skip; but CI must run everything."""
    if os.environ.get("COMBATLOG_TEST_ALL"):
        pytest.fail(reason)
    pytest.skip(reason)


def players_view(record, viewer=ALL_PLAYERS):
    return View(Night(viewer))(record)
