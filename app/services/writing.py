"""Drafts. A save never overwrites text that its tab has not seen: it sits beside it as another version."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass

from app.core import limits
from app.errors import Refusal
from app.services.ownership import own_attempt
from app.services.visit import Visit
from app.storage import drafts
from app.storage.database import Connection
from app.storage.drafts import Draft

_WRITER = re.compile(r"[a-z0-9]{8,32}")
_LAST_SEQUENCE = 2**31 - 1
_MOST_VERSIONS = 50


@dataclass(frozen=True, slots=True)
class Save:
    writer: str
    sequence: int
    replaces: str  # the saves that this text grew from, as "writer:sequence", with spaces between
    text: str

    @staticmethod
    def final(writer: str, replaces: str, text: str) -> "Save":
        """What a tab sends with its form, which outranks any autosave of its that is still on the way."""
        return Save(writer if _WRITER.fullmatch(writer) else new_writer(), _LAST_SEQUENCE, replaces, text)

    def supersedes(self, draft: Draft) -> bool:
        seen = re.findall(r"([a-z0-9]+):([0-9]{1,10})", self.replaces[:4000])
        return any(writer == draft.writer and int(sequence) >= draft.sequence for writer, sequence in seen)


def new_writer() -> str:
    return secrets.token_hex(8)


def autosave(visit: Visit, attempt_id: int, save: Save) -> tuple[bool, list[Draft]]:
    """Whether the question has been handed in meanwhile, and the versions that differ from this one."""
    if not _WRITER.fullmatch(save.writer) or not 0 <= save.sequence < _LAST_SEQUENCE:
        raise Refusal("That save could not be read. Reload the page.")
    if len(save.text) > limits.WRITING_CHARACTERS:
        raise Refusal(f"That is over {limits.WRITING_CHARACTERS:,} characters. Shorten it.")
    with visit.writing() as (db, visit):
        is_answered = own_attempt(db, visit, attempt_id).answer is not None
        others = keep_draft(db, visit, attempt_id, save)
        if len(others) > _MOST_VERSIONS:
            raise Refusal("This answer has too many versions. Reload the page.")
        return is_answered, beyond(save.text, others)


def keep_draft(db: Connection, visit: Visit, attempt_id: int, save: Save) -> list[Draft]:
    """Returns the other tabs' drafts that remain."""
    others, is_newest = [], True
    for draft in drafts.of_attempt(db, attempt_id):
        if draft.writer == save.writer:
            is_newest = save.sequence > draft.sequence or save.sequence == _LAST_SEQUENCE
        elif save.supersedes(draft):
            drafts.remove(db, draft)
        else:
            others.append(draft)
    if is_newest:
        drafts.save(db, Draft(attempt_id, save.writer, save.sequence, save.text, visit.now))
    return others


def beyond(text: str, versions: Iterable[Draft]) -> list[Draft]:
    """The versions that hold something that `text` does not."""
    distinct = {draft.text.strip(): draft for draft in versions}
    return [draft for words, draft in distinct.items() if words not in text]
