"""Seen a turn at a time, a fight is just what the players' filter makes of the whole."""

from contextlib import closing
from functools import partial

import pytest

from combatlog import Chronicle
from combatlog.live.session import entering
from combatlog.live.session.host import Host
from combatlog.live.session.seats import SCREEN, STORYTELLER, Seat
from combatlog.story.players import ONLOOKER, Viewer
from combatlog.story.players.turn_by_turn import Follower
from combatlog.story.players.viewer import Night, cast_of
from combatlog.story.report import character
from combatlog_projections.record import Record
from tests.support import CASES, SAMPLES, players_view

WITH_SECRETS = [
    path
    for path in (*CASES, *sorted(SAMPLES.glob("*.fight")))
    if ", player " in path.read_text(encoding="utf-8")
    and "continues" not in path.read_text(encoding="utf-8")
]
NIGHT = """
    dice auto
    seed sight
    turn
    Rook attacks Marlowe
    Vesna is "hexed", secret
    turn
    Marlowe gets +2 dice on soak for 3 turns, secret
    Rook gets -1 dice for 3 turns, secret
    Lurker moves 2
    turn
    Rook attacks Marlowe
    go
    undo
    undo
    Thug 2 is obfuscated
    turn
    Thug 2 takes 1 lethal
    character Late: mortal, side gang
    turn
    Rook attacks Late
    Lurker attacks Vesna
    go
    end
    note Afterwards.
    character Later: mortal, side coterie, player Kit
    turn
    undo
    turn
    Thug 2 is no longer obfuscated
    Vesna is no longer "hexed"
    turn
    turn
    Rook attacks Thug 2
    end
    Rook takes 1 lethal
    turn
"""


@pytest.mark.parametrize("path", WITH_SECRETS, ids=lambda path: path.stem)
def test_following_a_script(path, tmp_path):
    with Chronicle(tmp_path / "none.db") as chronicle:
        record = chronicle.preview(path)._version.record
    for viewer in {ONLOOKER, *(Viewer(x.player) for x in cast_of(record) if x.player)}:
        seen, follower = Follower(Night.of([record], viewer)).sees(record.through(1))
        outcomes = list(seen.outcomes)
        for turn in range(2, record.closed + 1):
            lines = [record.opening, *(x for x in record.inputs if x.turn == turn)]
            events = [x for x in record.outcomes if x.turn == turn]
            start = record.through(turn - 1).state
            seen, follower = follower.sees(Record(lines, [], events, start=start))
            outcomes += seen.outcomes
        assert outcomes == players_view(record, viewer).outcomes


def test_following_a_night_with_undos_latecomers_and_secrets(alley, combatlog):
    with closing(Host(combatlog.folder / "combatlog.db")) as host:
        seated = host.put_on("alley")
        for line in NIGHT.strip().splitlines():
            seated.do(partial(entering.enter, line.strip()), STORYTELLER, None)
            for seat in (STORYTELLER, SCREEN, Seat("player", "Sam"), Seat("player", "Priya")):
                sight, whole = seated.sights.of(seat), seated.sights.whole(seat)
                shown = [*(sight.last.outcomes if sight.last else ()), *sight.now.outcomes]
                assert shown == whole.outcomes[len(whole.outcomes) - len(shown) :], line
                assert cards(sight.everyone) == cards(whole.state.characters), line


def cards(everyone):
    return {name: character(who) for name, who in everyone.items()}
