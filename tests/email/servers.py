"""Real mail servers on loopback, with TLS: Dovecot for IMAP and aiosmtpd for SMTP.

A test anywhere imports the fixtures `mail_servers` and `post`, then:

    shop = open_shop(email=post.settings())   # or serving(shop, **post.environment())
    post.exchange(shop)                       # the first look starts from now
    post.write("ana", "Can I take Saturday open?")
    post.exchange(shop)
    post.sent_to("ana")
"""

import grp
import logging
import os
import pwd
import socket
import ssl
import subprocess
import time
from base64 import b64decode
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from imapclient import IMAPClient

from config.email import EmailSettings
from tasks import pipeline
from tasks.delivery import courier_of
from tests.support.programs import eventually, find_program, free_port
from tests.support.shop import email

# aiosmtpd warns of its own deprecated field at every sign-in, and of each cut connection.
logging.getLogger("mail.log").setLevel(logging.CRITICAL)

HOST = "127.0.0.1"
# Both servers take it as a password, and as an OAuth token.
SECRET = "a-secret-for-the-tests"
PROVIDER = "mx.example.net"
DOVECOT = """
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
protocols = imap
listen = {host}
ssl = required
ssl_cert = <{home}/server.pem
ssl_key = <{home}/server.pem
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
first_valid_gid = 0
mail_location = maildir:~/Maildir
mail_fsync = never
passdb {{
  driver = static
  args = password={secret}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={home}/mail/%n
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = 0
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


def mail(sender, text, subject="", at=None, headers=(), subtype="plain", vouched=True):
    """A mail as the provider would file it."""
    message, sender = EmailMessage(), email(sender)
    if vouched:
        verdict = f"{PROVIDER}; dmarc=pass header.from={sender.partition('@')[2]}"
        message["Authentication-Results"] = verdict
    usual = {
        "From": sender,
        "Subject": subject,
        "Date": format_datetime(at or datetime.now(UTC)),
        "Message-ID": make_msgid(domain="example.com"),
    }
    for name, value in (usual | dict(headers)).items():
        if value:
            message[name] = value
    message.set_content(text, subtype=subtype)
    return message


class Relay:
    """Keeps what it is handed. `refusals` are its next answers to RCPT."""

    def __init__(self):
        self.envelopes, self.refusals, self.hangs_up = [], [], False

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refusals:
            return self.refusals.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        envelope.received_at = time.time()
        self.envelopes.append(envelope)
        if self.hangs_up:
            self.hangs_up = False
            server.transport.abort()
        return "250 OK"

    async def auth_XOAUTH2(self, server, arguments):
        ok = b64decode(arguments[1]).endswith(f"\1auth=Bearer {SECRET}\1\1".encode())
        if not ok:
            await server.challenge_auth('{"status":"401"}')
        return AuthResult(success=ok, handled=False)


class MailServers:
    def __init__(self, home):
        self.home, self.imap_port, self.ca_file = home, free_port(), home / "ca.pem"
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.ca_file)
        authority.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(home / "server.pem")
        self.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.tls.load_cert_chain(home / "server.pem")
        self.trust = ssl.create_default_context(cafile=self.ca_file)

    def doveadm(self, *arguments):
        command = [find_program("doveadm"), "-c", self.home / "dovecot.conf", *arguments]
        subprocess.run(command, check=True, capture_output=True)

    @contextmanager
    def smtp(self, relay, tls="starttls"):
        """Yields the port. `tls` may also be "implicit" or None."""
        options = {
            "starttls": {"tls_context": self.tls, "require_starttls": True, "auth_required": True},
            "implicit": {"ssl_context": self.tls, "auth_require_tls": False},
            None: {"auth_require_tls": False},
        }[tls]

        def check(server, session, envelope, mechanism, given):
            return AuthResult(success=given.password == SECRET.encode(), handled=False)

        server = Controller(
            relay, HOST, free_port(), server_hostname=PROVIDER, authenticator=check, **options
        )
        server.start()
        try:
            yield server.port
        finally:
            server.stop()

    @contextmanager
    def new_mailbox(self):
        relay = Relay()
        with ExitStack() as stack:
            post = Post(self, relay, stack.enter_context(self.smtp(relay)))
            stack.callback(post.close)
            yield post


@contextmanager
def running_mail_servers():
    dovecot = find_program("dovecot", "/usr/sbin")
    # Dovecot will not read mail as root.
    user = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")
    with TemporaryDirectory(prefix="mail", ignore_cleanup_errors=True) as folder:
        home = Path(folder)
        home.chmod(0o755)
        (home / "mail").mkdir()
        os.chown(home / "mail", user.pw_uid, user.pw_gid)
        servers = MailServers(home)
        names = {"user": user.pw_name, "group": grp.getgrgid(user.pw_gid).gr_name}
        (home / "dovecot.conf").write_text(
            DOVECOT.format(home=home, host=HOST, port=servers.imap_port, secret=SECRET, **names)
        )
        process = subprocess.Popen([dovecot, "-F", "-c", home / "dovecot.conf"])

        def listens():
            assert process.poll() is None, "Dovecot did not start"
            with suppress(OSError), socket.create_connection((HOST, servers.imap_port)):
                return True

        try:
            eventually(listens)
            yield servers
        finally:
            process.terminate()
            process.wait()


class Post:
    """One empty mailbox, and all that is sent from it."""

    def __init__(self, servers, relay, smtp_port):
        self.servers, self.relay, self.smtp_port = servers, relay, smtp_port
        self.address = f"shifts-{uuid4().hex[:8]}@example.com"
        self.now = lambda: datetime.now(UTC)
        self.connect()

    def connect(self):
        self.imap = IMAPClient(HOST, self.servers.imap_port, ssl_context=self.servers.trust)
        self.imap.login(self.address, SECRET)

    def close(self):
        with suppress(OSError):
            self.imap.shutdown()

    def _chosen(self, changes):
        return {
            "address": self.address,
            "password": SECRET,
            "imap_host": HOST,
            "imap_port": self.servers.imap_port,
            "smtp_host": HOST,
            "smtp_port": self.smtp_port,
            "ca_file": self.servers.ca_file,
            "authserv_id": PROVIDER,
            "sends_per_minute": 60_000,
        } | changes

    def settings(self, **changes):
        return EmailSettings(**self._chosen(changes))

    def environment(self, **changes):
        return {f"SHIFTLOCK_EMAIL_{k.upper()}": str(v) for k, v in self._chosen(changes).items()}

    def deliver(self, message, received=None):
        raw = message if isinstance(message, bytes) else message.as_bytes(policy=policy.SMTP)
        self.imap.append("INBOX", raw, msg_time=received or self.now())
        return message

    def write(self, sender, text, subject="", **options):
        return self.deliver(mail(sender, text, subject, **{"at": self.now()} | options))

    def exchange(self, shop):
        """What a deployed run does: poll, decide, send."""
        courier = courier_of(shop.store)
        for channel in courier.channels:
            channel.poll()
        pipeline.drain(shop.store)
        courier.finish(60)

    def raw_to(self, name):
        return [each.content for each in self.relay.envelopes if each.rcpt_tos == [email(name)]]

    def sent_to(self, name):
        return [message_from_bytes(raw, policy=policy.default) for raw in self.raw_to(name)]


@pytest.fixture(scope="session")
def mail_servers():
    with running_mail_servers() as servers:
        yield servers


@pytest.fixture
def post(mail_servers):
    """Mail is dated by the real clock, so beside the `clock` fixture it would count as late."""
    with mail_servers.new_mailbox() as post:
        yield post
