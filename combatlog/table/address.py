"""Where the table listens, and the names that it answers to."""

import socket
from ipaddress import IPv4Address
from typing import Self
from urllib.parse import urlsplit

from attrs import frozen

from combatlog.errors import CombatlogError

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"

_VIRTUAL = ("docker", "br-", "virbr", "veth", "vmnet", "vbox", "vethernet", "tun", "utun")


@frozen
class Address:
    url: str  # that the links begin with
    names: frozenset[str]

    @classmethod
    def of(cls, port: int, *, lan: bool = False, url: str | None = None) -> Self:
        """`url` is that of a proxy in front of it."""
        found = lan_addresses() if lan else []
        if lan and not found and not url:
            raise CombatlogError("--lan: this computer is on no network")
        names = {LOOPBACK, "localhost", *found}
        if lan:
            names |= {(own := socket.gethostname().lower()), f"{own}.local"}
        if url is None:
            return cls(f"http://{found[0] if found else LOOPBACK}:{port}", frozenset(names))
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
            raise CombatlogError(f"--url {url!r}: give a site, such as https://table.example.org")
        return cls(f"{parts.scheme}://{parts.netloc.lower()}", frozenset([*names, parts.hostname]))

    @property
    def is_local(self) -> bool:
        return urlsplit(self.url).hostname == LOOPBACK

    def link(self, token: str) -> str:
        """A browser never sends the fragment, so no log on the way can have it."""
        return f"{self.url}/#{token}"

    def answers_to(self, host: str) -> bool:
        name, _, port = host.lower().partition(":")
        return name in self.names and (not port or port.isdecimal())

    def is_own_origin(self, origin: str, host: str) -> bool:
        return origin.lower() in (self.url, f"http://{host.lower()}")


def interface(*, lan: bool) -> str:
    return EVERYWHERE if lan else LOOPBACK


def lan_addresses() -> list[str]:
    """This computer's, with the likeliest to be the room's own network first."""
    import ifaddr

    ranked = []
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(x.ip) for x in adapter.ips if isinstance(x.ip, str)):
            if not address.is_loopback and not address.is_link_local:
                is_virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
                is_homely = str(address).startswith("192.168.")
                ranked.append((is_virtual, not is_homely, not address.is_private, str(address)))
    return [each[-1] for each in sorted(ranked)]
