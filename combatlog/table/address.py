"""Where the table listens, and the names that it answers to."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from typing import Self
from urllib.parse import urlsplit

import idna
from attrs import evolve, frozen

from combatlog.errors import CombatlogError

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"

_USUAL_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"([a-z0-9_.-]+|\[[0-9a-f:.]+\])(?::[0-9]+)?")
_NOWHERE = "192.0.2.1", 9  # an address that is reserved for examples
# Linux and macOS give an adapter a short name, and Windows a description.
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|tunnel|wireguard|tailscale|zerotier|hamachi|lynx|anyconnect"
)
_VIRTUAL = re.compile(r"^(docker|br-|bridge|virbr|veth|vmnet|vbox|lx[cd])|virtual|vmware|hyper-v")


@frozen
class Address:
    url: str  # that the links begin with
    names: frozenset[str]
    others: tuple[str, ...] = ()  # that they could begin with, on this computer's other networks

    @classmethod
    def of(cls, port: int, *, lan: bool = False, url: str | None = None) -> Self:
        """`url` is that of a proxy in front of it, or another of its own."""
        found = lan_addresses() if lan else []
        if lan and not found and not url:
            raise CombatlogError("--lan: this computer is on no network")
        names = {LOOPBACK, "localhost", *found}
        if lan:
            names |= {(own := socket.gethostname().lower()), f"{own}.local"}
        urls = [f"http://{each}:{port}" for each in found or [LOOPBACK] * (url is None)]
        if url is not None:
            name, url = _as_a_browser_writes(url)
            names.add(name)
        first, *others = dict.fromkeys([url, *urls] if url else urls)
        return cls(first, frozenset(names), tuple(others))

    @property
    def is_local(self) -> bool:
        return urlsplit(self.url).hostname == LOOPBACK

    def at(self, url: str | None) -> Self:
        """As it is on one of its other networks, if `url` is one."""
        if url is None or url not in self.others:
            return self
        others = (each for each in (self.url, *self.others) if each != url)
        return evolve(self, url=url, others=tuple(others))

    def link(self, token: str) -> str:
        """A browser never sends the fragment, so no log on the way can have it."""
        return f"{self.url}/#{token}"

    def answers_to(self, host: str) -> bool:
        found = _HOST.fullmatch(host.lower())
        return found is not None and found[1] in self.names

    def is_own_origin(self, origin: str, host: str) -> bool:
        with suppress(CombatlogError):
            own = (_as_a_browser_writes(each) for each in (self.url, f"http://{host}"))
            return _as_a_browser_writes(origin) in own
        return False


def interface(*, lan: bool) -> str:
    return EVERYWHERE if lan else LOOPBACK


def lan_addresses() -> list[str]:
    """This computer's, with the likeliest to be the room's own network first.

    That is the default route's, unless a VPN has taken the route over.
    """
    import ifaddr

    usual, ranked = default_route(), []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        for address in (IPv4Address(x.ip) for x in adapter.ips if isinstance(x.ip, str)):
            if not address.is_loopback and not address.is_link_local:
                faults = (
                    bool(_TUNNEL.search(name)),
                    str(address) != usual,
                    bool(_VIRTUAL.search(name)),
                    not str(address).startswith("192.168."),
                    not address.is_private,
                )
                ranked.append((faults, str(address)))
    return list(dict.fromkeys(address for _, address in sorted(ranked)))


def default_route() -> str | None:
    """This computer's address on it. Connecting a UDP socket chooses one, and sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_NOWHERE)
        return str(probe.getsockname()[0])
    return None


def _as_a_browser_writes(url: str) -> tuple[str, str]:
    """A site's name and its origin: in ASCII, and without the port that goes without saying."""
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        name, port = parts.hostname or "", parts.port
        if not name.isascii():  # Python's own codec is of 2003, and has ß for ss
            name = idna.encode(name, uts46=True).decode()
        name = f"[{name}]" if ":" in name else name
        more = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
        if parts.scheme in _USUAL_PORTS and _HOST.fullmatch(name) and not more:
            ending = "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"
            return name, f"{parts.scheme}://{name}{ending}"
    raise CombatlogError(f"--url {url!r}: give a site, such as https://table.example.org")
