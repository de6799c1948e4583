"""The formats, by name and by a file's suffix."""

from collections.abc import Callable

from combatlog.recap.contents import Recap
from combatlog.recap.data import data
from combatlog.recap.discord import discord
from combatlog.recap.markdown import markdown
from combatlog.recap.page import page
from combatlog.recap.spreadsheet import spreadsheet

FORMATS: dict[str, Callable[[Recap], str]] = {
    "md": markdown,
    "html": page,
    "discord": discord,
    "csv": spreadsheet,
    "json": data,
}
SUFFIXES = {f".{name}": name for name in FORMATS} | {".htm": "html", ".markdown": "md"}
