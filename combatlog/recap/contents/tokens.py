"""What stands for each character on the map and beside their name."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from attrs import frozen

from combatlog_projections.state import Combatant, State

_COLOURS = 4  # as many sides as the style sheet tells apart


@frozen
class Token:
    number: int  # its place in the cast
    initials: str
    side: int


Tokens = dict[str, Token]


def tokens(fights: Sequence[State]) -> list[Tokens]:
    """For each fight. A name keeps its initials from one to the next, and a side its colour."""
    marks = initials(name for fight in fights for name in fight.everyone)
    colours: dict[str, int] = {}
    casts = []
    for fight in fights:
        cast = list(fight.everyone.values())
        colours |= _colours(cast, colours)
        casts.append(
            {x.name: Token(place, marks[x.name], colours[x.side]) for place, x in enumerate(cast)}
        )
    return casts


def initials(names: Iterable[str]) -> dict[str, str]:
    """`Ro` for Rook, `Rx` for Roxy if she comes second, and `T12` for Thug 12. No two are alike."""
    choices = {name: list(_choices(name)) for name in dict.fromkeys(names)}
    chosen: dict[str, str] = {}
    taken: set[str] = set()

    def choose(name: str, among: Iterable[str]) -> None:
        if free := next((each for each in among if each.casefold() not in taken), None):
            chosen[name] = free
            taken.add(free.casefold())

    # Everyone is offered their plainest before anyone's second choice can take it.
    for name, (plainest, *_) in choices.items():
        choose(name, [plainest])
    numbers = count(1)
    for name, others in choices.items():
        if name not in chosen:
            choose(name, others)
        if name not in chosen:
            choose(name, (f"{others[0][0]}{number}" for number in numbers))
    return {name: chosen[name] for name in choices}


def _choices(name: str) -> Iterator[str]:
    words = "".join(x if x.isalnum() else " " for x in name).split() or ["?"]
    number = words.pop()[-3:] if words[1:] and words[-1].isdigit() else ""
    first, *later = (letter for word in words for letter in word)
    if number or not later:
        yield first + number
    if words[1:]:
        yield first + words[-1][0] + number
    for letter in later:
        yield first + letter + number


def _colours(cast: list[Combatant], earlier: dict[str, int]) -> dict[str, int]:
    """A side that is new, or whose colour another here has, takes the least used.

    The players' side comes first, and so has the same one in every fight and on every screen.
    """
    played = {who.side for who in cast if who.sheet.player}
    sides = list(dict.fromkeys(who.side for who in cast))
    sides.sort(key=lambda side: (side not in played, side not in earlier))
    colours, used = {}, Counter[int]()
    for side in sides:
        colour = None if side in played else earlier.get(side)
        if colour is None or used[colour]:
            colour = min(range(_COLOURS), key=used.__getitem__)
        colours[side] = colour
        used[colour] += 1
    return colours
