"""Imports people. They are known by their email, and nobody is removed by being left out."""

import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import count

from domain.board import Board
from domain.errors import ShiftlockError
from domain.importing.table import Layout, Report, Row, listed, yes_or_no
from domain.schedule import Person

LAYOUT = Layout(
    "a name and an email",
    lambda has: "email" in has and not has.isdisjoint({"name", "first_name"}),
    name="name, full name, employee name, employee, member, staff name",
    first_name="first name, given name",
    last_name="last name, surname, family name",
    email="email, email address, work email",
    slack_id="slack id, slack, slack member id",
    roles="roles, role, positions, position",
    aliases="aliases, alias, nicknames, nickname",
    manager="manager, is manager",
)


def email_address(text: str) -> str:
    match = re.fullmatch(r"(?:mailto:|[^<]*<)?([^\s@<>,;|]+@[^\s@<>,;|]+\.[^\s@<>,;|]+)>?", text)
    if not match:
        raise ShiftlockError(f'"{text}" is not an email address.' if text else "no email address.")
    return match[1].lower()


def import_people(board: Board, rows: Sequence[Row], report: Report) -> None:
    house, ids = board.house, count(max(board.house.people, default=0) + 1)
    seen: dict[str, Row] = {}
    people = dict(house.by_email)
    for row in rows:
        with report.collecting():
            email = row.read("email", email_address)
            if email in seen:
                raise row.error("email", f"{email} is also in {seen[email].place.lower()}.")
            if email in people and people[email].email != email:
                raise row.error("email", f"{email} is another address of {people[email].name}.")
            seen[email] = row
            people[email] = _updated(people.get(email) or Person(next(ids), email, ""), row)

    slack_ids: dict[str, Person] = {}
    for person in sorted(
        {p.id: people[p.email] for p in people.values()}.values(),
        key=lambda person: person.email in seen,
    ):
        other = slack_ids.setdefault(person.slack_id, person)
        if person.slack_id and other is not person and person.email in seen:
            report.errors.append(
                str(seen[person.email].error("slack_id", f"{other.name} has it too."))
            )
    report.stop_on_errors()

    changed = [people[email] for email in seen if people[email] != house.by_email.get(email)]
    for person in changed:
        verb = "changed" if person.email in house.by_email else "added"
        report.counts[verb] += 1
        was = asdict(house.by_email.get(person.email, person))
        news = [
            f"{key} {_in_words(value)}"
            for key, value in asdict(person).items()
            if value != was[key]
        ]
        report.changes.append(", ".join([f"{verb}: {person.name} <{person.email}>", *news]))
    report.counts["unchanged"] = len(seen) - len(changed)
    board.save_person(*changed)


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ("|".join(value) if isinstance(value, tuple) else str(value)) or "none"


def _updated(person: Person, row: Row) -> Person:
    """A column that the file does not have changes nothing."""
    name = row["name"] or f"{row['first_name']} {row['last_name']}".strip()
    if not name:
        raise row.error("name" if "name" in row.columns else "first_name", "no name.")
    has = row.columns
    return replace(
        person,
        name=name,
        buyer=False,
        slack_id=row["slack_id"].upper() if "slack_id" in has else person.slack_id,
        roles=listed(row["roles"]) if "roles" in has else person.roles,
        aliases=listed(row["aliases"]) if "aliases" in has else person.aliases,
        manager=row.read("manager", yes_or_no) if "manager" in has else person.manager,
    )
