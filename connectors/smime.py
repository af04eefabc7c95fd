"""S/MIME: the certificates that staff have registered, and mail that only their key opens."""

from datetime import datetime
from email.message import EmailMessage
from email.policy import SMTP
from typing import NamedTuple

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPublicKey
from cryptography.hazmat.primitives.ciphers.algorithms import AES256
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID, PublicKeyAlgorithmOID

from connectors.channel import Letter
from connectors.database import state
from connectors.database.store import Store
from domain.errors import ShiftlockError
from domain.schedule import Person

CONNECTOR = "smime"
MAX_FILE_BYTES = 100_000
KEY_BITS = range(2_048, 16_384 + 1)
_FOR_MAIL = {ExtendedKeyUsageOID.EMAIL_PROTECTION, ExtendedKeyUsageOID.ANY_EXTENDED_KEY_USAGE}
_UNREADABLE = (
    ValueError,
    TypeError,
    UnsupportedAlgorithm,
    x509.InvalidVersion,
    x509.DuplicateExtension,
    x509.UnsupportedGeneralNameType,
)


class Registration(NamedTuple):
    person: Person
    expires_at: datetime
    fingerprint: str
    # Why it cannot be used today.
    fault: str | None


def encrypted(store: Store, letter: Letter, inner: EmailMessage) -> EmailMessage | None:
    """None without a valid certificate. The caller adds From, To and Subject, which stay clear."""
    if not letter.person:
        return None
    with store.connect() as connection:
        pem, now = state.get(connection, CONNECTOR, str(letter.person.id)), store.now(connection)
    if not pem:
        return None
    certificate = x509.load_pem_x509_certificate(pem.encode())
    # The library would encrypt to an expired certificate without a word.
    if _fault(certificate, letter.person, now):
        return None
    envelope = _envelope(inner.as_bytes(policy=SMTP), certificate)
    outer, params = EmailMessage(SMTP), {"smime-type": "enveloped-data", "name": "smime.p7m"}
    outer.set_content(envelope, "application", "pkcs7-mime", filename="smime.p7m", params=params)
    return outer


def _envelope(data: bytes, certificate: x509.Certificate) -> bytes:
    builder = pkcs7.PKCS7EnvelopeBuilder().set_content_encryption_algorithm(AES256)
    builder = builder.set_data(data).add_recipient(certificate)
    return builder.encrypt(Encoding.DER, [pkcs7.PKCS7Options.Binary])


def register(store: Store, person: Person, file: bytes) -> Registration:
    """Replaces the person's certificate. Nothing else in the file is kept."""
    if len(file) > MAX_FILE_BYTES:
        raise ShiftlockError(f"A certificate file may have {MAX_FILE_BYTES:,} bytes at the most.")
    with store.connect() as connection:
        now = store.now(connection)
        try:
            certificate = _theirs(file, person, now)
            found = _registration(certificate, person, now)
            if not found.fault:
                # A damaged key can load, and would then fail on every mail.
                _envelope(b"trial", certificate)
        except _UNREADABLE:
            raise ShiftlockError(
                "That is not a certificate in PEM or DER form, or it is damaged. Export it "
                "without its private key, as a .pem, .crt or .cer file."
            ) from None
        if found.fault:
            raise ShiftlockError(f"That certificate {found.fault}. Nothing was changed.")
        pem = certificate.public_bytes(Encoding.PEM).decode()
        state.put(connection, CONNECTOR, str(person.id), pem)
    return found


def remove(store: Store, person: Person) -> None:
    with store.connect() as connection:
        if not state.get(connection, CONNECTOR, str(person.id)):
            raise ShiftlockError("They have no certificate. See `shiftlock certificates list`.")
        state.put(connection, CONNECTOR, str(person.id), None)


def registrations(store: Store) -> list[Registration]:
    with store.connect() as connection:
        stored, now = state.starting_with(connection, CONNECTOR, ""), store.now(connection)
        people = store.house(connection).people.values()
    return [
        _registration(x509.load_pem_x509_certificate(pem.encode()), person, now)
        for person in people
        if (pem := stored.get(str(person.id)))
    ]


def _theirs(file: bytes, person: Person, now: datetime) -> x509.Certificate:
    """A PEM file may hold a whole chain, or one certificate to sign and one to encrypt."""
    if b"-----BEGIN" not in file:
        return x509.load_der_x509_certificate(file)
    return min(
        x509.load_pem_x509_certificates(file),
        key=lambda each: (person.email not in _addresses(each), bool(_fault(each, person, now))),
    )


def _registration(certificate: x509.Certificate, person: Person, now: datetime) -> Registration:
    fingerprint = certificate.fingerprint(SHA256()).hex(":").upper()
    fault = _fault(certificate, person, now)
    return Registration(person, certificate.not_valid_after_utc, fingerprint, fault)


def _fault(certificate: x509.Certificate, person: Person, now: datetime) -> str | None:
    if person.email not in _addresses(certificate):
        return "does not name the person's address on the roster"
    if now > certificate.not_valid_after_utc:
        return f"expired on {certificate.not_valid_after_utc:%Y-%m-%d}"
    if now < certificate.not_valid_before_utc:
        return f"is not valid until {certificate.not_valid_before_utc:%Y-%m-%d %H:%M} UTC"
    # An RSA-PSS key loads as RSA too, but may only sign.
    is_rsa = certificate.public_key_algorithm_oid == PublicKeyAlgorithmOID.RSAES_PKCS1_v1_5
    if not (is_rsa and isinstance(key := certificate.public_key(), RSAPublicKey)):
        return "has no RSA encryption key, the only type that is supported"
    if key.key_size not in KEY_BITS:
        return f"has a key of {key.key_size:,} bits, and needs {KEY_BITS[0]:,} to {KEY_BITS[-1]:,}"
    for limit in (extension.value for extension in certificate.extensions):
        if isinstance(limit, x509.KeyUsage) and not limit.key_encipherment:
            return "is not meant for encryption"
        if isinstance(limit, x509.ExtendedKeyUsage) and _FOR_MAIL.isdisjoint(limit):
            return "is not meant for email"
    return None


def _addresses(certificate: x509.Certificate) -> set[str]:
    named = [
        str(a.value) for a in certificate.subject.get_attributes_for_oid(NameOID.EMAIL_ADDRESS)
    ]
    for extension in certificate.extensions:
        if isinstance(extension.value, x509.SubjectAlternativeName):
            named += extension.value.get_values_for_type(x509.RFC822Name)
    return {address.lower() for address in named}
