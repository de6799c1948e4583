"""What a setting does, in a few words for people who will never see its key."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from combatlog.rules.keys import about, spelled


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
