"""Each fault gives an honest page that keeps what was typed, and then recovery without a restart."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from app.storage import database as storage
from app.storage.database import Database
from tests.support.school import School

ESSAY = "A long answer. " * 1300


@contextmanager
def locked(school):
    with closing(sqlite3.connect(school.database.file)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(school):
    """SQLite gives the same error at its page limit as on a full disk."""

    def limit(pages):
        with school.database.write() as db:
            db.exec_driver_sql(f"PRAGMA max_page_count={pages}")

    limit(1)
    yield
    limit(10**9)


def keeps_what_was_typed_and_recovers(school, fault):
    page = school.browser().ask("explain")
    with fault(school):
        assert page.save_draft(ESSAY).status_code == 503
        error = page.submit(answer=ESSAY)
    assert (error.status, error.form()[1]["answer"]) == (503, ESSAY)
    assert school.rows("answers") == []
    assert error.submit().result == "written"
    assert [answer.typed for answer in school.rows("answers")] == [ESSAY]


@pytest.mark.parametrize("fault", [locked, full])
def test_sqlite(tmp_path, monkeypatch, fault):
    monkeypatch.setattr(storage, "PATIENCE_SECONDS", 0.1)
    keeps_what_was_typed_and_recovers(School(tmp_path, Database(tmp_path / "db")), fault)


def test_postgresql_restarting(tmp_path, cluster):
    @contextmanager
    def down(school):
        cluster.stop()
        try:
            assert school.browser().get("/healthz").status == school.browser().get("/").status == 503
            yield
        finally:
            cluster.start()

    with closing(Database(cluster.new_database())) as database:
        keeps_what_was_typed_and_recovers(School(tmp_path, database), down)


def test_postgresql_locked(tmp_path, cluster, monkeypatch):
    @contextmanager
    def held(school):
        with closing(Database(address)) as other_program, other_program.write() as db:
            db.exec_driver_sql("LOCK TABLE drafts")
            yield

    monkeypatch.setattr(storage, "PATIENCE_SECONDS", 1)
    with closing(Database(address := cluster.new_database())) as database:
        keeps_what_was_typed_and_recovers(School(tmp_path, database), held)
