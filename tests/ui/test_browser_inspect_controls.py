"""Inspect in a browser: its sliders, a reload, opened files and downloads. The texts are model-written."""

import csv
import io
import re
import subprocess

import networkx
import pytest
from browsing import drawn_nodes, new_page, open_inspect, open_sample, paste, settled, show_whole_graph
from playwright.sync_api import expect

ARTICLE = """Quillon Marine bought a shipyard in Vigo on Monday. The mayor praised Quillon Marine. Quillon Marine hired
ninety welders. The union did not accept the offer. The welders blocked the gate. Such dreadful weather!"""


def download(page, name, folder):
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    started.value.save_as(folder / name)
    page.keyboard.press("Escape")
    return folder / name


def test_every_step_of_minimum_support_and_y_acts_and_says_how(page, server):
    open_sample(page, server)
    effect = page.locator(".st-key-effect")

    def messages(name, key):
        slider = page.get_by_role("slider", name=name)
        steps = int(slider.get_attribute("max")) - int(slider.input_value()) if key == "ArrowRight" else 3
        assert steps > 1
        for _ in range(steps):
            before = effect.inner_text()
            slider.press(key)
            expect(effect).not_to_have_text(before)
            settled(page)
            yield effect.inner_text()

    for message in messages("Minimum support", "ArrowRight"):
        assert re.match(r"Minimum support: \d+% → \d+%\..* (Steps of the script|Matched patterns): ", message)
    changes = list(messages("Similarity threshold y", "ArrowLeft"))
    assert all(re.match(r"Similarity threshold y: .* Similarity edges: \d+ → \d+\.", message) for message in changes)
    assert all(re.search(r"In the skeleton, |The skeleton stayed the same", message) for message in changes)


def test_a_skeleton_size_of_zero_is_named_as_the_cause(page, server):
    open_sample(page, server)
    page.get_by_role("slider", name="Skeleton size").press("Home")
    expect(page.get_by_test_id("stAlert")).to_contain_text("The skeleton size is 0")
    expect(page.locator("#story li.core")).to_have_count(0)
    expect(page.locator("#story li")).to_have_count(7)


def test_moving_y_keeps_the_zoom(page, server):
    open_sample(page, server)
    camera = "({ network }) => [network.getScale(), network.getViewPosition()]"
    for is_whole in (False, True):
        if is_whole:
            show_whole_graph(page)
            settled(page)
        fitted = page.locator("#graph").evaluate(camera)
        page.get_by_role("button", name="Zoom in").click()
        zoomed, before = page.locator("#graph").evaluate(camera), page.locator(".st-key-effect").inner_text()
        assert zoomed[0] > fitted[0]
        page.get_by_role("slider", name="Similarity threshold y").press("End" if is_whole else "Home")
        expect(page.locator(".st-key-effect")).not_to_have_text(before)
        settled(page)
        scale, position = page.locator("#graph").evaluate(camera)
        assert (scale, position) == (pytest.approx(zoomed[0]), pytest.approx(zoomed[1], abs=1))


def test_a_pasted_article_survives_a_reload_in_its_own_tab_alone(page, server, tmp_path_factory):
    open_inspect(page, server, ARTICLE)
    for _ in range(2):
        page.reload()
        expect(page.locator("#text")).to_contain_text("Quillon Marine bought")
        expect(page.get_by_role("textbox")).to_have_value(ARTICLE)
    assert "Quillon" not in page.url

    other = new_page(page.context.browser)
    open_sample(other, server)
    expect(other.locator("#text")).to_contain_text("Halvern")
    other.close()
    folders = [*tmp_path_factory.getbasetemp().glob("server*"), *tmp_path_factory.getbasetemp().glob("results*")]
    # In another process: closing the cache's file in this one would drop SQLite's locks, and so damage the cache.
    assert subprocess.run(["grep", "-rl", "Quillon Marine", *folders]).returncode == 1

    page.get_by_role("combobox", name="Pick a sample").click()
    page.get_by_role("option").first.click()
    expect(page.locator("#text")).to_contain_text("Halvern")
    settled(page)
    page.reload()
    open_sample(page, server)
    expect(page.locator("#text")).to_contain_text("Halvern")


def test_a_page_with_only_a_script_notice_is_refused(page, server):
    open_sample(page, server)
    saved = b"<html><body><noscript>You need to enable JavaScript to run this app.</noscript><div id=root></div></html>"
    page.get_by_role("button", name="Open a file").click()
    page.locator("input[type=file]").set_input_files({"name": "app.html", "mimeType": "text/html", "buffer": saved})
    expect(page.get_by_text("No article was found in app.html")).to_be_visible()
    expect(page.locator("#text")).to_contain_text("Halvern")


