"""Wrong answers by kind: under a misconception's name where they have one, else by what was typed."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection, Integer, bindparam, cast, delete, func, insert, select, update

from app.storage.prepared import Prepared
from app.storage.tables import slips

_TO_QUESTION = slips.c.learner_id == bindparam("learner"), slips.c.question_id == bindparam("question")
_ADD = Prepared(insert(slips))
_RELEASE = Prepared(update(slips).where(*_TO_QUESTION, slips.c.is_held).values(is_held=False))


@dataclass(frozen=True, slots=True)
class OwnSlips:
    name: str
    question_id: str
    times: int
    is_held: bool


def add(
    db: Connection, learner_id: int, question_id: str, attempt_id: int, kinds: Iterable[tuple[bool, str]]
) -> None:
    common = {"learner_id": learner_id, "question_id": question_id, "attempt_id": attempt_id, "is_held": True}
    for is_named, what in kinds:
        _ADD.run(db, **common, is_named=is_named, what=what)


def release(db: Connection, learner_id: int, question_id: str) -> None:
    _RELEASE.run(db, learner=learner_id, question=question_id)


def forget(db: Connection, learner_id: int, question_id: str) -> None:
    db.execute(delete(slips).where(*_TO_QUESTION), {"learner": learner_id, "question": question_id})


def named_of(db: Connection, learner_id: int) -> list[OwnSlips]:
    # Grouped in the primary key's order, so that only this learner's rows are read.
    kind = slips.c.question_id, slips.c.is_named, slips.c.what
    query = select(*kind, func.count(), func.max(cast(slips.c.is_held, Integer))).group_by(*kind)
    rows = db.execute(query.where(slips.c.learner_id == learner_id))
    return [
        OwnSlips(what, question, times, bool(held)) for question, named, what, times, held in rows if named
    ]
