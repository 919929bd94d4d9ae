"""The Lab and Glossary pages in Chromium, and what a class does on the pages beside them."""

import re

import networkx as nx
from browsing import go_to, settled
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg

from segcl_core.methods.method import METHODS
from segcl_core.teaching.lab.data import demo_data
from segcl_core.teaching.lab.experiment import FRAMES, experiment

COLLAPSED = re.compile(r"^[123]\.\d$")  # an effective rank


def test_two_methods_train_and_the_address_keeps_the_choices(page, server):
    page.goto(f"{server}/lab?a=DGI&b=SE-GCL&demo=zh")
    expect(page.locator(".point")).to_have_count(2 * 128)
    side = page.locator(".st-key-lab-side-a")
    side.get_by_role("radio", name="BGRL").click()  # while the first pair trains
    expect(side.get_by_role("combobox", name="Objective")).to_have_value("Bootstrap (BGRL)")
    side.get_by_role("combobox", name="Objective").click()
    page.get_by_role("option", name="Positives only").click()
    address = re.compile(r"/lab\?(?:(?:a=GRACE|a-objective=positives|b=SE-GCL|demo=zh)&?){4}$")  # in any order
    expect(page).to_have_url(address)

    def check():
        expect(page.locator(".race")).to_have_attribute("data-frame", str(FRAMES))
        expect(page.locator("td.rank").first).to_have_text(COLLAPSED)
        expect(side.get_by_role("radio", checked=True)).to_have_count(0)
        expect(page).to_have_url(address)

    check()
    rank = experiment(METHODS["SE-GCL"], demo_data("zh"), 0).finished().snapshots[-1].measures["rank"]
    assert abs(float(page.locator("td.rank").last.inner_text()) - rank) < 0.2
    page.reload()
    check()
    go_to(page, "Glossary")
    page.get_by_role("textbox", name="Find a term").fill("过平滑")
    page.keyboard.press("Enter")
    expect(page.locator("table.plain td:first-child")).to_have_text(["over-smoothing"])
    go_to(page, "Lab")
    check()


def test_a_change_that_arrives_with_a_request_for_a_frame_is_not_lost(page, server):
    """Streamlit sends such a pair as one run of the picture alone. Here it does so with every change."""

    def as_one_request(socket):
        upstream, last = socket.connect_to_server(), {}

        def forward(frame):
            request = (message := BackMsg.FromString(frame)).rerun_script
            if request.fragment_id:
                states = request.widget_states.widgets
                last.update(fragment=request.fragment_id, asks=[s for s in states if s.HasField("json_trigger_value")])
            elif last and message.HasField("rerun_script"):
                request.fragment_id = last["fragment"]
                request.widget_states.widgets.extend(last["asks"])
            upstream.send(message.SerializeToString())

        socket.on_message(forward)

    page.route_web_socket("**/stream", as_one_request)
    page.goto(f"{server}/lab?a=DGI&b=GRACE&demo=karate")
    expect(page.locator(".race")).to_have_attribute("data-frame", str(FRAMES))
    side = page.locator(".st-key-lab-side-a")
    side.get_by_role("radio", name="BGRL").click()
    expect(side.get_by_role("combobox", name="Objective")).to_have_value("Bootstrap (BGRL)")
    expect(page.locator(".race")).to_contain_text("Method A · BGRL")
    expect(page.locator(".race")).to_have_attribute("data-frame", str(FRAMES))
    page.get_by_role("radio", name="中文").click()
    expect(page.get_by_role("heading", level=1)).not_to_have_text("Lab")


