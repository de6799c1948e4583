"""Who is looking, and whose sheets are closed to them."""

from collections.abc import Iterable
from functools import reduce
from typing import Self

from attrs import evolve, field, frozen

from combatlog.engine.core.declarations import UP_FRONT
from combatlog.story.players.disclosure import PLAIN_CONDITIONS
from combatlog_events.ids import declaration_of
from combatlog_events.inputs import CharacterJoined, Declared, Ruled
from combatlog_events.outcomes import ConditionGained, EffectBegan, Entered
from combatlog_events.sheet import Sheet
from combatlog_projections.record import Record


@frozen
class Viewer:
    """All the players together, one `player`, or an onlooker, who plays nobody."""

    player: str | None = None
    onlooker: bool = False

    def plays(self, sheet: Sheet) -> bool:
        if self.onlooker or not sheet.player:
            return False
        return self.player is None or self.player.casefold() == sheet.player.casefold()


ALL_PLAYERS = Viewer()
ONLOOKER = Viewer(onlooker=True)


@frozen
class Night:
    """What the fights of a night keep from a viewer, taken together."""

    viewer: Viewer
    played: frozenset[str] = frozenset()  # the characters who have a player in any of them
    unplayed: frozenset[str] = frozenset()  # those who have none, in a fight where others do
    untold: frozenset[tuple[str, str]] = frozenset()  # who was given which condition in secret
    unmet: frozenset[str] = frozenset()  # never seen, and so not in a replay or revision either
    # Of those whom the players know only by what they do openly: who has, and in which fight.
    introduced: frozenset[tuple[str, str]] = frozenset()
    _secret: frozenset[tuple[str, str]] = field(default=frozenset(), eq=False)  # fights and lines

    @classmethod
    def of(cls, records: Iterable[Record], viewer: Viewer) -> Self:
        return reduce(cls.plus, records, cls(viewer))

    def plus(self, record: Record) -> Self:
        sheets = cast_of(record)
        played = {sheet.name for sheet in sheets if sheet.player}
        fight = record.opening.name if record.typed else ""
        secret = self._secret | {(fight, id) for id in secret_lines(record)}
        return evolve(
            self,
            introduced=self.introduced | {(fight, name) for name in _introduced(record)},
            played=self.played | played,
            unplayed=self.unplayed | {x.name for x in sheets if played and not x.player},
            untold=self.untold | _given_in_secret(record, {y for x, y in secret if x == fight}),
            secret=secret,
        )

    def strangers_in(self, record: Record) -> frozenset[str]:
        """Those who are in no hiding, but of whom the players have been shown nothing."""
        known = {name for fight, name in self.introduced if fight == record.opening.name}
        return _to_be_introduced(record) - known - self.played

    def veils(self, name: str) -> bool:
        return self.viewer.onlooker or name not in self.played or name in self.unplayed


def cast_of(record: Record) -> list[Sheet]:
    """With those who were summoned, whom no line of the script brings in."""
    sheets = [who.sheet for who in record.start.characters.values()]
    sheets += [each.sheet for each in record.every(Entered)]
    sheets += [each.sheet for each in record.every(CharacterJoined)]
    return list({sheet.name: sheet for sheet in sheets}.values())


def secret_lines(record: Record) -> set[str]:
    """Those marked so, and the `then` lines that hang on them."""
    marked = {id for id, line in record.lines.items() if line.options.secret}
    return marked | {id for id, action in hanging(record).items() if action in marked}


def hanging(record: Record) -> dict[str, str]:
    """Each `then` line, and the action that it hangs on."""
    actions, above = {}, ""
    for line in record.lines.values():
        if isinstance(line, Ruled) and line.then:
            actions[line.id] = above
        elif isinstance(line, Declared) and (line.verb not in UP_FRONT or not line.turn):
            above = line.id
    return actions


def _to_be_introduced(record: Record) -> frozenset[str]:
    """A log lists whoever rolled, so a blind roll alone would bring somebody into view."""
    is_a_log = record.opening.imported_from or record.opening.secrets_unmarked
    return frozenset(sheet.name for sheet in cast_of(record) if is_a_log or sheet.unmet)


def _introduced(record: Record) -> frozenset[str]:
    names = _to_be_introduced(record) if record.typed else frozenset[str]()
    if not names or record.opening.secrets_unmarked:
        return frozenset()
    secret = secret_lines(record)
    lines = (line for id, line in record.lines.items() if id not in secret)
    seen = {name for line in lines for name in (line.actor, *line.targets)}
    if record.opening.imported_from:  # elsewhere, initiative is rolled for all who are there
        seen |= {roll.actor for roll in record.rolls if roll.purpose == "initiative"}
    return names & seen


def _given_in_secret(record: Record, secret: set[str]) -> set[tuple[str, str]]:
    given = set()
    for event in record.outcomes if secret else ():
        if isinstance(event, ConditionGained) and declaration_of(event.action) in secret:
            given.add((event.who, event.condition))
        elif isinstance(event, EffectBegan) and declaration_of(stem_of(event)) in secret:
            given |= {(event.who, condition) for condition in event.conditions}
    for sheet in cast_of(record):  # on an earlier night
        lingering = (x for effect in sheet.effects if effect.secret for x in effect.conditions)
        given |= {(sheet.name, condition) for condition in (*sheet.untold, *lingering)}
    return {each for each in given if each[1] not in PLAIN_CONDITIONS}


def stem_of(effect: EffectBegan) -> str:
    """The line that an effect comes from, though something else may have set it off."""
    return effect.origin or effect.action
