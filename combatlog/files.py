"""Text files, however they were saved; and writing without overwriting."""

import codecs
import os
from pathlib import Path

from combatlog.errors import CombatlogError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a zip file or a word processor's document: save it as plain text",
    b"{\\rtf": "a rich text document: save it as plain text",
    b"%PDF": "a PDF, not plain text",
    b"SQLite format": "an SQLite file, not text: name a chronicle with --db",
}


def read_text(path: Path, most: int) -> str:
    try:
        with path.open("rb") as file:
            # Asking for `most` bytes outright would reserve that much memory.
            size = os.fstat(file.fileno()).st_size
            data = b"" if size > most else file.read((size or most) + 1)
    except (OSError, ValueError) as error:
        raise CombatlogError(f"{path}: {_cause(error)}") from None
    if max(size, len(data)) > most:
        raise CombatlogError(f"{path}: larger than the limit of {most // 2**20} MB")
    return decode(data, str(path))


def decode(data: bytes, name: str) -> str:
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise CombatlogError(f"{name}: this is {what}")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise CombatlogError(
            f"{name}:{line}: this is not readable as {encoding} text: save it as UTF-8"
        ) from None
    if "\0" in text:
        raise CombatlogError(f"{name}: this is not a text file")
    return text.lstrip("\ufeff")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:4096]
    # UTF-16 with no mark: its ASCII letters have a zero on one side.
    if head.count(0) * 10 > len(head):
        return "utf-16-le" if head[1::2].count(0) >= head[::2].count(0) else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError as error:
        # Sound UTF-8 up to the fault means a damaged file, and not another encoding.
        if data[: error.start].isascii():
            return "windows-1252"
    return "utf-8"


def write_new(path: Path, text: str, *, overwrite: bool = False) -> None:
    """Write `text` whole or not at all."""
    draft = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        if path.exists() and not path.is_file():
            path.write_text(text, encoding="utf-8", newline="")  # a device or a pipe
            return
        if path.exists() and not overwrite:
            raise CombatlogError(f"{path}: already exists; add --force to overwrite it")
        try:
            draft.write_text(text, encoding="utf-8", errors="replace", newline="")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CombatlogError(f"{path}: {_cause(error)}") from None


def _cause(error: OSError | ValueError) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()
