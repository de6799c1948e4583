"""From stat blocks to sheets, script lines, and an account of what was and was not read."""

import re
from collections import Counter
from collections.abc import Iterator

from attrs import Factory, define, evolve, frozen

from combatlog import limits
from combatlog.errors import CombatlogError, Mistake, ScriptError
from combatlog.rules.ruleset import DEFAULT, load
from combatlog.rules.traits import ABILITIES, ATTRIBUTES, BACKGROUNDS, DEFAULT_DOTS
from combatlog.script.blocks.conditions import conditions_of
from combatlog.script.blocks.equipment import Armoury, as_read, gift_named, items_in
from combatlog.script.blocks.front_matter import without_yaml
from combatlog.script.blocks.identity import auspice_in, identified, names_for
from combatlog.script.blocks.language import refuse_other_languages
from combatlog.script.blocks.layout import plain
from combatlog.script.blocks.leftovers import Leftovers, shortened, words_in
from combatlog.script.blocks.refusal import Lines, Refusal
from combatlog.script.blocks.scanning import Field, Found, Standing, scan
from combatlog.script.blocks.splitting import Part, split
from combatlog.script.blocks.titles import counted
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.spelling import spell
from combatlog.script.sheets.labels import is_script
from combatlog.script.sheets.ratings import BLOOD, GENERATION, VALUE, Rating, trait_at, trait_called
from combatlog.script.sheets.sheet_traits import POINTS, rated
from combatlog.script.write.write_definitions import write_gear, write_sheet
from combatlog.words import counted as so_many
from combatlog_events.base import Input
from combatlog_events.ids import slug
from combatlog_events.inputs import CharacterJoined, GearDefined
from combatlog_events.sheet import Sheet

MOST_CHARACTERS = 2 * 2**20  # of text

_OWN_TRAIT = re.compile(rf"[^\W\d](?:[^\d\s,;:()]* ?){{1,3}}+:? ?(?<!-){VALUE}")
_SECOND_ASIDE = re.compile(r"[a-z][)\]].*(\([^\W\d].*\))$")  # `Melee (swords) 3 (self-taught)`
_LEVEL = re.compile(r"\(\d\)|\b\d\b")
_AFTER_THE_TRAITS = re.compile(r"[.,; ]*\n? *([^\W\d][^:\n]*)(?=\n|$)")


@define
class Block:
    sheet: Sheet
    line: int = 1
    gear: list[GearDefined] = Factory(list)  # that no block above has defined
    read: list[str] = Factory(list)  # the traits that it gave
    passed_over: list[str] = Factory(list)
    doubts: list[str] = Factory(list)  # of those, what may have been meant to count

    @property
    def lines(self) -> list[str]:
        character = f"character {spell(self.sheet.name)}: {', '.join(write_sheet(self.sheet))}"
        return [*(write_gear(each, spell) for each in self.gear), character]

    @property
    def summary(self) -> Iterator[str]:
        sheet = self.sheet
        generation = f"generation {sheet.generation}" if sheet.kind == "vampire" else None
        facts = filter(None, (sheet.kind, sheet.clan, sheet.breed, generation))
        yield f"{sheet.name}: {', '.join(facts)}; {so_many(len(self.read), 'trait')}"
        lists = {
            "read": [f"{trait} {sheet.traits[trait]}" for trait in self.read],
            "has": [f"{left} {resource}" for resource, left in sheet.points.items()],
            "knows": sheet.knows,
            "carries": sheet.carries,
            "wears": sheet.wears,
            "starts": sheet.conditions,
            "not given, so 2": [x for x in ATTRIBUTES if x not in self.read],
        }
        yield from (f"  {what}: {', '.join(items)}" for what, items in lists.items() if items)
        if self.passed_over:
            yield f"  passed over: {'; '.join(self.passed_over)}"

    def doubt(self, text: str, why: str) -> None:
        self.passed_over.append(f"{text} ({why})")
        self.doubts.append(f"{text!r} in the stat block was passed over: {why}")


