"""The ways of saying that a line is secret, and the slips that would leave it in the open."""

import re

from combatlog.errors import nearest
from combatlog_events.inputs import SECRET_ENDING, SECRET_OPENING

_SECRETLY = re.compile(
    r'(?P<kept>"(?:[^"\\]|\\.)*"|#.*)|[\s,]*(?:'
    r"\b(?:secretly|covertly|in secret|privately)\b|[(\[](?:in )?secret(?:ly)?[)\]])",
    re.IGNORECASE,
)
_FIRST_WORD = re.compile(r"[\s,:;-]*secret(?:ly)?\b", re.IGNORECASE)
_KEPT_SECRET = re.compile(r"\b(?:keep|kept|stay|remain)\w*\b|\b(?:is|are|was|were|be) secret!*$")
_SPOKEN_OF = re.compile(r"(?:\b(?:an?|the|no|in|my|y?our|his|her|its|their)|'s) secret\b")

# A word set apart, as `secret` would be: `ST: …`, `[ST] …` or `… (secert)`.
_TAG = re.compile(r"^\W*(?:([a-z ]{2,12}):|[(\[]([a-z ]{2,12})[)\]])|[(\[]([a-z ]{2,12})[)\]]\W*$")
_THE_STORYTELLER = ("st", "gm", "storyteller", "to self", "for me")


def without_secretly(line: str) -> str:
    """Outside its quotations, wherever it stands."""
    return _SECRETLY.sub(lambda found: found["kept"] or "", line)


def has_a_private_tag(note: str) -> bool:
    """`ST: the priest lies` may be an aside, or the Storyteller speaking to the table."""
    if SECRET_OPENING.match(note) or SECRET_ENDING.search(note) or note.lstrip()[:1] in '"“':
        return False
    tags = ["".join(found).strip() for found in _TAG.findall(note.lower())]
    return any(tag in _THE_STORYTELLER or nearest(tag, ["secret"], cutoff=0.8) for tag in tags)


def mentions_secrecy(line: str) -> bool:
    """Then nothing that is offered in its place may be for the players' eyes."""
    return bool(re.search(r"secret|covert|private|\b(?:st|gm) only", line, re.IGNORECASE))


def may_mean_secret(note: str) -> bool:
    """`secret doors line the hall` and `Vic did it secret` may or may not be for the players."""
    if SECRET_OPENING.match(note) or SECRET_ENDING.search(note):
        return False
    ends = note.lower().rstrip("!").endswith(" secret") and not _KEPT_SECRET.search(note)
    return bool(_FIRST_WORD.match(note)) or (ends and not _SPOKEN_OF.search(note))
