"""The comment above an attack: why it is read as it is, or why it is left loose."""

from collections.abc import Collection, Iterator

from combatlog.importers.fights.armoury import Arm
from combatlog.importers.fights.exchanges import Exchange, Throw
from combatlog.importers.names import shortened
from combatlog.words import listed

_QUOTED = 100  # characters
_DID = {"dodge": "dodged", "parry": "parried", "block": "blocked", "soak": "soaked"}


def of_attack(exchange: Exchange, arm: Arm, spare: Collection[Throw]) -> str:
    parts = [f"Target: {'; '.join(_signs(exchange, exchange.target))}."]
    if exchange.hit.card.weapon:
        parts.append(f'Card: "{shortened(exchange.hit.pool.label, _QUOTED)}".')
    if not arm.is_named:
        parts.append("The log names no weapon.")
    if guessed := [str(each.role) for each in exchange.throws if each.guessed]:
        parts.append(f"Known by where it stands in the log: {listed(guessed)}.")
    if exchange.through > 0 and not exchange.damage:
        parts.append("The log has no damage roll, so no wound is written.")
    if unused := [str(each.role) for each in exchange.throws if each in spare]:
        parts.append(
            f"The rules call for no {listed(unused, 'or')} here, so that stays a loose roll."
        )
    return " ".join(parts)


def of_loose(exchange: Exchange, arm: Arm) -> str:
    why = f"Left loose: {exchange.flaw or exchange.doubt or 'nothing shows the target'}."
    likely = suspects(exchange)
    if not likely:
        return why
    verb = "attacks" if arm.weapon.hand_to_hand else "shoots"
    others = f" (or {listed(likely[1:3], 'or')})" if likely[1:] else ""
    return f"{why} Perhaps: {exchange.attacker} {verb} {likely[0]} with {arm.name}{others}"


def suspects(exchange: Exchange) -> list[str]:
    """Whom it may have been aimed at, the likeliest first."""
    clues = (clue.target for clue in (exchange.noted, exchange.said) if clue)
    names = dict.fromkeys((exchange.chosen, exchange.likeliest, *clues, *exchange.hints))
    return [name for name in names if name and name != exchange.attacker]


def _signs(exchange: Exchange, target: str | None) -> Iterator[str]:
    if exchange.chosen:
        yield f"you chose {target}"
    if answers := [_DID[x.role or ""] for x in (exchange.defence, exchange.soak) if x]:
        yield f"{target} {listed(answers)}"
    for clue in (exchange.noted, exchange.said):
        if clue and clue.target == target:
            yield f'{clue.source} says "{shortened(clue.words, _QUOTED)}"'
