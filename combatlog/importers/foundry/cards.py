"""The WoD20 system's chat cards, which say everything in words and nothing in data.

A card is a title, the pool, any wound, `Difficulty: N`, remarks, then `Successes: N` for each
target. That order is the same in every language; the remarks are told apart by their stems.
"""

import re
from collections.abc import Sequence
from functools import lru_cache, partial

from attrs import evolve

from combatlog.importers.foundry.traits import trait_named
from combatlog.importers.record import (
    INITIATIVE,
    Card,
    Faces,
    OtherRoll,
    Pool,
    Roll,
    Stage,
    harm_named,
    initiative_of,
    labelled,
)
from combatlog.rules.traits import ATTRIBUTES

_words = partial(re.compile, flags=re.IGNORECASE)

# In English, German, Spanish, French, Italian, Portuguese and Ukrainian. Some are phrases, because
# a specialty can be "Automatic weapons" and a power "Absorb the Mind".
_DIFFICULTY = _words(r"(?:diff?ic[ou]l|schwierig|складн)\w*")
_SUCCESSES = _words(r"suc+[eè]s|erfolg|éxito|успіх")
_WILLPOWER = _words(
    r"^(?:us|nutz|utilis|використ).*(?:willpower|willenskraft|vol[ou]nt[aàé]|vontade|волі)"
)
_AUTOMATIC = _words(r"\b(\d{1,4}) (?:(?:automat|автомат)\w+ \w+|\w+ autom[aá]t\w+)$")
_BOTCH = _words(r"(?:botch|patzer|fracaso|fallimento critico|falha crítica|провал)\W*")
_ATTACK = _words(r"\((?:attack|angriff|ataque|attaque|attacco|атака)\)$")
_DAMAGE = _words(r"\((?:damage|schaden|daño|dégâts|danni|dano|шкода)\)$")
_SOAK = _words(r"^(?:rol|würfel|tir|jet|кид).*\b(?:soak|a[bs]sor\w+|поглинання)$")
# A favored roll, frenzy, stunned and ignoring pain.
_OTHER_REMARK = _words(
    r"favored roll|bevorzugter wurf|tirada predilecta|rolagem favorável|переважним кидком"
    r"|^(?:frenzy|raserei|fr[eé]n[eé]s[ií][ae]?)$"
    r"|^(?:stunned|betäubt|aturdido|sonné|stordito|atordoado)$"
    r"|^ignor.* (?:pain|dolor|douleur|ferite|dor)$|^schmerz ignorieren$"
)

_FIGURE = re.compile(r"([^:\d]+?) ?: ?(-?\d{1,4})")
_INITIATIVE_SUM = re.compile(r"(\d+) \+ -?\d+ = (-?\d+)")
_UNSOAKED = re.compile(r"[^:]+: ?\d{1,3} \((\d{1,3})\)")
_TERM = re.compile(r"([^\W\d][^()+]{0,60}?) ?\((\d{1,2})\)|(-?) ?(?<!\d)(\d{1,3})(?!\d)")
_WOUND = re.compile(r".*\((-\d{1,2})\)")
_LONGEST_SPECIALTY = 60
_WILLPOWER_DICE = 3


def read(lines: Sequence[str], faces: Sequence[Faces]) -> tuple[Roll, ...]:
    """The rolls on a card, or none if it is not one. `faces` are by target, where that is known."""
    if len(lines) > 1 and INITIATIVE.search(lines[0]):
        if found := _INITIATIVE_SUM.fullmatch(lines[1]):
            initiative = initiative_of(found[2], found[1])
            return (OtherRoll(f"initiative: {lines[1]}", initiative=initiative),)
    figures = {at: x for at, line in enumerate(lines) if at and (x := _FIGURE.fullmatch(line))}
    if len(figures) < 2:
        return ()
    result_word = figures[max(figures)][1]
    results = [at for at, figure in figures.items() if figure[1] == result_word]
    others = [at for at in figures if at < results[0]]
    # `Attack difficulty modifier: -1` can come first, so the word has to stand alone.
    named = [at for at in others if _DIFFICULTY.fullmatch(figures[at][1])]
    # Anyone can type two figures. Without dice, it takes the right words to make a card.
    if not others or not (any(faces) or (named and _SUCCESSES.search(result_word))):
        return ()

    difficulty = (named or others)[0]
    pool = Pool(faces=(), difficulty=int(figures[difficulty][2]), reported=0)
    reported = [int(figures[at][2]) for at in results]
    if len(faces) != len(results):
        faces = [tuple(face for some in faces for face in some)]
    remarks = list(lines[difficulty + 1 : results[0]])
    if not reported[0] and remarks and _is_verdict(remarks[-1], faces[0], pool.difficulty):
        remarks.pop()
    pool = _described(pool, lines[:difficulty], remarks)
    if pool.specialty and len(results) == 1 and _tens_were_plain(pool, faces[0], reported[0]):
        pool = _described(pool, lines[:difficulty], ["", *remarks[1:]])
    if len(faces) < len(results):
        # The text export of a spray does not say which dice were for which target.
        shares = f"{len(results)} targets: {' + '.join(map(str, reported))} successes"
        label = labelled(pool.label, shares)
        return (
            evolve(pool, faces=faces[0], size=0, reported=sum(reported), label=label, card=None),
        )
    in_dice = pool.willpower and not any(map(_AUTOMATIC.search, remarks))
    return tuple(
        evolve(
            pool,
            faces=some,
            size=_before_extras(some, pool.size) - _WILLPOWER_DICE * (in_dice and bool(some)),
            reported=successes,
            botch=not successes and bool(_BOTCH.fullmatch(lines[at - 1])),
        )
        for at, some, successes in zip(results, faces, reported, strict=True)
    )


