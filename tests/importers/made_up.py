"""Exports in each tool's format. Everything in them is made up; no tool wrote any of it."""

import base64
import html
import json
import re
from pathlib import Path

from combatlog.importers.conversion import import_text
from combatlog.importers.window import Window
from tests.support import report

EVENING = 1_700_000_000_000  # 2023-11-14 22:13:20 UTC


def imported(export):
    text = export if isinstance(export, str) else json.dumps(export)
    return import_text(text, Path("made up.txt"), Window())


def script(export):
    return imported(export).script


def pools(export):
    """Each roll as `show` reports it."""
    rolls = report(script(export))["rolls"]
    return [(x["actor"], x["dice"], x["difficulty"], x["successes"]) for x in rolls]


def body(export):
    """The script's lines after its cast, without their times or the marks of what was logged."""
    text = re.sub(r'note "\[log: (.*)\]"', r"note \1", script(export))
    text = re.sub(r'( ?)\[log: (.*)\]"', lambda found: f'{found[1] and ", "}{found[2]}"', text)
    lines = text.partition("\nturn 1\n")[2].splitlines()
    return [", ".join(x for x in line.split(", ") if not x.startswith('time "')) for line in lines]


def channel(*messages):
    numbered = [{"id": str(number)} | each for number, each in enumerate(messages)]
    return {"guild": {"name": "Elysium"}, "channel": {"name": "dice"}, "messages": numbered}


def said(who, content, at="2024-05-01T20:00:00+02:00"):
    author = {"name": "handle", "nickname": who, "isBot": False}
    return {"timestamp": at, "content": content, "author": author, "embeds": []}


def answer(content="", *embeds, asker="Ana", command="roll", at="2024-05-01T20:00:00+02:00"):
    return said("Bot", content, at) | {
        "author": {"name": "Bot", "isBot": True},
        "interaction": {"name": command, "user": {"name": "handle", "nickname": asker}},
        "embeds": list(embeds),
    }


def embed(title, fields=None, author="", description="", footer=""):
    return {
        "title": title,
        "description": description,
        "author": {"name": author},
        "footer": {"text": footer},
        "fields": [{"name": name, "value": value} for name, value in (fields or {}).items()],
    }


def text_log(*bodies, who="Ana"):
    entries = (f"[5/1/2024, 8:00:{n:02} PM] {who}\n{text}" for n, text in enumerate(bodies))
    return f"\n{'-' * 27}\n".join(entries)


def card(*lines, dice=()):
    return "\n".join([*lines, *(f"1d10 = {face} = {face}" for face in dice)])


def stored(*rolls, who="Ana", content="", id=None, at=0, **more):
    message = {"_id": id, "timestamp": EVENING + at, "speaker": {"alias": who}, "content": content}
    return message | {"rolls": list(map(json.dumps, rolls))} | more


def foundry_roll(formula, faces, total):
    results = [x if isinstance(x, dict) else {"result": x, "active": True} for x in faces]
    return {"formula": formula, "total": total, "terms": [{"faces": 10, "results": results}]}


def archive(*messages, shown=""):
    pages = [{f"-{n}": {".priority": EVENING + n} | each for n, each in enumerate(messages)}]
    data = base64.b64encode(json.dumps(pages).encode()).decode()
    return page(shown, f'<script>\nvar msgdata = "{data}";</script>')


def page(shown, scripts=""):
    return (
        "<html><title>Chat Log for Elysium</title>\n"
        f'<div class="textchatcontainer">{shown}</div>\n{scripts}</html>'
    )


def results(faces, total, dice=None, sides=10, **mods):
    rolled = [x if isinstance(x, dict) else {"v": x} for x in faces]
    part = {"type": "R", "dice": dice or len(faces), "sides": sides, "results": rolled}
    return {"type": "V", "rolls": [part | {"mods": mods}], "total": total}


def typed(formula, result, who="Ana", kind="rollresult"):
    return {"type": kind, "who": who, "origRoll": formula, "content": json.dumps(result)}


def shown(classes, inside, by="", stamp="", id=""):
    heading = f'<span class="tstamp">{stamp}</span><span class="by">{html.escape(by)}:</span>'
    return (
        f'<div class="message {classes}" data-messageid="{id}">{heading * bool(by)}{inside}</div>'
    )


def shown_dice(formula, faces, total):
    dice = "".join(f'<div class="diceroll d10"><div class="didroll">{x}</div></div>' for x in faces)
    return (
        f'<div class="formula">{html.escape(formula)}</div>'
        f'<div class="formula formattedformula">{dice}</div><div class="rolled">{total}</div>'
    )


def actor(name="Ana", kind="Vampire", items=(), **system):
    attributes = {"strength": {"value": 3}, "dexterity": {"value": 4, "total": 3}}
    system = {"attributes": attributes, "soak": {}} | system
    return {"name": name, "type": kind, "system": system, "items": list(items)}


def item(name, kind, **system):
    return {"name": name, "type": kind, "system": system}


def weapon(name, kind="Melee Weapon", ability="melee", adds="strength", bonus=1, **system):
    attack = {"attribute": "dexterity", "ability": ability}
    damage = {"attribute": adds, "bonus": bonus, "type": "lethal"}
    return item(name, kind, attack=attack, damage=damage, **system)


ONE_OF_EACH = {
    "discord": json.dumps(
        channel(
            said("Zoë", "Go."),
            answer("🎲 **Zoë** Request: `3wod7` Roll: `[9, 7, 2]` = **2** successes", asker="Zoë"),
        ),
        indent=1,
        ensure_ascii=False,
    ),
    "foundry text": text_log(
        "Go.", card("Brawl", "Wits (3)", "Difficulty: 7", "Successes: 2", dice=(9, 7, 2)), who="Zoë"
    ),
    "foundry database": "\n".join(
        json.dumps(each, ensure_ascii=False)
        for each in (
            stored(content="Go."),
            stored(foundry_roll("3d10cs>=7", [9, 7, 2], 2), who="Zoë"),
        )
    ),
    "roll20 data": archive(typed("3d10>7", results([9, 7, 2], 2), who="Zoë (GM)")),
    "roll20 page": page(shown("rollresult", shown_dice("rolling 3d10>7", [9, 7, 2], 2), "Zoë")),
}
