"""Inspect in a browser: the story, its graph, and how the parts highlight each other. The texts are model-written."""

import re
from itertools import combinations

import pytest
from browsing import drawn_nodes, go_to, open_inspect, open_sample, paste, settled, show_whole_graph
from playwright.sync_api import expect

from segcl_core.corpus.samples import sample_articles

CHINESE = next(text for text in sample_articles().values() if "。" in text)
FLOOD = """Ada Quill closed the harbour in Lisbon on Monday. She did not sign the contract. The union said that
Brightwater Ferries cancelled forty sailings."""


def assert_readable(nodes):
    assert min(node["fontSize"] for node in nodes) >= 12 - 1e-6
    for a, b in combinations(nodes, 2):
        is_beside = abs(a["x"] - b["x"]) >= (a["width"] + b["width"]) / 2 - 0.5
        assert is_beside or abs(a["y"] - b["y"]) >= (a["height"] + b["height"]) / 2 - 0.5, (a["label"], b["label"])


def lit_nodes(page):
    return [node for node in drawn_nodes(page, scroll=False) if node["isLit"]]


def test_the_first_screen_is_seven_events_beside_their_graph(page, server):
    open_sample(page, server)
    events = page.locator("#story li")
    expect(events).to_have_count(7)
    expect(events.last).to_be_in_viewport()
    expect(events.first.locator(".why")).to_contain_text(re.compile(r"usual step “buy”, in \d+% of such stories"))
    expect(page.locator("#story")).not_to_contain_text("ACTION")
    nodes = drawn_nodes(page, scroll=False)
    assert_readable(nodes)
    assert all(node["inFrame"] and node["y"] + node["height"] / 2 < 720 for node in nodes)
    assert sorted(node["label"][0] for node in nodes if " · " in node["label"]) == list("1234567")


def test_the_script_lights_its_steps_and_follows_the_support(page, server):
    open_sample(page, server)
    script, steps = page.locator("#script"), page.locator("#script .steps").first.locator(".step")
    expect(script.locator(".title")).to_have_text("Reads like: takeover")
    expect(page.locator("#text mark.held").first).to_have_text("buys")
    script.get_by_role("button", name="complete").click()
    expect(page.locator("#story li.lit")).to_contain_text("complet")
    assert any("complet" in node["label"] for node in lit_nodes(page))
    count = steps.count()
    page.get_by_role("slider", name="Minimum support").focus()
    page.keyboard.press("ArrowRight")
    expect(steps).to_have_count(count - 1)
    paste(page, "The choir sang two hymns. The audience applauded the soloist.")
    expect(script).to_contain_text("No script fits")


def test_an_event_shows_its_names_time_place_negation_and_source(page, server):
    open_inspect(page, server, FLOOD)
    show_whole_graph(page)
    events = page.locator("#story .statement")
    expect(events.filter(has_text="closed").locator(".marked")).to_have_text(
        ["Ada Quill", "closed", re.compile("the harbour"), "Lisbon", "Monday"]
    )
    expect(events.filter(has_text="sign")).to_contain_text("She [Ada Quill] did not sign the contract negated")
    expect(events.filter(has_text="claimed").locator(".source")).to_have_text("The union")
    assert "(claimed) cancelled" in {node["label"] for node in drawn_nodes(page)}


def test_the_result_of_a_click_is_in_view(page, server):
    open_sample(page, server, 700, 720)
    page.locator("#blocks tbody tr").last.click()
    expect(page.locator("#frame")).to_be_in_viewport(ratio=0.5)
    page.locator("#story li").last.locator(".rank").click()
    expect(page.locator("#story li.lit blockquote")).to_be_in_viewport(ratio=0.9)


def test_one_control_grows_the_story_to_the_whole_graph(page, server):
    open_sample(page, server)
    steps, sizes = page.get_by_role("slider", name="Events shown"), [len(drawn_nodes(page))]
    page.get_by_role("button", name="One event more").click()
    expect(page.locator("#story li")).to_have_count(8)
    for step in ("8", "10", "14", "20", "30", steps.get_attribute("max")):
        steps.fill(step)
        nodes = drawn_nodes(page)
        assert_readable(nodes)
        sizes.append(len(nodes))
    assert sizes == sorted(set(sizes))
    expect(page.locator("#counts")).to_have_text(f"{sizes[-1]} of {sizes[-1]} nodes")

    settled(page)
    go_to(page, "Runs")
    expect(page.get_by_role("heading", name="Runs", exact=True)).to_be_visible()
    go_to(page, "Inspect")
    expect(page.locator("#step-count")).to_have_text("The whole graph")


def test_labels_stay_apart_in_a_wider_font(page, server):
    open_sample(page, server)
    page.locator(".explorer").evaluate("(root) => (root.style.fontFamily = 'monospace')")
    show_whole_graph(page)
    assert_readable(drawn_nodes(page))


