"""The messages as the page shows them, for an archive that was saved without its data."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from combatlog.importers.markup import Element, divs_of_class, fragment
from combatlog.importers.record import Faces, Log, Message, Roll, from_epoch
from combatlog.importers.roll20.formulas import roll_of, without_rank
from combatlog.importers.roll20.msgdata import TOOL
from combatlog.importers.window import read_clock

_STAMP = re.compile(r"(\w+ \d\d?, \d{4}) (.*)")
_WHISPER = re.compile(r"\((To|From) (.*)\)")
_ID_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"


def read(page: str, title: str) -> Log:
    length = page.count("data-messageid")
    form = "chat archive, as shown"
    return Log(tool=TOOL, form=form, title=title, length=length, messages=_messages(page))


def _messages(page: str) -> Iterator[Message]:
    # Only the first message of a run says who is speaking, and when.
    by, you, time = "", "", None
    seen: set[str] = set()
    for shown in divs_of_class(page, "message"):
        id, classes = shown.attribute("data-messageid"), shown.classes
        if id in seen or "system" in classes:
            continue
        seen.update(filter(None, [id]))
        by = shown.text_of("by").removesuffix(":") or by
        if stamp := shown.text_of("tstamp"):
            time = _stamped(stamp) or _made_at(id)
        narration = bool(classes & {"emote", "desc"})
        whisper = None if narration else _WHISPER.fullmatch(by)
        if whisper:
            speaker = whisper[2] if whisper[1] == "From" else you
        else:
            speaker = "" if narration else by
            you = speaker if speaker and "you" in classes else you
        typed = any(name.endswith("rollresult") for name in classes)
        to_the_gm = typed and shown.text_of("formula").startswith("(To GM)")
        yield Message(
            speaker=without_rank(speaker),
            time=time,
            text="" if typed else shown.text("by", "tstamp", "flyout"),
            narration=narration,
            rolls=(_typed(shown),)
            if typed
            else tuple(map(_inline, shown.every("inlinerollresult"))),
            secret=bool(whisper or to_the_gm or classes & {"private", "whisper"}),
        )


def _stamped(stamp: str) -> datetime | None:
    if (found := _STAMP.fullmatch(stamp)) and (clock := read_clock(found[2])):
        with suppress(ValueError):
            return datetime.combine(datetime.strptime(found[1], "%B %d, %Y"), clock)
    return None


def _made_at(id: str) -> datetime | None:
    """The last day's stamps have no date; but an id starts with its time, in base 64."""
    if not re.fullmatch(r"-[I-Z][\w-]{18}", id, re.ASCII):
        return None
    return from_epoch(sum(_ID_DIGITS.index(x) * 64**power for power, x in enumerate(id[7::-1])))


def _typed(shown: Element) -> Roll:
    formula = re.sub(r"^(?:\(To GM\))?\s*rolling\s*", "", shown.text_of("formula"))
    dice = [die.text_of("didroll") for die in shown.every("diceroll") if _is_kept(die)]
    return roll_of(formula, _faces(dice), shown.text_of("rolled"))


def _inline(shown: Element) -> Roll:
    tip = fragment(shown.attribute("title") or shown.attribute("original-title"))
    formula = tip.text().removeprefix("Rolling").rpartition(" = ")[0].strip()
    dice = [die.text() for die in tip.every("basicdiceroll") if _is_kept(die)]
    return roll_of(formula, _faces(dice), shown.text())


def _is_kept(die: Element) -> bool:
    return "dropped" not in die.classes


def _faces(dice: list[str]) -> Faces:
    return tuple(int(face) for face in dice if re.fullmatch(r"\d{1,6}", face))
