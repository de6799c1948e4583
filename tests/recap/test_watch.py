import os

import pexpect
import pytest

from combatlog import Chronicle
from combatlog.recap.contents.playhead import Playhead
from tests.support import COMMAND, needs_unix

RIGHT, LEFT, DOWN, END = "\x1b[C", "\x1b[D", "\x1b[B", "\x1b[F"
REDRAW = "\x0c"


@pytest.fixture
def playhead(night):
    with Chronicle() as chronicle:
        return Playhead(
            [chronicle.fight(name)._version.seen(players=True) for name in chronicle.names()]
        )


def where(playhead):
    return playhead.fight, playhead.step.chapter.turn, playhead.step.text


def test_stepping_forward_and_back_crosses_from_fight_to_fight(playhead):
    playhead.forward("fight")
    assert where(playhead) == (1, 0, "Everyone takes their place.")
    playhead.back("step")
    assert where(playhead)[:2] == (0, 4)
    assert playhead.state.characters["Boss"].status == "dead"
    playhead.back("turn")
    assert where(playhead) == (0, 3, "Nothing happens.")
    assert playhead.state.characters["Boss"].status == "standing"


def test_it_stops_at_either_end(playhead):
    playhead.back("step")
    assert (playhead.progress, where(playhead)) == (0, (0, 0, "Everyone takes their place."))
    playhead.forward("night")
    playhead.forward("turn")
    assert (playhead.progress, where(playhead)[:2]) == (1, (1, 1))


def test_in_a_pipe_it_prints_what_show_would(combatlog, night):
    fights = [combatlog("show", x, "--players").stdout for x in ("ambush-at-the-docks", "the-pier")]
    assert combatlog("watch", *night).stdout == "\n".join(fights)
    assert combatlog("watch", "the-pier", "--storyteller").stdout == (
        combatlog("show", "the-pier").stdout
    )


def test_its_json_is_the_recaps(combatlog, night):
    assert combatlog.json("watch", *night) == combatlog.json("recap", *night)


@needs_unix
def test_at_a_terminal_the_keys_step_through_the_night(night):
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    arguments = [*COMMAND[1:], "watch", *night]
    viewer = pexpect.spawn(COMMAND[0], arguments, env=environment, encoding="utf-8", timeout=30)
    viewer.expect_exact("Everyone takes their place.")
    for keys, words in (
        (RIGHT, "Fog rolls in off the lake."),
        (DOWN, "Vesna damage, 7 dice at 6"),
        (END, "Turn 1 of 1, fight 2"),
        (f"[{LEFT}", "Turn 4 of 4, fight 1"),
    ):
        viewer.send(keys + REDRAW)
        viewer.expect_exact(words)
    viewer.send("q")
    viewer.expect(pexpect.EOF)
    assert viewer.wait() == 0
