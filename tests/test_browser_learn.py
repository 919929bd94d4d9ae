"""The lesson, the playground and the pattern browser in Chromium. The `page` fixture fails on any outside request."""

import re

from browsing import settled
from playwright.sync_api import expect


def test_the_playground_plays_steps_resets_and_answers_a_slider(page, server):
    page.goto(f"{server}/playground")
    counter, total = page.locator(".counter"), page.locator("tr", has_text="Total ζ").locator("td").last
    expect(counter).to_have_text("Step 0 of 120")
    start = total.inner_text()

    page.get_by_role("button", name="Step", exact=True).click()
    expect(counter).to_have_text("Step 1 of 120")
    assert float(total.inner_text()) < float(start)
    page.get_by_role("button", name="Play").click()
    expect(counter).to_have_text(re.compile(r"Step \d\d+ of"))
    page.get_by_role("button", name="Reset").click()
    expect(total).to_have_text(start)

    def radii():
        return [float(page.locator(ring).get_attribute("r")) for ring in (".inner-ring", ".outer-ring")]

    inner, outer = radii()
    page.get_by_role("slider", name="Upper bound").press("ArrowLeft")
    expect(page).to_have_url(re.compile("theta=1.45"))
    settled(page)
    assert 1 < radii()[1] / radii()[0] < outer / inner

    page.get_by_role("button", name="bank").click()
    expect(page.locator(".point.anchor")).to_have_attribute("data-node", "5")
