"""The lesson and the pattern browser in Chromium. The `page` fixture fails on any outside request."""

import re

import pytest
from browsing import new_page, paste, settled
from lesson_page import STORM
from playwright.sync_api import expect

from segcl_core.corpus.samples import sample_articles
from segcl_ui.lesson.text_link import pack_text, unpack_text


def number(page, name):
    return page.locator(".numbers tr", has_text=name).first.locator("td")


def go_on(page, step):
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".lesson")).to_have_attribute("data-step", str(step))
    settled(page)
    expect(page.locator(".st-key-story .katex")).to_be_visible()
    expect(page.locator(".katex-error")).to_have_count(0)


def open_article_panel(page):
    page.locator(".st-key-learn-article-open label").first.click()
    expect(page.get_by_role("textbox")).to_be_visible()


def link_with_text(page):
    page.get_by_role("button", name="Link").click()
    code = page.get_by_test_id("stPopoverBody").locator("code")
    expect(code).to_contain_text("sample=own")
    page.get_by_text("Put my text in the link").click()
    expect(code).to_contain_text("text=")
    return code.inner_text()


def test_stepping_through_the_lesson(page, server):
    page.goto(f"{server}/learn")
    expect(page.locator(".lesson")).to_contain_text("positive h⁺")
    expect(page.get_by_role("textbox")).to_be_hidden()

    go_on(page, 1)
    page.locator(".blocks mark", has_text="company").first.click()
    expect(number(page, "Phrase")).to_contain_text("company")
    expect(page.get_by_test_id("stCode").first).to_contain_text("def extract_events")

    go_on(page, 2)
    node = page.locator(".graph .node", has_text="rejected")
    row = int(node.get_attribute("data-node")) + 1
    node.click()
    expect(number(page, "Row of A")).to_contain_text(f"{row} /")
    expect(page).to_have_url(re.compile(f"node={row}&"))
    expect(page.locator(".cells .one")).to_have_count(int(number(page, "Degree").inner_text()))
    page.get_by_role("button", name="Matrix").click()
    expect(page.locator(".matrix .cell")).to_have_count(2 * int(number(page, "Edges in the graph").inner_text()))
    page.get_by_role("button", name="Graph", exact=True).click()
    expect(page.locator("svg.graph")).to_be_visible()

    go_on(page, 3)
    for edges in (1, 2):
        page.get_by_role("button", name="Step", exact=True).click()
        expect(page.locator(".code code")).to_have_count(edges)
        expect(page.locator(".verdict")).to_contain_text("kept")
    page.locator(".log .is-rare").first.click()
    expect(page.locator(".verdict")).to_contain_text("Support 1 < 2: pruned")

    go_on(page, 4)
    expect(page.locator('[data-name="input"]')).to_contain_text("reject")
    go_on(page, 5)
    expect(page.locator(".ring.structure")).to_have_count(page.locator('[data-name="messages"] tbody tr').count() - 1)

    go_on(page, 6)
    drawn = page.locator(".cards").first.inner_text()
    page.get_by_role("button", name="Shuffle again").click()
    expect(page.locator(".cards").first).not_to_have_text(drawn, use_inner_text=True)

    go_on(page, 7)
    page.get_by_role("slider", name="Margin").press("End")
    expect(page).to_have_url(re.compile("eta=4"))
    settled(page)
    arrows = [float(text) for text in page.locator(".figure text.haloed").all_text_contents()]
    assert float(number(page, "Event loss").inner_text()) == pytest.approx(sum(arrows[:4]) / 4, abs=0.00051)
    expect(page.get_by_test_id("stCode").first).to_contain_text("def triplet_loss")

    go_on(page, 8)
    expect(page.locator('[data-name="nearest"] tfoot tr')).to_have_count(3)
    go_on(page, 9)
    expect(page.locator('[data-name="nearest"]')).to_contain_text("business")
    expect(page.get_by_role("button", name="Next")).to_be_disabled()