@frozen
class Blocks:
    characters: list[Block]

    @property
    def lines(self) -> list[str]:
        return [line for block in self.characters for line in block.lines]

    @property
    def inputs(self) -> list[Input]:
        return [x for y in self.characters for x in (*y.gear, CharacterJoined(sheet=y.sheet))]

    @property
    def summary(self) -> list[str]:
        return [line for block in self.characters for line in block.summary]


def is_stat_block(text: str) -> bool:
    if len(text) > MOST_CHARACTERS or is_script(text):
        return False
    try:
        return any(len(x.read) + bool(x.sheet.clan) > 1 for x in read_blocks(text).characters)
    except CombatlogError:
        return True  # and whoever reads it is told what is wrong


def read_blocks(text: str, unnamed: str = "Somebody", file: str = "stat block") -> Blocks:
    """`unnamed` is for a block that gives no name. A refusal is a `ScriptError` in `file`."""
    if len(text) > MOST_CHARACTERS:
        raise CombatlogError(f"stat blocks can have at most {MOST_CHARACTERS:,} characters of text")
    written = text = "\n".join(text.splitlines())
    try:
        text = plain(without_yaml(written))
        return _read(text, unnamed, Lines(written, text))
    except Refusal as refusal:
        line = Lines(written, text).number_of(refusal.at)
        mistake = Mistake(file, line, str(refusal), written.split("\n")[line - 1])
        raise ScriptError([mistake]) from None


def _read(text: str, unnamed: str, lines: Lines) -> Blocks:
    refuse_other_languages(text)
    glossary = Glossary(load(DEFAULT).rules)
    armoury, names = Armoury(glossary), Counter[str]()
    blocks: list[Block] = []
    defined: set[str] = set()
    for part in split(text, *scan(text), lambda x: bool(glossary.power_table().named(x))):
        name, count = counted(part.title.name if part.title else unnamed)
        block = _block(name[:100], part, text, armoury, glossary)
        block.line = lines.number_of(part.title.start if part.title else part.start)
        for number in range(1, max(count, 1) + 1):
            own = _unique(f"{block.sheet.name} {number}" if count > 1 else block.sheet.name, names)
            gear = [each for each in block.gear if each.name not in defined]
            defined.update(each.name for each in gear)
            sheet = evolve(block.sheet, name=own, slug=glossary.slug_for(own))
            glossary.add_character(sheet)
            blocks.append(evolve(block, sheet=sheet, gear=gear))
        if len(blocks) > limits.CHARACTERS:
            raise CombatlogError(f"a fight can have at most {limits.CHARACTERS:,} characters")
    return Blocks(blocks)


def _unique(name: str, names: Counter[str]) -> str:
    key = slug(name) or name
    names[key] += 1
    return name if names[key] == 1 else _unique(f"{name} {names[key]}", names)


def _block(name: str, part: Part, text: str, armoury: Armoury, glossary: Glossary) -> Block:
    block = Block(Sheet(name=name, slug="", kind="mortal", traits=DEFAULT_DOTS))
    left = Leftovers(part, text)
    _rate(block, part.found, left)
    if set(block.read).isdisjoint(ATTRIBUTES):
        raise Refusal("no Attribute has any dots: write them as in Strength 3", part.rated[0].start)
    for field in (*part.fields, *_unlabelled_gear(part, text, armoury)):
        _equip(block, field, armoury, left)
    block.sheet = identified(block.sheet, part, text)
    if block.sheet.kind in ("mortal", "werewolf") and "blood" in block.sheet.points:
        points = dict(block.sheet.points)
        block.passed_over.append(f"Blood {points.pop('blood')} (a {block.sheet.kind} spends none)")
        block.sheet = evolve(block.sheet, points=points)
    _put_in_its_state(block, part, text, glossary)
    auspice = auspice_in(text[part.start : part.end]) if block.sheet.kind == "werewolf" else None
    _list_the_rest(block, part, left, [*names_for(block.sheet), auspice or ""])
    if auspice:
        block.passed_over.append(f"{auspice} (no rule turns on an auspice)")
    return block


