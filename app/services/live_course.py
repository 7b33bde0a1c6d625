"""The course that is being served. It follows the files, but only ever to a version that loads."""

import logging
import threading
import time
from collections.abc import Iterable
from pathlib import Path

from app.course.loader import Loaded, load_course
from app.errors import Refusal
from app.services.edition import Edition

_POLL_SECONDS = 0.3
_log = logging.getLogger("reprise")


class LiveCourse:
    def __init__(self, path: Path, loaded: Loaded) -> None:
        self.path = path
        self.edition = Edition(loaded.course, loaded.problems)
        self.errors: list[str] = []  # why the files, as last saved, are not being served
        self._files = loaded.files
        self._seen = _stamps(self._files)

    def refresh(self) -> None:
        """Loads the files again if any has changed."""
        before = _stamps(self._files)
        if before == self._seen:
            return
        try:
            loaded = load_course(self.path)
        except Refusal as refusal:
            self._seen = before
            self._refuse([str(refusal)])
            return
        if _stamps(self._files) != before:  # still being saved
            return
        self._files, self._seen = loaded.files, _stamps(loaded.files)
        served = self.edition.course.id
        if loaded.errors:
            self._refuse(map(str, loaded.errors))
        elif loaded.course.id != served:
            fix = "change it back, or restart to begin a new course"
            self._refuse(
                [f"{self.path}:1: course: the `id` is no longer `{served}`, on which history hangs; {fix}"]
            )
        else:
            self.edition, self.errors = Edition(loaded.course, loaded.problems), []
            _log.info("Reloaded %s", self.path)

    def _refuse(self, errors: Iterable[str]) -> None:
        self.errors = list(errors)
        _log.warning("%s\nThe last good version is still being served.", "\n".join(self.errors[:20]))

    def watch(self) -> None:
        threading.Thread(target=self._keep_up, name="course-watcher", daemon=True).start()

    def _keep_up(self) -> None:
        """Between looks at the files it tries each question, so that the author hears of a broken one."""
        edition, trials = self.edition, self.edition.try_out_everything()
        while True:
            time.sleep(_POLL_SECONDS)
            try:
                self.refresh()
                if edition is not self.edition:
                    edition, trials = self.edition, self.edition.try_out_everything()
                until = time.monotonic() + _POLL_SECONDS / 10
                for _ in trials:
                    if time.monotonic() > until:
                        break
            except Exception:
                _log.exception("Could not follow %s", self.path)
                self._seen = _stamps(self._files)


def _stamps(files: list[Path]) -> list[tuple[int, int, int] | None]:
    stamps: list[tuple[int, int, int] | None] = []
    for file in dict.fromkeys(files):
        try:
            status = file.stat()
            stamps.append((status.st_mtime_ns, status.st_size, status.st_ino))
        except (OSError, ValueError):
            stamps.append(None)
    return stamps
