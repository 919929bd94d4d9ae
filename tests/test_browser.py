"""The app as a user meets it: a real server, and Chromium."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from urllib.parse import urlparse

import psutil
import pytest
from playwright.sync_api import Error, expect, sync_playwright

from segcl_core.folders import STUDIO

PATIENCE = 400_000  # milliseconds; UMAP compiles for minutes on a slow machine
ENGLISH = """Storm closes port of Vigo

A storm closed the port of Vigo on Monday. The storm sank two trawlers and damaged a crane. Harbour master Inés Cabral
did not reopen the port on Tuesday. Cabral ordered an inspection. Such weather!"""
CHINESE = "华岳集团周一收购了一家电池公司。华岳集团将在合肥建设工厂。董事长李明表示，华岳集团不会裁员。"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        try:
            yield playwright.chromium.launch(
                executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
                args=["--disable-background-networking", "--disable-component-update", "--disable-sync"],
            )
        except Error:
            if os.environ.get("CI"):
                raise
            pytest.skip("no Chromium: put one on PATH, or run `playwright install chromium`")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """`segcl app`, started from another folder."""
    folder = tmp_path_factory.mktemp("server")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    process = psutil.Popen(
        [sys.executable, "-m", "segcl_core", "app", "--port", str(port), "--no-browser"],
        cwd=folder,
        env=os.environ | {"SEGCL_RUNS": str(folder / "runs"), "PYTHONPATH": str(STUDIO)},
        stdin=subprocess.DEVNULL,
    )
    for _ in range(600):
        if listening := [c.laddr for c in process.net_connections() if c.status == psutil.CONN_LISTEN]:
            break
        time.sleep(0.1)
    try:
        assert listening == [("127.0.0.1", port)]
        yield f"http://127.0.0.1:{port}"
    finally:
        for each in (*process.children(recursive=True), process):
            each.kill()


@pytest.fixture
def page(browser):
    """Fails the test if the page asks anything of another host, or a script throws."""
    expect.set_options(timeout=PATIENCE / 4)
    page = browser.new_page(viewport={"width": 1400, "height": 1100})
    page.set_default_timeout(PATIENCE / 4)
    hosts, errors = set(), []
    page.on("request", lambda request: hosts.add(urlparse(request.url).hostname))
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    expect(page.get_by_test_id("stException")).to_have_count(0)
    page.close()
    assert hosts <= {"127.0.0.1", None}
    assert errors == []


def settled(page):
    page.wait_for_timeout(500)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def paste(page, text):
    page.get_by_role("textbox").fill(text)
    page.get_by_role("button", name="Analyse").click()
    settled(page)


def open_inspect(page, server, text):
    page.goto(server)
    expect(page.locator("#graph[data-skeleton]")).to_be_visible()  # the sample, with nothing pressed
    paste(page, text)
    expect(page.locator("#text")).to_contain_text(text[:12])


def drawn_nodes(page):
    """Each node's label, its place on the screen, and the colour painted inside its left edge."""
    page.locator("#graph").scroll_into_view_if_needed()
    page.wait_for_timeout(300)
    return page.locator("#graph").evaluate("""({ network, children: [{ firstChild: canvas }] }) =>
        network.body.data.nodes.map((node) => {
            const centre = network.canvasToDOM(node), corner = canvas.getBoundingClientRect();
            const inside = network.canvasToDOM({ x: network.getBoundingBox(node.id).left + 7, y: node.y });
            const pixel = [...canvas.getContext("2d").getImageData(inside.x, inside.y, 1, 1).data];
            return { ...node, x: corner.x + centre.x, y: corner.y + centre.y, pixel };
        })""")


def assert_skeleton_is_highlighted(page, member):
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
    page.get_by_role("link", name="Train").click()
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

    page.get_by_role("link", name="Train").click()
    page.get_by_role("combobox", name="Corpus").click()
    page.get_by_role("option", name="Your own file").click()
    corpus = tmp_path / "mine.jsonl"
    corpus.write_text("\n".join(json.dumps({"text": story.text, "label": story.label}) for story in stories))
    page.locator("input[type=file]").set_input_files(corpus)
    expect(page.get_by_text("mine.jsonl: 24 texts")).to_be_visible()
    settled(page)
    page.get_by_role("slider", name="Event weight").press("ArrowRight")
    settled(page)
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("heading", name="Training…")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Training finished")).to_be_visible()
    expect(page.get_by_text("Wₑ 2 ·").first).to_be_visible()
    expect(page.locator(".scatterlayer .js-line")).to_have_count(4)

    page.get_by_role("button", name="See its embeddings").click()
    expect(page.get_by_text("After training · PCA")).to_be_visible()
    expect(page.get_by_text("After training · UMAP")).to_be_visible(timeout=PATIENCE)
    expect(page.locator(".scatterlayer .point")).to_have_count(2 * 24)
    page.get_by_text("3-D", exact=True).click()
    expect(page.locator(".gl-container #scene")).to_have_count(2)


def test_nodes_blocks_and_patterns_lead_to_their_sentences(page, server):
    open_inspect(page, server, ENGLISH)
    lit = page.locator(".sentence.lit")

    person = next(node for node in drawn_nodes(page) if "Cabral" in node["label"])
    page.mouse.click(person["x"], person["y"])
    expect(lit).to_contain_text(["Harbour master", "Cabral ordered"])

    page.locator("#blocks tr", has_text="two trawlers").first.click()
    expect(lit).to_have_text(["The storm sank two trawlers and damaged a crane."])

    page.locator("#patterns").get_by_text("storm → ACTION", exact=True).click()
    expect(lit.last).to_contain_text("The storm sank")
    expect(lit.filter(has_text="Cabral")).to_have_count(0)

    page.locator(".sentence", has_text="Cabral ordered").click()
    expect(page.locator("#arcs")).to_contain_text("nsubj")
    expect(page.locator("#rules")).to_contain_text("Cabral · ordered · an inspection — rule: direct object")
    page.locator(".sentence", has_text="Such weather").click()
    expect(page.locator("#rules")).to_contain_text("No event. The parser found no verb")


def test_markup_stays_text(page, server):
    markup = '<img src=x onerror="window.ran=1"> <a href="/x">link</a> ![i](/i.png) $x$'
    open_inspect(page, server, f"The editor published {markup}. The editor removed <b>the tag</b>.")
    expect(page.locator("#text")).to_contain_text(markup)
    for node in drawn_nodes(page):
        page.mouse.move(node["x"], node["y"], steps=3)
        expect(page.locator(".vis-tooltip")).to_contain_text(node["title"].splitlines()[0])
    expect(page.locator(".explorer img, .explorer a")).to_have_count(0)
    assert page.evaluate("window.ran") is None
