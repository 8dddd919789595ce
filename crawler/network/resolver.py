"""The private-address guard.

Twisted looks up every host here, numeric ones too, and connects only to what is returned. So
neither a redirect nor a name that changes its answer can get round the check.
"""

import socket
from collections.abc import Sequence
from typing import Any

from scrapy.resolver import HostResolution
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import IHostnameResolver
from twisted.internet.threads import deferToThread
from zope.interface import implementer  # type: ignore[import-untyped]

from crawler.network.addresses import host_and_port, is_public


@implementer(IHostnameResolver)
class GuardedResolver:
    def __init__(self, allowed_hosts: frozenset[str]) -> None:
        self.allowed_hosts = allowed_hosts
        # Twisted reports these as unknown names, so the true cause is noted here.
        self.refused_hosts: set[str] = set()

    def install(self) -> None:
        # Importing the reactor installs one, which must be left to Scrapy.
        from twisted.internet import reactor

        reactor.installNameResolver(self)

    def resolveHostName(  # noqa: N802 (Twisted's names)
        self,
        resolutionReceiver: Any,  # noqa: N803
        hostName: str,  # noqa: N803
        portNumber: int = 0,  # noqa: N803
        addressTypes: Sequence[Any] | None = None,  # noqa: N803
        transportSemantics: str = "TCP",  # noqa: N803
    ) -> HostResolution:
        def deliver(addresses: list[str]) -> None:
            for address in addresses:
                kind = IPv6Address if ":" in address else IPv4Address
                resolutionReceiver.addressResolved(kind("TCP", address, portNumber))
            resolutionReceiver.resolutionComplete()

        resolution = HostResolution(hostName)
        resolutionReceiver.resolutionBegan(resolution)
        deferToThread(self._permitted_addresses, hostName, portNumber).addCallback(deliver)
        return resolution

    def _permitted_addresses(self, hostname: str, port: int) -> list[str]:
        try:
            answers = socket.getaddrinfo(hostname, port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            return []
        addresses = [str(answer[4][0]) for answer in answers]
        host = host_and_port(hostname, port)
        if host in self.allowed_hosts or all(map(is_public, addresses)):
            return addresses
        self.refused_hosts.add(host)
        return []
