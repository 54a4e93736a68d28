"""The box's own certificate for HTTPS. It is kept, so that a phone is warned about it only once."""

import ipaddress
import logging
import socket
import ssl
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

FILE = "certificate.pem"
LIFE = timedelta(days=800)
"""Apple refuses one of more than 825 days."""

log = logging.getLogger(__name__)


def certificate_in(home: Path, address: str, scratch: Path) -> Path:
    """With its key. A new one is made if it is missing, damaged or out of date."""
    path = home / FILE
    with suppress(OSError, ValueError):
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path, password="")
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        if kept.not_valid_before_utc <= datetime.now(UTC) < kept.not_valid_after_utc - timedelta(days=2):
            return path
    pem = _made(
        filter(None, (address, "127.0.0.1", "localhost", f"{socket.gethostname().split('.')[0]}.local"))
    )
    try:
        return _written(home, pem)
    except OSError as error:
        log.warning("%s cannot be written (%s), so phones will warn again next time", path, error.strerror)
        return _written(scratch, pem)


def _written(folder: Path, pem: bytes) -> Path:
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft:  # which only its owner can read
        draft.write(pem)
    return Path(draft.name).replace(folder / FILE)


def _made(names: Iterable[str]) -> bytes:
    key, begins = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - timedelta(days=1)
    own = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Tableside")])
    certificate = (
        x509.CertificateBuilder(
            own, own, key.public_key(), x509.random_serial_number(), begins, begins + LIFE
        )
        .add_extension(
            x509.SubjectAlternativeName([_name(it) for it in names if it.isascii()]), critical=False
        )
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    return certificate.public_bytes(pem) + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)


def _name(name: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(name))
    except ValueError:
        return x509.DNSName(name)
