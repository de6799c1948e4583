"""Wording whatever somebody does that is no attack. What changed nothing is left out."""

from collections.abc import Iterator

from attrs import evolve

from combatlog.engine.character.conditions import GRIPS
from combatlog.rules.traits import PHYSICAL
from combatlog.story.narrator.armoury import spoken
from combatlog.story.narrator.beats import Beat
from combatlog.story.narrator.consequences import FORM, WOUND, consequences
from combatlog.story.narrator.fortunes import is_badly_hurt
from combatlog.story.narrator.own_words import (
    follows_a_name,
    follows_tries_to,
    is_idle,
)
from combatlog.story.narrator.phrasebook import ABOUT, Words, power_words, story_words
from combatlog.story.narrator.voice import Voice
from combatlog.story.narrator.writing import Clause, Link
from combatlog_projections.hostility import is_a_surrender

# What the words for each verb already say: of whoever does it, and of its target.
_IMPLIES = {
    "stands": (["prone"], []),
    "heals": ([WOUND], []),
    "regenerates": ([WOUND], []),
    "digs": (["burning"], []),
    "douses": (["on fire"], ["on fire"]),
    "escapes": (["held", *GRIPS], ["held"]),
    "releases": (["held"], ["held"]),
    "unstakes": ([], ["staked"]),
    "shifts": ([FORM], []),
    "picks": (["disarmed"], []),
}
_ONLY_WITH_A_LABEL = ("moves", "runs", "dodges", "parries", "blocks", "cancels", "aborts", "stands")
_ONCE = ("aims", "draws", "ignores", "reloads", "regenerates")
_MENDS = ("heals", "regenerates")
_TURNS_OF_FATE = ("frenzied", "on fire", "terrified")


