"""A backup: the SQLite database and the settings file, in one zip archive."""

import errno
import json
import os
import shutil
import sqlite3
import zlib
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from config.settings import FILE_NAME, Settings
from connectors.database.engine import SQLITE_FILE, Database
from connectors.database.store import NOT_SET_UP, schema_version
from domain.errors import ShiftlockError

MANIFEST = "backup.json"
_NOT_OUR_ARCHIVE = (
    BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)


def sqlite_file(settings: Settings, advice: str) -> Path:
    if settings.database_url:
        raise ShiftlockError(f"The data is in PostgreSQL. {advice} See docs/deploying.md.")
    return settings.home / SQLITE_FILE


def back_up(settings: Settings, target: Path) -> Path:
    """Holds up no booking. The file gets its name only once it is whole and on the disk."""
    file = sqlite_file(
        settings,
        f"Back it up with `pg_dump --format custom`, and copy {settings.home / FILE_NAME}.",
    )
    if not (file.exists() and _version(settings)):
        raise ShiftlockError(NOT_SET_UP.format(file))
    now = datetime.now(UTC)
    target = target / f"shiftlock-{now:%Y%m%dT%H%M%SZ}.zip" if target.is_dir() else target
    if target.exists():
        raise ShiftlockError(f"{target} exists already. Name a new file, or a folder.")
    if not target.parent.is_dir():
        raise ShiftlockError(f"There is no folder {target.parent}.")
    # SQLite needs a file system with locks, which the target's may not be.
    with (
        TemporaryDirectory(prefix=".backup-", dir=settings.home) as near,
        TemporaryDirectory(prefix=".backup-", dir=target.parent) as far,
    ):
        copy, packed = Path(near, SQLITE_FILE), Path(far, "unfinished")
        try:
            with closing(sqlite3.connect(file)) as live:
                snapshot(live, copy)
            _check(copy)
        except sqlite3.DatabaseError as error:
            raise ShiftlockError(f"No backup was made of {file}: {error}.") from None
        packed.touch(mode=0o600)
        with ZipFile(
            packed, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive:
            parts = [part for part in (copy, settings.home / FILE_NAME) if part.exists()]
            manifest = {"made_at": now.isoformat(), "files": [part.name for part in parts]}
            archive.writestr(MANIFEST, json.dumps(manifest))
            for part in parts:
                archive.write(part, part.name)
        flush(packed)
        packed.rename(target)
    flush(target.parent)
    return target


def unpack(backup: Path, folder: Path) -> datetime:
    """Leaves a sound database in the folder, and the settings. Returns when they were saved."""
    try:
        with ZipFile(backup) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            made_at = datetime.fromisoformat(manifest["made_at"])
            for name in {SQLITE_FILE} | ({FILE_NAME} & set(manifest["files"])):
                (folder / name).touch(mode=0o600)
                with archive.open(name) as packed, (folder / name).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
        _check(folder / SQLITE_FILE)
    except (*_NOT_OUR_ARCHIVE, sqlite3.DatabaseError, OSError) as error:
        # A damaged offset makes an invalid seek. Any other such error is the disk's own.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise
        raise ShiftlockError(
            f"{backup} is damaged, or was not made by `shiftlock backup`. Nothing was changed."
        ) from None
    return made_at


def snapshot(database: sqlite3.Connection, copy: Path) -> None:
    """As of one moment, and without the free pages, where erased text may linger."""
    copy.touch(mode=0o600)
    database.execute("VACUUM INTO ?", [str(copy)])
    flush(copy)


def flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _version(settings: Settings) -> str | None:
    """An older one is welcome: the time for a backup is before `init` migrates it."""
    database = Database(settings)
    with database.connect() as connection:
        version = schema_version(connection)
    database.engine.dispose()
    return version


def _check(file: Path) -> None:
    with closing(sqlite3.connect(file)) as database:
        database.execute("SELECT version_num FROM shiftlock_version")
        if database.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("the database is damaged")
