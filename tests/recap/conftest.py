import shutil
from pathlib import Path

import pytest

from tests.support import unavailable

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
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        unavailable("there is no chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        yield browser
        browser.close()


@pytest.fixture
def open_recap(browser, combatlog):
    """Opens an HTML recap. The test fails if the page logs anything or fetches anything."""
    pages, noise = [], []

    def opened(*arguments, **context):
        path = combatlog.folder / f"recap-{len(pages)}.html"
        combatlog("recap", *arguments, "-o", path)
        pages.append(page := browser.new_page(**context))
        page.on("console", lambda message: noise.append(message.text))
        page.on("pageerror", noise.append)
        page.on("request", lambda sent: sent.url == path.as_uri() or noise.append(sent.url))
        page.goto(path.as_uri())
        return page

    yield opened
    for page in pages:
        page.close()
    assert noise == []
