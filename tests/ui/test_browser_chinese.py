"""The pages in Chinese, and the three ways to ask for it."""

import re

import pytest
from babel.messages.pofile import read_po
from browsing import go_to, new_page, settled
from playwright.sync_api import expect

from segcl_core.translation import CATALOGUES
from segcl_ui.common.navigation import PAGES
from segcl_ui.lesson.steps import STEPS

# Every text, tooltip and placeholder in the page and its components. Code, formulas and the glossary are left out.
TEXTS = """() => {
  const found = [];
  (function read(node) {
    if (node.nodeType === Node.TEXT_NODE) return found.push(node.data.trim());
    if (node.matches?.("script, style, [data-testid=stIconMaterial]")) return;
    if (node.matches?.("code, pre, textarea, .katex, .st-key-glossary table")) return;
    found.push(...["title", "placeholder", "data-title"].map((name) => node.getAttribute?.(name)));
    [...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])].forEach(read);
  })(document.querySelector("[data-testid=stApp]"));
  return found.filter(Boolean);
}"""
ENGLISH_PHRASE = re.compile(r"\b(?:[A-Za-z][a-z]*[,:]? ){3}[a-z]+\b")
ADDRESSES = ["?", *(f"{name}?" for name in PAGES if name != "inspect")]
ADDRESSES += [f"learn?step={step}&" for step in range(1, len(STEPS))] + ["lab?show=views&"]


@pytest.fixture(scope="module")
def messages():
    """The English of all messages that read differently in Chinese."""
    entries = read_po((CATALOGUES / "zh.po").read_bytes().splitlines())
    return {entry.id for entry in entries if entry.id and entry.id != entry.string}


def open_page(page, address):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(address)
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    settled(page)


def click(page, role, name):
    page.get_by_role(role, name=name, exact=True).click()
    settled(page)


def english_on(page, messages):
    return [text for text in page.evaluate(TEXTS) if text in messages or ENGLISH_PHRASE.search(text)]


@pytest.mark.parametrize("address", ADDRESSES)
def test_no_page_shows_english(page, server, messages, address):
    open_page(page, f"{server}/{address}lang=zh")
    expect(page.locator("html")).to_have_attribute("lang", "zh")  # set by the script that translates Streamlit's words
    assert re.search("[一-鿿]", page.get_by_role("heading", level=1).inner_text())
    assert english_on(page, messages) == []
    for tab in page.get_by_role("tab").all()[1:]:
        tab.click()
        settled(page)
        assert english_on(page, messages) == []


def test_the_browsers_language_applies_unless_the_link_names_another(browser, page, server):
    chinese = new_page(browser, locale="zh-TW")
    open_page(chinese, f"{server}/runs")
    open_page(page, f"{server}/runs")
    expect(chinese.get_by_role("heading", level=1)).to_have_text("训练记录")
    expect(chinese.get_by_test_id("stFileUploaderDropzone")).to_contain_text("每个文件不超过 200MB")
    expect(chinese.get_by_text("中文由语言模型翻译")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_have_text("Runs")
    open_page(chinese, f"{server}/runs?lang=en")
    expect(chinese.get_by_role("heading", level=1)).to_have_text("Runs")
    chinese.close()
    open_page(page, f"{server}/runs?lang=zh-CN")
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("训练记录")


def test_the_switch_keeps_the_controls_and_lasts_through_pages_reloads_and_links(page, server):
    open_page(page, f"{server}/train?demo=zh&eta=0.5&skeleton=random")
    click(page, "radio", "中文")
    expect(page.get_by_role("combobox", name="语料库")).to_have_value("中文演示语料")
    page.get_by_role("slider", name="上界 θ").press("ArrowRight")
    expect(page).to_have_url(re.compile("theta=0.95"))
    assert {"lang=zh", "demo=zh", "eta=0.5", "skeleton=random"} <= set(re.split("[?&]", page.url))
    page.get_by_role("button", name="链接").click()
    expect(page.get_by_test_id("stCode")).to_contain_text("lang=zh")
    page.keyboard.press("Escape")

    go_to(page, "嵌入")
    click(page, "radio", "训练后")
    click(page, "radio", "EN")
    click(page, "radio", "Mistake")
    expect(page.get_by_role("radio", name="After", exact=True)).to_be_checked()
    expect(page.get_by_role("combobox", name="Run")).to_have_value("Built-in Chinese demo")

    click(page, "radio", "中文")
    go_to(page, "训练记录")
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("训练记录")
    click(page, "radio", "EN")
    expect(page.get_by_test_id("stFileUploaderDropzone")).to_contain_text("200MB per file")


def test_a_choice_in_a_closed_popover_outlasts_the_switch(page, server):
    open_page(page, f"{server}/?lang=zh")
    page.get_by_role("button", name="更多设置").click()
    page.get_by_role("combobox", name="语言", exact=True).click()
    click(page, "option", "中文")
    page.get_by_role("heading", level=1).click()
    for language in ("EN", "中文", "EN"):
        click(page, "radio", language)
    page.get_by_role("slider", name="Skeleton size").press("ArrowRight")
    expect(page.get_by_text("Skeleton size: 30% → 35%")).to_be_visible()
    page.get_by_role("button", name="More settings").click()
    expect(page.get_by_role("combobox", name="Language", exact=True)).to_have_value("Chinese")


def test_errors_and_a_downloaded_page_are_in_chinese(page, server):
    open_page(page, f"{server}/?lang=zh")
    page.get_by_role("button", name="导出").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="graph.html").click()
    assert "<title>事件脉络" in download.value.path().read_text(encoding="utf-8")
    page.keyboard.press("Escape")
    page.get_by_role("textbox").fill("12345 !!!")
    click(page, "button", "分析")
    expect(page.get_by_test_id("stAlert")).to_contain_text("这段文本中没有词语")


def test_a_job_reports_in_the_language_of_whoever_looks(page, server):
    open_page(page, f"{server}/train?lang=zh")
    page.get_by_role("combobox", name="语料库").click()
    click(page, "option", "自己的文件")
    one_text = {"name": "one.csv", "mimeType": "text/csv", "buffer": b"text\nThe council approved the plan."}
    page.locator("input[type=file]").set_input_files(one_text)
    expect(page.get_by_text("语料库中只有 1 篇文本含有词语")).to_be_visible()
    click(page, "button", "开始")
    expect(page.get_by_test_id("stAlert")).to_contain_text("至少需要两篇")
    click(page, "radio", "EN")
    expect(page.get_by_test_id("stAlert")).to_contain_text("needs two that have words")
    expect(page.get_by_text("The corpus has 1 text with words")).to_be_visible()
