"""The app as a user meets it: a real server, and Chromium."""

import json

from browsing import PATIENCE, drawn_nodes, go_to, open_inspect, paste, settled, show_whole_graph
from playwright.sync_api import expect

ENGLISH = """Storm closes port of Vigo

A storm closed the port of Vigo on Monday. The storm sank two trawlers and damaged a crane. Harbour master Inés Cabral
did not reopen the port on Tuesday. Cabral ordered an inspection. Such weather!"""
CHINESE = "华岳集团周一收购了一家电池公司。华岳集团将在合肥建设工厂。董事长李明表示，华岳集团不会裁员。"


def assert_skeleton_is_highlighted(page, member):
    show_whole_graph(page)
    settled(page)
    nodes = drawn_nodes(page)
    assert member in [node["label"] for node in nodes if node["inSkeleton"]]
    assert {node["inSkeleton"] for node in nodes} == {True, False}
    for node in nodes:
        assert node["pixel"][3] == 255
        assert (min(node["pixel"][:3]) < 100) == node["inSkeleton"], node


def test_a_deep_link_on_a_fresh_server_has_the_frame_and_a_map(page, server):
    page.goto(f"{server}/embeddings")
    expect(page.get_by_text("After training · UMAP")).to_be_visible()
    expect(page.locator(".scatterlayer .point")).to_have_count(2 * 252)
    go_to(page, "Train")
    expect(page.get_by_text("Built-in English demo").first).to_be_visible()


def test_the_whole_job(page, server, stories, tmp_path):
    open_inspect(page, server, ENGLISH)
    expect(page.locator("#blocks")).to_contain_text("did not reopen")
    assert_skeleton_is_highlighted(page, "closed")
    page.get_by_text("Skeleton only").click()
    settled(page)
    assert all(node["inSkeleton"] for node in drawn_nodes(page))
    page.get_by_text("Skeleton only").click()

    paste(page, CHINESE)
    expect(page.locator("#source")).to_contain_text("Chinese")
    assert_skeleton_is_highlighted(page, "收购了")

    go_to(page, "Train")
    page.get_by_role("combobox", name="Corpus").click()
    page.get_by_role("option", name="Your own file").click()
    corpus = tmp_path / "mine.jsonl"
    corpus.write_text("\n".join(json.dumps({"text": story.text, "label": story.label}) for story in stories))
    page.locator("input[type=file]").set_input_files(corpus)
    expect(page.get_by_text("mine.jsonl: 24 texts")).to_be_visible()
    settled(page)
    page.get_by_role("slider", name="Event weight").press("ArrowRight")
    settled(page)
    page.set_viewport_size({"width": 1280, "height": 600})
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("heading", name="Training…")).to_be_in_viewport()
    page.reload()
    expect(page.get_by_role("heading", name="Training finished")).to_be_visible()
    expect(page.get_by_text("Wₑ 2 ·").first).to_be_visible()
    expect(page.locator(".scatterlayer .js-line")).to_have_count(5)

    page.get_by_role("button", name="See its embeddings").click()
    expect(page.get_by_text("After training · PCA")).to_be_visible()
    expect(page.get_by_text("After training · UMAP")).to_be_visible(timeout=PATIENCE)
    expect(page.locator(".scatterlayer .point")).to_have_count(2 * 24)
    page.get_by_role("button", name="View").click()
    page.get_by_text("3-D", exact=True).click()
    expect(page.locator(".gl-container #scene")).to_have_count(2)


def test_nodes_blocks_and_patterns_lead_to_their_sentences(page, server):
    open_inspect(page, server, ENGLISH)
    show_whole_graph(page)
    lit = page.locator(".sentence.lit")

    person = next(node for node in drawn_nodes(page) if "Cabral" in node["label"])
    page.mouse.click(person["x"], person["y"])
    expect(lit).to_contain_text(["Harbour master", "Cabral ordered"])

    page.locator("#blocks tr", has_text="two trawlers").first.click()
    expect(lit).to_have_text(["The storm sank two trawlers and damaged a crane."])

    page.locator("#patterns").get_by_text("storm → ACTION", exact=True).click()
    expect(lit.last).to_contain_text("The storm sank")
    expect(lit.filter(has_text="Cabral")).to_have_count(0)

    page.locator(".sentence", has_text="Cabral ordered").locator(".number").click()
    expect(page.locator("#arcs")).to_contain_text("nsubj")
    expect(page.locator("#rules")).to_contain_text("Cabral · ordered · an inspection — rule: direct object")
    page.locator(".sentence", has_text="Such weather").click()
    expect(page.locator("#rules")).to_contain_text("No event. The parser found no verb")


def test_markup_stays_text(page, server):
    markup = '<img src=x onerror="window.ran=1"> <a href="/x">link</a> ![i](/i.png) $x$'
    open_inspect(page, server, f"The editor published {markup}. The editor removed <b>the tag</b>.")
    expect(page.locator("#text")).to_contain_text(markup)
    show_whole_graph(page)
    for node in drawn_nodes(page):
        page.mouse.move(node["x"], node["y"], steps=3)
        expect(page.locator(".vis-tooltip")).to_contain_text(node["title"].splitlines()[0])
    expect(page.locator(".explorer img, .explorer a")).to_have_count(0)
    assert page.evaluate("window.ran") is None
