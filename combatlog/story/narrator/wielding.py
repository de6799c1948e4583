"""An attack in the words of its weapon."""

from collections.abc import Sequence

from attrs import evolve

from combatlog.story.narrator.beats import Beat
from combatlog.story.narrator.cast import Party, number_words
from combatlog.story.narrator.phrasebook import (
    ENDS_ON_THE_TARGET,
    NAMES_THE_WEAPON,
    story_words,
    weapon_words,
)
from combatlog.story.narrator.voice import Voice
from combatlog.story.narrator.writing import Clause, Link


class Wielding:
    def __init__(self, beat: Beat, voice: Voice, targets: Party) -> None:
        assert beat.deed
        self.beat, self.voice, self.targets = beat, voice, targets
        self.arm = voice.armoury.arm(beat.deed, beat.actors[0])
        is_known = voice.has_said("weapon", beat.by, self.arm.name)
        self.slots = self.arm.slots(voice.cast.pronouns(beat.by).owner, is_known=is_known)

    @property
    def is_known(self) -> bool:
        """Whether the weapon need not be named."""
        return self.arm.is_natural or self.voice.has_said("weapon", self.beat.by, self.arm.name)

    def clause(self, part: str, slots: dict[str, str] | None = None, *, times: int = 1) -> Clause:
        """A weapon is named when it is first used, and after that only now and then."""
        beat, voice, slots = self.beat, self.voice, self.slots | (slots or {})
        is_new = voice.is_first("weapon", beat.by, self.arm.name)
        is_answered = any(blow.result in ("landed", "avoided") for blow in beat.blows)
        liking = [NAMES_THE_WEAPON] * is_new
        liking += [ENDS_ON_THE_TARGET] * (is_answered and part != "grazes")
        tried = (
            voice.words(x, beat.by, self.targets, slots, liking=liking) for x in self._for(part)
        )
        clause = Clause(beat.by, next(filter(None, tried)), Link.THEN)
        often = "twice " if times == 2 else f"{number_words(times)} times "
        return evolve(clause, words=[often, *clause.words]) if times > 1 else clause

    def _for(self, part: str) -> list[Sequence[str]]:
        """Each list of phrases to try. A table's own may need a pronoun that the sheet lacks."""
        usual, general = weapon_words(self.arm.sort), story_words()["blows"]
        own = general.get(part) or self.arm.phrases(part)
        return [own, usual.get(part, ()), usual["tries"], general["attacks"]]
