"""Restarts, repeats, and a Discord that fails."""

import sqlite3
import threading
import time
from contextlib import closing

import pytest

from combatlog.errors import CombatlogError
from combatlog.readings.reading import Reading

MESSAGES = "/channels/*/messages*"
TURNS = (
    "Marlowe rolls 3 dice; roll 2s",
    "turn",
    "note Rain.",
    "turn",
    "note Thunder.",
    "turn",
    "go",
)


def declared(server):
    return server.storyteller.press("More").options


def test_seats_and_buttons_survive_a_restart(server):
    menu, told = server.sam.press("Attack").press("Knife"), server.public
    server.restart()
    assert server.public == told
    menu.press("Marlowe")
    server.storyteller.press("Resolve")
    form = server.sam.press("Roll").press("Type real dice")
    server.restart()
    form.fill(dice="1 1 2 2 2 2")
    assert [roll["botch"] for roll in server.report("alley")["rolls"]] == [True]


def test_an_interaction_that_comes_twice_counts_once(server):
    seen = []
    server.env.backend.subscribers.append(lambda *event: seen.append(event))
    server.sam.do("Rook attacks Marlowe")
    (event,) = (each for each in seen if each[0] == "INTERACTION_CREATE")
    server.restart()
    server.build(lambda: server.env.backend.emit(*event))
    server.wait(server.env.settle())
    assert declared(server) == ["Rook attacks Marlowe with knife"]


def test_a_button_that_is_pressed_again_for_want_of_an_answer_counts_once(server):
    menu = server.sam.press("Attack").press("Knife")
    server.env.inject_error("PATCH", "/webhooks/*")
    menu.press("Marlowe")
    assert "Declared" in menu.press("Marlowe")
    assert declared(server) == ["Rook attacks Marlowe with knife"]


def test_a_line_is_kept_though_it_cannot_be_acknowledged(server):
    server.env.inject_error("POST", "/interactions/*", times=2)
    server.sam.slash("do", line="Rook dodges")
    assert "Declared: Rook dodges" in server.tracker


@pytest.mark.slow
@pytest.mark.parametrize("status", [500, 429, 403])
@pytest.mark.parametrize("restarts", [False, True])
def test_the_channel_catches_up(server, status, restarts):
    def other():
        return server.guild.create_text_channel("untroubled")

    jo, untroubled = server.storyteller, server.build(other)
    jo.in_channel(untroubled).slash("fight", title="alley")
    server.env.inject_error("*", f"/channels/{server.channel.id}/*", status=status, times=None)
    before = server.public
    for line in TURNS:
        answer = jo.do(line)
        server.pass_time(2)
    assert server.public == before
    assert "The channel is behind" in answer
    assert ("Edit Channel" in answer) == (status == 403)
    server.env.backend.faults.clear()
    server.restart() if restarts else server.pass_time(20)
    assert len(server.public) == 4
    assert server.public == [x.content for x in untroubled.history(viewer=server.onlooker.actor)]


@pytest.mark.slow
@pytest.mark.parametrize("method", ["POST", "PATCH", "DELETE"])
@pytest.mark.parametrize("status", [500, 400])
def test_one_failure_leaves_one_tracker_and_no_passage_twice(server, method, status):
    for line in TURNS:
        server.env.inject_error(method, MESSAGES, status=status)
        server.storyteller.do(line)
    server.pass_time(60)
    assert [x.partition("\n")[0] for x in server.public] == [
        *(f"### Turn {turn}" for turn in (1, 2, 3)),
        "### Alley",
    ]
    assert "Turn 4" in server.tracker


def test_a_message_that_is_sent_again_has_the_same_nonce(server):
    sent = len(server.env.http_requests)
    server.env.inject_error("POST", MESSAGES)
    server.storyteller.do("note Rain.")
    server.restart()
    posts = [x.json for x in server.env.http_requests[sent:] if x.path.endswith("/messages")]
    first, again = (each for each in posts if "Rain" in each["content"])
    assert (first["nonce"], first["enforce_nonce"]) == (again["nonce"], True)


def test_a_tracker_that_is_deleted_comes_back(server):
    tracker = server.tracker_in(server.channel)
    server.build(lambda: server.env.backend.delete_message(server.channel.id, tracker.id))
    server.sam.do("Rook dodges")
    assert "Declared: Rook dodges" in server.tracker


def test_a_line_is_acknowledged_though_the_chronicle_is_held(server):
    requests, meanwhile = server.env.backend.http_requests, []
    sent = len(requests)

    def let_go_once_acknowledged():
        while len(requests) == sent:
            time.sleep(0.01)
        meanwhile.extend(each.path.rpartition("/")[2] for each in requests[sent:])
        other.rollback()

    with closing(sqlite3.connect(server.path, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        (holder := threading.Thread(target=let_go_once_acknowledged)).start()
        server.sam.do("Rook dodges")
        holder.join()
    assert meanwhile == ["callback"]


def test_a_forecast_leaves_the_chronicle_free_for_play(server, monkeypatch):
    keeper = server.env.bot.desk._keeper

    def forecast(reading):
        raise CombatlogError(keeper.now(lambda: "the chronicle's thread answered"))

    monkeypatch.setattr(Reading, "forecast", forecast)
    assert "thread answered" in server.storyteller.slash("forecast")


def test_the_storyteller_is_told_of_an_older_copy_and_nothing_is_lost(server):
    older = server.path.read_bytes()
    server.sam.do("Rook dodges")
    server.path.write_bytes(older)
    assert "older copy" not in server.priya.do("Vesna dodges")
    desk = server.storyteller.press("More")
    assert "older copy" in desk
    assert desk.options == ["Rook dodges", "Vesna dodges"]
    assert not any("older copy" in each for each in server.public)


def test_words_that_discord_blocks_hold_up_nothing(server):
    server.env.inject_error("POST", MESSAGES, status=400, code=200000)
    server.storyteller.do("note Something blocked.", "note Rain.")
    blocked, rain, _ = server.public
    assert "would not take" in blocked
    assert rain == "> Rain."


def test_a_paste_that_is_refused_is_handed_back(server):
    text = "character Brick: vampire\nBrick atacks Rook"
    refused = server.storyteller.slash("characters").fill(text=text)
    assert "Brick atacks Rook" in refused
    assert server.wait(refused.messages[-1].attachments[0].read()).decode() == text
    assert "Brick" not in server.tracker
