"""One line of a script, or one outcome, in plain words."""

from combatlog.engine.character.conditions import GRIPS
from combatlog.story.effects import beginning
from combatlog.story.labels import bracketed
from combatlog.words import counted, listed, state_words
from combatlog_events import outcomes as out
from combatlog_events.base import Outcome
from combatlog_events.inputs import Declared
from combatlog_events.keeping import Disputed, Revised, Settled
from combatlog_events.sheet import Resource

_BLOWS = {
    "punch": "throws a punch at",
    "kick": "aims a kick at",
    "bite": "tries to bite",
    "claws": "claws at",
    "clinch": "grabs at",
    "grapple": "tries to grapple",
    "hold": "tries to hold",
    "tackle": "tries to tackle",
    "sweep": "sweeps at",
    "disarm": "tries to disarm",
    "kiss": "tries the Kiss on",
}
_DEEDS = {
    "sprays": "sprays {targets} with the {gear}",
    "throws": "throws the {gear} at {targets}",
    "dodges": "dodges",
    "parries": "parries",
    "blocks": "blocks",
    "aborts": "aborts to a {word}",
    "reloads": "reloads the {gear}",
    "aims": "takes aim",
    "draws": "draws the {gear}",
    "digs": "digs out the burning round",
    "stands": "stands up",
    "picks": "picks up the {gear}",
    "cancels": "thinks better of it",
    "heals": "wills a wound to close",
    "ignores": "fights through the pain",
    "squeezes": "squeezes {targets}",
    "escapes": "struggles to break free",
    "releases": "lets {targets} go",
    "drinks": "drinks from {targets}",
    "douses": "beats out the flames{on}",
    "gives": "opens a vein for {targets}",
    "unstakes": "pulls the stake from {targets}",
    "ambushes": "steals up on {targets}",
    "regenerates": "tries to regenerate",
}
_STRUGGLES = {
    "frenzy": "fights the frenzy",
    "rotschreck": "fights Rötschreck",
    "degeneration": "searches for remorse",
}
_LOADS = {
    "plain": "plain rounds",
    "silver": "silver",
    "incendiary": "incendiary rounds",
    "dragon fire": "dragon's breath",
}
_UNTOLD_ENDINGS = ("surprised", "startled", "off balance", "terrified", *GRIPS)
_POWERS = {
    "Diablerie": "drinks at the soul of",
    "True Faith": "holds up a holy symbol against",
    "Holy Touch": "presses a holy symbol to",
}
_FATES = {"dead": "dies", "fled": "flees", "torpor": "falls into torpor"}
_ENDINGS = {
    "True Faith": "lowers the holy symbol",
    "blood": "loses the dots that blood forced",
    "a ruling": "feels an effect wear off",
}
_RULINGS = {
    "stands": "it stands",
    "dice": "the dice were corrected",
    "by-the-book": "it goes by the book",
    "adjust": "an adjustment was made",
}


def deed(line: Declared, shot: int = 1) -> str:
    """What a character does, without the name in front or the full stop."""
    targets, options = listed(line.targets), line.options
    gear = line.called or listed(line.gear) or "punch"
    on = f" on {targets}" if targets else ""
    match line.verb:
        case "attacks" if gear in _BLOWS:
            words = f"{_BLOWS[gear]} {targets}"
        case "attacks":
            words = f"attacks {targets} with the {gear}"
        case "shoots":
            words = _shot(line, shot, gear)
        case "moves" | "runs" if line.to:
            words = f"{line.verb} to ({line.to[0]}, {line.to[1]})"
        case "moves" | "runs":
            words = f"{line.verb} {counted(line.amount or 0, 'space')}"
        case "rolls":
            words = _rolling(line) + on
        case "uses" if line.word in _POWERS and targets:
            words = f"{_POWERS[line.word]} {targets}"
        case "uses" | "ends":
            words = f"{line.verb} {line.word}{on}"
        case "ignores" if line.word:
            words = "shakes off a stun"
        case "acts":
            words = f"acts: {line.word}" if line.word else "acts"
        case "resists":
            words = _STRUGGLES[line.word or "frenzy"]
            words += f" ({listed(line.provocations)})" if line.provocations else ""
        case _:
            words = _DEEDS.get(line.verb, "").format(
                targets=targets, gear=gear, word=line.word, on=on
            )
    if options.load and shot == 1:
        words += f"{' with' if line.verb == 'reloads' else ', loaded with'} {_LOADS[options.load]}"
    if options.angle:
        words += " from behind" if options.angle == "behind" else " from the flank"
    label = options.label if words and options.label != line.called else None
    return f"{words} {bracketed(label)}" if label else words


