"""The saved page. Its data is preferred, as the page may show only some of the messages."""

import base64
import re

from combatlog.files import decode
from combatlog.importers.loose_json import Json, documents
from combatlog.importers.markup import fragment
from combatlog.importers.record import Log, Unreadable
from combatlog.importers.roll20 import msgdata, rendered

_HEADING = r"(?:\s|&nbsp;|&#160;|&#x[aA]0;)*".join(("<title>", "Chat", "Log", "for"))
_SIGNS = re.compile(rf"var\s+msgdata\b|data-messageid|textchatcontainer|{_HEADING}")
_TITLE = re.compile(rf"{_HEADING}([^<]*)")
_SCRIPT = re.compile(r"<script\b[^<>]*>((?:[^<]++|<(?!/script))*+)", re.IGNORECASE)
_DATA = re.compile(r"""\bmsgdata\s*=\s*["']([^"']*+)(["']?)""")


def is_one(page: str) -> bool:
    return bool(_SIGNS.search(page))


def read(page: str) -> Log:
    title = fragment(found[1]).text() if (found := _TITLE.search(page)) else ""
    data = _data(page)
    return msgdata.read(data, title) if any(data) or data.members else rendered.read(page, title)


def _data(page: str) -> Json:
    """Only a script is searched, so that no line of chat can pass for the data."""
    found = next(
        filter(None, (_DATA.search(page, *x.span(1)) for x in _SCRIPT.finditer(page))), None
    )
    if found is None:
        return Json()
    line = page.count("\n", 0, found.start()) + 1
    if not found[2]:
        raise Unreadable("the file is cut off: it stops in the middle of the messages", line)
    try:
        return next(documents(_decoded(found[1])), Json())
    except (ValueError, Unreadable) as error:
        cause = error if isinstance(error, Unreadable) else "it is not whole base64"
        raise Unreadable(f"the archive's msgdata cannot be read: {cause}", line) from None


def _decoded(text: str) -> str:
    data = base64.b64decode(text + "==")  # spare padding is ignored, and missing padding is not
    return decode(data, "the archive's msgdata")
