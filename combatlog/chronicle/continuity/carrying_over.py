"""What one fight hands on to the next."""

from collections.abc import Iterator, Mapping

from attrs import evolve

from combatlog.engine.turn.days import days_rested
from combatlog.rules.ruleset import Ruleset, played_under
from combatlog.rules.settings import Rules
from combatlog.rules.traits import canonical
from combatlog.script.sheets.carried import CarriedOver
from combatlog.story.effects import is_a_form
from combatlog.story.players.disclosure import PLAIN_CONDITIONS
from combatlog.story.players.lines import Lines
from combatlog.story.players.viewer import ALL_PLAYERS, Night, cast_of, secret_lines
from combatlog_events.ids import declaration_of
from combatlog_events.inputs import CharacterJoined, GearDefined
from combatlog_events.outcomes import TraitChanged
from combatlog_events.sheet import HIDDEN, HIDING, ORIGIN_FORMAT, Lingering, Origin, Sheet
from combatlog_projections.format_1 import is_passing
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant, State


def carried_from(record: Record, sequence: int, format: int = ORIGIN_FORMAT) -> CarriedOver:
    return HandedOn(record, sequence, format).of(record.state, Ruleset.of(record.opening).rules)


def carried_at(record: Record, origin: Origin, carried: CarriedOver | None = None) -> CarriedOver:
    """What was handed on at the time. Format 1 forgot new ratings, and what was secret."""
    if carried is None or origin.format != ORIGIN_FORMAT:
        carried = carried_from(record, origin.sequence, origin.format)
    if not origin.is_format_1:
        return carried
    sheets = [
        evolve(
            x, traits=_spelled(record.state.characters[x.name].sheet.traits), untold=(), effects=()
        )
        for x in carried.sheets
    ]
    return evolve(carried, sheets=sheets)


def _spelled(traits: Mapping[str, int]) -> dict[str, int]:
    return {canonical(trait): dots for trait, dots in traits.items()}


class HandedOn:
    """What a fight leaves, however it ends: as it was played, or in a replay."""

    def __init__(self, record: Record, sequence: int, format: int = ORIGIN_FORMAT) -> None:
        self._origin = Origin(record.opening.name, record.revision, sequence, True, format=format)
        self._gear = list({each.name: each for each in record.every(GearDefined)}.values())
        self._cast = {each.sheet.name for each in record.every(CharacterJoined)}  # not the summoned
        self._played_under = played_under(record.opening)
        self._ratings: list[TraitChanged] = []
        self._strangers = frozenset[str]()
        if format < ORIGIN_FORMAT:
            self._secret = {id for id, line in record.lines.items() if line.options.secret}
            self._seen, self._unmet = record.lines.keys() - self._secret, frozenset[str]()
        else:
            night = Night.of([record], ALL_PLAYERS)
            self._strangers = night.strangers_in(record)
            # A stranger must not go on as `hidden`, which changes how they can be attacked.
            everybody = frozenset((record.opening.name, sheet.name) for sheet in cast_of(record))
            lines = Lines(record, evolve(night, introduced=everybody))
            self._secret, self._seen = secret_lines(record), record.lines.keys() - lines.unseen
            self._unmet = lines.hiding.unmet - lines.night.played
            self._ratings = [x for x in record.every(TraitChanged) if not is_passing(x)]

    def of(self, end: State, rules: Rules) -> CarriedOver:

        everyone = (
            who for who in end.characters.values() if who.name in self._cast or who.sheet.origin
        )
        sheets = [self.sheet_of(who, rules) for who in everyone]
        return CarriedOver(self._gear, sheets, played_under=self._played_under)

    def sheet_of(self, who: Combatant, rules: Rules) -> Sheet:
        owned = {name for effect in who.effects for name in effect.conditions}

        def lasts(name: str) -> bool:
            # A word of the Storyteller's own holds until the Storyteller lifts it.
            known = rules.conditions.get(name)
            return who.conditions[name].until is None and (known is None or known.lasting)

        def is_untold(name: str) -> bool:
            line = declaration_of(who.conditions[name].action)
            return line in self._secret or (line.isdecimal() and name in who.sheet.untold)

        conditions = [x for x in who.conditions if lasts(x) and (x not in owned or x == "dead")]
        if who.name in self._unmet:  # the players have yet to hear of them
            own = [x for x in HIDING if x in who.conditions and x not in owned]
            conditions = list(dict.fromkeys([*conditions, *(own or [HIDDEN])]))
        return evolve(
            who.sheet,
            traits=_spelled(who.ratings),
            points={name: each.left for name, each in who.points.items() if each.left != each.most},
            wounds={harm: levels for harm, levels in who.health.marks.items() if levels},
            conditions=tuple(conditions),
            untold=tuple(x for x in conditions if x not in PLAIN_CONDITIONS and is_untold(x)),
            effects=tuple(self._lingering(who)),
            believed=self._believed(who),
            unmet=who.name in self._strangers,
            ammo=dict(who.ammo),
            loads=dict(who.loads),
            rested=days_rested(who) if self._origin.format >= ORIGIN_FORMAT else 0,
            position=None,
            origin=self._origin,
            awaits=(),
            warnings=(),
        )

    def _believed(self, who: Combatant) -> dict[str, int]:
        """What a player last saw of each rating that is now otherwise."""
        if not who.sheet.player:
            return {}
        theirs = [each for each in self._ratings if each.who == who.name]
        known = who.sheet.traits | who.sheet.believed
        known |= {each.trait: each.dots for each in theirs if each.action in self._seen}
        changed = {each.trait for each in theirs} | who.sheet.believed.keys()
        believed = {trait: known.get(trait, 0) for trait in sorted(changed)}
        return _spelled({x: dots for x, dots in believed.items() if dots != who.ratings.get(x, 0)})

    def _lingering(self, who: Combatant) -> Iterator[Lingering]:
        brought = {each.source: each for each in who.sheet.effects}
        for effect in who.effects:
            counted = effect.until is not None or effect.hits
            if counted or effect.lasts == "scene" or is_a_form(effect):
                continue
            line = declaration_of(effect.origin or effect.action)
            secret = line.count(".") > 1 and line not in self._seen
            if line.isdecimal():  # it began as they entered
                if effect.source not in brought:
                    continue  # a passive power, which will begin again
                secret = brought[effect.source].secret
            conditions = tuple(name for name in effect.conditions if name in who.conditions)
            if effect.modifiers or conditions or effect.triggers:
                yield Lingering(
                    *(effect.source, effect.lasts, effect.modifiers, conditions, effect.triggers),
                    *(effect.rule, effect.by, effect.successes, effect.spent, secret),
                )
