"""A log's fights, as scripts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from attrs import Factory, define, evolve, frozen

from combatlog import limits
from combatlog.chronicle.continuity.carrying_over import HandedOn
from combatlog.importers.conventions import ONES_SPARED, Changes, Counts
from combatlog.importers.fights.armoury import Armoury
from combatlog.importers.fights.cast import Cast
from combatlog.importers.fights.evidence import suspects
from combatlog.importers.fights.exchanges import Bout, Throw
from combatlog.importers.fights.inferring import Inference
from combatlog.importers.fights.rehearsal import Rehearsal
from combatlog.importers.fights.staging import Stage
from combatlog.importers.foundry.messages import TOOL as FOUNDRY
from combatlog.importers.names import plain
from combatlog.importers.record import Stage as ScoredAs
from combatlog.importers.scripting import TooLong
from combatlog.importers.witness import Witness
from combatlog.rules.ruleset import DEFAULT, Ruleset, load
from combatlog.script.grammar.spelling import spell
from combatlog.script.lex.text import quoted
from combatlog.script.sheets.carried import is_dead
from combatlog.script.write.writer import Writer
from combatlog.words import visible
from combatlog_events.base import Input
from combatlog_events.inputs import CharacterJoined, FightOpened, GearDefined
from combatlog_events.sheet import Sheet
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant

_MOST_SUSPECTS = 20


@frozen(kw_only=True)
class Rebuilding:
    """What the user brings to it."""

    definitions: Sequence[GearDefined | CharacterJoined] = ()
    played_by: Sequence[tuple[str, str]] = ()
    split: bool = False

    @property
    def sheets(self) -> list[Sheet]:
        return [line.sheet for line in self.definitions if isinstance(line, CharacterJoined)]

    @property
    def gear(self) -> list[GearDefined]:
        return [line for line in self.definitions if isinstance(line, GearDefined)]


@define
class Rebuilt:
    inputs: list[Input] = Factory(list)
    comments: dict[int, str] = Factory(dict)  # by the identity of the line below
    inferred: list[str] = Factory(list)

    def lines(self) -> Iterator[str]:
        writer = Writer(self.inputs, {})
        for line in self.inputs:
            if comment := self.comments.get(id(line)):
                yield f"# {visible(plain(comment))}"
            if isinstance(line, CharacterJoined) and (origin := line.sheet.origin):
                yield f"character {spell(line.sheet.name)} from {quoted(origin.fight)}"
            else:
                yield from writer.write(line)


def as_one(bouts: Sequence[Bout]) -> Bout:
    return Bout([each for bout in bouts for each in bout.rounds], bouts[0].start, bouts[0].kinds)


class Night:
    """It rebuilds a log's fights in their order, since each may leave wounds for the next."""

    def __init__(self, cast: Cast, given: Rebuilding, witness: Witness) -> None:
        self.cast, self.given, self._witness = cast, given, witness
        self.taken_as_healed: list[str] = []
        self._hurt: dict[str, tuple[Combatant, Sheet]] = {}  # with the sheet that they would bring
        self._fights = 0

    def rebuild(self, bout: Bout, opening: FightOpened) -> Rebuilt:
        if len(bout.rounds) > limits.TURNS:
            raise TooLong(f"{limits.TURNS:,} turns")
        if len(_present(bout)) > limits.CHARACTERS:
            raise TooLong(f"{limits.CHARACTERS:,} characters")
        self._fights += 1
        _find_targets(bout, self._witness)
        known, book = self.cast.sheets | self._carried_into(bout), load(DEFAULT).rules
        armoury = Armoury(book, self.given.gear, self.cast.sheets)
        arms = armoury.arm(bout)
        inference, rebuilt = Inference(bout, arms, book), Rebuilt()
        ruleset = _ruleset(*_conventions(bout, opening.imported_from, self.cast, inference).items())

        sheets, joined = {}, []
        for number, name in enumerate(_present(bout)):
            inferred = None if name in known else inference.sheet(name)
            sheets[name] = evolve(inferred.sheet if inferred else known[name], slug=f"c{number}")
            joined.append(CharacterJoined(sheet=sheets[name]))
            if inferred:
                rebuilt.inferred.append(name)
                rebuilt.comments[id(joined[-1])] = f"Inferred from the rolls. Kind: {inferred.why}."
        used = {arm.name for arm in arms.values()}
        used.update(name for sheet in sheets.values() for name in (*sheet.wears, *sheet.carries))
        gear = [GearDefined(name=name, weapon=weapon) for name, weapon in armoury.own.items()]
        gear += [line for line in self.given.gear if line.armour]
        cast = [ruleset.stored_in(opening), *(x for x in gear if x.name in used), *joined]

        rehearsal, rebuilt.inputs = Rehearsal(cast, ruleset.rules), list(cast)
        for number, whole in enumerate(bout.rounds, start=1):
            stage = Stage(number, whole, arms, sheets)
            rebuilt.inputs += rehearsal.settle(stage)
            rebuilt.comments.update((id(line), comment) for line, comment in stage.comments())

        handed_on = HandedOn(Record(cast), 0)
        for who in rehearsal.state.characters.values():
            if who.health.damage and not is_dead(sheet := handed_on.sheet_of(who, ruleset.rules)):
                self._hurt[who.name] = who, sheet
        return rebuilt

    def _carried_into(self, bout: Bout) -> dict[str, Sheet]:
        back = {name: self._hurt.pop(name) for name in _present(bout) if name in self._hurt}
        hurt = [who for who, _ in back.values()]
        still_hurt = self._witness.still_hurt(hurt, bout, self._fights) if hurt else ()
        self.taken_as_healed += [name for name in back if name not in still_hurt]
        return {name: back[name][1] for name in still_hurt}


