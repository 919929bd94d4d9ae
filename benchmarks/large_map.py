"""Time the Embeddings page in Chromium, on a run of 100,000 texts: the demo's, with noise on their embeddings."""

import json
import shutil
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Locator, Page

from benchmarks.measuring import Figure
from benchmarks.startup import APP, chromium, served
from segcl_core.maps.neighbours import Vectors
from segcl_core.pipeline.matches import MATCHES_FILE
from segcl_core.runs.run import UMAP_FILE, built_in_run, write_manifest
from segcl_core.support.atomic import write_json

_TEXTS, _LIMIT = 100_000, 0.5  # seconds
_PLACE = """(map, point) => {
    const { xaxis, yaxis } = map._fullLayout, { x, y } = map._fullData[0];
    const box = map.querySelector(".nsewdrag").getBoundingClientRect();
    return [box.x + xaxis.l2p(x[point]), box.y + yaxis.l2p(y[point])];
}"""


def hover_select_search(_: Path, scratch: Path, texts: int = _TEXTS) -> Iterator[Figure]:
    """The first round also reads the embeddings and indexes the words. The figures are medians of the later rounds."""
    write_large_run(scratch / "map" / "large", texts)
    with served(APP, scratch / "map") as (address, _server), chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(300_000)
        _seconds(page, lambda: page.goto(f"{address}/embeddings"), page.locator(".text-map .legend").last)
        first, *later = (_round(page, n, word) for n, word in enumerate(("vaccine", "market", "coach", "court")))
    for step in first:
        yield Figure(f"Map of {texts:,} texts: {step}", median(each[step] for each in later), "the limit", _LIMIT, 1)


def write_large_run(folder: Path, texts: int) -> None:
    demo, random = built_in_run("en"), np.random.default_rng(0)
    shutil.copytree(demo.folder, folder)
    write_manifest(folder, replace(demo.manifest, checksums={}))
    rows = np.arange(texts) % len(demo.documents)
    write_json(folder / "texts.json", [replace(demo.documents[row], id=i).as_json() for i, row in enumerate(rows)])
    matches = json.loads((folder / MATCHES_FILE).read_bytes())
    write_json(folder / MATCHES_FILE, [matches[row] for row in rows])

    def noisy(points: Vectors, share: float) -> Vectors:
        return points[rows] + share * points.std() * random.standard_normal((texts, points.shape[1]), np.float32)

    for name, trained in (("untrained.npy", False), ("embeddings.npy", True)):
        np.save(folder / name, noisy(demo.embeddings(trained), 1))
    maps = {name: noisy(points, 0.05) for name, points in np.load(demo.folder / UMAP_FILE).items()}
    np.savez(folder / UMAP_FILE, allow_pickle=False, **maps)


def _round(page: Page, number: int, word: str) -> dict[str, float]:
    panel, picture = page.locator(".st-key-panel"), page.locator(".text-map").last
    x, y = picture.evaluate(_PLACE, number)
    selected, marked = panel.get_by_role("tab", name="Neighbours"), page.locator("[data-highlighted='11']").nth(1)
    seconds = {
        "hover": _seconds(page, lambda: page.mouse.move(x, y, steps=2), picture.locator(".hovertext")),
        "select": _seconds(page, lambda: page.mouse.click(x, y), selected, marked),
    }
    page.get_by_role("textbox", name="Search").fill(word)
    found = panel.get_by_role("tab", name="Words")
    marked = page.locator(".text-map:not([data-highlighted='11'])").nth(1)
    seconds["search"] = _seconds(page, lambda: page.keyboard.press("Enter"), found, marked)
    _seconds(page, panel.get_by_role("button", name="Clear", exact=True).click, panel.get_by_text("Drag"))
    page.wait_for_timeout(1000)
    return seconds


def _seconds(page: Page, act: Callable[[], object], *results: Locator) -> float:
    start = time.perf_counter()
    act()
    for result in results:
        result.wait_for()
    page.locator("[data-test-script-state=notRunning]").wait_for()
    return time.perf_counter() - start
