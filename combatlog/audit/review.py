"""A whole fight's audit: what each finding did, and what has been said and changed since."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from combatlog.audit.as_revised import before_and_after
from combatlog.audit.contrast import Contrast
from combatlog.audit.explaining import Explainer
from combatlog.audit.learning.lesson import ONE_FIGHT, learn
from combatlog.audit.learning.trials import Mark
from combatlog.chronicle.continuity.continuity import Stale
from combatlog.chronicle.editing.disputes import open_disputes
from combatlog.chronicle.editing.revisions import reason_for, revise
from combatlog.errors import CombatlogError
from combatlog.story.players import View
from combatlog.story.report import finding_report, report
from combatlog.story.summary import changes
from combatlog_events.base import Event
from combatlog_events.ids import declaration_of
from combatlog_events.inputs import Checked, Declared
from combatlog_events.keeping import Disputed, Revised
from combatlog_events.outcomes import (
    ActionEnded,
    Entered,
    Finding,
    Healed,
    PointsChanged,
    Wounded,
)
from combatlog_events.sheet import LEVELS
from combatlog_projections.record import Record

# Each finding means playing the whole fight again. Past this many outcomes in all, it is not.
_OUTCOMES_TO_REPLAY = 300_000
_LONGEST_TO_LEARN_FROM = 1_000  # lines
_MANY = 5  # findings

LEARN = "To find the rules that your table really plays by, run `combatlog rules learn`."

Changes = dict[str, tuple[str, str]]


@frozen
class Entry:
    turn: int
    change: int
    left: int
    why: str


@frozen
class Weighed:
    finding: Finding
    changes: Changes | None  # each end as played and by the book; None if it was not worked out
    set_line: str | None
    ledger: list[Entry]

    @property
    def unchanged_words(self) -> str:
        """What to say where no change of outcome was found."""
        if self.changes is None:
            return (
                "Its effect was not worked out: the fight is too long to replay for each finding."
            )
        if self.finding.kind == "pool":
            return "In one trial with the right number of dice, the outcome was the same."
        return "It did not change the outcome."


@frozen
class Cause:
    """An edition, a house rule or a setting, under which several findings would be none."""

    line: str  # for a script's header
    about: str
    findings: list[Weighed]


@frozen
class Review:
    record: Record
    findings: list[Weighed]
    causes: list[Cause]
    open_disputes: list[Disputed]
    revisions: list[tuple[Revised, list[str]]]
    notes: list[str]
    stale: Stale | None

    @property
    def found_something(self) -> bool:
        return bool(self.findings or self.open_disputes or self.stale)

    @property
    def slips(self) -> list[Weighed]:
        return [each for each in self.findings if not self._cause_of(each)]

    @property
    def may_be_rules(self) -> bool:
        return bool(self.causes) or len(self.findings) >= _MANY

    def _cause_of(self, weighed: Weighed) -> str | None:
        return next((each.line for each in self.causes if weighed in each.findings), None)

    def report(self) -> dict[str, Any]:
        history = self.record.history
        return dict(report(self.record)) | {
            "findings": [_finding_report(x) | {"cause": self._cause_of(x)} for x in self.findings],
            "causes": [
                {"line": x.line, "about": x.about, "findings": len(x.findings)} for x in self.causes
            ],
            "disputes": [
                {"roll": x.roll, "by": x.by, "reason": x.reason, "open": x in self.open_disputes}
                for x in history
                if isinstance(x, Disputed)
            ],
            "revisions": [
                {"revision": x.revision, "by": x.by, "reason": x.reason, "changes": changed}
                for x, changed in self.revisions
            ],
            "notes": [str(self.stale)] * bool(self.stale) + self.notes,
            "stale": bool(self.stale),
        }


def review(
    record: Record,
    events: Sequence[Event],
    view: View,
    stale: Stale | None = None,
    *,
    with_ids: bool = True,
) -> Review:
    """`events` is the fight's whole log, with its earlier revisions; empty if it is not stored."""
    seen, explainer = view(record), Explainer(record)
    findings = seen.findings
    affordable = _OUTCOMES_TO_REPLAY // max(len(record.outcomes), 1)
    followed = {each.action for each in record.every(ActionEnded)}
    weighed = []
    otherwise = view.beside(record)
    for finding, real in zip(findings, seen.aliases.undone.over(findings), strict=True):
        moved: Changes | None = {}
        if _may_matter(record, real, followed):
            affordable -= 1
            without = _without(record, real) if affordable >= 0 else None
            moved = changes(seen.state, otherwise(without).state) if without else None
        weighed.append(Weighed(finding, moved, explainer.set_line(real), _ledger(seen, finding)))
    revised = seen.every(Revised)
    revisions = [
        (each, Contrast(then, now, otherwise).in_words(with_ids=with_ids))
        for each, (then, now) in zip(revised, before_and_after(events), strict=False)
    ]
    notes = []
    if record.opening.seed and any(roll.source == "rolled" or roll.filled for roll in seen.rolls):
        notes.append(
            "This fight has a seed, so the dice that the program rolled could be foreseen."
        )
    causes = _causes(record, weighed) if view.night is None else []
    causes += _with_one_setting([x for x in weighed if all(x not in y.findings for y in causes)])
    return Review(seen, weighed, causes, open_disputes(seen), revisions, notes, stale)


