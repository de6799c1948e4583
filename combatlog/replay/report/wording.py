"""A what-if in words, for the terminal and for recaps alike."""

from math import ceil, floor

from combatlog.replay.report.comparison import Unrolled
from combatlog.replay.rerun.divergence import Divergence
from combatlog.replay.sampling.odds import Estimate, Odds
from combatlog.rules.keys import about, plain, spelled
from combatlog.words import counted, listed, percent, side_wins


def change_words(key: str, values: tuple[object, object]) -> str:
    """`damage.model: flat → rolled`. Of a table's row, only the fields that differ."""
    then, now = plain(values[0]), plain(values[1])
    if isinstance(then, dict) and isinstance(now, dict):
        fields = [x for x in then | now if then.get(x) != now.get(x) and x != "estimated"]
        parts = [f"{x} {_from_and_to(then.get(x, 0), now.get(x, 0))}" for x in fields]
        return f"{key}: {', '.join(parts) or 'which figures are estimates'}"
    return f"{key}: {_from_and_to(then, now)}"


def _from_and_to(then: object, now: object) -> str:
    """Of two lists, only what one has and the other lacks."""
    if isinstance(then, list) and isinstance(now, list):
        lost, gained = [x for x in then if x not in now], [x for x in now if x not in then]
        changes = {"lose": lost, "gain": gained}
        if lost or gained:
            return " and ".join(f"{how} {spelled(x)[1:-1]}" for how, x in changes.items() if x)
    return f"{spelled(then)} → {spelled(now)}"


def cause_words(parting: Divergence) -> str:
    if parting.setting and parting.values:
        return f"{change_words(parting.setting, parting.values)} ({about(parting.setting)})"
    if parting.earlier:
        return f"{parting.earlier} ends otherwise"
    if parting.mistake:
        return f"what the table did is dropped: {parting.mistake}"
    return "no one setting can be named"


def unrolled_words(unrolled: Unrolled) -> str:
    if not unrolled.filled + unrolled.inferred:
        return "every die shown is one on record"
    kinds = {"filled in": unrolled.filled, "inferred from results": unrolled.inferred}
    nobody = unrolled.filled + unrolled.inferred
    return (
        f"nobody rolled {nobody} of its {counted(unrolled.dice, 'die', 'dice')} "
        f"({nobody / unrolled.dice:.0%}): {listed([f'{n} {how}' for how, n in kinds.items() if n])}"
    )


def chance_words(chance: Estimate) -> str:
    # Rounded outward, so that an interval never looks surer than it is.
    return f"{percent(chance.value)} ({floor(chance.low * 100)}–{ceil(chance.high * 100)})"


def shift_words(shift: Estimate) -> str:
    """A difference between two chances, in percentage points."""
    return f"{points(shift.value)} ({floor(shift.low * 100):+} to {ceil(shift.high * 100):+})"


def points(shift: float) -> str:
    whole = round(shift * 100)
    return f"{whole:+} point{'s' * (abs(whole) != 1)}"


def winners_words(odds: Odds) -> str:
    ends = [
        f"{side_wins(side or 'nobody')} {chance_words(chance)}"
        for side, chance in odds.winners.items()
    ]
    return "; ".join([*ends, f"undecided {chance_words(odds.undecided)}"])
