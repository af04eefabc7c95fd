"""Real letters, certificates to encrypt them to, and the links' server."""

import json
import re
import subprocess
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from uuid import uuid4

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from connectors import sealed
from connectors.database import inbox
from domain.messages import Arrival
from tasks import pipeline
from tasks.delivery import Courier
from tests.support.programs import find_program
from tests.support.shop import email

PUBLIC_URL = "https://shifts.example.com"
# Of SAT1. Each is too long to turn up in random bytes.
DETAILS = ["Saturday", "March 2031", "07:00", "Elm Street", "barista", "[SAT1]", "20310308"]


def from_the_manual(language):
    manual = (Path(__file__).parents[2] / "docs/confirmations.md").read_text()
    return re.search(f"```{language}\n(.*?)```", manual, re.DOTALL)[1]


class Tray:
    """A channel that keeps its letters."""

    name, seconds_apart = "email", 0

    def __init__(self):
        self.letters = []

    def reaches(self, letter):
        return True

    def send(self, letter):
        self.letters.append(letter)


def last_letter(shop, name):
    tray = Tray()
    courier = Courier(shop.store, [tray])
    courier.start()
    courier.finish(60)
    return [each for each in tray.letters if each.person and each.person.email == email(name)][-1]


def answer_to(shop, name, words):
    inbox.receive(shop.store, [Arrival(id=uuid4().hex, sender=email(name), text=words)], "email")
    pipeline.drain(shop.store)
    return last_letter(shop, name)


def parts_of(link):
    return re.fullmatch(r".*/c/([0-9a-f]{32})#([0-9a-f]{64})", link).groups()


def opened(shop, link):
    id_, key = parts_of(link)
    if not (stored := sealed.ciphertext_of(shop.store, id_)):
        return None
    return json.loads(AESGCM(bytes.fromhex(key)).decrypt(stored[:12], stored[12:], id_.encode()))


@contextmanager
def serving_links(shop, **env):
    """Yields the address of `shiftlock links serve`."""
    with shop.start("links", "serve", "--port", 0, env=env) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


@cache
def rsa_key(bits=2_048):
    return rsa.generate_private_key(65_537, bits)


def key_pem(key):
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())


def certificate(address="ana@example.com", key=None, years=(2020, 2090), limit=None, subject=""):
    """In PEM form. Without an address it has no alternative name."""
    name = x509.Name.from_rfc4514_string(subject or "CN=Test")
    start, end = (datetime(year, 1, 1, tzinfo=UTC) for year in years)
    public_key = (key or rsa_key()).public_key()
    builder = x509.CertificateBuilder(name, name, public_key, 1, start, end)
    if address:
        names = x509.SubjectAlternativeName([x509.RFC822Name(address)])
        builder = builder.add_extension(names, critical=False)
    if limit:
        builder = builder.add_extension(limit, critical=True)
    return builder.sign(rsa_key(), SHA256()).public_bytes(Encoding.PEM)


def openssl(*arguments, input=None):
    command = [find_program("openssl"), *map(str, arguments)]
    return subprocess.run(command, input=input, capture_output=True, timeout=60)
