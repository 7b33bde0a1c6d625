"""A backup is a SQLite database, whichever kind it came from, and restores into either kind."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, delete, func, insert, select, text

from app.errors import Refusal
from app.storage.database import Database, Unavailable
from app.storage.migrate import migrate, revision_of
from app.storage.tables import metadata

_BATCH = 2_000


def write_backup(source: Database, file: Path) -> None:
    """The file appears whole or not at all."""
    try:
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
            with closing(Database(Path(folder) / "backup")) as copy:
                migrate(copy)
                _stand_alone(copy)
                with source.snapshot() as rows, copy.write() as db:
                    _copy_rows(rows, db)
            (Path(folder) / "backup").replace(file)
    except OSError as error:
        raise Refusal(f"Cannot write {file}: {error.strerror}. Choose another place.") from None


@contextmanager
def opened_backup(file: Path) -> Iterator[Database]:
    """A copy of the backup, brought up to this release. The backup itself is left as it is."""
    not_ours = Refusal(f"{file} is not a whole Reprise backup. Give a file that `reprise backup` made.")
    if not file.is_file():
        raise Refusal(f"There is no file {file}. Give a file that `reprise backup` made.")
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder) / "copy")) as copy:
        try:
            with closing(Database(file)) as original, original.read() as db:
                db.execute(text("VACUUM INTO :copy"), {"copy": str(copy.file)})
            if revision_of(copy) is None:
                raise not_ours
            migrate(copy)
        except Unavailable:
            raise not_ours from None
        except Refusal as refusal:
            raise Refusal(str(refusal).replace(str(copy), str(file))) from None
        yield copy


def replace_all_rows(source: Database, target: Database) -> None:
    with source.snapshot() as rows, target.write() as db:
        for table in reversed(metadata.sorted_tables):
            db.execute(delete(table))
        _copy_rows(rows, db)
        if not target.file:
            _continue_sequences(db)


def _stand_alone(database: Database) -> None:
    """Out of WAL mode, a database is one file that can be read from anywhere."""
    database.close()
    with database.read() as db:
        db.exec_driver_sql("PRAGMA journal_mode=DELETE")


def _copy_rows(source: Connection, target: Connection) -> None:
    for table in metadata.sorted_tables:
        query = select(table).order_by(*table.primary_key).execution_options(yield_per=_BATCH)
        for batch in source.execute(query).mappings().partitions():
            target.execute(insert(table), [dict(row) for row in batch])


def _continue_sequences(db: Connection) -> None:
    """PostgreSQL does not notice ids that were given to it."""
    for table in metadata.sorted_tables:
        if "id" in table.columns:
            sequence = func.pg_get_serial_sequence(table.name, "id")
            db.execute(select(func.setval(sequence, func.coalesce(func.max(table.c.id), 0) + 1, False)))