def _causes(record: Record, weighed: list[Weighed]) -> list[Cause]:
    """They are found from every roll, hidden ones too, and so are not for the players."""
    if len(weighed) < 2 or len(record.inputs) > _LONGEST_TO_LEARN_FROM:
        return []
    causes, left = [], {Mark(0, x.finding.action, x.finding.kind): x for x in weighed}
    for rule in learn([record], budget=ONE_FIGHT).rules:
        theirs = [mark for mark in left if mark in rule.evidence.explains]
        if len(theirs) > 1 and not rule.evidence.against:
            causes.append(Cause(rule.line, rule.about, [left.pop(mark) for mark in theirs]))
    return causes


def _with_one_setting(weighed: list[Weighed]) -> list[Cause]:
    alike: dict[str, list[Weighed]] = {}
    for each in weighed:
        if each.set_line:
            alike.setdefault(each.set_line, []).append(each)
    shared = {line: findings for line, findings in alike.items() if len(findings) > 1}
    return [Cause(line, "One setting would explain them", x) for line, x in shared.items()]


def _may_matter(record: Record, finding: Finding, followed: set[str]) -> bool:
    if finding.kind in ("unused", "check"):
        return False
    line = record.lines.get(declaration_of(finding.action))
    idle = isinstance(line, Declared) and line.verb == "rolls" and line.id not in followed
    return not idle or finding.kind == "forbidden"


def _without(record: Record, finding: Finding) -> Record | None:
    """The fight with this one deviation dropped, and any dice that that calls for drawn."""
    closed = record.through(record.closed)
    why, dropped = reason_for(closed, "", ""), [f"{finding.action} {finding.kind}"]
    try:
        return revise(closed, closed.inputs, why, auto=True, dropped=dropped, seed="audit").record
    except CombatlogError:
        return None


def _ledger(record: Record, finding: Finding) -> list[Entry]:
    """Every change to whatever a check found wrong."""
    if finding.kind != "check":
        return []
    check = next((each for each in record.every(Checked) if each.id == finding.action), None)
    if check is None or (check.number is None and check.what not in ("unhurt", *LEVELS)):
        return []
    health, entries = check.what == "damage" or check.number is None, []
    for event in record.through(check.turn).outcomes:
        match event:
            case Entered() if event.sheet.name == check.who:
                points = {str(name): left for name, left in event.points.items()}
                if health or check.what in points:
                    start = event.health.damage if health else points[check.what]
                    entries.append(Entry(event.turn, 0, start, "at the start"))
            case Wounded() if health and event.who == check.who:
                why = f"{event.harm} from {event.by} ({event.action})" if event.by else event.harm
                entries.append(Entry(event.turn, event.levels, event.health.damage, why))
            case Healed() if health and event.who == check.who:
                entries.append(Entry(event.turn, -event.levels, event.health.damage, "healing"))
            case PointsChanged() if (event.who, event.resource) == (check.who, check.what):
                entries.append(Entry(event.turn, event.change, event.left, event.why or "a ruling"))
    return entries


def _finding_report(weighed: Weighed) -> dict[str, Any]:
    moved = weighed.changes
    return finding_report(weighed.finding) | {
        "changed_outcome": None if moved is None else bool(moved),
        "changes": {name: {"played": x, "book": y} for name, (x, y) in (moved or {}).items()},
        "set": weighed.set_line,
        "ledger": [
            {"turn": x.turn, "change": x.change, "left": x.left, "why": x.why}
            for x in weighed.ledger
        ],
    }