def test_the_downloaded_graphs_are_the_graph_on_the_screen(page, server, tmp_path):
    open_inspect(page, server, ARTICLE)
    exported = new_page(page.context.browser)

    def assert_downloads_agree():
        show_whole_graph(page)
        settled(page)
        nodes = drawn_nodes(page)
        ends = page.locator("#graph").evaluate("({ network }) => network.body.data.edges.map((e) => [e.from, e.to])")
        exported.goto(download(page, "graph.html", tmp_path).as_uri())
        assert [node["label"] for node in drawn_nodes(exported)] == [node["label"] for node in nodes]
        graph = networkx.read_graphml(download(page, "graph.graphml", tmp_path), node_type=int)
        assert graph.is_directed()
        assert (set(graph), set(graph.edges)) == ({node["id"] for node in nodes}, set(map(tuple, ends)))
        return nodes, graph

    page.get_by_role("button", name="More settings").click()
    page.get_by_text("Context nodes").click()
    page.keyboard.press("Escape")
    settled(page)
    nodes, graph = assert_downloads_agree()
    assert "context" in {node["kind"] for node in nodes}
    arrows = {(graph.nodes[source]["label"], graph.nodes[target]["label"]) for source, target in graph.edges}
    assert {("The mayor", "praised"), ("praised", "Quillon Marine")} <= arrows

    page.get_by_text("Skeleton only").click()
    settled(page)
    nodes, _ = assert_downloads_agree()
    assert {node["inSkeleton"] for node in nodes} == {True}
    exported.close()


def test_the_downloaded_tables_number_sentences_as_the_screen_does(page, server, tmp_path):
    def table(name):
        return list(csv.DictReader(io.StringIO(download(page, name, tmp_path).read_text(encoding="utf-8-sig"))))

    open_inspect(page, server, ARTICLE)
    events = table("events.csv")
    expect(page.locator("#blocks td:first-child")).to_have_text([row["sentence_number"] for row in events])
    assert [int(row["sentence"]) + 1 for row in events] == [int(row["sentence_number"]) for row in events]
    story = table("story.csv")
    expect(page.locator("#story li.core")).to_have_count(sum(row["in_skeleton"] == "True" for row in story))
    expect(page.locator("#story .quote")).to_have_text([re.compile(re.escape(row["quote"][:2])) for row in story])
    expect(page.locator("#story blockquote")).to_contain_text([f"Sentence {row['sentence_number']}:" for row in story])


def test_an_encoding_applies_to_the_opened_file_and_spares_a_later_article(page, server, tmp_path):
    def choose(encoding):
        page.get_by_role("combobox", name="Encoding").fill(encoding)
        page.keyboard.press("Enter")
        settled(page)

    (file := tmp_path / "a.txt").write_bytes("The mayor of Łódź opened the new bridge.".encode("cp1250"))
    open_sample(page, server)
    page.get_by_role("button", name="Open a file").click()
    page.locator("input[type=file]").set_input_files(file)
    settled(page)
    choose("cp1250")
    expect(page.locator("#text")).to_contain_text("Łódź")
    page.get_by_role("button", name="Open a file").click()
    paste(page, pasted := "The council closed the library on Monday.")
    page.get_by_role("button", name="Open a file").click()
    choose("cp1252")
    expect(page.locator("textarea")).to_have_value(pasted)


def test_a_slow_browser_has_every_message_that_the_server_refers_to(page, server):
    """The server's answers arrive late and together, as on a busy machine."""
    held, sockets, is_holding = [], [], False

    def relay(socket):
        sockets.append(socket)
        socket.connect_to_server().on_message(lambda message: (held.append if is_holding else socket.send)(message))

    def move(*keys):
        for key in keys:
            page.get_by_role("slider", name="Skeleton size").press(key)
            page.evaluate("quiet()")

    page.route_web_socket(re.compile("_stcore/stream"), relay)
    open_sample(page, server)
    is_holding = True
    move("Home", *["ArrowRight"] * 6)
    is_holding = False
    for message in held:
        sockets[-1].send(message)
    settled(page)
    expect(page.get_by_text("ForwardMsg MISS")).to_have_count(0)
    expect(page.locator(".st-key-effect")).to_contain_text("30%")
