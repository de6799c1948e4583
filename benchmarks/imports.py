"""Importing a 50 MB log beside a 5 MB one, and rebuilding attacks beside a plain import."""

import base64
import json
import resource
import subprocess
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.measuring import COMMAND, Figure, peak_memory

SMALL, LARGE = 5, 50  # MB
DUELLISTS = ("Ana", "Bo", "Cyd", "Dov")
TURNS = 300  # of the shorter night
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


def night(count: int) -> str:
    """Foundry's cards for `count` turns of four duellists, in fights of three turns."""
    random, entries, fights = Random(1), [], 0

    def card(who: str, heading: str, dice: int, ones: bool = False) -> int:
        faces = random.choices(range(1, 11), k=dice)
        successes = max(sum(x >= 6 for x in faces) - faces.count(1) * ones, 0)
        rolled = "\n".join(f"1d10 = {face} = {face}" for face in faces)
        post(who, f"{heading}\nDifficulty: 6\nSuccesses: {successes}\n{rolled}")
        return successes

    def post(who: str, text: str) -> None:
        at = datetime.fromtimestamp(1_700_000_000 + 10 * len(entries) + 3600 * fights, UTC)
        entries.append(f"[{at:%m/%d/%Y, %I:%M:%S %p}] {who}\n{text}")

    for turn in range(count):
        fights = turn // 3
        order = sorted(((random.randint(1, 10), name) for name in DUELLISTS), reverse=True)
        for die, name in order:
            post(name, f"Rolling initiative\n{die} + 6 = {die + 6}")
        for _, name in order:
            target = random.choice([other for other in DUELLISTS if other != name])
            post("Storyteller", f"{name} goes for {target}.")
            if hit := card(name, "Club (Attack)\nDexterity (3) + Melee (3)", 6, ones=True):
                if card(name, f"Club (Damage)\nStrength (2) + {hit - 1} + 2 (Bashing)", hit + 3):
                    card(target, "Rolling soak\nBashing (4)", 4)
    return f"\n{'-' * 27}\n".join(entries)


FORMS = {each.__name__: each for each in (roll20, roll20_page, discord, foundry)}


def imports(folder: Path) -> Iterator[Figure]:
    for form in FORMS:
        yield from _growth(folder, form)
    yield from attacks(folder)


def attacks(folder: Path) -> Iterator[Figure]:
    log, costs = folder / "log", []
    plain = (*COMMAND, "import", log, "-o", folder / "night.fight", "--force")
    for turns in (TURNS, 10 * TURNS):
        log.write_text(night(turns), encoding="utf-8")
        rounds = [[_cpu(*plain, *more) for more in ([], ["--attacks"])] for _ in range(3)]
        loose, rebuilt = map(min, zip(*rounds, strict=True))
        costs.append(rebuilt)
        work = f"import --attacks of {turns:,} turns, beside a plain import"
        yield Figure(work, f"{rebuilt:.1f} s", f"{loose:.1f} s", rebuilt / loose, most=1.5)
    short, long = costs
    work = f"import --attacks of {10 * TURNS:,} turns, beside {TURNS}"
    yield Figure(work, f"{long:.1f} s", f"{short:.1f} s", long / short, most=IN_STEP)


def _cpu(*command: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        list(map(str, command)), stdin=subprocess.DEVNULL, capture_output=True, check=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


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
