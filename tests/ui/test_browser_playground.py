"""The Playground in Chromium."""

import re
from itertools import combinations
from math import dist

import pytest
from browsing import go_to, settled
from playwright.sync_api import expect


def radii(page):
    return [float(page.locator(ring).get_attribute("r")) for ring in (".inner-ring", ".outer-ring")]


def open_playground(page, server, query):
    page.goto(f"{server}/playground?{query}")
    expect(page.locator(".counter")).to_be_visible()
    settled(page)


def test_the_playground_plays_steps_resets_and_answers_a_slider(page, server):
    page.goto(f"{server}/playground")
    counter, total = page.locator(".counter"), page.locator("tr", has_text="total ζ").locator("td").last
    expect(counter).to_have_text("Step 0 of 120")
    start = total.inner_text()

    page.get_by_role("button", name="Step", exact=True).click()
    expect(counter).to_have_text("Step 1 of 120")
    assert float(total.inner_text()) < float(start)
    page.get_by_role("button", name="Play").click()
    expect(counter).to_have_text(re.compile(r"Step \d\d+ of"))
    page.get_by_role("button", name="Reset").click()
    expect(total).to_have_text(start)

    inner, outer = radii(page)
    page.get_by_role("slider", name="Upper bound").press("ArrowLeft")
    expect(page).to_have_url(re.compile("theta=1.45"))
    settled(page)
    assert 1 < radii(page)[1] / radii(page)[0] < outer / inner

    page.get_by_role("button", name="bank").click()
    expect(page.locator(".point.anchor")).to_have_attribute("data-node", "5")


def test_the_rings_are_measured_on_one_labelled_scale(page, server):
    found = []
    for theta in (1.5, 0.5):
        open_playground(page, server, f"eta=3&theta={theta}&frame=120")
        ticks = {tick.text_content(): float(tick.get_attribute("x")) for tick in page.locator(".tick").all()}
        unit = ticks["1"] - ticks["0"]
        inner, outer = (radius / unit for radius in radii(page))
        assert outer**2 - inner**2 == pytest.approx(theta)
        found.append((unit, outer))
    assert found[0][0] == found[1][0]
    assert found[0][1] > found[1][1]


@pytest.mark.parametrize("query", ["", "eta=3&theta=0", "eta=0&theta=0&texts=6"])
def test_no_mark_hides_another_at_the_last_step(page, server, query):
    open_playground(page, server, f"frame=120&{query}")
    boxes = [mark.bounding_box() for mark in page.locator("#plane .mark").all()]
    centres = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]
    assert len(boxes) >= 22
    assert min(dist(a, b) for a, b in combinations(centres, 2)) > boxes[-1]["width"]


def test_a_reload_and_the_menu_keep_the_view(page, server):
    open_playground(page, server, "eta=0.33")
    page.get_by_role("button", name="Step", exact=True).click()
    for name in ("bank", "structure positive", "±5"):
        page.get_by_role("button", name=name).click()
    address = re.compile("eta=0.33&.*frame=1&anchor=6&rings=structure&range=5")
    expect(page).to_have_url(address)

    def visit_another_page():
        for name in ("Patterns", "Playground"):
            go_to(page, name)
            expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()

    for leave in (page.reload, visit_another_page):
        leave()
        expect(page.locator(".counter")).to_have_text("Step 1 of 120")
        expect(page.locator(".playground [aria-pressed=true]")).to_have_text(["±5", "bank", "structure positive"])
        expect(page).to_have_url(address)


def test_a_question_sets_the_controls_and_the_page_says_that_texts_merged(page, server):
    open_playground(page, server, "texts=3")
    page.locator(".st-key-try-merging button:visible").click()
    expect(page.locator(".counter")).to_have_text("Step 120 of 120")
    expect(page.locator(".outcome")).to_contain_text("texts have merged")
    expect(page).to_have_url(re.compile("eta=3&theta=0&.*texts=4"))


def test_a_playground_link_may_spell_true_as_1(page, server):
    page.goto(f"{server}/playground?eta=0.5&shuffled=1")
    expect(page).to_have_url(re.compile(r"eta=0\.5&.*shuffled=true"))
    expect(page.get_by_label("Shuffled negatives", exact=True)).to_be_checked()
    expect(page.get_by_role("slider", name="Margin η")).to_have_value("0.5")
