"""A map with enough texts for WebGL, whose selection is painted above Plotly's picture."""

import numpy as np
import pytest
from browsing import settled
from playwright.sync_api import expect

from benchmarks.large_map import write_large_run
from segcl_core.maps.embedded_texts import EmbeddedTexts
from segcl_core.runs.run import Run

# For each text on the map: its row, its place on the screen, and whether the selection's canvas is painted there.
TEXTS = """(map) => {
    const { xaxis, yaxis } = map._fullLayout, box = map.querySelector(".nsewdrag").getBoundingClientRect();
    const canvas = map.querySelector(".highlight");
    const { data: pixels } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return map.data.flatMap(({ x, y, customdata }) => (customdata ?? []).map((row, i) => {
        const [across, down] = [xaxis.l2p(x[i]), yaxis.l2p(y[i])];
        const isInside = across > 0 && across < canvas.width - 1 && down > 0 && down < canvas.height - 1;
        const alpha = pixels[4 * (Math.floor(down) * canvas.width + Math.floor(across)) + 3];
        return [row, box.x + across, box.y + down, isInside, alpha > 128];
    }));
}"""


@pytest.fixture(scope="module")
def large(server, tmp_path_factory):
    folder = max(tmp_path_factory.getbasetemp().glob("server[0-9]*"), key=lambda path: int(path.name[6:]))
    write_large_run(folder / "runs" / "large", 3000)
    return EmbeddedTexts(Run(folder / "runs" / "large"))


@pytest.fixture
def picture(page, server, large):
    page.goto(f"{server}/embeddings")
    expect(page.locator(".text-map[data-highlighted]")).to_have_count(2)
    settled(page)
    return page.locator(".text-map").last


def search(page, picture, word, found):
    page.get_by_role("textbox", name="Search").fill(word)
    page.keyboard.press("Enter")
    expect(picture).to_have_attribute("data-highlighted", str(len(found)))


def assert_painted(picture, rows):
    texts = np.array(picture.evaluate(TEXTS))
    texts = texts[texts[:, 3] > 0]
    is_selected = np.isin(texts[:, 0], rows)
    distances = np.abs(texts[:, None, 1:3] - texts[is_selected, 1:3]).max(axis=2).min(axis=1)
    assert texts[is_selected, 4].all()
    assert not texts[distances > 6, 4].any()
    assert (distances > 6).any()


def test_a_selection_is_painted_without_redrawing_or_sending_the_map(page, server, large):
    received = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(len(frame))))
    page.goto(f"{server}/embeddings")
    expect(page.locator(".text-map[data-highlighted]")).to_have_count(2)
    settled(page)
    picture, at_first = page.locator(".text-map").last, sum(received)
    picture.evaluate("(map) => { map.firstTraces = map.data; }")

    search(page, picture, "vaccine", found := large.search("vaccine"))
    settled(page)
    assert_painted(picture, found)
    assert picture.evaluate("(map) => map.firstTraces === map.data")
    assert sum(received) - at_first < at_first / 5

    page.get_by_role("button", name="Clear", exact=True).click()
    expect(picture.locator(".highlight")).to_be_hidden()
    expect(picture.locator(".gl-canvas-context")).to_have_css("opacity", "1")


def test_the_selection_follows_a_zoom_which_outlasts_other_colours(page, picture, large):
    search(page, picture, "vaccine", found := large.search("vaccine"))
    whole = picture.evaluate("(map) => map._fullLayout.xaxis.range")
    page.mouse.move(*next(text[1:3] for text in picture.evaluate(TEXTS) if text[0] == found[0]))
    for _ in range(4):
        page.mouse.wheel(0, -100)
        settled(page)
    zoomed = picture.evaluate("(map) => map._fullLayout.xaxis.range")
    assert np.ptp(zoomed) < np.ptp(whole)
    assert_painted(picture, found)

    page.get_by_role("radio", name="Cluster").click()
    expect(picture.locator(".legend")).to_have_count(0)
    settled(page)
    assert picture.evaluate("(map) => map._fullLayout.xaxis.range") == zoomed
    assert_painted(picture, found)


def test_a_click_marks_the_neighbours_and_the_picture_can_be_saved(page, picture, large):
    row, x, y, *_ = min(picture.evaluate(TEXTS), key=lambda text: text[1])
    page.mouse.move(x, y, steps=3)
    expect(picture.locator(".hovertext")).to_contain_text(large.documents[row].title[:30])
    page.mouse.click(x, y)
    expect(picture).to_have_attribute("data-highlighted", "11")
    painted = {text[0] for text in picture.evaluate(TEXTS) if text[4]}
    assert {row, *dict(large.neighbours(row, True))} <= painted

    with page.expect_download() as download:
        picture.locator(".modebar-btn").last.click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
