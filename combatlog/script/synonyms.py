"""The words that a table uses, by the word of the grammar that each stands for."""

from collections.abc import Iterator


def _listed(**rows: str) -> dict[str, tuple[str, ...]]:
    return {key.replace("_", " ").strip(): tuple(row.split(", ")) for key, row in rows.items()}


# Each key opens a form in forms.py or sayings.py.
VERBS = _listed(
    attacks="hits, assaults, fights, goes for, lashes out at, lunges at, lunges for, "
    "leaps at, leaps on, jumps on, pounces on",
    swings="strikes, strikes at, swings at, takes a swing at, smashes, bashes, whacks, "
    "charges, charges at, rushes, rushes at",
    stabs="stabs at, thrusts at, impales, skewers",
    slashes="slashes at, cuts, slices, hacks, hacks at, chops, chops at",
    punches="throws a punch at, slugs, jabs, decks, slaps, elbows, headbutts, backhands",
    kicks="knees, stomps, stomps on",
    bites="snaps at, sinks fangs into, sinks teeth into",
    claws="claws at, rakes, mauls, swipes at, rips into, tears into",
    grapples="grapples with, wrestles, wrestles with",
    holds="grabs, grabs at, grabs hold of, seizes, pins, pins down, restrains",
    tackles="body slams, knocks down, knocks over",
    sweeps="trips",
    squeezes="crushes, chokes, strangles",
    escapes="breaks free, breaks loose, struggles free, struggles, breaks out",
    releases="lets go of, lets go",
    feeds="drinks, drains, takes blood",
    shoots="fires, fires on, opens fire on, opens fire at, takes a shot at, returns fire at, "
    "returns fire on, blasts, snipes",
    throws="lobs, hurls, tosses",
    aims="takes aim",
    draws="pulls, pulls out, takes out, unsheathes, unholsters, readies, whips out, switches to",
    picks="grabs, retrieves, snatches, recovers",
    dodges="evades, ducks, sidesteps, dives aside, dives out of the way, jumps out of the way",
    declines="does not defend, doesn't defend, do not dodge, don't dodge, did not dodge, "
    "didn't dodge, takes the hit",
    moves="walks, steps, advances, crawls",
    runs="sprints, dashes, charges, rushes, chases",
    stands="gets up, gets back up, rises, gets to feet, stands back up",
    flees="runs away, runs off, runs for it, gets away, bolts, makes a run for it",
    falls="drops, drops prone, falls prone, goes prone, falls down, falls over, lies down, "
    "hits the deck, drops to the ground, falls to the ground, dives to the ground",
    faints="passes out, blacks out, falls unconscious, drops unconscious, loses consciousness",
    wakes="wakes up, comes to, comes round, regains consciousness",
    dies="drops dead, meets final death, suffers final death",
    frenzies="goes into frenzy, goes into a frenzy, flies into a frenzy, flies into frenzy, "
    "enters frenzy, enters a frenzy, falls into frenzy, goes berserk, succumbs to frenzy, "
    "loses control",
    calms="calms down, comes out of frenzy, snaps out of frenzy, stops frenzying, leaves frenzy",
    shelters="takes cover, dives for cover, ducks for cover, gets into cover, ducks behind cover, "
    "ducks, dives",
    resists="fights, fights off, checks for, checks, tests for, rolls for, rolls against, "
    "rolls to resist, rolls to avoid",
    shifts="changes, transforms, turns, shapeshifts, goes, reverts, returns, takes, assumes",
    kills="slays, destroys, finishes off, decapitates, beheads",
    uses="invokes, triggers, turns on, calls on",
    spends="burns, uses, pays, expends",
    boosts="pumps, buffs, raises, increases, pumps up, blood buffs",
    takes="suffers, receives, sustains, gets",
    gains="regains, recovers, gets back",
    recovers="regenerates",
    is_="are, was, were",
    becomes="gets, goes, falls, falls into, goes into, slips into, enters",
)

# Verbs that are a power's use.
POWERS = _listed(
    Dominate="dominates",
    Command="commands",
    Mesmerize="mesmerizes, mesmerises",
    Entrancement="entrances",
    Awe="awes",
    Dread_Gaze="dread gazes",
    Vanish="vanishes",
    Delirium="causes Delirium, causes the Delirium, induces Delirium, inflicts Delirium",
    Feral_Claws="grows claws, pops claws, extends claws, sprouts claws",
    Earth_Meld="earth melds, melds with the earth, sinks into the earth",
    Mist_Form="turns to mist, turns into mist",
)

