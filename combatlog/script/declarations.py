"""Lines that start with a character's name: declarations, and the Storyteller's rulings."""

from combatlog.errors import did_you_mean
from combatlog.script.cursor import Cursor, UnknownName
from combatlog.script.forms import DECLARATIONS, ENDURES, OPTIONS, RULING_OPTIONS, RULINGS
from combatlog.script.glossary import Glossary
from combatlog.script.slots import Fields, by_first_word, match
from combatlog.script.text import Misread
from combatlog_events.inputs import Declared, Options, Ruled

VERBS = by_first_word([*DECLARATIONS, *RULINGS, ENDURES])
_OPTIONS = by_first_word(OPTIONS)


def starts_with_actor(cursor: Cursor, glossary: Glossary) -> bool:
    start = cursor.at
    found = cursor.name(glossary.characters) is not None and cursor.peek() in VERBS
    cursor.at = start
    return found


def read_line(cursor: Cursor, glossary: Glossary) -> Declared | Ruled:
    """The line up to any `;`. Its id, turn and place in the script are the reader's to give."""
    actor = _actor(cursor, glossary)
    if cursor.peek() not in VERBS:
        cursor.fail(f"what {actor} does", [form.opening for form in (*DECLARATIONS, *RULINGS)])
    form, fields = match(cursor, glossary, VERBS[cursor.peek()])
    if form is ENDURES:
        raise Misread("`endures` only gives dice a place to stand, so it cannot follow `then`")
    if form in RULINGS:
        options = _options(cursor, glossary, fields["verb"], ruling=True)
        return Ruled(id="", actor=actor, options=options, **fields)
    _mind_the_weapon(cursor, glossary, fields)
    options = _options(cursor, glossary, fields["verb"], ruling=False)
    line = Declared(id="", actor=actor, options=options, **fields)
    if len(set(line.targets)) < len(line.targets) and line.verb != "shoots":
        raise Misread("a target is named twice", cursor.at)
    if line.verb == "shoots" and (options.shots or len(line.targets)) < len(line.targets):
        raise Misread("there are fewer shots than targets", cursor.at)
    if line.against and not (line.targets and line.traits):
        raise Misread("`against` needs a roll, and somebody to use it `on`", cursor.at)
    return line


def _actor(cursor: Cursor, glossary: Glossary) -> str:
    start = cursor.at
    name = cursor.name(glossary.characters)
    if name and cursor.peek() in VERBS:
        return name
    after, cursor.at = cursor.at, start
    written = cursor.phrase(VERBS)
    if name and cursor.peek() not in VERBS:
        cursor.at = after
        return name
    raise UnknownName(f"no character {written!r}{did_you_mean(written, glossary.characters)}")


def _mind_the_weapon(cursor: Cursor, glossary: Glossary, fields: Fields) -> None:
    if fields["verb"] != "attacks" or "gear" not in fields:
        return
    (name,) = fields["gear"]
    if name in glossary.doubtful:
        return
    weapon = glossary.weapon(name)
    if weapon.kind == "grenade":
        raise Misread(f"a grenade is thrown: write `throws {name} at …`", cursor.at)
    if not weapon.hand_to_hand:
        fields["verb"] = "shoots"


def _options(cursor: Cursor, glossary: Glossary, verb: str, *, ruling: bool) -> Options:
    chosen: Fields = {}
    while True:
        while cursor.take(","):
            pass
        if cursor.peek() in ("", ";"):
            return Options(**chosen)
        if cursor.peek() not in _OPTIONS:
            _refuse_number_first(cursor)
            provocations = glossary.rules.provocations if verb == "resists" else ()
            cursor.fail("an option", [*(form.opening for form in OPTIONS), *provocations])
        start = cursor.at
        form, fields = match(cursor, glossary, _OPTIONS[cursor.peek()])
        written = cursor.line[cursor.tokens[start].start : cursor.tokens[cursor.at - 1].end]
        general = not form.verbs and (not ruling or RULING_OPTIONS.issuperset(fields))
        if verb not in form.verbs and not general:
            raise Misread(f"`{written}` does not go with `{verb}`", cursor.at)
        if any(chosen.get(field, value) != value for field, value in fields.items()):
            raise Misread(f"`{written}` contradicts an earlier option", cursor.at)
        chosen |= fields


def _refuse_number_first(cursor: Cursor) -> None:
    sign = cursor.peek() if cursor.peek() in ("+", "-") else ""
    number, word = cursor.peek(len(sign)), cursor.peek(len(sign) + 1)
    if cursor.at_number() and any("{" in form.template for form in _OPTIONS.get(word, ())):
        raise Misread(f"an option's number comes last: write `{word} {sign}{number}`", cursor.at)
