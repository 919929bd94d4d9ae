import re

import pandas as pd
from browsing import go_to, new_page, settled
from lawsuits import lawsuits
from playwright.sync_api import expect
from saved_files import CASES

from segcl_core.runs.managing import packed_run
from segcl_core.runs.run import built_in_run


def add_corpus(page, server, file):
    page.goto(f"{server}/events")
    page.get_by_role("button", name="Add a corpus").click()
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Find the events").click()
    expect(page.get_by_role("combobox", name="Corpus").first).to_have_value(re.compile(file.name.split(".")[0]))
    expect(page).to_have_url(re.compile(f"corpus={file.name.split('.')[0]}"))
    settled(page)
    expect(page.get_by_role("textbox", name="Actor")).to_be_visible(timeout=400_000)
    settled(page)


def enter(page, name, words):
    page.get_by_role("textbox", name=name, exact=True).fill(words)
    page.get_by_role("textbox", name=name, exact=True).press("Enter")
    settled(page)


def on_screen(page):
    """The actor, lemma and target of each row."""
    rows = page.locator(".st-key-event-rows tbody tr")
    expect(rows.first).to_be_attached()
    return rows.evaluate_all("(rows) => rows.map((row) => [...row.cells].slice(1, 4).map((cell) => cell.textContent))")


def click_first_event(page):
    settled(page)
    page.locator(".st-key-event-rows tbody td").first.click()


def downloaded(page):
    page.get_by_role("button", name="Sheet").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="events.csv").click()
    page.keyboard.press("Escape")
    return pd.read_csv(download.value.path(), keep_default_na=False)


def follow(page, name):
    """Find what a person did, download it, and open the first event's article."""
    enter(page, "Actor", name)
    expect(page).to_have_url(re.compile("actor="))
    sheet = downloaded(page)
    expect(page.get_by_text(re.compile(f"^{len(sheet)} of .* events.*mistakes"))).to_be_visible()
    rows = on_screen(page)
    assert [row[:2] for row in rows] == sheet[["actor", "lemma"]].to_numpy().tolist()
    headings = [
        heading.lower().replace(" ", "_") for heading in page.locator(".st-key-event-rows th").all_inner_texts()
    ]
    assert headings == [column for column in sheet.columns if column not in ("sentence", "start", "end")]
    click_first_event(page)
    expect(page.locator(".st-key-panel")).to_contain_text(sheet["sentence"][0])
    page.get_by_role("button", name="Open in Inspect").click()
    expect(page.locator("#graph[data-nodes]")).to_be_visible()
    expect(page.get_by_role("textbox")).not_to_have_value("")
    assert sheet["sentence"][0] in " ".join(page.get_by_role("textbox").input_value().split())
    return sheet


def test_following_one_person_through_wikinews(page, server, reference_data):
    add_corpus(page, server, reference_data / "corpora" / "wikinews.jsonl.gz")
    sheet = follow(page, "Barack Obama")
    assert len(sheet) > 25
    assert sheet["actor"].str.contains("Barack Obama").all()
    assert sheet["url"].str.contains("wikinews").all()


def test_a_corpus_its_filters_and_its_names_outlast_a_reload(page, server, tmp_path):
    add_corpus(page, server, lawsuits(tmp_path))
    assert follow(page, "Quill")["id"].tolist() == ["a", "a", "b", "d"]
    go_to(page, "Events")
    expect(page.get_by_role("textbox", name="Actor")).to_have_value("Quill")
    page.get_by_role("button", name="Names").click()
    page.locator(".st-key-split-Ms-Quill button").first.click()
    settled(page)
    page.reload()
    expect(page.get_by_role("textbox", name="Actor")).to_have_value("Quill")
    enter(page, "Actor", "Ms Quill")
    expect(page.get_by_text(re.compile("^2 of .*mistakes"))).to_be_visible()
    enter(page, "Actor", "Ada Quill")
    page.get_by_role("radio", name="Was done to them").click()
    expect(page.locator(".st-key-event-rows .marked.actor").first).to_have_text("Tessary")
    page.get_by_role("radio", name="Whom with").click()
    expect(page.get_by_test_id("stPlotlyChart")).to_contain_text("Bolt Foods")
    page.get_by_role("radio", name="Timeline").click()
    expect(page.get_by_test_id("stPlotlyChart")).to_contain_text("Events per day")
    removed = (corpus := page.get_by_role("combobox", name="Corpus").first).input_value()
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("This cannot be undone")).to_be_visible()
    expect(corpus).to_have_value(removed)
    page.get_by_role("button", name="Delete permanently").click()
    expect(corpus).not_to_have_value(removed)


