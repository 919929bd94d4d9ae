"""Hostile text, and two visitors, on a classroom's server. The `page` fixture fails on any outside request."""

import json
import shutil

import pytest
from browsing import drawn_nodes, go_to, new_page, open_inspect, settled, show_whole_graph
from playwright.sync_api import expect
from saved_files import as_csv, save

from segcl_core.runs.managing import packed_run
from segcl_core.runs.run import Run, built_in_run
from segcl_ui.common.navigation import PAGES

MARKUP = (
    '<img src=/lure onerror="window.ran=1"> <a href="/lure">link</a> </script><script>window.ran=1</script> '
    "![i](/lure) $x^2$ :red[r]"
)


@pytest.fixture(scope="module", autouse=True)
def classroom():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SEGCL_CLASSROOM", "1")
        yield


@pytest.fixture
def assert_inert(page):
    lured = []
    page.on("request", lambda request: "lure" in request.url and lured.append(request.url))

    def check():
        expect(page.locator("[src*=lure], [href*=lure]")).to_have_count(0)
        expect(page.get_by_test_id("stException")).to_have_count(0)
        assert (page.evaluate("window.ran"), lured) == (None, [])

    return check


def test_pasted_markup_stays_text_in_tooltips_and_in_the_exported_page(page, server, assert_inert, tmp_path):
    def hover_over_all():
        expect(page.locator("#text")).to_contain_text(MARKUP)
        show_whole_graph(page)
        nodes = drawn_nodes(page)
        assert any("href" in node["title"] for node in nodes)
        for node in nodes:
            page.mouse.move(node["x"], node["y"], steps=3)
            expect(page.locator(".vis-tooltip")).to_contain_text(node["title"].splitlines()[0])
        assert_inert()

    open_inspect(page, server, f"The editor published {MARKUP}. The editor removed the href attribute.")
    hover_over_all()
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="graph.html").click()
    download.value.save_as(tmp_path / "graph.html")
    page.goto((tmp_path / "graph.html").as_uri())
    hover_over_all()


def test_an_uploaded_corpus_stays_text_in_its_preview(page, server, assert_inert, tmp_path):
    page.goto(f"{server}/train")
    page.get_by_role("combobox", name="Corpus").click()
    page.get_by_role("option", name="Your own file").click()
    rows = [(f"{MARKUP} It rained.", "![i](lure)", MARKUP)]
    content = as_csv(rows, ("text", "label", "![i](lure)"), above=[("![i](lure) $x$",)])
    page.locator("input[type=file]").set_input_files(save(tmp_path, "![i](lure).csv", content))
    expect(page.get_by_text("Skipped above it: “![i](lure) $x$”")).to_be_visible()
    expect(page.locator("td", has_text="<img src=/lure")).to_be_visible()
    assert_inert()

    page.get_by_role("combobox", name="Corpus").click()
    page.get_by_role("option", name="Your own folder").click()
    for name in ("wet/1.txt", "wet/2.txt", "dry/1.txt"):
        save(tmp_path / "weather", name, MARKUP)
    page.locator("input[webkitdirectory]").set_input_files(tmp_path / "weather")
    expect(page.get_by_text("weather: 3 texts, 2 labels")).to_be_visible()
    assert_inert()


def test_an_imported_run_stays_text_on_every_page_and_is_its_visitors_alone(page, server, assert_inert, tmp_path):
    folder = shutil.copytree(built_in_run("en").folder, tmp_path / "theirs")
    texts, manifest = (json.loads((folder / name).read_bytes()) for name in ("texts.json", "run.json"))
    texts = [row | {key: f"{MARKUP} {row[key]}" for key in ("id", "text", "label", "title")} for row in texts]
    save(folder, "texts.json", json.dumps(texts))
    manifest["checksums"] = {}
    save(
        folder,
        "run.json",
        json.dumps(manifest | dict.fromkeys(("corpus", "parser", "device"), MARKUP) | {"notes": [MARKUP]}),
    )
    open_inspect(page, server, "Ann wrote a secret letter.")
    go_to(page, "Runs")
    page.get_by_label("Import a run").locator("input").set_input_files(save(tmp_path, "r.zip", packed_run(Run(folder))))
    expect(page.get_by_role("heading", name="theirs")).to_be_visible()

    other = new_page(page.context.browser)
    other.goto(server)
    expect(other.locator("#text")).to_contain_text("Halvern")
    other.goto(f"{server}/runs")
    expect(other.get_by_test_id("stRadio").get_by_role("radio")).to_have_count(2)
    other.close()

    for name in PAGES:
        page.goto(f"{server}/{name * (name != 'inspect')}")
        expect(page.get_by_role("heading", name=name.title(), exact=True)).to_be_visible()
        settled(page)
        assert_inert()
    page.goto(f"{server}/runs")
    expect(page.get_by_role("heading", name="theirs")).to_be_visible()  # the cookie outlasts each reload
