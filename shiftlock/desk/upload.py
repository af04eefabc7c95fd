"""A schedule file: first a dry run, then the import, if it would still do what was shown."""

import secrets
from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter, Form, Response, UploadFile

from connectors.database.engine import DatabaseUnavailable
from connectors.spreadsheets import MAX_BYTES
from domain.errors import ShiftlockError
from domain.importing.table import Report
from shiftlock.desk.visit import Entered, Visit, Visiting, url
from tasks.importing import import_shifts

Order = Literal["", "dmy", "mdy"]
Doubts = Literal["", "confirm", "keep"]
# The importer names the command line's options.
CHOICES = {
    "Add --confirm": "Choose “Follow the file”",
    "--keep": "“Keep them”",
    "--date-order dmy or mdy": "the choice under Dates",
    "--date-order": "the chosen order,",
}
router = APIRouter()


class Upload(NamedTuple):
    """Each manager's last one waits in memory."""

    id: str
    name: str
    content: bytes
    order: Order
    doubts: Doubts
    shown: list[str] | None = None

    def run(self, visit: Visit, dry_run: bool) -> Report:
        order, doubts = self.order or None, self.doubts or None
        return import_shifts(visit.store, self.content, dry_run, order, doubts)


@router.get("/upload")
def form(visit: Visiting) -> Response:
    return visit.page("upload", upload=None, report=None, problem="")


@router.post("/upload")
def preview(
    visit: Visiting,
    file: UploadFile | None = None,
    kept: Entered = "",
    order: Annotated[Order, Form()] = "",
    doubts: Annotated[Doubts, Form()] = "",
) -> Response:
    if file and file.filename:
        name, content = file.filename, file.file.read(MAX_BYTES + 1)
    else:
        _, name, content, *_ = _kept(visit, kept)
    return _show(visit, Upload(secrets.token_hex(8), name, content, order, doubts))


@router.post("/import")
def apply(visit: Visiting, kept: Entered) -> Response:
    upload = _kept(visit, kept)
    if upload.run(visit, dry_run=True).changes != upload.shown:
        return _show(visit, upload, "The schedule has changed since the preview. Look again.")
    report = upload.run(visit, dry_run=False)
    visit.request.app.state.uploads.pop(visit.manager.id, None)
    return visit.done(f"Imported {upload.name}: {report.summary}.", to=url("week"))


def _kept(visit: Visit, id_: str) -> Upload:
    upload: Upload | None = visit.request.app.state.uploads.get(visit.manager.id)
    if not upload or upload.id != id_:
        raise ShiftlockError("Choose a file. One that was imported or replaced is not kept.")
    return upload


def _show(visit: Visit, upload: Upload, problem: str = "") -> Response:
    report = None
    try:
        report = upload.run(visit, dry_run=True)
    except DatabaseUnavailable:
        raise
    except ShiftlockError as error:
        problem = str(error)
        for option, choice in CHOICES.items():
            problem = problem.replace(option, choice)
    shown = report.changes if report else None
    visit.request.app.state.uploads[visit.manager.id] = upload._replace(shown=shown)
    changes = sorted(shown or (), key=lambda change: change.startswith(Report.ROUTINE))
    return visit.page(
        "upload",
        upload=upload,
        report=report,
        problem=problem,
        changes=changes,
        routine=Report.ROUTINE,
    )
