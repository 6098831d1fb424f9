"""Where the phones' server listens, and the address that people are given."""

import ipaddress
import re
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

from game.core.errors import Refusal
from game.core.prose import listed

LOOPBACK = "127.0.0.1"
# Containers, virtual machines and VPNs, by their adapters' usual names on Linux, macOS and Windows.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lxc|bridge|u?tun|tap|wg|zt|ppp)|vm(net|ware)|vbox|virtual|vpn|tailscale|wireguard",
    re.IGNORECASE,
)
# Not public, and yet no phone can reach them: 464XLAT's, which a computer gives itself on an IPv6-only
# hotspot, and the benchmarking range, which proxies borrow.
_OWN_USE = (ipaddress.IPv4Network("192.0.0.0/24"), ipaddress.IPv4Network("198.18.0.0/15"))


@dataclass(frozen=True)
class Where:
    host: str = ""  # empty for this computer's address on the local network
    port: int = 0  # any that is free
    public_url: str = ""
    https: bool | None = None  # if nobody has said, it is on wherever a network could overhear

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

    unplugged = _unplugged()
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), ipaddress.IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and each.ip not in unplugged
    ]
    local = [(virtual, ip) for virtual, ip in found if _is_on_a_local_network(ip)]
    local.sort(key=lambda each: (each[0], not str(each[1]).startswith("192.168.")))
    return [str(ip) for _, ip in local]


def _unplugged() -> set[str]:
    """An adapter may keep its address with no cable in it. ifaddr knows what each is, but not its state."""
    import psutil

    down = {name for name, stats in psutil.net_if_stats().items() if not stats.isup}
    up: set[str] = set()
    kept: set[str] = set()
    for name, addresses in psutil.net_if_addrs().items():
        (kept if name in down else up).update(each.address for each in addresses)
    return kept - up


def _is_on_a_local_network(ip: ipaddress.IPv4Address) -> bool:
    """A public address would open the table to the internet, so it is used only if it is named."""
    return not (ip.is_global or ip.is_loopback or ip.is_link_local or any(ip in each for each in _OWN_USE))


def host_for(where: Where) -> str:
    return LOOPBACK if where.host == "localhost" else where.host or [*own_addresses(), LOOPBACK][0]


def is_one_networks(host: str) -> bool:
    """A server that listens only there cannot be reached by loopback."""
    ip = ipaddress.ip_address(host)
    return not (ip.is_loopback or ip.is_unspecified)


@dataclass(frozen=True)
class Reach:
    """How a server that is listening can be reached."""

    asked: Where
    host: str
    port: int
    also_on_loopback: bool = False  # with plain HTTP, for this computer's own browser and for a tunnel

    @property
    def https(self) -> bool:
        said = self.asked.https
        return not ipaddress.ip_address(self.host).is_loopback if said is None else said

    @cached_property
    def names(self) -> list[str]:
        """This computer's, on which it listens."""
        ip = ipaddress.ip_address(self.host)
        names = [*own_addresses(), LOOPBACK] if ip.is_unspecified else [str(ip)]
        return [*names, "localhost"] if ip.is_unspecified or ip.is_loopback else names

    @property
    def address(self) -> str:
        """The one that goes in links."""
        return self.asked.public_url.rstrip("/") or self._origin(self.names[0], self.https)

    @property
    def welcome(self) -> str:
        """The one to scan or type. Under HTTPS it is a plain page that explains the browser's warning."""
        return self.asked.public_url.rstrip("/") or self._origin(self.names[0], https=False)

    @property
    def here(self) -> str:
        """The one for programs on this computer."""
        if self.also_on_loopback:
            return self._origin(LOOPBACK, https=False)
        return self._origin(LOOPBACK if LOOPBACK in self.names else self.names[0], self.https)

    @property
    def origins(self) -> list[str]:
        """Every address that it answers to."""
        return [self.address, self.here, *(self._origin(name, self.https) for name in self.names)]

    def _origin(self, name: str, https: bool) -> str:
        return f"{'https' if https else 'http'}://{f'[{name}]' if ':' in name else name}:{self.port}"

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
            return [f"The tunnel: it must be running, and lead to {self.here}."]
        causes = [
            self.shut_in,
            "A firewall: allow Throwdown, or Python, to take connections. Windows 11 calls a new Wi-Fi "
            "public, and blocks them there: in Settings, Network & internet, make that network private.",
            "Guest Wi-Fi keeps devices apart. Put everyone on the main Wi-Fi, or on one phone's hotspot.",
            "The wrong network: a phone on mobile data or a VPN cannot see this computer.",
        ]
        if self.https:
            causes.append("A scanner's own browser may stop at the warning. Use Safari or Chrome.")
        if others := [each for each in own_addresses() if each != self.names[0]]:
            causes.append(
                f"The wrong address: this computer also has {listed(others)}. Try --phones-host {others[0]}."
            )
        return [*filter(None, causes), "A guest elsewhere needs Invite someone far away, or --public-url."]


def _is_plain_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        return bool(whole) and parts.path in ("", "/") and not re.search(r"[\s#?@]", url)
    except ValueError:
        return False
