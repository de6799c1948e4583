"""A recap as headings, paragraphs and tables of plain text, for Markdown and Discord to mark up."""

from collections.abc import Iterator

from attrs import frozen

from combatlog.cells import Table
from combatlog.recap.contents.ending import ending
from combatlog.recap.contents.ledger import Account
from combatlog.recap.contents.recap import Recap, Tale
from combatlog.replay.answers.comparison import FightCompared, WhatIf
from combatlog.replay.report import odds as odds_words
from combatlog.replay.report import win_chances
from combatlog.replay.report.figures import rough
from combatlog.replay.report.telling import Telling
from combatlog.replay.report.verdict import Said, said_of
from combatlog.story.blow_by_blow import Chapter
from combatlog.story.summary import changes
from combatlog.words import listed, with_a_stop

_PARAGRAPH = 400  # characters, after which the next action starts another


@frozen
class Heading:
    text: str
    level: int


@frozen
class Paragraph:
    text: str
    lead: str = ""  # in bold, on the same line


@frozen
class Aside:
    text: str


@frozen
class Note:
    text: str


@frozen
class Item:
    text: str
    label: str = ""


Block = Heading | Paragraph | Aside | Note | Item | Table


def outline(recap: Recap) -> Iterator[Block]:
    if recap.warning:
        yield Note(recap.warning)
    if recap.session:
        yield Heading(recap.session, 1)
    for verdict in recap.all_the_way_through:
        yield Heading(f"What if, all the way through: {verdict.title}", 2)
        yield from verdict_told(verdict)
    if recap.whole:
        yield from _chronicle(recap)
    else:
        for tale in recap.tales:
            yield from _tale(tale, 2 if recap.session else 1, odds=recap.odds)
    if recap.totals:
        yield Heading(recap.totals_title, 2)
        yield _ledger(recap.totals)


def essentials(recap: Recap, in_full: int) -> Iterator[tuple[int, Block]]:
    """The brief recap, with only a headline for all but the last `in_full` fights.

    Each block has a rank, and the highest ranks are the first to be cut.
    """
    if recap.warning:
        yield 0, Note(recap.warning)
    yield 0, Heading(f"Previously: {recap.title}", 1)
    if stale := [tale.title for tale in recap.tales if tale.stale]:
        yield 0, Note(f"Stale, as an earlier fight has since been corrected: {listed(stale[:5])}.")
    for age, tale in zip(range(len(recap.tales), 0, -1), recap.tales, strict=True):
        is_cut = age > in_full and tale.headline
        text = with_a_stop(tale.headline) if is_cut else tale.previously
        yield age, Paragraph(text, with_a_stop(tale.title) if recap.session else "")
    if stands := recap.how_things_stand:
        yield 1, Paragraph(stands, "As things stand:")
    for verdict in recap.all_the_way_through:
        yield 2, Paragraph(verdict.headline)
    for tale in recap.tales:
        for what_if in tale.comparison.what_ifs:
            where = f"{tale.title}, under" if recap.session else "Under"
            yield 3, Item(_other_ending(tale.comparison, what_if), f"{where} {what_if.title}")


def _chronicle(recap: Recap) -> Iterator[Block]:
    yield Aside(recap.extent)
    for name, career in recap.careers.items():
        yield Heading(name, 2)
        yield Table(career.headings, list(map(career.row, career.outings)))
    for night in recap.nights:
        yield Heading(night.title, 2)
        for tale in night.tales:
            yield from _tale(tale, 3, odds=recap.odds)


