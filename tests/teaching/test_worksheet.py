"""The answer key follows from the numbers that are printed on the worksheet, with NumPy alone."""

import re
from dataclasses import replace

import lxml.html
import numpy as np
import pytest

from segcl_core.teaching.lesson import open_lesson
from segcl_core.translation import speaking
from segcl_ui.lesson.handout import HANDOUTS

TEXTS = {
    "en": "The storm closed the port. The storm sank two boats and damaged a crane. Run! The mayor reopened the port.",
    "zh": "台风袭击了港口。台风掀翻了两艘渔船，损坏了起重机。快跑！市长重新开放了港口。",
}


@pytest.fixture(scope="module", params=TEXTS)
def language(request):
    return request.param


@pytest.fixture(scope="module")
def lesson(language):
    return open_lesson(TEXTS[language])


def tables(name, lesson, part):
    """The cells of each table's given rows ("tbody") or results ("tfoot")."""
    page = lxml.html.fromstring(HANDOUTS[name].make(lesson).decode())
    return {
        table.get("data-name"): [[cell.text_content() for cell in row] for row in table.xpath(f"{part}/tr")]
        for table in page.xpath("//figure//table")
    }


def read(cell, own=None):
    """A number or a vector. A cell with other signs stands for `own`, one of the student's earlier answers."""
    if not re.fullmatch(r"[−\d.,() ]+", cell):
        assert own is not None
        return own
    return np.array([float(each) for each in cell.strip("()").replace("−", "-").split(", ")]).squeeze()


def column(rows, index=-1, own=None):
    return np.array([read(row[index], own) for row in rows])


def written(values, digits):
    return np.sign(values) * np.floor(np.round(np.abs(values) * 10**digits, 6) + 0.5) / 10**digits


def solve(given):
    """A student's answers, in the order of the blanks."""

    def sigmoid(a):
        return written(1 / (1 + np.exp(-a)), 2)

    def distance(a, b):
        return written(np.square(a - b).sum(axis=-1), 3)

    x = written(column(given["input"]).mean(axis=0), 2)
    *w, b = column(given["anchor"])
    a = written(x @ np.array(w) + b, 2)
    h = sigmoid(a)

    h_event = written(column(given["event"], own=h).mean(axis=0), 2)
    degrees, rho, inputs = (column(given["messages"], index, own=x) for index in (1, 2, 3))
    shares = written(1 / np.sqrt((degrees[0] + 1) * (degrees + 1)), 3)
    m = written(inputs[1:].sum(axis=0) / max(degrees[0], 1), 2)
    u = written((shares * rho) @ np.hstack([inputs, column(given["messages"], 4, own=m)]), 2)
    uv = written(u @ column(given["structure"]), 2)
    positive = distance(h, np.array([h_event, sigmoid(uv)]))
    negative = distance(h, column(given["negatives"], own=h))

    (eta, theta), weights = (read(row[-1]) for row in given["losses"])
    gaps = negative[:, None] - positive
    near, far = written((eta - gaps).clip(min=0), 3), written((gaps - eta - theta).clip(min=0), 3)
    losses = written(np.array([*near.mean(axis=0), far.mean()]), 3)

    others, n, nearest = (read(row[-1]) for row in given["readout"])
    z = written((others + h) / n, 2)
    return {
        "input": [x],
        "anchor": [a, h],
        "event": [h_event, positive[0]],
        "messages": [*shares, m, u],
        "structure": [uv, sigmoid(uv), positive[1]],
        "negatives": negative,
        "terms": np.hstack([near, far]).ravel(),
        "losses": [*losses, written(weights @ losses, 3)],
        "readout": [z, distance(z, nearest)],
        "collapse": [weights[:2].sum() * max(0 - 0 + margin, 0) for margin in (eta, 0)],
    }


@pytest.mark.parametrize("settings", [{}, {"eta": 0.05, "theta": 0.1, "shuffle": 7}])
@pytest.mark.slow
def test_the_key_follows_from_the_worksheet_for_every_node(lesson, language, settings):
    degrees = set()
    for node in range(len(lesson.excerpt.labels)):
        own = replace(lesson, node=node, **settings)
        with speaking(language):
            given, blanks = (tables("worksheet.html", own, part) for part in ("tbody", "tfoot"))
            key = tables("answers.html", own, "tfoot")
            assert tables("answers.html", own, "tbody") == given
        answers = solve(given)
        assert list(key) == list(answers)
        for name, rows in key.items():
            printed = np.hstack([read(cell) for row in rows for cell in row[1:]])
            np.testing.assert_allclose(printed, np.hstack(answers[name]), atol=1e-9, err_msg=f"{name}, node {node}")
            left_open = " ".join(cell for row in blanks[name] for cell in row[1:])
            assert not re.search(r"\d", left_open)
            assert len(re.findall("_+", left_open)) == len(printed)
        degrees.add(len(given["messages"]) - 1)
    assert min(degrees) == 0 < max(degrees)


@pytest.mark.slow
def test_the_worksheet_has_the_lessons_own_numbers(lesson):
    key = tables("answers.html", lesson, "tfoot")
    shown = tables("lesson.html", lesson, "tfoot")
    for name in ("input", "anchor", "event", "structure"):
        assert key[name] == shown[name]
    assert read(key["losses"][-1][-1]) == lesson.worked.losses.total[lesson.node]
