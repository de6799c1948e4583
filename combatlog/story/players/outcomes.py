"""What a viewer sees of each outcome."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from combatlog.story.players.disclosure import PLAIN_CONDITIONS, disclosed
from combatlog.story.players.disguises import summoner_of
from combatlog.story.players.lines import Lines
from combatlog.story.players.traces import (
    SOMEBODY,
    UNSEEN,
    Source,
    Traces,
    betrays,
    nameless,
    names_any,
)
from combatlog.story.players.viewer import cast_of, stem_of
from combatlog_events import outcomes as out
from combatlog_events.base import Change, Outcome
from combatlog_events.dice import Scoring, Term
from combatlog_events.ids import declaration_of, roll_key
from combatlog_events.inputs import Declared, Noted
from combatlog_events.sheet import Health, Sheet
from combatlog_projections.sight import Reappeared, Vanished

_DOWNTIME_ENDS = out.TurnEnded("0")


class Veil:
    """It follows the outcomes in order, as what is hidden depends on what came before."""

    def __init__(self, lines: Lines, earlier: "Veil | None" = None) -> None:
        """It can go on from where an `earlier` one stopped, which it leaves as it is."""
        self.open_rolls: set[str] = set()  # the keys of those of which nothing is hidden
        self._lines, self._night = lines, lines.night
        self._traces = Traces(lines.night.untold)
        self._away: dict[str, list[Outcome]] = {}  # with what waits for their return
        self._health: dict[str, Health] = {}  # the last that was shown
        self._amid_secret = False
        self._whole_order: out.OrderSet | None = None
        self._order: out.OrderSet | None = None  # the last that was shown
        self._awaited = {x.after for x in lines.record.every(Noted) if x.then and not x.is_secret}
        self.ownerless: list[Sheet] = []  # those who were summoned unseen
        self._brought_in_secret = {
            (sheet.name, effect.source)
            for sheet in cast_of(lines.record)
            for effect in sheet.effects
            if effect.secret
        }
        self._unseen, self._stems = lines.unseen, lines.record.lines
        if earlier:  # an effect may stem from a line of any turn
            self._unseen = earlier._unseen | self._unseen
            self._stems = earlier._stems | self._stems
            self._health = dict(earlier._health)
            self._traces.take_over(earlier._traces)
            self._away = {who: list(waiting) for who, waiting in earlier._away.items()}

    def over(self, outcomes: Sequence[Outcome]) -> list[Outcome]:
        leaving: dict[int, list[str]] = {}
        returning: dict[int, list[str]] = {}
        for who, gone, back in self._lines.hiding.absences:
            if gone or who not in self._away:
                leaving.setdefault(gone, []).append(who)
            returning.setdefault(back, []).append(who)
        seen: list[Outcome] = []
        for place, event in enumerate(outcomes):
            for who in leaving.get(place, ()):
                self._away[who] = []
                if not (isinstance(event, out.Entered) and event.sheet.name == who):
                    seen.append(Vanished(seen[-1].action, who))
            for who in returning.get(place, ()):
                seen += self._return(who, event)
            if shown := self._as_seen(event):
                if isinstance(shown, out.Entered | out.Wounded | out.Healed | out.TrackChanged):
                    self._health[_subject(shown) or ""] = shown.health
                waiting = self._away.get(_subject(shown) or "")
                (seen if waiting is None else waiting).append(shown)
        seen += [Vanished(seen[-1].action, who) for who in leaving.get(len(outcomes), ())]
        # Whether the cast enters before downtime ends hangs on its having any line, seen or not.
        return sorted(seen, key=lambda each: (each.turn > 0, each == _DOWNTIME_ENDS))

    def _return(self, who: str, cause: Outcome) -> Iterator[Outcome]:
        waiting = self._away.pop(who)
        action = str(cause.turn) if self._is_unseen(cause.action) else cause.action
        moves = [x.to for x in waiting if isinstance(x, out.Moved) and x.to]
        marks = [x for x in waiting if isinstance(x, Change) and not isinstance(x, out.Moved)]
        if isinstance(entered := next(iter(waiting), None), out.Entered):
            sheet = evolve(entered.sheet, position=moves[-1] if moves else entered.sheet.position)
            yield evolve(entered, action=str(cause.turn), sheet=sheet)
            action = str(cause.turn)
        meanwhile = (*marks, *(out.Moved(action, who, 0, x) for x in moves[-1:]))
        whole = self._whole_order
        order = self._in_sight(whole.order) if whole and whole.turn == cause.turn else ()
        yield Reappeared(action, who, meanwhile, order)

    def _in_sight(self, names: Sequence[str]) -> tuple[str, ...]:
        return tuple(name for name in names if name not in self._away)

    def _as_seen(self, event: Outcome) -> Outcome | None:
        subject = _subject(event)
        if declaration_of(event.action) not in self._lines.defences:
            # The answer to a secret attack would give the attack away.
            self._amid_secret = self._is_unseen(event.action)
        unseen = self._amid_secret or self._is_unseen(event.action) or subject in self._away
        if self._is_kept_back(event, unseen=unseen):
            return None
        shown: Outcome | None
        if event.turn in self._lines.invented:
            shown = self._foretold(event)
        elif isinstance(event, out.Entered):
            shown = self._entrance(event)
        else:
            shown = _effect_alone(event) if unseen else self._in_the_open(event)
        return disclosed(shown, sheet_open=not self._veils(subject)) if shown else None

    def _foretold(self, event: Outcome) -> Outcome | None:
        """Of a turn that nobody played, only what it leaves on those who are known."""
        match event:
            case out.TurnBegan() | out.TurnEnded():
                return event
            case out.Entered():
                self._away[event.sheet.name] = []
            case out.ConditionGained() | out.ConditionEnded():
                return _effect_alone(event) if event.condition in PLAIN_CONDITIONS else None
            case (
                out.Wounded()
                | out.Healed()
                | out.TrackChanged()
                | out.PointsChanged()
                | out.EffectEnded()
            ):
                return _effect_alone(event)
        return None

    def _is_kept_back(self, event: Outcome, *, unseen: bool) -> bool:
        match event:
            case out.Rolled() | out.OrderSet() if self._lines.record.opening.secrets_unmarked:
                return True  # initiative too, which stems from no line
            case out.EffectBegan() if unseen or not self._is_known(event):
                self._traces.begin(event)
                return True
            case out.EffectEnded():
                return self._traces.end(event)
            case out.ConditionGained() | out.ConditionEnded():
                return (event.who, event.condition) in self._night.untold
            case out.TrackChanged() if self._veils(event.who):  # lent boxes can count a trait
                return event.health == self._health.get(event.who)
            case out.ActionEnded():  # it is there for the sake of a ruling, which may be secret
                return event.action not in self._awaited
        return False

    def _in_the_open(self, event: Outcome) -> Outcome | None:
        match event:
            case out.OrderSet():
                return self._new_order(event)
            case out.Rolled():
                return None if self._is_unseen(event.id) else self._roll(event)
            case out.Missed() | out.Avoided() | out.Hit() if event.target in self._away:
                aimed_at = event.target in self._involved(event)  # by a player who has guessed
                return evolve(event, target=SOMEBODY) if aimed_at else None
            case out.Exploded() if event.near in self._away:
                return evolve(event, near=SOMEBODY)
            case out.Soaked():
                return self._soaked(event)
            case out.Wounded() if event.by in self._away or self._may_be_set_off(event):
                return evolve(event, by=None)
            case out.ConditionGained() if event.about in self._away:
                return evolve(event, about=None)
            case out.PointsChanged() if self._lets_slip(event, event.why):
                return evolve(event, why="")
            case out.ActionSkipped() if self._lets_slip(event, event.why, event.rule):
                return out.ActionSkipped(event.action, event.actor, f"{UNSEEN} prevents it")
            case out.ActionSkipped() if self._tells_of_another(event, event.detail):
                return evolve(event, detail="")
            case out.Warned() if event.roll and self._is_unseen(event.roll):
                return None
            case out.Finding():
                return self._finding(event)
        return None if self._lets_slip(event, getattr(event, "message", "")) else event

    def _entrance(self, event: out.Entered) -> out.Entered:
        sheet, untold = event.sheet, self._night.untold
        told = tuple(name for name in sheet.conditions if (sheet.name, name) not in untold)
        if self._is_unseen(event.action):
            self.ownerless.append(sheet)
            side = None if sheet.side == summoner_of(sheet) else sheet.side
            event, sheet = (
                evolve(event, action=str(event.turn)),
                evolve(sheet, side=side, position=None),
            )
        traits = sheet.as_believed(sheet.believed)
        return evolve(event, sheet=evolve(sheet, conditions=told, traits=traits))

    def _soaked(self, event: out.Soaked) -> out.Soaked:
        sources = self._sources(event)
        ruled = () if self._gives_away(event.ruled) else nameless(event.ruled, sources)
        if self._gives_away(event.terms):
            return evolve(event, incoming=None, terms=(), ruled=ruled)
        return evolve(event, terms=nameless(event.terms, sources), ruled=ruled)

    def _new_order(self, whole: out.OrderSet) -> out.OrderSet | None:
        """It is set again when anybody joins it, and that may be somebody unseen."""
        before, self._whole_order = self._order, whole
        self._order = evolve(whole, order=self._in_sight(whole.order))
        return self._order if self._order.order and self._order != before else None

    def _roll(self, whole: out.Rolled) -> out.Rolled:
        roll, veiled = whole, self._veils(whole.actor)
        if sources := self._sources(roll):
            roll = evolve(
                roll,
                pool_terms=nameless(roll.pool_terms, sources),
                difficulty_terms=nameless(roll.difficulty_terms, sources),
                bonus_terms=nameless(roll.bonus_terms, sources),
            )
        if self._depends_on_a_secret(whole, whole.pool_terms):
            roll = evolve(roll, pool=None, dice=None, filled=0, pool_terms=())
        if self._depends_on_a_secret(whole, whole.difficulty_terms):
            # With the faces and the result, the difficulty could be worked out.
            roll = evolve(roll, difficulty=None, difficulty_terms=(), dice=None)
        if self._gives_away(whole.bonus_terms):
            scoring = Scoring()
            roll = evolve(roll, bonus_terms=(), scoring=scoring, dice=None)
        if veiled and roll.purpose == "initiative" and whole.difficulty is None:
            roll = evolve(roll, successes=None)
        if roll == whole and not veiled:
            self.open_rolls.add(roll_key(roll.id))
        return roll

    def _finding(self, finding: out.Finding) -> out.Finding | None:
        if finding.roll and finding.kind != "unused":
            return finding if roll_key(finding.roll) in self.open_rolls else None
        if self._lets_slip(finding, finding.message, str(finding.book or "")):
            return None
        reason, _, detail = finding.message.partition(" (")
        if self._tells_of_another(finding, detail):
            return evolve(finding, message=reason)
        return finding

    def _depends_on_a_secret(self, roll: out.Rolled, terms: tuple[Term, ...]) -> bool:
        """A split pool is cut from the smallest of the turn, which may be the secret one."""
        scheming = (roll.turn, roll.actor) in self._lines.scheming
        split = scheming and any(term.rule == "actions.several" for term in terms)
        return split or self._gives_away(terms)

    def _gives_away(self, terms: tuple[Term, ...]) -> bool:
        return any(self._veils(term.of) or term.of in self._away for term in terms)

    def _lets_slip(self, event: Outcome, words: str, rule: str = "") -> bool:
        if not words:
            return False
        # What the line itself names, it gives nobody away by naming again.
        line = self._lines.record.lines.get(declaration_of(event.action))
        rest = words.replace(line.word, "") if line and line.word else words
        return betrays(rest, rule, self._sources(event)) or names_any(words, self._away)

    def _tells_of_another(self, event: Outcome, detail: str) -> bool:
        return names_any(detail, filter(self._veils, self._involved(event)))

    def _sources(self, event: Outcome) -> list[Source]:
        return self._traces.touching(_subject(event), self._involved(event))

    def _involved(self, event: Outcome) -> list[str]:
        ids = [event.action, *([event.id] if isinstance(event, out.Rolled) else [])]
        lines = filter(None, map(self._lines.record.lines.get, map(declaration_of, ids)))
        return [name for line in lines for name in (line.actor, *line.targets)]

    def _is_known(self, effect: out.EffectBegan) -> bool:
        """Whether it stems from a line that was seen; and that named it, if the sheet is not."""
        if (effect.who, effect.source) in self._brought_in_secret:
            return False
        if self._is_unseen(stem_of(effect)) or effect.by in self._away:
            return False
        line = self._stems.get(declaration_of(stem_of(effect)))
        if not self._veils(effect.who) or (isinstance(line, Declared) and line.verb == "uses"):
            return True
        said = (line.word, line.options.label) if line else ()
        return effect.source.casefold() in [each.casefold() for each in said if each]

    def _may_be_set_off(self, wound: out.Wounded) -> bool:
        """By an unseen effect, rather than by the action in hand."""
        line = self._lines.record.lines.get(declaration_of(wound.action))
        is_in_hand = line and line.actor == wound.by
        return bool(self._sources(wound)) and self._traces.may_be_of(wound.by) and not is_in_hand

    def _is_unseen(self, id: str) -> bool:
        return declaration_of(id) in self._unseen

    def _veils(self, name: str | None) -> bool:
        return bool(name and self._night.veils(name))


def _subject(event: Outcome) -> str | None:
    """Whom an outcome concerns first."""
    if isinstance(event, out.Entered):
        return event.sheet.name
    names = (getattr(event, field, None) for field in ("who", "actor", "attacker"))
    return next(filter(None, names), None)


def _effect_alone(event: Outcome) -> Outcome | None:
    """What an unseen action leaves behind, with nothing of how it came about."""
    turn = str(event.turn)
    match event:
        case out.Wounded():
            return evolve(event, action=turn, by=None)
        case out.PointsChanged():
            return evolve(event, action=turn, why="")
        case out.ConditionGained():
            return evolve(event, action=turn, about=None)
        case (
            out.Healed()
            | out.TrackChanged()
            | out.ConditionEnded()
            | out.Moved()
            | out.Shifted()
            | out.EffectEnded()
        ):
            return evolve(event, action=turn)
    return None