class Deed:
    def __init__(self, beat: Beat, voice: Voice, before: Beat | None) -> None:
        """`before` is the last action before it."""
        assert beat.deed
        self._beat, self._deed, self._voice, self._before = beat, beat.deed, voice, before
        self._own = [each for each in beat.fortunes if each.who in beat.by]
        self._labels = list(beat.labels)
        own, theirs = _IMPLIES.get(self._deed.verb, ([], []))
        self._told = {(who, x) for who in beat.by for x in own}
        self._told |= {(who, x) for who in beat.at for x in theirs}

    def clauses(self) -> list[Clause]:
        beat, clauses = self._beat, [each for each in self._doing() if each.words]
        if clauses:
            clauses[0] = evolve(clauses[0], labels=self._labels, link=Link.BESIDE)
        fortunes = sorted(beat.fortunes, key=lambda each: each.who not in beat.at)
        clauses += consequences(fortunes, self._voice, self._told if clauses else ())
        if clauses and self._deed.verb == "resists":
            clauses[0] = evolve(clauses[0], link=Link.REACTS)
        return clauses

    def _doing(self) -> Iterator[Clause]:
        match self._deed.verb:
            case "uses":
                yield from self._power()
            case "rolls":
                yield from self._attempt()
            case "acts":
                yield from self._act()
            case "resists":
                yield from self._struggle()
            case "shifts":
                yield self._shift()
            case "spends":
                yield from self._spending()
            case _:
                yield from self._chore()

    def _say(self, key: str, **slots: str) -> Clause:
        beat = self._beat
        is_aimed = beat.at and f"{key}-at" in story_words()["deeds"]
        clause = self._voice.clause(f"deeds.{key}{'-at' * bool(is_aimed)}", beat.by, beat.at, slots)
        return evolve(clause, is_given="label" in slots)

    @property
    def _has_failed(self) -> bool:
        roll = self._beat.own_roll
        return bool(roll and roll.successes == 0)

    @property
    def _is_in_vain(self) -> bool:
        beat, verb = self._beat, self._deed.verb
        if verb in _MENDS:
            return not any(each.healed for each in self._own)
        if verb in ("escapes", "digs", "douses"):
            return not any(each.lost for each in beat.fortunes)
        if verb == "ambushes":
            return {*beat.at} <= {each.target for each in beat.blows if each.result == "avoided"}
        return self._has_failed

    def _chore(self) -> Iterator[Clause]:
        beat, deed, verb = self._beat, self._deed, self._deed.verb
        healed, has_failed = sum(each.healed for each in self._own), self._is_in_vain
        goes_untold = verb in _ONLY_WITH_A_LABEL or (
            verb in _ONCE and not self._voice.is_first(verb, beat.by)
        )
        goes_untold |= (has_failed and verb in _MENDS) or (verb == "ends" and not beat.news)
        goes_untold |= verb == "ignores" and not is_badly_hurt(beat.actors[0])
        if goes_untold and not self._labels:
            return
        key: str = "heals-much" if verb == "heals" and healed > 1 else verb
        key = "unstuns" if verb == "ignores" and deed.word else key
        arm = self._voice.armoury.arm(deed, beat.actors[0])
        slots = arm.slots(self._voice.cast.pronouns(beat.by).owner) if deed.gear else {}
        clause = self._say(
            f"{verb}-fails" if has_failed else key, power=spoken(deed.word or ""), **slots
        )
        if clause.words or not self._labels:
            yield clause
        else:
            yield self._say("acts-quoted")

    def _spending(self) -> Iterator[Clause]:
        deed = self._deed
        if self._labels:
            is_pumping = deed.resource == "blood" and deed.word in PHYSICAL
            yield self._say("pumps" if is_pumping else "spends", trait=deed.word or "")

    def _shift(self) -> Clause:
        beat, voice = self._beat, self._voice
        shifted = [each.after.form for each in self._own if each.after.form != each.before.form]
        if not shifted:
            return self._say("shifts-fails")
        phrases = voice.armoury.form(shifted[-1]) or "deeds.shifts"
        words = voice.words(phrases, beat.by, slots={"form": shifted[-1].title()}, in_order=True)
        if self._before is None and beat.turn == 1 and len(beat.by) == 1:
            words += [" ", *voice.words("deeds.first")]
        return Clause(beat.by, words)

    def _struggle(self) -> Iterator[Clause]:
        """A failure may leave no mark, as on one who is in frenzy already. It is no success."""
        beast, roll = self._deed.word or "frenzy", self._beat.own_roll
        if beast == "degeneration":
            yield self._remorse()
        elif self._has_failed or any(each.is_news for each in self._own):
            if self._labels:
                yield self._say("struggles")
        elif self._labels or self._voice.is_first(beast, self._beat.by):
            is_hidden = roll is not None and roll.successes is None
            is_rage = beast == "frenzy" and self._beat.actors[0].sheet.kind == "werewolf"
            yield self._say(
                "struggles" if is_hidden else "frenzy-of-a-werewolf" if is_rage else beast
            )

    def _remorse(self) -> Clause:
        roll = self._beat.own_roll
        if any(each.degenerates for each in self._own):
            self._told.add((self._deed.actor, "Humanity"))
            return self._say("degenerates")
        if roll and roll.successes is not None:
            return self._say("remorse" if roll.successes else "remorse-fails")
        return self._say("seeks-remorse")

    def _act(self) -> Iterator[Clause]:
        what = self._deed.word or (self._labels.pop(0) if self._labels else "")
        if not what or (is_idle(what) and not self._labels):
            return
        if is_a_surrender(what) and (self._beat.by[1:] or not follows_a_name(what)):
            yield self._say("surrenders")
        elif follows_a_name(what) or follows_tries_to(what):
            yield self._say("acts" if follows_a_name(what) else "tries", label=what)
        else:
            self._labels.insert(0, what)
            yield self._say("acts-quoted")

    def _attempt(self) -> Iterator[Clause]:
        beat, roll = self._beat, self._beat.own_roll
        if not self._labels:
            yield from [self._say("rolls")] if beat.at and beat.news else ()
            return
        is_known = roll is not None and roll.successes is not None
        label, has_failed = self._labels[0], self._has_failed
        if follows_a_name(label) and not has_failed:
            yield self._say("acts", label=self._labels.pop(0))
        elif follows_tries_to(label):
            key = "tries-in-vain" if has_failed else "manages" if is_known else "tries"
            yield self._say(key, label=self._labels.pop(0))
        elif is_known:
            yield Clause(beat.by, self._voice.of_a_roll(self._deed, has_failed=has_failed))
        else:
            yield self._say("attempts")

    def _power(self) -> Iterator[Clause]:
        beat, voice, power = self._beat, self._voice, self._deed.word or "a power"
        spared = {each.target for each in beat.blows if each.result == "avoided"}
        has_worked = any(x.is_news for x in beat.fortunes if x.who in beat.at) or beat.arrivals
        slots = {"power": spoken(power), "summoned": voice.cast.introduced(beat.arrivals)}
        is_again = not voice.is_first("power", beat.by, power, beat.at)
        if not has_worked and (self._has_failed or (spared and spared >= set(beat.at))):
            yield self._say("uses-fails", **slots)
            return
        # The conditions that a power lays on its user are what its phrase is about.
        self._told |= {(x.who, y) for x in self._own for y in x.gained if y not in _TURNS_OF_FATE}
        is_in_doubt = not has_worked and any(x.actor in beat.at for x in beat.rolls)
        words: Words = []
        if is_again and beat.at:
            words = voice.words("deeds.uses-again", beat.by, beat.at, slots)
        elif self._is_an_answer(power):
            words = voice.words("deeds.uses-answer", beat.by, slots=slots)
        elif not is_in_doubt:
            phrases = voice.armoury.power(power)
            words = voice.words(phrases, beat.by, beat.at, slots, liking=ABOUT, in_order=True)
        yield Clause(beat.by, words) if words else self._say("uses", **slots)
        if beat.arrivals and slots["summoned"] not in words:
            yield evolve(voice.clause("deeds.appears", tuple(beat.arrivals)), is_new=True)

    def _is_an_answer(self, power: str) -> bool:
        """A monstrous shape, taken straight after an enemy has armed for the fight."""
        before, own = self._before, self._beat.actors[0]
        if power not in power_words()["shapes"] or not (before and before.deed):
            return False
        has_armed = before.deed.verb in ("shifts", "uses") and not before.at
        return has_armed and before.turn == self._beat.turn and before.actors[0].side != own.side
