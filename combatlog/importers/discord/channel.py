"""A channel's messages."""

from contextlib import suppress
from datetime import UTC, datetime

from combatlog.importers.discord import botch, dice_maiden, realm_of_darkness, tzimisce
from combatlog.importers.discord.reply import Embed, Reply, as_shown
from combatlog.importers.loose_json import Json
from combatlog.importers.record import Log, Message, Roll, Unreadable

# A bot is known by its answers, as anyone may host or rename one.
_BOTS = (realm_of_darkness.rolls, tzimisce.rolls, botch.rolls, dice_maiden.rolls)


def is_one(value: Json) -> bool:
    messages = value["messages"]
    first = next(iter(messages), Json())
    return messages.is_list and ("guild" in value or "channel" in value or "embeds" in first)


def read(exports: list[Json]) -> Log:
    """`exports` are the parts of one channel, which may overlap."""
    everything = (message for export in exports for message in export["messages"])
    by_id = {message["id"].text or place: message for place, message in enumerate(everything)}
    timed = [(_time(message), message) for message in by_id.values()]
    timed.sort(key=lambda pair: pair[0] if pair[0].tzinfo else pair[0].replace(tzinfo=UTC))
    return Log(
        tool="Discord",
        form="DiscordChatExporter JSON",
        title=f"{exports[0]['guild']['name'].text} {exports[0]['channel']['name'].text}".strip(),
        length=len(timed),
        messages=(_message(message, time, by_id) for time, message in timed),
    )


def _time(message: Json) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(message["timestamp"].text)
    written = message["timestamp"].text[:40]
    raise Unreadable(f"message {message['id'].text[:40]} has no readable timestamp: {written!r}")


def _message(message: Json, time: datetime, by_id: dict[str | int, Json]) -> Message:
    content, embeds = as_shown(message["content"]), list(map(Embed.of, message["embeds"]))
    author, interaction = message["author"], message["interaction"]
    if not (author["isBot"] or interaction):  # a person can type what a bot would say
        return Message(speaker=_name(author), time=time, text=content)

    answered = by_id.get(message["reference"]["messageId"].text, Json())
    asker = _name(interaction["user"] or answered["interaction"]["user"] or answered["author"])
    rolls = tuple(
        roll
        for place, embed in enumerate(embeds or [Embed.of(Json())])
        for roll in _rolls(
            Reply(
                content="" if place else content,
                embed=embed,
                command=interaction["name"].text,
                asker=asker,
            )
        )
    )
    if rolls:
        return Message(speaker=asker or _name(author), time=time, rolls=rolls)
    text = " ".join([content, *(embed.text for embed in embeds)])
    turn = realm_of_darkness.tracked_turn(embeds[0]) if embeds else None
    declared = tuple(embeds[0].fields.items()) if turn else ()
    return Message(
        speaker=_name(author),
        time=time,
        text=text,
        is_automatic=bool(interaction or turn),  # any other bot may be relaying a player's words
        turn=turn,
        declared=declared,
    )


def _rolls(reply: Reply) -> tuple[Roll, ...]:
    return next(filter(None, (tuple(bot(reply)) for bot in _BOTS)), ())


def _name(user: Json) -> str:
    return user["nickname"].text or user["name"].text
