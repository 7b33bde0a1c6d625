import pytest


@pytest.fixture
def teacher(classroom):
    return classroom.instructor()


def test_misconceptions_lead_by_how_many_hold_them_now(classroom, teacher):
    ada, bob, cat = map(classroom.student, ("ada", "bob", "cat"))
    for browser in (ada, bob, cat, teacher):
        browser.ask("double").submit(answer="10.5")
    page = ada.ask("colour")
    page.submit(answer=page.option("Blue"))
    cat.ask("double").answer_rightly()
    bob.ask("double").submit(do="hint").answer_rightly()
    page = teacher.get("/instructor")
    assert page.text("h1") == "What to reteach"
    assert page.text(".list:first-of-type li").startswith("2 of 3 Halved it 3 made it at some time")
    assert "1 of 3 Looked at the sky" in page
    answers = page.follow("a[href*=Halved]")
    assert [name.get_text() for name in answers.soup.select(".list bdi")] == ["Bob", "Ada", "Cat"]
    assert "What is twice 21?" in answers.follow(".list a")


def test_each_question_shows_its_first_try_rate_trend_and_common_unnamed_answers(classroom, teacher):
    students = [classroom.student(f"s{n}") for n in range(4)]
    for student, typed in zip(students, ("42", "441", "441", "7"), strict=True):
        student.ask("double").submit(answer=typed)
    classroom.wait(days=1)
    for student in students[:2]:
        student.ask("double").answer_rightly()
    cells = [cell.get_text() for cell in teacher.get("/instructor").soup.select(".grid:not(.map) td")]
    assert cells == ["4", "25%", "50% → 100%", "441 ×2"]


def test_the_map_the_quiet_and_the_writing(classroom, teacher):
    ada, bob = classroom.student("ada", "<i>Ada</i>"), classroom.student("bob")
    ada.finish_the_day()
    ada.ask("explain").save_draft("Not handed in")
    classroom.wait(days=8)
    bob.ask("word").answer_rightly()
    page = teacher.get("/instructor")
    assert page.text(".map tbody td") == "5/5 6 8 days ago 1/5 1 today"
    assert page.text(".names") == "<i>Ada</i> 8 days ago"
    writing = page.follow("a[href$='question=explain']")
    assert "To keep the test rows unseen." in writing
    assert "Not handed in" not in writing
    assert "You and your instructors can read what you hand in" in bob.ask("explain")


def test_a_reported_problem_shows_the_exact_variant(classroom, teacher):
    ada = classroom.student("ada")
    ada.ask("double").answer_rightly()
    page = ada.ask("double")
    assert page.follow(".flag a").submit(message="The key is <wrong>").number == page.number
    classroom.edit("What is twice", "What is thrice")
    reports = teacher.get("/instructor").follow(".notice a")
    assert "The key is <wrong>" in reports
    assert f"What is twice {page.number}?" in reports.follow("a[href*=attempts]")
    reports.submit()
    assert "open report" not in teacher.get("/instructor")


def test_an_unnamed_wrong_answer_is_counted_part_by_part(classroom, teacher):
    for name, direction in [("ada", "more"), ("bob", "less")]:
        page = classroom.student(name).ask("steps")
        page.submit(answer_1="11", answer_2="21", answer_3=page.option(direction))
    assert teacher.get("/instructor").text("td.words") == "part 2: 21 ×2"
