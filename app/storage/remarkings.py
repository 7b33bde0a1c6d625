"""Which answers an edit has left to be marked again."""

from collections import defaultdict

from sqlalchemy import Connection, select

from app.storage.tables import answers, attempts, remarkings
from app.storage.upsert import upsert


def versions_used(db: Connection) -> dict[str, set[str]]:
    """For each question, the versions that were issued or that answers were marked again under."""
    versions = defaultdict(set)
    for table in (attempts, remarkings):
        for question_id, version in db.execute(select(table.c.question_id, table.c.version).distinct()):
            versions[question_id].add(version)
    return versions


def attempts_to_examine(db: Connection, question_id: str, version: str) -> list[int]:
    done = db.execute(select(remarkings).where(remarkings.c.question_id == question_id)).first()
    query = select(attempts.c.id).join(answers).where(answers.c.question_id == question_id)
    if not done:
        query = query.where(attempts.c.version != version)
    elif done.version == version:  # a question that was open during the fix may have been answered since
        query = query.where(attempts.c.version != version, answers.c.id > done.last_answer_id)
    return sorted(db.scalars(query))


def note_done(db: Connection, question_id: str, version: str, last_answer_id: int) -> None:
    upsert(db, remarkings, {"question_id": question_id, "version": version, "last_answer_id": last_answer_id})
