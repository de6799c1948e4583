"""Wording an attack, and what came of it."""

from collections.abc import Iterator

from attrs import evolve

from combatlog.story.narrator.beats import Beat, Blow
from combatlog.story.narrator.cast import is_played, with_article
from combatlog.story.narrator.consequences import FALL, SHAPE, WOUND, consequences, fall_key
from combatlog.story.narrator.failures import run_of_failures
from combatlog.story.narrator.feuds import Feuds
from combatlog.story.narrator.fortunes import GRAVE, Fortune, is_badly_hurt, shape_of
from combatlog.story.narrator.phrasebook import (
    Name,
    Slots,
)
from combatlog.story.narrator.voice import Voice
from combatlog.story.narrator.wielding import Wielding
from combatlog.story.narrator.writing import Clause, Link
from combatlog_events.sheet import HIDING


class Attack:
    def __init__(self, beat: Beat, voice: Voice) -> None:
        assert beat.deed
        self._beat, self._voice = beat, voice
        aimed_at = beat.at if len(beat.parts) > 1 and beat.at else beat.deed.targets
        self._targets = tuple(dict.fromkeys(aimed_at))
        self._wielding = Wielding(beat, voice, self._targets)
        self._arm = self._wielding.arm
        self._told: set[tuple[str, str]] = set()

    def clauses(self, feuds: Feuds, before: Beat | None) -> list[Clause]:
        """`before` is the last action before it."""
        beat = self._beat
        if not (beat.blows or beat.news or beat.labels or beat.blast):
            return []  # a squeeze that did no harm
        if beat.is_fruitless and len(beat.blows) > 1:
            first, *rest = run_of_failures(beat, self._voice)
        elif before and before.turn == beat.turn and _is_a_miss(before) and self._is_one_more_miss:
            return [self._voice.clause("blows.misses-too", beat.by, self._targets, link=Link.THEN)]
        else:
            opener = feuds.opener(beat, self._voice) if len(beat.by) == 1 else []
            if opener:
                self._told |= {(beat.by[0], each) for each in HIDING}
            turned = None if opener else self._turned_round()
            first, *rest = [turned] if turned else self._exchange()
            first = evolve(first, opener=opener)
        first = evolve(first, labels=beat.labels)
        if {*beat.by, *beat.at} <= {x.who for x in beat.fortunes if "prone" in x.gained}:
            self._told |= {(who, "prone") for who in beat.by}  # as a tackler does
        # Whoever it was aimed at comes first, so that `who` can follow their name.
        fortunes = sorted(beat.fortunes, key=lambda each: each.who not in self._targets)
        effects = list(consequences(fortunes, self._voice, self._told))
        is_one_of_many = effects and len(self._targets) > 1 and effects[0].subject != self._targets
        if is_one_of_many or (effects and beat.is_fruitless):
            effects[0] = evolve(effects[0], link=Link.APART)
        return [first, *rest, *effects]

    @property
    def _is_one_more_miss(self) -> bool:
        beat = self._beat
        return _is_a_miss(beat) and not beat.labels and len(self._targets) == 1

    @property
    def _is_a_staking(self) -> bool:
        deed = self._beat.deed
        return bool(deed and deed.options.place == "heart" and "stake" in deed.gear)

    def _exchange(self) -> Iterator[Clause]:
        beat = self._beat
        struck = {blow.target for blow in beat.blows if blow.levels}
        fortune = next((x for x in beat.fortunes if x.wounds and x.who in struck), None)
        if beat.blast:
            yield from self._blast()
        elif len(beat.by) > 1:
            yield self._wielding.clause("together")
        elif fortune and len(self._targets) == 1:
            yield self._wounding(fortune)
        else:
            yield from self._harmless()
        for blow in beat.ripostes:
            key = "blows.ripostes" if blow.levels else "blows.riposte-fails"
            yield self._voice.clause(key, (blow.attacker,))

    def _turned_round(self) -> Clause | None:
        """Now and then a single blow is told by what it did, or from its victim's side."""
        beat, voice, is_known = self._beat, self._voice, self._wielding.is_known
        if not self._is_one_plain_blow:
            return None
        blow, noun = beat.blows[0], voice.spelt(voice.words(self._arm.phrases("blow")))
        fortune = next((each for each in beat.news if each.who == blow.target), None)
        if fortune and not blow.levels:
            return None
        slots: Slots = {
            "blow": noun,
            "a blow": with_article(noun) if is_known else self._wielding.slots["the weapon"],
            "attacker": Name(beat.by),
            "attacker's": Name(beat.by, owns=True),
        }
        can_be_named = is_known or self._arm.sort != "claws"  # which nobody calls `the claws`
        if fortune and fortune.fall and can_be_named:
            is_a_loss = is_played(fortune.before.sheet)
            if is_a_loss or voice.next_of("outright", "by what it did") == "outright":
                return self._inflicted(fortune, slots)
        match is_known and voice.next_of("as usual", "suffers", "inflicts"):
            case "inflicts" if fortune:
                return self._inflicted(fortune, slots)
            case "suffers" | "inflicts":
                return self._suffered(blow, fortune, slots)
        return None

    @property
    def _is_one_plain_blow(self) -> bool:
        beat, arm = self._beat, self._arm
        has_more = beat.ripostes or beat.blast or beat.labels or arm.own
        if has_more or len(beat.blows) != 1 or not arm.phrases("blow"):
            return False
        return not beat.blows[0].place and bool(beat.targets) and beat.targets[0].standing

    def _inflicted(self, fortune: Fortune, slots: Slots) -> Clause | None:
        shape = shape_of(fortune.after)
        key = fall_key(fortune, self._voice.cast)
        key = key or (shape if shape != shape_of(fortune.before) else "")
        clause = self._voice.clause(
            f"inflicts.{key}", self._beat.by, self._targets, slots, Link.THEN
        )
        self._told |= {(fortune.who, each) for each in (WOUND, SHAPE, FALL) if clause.words}
        return clause if clause.words else None

    def _suffered(self, blow: Blow, fortune: Fortune | None, slots: Slots) -> Clause | None:
        failure = {"landed": "unharmed", "avoided": blow.defence}.get(blow.result)
        key = _force(blow.levels, fortune) if fortune else failure
        clause = self._voice.clause(f"suffers.{key}", self._targets, (), slots, Link.APART)
        self._told |= {(blow.target, WOUND)} if clause.words else set()
        return clause if clause.words else None

    def _wounding(self, fortune: Fortune) -> Clause:
        blows = [blow for blow in self._beat.blows if blow.levels]
        self._told |= {(fortune.who, x) for x in (WOUND, *self._arm.phrases("implies"))}
        if fortune.fall == "staked":
            self._told.add((fortune.who, FALL))
            return self._wielding.clause("shoots-stake" if self._arm.sort == "bow" else "stakes")
        if fortune.fall == "dead" and not fortune.before.standing and len(blows) == 1:
            self._told.add((fortune.who, FALL))
            return self._wielding.clause("finishes")
        place = None if "staked" in fortune.before.conditions else blows[0].place
        if place and len(blows) == 1 and not self._arm.own:
            nouns = self._arm.phrases("blow")
            if fortune.fall != "dead" or not nouns:
                return self._wielding.clause("placed", {"place": place})
            self._told.add((fortune.who, FALL))
            return self._wielding.clause(
                "kills-placed", {"place": place, "a blow": with_article(nouns[0])}
            )
        force = _force(max(blow.levels for blow in blows), fortune)
        clause = self._wielding.clause(force, times=len(blows))
        if fortune.before.standing or fortune.fall:
            return clause
        return evolve(clause, words=[*clause.words, " ", *self._voice.words("blows.needless")])

    def _harmless(self) -> Iterator[Clause]:
        """Or else it was at several, whose wounds are told one by one."""
        beat = self._beat
        blow = beat.blows[-1] if beat.blows and len(self._targets) == 1 else None
        fortune = next((x for x in beat.news if blow and x.who == blow.target), None)
        if blow and blow.result == "landed" and fortune:
            has_words = bool(self._arm.phrases("lands"))
            self._told |= {(blow.target, x) for x in self._arm.phrases("implies") if has_words}
            yield self._wielding.clause("lands" if has_words else "tries")
            return
        yield self._wielding.clause("tries-to-stake" if self._is_a_staking else "tries")
        if blow:
            yield self._failure(blow)
        elif beat.blows and not any(each.result == "landed" for each in beat.blows):
            yield self._voice.clause("blows.in-vain", beat.by, link=Link.BUT)

    def _failure(self, blow: Blow) -> Clause:
        if blow.result in ("missed", "botched"):
            key = "blows.misses" if blow.result == "missed" else "blows.botches"
            return self._voice.clause(key, self._beat.by)
        key = "unharmed" if blow.result == "landed" else blow.defence or "avoids"
        is_down = any(not who.standing for who in self._beat.targets)
        if is_down:
            return self._voice.clause("blows.in-vain", self._beat.by, link=Link.BUT)
        return self._voice.clause(f"blows.{key}", (blow.target,), link=Link.BUT)

    def _blast(self) -> Iterator[Clause]:
        beat, voice = self._beat, self._voice
        yield self._wielding.clause("tries")
        if beat.blast and not beat.blast.near:
            yield voice.clause("blows.dud", beat.by, link=Link.BUT)
        elif caught := tuple(dict.fromkeys(x.target for x in beat.blows if x.levels)):
            yield voice.clause("blows.blast", caught)
        else:
            yield voice.clause("blows.in-vain", beat.by, link=Link.BUT)


def _is_a_miss(beat: Beat) -> bool:
    return beat.is_fruitless and all(blow.result == "missed" for blow in beat.blows)


def _force(levels: int, fortune: Fortune) -> str:
    is_slight = levels == 1 and not fortune.fall and not is_badly_hurt(fortune.after)
    return "mauls" if levels >= GRAVE else "grazes" if is_slight else "hits"
