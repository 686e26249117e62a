"""Keeps other web sites from using the service through a visitor's browser."""

import ipaddress
import re
from collections.abc import Iterable

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def host_name(header: str) -> str | None:
    """The name or address in a Host header, without its port."""
    match = _HOST.fullmatch(header.lower())
    return (match[1] or match[2]).removesuffix(".") if match else None


class Guard:
    def __init__(self, bound_to: str, allowed: Iterable[str] = ()) -> None:
        self._named = frozenset(host_name(name) or name.lower() for name in allowed)
        self._hosts = self._named | {"localhost", "127.0.0.1", "::1", bound_to.lower()}
        self._public = not is_loopback(bound_to)

    def objection(self, host: str, origin: str | None) -> str | None:
        """Why a request with these headers is refused, if it is."""
        name = host_name(host) or ""
        # DNS rebinding needs a name, so a server that is open to a network may go by any address.
        if name not in self._hosts and not (self._public and _address(name)):
            return f"this server does not go by the name {host[:100]!r}; see --allow-host"
        if origin is not None:
            site = origin.partition("://")[2]
            if site.lower() != host.lower() and host_name(site) not in self._named:
                return f"pages from {origin[:100]!r} may not use this server; see --allow-host"
        return None
