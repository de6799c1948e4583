"""What a command's options offer while they are typed: only what the seat may know."""

from combatlog.discord.visit import Visit
from combatlog.live.session.choices import Chooser
from combatlog.live.session.knowledge import reader_for
from combatlog.live.suggestions import suggestions
from combatlog.readings.wanted import LEARNT
from combatlog.rules.house import catalogue
from combatlog.rules.ruleset import CALLED

Offers = dict[str, str]  # the words that are shown, by the value that they stand for


def line(typed: str, visit: Visit) -> Offers:
    """What is typed comes first, as Enter takes the first."""
    seated, seat, everyone = visit.seated, visit.seat, visit.sight.everyone

    def powers_of(name: str) -> list[str]:
        is_theirs = name in everyone and seat.acts_for(everyone[name].sheet)
        return Chooser(seated, visit.sight).powers(name) if is_theirs else []

    reader = seated.game.reader if seat.tells else reader_for(seated, seat)
    found = suggestions(typed, reader.glossary, powers_of)
    lines = [typed, *(typed[: len(typed) - replaced] + word for word, replaced in found)]
    return {each: each for each in lines if each.strip()}


def character(visit: Visit) -> Offers:
    return {name: name for name in visit.sight.everyone}


def fight(visit: Visit) -> Offers:
    return {each["title"]: each["title"] for each in reversed(visit.readable)}


def player(visit: Visit) -> Offers:
    visit.must_tell()
    return {seat.player: seat.player for seat in visit.host.seats.tokens if seat.player}


def rules(visit: Visit) -> Offers:
    return dict(CALLED)


def other_rules(visit: Visit) -> Offers:
    return CALLED | ({LEARNT: "Those that your rolls show"} if visit.seat.tells else {})


def house_rule(visit: Visit) -> Offers:
    return {name: f"{name}: {rule['about']}" for name, rule in catalogue().items()}
