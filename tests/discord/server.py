"""A simulated Discord server with the bot in it, and its members. They are made up."""

import asyncio
import re
from contextlib import closing

import simcord

from combatlog.discord import make_bot
from combatlog.live.session.host import Host
from combatlog.live.session.seats import STORYTELLER


def components(message):
    rows = (row if isinstance(row, dict) else row.to_dict() for row in message.components)
    return [each for row in rows for each in row["components"]]


class Answer:
    """What a member is shown, and can go on from."""

    def __init__(self, member, result):
        self._member, self.result = member, result
        self.messages = [*filter(None, [result.response]), *result.followups]
        self.text = "\n".join(each.content for each in self.messages)
        self._components = components(self.messages[-1]) if self.messages else []
        self.labels = [each["label"] for each in self._components if "label" in each]
        self.options = [y["label"] for x in self._components for y in x.get("options", ())]

    def __contains__(self, words):
        return words in re.sub(r"[\\*]", "", self.text)

    def __repr__(self):
        return f"{self.text}\n{self.labels}\n{self.options}"

    @property
    def is_private(self):
        return bool(self.messages) and all(each.ephemeral for each in self.messages)

    def id_of(self, label):
        fitting = [x for x in self._components if x.get("label", "").startswith(label)]
        assert fitting, (label, self)
        return fitting[0]["custom_id"]

    def press(self, label):
        return self._member.act("click", self.messages[-1], custom_id=self.id_of(label))

    def pick(self, *labels):
        for each in self._components:
            values = {x["label"]: x["value"] for x in each.get("options", ())}
            if set(labels) <= values.keys():
                picked = [values[label] for label in labels]
                return self._member.act(
                    "select", self.messages[-1], picked, custom_id=each["custom_id"]
                )
        raise AssertionError((labels, self))

    def fill(self, **fields):
        return self._member.act("submit_modal", self.result, fields)


class Member:
    def __init__(self, server, actor, channel):
        self._server, self.actor, self.channel = server, actor, channel

    def act(self, verb, *arguments, **options):
        result = self._server.wait(getattr(self.actor, verb)(*arguments, **options))
        return Answer(self, result)

    def slash(self, name, **options):
        return self.act("slash", self.channel, name, **options)

    def do(self, *lines):
        for line in lines:
            answer = self.slash("do", line=line)
            assert "Stored:" in answer, answer
        return answer

    def press(self, label):
        """On the tracker."""
        return self.act("click", self._server.tracker_in(self.channel), label=label)

    def complete(self, name, option, typed="", **filled):
        asked = self.actor.autocomplete(self.channel, name, option, typed, **filled)
        return {each["value"]: each["name"] for each in self._server.wait(asked)}

    def in_channel(self, channel):
        return Member(self._server, self.actor, channel)


class Server:
    def __init__(self, folder):
        self.path = folder / "combatlog.db"
        self._runner = asyncio.Runner()
        self.wait = self._runner.run
        self.env = simcord.Env(make_bot(self.path), settle_timeout=120)
        self.wait(self.env.start())
        self.wait(self._gather())
        self.restart()

    async def _gather(self):
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("fights")
        self.storyteller, self.sam, self.priya, self.onlooker = (
            Member(self, self.guild.add_member(self.env.create_user(name)), self.channel)
            for name in ("jo", "sam", "priya", "lee")
        )

    def build(self, make):
        """Whatever is added to the server has to be while the simulator runs."""

        async def made():
            return make()

        return self.wait(made())

    def restart(self):
        old = self.env.bot
        self.wait(self.env.restart_bot(make_bot(self.path, [self.storyteller.actor.id])))
        old.desk.close()

    def close(self):
        try:
            self.wait(self.env.shutdown())
            self.env.raise_errors()
        finally:
            self.env.bot.desk.close()
            self._runner.close()

    def pass_time(self, seconds):
        self.wait(self.env.advance_time(seconds))

    def begin(self, title):
        self.storyteller.slash("fight", title=title)
        self.storyteller.slash("seat", member=self.sam.actor, player="Sam")
        self.storyteller.slash("seat", member=self.priya.actor, player="Priya")

    def tracker_in(self, channel):
        (tracker,) = (x for x in channel.history(viewer=self.onlooker.actor) if x.components)
        return tracker

    @property
    def tracker(self):
        return self.tracker_in(self.channel).content

    @property
    def public(self):
        return [each.content for each in self.channel.history(viewer=self.onlooker.actor)]

    def report(self, fight):
        with closing(Host(self.path)) as host:
            return host.fight(fight, STORYTELLER).sights.report(STORYTELLER)
