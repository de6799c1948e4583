"""Joining an action's outcomes into sentences."""

from collections.abc import Mapping
from itertools import groupby

from attrs import define, evolve

from combatlog.engine.character.conditions import GRIPS
from combatlog.engine.core.declarations import EXTRA_ACTION
from combatlog.story.effects import lingering_power
from combatlog.story.fates import Fates
from combatlog.story.sentences import becoming, deed, effect
from combatlog.words import counted, listed
from combatlog_events import outcomes as out
from combatlog_events.base import Outcome
from combatlog_events.inputs import Declared, Line, Ruled

_TRYING = (
    "rolls",
    "uses",
    "resists",
    "escapes",
    "heals",
    "regenerates",
    "digs",
    "shifts",
    "ambushes",
)
_SAYS_WHAT_IT_BUYS = ("heals", "ignores", "uses")
_GOES_WITHOUT_SAYING = {
    ("stands", "prone"),
    ("releases", "held"),
    ("douses", "on fire"),
    ("unstakes", "staked"),
}
_DEFENDS = {
    "dodge": "dodges",
    "parry": "parries",
    "block": "blocks",
    "move": "gets out of the way",
    "leap": "leaps clear",
}
_ATTEMPTS = {
    f"{verb}s": verb
    for verb in ("shoot", "throw", "move", "run", "heal", "shift", "aim", "regenerate", "drink")
} | {"gives": "give blood", "douses": "put it out", "ignores": "shrug it off"}
_FLAMES = {  # if they harm, and if not
    "conditions.on fire": ("burns", "withstands the flames for now"),
    "conditions.in sunlight": ("burns in the sun", "withstands the sun for now"),
}
_SPARED: dict[str | None, str] = {"Diablerie": "is no vampire who has been drunk dry"}
_SAID_ONCE = ("is no longer ", "is ", "takes ", "misses ", "now has ")


@define
class _Sentence:
    who: str
    clauses: list[str]
    but: bool = False  # it thwarts the sentence before, and is joined to it

    def __str__(self) -> str:
        """`is hurt` and `is dazed` share their verb."""
        parts = []
        for verb, run in groupby(self.clauses, _shared_verb):
            rests = [clause.removeprefix(verb) for clause in run]
            parts += [verb + listed(rests)] if verb else rests
        return f"{self.who} {listed(parts)}"


