"""The moments that change somebody's fate: wounds, falls, rescues and the Beast."""

from collections.abc import Container, Iterator

from attrs import evolve

from combatlog.recap.contents.highlights.moment import WEIGHTS, Kind, Moment
from combatlog.story.narrator.armoury import spoken
from combatlog.story.narrator.beats import Beat
from combatlog.story.narrator.cast import is_played, with_article
from combatlog.story.narrator.consequences import fall_key, rage_key
from combatlog.story.narrator.fortunes import GRAVE, Fortune, is_badly_hurt, shape_of
from combatlog.story.narrator.phrasebook import Words
from combatlog.story.narrator.voice import Voice
from combatlog.story.narrator.writing import Clause
from combatlog_projections.state import Combatant

# What is added to a weight.
_OF_A_PLAYERS_CHARACTER, _OF_A_MOB = 2, -3
_OF_A_RESCUE, _OF_NOBODYS_DOING = 1, -1
_OF_A_LEVEL, _MOST_LEVELS = 0.2, 10


class Reversals:
    def __init__(self, voice: Voice, ours: Container[str]) -> None:
        """`ours` are the players' sides."""
        self._voice, self._ours = voice, ours
        self._now: dict[str, Combatant] = {}  # whoever has been affected, as they are
        self._prey: dict[str, tuple[str, int]] = {}  # whom each last wounded, and in which turn
        self._slain: dict[str, Combatant] = {}  # players' characters, by who killed them

    def of(self, beat: Beat) -> Iterator[Moment]:
        for fortune in beat.news:
            by = beat.author_of(fortune)
            if fortune.fall and fortune.fall != "dismissed":
                yield self._fall(beat, fortune, by)
            elif by and fortune.wounds:
                yield from self._wound(beat, fortune, by)
            elif by and beat.actors[0].side == fortune.before.side:
                yield from self._aid(beat, fortune, by)
            yield from self._from_within(fortune, is_helped=bool(by))

    def follow(self, beat: Beat) -> None:
        self._now |= {each.who: each.after for each in beat.news}
        self._prey |= {x.attacker: (x.target, beat.turn) for x in beat.blows if x.levels}

    def _wound(self, beat: Beat, fortune: Fortune, by: str) -> Iterator[Moment]:
        say, who, wound = self._voice.plainly, fortune.who, fortune.wounds[-1]
        how = "batters" if is_badly_hurt(fortune.after) else "wounds"
        how = "drinks" if beat.deed and beat.deed.verb == "drinks" else how
        gist = say(f"gists.{how}", by, who)
        weight = WEIGHTS["a wound"] + min(fortune.levels, _MOST_LEVELS) * _OF_A_LEVEL
        kind: Kind = "worst blow" if fortune.levels >= GRAVE else "feat"
        attacker = next((each for each in beat.actors if each.name == by), None)
        if (
            attacker
            and "frenzied" in attacker.conditions
            and _are_friends(attacker, fortune.before)
        ):
            gist = say("gists.turns-on", by, who)
            yield Moment("frenzy", WEIGHTS["turning on a friend"], wound, who, by, gist)
        else:
            yield Moment(kind, weight, wound, who, by, gist, self._means(beat, by))
        if fortune.levels >= GRAVE and fortune.after.standing:
            gist = say("gists.endures", who, by)
            yield Moment("feat", WEIGHTS["enduring a grave wound"], wound, who, who, gist)

    def _aid(self, beat: Beat, fortune: Fortune, by: str) -> Iterator[Moment]:
        if fortune.rise:
            how = {"staked": "unstakes", "torpor": "wakes"}.get(fortune.rise, "revives")
        elif "on fire" in fortune.lost:
            how = "douses"
        elif "held" in fortune.gained and "frenzied" in fortune.before.conditions:
            how = "restrains"
        elif fortune.healed and is_badly_hurt(fortune.before):
            how = "heals"
        else:
            return
        odds = "hurt" if is_badly_hurt(beat.actors[0]) else None
        gist = self._voice.plainly(f"gists.{how}", by, fortune.who)
        gist = evolve(gist, opener=self._voice.words("headlines.hurt") if odds else [])
        is_up = fortune.after.standing
        weight = WEIGHTS["getting a friend back up" if is_up else "helping a friend who is down"]
        yield Moment("rescue", weight, fortune.events[-1], fortune.who, by, gist, odds=odds)

    def _from_within(self, fortune: Fortune, *, is_helped: bool) -> Iterator[Moment]:
        say, who, event = self._voice.plainly, fortune.who, fortune.events[-1]
        if fortune.rise and fortune.after.standing:
            weight = WEIGHTS["being revived" if is_helped else "rallying"]
            gist = say(rage_key(fortune) if fortune.rages else f"rises.{fortune.rise}", who)
            at = fortune.events[0] if fortune.rages else event  # before the frenzy that it brings
            yield Moment("feat", weight, at, who, who, gist, sort="rally")
        if "frenzied" in fortune.gained and fortune.after.standing:
            weight = WEIGHTS["frenzy"] + self._standing_of(fortune)
            yield Moment("frenzy", weight, event, who, None, say("gists.frenzy", who))
        if "frenzied" in fortune.lost and fortune.after.standing:
            gist, weight = say("gists.calms", who), WEIGHTS["coming to oneself"]
            yield Moment("feat", weight, event, who, None, gist, sort="calm")
        if fortune.runs_dry:
            gist = say("gists.last-blood", who)
            yield Moment("last blood", WEIGHTS["last blood"], event, who, None, gist)

    def _fall(self, beat: Beat, fortune: Fortune, by: str | None) -> Moment:
        who, fall, event = fortune.who, fortune.fall or "", fortune.events[-1]
        key = fall_key(fortune, self._voice.cast)
        kind: Kind = "fled" if fall == "fled" else "staked" if fall == "staked" else "fell"
        weight = WEIGHTS.get(fall, WEIGHTS["down"]) + self._standing_of(fortune)
        if by is None or key in ("panics", "gets-away"):
            key = f"dead-by-{fortune.burns}" if fall == "dead" and fortune.burns else key
            gist = evolve(self._voice.plainly(f"fates.{key}", who), reason=fortune.label)
            return Moment(kind, weight + _OF_NOBODYS_DOING, event, who, None, gist, fall=fall)
        gist = self._voice.plainly(f"gists.{key}", by, who)
        means = [] if fall == "staked" else self._means(beat, by)
        moment = Moment(kind, weight, event, who, by, gist, means, fall=fall)
        if fall == "dead" and is_played(fortune.before.sheet):
            self._slain[by] = fortune.before
        return self._in_its_setting(moment, beat, fortune) if by in beat.by else moment

    def _in_its_setting(self, fall: Moment, beat: Beat, fortune: Fortune) -> Moment:
        """What it was done in spite of, and whom it saved or avenged."""
        victor = beat.actors[0]
        if is_badly_hurt(victor) and victor.standing:
            fall = evolve(fall, odds="hurt")
        elif len(fortune.wounds) == 1 and not fortune.before.health.damage and fall.kind == "fell":
            fall = evolve(fall, odds="at-once")
        is_a_threat = fortune.before.standing and fortune.before.side not in self._ours
        if is_a_threat and (saved := self._saved(beat, fortune.before, victor)):
            weight = max(fall.weight, WEIGHTS["down"]) + _OF_A_RESCUE
            return evolve(fall, kind="rescue", weight=weight, sequel=saved)
        slain = self._slain.get(fortune.who)
        if slain and _are_friends(slain, victor) and fall.fall != "fled":
            del self._slain[fortune.who]
            return evolve(
                fall, sequel=self._voice.plainly("gists.avenges", victor.name, slain.name)
            )
        return fall

    def _saved(self, beat: Beat, fallen: Combatant, victor: Combatant) -> Clause | None:
        """A friend whom the fallen had in a hold, or had all but finished and still could."""

        def is_a_friend(who: Combatant) -> bool:
            return who.standing and _are_friends(who, victor)

        for each in beat.news:
            if "held" in each.lost and is_a_friend(each.after):
                return self._voice.plainly("gists.frees", victor.name, each.who)
        name, turn = self._prey.get(fallen.name, ("", 0))
        prey = self._now.get(name) if beat.turn - turn <= 1 else None
        is_in_peril = prey and shape_of(prey) == "crippled" and shape_of(fallen) != "crippled"
        if prey and is_in_peril and is_a_friend(prey):
            return self._voice.plainly("gists.spares", victor.name, name)
        return None

    def _means(self, beat: Beat, by: str) -> Words:
        voice, deed = self._voice, beat.deed
        if not deed or by not in beat.by:
            return [" ", *voice.words("gists.riposte")] if beat.ripostes else []
        if not beat.is_attack:
            return [f" with {spoken(deed.word)}"] if deed.verb == "uses" and deed.word else []
        arm = voice.armoury.arm(deed, beat.actors[0])
        place, nouns = beat.blows[-1].place if beat.blows else None, arm.phrases("blow")
        if place and nouns:
            slots = {"place": place, "a blow": with_article(nouns[0])}
            return [" ", *voice.words("gists.placed", slots=slots)]
        slots = arm.slots(voice.cast.pronouns(beat.by).owner)
        return [" ", *voice.words(arm.phrases("means"), beat.by, slots=slots)]

    def _standing_of(self, fortune: Fortune) -> int:
        if is_played(fortune.before.sheet):
            return _OF_A_PLAYERS_CHARACTER
        return _OF_A_MOB if self._voice.cast.mob_of(fortune.who) else 0


def _are_friends(one: Combatant, other: Combatant) -> bool:
    return one.side == other.side and one.name != other.name
