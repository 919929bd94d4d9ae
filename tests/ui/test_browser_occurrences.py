import re

from browsing import settled
from playwright.sync_api import expect
from test_browser_events import add_corpus, enter, on_screen

from segcl_core.support.folders import STUDIO

DEMO = STUDIO / "sample_texts/dated_en.jsonl"


def entries(place):
    return [" ".join(text.split()) for text in place.locator(".entry").all_text_contents()]


def choose(page, box, words):
    page.get_by_role("button", name="Regroup").click()
    page.get_by_role("combobox", name=box).fill(words)
    page.get_by_role("option", name=words).click()
    page.get_by_text(box).click()
    settled(page)


def test_from_an_upload_to_a_sentence_and_a_report(page, server, tmp_path):
    add_corpus(page, server, DEMO)
    page.get_by_role("radio", name="Occurrences").click()
    settled(page)
    page.locator(".st-key-occurrences").get_by_text("Norvane buys").click()
    expect(page.locator(".sides")).to_contain_text(re.compile(r"\$420 million.*\$480 million", re.DOTALL))
    settled(page)
    page.reload()
    page.locator(".sides").get_by_role("link", name="Northern Wire").click()
    sentence = "Norvane Group acquired Quillon Robotics for $480 million yesterday"
    expect(page.locator(".st-key-panel")).to_contain_text(sentence)
    shown = entries(page)

    with page.expect_download() as download:
        page.get_by_role("button", name="Report").click()
    download.value.save_as(file := tmp_path / "report.html")
    page.get_by_role("button", name="Open in Inspect").click()
    expect(page.locator("#story")).to_contain_text("2024-03-20")

    page.goto(file.as_uri())
    section = page.locator("section", has_text="Norvane buys")
    assert entries(section) == shown
    section.locator(".sides").get_by_role("link", name="Northern Wire").click()
    expect(page.locator("mark:has(:target)")).to_have_text(sentence)
    expect(page.locator("mark:has(:target)")).to_be_in_viewport()
    expect(section.locator("details p").first).to_be_hidden()
    page.emulate_media(media="print")
    assert section.locator("details p").first.evaluate("(quote) => quote.checkVisibility()")


def test_the_demo_is_merged_split_and_reset(page, server):
    page.goto(f"{server}/events?show=occurrences&corpus=demo-en")
    page.get_by_role("button", name="Try the dated demo").click()
    listed = page.locator(".st-key-occurrences")
    expect(listed).to_contain_text("4 texts", timeout=400_000)
    expect(listed).to_contain_text("Port Calder")
    settled(page)
    choose(page, "The same happening as", "Orsk Vale")
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(listed).to_contain_text("6 texts")
    settled(page)
    page.reload()
    expect(listed).to_contain_text("6 texts")
    choose(page, "Texts about another happening", "Search ends")
    page.get_by_role("button", name="Split off").click()
    expect(listed).to_contain_text("5 texts")
    settled(page)
    page.get_by_role("button", name="Regroup").click()
    page.get_by_role("button", name="Reset all occurrences").click()
    expect(listed).to_contain_text("4 texts")


def test_a_like_verb_is_switched_off_and_stays_off(page, server):
    add_corpus(page, server, DEMO)
    enter(page, "Action", "dismiss")
    assert [row[1] for row in on_screen(page)] == ["sack", "fire", "dismiss"]
    page.locator(".st-key-like-verbs").get_by_text("fire").click()
    expect(page).to_have_url(re.compile("unlike=fire"))
    page.reload()
    assert [row[1] for row in on_screen(page)] == ["sack", "dismiss"]


def test_the_user_dates_a_pasted_article(page, server):
    page.goto(server)
    page.get_by_role("textbox", name="Or paste").fill("Police arrested two men in Leeds on Monday.")
    page.get_by_role("button", name="Analyse").click()
    expect(page.locator("#story")).to_contain_text("two men")
    expect(page.locator("#story")).not_to_contain_text("2024")
    settled(page)
    page.get_by_role("button", name="More settings").click()
    settled(page)
    page.get_by_test_id("stDateInput").get_by_role("spinbutton").first.click()
    page.keyboard.type("20240306", delay=60)
    page.get_by_role("heading", name="Inspect").click()  # the box sends its date when it loses the focus
    expect(page.locator("#story")).to_contain_text("2024-03-04")