def _list_the_rest(block: Block, part: Part, left: Leftovers, who: list[str]) -> None:
    if title := part.title:
        left.strike_words(title.start, part.end, title.name)
    for field in part.fields:
        if field.topic not in ("story", "concept", "pools", "master") or not field.value.strip():
            left.strike(field.start, field.start + len(field.label))
    said = words_in(*block.passed_over, "her his")
    for at, passage in left.passages(who):
        topic = next((x.topic for x in part.fields if x.start <= at < x.end), None)
        items = re.split(r"[,;] ", passage)
        is_a_list = topic in (None, "traits", "backgrounds") and len(items[0].split()) < 5
        is_a_list &= topic == "traits" or passage[0].isupper()
        named = trait_at(passage, 0) if is_a_list else None
        if named and named[0] in ATTRIBUTES and named[0] not in (*block.read, "Appearance"):
            if named[1] >= len(named[0]) or named[1] == len(items[0]) > 3:
                raise Refusal(f"the dots in {named[0]} cannot be read: write `{named[0]} 3`", at)
        if is_a_list and all(map(_OWN_TRAIT.fullmatch, items)):
            for item in items:
                block.doubt(item, "no known trait")
        elif topic == "traits" and named and named[0] not in block.read:
            block.doubt(shortened(passage), "its dots cannot be read")
        elif not words_in(passage) <= said:
            block.passed_over.append(shortened(passage))
    block.passed_over = list(dict.fromkeys(block.passed_over))


def _put_in_its_state(block: Block, part: Part, text: str, glossary: Glossary) -> None:
    conditions, doubtful = conditions_of(part, text, glossary)
    block.sheet = evolve(block.sheet, conditions=tuple(conditions))
    for words in doubtful:
        block.doubt(words, "to give a condition, write as in `Condition: hidden`")


def _rate(block: Block, found: list[Found], leftovers: Leftovers) -> None:
    plainly = [each for each in found if each.standing is Standing.LISTED]
    has_a_list = any(each.rating.trait in ATTRIBUTES for each in plainly)
    # Where all else is out of five, `Willpower 7/10` is out of ten, and not 7 left of 10.
    scaled = any(x.rating.out_of and x.rating.trait in ATTRIBUTES for x in plainly)
    taken: dict[str, Rating] = {}
    left: list[Rating] = []
    backgrounds = []
    for each in sorted(found, key=_surest_first):
        rating = evolve(each.rating, out_of=None) if scaled else each.rating
        in_a_run = each.standing is Standing.IN_A_RUN
        if each.standing is Standing.IN_PROSE or (in_a_run and has_a_list):
            block.passed_over.append(f"{each.text} (not in a list of traits)")
            continue
        if each.standing is Standing.IN_A_SUM:
            if rating.trait not in (*taken, *BACKGROUNDS, GENERATION, BLOOD):
                cause = f"{rating.trait} is given only as a sum or a purchase: write its total"
                raise Refusal(cause, each.start)
            continue
        second = _SECOND_ASIDE.search(each.text)
        leftovers.strike(each.start, rating.end - (len(second[1]) if second else 0), each.text)
        if _is_background(each):
            backgrounds.append(each.text)
            if rating.trait == GENERATION:
                taken.setdefault(GENERATION, evolve(rating, in_dots=True))
        elif (rating.specialty or "").casefold() == "current":
            left.append(rating)
        elif (first := taken.setdefault(rating.trait, rating)).number != rating.number:
            block.doubt(each.text, f"{rating.trait} is already {first.number}")
        elif rating.specialty != first.specialty and rating.specialty:
            block.passed_over.append(each.text)
    for rating in taken.values():
        _take(block, rating)
    for rating in left:
        _take_what_is_left(block, rating)
    if backgrounds:
        block.passed_over.append(f"Backgrounds ({', '.join(backgrounds)})")


def _surest_first(found: Found) -> tuple[int, bool]:
    return found.standing.value, _is_background(found)


def _is_background(found: Found) -> bool:
    rating = found.rating
    if rating.trait != GENERATION or rating.ordinal:
        return rating.trait in BACKGROUNDS
    return rating.number <= (5 if found.topic == "backgrounds" else 9 if rating.in_dots else 3)


