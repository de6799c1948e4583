"""What sets one of a crowd apart, so that a reader can follow them from blow to blow."""

from collections.abc import Iterator

from combatlog.story.narrator.beats import Beat
from combatlog.story.narrator.cast import Mob
from combatlog.story.narrator.voice import Voice


class Marks:
    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._weapons: dict[str, str] = {}  # the last that each was seen to use
        self._wounded: set[str] = set()  # and still standing

    def before(self, beat: Beat) -> dict[str, str]:
        """`the biker with the pool cue`, for those in it who are the only one of their sort."""
        mobs = ((name, self._voice.cast.mob_of(name)) for name in beat.touched | {*beat.at})
        marks = ((name, next(self._of(name, mob, beat), "")) for name, mob in mobs if mob)
        return {name: mark for name, mark in marks if mark}

    def follow(self, beat: Beat) -> None:
        if beat.deed and beat.is_attack:
            for who in beat.actors:
                arm = self._voice.armoury.arm(beat.deed, who)
                if arm.is_improvised:  # whatever is on their sheet, the others have too
                    self._weapons[who.name] = arm.name
        for each in beat.news:
            is_wounded = each.after.standing and each.after.health.damage
            (self._wounded.add if is_wounded else self._wounded.discard)(each.who)

    def _of(self, name: str, mob: Mob, beat: Beat) -> Iterator[str]:
        weapon = self._weapons.get(name)
        if weapon and not (beat.is_attack and name in beat.by):  # which would name it twice
            if [x for x, its in self._weapons.items() if its == weapon] == [name]:
                yield f"{mob.the} {mob.noun} with the {weapon}"
        if self._wounded & mob.members.keys() == {name}:
            yield f"{mob.the} wounded {mob.noun}"
