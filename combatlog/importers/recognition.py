"""Which tool wrote a file, going by what is in it."""

import re

from attrs import frozen

from combatlog.importers.discord import channel
from combatlog.importers.foundry import actors, messages, text_log
from combatlog.importers.loose_json import Json, documents
from combatlog.importers.record import Log, Unreadable
from combatlog.importers.roll20 import archive, msgdata

WHAT_IS_READ = """\
`import` reads these, whole and as they were saved:
  Foundry VTT  the chat log's Export button; messages.db, or messages as JSON;
               a WoD20 actor's Export Data
  Discord      a channel saved by DiscordChatExporter as JSON (-f Json)
  Roll20       the chat archive, with Show on One Page, saved from the browser"""

_OTHER_DISCORD_EXPORTS = {
    r'"?AuthorID"?[,;\t]"?Author\b': "CSV, which drops the embeds that dice bots answer in",
    r"={20,}\s+Guild: ": "plain text, which does not say who rolled",
    r'(?s)<.*class="?(?:chatlog|preamble)\b': "HTML, which is not read",
}


@frozen
class Actors:
    """Character sheets, where other files hold chat."""

    sheets: list[Json]


def recognise(text: str) -> Log | Actors:
    start = text[:4096].lstrip()
    if not text.strip():
        raise Unreadable("the file is empty")
    if text_log.starts_an_entry(start):
        return text_log.read(text)
    if re.match(r"\{|\[\s*(?:[{\]]|$)", start):
        return _from_json(list(documents(text)))
    if start.startswith("<") and archive.is_one(text):
        return archive.read(text)
    for pattern, what in _OTHER_DISCORD_EXPORTS.items():
        if re.match(pattern, text.lstrip()):
            raise Unreadable(f"this is DiscordChatExporter's {what}: export the channel as JSON")
    raise Unreadable("this is no chat log or character sheet that combatlog knows")


def _from_json(values: list[Json]) -> Log | Actors:
    if channel.is_one(values[0]):
        return channel.read(values)
    entries = [entry for value in values for entry in _entries(value)]
    if any(map(messages.is_one, entries)):
        return messages.read(entries)
    if any(map(actors.is_one, entries)):
        return Actors(list(filter(actors.is_one, messages.surviving(entries))))
    if any(map(msgdata.is_a_message, entries)):
        return msgdata.read(values[0])
    raise Unreadable("this JSON holds no chat messages or character sheet that combatlog knows")


def _entries(value: Json) -> list[Json]:
    """A dump may be a list, a mapping by id, or a database's pairs of key and value."""
    known = (messages.is_one, actors.is_one, msgdata.is_a_message)
    if "$$deleted" in value or any(is_one(value) for is_one in known):
        return [value]
    if "key" in value and "value" in value:
        inner = value["value"].unpacked()
        return [inner] if inner.members else []
    return [entry for inner in (*value, *value.members.values()) for entry in _entries(inner)]
