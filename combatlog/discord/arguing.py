"""Auditing a fight or one roll, disputing a roll, and settling it."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from combatlog.audit.evidence import Evidence
from combatlog.audit.review import Review, Weighed
from combatlog.chronicle.editing.disputes import Ruling, open_disputes
from combatlog.discord.replies import Later, Reply
from combatlog.discord.visit import Visit
from combatlog.discord.words import as_a_sentence, roll_line
from combatlog.live.session import rulings
from combatlog.live.session.refusals import Refused
from combatlog.readings.reading import Reading
from combatlog.readings.wanted import of_a_fight
from combatlog.recap.formats.outline import Aside, Block, Heading, Item, Note, Paragraph
from combatlog.story import rolls
from combatlog.story.sentences import history_words
from combatlog.story.summary import changes
from combatlog.words import counted, listed, percent
from combatlog_events.outcomes import Finding


def audit(roll: str | None, fight: str | None, visit: Visit) -> Reply | Later:
    if roll is None:
        wanted = of_a_fight(visit.host, visit.seat, "audit", visit.name_of(fight), ())
        return Later(wanted, partial(_audit, visit.sight.now.findings if fight is None else []))
    record = visit.sit_at(fight).sights.whole(visit.seat)
    return Reply(list(_evidence(Evidence.of(record, roll))))


def dispute(roll: str, reason: str, fight: str | None, visit: Visit) -> Reply:
    seated = visit.sit_at(fight)
    visit.do(partial(rulings.dispute, roll, reason), seated)
    record = seated.sights.whole(visit.seat)
    words = rolls.roll_words(rolls.find_roll(record, roll).id, record)
    return Reply([Paragraph(f"{words}. The Storyteller can /settle it.", "Disputed:")])


def settle(roll: str, ruling: Ruling, fight: str | None, preview: bool, visit: Visit) -> Reply:
    visit.must_tell()
    seated, roll = visit.sit_at(fight), roll.strip().casefold()
    if preview:
        found = rulings.preview(roll, evolve(ruling, may_roll=True), seated, cascade=True)
        blocks: list[Block] = [Heading("If you rule so", 3)]
        blocks += map(Item, found.changes or ["No roll and nobody's end changes."])
        for later in found.carried:
            ends = changes(later.before.state, later.after.state).items()
            title = later.after.opening.title
            blocks += [Item(f"{name}: {was} → {now}", title) for name, (was, now) in ends]
        later_dice = (
            "If it calls for dice that nobody rolled, these were made up, and you will be asked."
        )
        return Reply([*blocks, Aside(f"Nothing was stored. {later_dice}")])
    before = seated.sights.whole(visit.seat)
    try:
        visit.do(partial(rulings.settle, roll, ruling, cascade=True), seated)
    except Refused as refusal:
        if not refusal.wanted:
            raise
        wanted = [Item(each.in_words, each.id) for each in refusal.wanted]
        cure = "Give them in `dice` as ID=FACES, with a semicolon between rolls; or set `may_roll`."
        return Reply([Paragraph(as_a_sentence(str(refusal))), *wanted, Aside(cure)])
    ends = changes(before.state, seated.sights.whole(visit.seat).state).items()
    moved = [Item(f"{was} → {now}", name) for name, (was, now) in ends]
    return Reply([Paragraph(f"{rolls.roll_words(roll, before)}.", "Settled:"), *moved])


def rolls_to_pick(fight: str | None, visit: Visit) -> dict[str, str]:
    """Words for each, by its id: those in dispute, and then the latest."""
    record = visit.sit_at(fight).sights.whole(visit.seat)
    disputed = {
        x.roll: f"Disputed: {rolls.roll_words(x.roll, record)}" for x in open_disputes(record)
    }
    made = {x.id: f"Turn {x.turn}: {roll_line(x)}" for x in reversed(record.rolls)}
    return disputed | made | disputed


def _evidence(evidence: Evidence) -> Iterator[Block]:
    roll = evidence.roll
    yield Heading(rolls.roll_words(roll.id, evidence.record), 3)
    yield Paragraph(roll_line(roll))
    if not roll.dice:
        yield Aside(rolls.why_no_faces(roll))
    sums = {"Pool": roll.pool_terms, "Difficulty": roll.difficulty_terms, "Added": roll.bonus_terms}
    for label, terms in sums.items():
        if terms:
            yield Item(f"{rolls.terms_words(terms)} = {sum(x.value for x in terms)}", label)
    yield Item(evidence.origin, "Dice")
    if evidence.chance is not None:
        yield Item(f"{percent(evidence.chance)} for this or better", "Chance")
    yield Item(evidence.led_to, "It led to")
    yield from (Item(finding.message, "Finding") for finding in evidence.findings)
    yield from (Item(line, "On record") for line in evidence.history)


def _audit(in_the_open_turn: list[Finding], reading: Reading) -> Reply:
    receipt = Paragraph(str(reading.stored.receipt), "Receipt:")
    return Reply([*_review(reading.review(), in_the_open_turn), receipt])


def _review(review: Review, in_the_open_turn: list[Finding]) -> Iterator[Block]:
    record, findings = review.record, len(review.findings) + len(in_the_open_turn)
    found = counted(findings, "finding") if findings else "no findings"
    yield Heading(f"{record.opening.title}: {found}", 3)
    yield from (Item(as_a_sentence(x.message), "This turn") for x in in_the_open_turn)
    for cause in review.causes:
        yield Paragraph(f"{cause.about}.", f"{len(cause.findings)} share a cause.")
        yield from map(_finding, cause.findings)
        yield Aside(f"If it is your rule, add: {cause.line}")
    yield from map(_finding, review.slips)
    for event in record.history:
        words = history_words(event, event.roll and rolls.roll_words(event.roll, record))
        yield Note(as_a_sentence(f"Open: {words}" if event in review.open_disputes else words))
    yield from map(Aside, review.notes)


def _finding(weighed: Weighed) -> Item:
    finding = weighed.finding
    ends = [f"{name} would be {book}" for name, (_, book) in (weighed.changes or {}).items()]
    effect = f"By the book, {listed(ends)}." if ends else weighed.unchanged_words
    words = as_a_sentence(finding.message) + f" {effect}" * (finding.kind != "check")
    return Item(words, f"Turn {finding.turn}")
