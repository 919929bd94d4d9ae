import re

import pandas as pd
from browsing import settled
from playwright.sync_api import expect
from serving import serving

from segcl_core.support.folders import STUDIO


def give(page, label):
    box = page.get_by_role("combobox", name="Your label")
    box.fill(label)
    page.get_by_role("option", name=label).last.click()
    settled(page)
    page.keyboard.press("Escape")
    page.locator(".st-key-panel").get_by_role("button", name=re.compile("Clear$")).first.click()
    settled(page)


def test_ten_labels_and_suggestions_outlast_a_restart_and_label_every_row(page, tmp_path):
    panel = page.locator(".st-key-panel")
    with serving(tmp_path) as server:
        page.goto(f"{server}/embeddings")
        page.get_by_role("radio", name="My labels").click()
        for count in range(10):
            expect(panel).to_contain_text(f"You have labelled {count} of 252")
            settled(page)
            panel.locator("[class*=st-key-suggested-] button").first.click()
            give(page, panel.get_by_text(" · id ").inner_text().split()[0])  # the user knows what the corpus says
        expect(page.locator(".text-map").last).not_to_contain_text("no label")
        for count in (11, 12):
            panel.get_by_role("button", name="Accept").first.click()
            expect(panel).to_contain_text(f"You have labelled {count} of 252")
            settled(page)
        page.goto("about:blank")

    with serving(tmp_path) as server:
        page.goto(f"{server}/embeddings")
        page.get_by_role("radio", name="My labels").click()
        expect(panel).to_contain_text(re.compile("You have labelled 12 of 252.*Cross-validated accuracy", re.DOTALL))
        settled(page)
        panel.get_by_role("tab", name="Download").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="labels.csv").click()
        sheet = pd.read_csv(download.value.path())
        page.goto("about:blank")
    assert (sheet["predicted"].count(), sheet["given_by_you"].sum()) == (252, 12)
    assert (sheet["predicted"] == sheet["label"]).mean() > 0.6


def test_a_cluster_is_labelled_at_once(page, server):
    page.goto(f"{server}/embeddings")
    page.get_by_role("radio", name="Cluster").click()
    size = (opener := page.locator(".st-key-open-cluster-0 button").first).inner_text()
    opener.click()
    give(page, "<b>mine</b>")
    expect(page.locator(".st-key-panel")).to_contain_text(f"You have labelled {size} of 252")
    expect(page.locator(".text-map").last).to_contain_text("<b>mine</b>")


def test_train_says_which_preset_suits_short_texts(page, server):
    page.goto(f"{server}/train")
    page.get_by_role("combobox", name="Corpus").first.click()
    page.get_by_role("option", name="Your own file").click()
    page.locator("input[type=file]").set_input_files(STUDIO / "sample_texts/dated_en.jsonl")
    expect(page.get_by_text("suits these texts")).to_contain_text("contextual")
    page.get_by_role("button", name="Use contextual").click()
    expect(page).to_have_url(re.compile("preset=contextual"))
