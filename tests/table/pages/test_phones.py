"""Stand-ins for an old iPhone, a tunnel that holds streams back, and too many windows."""

import re
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

import pytest
from playwright.sync_api import expect

from tests.live.session.test_synced_folder import notes
from tests.table.pages.test_browsers import LAPTOP, PHONE, Screen, sit  # noqa: F401

# Only Chromium can be made to look like a phone.
pytestmark = pytest.mark.parametrize("browser", ["chromium"], indirect=True)

LATER_THAN_IOS_15 = """
    for (const [owner, names] of [
      [AbortSignal, "timeout any"], [HTMLFormElement.prototype, "requestSubmit"],
      [Array.prototype, "toSorted toReversed toSpliced with"], [Array, "fromAsync"],
      [Object, "groupBy"], [Map, "groupBy"], [Promise, "withResolvers try"],
      [URL, "canParse parse"],
      [Set.prototype, "union intersection difference"], [URLSearchParams.prototype, "size"],
      [ReadableStream.prototype, "values"], [Navigator.prototype, "userActivation vibrate"],
      [Element.prototype, "checkVisibility"], [HTMLElement.prototype, "showPopover"],
    ]) for (const name of names.split(" ")) delete owner[name];
    delete ReadableStream.prototype[Symbol.asyncIterator];
"""


@pytest.fixture
def iphone(browser):
    contexts, noise = [], []

    def opened(link):
        contexts.append(
            context := browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True)
        )
        context.add_init_script(LATER_THAN_IOS_15)
        page = context.new_page()
        page.on("pageerror", lambda error: noise.append(error))
        page.on(
            "request",
            lambda sent: (
                re.search("[0-9a-f]{40}(?![0-9a-f])", sent.headers.get("referer", ""))
                and noise.append(sent)
            ),
        )
        page.goto(link)
        return Screen(page)

    yield opened
    for context in contexts:
        context.close()
    assert noise == []


def test_an_old_iphone_can_play_and_keeps_its_seat_in_a_new_browser(table, iphone):
    storyteller, sam = iphone(table.storyteller.link), iphone(table.sam.link)
    storyteller.type("note Rain.")
    sam.shows("Rain.", "#story")
    expect(sam.page.locator("#too-old")).to_be_hidden()
    assert (sam.page.url, storyteller.page.url) == (table.sam.link, table.storyteller.link)
    sam.tap("Defend", "Dodge")
    table.storyteller.enter("turn")
    sam.page.get_by_role("link", name="Chronicle").click()
    sam.page.get_by_role("link", name="Recap").click()
    sam.page.locator(".step").first.click()
    expect(sam.page).to_have_url(re.compile(rf"#\S+&{table.sam.token}$"))
    step = sam.page.locator(".step[aria-current]").get_attribute("id")
    safari = iphone(sam.page.url)
    expect(safari.page.locator(".step[aria-current]")).to_have_id(step)
    safari.page.get_by_role("link", name="The table").click()
    safari.shows("Rook", "#own")
    assert safari.page.url == table.sam.link


def test_a_computer_shows_any_token_but_the_storytellers(table, sit):  # noqa: F811
    window = sit(table.storyteller.link, LAPTOP)
    for _ in range(2):
        window.shows("Lurker", "#cast")
        assert window.page.url == f"{table.url}/"
        window.page.reload()
    window.page.goto(table.sam.link)
    window.shows("Rook", "#own")
    assert window.page.url == table.sam.link


@contextmanager
def tunnel(url, block):
    """It passes a stream on only in whole blocks of so many bytes."""
    table = "127.0.0.1", int(url.rpartition(":")[2])

    def pass_on(source, sink):
        held, is_stream = b"", False
        with suppress(OSError):
            while data := source.recv(2**16):
                held += data
                is_stream |= b"text/event-stream" in held
                ready = len(held) // block * block if is_stream else len(held)
                sink.sendall(held[:ready])
                held = held[ready:]
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    class Relay(BaseRequestHandler):
        def handle(self):
            with socket.create_connection(table) as onward:
                threading.Thread(target=pass_on, args=[self.request, onward], daemon=True).start()
                pass_on(onward, self.request)

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_address[1]}"
        finally:
            proxy.shutdown()


@pytest.mark.parametrize("block", [2**30, 1024])
def test_a_page_is_live_behind_a_tunnel_that_buffers(table, iphone, block):
    with tunnel(table.url, block) as url:
        sam = iphone(f"{url}/#{table.sam.token}")
        sam.shows("Rook", "#own")
        table.storyteller.enter("note Rain.")
        sam.shows("Rain.", "#story")
        sam.tap("Defend", "Dodge")
        sam.shows("dodge", "#desk .declared")
        expect(sam.page.locator("#trouble")).to_be_hidden()
        table.storyteller.post("/api/seats", revoke="Sam")
        sam.shows("no seat", "#trouble")


def test_seven_windows_of_one_browser_are_all_live(table, iphone):
    windows = [first := iphone(table.storyteller.link)]
    for _ in range(6):
        windows[-1].shows("Alley", "#head")
        windows.append(Screen(first.page.context.new_page()))
        windows[-1].page.goto(table.storyteller.link)
    windows[-1].type("note Rain.")
    for each in windows:
        assert not each.page.evaluate("document.hidden")
        each.shows("Rain.", "#story")


def test_the_storyteller_reads_of_a_rescue_and_takes_a_backup(table, combatlog, iphone):
    older = (path := combatlog.folder / "combatlog.db").read_bytes()
    storyteller = iphone(table.storyteller.link)
    storyteller.type("note Kept")
    path.write_bytes(older)
    storyteller.shows("older copy", "#mishaps")
    storyteller.tap("I have read this")
    storyteller.page.reload()
    storyteller.shows("Kept", "#story")
    expect(storyteller.page.locator("#mishaps")).to_be_hidden()
    with storyteller.page.expect_download() as saved:
        storyteller.tap("Fights", "Back up the chronicle")
    assert re.fullmatch(r"combatlog-[\d-]+\.db", saved.value.suggested_filename)
    assert notes(saved.value.path(), "alley")[-1] == "Kept"
