"""This computer's one self-signed certificate. It is kept, since a browser warns again for each new one."""

import ipaddress
import ssl
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from calibration.storing import replace_file
from game.core.errors import Refusal
from ui.host.home import home

_LIFE = timedelta(days=820)  # Apple refuses more than 825
_MARGIN = timedelta(days=2)  # for a phone whose clock is wrong, and so that it cannot end during a game
_MOST_NAMES = 32


def certificate_file() -> Path:
    return home() / "phones" / "certificate.pem"


def tls_for(hosts: Sequence[str]) -> ssl.SSLContext:
    """A new certificate is made only if the stored one is damaged, near its end or lacks one of the hosts."""
    path, now = certificate_file(), datetime.now(UTC)
    wanted, known = [_named(host) for host in hosts], list[x509.GeneralName]()
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        stored = x509.load_pem_x509_certificate(path.read_bytes())
        known = list(stored.extensions.get_extension_for_class(x509.SubjectAlternativeName).value)
        if {*wanted} <= {*known} and stored.not_valid_before_utc < now < stored.not_valid_after_utc - _MARGIN:
            return _loaded(path)
    try:
        replace_file(path, _made(list(dict.fromkeys((*wanted, *known)))[:_MOST_NAMES], now))
        return _loaded(path)
    except OSError as error:
        raise Refusal(
            f"Phones are off: their certificate cannot be saved as {path}: {error.strerror}. "
            "Check the permissions and free space of that folder."
        ) from error


def _named(host: str) -> x509.GeneralName:
    return x509.DNSName(host) if host == "localhost" else x509.IPAddress(ipaddress.ip_address(host))


def _loaded(path: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


def _made(names: Sequence[x509.GeneralName], now: datetime) -> bytes:
    """The private key and the certificate, as PEM. It can vouch for no other certificate."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Throwdown")])
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _MARGIN)
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)
