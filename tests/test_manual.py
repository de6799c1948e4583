"""The manual says what is true, and all that there is."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import sysconfig

import click
import pytest

import combatlog
from combatlog import limits
from combatlog.cli import cli
from combatlog.script.grammar.dice_lines import PURPOSES
from combatlog.script.grammar.forms import DECLARATIONS, OPTIONS, RULINGS
from combatlog.script.grammar.keywords import KEYWORDS
from tests.support import ROOT, SAMPLES, fight, report

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"(as\s`(\S+)`:\n\n)?^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
TYPED = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
MISTAKE = re.compile(r"\S+\.fight:\d+: ")
CUT = "…\n"

pytestmark = pytest.mark.searches
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def manual(name):
    (page,) = (page for page in PAGES if page.stem == name)
    return page.read_text(encoding="utf-8")


def commands(group=cli, above=()):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield " ".join((*above, name)), command
        if isinstance(command, click.Group):
            yield from commands(command, (*above, name))


def abridged(output, shown):
    """As many of its first and last lines as the page shows around a line of `…`."""
    lines, kept = output.splitlines(keepends=True), shown.splitlines(keepends=True)
    if CUT not in kept:
        return output
    first, last = kept.index(CUT), kept[::-1].index(CUT)
    return "".join([*lines[:first], CUT, *lines[len(lines) - last :]])


@pytest.mark.slow
@each_page
def test_the_examples_print_what_the_page_shows(page, tmp_path):
    if page.name == "README.md":  # its reader stands in the checkout
        shutil.copytree(SAMPLES, tmp_path / SAMPLES.name)
    environment = {key: value for key, value in os.environ.items() if key != "COMBATLOG_DB"}

    def run(command, *, is_refused=False):
        options = {"cwd": tmp_path, "env": environment, "encoding": "utf-8"}
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)
        assert done.returncode in ((2,) if is_refused else (0, 1)), done.stdout
        return done.stdout

    def as_it_prints(typed):
        line, shown = typed.groups()
        program, *arguments = shlex.split(line)
        if program == "cat":
            printed = (tmp_path / arguments[0]).read_text(encoding="utf-8")
        else:
            installed = shutil.which(program, path=sysconfig.get_path("scripts"))
            printed = run([installed, *arguments], is_refused=MISTAKE.match(shown))
        return f"$ {line}\n{abridged(printed, shown)}"

    def as_it_runs(block):
        lead, file, kind, text = block.groups("")
        if kind == "fight" and (named := re.match(r"# (\S+\.fight)\n", text)):
            file = named[1]
        if file:
            (tmp_path / file).write_text(text, encoding="utf-8")
        elif kind == "python":
            assert run([sys.executable, "-c", f"{text}\nprint('done')"]).endswith("done\n")
        elif kind == "console":
            text = TYPED.sub(as_it_prints, text)
        return f"{lead}```{kind}\n{text}```"

    written = page.read_text(encoding="utf-8")
    fresh = BLOCK.sub(as_it_runs, written)
    if os.environ.get("COMBATLOG_TEST_REWRITE"):
        page.write_text(written := fresh, encoding="utf-8")
    # A receipt's hash covers the time at which it was written.
    assert re.sub("[0-9a-f]{32}", "", fresh) == re.sub("[0-9a-f]{32}", "", written)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.stem)
def test_a_recipe_means_the_same_in_every_shell(page):
    """Windows PowerShell has no `&&`, and re-encodes at `>` or `|`. cmd has no single quotes."""
    text = page.read_text(encoding="utf-8")
    recipes = re.findall(r"(?:^|^\$ |`)(combatlog [^`\n]*)", text, re.MULTILINE)
    unquoted = {x: re.sub(r'"[^"$%\\]*"|\[.*\]|\w+\|\w+', "", x) for x in recipes}
    assert [x for x, bare in unquoted.items() if re.search(r"""[<>|&;'"$%^]""", bare)] == []


def test_the_readme_shows_its_sample_whole_and_the_replay_uses_its_dice():
    sample = (SAMPLES / "back-door.fight").read_text(encoding="utf-8")
    assert f"```fight\n{sample}```" in manual("README")
    played = fight(sample)
    written = played.report()
    assert (written["findings"], {x["source"] for x in written["rolls"]}) == ([], {"table"})
    assert written["characters"]["Hunter"]["status"] == "incapacitated"
    replayed = played.replay("second").report()
    assert replayed["characters"]["Rook"]["status"] == "incapacitated"
    for then, now in zip(written["rolls"][:3], replayed["rolls"], strict=True):
        assert now["dice"][: len(then["dice"])] == then["dice"]


@each_page
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", x.lower()).replace(" ", "-") for x in headings]


def test_the_architecture_names_files_that_exist():
    folders = ["combatlog", "events", "projections", "tests", "docs"]
    paths = [f"/{x.relative_to(ROOT).as_posix()}" for y in folders for x in (ROOT / y).rglob("*")]
    named = re.findall(r"`([a-z_/]+\.(?:py|toml|html))`", manual("architecture"))
    assert len(named) > 20
    assert [x for x in named if not any(path.endswith(f"/{x}") for path in paths)] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [x.name for x in PAGES[1:] if f"({x.relative_to(ROOT).as_posix()})" not in readme] == []


@pytest.mark.parametrize(("name", "command"), list(commands()), ids=lambda each: str(each)[:12])
def test_every_command_has_an_example_and_every_option_its_help(name, command):
    assert [x.name for x in command.params if isinstance(x, click.Option) and not x.help] == []
    assert re.search(rf"Examples?:\n.*combatlog .*{name}", command.help, re.DOTALL)


def test_help_lists_each_command_under_its_job_and_cuts_none_short(combatlog):
    shown = combatlog("--help").stdout
    jobs = dict(re.findall(r"^(\w.*):\n((?:  .*\n)+)", shown.partition("--help ")[2], re.MULTILINE))
    listed = {job: re.findall(r"^  (\w+)", rows, re.MULTILINE) for job, rows in jobs.items()}
    assert listed["Run a night"] == ["serve", "discord", "play", "record"]
    assert [name for names in listed.values() for name in names] == cli.list_commands(None)
    assert not re.search(r"[a-z]\.\.\.", shown)


def test_the_generated_pages_are_not_stale():
    for file, page in runpy.run_path(str(ROOT / "docs" / "generate.py"))["PAGES"].items():
        written = (ROOT / "docs" / "reference" / file).read_text(encoding="utf-8")
        assert written == page(), "run: python docs/generate.py"


def test_every_form_of_the_script_is_in_the_manual():
    page = manual("script").lower()
    openings = [form.opening for form in (*DECLARATIONS, *RULINGS, *OPTIONS)]
    words = {word for phrase in (*openings, *KEYWORDS, *PURPOSES) for word in phrase.split()}
    assert [word for word in words if not re.search(rf"\b{word}\b", page)] == []


def test_every_key_of_a_report_is_in_the_manual():
    shown = report("character A: mortal\nA rolls 2 dice; roll 1 2 3")
    keys = {*shown, *shown["characters"]["A"], *shown["rolls"][0], *shown["findings"][0]}
    assert [key for key in keys if f"`{key}`" not in manual("output")] == []


def test_the_public_api_is_what_its_page_names():
    members = [*combatlog.__all__, *vars(combatlog.Chronicle), *vars(combatlog.Fight)]
    assert [x for x in members if not x.startswith("_") and f"`{x}" not in manual("api")] == []


def test_the_limits_are_the_ones_stated():
    rows = re.findall(r"\| ([\d,]+)( MB)? \| `(\w+)` \|", manual("limits"))
    stated = {
        name: int(figure.replace(",", "")) * (2**20 if mb else 1) for figure, mb, name in rows
    }
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}


def test_version_and_completion(combatlog, mugging):
    assert re.fullmatch(r"\w+, version \d+\.\d+\.\d+(\.dev\d+)?\n", combatlog("--version").stdout)
    typed = {
        "COMP_WORDS": "combatlog show al",
        "COMP_CWORD": "2",
        "_COMBATLOG_COMPLETE": "bash_complete",
    }
    done = subprocess.run(
        [sys.executable, "-m", "combatlog"], env=os.environ | typed, capture_output=True, text=True
    )
    assert done.stdout == "plain,alley-mugging\n"
