"""The facts that the story is made from: who did what, and what difference it made."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from attrs import Factory, define

from combatlog.engine.core.declarations import ATTACKS
from combatlog.story.blow_by_blow import Chapter, Passage, blow_by_blow
from combatlog.story.effects import lingering_power
from combatlog.story.labels import label_of, own_words
from combatlog.story.narrator.fortunes import Fortune
from combatlog_events import outcomes as out
from combatlog_events.base import Change, Outcome
from combatlog_events.ids import declaration_of
from combatlog_events.inputs import Declared, Ruled
from combatlog_projections.record import Record
from combatlog_projections.sight import Reappeared, Vanished
from combatlog_projections.state import Combatant, State

_FLAMES = {"conditions.on fire": "fire", "conditions.in sunlight": "sun"}


@define
class Blow:
    attacker: str
    target: str
    result: Literal["missed", "botched", "avoided", "landed"]
    defence: str | None = None  # that avoided it
    place: str | None = None
    levels: int = 0


@define
class Beat:
    """One action with all that came of it, until it is joined to others of its kind."""

    parts: list[Passage]
    deed: Declared | None = None  # if it was really done
    actors: list[Combatant] = Factory(list)  # as they were before it
    targets: list[Combatant] = Factory(list)
    blows: list[Blow] = Factory(list)
    ripostes: list[Blow] = Factory(list)
    fortunes: list[Fortune] = Factory(list)
    arrivals: list[str] = Factory(list)
    labels: list[str] = Factory(list)
    blast: out.Exploded | None = None

    @property
    def turn(self) -> int:
        return self.parts[0].turn

    @property
    def is_note(self) -> bool:
        return self.parts[0].is_note

    @property
    def is_given(self) -> bool:
        return self.parts[0].is_given

    @property
    def is_secret(self) -> bool:
        return self.parts[0].secret

    @property
    def outcomes(self) -> list[Outcome]:
        return [event for part in self.parts for event in part.outcomes]

    @property
    def rolls(self) -> list[out.Rolled]:
        return [roll for part in self.parts for roll in part.rolls]

    @property
    def by(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(who.name for who in self.actors))

    @property
    def at(self) -> tuple[str, ...]:
        """Whom it was aimed at, other than those who did it."""
        return tuple(dict.fromkeys(x.name for x in self.targets if x.name not in self.by))

    @property
    def touched(self) -> set[str]:
        """Whoever did it, or was in any way changed by it."""
        changed = (each.who for each in self.outcomes if isinstance(each, Change))
        return {*self.by, *self.arrivals, *changed}

    @property
    def is_attack(self) -> bool:
        return self.deed is not None and (self.deed.verb in ATTACKS or self.deed.verb == "squeezes")

    @property
    def news(self) -> list[Fortune]:
        return [each for each in self.fortunes if each.is_news]

    @property
    def is_fruitless(self) -> bool:
        """An attack that left everybody as they were."""
        is_eventful = self.news or self.ripostes or self.blast or self.arrivals
        return self.is_attack and bool(self.blows) and not is_eventful

    @property
    def own_roll(self) -> out.Rolled | None:
        own = (x for x in self.rolls if x.actor in self.by and x.purpose not in ("soak", "courage"))
        return next(own, None)

    def author_of(self, fortune: Fortune) -> str | None:
        """Whoever else brought it about, so far as the log says."""
        if fortune.wounds:
            by = fortune.wounds[-1].by
            return by if by != fortune.who else None
        return self.by[0] if self.by and fortune.who in self.at else None


class Turn(NamedTuple):
    chapter: Chapter
    beats: list[Beat]


def beats_in(record: Record, under_way: Mapping[str, str] | None = None) -> list[Turn]:
    """Lines that are `under_way` have no outcome yet, and keep the words given for their ids."""
    state, turns = record.start.copy(), []
    for chapter in blow_by_blow(record):
        beats: list[Beat] = []
        for passage in chapter.passages:
            if passage.is_note:
                passage.text = own_words(passage.text)
                if not passage.text:
                    continue
            if under_way and passage.line and passage.line.id in under_way:
                passage.text, passage.is_under_way = under_way[passage.line.id], True
            if not (beats and _follows_from(passage, beats[-1])):
                beats.append(Beat([]))
            _Witness(beats[-1], record, state).watch(passage)
        turns.append(Turn(chapter, beats))
    return turns


def _follows_from(passage: Passage, beat: Beat) -> bool:
    is_a_then = isinstance(passage.line, Ruled) and passage.line.then
    return is_a_then and beat.deed is not None and passage.secret == beat.is_secret


class _Witness:
    def __init__(self, beat: Beat, record: Record, state: State) -> None:
        self._beat, self._lines, self._state = beat, record.lines, state
        self._fortunes: dict[str, Fortune] = {}  # everyone's latest
        self._defence: out.Defended | None = None
        self._attack: out.Rolled | None = None

    def watch(self, passage: Passage) -> None:
        beat, line = self._beat, passage.line
        beat.parts.append(passage)
        for event in passage.outcomes:
            if isinstance(line, Declared) and not beat.deed and _begins(line, event):
                self._begin(line)
            self._see(event)
        if isinstance(line, Declared) and (line.verb, line.word) == ("resists", "rotschreck"):
            for each in beat.news:  # so they gave in to it
                if each.who == line.actor:
                    each.courage = False
        if isinstance(line, Ruled) and line.options.label and passage.outcomes:
            if fortune := self._fortune_of(line.actor):
                fortune.label = line.options.label

    def _begin(self, line: Declared) -> None:
        beat, here = self._beat, self._state.characters
        if actor := here.get(line.actor) or self._state.out_of_sight.get(line.actor):
            beat.deed, beat.actors = line, [actor.copy()]
            beat.targets = [here[name].copy() for name in line.targets if name in here]
            if label_of(line) not in ("", line.called) and line.verb != "declines":
                beat.labels.append(label_of(line))

    def _see(self, event: Outcome) -> None:
        match event:
            case Change() if not isinstance(event, Vanished | Reappeared):
                self._befall(event)
                return
            case out.Entered():
                self._beat.arrivals.append(event.sheet.name)
            case out.Rolled():
                self._roll(event)
            case out.Defended():
                self._defend(event)
            case out.Missed() | out.Avoided() | out.Hit():
                self._exchange(event)
            case out.Exploded():
                self._beat.blast = event
            case out.Soaked():
                flames = [_FLAMES[x.rule] for x in event.terms if x.rule in _FLAMES]
                if flames and (fortune := self._fortune_of(event.who)):
                    fortune.burns = flames[0]
        self._state.apply(event)

    def _roll(self, roll: out.Rolled) -> None:
        if roll.purpose in ("hit", "riposte"):
            self._attack = roll
        elif roll.purpose == "courage" and (fortune := self._fortune_of(roll.actor)):
            fortune.courage = bool(roll.successes)
        elif roll.purpose == "rage" and (fortune := self._fortune_of(roll.actor)):
            fortune.rages = True

    def _defend(self, event: out.Defended) -> None:
        self._defence, line = event, self._lines.get(declaration_of(event.action))
        if line and line.actor == event.who and label_of(line):
            self._beat.labels += {label_of(line)} - {*self._beat.labels}

    def _exchange(self, event: out.Missed | out.Avoided | out.Hit) -> None:
        blow = Blow(event.attacker, event.target, "landed")
        defence, self._defence = self._defence, None
        if isinstance(event, out.Missed):
            blow.result = "botched" if self._attack and self._attack.botch else "missed"
        elif isinstance(event, out.Avoided):
            blow.result, blow.defence = "avoided", defence.how if defence else None
        else:
            blow.place = event.place
        is_riposte = self._beat.is_attack and event.attacker not in self._beat.by
        (self._beat.ripostes if is_riposte else self._beat.blows).append(blow)

    def _befall(self, event: Change) -> None:
        fortune = self._fortune_of(event.who)
        if fortune and fortune.is_reversed_by(event):
            earlier = self._fortunes.pop(event.who)
            if fortune := self._fortune_of(event.who):
                earlier.rages, fortune.rages = False, earlier.rages
        if isinstance(event, out.ConditionGained) and event.condition == "dead":
            fortune = self._all_in_one(event.who)
        self._state.apply(event)
        if fortune:
            fortune.events.append(event)
            fortune.after = self._state.characters[event.who].copy()
        if fortune and isinstance(event, out.Wounded):
            fortune.lingering = lingering_power(event, self._lines.values())
        if isinstance(event, out.Wounded) and event.by and self._beat.is_attack:
            self._wound(event.by, event)

    def _all_in_one(self, name: str) -> Fortune | None:
        """Wounds that mend on the way to a death are no part of the story."""
        own = [each for each in self._beat.fortunes if each.who == name]
        for later in own[1:]:
            own[0].events += later.events
            own[0].rages |= later.rages
            self._beat.fortunes = [each for each in self._beat.fortunes if each is not later]
            self._fortunes[name] = own[0]
        return self._fortunes.get(name)

    def _wound(self, by: str, wound: out.Wounded) -> None:
        """Where only the wound was written down, nothing else tells of its blow."""
        beat = self._beat
        blows = beat.blows if by in beat.by else beat.ripostes
        theirs = [x for x in blows if (x.attacker, x.target, x.result) == (by, wound.who, "landed")]
        if theirs:
            theirs[-1].levels += wound.levels
        elif by in beat.by and wound.who in beat.at:
            blows.append(Blow(by, wound.who, "landed", levels=wound.levels))

    def _fortune_of(self, name: str) -> Fortune | None:
        if name not in self._fortunes and (who := self._state.characters.get(name)):
            self._fortunes[name] = Fortune(before := who.copy(), before)
            self._beat.fortunes.append(self._fortunes[name])
        return self._fortunes.get(name)


def _begins(line: Declared, event: Outcome) -> bool:
    return isinstance(event, out.ActionTaken) and event.actor == line.actor