def test_event_pattern_node_and_phrase_light_each_other(page, server):
    open_sample(page, server)
    event = page.locator("#story li").first
    pattern = "Halvern Logistics → ACTION → Ostrava Coldway"

    def assert_all_are_lit():
        expect(event).to_have_class(re.compile("lit"))
        expect(page.locator("#patterns tr.lit").get_by_text(pattern, exact=True)).not_to_have_count(0)
        expect(page.locator("#text mark.predicate.lit")).not_to_have_count(0)
        assert {"Halvern Logistics", "1 · (planned) to buy", "Ostrava Coldway"} <= {
            node["label"] for node in lit_nodes(page)
        }

    def clear():
        page.keyboard.press("Escape")
        expect(page.locator(".explorer .lit")).to_have_count(0)

    verb = next(node for node in drawn_nodes(page) if node["label"].startswith("1 · "))
    page.mouse.click(verb["x"], verb["y"])
    assert_all_are_lit()
    phrase = page.locator("#text mark.predicate.lit").first.element_handle()
    row = page.locator("#patterns").get_by_text(pattern, exact=True).first
    for target in (event.locator(".rank"), row, phrase):
        clear()
        target.click()
        assert_all_are_lit()


def test_a_phrase_selects_its_node_and_the_graph_moves_to_it(page, server):
    open_sample(page, server)
    phrase = page.locator("#text mark.subject", has_text="Investors")
    for is_zoomed in (False, True):  # first its event is not among the seven, then its node is outside the frame
        if is_zoomed:
            page.keyboard.press("Escape")
            show_whole_graph(page)
            for _ in range(5):
                page.get_by_role("button", name="Zoom in").click()
        assert not any(node["inFrame"] for node in drawn_nodes(page) if node["label"] == "Investors")
        phrase.click()
        expect(page.locator("#text .lit")).to_have_text(["Investors"])
        expect(page.locator("#parse")).to_be_hidden()
        (node,) = (node for node in lit_nodes(page) if node["label"] == "Investors")
        assert node["inFrame"]
        assert 0 < node["y"] < 720


def test_the_parse_covers_no_node_and_closing_it_keeps_the_highlight(page, server):
    open_sample(page, server)
    page.get_by_role("button", name="Parse of sentence 4", exact=True).click()
    expect(page.locator("#arcs")).to_contain_text("nsubj")
    parse, graph = (page.locator(part).bounding_box() for part in ("#parse", "#frame"))
    assert parse["x"] + parse["width"] <= graph["x"]
    lit = lit_nodes(page)
    assert lit
    assert all(node["inFrame"] and 0 < node["y"] < 720 for node in lit)
    page.get_by_role("button", name="Close", exact=True).click()
    expect(page.locator("#parse")).to_be_hidden()
    expect(page.locator(".sentence.lit")).to_have_count(1)
    assert [node["id"] for node in lit_nodes(page)] == [node["id"] for node in lit]


def test_the_keyboard_reaches_events_nodes_and_phrases(page, server):
    open_sample(page, server)
    page.get_by_role("button", name="One event more").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#story li").first.locator("blockquote")).to_be_visible()
    page.locator("#graph").focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#counts")).to_contain_text("Selected: ")
    for key in ("Escape", "Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#text mark").first).to_have_class(re.compile("lit"))
    page.keyboard.press("Tab")
    expect(page.locator("#patterns tbody tr").first).to_be_focused()


@pytest.mark.parametrize(("width", "theme"), [(900, "dark"), (390, "light")])
def test_a_narrow_screen_has_whole_controls_and_readable_labels(page, server, width, theme):
    page.emulate_media(color_scheme=theme)
    open_sample(page, server, width, 800)
    cut_off = """(elements) => elements.filter((each) => each.checkVisibility() && (
        each.scrollWidth > each.clientWidth + 1 || each.getBoundingClientRect().right > innerWidth
    )).map((each) => each.textContent)"""
    controls = page.locator(":is(.st-key-settings, .st-key-article-row) :is(p, button), .explorer header button")
    assert controls.evaluate_all(cut_off) == []
    for text in ("", CHINESE):
        if text:
            paste(page, text)
            expect(page.locator("#source")).to_contain_text("Chinese")
        nodes = drawn_nodes(page)
        assert_readable(nodes)
        assert all(node["inFrame"] for node in nodes)
    show_whole_graph(page)
    assert_readable(drawn_nodes(page))


def test_the_labels_of_arrows_cover_no_other_label_and_no_node(page, server):
    text = "The court backed a ban on nets in May at a hearing in Oslo after a protest by crews from Bergen."
    open_inspect(page, server, text)
    expect(page.locator("#story")).to_contain_text("backed")
    page.wait_for_function("(graph) => graph.labels.length > 2", arg=page.locator("#graph").element_handle())
    labels, nodes = page.locator("#graph").evaluate(
        "({ labels, network }) => [labels, Object.keys(network.getPositions()).map((id) => network.getPosition(id))]"
    )
    assert "ban on" in [box["label"] for box in labels]
    for a, b in combinations(labels, 2):
        assert a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
    assert not any(a["left"] < n["x"] < a["right"] and a["top"] < n["y"] < a["bottom"] for a in labels for n in nodes)
