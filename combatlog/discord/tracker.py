"""The one message that shows how the fight stands. It is made from the shared screen's sight."""

from collections.abc import Iterator

from combatlog.discord.presses import (
    Choose,
    NextTurn,
    Resolve,
    RollAll,
    ShowDesk,
    ShowRolls,
    ShowUndo,
)
from combatlog.discord.replies import Button, clipped
from combatlog.discord.words import state_words, track
from combatlog.live.session.sight import Sight
from combatlog.live.session.wording import Scribe, purpose_words
from combatlog.recap.formats.discord import escape
from combatlog.recap.formats.markdown import MESSAGE, length
from combatlog.rules.ruleset import rules_words
from combatlog.words import listed
from combatlog_events.inputs import Declared

_NAMES_TOLD = 8
_LONGEST_PROMPT = 350  # characters, each of which may need an escape

# They never change, and so tell nobody that anything secret is waiting.
ANYBODYS = {
    "attack": Button("Attack", Choose(("Attack",)), "primary"),
    "defend": Button("Defend", Choose(("Defend",)), "primary"),
    "power": Button("Power", Choose(("Power",)), "primary"),
    "roll": Button("Roll", ShowRolls(), "success"),
    "more": Button("More", ShowDesk()),
}
STORYTELLERS = {
    "resolve": Button("Resolve", Resolve()),
    "next": Button("Next turn", NextTurn()),
    "declare": Button("Declare", Choose()),
    "slow": Button("Roll for the slow", RollAll(everyones=True)),
    "undo": Button("Undo", ShowUndo()),
}


def tracker(sight: Sight) -> str:
    opening = sight.now.opening
    head = [
        f"### {escape(opening.title)}",
        f"-# {escape(f'{sight.when} · {rules_words(opening)}')}",
    ]
    foot = ["", f"**{escape(clipped(_awaited(sight), _LONGEST_PROMPT))}**"]
    scribe = Scribe(sight.everyone.values())
    coming = (scribe.line(line) for line in sight.waiting if isinstance(line, Declared))
    declared = (f"-# Declared: {escape(line)}" for line in coming)
    room = MESSAGE - length("\n".join([*head, *foot]))
    return "\n".join([*head, *_fitted([*_cast(sight), *declared], room), *foot])


def _cast(sight: Sight) -> Iterator[str]:
    """In their order of action, and then the fallen."""
    places = {name: place for place, name in enumerate(sight.line_up)}
    for who in sorted(sight.standing, key=lambda who: places.get(who.name, len(places))):
        mark = " ✓" if who.name in sight.done else " ← up" if who.name == sight.up else ""
        yield f"{track(who)} **{escape(who.name)}** · {escape(state_words(who))}{mark}"
    fallen = (who for who in sight.everyone.values() if not who.standing)
    yield from (f"-# {escape(f'{who.name}: {who.status}')}" for who in fallen)


def _fitted(lines: list[str], room: int) -> Iterator[str]:
    more = "-# …and {} more lines. /sheet lists everybody."
    room -= len(more) + 4
    for place, line in enumerate(lines):
        if (room := room - length(line) - 1) < 0:
            yield more.format(len(lines) - place)
            return
        yield line


def _awaited(sight: Sight) -> str:
    if sight.awaited:
        return f"Waiting for {_named(sight.awaited)} to answer an attack: press Defend."
    if sight.owed:
        rollers = list(dict.fromkeys(roll.actor for roll in sight.owed))
        purpose = purpose_words(sight.owed[0], sight.cause_of(sight.owed[0]))
        return f"Waiting for {_named(rollers)}. {purpose}: press Roll."
    if sight.is_called_off:
        return "The fight is over."
    if sight.is_decided and not sight.is_open:  # though an enemy may still be lying in wait
        return "One side holds the field."
    if not sight.everyone:
        return "Nobody is here yet."
    idle = [who.name for who in sight.standing if who.name not in sight.acted]
    if idle and sight.turn and sight.is_open and not sight.is_held_up:
        return f"Yet to declare: {_named(idle)}."
    return "Waiting for the Storyteller."


def _named(names: list[str]) -> str:
    more = len(names) - _NAMES_TOLD
    return listed([*names[:_NAMES_TOLD], f"{more} more"] if more > 0 else names)
