"""Commands for encrypted confirmations: sealed links and S/MIME certificates."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from domain.replies import counted
from shiftlock.cli.common import Email, FormatOption, open_store, show

app = typer.Typer()
links = typer.Typer(help="Serve and revoke sealed links.", no_args_is_help=True)
certificates = typer.Typer(help="Add, list and remove S/MIME certificates.", no_args_is_help=True)
app.add_typer(links, name="links")
app.add_typer(certificates, name="certificates")


@links.command("serve", epilog="Example: shiftlock links serve --port 8081")
def serve_links(
    port: Annotated[int, typer.Option(min=0, max=65_535)] = 8081,
    host: Annotated[str, typer.Option(help="Put an HTTPS proxy in front.")] = "127.0.0.1",
) -> None:
    """Serve the sealed links and nothing else: no API, no channels."""
    from shiftlock.web.sealed import serve_alone

    store = open_store()
    if not store.settings.public_url:
        print("Links are sent only where SHIFTLOCK_PUBLIC_URL is set.", file=sys.stderr)
    serve_alone(store, host, port)


@links.command("revoke", epilog="Example: shiftlock links revoke ana@example.com")
def revoke_links(email: Email) -> None:
    """End every link that a person has been sent. Their shifts stay as they are."""
    from connectors import sealed

    store = open_store()
    print(f"Revoked {counted(sealed.revoke(store, store.house().person(email)), 'link')}.")


@certificates.command("add", epilog="Example: shiftlock certificates add ana@example.com ana.pem")
def add_certificate(email: Email, file: Path) -> None:
    """Encrypt a person's mail to this certificate, in place of any earlier one."""
    from connectors import smime

    store = open_store()
    person = store.house().person(email)
    with file.open("rb") as opened:
        added = smime.register(store, person, opened.read(smime.MAX_FILE_BYTES + 1))
    print(f"Mail to {person.email} is encrypted with S/MIME until {added.expires_at:%Y-%m-%d}.")
    print(f"Check this SHA-256 fingerprint with them: {added.fingerprint}")


@certificates.command("list", epilog="Example: shiftlock certificates list")
def list_certificates(form: FormatOption = "table") -> None:
    """Show each certificate, and whether it is in use."""
    from connectors import smime

    rows = [
        {
            "email": each.person.email,
            "expires": f"{each.expires_at:%Y-%m-%d}",
            "state": f"not used: {each.fault}" if each.fault else "in use",
            "sha256": each.fingerprint,
        }
        for each in smime.registrations(open_store())
    ]
    show(rows, ["email", "expires", "state", "sha256"], form, "No certificates.")


@certificates.command("remove", epilog="Example: shiftlock certificates remove ana@example.com")
def remove_certificate(email: Email) -> None:
    """Stop using a person's certificate."""
    from connectors import smime

    store = open_store()
    smime.remove(store, store.house().person(email))
    instead = "a sealed link" if store.settings.public_url else "the outcome alone"
    print(f"Removed. Their mail now gives {instead}.")
