from contextlib import closing

import pytest

from tests.discord.server import Server
from tests.table.conftest import alley  # noqa: F401


@pytest.fixture
def empty(combatlog):
    with closing(Server(combatlog.folder)) as server:
        yield server


@pytest.fixture
def server(alley, empty):  # noqa: F811
    """The alley is in the channel, with its first turn open and both players seated."""
    empty.begin("alley")
    empty.storyteller.do("turn")
    return empty