def effect(event: Outcome) -> tuple[str, str] | None:
    """Whom an outcome befalls, and what; or nothing, if the story goes without it."""
    match event:
        case out.Wounded():
            return event.who, f"takes {event.levels} {event.harm}"
        case out.Healed():
            return event.who, f"heals {counted(event.levels, 'level')}"
        case out.PointsChanged():
            verb = "spends" if event.spent else "gains" if event.change > 0 else "loses"
            on = f" on {event.why}" if event.spent and event.why else ""
            return event.who, f"{verb} {abs(event.change)} {resource_words(event.resource)}{on}"
        case out.TraitChanged():
            return event.who, f"now has {event.trait} {event.dots}"
        case out.SheetChanged():
            return event.who, _rewritten(event)
        case out.SideChanged():
            return event.who, f"goes over to {event.side}"
        case out.EffectBegan():
            return event.who, beginning(event)
        case out.EffectEnded() if not event.replaced:
            return event.who, _ENDINGS.get(event.source, f"is no longer under {event.source}")
        case out.TimePassed():
            return ("A day", "passes") if event.days == 1 else (f"{event.days} days", "pass")
        case out.Entered():
            return event.sheet.name, "appears"
        case out.Shifted():
            return event.who, f"shifts to {event.form}"
        case out.ConditionGained() if event.condition not in GRIPS:  # the other is `held`
            return event.who, becoming(event.condition)
        case out.ConditionEnded() if event.condition not in _UNTOLD_ENDINGS:
            verb, _, rest = state_words(event.condition).partition(" ")
            return event.who, f"is no longer {rest}" if verb == "is" else f"no longer has {rest}"
    return None


def becoming(condition: str) -> str:
    return _FATES.get(condition) or state_words(condition)


def resource_words(resource: Resource) -> str:
    return "blood" if resource == "blood" else resource.title()


def history_words(event: Revised | Disputed | Settled, roll: str | None = None) -> str:
    """The `roll` is given by its id, unless there are words for it."""
    reason, roll = f": {event.reason}" if event.reason else "", roll or event.roll
    if isinstance(event, Disputed):
        return f"{_opening(event.by)} disputed {roll}{reason}"
    if isinstance(event, Revised):
        return f"Revision {event.revision}, by {event.by}{reason}"
    detail = f" ({event.detail})" if event.detail else ""
    return f"{_opening(event.by)} settled {roll}, and {_RULINGS[event.ruling]}{detail}{reason}"


def _opening(by: str) -> str:
    """`the Storyteller` takes a capital, but a name is left as its owner writes it."""
    return f"T{by[1:]}" if by.startswith("the ") else by


def _rewritten(event: out.SheetChanged) -> str:
    if event.carries is not None:
        names = [(event.called or {}).get(each, each) for each in event.carries]
        return f"now carries {listed(names) or 'no weapon'}"
    if event.wears is not None:
        return f"now wears {listed(event.wears) or 'no armour'}"
    return f"is now of generation {event.generation}"


def _rolling(line: Declared) -> str:
    if line.traits:
        return f"rolls {' + '.join(line.traits)}"
    return f"rolls {counted(line.amount, 'die', 'dice')}" if line.amount else "makes a roll"


def _shot(line: Declared, shot: int, gun: str) -> str:
    fire = line.options.fire
    at = listed(line.targets) if fire == "auto" else line.targets[(shot - 1) % len(line.targets)]
    if shot > 1:
        return f"fires again at {at}"
    if fire:
        return f"fires {'a burst' if fire == 'burst' else 'full auto'} at {at} with the {gun}"
    return f"shoots at {at} with the {gun}"
