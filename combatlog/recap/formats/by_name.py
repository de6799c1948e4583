"""The formats, by name and by a file's suffix."""

from collections.abc import Callable

from combatlog.recap.contents.recap import Recap
from combatlog.recap.formats.data import data
from combatlog.recap.formats.discord import discord
from combatlog.recap.formats.markdown import markdown
from combatlog.recap.formats.spreadsheet import spreadsheet
from combatlog.recap.html.page import page

FORMATS: dict[str, Callable[[Recap], str]] = {
    "md": markdown,
    "html": page,
    "discord": discord,
    "csv": spreadsheet,
    "json": data,
}
SUFFIXES = {f".{name}": name for name in FORMATS} | {".htm": "html", ".markdown": "md"}