def test_the_lesson_keeps_a_students_markup_as_text(page, server):
    page.goto(f"{server}/learn?step=1")
    expect(page.locator(".blocks")).to_be_visible()
    markup = '<img src=x onerror="window.ran=1"> [i](/i.png) $x$'
    open_article_panel(page)
    paste(page, f"The editor published {markup}. The editor removed <b>the tag</b>.")
    expect(page.locator(".lesson .text")).to_contain_text(markup[:34])
    for step in range(2, 6):
        go_on(page, step)
        expect(page.locator(":is(.lesson, .st-key-story, .worked) :is(img, a)")).to_have_count(0)
    assert page.evaluate("window.ran") is None


def test_a_link_restores_a_pasted_text_and_gspans_position(page, server, browser):
    page.goto(f"{server}/learn?step=3")
    open_article_panel(page)
    paste(page, STORM)
    expect(page.locator(".graph")).to_contain_text("storm")
    page.get_by_role("button", name="Kinds").click()
    for _ in range(2):
        page.get_by_role("button", name="Step", exact=True).click()
    expect(page).to_have_url(re.compile("labels=kinds&frame=2&"))
    assert "text=" not in page.url
    settled(page)
    expect(page.locator(".code code")).not_to_have_count(0)
    codes, link = page.locator(".code code").all_text_contents(), link_with_text(page)
    assert "text=" not in page.url

    with new_page(browser) as other:
        other.goto(link)
        page.reload()
        for tab in (other, page):
            expect(tab.locator(".graph")).to_contain_text("storm")
            expect(tab.get_by_role("button", name="Kinds")).to_have_attribute("aria-pressed", "true")
            expect(tab.locator(".code code")).to_have_text(codes)


def test_a_tab_keeps_its_text_when_a_link_names_none_or_only_its_start(page, server):
    text = "\n\n".join([STORM, *list(sample_articles().values())[:6]]).strip()
    assert not unpack_text(pack_text(text)).is_whole
    page.goto(f"{server}/learn?step=1")
    open_article_panel(page)
    paste(page, text)
    for address in (link_with_text(page), f"{server}/learn?step=2"):
        page.goto(address)
        expect(page.locator("textarea")).to_have_value(text)
        expect(page.locator(".lesson")).to_contain_text("storm")
        expect(page.get_by_test_id("stAlert")).to_have_count(0)


def test_nothing_covers_an_error_or_an_equation(page, server):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{server}/learn?step=7&sample=1")
    expect(page.locator(".lesson")).to_be_visible()
    expect(page.locator(":is(.st-key-story, .st-key-steps) [data-testid=stTooltipHoverTarget]")).to_have_count(0)
    open_article_panel(page)
    paste(page, "Apples, oranges and pears.")
    page.reload()
    error, panel = page.get_by_test_id("stAlert"), page.locator(".st-key-article-panel")
    expect(error).to_be_in_viewport(ratio=1)
    expect(panel).to_be_visible()  # by itself
    settled(page)  # the panel grows while its widgets load
    assert error.bounding_box()["y"] >= panel.bounding_box()["y"] + panel.bounding_box()["height"]


def test_browsing_patterns(page, server):
    page.goto(f"{server}/patterns?view=patterns")
    cards = page.locator(".pattern_cards article")
    expect(cards).to_have_count(12)

    search = page.get_by_role("textbox", name="Search")
    search.fill("person win")
    search.press("Enter")
    expect(cards.filter(has_not_text="PERSON")).to_have_count(0)
    card = page.get_by_role("article", name="PERSON → win", exact=True)
    expect(card.locator(".node .label")).to_have_text(["PERSON", "win"])
    expect(card).to_contain_text("Favours sport")
    card.get_by_text("More examples").click()
    expect(card.locator("blockquote").nth(1)).to_contain_text(re.compile("win|won"))
    expect(card.locator("code")).to_have_text("(0, 1, PERSON, subject, win)")

    search.fill("no such word")
    search.press("Enter")
    expect(page.get_by_text("Clear the search")).to_be_visible()


def test_the_browsers_back_button_returns_to_the_previous_step(page, server):
    page.goto(f"{server}/learn?step=1")
    expect(page).to_have_url(re.compile("step=1&"))
    go_on(page, 2)
    expect(page).to_have_url(re.compile("step=2&"))
    page.go_back()
    expect(page.locator(".lesson")).to_have_attribute("data-step", "1")
