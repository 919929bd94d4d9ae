"""The files to take to class, downloaded from the Learn page and opened in Chromium without the app."""

import re

import pytest
from browsing import settled
from playwright.sync_api import expect

from segcl_core.teaching.lesson import open_lesson
from segcl_ui.lesson.handout import HANDOUTS
from segcl_ui.lesson.steps import STEPS, make_slide
from segcl_ui.lesson.text_link import pack_text

MARKUP = '</script><img src=x onerror="window.ran=1"> [i](/i.png) $x$ {body}'
TEXT = f"The editor published {MARKUP}. The editor removed <b>the tag</b>. The editor thanked the readers."


@pytest.fixture(scope="module")
def lesson():
    return open_lesson(TEXT)


@pytest.fixture
def open_file(page, tmp_path):
    """Fails the test if the file asks for anything, or if its security policy has to stop it from doing so."""
    requests, messages = [], []

    def show(content):
        page.goto("about:blank")
        (tmp_path / "file.html").write_bytes(content)
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: messages.append(message.text))
        page.goto((tmp_path / "file.html").as_uri())

    yield show
    assert set(requests) == {(tmp_path / "file.html").as_uri()}
    assert messages == []


@pytest.mark.parametrize("name", HANDOUTS)
def test_a_file_keeps_the_text_as_text_and_draws_its_equations(page, open_file, lesson, name):
    open_file(HANDOUTS[name].make(lesson))
    expect(page.locator("blockquote")).to_have_text(TEXT)
    expect(page.locator("img, [href*='i.png']")).to_have_count(0)
    assert page.evaluate("window.ran") is None
    equations = page.locator("math").all_text_contents()
    assert len(equations) >= 8
    assert not re.search(r"[\\^_]", "".join(equations))


def test_the_lesson_file_has_every_step_and_works_without_the_app(page, open_file, lesson):
    open_file(HANDOUTS["lesson.html"].make(lesson))
    titles = [f"{step} · {make_slide(step, lesson).title}" for step in range(len(STEPS))]
    expect(page.locator("h2")).to_have_text(titles)
    expect(page.locator("section").filter(has=page.locator(".picture :is(svg, mark)"))).to_have_count(len(STEPS))

    total = page.locator("#step-7 [data-name=losses] td").last
    expect(total).to_have_text(f"{lesson.worked.losses.total[lesson.node]:.3f}")
    other = int(abs(lesson.worked.losses.total - lesson.worked.losses.total[lesson.node]).argmax())
    page.locator(f"#step-4 .graph [data-node='{other}']").click()
    expect(total).to_have_text(f"{lesson.worked.losses.total[other]:.3f}")
    expect(page.get_by_role("combobox")).to_have_value(str(other))

    page.locator("#step-2").get_by_role("button", name="Matrix").click()
    expect(page.locator("#step-2 .matrix .cell")).to_have_count(2 * len(lesson.inspection.graph.edges))
    page.locator("#step-3").get_by_role("button", name="Step", exact=True).click()
    expect(page.locator("#step-3 .verdict")).to_contain_text("kept")


def test_on_paper_nothing_is_cut_off_and_gspan_needs_no_player(page, open_file, lesson):
    open_file(HANDOUTS["lesson.html"].make(lesson))
    page.set_viewport_size({"width": 680, "height": 400})  # the width of A4, within its margins
    page.emulate_media(media="print")
    expect(page.locator("button:visible")).to_have_count(0)
    expect(page.locator(".candidates svg").first).to_be_visible()
    scrolling = page.locator("html, section :is(div, figure):visible").evaluate_all("""(all) => all
        .filter((each) => each.tagName === "HTML" || getComputedStyle(each).overflowY === "auto")
        .filter((each) => each.scrollWidth > each.clientWidth + 1
            || (each.tagName !== "HTML" && each.scrollHeight > each.clientHeight + 1))
        .map((each) => each.className || each.tagName)""")
    assert scrolling == []


def test_a_large_graph_keeps_only_the_selected_node_and_says_so(page, open_file, lesson, monkeypatch):
    monkeypatch.setattr("segcl_ui.lesson.handout.lesson_page.MOST_NODES", 3)
    open_file(HANDOUTS["lesson.html"].make(lesson))
    expect(page.get_by_text("the selected node is fixed too")).to_be_visible()
    page.locator("#step-4 .graph [aria-pressed=false]").first.click()
    expect(page.get_by_role("combobox")).to_have_value(str(lesson.node))


def test_learn_gives_the_files_for_its_text_and_node_in_the_readers_language(page, server, open_file):
    text = "台风袭击了港口。台风掀翻了两艘渔船。市长重新开放了港口。"
    page.goto(f"{server}/learn?lang=zh&node=2&text={pack_text(text)}")
    expect(page.locator(".lesson")).to_be_visible()
    settled(page)
    page.get_by_role("button", name="带到课堂").click()
    files = {}
    for name in HANDOUTS:
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        files[name] = download.value.path().read_bytes()
    for name, title in zip(files, ("图对比学习", "习题", "答案"), strict=True):
        open_file(files[name])
        expect(page.locator("h1")).to_contain_text(title)
        expect(page.locator("blockquote")).to_have_text(text)
        expect(page.locator("[data-name=messages] tbody th").first).to_contain_text("2 · ")
