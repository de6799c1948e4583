"""What the talk between rolls says: who goes for whom, who was hurt, and when a turn begins."""

import re
from collections.abc import Iterator
from typing import cast as as_type

from attrs import frozen

from combatlog.importers.fights.cast import Cast, player_of
from combatlog.importers.fights.exchanges import Defence, Throw
from combatlog.importers.fights.wording import defence_in, threat_in
from combatlog.importers.record import Message
from combatlog_events.sheet import Kind

_KEPT = 12  # intents
_LONGEST = 2000  # characters of one message that are looked at
_SENTENCE = re.compile(r"(?:(?! while | meanwhile )[^.!?;\n])+\??", re.IGNORECASE)
_NEW_TURN = re.compile(
    r"(?i)(?:^|[.!] )\W*(?:(?:ok|okay|right|so)\W+)?"
    r"(?:(?:new|next|top of the) (?:turn|round)|(?:turn|round) (?:\d+|two|three|four|five|six))"
    r"\s*(?:$|[^\w\s?])"
)
_UNSURE = re.compile(
    r"(?i)\?|n['’]t\b|\b(?:not|never|if|should|could|would|might|maybe|you|was|had|last|earlier"
    r"|next|look|glance|tells?|says?|yells?|shouts?|asks?|threatens?|instead of|nearly|almost)\b"
)
# Whoever follows one of these is on hand, but is not the one attacked.
_BYSTANDER = re.compile(
    r"(?i)\b(?:with|past|behind|from|near|beside|by|to|over|like|and"
    r"|(?:protect|sav|cover|help|defend|hold|grabb)\w*) $"
)
_HURT = re.compile(
    r"(?i)\b(?:takes? (?:\d|one|two|three|four|five|six|seven|it|that|them|the (?:hit|bullet|blow))"
    r"|no soak|(?:can ?not|can['’]t|doesn['’]t) soak)"
)
_KIND = re.compile(
    r"(?i) is (?:only |just )?(?:an? )?(mortal|human|ghoul|vampire|werewolf)\b(?!['’])"
)


@frozen(kw_only=True)
class Intent:
    actor: str | None  # None for "I", "he" or nobody: one of the speaker's own
    player: str
    words: str
    targets: tuple[str, ...] = ()
    firm: bool = False  # it plainly declares an attack on its one target
    defence: Defence | None = None

    def is_by(self, throw: Throw) -> bool:
        return self.actor == throw.roller if self.actor else self.player == throw.player


class Intents:
    """What people have said that they will do, and have not yet rolled for."""

    def __init__(self, cast: Cast) -> None:
        self.perhaps: Intent | None = None  # it declares an attack only if that is the next roll
        self._cast = cast
        self._older: list[Intent] = []
        self._fresh: list[Intent] = []  # since the last attack

    def add(self, intent: Intent) -> None:
        self._fresh = [*self._fresh[-_KEPT:], intent]

    def of(self, throw: Throw) -> Intent | None:
        for intent in filter(None, reversed([*self._older, *self._fresh, self.perhaps])):
            if intent.is_by(throw):
                return intent
            if intent.firm and intent.actor and intent.player == throw.player:
                if self._cast.may_roll_for(throw.pool, throw.message, intent.actor):
                    return intent
        return None

    def unclaimed_targets(self) -> list[str]:
        """Those of an "I" who may be the next roller, for all that the log shows."""
        return [name for each in self._fresh if each.actor is None for name in each.targets]

    def carried_out(self, intent: Intent | None) -> None:
        """An attack was made, and this is what declared it."""
        waiting = [each for each in (*self._older, *self._fresh) if each is not intent]
        self._older, self._fresh = waiting[-_KEPT:], []

    def defended(self, throw: Throw) -> None:
        for intents in (self._older, self._fresh):
            intents[:] = [each for each in intents if not (each.defence and each.is_by(throw))]

    def end_turn(self) -> None:
        """What was said since the last attack is for the next turn."""
        self._older, self.perhaps = [], None


def opens_a_turn(text: str) -> bool:
    return bool(_NEW_TURN.search(text[:_LONGEST]))


def sentences(text: str) -> list[str]:
    return [found[0].strip() for found in _SENTENCE.finditer(text[:_LONGEST])]


def intent_in(sentence: str, message: Message, cast: Cast) -> Intent | None:
    mentions, threat = cast.mentions(sentence), threat_in(sentence)
    player, own = player_of(message), cast.played_by(message.speaker)
    opener = mentions[0].name if mentions and not mentions[0].start else own
    if defence := defence_in(sentence):
        return Intent(actor=opener, player=player, words=sentence, defence=defence)
    if not mentions:
        return None
    before = [x for x in mentions if (x.start == 0 if threat is None else x.start < threat)]
    actor = before[0].name if before else own
    after = [x for x in mentions[len(before) :] if x.name is None or x.name != actor]
    victims = {x.name for x in after if not _BYSTANDER.search(sentence[: x.start])}
    is_plain = (
        len(before) <= len(victims) == 1 and None not in victims and all(x.name for x in before)
    )
    firm = is_plain and threat is not None and not _UNSURE.search(sentence)
    targets = tuple(x.name for x in after if x.name and (x.name in victims or not firm))
    return Intent(actor=actor, player=player, words=sentence, targets=targets, firm=firm)


def victim_in(sentence: str, cast: Cast) -> str | None:
    """`Pell takes three`, or `no soak for Pell`."""
    names = {each.name for each in cast.mentions(sentence)}
    return (
        names.pop() if len(names) == 1 and "?" not in sentence and _HURT.search(sentence) else None
    )


def kinds_in(sentence: str, cast: Cast) -> Iterator[tuple[str, Kind]]:
    for mention in cast.mentions(sentence):
        if mention.name and "?" not in sentence and (found := _KIND.match(sentence, mention.end)):
            yield mention.name, as_type(Kind, found[1].lower().replace("human", "mortal"))
