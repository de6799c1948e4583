"""The chat log as Foundry's Export button saves it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime

from combatlog.importers.foundry import cards, formulas
from combatlog.importers.foundry.messages import TOOL
from combatlog.importers.record import Log, Message, OtherRoll, Roll, Unreadable, initiative_of
from combatlog.importers.window import read_clock

_RULE = "-" * 27
_HEADER = re.compile(r"\[(\d\d?)/(\d\d?)/(\d{4}),?\s+(\d\d?:\d\d:\d\d)\W?([AP]M)?\]\s?(.*)")
_HALF_A_HEADER = re.compile(r"\[[\d/,:\sAPM]*|-+")
_ONE_DIE = re.compile(r"1d10 = (\d\d?) = \1")
_TRACKERS_ROLL = re.compile(r"1d10 ?[+-] ?-?\d{1,2}(?:\.\d+)?")
_ARITHMETIC = re.compile(r"[\d\s()*/+-]+")
_NO_ALIAS = ("undefined", "null")


def starts_an_entry(text: str) -> bool:
    return bool(_HEADER.match(text))


def read(text: str) -> Log:
    length = text.count(_RULE) + 1
    return Log(
        tool=TOOL, form="text export", length=length, messages=_messages(text), marks_whispers=False
    )


def _messages(text: str) -> Iterator[Message]:
    header, start, number = None, 0, 0
    body: list[str] = []
    for number, line in _lines(text):
        # A player can type a rule or a header. An entry starts only where one follows the other.
        if (header is None or body[-1:] == [_RULE]) and (found := _HEADER.fullmatch(line)):
            if header:
                yield _message(header, body[:-1], start)
            header, body, start = found, [], number
        else:
            body.append(line)
    if _is_cut_off(body):
        raise Unreadable("the file is cut off: its last entry stops in the middle", number)
    if header:
        yield _message(header, body[:-1] if body[-1:] == [_RULE] else body, start)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, found in enumerate(re.finditer(r"([^\r\n]*)(?:\r*\n|\r|$)", text), start=1):
        if line := found[1].strip():
            yield number, line


def _is_cut_off(body: list[str]) -> bool:
    *above, last = body or [""]
    if above[-1:] == [_RULE]:
        return bool(_HALF_A_HEADER.fullmatch(last))
    half_a_die = not _ONE_DIE.fullmatch(last) and "1d10 = ".startswith(last[:7])
    is_a_card = bool(above) and (_ONE_DIE.fullmatch(above[-1]) or cards.read(above, []))
    return bool(half_a_die and is_a_card) or cards.is_unfinished(body)


def _message(header: re.Match[str], body: list[str], line: int) -> Message:
    speaker, time = "" if header[6] in _NO_ALIAS else header[6], _time(header, line)
    end = len(body)
    while end and _is_a_roll(body[end - 1]):
        end -= 1
    content, rolled = body[:end], [each.split(" = ") for each in body[end:]]

    dice = [int(found[1]) for found in map(_ONE_DIE.fullmatch, body[end:]) if found]
    if len(dice) == len(rolled) and (on_card := cards.read(content, [tuple(dice)])):
        return Message(speaker=speaker, time=time, rolls=on_card)
    rolls = tuple(_plain_roll(*each) for each in rolled)
    if rolled and content == rolled[0][-1:]:  # a plain roll's content is its total
        content = []
    return Message(speaker=speaker, time=time, text=" ".join(content), rolls=rolls)


def _plain_roll(formula: str, terms: str, total: str) -> Roll:
    """The export drops a roll's flavour, so the tracker's initiative is known by its shape."""
    if _TRACKERS_ROLL.fullmatch(formula):
        initiative = initiative_of(total, terms.partition(" ")[0])
        return OtherRoll(f"initiative: {terms} = {total}", initiative=initiative)
    return formulas.roll_of(formula, (), total)


def _is_a_roll(line: str) -> bool:
    parts = line.split(" = ")
    if len(parts) != 3 or not re.fullmatch(r"-?\d+(?:\.\d+)?", parts[2]):
        return False
    starts_as_one = re.match(r"[\d({-]|d\d|\w+\(", parts[0])
    return bool((starts_as_one and formulas.has_dice(parts[0])) or _ARITHMETIC.fullmatch(parts[0]))


def _time(header: re.Match[str], line: int) -> datetime:
    month, day, year = map(int, header.groups()[:3])
    if clock := read_clock(header[4] + (header[5] or "")):
        with suppress(ValueError):
            return datetime.combine(date(year, month, day), clock)
    written = header[0].partition("]")[0][1:]
    raise Unreadable(f"{written} is not a time as Foundry writes them, month first", line)
