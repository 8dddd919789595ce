"""Which addresses a link from the web may lead to."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

# IPv6 prefixes whose last 32 bits are the IPv4 address that is really reached.
_IPV4_CARRIERS = tuple(map(ip_network, ("::ffff:0:0/96", "64:ff9b::/96")))


def is_public(address: str) -> bool:
    """False for loopback, private, link-local, shared, multicast and reserved addresses."""
    parsed = ip_address(address)
    if isinstance(parsed, IPv6Address):
        if any(parsed in carrier for carrier in _IPV4_CARRIERS):
            parsed = IPv4Address(parsed.packed[-4:])
        elif parsed.is_site_local:
            return False
        else:
            parsed = parsed.sixtofour or parsed
    return parsed.is_global and not (parsed.is_multicast or parsed.is_reserved)


def is_loopback(url: str) -> bool:
    """Whether the URL names this very machine, going by its spelling alone."""
    hostname = urlsplit(url).hostname or ""
    try:
        return ip_address(hostname).is_loopback
    except ValueError:
        return hostname == "localhost"


def host_of(url: str) -> str:
    """The `host:port` of a web URL: the unit of trust and of politeness."""
    parts = urlsplit(url)
    return host_and_port(
        parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)
    )


def host_and_port(hostname: str, port: int) -> str:
    return f"[{hostname.lower()}]:{port}" if ":" in hostname else f"{hostname.lower()}:{port}"
