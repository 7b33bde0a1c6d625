import re

from playwright.sync_api import expect

from app import resources
from tests.support.looks import assert_accessible, click, press


def question(page):
    return page.locator("[data-question]").get_attribute("data-question")


def digit_of(page, words):
    return str([text.strip() for text in page.locator("label.option").all_inner_texts()].index(words) + 1)


def answer_and_move_on(page, result):
    assert_accessible(page)
    press(page, "Enter")
    expect(page.locator("[data-result]")).to_have_attribute("data-result", result)
    said = page.locator("main").inner_text()
    assert_accessible(page)
    expect(page.locator("[data-next]")).to_be_focused()
    press(page, "Enter")
    return said


def test_a_whole_sitting_by_keyboard(host, open_window):
    school, address = host()
    page = open_window(address)
    keys = page.keyboard
    page.goto("/")
    assert_accessible(page)
    press(page, "Enter")

    keys.type("10.5x")
    press(page, "Enter")
    expect(page.get_by_role("alert")).to_contain_text("number alone")
    expect(page.locator("#answer")).to_have_value("10.5x")
    keys.press("End")
    keys.press("Backspace")
    assert "Halved it" in answer_and_move_on(page, "wrong")

    keys.press(digit_of(page, "Green"))
    answer_and_move_on(page, "right")
    keys.type(digit_of(page, "2") + digit_of(page, "4"))
    answer_and_move_on(page, "right")
    keys.type("FIT")
    answer_and_move_on(page, "right")

    number = int(re.search(r"twice (\d+)", page.content())[1])
    assert (question(page), number != 21) == ("double", True)
    keys.type(str(2 * number))
    answer_and_move_on(page, "right")

    keys.type("11\nm\n110")  # Enter goes on to the next empty field
    answer_and_move_on(page, "right")

    saved = page.locator("[data-saved]")
    keys.type("To keep")
    expect(saved).to_have_text("Saved")
    page.reload()
    expect(page.locator("#answer")).to_have_value("To keep")
    page.context.set_offline(True)
    keys.press("End")
    keys.type(" them unseen.")
    expect(saved).to_contain_text("Not saved: there is no connection")
    assert_accessible(page)
    page.context.set_offline(False)
    expect(saved).to_have_text("Saved", timeout=15_000)
    press(page, "Control+Enter")
    expect(page.locator(".side-by-side")).to_contain_text("To keep them unseen.")
    assert_accessible(page)
    press(page, "1")
    expect(page.locator("[data-next]")).to_be_focused()
    press(page, "Enter")

    expect(page.locator("h1")).to_have_text("Done for today")
    assert_accessible(page)
    for path in ("/", "/notebook", "/progress", "/settings", "/topics/basics", "/instructor", "/nowhere"):
        page.goto(path)
        assert_accessible(page)

    school.wait(days=1)
    page.goto("/")
    expect(page.locator("h1")).to_have_text("1 question today")
    press(page, "Enter")
    assert question(page) == "double"
    school.wait(days=1)
    page.goto("/")
    expect(page.locator("h1")).to_have_text("6 questions today")


def test_back_shows_the_question_that_was_answered(host, open_window):
    page = open_window(host()[1])
    page.goto("/practice")
    page.keyboard.type("7")
    press(page, "Enter")
    page.get_by_role("link", name="Next question").click()
    page.locator("[data-question=colour]").wait_for()
    for _ in range(2):
        page.go_back()
        expect(page.locator("main")).to_contain_text("What is twice 21?")
        expect(page.locator(".compared")).to_contain_text("7")


def test_on_a_phone_the_verdict_and_hints_are_in_sight_and_a_half_made_answer_survives(host, open_window):
    page = open_window(
        host(course=resources.BUNDLED_COURSE.read_text())[1], viewport={"width": 360, "height": 640}
    )
    page.goto("/practice?question=nearest-after-scaling")
    page.fill("#answer-1", "0.8")
    click(page, "Lesson", "link")
    page.go_back()
    expect(page.locator("#answer-1")).to_have_value("0.8")
    click(page, "Show a hint")
    expect(page.locator(".hint")).to_be_in_viewport()
    click(page, "I don’t know")
    expect(page.locator("[data-next]")).to_be_focused()
    expect(page.locator("h1")).to_be_in_viewport()


def test_back_never_puts_older_writing_over_newer(host, open_window):
    page = open_window(host(course=resources.BUNDLED_COURSE.read_text())[1])
    page.goto("/practice?question=explain-divisor")
    page.fill("#answer", "Older")
    click(page, "Lesson", "link")
    page.goto("/practice?question=explain-divisor")
    page.fill("#answer", "Newer")
    expect(page.locator("[data-saved]")).to_have_text("Saved")
    for _ in range(2):
        page.go_back()
    page.wait_for_timeout(300)  # Chromium restores a form's values a moment after loading
    expect(page.locator("#answer")).to_have_value("Newer")
