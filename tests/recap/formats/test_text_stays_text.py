"""Whatever is in a name or a note is shown as it was written, and does nothing."""

import csv
import io
import re

import pytest
from markdown_it import MarkdownIt

from combatlog.recap.formats.by_name import FORMATS
from combatlog.recap.formats.discord import escape

NAMES = [
    "<script>alert(1)</script>",
    "</script></template><img src=x>",
    "@everyone <@123> <@&45>",
    "=1+1",
    "**Bo** _a_ `b` ~~c~~",
    "A | B ||spoiler||",
    "[bold]Cy[/bold] [a](b)",
    "1. &amp; a\\b",
    "\x1b[31mEsc",
]
ESCAPES = "\x1b[31mred\x1b]0;title\x07\x9b2J\u202e"
NOTES = [*NAMES, "> quoted", "1. first", "+ more"]
# An escape is shown spelled out.
SHOWN_NAMES, SHOWN_NOTES = ([x.replace("\x1b", r"\x1b") for x in xs] for xs in (NAMES, NOTES))


@pytest.fixture
def hostile(combatlog):
    lines = [f"fight {NAMES[0]}", f"session {NAMES[2]}", "dice auto", "seed hostile"]
    lines += [f'character "{x}": vampire, player "{x}", side "{x}", at 0 0' for x in NAMES]
    lines += ["turn", "initiative"]
    lines += [f'"{name}" attacks "{NAMES[at - 1]}", "{name}"' for at, name in enumerate(NAMES)]
    lines += [f'"=1+1" rolls 3 dice, "{label}"' for label in ("+1", "-1", "@SUM(A1)")]
    lines += [f"note {note}" for note in NOTES]
    combatlog("record", combatlog.write("hostile.fight", "\n".join(lines)))
    (fight,) = combatlog.json("list")
    roll = combatlog.json("show", fight["fight"])["rolls"][0]["id"]
    combatlog("dispute", fight["fight"], roll, "--by", ESCAPES, ESCAPES)
    return fight["fight"]


def rendered(markdown):
    """The kinds of markup that a reader of it would find, and each run of text."""
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    tokens = [token for block in blocks for token in block.children or [block]]
    return {x.type for x in tokens}, [x.content for x in tokens if x.type == "text"]


def test_in_html(hostile, open_recap):
    page = open_recap(hostile, "--rules", "second", "--runs", 2)
    assert page.title() == NAMES[0]
    assert page.locator(".cast .name").all_text_contents() == SHOWN_NAMES
    assert page.locator(".note p").all_text_contents() == SHOWN_NOTES
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
    page.get_by_role("slider").press("Home")
    assert page.locator(".cast .name").all_text_contents() == SHOWN_NAMES


def test_in_markdown(combatlog, hostile):
    markdown = combatlog("recap", hostile).stdout
    kinds, texts = rendered(markdown)
    assert set(SHOWN_NOTES) <= set(texts)
    assert all(texts.count(name) >= 2 for name in SHOWN_NAMES)  # as a note, and in a table
    assert not kinds & {"html_inline", "html_block", "link_open", "code_inline", "s_open", "hr"}
    assert "@" not in markdown


@pytest.mark.parametrize("options", [(), ("--brief",)])
def test_in_discord(combatlog, hostile, options):
    printed = combatlog("recap", hostile, "--format", "discord", *options).stdout
    assert not re.search("@(?!\u200b)", printed)
    assert not re.search(r"(?<!\\)[<|\[`_~]", printed)
    # Discord's Markdown has no entities.
    _, texts = rendered(printed.replace("\u200b", "").replace("&", "&amp;").replace("\n---", "\n"))
    assert "Previously: " * bool(options) + NAMES[0] in texts
    assert options or set(SHOWN_NOTES) <= set(texts)


def test_in_csv(combatlog, hostile):
    rows = list(csv.DictReader(io.StringIO(combatlog("recap", hostile, "--format", "csv").stdout)))
    assert {row["actor"].removeprefix("'") for row in rows} == set(SHOWN_NAMES)
    assert {"'=1+1", "'+1", "'-1", "'@SUM(A1)"} <= {row["label"] for row in rows}
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]


def test_in_json(combatlog, hostile):
    (fight,) = combatlog.json("recap", hostile)["fights"]
    assert list(fight["ledger"]) == NAMES
    assert fight["history"][0]["reason"] == ESCAPES


def test_in_watch(combatlog, hostile):
    printed = combatlog("watch", hostile).stdout
    assert all(f"  {note}\n" in printed for note in SHOWN_NOTES)
    assert r"\x1b[31mred" in printed


@pytest.mark.parametrize("form", FORMATS)
def test_no_format_holds_a_terminal_escape(combatlog, hostile, form):
    combatlog("recap", hostile, "--format", form, "-o", "out")
    written = (combatlog.folder / "out").read_text(encoding="utf-8")
    assert not set(written) & set("\x1b\x07\x9b\u202e")
    assert "31mEsc" in written


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("See https://example.org/a_b~c#d.", "See <https://example.org/a_b~c#d>."),
        ("(https://example.org/a_(b)) _x_", r"(<https://example.org/a_(b)>) \_x\_"),
        ("https://example.org/@sam?a=1&b=2", "<https://example.org/@sam?a=1&b=2>"),
        ("https://example.org/@everyone**`", "<https://example.org/%40everyone%2A%2A%60>"),
        ("[map](https://example.org/a_b)", r"\[map\](<https://example.org/a_b>)"),
        ("https://example.org/<@1>", "<https://example.org/>\\<@\N{ZERO WIDTH SPACE}1>"),
    ],
)
def test_a_link_in_discord_stays_whole(text, sent):
    assert escape(text) == sent
