"""Reading text files, with no guess at how they were saved; and writing without overwriting."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from combatlog.errors import CombatlogError

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CURE = (
    "save it as UTF-8, or say how it was saved, as in `combatlog --encoding windows-1252 …` "
    "(Western Windows; Cyrillic is windows-1251, and Central European windows-1250)"
)
_NOT_TEXT = {
    b"PK\x03\x04": "a zip file or a word processor's document: save it as plain text",
    b"{\\rtf": "a rich text document: save it as plain text",
    b"%PDF": "a PDF, not plain text",
    b"SQLite format": "an SQLite file, not text: name a chronicle with --db",
}


_encoding: ContextVar[str | None] = ContextVar("encoding", default=None)


@contextmanager
def saved_as(encoding: str) -> Iterator[None]:
    """Meanwhile, this is the encoding of any file that is not Unicode."""
    try:
        b"a".decode(encoding, errors="ignore")
    except (LookupError, ValueError):
        raise CombatlogError(f"no encoding {encoding!r}: name one such as windows-1252") from None
    token = _encoding.set(encoding)
    try:
        yield
    finally:
        _encoding.reset(token)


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


def decode(data: bytes, name: str, first_line: int = 1) -> str:
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise CombatlogError(f"{name}: this is {what}")
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    for encoding in [marked] if marked else filter(None, ("utf-8", _encoding.get())):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            sound = error.object[: error.start].decode(error.encoding, errors="replace")
        else:
            sound, nul, _ = text.partition("\0")  # it is in no text, but in all unmarked UTF-16
            if not nul:
                return text.lstrip("\ufeff")
    line = first_line + len(f"{sound}.".splitlines()) - 1
    cure = "the file is damaged" if marked else _CURE
    raise CombatlogError(f"{name}:{line}: this is not {encoding.upper()} text: {cure}")


def write_new(path: Path, text: str, *, overwrite: bool = False) -> None:
    """Write `text` whole or not at all.

    Click's atomic file will not do: when a write fails, it puts the part in place of the old file.
    """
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