def test_sorting_and_the_parser_of_an_opened_row(page, server, tmp_path):
    add_corpus(page, server, lawsuits(tmp_path))
    page.locator(".st-key-event-rows").get_by_role("button", name="Lemma").click()
    expect(page.locator(".st-key-event-rows tbody td").nth(2)).to_have_text("arrest")
    enter(page, "Actor", "Reed")
    page.get_by_text("Accurate parser").click()
    expect(page.get_by_text(re.compile("^1 of .*en_core_web_trf"))).to_be_visible()
    click_first_event(page)
    page.get_by_role("button", name="Open in Inspect").click()
    expect(page.locator("#source")).to_contain_text("en_core_web_trf")


def test_an_order_of_dates_is_asked_for_in_the_preview_and_again_on_the_page(page, server):
    page.goto(f"{server}/events")
    page.get_by_role("button", name="Add a corpus").click()
    page.locator("input[type=file]").set_input_files(CASES / "dates-ambiguous.csv")
    page.get_by_text("Day first: 2024-03-02").click()
    expect(page.get_by_text("Dates from 2024-03-02 to 2024-03-11")).to_be_visible()

    add_corpus(page, server, CASES / "dates-ambiguous.csv")
    page.goto(f"{page.url}&since=2024-08-01")
    page.get_by_text("Month first: 2024-02-03").click()
    expect(page.get_by_text(re.compile("in 2 of 6 texts.*mistakes"))).to_be_visible()
    page.reload()
    expect(page.get_by_text(re.compile("in 2 of 6 texts.*mistakes"))).to_be_visible()


def test_a_tab_stays_on_a_run_that_another_tab_renames(page, server, browser, tmp_path):
    (packed := tmp_path / "first.zip").write_bytes(packed_run(built_in_run("zh")))
    with new_page(browser) as other:
        other.goto(f"{server}/runs")
        other.locator("input[type=file]").set_input_files(packed)
        expect(other.get_by_role("button", name="Rename")).to_be_visible()
        page.goto(f"{server}/embeddings")
        page.get_by_role("radio", name="Cluster").click()
        expect(page.get_by_role("textbox", name="Name of cluster 2")).to_be_visible()
        other.get_by_role("button", name="Rename").click()
        enter(other, "New name", "second")
        expect(other.get_by_role("heading", name="second")).to_be_visible()
        enter(page, "Name of cluster 2", "Typed late")
        expect(page.get_by_role("combobox", name="Run")).to_have_value(re.compile("^second"))
        expect(page.get_by_test_id("stApp")).to_contain_text("Typed late")
        other.get_by_role("button", name="Delete").click()
        other.get_by_role("button", name="Delete permanently").click()
        expect(other.get_by_role("heading", name="second")).to_have_count(0)


def test_events_like_one_open_their_articles(page, server):
    page.goto(f"{server}/events?corpus=demo-en&action=win")
    click_first_event(page)
    page.get_by_text("Events like this one").click()
    page.locator(".st-key-panel").get_by_role("button", name=re.compile("won|win")).first.click()
    expect(page.locator("#graph[data-nodes]")).to_be_visible()


def test_a_clusters_name_outlasts_the_tab(page, server):
    for is_first_visit in (True, False):
        page.goto(f"{server}/embeddings")
        page.get_by_role("radio", name="Cluster").click()
        if is_first_visit:
            enter(page, "Name of cluster 2", "My group")
    expect(page.get_by_role("textbox", name="Name of cluster 2")).to_have_value("My group")
    for open_sheet in (page.get_by_role("button", name="Sheet").click, lambda: page.goto(f"{server}/runs")):
        open_sheet()
        with page.expect_download() as download:
            page.get_by_role("button", name="texts.csv").click()
        assert set(pd.read_csv(download.value.path()).query("cluster == 2")["cluster_name"]) == {"My group"}
