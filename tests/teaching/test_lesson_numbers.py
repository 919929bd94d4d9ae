"""Each number of the lesson follows from other printed numbers by the printed equation, to the last digit.

A check first names the equations that it works, so an equation cannot change without it. It uses NumPy alone.
"""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from lesson_page import Page, node_picker, open_learn, read

from segcl_core.corpus.samples import sample_articles
from segcl_core.runs.run import Run
from segcl_core.teaching.lesson import open_lesson
from segcl_core.translation import speaking
from segcl_ui.lesson.steps import make_slide
from segcl_ui.lesson.steps.picture import picture
from segcl_ui.lesson.tables import pairs_html, tables_html

STORED = Path(__file__).parents[1] / "stored_runs" / "f194866"
PASTED = {
    "en": "Pineapples\n\nThe UN criticised Iran. Iran rejected the Zxqv report. They left.",
    "zh": "港口新闻\n\n台风袭击了港口。台风吹倒了两台起重机。他们离开了。",
}


def same(printed, exact, digits):
    """The printed number is the exact one, rounded."""
    assert np.shape(printed) == np.shape(exact)
    assert np.all(np.abs(np.subtract(printed, exact)) <= 0.5 * 10**-digits + 1e-9), (printed, exact)


def sigmoid(a):
    return 1 / (1 + np.exp(-a))


def distance(a, b):
    return np.square(a - b).sum()


def node_of(name):
    return int(name.partition(" · ")[0]) - 1


def check_idea(page):
    assert page.equations == [
        r"d^+ = \|h - h^+\|^2 \qquad d^- = \|h - h^-\|^2",
        r"\zeta = \max(d^+ - d^- + \eta,\ 0)",
    ]
    h, positive, negative, eta, near, far, loss = page.values("triplet")
    same([near, far, loss], [distance(h, positive), distance(h, negative), max(near - far + eta, 0)], 3)
    figure = page.picture["figure"]
    same([point["at"] for point in figure["points"].values()], [h, positive, negative], 9)
    same(figure["radius"] ** 2, near + eta, 9)


def check_events(page, i):
    blocks = page.picture["figure"]["blocks"]
    assert page.table("numbers")[2][1] == f"{sum(i in block['nodes'] for block in blocks)} / {len(blocks)}"


def check_graph(page, i):
    """Gives the adjacency matrix that is drawn."""
    assert page.equations == [r"D_{ii} = \sum_j A_{ij}"]
    graph = page.picture["graph"]
    a = np.zeros((len(graph["nodes"]),) * 2)
    for edge in graph["edges"]:
        a[edge["source"], edge["target"]] = a[edge["target"], edge["source"]] = 1
    row, _, degree, edges = (value for _, value in page.table("numbers"))
    assert (row, int(degree), int(edges)) == (f"{i + 1} / {len(a)}", a[i].sum(), a.sum() / 2)
    assert [link["node"] for link in page.picture["figure"]["links"]] == np.flatnonzero(a[i]).tolist()
    return a


def check_search(page):
    assert page.equations == [r"\operatorname{support}(P) = |\{G : P \subseteq G\}| \ \ge\ 2"]
    for search in page.picture["figure"]["searches"].values():
        for frame in search["frames"][1:-2]:
            support, sign = re.search(r"(\d+) ([<≥]) 2", frame["verdict"]).groups()
            assert int(support) == len(frame["sentences"])
            assert (sign == "<") == (int(support) < 2) == (frame["outcome"] == "rare")


def check_anchor(page):
    """Gives x, h, and the printed MLP."""
    assert page.equations == [r"x_i = \operatorname*{mean}_{w \in i}\ e_w \qquad h_i = \sigma(x_i W + b)"]
    *words, x = page.values("input")
    *w, b, a, h = page.values("anchor")
    same(x, np.mean(words, axis=0), 2)
    same(a, x @ np.array(w) + b, 2)
    same(h, sigmoid(a), 2)
    return x, h, lambda x: x @ np.array(w) + b