def _tale(tale: Tale, level: int, *, odds: bool) -> Iterator[Block]:
    yield Heading(tale.title, level)
    yield Aside(" · ".join(tale.facts))
    if tale.stale:
        yield Note(tale.stale)
    if tale.headline:
        yield Paragraph("", with_a_stop(tale.headline))
    cast = f"{with_a_stop(tale.who_fought)} " if tale.who_fought else ""
    yield Paragraph(cast + tale.ending)
    for chapter in tale.chapters:
        yield from _story(chapter)
    if tale.turning_points:
        yield Heading("Turning points", level + 1)
    for point in tale.turning_points:
        yield Item(point.text, f"{point.label}, {point.when}")
    if best := tale.best_moments:
        yield Heading("Best moments", level + 1)
        yield from (Item(each.text, each.who) for each in best)
    if odds:
        yield Heading("The chance of winning", level + 1)
        yield from _chances(tale)
    if accounts := tale.ledger:
        yield Heading("The reckoning", level + 1)
        yield _ledger(accounts)
    for what_if in tale.comparison.what_ifs:
        yield Heading(f"What if: {what_if.title}", level + 1)
        yield from what_if_told(tale.comparison, what_if)
    if tale.history:
        yield Heading("Disputes and revisions", level + 1)
    yield from map(Item, tale.history)


def _story(chapter: Chapter) -> Iterator[Block]:
    paragraph, lead = "", f"{chapter.heading}."
    for passage in (each for each in chapter.passages if each.text):
        text = f"(Secret) {passage.text}" if passage.secret else passage.text
        if paragraph and (passage.is_note or len(paragraph) > _PARAGRAPH):
            yield Paragraph(paragraph, lead)
            paragraph = lead = ""
        if passage.is_note:
            yield Note(text)
        else:
            paragraph = f"{paragraph} {text}".strip()
    if paragraph:
        yield Paragraph(paragraph, lead)


def _ledger(accounts: list[Account]) -> Table:
    return Table(
        ("Who", "Dealt", "Took", "Spent", "Ends"),
        [
            (x.who.name, str(x.dealt), str(x.taken), x.spent_words, x.carries)
            for x in accounts
            if x.is_worth_a_row
        ],
    )


def _chances(tale: Tale) -> Iterator[Block]:
    if not tale.chances:
        yield Paragraph(win_chances.NONE)
        return
    yield Paragraph(win_chances.caption(tale.chances, tale.record))
    for column in win_chances.columns(tale.chances):
        yield Item(f"{_in_blocks(column.chance)} {column.figure}", column.when)


def _other_ending(fight: FightCompared, what_if: WhatIf) -> str:
    odds = f" Odds: {odds_words.winners_words(what_if.odds)}." if what_if.odds else ""
    said = said_of(what_if, fight.original)
    return f"{said.answer}.{odds}" if said and said.bars else ending(what_if.record) + odds


def what_if_told(fight: FightCompared, what_if: WhatIf) -> Iterator[Block]:
    if said := said_of(what_if, fight.original):
        yield from verdict_told(said)
    telling = Telling.of(what_if)
    if telling.introduction:
        yield Paragraph(telling.introduction)
    yield Paragraph(ending(telling.replay.record))
    yield Paragraph(telling.paragraph)
    if ends := changes(fight.original.state, telling.replay.record.state):
        yield Table(("Who", "As played", "Instead"), [(name, *two) for name, two in ends.items()])
    if fight.odds and what_if.odds:
        yield Paragraph(f"{odds_words.heading(what_if.odds)}. {odds_words.COMPARING}")
        yield odds_words.falls(fight.odds, what_if.odds, what_if.title)
        yield Item(odds_words.winners_words(fight.odds), "Own rules")
        yield Item(odds_words.winners_words(what_if.odds), what_if.title)


def verdict_told(said: Said) -> Iterator[Block]:
    yield Paragraph(said.headline)
    yield from (Item(text, label) for label, text in said.lines)
    if said.rule:
        yield Paragraph(said.rule)
    if said.bars:
        yield Paragraph(said.bars_caption)
        yield from (Item(f"{_in_blocks(x)} {rough(x)}", label) for label, x, _ in said.bars)


def _in_blocks(share: float) -> str:
    """A bar, for the formats that have only text."""
    full = round(share * 10)
    return "█" * full + "░" * (10 - full)
