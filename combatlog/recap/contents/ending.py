"""How a fight ended, in a sentence or two."""

from combatlog.words import counted, listed, state_words
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant

_MOST_NAMED = 5


def ending(record: Record) -> str:
    everyone, turns = list(record.state.characters.values()), record.turns
    if not turns or not everyone:
        return "The fight has not begun."
    standing = [who for who in everyone if who.standing]
    if not standing:
        verdict = "nobody is left standing"
    elif len(standing) == len(everyone):
        verdict = "everyone is still standing"
    elif len(record.state.sides_standing()) > 1:
        verdict = _are(standing, "is still standing")
    else:
        verdict = _are(standing, "holds the field")
    sentences = [f"After {counted(turns, 'turn')}, {verdict}.", *_fates(everyone)]
    if record.is_open:
        sentences.append(f"Turn {record.last_turn} is still being played.")
    return " ".join(sentences)


def _fates(everyone: list[Combatant]) -> list[str]:
    """The fallen; or, if there are none, whoever came off worst."""
    fallen: dict[str, list[Combatant]] = {}
    for who in everyone:
        if not who.standing:
            fallen.setdefault(who.status, []).append(who)
    if fallen:
        return [f"{_are(group, state_words(status))}." for status, group in fallen.items()]
    worst = max(everyone, key=lambda who: who.health.damage)
    return [f"{worst.name} is {worst.health.level}."] if worst.health.damage else []


def _are(group: list[Combatant], said_of_one: str) -> str:
    names = [who.name for who in group]
    if len(names) == 1:
        return f"{names[0]} {said_of_one}"
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
    verb, _, rest = said_of_one.partition(" ")
    plural = {"is": "are", "has": "have", "holds": "hold"}[verb]
    return f"{listed(names)} {plural} {rest}"
