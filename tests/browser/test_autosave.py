import pytest
from playwright.sync_api import expect

from app.services import membership
from tests.support.looks import click
from tests.support.school import PASSWORD

PROMPT = "/practice?question=explain"


@pytest.fixture
def classroom(host):
    return host(as_class=True)


@pytest.fixture
def page(classroom, open_window):
    page = open_window(classroom[1])
    page.goto(membership.door(classroom[0].database).path)
    for label, typed in [("Your name", "Ada"), ("User name", "ada"), ("Password", PASSWORD)]:
        page.get_by_label(label).fill(typed)
    click(page, "Join")
    page.goto(PROMPT)
    return page


def cut_off_saves(page):
    page.route("**/draft", lambda route: route.abort())


def texts(classroom):
    return sorted(draft.text for draft in classroom[0].rows("drafts"))


def test_text_that_never_reached_the_server_is_there_after_the_tab_closes(classroom, page):
    page.fill("#answer", "Saved part")
    expect(page.locator("[data-saved]")).to_have_text("Saved")
    page.context.set_offline(True)
    page.fill("#answer", "Rewritten offline")
    expect(page.locator("[data-saved]")).to_contain_text("A copy is kept in this browser")
    page.close()
    page.context.set_offline(False)
    page = page.context.new_page()
    page.goto(PROMPT)
    expect(page.locator("#answer")).to_have_value("Rewritten offline")
    expect(page.locator("[data-saved]")).to_have_text("Saved")
    expect(page.locator("[data-others]")).to_be_empty()
    assert page.evaluate("localStorage.length") == 0


def test_saved_shows_only_once_the_server_has_it(classroom, page):
    held = []
    page.route("**/draft", lambda route: held.append(route))
    with page.expect_request("**/draft"):
        page.fill("#answer", "On its way")
    expect(page.locator("[data-saved]")).to_have_text("Saving…")
    page.wait_for_timeout(200)
    held[0].continue_()
    expect(page.locator("[data-saved]")).to_have_text("Saved")
    assert texts(classroom) == ["On its way"]


def test_two_tabs_each_see_the_others_version(classroom, page):
    other = page.context.new_page()
    other.goto(PROMPT)
    page.fill("#answer", "First tab")
    expect(page.locator("[data-saved]")).to_have_text("Saved")
    other.fill("#answer", "Second tab")
    expect(other.locator("[data-others]")).to_contain_text("First tab")
    assert texts(classroom) == ["First tab", "Second tab"]


def test_text_outlasts_a_sign_in_that_expires(classroom, page):
    classroom[0].wait(days=181)
    page.fill("#answer", "Typed while signed out")
    expect(page.locator("[data-saved]")).to_contain_text("sign in again")
    page.reload()
    page.get_by_label("User name").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    click(page, "Sign in")
    expect(page.locator("#answer")).to_have_value("Typed while signed out")


def test_signing_out_saves_first_and_leaves_nothing_behind(classroom, page):
    page.fill("#answer", "Last words")
    click(page, "Sign out")
    assert (texts(classroom), page.evaluate("localStorage.length")) == (["Last words"], 0)


def test_signing_out_asks_if_it_cannot_save(page):
    cut_off_saves(page)
    page.fill("#answer", "Last words")
    with page.expect_event("dialog") as asked:
        page.get_by_role("button", name="Sign out").click(no_wait_after=True)
    asked.value.dismiss()
    assert page.evaluate("localStorage.length") == 1
    page.once("dialog", lambda dialog: dialog.accept())
    click(page, "Sign out")
    assert page.evaluate("localStorage.length") == 0


def test_handing_in_while_offline_stays_on_the_page_and_works_once_online(page):
    page.context.set_offline(True)
    page.fill("#answer", "Ready")
    expect(page.locator("[data-saved]")).to_contain_text("Not saved")
    page.get_by_role("button", name="Hand in").click()
    expect(page.locator("[data-saved]")).to_contain_text("Not sent")
    page.context.set_offline(False)
    expect(page.locator("[data-saved]")).to_have_text("Saved", timeout=15_000)
    click(page, "Hand in")
    expect(page.locator(".side-by-side")).to_contain_text("Ready")


def test_the_notebook_shows_what_was_typed_a_moment_ago(page):
    page.fill("#answer", "Just typed")
    page.get_by_role("link", name="Notebook").click()
    expect(page.locator(".chapter")).to_contain_text("Just typed")