class Prose:
    """Clauses about the same person run on into one sentence."""

    def __init__(self, lines: Mapping[str, Line], line: Line | None, fates: Fates) -> None:
        self._fates = fates  # as the passage leaves them
        self._lines, self._line = lines, line
        self._verb = line.verb if isinstance(line, Declared) else None
        self._sentences: list[_Sentence] = []
        self._defence: out.Defended | None = None
        self._botched = self._has_exploded = False
        self._lapsed: out.EffectEnded | None = None  # if that is the last thing said
        # These two wait to be said, as what comes next may overtake them.
        self._unharmed: tuple[str, str] | None = None
        self._level: tuple[str, str] | None = None

    def add(self, event: Outcome) -> None:
        if isinstance(event, out.ConditionGained) and event.condition in ("dead", "torpor"):
            self._forget_lesser_hurts(event.who)
        elif not isinstance(event, out.Wounded | out.Rolled):
            self._say_level()
        match event:
            case out.OrderSet() if len(event.order) > 1:
                self._say(event.order[0], f"has the initiative, then {listed(event.order[1:])}")
            case out.ActionTaken() if isinstance(self._line, Declared):
                self._say_unharmed()
                self._say(event.actor, deed(self._line, event.shot), fresh=True)
            case out.ActionSkipped():
                self._skipped(event)
            case out.Rolled():
                self._rolled(event)
            case out.Defended():
                self._defence = event
            case out.Avoided() if self._verb == "ambushes":
                self._say(event.target, "is not taken by surprise")
            case out.Avoided() if self._line and self._verb == "uses":
                self._say(event.target, _SPARED.get(self._line.word, "is unmoved"), but=True)
            case out.Missed() | out.Avoided() | out.Hit():
                self._exchange(event)
            case out.Exploded():
                self._has_exploded = True
                near = f"goes off {counted(event.yards, 'yard')} from {event.near}"
                self._say("It", near if event.near else "lies there with the pin still in")
            case out.Soaked():
                self._soaked(event)
            case _:
                self._befalls(event)

    def finished(self) -> str:
        self._say_level()
        self._say_unharmed()
        if not self._sentences:
            return ""
        first, *rest = self._sentences
        if self._line and self._line.options.label and self._verb in (None, "spends"):
            first.clauses[0] += f" ({self._line.options.label})"
        return f"{first}{''.join((', but ' if x.but else '. ') + str(x) for x in rest)}."

    def _say(self, who: str, clause: str, *, fresh: bool = False, but: bool = False) -> None:
        if not clause:
            return
        last = self._sentences[-1] if self._sentences else None
        if last and last.who == who and not fresh:
            last.clauses.append(clause)
        else:
            self._sentences.append(_Sentence(who, [clause], but and not (last and last.but)))

    def _skipped(self, event: out.ActionSkipped) -> None:
        line = self._lines.get(event.action)
        if line is self._line and line and self._verb == "ends":
            what = f"end {line.word}"
            if event.why.startswith(f"{event.actor} has no {line.word}"):
                self._say(event.actor, f"has no {line.word} to end", fresh=True)
                return
        elif line is not self._line:
            what = "defend"
        elif line and self._verb == "attacks":
            what = f"attack {line.targets[0]}"
        else:
            what = _ATTEMPTS.get(self._verb or "", "act")
        if event.why.startswith(f"{event.actor} ") and not event.detail:
            why = event.why.removeprefix(f"{event.actor} ")
            self._say(event.actor, f"{why}, and so cannot {what}", fresh=True)
        else:
            self._say(event.actor, f"cannot {what}: {event.why}", fresh=True)

    def _rolled(self, roll: out.Rolled) -> None:
        successes = counted(roll.successes or 0, "success", "successes")
        if roll.purpose in ("hit", "riposte"):
            self._botched = roll.botch
        if roll.purpose == "riposte":
            self._say(roll.actor, "ripostes")
        elif roll.purpose == "courage" and roll.successes:
            self._say_level()
            self._say_unharmed()
            self._say(roll.actor, "stands firm", fresh=True)
        elif self._line and self._verb in _TRYING:
            theirs = roll.actor != self._line.actor and roll.purpose in ("stamina", "willpower")
            if roll.purpose == "resist" or theirs:
                self._say(roll.actor, f"resists with {successes}")
            elif roll.purpose in ("roll", "heal", "stamina") and roll.actor == self._line.actor:
                failed = "botches" if roll.botch else "fails"
                self._say(roll.actor, f"gets {successes}" if roll.successes else failed)

    def _soaked(self, event: out.Soaked) -> None:
        flames = next((_FLAMES[x.rule] for x in event.terms if x.rule in _FLAMES), None)
        if flames:
            self._say(event.who, flames[not event.left], fresh=True)
        elif not event.left:
            self._unharmed = event.who, "shrugs it off"

    def _exchange(self, event: out.Missed | out.Avoided | out.Hit) -> None:
        self._say_unharmed()
        whom = f" {event.target}" if self._line and len(self._line.targets) > 1 else ""
        if isinstance(event, out.Missed):
            self._say(event.attacker, "botches" if self._botched and not whom else f"misses{whom}")
            return
        defence, self._defence = self._defence, None
        if isinstance(event, out.Avoided):
            self._say(event.target, _DEFENDS[defence.how] if defence else "avoids it", but=True)
        elif self._has_exploded:
            self._say(event.target, "is caught in the blast")
        else:
            where = f"{whom} in the {event.place}" if whom else f" the {event.place}"
            despite = f" despite a {defence.how}" if defence else ""
            self._say(event.attacker, f"hits{where if event.place else whom}{despite}")
            self._unharmed = event.target, "is not harmed"

    def _befalls(self, event: Outcome) -> None:
        if isinstance(event, out.ConditionEnded):
            is_let_fall = event.condition == "held" and self._fates.is_past_incapacitated(event.who)
            if is_let_fall or (self._verb, event.condition) in _GOES_WITHOUT_SAYING:
                return
        if isinstance(event, out.EffectEnded) and self._verb == "ends":
            return
        if isinstance(event, out.ConditionEnded | out.EffectEnded) and self._line is None:
            if self._fates.is_dead(event.who):  # nobody need be told what wears off a corpse
                return
        if isinstance(event, out.ConditionGained):  # it is only renewed
            self._take_back(effect(out.ConditionEnded(event.action, event.who, event.condition)))
        lapsed, self._lapsed = self._lapsed, event if isinstance(event, out.EffectEnded) else None
        is_dismissal = isinstance(event, out.ConditionGained) and event.condition == "dismissed"
        if (is_dismissal or isinstance(event, out.ConditionEnded)) and lapsed:
            # `is no longer commanded` says that the Command has ended.
            if (said := effect(event)) and said[0] == lapsed.who:
                self._take_back(effect(lapsed))
        if isinstance(event, out.PointsChanged) and self._is_plain_why(event):
            event = evolve(event, why="")
        in_particular = self._timed(event) or self._held_by_several(event) or self._lingers(event)
        if said := in_particular or effect(event):
            harmed = isinstance(event, out.Wounded | out.ConditionGained)
            if harmed and self._unharmed and self._unharmed[0] == said[0]:
                self._unharmed = None
            self._say(*said)
        if isinstance(event, out.Wounded):
            level = event.health.level
            outdone = level == "incapacitated" and self._fates.is_past_incapacitated(event.who)
            self._level = None if outdone else (event.who, f"is {level}")
        elif isinstance(event, out.Healed):
            level = event.health.level
            self._level = event.who, f"is {'unhurt again' if level == 'unhurt' else f'now {level}'}"

    def _take_back(self, said: tuple[str, str] | None) -> None:
        """If it is the last thing said."""
        last = self._sentences[-1] if self._sentences else None
        if last and last.clauses and said == (last.who, last.clauses[-1]):
            last.clauses.pop()

    def _timed(self, event: Outcome) -> tuple[str, str] | None:
        line = self._line
        if isinstance(line, Ruled) and line.lasts and isinstance(event, out.ConditionGained):
            if event.condition == line.word:
                return event.who, f"{becoming(event.condition)} {line.lasts}"
        return None

    def _lingers(self, event: Outcome) -> tuple[str, str] | None:
        if isinstance(event, out.Wounded) and (said := effect(event)):
            if power := lingering_power(event, self._lines.values()):
                return event.who, f"{said[1]} from {event.by}'s {power}"
        return None

    def _held_by_several(self, event: Outcome) -> tuple[str, str] | None:
        if isinstance(event, out.ConditionEnded) and self._line and self._verb == "escapes":
            is_shaken_off = event.condition in GRIPS and event.who in self._line.targets
            return (event.who, "loses hold") if is_shaken_off else None
        if not isinstance(event, out.ConditionGained) or not event.about:
            return None
        if event.condition == "held" and self._verb in ("escapes", "releases"):
            return event.who, f"is still held by {event.about}"
        return (
            (event.about, f"is held by {event.who} too") if event.condition == "holding" else None
        )

    def _is_plain_why(self, event: out.PointsChanged) -> bool:
        """Whether the sentence already says what the points went on."""
        is_for_speed = event.why in ("Celerity", EXTRA_ACTION)
        return event.why == "a roll" or (self._verb in _SAYS_WHAT_IT_BUYS and not is_for_speed)

    def _forget_lesser_hurts(self, who: str) -> None:
        """Nobody need be told that the dead are also dazed."""
        if self._level and self._level[0] == who:
            self._level = None
        if self._sentences and self._sentences[-1].who == who:
            clauses = self._sentences[-1].clauses
            while len(clauses) > 1 and clauses[-1].startswith("is "):
                clauses.pop()

    def _say_level(self) -> None:
        if self._level:
            self._say(*self._level)
            self._level = None

    def _say_unharmed(self) -> None:
        if self._unharmed:
            self._say(*self._unharmed, but=True)
            self._unharmed = None


def _shared_verb(clause: str) -> str:
    return next((verb for verb in _SAID_ONCE if clause.startswith(verb)), "")
