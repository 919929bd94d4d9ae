"""The Lab and Glossary pages in Chromium."""

import re

from browsing import go_to, settled
from playwright.sync_api import expect

from segcl_core.methods.method import METHODS
from segcl_core.teaching.experiment import EPOCHS, experiment

COLLAPSED = re.compile(r"^[123]\.\d$")  # an effective rank


def test_two_methods_train_and_the_address_keeps_the_choices(page, server):
    page.goto(f"{server}/lab?a=DGI&demo=zh")
    expect(page.locator(".point")).to_have_count(2 * 128)
    side = page.locator(".st-key-lab-side-a")
    side.get_by_role("radio", name="BGRL").click()  # while the first pair trains
    expect(side.get_by_role("combobox", name="Objective")).to_have_value("Bootstrap (BGRL)")
    side.get_by_role("combobox", name="Objective").click()
    page.get_by_role("option", name="Positives only").click()
    address = re.compile(r"/lab\?(?:(?:a=GRACE|a-objective=positives|b=SE-GCL|demo=zh)&?){4}$")  # in any order
    expect(page).to_have_url(address)

    def check():
        expect(page.locator(".race")).to_have_attribute("data-epoch", str(EPOCHS))
        expect(page.locator("td.rank").first).to_have_text(COLLAPSED)
        expect(side.get_by_role("radio", checked=True)).to_have_count(0)
        expect(page).to_have_url(address)

    check()
    rank = experiment(METHODS["SE-GCL"], "zh", 0).finished().snapshots[-1].measures["rank"]
    assert abs(float(page.locator("td.rank").last.inner_text()) - rank) < 0.2
    page.reload()
    check()
    go_to(page, "Glossary")
    page.get_by_role("textbox", name="Find a term").fill("过平滑")
    page.keyboard.press("Enter")
    expect(page.locator("table.plain td:first-child")).to_have_text(["over-smoothing"])
    go_to(page, "Lab")
    check()


def test_the_views_of_ones_own_sentence(page, server):
    page.goto(f"{server}/lab?show=views&a-share=0.8")
    expect(page.locator(".copy")).to_have_count(4)
    settled(page)
    page.get_by_role("textbox").fill("Halden Foods did not sell the <b>factory</b> *today*.")
    page.keyboard.press("Enter")
    expect(page.locator(".copies")).to_contain_text("The negation “did not sell” is lost.")
    page.reload()
    expect(page.get_by_test_id("stText")).to_contain_text("<b>factory</b> *today*")
    expect(page.locator(".side")).to_have_count(2)
    damaged, whole = page.locator(".side").all()
    expect(damaged.locator(".node.dropped", has_text="did not sell").first).to_be_visible()
    expect(whole.locator(".dropped")).to_have_count(0)
    whole.locator(".node", has_text="Halden Foods").first.click()
    expect(whole.locator(".node:has(.is-neighbours) .label")).to_have_text(["did not sell"])
    page.get_by_role("button", name="Draw again").click()
    page.wait_for_url(lambda url: "draw=1" in url)