@cache
def _ruleset(*changes: tuple[str, object]) -> Ruleset:
    """The fights of one log mostly share theirs, and it is slow to check."""
    return load(DEFAULT).changed(dict(changes))


def _present(bout: Bout) -> list[str]:
    names: dict[str, None] = {}
    for each in bout.rounds:
        names |= dict.fromkeys(each.places)
        names |= dict.fromkeys(throw.roller for throw in each.throws())
        names |= dict.fromkeys(x.target for x in each.exchanges() if x.target)
    return list(names)


def _find_targets(bout: Bout, witness: Witness) -> None:
    """Rank the suspects of each unsure attack, and put them to the witness."""
    blows = Counter((x.attacker, x.target) for x in bout.exchanges() if x.target)
    present, ranked = _present(bout), dict[str, list[str]]()

    def foes_first(attacker: str) -> list[str]:
        """Those who traded blows with the attacker or an ally; last, those with the same foes."""
        foes = {x: blows[attacker, x] + blows[x, attacker] for x in present}
        fought = [name for name, count in foes.items() if count]
        shared = {x: sum(blows[x, foe] + blows[foe, x] for foe in fought) for x in present}
        return sorted(present, key=lambda name: (-foes[name], shared[name]))

    for exchange in bout.exchanges():
        if exchange.target or exchange.flaw:
            continue
        if exchange.attacker not in ranked:
            ranked[exchange.attacker] = foes_first(exchange.attacker)
        exchange.hints += ranked[exchange.attacker][:_MOST_SUSPECTS]
        if (names := suspects(exchange)) and (target := witness.target(exchange, names)):
            exchange.choose(target)


def _conventions(bout: Bout, tool: str | None, cast: Cast, inference: Inference) -> Changes:
    counts = Counts(((x.pool, _scored_as(x)) for x in bout.throws()), load(DEFAULT).rules)
    changes = counts.explained(ONES_SPARED if tool == FOUNDRY else {})
    automatic = any(x.damage and x.damage.pool.automatic > 0 for x in bout.exchanges())
    weakened = inference.wounds_weaken_blows(cast.sheets, potence_is_dice=not automatic)
    if weakened is False or (weakened is None and tool == FOUNDRY):
        changes = changes | {"damage.wound_penalty": False}
    if automatic:
        changes = changes | {"powers.potence": "successes"}
    # Sheets that leave Celerity out of the pool play it the older way.
    swift = {name for name, sheet in cast.sheets.items() if sheet.traits.get("Celerity")}
    cards = [x.hit.card for x in bout.exchanges() if x.attacker in swift and x.hit.card.traits]
    if cards and not any(card.extras or len(card.traits) > 2 for card in cards):
        changes = changes | {"powers.celerity": "one-point"}
    return changes


def _scored_as(throw: Throw) -> ScoredAs | None:
    return throw.role if throw.role == "damage" or throw.role == "soak" else throw.pool.scored_as
