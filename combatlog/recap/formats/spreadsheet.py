"""The recap as CSV: a row a roll."""

import csv
import io
from collections.abc import Iterator

from combatlog.recap.contents.highlights.luck import luck_of
from combatlog.recap.contents.recap import Recap
from combatlog.story.report import roll_report
from combatlog.story.rolls import faces
from combatlog.words import visible
from combatlog_projections.record import Record

_COLUMNS = (
    *("fight", "id", "turn", "actor", "purpose", "pool", "difficulty", "dice", "successes"),
    *("botch", "chance", "source", "filled", "label", "secret", "what_if"),
)
_STARTS_A_FORMULA = tuple("=+-@＝＋－＠")


def spreadsheet(recap: Recap) -> str:
    text = io.StringIO()
    # Quoted, so that a spreadsheet that parts cells at semicolons does not find one in a name.
    writer = csv.DictWriter(text, _COLUMNS, extrasaction="ignore", quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for tale in recap.tales:
        writer.writerows(_rows(tale.record))
        for what_if in tale.comparison.what_ifs:
            writer.writerows(_rows(what_if.record, what_if.title))
    return text.getvalue()


def _rows(record: Record, what_if: str = "") -> Iterator[dict[str, object]]:
    for roll in record.rolls:
        luck = luck_of(roll)
        row = dict(roll_report(record, roll)) | {
            "fight": record.opening.name,
            "dice": " ".join(face for face, _ in faces(roll)),
            "chance": luck and float(f"{luck.or_better:.4g}"),
            "what_if": what_if,
        }
        yield {column: _inert(cell) for column, cell in row.items()}


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = visible(cell)
    return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text
