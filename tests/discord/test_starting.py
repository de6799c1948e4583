"""`combatlog discord`, as far as it goes with Discord's own answers stood in for."""

import sys
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import aiohttp
import discord
import pytest

from combatlog.discord.bot import Bot

TOKEN = "MadeUp.for-a.test_only"


@pytest.fixture
def signing_in(monkeypatch):
    """Nothing here reaches the network. It gives the tokens that were tried."""
    tried, failure = [], []

    async def login(bot, token):
        tried.append(token)
        if failure:
            raise failure[0]
        bot._application = SimpleNamespace(id=42, name="Scribe")

    async def connect(bot):
        pass

    monkeypatch.setattr(Bot, "login", login)
    monkeypatch.setattr(Bot, "connect", connect)
    monkeypatch.delenv("COMBATLOG_DISCORD_TOKEN", raising=False)
    return SimpleNamespace(tried=tried, fails_with=failure.append)


def test_it_asks_for_the_token_and_prints_the_invitation(combatlog, signing_in):
    result = combatlog("discord", "--storyteller", "7", input=f' "{TOKEN}" \n')
    assert signing_in.tried == [TOKEN]
    assert TOKEN not in result.output
    assert "user ID 7" in result.stdout
    (link,) = (line for line in result.stdout.splitlines() if line.startswith("https://"))
    asked = parse_qs(urlsplit(link).query)
    assert (asked["client_id"], asked["scope"]) == (["42"], ["bot applications.commands"])
    wanted = {x for x, y in discord.Permissions(int(asked["permissions"][0])) if y}
    assert wanted == {"read_messages", "send_messages", "send_messages_in_threads", "attach_files"}


@pytest.mark.parametrize(
    ("token", "failure", "words"),
    [
        (TOKEN, discord.LoginFailure(), "Reset Token"),
        (TOKEN, aiohttp.ClientError(), "cannot be reached"),
        ("123456789012345678", None, "not a bot's token"),
    ],
)
def test_a_failure_has_a_cause_and_a_cure(
    combatlog, signing_in, monkeypatch, token, failure, words
):
    monkeypatch.setenv("COMBATLOG_DISCORD_TOKEN", token)
    signing_in.fails_with(failure)
    said = combatlog.error("discord")
    assert words in said
    assert token not in said


def test_without_its_library_it_says_how_to_get_it(combatlog, signing_in, monkeypatch):
    monkeypatch.setitem(sys.modules, "discord", None)
    monkeypatch.delitem(sys.modules, "combatlog.discord.bot")
    assert ".[discord]" in combatlog.error("discord")


def test_a_name_is_no_user_id(combatlog, signing_in):
    assert "Copy User ID" in combatlog.error("discord", "--storyteller", "jo")
