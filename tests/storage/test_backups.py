import threading

import pytest
from click.testing import CliRunner

from app.cli import main
from app.storage import tables
from app.storage.database import Database
from tests.support.school import School


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture
def filled(classroom):
    teacher = classroom.instructor()
    teacher.get("/instructor/invite").submit("[action$=invitations]")
    ada = classroom.student("ada", "Ünï 李")
    ada.ask("double").submit(answer="10.5").follow(".flag a").submit(message="Hm")
    ada.finish_the_day()
    classroom.browser().sign_in("ada", "a wrong guess")
    classroom.edit("That is half", "That's half")
    teacher.get("/instructor/remark?question=double").submit()
    return classroom


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_restored_backup_equals_its_source_row_for_row_and_carries_on(
    request, tmp_path, location, filled, kind
):
    target = (
        f"sqlite:///{tmp_path}/new/db"
        if kind == "sqlite"
        else request.getfixturevalue("cluster").new_database()
    )
    assert run("backup", tmp_path / "copy", "--database", location).exit_code == 0
    assert run("restore", tmp_path / "copy", "--database", target).exit_code == 0
    restored = School(tmp_path, Database(target))
    for name in tables.metadata.tables:
        assert set(restored.rows(name)) == set(filled.rows(name)) != set(), name
    assert restored.student("bob").finish_the_day()
    assert restored.browser().sign_in("ada").path == "/"
    restored.database.close()


def test_a_backup_taken_while_students_work_is_consistent(tmp_path, location, classroom):
    ada, done = classroom.student("ada"), threading.Event()

    def work():
        for _ in range(300):
            if not done.is_set():
                ada.ask("double").answer_rightly()

    ada.ask("double").answer_rightly()
    (worker := threading.Thread(target=work)).start()
    result = run("backup", tmp_path / "copy", "--database", location)
    done.set()
    worker.join()
    copy = School(tmp_path, Database(tmp_path / "copy"))
    assert (result.exit_code, copy.rows("records")[0].answers) == (0, len(copy.rows("answers")))


def test_nothing_is_overwritten_unasked(tmp_path, location, filled):
    backup = ("backup", tmp_path / "copy", "--database", location)
    restore = ("restore", tmp_path / "copy", "--database", location)
    run(*backup)
    filled.student("later")
    assert "already exists" in run(*backup).output
    assert "already holds data" in run(*restore).output
    assert len(filled.rows("learners")) == 3
    assert run(*restore, "--force").exit_code == 0
    assert len(filled.rows("learners")) == 2


def test_a_cut_off_backup_is_refused_and_creates_nothing(tmp_path, location, filled):
    run("backup", tmp_path / "copy", "--database", location)
    whole = (tmp_path / "copy").read_bytes()
    for content in (whole[: len(whole) // 2], b"", b"username,name\n" * 20):
        (tmp_path / "cut").write_bytes(content)
        assert (
            "not a whole Reprise backup"
            in run("restore", tmp_path / "cut", "--data", tmp_path / "new").output
        )
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    "command", [["backup", "x"], ["export"], ["remark"], ["join-link"], ["reset-link", "ada"]]
)
def test_only_restore_creates_a_database(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    result = run(*command, "--data", "nowhere")
    assert (result.exit_code, "There is no data at" in result.output, list(tmp_path.iterdir())) == (
        1,
        True,
        [],
    )


def test_a_locked_out_instructor_recovers_from_the_command_line(location, classroom):
    classroom.instructor("Teacher")
    assert "the instructors are: teacher" in run("reset-link", "?", "--database", location).output
    link = run("reset-link", "TEACHER", "--database", location).stdout.strip()
    classroom.browser().get(link).submit(password="a brand new one")
    assert classroom.browser().sign_in("teacher", "a brand new one").path == "/"
