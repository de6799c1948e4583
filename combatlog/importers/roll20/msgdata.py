"""The messages as data, which a saved archive carries in a script."""

import html
import re
from collections.abc import Iterator

from attrs import evolve

from combatlog.importers.loose_json import Json
from combatlog.importers.record import Log, Message, Pool, Roll, from_epoch, labelled
from combatlog.importers.roll20 import templates
from combatlog.importers.roll20.formulas import roll_of, without_rank

TOOL = "Roll20"

_SECRET = ("gmrollresult", "secretrollresult", "whisper", "hidden")
_INLINE = re.compile(r"\$\[\[(\d{1,4})(?:\.computed)?\]\]")
_FIELD = re.compile(r"\{\{([^={}]*)=((?:(?!\{\{|\}\}).)*+)\}\}", re.DOTALL)


def is_a_message(value: Json) -> bool:
    return "who" in value and "content" in value and "type" in value


def read(pages: Json, title: str = "") -> Log:
    by_id = {id: x for page in (pages, *pages) for id, x in page.members.items() if x.members}
    stored = sorted(by_id.values(), key=lambda message: message[".priority"].number or 0)
    messages = map(_message, stored)
    return Log(tool=TOOL, form="chat archive", title=title, length=len(stored), messages=messages)


def _message(stored: Json) -> Message:
    kind = stored["type"].text
    message = Message(
        speaker=without_rank(stored["who"].text),
        account=stored["playerid"].text,
        time=from_epoch(stored[".priority"].number),
        secret=kind in _SECRET,
    )
    if kind.endswith("rollresult"):
        return evolve(message, rolls=(_typed_roll(stored),))

    inline = list(stored["inlinerolls"])
    rolls = tuple(_roll(each["expression"].text, each["results"].unpacked()) for each in inline)
    content = stored["content"].text
    fields = {key.strip(): value.strip() for key, value in _FIELD.findall(content)}
    if stored["rolltemplate"] and fields:
        filled = {key: _filled(value, inline) for key, value in fields.items()}
        headings = {int(n): key for key, value in fields.items() for n in _INLINE.findall(value)}
        rolls = templates.read(stored["rolltemplate"].text, filled, headings, rolls)
        is_read = any(isinstance(roll, Pool) or roll.initiative for roll in rolls)
        content = "" if is_read else labelled(*(f"{k}: {v}" for k, v in fields.items() if v))
        message = evolve(message, is_automatic=bool(inline))
    text = "" if kind == "api" else _filled(content, inline)  # a command, which nobody saw
    if kind == "emote":
        text = f"{message.speaker} {text}"
    return evolve(message, text=text, rolls=rolls, narration=kind in ("emote", "desc"))


def _filled(text: str, inline: list[Json]) -> str:
    def total(found: re.Match[str]) -> str:
        roll = inline[int(found[1])] if int(found[1]) < len(inline) else Json()
        return roll["results"].unpacked()["total"].text or "?"

    # The standard library refuses a character reference of thousands of digits.
    return html.unescape(re.sub(r"&(?=#\d{10})", "&amp;", _INLINE.sub(total, text)))


def _typed_roll(stored: Json) -> Roll:
    result = stored["content"].unpacked()
    if "rolls" in result:
        return _roll(stored["origRoll"].text, result)
    formula, faces, total, *_ = (*stored["content"].text.split("|"), "", "")  # the oldest archives
    shown = tuple(map(int, re.findall(r"\d{1,4}", faces)))
    return roll_of(formula or stored["origRoll"].text, shown, total.strip())


def _roll(formula: str, result: Json) -> Roll:
    parts = list(_parts(result["rolls"]))
    dice = [part for part in parts if part["type"].text == "R"]
    kept = (die for part in dice for die in part["results"] if not die["d"])
    goals = (part["mods"]["success"] for part in parts)
    target = next((x["point"].number for x in goals if x["comp"].text == ">="), None)
    return roll_of(
        formula or "+".join(f"{part['dice'].text}d{part['sides'].text}" for part in dice),
        tuple(die["v"].number or 0 for die in kept),
        result["total"].text,
        size=sum(part["dice"].number or 0 for part in dice),
        target=target if all(part["sides"].number == 10 for part in dice) else None,
    )


def _parts(parts: Json) -> Iterator[Json]:
    """A group's parts are lists of parts, to any depth."""
    for part in parts:
        yield part
        if inner := part if part.is_list else part["rolls"]:
            yield from _parts(inner)
