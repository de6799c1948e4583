"""The table's templates and files, on top of the recap's."""

from functools import cache
from importlib.resources import files
from urllib.parse import urlencode

from jinja2 import ChoiceLoader, Environment, PackageLoader

from combatlog.live.session.wording import ENDING, owed_words
from combatlog.recap.html import templating as recap
from combatlog.rules import traits
from combatlog.rules.ruleset import CALLED, load, rules_words
from combatlog.script.lex.text import quoted
from combatlog.words import counted, listed, side_wins
from combatlog_events.sheet import HARMS, HIDING

_PAGES = {
    "recap": "Recap",
    "share": "Share",
    "audit": "Audit",
    "receipt": "Receipt",
    "what-if": "What if",
    "forecast": "Forecast",
}
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


def render(template: str, **values: object) -> str:
    return without_inline_styles(_environment().get_template(template).render(values))


def without_inline_styles(html: str) -> str:
    """The content security policy forbids them, so the page's script applies them instead.

    Users' text cannot match, as its quotation marks have been escaped.
    """
    return html.replace(' style="', ' data-style="')


@cache
def assets() -> dict[str, tuple[str, str]]:
    """Each file that a page may fetch, with its type."""
    theirs = recap.templates()
    parts = theirs.list_templates(filter_func=lambda x: x.startswith("parts/") and ".css" in x)
    bundles = {
        "recap.css": ["page.css", *parts],
        "timeline.css": ["timeline.css", "chronicle.css"],
        "timeline.js": ["parts/roll.js", "stage.js", "timeline.js", "page.js"],
    }
    texts = {x: "".join(theirs.get_template(y).render() for y in bundles[x]) for x in bundles}
    texts |= {x.name: x.read_text("utf-8") for x in (files(__package__) / "static").iterdir()}
    return {name: (text, _TYPES[name.rpartition(".")[2]]) for name, text in texts.items()}


@cache
def _environment() -> Environment:
    shared = recap.templates()
    assert shared.loader
    environment = shared.overlay(
        loader=ChoiceLoader([PackageLoader(__package__), shared.loader]),
        auto_reload=False,
        cache_size=400,
    )
    environment.globals = shared.globals | {
        "CALLED": CALLED,
        "ENDING": ENDING,
        "PAGES": _PAGES,
        "RULESETS": {name: load(name).about.partition(": ")[2] for name in CALLED},
        "HARMS": HARMS,
        "HIDING": HIDING,
        "as_a_sentence": lambda text: text[:1].upper() + text[1:],
        "counted": counted,
        "listed": listed,
        "owed_words": owed_words,
        "query": lambda **values: urlencode({k: v for k, v in values.items() if v}, doseq=True),
        "quoted": quoted,
        "rules_words": rules_words,
        "side_wins": side_wins,
        "traits": traits,
    }
    return environment
