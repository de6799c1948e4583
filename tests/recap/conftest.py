import shutil
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.support import unavailable

_PROGRAMS = {"chromium": ("chromium", "chromium-browser"), "firefox": ("firefox-esr", "firefox")}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture
def docks():
    return Path(__file__).with_name("docks.fight")


@pytest.fixture
def night(combatlog, docks):
    """Two stored fights, of which the second carries Rook on from the first."""
    combatlog("record", docks)
    script = """
        fight The pier
        session Night 3
        character Rook from ambush-at-the-docks
        character Sniper: mortal, side gang
        turn
        Rook spends 1 blood on Stamina
        Rook attacks Sniper; took 2
        Sniper attacks Rook; took 1
    """
    combatlog("record", combatlog.write("pier.fight", script))
    return "--session", "Night 3"


@pytest.fixture(scope="module")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module", params=_PROGRAMS)
def browser(request, playwright):
    """The system's own, since Playwright's builds have to be downloaded."""
    program = next(filter(None, map(shutil.which, _PROGRAMS[request.param])), None)
    if not program:
        unavailable(f"there is no {request.param} on PATH")
    if request.param == "chromium":
        browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
    else:
        if tuple(map(int, version("playwright").split(".")[:2])) >= (1, 65):
            unavailable("Firefox ESR lacks a command that Playwright sends from 1.65 on")
        browser = playwright.firefox.launch(executable_path=program, channel="moz-firefox")
    yield browser
    browser.close()


@pytest.fixture
def open_recap(browser, combatlog):
    """Opens an HTML recap. The test fails if the page logs anything or fetches anything."""
    pages, noise = [], []

    def opened(*arguments, at="", **context):
        path = combatlog.folder / f"recap-{len(pages)}.html"
        combatlog("recap", *arguments, "-o", path)
        own = (path.as_uri(), "data:")
        pages.append(page := browser.new_page(**context))
        page.on("console", lambda message: noise.append(message.text))
        page.on("pageerror", lambda error: noise.append(error))
        page.on("request", lambda sent: sent.url.startswith(own) or noise.append(sent.url))
        page.goto(path.as_uri() + at)
        return page

    yield opened
    for page in pages:
        page.close()
    assert noise == []
