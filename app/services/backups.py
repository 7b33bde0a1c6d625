"""Backing up and restoring, without ever overwriting unasked."""

from datetime import datetime
from pathlib import Path

from app.errors import Refusal
from app.services.site import check_course, stored_settings
from app.storage.backup import opened_backup, replace_all_rows, write_backup
from app.storage.database import Database
from app.storage.migrate import keep_a_copy, migrate


def back_up(database: Database, file: Path, overwrite: bool) -> None:
    if database.file and file.resolve() == database.file.resolve():
        raise Refusal(f"{file} is the database itself. Give the backup another name.")
    if file.exists() and not overwrite:
        raise Refusal(f"{file} already exists. Choose another name, or add --force to replace it.")
    write_backup(database, file)


def restore(file: Path, database: Database, course_id: str | None, overwrite: bool, now: datetime) -> None:
    with opened_backup(file) as backup:
        held_id = stored_settings(backup).get("course_id", "")
        check_course(file, held_id, course_id or held_id)
        if replaced_id := stored_settings(database).get("course_id"):
            check_course(database, replaced_id, held_id)
            if not overwrite:
                fix = "Back it up, stop its server, then add --force to replace it"
                raise Refusal(f"{database} already holds data. {fix}.")
            keep_a_copy(database, before=f"restore-{now:%Y%m%d-%H%M%S}")
        migrate(database)
        replace_all_rows(backup, database)
