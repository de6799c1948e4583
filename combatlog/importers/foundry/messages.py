"""Chat messages as Foundry stores them: `messages.db`, or a dump of a later version's."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from combatlog.importers.foundry import cards, formulas
from combatlog.importers.loose_json import Json
from combatlog.importers.markup import Element, fragment
from combatlog.importers.record import Faces, Log, Message, OtherRoll, Roll, from_epoch

TOOL = "Foundry VTT"

Token = tuple[str, str]  # its name, and its id

_BETWEEN_NIGHTS = 4 * 3_600_000  # milliseconds
_PICTURED_FACE = re.compile(r"_(\d\d?)\.\w+$")


def is_one(value: Json) -> bool:
    return "speaker" in value and any(key in value for key in ("content", "rolls", "timestamp"))


def surviving(entries: list[Json]) -> list[Json]:
    """The database only appends: a later line with the same id replaces or deletes an earlier."""
    by_id = {entry["_id"].text or place: entry for place, entry in enumerate(entries)}
    return [entry for entry in by_id.values() if not entry["$$deleted"]]


def read(entries: list[Json]) -> Log:
    stored = sorted(filter(is_one, surviving(entries)), key=lambda x: x["timestamp"].number or 0)
    namesakes = _namesakes(stored)
    messages = (_message(each, namesakes) for each in stored)
    return Log(tool=TOOL, form="chat messages", length=len(stored), messages=messages)


def _namesakes(stored: list[Json]) -> dict[Token, str]:
    """Numbers for tokens of one name that are on stage together.

    In another scene, or on another night, the same character may well have a new token.
    """
    stages: dict[tuple[str, str, int], dict[Token, None]] = {}
    night = before = 0
    for each in stored:
        now, token = each["timestamp"].number or 0, _token(each["speaker"])
        night, before = night + (now - before > _BETWEEN_NIGHTS), now
        on_stage = stages.setdefault((token[0], each["speaker"]["scene"].text, night), {})
        if all(token):
            on_stage[token] = None
    taken = {alias for alias, _, _ in stages}
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(1))
    names: dict[Token, str] = {}
    for token in (token for tokens in stages.values() if len(tokens) > 1 for token in tokens):
        while token not in names:
            if (name := f"{token[0]} {next(numbers[token[0]])}") not in taken:
                names[token] = name
    return names


def _token(speaker: Json) -> Token:
    return speaker["alias"].text, speaker["token"].text


def _message(stored: Json, namesakes: dict[Token, str]) -> Message:
    token = _token(stored["speaker"])
    user = stored["author"] or stored["user"]
    flavour, content = fragment(stored["flavor"].text).text(), stored["content"].text
    rolled = [each.unpacked() for each in list(stored["rolls"]) or [stored["roll"]] if each]
    rolls = _on_card(fragment(content), rolled) if "tray-" in content else ()
    rolls = rolls or tuple(_roll(each, flavour) for each in rolled)
    # Beside dice, the content is their total or some other system's picture of them.
    is_said = not rolls or ("<" not in content and stored["content"].number is None)
    said = fragment(content).text() if is_said else ""
    return Message(
        speaker=namesakes.get(token) or token[0] or user["name"].text or user.text,
        account=user["_id"].text or user.text,
        time=from_epoch(stored["timestamp"].number),
        text=said if rolls else f"{flavour} {said}",
        rolls=rolls,
        secret=bool(stored["whisper"] or stored["blind"]),
    )


def _on_card(card: Element, rolled: list[Json]) -> tuple[Roll, ...]:
    pictured = [_pictured(area) for area in card.every("tray-roll-area")]
    if not any(pictured):
        pictured = [_pictured(card) or tuple(face for each in rolled for face in _faces(each))]
    return cards.read(card.lines("tray-system-area"), pictured)


def _pictured(area: Element) -> Faces:
    faces = []
    for image in area.every("wod-svg", "rolldices"):
        titled = re.fullmatch(r"(\d\d?)", image.attribute("title").strip())
        if found := titled or _PICTURED_FACE.search(image.attribute("src")):
            faces.append(int(found[1]))
    return tuple(faces)


def _roll(roll: Json, flavour: str) -> Roll:
    spelled = (
        f"{die['number'].text}d{die['faces'].text}{''.join(x.text for x in die['modifiers'])}"
        for die in _dice(roll)
    )
    formula = roll["formula"].text or " + ".join(spelled)
    if not formula:
        return OtherRoll("dice that the export does not show")
    flavour = flavour or roll["options"]["flavor"].text
    return formulas.roll_of(formula, _faces(roll), roll["total"].text, flavour)


def _faces(roll: Json) -> Faces:
    results = (result for die in _dice(roll) for result in die["results"])
    counted = (x for x in results if x["active"].value is not False and not x["discarded"])
    return tuple(result["result"].number or 0 for result in counted)


def _dice(roll: Json) -> list[Json]:
    return list(_among(roll["terms"])) or list(_among(roll["dice"]))


def _among(terms: Json) -> Iterator[Json]:
    for term in terms:
        if "faces" in term:
            yield term
        for inner in (term["roll"], *term["rolls"]):  # within brackets or braces
            yield from _dice(inner)
