"""Finds and loads the course that a command is about."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from app import resources
from app.errors import Refusal

if TYPE_CHECKING:
    from app.course.loader import Loaded

_USUAL_NAME = "questions.yaml"

course_argument = click.argument("course", required=False, type=click.Path(path_type=Path, readable=False))


def find_course(given: Path | None) -> Path:
    if given is None:
        return Path(_USUAL_NAME) if Path(_USUAL_NAME).exists() else resources.BUNDLED_COURSE
    return given / _USUAL_NAME if given.is_dir() else given


def load_sound_course(given: Path | None) -> "Loaded":
    from app.course.loader import load_course

    loaded = load_course(find_course(given))
    if loaded.errors:
        raise Refusal(
            "\n".join([*map(str, loaded.errors), "The course does not load. Mend it and try again."])
        )
    return loaded