def check_positives(page, i, a, x_i, h_i):
    """Gives both d⁺, and every node's anchor."""
    assert page.equations == [
        r"h^+_e = \operatorname*{mean}_{j \in S}\ h_j \qquad \tilde A_{ij} = 1 / \sqrt{(D_{ii} + 1)(D_{jj} + 1)}",
        r"u_i = \textstyle\sum_{j \in N} \tilde A_{ij}\, \rho_j\, [x_j, m_j] \qquad h^+_s = \sigma(u_i V)",
    ]
    x, h = (np.array([read(row[column]) for row in page.table("nodes")]) for column in (2, 3))
    same([x[i], h[i]], [x_i, h_i], 9)  # a value does not change between steps
    assert [re.findall(r"\d+", row[1]) for row in page.table("nodes")] == [
        [str(j + 1) for j in np.flatnonzero(row)] for row in a
    ]
    skeleton = [j for j, node in enumerate(page.picture["graph"]["nodes"]) if node["inSkeleton"]]

    *messages, (_, u) = page.table("messages")
    assert [node_of(row[0]) for row in messages] == [i, *np.flatnonzero(a[i])]
    total = 0
    for name, *cells in messages:
        j, (degree, share, rho, joined) = node_of(name), map(read, cells)
        assert (degree, rho) == (a[j].sum(), 2 if j in skeleton else 1)
        same(share, 1 / np.sqrt((a[i].sum() + 1) * (degree + 1)), 3)
        same(joined, np.r_[x[j], x[a[j] > 0].mean(axis=0) if degree else np.zeros(3)], 2)
        assert read(page.picture["badges"][str(j)]) == share
        total += share * rho * joined
    same(read(u), total, 2)
    *v, own, uv, h_s, d_s = page.values("structure")
    same(own, h_i, 9)
    same(uv, read(u) @ np.array(v), 2)
    same(h_s, sigmoid(uv), 2)

    *members, h_e, d_e = page.values("event")
    same(members, h[skeleton] if skeleton else h, 9)
    same(h_e, np.mean(members, axis=0), 2)
    same([d_e, d_s], [distance(h_i, h_e), distance(h_i, h_s)], 3)
    assert page.values("numbers") == [d_e, d_s]
    return [d_e, d_s], h


def check_negatives(page, h_i, mlp):
    """Gives each d⁻."""
    assert page.equations == [r"H^- = \operatorname{shuffle}(H) \qquad d^-_t = \|h_i - h^-_t\|^2"]
    (_, _, own, _), *rows = page.table("negatives")
    same(read(own), h_i, 9)
    for x, h, d in (map(read, row[1:]) for row in rows):
        a = np.sign(mlp(x)) * np.floor(100 * abs(mlp(x)) + 0.5 + 1e-7) / 100
        same(h, sigmoid(a), 2)
        same(d, distance(h_i, h), 3)
    figure = page.picture["figure"]
    from_here = sum(card["source"] < figure["sizes"][0] for card in figure["negatives"])
    expected = [str(len(figure["sizes"])), f"{sum(figure['sizes']):,}", f"{from_here} / {len(rows)}"]
    assert [value for _, value in page.table("numbers")] == expected
    return [read(row[-1]) for row in rows]


def check_loss_tables(page, positive, negative):
    """`positive` is (2,), and `negative` is (k, 2). A node without a positive has NaN there."""
    d_e, d_s, (eta, theta), weights, *losses, total = page.values("losses")
    terms = np.array([[*map(read, row[1:])] for row in page.table("terms")])
    printed, near, far = np.broadcast_to(terms[:, :-4], (len(terms), 2)), terms[:, -4:-2], terms[:, -2:]
    own = np.array([d_e, d_s])
    assert np.array_equal(np.isnan(own), np.isnan(positive))
    same(np.nan_to_num(own), np.nan_to_num(positive), 3)
    same(np.nan_to_num(printed + 0 * own), np.nan_to_num(negative), 3)
    same(np.nan_to_num(near), np.nan_to_num(np.maximum(own - printed + eta, 0)), 3)
    same(np.nan_to_num(far), np.nan_to_num(np.maximum(printed - own - eta - theta, 0)), 3)
    same(losses, [*np.nansum(near, axis=0) / len(terms), np.nansum(far) / (2 * len(terms))], 3)
    same(total, weights @ losses, 3)
    return near, far, [*losses, total]


def check_losses(page, i, positive, negative):
    assert page.equations == [
        r"\zeta_p = \tfrac{1}{k} \textstyle\sum_t \max(d^+_p - d^-_t + \eta,\ 0)",
        r"\zeta_u = \tfrac{1}{2k} \textstyle\sum_p \sum_t \max(d^-_t - d^+_p - \eta - \theta,\ 0)",
        r"\zeta = W_e\, \zeta_e + W_s\, \zeta_s + W_u\, \zeta_u",
    ]
    near, far, losses = check_loss_tables(page, positive, np.c_[negative, negative])
    assert page.values("numbers") == losses
    assert read(page.picture["badges"][str(i)]) == losses[-1]
    for p, lane in enumerate(page.picture["figure"]["lanes"]):  # the arrows
        same([lane["negatives"], lane["short"], lane["over"]], [negative, near[:, p], far[:, p]], 9)
        same(lane["positive"], positive[p], 9)


def check_readout(page, i, anchors):
    assert page.equations == [r"z = \frac{1}{n} \sum_j h_j \qquad d = \|z - z'\|^2"]
    *h, total, n, z = page.values("readout")
    same(h, anchors, 9)
    same([*total, n], [*np.sum(h, axis=0), len(h)], 9)
    same(z, total / n, 2)
    same(page.values("numbers"), [h[i], z], 9)
    for *_, other, d in page.table("nearest"):
        same(read(d), distance(z, read(other)), 3)
    assert page.values("nearest") == sorted(page.values("nearest"))


