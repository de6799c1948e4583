"""Who has been at whom, so that a blow can be told as part of what went before."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from combatlog.story.narrator.beats import Beat
from combatlog.story.narrator.cast import Party
from combatlog.story.narrator.fortunes import is_badly_hurt
from combatlog.story.narrator.phrasebook import Words
from combatlog.story.narrator.voice import Voice
from combatlog_events.sheet import HIDING
from combatlog_projections.state import State

_FAILURES_TO_TELL_OF = 2


class _Last(NamedTuple):
    who: str
    turn: int


class Feuds:
    def __init__(self, start: State) -> None:
        self._attacked: dict[str, _Last] = {}  # whom each last went for
        self._means: dict[str, tuple[str, ...]] = {}  # and with what
        self._wronged: dict[str, _Last] = {}  # whose wound each has yet to repay
        self._just_struck: set[tuple[str, str]] = set()  # who wounded whom, in the last action
        self._failures = Counter[tuple[str, str]]()  # since the last wound
        self._frenzied: dict[str, int] = {}  # since which turn
        self.fallen = {name for name, who in start.characters.items() if not who.standing}
        self._is_owed_a_rest = False  # the last blow had an opener, and two in a row are too many

    def opener(self, beat: Beat, voice: Voice) -> Words:
        """How a blow by one person follows from what went before, if that is worth saying."""
        is_resting, self._is_owed_a_rest = self._is_owed_a_rest, False
        for key, about, is_needed in self._links(beat):
            if about and not all(map(voice.cast.has_a_face, (*beat.by, *beat.at, *about))):
                continue  # there is no following a feud with one of a crowd
            if is_needed or (
                not is_resting and not beat.labels and voice.is_first(key, beat.by, about)
            ):
                self._is_owed_a_rest = True
                return voice.words(f"openers.{key}", target=about)
        return []

    def follow(self, beat: Beat) -> None:
        if beat.deed or beat.news:
            self._just_struck = {(x.attacker, x.target) for x in beat.blows if x.levels}
        if beat.deed and beat.is_attack:
            self._means |= dict.fromkeys(beat.by, beat.deed.gear)
        for blow in (*beat.blows, *beat.ripostes) if beat.is_attack else ():
            pair = blow.attacker, blow.target
            self._attacked[blow.attacker] = _Last(blow.target, beat.turn)
            self._failures[pair] = 0 if blow.levels else self._failures[pair] + 1
            if blow.levels:
                self._wronged[blow.target] = _Last(blow.attacker, beat.turn)
                if self._wronged.get(blow.attacker, _Last("", 0)).who == blow.target:
                    del self._wronged[blow.attacker]
        for fortune in beat.news:
            (self.fallen.discard if fortune.after.standing else self.fallen.add)(fortune.who)
            if "frenzied" in fortune.gained:
                self._frenzied[fortune.who] = beat.turn

    def _links(self, beat: Beat) -> Iterator[tuple[str, Party, bool]]:
        """The best first, each with whom it is about, and whether it must be said."""
        assert beat.deed
        (name,), actor, options = beat.by, beat.actors[0], beat.deed.options
        if not actor.standing:  # the table let it happen, and it should not pass for usual
            yield "dead" if actor.status == "dead" else "down", (), True
        if any(x.who == name and {*x.lost} & {*HIDING} for x in beat.fortunes):
            yield "cover", (), True
        if options.angle:
            yield options.angle, (), True
        if "frenzied" in actor.conditions and self._frenzied.get(name) != beat.turn:
            yield "frenzied", (), False
        is_a_loss = any(each.fall and each.after.sheet.player for each in beat.news)  # no flourish
        if len(beat.at) == 1 and any(blow.levels for blow in beat.blows) and not is_a_loss:
            links = self._of_a_wound(name, beat.at[0], beat.turn)
            unfit = {
                "moving-on": not actor.sheet.player,
                "again": self._means.get(name) != beat.deed.gear or any(x.fall for x in beat.news),
            }
            yield from (each for each in links if not unfit.get(each[0]))
            if is_badly_hurt(actor) and actor.standing:
                yield "hurt", (), False
        if options.extra in ("celerity", "rage"):
            yield options.extra, (), False

    def _of_a_wound(self, name: str, target: str, turn: int) -> Iterator[tuple[str, Party, bool]]:
        wrong, last = self._wronged.get(name), self._attacked.get(name)
        if self._failures[name, target] >= _FAILURES_TO_TELL_OF:
            yield "at-last", (target,), False
        if wrong and wrong.who == target and wrong.turn < turn:
            yield "repay", (target,), False
        elif (target, name) in self._just_struck:  # or it would seem to answer somebody else
            yield "answer", (target,), False
        if last and last.who != target and last.who in self.fallen and last.turn == turn - 1:
            yield "moving-on", (last.who,), False
        if last and last == (target, turn - 1) and not self._failures[name, target]:
            yield "again", (target,), False
