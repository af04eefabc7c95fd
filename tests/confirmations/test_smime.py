"""Certificates, and mail that OpenSSL opens."""

import json
from dataclasses import replace
from email import message_from_bytes, policy
from email.message import EmailMessage

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding
from cryptography.x509.oid import ExtendedKeyUsageOID

from connectors import sealed, smime
from domain.errors import ShiftlockError
from tests.confirmations.support import DETAILS, answer_to, certificate, key_pem, openssl, rsa_key

pytestmark = pytest.mark.parametrize("database", ["sqlite"])
SIGN_ONLY = x509.KeyUsage(True, *[False] * 8)


def register(shop, file):
    return smime.register(shop.store, shop.store.house().person("ana@example.com"), file)


def mail_of(letter):
    inner = EmailMessage()
    inner.set_content(f"{letter.notice.body}\nÀ bientôt")
    inner.add_attachment(sealed.calendar_of(letter), "text", "calendar", filename="shifts.ics")
    return inner


def test_openssl_decrypts_it_and_nothing_shows_without_the_key(shop, tmp_path):
    pem, key, other = (tmp_path / name for name in ("ana.pem", "ana.key", "other.key"))
    made = openssl(
        *("req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=Ana", "-days", 2),
        *("-addext", "subjectAltName=email:ana@example.com", "-keyout", key, "-out", pem),
        *("-addext", "keyUsage=keyEncipherment", "-addext", "extendedKeyUsage=emailProtection"),
    )
    assert made.returncode == 0
    register(shop, pem.read_bytes())
    letter = answer_to(shop, "ana", "take SAT1")
    inner = mail_of(letter)
    outer = smime.encrypted(shop.store, letter, inner)
    outer["Subject"] = "Confirmed"
    raw = outer.as_bytes()

    plain = openssl("cms", "-decrypt", "-recip", pem, "-inkey", key, input=raw).stdout
    assert plain == inner.as_bytes(policy=policy.SMTP)
    mail = message_from_bytes(plain, policy=policy.default)
    assert mail.get_body().get_content().splitlines() == [letter.notice.body, "À bientôt"]
    (calendar,) = mail.iter_attachments()
    assert "DTSTART:20310308T130000Z" in calendar.get_content()

    assert outer.get_param("smime-type") == "enveloped-data"
    assert b"aes-256-cbc" in openssl("cms", "-cmsout", "-print", input=raw).stdout
    assert [d for d in DETAILS if d.encode() in raw + outer.get_content()] == []
    other.write_bytes(key_pem(rsa_key()))
    assert b"Elm Street" not in openssl("cms", "-decrypt", "-inkey", other, input=raw).stdout


def test_a_certificate_is_checked_again_before_each_mail(shop, clock):
    letter = answer_to(shop, "ana", "take SAT1")
    inner = mail_of(letter)
    assert smime.encrypted(shop.store, letter, inner) is None
    register(shop, certificate(years=(2030, 2032)))
    assert smime.encrypted(shop.store, letter, inner) is not None
    ben, renamed = letter.house.person("ben@example.com"), replace(letter.person, email="a@b.test")
    for person in (ben, renamed, None):
        assert smime.encrypted(shop.store, replace(letter, person=person), inner) is None
    clock.set("2032-01-02 00:00")
    assert smime.encrypted(shop.store, letter, inner) is None
    assert [each.fault for each in smime.registrations(shop.store)] == ["expired on 2032-01-01"]


def test_a_bad_certificate_is_refused_and_the_good_one_stays(shop, tmp_path):
    good = register(shop, certificate())
    signs_only = openssl(
        *("req", "-x509", "-newkey", "rsa-pss", "-nodes", "-keyout", tmp_path / "key"),
        *("-subj", "/emailAddress=ana@example.com"),
    ).stdout
    for_servers = x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH])
    der = x509.load_pem_x509_certificate(certificate()).public_bytes(Encoding.DER)
    modulus = rsa_key().public_key().public_numbers().n
    damaged = der.replace(modulus.to_bytes(256), (modulus - 1).to_bytes(256))
    for file, why in [
        (damaged, "damaged"),
        (certificate("ben@example.com"), "does not name"),
        (certificate("diana@example.com"), "does not name"),
        (certificate(None, subject="CN=ana@example.com"), "does not name"),
        (certificate(years=(2019, 2020)), "expired on 2020-01-01"),
        (certificate(years=(2089, 2090)), "not valid until 2089-01-01"),
        (certificate(key=ec.generate_private_key(ec.SECP256R1())), "no RSA"),
        (signs_only, "no RSA"),
        (certificate(key=rsa_key(1_024)), "1,024 bits"),
        (certificate(limit=SIGN_ONLY), "not meant for encryption"),
        (certificate(limit=for_servers), "not meant for email"),
        (key_pem(rsa_key()), "not a certificate"),
        (certificate()[:400], "not a certificate"),
        (b"\x30\x82\xff\x00", "not a certificate"),
        (b"", "not a certificate"),
        (b"x" * 100_001, "100,000 bytes"),
    ]:
        with pytest.raises(ShiftlockError, match=why):
            register(shop, file)
    assert smime.registrations(shop.store) == [good]


def test_the_forms_that_a_certificate_comes_in(shop):
    pem = certificate("Ana@Example.com")
    wanted = register(shop, pem).fingerprint
    der = x509.load_pem_x509_certificate(pem).public_bytes(Encoding.DER)
    assert register(shop, der).fingerprint == wanted
    older = certificate(None, subject="1.2.840.113549.1.9.1=ana@example.com")
    assert register(shop, older).fingerprint != wanted
    bundle = key_pem(rsa_key()) + certificate(None) + certificate(limit=SIGN_ONLY) + pem
    assert register(shop, bundle).fingerprint == wanted
    assert shop.sql("SELECT value FROM connector_state") == [(json.dumps(pem.decode()),)]


def test_adding_listing_and_removing_by_command(shop, tmp_path):
    (file := tmp_path / "ana.pem").write_bytes(certificate())
    printed = openssl("x509", "-noout", "-fingerprint", "-sha256", "-in", file).stdout.decode()
    fingerprint = printed.strip().partition("=")[2]
    wrong = shop.run("certificates", "add", "ben@example.com", file)
    assert (wrong.returncode, "does not name" in wrong.stderr) == (1, True)
    assert fingerprint in shop.run("certificates", "add", "ana@example.com", file).stdout
    assert json.loads(shop.run("certificates", "list", "--format", "json").stdout) == [
        {
            "email": "ana@example.com",
            "expires": "2090-01-01",
            "state": "in use",
            "sha256": fingerprint,
        }
    ]
    assert shop.run("certificates", "remove", "ana@example.com").returncode == 0
    assert smime.registrations(shop.store) == []
    assert "no certificate" in shop.run("certificates", "remove", "ana@example.com").stderr