def _take(block: Block, rating: Rating) -> None:
    if rating.trait in POINTS and rating.out_of is not None:  # whichever way round they are
        left, most = sorted((rating.number, rating.out_of))
        rating = evolve(rating, number=left, out_of=most)
    if rating.trait not in (*ATTRIBUTES, *ABILITIES) and not trait_called(rating.specialty or ""):
        if rating.specialty not in (None, "current"):
            block.passed_over.append(f"{rating.specialty} (beside {rating.trait})")
        rating = evolve(rating, specialty=None)
    # A printed sheet lists every trait, and leaves blank those that the character lacks.
    blank = not (rating.number or (rating.out_of and rating.trait in POINTS))
    if blank and rating.trait != "Appearance" and (rating.trait != BLOOD or rating.in_dots):
        block.passed_over += (
            [f"{rating.specialty} (beside {rating.trait})"] if rating.specialty else []
        )
        return
    block.sheet = evolve(block.sheet, **rated(block.sheet, rating))
    if rating.trait not in (BLOOD, GENERATION):
        block.read.append(rating.trait)


def _take_what_is_left(block: Block, rating: Rating) -> None:
    if rating.trait == BLOOD:
        _take(block, rating)
    elif rating.trait in POINTS and rating.trait in block.read:
        whole = evolve(rating, specialty=None, out_of=block.sheet.traits[rating.trait])
        block.sheet = evolve(block.sheet, **rated(block.sheet, whole))
    else:
        block.doubt(f"{rating.trait} {rating.number}", "only what is left of it is given")


def _unlabelled_gear(part: Part, text: str, armoury: Armoury) -> Iterator[Field]:
    """`…, Willpower 6. Leather jacket, baseball bat.`"""
    starts = [x.start for x in part.found] + [x.start for x in part.fields]
    for each in part.found:
        found = _AFTER_THE_TRAITS.match(text, each.rating.end, part.end)
        if not found or each.standing is not Standing.LISTED:
            continue
        if not any(found.start() <= x < found.end() for x in starts):
            field = Field("gear", "", found.start(1), found[1], found.end())
            items = list(items_in(field))
            if any(map(armoury.is_gear, items)) and all(len(x.split()) < 4 for x in items):
                yield field


def _equip(block: Block, field: Field, armoury: Armoury, left: Leftovers) -> None:
    is_attack = field.label.casefold().startswith("attack")
    if field.topic not in ("gifts", "gear", "armour") and not is_attack:
        return
    left.strike(field.start, start := field.end - len(field.value))
    for item in items_in(field):
        if field.topic != "gifts" or armoury.is_gear(item):
            read = as_read(item) if _hand(block, item, field, armoury) else item
        elif read := gift_named(item):
            knows = dict.fromkeys((*block.sheet.knows, read))
            block.sheet = evolve(block.sheet, knows=tuple(knows))
        start = left.strike_words(start, field.end, read)
    if field.topic == "gifts":
        opens = field.end - len(field.value)
        for level in _LEVEL.finditer(field.value):
            left.strike(opens + level.start(), opens + level.end())


def _hand(block: Block, item: str, field: Field, armoury: Armoury) -> bool:
    sheet, is_armour = block.sheet, field.topic == "armour"
    weapon = None if is_armour else armoury.weapon(item, sheet.name)
    gear = weapon or armoury.armour(item, sheet.name, labelled=is_armour)
    if gear is None:
        if is_armour or field.label.casefold().startswith("weapon"):
            block.doubt(item, "it is not in the catalogue, and has no figures")
        else:
            block.passed_over.append(item)
        return False
    if isinstance(gear, GearDefined) and gear not in block.gear:
        block.gear.append(gear)
    name = gear if isinstance(gear, str) else gear.name
    if weapon and name not in sheet.carries:
        loads = {name: rounds} if (rounds := armoury.load(item, weapon)) else {}
        called = {name: word} if (word := armoury.everyday_name(name, item)) else {}
        sheet = evolve(sheet, loads=sheet.loads | loads, called=sheet.called | called)
        block.sheet = evolve(sheet, carries=(*sheet.carries, name))
    elif not weapon and name not in sheet.wears:
        block.sheet = evolve(sheet, wears=(*sheet.wears, name))
    return True
