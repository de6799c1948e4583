"""Small turns of phrase that messages and narration share."""

import re
from collections.abc import Sequence

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBERED = re.compile(r"(.*[^\W\d]) (\d{1,3})")  # `Thug 2`

_UNSEEN = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def plain_verb(verb: str) -> str:
    """`fire`, from `fires`."""
    if verb.endswith(("ches", "shes", "sses", "xes", "goes", "does")):
        return verb[:-2]
    if verb.endswith("ies") and len(verb) > len("dies"):
        return f"{verb[:-3]}y"
    return {"is": "are", "has": "have"}.get(verb, verb.removesuffix("s"))


def gerund(verb: str) -> str:
    """`firing`, from `fires`."""
    plain = "be" if verb == "is" else plain_verb(verb)
    if re.fullmatch("[^aeiou]*[aeiou][bdglmnprt]", plain):
        return f"{plain}{plain[-1]}ing"
    return re.sub("(?<=.[^e])e$", "", plain) + "ing"


def result_words(result: tuple[int, bool], *, total: bool = False) -> str:
    successes, botch = result
    if total:
        return str(successes)
    if botch:
        return "a botch"
    return counted(successes, "success", "successes") if successes else "a failure"


def turn_words(turn: int) -> str:
    return f"Turn {turn}" if turn else "The downtime before the first turn"


def percent(chance: float) -> str:
    """Never rounded to certain or to impossible."""
    if 0 < chance < 0.001:
        return f"1 in {round(1 / chance):,}" if chance > 1e-9 else "under 1 in a billion"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{chance:.0%}" if chance in (0, 1) or 0.1 <= chance <= 0.99 else f"{chance:.1%}"


def state_words(condition: str) -> str:
    if condition in ("fled", "broken ribs"):
        return f"has {condition}"
    if condition.endswith((" broken", " severed")):
        return "has a {1} {0}".format(*condition.rsplit(maxsplit=1))
    if condition in ("gut wound", "battle scar"):
        return f"has a {condition}"
    return "is in torpor" if condition == "torpor" else f"is {condition}"


def visible(text: str) -> str:
    """`text` on one line, with nothing in it that a terminal would obey or that reorders it."""
    if text.isprintable():
        return text
    return _UNSEEN.sub(lambda found: " " if found[0].isspace() else ascii(found[0])[1:-1], text)


def side_wins(side: str) -> str:
    """`coterie wins` and `Magnus wins`, but `hunters win`."""
    several = side.islower() and side.endswith("s") and not side.endswith(("ss", "us"))
    return f"{side} win" if several else f"{side} wins"


def with_a_stop(text: str) -> str:
    """Unless it has one already, as after `Hollis W.`."""
    return text if text.rstrip("”’\"'").endswith((".", "!", "?", "…")) else f"{text}."