def is_unfinished(lines: Sequence[str]) -> bool:
    figures = [found[1] for found in map(_FIGURE.fullmatch, lines) if found]
    has_a_pool = len(lines) > 2 and re.search(r"\(\d+\)", lines[1])
    return bool(has_a_pool and len(figures) == 1 and _DIFFICULTY.search(figures[0]))


def _before_extras(faces: Faces, written: int) -> int:
    """The pool as written leaves out some bonuses. It is believed where tens make up the rest."""
    return written if not faces or len(faces) - faces.count(10) == written else len(faces)


def _tens_were_plain(pool: Pool, faces: Faces, reported: int) -> bool:
    """If so, what looked like a specialty is the weapon's description."""
    hits = sum(face >= pool.difficulty for face in faces) - faces.count(1)
    unchanged = hits + pool.automatic + pool.willpower == reported > pool.willpower
    return (
        bool(pool.card and pool.card.weapon)
        and 10 in faces
        and unchanged
        and len(faces) == pool.size
    )


def _is_verdict(line: str, faces: Faces, difficulty: int) -> bool:
    """`Fail` or `Botch`, which is printed only when no die succeeded."""
    return max(faces, default=0) < difficulty and not _AUTOMATIC.search(line)


def _described(pool: Pool, heading: Sequence[str], remarks: Sequence[str]) -> Pool:
    title, *details = heading
    willpower = any(_WILLPOWER.search(line) and _is_brief(line) for line in remarks)
    added = map(_AUTOMATIC.search, remarks)
    automatic = next((int(found[1]) for found in added if found and _is_brief(found.string)), 0)
    specialty = remarks[0] if remarks and _is_specialty(remarks[0]) else ""
    unsoaked = next(filter(None, map(_UNSOAKED.fullmatch, remarks)), None)
    card, size = _card(tuple(heading)), _size(details)
    # With no dice, what went unsoaked is all that the card has to tell.
    described = labelled(*details, specialty, unsoaked[0] if unsoaked and size < 1 else "")
    return evolve(
        pool,
        size=size,
        specialty=bool(specialty),
        willpower=willpower,
        automatic=max(automatic - willpower, 0),  # the card counts Willpower's success among them
        scored_as=_stage(title),
        label=f"{title}: {described}" if described else title,
        card=evolve(card, incoming=int(unsoaked[1])) if unsoaked else card,
    )


@lru_cache(maxsize=1024)
def _card(heading: tuple[str, ...]) -> Card:
    title, pool, *rest = (*heading, "")
    terms, stage = _TERM.findall(pool), _stage(title)
    rated = _rated([(name, int(dots)) for name, dots, _, _ in terms if name])
    extras = tuple(int(sign + digits) for _, _, sign, digits in terms if digits)
    weapon = title.rpartition("(")[0].strip()
    if stage == "soak":
        return Card(stage=stage, extras=extras, harm=harm_named(pool))
    if stage == "damage":
        return Card(stage=stage, weapon=weapon, traits=rated, extras=extras, harm=harm_named(pool))
    wounds = [-int(found[1]) for found in map(_WOUND.fullmatch, rest) if found]
    card = Card(traits=rated, extras=extras, penalty=sum(wounds) if len(rated) > 1 else None)
    return evolve(card, stage="hit", weapon=weapon) if _ATTACK.search(title) else card


def _rated(terms: Sequence[tuple[str, int]]) -> tuple[tuple[str, int], ...]:
    """A pool of several traits starts with its Attribute."""
    return tuple(
        (trait_named(name, ATTRIBUTES if not place and terms[1:] else ()), dots)
        for place, (name, dots) in enumerate(terms)
    )


def _stage(title: str) -> Stage | None:
    if _DAMAGE.search(title):
        return "damage"
    return "soak" if _SOAK.search(title) else None


def _is_brief(line: str) -> bool:
    """Tells a remark from a power's rules, which the text export runs on after the remarks."""
    return len(line) <= _LONGEST_SPECIALTY and not line.endswith(".")


def _is_specialty(line: str) -> bool:
    """A specialty is printed under its own name, so it is whatever no other remark is."""
    others = (_WILLPOWER, _AUTOMATIC, _BOTCH, _OTHER_REMARK)
    is_other = any(words.search(line) for words in others) or ":" in line
    return _is_brief(line) and not is_other


def _size(details: Sequence[str]) -> int:
    """What `Dexterity (3) + Brawl (2) - 1` and `Hurt (-1)` come to, for a card with no faces."""
    terms = re.findall(r"(-?) ?(?<!\d)(\d{1,3})(?!\d)", details[0]) if details else []
    wounds = [int(found[1]) for found in map(_WOUND.fullmatch, details[1:]) if found]
    return sum(int(sign + digits) for sign, digits in terms) + sum(wounds)
