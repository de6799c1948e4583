"""A session, driven with no server, as any other front end would."""

from contextlib import closing
from functools import partial

import pytest

from combatlog.live.session import entering, setting_up
from combatlog.live.session.host import Host
from combatlog.live.session.refusals import NotYours, Refused
from combatlog.live.session.seats import SCREEN, STORYTELLER, Seat
from combatlog.live.session.table_rules import TableRules

SAM = Seat("player", "Sam")
CAST = "character Rook: vampire, player Sam\ncharacter Help: mortal\ncharacter Undo: mortal"


@pytest.fixture
def say(tmp_path):
    with closing(Host(tmp_path / "a.db")) as host:
        docks = setting_up.begin(host, "Docks", None, TableRules("v20"), [CAST, "turn"])

        def say(seat, line, key=None):
            host.do(docks, partial(entering.enter, line), seat, key)
            return [each.actor for each in docks.sights.of(STORYTELLER).waiting]

        yield say


def test_each_seat_may_do_only_its_own(say):
    assert say(SAM, "Rook attacks Help") == ["Rook"]
    for seat, line in ((SAM, "Help dodges"), (SAM, "end"), (SAM, "undo Rook"), (SCREEN, "undo")):
        with pytest.raises(NotYours):
            say(seat, line)
    assert say(SAM, "undo") == []


def test_a_refusal_is_given_again_for_its_key_with_its_line(say):
    with pytest.raises(Refused) as first:
        say(SAM, "Rook dodges\nRook attacks Hlep", key="k")
    with pytest.raises(Refused) as again:
        say(SAM, "Rook dodges", key="k")
    assert (again.value.causes, again.value.line) == (first.value.causes, "Rook attacks Hlep")


def test_somebody_named_like_a_command_can_act(say):
    assert say(STORYTELLER, "Help dodges\nundo dodges") == ["Help", "Undo"]
    assert say(STORYTELLER, "undo Help") == ["Undo"]
    with pytest.raises(Refused, match="does nothing at the shared table"):
        say(STORYTELLER, "help")
