"""Where the phones' server listens, and the address that people are given."""

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from game.core.errors import Refusal
from game.core.prose import listed

LOOPBACK = "127.0.0.1"
# Containers, virtual machines and VPNs, by their adapters' usual names on Linux, macOS and Windows.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lxc|bridge|u?tun|tap|wg|zt|ppp)|vm(net|ware)|vbox|virtual|vpn|tailscale|wireguard",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Where:
    host: str = ""  # empty for this computer's address on the local network
    port: int = 0  # any that is free
    public_url: str = ""

    def __post_init__(self) -> None:
        if self.host not in ("", "localhost"):
            try:
                ipaddress.ip_address(self.host)
            except ValueError:
                raise Refusal(
                    "--phones-host takes one of this computer's addresses, in numbers, such as 192.168.1.20. "
                    "For a name, use --public-url."
                ) from None
        if self.public_url and not _is_plain_url(self.public_url):
            raise Refusal(
                "--public-url takes your tunnel's address, with no path, as in https://table.example.org"
            )


def own_addresses() -> list[str]:
    """The likeliest to reach a phone comes first. The system is asked, and no packet is sent."""
    import ifaddr

    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), ipaddress.IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    # A public address would open the table to the internet, so it is used only if it is named.
    local = [
        (virtual, ip) for virtual, ip in found if not (ip.is_global or ip.is_loopback or ip.is_link_local)
    ]
    local.sort(key=lambda each: (each[0], not str(each[1]).startswith("192.168.")))
    return [str(ip) for _, ip in local]


def host_for(where: Where) -> str:
    return LOOPBACK if where.host == "localhost" else where.host or [*own_addresses(), LOOPBACK][0]


@dataclass(frozen=True)
class Reach:
    """How a server that is listening can be reached."""

    asked: Where
    host: str
    port: int

    @property
    def origins(self) -> list[str]:
        """Every address that it answers to. The first goes in links."""
        ip = ipaddress.ip_address(self.host)
        names = (
            [*own_addresses(), LOOPBACK] if ip.is_unspecified else [f"[{ip}]" if ip.version == 6 else str(ip)]
        )
        names += ["localhost"] if ip.is_unspecified or ip.is_loopback else []
        own = [f"http://{name}:{self.port}" for name in names]
        return [self.asked.public_url.rstrip("/"), *own] if self.asked.public_url else own

    @property
    def shut_in(self) -> str:
        """Why no phone can connect, if that is certain."""
        if self.asked.public_url or not ipaddress.ip_address(self.host).is_loopback:
            return ""
        cure = (
            "For phones, start again with throwdown --phones, and no --phones-host."
            if self.asked.host
            else "It was on no local network. Join one, then stop and start the phones."
        )
        return f"Only this computer can open {self.host}. {cure}"

    def troubles(self) -> list[str]:
        """Why phones might not connect, the likeliest first."""
        if self.asked.public_url:
            return [f"The tunnel: it must be running, carry WebSockets, and lead to {self.origins[1]}."]
        causes = [
            *filter(None, [self.shut_in]),
            "A firewall: allow Throwdown, or Python, to take connections on private networks.",
            "Guest Wi-Fi keeps devices apart. Put everyone on the main Wi-Fi, or on one phone's hotspot.",
            "The wrong network: a phone on mobile data or a VPN cannot see this computer.",
        ]
        in_links = urlsplit(self.origins[0]).hostname
        if others := [each for each in own_addresses() if each != in_links]:
            causes.append(
                f"The wrong address: this computer also has {listed(others)}. Try --phones-host {others[0]}."
            )
        return [*causes, "A guest far away needs a tunnel of your own. Give its address with --public-url."]


def _is_plain_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        return bool(whole) and parts.path in ("", "/") and not re.search(r"[\s#?@]", url)
    except ValueError:
        return False
