import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from app.storage.database import Database
from tests.support.school import School


@pytest.mark.parametrize(
    "dump", sorted(Path(__file__).with_name("released").glob("*.sql")), ids=lambda dump: dump.stem
)
def test_data_from_every_release_opens_whole_and_can_be_carried_on_with(tmp_path, dump):
    with closing(sqlite3.connect(tmp_path / "db")) as db:
        db.executescript(dump.read_text(encoding="utf-8"))
    ada = School(tmp_path, Database(tmp_path / "db")).browser()
    assert "Your exam in 81 days" in ada.sign_in("ada")
    results = [ada.get(f"/attempts/{number}").result for number in range(1, 6)]
    assert results == ["wrong", "wrong", "partly", "right", "written"]
    assert "Looked at the sky" in ada.get("/progress")
    assert ada.get("/notebook").text(".writing") == "Still a draft. Handed in."
    still_open = ada.get("/attempts/6")
    assert "given your sum" in still_open.submit(
        answer_1=12, answer_2=120, answer_3=still_open.option("more")
    )
