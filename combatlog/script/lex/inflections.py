"""English endings."""

from collections.abc import Iterator

from combatlog.words import plain_verb

_PAST = {
    **{"shoot": "shot", "throw": "threw", "run": "ran", "draw": "drew", "dig": "dug"},
    **{"stand": "stood", "spend": "spent", "drink": "drank", "take": "took", "lose": "lost"},
    **{"get": "got", "strike": "struck", "swing": "swung", "bite": "bit", "hold": "held"},
    **{"sweep": "swept", "feed": "fed", "flee": "fled", "fall": "fell", "go": "went"},
    **{"fight": "fought", "break": "broke", "tear": "tore", "sink": "sank", "rise": "rose"},
    **{"come": "came", "fly": "flew", "wake": "woke", "grow": "grew", "hide": "hid"},
    **{"say": "said", "pay": "paid", "become": "became", "meet": "met", "make": "made"},
    **{"leave": "left", "lie": "lay", "do": "did", "drive": "drove", "deal": "dealt"},
    **{"give": "gave", "slay": "slew", "catch": "caught", "keep": "kept", "put": "put"},
    **{same: same for same in ("hit", "cut", "cast", "let", "thrust")},
}
_DOUBLED = (
    *("stab", "grab", "jab", "lob", "club", "pin", "trip", "rip", "chop", "drop", "slap", "snap"),
    *("step", "slip", "slug", "slam", "pop", "stop", "whip", "swig"),
    *("sidestep", "pistol-whip"),
    *("hit", "cut", "run", "get", "let", "dig", "ram", "gun", "put", "sap"),
)
_GOING_ON = {"die": "dies", "lie": "lying", "go": "going"}  # the dying are not yet dead
_AS_THEY_ARE = ("is", "was", "has", "does")


def in_every_tense(phrase: str) -> Iterator[str]:
    """`fires at`, `fire at`, `fired at` and `firing at`."""
    yield phrase
    verb, space, rest = phrase.partition(" ")
    if verb in _AS_THEY_ARE or not verb.endswith("s"):
        return
    plain = plain_verb(verb)
    stem = plain + plain[-1] if plain in _DOUBLED else verb[:-1].removesuffix("e")
    going_on = _GOING_ON.get(plain, f"{plain if plain.endswith(('y', 'ee')) else stem}ing")
    for word in (plain, _PAST.get(plain, f"{stem}ed"), going_on):
        yield f"{word}{space}{rest}"


def third_person(word: str) -> str:
    if word.endswith(("ch", "sh", "ss", "x")):
        return f"{word}es"
    return word if word.endswith("s") else f"{word}s"
