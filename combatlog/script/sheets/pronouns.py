"""`she/her` or `pronoun she`, on a sheet."""

import re

from combatlog_events.sheet import Pronoun

_FORMS: dict[str, Pronoun] = {
    **dict.fromkeys(("she", "her", "hers"), "she"),
    **dict.fromkeys(("he", "him", "his"), "he"),
    **dict.fromkeys(("they", "them", "their", "theirs"), "they"),
    **dict.fromkeys(("it", "its"), "it"),
}
_FIRST, _ANY = "(?:she|he|they|it)", rf"(?:{'|'.join(_FORMS)})\b"
_MORE = rf"(?: *[/\\] *{_ANY})"

EVERY_FORM = tuple(_FORMS)
PAIRED = re.compile(rf"\b{_FIRST}{_MORE}+", re.IGNORECASE)
# The second way takes any words, so that the error can say which would do.
PRONOUNS = re.compile(
    rf"{PAIRED.pattern}|pronouns?\b:? *[^\s,;]*{_MORE}*|{_FIRST}(?= *(?:[,;]|$))", re.IGNORECASE
)
WHICH_WILL_DO = "the story has the pronouns she, he, they and it: with none, it uses the name"


def pronoun_in(text: str) -> Pronoun | None:
    """Of `she/they`, the first."""
    found = re.search(rf"\b{_ANY}", text.casefold())
    return _FORMS[found[0]] if found else None
