"""What a what-if for the players starts from: the fight, less each secret that came to nothing.

Played on, a lurker who never struck would show in the odds, and so would an idle curse.
"""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from attrs import evolve

from combatlog.engine.turn.as_played import run
from combatlog.errors import CombatlogError
from combatlog.replay.rerun.replayer import Manner
from combatlog.story.players import View
from combatlog.story.players.disguises import without_gaps
from combatlog.story.players.lines import Lines
from combatlog.story.players.viewer import cast_of, hanging
from combatlog_events.base import Input
from combatlog_events.ids import declaration_of
from combatlog_events.inputs import (
    BlastNamed,
    CharacterJoined,
    Checked,
    Declared,
    DiceBound,
    DiceGiven,
    GearDefined,
    Go,
    Line,
    Noted,
    Options,
    Ruled,
)
from combatlog_events.keeping import Revised
from combatlog_events.sheet import Sheet
from combatlog_projections.aliases import Aliases
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant

# Each trial plays the whole fight again. Past this many outcomes in all, what is left stays in.
_OUTCOMES_TO_REPLAY = 100_000


class Secret(NamedTuple):
    """A line by its id; a power; somebody; or a condition, rating or effect that they brought."""

    line: str = ""
    power: str = ""
    who: str = ""
    brought: str = ""


def premise(record: Record, view: View) -> Record:
    if view.night is None or record.closed < 0:
        return record
    if record.opening.secrets_unmarked:  # with no enemy in sight, they would always win
        raise CombatlogError(
            f"the players cannot be told how {record.opening.name} might have gone until its "
            "blind rolls are marked, initiative too, and `secrets unmarked` is taken out of its "
            'script: see "Secrets in the text export" in the manual'
        )
    played = record.through(record.closed)
    lines = Lines(played, view.night.plus(played))
    secrets = [*_of_the_cast(played, lines.hiding.unmet), *map(Secret, sorted(lines.unseen))]
    secrets += _unseen_powers(played, view)
    return _Trials(played, view).least(secrets, lines.hiding.unmet) if secrets else record


def without_the_seed(manner: Manner, record: Record, view: View) -> Manner:
    """A fight's seed would let players foresee its dice, so theirs are drawn by its name."""
    return evolve(manner, seed=record.opening.name) if view.night and not manner.seed else manner