# What the rules have nothing to say of: some of it takes an action, and some of it none.
DEEDS = (
    *("waits", "delays", "hesitates", "does nothing", "holds action", "surrenders", "hides"),
    *("cowers", "climbs", "jumps", "leaps", "opens", "closes", "searches", "sneaks", "retreats"),
    *(
        "panics",
        "sends",
        "backs away",
        "backs off",
        "calls",
        "helps",
        "drags",
        "holsters",
        "sheathes",
    ),
)
GESTURES = (
    *("says", "shouts", "yells", "screams", "howls", "roars", "snarls", "growls", "laughs"),
    *("taunts", "threatens", "begs", "watches", "looks", "arrives"),
)

# These may stand before a verb, and change nothing.
LEAD_INS = (
    *("tries to", "try to", "tried to", "attempts to", "attempt to", "attempted to"),
    *("wants to", "is going to", "will", "also", "then", "now", "just", "quickly"),
)
POSSESSIVES = ("his", "her", "their", "its")

CONDITIONS = _listed(
    frenzied="frenzy, frenzying, frenzies, berserk, berserk frenzy",
    dazed="stunned, stun, daze",
    prone="knocked down, knocked over, knocked to the ground, on the ground, on the floor, "
    "lying down, floored, tripped",
    unconscious="knocked out, out cold, passed out, ko, ko'd",
    dead="killed, destroyed, slain, final death, finally dead",
    torpor="torpid, torpored",
    fled="fleeing, run away, running away, rotschreck",
    surprised="ambushed, off guard, by surprise, unawares, flat footed",
    held="grappled, pinned, pinned down, grabbed, restrained, clinched, hold, clinch, grapple",
    burning="on fire, aflame, ablaze, alight, flames",
    blind="blinded",
    obfuscated="invisible, obfuscate",
    off_balance="unbalanced",
    incapacitated="incap, incapped",
    in_good_cover="cover, good cover",
    in_light_cover="light cover, partial cover",
    in_superior_cover="superior cover, full cover",
    in_thrall="thrall, thrall of the wyrm",
    arm_broken="broken arm",
    leg_broken="broken leg",
)
# `now in a frenzy`, `knocked prone`, `caught off guard`.
BEFORE_A_CONDITION = (
    *("now", "still", "also", "in", "into", "a", "an", "the", "behind", "completely"),
    *("knocked", "caught", "taken", "set", "lying", "left"),
)

PLACES = _listed(
    head="face, skull",
    neck="throat",
    arm="shoulder, arms",
    hand="wrist",
    chest="torso, ribs",
    vitals="gut, stomach, belly, groin",
    leg="knee, legs, thigh, kneecap",
    eyes="eye",
)

FORMS = _listed(crinos="war", homid="human", lupus="wolf", hispo="dire wolf")

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

_PAST = {
    **{"shoot": "shot", "throw": "threw", "run": "ran", "draw": "drew", "dig": "dug"},
    **{"stand": "stood", "spend": "spent", "drink": "drank", "take": "took", "lose": "lost"},
    **{"get": "got", "strike": "struck", "swing": "swung", "bite": "bit", "hold": "held"},
    **{"sweep": "swept", "feed": "fed", "flee": "fled", "fall": "fell", "go": "went"},
    **{"fight": "fought", "break": "broke", "tear": "tore", "sink": "sank", "rise": "rose"},
    **{"come": "came", "fly": "flew", "wake": "woke", "grow": "grew", "hide": "hid"},
    **{"say": "said", "pay": "paid", "become": "became", "meet": "met", "make": "made"},
    **{"leave": "left", "lie": "lay", "do": "did", "drive": "drove"},
    **{same: same for same in ("hit", "cut", "cast", "let", "thrust")},
}
_DOUBLED = (
    *("stab", "grab", "jab", "lob", "club", "pin", "trip", "rip", "chop", "drop", "slap", "snap"),
    *("step", "slip", "slug", "slam", "pop", "stop", "whip", "beg", "drag"),
)
_AS_THEY_ARE = ("is", "was", "has", "does")


def in_every_tense(phrase: str) -> Iterator[str]:
    """`fires at`, `fire at` and `fired at`."""
    yield phrase
    verb, space, rest = phrase.partition(" ")
    if verb in _AS_THEY_ARE or not verb.endswith("s"):
        return
    plain = verb[:-1]
    if verb.endswith(("ches", "shes", "sses", "xes", "goes")):
        plain = verb[:-2]
    elif verb.endswith("ies") and len(verb) > len("dies"):
        plain = f"{verb[:-3]}y"
    stem = plain + plain[-1] if plain in _DOUBLED else verb[:-1].removesuffix("e")
    yield from (f"{word}{space}{rest}" for word in (plain, _PAST.get(plain, f"{stem}ed")))


def third_person(word: str) -> str:
    if word.endswith(("ch", "sh", "ss", "x")):
        return f"{word}es"
    return word if word.endswith("s") else f"{word}s"
