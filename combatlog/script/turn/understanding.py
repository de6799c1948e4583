"""A line is taken if it can mean only one thing. If not, the lines that would do are offered."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.secrecy import mentions_secrecy
from combatlog.script.grammar.spelling import spell_prose
from combatlog.script.lex.cursor import UnknownName
from combatlog.script.lex.text import Misread, prose
from combatlog.script.phrases.advice import as_narration, is_meant_to_count, nearest_readings
from combatlog.script.phrases.readings import Reading, in_secret, readings_of
from combatlog.script.turn.placing import GivenAlready, Placed

_MOST_OFFERS = 6

Place = Callable[[Reading], Placed]


def understood(line: str, glossary: Glossary, place: Place) -> Placed:
    try:
        return _the_only_one(readings_of(line, glossary), place)
    except Misread as error:
        raise _with_advice(error, line, glossary, place) from None


def _the_only_one(readings: list[Reading], place: Place) -> Placed:
    doubt = next(filter(None, (each.doubt for each in readings)), "")
    if len(readings) == 1 and not doubt:
        return place(readings[0])
    ways: dict[str, Placed] = {}
    faults: list[Misread] = []
    for reading in readings:
        try:
            placed = place(Reading(reading.said, is_reworded=True))
            ways.setdefault(placed.written, placed)
        except Misread as error:
            faults.append(error)
    if not ways:
        raise faults[0]
    if len(ways) == 1 and not doubt and all(isinstance(each, GivenAlready) for each in faults):
        return next(iter(ways.values()))
    offers = dict.fromkeys([*ways, *(offer for each in faults for offer in each.offers)])
    raise Misread(doubt or "that could mean more than one thing", 0, list(offers)[:_MOST_OFFERS])


def _with_advice(error: Misread, line: str, glossary: Glossary, place: Place) -> Misread:
    if error.offers:
        return error
    is_secret = mentions_secrecy(line)

    def offered(readings: list[Reading]) -> list[str]:
        return _written(readings, lambda each: place(in_secret(each) if is_secret else each))

    offers = offered(nearest_readings(line, glossary))
    is_a_story = error.is_unworded and not offers and not is_meant_to_count(line, glossary)
    if is_a_story:
        offers = offered(as_narration(line, glossary))
        offers.append(f"{'secret ' * is_secret}note {spell_prose(prose(line))}")
    if not offers:
        return error
    kind = UnknownName if isinstance(error, UnknownName) else Misread
    ending = "" if error.cause.endswith((".", "?", ".)")) else "."
    cause = f"{error.cause}{ending} If it is only story" if is_a_story else error.cause
    advised = kind(cause, error.at, offers[:_MOST_OFFERS])
    advised.is_unworded = is_a_story
    return advised


def _written(readings: Iterable[Reading], place: Place) -> list[str]:
    """Those that have a place here."""
    lines = []
    for reading in readings:
        with suppress(Misread):
            lines.append(place(Reading(reading.said, is_reworded=True)).written)
    return list(dict.fromkeys(lines))