class _Trials:
    def __init__(self, record: Record, view: View) -> None:
        self._record, self._view = record, view
        self._wanted = self._bearing(record)
        self._left = max(_OUTCOMES_TO_REPLAY // len(record.outcomes), 2)
        self._idle: set[Secret] = set()
        self._least = record

    def least(self, secrets: Sequence[Secret], unmet: Set[str]) -> Record:
        self._try_without(secrets)
        if lurkers := [x for x in self._least.state.characters.values() if x.name in unmet]:
            self._holds(_with_them_gone(self._least, lurkers))
        seen = self._view(self._record).state.everyone.values()
        truth = self._least.state.characters
        meek = (truth.get(who.name) for who in seen if who.has_surrendered)
        if feigning := [who for who in meek if who and not who.has_surrendered]:
            self._holds(_with_them_yielding(self._least, feigning))
        if powers := {each.power for each in secrets if each.power and each not in self._idle}:
            self._holds(_kept_to_their_users(self._least, powers))
        self._holds(_renumbered(self._least, unmet))
        return self._least

    def _try_without(self, secrets: Sequence[Secret]) -> None:
        self._left -= 1
        if self._left > 0 and self._holds(_without(self._record, self._idle.union(secrets))):
            self._idle.update(secrets)
        elif self._left > 0 and len(secrets) > 1:
            self._try_without(secrets[: len(secrets) // 2])
            self._try_without(secrets[len(secrets) // 2 :])

    def _holds(self, unplayed: Record) -> bool:
        """If all that the players saw still follows, this is the least fight so far."""
        try:
            trial = unplayed.plus(run(unplayed, auto=False, seed=""))
        except CombatlogError:
            return False
        if holds := self._bearing(trial) == self._wanted:
            self._least = trial
        return holds

    def _bearing(self, record: Record) -> object:
        """The view, and the pools behind it: a secret that gave dice counts, seen or not."""
        seen = self._view(record)
        ids = {seen.aliases.undone.over(roll.id) for roll in seen.rolls}
        return seen.inputs, seen.outcomes, [roll.book for roll in record.rolls if roll.id in ids]


def _of_the_cast(record: Record, unmet: Set[str]) -> Iterator[Secret]:
    for sheet in (each.sheet for each in record.every(CharacterJoined)):
        if sheet.name in unmet:
            yield Secret(who=sheet.name)
        effects = (each.source for each in sheet.effects if each.secret)
        for name in (*sheet.untold, *sheet.believed, *effects):
            yield Secret(who=sheet.name, brought=name)


def _unseen_powers(record: Record, view: View) -> list[Secret]:
    """Played on, anybody might use one, though it was written for a villain."""
    names = [x.name for x in record.every(GearDefined) if x.power and x.power.is_anybodys]
    if not names:
        return []
    seen = view(record)
    known = {line.word for line in seen.every(Declared)}
    known = known.union(*(who.sheet.knows for who in seen.state.characters.values()))
    return [Secret(power=name) for name in names if name not in known]


def _without(record: Record, secrets: Set[Secret]) -> Record:
    people = {each.who for each in secrets if each.who and not each.brought}
    gone = {each.line for each in secrets}
    gone |= {id for id, x in record.lines.items() if people & {x.actor, *x.targets}}
    gone |= {id for id, action in hanging(record).items() if action in gone}
    inputs, above = list[Input](), None
    for line in record.inputs:
        if _is_of(line, gone, people):
            continue
        if isinstance(line, GearDefined) and line.power and Secret(power=line.name) in secrets:
            continue
        if isinstance(line, CharacterJoined):
            line = evolve(line, sheet=_unburdened(line.sheet, secrets))
        elif isinstance(line, Noted) and line.after in gone:
            line = evolve(line, after=above.id if above and above.turn == line.turn else None)
        above = line if isinstance(line, Line) else above
        inputs.append(line)
    dice = {line.id for line in inputs if isinstance(line, DiceGiven)}
    bindings = [x for x in record.bindings if declaration_of(x.roll) not in gone]
    bindings = [x for x in bindings if not isinstance(x, DiceBound) or x.given in dice]
    said = [
        x for x in record.history if type(x) is Revised or declaration_of(x.roll or "") not in gone
    ]
    return Record(inputs, bindings, [], said)


def _is_of(line: Input, gone: Set[str], people: Set[str]) -> bool:
    match line:
        case Line():
            return line.id in gone
        case DiceGiven():
            return line.action in gone or line.roller in people
        case BlastNamed():
            return line.action in gone or line.who in people
        case Checked():
            return line.who in people
        case CharacterJoined():
            return line.sheet.name in people
        case Noted():
            return line.is_secret or (line.then and line.after in gone)
    return False


def _unburdened(sheet: Sheet, secrets: Set[Secret]) -> Sheet:
    idle = {each.brought for each in secrets if each.who == sheet.name}
    return evolve(
        sheet,
        traits=sheet.as_believed(idle),
        conditions=tuple(x for x in sheet.conditions if x not in idle or x not in sheet.untold),
        untold=tuple(x for x in sheet.untold if x not in idle),
        effects=tuple(x for x in sheet.effects if x.source not in idle or not x.secret),
    )


def _with_them_gone(record: Record, lurkers: Sequence[Combatant]) -> Record:
    """What they did to the players stays; but nobody who is never met fights on."""
    turn, secret = record.closed, Options(secret=True)
    leaving = (
        Ruled(
            turn=turn,
            id=f"{turn}.{x.sheet.slug}.hx1",
            actor=x.name,
            verb="is",
            word="fled",
            options=secret,
        )
        for x in lurkers
        if x.standing
    )
    return record.unplayed().plus([Go(turn=turn), *leaving])


def _with_them_yielding(record: Record, feigning: Sequence[Combatant]) -> Record:
    """A surrender that was broken only in secret still holds, for all that the players know."""
    turn, quietly = record.closed, Options(secret=True, free=True)
    yielding = (
        Declared(
            turn=turn,
            id=f"{turn}.{x.sheet.slug}.hx2",
            actor=x.name,
            verb="acts",
            word="surrenders",
            options=quietly,
        )
        for x in feigning
    )
    return record.unplayed().plus([Go(turn=turn), *yielding])


def _kept_to_their_users(record: Record, powers: Set[str]) -> Record:
    """As Gifts, which only those have who list them."""
    uses = [line for line in record.every(Declared) if line.word in powers]

    def kept(line: Input) -> Input:
        if isinstance(line, GearDefined) and line.power and line.name in powers:
            return evolve(line, power=evolve(line.power, level=1))
        if isinstance(line, CharacterJoined):
            used = (x.word for x in uses if x.word and x.actor == line.sheet.name)
            return evolve(line, sheet=evolve(line.sheet, knows=(*line.sheet.knows, *used)))
        return line

    return Record(list(map(kept, record.inputs)), record.bindings, [], record.history)


def _renumbered(record: Record, unmet: Set[str]) -> Record:
    """New dice are drawn by a roll's id, so that must tell neither of a gap nor of a name."""
    cast = cast_of(record)
    lurkers = enumerate((sheet.slug for sheet in cast if sheet.name in unmet), start=1)
    slugs = {
        sheet.slug: f"~{number}{sheet.slug.removeprefix(lurker)}"
        for number, lurker in lurkers
        for sheet in cast
        if f"{sheet.slug}~".startswith(f"{lurker}~")  # with whatever they summoned
    }
    ids = without_gaps(record.inputs, Aliases(slugs=slugs))
    return Record(ids.over(record.inputs), ids.over(record.bindings), [], ids.over(record.history))
