"""What a setting does, in a few words for people who will never see its key."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from combatlog.rules.keys import about, plain, spelled


def phrase(key: str, values: tuple[object, object]) -> str:
    """What holds once the setting has gone from one value to the other."""
    section, _, name = key.partition(".")
    then, now = map(spelled, values)
    words = written().get(section, {})
    if isinstance(words, str):  # a table, of which this is a row
        return words.format(row=name, then=then, now=now)
    words = words.get(name)
    if isinstance(words, dict):
        words = words.get(now)
    if not isinstance(words, str):
        return f"this rule differs: {about(key).rstrip(' †')}"
    return words.format(then=then, now=now) + f", not {then}" * words.endswith("{now}")


@cache
def written() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def change_words(key: str, values: tuple[object, object]) -> str:
    """`damage.model: flat → rolled`. Of a table's row, only the fields that differ."""
    then, now = plain(values[0]), plain(values[1])
    if isinstance(then, dict) and isinstance(now, dict):
        fields = [x for x in then | now if then.get(x) != now.get(x) and x != "estimated"]
        parts = [f"{x} {_from_and_to(then.get(x, 0), now.get(x, 0))}" for x in fields]
        return f"{key}: {', '.join(parts) or 'which figures are estimates'}"
    return f"{key}: {_from_and_to(then, now)}"


def _from_and_to(then: object, now: object) -> str:
    """Of two lists, only what one has and the other lacks."""
    if isinstance(then, list) and isinstance(now, list):
        lost, gained = [x for x in then if x not in now], [x for x in now if x not in then]
        changes = {"lose": lost, "gain": gained}
        if lost or gained:
            return " and ".join(f"{how} {spelled(x)[1:-1]}" for how, x in changes.items() if x)
    return f"{spelled(then)} → {spelled(now)}"
