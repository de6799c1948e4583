"""Dice Maiden's `/roll`, as both its Ruby and its Rust versions answer."""

import re
from collections.abc import Iterator

from attrs import evolve

from combatlog.importers.discord.reply import Reply, numbers_in
from combatlog.importers.record import Faces, Pool, Roll, labelled, spared_a_botch, summed

_REQUEST = re.compile(r"^(.*?)Request: `([^`]*)`", re.MULTILINE)
_REASON = re.compile(r"Reason: `(.*)`")
_BOLD_LABEL = re.compile(r"\s*\*\*([^*\n]+)\*\*:")
_FACES = re.compile(r"\[([\d, ]+)\]")
_DROPPED = re.compile(r"~~[^~]*~~")
_RESULT = re.compile(r"Result: `(-?\d{1,9})`|(?<!Total: )\*\*(-?\d{1,9})\*\*")
_LABEL = re.compile(r"\(([^()]*[a-z]{3}[^()]*)\)", re.IGNORECASE)
_ALIAS = re.compile(r"(?<!\d)(\d{1,4})wod(\d\d?)")
_DICE = re.compile(r"(?<!\d)(\d{0,4})d(\d+)")
_TARGET = re.compile(r"(?<![a-z])t ?(\d\d?)")
_BONUS = re.compile(r"([+-]) ?(\d{1,3})(?![\dd])")


def rolls(reply: Reply) -> Iterator[Roll]:
    # A nickname may hold anything, a request too.
    named = rf"^\W{{0,5}}{re.escape(reply.asker)}(?=(?:\*\*)? Request: )"
    _, *parts = _REQUEST.split(re.sub(named, "", reply.content))
    roller = reply.asker or "".join(parts[:1]).removeprefix("🎲").strip("* ")
    for request, answer in zip(parts[1::3], parts[2::3], strict=True):
        reason = found[1] if (found := _REASON.search(answer)) else ""
        if bold := _BOLD_LABEL.match(answer):
            reason, answer = labelled(bold[1], reason), answer[bold.end() :]
        answer, start = _DROPPED.sub("", _REASON.sub("", answer)), 0
        for result in _RESULT.finditer(answer):  # a roll set has several
            faces = numbers_in(" ".join(_FACES.findall(answer[start : result.start()])))
            roll = _roll(request.strip("[] "), faces, int(result[1] or result[2]), reason)
            yield evolve(roll, roller=roller)
            start = result.end()


def _roll(request: str, faces: Faces, total: int, reason: str) -> Roll:
    asked, _, comment = request.partition("!")
    label = reason or comment.strip() or " ".join(_LABEL.findall(asked))
    formula = _ALIAS.sub(r"\1d10 t\2 ", _LABEL.sub("", asked).lower())
    dice, targets = _DICE.findall(formula), set(_TARGET.findall(formula))
    if len(targets) != 1 or {sides for _, sides in dice} != {"10"}:
        return summed(asked, faces, total, label)
    return Pool(
        faces=faces,
        size=sum(int(count or 1) for count, _ in dice),
        difficulty=int(targets.pop()),
        reported=total,
        automatic=sum(int(sign + digits) for sign, digits in _BONUS.findall(formula)),
        scored_as=spared_a_botch(label, total),
        label=label,
        note=label,
    )
