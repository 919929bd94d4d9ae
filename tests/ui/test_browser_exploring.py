"""Lesson links, the replay, the map and the comparison, in Chromium."""

import re

import numpy as np
from browsing import settled
from playwright.sync_api import expect

from segcl_core.maps.embedded_texts import EmbeddedTexts
from segcl_core.runs.records import read_replay, read_summary
from segcl_core.runs.run import built_in_run
from segcl_ui.common.exercises import EXERCISES


def open_map(page, server):
    page.goto(f"{server}/embeddings")
    page.get_by_role("combobox", name="Run").click()
    page.get_by_role("option", name="Built-in English demo").click()
    expect(page.get_by_text("After training · UMAP")).to_be_visible()
    expect(page.locator(".text-map .scatterlayer .point")).to_have_count(2 * 252)
    settled(page)
    return page.locator(".text-map").last, page.locator(".st-key-panel")


def click_a_point(page, picture):
    """Clicks the point that lies furthest from any other, and gives its text's row."""
    points = picture.locator(".scatterlayer .point").evaluate_all("""(points) => points.map((point) => {
        const box = point.getBoundingClientRect();
        return [point.__data__.data, box.x + box.width / 2, box.y + box.height / 2];
    })""")
    row, x, y = max(points, key=lambda p: min(abs(p[1] - q[1]) + abs(p[2] - q[2]) for q in points if q is not p))
    page.mouse.move(x, y, steps=3)
    expect(picture.locator(".hovertext")).to_contain_text(built_in_run("en").documents[row].title[:30])
    page.mouse.click(x, y)
    return row


def test_the_epoch_slider_replays_the_stored_frames(page, server):
    page.goto(f"{server}/train")
    page.get_by_role("tab", name="Distances and replay").click()
    chart = page.locator(".st-key-replay")
    epoch, point = chart.locator(".slider-label").first, chart.locator(".scatterlayer .point").first
    expect(epoch).to_have_text(f"Epoch {built_in_run('en').manifest.config.epochs}")
    settled(page)
    at_the_end = point.get_attribute("transform")
    chart.locator(".slider-rail-touch-rect").click(position={"x": 1, "y": 8}, force=True)
    expect(epoch).to_have_text("Epoch 0")
    expect(point).not_to_have_attribute("transform", at_the_end)

    replay = read_replay(built_in_run("en"))  # the page shows it until a later test trains a run
    eta = float(re.search(r"η ([\d.]+) ·", page.get_by_text(re.compile("^Preset default")).text_content())[1])
    active = np.mean(replay.event_negative[0] - replay.event_positive[0] < eta)
    expect(chart.get_by_text(f"active {active:.0%}")).to_be_visible()


def test_a_lesson_link_on_a_fresh_server_leads_to_a_comparison(page, server):
    page.goto(f"{server}/train?experiment=no-margin&colour=red")
    expect(page.get_by_text(EXERCISES["no-margin"].question)).to_be_visible()
    expect(page.get_by_text("There is no setting called colour")).to_be_visible()
    expect(page.get_by_role("slider", name="Margin η")).to_have_value("0")
    expect(page.get_by_text("Outdated")).to_be_visible()
    expect(page).to_have_url(re.compile(r"eta=0\.0&seed=0$"))

    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("heading", name="Training finished")).to_be_visible()
    expect(page.get_by_text("Outdated")).to_have_count(0)
    page.get_by_role("button", name="Compare with the control").click()

    differences = page.locator("table", has_text="Settings that differ")
    expect(differences.locator("td")).to_have_text(["Margin η", f"{built_in_run('en').manifest.config.eta:g}", "0"])
    five_shot = read_summary(built_in_run("en")).scores["Trained"]["five_shot"]
    expect(page.locator("tr", has_text="Five-shot").locator("td").nth(1)).to_contain_text(f"{five_shot:.1f}")
    expect(page.get_by_text("B · PCA")).to_be_visible()  # UMAP has only just been started, and holds nothing up
    expect(page.locator(".text-map .scatterlayer .point")).to_have_count(2 * 252)
    row = click_a_point(page, page.locator(".text-map").first)
    expect(page.get_by_text(f"◯ {built_in_run('en').documents[row].title}")).to_be_visible()
    expect(page.locator(".text-map .js-line")).to_have_count(2 * 10)  # to its neighbours, in both maps
    page.get_by_role("tab", name="Curves").click()
    expect(page.locator(".st-key-compared-curves .js-line")).to_have_count(2 * 5)
    page.get_by_role("tab", name="Distances").click()
    expect(page.get_by_text(re.compile(r"^active \d+%"))).to_have_count(2)


def test_the_address_follows_the_controls_and_brings_them_back(page, server):
    page.goto(f"{server}/train?demo=zh&theta=0.35&seed=7")
    expect(page.get_by_role("slider", name="Upper bound θ")).to_have_value("0.35")
    settled(page)
    page.get_by_text("Structure loss", exact=True).first.click()
    expect(page).to_have_url(re.compile(r"demo=zh&preset=default&theta=0\.35&w_structure=0\.0&seed=7$"))
    page.reload()
    expect(page.get_by_role("slider", name="Structure weight")).to_be_disabled()
    expect(page.get_by_text("demo_zh.jsonl").first).to_be_visible()


def test_a_point_leads_to_its_neighbours_and_to_inspect(page, server):
    picture, panel = open_map(page, server)
    embedded = EmbeddedTexts(built_in_run("en"))
    row = click_a_point(page, picture)
    expect(panel.locator("b")).to_have_text(embedded.documents[row].title)
    neighbours = [embedded.documents[other] for other, _ in embedded.neighbours(row, True)]
    expect(panel.locator("[class*=st-key-row-] button:visible")).to_have_text([each.title for each in neighbours])

    panel.get_by_role("tab", name="Skeleton").click()
    expect(panel.locator("td")).to_have_count(2 * len(embedded.matches[row].told))
    panel.get_by_role("tab", name="Neighbours").click()

    panel.get_by_role("button", name=neighbours[0].title).click()
    expect(panel.locator("b")).to_have_text(neighbours[0].title)
    panel.get_by_role("button", name="Open in Inspect").click()
    expect(page.locator("#text")).to_contain_text(neighbours[0].text[:40])


def test_a_lasso_a_search_and_a_cluster_name(page, server):
    picture, panel = open_map(page, server)
    box = picture.locator(".nsewdrag").bounding_box()
    start, *corners = [
        (box["x"] + x * box["width"], box["y"] + y * box["height"])
        for x, y in ((0.01, 0.01), (0.5, 0.01), (0.5, 0.99), (0.01, 0.99), (0.01, 0.05))
    ]
    page.mouse.move(*start)
    page.mouse.down()
    for corner in corners:
        page.mouse.move(*corner, steps=4)
    page.mouse.up()
    expect(panel).to_contain_text(re.compile(r"In the lasso: \d+ texts"))
    expect(panel.locator("table:visible tr")).to_have_count(1 + 12)

    page.get_by_role("textbox", name="Search").fill("kalemis")
    page.keyboard.press("Enter")
    expect(panel.get_by_role("button", name="Shipping heir takes over")).to_be_visible()

    panel.get_by_role("button", name="Clear", exact=True).click()
    page.get_by_role("radio", name="Cluster").click()
    panel.get_by_role("textbox", name="Name of cluster 1").fill("<b>钱</b>")
    page.keyboard.press("Enter")
    expect(picture.locator(".annotation").first).to_have_text("<b>钱</b>")
