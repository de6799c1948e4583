"""Changing who is in a fight: their sheets, their players and their places."""

from collections.abc import Callable

from attrs import evolve

from combatlog.live.session import entering
from combatlog.live.session.refusals import Refused
from combatlog.live.session.seated_fight import SeatedFight
from combatlog.live.session.seats import Seat
from combatlog.live.session.sheet_form import SheetForm, from_the_start
from combatlog.script.lex.text import quoted
from combatlog.words import counted
from combatlog_events.base import Input
from combatlog_events.inputs import CharacterJoined, DiceDrawn, Line
from combatlog_events.sheet import Pronoun, Sheet
from combatlog_projections.state import Combatant

_BETWEEN_SIDES = 3  # steps, on a new map


def hand_over(name: str, player: str | None, seated: SeatedFight, seat: Seat) -> None:
    """Give a character to a player; or, with none, back to the Storyteller."""
    _rewrite(seated, name, lambda sheet: evolve(sheet, player=player), "a character changed hands")


def refer_to(name: str, pronoun: Pronoun | None, seated: SeatedFight, seat: Seat) -> None:
    _rewrite(seated, name, lambda sheet: evolve(sheet, pronoun=pronoun), "a sheet was corrected")


def change(name: str, form: SheetForm, seated: SeatedFight, seat: Seat) -> list[int]:
    """From now on."""
    return _at_once(form.lines(called(name, seated, seat)), seated, seat)


def correct(
    name: str, form: SheetForm, seated: SeatedFight, seat: Seat, *, may_roll: bool
) -> list[int]:
    """From the start, so that whatever has been played is worked out again."""
    game, lines = seated.game, form.lines(called(name, seated, seat))
    if not lines:
        return []
    before = set(game.record.every(DiceDrawn))
    # The players read the reason, and may not know that anybody else is there.
    whose = f"{name}'s" if called(name, seated, seat).sheet.player else "a"
    _rewrite(
        seated,
        name,
        lambda sheet: from_the_start(sheet, lines, game.fresh_reader()),
        f"{whose} sheet was corrected",
    )
    if (new := set(game.record.every(DiceDrawn)) - before) and not may_roll:
        raise Refused(
            f"this calls for dice that nobody rolled, in {counted(len(new), 'roll')}: "
            "let the program roll them, or make the change from now on"
        )
    return []


def send_away(name: str, seated: SeatedFight, seat: Seat) -> list[int]:
    return _at_once([f"{quoted(called(name, seated, seat).name)} is dismissed"], seated, seat)


def strike_out(name: str, seated: SeatedFight, seat: Seat) -> list[int]:
    """As if they had never been there."""
    typed, slug = seated.game.record.typed, called(name, seated, seat).sheet.slug
    if any(name in (x.actor, *x.targets) for x in typed if isinstance(x, Line)):
        raise Refused(f"{name} has taken part already, and so can only leave from now on")

    def is_theirs(line: Input) -> bool:
        if isinstance(line, CharacterJoined):
            return line.sheet.name == name
        return getattr(line, "id", "").split(".")[1:2] == [slug]  # initiative, or a `check`

    seated.game.rewrite([x for x in typed if not is_theirs(x)], "a character was taken out")
    return []


def place_everybody(seated: SeatedFight, seat: Seat) -> None:
    """Those who are not on the map yet, in a rank for each side."""
    everyone = seated.sights.of(seat).everyone.values()
    sides, taken = list(dict.fromkeys(x.side for x in everyone)), {x.position for x in everyone}
    places = {}
    for who in (each for each in everyone if each.position is None):
        rank = ((sides.index(who.side) * _BETWEEN_SIDES, x) for x in range(len(everyone) + 1))
        places[who.name] = next(place for place in rank if place not in taken)
        taken.add(places[who.name])
    inputs = [
        evolve(line, sheet=evolve(line.sheet, position=places[line.sheet.name]))
        if isinstance(line, CharacterJoined) and line.sheet.name in places
        else line
        for line in seated.game.record.typed
    ]
    seated.game.rewrite(inputs, "a map was made")


def called(name: str, seated: SeatedFight, seat: Seat) -> Combatant:
    if (who := seated.sights.of(seat).everyone.get(name)) is None:
        raise Refused(f"nobody in this fight is called {name!r}")
    return who


def _at_once(lines: list[str], seated: SeatedFight, seat: Seat) -> list[int]:
    """Unless that would resolve what others have declared."""
    sight = seated.sights.of(seat)
    go = ["go"] * (not sight.waiting and not sight.is_held_up)
    return entering.enter("\n".join([*lines, *go]), seated, seat) if lines else []


def _rewrite(seated: SeatedFight, name: str, how: Callable[[Sheet], Sheet], reason: str) -> None:
    typed = seated.game.record.typed
    theirs = [x for x in typed if isinstance(x, CharacterJoined) and x.sheet.name == name]
    if not theirs:
        raise Refused(f"no character {name!r} has a sheet of their own in this fight")
    now = {id(line): evolve(line, sheet=how(line.sheet)) for line in theirs}
    seated.game.rewrite([now.get(id(line), line) for line in typed], reason)
    seated.sights.catch_up()
