"""Joining an action's outcomes into sentences."""

from collections.abc import Mapping

from combatlog.story.sentences import deed, effect
from combatlog.words import counted, listed
from combatlog_events import outcomes as out
from combatlog_events.base import Outcome
from combatlog_events.inputs import Declared, Line

_TRYING = ("rolls", "uses", "resists", "escapes", "heals", "regenerates", "digs")
_DEFENDS = {
    "dodge": "dodges",
    "parry": "parries",
    "block": "blocks",
    "move": "gets out of the way",
    "leap": "leaps clear",
}


class Prose:
    """Clauses about the same person run on into one sentence."""

    def __init__(self, lines: Mapping[str, Line], line: Line | None) -> None:
        self._lines, self._line = lines, line
        self._sentences: list[tuple[str, list[str]]] = []
        self._defence: out.Defended | None = None
        self._botched = False
        self._unharmed: str | None = None
        self._level: tuple[str, str] | None = None

    def add(self, event: Outcome) -> None:
        if not isinstance(event, out.Wounded | out.Rolled):
            self._say_level(event)
        match event:
            case out.OrderSet() if len(event.order) > 1:
                self._say("Initiative:", ", then ".join(event.order))
            case out.ActionTaken() if isinstance(self._line, Declared):
                self._say_unharmed()
                self._say(event.actor, deed(self._line, event.shot), fresh=True)
            case out.ActionSkipped():
                self._skipped(event)
            case out.Rolled():
                self._rolled(event)
            case out.Missed() | out.Defended() | out.Avoided() | out.Hit():
                self._exchange(event)
            case out.Exploded():
                near = f"goes off {counted(event.yards, 'yard')} from {event.near}"
                self._say("It", near if event.near else "lies there with the pin still in")
            case out.Soaked() if not event.left:
                self._unharmed = None
                self._say(event.who, "shrugs it off")
            case _:
                self._befalls(event)

    def finished(self) -> str:
        self._say_level(None)
        self._say_unharmed()
        label = self._line.options.label if self._line else None
        text = " ".join(f"{who} {listed(clauses)}." for who, clauses in self._sentences)
        ruled = label and text and not isinstance(self._line, Declared)
        return f"{text[:-1]} ({label})." if ruled else text

    def _say(self, who: str, clause: str, *, fresh: bool = False) -> None:
        if not clause:
            return
        if self._sentences and self._sentences[-1][0] == who and not fresh:
            self._sentences[-1][1].append(clause)
        else:
            self._sentences.append((who, [clause]))

    def _skipped(self, event: out.ActionSkipped) -> None:
        line = self._lines.get(event.action)
        what = "defend" if line is not self._line else "act"
        if isinstance(line, Declared) and line.verb == "shoots":
            what = "shoot"
        elif isinstance(line, Declared) and line.verb == "attacks":
            what = f"attack {line.targets[0]}"
        self._say(event.actor, f"cannot {what}: {event.why}", fresh=True)

    def _rolled(self, roll: out.Rolled) -> None:
        line = self._line
        if roll.purpose in ("hit", "riposte"):
            self._botched = roll.botch
        if roll.purpose == "riposte":
            self._say(roll.actor, "ripostes")
        elif roll.purpose == "courage" and roll.successes:
            self._say(roll.actor, "stands firm")
        elif roll.purpose == "resist" and isinstance(line, Declared) and line.verb in _TRYING:
            self._say(
                roll.actor, f"resists with {counted(roll.successes or 0, 'success', 'successes')}"
            )
        elif isinstance(line, Declared) and roll.purpose in ("roll", "heal", "stamina"):
            if line.verb in _TRYING and roll.actor == line.actor:
                got = f"gets {counted(roll.successes or 0, 'success', 'successes')}"
                self._say(
                    roll.actor, "botches" if roll.botch else got if roll.successes else "fails"
                )

    def _exchange(self, event: out.Missed | out.Defended | out.Avoided | out.Hit) -> None:
        if isinstance(event, out.Defended):
            self._defence = event
            return
        self._say_unharmed()
        defence, self._defence = self._defence, None
        line = self._line
        thrown = isinstance(line, Declared) and line.verb == "throws"
        whom = f" {event.target}" if line and len(line.targets) > 1 else ""
        if isinstance(event, out.Missed):
            self._defence = defence
            self._say(event.attacker, "botches" if self._botched and not whom else f"misses{whom}")
        elif isinstance(event, out.Avoided):
            self._say(event.target, _DEFENDS[defence.how] if defence else "dodges")
        elif thrown:
            self._say(event.target, "is caught in the blast")
        else:
            where = f"{whom} in the {event.place}" if whom else f" the {event.place}"
            despite = f" despite a {defence.how}" if defence else ""
            self._say(event.attacker, f"hits{where if event.place else whom}{despite}")
            self._unharmed = event.target

    def _befalls(self, event: Outcome) -> None:
        if said := effect(event):
            if said[0] == self._unharmed and isinstance(event, out.Wounded | out.ConditionGained):
                self._unharmed = None
            self._say(*said)
        if isinstance(event, out.Wounded | out.Healed):
            self._level = event.who, event.health.level

    def _say_level(self, coming: Outcome | None) -> None:
        """How badly somebody is hurt; unless it is about to be said that it is worse than that."""
        level, self._level = self._level, None
        worse = isinstance(coming, out.ConditionGained) and coming.condition in ("dead", "torpor")
        if level and not worse:
            self._say(level[0], f"is {level[1]}")

    def _say_unharmed(self) -> None:
        if self._unharmed:
            self._say(self._unharmed, "is not harmed")
            self._unharmed = None
