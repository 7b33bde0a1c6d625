"""Keeps a learner's record and slips in step with the log: one answer at a time, or from the beginning."""

from datetime import datetime

from app.core.marking import Mark
from app.core.record import Record
from app.storage import log, records, slips
from app.storage.database import Connection
from app.storage.log import Answer, Reason, Verdict

PART_JOINER = "; "
_MISSED = ("wrong", "partly")
_LONGEST_SLIP = 200


def kinds_of_slip(mark: Mark, typed: str) -> list[tuple[bool, str]]:
    """Each is a misconception's name or, failing any, what was typed."""
    if mark.result not in _MISSED:
        return []
    unnamed, by_part = [] if mark.mistakes else [typed], typed.split(PART_JOINER)
    if len(by_part) == len(mark.parts):
        slipped = (n for n, part in enumerate(mark.parts) if part.result in _MISSED and not part.mistake)
        unnamed = [f"part {n + 1}: {by_part[n]}" for n in slipped]
    return [(True, name) for name in mark.mistakes] + [(False, text[:_LONGEST_SLIP]) for text in unnamed]


def count_answer(db: Connection, record: Record, answer: Answer) -> Record:
    if answer.good and record.answers:
        slips.release(db, answer.learner_id, answer.question_id)
    if answer.good is False and answer.help != "gave up":
        kinds = kinds_of_slip(answer.mark, answer.typed)
        slips.add(db, answer.learner_id, answer.question_id, answer.attempt_id, kinds)
    return record.after(answer.id, answer.day, answer.good)


def rebuild(db: Connection, learner_id: int, question_id: str) -> None:
    slips.forget(db, learner_id, question_id)
    record = Record()
    for answer in log.to_question(db, learner_id, question_id):
        record = count_answer(db, record, answer)
    records.save(db, learner_id, question_id, record)


def revise(
    db: Connection, answer: Answer, reason: Reason, verdict: Verdict, now: datetime, variant: bytes | None
) -> None:
    log.revise(db, answer.attempt_id, reason, verdict, now, variant)
    rebuild(db, answer.learner_id, answer.question_id)
