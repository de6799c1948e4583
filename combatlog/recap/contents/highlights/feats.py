"""The moments that change nobody's fate, but may be the best that somebody had."""

from collections.abc import Iterator

from combatlog.recap.contents.highlights.moment import WEIGHTS, Moment, Sort
from combatlog.story.labels import label_of
from combatlog.story.narrator.armoury import spoken
from combatlog.story.narrator.beats import Beat
from combatlog.story.narrator.own_words import (
    follows_a_name,
    is_idle,
    needs_its_setting,
)
from combatlog.story.narrator.phrasebook import ABOUT, NAMES_THE_WEAPON, Words
from combatlog.story.narrator.voice import Voice
from combatlog.story.narrator.writing import Clause, quoted
from combatlog_events.inputs import Declared
from combatlog_events.outcomes import Avoided
from combatlog_projections.hostility import is_a_surrender

_Feat = tuple[str, Words]  # its name among the weights, and its words
_SORTS: dict[str, Sort] = {
    "surrendering": "surrender",
    "a deed for a friend": "kindness",
    "a deed": "deed",
}


def feats_in(beat: Beat, voice: Voice, friends: set[str]) -> Iterator[Moment]:
    if not (beat.deed and (events := beat.outcomes)):
        return
    deed, actor, roll = beat.deed, beat.deed.actor, beat.own_roll
    if beat.is_attack:
        yield from _defences(beat, voice)
        feat = _attack(beat, deed, voice)
    elif (deed.verb, deed.word) == ("resists", "degeneration") and roll and roll.successes == 0:
        gist, weight = voice.plainly("deeds.remorse-fails", actor), WEIGHTS["feeling no remorse"]
        yield Moment("feat", weight, events[-1], actor, None, gist, sort="remorseless")
        return
    elif (roll and roll.successes == 0) or any(isinstance(each, Avoided) for each in events):
        return
    elif deed.verb == "uses":
        feat = _power(beat, deed, voice)
    else:
        feat = _in_own_words(deed, voice, friends) or _other(beat, deed, voice)
    if feat:
        who = beat.at[0] if beat.is_attack else actor
        name, gist = feat[0], Clause((actor,), feat[1])
        yield Moment("feat", WEIGHTS[name], events[-1], who, actor, gist, sort=_SORTS.get(name))


def _defences(beat: Beat, voice: Voice) -> Iterator[Moment]:
    is_unfelt = not beat.news and all(who.standing for who in beat.targets)
    for blow in beat.blows:
        if blow.result == "avoided":
            feat, key = "a defence", "gists.evades"
        elif blow.result == "landed" and is_unfelt:
            feat, key = "shrugging off a blow", "gists.shrugs"
        else:
            continue
        gist = voice.plainly(key, blow.target, blow.attacker)
        yield Moment("feat", WEIGHTS[feat], beat.outcomes[-1], blow.target, blow.target, gist)


def _attack(beat: Beat, deed: Declared, voice: Voice) -> _Feat | None:
    if not beat.at or (beat.is_fruitless and all(x.result != "landed" for x in beat.blows)):
        return None  # a miss is nobody's best
    if any("held" in each.gained for each in beat.news if each.who in beat.at):
        return "a hold", voice.words("gists.holds", beat.by, beat.at)
    arm = voice.armoury.arm(deed, beat.actors[0])
    tries, slots = arm.phrases("tries"), arm.slots(voice.cast.pronouns(beat.by).owner)
    return "an attack", voice.words(tries, beat.by, beat.at, slots, liking=[NAMES_THE_WEAPON])


def _power(beat: Beat, deed: Declared, voice: Voice) -> _Feat | None:
    if not deed.word or any(each.fall for each in beat.news):  # the fall is the moment
        return None
    slots = {"power": spoken(deed.word), "summoned": voice.cast.introduced(beat.arrivals)}
    own = voice.armoury.power(deed.word)
    words = voice.words(own, beat.by, beat.at, slots, liking=ABOUT, in_order=True)
    words = words or voice.words(f"gists.uses{'-at' * bool(beat.at)}", beat.by, beat.at, slots)
    if beat.arrivals or any(each.who in beat.at for each in beat.news):
        return "a power that tells", words
    return "a power on somebody" if beat.at else "a power", words


def _in_own_words(deed: Declared, voice: Voice, friends: set[str]) -> _Feat | None:
    """Those that say what was done, and not merely what was said."""
    words = {"acts": deed.word, "rolls": label_of(deed)}.get(deed.verb)
    if not (words and follows_a_name(words)) or '"' in words or is_idle(words):
        return None
    if is_a_surrender(words):
        return "surrendering", [words.rstrip(".")]
    if needs_its_setting(words, voice.cast.pronouns((deed.actor,)).owner):
        return None
    is_for_a_friend = any(name.split()[0] in words for name in friends - {deed.actor})
    return "a deed for a friend" if is_for_a_friend else "a deed", [words.rstrip(".")]


def _other(beat: Beat, deed: Declared, voice: Voice) -> _Feat | None:
    match deed.verb:
        case "resists" if deed.word in (None, "frenzy") and not beat.news:
            return "resisting the Beast", voice.words("gists.resists", beat.by)
        case "resists" if deed.word == "rotschreck" and not beat.news:
            return "resisting the Beast", voice.words("gists.stands-firm", beat.by)
        case "escapes" if any("held" in x.lost for x in beat.news if x.who in beat.by):
            return "breaking free", voice.words("deeds.escapes", beat.by)
        case "drinks" if beat.at:
            return "feeding", voice.words("deeds.drinks-at", beat.by, beat.at)
        case "gives" if beat.at:
            return "giving blood", voice.words("deeds.gives-at", beat.by, beat.at)
        case "rolls" if label_of(deed) and beat.own_roll and beat.own_roll.successes:
            made = voice.of_a_roll(deed, has_failed=False)
            return "a roll", [*made, f" ({quoted(label_of(deed))})"]
    return None
