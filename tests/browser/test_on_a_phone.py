from playwright.sync_api import expect

from app import resources
from tests.support.looks import click
from tests.support.school import COURSE

PHONE = {"width": 360, "height": 640}


def test_the_verdict_and_hints_are_in_sight(host, open_window):
    page = open_window(host(course=resources.BUNDLED_COURSE.read_text())[1], viewport=PHONE)
    page.goto("/practice?question=nearest-after-scaling")
    click(page, "Show a hint")
    expect(page.locator(".hint")).to_be_in_viewport()
    click(page, "I don’t know")
    expect(page.locator("[data-next]")).to_be_focused()
    expect(page.locator("h1")).to_be_in_viewport()


def test_the_days_bar_holds_still_as_the_count_above_it_changes(host, open_window):
    page = open_window(host(course=resources.BUNDLED_COURSE.read_text())[1], viewport=PHONE)
    page.goto("/practice")
    heights = set()
    for width in range(320, 800, 10):
        page.set_viewport_size({"width": width, "height": 640})
        for count in ("9 to go", "10 to go, 2 to try again"):
            page.locator(".where span").last.evaluate("(span, count) => span.textContent = count", count)
            heights.add((width, page.locator(".where").bounding_box()["height"]))
    assert len(heights) == len(dict(heights))


def test_a_table_says_that_it_scrolls_only_while_it_does(host, open_window):
    table = "{{ table(['x'], [101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 111, 112], across=true) }}"
    course = COURSE.replace("prompt: Which method learns?", f'prompt: "Which?\\n\\n{table}"')
    page = open_window(host(course=course)[1], viewport=PHONE)
    page.goto("/practice?question=word")
    box, note = page.locator(".scroll"), page.get_by_text("Scroll sideways")
    expect(note).to_be_in_viewport()
    expect(box).to_have_attribute("data-more", "right")
    box.evaluate("box => box.scrollTo(1000, 0)")
    expect(box).to_have_attribute("data-more", "left")
    page.set_viewport_size({"width": 1100, "height": 800})
    page.locator("main").evaluate("main => main.style.maxWidth = 'none'")
    expect(note).to_have_count(0)


def test_the_calendars_numbers_can_be_read_and_fit_their_squares(host, open_window):
    page = open_window(host()[1], viewport=PHONE)
    page.goto("/progress")
    day = page.locator(".calendar i").last
    day.evaluate("day => day.textContent = '88'")
    assert day.evaluate("day => parseFloat(getComputedStyle(day).fontSize)") >= 12
    assert day.evaluate("day => day.scrollWidth <= day.clientWidth")