def check_full_model(page, i):
    assert page.equations[-1].endswith(r"\cos = z \cdot z'")
    z, *others = page.values("embeddings")
    same(page.values("nearest"), np.array(others) @ z, 3)
    if page.picture["graph"]["nodes"][i]["isAbsent"]:
        assert not page.has("losses")
        return
    h, *vectors = page.values("vectors")  # for each kind of positive: the positive, and its four negatives
    distances = np.array([distance(h, each) for each in vectors] + [np.nan] * (10 - len(vectors))).reshape(2, 5)
    check_loss_tables(page, distances[:, 0], distances[:, 1:].T)
    if len(page.equations) > 1:
        check_shares(page, i)


def check_shares(page, i):
    *factors, total, q, share = page.values("share")
    assert page.equations[:2] == [
        r"q_w = \mathrm{IDF}_w\, (1 + \ln C_w)\, c_w / C_w",
        "q_i = " + r"f_1\, f_2\, f_3 " * bool(factors) + r"\textstyle\sum_{w \in i} q_w \qquad s_i = q_i / \sum_j q_j",
    ]
    idf, in_node, in_text, words = np.array([[*map(read, row[1:])] for row in page.table("words")]).T
    same(words, idf * (1 + np.log(in_text)) * in_node / in_text, 3)
    same([q, total, share], [np.prod(factors) * words.sum(), sum(page.values("weights")), q / total], 3)
    assert read(page.picture["badges"][str(i)]) == share
    assert page.has("related") == page.equations[2].startswith(r"\lambda = 30 / (30 + n)")
    if page.has("related"):
        n, related = page.values("related")
        same([n, related], [len(page.values("weights")), 30 / (30 + n)], 3)


def check_node(page_of, i):
    """Works through steps 1 to 9, and gives the node's degree."""
    check_events(page_of(1), i)
    a = check_graph(page_of(2), i)
    x, h, mlp = check_anchor(page_of(4))
    positive, anchors = check_positives(page_of(5), i, a, x, h)
    check_losses(page_of(7), i, positive, check_negatives(page_of(6), h, mlp))
    check_readout(page_of(8), i, anchors)
    check_full_model(page_of(9), i)
    return a[i].sum()


def check_app(app, nodes=None):
    """Chooses each node and each step with the page's own controls."""

    def page_of(step):
        return Page.of(app.segmented_control(key="learn-steps").set_value(step).run())

    check_search(page_of(3))
    degrees = []
    for node in nodes or range(len(node_picker(app).options)):
        node_picker(app).set_value(node).run()
        degrees.append(check_node(page_of, node))
    return degrees


def check_lesson(lesson):
    """The same on the markup that the page would print, which is much quicker than running the page."""

    def pages(lesson):
        def page_of(step):
            slide = make_slide(step, lesson)
            markup = pairs_html("numbers", slide.numbers) + tables_html(slide.tables)
            return Page(list(slide.equations), markup, json.loads(json.dumps(picture(lesson, slide))))

        return page_of

    check_search(pages(lesson)(3))
    return [check_node(pages(replace(lesson, node=node)), node) for node in range(len(lesson.excerpt.labels))]


@pytest.mark.parametrize("eta", [0.5, 0.1, 4])
def test_the_opening_step(eta):
    check_idea(Page.of(open_learn(eta=eta)))


@pytest.mark.parametrize("language", PASTED)
@pytest.mark.slow
def test_every_node_of_a_pasted_text_on_the_page(language):
    with speaking(language):  # AppTest makes the labels of a select box again, outside the visitor's session
        degrees = check_app(open_learn(PASTED[language], lang=language, eta=0.3, theta=0.15, shuffle=7))
    assert 0 in degrees
    assert max(degrees) > 1


@pytest.mark.parametrize(("sample", "node"), [(1, 12), (10, 5)])
@pytest.mark.slow
def test_a_sample_on_the_page(sample, node):
    assert len(check_app(open_learn(sample=sample, eta=0.5, theta=0.5), nodes=[0, node])) == 2


@pytest.mark.parametrize("sample", range(len(sample_articles())))
@pytest.mark.slow
def test_every_node_of_every_sample(sample):
    lesson = open_lesson(list(sample_articles().values())[sample])
    with speaking(lesson.inspection.extraction.parse.language):
        assert len(check_lesson(lesson)) > 10


@pytest.mark.parametrize("name", ["default", "paper"])
def test_every_node_with_a_run_of_the_first_release(name, runs_folder):
    run = Run(shutil.copytree(STORED / name, runs_folder / name))
    assert len(check_lesson(open_lesson(next(iter(sample_articles().values())), run, sentences=3))) > 10
