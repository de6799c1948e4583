"""The address in the links, on made-up computers; and the codes that carry them."""

import re
import socket
from html import unescape

import ifaddr
import pytest
import segno
from rich.text import Text

from combatlog.errors import CombatlogError
from combatlog.table import address
from combatlog.table.address import Address
from combatlog.table.web import server
from tests.table.serving import Served

WINDOWS = {
    "Hyper-V Virtual Ethernet Adapter": "192.168.16.1",
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.23",
    "Bluetooth Device (Personal Area Network)": "169.254.3.9",
    "Software Loopback Interface 1": "127.0.0.1",
}
MAC = {"lo0": "127.0.0.1", "bridge100": "192.168.64.1", "en0": "10.0.0.23"}


@pytest.fixture
def computer(monkeypatch):
    """Whatever it is said to be, it listens on loopback only, and asks no real network."""

    def be(adapters, route):
        found = [
            ifaddr.Adapter(x, x, [ifaddr.IP(("fe80::1", 0, 1), 64, x), ifaddr.IP(ip, 24, x)])
            for x, ip in adapters.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr(address, "default_route", lambda: route)
        monkeypatch.setattr(server, "interface", lambda lan: address.LOOPBACK)

    return be


@pytest.mark.parametrize(
    ("adapters", "route", "first"),
    [
        (WINDOWS, "10.0.0.23", "10.0.0.23"),
        (WINDOWS, None, "10.0.0.23"),
        (MAC, "10.0.0.23", "10.0.0.23"),
        (MAC, None, "10.0.0.23"),
        (MAC | {"Unheard of": "192.168.0.1"}, "10.0.0.23", "10.0.0.23"),
        # With an external switch, the virtual adapter is the real network.
        (WINDOWS, "192.168.16.1", "192.168.16.1"),
        (MAC | {"utun4": "10.8.0.2"}, "10.8.0.2", "10.0.0.23"),
        (WINDOWS | {"WireGuard Tunnel": "10.8.0.2"}, "10.8.0.2", "10.0.0.23"),
    ],
)
def test_the_rooms_network_comes_first_and_the_rest_are_offered(computer, adapters, route, first):
    computer(adapters, route)
    lan = Address.of(8613, lan=True)
    usable = {x for x in adapters.values() if not x.startswith(("127.", "169."))}
    assert lan.url == f"http://{first}:8613"
    assert set(lan.others) == {f"http://{each}:8613" for each in usable - {first}}
    assert all(lan.answers_to(f"{each}:8613") for each in usable)


def test_the_default_route_is_found_without_sending_anything(monkeypatch):
    class Probe:
        """It has no way to send."""

        is_online = True

        def __init__(self, family, kind):
            assert kind == socket.SOCK_DGRAM

        def __enter__(self):
            return self

        def __exit__(self, *exception):
            pass

        def connect(self, where):
            if not self.is_online:
                raise OSError("network is unreachable")

        def getsockname(self):
            return "10.0.0.23", 50000

    monkeypatch.setattr(socket, "socket", Probe)
    assert address.default_route() == "10.0.0.23"
    Probe.is_online = False
    assert address.default_route() is None


def test_seats_offers_the_codes_at_each_other_address(combatlog, alley, computer):
    computer(MAC, "10.0.0.23")
    with Served(combatlog.folder, "alley", lan=True) as table:
        (other,) = table.links["other_urls"]
        storyteller = table.storyteller
        storyteller.http.base_url = table.url.replace("10.0.0.23", "127.0.0.1")
        assert other.removeprefix("http://") in storyteller.panel("seats")
        for at, site in ((other, other), ("http://elsewhere.example", table.url)):
            assert f"{site}/#{table.sam.token}" in unescape(storyteller.panel("seats", at=at))


def test_the_terminal_offers_them_and_its_codes_have_their_own_colours(
    combatlog, alley, computer, monkeypatch
):
    computer(MAC, "10.0.0.23")
    monkeypatch.setattr(server.Table, "run", lambda self: None)
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "30")
    said = combatlog("serve", "alley", "--lan", "--port", 0).stdout
    assert "--lan --url http://192.168.64.1:" in said
    link, code = re.search(r"Sam: (http://10.0.0.23:\S+)\n(.*?)\n\n", said, re.DOTALL).groups()
    dark = []
    for line in map(Text.from_ansi, code.split("\n")):
        ((start, end, style),) = line.spans
        assert (start, end) == (0, len(line))
        assert [x.get_truecolor().hex for x in (style.color, style.bgcolor)] == [
            "#000000",
            "#ffffff",
        ]
        dark += [tuple(x in half for x in line.plain) for half in ("▀█", "▄█")]
    assert dark[:-1] == list(segno.make(link).matrix_iter())
    assert not any(dark[-1])


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://table.example.org:443", "https://table.example.org"),
        ("http://table.example.org:80/", "http://table.example.org"),
        ("https://table.example.org:8443", "https://table.example.org:8443"),
        ("https://Bücher.example:443/", "https://xn--bcher-kva.example"),
        ("https://straße.example", "https://xn--strae-oqa.example"),
        ("https://стол.example", "https://xn--k1afie.example"),
        ("https://[2001:DB8::1]:443", "https://[2001:db8::1]"),
    ],
)
def test_a_proxys_address_is_taken_as_a_browser_will_send_it(url, origin):
    proxied, host = Address.of(8613, url=url), origin.partition("//")[2]
    assert (proxied.link("abc"), proxied.others) == (f"{origin}/#abc", ())
    assert proxied.answers_to(host)
    assert proxied.is_own_origin(origin, host)
    assert proxied.is_own_origin(origin, "127.0.0.1:8613")
    assert not proxied.is_own_origin("https://table.example.org:444", host)


@pytest.mark.parametrize(
    "site", ["a.example:port", "a.example:99999", "[", "me@a.example", "a b", "é..example", "a?b"]
)
def test_what_is_no_site_is_explained(site):
    with pytest.raises(CombatlogError, match="give a site"):
        Address.of(8613, url=f"https://{site}")
