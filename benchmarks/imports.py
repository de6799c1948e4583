"""Importing a 50 MB log beside a 5 MB one."""

import base64
import json
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.measuring import COMMAND, Figure, peak_memory

SMALL, LARGE = 5, 50  # MB
IN_STEP = 12  # ten times the file, and some room for a busy machine


class Throw(NamedTuple):
    number: int
    who: str
    time: datetime
    faces: list[int]
    successes: int


def throws(count: int) -> Iterator[Throw]:
    random = Random(1)
    for number in range(count):
        faces = random.choices(range(1, 11), k=7)
        at = datetime.fromtimestamp(1_700_000_000 + 30 * number, UTC)
        yield Throw(number, f"Player {number % 6}", at, faces, sum(x >= 6 for x in faces))


def roll20(count: int) -> str:
    def message(throw: Throw) -> dict[str, object]:
        dice = {"type": "R", "dice": 7, "sides": 10, "results": [{"v": x} for x in throw.faces]}
        return {
            ".priority": int(throw.time.timestamp() * 1000),
            "type": "rollresult",
            "who": throw.who,
            "origRoll": "7d10>6",
            "signature": "0" * 128,
            "content": json.dumps({"type": "V", "rolls": [dice], "total": throw.successes}),
        }

    data = json.dumps([{f"-{throw.number}": message(throw) for throw in throws(count)}])
    return f'<script>var msgdata = "{base64.b64encode(data.encode()).decode()}";</script>'


def roll20_page(count: int) -> str:
    die = '<div class="diceroll d10"><div class="dicon"><div class="didroll">{}</div></div></div>'
    return "".join(
        f'<div class="message rollresult" data-messageid="-{throw.number}">'
        f'<span class="tstamp">{throw.time:%B %d, %Y %I:%M%p}</span>'
        f'<span class="by">{throw.who}:</span><div class="formula">rolling 7d10&gt;6</div>'
        f'{"".join(map(die.format, throw.faces))}<div class="rolled">{throw.successes}</div></div>'
        for throw in throws(count)
    )


def discord(count: int) -> str:
    messages = [
        {
            "id": str(throw.number),
            "timestamp": throw.time.isoformat(),
            "content": f"Request: `7d10 t6` Roll: `{throw.faces}` = **{throw.successes}**",
            "author": {"name": "Dice Maiden", "isBot": True},
            "interaction": {"name": "roll", "user": {"nickname": throw.who}},
            "embeds": [],
        }
        for throw in throws(count)
    ]
    return json.dumps({"channel": {"name": "dice"}, "messages": messages}, indent=2)


def foundry(count: int) -> str:
    return f"\n{'-' * 27}\n".join(
        f"[{throw.time:%m/%d/%Y, %I:%M:%S %p}] {throw.who}\nKnife (Attack)\n"
        f"Dexterity (3) + Melee (4)\nDifficulty: 6\nSuccesses: {throw.successes}\n"
        + "\n".join(f"1d10 = {face} = {face}" for face in throw.faces)
        for throw in throws(count)
    )


FORMS = {each.__name__: each for each in (roll20, roll20_page, discord, foundry)}


def imports(folder: Path) -> Iterator[Figure]:
    for form in FORMS:
        yield from _growth(folder, form)


def _growth(folder: Path, form: str) -> Iterator[Figure]:
    """Every message is a roll, which is the most work that a log of its size can be."""
    write, log, costs = FORMS[form], folder / "log", []
    for megabytes in (SMALL, LARGE):
        log.write_text(write(megabytes * 10**9 // len(write(1000))), encoding="utf-8")
        started = time.perf_counter()
        peak = peak_memory(*COMMAND, "import", log, "-o", folder / "night.fight", "--force")
        costs.append((time.perf_counter() - started, peak / 1024))
    for measure, unit, small, large in zip(("time", "memory"), ("s", "MB"), *costs, strict=True):
        yield Figure(
            f"import ({form}): {LARGE} MB, beside {SMALL} ({measure})",
            f"{large:.1f} {unit}",
            f"{small:.1f} {unit}",
            large / small,
            most=IN_STEP,
        )