def test_the_views_of_ones_own_sentence(page, server):
    page.goto(f"{server}/lab?a=GraphCL&b=SE-GCL&show=views&a-share=0.8")
    expect(page.locator(".copy")).to_have_count(4)
    settled(page)
    page.get_by_role("textbox").fill("Halden Foods did not sell the <b>factory</b> *today*.")
    page.keyboard.press("Enter")
    expect(page.locator(".copies")).to_contain_text("The negation “did not sell” is lost.")
    page.reload()
    expect(page.get_by_test_id("stText")).to_contain_text("<b>factory</b> *today*")
    expect(page.locator(".side")).to_have_count(2)
    damaged, whole = page.locator(".side").all()
    expect(damaged.locator(".node.dropped", has_text="did not sell").first).to_be_visible()
    expect(whole.locator(".dropped")).to_have_count(0)
    whole.locator(".node", has_text="Halden Foods").first.click()
    expect(whole.locator(".node:has(.is-neighbours) .label")).to_have_text(["did not sell"])
    page.get_by_role("button", name="Draw again").click()
    page.wait_for_url(lambda url: "draw=1" in url)


def test_the_lab_opens_on_a_success_and_back_leaves_the_views(page, server):
    page.goto(f"{server}/lab")
    expect(page.locator(".race")).to_have_attribute("data-frame", str(FRAMES))
    expect(page.locator("td.probe")).to_have_text([re.compile(r"^(8[5-9]|9\d)%$")] * 2)
    expect(page.locator(".plane").last).to_be_in_viewport(ratio=1)
    expect(page.locator(".note")).to_have_text(["The graph is whole.", re.compile(r"Dropped: \d+ of 1,391 edges")])
    page.get_by_role("radio", name="Views").click()
    expect(page.locator(".copies .dot-graph")).to_have_count(4)
    page.wait_for_url(lambda url: "show=views" in url)
    settled(page)
    page.go_back()
    expect(page.locator(".race")).to_be_visible()


def test_an_uploaded_graph_trains_and_its_names_stay_text(page, server):
    page.goto(f"{server}/lab?demo=edges")
    club = nx.relabel_nodes(nx.karate_club_graph(), lambda node: f"<b>{node}</b>")
    files = {
        "edges.csv": "".join(f"{a},{b}\n" for a, b in club.edges),
        "nodes.csv": "id,label\n" + "".join(f"{node},<i>{side}</i>\n" for node, side in club.nodes(data="club")),
    }
    for number, (name, text) in enumerate(files.items()):
        expect(page.locator("input[type=file]")).to_have_count(2)
        page.locator("input[type=file]").nth(number).set_input_files(
            {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
        )
        expect(page.locator(".point")).to_have_count(2 * 34)
        expect(page.locator("td.probe")).to_have_count(2 * number)
    expect(page.locator(".class")).to_have_text(["<i>Mr. Hi</i>", "<i>Officer</i>"])


def test_the_question_on_false_negatives_lands_on_one(page, server):
    page.goto(f"{server}/playground")
    page.locator(".st-key-try-false-negatives button").first.click()
    expect(page.locator(".zones")).to_contain_text(re.compile(r"false negatives: [1-9]"))


def test_the_lesson_keeps_its_article_and_node_in_chinese_and_with_one_more_sentence(page, server):
    page.goto(f"{server}/learn?step=2")
    expect(page.get_by_text(re.compile(r"reads the first \d+ of the article’s \d+ sentences"))).to_be_visible()
    settled(page)
    page.locator(".node.context").last.click()
    settled(page)
    chosen = page.locator(".st-key-story").get_by_role("combobox")
    word = re.compile(re.escape(page.locator(".node.context").last.locator(".label").text_content()))
    expect(chosen).to_have_value(word)
    page.get_by_role("radio", name="中文").click()
    expect(page.get_by_role("heading", level=1)).not_to_have_text("Learn")
    settled(page)
    expect(chosen).to_have_value(word)
    nodes = page.locator(".stage .node").count()
    page.locator(".st-key-learn-article-open label").click()
    page.locator(".st-key-article-panel").get_by_role("slider").press("ArrowRight")
    expect(page.locator(".stage .node")).not_to_have_count(nodes)
    expect(chosen).to_have_value(word)
