"""Foundry's dice formulas, such as `5d10cs>=6df=1 + 1`."""

import re

from combatlog.importers.record import Faces, Pool, Roll, labelled, summed

_FLAVOUR = re.compile(r"\[([^][]*)\]")
_DICE = re.compile(r"(?<![a-z\d])(\d{0,4})d(\d+|[fc])([a-z\d<>=]*)")
_TARGET = re.compile(r"cs(>=|>|=|<=|<)?(\d{0,3})")
_BONUS = re.compile(r"(?:^|([+-]))\s*(\d{1,4})\s*(?=$|[+-])")


def has_dice(formula: str) -> bool:
    return bool(_DICE.search(formula.lower()))


def roll_of(formula: str, faces: Faces, total: str, flavour: str = "") -> Roll:
    bare = _FLAVOUR.sub("", formula).lower()
    dice = _DICE.findall(bare)
    targets = {_difficulty(modifiers) if sides == "10" else None for _, sides, modifiers in dice}
    difficulty = targets.pop() if len(targets) == 1 else None
    if difficulty is None or not re.fullmatch(r"-?\d{1,4}", total):
        return summed(formula, faces, total, flavour)
    counts = [count for count, _, _ in dice]
    outside_brackets = re.sub(r"\([^()]*\)", "()", bare)
    label = labelled(flavour, *_FLAVOUR.findall(formula))
    return Pool(
        faces=faces,
        size=sum(map(int, counts)) if all(counts) else int(bare.startswith("d10")),
        difficulty=difficulty,
        reported=int(total),
        automatic=sum(int(sign + digits) for sign, digits in _BONUS.findall(outside_brackets)),
        label=label,
        note=label,
    )


def _difficulty(modifiers: str) -> int | None:
    found = _TARGET.search(modifiers)
    if not found:
        return None
    comparison, target = found[1] or "=", int(found[2] or 10)
    if comparison == "=":
        return target if target == 10 else None
    return {">=": target, ">": target + 1}.get(comparison)
