"""The Patterns page in a browser."""

from browsing import go_to, settled
from kinds_of_story import labelled
from playwright.sync_api import expect

from segcl_core.config import Config
from segcl_core.corpus import Corpus, Document
from segcl_core.jobs.train_run import train_run
from segcl_core.runs.managing import packed_run
from segcl_core.support.progress import silent


def search(page, words):
    page.get_by_role("textbox", name="Search").fill(words)
    page.keyboard.press("Enter")
    settled(page)


def test_search_takes_whole_words_in_any_form_and_survives_back(page, server):
    page.goto(f"{server}/patterns?view=patterns")
    cards = page.locator(".pattern_cards article")
    expect(cards).to_have_count(12)
    search(page, "pers")
    expect(page.get_by_text("Clear the search")).to_be_visible()
    for typed, lemma in (("said", "say"), ("won", "win")):
        search(page, typed)
        expect(cards.first).to_be_visible()
        expect(cards.filter(has_not=page.locator(".label", has_text=lemma))).to_have_count(0)
    found = cards.all_inner_texts()

    go_to(page, "Runs")
    expect(page.get_by_role("heading", name="Runs", exact=True)).to_be_visible()
    settled(page)
    page.go_back()
    expect(page.get_by_role("textbox", name="Search")).to_have_value("won")
    expect(cards).to_have_text(found, use_inner_text=True)


def test_the_next_page_opens_at_its_top(page, server):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{server}/patterns?view=patterns")
    first = page.locator(".pattern_cards article").first
    before = first.get_attribute("aria-label")
    page.get_by_role("button", name="Next page").click()
    expect(first).not_to_have_attribute("aria-label", before)
    expect(first).to_be_in_viewport(ratio=1)


def test_a_card_quotes_the_whole_match_with_its_words_marked(page, server, tmp_path):
    texts = (f"Anna Berg said the dam was safe. Rain fell. Berg urged calm. Item {i}." for i in range(3))
    corpus = Corpus("written", tuple(Document(i, text) for i, text in enumerate(texts)))
    run = train_run(corpus, Config(epochs=0, language="en"), tmp_path / "dam", silent)
    page.goto(f"{server}/runs")
    upload = {"name": "run.zip", "mimeType": "application/zip", "buffer": packed_run(run)}
    page.get_by_label("Import a run").locator("input").set_input_files(upload)
    expect(page.get_by_role("heading", name="dam")).to_be_visible()

    page.goto(f"{server}/patterns?view=patterns")
    search(page, "said urged")
    quote = page.get_by_role("article", name="PERSON → say; PERSON → urge", exact=True).locator("blockquote").first
    expect(quote).to_have_text("Anna Berg said the dam was safe. … Berg urged calm.")
    expect(quote.locator("mark")).to_have_text(["Anna Berg said", "Berg urged"])


def test_the_page_opens_on_scripts_which_can_be_read_and_renamed(page, server, tmp_path):
    page.goto(f"{server}/patterns?run=demo-en")
    search(page, "earthquake")
    expect(page.get_by_role("article", name="earthquake").locator(".node").first).to_contain_text("shake")

    corpus = Corpus("kinds", tuple(Document(i, *row) for i, row in enumerate(labelled())))
    run = train_run(corpus, Config(epochs=0, language="en"), tmp_path / "kinds", silent)
    page.goto(f"{server}/runs")
    upload = {"name": "run.zip", "mimeType": "application/zip", "buffer": packed_run(run)}
    page.get_by_label("Import a run").locator("input").set_input_files(upload)
    expect(page.get_by_role("heading", name="kinds")).to_be_visible()

    page.goto(f"{server}/patterns?run=kinds")
    card = page.get_by_role("article", name="trials")
    card.get_by_text("Examples").click()
    expect(card.locator("blockquote .action").first).to_be_visible()
    card.get_by_text("Patterns and DFS codes").click()
    expect(card.locator("code").first).to_contain_text("(0, 1, ")
    card.get_by_role("button", name="Rename").click()
    page.keyboard.type("<b>Courts</b>")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="<b>Courts</b>")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="<b>Courts</b>")).to_be_visible()
