"""Who may do what, and where."""

import discord
import pytest

from combatlog.discord import make_bot
from tests.table.serving import Served

EVERY_COMMAND = {
    "fight": {"title": "Alley"},
    "do": {"line": "Rook dodges"},
    "roll": {},
    "characters": {},
    "sheet": {},
    "audit": {"fight": "Alley"},
    "dispute": {"roll": "1.rook.1.hit", "reason": "No", "fight": "Alley"},
    "settle": {"roll": "1.rook.1.hit", "ruling": "stands", "reason": "No"},
    "recap": {"fight": "Alley"},
    "whatif": {"rules": "second", "fight": "Alley"},
    "forecast": {},
}


def receipt(combatlog):
    return combatlog.sql("SELECT count(*) FROM events")


def test_somebody_with_no_seat_reaches_nothing(combatlog, server):
    before, lee = receipt(combatlog), server.onlooker
    answers = [lee.slash(name, **options) for name, options in EVERY_COMMAND.items()]
    answers += [lee.slash("seat", member=lee.actor, player="Sam")]
    rows = server.tracker_in(server.channel).components
    answers += [lee.press(each.label) for row in rows for each in row.children]
    for answer in answers:
        assert answer.is_private
        assert "no seat here" in answer or "is the Storyteller's" in answer
    assert lee.complete("recap", "fight") == lee.complete("sheet", "character") == {}
    assert receipt(combatlog) == before


def test_a_seat_is_only_in_its_own_server(combatlog, server):
    def elsewhere():
        guild = server.env.create_guild("Sam's own", owner=server.sam.actor.user)
        return guild.add_member(server.sam.actor.user), guild.create_text_channel("general")

    before, (owner, channel) = receipt(combatlog), server.build(elsewhere)
    for name in ("fight", "recap", "audit"):
        there = server.wait(owner.slash(channel, name, **EVERY_COMMAND[name]))
        in_private = server.wait(owner.user.slash(name, **EVERY_COMMAND[name]))
        assert "no seat here" in there.response.content
        assert "no seat here" in in_private.response.content
    assert receipt(combatlog) == before


def test_a_player_has_only_what_a_player_has_at_the_table(combatlog, server):
    before, sam = receipt(combatlog), server.sam
    assert "You do not play Vesna" in sam.slash("do", line="Vesna dodges")
    answers = [sam.slash("do", line=line) for line in ("go", "turn", "Marlowe takes 3 lethal")]
    answers += map(sam.press, ("Resolve", "Next turn", "Declare", "Roll for the slow", "Undo"))
    answers += [sam.slash(x, **EVERY_COMMAND[x]) for x in ("fight", "characters", "settle")]
    answers += [sam.slash("seat", member=sam.actor, player="Priya")]
    assert all("Storyteller's" in answer and answer.is_private for answer in answers)
    assert receipt(combatlog) == before


def test_a_fight_that_is_only_prepared_is_closed_to_players(server):
    own = server.build(lambda: server.guild.create_text_channel("own"))
    server.storyteller.do("end")
    server.storyteller.in_channel(own).slash("fight", title="Trap", continues="Alley")
    assert list(server.sam.complete("recap", "fight")) == ["Alley"]
    for name in ("recap", "audit"):
        assert "no seat at that fight" in server.sam.slash(name, fight="Trap")


def test_a_seat_that_is_given_away_is_lost_with_its_open_menus(server):
    menu = server.sam.press("Attack").press("Knife")
    server.storyteller.slash("seat", member=server.onlooker.actor, player="SAM")
    assert "no seat here" in menu.press("Marlowe")
    server.onlooker.do("Rook dodges")
    server.storyteller.slash("seat", member=server.onlooker.actor)
    assert "no seat here" in server.onlooker.slash("sheet")


def test_a_misspelt_player_is_pointed_out(server):
    seated = server.storyteller.slash("seat", member=server.onlooker.actor, player="Pryia")
    assert "did you mean Priya?" in seated


def test_with_nobody_named_the_storyteller_is_the_owner(empty):
    old = empty.env.bot
    empty.wait(empty.env.restart_bot(make_bot(empty.path)))
    old.desk.close()
    assert empty.env.bot.desk.storytellers == {empty.env.bot.application.owner.id}
    assert "no seat here" in empty.storyteller.slash("fight", title="Mine")


def test_it_asks_for_no_privileged_intent(empty):
    assert isinstance(empty.env.bot, discord.Client)
    assert dict(filter(lambda x: x[1], empty.env.bot.intents)) == {"guilds": True}


@pytest.mark.parametrize("lacking", ["view_channel", "send_messages"])
def test_a_missing_permission_has_its_cause_and_cure(combatlog, empty, lacking):
    def closed():
        jo, guild = empty.storyteller.actor, empty.guild
        overwrites = {
            guild.default_role: discord.PermissionOverwrite(**{lacking: False}),
            jo: discord.PermissionOverwrite(view_channel=True, send_messages=True),
        }
        return guild.create_text_channel("closed", overwrites=overwrites)

    refused = empty.storyteller.in_channel(empty.build(closed)).slash("fight", title="Pier")
    assert lacking.replace("_", " ").title() in refused
    assert "Edit Channel" in refused
    assert not empty.path.exists()


def test_nor_is_its_title_on_a_phone_or_in_the_players_recap(combatlog, server):
    own = server.build(lambda: server.guild.create_text_channel("own"))
    server.storyteller.do("end")
    server.storyteller.in_channel(own).slash("fight", title="Trap", continues="Alley")
    assert "Trap" not in combatlog("recap", "--all").stdout
    assert "Trap" in combatlog("recap", "--all", "--storyteller").stdout
    with Served(combatlog.folder, "alley") as table:
        assert "Trap" not in table.sam.panel("chronicle")
        assert "Trap" in table.storyteller.panel("chronicle")
