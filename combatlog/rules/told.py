"""The phrases in which a table has its own weapons, powers and forms told."""

import re
from collections.abc import Iterable

SLOT = re.compile(r"\{([^{}]*)\}")
_SLOTS = ("target", "target's", "their")
_STARTS_WITH_A_VERB = re.compile(r"(?!his |its |this )(?:[a-z]+ly )?[a-z-]+s\b")
_LONGEST = 200


def told_fault(phrases: Iterable[str], *, of_a_weapon: bool) -> str | None:
    """Why the first that cannot be used cannot."""
    for phrase in phrases:
        slots = SLOT.findall(phrase)
        if unknown := [each for each in slots if each not in _SLOTS]:
            return f"`told` has no {{{unknown[0]}}}: use {{target}}, {{target's}} or {{their}}"
        if not _STARTS_WITH_A_VERB.match(phrase) or phrase.endswith("."):
            return (
                "`told` goes after a name, so it starts with a verb in small letters and has no "
                'full stop: "lunges at {target}"'
            )
        if len(phrase) > _LONGEST:
            return f"a `told` phrase can have at most {_LONGEST} characters"
        if of_a_weapon and not any(each.startswith("target") for each in slots):
            return "a weapon's `told` needs {target}, where the name of whoever is hit will go"
    return None
