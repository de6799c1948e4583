"""Roll20's dice formulas, such as `{5d10!}>6f1`. Here `>6` means 6 or more."""

import re

from combatlog.importers.record import (
    Faces,
    OtherRoll,
    Pool,
    Roll,
    labelled,
    spared_a_botch,
    summed,
)

_LABEL = re.compile(r"\[([^][]*)\]")
_DICE = re.compile(r"(?<![a-z\d])(\d{0,4})d(\d+|f\b)", re.IGNORECASE)
# A comparison straight after `!`, `r`, `cs` or `f` belongs to it, and is not the target.
_MODIFIERS = r"(?:(?:![!p]?|ro?|c[sf]|f)(?:[<>=]?\d+)?|[kd][hl]?\d+|s[ad]?)*+"
_POOL = re.compile(
    rf"d10(?!\d){_MODIFIERS}\s*+(?:\+\s*0\s*)?\}}*{_MODIFIERS}\s*+"
    rf"(?:>=?|=(?=10))\s*\(?(?P<target>\d{{1,3}})\)?{_MODIFIERS}\}}*"
    r"(?P<bonus>(?:\s*[+-]\s*\d{1,4}(?![\dd]))*+)",
    re.IGNORECASE,
)
_SEVERAL_SUMS = re.compile(r"\{[^{},]*,")


def roll_of(
    formula: str, faces: Faces, total: str, *, size: int = 0, target: int | None = None
) -> Roll:
    """`size` and `target` are what the roll's data says, where there is more than a formula."""
    bare = _LABEL.sub("", formula)
    pools = list(_POOL.finditer(bare))
    # Words after a formula are a comment, whatever dice they speak of.
    rest = bare[pools[-1].end() :] if pools else ""
    comment = rest if re.match(r"\s*[^\s)*/+-]", rest) else ""
    dice = _DICE.findall(bare.removesuffix(comment))
    if not dice and not faces:
        return OtherRoll("")

    targets = {int(pool["target"]) for pool in pools} or ({target} if target else set())
    counted = len(targets) == 1 and {sides for _, sides in dice} <= {"10"}
    if not counted or _SEVERAL_SUMS.search(bare) or not re.fullmatch(r"-?\d{1,4}", total):
        return summed(formula, faces, total)
    counts = [count for count, _ in dice]
    bonus = "".join("".join(pool["bonus"] for pool in pools).split())
    label = labelled(comment, *_LABEL.findall(formula))
    return Pool(
        faces=faces,
        size=size or (sum(map(int, counts)) if all(counts) else 0),
        difficulty=targets.pop(),
        reported=int(total),
        automatic=sum(map(int, re.findall(r"[+-]\d+", bonus))),
        scored_as=spared_a_botch(label, int(total)),
        label=label,
        note=label,
    )


def without_rank(who: str) -> str:
    return who.strip().removesuffix("(GM)").strip()
