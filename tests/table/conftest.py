from pathlib import Path

import pytest

from tests.recap.conftest import browser, playwright  # noqa: F401
from tests.table.serving import Served


@pytest.fixture
def alley(combatlog):
    combatlog("record", Path(__file__).with_name("alley.fight"))


@pytest.fixture
def table(combatlog, alley):
    """The alley, served, with its first turn open."""
    with Served(combatlog.folder, "alley") as served:
        served.storyteller.enter("turn")
        yield served
