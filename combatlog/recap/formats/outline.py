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
from combatlog.story.narrator import Chapter
from combatlog.story.summary import changes
from combatlog.words import listed

_PARAGRAPH = 320  # characters, after which the next action starts another


@frozen
class Heading:
    text: str
    level: int


@frozen
class Paragraph:
    text: str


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
        yield from _verdict(verdict)
    if recap.whole:
        yield from _chronicle(recap)
    else:
        for tale in recap.tales:
            yield from _tale(tale, 2 if recap.session else 1, odds=recap.odds)
    if recap.totals:
        yield Heading(recap.totals_title, 2)
        yield _ledger(recap.totals)


def essentials(recap: Recap) -> Iterator[tuple[int, Block]]:
    """The brief recap. Each block has a rank, and the highest ranks are the first to be cut."""
    if recap.warning:
        yield 0, Note(recap.warning)
    if recap.session:
        yield 0, Heading(recap.session, 1)
    for verdict in recap.all_the_way_through:
        yield 1, Paragraph(verdict.headline)
    if stale := [tale.title for tale in recap.tales if tale.stale]:
        yield 0, Note(f"Stale, as an earlier fight has since been corrected: {listed(stale[:5])}.")
    for tale in recap.tales:
        yield 1, Heading(tale.title, 2 if recap.session else 1)
        yield 5, Aside(" · ".join(tale.facts))
        yield 1, Paragraph(tale.ending)
        for point in tale.turning_points:
            if point.kind not in ("fell", "fled"):  # the ending has told of those
                yield 4, Item(point.text, f"{point.label}, {point.when}")
        for what_if in tale.comparison.what_ifs:
            yield 2, Item(_other_ending(tale.comparison, what_if), f"Under {what_if.title}")
        for line in tale.history:
            yield 6, Item(line)
    if recap.totals:
        yield 1, Heading(recap.totals_title, 2)
    for account in recap.totals or recap.tales[0].ledger:
        spent = f", spent {account.spent_words}" if account.spent_words else ""
        text = f"dealt {account.dealt}, took {account.taken}{spent}; {account.carries}"
        yield 3, Item(text, account.who.name)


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
    if tale.who_fought:
        yield Paragraph(f"{tale.who_fought}.")
    yield Paragraph(tale.ending)
    if tale.turning_points:
        yield Heading("Turning points", level + 1)
    for point in tale.turning_points:
        yield Item(point.text, f"{point.label}, {point.when}")
    if odds:
        yield Heading("The chance of winning", level + 1)
        yield from _chances(tale)
    for chapter in tale.chapters:
        if story := list(_story(chapter)):
            yield Heading(chapter.heading, level + 1)
            yield from story
    if accounts := tale.ledger:
        yield Heading("The reckoning", level + 1)
        yield _ledger(accounts)
    for what_if in tale.comparison.what_ifs:
        yield Heading(f"What if: {what_if.title}", level + 1)
        yield from _what_if(tale.comparison, what_if)
    if tale.history:
        yield Heading("Disputes and revisions", level + 1)
    yield from map(Item, tale.history)


def _story(chapter: Chapter) -> Iterator[Block]:
    paragraph = ""
    for passage in chapter.passages:
        text = f"(Secret) {passage.text}" if passage.secret and passage.text else passage.text
        if paragraph and (passage.is_note or len(paragraph) > _PARAGRAPH):
            yield Paragraph(paragraph)
            paragraph = ""
        if passage.is_note:
            yield Note(text)
        else:
            paragraph = f"{paragraph} {text}".strip()
    if paragraph:
        yield Paragraph(paragraph)


def _ledger(accounts: list[Account]) -> Table:
    return Table(
        ("Who", "Dealt", "Took", "Spent", "Ends"),
        [(x.who.name, str(x.dealt), str(x.taken), x.spent_words, x.carries) for x in accounts],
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


def _what_if(fight: FightCompared, what_if: WhatIf) -> Iterator[Block]:
    if said := said_of(what_if, fight.original):
        yield from _verdict(said)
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


def _verdict(said: Said) -> Iterator[Block]:
    yield Paragraph(said.headline)
    yield from (Item(text, label) for label, text in said.lines)
    if said.bars:
        yield Paragraph(said.bars_caption)
        yield from (Item(f"{_in_blocks(x)} {rough(x)}", label) for label, x, _ in said.bars)


def _in_blocks(share: float) -> str:
    """A bar, for the formats that have only text."""
    full = round(share * 10)
    return "█" * full + "░" * (10 - full)
